#include "graphblas/runtime/parallel.hpp"

#include <omp.h>
#include <pthread.h>

#include <algorithm>
#include <exception>

#include "kernels/views.hpp"

namespace rig::detail {
namespace {

/// GNU OpenMP's threads are not there in a forked child, which would wait for them for ever. So they are dismissed
/// before a fork, and each process starts new ones at its next loop.
[[maybe_unused]] const int kForkHandler =
    pthread_atfork([] { omp_pause_resource_all(omp_pause_soft); }, nullptr, nullptr);

}  // namespace

int thread_count() { return omp_get_max_threads(); }

Offset range_width(Offset count, Offset grain) {
  // Enough ranges to even out skewed rows, and few enough that handing them out costs nothing.
  constexpr Offset kRangesPerThread = 64;
  return grain * divide_up(divide_up(count, grain), kRangesPerThread * thread_count());
}

void parallel_ranges(Offset count, Offset grain, void (*call)(const void*, Offset, Offset, int), const void* body) {
  const Offset width = range_width(count, grain);
  const Offset ranges = divide_up(count, width);
  std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic) default(none) shared(count, call, body, width, ranges, failure)
  for (Offset range = 0; range < ranges; ++range) {
    try {
      call(body, range * width, std::min(count, (range + 1) * width), omp_get_thread_num());
    } catch (...) {
      // Named, since the caller may be within the unnamed one.
#pragma omp critical(rig_parallel_ranges)
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace rig::detail
