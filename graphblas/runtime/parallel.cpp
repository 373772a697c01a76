#include "graphblas/runtime/parallel.hpp"

#include <omp.h>

#include <algorithm>
#include <exception>

#include "kernels/views.hpp"

namespace rig::detail {

int thread_count() { return omp_get_max_threads(); }

int thread_number() { return omp_get_thread_num() % thread_count(); }

void parallel_ranges(Offset count, Offset grain, void (*call)(const void*, Offset, Offset), const void* body) {
  // Enough ranges to even out skewed rows, and few enough that handing them out costs nothing.
  constexpr Offset kRangesPerThread = 64;
  const Offset width = grain * divide_up(divide_up(count, grain), kRangesPerThread * thread_count());
  const Offset ranges = divide_up(count, width);
  std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic) default(none) shared(count, call, body, width, ranges, failure)
  for (Offset range = 0; range < ranges; ++range) {
    try {
      call(body, range * width, std::min(count, (range + 1) * width));
    } catch (...) {
#pragma omp critical
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace rig::detail
