// diag, concat, split, reshape and sort: the same entries at other positions.
#include <memory>

#include "graphblas/c/containers.hpp"

namespace rig::detail::c {
namespace {

/// What `write` gives to a new object of this one's type.
template <class Write>
Object result_like(const Object& model, const Write& write) {
  Object result(model.type(), model.shape(), model.context());
  write(Output{.object = &result, .adopts = true});
  return result;
}

Object transpose_of(const Object& A) {
  return result_like(A, [&](const Output& C) { core::assign(C, {}, {.object = &A, .transposed = true}); });
}

/// Shares the buffers if the type is the same.
Object cast_to(const Domain& domain, const Container& A, const char* what) {
  require_cast(*A.domain, domain, what);
  if (&domain == A.domain.get()) return A.object;
  Object cast(*domain.type, A.object.shape(), A.object.context());
  core::assign({&cast}, {}, Operand{&A.object});
  return cast;
}

void diagonal(Container& C, const Container& A, Index k) {
  require_cast(*A.domain, *C.domain, "the operand");
  core::diagonal({&C.object}, {&A.object}, k);
}

GrB_Index count_tiles(GrB_Index rows, GrB_Index columns) {
  GrB_Index count = 0;
  if (__builtin_mul_overflow(rows, columns, &count) || count == 0 || count > GrB_INDEX_MAX)
    fail(GrB_INVALID_VALUE, fmt::format("there cannot be {} by {} tiles", rows, columns));
  return count;
}

void concatenate(Container& C, const GrB_Matrix* tiles, GrB_Index tile_rows, GrB_Index tile_columns) {
  std::vector<Object> objects;
  for (GrB_Matrix tile : std::span(required(tiles, "the list of tiles"), count_tiles(tile_rows, tile_columns)))
    objects.push_back(cast_to(*C.domain, open(tile), "a tile"));
  std::vector<Operand> operands(objects.size());
  std::ranges::transform(objects, operands.begin(), [](const Object& tile) { return Operand{&tile}; });
  core::concatenate({&C.object}, operands, static_cast<Index>(tile_rows), static_cast<Index>(tile_columns));
}

void split(GrB_Matrix* tiles, std::span<const GrB_Index> heights, std::span<const GrB_Index> widths,
           const Container& A) {
  const std::span places(required(tiles, "the place for the tiles"), count_tiles(heights.size(), widths.size()));
  const auto signed_counts = [](std::span<const GrB_Index> counts) {
    return std::span(reinterpret_cast<const Index*>(required(counts.data(), "a list of sizes")), counts.size());
  };
  core::check_split("rows", A.object.shape().rows, signed_counts(heights));
  core::check_split("columns", A.object.shape().columns, signed_counts(widths));

  std::vector<std::unique_ptr<GB_Matrix_opaque>> made(places.size());
  auto next = made.begin();
  for (Index row = 0; const Index rows : signed_counts(heights)) {
    for (Index column = 0; const Index columns : signed_counts(widths)) {
      Container tile{Object(A.object.type(), {Rank::matrix, rows, columns}, context()), A.domain, A.options};
      tile.options.packed_as = 0;
      core::extract({&tile.object}, {&A.object}, slice(row, row + rows), slice(column, column + columns));
      GrB_Matrix handle = nullptr;
      create(&handle, std::move(tile));
      next++->reset(handle);
      column += columns;
    }
    row += rows;
  }
  std::ranges::transform(made, places.begin(), [](auto& tile) { return tile.release(); });
}

Container reshaped(Container A, bool by_column, GrB_Index rows, GrB_Index columns) {
  const Shape shape =
      empty_container(A.domain, Rank::matrix, by_column ? columns : rows, by_column ? rows : columns).object.shape();
  A.object = result_like(A.object, [&](const Output& C) { core::reshape(C, {&A.object, by_column}, shape); });
  if (by_column) A.object = transpose_of(A.object);
  A.options.packed_as = 0;
  return A;
}

void reshape(Container& C, bool by_column, GrB_Index rows, GrB_Index columns) {
  C = reshaped(C, by_column, rows, columns);
}

void new_reshaped(GrB_Matrix* C, GrB_Matrix A, bool by_column, GrB_Index rows, GrB_Index columns) {
  if (*required(C, "the place for the new object") != A) reset(C);
  create(C, reshaped(open(A), by_column, rows, columns));
}

void check_sort(const Container* C, const Container* P, const Function& op, const Container& A) {
  if (C == nullptr && P == nullptr) fail(GrB_NULL_POINTER, "both outputs are NULL");
  const DomainPointer& index = builtin_domain(code_of<Index>());
  if (op.result != builtin_domain(TypeCode::boolean) || op.positional() || op.operands.at(0) != op.operands.at(1))
    fail(GrB_DOMAIN_MISMATCH, "the operator must take two values of one type, and return a bool");
  require_cast(*A.domain, *op.operands[0], "the operand");
  if (C != nullptr && C->domain != A.domain) fail(GrB_DOMAIN_MISMATCH, "the sorted output must have the input's type");
  if (P != nullptr && P->domain != index && P->domain != builtin_domain(TypeCode::uint64))
    fail(GrB_DOMAIN_MISMATCH, "the permutation must be of 64-bit integers");
  for (const Container* output : {C, P}) {
    if (output != nullptr && output->object.shape() != A.object.shape())
      fail(GrB_DIMENSION_MISMATCH, "the outputs must have the input's shape");
  }
}

template <class Opaque>
void sort(Opaque* sorted, Opaque* permutation, GrB_BinaryOp op, Opaque* source, GrB_Descriptor descriptor) {
  const Changing changing(permutation);
  Container* C = open_optional(sorted);
  Container* P = open_optional(permutation);
  const Container& A = open(source);
  check_sort(C, P, open(op), A);
  const Operand lines = operand_of(A, settings_of(descriptor).transpose_first);
  Object values(A.object.type(), lines.shape(), context());
  Container origins{Object(type_of<Index>, lines.shape(), context()), builtin_domain(code_of<Index>())};
  core::sort_rows(values, origins.object, lines, Described(Job::order, open(op)));
  if (lines.transposed && C != nullptr) values = transpose_of(values);
  if (lines.transposed && P != nullptr) origins.object = transpose_of(origins.object);
  if (P != nullptr) P->object = cast_to(*P->domain, origins, "the permutation");
  if (C != nullptr) C->object = std::move(values);
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig::detail::c;

GrB_Info GxB_Matrix_diag(GrB_Matrix C, GrB_Vector v, int64_t k, GrB_Descriptor /*desc*/) {
  RIG_ENTRY_POINT(C, diagonal(open(C), open(v), k));
}

GrB_Info GxB_Vector_diag(GrB_Vector v, GrB_Matrix A, int64_t k, GrB_Descriptor /*desc*/) {
  RIG_ENTRY_POINT(v, diagonal(open(v), open(A), k));
}

GrB_Info GxB_Matrix_concat(GrB_Matrix C, const GrB_Matrix* tiles, GrB_Index tile_rows, GrB_Index tile_columns,
                           GrB_Descriptor /*desc*/) {
  RIG_ENTRY_POINT(C, concatenate(open(C), tiles, tile_rows, tile_columns));
}

GrB_Info GxB_Matrix_split(GrB_Matrix* tiles, GrB_Index tile_rows, GrB_Index tile_columns, const GrB_Index* heights,
                          const GrB_Index* widths, GrB_Matrix A, GrB_Descriptor /*desc*/) {
  RIG_ENTRY_POINT(nullptr, split(tiles, {heights, tile_rows}, {widths, tile_columns}, open(A)));
}

GrB_Info GxB_Matrix_reshape(GrB_Matrix C, bool by_column, GrB_Index rows, GrB_Index columns, GrB_Descriptor /*desc*/) {
  RIG_ENTRY_POINT(C, reshape(open(C), by_column, rows, columns));
}

GrB_Info GxB_Matrix_reshapeDup(GrB_Matrix* C, GrB_Matrix A, bool by_column, GrB_Index rows, GrB_Index columns,
                               GrB_Descriptor /*desc*/) {
  RIG_ENTRY_POINT(nullptr, new_reshaped(C, A, by_column, rows, columns));
}

GrB_Info GxB_Vector_sort(GrB_Vector C, GrB_Vector P, GrB_BinaryOp op, GrB_Vector A, GrB_Descriptor desc) {
  RIG_ENTRY_POINT(C == nullptr ? P : C, sort(C, P, op, A, desc));
}

GrB_Info GxB_Matrix_sort(GrB_Matrix C, GrB_Matrix P, GrB_BinaryOp op, GrB_Matrix A, GrB_Descriptor desc) {
  RIG_ENTRY_POINT(C == nullptr ? P : C, sort(C, P, op, A, desc));
}
