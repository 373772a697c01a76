// diagonal, reshape and resize: the same entries in another shape.
#include "graphblas/operations/reshape.hpp"

#include "graphblas/operations/operation.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/regions.hpp"

namespace rig::detail {

Diagonal::Diagonal(Operand A, Index k) : from_(A.object->shape()) {
  // Beyond these every diagonal of a matrix is empty, and every matrix made from a vector too large.
  k = std::clamp(k, -2 * kMaxDimension, 2 * kMaxDimension);
  if (A.transposed) k = -k;
  corner_ = {std::max<Index>(-k, 0), std::max<Index>(k, 0)};
}

Shape Diagonal::shape() const {
  const Index side = from_.columns + corner_.row + corner_.column;
  if (from_.rank == Rank::vector) return {Rank::matrix, side, side};
  return vector_shape(std::max<Index>(0, std::min(from_.rows - corner_.row, from_.columns - corner_.column)));
}

std::pair<Cells, Values> Diagonal::take(Storage source, Index first) const {
  if (from_.rank == Rank::matrix) {
    const Index k = corner_.column - corner_.row + first;
    source.presence = make_presence(mark<regions::on_diagonal>(*source.device, source.slots(), source.walk(), k));
  }
  source = to_sparse(source);
  const Indices along = list_cells(source).columns;
  if (from_.rank == Rank::matrix)
    return {{Indices::progression(0, 0, along.size), along.plus(-corner_.column)}, source.values};
  return {{along.plus(first + corner_.row), along.plus(first + corner_.column)}, source.values};
}

void core::diagonal(const Output& C, Operand A, Index k) {
  if (is_distributed(A)) return collective::diagonal(C, A, k);
  Operation operation("diagonal", C, {A.object});
  const Diagonal diagonal(A, k);
  operation.expect(diagonal.shape());
  const auto [cells, values] = diagonal.take(operation.read({A.object}), 0);
  operation.write(assemble(operation.device(), diagonal.shape(), cells, values, /*in_order=*/true));
}

void core::reshape(const Output& C, Operand A, Shape shape) {
  Operation operation("reshape", C, {A.object});
  Device& device = operation.device();
  const auto positions = [](Shape of) {
    Key count = 0;
    if (!__builtin_mul_overflow(of.rows, of.columns, &count)) return count;
    throw OutOfMemory(fmt::format("reshape: {} has more positions than 64 bits can number", describe(of)));
  };
  operation.expect(shape);
  require_fit(positions(A.shape()) == positions(shape), "A", A.shape(), "its new shape", shape);
  const Storage source = operation.read(A);
  if (source.dense() && std::max(shape.rows, shape.columns) <= kMaxExtent) {
    operation.write(dense_matrix(device, {shape.rows}, {shape.columns}, source.values, source.presence));
    return;
  }
  const Storage entries = to_sparse(source);
  const Cells cells = allocate_cells(device, entries.slots());
  for_each<regions::list_reshaped>(device, cells.size(), entries.walk(), A.shape().columns, shape.columns,
                                   cells.rows.items, cells.columns.items);
  operation.write(assemble(device, shape, cells, entries.values, /*in_order=*/true));
}

void core::resize(Object& C, Shape shape) {
  if (is_distributed(C)) return collective::resize(C, shape);
  if (shape == C.shape()) return;
  const Output output{.object = &C, .adopts = true};
  Operation operation("resize", output, {&C});
  operation.expect(shape);
  if (C.resize_lazily(shape)) return;
  Device& device = operation.device();
  const Shape old = C.shape();
  const Cells overlap{Indices::progression(0, 1, std::min(old.rows, shape.rows)),
                      Indices::progression(0, 1, std::min(old.columns, shape.columns))};
  const Storage kept = to_sparse(Region(device, overlap, old.rows, old.columns).crop(operation.read({&C})));
  operation.write(with_shape(kept, shape));
}

}  // namespace rig::detail
