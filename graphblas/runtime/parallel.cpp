#include "graphblas/runtime/parallel.hpp"

#include <omp.h>
#include <pthread.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <exception>
#include <limits>

#include "kernels/views.hpp"

namespace rig::detail {
namespace {

/// GNU OpenMP's threads are not there in a forked child, which would wait for them for ever. So they are dismissed
/// before a fork, and each process starts new ones at its next loop.
[[maybe_unused]] const int kForkHandler =
    pthread_atfork([] { omp_pause_resource_all(omp_pause_soft); }, nullptr, nullptr);

/// Hands out ranges. Each thread begins with a stretch of its own, so a loop that is repeated finds its data in the
/// same core's cache, and then helps with the others.
class Stretches {
 public:
  explicit Stretches(Offset ranges) : count_(std::min(thread_count(), kMost)) {
    for (Offset k = 0; k < count_; ++k) all_[k] = {.next = ranges * k / count_, .end = ranges * (k + 1) / count_};
  }

  template <class Body>
  void work(int worker, const Body& body) {
    for (Offset k = 0; k < count_; ++k) {
      Stretch& stretch = all_[(worker + k) % count_];
      const std::atomic_ref next(stretch.next);
      while (next.load(std::memory_order_relaxed) < stretch.end) {
        if (const Offset range = next.fetch_add(1, std::memory_order_relaxed); range < stretch.end) body(range);
      }
    }
  }

 private:
  struct alignas(64) Stretch {
    Offset next;
    Offset end;
  };
  static constexpr int kMost = 64;  // More threads than this share them.
  std::array<Stretch, kMost> all_;
  Offset count_;
};

std::atomic<int>& thread_limit() {
  static std::atomic<int> limit = std::numeric_limits<int>::max();
  return limit;
}

}  // namespace

int thread_count() { return std::min(omp_get_max_threads(), thread_limit().load(std::memory_order_relaxed)); }

void limit_threads(int most) {
  for (int limit = thread_limit(); most < limit;) thread_limit().compare_exchange_weak(limit, most);
}

Offset range_width(Offset count, Offset grain) {
  // Enough ranges to even out skewed rows, and few enough that handing them out costs nothing.
  constexpr Offset kRangesPerThread = 64;
  return grain * divide_up(divide_up(count, grain), kRangesPerThread * thread_count());
}

void parallel_ranges(Offset count, Offset grain, void (*call)(const void*, Offset, Offset, int), const void* body) {
  const Offset width = range_width(count, grain);
  Stretches stretches(divide_up(count, width));
  std::exception_ptr failure;
  std::atomic<bool> failed = false;
  const auto run = [&](Offset range) {
    if (failed.load(std::memory_order_relaxed)) return;
    try {
      call(body, range * width, std::min(count, (range + 1) * width), omp_get_thread_num());
    } catch (...) {
      failed = true;
      // Named, since the caller may be within the unnamed one.
#pragma omp critical(rig_parallel_ranges)
      failure = std::current_exception();
    }
  };
#pragma omp parallel num_threads(thread_count()) default(none) shared(stretches, run)
  stretches.work(omp_get_thread_num(), run);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace rig::detail
