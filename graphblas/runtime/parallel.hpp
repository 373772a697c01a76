// The one place where work is shared out among the CPU's threads.
#pragma once

#include "kernels/values.hpp"

namespace rig::detail {

int thread_count();
/// Within a body of parallel_for, a number below thread_count() that no other running body of that loop has.
int thread_number();

void parallel_ranges(Offset count, Offset grain, void (*call)(const void*, Offset, Offset), const void* body);

/// Calls body(begin, end) on ranges that cover [0, count) and begin at multiples of `grain`. A single grain runs on
/// the calling thread. If bodies throw, one of the exceptions is passed on.
template <class Body>
void parallel_for(Offset count, Offset grain, const Body& body) {
  if (count > grain) {
    parallel_ranges(
        count, grain,
        [](const void* erased, Offset begin, Offset end) { (*static_cast<const Body*>(erased))(begin, end); }, &body);
  } else if (count > 0) {
    body(0, count);
  }
}

}  // namespace rig::detail
