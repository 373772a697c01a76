#include "graphblas/runtime/block_cache.hpp"

#include <doctest/doctest.h>

#include <array>

namespace rig::test {
namespace {

TEST_CASE("released blocks are handed out again at their size, up to a bound") {
  std::array<char, 4> blocks{};
  std::vector<void*> released;
  detail::BlockCache cache(100, [&](void* memory) { released.push_back(memory); });
  auto& [small, large, huge, captured] = blocks;
  cache.admit(&small, 40);
  cache.admit(&large, 70);
  cache.admit(&huge, 101);
  cache.admit(&captured, 8);

  cache.give(&small, true);
  CHECK(cache.take(39) == nullptr);
  CHECK(cache.take(40) == static_cast<void*>(&small));
  CHECK(cache.take(40) == nullptr);
  CHECK(released.empty());

  cache.give(&huge, true);
  cache.give(&captured, false);
  cache.give(&small, true);
  cache.give(&large, true);
  CHECK(released == std::vector<void*>{&huge, &captured, &small});
  cache.clear();
  CHECK(released.back() == static_cast<void*>(&large));
}

}  // namespace
}  // namespace rig::test
