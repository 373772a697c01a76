// Vectors as operands beside a matrix.
#pragma once

#include <algorithm>
#include <tuple>

#include "graphblas/typed/request.hpp"

namespace rig {
namespace detail {

/// Not Readable: only the operations that map over entries take it.
template <class T>
struct Broadcast {
  using value_type = T;
  Operand operand;
};

template <class T>
concept AnyBroadcast = std::is_same_v<T, Broadcast<typename T::value_type>>;
template <class T>
concept Mappable = Readable<T> || AnyBroadcast<T>;

template <class T>
Operand operand_of(const Broadcast<T>& broadcast) {
  return broadcast.operand;
}

template <class T>
inline constexpr Rank rank_given_by = Rank::scalar;
template <Readable T>
inline constexpr Rank rank_given_by<T> = T::rank;

/// The rank of what an operator makes of the operands among these arguments.
template <class... Arguments>
constexpr Rank mapped_rank() {
  constexpr Rank rank = std::max({rank_given_by<Arguments>...});
  static_assert(((rank_given_by<Arguments> == rank || rank_given_by<Arguments> == Rank::scalar) && ...),
                "the operands must be matrices or vectors, not both; beside a matrix write by_row(u) or by_column(u)");
  static_assert(rank == Rank::matrix || !(AnyBroadcast<Arguments> || ...), "by_row and by_column go beside a matrix");
  return rank;
}

template <class Arguments, std::size_t... kOperand>
auto mapping_of_first(const Arguments& arguments, std::index_sequence<kOperand...> /*operands*/) {
  return mapping(std::get<sizeof...(kOperand)>(arguments), std::get<kOperand>(arguments)...);
}

/// `arguments` are the operands, the operator and perhaps a Descriptor.
template <class... Arguments>
auto mapping_of(const Arguments&... arguments) {
  constexpr std::size_t operands = (0 + ... + Mappable<Arguments>);
  static_assert(operands + 1 + (0 + ... + std::is_same_v<Arguments, Descriptor>) == sizeof...(Arguments),
                "the operands come first, and then one operator");
  return mapping_of_first(std::tie(arguments...), std::make_index_sequence<operands>{});
}

}  // namespace detail

/// An operand of apply, select or erase_if beside a matrix: u(i) at each entry (i, j). It refers to u.
/// Where u has no entry the operator is not called, so apply and select give no entry, and erase_if erases none.
template <detail::AnyVector Source>
detail::Broadcast<detail::ValueOf<Source>> by_row(const Source& u) {
  return {{.object = &detail::Access::object(u), .along = detail::Along::rows}};
}

/// The same with v(j) at each entry (i, j).
template <detail::AnyVector Source>
detail::Broadcast<detail::ValueOf<Source>> by_column(const Source& v) {
  return {{.object = &detail::Access::object(v), .along = detail::Along::columns}};
}

}  // namespace rig
