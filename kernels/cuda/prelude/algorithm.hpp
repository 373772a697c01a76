#pragma once

namespace std {

template <class T>
constexpr const T& min(const T& x, const T& y) {
  return y < x ? y : x;
}
template <class T>
constexpr const T& max(const T& x, const T& y) {
  return x < y ? y : x;
}
template <class T>
constexpr const T& clamp(const T& x, const T& low, const T& high) {
  return min(max(x, low), high);
}

}  // namespace std
