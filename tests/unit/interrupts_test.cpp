// Long work under an Interruptible.
#include "graphblas/core/interrupts.hpp"

#include <doctest/doctest.h>

#include "graphblas/graphblas.hpp"
#include "tests/support/backend.hpp"

namespace rig::test {
namespace {

struct Stopped {};

int& checks_left() {
  static int count = 0;
  return count;
}

detail::Interruptible stopping_after(int checks) {
  checks_left() = checks;
  return {[] {
            if (checks_left()-- == 0) throw Stopped{};
          },
          std::chrono::milliseconds(0)};
}

Context pausing_often() {
  detail::Tuning tuning = small_tuning();
  tuning.edges_between_pauses = 1;
  return make_context(tuning);
}

TEST_CASE("a search that pauses finds what one that does not finds" * doctest::test_suite("kernels")) {
  const Matrix<bool> G = generate_graph("mesh:9", pausing_often());
  const Matrix<std::uint8_t> A = apply(G, random_uniform<std::uint8_t>(1));
  const auto start = Vector<Index>::from_pattern(A.nrows(), {0}, 0, A.context());
  const auto search = [&] {
    PropagateReport report;
    const Vector<Index> near =
        propagate(start, A, min_plus<Index>, experimental::adaptive_near_far(identity<Index>, 9));
    const Vector<Index> few = propagate(start, A, min_plus<Index>, {.rounds = 5, .report = &report});
    return std::tuple(near, few, bfs(G).levels, report.rounds, report.converged);
  };
  const auto expected = search();
  const auto interruptible = stopping_after(1'000'000);
  CHECK((search() == expected));
  CHECK(checks_left() < 1'000'000 - 10);
}

TEST_CASE("an interrupted search around a negative cycle leaves its output alone") {
  const auto A = Matrix<double>::from_pattern(2, 2, {0, 1}, {1, 0}, -1, pausing_often());
  auto w = Vector<double>::full(2, 0, A.context());
  const auto interruptible = stopping_after(6);
  CHECK_THROWS_AS(w = propagate(w, A, min_plus<double>), Stopped);
  CHECK(w == Vector<double>::full(2, 0, A.context()));
}

TEST_CASE("an mxm may be interrupted at any check, and leaves its output alone") {
  const Matrix<float> A = generate_graph("urand:7:8", context());
  const Matrix<float> expected = mxm(A, A, plus_times<float>);
  for (int checks = 0; checks < 4; ++checks) {
    Matrix<float> C = A;
    try {
      const auto interruptible = stopping_after(checks);
      C = mxm(C, C, plus_times<float>);
    } catch (const Stopped&) {
      CHECK(C == A);
      continue;
    }
    CHECK(checks > 0);
    CHECK(C == expected);
  }
}

}  // namespace
}  // namespace rig::test
