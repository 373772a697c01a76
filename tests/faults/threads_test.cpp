// Threads that share a matrix, a context or nothing. scripts/check-sanitizers also runs these under ThreadSanitizer.
#include <latch>
#include <thread>

#include "graphblas/runtime/device.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

constexpr Index kSharedSize = 64;

/// It has a cached transpose, zombies, pending entries, and more changes in its log.
Matrix<Index> updated_matrix(const Context& where) {
  Matrix<Index>::Tuples tuples;
  for (Index k = 0; k < 5 * kSharedSize; ++k) {
    tuples.rows.push_back(k % kSharedSize);
    tuples.columns.push_back(k * k % 61);
    tuples.values.push_back(k);
  }
  auto A = Matrix<Index>::from_tuples(kSharedSize, kSharedSize, tuples.rows, tuples.columns, tuples.values,
                                      minus<Index>, where);
  const Matrix<Index> flipped = transposed(A);
  for (Index k = 0; k < 8; ++k) {
    if (k == 4) std::ignore = A.nvals();
    A.erase(tuples.rows[k], tuples.columns[k]);
    A.set(k, kSharedSize - 1, k);
  }
  return A;
}

template <Direction kDirection, bool kTransposed>
std::string product(const Matrix<Index>& A) {
  const auto u = Vector<Index>::from_tuples(kSharedSize, {1, 2, 9, kSharedSize - 1}, {3, 4, 5, 6}, A.context());
  const Descriptor descriptor{.direction = kDirection};
  return kTransposed ? text(vxm(u, A, kPlusMinus, descriptor)) : text(mxv(A, u, kPlusMinus, descriptor));
}

using Reader = std::string (*)(const Matrix<Index>&);

constexpr std::array<Reader, 10> kReaders{
    product<Direction::push, false>,
    product<Direction::pull, false>,
    product<Direction::automatic, true>,
    product<Direction::pull, true>,
    [](const Matrix<Index>& A) { return std::to_string(A.nvals() * 10 + A.get(7, kSharedSize - 1).value_or(0)); },
    [](const Matrix<Index>& A) { return std::to_string(reduce(A, plus<Index>)); },
    [](const Matrix<Index>& A) { return text(Matrix<Index>(transposed(A))); },
    [](const Matrix<Index>& A) {
      Matrix<Index> C(kSharedSize, kSharedSize, A.context());
      C(structure(A)) = mxm(A, A, kPlusMinus);
      return text(C);
    },
    [](const Matrix<Index>& A) {
      Matrix<Index> copy = A;
      copy.erase(9, 20);
      return product<Direction::push, false>(copy);
    },
    [](const Matrix<Index>& A) {
      A.drop_caches();
      return std::to_string(A.memory_bytes() > 0);
    }};

/// Starts all the readers at once, each on the matrix that `matrix` gives its thread, and checks what they saw.
void check_readers(const std::function<std::shared_ptr<const Matrix<Index>>()>& matrix, std::size_t first) {
  static const auto expected = [] {
    std::array<std::string, kReaders.size()> alone;
    for (std::size_t k = 0; k < alone.size(); ++k) alone.at(k) = kReaders.at(k)(updated_matrix(context()));
    return alone;
  }();
  std::array<std::string, kReaders.size()> seen;
  std::latch start(seen.size());
  {
    std::vector<std::jthread> threads;
    threads.reserve(seen.size());
    for (std::size_t turn = 0; turn < seen.size(); ++turn) {
      threads.emplace_back([&, k = (first + turn) % seen.size()] {
        start.arrive_and_wait();
        seen.at(k) = kReaders.at(k)(*matrix());
      });
    }
  }
  for (std::size_t k = 0; k < seen.size(); ++k) CHECK_MESSAGE(seen.at(k) == expected.at(k), "reader ", k);
}

std::size_t rounds() { return static_cast<std::size_t>(sweep_width()) * (backend() == BackendKind::emulator ? 2 : 10); }

TEST_SUITE("faults") {
  TEST_CASE("threads read one matrix that has pending updates") {
    for (std::size_t round = 0; round < rounds(); ++round) {
      auto A = std::make_shared<const Matrix<Index>>(updated_matrix(round % 2 == 0 ? context() : mixed_context()));
      check_readers([&] { return A; }, round);
    }
  }

  TEST_CASE("threads read one matrix while another's failing allocations take its caches") {
    constexpr Index kLimit = 1 << 22;
    const Context where = make_context(small_tuning(), {.memory_limit = kLimit});
    const auto resident = Vector<Index>::full(1, 1, where);
    std::atomic<int> refusals = 0;
    {
      const std::jthread greedy([&](const std::stop_token& stop) {
        while (!stop.stop_requested() || refusals == 0) {
          try {
            std::ignore = detail::Device::of(where).allocate<std::byte>(kLimit - 16);
          } catch (const OutOfMemory&) {
            ++refusals;
          }
          std::this_thread::sleep_for(std::chrono::microseconds(50));
        }
      });
      for (std::size_t round = 0; round < rounds(); ++round) {
        auto A = std::make_shared<const Matrix<Index>>(updated_matrix(where));
        check_readers([&] { return A; }, round);
      }
    }
    CHECK(where.counters().peak_bytes < kLimit);
  }

  TEST_CASE("threads work on contexts of their own") {
    check_readers([] { return std::make_shared<const Matrix<Index>>(updated_matrix(make_context(small_tuning()))); },
                  0);
  }

  TEST_CASE("one thread changes a vector in place just after another has let go of its copy") {
    for (std::size_t round = 0; round < rounds(); ++round) {
      Vector<Index> u = apply(Vector<Index>::full(kSharedSize, 1, context()), row_index());
      std::atomic<Index> fifth = 0;  // Relaxed, so that the library alone orders the two threads.
      const std::jthread reader([&fifth, copy = u]() mutable {
        const Index seen = copy.get(5).value_or(-1);
        copy.clear();
        fifth.store(seen, std::memory_order_relaxed);
      });
      while (fifth.load(std::memory_order_relaxed) == 0) std::this_thread::yield();
      u.set(5, 50);
      u.wait();
      CHECK(u.get(5) == 50);
      CHECK(fifth == 5);
    }
  }
}

}  // namespace
}  // namespace rig::test
