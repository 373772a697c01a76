// A context that runs out of memory gives up its caches before it fails.
#include "graphblas/runtime/device.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

constexpr Index kLimit = 1 << 20;
constexpr Descriptor kPush{.direction = Direction::push};
constexpr Descriptor kPull{.direction = Direction::pull};

struct Limited {
  Context where = make_context(small_tuning(), {.memory_limit = kLimit});
  Vector<Index> u = apply(Vector<Index>::full(256, 1, where), row_index());

  /// Scattered, and not symmetric.
  [[nodiscard]] Matrix<Index> matrix() const {
    Matrix<Index>::Tuples tuples;
    for (Index k = 0; k < 1500; ++k) {
      tuples.rows.push_back(k % 256);
      tuples.columns.push_back(k * k % 251);
      tuples.values.push_back(k);
    }
    return Matrix<Index>::from_tuples(256, 256, tuples.rows, tuples.columns, tuples.values, minus<Index>, where);
  }

  /// Takes all the memory that is free, and this much more. Allocations are padded to 16 bytes.
  [[nodiscard]] detail::Array<std::byte> fill(Index beyond) const {
    return detail::Device::of(where).allocate<std::byte>(kLimit - where.counters().bytes + beyond - 16);
  }
};

TEST_SUITE("faults") {
  TEST_CASE("every cache is given up before an allocation fails, and comes back") {
    const Limited s;
    auto A = s.matrix();
    A.erase(0, 0);
    A.set(1, 200, 5);
    const auto B = s.matrix();
    const auto products = [&] {
      return text(mxv(A, s.u, kPlusMinus, kPush)) + text(mxv(B, s.u, kPlusMinus, kPull)) +
             text(vxm(s.u, B, kPlusMinus, kPull));
    };
    const std::string expected = products();
    const std::size_t cached = A.memory_bytes() + B.memory_bytes();
    CHECK_THROWS_AS(std::ignore = s.fill(s.where.counters().bytes), OutOfMemory);
    const Index left = s.where.counters().bytes;
    CHECK(A.memory_bytes() + B.memory_bytes() < cached * 2 / 3);

    // All that drop_caches still finds is the profiles of the rows.
    A.drop_caches();
    B.drop_caches();
    CHECK(left - s.where.counters().bytes <= 2 * 48);
    CHECK(products() == expected);
    CHECK(A.memory_bytes() + B.memory_bytes() == cached);
    CHECK(s.where.counters().peak_bytes <= kLimit);
  }

  TEST_CASE("the transpose that was used longest ago goes first") {
    const Limited s;
    const std::array matrices{s.matrix(), s.matrix()};
    const auto transposes_for = [&](int k) {
      const Index before = s.where.counters().transposes;
      const Matrix<Index> flipped = transposed(matrices.at(k));
      return s.where.counters().transposes - before;
    };
    CHECK(transposes_for(0) + transposes_for(1) + transposes_for(0) == 2);
    std::ignore = s.fill(8000);
    CHECK(transposes_for(0) == 0);
    CHECK(transposes_for(1) == 1);

    // Nothing is given up for what could never fit.
    CHECK_THROWS_AS(std::ignore = s.fill(2 * kLimit), OutOfMemory);
    CHECK(transposes_for(0) + transposes_for(1) == 0);
  }

  TEST_CASE("a plan is given up, and displaces others only when asked for" *
            doctest::skip(backend() == BackendKind::cpu)) {
    const Limited s;
    const auto A = s.matrix();
    const std::size_t unplanned = A.memory_bytes();
    REQUIRE(experimental::plan_mxv(A));
    const auto plan_bytes = static_cast<Index>(A.memory_bytes() - unplanned);
    std::ignore = s.fill(plan_bytes / 2);
    CHECK(A.memory_bytes() < unplanned + plan_bytes / 2);

    const std::array others{s.matrix(), s.matrix(), s.matrix(), s.matrix(), s.matrix(), s.matrix()};
    for (const auto& other : others) const Matrix<Index> flipped = transposed(other);
    const auto bytes_of_others = [&] {
      std::size_t total = 0;
      for (const auto& other : others) total += other.memory_bytes();
      return total;
    };
    const std::size_t with_transposes = bytes_of_others();
    const auto ballast = s.fill(-plan_bytes / 2);
    const Vector<Index> product = mxv(A, s.u, kPlusMinus, kPull);
    CHECK(s.where.counters().kernels["no_plan"] == 1);
    CHECK(bytes_of_others() == with_transposes);
    CHECK(experimental::plan_mxv(A));
    CHECK(bytes_of_others() < with_transposes);
  }
}

}  // namespace
}  // namespace rig::test
