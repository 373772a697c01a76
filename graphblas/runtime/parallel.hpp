// The one place where work is shared out among the CPU's threads.
#pragma once

#include "kernels/values.hpp"

namespace rig::detail {

/// The most threads that a loop gets which this thread starts. Within a body it may be another number.
int thread_count();

/// From now on no loop of this process gets more, whatever OpenMP allows. The limit never rises again.
void limit_threads(int most);

/// How many items each range of such a loop has.
Offset range_width(Offset count, Offset grain);

void parallel_ranges(Offset count, Offset grain, void (*call)(const void*, Offset, Offset, int), const void* body);

/// Calls body(begin, end, worker) on ranges that cover [0, count) and begin at multiples of `grain`. No two bodies that
/// run at once have the same `worker`, which is below the caller's thread_count(). A single grain runs on the calling
/// thread. Once a body throws no more begin, and one of the exceptions is passed on.
template <class Body>
void parallel_for_workers(Offset count, Offset grain, const Body& body) {
  if (count > grain) {
    parallel_ranges(
        count, grain,
        [](const void* erased, Offset begin, Offset end, int worker) {
          (*static_cast<const Body*>(erased))(begin, end, worker);
        },
        &body);
  } else if (count > 0) {
    body(0, count, 0);
  }
}

/// The same for body(begin, end).
template <class Body>
void parallel_for(Offset count, Offset grain, const Body& body) {
  parallel_for_workers(count, grain, [&](Offset begin, Offset end, int /*worker*/) { body(begin, end); });
}

}  // namespace rig::detail
