// Operations that move entries without changing them. They cost a sort of what they move, and wait for the device.
// An index list is a sized range, a slice, `all` or a full Vector<Index>; an index outside throws IndexOutOfBounds.
#pragma once

#include "graphblas/typed/request.hpp"

namespace rig {
namespace detail {

template <Rank kRank, class Source>
auto request_extract(const Source& A, IndexList rows, IndexList columns) {
  return request<ValueOf<Source>, kRank>([operand = operand_of(A), i = std::move(rows), j = std::move(columns)](
                                             const Output& C) { core::extract(C, operand, i, j); });
}

}  // namespace detail

/// C(a, b) = A(rows[a], columns[b]). Indices may repeat and come in any order, so this also permutes.
template <detail::AnyMatrix Source>
auto extract(const Source& A, detail::IndexList rows, detail::IndexList columns,
             const Descriptor& /*descriptor*/ = {}) {
  return detail::request_extract<detail::Rank::matrix>(A, std::move(rows), std::move(columns));
}

/// Part of one row, as a vector.
template <detail::AnyMatrix Source>
auto extract(const Source& A, std::integral auto row, detail::IndexList columns,
             const Descriptor& /*descriptor*/ = {}) {
  return detail::request_extract<detail::Rank::vector>(A, detail::IndexList::single(row), std::move(columns));
}

/// Part of one column, as a vector.
template <detail::AnyMatrix Source>
auto extract(const Source& A, detail::IndexList rows, std::integral auto column,
             const Descriptor& /*descriptor*/ = {}) {
  return detail::request_extract<detail::Rank::vector>(A, std::move(rows), detail::IndexList::single(column));
}

/// w(k) = u(indices[k]): a gather.
template <detail::AnyVector Source>
auto extract(const Source& u, detail::IndexList indices, const Descriptor& /*descriptor*/ = {}) {
  return detail::request_extract<detail::Rank::vector>(u, all, std::move(indices));
}

/// Of a vector, the square matrix that has it on diagonal k. Of a matrix, its diagonal k as a vector.
/// Diagonal k holds the positions with column - row = k.
template <detail::MatrixOrVector Source>
auto diagonal(const Source& A, Index k = 0, const Descriptor& /*descriptor*/ = {}) {
  using namespace detail;
  return request<ValueOf<Source>, AnyVector<Source> ? Rank::matrix : Rank::vector>(
      [operand = operand_of(A), k](const Output& C) { core::diagonal(C, operand, k); });
}

/// The full Vector<Index> 0, 1, ..., size - 1: on the output's context or, for a plain `=`, on the default one.
inline auto iota(Index size) {
  using namespace detail;
  return request<Index, Rank::vector>([size](const Output& w) { core::iota(w, size, nullptr); });
}

inline auto iota(Index size, const Context& context) {
  using namespace detail;
  return request<Index, Rank::vector>([size, context](const Output& w) { core::iota(w, size, &context); });
}

/// The indices of u's entries in rising order, as a full Vector<Index> of size u.nvals(). Of a matrix, the column of
/// each entry, row by row.
template <detail::MatrixOrVector Source>
auto indices_of(const Source& u, const Descriptor& /*descriptor*/ = {}) {
  using namespace detail;
  return request<Index, Rank::vector>([operand = operand_of(u)](const Output& w) { core::indices_of(w, operand); });
}

/// The values of the entries in the same order, as a full Vector.
template <detail::MatrixOrVector Source>
auto values_of(const Source& u, const Descriptor& /*descriptor*/ = {}) {
  using namespace detail;
  return request<ValueOf<Source>, Rank::vector>(
      [operand = operand_of(u)](const Output& w) { core::values_of(w, operand); });
}

/// The indices of u's entries by rising value, as a full Vector<Index> of size u.nvals().
/// Equal values keep the order of their indices, and NaN comes last.
template <detail::AnyVector Source>
auto sort_order(const Source& u, const Descriptor& /*descriptor*/ = {}) {
  using namespace detail;
  static_assert(is_number<ValueOf<Source>> && !is_complex<ValueOf<Source>>,
                "sort_order needs values that have an order");
  return request<Index, Rank::vector>([source = &Access::object(u)](const Output& w) { core::sort_order(w, *source); });
}

}  // namespace rig
