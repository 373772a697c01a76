// Makes a call fail at one allocation after another, on the back end under test.
#pragma once

#include <functional>
#include <vector>

#include "tests/support/table.hpp"

namespace rig::test {

enum class Fault : std::uint8_t {
  full,      // From one allocation on, the device refuses all.
  tight,     // From one allocation on, the device has only what is released, so that giving up a cache may help.
  host,      // One `new` throws.
  kernel,    // The host runs out of memory while it loads a kernel.
  compiler,  // A kernel does not compile.
};

/// The ways in which the back end under test can run out of memory.
std::vector<Fault> faults();

/// A call, with objects of its own.
struct Trial {
  std::function<void()> call;
  std::function<std::vector<Table>()> entries;  // Of every object and array that the call touches.
};

/// The object's entries, read from a copy so that it is not compacted. Throws if it breaks an invariant.
Table checked_table(const detail::Object& object);

/// Checks, for each point at which the fault can strike, that the call either gives what it gives on `model` or throws,
/// changes nothing and then works; and that nothing leaks. Returns how often it threw.
/// `prepare` must make the same trial each time. It is given `model` or a context with its thresholds.
int fail_in_turn(const Context& model, Fault fault, const std::function<Trial(const Context&)>& prepare);

/// The same on a distributed context, of whose ranks the fault strikes one. All must then throw the same exception.
/// `turn` picks the number of ranks and the victim.
int fail_on_one_rank(const Context& model, Fault fault, std::uint64_t turn,
                     const std::function<Trial(const Context&)>& prepare);

}  // namespace rig::test
