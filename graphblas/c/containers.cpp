// The methods of scalars, vectors and matrices.
#include "graphblas/c/containers.hpp"

#include "graphblas/c/predefined.hpp"

#include "graphblas/c/options.hpp"

namespace rig::detail::c {
namespace {

Shape checked_shape(Rank rank, GrB_Index rows, GrB_Index columns) {
  if (const GrB_Index size = std::max(rows, columns); size > GrB_INDEX_MAX + 1) {
    fail(GrB_INVALID_VALUE, fmt::format("a dimension is at most 2^60, not {}", size));
  }
  return {rank, static_cast<Index>(rows), static_cast<Index>(columns)};
}

template <class Opaque>
void new_container(Opaque** place, GrB_Type type, Rank rank, GrB_Index rows, GrB_Index columns) {
  reset(place);
  create(place, empty_container(open(type), rank, rows, columns));
}

template <class Opaque>
void duplicate(Opaque** place, Opaque* original) {
  // A place that holds the original's own handle keeps it if this fails.
  if (*required(place, "the place for the new object") != original) reset(place);
  const Container copy = open(original);
  std::string name = original->name;
  create(place, copy);
  (*place)->name = std::move(name);
}

void new_diagonal(GrB_Matrix* A, GrB_Vector v, Index k) {
  reset(A);
  Container matrix = empty_container(open(v).domain, Rank::matrix, 0, 0);
  core::diagonal({.object = &matrix.object, .adopts = true}, {&open(v).object}, k);
  create(A, std::move(matrix));
}

void read_count(GrB_Index* place, Offset count) { *required(place) = count; }

template <class Opaque>
void read_type_name(char* name, Opaque* handle) {
  *required(name) = '\0';
  read_c_name(name, open(handle).domain);
}

Cell checked_cell(const Container& C, GrB_Index i, GrB_Index j) {
  return {checked_index(i, C.object.shape().rows), checked_index(j, C.object.shape().columns)};
}

void remove_element(Container& C, GrB_Index i, GrB_Index j) {
  const Cell cell = checked_cell(C, i, j);
  C.object.update(cell.row, cell.column, nullptr);
}

void set_element(Container& C, const ValueArgument& x, GrB_Index i, GrB_Index j) {
  if (x.empty()) {
    remove_element(C, i, j);
    return;
  }
  const Cell cell = checked_cell(C, i, j);
  C.object.update(cell.row, cell.column, x.in(*C.domain, "the value").data());
}

void set_scalar(Container& s, const ValueArgument& x) {
  core::assign({&s.object}, {}, x.constant(*s.domain, "the value"));
}

GrB_Info extract_element(Items x, const Container& C, GrB_Index i, GrB_Index j) {
  required(x.data());
  const Cell cell = checked_cell(C, i, j);
  const Domain& wanted = x.domain_for(*C.domain);
  Bytes value(C.domain->type->size);
  if (!C.object.get(cell.row, cell.column, value.data())) return GrB_NO_VALUE;
  copy_value(wanted.view(x.data()), 0, C.domain->view(value.data()), 0);
  return GrB_SUCCESS;
}

void extract_to_scalar(Container& s, const Container& C, GrB_Index i, GrB_Index j) {
  const Cell cell = checked_cell(C, i, j);
  require_cast(*C.domain, *s.domain, "the entry");
  Bytes value(C.domain->type->size);
  if (C.object.get(cell.row, cell.column, value.data()))
    core::assign({&s.object}, {}, {C.domain->type, value.data(), nullptr});
  else s.object.clear();
}

/// Any of the three arrays may be null.
void extract_tuples(GrB_Index* rows, GrB_Index* columns, Items values, GrB_Index* room, const Container& C) {
  const Domain& wanted = values.data() == nullptr ? *C.domain : values.domain_for(*C.domain);
  const auto count = static_cast<GrB_Index>(C.object.nvals());
  if (*required(room) < count && (rows != nullptr || columns != nullptr || values.data() != nullptr)) {
    fail(GrB_INSUFFICIENT_SPACE, fmt::format("there are {} entries, but room for {}", count, *room));
  }
  // SuiteSparse lists them in the orientation that a matrix reports, and programs count on that.
  const Shape shape = C.object.shape();
  const bool by_column = kDropIn && C.options.hint == GrB_COLMAJOR && shape.rows > 1 && shape.columns > 1;
  if (by_column) std::swap(rows, columns);
  std::optional<Object> arranged;
  if (count > 0 && (by_column || &wanted != C.domain.get())) {
    arranged.emplace(*wanted.type, shape, C.object.context());
    core::assign({.object = &*arranged, .adopts = true}, {}, {.object = &C.object, .transposed = by_column});
  }
  (arranged ? *arranged : C.object)
      .copy_tuples(reinterpret_cast<Index*>(rows), reinterpret_cast<Index*>(columns), values.data());
  *room = count;
}

}  // namespace

Container empty_container(const DomainPointer& domain, Rank rank, GrB_Index rows, GrB_Index columns) {
  const Shape shape = checked_shape(rank, rows, columns);
  return {Object(*domain->type, shape, context()), domain, default_options(shape)};
}

std::pair<IndexList, IndexList> positions_to_build(const Container& C, const GrB_Index* rows, const GrB_Index* columns,
                                                   GrB_Index count) {
  const bool matrix = C.object.shape().rank == Rank::matrix;
  if (columns == GrB_ALL || (matrix && rows == GrB_ALL)) fail(GrB_INVALID_VALUE, "GrB_ALL is no list of positions");
  return {matrix ? listed_indices(rows, count) : IndexList(all), listed_indices(columns, count)};
}

void require_empty(const Container& C) {
  if (C.object.nvals() > 0) fail(GrB_OUTPUT_NOT_EMPTY, "the output has entries already");
}

void build(Container& C, const GrB_Index* rows, const GrB_Index* columns, Items values, GrB_Index count,
           const Function* duplicates) {
  const auto [row_list, column_list] = positions_to_build(C, rows, columns, count);
  const List list(*values.domain_for(*C.domain).type, required(values.data(), "the list of values"), count);
  std::optional<Function> keep_last;
  if (duplicates != nullptr && duplicates->result == ignored_domain())
    duplicates = &keep_last.emplace(builtin_function(OpCode::second, C.domain));
  std::optional<Described> fold;
  if (duplicates != nullptr) {
    fold.emplace(Job::fold, *duplicates);
    require_cast(*duplicates->result, *C.domain, "the result of the operator for duplicates");
  }
  require_empty(C);
  core::build(C.object, row_list, column_list, list, fold ? &static_cast<const Operator&>(*fold) : nullptr);
}

}  // namespace rig::detail::c

using namespace rig::detail;
using namespace rig::detail::c;

GrB_Info GrB_Scalar_new(GrB_Scalar* s, GrB_Type type) {
  RIG_ENTRY_POINT(nullptr, new_container(s, type, Rank::scalar, 1, 1));
}

GrB_Info GrB_Vector_new(GrB_Vector* v, GrB_Type type, GrB_Index size) {
  RIG_ENTRY_POINT(nullptr, new_container(v, type, Rank::vector, 1, size));
}

GrB_Info GrB_Matrix_new(GrB_Matrix* A, GrB_Type type, GrB_Index rows, GrB_Index columns) {
  RIG_ENTRY_POINT(nullptr, new_container(A, type, Rank::matrix, rows, columns));
}

GrB_Info GrB_Matrix_diag(GrB_Matrix* A, GrB_Vector v, int64_t k) { RIG_ENTRY_POINT(nullptr, new_diagonal(A, v, k)); }

GrB_Info GrB_Vector_size(GrB_Index* size, GrB_Vector v) {
  RIG_ENTRY_POINT(nullptr, read_count(size, open(v).object.shape().columns));
}

GrB_Info GrB_Matrix_nrows(GrB_Index* rows, GrB_Matrix A) {
  RIG_ENTRY_POINT(nullptr, read_count(rows, open(A).object.shape().rows));
}

GrB_Info GrB_Matrix_ncols(GrB_Index* columns, GrB_Matrix A) {
  RIG_ENTRY_POINT(nullptr, read_count(columns, open(A).object.shape().columns));
}

GrB_Info GrB_Vector_resize(GrB_Vector v, GrB_Index size) {
  RIG_ENTRY_POINT(v, core::resize(open(v).object, checked_shape(Rank::vector, 1, size)));
}

GrB_Info GrB_Matrix_resize(GrB_Matrix A, GrB_Index rows, GrB_Index columns) {
  RIG_ENTRY_POINT(A, core::resize(open(A).object, checked_shape(Rank::matrix, rows, columns)));
}

GrB_Info GrB_Vector_removeElement(GrB_Vector v, GrB_Index i) { RIG_ENTRY_POINT(v, remove_element(open(v), 0, i)); }

GrB_Info GrB_Matrix_removeElement(GrB_Matrix A, GrB_Index i, GrB_Index j) {
  RIG_ENTRY_POINT(A, remove_element(open(A), i, j));
}

GrB_Info GrB_Vector_extractElement_Scalar(GrB_Scalar x, GrB_Vector v, GrB_Index i) {
  RIG_ENTRY_POINT(x, extract_to_scalar(open(x), open(v), 0, i));
}

GrB_Info GrB_Matrix_extractElement_Scalar(GrB_Scalar x, GrB_Matrix A, GrB_Index i, GrB_Index j) {
  RIG_ENTRY_POINT(x, extract_to_scalar(open(x), open(A), i, j));
}

// NOLINTBEGIN(bugprone-macro-parentheses, readability-non-const-parameter): Items are written to.
#define RIG_DEFINE_CONTAINER(kind, extension)                                                         \
  GrB_Info kind##_dup(kind* copy, kind object) { RIG_ENTRY_POINT(nullptr, duplicate(copy, object)); } \
  GrB_Info kind##_clear(kind object) { RIG_ENTRY_POINT(object, open(object).object.clear()); }        \
  GrB_Info kind##_nvals(GrB_Index* count, kind object) {                                              \
    RIG_ENTRY_POINT(nullptr, read_count(count, open(object).object.nvals()));                         \
  }                                                                                                   \
  GrB_Info extension##_type_name(char* name, kind object) { RIG_ENTRY_POINT(nullptr, read_type_name(name, object)); }

#define RIG_DEFINE_SETTERS(suffix, Value, Item, prefix)                                          \
  GrB_Info prefix##_Vector_setElement##suffix(GrB_Vector v, Value x, GrB_Index i) {              \
    RIG_ENTRY_POINT(v, set_element(open(v), x, 0, i));                                           \
  }                                                                                              \
  GrB_Info prefix##_Matrix_setElement##suffix(GrB_Matrix A, Value x, GrB_Index i, GrB_Index j) { \
    RIG_ENTRY_POINT(A, set_element(open(A), x, i, j));                                           \
  }

#define RIG_DEFINE_ACCESS(suffix, Value, Item, prefix)                                                                \
  GrB_Info prefix##_Scalar_setElement##suffix(GrB_Scalar s, Value x) { RIG_ENTRY_POINT(s, set_scalar(open(s), x)); }  \
  GrB_Info prefix##_Scalar_extractElement##suffix(Item* x, GrB_Scalar s) {                                            \
    RIG_ENTRY_POINT(nullptr, extract_element(x, open(s), 0, 0));                                                      \
  }                                                                                                                   \
  GrB_Info prefix##_Vector_extractElement##suffix(Item* x, GrB_Vector v, GrB_Index i) {                               \
    RIG_ENTRY_POINT(nullptr, extract_element(x, open(v), 0, i));                                                      \
  }                                                                                                                   \
  GrB_Info prefix##_Matrix_extractElement##suffix(Item* x, GrB_Matrix A, GrB_Index i, GrB_Index j) {                  \
    RIG_ENTRY_POINT(nullptr, extract_element(x, open(A), i, j));                                                      \
  }                                                                                                                   \
  GrB_Info prefix##_Vector_build##suffix(GrB_Vector v, const GrB_Index* indices, const Item* values, GrB_Index count, \
                                         GrB_BinaryOp dup) {                                                          \
    RIG_ENTRY_POINT(v, build(open(v), nullptr, indices, values, count, open_optional(dup)));                          \
  }                                                                                                                   \
  GrB_Info prefix##_Matrix_build##suffix(GrB_Matrix A, const GrB_Index* rows, const GrB_Index* columns,               \
                                         const Item* values, GrB_Index count, GrB_BinaryOp dup) {                     \
    RIG_ENTRY_POINT(A, build(open(A), rows, columns, values, count, open_optional(dup)));                             \
  }                                                                                                                   \
  GrB_Info prefix##_Vector_extractTuples##suffix(GrB_Index* indices, Item* values, GrB_Index* count, GrB_Vector v) {  \
    RIG_ENTRY_POINT(nullptr, extract_tuples(nullptr, indices, values, count, open(v)));                               \
  }                                                                                                                   \
  GrB_Info prefix##_Matrix_extractTuples##suffix(GrB_Index* rows, GrB_Index* columns, Item* values, GrB_Index* count, \
                                                 GrB_Matrix A) {                                                      \
    RIG_ENTRY_POINT(nullptr, extract_tuples(rows, columns, values, count, open(A)));                                  \
  }

RIG_DEFINE_CONTAINER(GrB_Scalar, GxB_Scalar)
RIG_DEFINE_CONTAINER(GrB_Vector, GxB_Vector)
RIG_DEFINE_CONTAINER(GrB_Matrix, GxB_Matrix)
RIG_EACH_TYPE_AND_SCALAR(RIG_DEFINE_SETTERS, GrB)
RIG_EACH_COMPLEX(RIG_DEFINE_SETTERS, GxB)
RIG_EACH_TYPE(RIG_DEFINE_ACCESS, GrB)
RIG_EACH_COMPLEX(RIG_DEFINE_ACCESS, GxB)
// NOLINTEND(bugprone-macro-parentheses, readability-non-const-parameter)
