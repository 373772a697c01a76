// Turns numbers into keys that sort as they do.
#pragma once

#include "kernels/portable/tuples.hpp"

namespace rig::detail::ordering {

/// An integer's key has as many bits as it has; a float's has 64.
inline void key_of_value(Offset slot, ValuesView values, Key* keys, Offset* order) {
  constexpr Key kSign = Key{1} << 63;
  const Number number = load_number(values, slot);
  Key key = number.integer;
  if (number.kind == Number::Kind::signed_integer) {
    key += Key{1} << (8 * values.size - 1);
  } else if (number.kind == Number::Kind::floating) {
    const double x = number.floating.real;
    const Key bits = x == 0 ? 0 : std::bit_cast<Key>(x);
    key = (bits & kSign) == 0 ? bits | kSign : ~bits;
    if (std::isnan(x)) key = ~Key{0};
  }
  tuples::store_key(slot, key, keys, order);
}

}  // namespace rig::detail::ordering
