// For the algorithms that allocate on the host between their operations.
#pragma once

#include <optional>

#include "graphblas/core/object.hpp"

namespace rig::detail {

/// What the body returns. On a distributed context, what it throws on one rank is thrown on all.
template <class Body>
auto as_one_call(const Context& context, const char* algorithm, const Body& body) {
  std::optional<std::invoke_result_t<const Body&>> result;
  together(context, algorithm, [&] { result.emplace(body()); });
  return std::move(result).value();
}

}  // namespace rig::detail
