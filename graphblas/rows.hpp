// Operations within each row: the greatest entries, running sums and random samples. A vector counts as one row.
#pragma once

#include "graphblas/operators.hpp"
#include "graphblas/typed/request.hpp"
#include "kernels/cpu/ranking.hpp"
#include "kernels/portable/running.hpp"

namespace rig {
namespace detail {

template <class Op>
Operator for_order(const Op& op) {
  static_assert(std::is_same_v<typename Op::template Operand<0>, typename Op::template Operand<1>> && !Op::positional &&
                    !std::is_same_v<typename Op::template Operand<0>, Ignored> && is_number<typename Op::Result>,
                "an order takes two values of one type, and returns whether the first comes before the second");
  return describe_call(Job::order, op, {.best = loop<Op, RankingArgs, cpu::choose_best<Op>>});
}

template <class Add>
Operator for_scan(const Add& add) {
  return {.job = Job::scan,
          .type = &type_of<Add>,
          .state = &add,
          .host_state = &add,
          .result = &type_of<typename Add::Value>,
          .loops = {.scan = loop<Add, ScanArgs, running::add_up<Add>>}};
}

template <template <class> class Compare, class T>
constexpr Compare<T> natural_order() {
  static_assert(is_number<T> && !is_complex<T>,
                "these values have no order of their own: pass an operator that gives one");
  return {};
}

template <class Source, class Order>
auto request_best_columns(const char* name, const Source& A, const Order& order) {
  return request<Index, Rank::vector>(
      [name, matrix = operand_of(A), call = adapt<ValueOf<Source>, ValueOf<Source>>(order)](const Output& w) {
        core::best_columns(name, w, matrix, for_order(call));
      });
}

template <class Source, class Add>
auto request_scan(const Source& A, const Add& add) {
  using T = typename decltype(as_monoid(add))::Value;
  static_assert(is_castable<ValueOf<Source>, T>, "the values cannot be cast to the monoid's type");
  return request<T, Source::rank>(
      [operand = operand_of(A), sum = as_monoid(add)](const Output& C) { core::scan(C, operand, for_scan(sum)); });
}

}  // namespace detail

/// The k entries of each row that come first in an order, where they lie. order(x, y) says whether x comes before y.
/// The lower index wins a tie, and NaN comes last. It takes one pass for a k of up to 32, and on a GPU a sort of the
/// longer rows for more. It waits for the device, and throws InvalidValue for a negative k.
template <detail::MatrixOrVector Source, class Order>
auto top_k(const Source& A, Index k, const Order& order, const Descriptor& /*descriptor*/ = {}) {
  using namespace detail;
  return request<ValueOf<Source>, Source::rank>(
      [k, operand = operand_of(A), call = adapt<ValueOf<Source>, ValueOf<Source>>(order)](const Output& C) {
        core::top_k(C, operand, k, for_order(call));
      });
}

/// The k greatest.
template <detail::MatrixOrVector Source>
auto top_k(const Source& A, Index k, const Descriptor& /*descriptor*/ = {}) {
  return top_k(A, k, detail::natural_order<detail::Greater, detail::ValueOf<Source>>());
}

/// w(i) = the column of the entry of row i that `top_k(A, 1, order)` keeps. An empty row gives no entry. It waits.
template <detail::AnyMatrix Source, class Order>
auto argmax_rows(const Source& A, const Order& order, const Descriptor& /*descriptor*/ = {}) {
  return detail::request_best_columns("argmax_rows", A, order);
}

/// That of the greatest entry.
template <detail::AnyMatrix Source>
auto argmax_rows(const Source& A, const Descriptor& /*descriptor*/ = {}) {
  return argmax_rows(A, detail::natural_order<detail::Greater, detail::ValueOf<Source>>());
}

/// That of the least. Here too the lower column wins a tie, and NaN wins only among its like.
template <detail::AnyMatrix Source>
auto argmin_rows(const Source& A, const Descriptor& /*descriptor*/ = {}) {
  return detail::request_best_columns("argmin_rows", A, detail::natural_order<detail::Less, detail::ValueOf<Source>>());
}

/// At each entry, the sum of u's entries up to and including it. The sum's tree is fixed, and it does not wait.
template <detail::AnyVector Source, class Add>
auto scan(const Source& u, const Add& add, const Descriptor& /*descriptor*/ = {}) {
  return detail::request_scan(u, add);
}

/// The same along each row. The result shares A's structure.
template <detail::AnyMatrix Source, class Add>
auto scan_rows(const Source& A, const Add& add, const Descriptor& /*descriptor*/ = {}) {
  return detail::request_scan(A, add);
}

/// Row r holds up to k entries drawn from row rows[r] of A, in their own columns. Each listing of a row has draws of
/// its own. Unweighted, a row costs k log k however long it is, and a seed draws the same on every device.
///
/// It waits for the device. Throws IndexOutOfBounds for a bad row, and InvalidValue for a negative k or for a weight
/// that is negative or not finite. An entry of weight 0 is never drawn.
template <detail::AnyMatrix Source>
auto sample_rows(const Source& A, detail::IndexList rows, Index k, const SampleOptions& options = {},
                 const Descriptor& /*descriptor*/ = {}) {
  using namespace detail;
  return request<ValueOf<Source>, Rank::matrix>(
      [k, options, matrix = operand_of(A), list = std::move(rows)](const Output& C) {
        core::sample_rows(C, matrix, list, k, options, for_order(adapt<double, double>(greater<double>)),
                          for_scan(as_monoid(plus<double>)));
      });
}

}  // namespace rig
