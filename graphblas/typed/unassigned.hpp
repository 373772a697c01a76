// The one compile error for a request that is used as if it were its result.
//
// A request has the `rank` and `value_type` of its result, so every template that takes such an object takes the
// request too. The error comes when the template reaches for the object, with operand_of or Access::object. So a new
// operation needs nothing of its own.
#pragma once

#include <type_traits>

#include "graphblas/core/object.hpp"

namespace rig {

template <class T>
class Matrix;
template <class T>
class Vector;
template <class T>
class Scalar;

namespace detail {

/// The base of Request. Its members are those of the result, with their types, so that no second error follows.
/// `Run` tells requests apart, since the compiler reports each class once.
template <class T, Rank kRank, class Run>
class Unassigned {
  using Result = std::conditional_t<kRank == Rank::matrix, Matrix<T>,
                                    std::conditional_t<kRank == Rank::vector, Vector<T>, Scalar<T>>>;

 public:
  using value_type = T;
  static constexpr Rank rank = kRank;
  using IsRequest = void;

  // NOLINTBEGIN(modernize-use-nodiscard): no call of these compiles.
  Result& result() const {
    static_assert(sizeof(T) == 0,
                  "this is a request, not its result: assign it first, to a Matrix, Vector or Scalar and not to auto");
    __builtin_unreachable();
  }

  auto nvals() const { return result().nvals(); }
  auto nrows() const { return result().nrows(); }
  auto ncols() const { return result().ncols(); }
  auto size() const { return result().size(); }
  auto tuples() const { return result().tuples(); }
  auto memory_bytes() const { return result().memory_bytes(); }
  const Context& context() const { return result().context(); }
  Result to(const Context& /*context*/) const { return result(); }
  auto get(const auto&... position) const { return result().get(position...); }
  auto at(const auto&... lists) const { return result().at(lists...); }
  auto operator()(const auto&... parts) const { return result()(parts...); }
  // NOLINTEND(modernize-use-nodiscard)

  void set(const auto&... /*arguments*/) const { result(); }
  void erase(const auto&... /*arguments*/) const { result(); }
  void erase_if(const auto&... /*arguments*/) const { result(); }
  void resize(const auto&... /*shape*/) const { result(); }
  void clear() const { result(); }
  void wait() const { result(); }
  void drop_caches() const { result(); }
};

/// A parameter that takes a request only to refuse it. Operators use it, so that they do not win against one that a
/// program has defined for itself, to which a request converts.
struct RefusedRequest {
  RefusedRequest(const AnyRequest auto& request) { request.result(); }
};

}  // namespace detail
}  // namespace rig
