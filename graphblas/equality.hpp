// A == B, for matrices and for vectors.
#pragma once

#include "graphblas/elementwise.hpp"
#include "graphblas/matrix.hpp"
#include "graphblas/reductions.hpp"

namespace rig::detail {

/// Whether the two have the same shape, the same positions and equal values, whatever their layouts.
///
/// Numbers are compared with ==, so NaN differs from itself. A struct is compared with the operator== in its text, or
/// else byte for byte. It costs an ewise_mult and a reduction, and waits, but only counts and a flag reach the host.
/// Throws InvalidValue if the values have to be compared and lie on different contexts.
template <MatrixOrVector Left, OfRank<Left::rank> Right>
  requires(std::is_same_v<ValueOf<Left>, ValueOf<Right>> && !AnyRequest<Left> && !AnyRequest<Right>)
[[nodiscard]] bool operator==(const Left& A, const Right& B) {
  using T = ValueOf<Left>;
  constexpr bool has_equality = requires(T x) { x == x; };
  static_assert(has_equality || Unpadded<T>, "the bytes of this struct cannot be compared: give it an operator==");
  const Operand left = operand_of(A);
  const Operand right = operand_of(B);
  if (left.shape() != right.shape()) return false;
  const Offset count = left.object->nvals();
  if (count != right.object->nvals()) return false;
  if (count == 0) return true;
  using Flags = std::conditional_t<Left::rank == Rank::matrix, Matrix<bool>, Vector<bool>>;
  const Flags same = ewise_mult(A, B, std::conditional_t<has_equality, Equal<T>, EqualBytes<T>>{});
  return same.nvals() == count && reduce(same, logical_and<bool>);
}

template <MatrixOrVector Left>
  requires(!AnyRequest<Left>)
bool operator==(const Left& A, RefusedRequest request);

}  // namespace rig::detail
