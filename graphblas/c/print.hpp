// An object as text, for GxB_print.
#pragma once

#include <functional>

#include "graphblas/c/handles.hpp"

namespace rig::detail::c {

struct Printer {
  std::function<void(const std::string& line)> write;
  Index first_index = 0;
};

/// A summary at level 1, the first entries at 2, and all from 3 on. `name` may be null.
void print(const Handle& handle, const char* name, int level, const Printer& printer);

}  // namespace rig::detail::c
