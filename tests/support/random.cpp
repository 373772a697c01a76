#include "tests/support/random.hpp"

#include <cstdlib>

namespace rig::test {

std::uint64_t run_seed() {
  const char* variable = std::getenv("RIG_TEST_SEED");
  return variable == nullptr ? 0 : std::strtoull(variable, nullptr, 10);
}

std::uint64_t seed_for(std::string_view test, int number) {
  constexpr std::uint64_t kOddMultiplier = 1'000'003;
  std::uint64_t seed = run_seed();
  for (const char letter : test) seed = seed * kOddMultiplier + static_cast<unsigned char>(letter);
  return seed * kOddMultiplier + number;
}

}  // namespace rig::test
