// What rigblas and rigblas-mpi have in common. Both exit with 0, with 1 for bad input or any other failure, or with 2
// for bad usage.
#pragma once

#include <exception>

#include "tool/command_line.hpp"

namespace rig::tool {

struct Program {
  const char* name = "rigblas";
  bool distributed = false;
  bool speaks = true;  ///< Of several ranks, only the first prints and writes.
};

/// This process's. Set it before anything else.
inline Program& program() {
  static Program running;
  return running;
}

/// Throws at once if the file of -o cannot be written.
void require_writable(const Settings& settings);

/// Runs what was asked for, and prints its result. Returns the exit status.
int carry_out(const Invocation& invocation);

/// Prints what went wrong. Returns the exit status.
int complain(const std::exception_ptr& failure);

}  // namespace rig::tool
