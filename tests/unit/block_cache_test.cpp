#include "graphblas/runtime/block_cache.hpp"

#include <doctest/doctest.h>

#include <array>

namespace rig::test {
namespace {

TEST_CASE("released blocks are handed out again at their size, up to a bound") {
  std::array<char, 4> blocks{};
  std::vector<void*> released;
  detail::BlockCache cache(100, [&](void* memory) { released.push_back(memory); });
  auto& [small, large, huge, unknown] = blocks;
  cache.admit(&small, 40);
  cache.admit(&large, 70);
  cache.admit(&huge, 101);

  cache.give(&small);
  CHECK(cache.take(39) == nullptr);
  CHECK(cache.take(40) == static_cast<void*>(&small));
  CHECK(cache.take(40) == nullptr);
  CHECK(released.empty());

  cache.give(&huge);
  cache.give(&unknown);
  cache.give(&small);
  cache.give(&large);
  CHECK(released == std::vector<void*>{&huge, &unknown, &small});
  cache.clear();
  CHECK(released.back() == static_cast<void*>(&large));
}

TEST_CASE("a postponed block is released by the next call that may do so, and is not handed out") {
  std::array<char, 2> blocks{};
  std::vector<void*> released;
  detail::BlockCache cache(100, [&](void* memory) { released.push_back(memory); });
  auto& [admitted, unknown] = blocks;
  cache.admit(&admitted, 8);
  cache.postpone(&admitted);
  cache.postpone(&unknown);
  CHECK(released == std::vector<void*>{&unknown});
  CHECK(cache.take(8) == nullptr);
  CHECK(released == std::vector<void*>{&unknown, &admitted});
}

}  // namespace
}  // namespace rig::test
