// Random choices that are the same for one seed with every standard library.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <string_view>

namespace rig::test {

class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  /// From `low` to `high`, both included.
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(engine_() % static_cast<std::uint64_t>(high - low + 1));
  }
  bool one_in(std::int64_t odds) { return between(1, odds) == 1; }
  bool chance(double probability) { return static_cast<double>(engine_() >> 11U) < probability * 0x1p53; }

  template <class Range>
  auto pick(const Range& items) {
    return *std::next(items.begin(), between(0, std::ssize(items) - 1));
  }
  template <class T>
  T pick(std::initializer_list<T> items) {
    return pick<std::initializer_list<T>>(items);
  }

 private:
  std::mt19937_64 engine_;
};

/// RIG_TEST_SEED, or 0.
std::uint64_t run_seed();
/// The seed of one numbered case of a named test, in this run.
std::uint64_t seed_for(std::string_view test, int number);

}  // namespace rig::test
