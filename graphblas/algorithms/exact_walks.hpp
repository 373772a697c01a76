// Walks whose lengths are summed without rounding, and the operators on them.
//
// A length is a whole number of units, in two's complement, least limb first. The unit is the last place of the
// smallest weight. `slack` is the part of it that was added to forgive rounding, and `from` the vertex before the last.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "graphblas/user_code.hpp"
#include "semirings/scalars.hpp"

namespace rig::detail::walks {

// clang-format off
RIG_STRUCT(Walk2, std::uint64_t limbs[2]; Index legs; double slack; Index from;
  bool operator==(const Walk2&) const = default;);
RIG_STRUCT(Walk4, std::uint64_t limbs[4]; Index legs; double slack; Index from;
  bool operator==(const Walk4&) const = default;);
// Wide enough for any sum of doubles.
RIG_STRUCT(Walk34, std::uint64_t limbs[34]; Index legs; double slack; Index from;
  bool operator==(const Walk34&) const = default;);

// The number digits * 2^exponent.
RIG_STRUCT(Scaled,
  Index digits;
  int exponent;
  static Scaled of(Index x) { return {x, 0}; }
  static Scaled of(double x) {
    const auto bits = std::bit_cast<std::uint64_t>(x);
    const int biased = static_cast<int>(bits >> 52U & 0x7ffU);
    const Index size = static_cast<Index>(bits << 12U >> 12U) + (biased > 0 ? Index{1} << 52U : 0);
    return {x < 0 ? -size : size, (biased > 0 ? biased : 1) - 1075};
  });

// Arithmetic on lengths whose unit is 2^exponent.
RIG_STRUCT(Units,
  using uses = rig::Uses<Scaled>;
  int exponent;

  // The term must be a whole number of units.
  template <class Walk> void add(Walk& walk, Scaled term) const {
    const int shift = std::max(term.exponent - exponent, 0);
    const Index digits = term.digits >> std::clamp(exponent - term.exponent, 0, 63);
    const int first = shift / 64;
    const int bit = shift % 64;
    std::uint64_t carry = 0;
    int place = 0;
    for (std::uint64_t& limb : walk.limbs) {
      const auto above = static_cast<std::uint64_t>(digits >> (place == first + 1 && bit > 0 ? 64 - bit : 63));
      const std::uint64_t piece = place < first ? 0 : place == first ? static_cast<std::uint64_t>(digits) << bit : above;
      const std::uint64_t sum = limb + piece;
      limb = sum + carry;
      carry = sum < piece || limb < sum ? 1 : 0;
      ++place;
    }
  }

  // The double nearest to the length.
  template <class Walk> double operator()(const Walk& walk) const {
    const bool negative = walk.limbs[sizeof(walk.limbs) / 8 - 1] >> 63U != 0;
    std::uint64_t high = 0;
    std::uint64_t low = 0;
    std::uint64_t rest = 0;
    std::uint64_t previous = 0;
    std::uint64_t earlier = 0;
    int top = 0;
    int place = 0;
    for (const std::uint64_t stored : walk.limbs) {
      const std::uint64_t limb = !negative ? stored : (previous | earlier) == 0 ? 0 - stored : ~stored;
      if (limb != 0) {
        high = limb;
        low = previous;
        rest = earlier;
        top = place;
      }
      earlier |= previous;
      previous = limb;
      ++place;
    }
    if (high == 0) return 0;
    // The leading 63 or 64 bits, with the last one set if any below them is, round as the whole does.
    const int width = std::min(Scaled::of(static_cast<double>(high)).exponent + 53, 64);
    const int spare = 64 - width;
    const std::uint64_t leading = high << spare | low >> 1U >> (width - 1) | ((low << spare | rest) != 0 ? 1U : 0U);
    return std::ldexp(negative ? -static_cast<double>(leading) : static_cast<double>(leading), 64 * top - spare + exponent);
  });

// Of equally long walks the one of fewer legs is better, so a cycle of length zero is on no best walk.
RIG_STRUCT(Better,
  template <class Walk> Walk operator()(const Walk& x, const Walk& y) const {
    const int top = sizeof(x.limbs) / 8 - 1;
    if (x.limbs[top] != y.limbs[top]) return static_cast<Index>(x.limbs[top]) < static_cast<Index>(y.limbs[top]) ? x : y;
    for (int place = top - 1; place >= 0; --place) {
      if (x.limbs[place] != y.limbs[place]) return x.limbs[place] < y.limbs[place] ? x : y;
    }
    if (x.legs != y.legs) return x.legs < y.legs ? x : y;
    if (x.slack != y.slack) return x.slack < y.slack ? x : y;
    return x.from < y.from ? x : y;
  });

// Takes a walk along one more edge, which is made longer by 2^-trusted_bits of its size unless that number is 0.
// A walk of `most_legs` must have gone round a negative cycle. It leads to the worst walk, so no length overflows.
RIG_STRUCT(Extend,
  using uses = rig::Uses<Scaled, Units>;
  Units units;
  int trusted_bits;
  Index most_legs;

  template <class Walk> static Walk worst() {
    Walk walk{};
    walk.limbs[sizeof(walk.limbs) / 8 - 1] = std::numeric_limits<Index>::max();
    walk.legs = std::numeric_limits<Index>::max();
    return walk;
  }

  template <class Walk, class Weight> Walk operator()(Walk walk, Weight weight, Position at) const {
    if (walk.legs >= most_legs) return worst<Walk>();
    Scaled term = Scaled::of(weight);
    if (trusted_bits > 0 && term.digits != 0) {
      const Index slack = std::max<Index>(std::abs(term.digits) >> trusted_bits, 1);
      term.digits += slack;
      walk.slack += std::ldexp(static_cast<double>(slack), term.exponent);
    }
    units.add(walk, term);
    ++walk.legs;
    walk.from = at.inner;
    return walk;
  });

RIG_STRUCT(Priority,
  using uses = rig::Uses<Units>;
  Units units;
  bool by_slack;
  template <class Walk> double operator()(const Walk& walk) const { return by_slack ? walk.slack : units(walk); });

// These give a walk's length without its slack, or the type's greatest value if it cannot hold that.
RIG_STRUCT(RealLength,
  using uses = rig::Uses<Scaled, Units>;
  Units units;
  template <class Walk> double operator()(Walk walk) const {
    units.add(walk, Scaled::of(-walk.slack));
    const double length = units(walk);
    return std::isfinite(length) ? length : std::numeric_limits<double>::infinity();
  });
RIG_STRUCT(WholeLength,
  Index operator()(Walk2 walk) const {
    const auto low = static_cast<Index>(walk.limbs[0]);
    return static_cast<Index>(walk.limbs[1]) == low >> 63U ? low : std::numeric_limits<Index>::max();
  });
// clang-format on

RIG_STRUCT(Legs, template <class Walk> Index operator()(const Walk& walk) const { return walk.legs; });
RIG_STRUCT(From, template <class Walk> Index operator()(const Walk& walk) const { return walk.from; });

}  // namespace rig::detail::walks
