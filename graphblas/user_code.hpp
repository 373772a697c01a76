// Users' own types and operators. The macros keep the text, which the GPU's compiler gets at run time.
#pragma once

#include <type_traits>
#include <utility>

// Macros in the user's text are expanded before it is kept.
#define RIG_DETAIL_TEXT(...) #__VA_ARGS__

/// Defines `struct Name { members... }`, a value type or an operator. It must be trivially copyable.
#define RIG_STRUCT(Name, ...)                                                                          \
  struct Name {                                                                                        \
    __VA_ARGS__                                                                                        \
   public:                                                                                             \
    static constexpr ::rig::detail::TextOf<Name> rig_text() { return {RIG_DETAIL_TEXT(__VA_ARGS__)}; } \
  }

/// An operator without state: `RIG_LAMBDA((double x) { return 2 * x; })`.
#define RIG_LAMBDA(...) ::rig::detail::lambda_with_text([] __VA_ARGS__, [] { return RIG_DETAIL_TEXT(__VA_ARGS__); })

namespace rig {
namespace detail {

/// Names its struct, so that a class derived from a RIG_STRUCT is not taken for its base.
template <class Struct>
struct TextOf {
  const char* text;
};

template <class T>
concept UserStruct = std::is_same_v<decltype(T::rig_text()), TextOf<T>>;

template <class Closure, class Text>
struct Lambda : Closure {};

template <class Closure, class Text>
constexpr Lambda<Closure, Text> lambda_with_text(Closure /*closure*/, Text /*text*/) {
  return {};
}

template <class F>
struct HostOnly {
  F f;

  template <class... Arguments>
  constexpr auto operator()(const Arguments&... arguments) const -> decltype(f(arguments...)) {
    return f(arguments...);
  }
};

}  // namespace detail

/// Lets any callable be an operator. An operation that uses it runs on the CPU, copying its operands there and its
/// result back, and says so in the trace. Several threads may call it at once.
template <class F>
constexpr detail::HostOnly<F> host_only(F f) {
  return {std::move(f)};
}

}  // namespace rig
