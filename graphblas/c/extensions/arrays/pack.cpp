// Pack, unpack, import and export. The entries are copied either way, but a container also keeps the arrays that it was
// packed from until it changes, and unpacks to those. Programs count on that: LAGraph's connected components packs an
// array with room to spare, and fills that room after unpacking it.
#include "graphblas/c/containers.hpp"
#include "graphblas/c/extensions/arrays/owned_arrays.hpp"
#include "graphblas/c/import_export.hpp"

namespace rig::detail::c {
namespace {

/// The caller's pointer to an array, and that array's size.
class ArrayArgument {
 public:
  ArrayArgument() = default;
  template <class T>
  ArrayArgument(T** pointer, GrB_Index* bytes) : used_(true), pointer_(static_cast<void*>(pointer)), bytes_(bytes) {}

  [[nodiscard]] bool used() const { return used_; }
  void require_places() const {
    required(pointer_, "the place for an array");
    required(bytes_, "the place for an array's size");
  }
  /// One of no bytes may be null.
  [[nodiscard]] HostArrays::Block read() const {
    void* data = nullptr;
    if (pointer_ != nullptr) std::memcpy(static_cast<void*>(&data), pointer_, sizeof(data));
    if (*bytes_ > 0) required(data, "an array");
    if (*bytes_ > GxB_INDEX_MAX) fail(GrB_INVALID_VALUE, fmt::format("no array has {} bytes", *bytes_));
    return {data, *bytes_};
  }
  void write(HostArrays::Block block) const {
    if (pointer_ != nullptr) std::memcpy(pointer_, static_cast<const void*>(&block.data), sizeof(block.data));
    *bytes_ = block.bytes;
  }

 private:
  bool used_ = false;
  void* pointer_ = nullptr;
  GrB_Index* bytes_ = nullptr;
};

/// The arguments of one form, whichever way the entries go.
struct FormArguments {
  Form form;
  bool by_column;
  std::array<ArrayArgument, HostArrays::kParts.size()> parts;  // In that order.
  bool* iso;
  GrB_Index* count = nullptr;  // Of a hypersparse form's lines, or else of entries.
  bool* jumbled = nullptr;

  [[nodiscard]] const ArrayArgument& operator[](Part part) const { return parts.at(static_cast<std::size_t>(part)); }
  /// A sparse vector comes with its count in place of offsets.
  [[nodiscard]] bool lacks_offsets() const { return form == Form::compressed && !(*this)[Part::offsets].used(); }
  [[nodiscard]] bool has_count() const { return form == Form::hypersparse || form == Form::bitmap || lacks_offsets(); }
};

/// Lets a number that is passed in stand where one that is passed out does.
template <class T>
auto* place_of(T& argument) {
  if constexpr (std::is_pointer_v<T>) return argument;
  else return &argument;
}

HostArrays read_arrays(const FormArguments& given) {
  HostArrays arrays{.form = given.form, .by_column = given.by_column, .iso = *given.iso};
  if (given.has_count()) (given.form == Form::hypersparse ? arrays.listed_lines : arrays.entries) = *given.count;
  for (const Part part : HostArrays::kParts) {
    if (!given[part].used()) continue;
    const HostArrays::Block block = given[part].read();
    if (block.data != nullptr && std::ranges::count(arrays.blocks, block.data, &HostArrays::Block::data) > 0)
      fail(GrB_INVALID_VALUE, "one array is given twice");
    arrays[part] = block;
  }
  return arrays;
}

/// Nothing fails once this is done.
template <class Opaque>
void replace_entries(Opaque* handle, Object object, const FormArguments& form) {
  const Changing changing(handle);
  Container& container = open(handle);
  container.object = std::move(object);
  if (Opaque::kKind == Kind::matrix) container.options.hint = form.by_column ? GrB_COLMAJOR : GrB_ROWMAJOR;
}

template <class Opaque>
void pack(Opaque* handle, const FormArguments& given, GrB_Descriptor desc) {
  const Object& old = open(handle).object;
  settings_of(desc);
  HostArrays arrays = read_arrays(given);
  std::array<GrB_Index, 2> ends{0, arrays.entries};
  if (given.lacks_offsets()) arrays[Part::offsets] = {ends.data(), sizeof(ends)};
  auto kept = std::make_shared<OwnedArrays>(old.shape().rank);
  replace_entries(handle, object_from(arrays, old), given);

  if (given.lacks_offsets()) arrays[Part::offsets] = {};
  kept->arrays = arrays;
  handle->on_host.packed = std::move(kept);
  open(handle).options.packed_as = sparsity_of(given.form);
  for (const ArrayArgument& part : given.parts) {
    if (part.used()) part.write({});
  }
}

template <class Opaque>
void unpack(Opaque* handle, const FormArguments& to, GrB_Descriptor desc) {
  const Object& object = open(handle).object;
  settings_of(desc);
  for (const ArrayArgument& part : to.parts) {
    if (part.used()) part.require_places();
  }
  if (to.has_count()) required(to.count, "the place for the count");

  HostArrays wanted{.form = to.form, .by_column = to.by_column, .iso = to.iso != nullptr};
  std::shared_ptr<OwnedArrays> owned = handle->on_host.packed;
  const bool same_form = owned && owned->has_form(object.shape().rank, wanted);
  const bool serves =
      same_form && (wanted.iso || !owned->arrays.iso) && (to.jumbled != nullptr || owned->arrays.sorted);
  if (same_form) wanted.blocks = owned->arrays.blocks;
  if (!serves) owned = copy_to_host(object, wanted);
  replace_entries(handle, Object(object.type(), object.shape(), object.context()), to);

  HostArrays& arrays = owned->arrays;
  for (const Part part : HostArrays::kParts) {
    if (to[part].used()) to[part].write(std::exchange(arrays[part], {}));
  }
  if (to.has_count()) *to.count = to.form == Form::hypersparse ? arrays.listed_lines : arrays.entries;
  if (to.iso != nullptr) *to.iso = arrays.iso;
  if (to.jumbled != nullptr) *to.jumbled = !arrays.sorted;
}

template <class Opaque>
void import_container(Opaque** place, GrB_Type type, GrB_Index rows, GrB_Index columns, const FormArguments& given,
                      GrB_Descriptor desc) {
  reset(place);
  Opaque* handle = nullptr;
  create(&handle,
         empty_container(open(type), Opaque::kKind == Kind::matrix ? Rank::matrix : Rank::vector, rows, columns));
  std::unique_ptr<Opaque> owner(handle);
  pack(handle, given, desc);
  *place = owner.release();
}

template <class Opaque>
void export_container(Opaque** place, GrB_Type* type, GrB_Index* rows, GrB_Index* columns, const FormArguments& to,
                      GrB_Descriptor desc) {
  const Shape shape = open(*required(place)).object.shape();
  required(rows);
  required(columns);
  GrB_Info found = GrB_SUCCESS;
  if constexpr (Opaque::kKind == Kind::matrix) found = GxB_Matrix_type(type, *place);
  else found = GxB_Vector_type(type, *place);
  if (found != GrB_SUCCESS) fail(found, "the type cannot be returned");
  unpack(*place, to, desc);
  *rows = shape.rows;
  *columns = shape.columns;
  if constexpr (Opaque::kKind == Kind::matrix) GrB_Matrix_free(place);
  else GrB_Vector_free(place);
}

void check_hash_arguments(GrB_Matrix A, GrB_Matrix* Y, GrB_Descriptor desc) {
  open(A);
  required(Y);
  settings_of(desc);
}

template <class Opaque>
Handle* subject_at(Opaque** place) {
  return place == nullptr ? nullptr : *place;
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig::detail::c;

// Each makes the FormArguments of the parameters that GraphBLAS.h lists for its form.
// clang-format off
#define RIG_ARRAY(name) {name, place_of(name##_size)}
#define RIG_COMPRESSED_ARGUMENTS(by_column) \
  {Form::compressed, by_column, {{RIG_ARRAY(offsets), {}, RIG_ARRAY(indices), {}, RIG_ARRAY(values)}}, place_of(iso), \
   nullptr, place_of(jumbled)}
#define RIG_HYPERSPARSE_ARGUMENTS(by_column) \
  {Form::hypersparse, by_column, {{RIG_ARRAY(offsets), RIG_ARRAY(lines), RIG_ARRAY(indices), {}, RIG_ARRAY(values)}}, \
   place_of(iso), place_of(line_count), place_of(jumbled)}
#define RIG_LISTED_ARGUMENTS(by_column) \
  {Form::compressed, by_column, {{{}, {}, RIG_ARRAY(indices), {}, RIG_ARRAY(values)}}, place_of(iso), place_of(nvals), \
   place_of(jumbled)}
#define RIG_BITMAP_ARGUMENTS(by_column) \
  {Form::bitmap, by_column, {{{}, {}, {}, RIG_ARRAY(present), RIG_ARRAY(values)}}, place_of(iso), place_of(nvals)}
#define RIG_FULL_ARGUMENTS(by_column) {Form::full, by_column, {{{}, {}, {}, {}, RIG_ARRAY(values)}}, place_of(iso)}
// clang-format on

// A container is not `Changing` until the call is sure to succeed, so that a failure leaves it its arrays.
#define RIG_DEFINE_PACKING(prefix, kind, A, suffix, form, by_column)                              \
  GrB_Info prefix##_pack_##suffix(kind A, RIG_##form##_ARRAYS(), GrB_Descriptor desc) {           \
    RIG_ENTRY_POINT(static_cast<Handle*>(A), pack(A, RIG_##form##_ARGUMENTS(by_column), desc));   \
  }                                                                                               \
  GrB_Info prefix##_unpack_##suffix(kind A, RIG_##form##_ARRAYS(*), GrB_Descriptor desc) {        \
    RIG_ENTRY_POINT(static_cast<Handle*>(A), unpack(A, RIG_##form##_ARGUMENTS(by_column), desc)); \
  }

#define RIG_DEFINE_MATRIX_FORM(suffix, form, by_column)                                                                \
  RIG_DEFINE_PACKING(GxB_Matrix, GrB_Matrix, A, suffix, form, by_column)                                               \
  GrB_Info GxB_Matrix_import_##suffix(GrB_Matrix* A, GrB_Type type, GrB_Index rows, GrB_Index columns,                 \
                                      RIG_##form##_ARRAYS(), GrB_Descriptor desc) {                                    \
    RIG_ENTRY_POINT(nullptr, import_container(A, type, rows, columns, RIG_##form##_ARGUMENTS(by_column), desc));       \
  }                                                                                                                    \
  GrB_Info GxB_Matrix_export_##suffix(GrB_Matrix* A, GrB_Type* type, GrB_Index* rows, GrB_Index* columns,              \
                                      RIG_##form##_ARRAYS(*), GrB_Descriptor desc) {                                   \
    RIG_ENTRY_POINT(subject_at(A), export_container(A, type, rows, columns, RIG_##form##_ARGUMENTS(by_column), desc)); \
  }

#define RIG_DEFINE_VECTOR_FORM(suffix, form, by_column)                                                              \
  RIG_DEFINE_PACKING(GxB_Vector, GrB_Vector, v, suffix, form, by_column)                                             \
  GrB_Info GxB_Vector_import_##suffix(GrB_Vector* v, GrB_Type type, GrB_Index size, RIG_##form##_ARRAYS(),           \
                                      GrB_Descriptor desc) {                                                         \
    RIG_ENTRY_POINT(nullptr, import_container(v, type, 1, size, RIG_##form##_ARGUMENTS(by_column), desc));           \
  }                                                                                                                  \
  GrB_Info GxB_Vector_export_##suffix(GrB_Vector* v, GrB_Type* type, GrB_Index* size, RIG_##form##_ARRAYS(*),        \
                                      GrB_Descriptor desc) {                                                         \
    GrB_Index rows = 0;                                                                                              \
    RIG_ENTRY_POINT(subject_at(v), export_container(v, type, &rows, size, RIG_##form##_ARGUMENTS(by_column), desc)); \
  }

RIG_EACH_MATRIX_FORM(RIG_DEFINE_MATRIX_FORM)
RIG_EACH_VECTOR_FORM(RIG_DEFINE_VECTOR_FORM)

GrB_Info GxB_unpack_HyperHash(GrB_Matrix A, GrB_Matrix* Y, GrB_Descriptor desc) {
  RIG_ENTRY_POINT(nullptr, (check_hash_arguments(A, Y, desc), reset(Y)));
}

GrB_Info GxB_pack_HyperHash(GrB_Matrix A, GrB_Matrix* Y, GrB_Descriptor desc) {
  RIG_ENTRY_POINT(nullptr, check_hash_arguments(A, Y, desc));
}
