// Monoids and semirings: operators together with their laws.
#pragma once

#include "semirings/cast.hpp"

namespace rig::detail {

/// When a reduction may stop before its last term.
enum class Stop : std::uint8_t { never, at_terminal, at_once };

struct NeverStop : Builtin {
  static constexpr Stop kind = Stop::never;
  constexpr bool operator()(Ignored /*sum*/) const { return false; }
};

/// For the monoid `any`, where every term is an answer.
struct StopAtOnce : Builtin {
  static constexpr Stop kind = Stop::at_once;
  constexpr bool operator()(Ignored /*sum*/) const { return true; }
};

template <class T>
bool has_same_bytes(const T& first, const T& second) {
  const auto* x = reinterpret_cast<const unsigned char*>(&first);
  const auto* y = reinterpret_cast<const unsigned char*>(&second);
  for (unsigned byte = 0; byte < sizeof(T); ++byte) {
    if (x[byte] != y[byte]) return false;
  }
  return true;
}

template <class T>
struct StopAt : Builtin {
  static constexpr Stop kind = Stop::at_terminal;
  T terminal;

  // Structs compare by bytes. Padding can only hide a match, which costs time but not the answer.
  bool operator()(const T& sum) const {
    if constexpr (is_number<T>) return sum == terminal;
    else return has_same_bytes(sum, terminal);
  }
};

/// An associative, commutative operator on T. Kernels never feed it the identity: that is only what `reduce` returns
/// for no entries.
template <class T, class Op, class Finished>
struct Monoid : Builtin {
  using Value = T;
  using Operator = Op;
  static constexpr Stop stop = Finished::kind;

  Op op;
  T identity;
  Finished finished;

  constexpr T operator()(T x, T y) const { return cast<T>(op(x, y)); }
};

template <class Add, class Multiply>
struct Semiring {
  Add add;
  Multiply multiply;
};

/// A sum that may have no term yet.
template <class T>
struct Sum {
  T value;
  bool exists;

  template <class Add>
  constexpr void include(const Add& add, const T& term) {
    value = exists ? add(value, term) : term;
    exists = true;
  }
  template <class Add>
  constexpr void include(const Add& add, const Sum& other) {
    if (other.exists) include(add, other.value);
  }
  template <class Add>
  [[nodiscard]] constexpr bool finished(const Add& add) const {
    return exists && add.finished(value);
  }
};

}  // namespace rig::detail
