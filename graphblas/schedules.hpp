// Traversals in which each vertex sends once, when its turn has come: in a given order, or from the lowest value up.
#pragma once

#include "graphblas/products.hpp"
#include "kernels/cpu/peel.hpp"
#include "kernels/sweep_args.hpp"

namespace rig {

/// From w = start, takes the vertices by rising order(v), and adds to w(v) the terms multiply(w(u), A(u,v)) of the
/// vertices u with order(u) < order(v). A vertex without an entry in `order` takes no part. It is a triangular solve in
/// any semiring. Where start and order are matrices, each row is a sweep of its own.
///
/// It reads the cached transpose of A once for each row, in one launch for each different turn, and repeats bit for
/// bit. It waits for the device. Throws DimensionMismatch unless A is square and the others have one shape that fits
/// it.
template <detail::MatrixOrVector Start, detail::OfRank<Start::rank> Order, detail::AnyMatrix M, class Semiring>
auto sweep(const Start& start, const Order& order, const M& A, const Semiring& semiring,
           const Descriptor& /*descriptor*/ = {}) {
  using namespace detail;
  using T = typename decltype(semiring.add)::Value;
  static_assert(is_castable<ValueOf<Start>, T>, "the starting values cannot be cast to the monoid's type");
  static_assert(std::is_same_v<ValueOf<Order>, std::int32_t>, "the order of a sweep has values of type std::int32_t");
  const auto product = adapt_semiring<T, ValueOf<M>, Swapped>(semiring);
  using Typed = std::remove_const_t<decltype(product)>;
  return request<T, Start::rank>(
      [product, from = operand_of(start), turns = operand_of(order), matrix = operand_of(A)](const Output& w) {
        core::sweep(w, from, turns, matrix,
                    describe_product(Job::sweep, product, {.sweep = loop<Typed, SweepArgs, sweep_item<Typed>>}));
      });
}

/// Takes the entries of `start` away, level by level, and gives each the level at which it went. A level is the lowest
/// value that is left, and takes every entry that is or falls as low. An entry u that goes adds multiply(level, A(u,v))
/// to each entry v that is left. With degrees as the start and -1 as every term, the levels are the core numbers.
///
/// The monoid is on integers, and no term may raise a value. Each edge is followed once, and each level makes a pass
/// over the entries that are left. On a GPU that is one kernel, and the host does not wait.
/// Throws DimensionMismatch unless A is square and of start's size.
template <detail::AnyVector Start, detail::AnyMatrix M, class Semiring>
auto peel(const Start& start, const M& A, const Semiring& semiring, const Descriptor& /*descriptor*/ = {}) {
  using namespace detail;
  using T = typename decltype(semiring.add)::Value;
  static_assert(is_integer<T>, "peel needs a monoid on integers");
  static_assert(is_castable<ValueOf<Start>, T>, "the starting values cannot be cast to the monoid's type");
  const auto product = adapt_semiring<T, ValueOf<M>, Swapped>(semiring);
  using Typed = std::remove_const_t<decltype(product)>;
  return request<T, Rank::vector>([product, from = operand_of(start), matrix = operand_of(A)](const Output& w) {
    core::peel(w, from, matrix,
               describe_product(Job::peel, product, {.peel = loop<Typed, cpu::PeelArgs, cpu::peel<Typed>>}),
               for_mxv(product), for_combine(addition_of(product)));
  });
}

}  // namespace rig
