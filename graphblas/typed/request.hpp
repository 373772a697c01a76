// The right side of an assignment: operands, and operations that wait to be told their output.
#pragma once

#include <array>
#include <utility>

#include "graphblas/core/operations.hpp"
#include "graphblas/typed/adapt.hpp"
#include "graphblas/typed/describe.hpp"
#include "graphblas/typed/unassigned.hpp"

namespace rig {
namespace detail {

/// An operation that yields values of type T. It refers to its operands, and runs when it is assigned.
template <class T, Rank kRank, class Run>
class [[nodiscard]] Request : public Unassigned<T, kRank, Run> {
 public:
  explicit Request(Run run) : run_(std::move(run)) {}
  ~Request() = default;

  // A request can be neither copied nor assigned to. These give the error that says what to do, where `= delete` would
  // not. NOLINTBEGIN(cppcoreguidelines-c-copy-assignment-signature, misc-unconventional-assign-operator)
  Request(const Request& other) : run_(other.run_) { this->result(); }
  Request& operator=(const Request& /*other*/) = delete;
  void operator=(const auto& /*source*/) { this->result(); }
  // NOLINTEND(cppcoreguidelines-c-copy-assignment-signature, misc-unconventional-assign-operator)

  void run(const Output& output) const { run_(output); }

 private:
  Run run_;
};

template <class T, Rank kRank, class Run>
Request<T, kRank, Run> request(Run run) {
  return Request<T, kRank, Run>(std::move(run));
}

template <class T>
struct Transposed {
  using value_type = T;
  static constexpr Rank rank = Rank::matrix;
  Operand operand;
};

/// A Matrix, a transposed one, a Vector or a Scalar. So is a request, until operand_of refuses it.
template <class T>
concept Readable = std::is_same_v<decltype(T::rank), const Rank> && Value<typename T::value_type>;
template <class T, Rank kRank>
concept OfRank = Readable<T> && T::rank == kRank;
template <class T>
concept AnyMatrix = OfRank<T, Rank::matrix>;
template <class T>
concept AnyVector = OfRank<T, Rank::vector>;
template <class T>
concept MatrixOrVector = AnyMatrix<T> || AnyVector<T>;

template <class T>
using ValueOf = typename std::remove_cvref_t<T>::value_type;

template <Readable Typed>
Operand operand_of(const Typed& typed) {
  if constexpr (std::is_same_v<Typed, Transposed<ValueOf<Typed>>>) return typed.operand;
  else return {&Access::object(typed)};
}

template <Value T>
Constant constant_of(const T& value) {
  return {&type_of<T>, &value, nullptr};
}
template <class T>
Constant constant_of(const Scalar<T>& scalar) {
  return {&type_of<T>, nullptr, &Access::object(scalar)};
}

/// An operator of apply, select or erase_if, with all that it reads.
template <class Typed, std::size_t kCount>
struct Mapping {
  using Result = typename Typed::Result;
  Typed call;
  std::array<Operand, kCount> operands;
};

template <class Op, class... Objects>
auto mapping(const Op& op, const Objects&... objects) {
  static_assert(sizeof...(Objects) <= operate::kMaxOperands, "apply takes at most 8 operands");
  using Typed = decltype(adapt<ValueOf<Objects>...>(op));
  return Mapping<Typed, sizeof...(Objects)>{adapt<ValueOf<Objects>...>(op), {operand_of(objects)...}};
}

/// A bound Scalar is one more operand.
template <class Op, class T, bool kFirst, class Other>
auto mapping(const Binding<Op, const Scalar<T>*, kFirst>& binding, const Other& other) {
  if constexpr (kFirst) return mapping(binding.op, *binding.held, other);
  else return mapping(binding.op, other, *binding.held);
}

}  // namespace detail

/// A' wherever a matrix goes. It refers to A. The transpose is built only if the operation needs it, and A caches it.
template <detail::AnyMatrix Operand>
detail::Transposed<detail::ValueOf<Operand>> transposed(const Operand& A) {
  return {detail::flipped(detail::operand_of(A))};
}

}  // namespace rig
