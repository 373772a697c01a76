#pragma once

namespace std {

template <class T, class U>
inline constexpr bool is_same_v = false;
template <class T>
inline constexpr bool is_same_v<T, T> = true;

// NVRTC emits every variable that is instantiated, used or not. Through is_same_v, these would be most of a small
// kernel's binary.
template <class T, class U>
struct rig_same {};
template <class T>
struct rig_same<T, T> {
  using type = void;
};
template <class T, class U>
concept rig_is = requires { typename rig_same<const T, const U>::type; };
template <class T, class... Candidates>
concept rig_is_one_of = (rig_is<T, Candidates> || ...);

template <class T>
inline constexpr bool is_floating_point_v = rig_is_one_of<T, float, double>;
template <class T>
inline constexpr bool is_unsigned_v =
    rig_is_one_of<T, bool, unsigned char, unsigned short, unsigned, unsigned long, unsigned long long> ||
    (rig_is_one_of<T, char> && static_cast<char>(-1) > 0);
template <class T>
inline constexpr bool is_integral_v =
    is_unsigned_v<T> || rig_is_one_of<T, char, signed char, short, int, long, long long>;
template <class T>
inline constexpr bool is_arithmetic_v = is_integral_v<T> || is_floating_point_v<T>;
template <class T>
inline constexpr bool is_signed_v = is_arithmetic_v<T> && !is_unsigned_v<T>;

template <bool kCondition, class T, class F>
struct conditional {
  using type = T;
};
template <class T, class F>
struct conditional<false, T, F> {
  using type = F;
};
template <bool kCondition, class T, class F>
using conditional_t = typename conditional<kCondition, T, F>::type;

template <class T>
struct remove_cvref {
  using type = T;
};
template <class T>
struct remove_cvref<const T> : remove_cvref<T> {};
template <class T>
struct remove_cvref<T&> : remove_cvref<T> {};
template <class T>
using remove_cvref_t = typename remove_cvref<T>::type;

}  // namespace std
