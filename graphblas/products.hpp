// Products over a semiring. A position without a term has no entry; a stored zero is a term like any other.
// Each throws DimensionMismatch for shapes that do not fit.
#pragma once

#include "graphblas/operators.hpp"
#include "graphblas/typed/request.hpp"

namespace rig {
namespace detail {

/// The binary operator that ewise_mult and kronecker take from a semiring, monoid or operator.
template <class Op>
const auto& multiply_of(const Op& op) {
  if constexpr (is_semiring<Op>) return op.multiply;
  else return op;
}

/// A product's monoid, as the binary operator that joins partial results.
template <class Semiring>
auto addition_of(const Semiring& semiring) {
  return adapt<typename Semiring::Result, typename Semiring::Result>(semiring.add);
}

/// plan_mxv, with only the layouts that so many products would repay.
template <class Sum, AnyMatrix M>
bool plan_products(const M& A, bool with_values, Index products) {
  using Timed = std::conditional_t<sizeof(Sum) <= sizeof(float), float, double>;
  const auto plan_with = [&](const auto& semiring) {
    const auto product = adapt_semiring<ValueOf<M>, Timed, InOrder>(semiring);
    return core::plan_mxv(operand_of(A), describe_product(Job::mxv, product, {}), sizeof(Sum), with_values, products);
  };
  if constexpr (is_number<ValueOf<M>> && !is_complex<ValueOf<M>>) {
    if (with_values) return plan_with(plus_times<Timed>);
  }
  return plan_with(plus_second<Timed>);
}

}  // namespace detail

/// w(i) = the sum over k of multiply(A(i,k), u(k)).
///
/// It pulls along the rows of A or pushes from the entries of u, whichever is less work; a push uses the cached
/// transpose. With a full u it does not wait for the device, and otherwise at most twice; but the first product with a
/// new or updated matrix may wait once more, and so do the two that look for a large matrix's plan.
template <detail::AnyMatrix M, detail::AnyVector V, class Semiring>
auto mxv(const M& A, const V& u, const Semiring& semiring, const Descriptor& descriptor = {}) {
  using namespace detail;
  const auto product = adapt_semiring<ValueOf<M>, ValueOf<V>, InOrder>(semiring);
  return request<typename decltype(product)::Result, Rank::vector>(
      [product, descriptor, matrix = operand_of(A), vector = &Access::object(u)](const Output& w) {
        core::mxv(w, matrix, *vector, for_mxv(product), for_combine(addition_of(product)), descriptor);
      });
}

/// w(j) = the sum over k of multiply(u(k), A(k,j)). As mxv, but here it is the pull that uses the cached transpose.
template <detail::AnyVector V, detail::AnyMatrix M, class Semiring>
auto vxm(const V& u, const M& A, const Semiring& semiring, const Descriptor& descriptor = {}) {
  using namespace detail;
  const auto product = adapt_semiring<ValueOf<V>, ValueOf<M>, Swapped>(semiring);
  return request<typename decltype(product)::Result, Rank::vector>(
      [product, descriptor, matrix = operand_of(A), vector = &Access::object(u)](const Output& w) {
        core::vxm(w, *vector, matrix, for_mxv(product), for_combine(addition_of(product)), descriptor);
      });
}

struct MxvPlanOptions {
  /// False for products that ignore the matrix's values.
  bool values = true;
};

/// Builds at once the plan that repeated products `mxv(A, u, semiring)` would bring about, for a semiring that sums in
/// `Sum`: by default A's own type. For vxm, pass `transposed(A)`. Returns false if no plan is faster than A itself,
/// timed with plus-times, or there is no room for one. It waits for the device.
template <class Sum = void, detail::AnyMatrix M>
bool plan_mxv(const M& A, const MxvPlanOptions& options = {}) {
  using Summed = std::conditional_t<std::is_void_v<Sum>, detail::ValueOf<M>, Sum>;
  return detail::plan_products<Summed>(A, options.values, detail::core::kManyProducts);
}

namespace experimental {
using rig::MxvPlanOptions, rig::plan_mxv;
}

/// C(i,j) = the sum over k of multiply(A(i,k), B(k,j)).
///
/// It sums rows of B for each row of A (saxpy) or, under a mask where that is estimated to cost less, takes one dot
/// product for each entry of the mask. Dot products read B by columns, so there `transposed(B)` costs nothing.
/// It waits for the device, and throws OutOfMemory, with the size needed, for a result that cannot fit.
template <detail::AnyMatrix Left, detail::AnyMatrix Right, class Semiring>
auto mxm(const Left& A, const Right& B, const Semiring& semiring, const Descriptor& descriptor = {}) {
  using namespace detail;
  const auto product = adapt_semiring<ValueOf<Left>, ValueOf<Right>, InOrder>(semiring);
  return request<typename decltype(product)::Result, Rank::matrix>(
      [product, descriptor, left = operand_of(A), right = operand_of(B)](const Output& C) {
        core::mxm(C, left, right, for_mxm(product), descriptor);
      });
}

/// C(i * B.nrows() + k, j * B.ncols() + l) = op(A(i,j), B(k,l)). Of a semiring it takes the multiply.
///
/// Under a mask that is not complemented the cost follows the mask; otherwise A.nvals() * B.nvals(). It waits.
template <detail::AnyMatrix Left, detail::AnyMatrix Right, class Op>
auto kronecker(const Left& A, const Right& B, const Op& op, const Descriptor& /*descriptor*/ = {}) {
  using namespace detail;
  const auto call = adapt<ValueOf<Left>, ValueOf<Right>>(multiply_of(op));
  return request<typename decltype(call)::Result, Rank::matrix>(
      [call, left = operand_of(A), right = operand_of(B)](const Output& C) {
        core::kronecker(C, left, right, for_combine(call));
      });
}

}  // namespace rig
