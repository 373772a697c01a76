// Turns numbers into keys that sort as they do.
#pragma once

#include "kernels/portable/tuples.hpp"

namespace rig::detail::ordering {

inline constexpr Key kSign = Key{1} << 63;

/// An integer's key has as many bits as it has; a float's has 64.
inline Key key_of(ValuesView values, Offset slot) {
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
  return key;
}

constexpr int key_bits(TypeCode code, int size) { return code >= TypeCode::float32 ? 64 : 8 * size; }

// The inverses of key_of. An integer comes in the lowest bits.
inline double double_with_key(Key key) { return std::bit_cast<double>((key & kSign) == 0 ? ~key : key ^ kSign); }
constexpr Key integer_with_key(Key key, TypeCode code, int size) {
  return code < TypeCode::uint8 ? key - (Key{1} << (8 * size - 1)) : key;
}

inline void key_of_value(Offset slot, ValuesView values, Key* keys, Offset* order) {
  tuples::store_key(slot, key_of(values, slot), keys, order);
}

/// A number that rises as the key falls, so that raise_to finds the lowest key.
constexpr Offset depth_of(Key key) { return static_cast<Offset>(~key ^ kSign); }
constexpr Key key_at_depth(Offset depth) { return ~(static_cast<Key>(depth) ^ kSign); }

inline void find_lowest(Offset slot, const Word* present, ValuesView values, Offset* depth) {
  if (has_bit(present, slot)) raise_to(*depth, depth_of(key_of(values, slot)));
}

inline bool is_at_most(Offset slot, const Word* present, ValuesView values, Key limit) {
  return has_bit(present, slot) && key_of(values, slot) <= limit;
}

}  // namespace rig::detail::ordering
