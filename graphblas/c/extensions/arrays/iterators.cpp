// Iterators. The snapshot that they walk belongs to the container's handle, since programs need not free an iterator.
#include <algorithm>

#include "graphblas/c/arguments.hpp"
#include "graphblas/c/extensions/arrays/owned_arrays.hpp"

namespace rig::detail::c {
namespace {

template <class Opaque>
int reported_sparsity(Opaque* handle) {
  constexpr auto kField = static_cast<GrB_Field>(GxB_SPARSITY_STATUS);
  std::int32_t sparsity = 0;
  GrB_Info info = GrB_SUCCESS;
  if constexpr (Opaque::kKind == Kind::matrix) info = GrB_Matrix_get_INT32(handle, &sparsity, kField);
  else info = GrB_Vector_get_INT32(handle, &sparsity, kField);
  if (info != GrB_SUCCESS) fail(info, "the layout cannot be read");
  return sparsity;
}

/// The one that the container reports, since positions and the count of lines depend on it.
Form form_to_walk(int sparsity, bool has_too_many_lines) {
  if (sparsity == GxB_FULL) return Form::full;
  if (sparsity == GxB_BITMAP) return Form::bitmap;
  // Walked across its orientation, a sparse matrix may have any number of lines.
  return sparsity == GxB_HYPERSPARSE || has_too_many_lines ? Form::hypersparse : Form::compressed;
}

const HostArrays& snapshot_of(ContainerHandle& handle, const Object& object, const HostArrays& wanted) {
  const std::scoped_lock lock(handle.on_host.mutex);
  auto& snapshots = handle.on_host.snapshots;
  if (std::exchange(handle.on_host.snapshots_are_stale, false)) snapshots.clear();
  for (const auto& snapshot : snapshots) {
    if (snapshot->has_form(object.shape().rank, wanted)) return snapshot->arrays;
  }
  return snapshots.emplace_back(copy_to_host(object, wanted))->arrays;
}

template <class Opaque>
void attach(GxB_Iterator iterator, Opaque* handle, GxB_Format_Value format, GrB_Descriptor desc) {
  required(iterator, "the iterator");
  const Container& container = open(handle);
  settings_of(desc);
  constexpr bool kMatrix = Opaque::kKind == Kind::matrix;
  const bool by_column =
      kMatrix && (format == GxB_NO_FORMAT ? container.options.hint == GrB_COLMAJOR : format == GxB_BY_COL);
  const Shape shape = Operand{&container.object, by_column}.shape();
  const Offset entries = container.object.nvals();
  const bool is_crosswise = kMatrix && by_column != (container.options.hint == GrB_COLMAJOR);
  constexpr Index kFewLines = Index{1} << 20;
  const Form form = form_to_walk(reported_sparsity(handle), is_crosswise && shape.rows > kFewLines + entries);
  const HostArrays& arrays =
      snapshot_of(*handle, container.object, {.form = form, .by_column = by_column, .iso = true});
  *iterator = {.pstart = 0,
               .pend = 0,
               .p = 0,
               .k = 0,
               .header_size = sizeof(*iterator),
               .pmax = form == Form::bitmap && entries > 0 ? shape.rows * shape.columns : entries,
               .avlen = shape.columns,
               .avdim = shape.rows,
               .anvec = form == Form::hypersparse ? static_cast<Index>(arrays.listed_lines) : shape.rows,
               .Ap = arrays.items<const std::int64_t>(Part::offsets),
               .Ah = arrays.items<const std::int64_t>(Part::lines),
               .Ab = arrays.items<const std::int8_t>(Part::present),
               .Ai = arrays.items<const std::int64_t>(Part::indices),
               .Ax = arrays[Part::values].data,
               .type_size = static_cast<std::size_t>(container.object.type().size),
               .A_sparsity = sparsity_of(form),
               .iso = arrays.iso,
               .by_col = by_column || !kMatrix};
}

void new_iterator(GxB_Iterator* place) {
  reset(place);
  *place = new GB_Iterator_opaque{};
}

/// Moves on to an entry, unless it is at one. Returns whether there is one before `end`.
bool reach_entry(GxB_Iterator it, Offset end) {
  while (it->Ab != nullptr && it->p < end && it->Ab[it->p] == 0) ++it->p;
  return it->p < end;
}

GrB_Info reach_entry_in_line(GxB_Iterator it) { return reach_entry(it, it->pend) ? GrB_SUCCESS : GrB_NO_VALUE; }

void enter_line(GxB_Iterator it, Index k) {
  it->k = k;
  it->pstart = it->Ap == nullptr ? k * it->avlen : it->Ap[k];
  it->pend = it->Ap == nullptr ? it->pstart + it->avlen : it->Ap[k + 1];
}

GrB_Info seek_held_line(GxB_Iterator it, GrB_Index k) {
  if (k >= static_cast<GrB_Index>(it->anvec)) {
    it->pstart = it->pend = it->p = 0;
    it->k = it->anvec;
    return GxB_EXHAUSTED;
  }
  enter_line(it, static_cast<Index>(k));
  it->p = it->pstart;
  return reach_entry_in_line(it);
}

/// A line that is not held gives the next that is.
GrB_Info seek_line(GxB_Iterator it, GrB_Index line) {
  if (it->Ah == nullptr || line >= static_cast<GrB_Index>(it->avdim)) return seek_held_line(it, line);
  return seek_held_line(it, std::lower_bound(it->Ah, it->Ah + it->anvec, static_cast<Index>(line)) - it->Ah);
}

GrB_Info next_in_line(GxB_Iterator it) {
  ++it->p;
  return reach_entry_in_line(it);
}

GrB_Index line_of(GxB_Iterator it) {
  if (it->k >= it->anvec) return it->avdim;
  return it->Ah == nullptr ? it->k : it->Ah[it->k];
}

GrB_Index index_in_line(GxB_Iterator it) { return it->Ai == nullptr ? it->p - it->pstart : it->Ai[it->p]; }

GrB_Info seek_position(GxB_Iterator it, GrB_Index p) {
  it->p = static_cast<Offset>(std::min<GrB_Index>(p, it->pmax));
  return reach_entry(it, it->pmax) ? GrB_SUCCESS : GxB_EXHAUSTED;
}

/// The same, and it finds the line.
GrB_Info seek_entry(GxB_Iterator it, GrB_Index p) {
  if (seek_position(it, p) != GrB_SUCCESS) return GxB_EXHAUSTED;
  if (it->p >= it->pstart && it->p < it->pend) return GrB_SUCCESS;
  enter_line(it,
             it->Ap == nullptr ? it->p / it->avlen : std::upper_bound(it->Ap, it->Ap + it->anvec, it->p) - it->Ap - 1);
  return GrB_SUCCESS;
}

template <class T>
T current_value(GxB_Iterator it) {
  return static_cast<const T*>(it->Ax)[it->iso ? 0 : it->p];
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig::detail::c;

GrB_Info GxB_Iterator_new(GxB_Iterator* iterator) { RIG_ENTRY_POINT(nullptr, new_iterator(iterator)); }

GrB_Info GxB_Iterator_free(GxB_Iterator* iterator) {
  if (iterator != nullptr) delete std::exchange(*iterator, nullptr);
  return GrB_SUCCESS;
}

GrB_Info GB_Iterator_attach(GxB_Iterator iterator, GrB_Matrix A, GxB_Format_Value format, GrB_Descriptor desc) {
  RIG_ENTRY_POINT(nullptr, attach(iterator, A, format, desc));
}

GrB_Info GB_Iterator_rc_seek(GxB_Iterator iterator, GrB_Index line, bool among_held) {
  return among_held ? seek_held_line(iterator, line) : seek_line(iterator, line);
}

GrB_Info GB_Iterator_rc_bitmap_next(GxB_Iterator iterator) { return reach_entry_in_line(iterator); }

GrB_Info GB_Vector_Iterator_bitmap_seek(GxB_Iterator iterator, GrB_Index /*unused*/) {
  return seek_position(iterator, iterator->p);
}

#define RIG_DEFINE_LINE_ITERATOR(prefix, Line, Other, line, format)                                         \
  GrB_Info prefix##_attach(GxB_Iterator iterator, GrB_Matrix A, GrB_Descriptor desc) {                      \
    RIG_ENTRY_POINT(nullptr, attach(iterator, A, format, desc));                                            \
  }                                                                                                         \
  GrB_Index prefix##_kount(GxB_Iterator iterator) { return iterator->anvec; }                               \
  GrB_Info prefix##_seek##Line(GxB_Iterator iterator, GrB_Index line) { return seek_line(iterator, line); } \
  GrB_Info prefix##_kseek(GxB_Iterator iterator, GrB_Index k) { return seek_held_line(iterator, k); }       \
  GrB_Info prefix##_next##Line(GxB_Iterator iterator) { return seek_held_line(iterator, iterator->k + 1); } \
  GrB_Info prefix##_next##Other(GxB_Iterator iterator) { return next_in_line(iterator); }                   \
  GrB_Index prefix##_get##Line##Index(GxB_Iterator iterator) { return line_of(iterator); }                  \
  GrB_Index prefix##_get##Other##Index(GxB_Iterator iterator) { return index_in_line(iterator); }

RIG_DEFINE_LINE_ITERATOR(GxB_rowIterator, Row, Col, row, GxB_BY_ROW)
RIG_DEFINE_LINE_ITERATOR(GxB_colIterator, Col, Row, column, GxB_BY_COL)

GrB_Info GxB_Matrix_Iterator_attach(GxB_Iterator iterator, GrB_Matrix A, GrB_Descriptor desc) {
  RIG_ENTRY_POINT(nullptr, attach(iterator, A, GxB_NO_FORMAT, desc));
}
GrB_Index GxB_Matrix_Iterator_getpmax(GxB_Iterator iterator) { return iterator->pmax; }
GrB_Info GxB_Matrix_Iterator_seek(GxB_Iterator iterator, GrB_Index p) { return seek_entry(iterator, p); }
GrB_Info GxB_Matrix_Iterator_next(GxB_Iterator iterator) { return seek_entry(iterator, iterator->p + 1); }
GrB_Index GxB_Matrix_Iterator_getp(GxB_Iterator iterator) { return iterator->p; }
void GxB_Matrix_Iterator_getIndex(GxB_Iterator iterator, GrB_Index* row, GrB_Index* column) {
  *(iterator->by_col ? column : row) = line_of(iterator);
  *(iterator->by_col ? row : column) = index_in_line(iterator);
}

GrB_Info GxB_Vector_Iterator_attach(GxB_Iterator iterator, GrB_Vector v, GrB_Descriptor desc) {
  RIG_ENTRY_POINT(nullptr, attach(iterator, v, GxB_NO_FORMAT, desc));
}
GrB_Index GxB_Vector_Iterator_getpmax(GxB_Iterator iterator) { return iterator->pmax; }
GrB_Info GxB_Vector_Iterator_seek(GxB_Iterator iterator, GrB_Index p) { return seek_position(iterator, p); }
GrB_Info GxB_Vector_Iterator_next(GxB_Iterator iterator) { return seek_position(iterator, iterator->p + 1); }
GrB_Index GxB_Vector_Iterator_getp(GxB_Iterator iterator) { return iterator->p; }
GrB_Index GxB_Vector_Iterator_getIndex(GxB_Iterator iterator) { return index_in_line(iterator); }

#define RIG_DEFINE_ITERATOR_GET(suffix, Value, Item, unused) \
  Item GxB_Iterator_get##suffix(GxB_Iterator iterator) { return current_value<Item>(iterator); }
RIG_EACH_BUILTIN(RIG_DEFINE_ITERATOR_GET, )
RIG_DEFINE_ITERATOR_GET(_FC32, , GxB_FC32_t, )
RIG_DEFINE_ITERATOR_GET(_FC64, , GxB_FC64_t, )

void GxB_Iterator_get_UDT(GxB_Iterator iterator, void* value) {
  const std::size_t size = iterator->type_size;
  std::memcpy(value, static_cast<const char*>(iterator->Ax) + (iterator->iso ? 0 : iterator->p * size), size);
}
