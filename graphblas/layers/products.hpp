// The library's SpMM and SDDMM, as the layers call them.
#pragma once

#include "graphblas/blas/arithmetic.hpp"
#include "graphblas/blas/blend.hpp"
#include "graphblas/layers/structure.hpp"

namespace rig::detail::layers {

/// Y = A X in the rows that have entries. The multiply takes the types Left and Right.
template <class Left, class Right, class Semiring>
void multiply(const Storage& A, const StridedMatrix& X, const StridedMatrix& Y, const Semiring& semiring) {
  const auto product = adapt_semiring<Left, Right, InOrder>(semiring);
  using Typed = std::remove_const_t<decltype(product)>;
  detail::spmm(A, X, Y, describe_product(Job::mxm, product, {.spmm = loop<Typed, SpmmArgs, cpu::spmm<Typed, false>>}));
}

/// U(i,:) . V(j,:) for each slot.
template <class Left, class Right, class Semiring>
Values dot_products(const Storage& pattern, const StridedMatrix& U, const StridedMatrix& V, const Semiring& semiring) {
  const auto product = adapt_semiring<Left, Right, InOrder>(semiring);
  using Typed = std::remove_const_t<decltype(product)>;
  return detail::sddmm(pattern, U, V,
                       describe_product(Job::mxm, product, {.sddmm = loop<Typed, SddmmArgs, cpu::sddmm<Typed>>}));
}

/// Calls product(sums), which reads X and writes the occupied rows. Then `out` has those, and zeros in its other rows.
template <class Product>
void sum_into(const StridedMatrix& out, const Orientation& lines, const StridedMatrix& X, const Product& product) {
  Device& device = *lines.pattern.device;
  const Type& sum = sum_type({out.type});
  const bool direct = out.type->code == sum.code || spmm_rounds_to(*out.type, sum, X, device);
  const Values scratch = direct ? Values{} : allocate_values(device, sum, out.rows * out.columns);
  const StridedMatrix sums = direct ? out : packed(scratch, out.rows, out.columns);
  product(sums);
  blend(device, 1, sums, lines.occupied, 0, out, out);
}

/// The edges' values, or ones, in the order of the slots of one orientation.
Values by_slot(const Structure& structure, bool transposed, const StridedMatrix& values, bool mean, const Type& sum);

// The products where edges count only for the features that they won. The graph has edges, and there are features.

/// out = A x.
void take_winners(const Structure& structure, const Column* winners, const StridedMatrix& values,
                  const StridedMatrix& x, const StridedMatrix& out);
/// out = A' x.
void give_to_winners(const Structure& structure, const Column* winners, const StridedMatrix& values,
                     const StridedMatrix& x, const StridedMatrix& out);
/// SDDMM, by slot.
Values dots_of_winners(const Structure& structure, const Column* winners, const StridedMatrix& x,
                       const StridedMatrix& y);

}  // namespace rig::detail::layers
