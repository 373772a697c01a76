// Sums over a monoid. Values are cast to the monoid's type first.
#pragma once

#include "graphblas/products.hpp"
#include "graphblas/scalar.hpp"
#include "graphblas/vector.hpp"

namespace rig {
namespace detail {

/// The Product that sums its left operand's values, or with `Second` its right operand's.
template <template <class> class Pick, class Stored, class Add>
auto summing(const Add& add) {
  using T = typename decltype(as_monoid(add))::Value;
  static_assert(is_castable<Stored, T>, "the values cannot be cast to the monoid's type");
  return adapt_semiring<T, T, InOrder>(semiring(add, Pick<T>{}));
}

}  // namespace detail

/// The sum of all entries, for a Scalar: empty if there are none. Unless repeatable, it does not wait for the device.
template <detail::MatrixOrVector Operand, class Add>
auto reduce_to_scalar(const Operand& A, const Add& add, const Descriptor& descriptor = {}) {
  using namespace detail;
  using T = typename decltype(as_monoid(add))::Value;
  static_assert(is_castable<ValueOf<Operand>, T>, "the values cannot be cast to the monoid's type");
  return request<T, Rank::scalar>([sum = as_monoid(add), operand = operand_of(A), descriptor](const Output& s) {
    core::reduce(s, operand, for_reduce(sum), descriptor);
  });
}

/// The sum of all entries, or the identity if there are none. It waits for the device.
template <detail::MatrixOrVector Operand, class Add>
[[nodiscard]] auto reduce(const Operand& A, const Add& add, const Descriptor& descriptor = {}) {
  const auto sum = detail::as_monoid(add);
  const Scalar<typename decltype(sum)::Value> total = reduce_to_scalar(A, sum, descriptor);
  return total.get().value_or(sum.identity);
}

/// The sum, in the semiring's monoid, of the entries of mxm(A, B, semiring) that the mask allows; the identity if there
/// are none. It takes dot products and keeps one value for each 32 of them, never the product. It waits for the device.
/// Throws InvalidValue for a mask that is absent or complemented.
template <detail::AnyMatrix Left, detail::AnyMatrix Right, class Semiring>
[[nodiscard]] auto reduce_product(const Mask& mask, const Left& A, const Right& B, const Semiring& semiring,
                                  const Descriptor& descriptor = {}) {
  using namespace detail;
  const auto product = adapt_semiring<ValueOf<Left>, ValueOf<Right>, InOrder>(semiring);
  Vector<typename decltype(product)::Result> sums(0, operand_of(A).object->context());
  core::partial_sums_of_product({.object = &Access::object(sums), .adopts = true, .mask = Access::object(mask)},
                                operand_of(A), operand_of(B), for_mxm(product));
  return reduce(sums, semiring.add, descriptor);
}

/// w(i) = the sum of row i. An empty row gives no entry. It costs, and waits, as mxv with a full vector does.
template <detail::AnyMatrix Operand, class Add>
auto reduce_rows(const Operand& A, const Add& add, const Descriptor& descriptor = {}) {
  using namespace detail;
  const auto semiring = summing<First, ValueOf<Operand>>(add);
  return request<typename decltype(semiring)::Result, Rank::vector>(
      [semiring, descriptor, matrix = operand_of(A)](const Output& w) {
        core::reduce_rows(w, matrix, for_mxv(semiring), descriptor);
      });
}

/// w(j) = the sum of column j. It reads a cached transpose, but builds none unless a floating-point sum must be
/// repeatable. Without one, the order of the terms may vary on a GPU.
template <detail::AnyMatrix Operand, class Add>
auto reduce_columns(const Operand& A, const Add& add, const Descriptor& descriptor = {}) {
  using namespace detail;
  const auto semiring = summing<First, ValueOf<Operand>>(add);
  return request<typename decltype(semiring)::Result, Rank::vector>(
      [semiring, descriptor, matrix = operand_of(A)](const Output& w) {
        core::reduce_columns(w, matrix, for_mxv(semiring), descriptor);
      });
}

/// A vector of the given size, with w(t) = the sum of the entries u(k) for which targets[k] is t.
/// `targets` lists one index for each position of u. It waits for the device.
template <detail::AnyVector Operand, class Add>
auto scatter(const Operand& u, detail::IndexList targets, Index size, const Add& add,
             const Descriptor& descriptor = {}) {
  using namespace detail;
  const auto semiring = summing<Second, ValueOf<Operand>>(add);
  return request<typename decltype(semiring)::Result, Rank::vector>(
      [semiring, size, descriptor, source = &Access::object(u), list = std::move(targets)](const Output& w) {
        core::scatter(w, *source, list, size, for_mxv(semiring), descriptor);
      });
}

}  // namespace rig
