// Order between a context's stream and those of other libraries, for arrays that they share. On the CPU these do
// nothing.
#pragma once

#include "graphblas/context.hpp"

namespace rig::detail::core {

/// What is queued on this cudaStream_t from now on comes after the context's work so far. The host does not wait.
RIG_EXPORT void precede(const Context& context, void* stream);

/// Waits for every stream of the context's device, before memory that any of them may read is reused.
RIG_EXPORT void await_all_streams(const Context& context) noexcept;

}  // namespace rig::detail::core
