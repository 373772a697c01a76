// Shapes in error messages.
#pragma once

#include <fmt/core.h>

#include "graphblas/core/object.hpp"
#include "graphblas/errors.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail {

/// To follow "is": "3x4", "of size 7" or "a scalar".
inline std::string describe(Shape shape) {
  if (shape.rank == Rank::matrix) return fmt::format("{}x{}", shape.rows, shape.columns);
  return shape.rank == Rank::vector ? fmt::format("of size {}", shape.columns) : "a scalar";
}

inline std::string describe(Rank rank, Cell cell) {
  return rank == Rank::matrix ? fmt::format("({}, {})", cell.row, cell.column) : fmt::format("index {}", cell.column);
}

/// Throws DimensionMismatch, saying "`first` is ... but `second` is ..." of this thread's operation, unless `fits`.
inline void require_fit(bool fits, std::string_view first, Shape first_shape, std::string_view second,
                        Shape second_shape) {
  if (fits) return;
  throw DimensionMismatch(fmt::format("{}: {} is {} but {} is {}", Trace::operation(), first, describe(first_shape),
                                      second, describe(second_shape)));
}

inline void check_shape(const char* operation, Shape shape) {
  if (std::min(shape.rows, shape.columns) >= 0 && std::max(shape.rows, shape.columns) <= kMaxDimension) return;
  throw InvalidValue(
      fmt::format("{}: an object cannot be {}; a dimension is from 0 to 2^60", operation, describe(shape)));
}

inline void check_cell(const char* operation, Shape shape, Index row, Index column) {
  if (row >= 0 && row < shape.rows && column >= 0 && column < shape.columns) return;
  throw IndexOutOfBounds(fmt::format("{}: {} is outside an object that is {}", operation,
                                     describe(shape.rank, {row, column}), describe(shape)));
}

/// Kernels number the vertices of all searches together, in 32 bits.
inline void require_few_searches(Index searches, Index vertices) {
  if (searches * vertices <= kMaxExtent) return;
  throw InvalidValue(fmt::format("{}: {} rows of {} vertices are more than {} positions; take fewer rows at a time",
                                 Trace::operation(), searches, vertices, kMaxExtent));
}

inline Shape vector_shape(Index size) { return {Rank::vector, 1, size}; }

inline Shape product_shape(Operand A, Operand B) {
  require_fit(A.shape().columns == B.shape().rows, "A", A.shape(), "B", B.shape());
  return {Rank::matrix, A.shape().rows, B.shape().columns};
}

/// Rows times columns, or the largest Offset if that is less.
inline Offset positions_of(Shape shape) {
  Offset product = 0;
  return __builtin_mul_overflow(shape.rows, shape.columns, &product) ? std::numeric_limits<Offset>::max() : product;
}

}  // namespace rig::detail
