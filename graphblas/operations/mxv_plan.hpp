// Finds a matrix's plan for mxv by measuring: it builds each likely layout, times it, and keeps a clear winner.
#pragma once

#include "graphblas/core/operator.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail {

struct PlanRequest {
  const Operator& semiring;  // What the layouts are timed with.
  int sum_bytes;
  Planning when;
  bool may_stripe = true;  // Whether narrow tiles are timed in both orders.
  /// A dense vector on the matrix's columns. It is called only if there is something to time.
  std::function<Storage()> vector;
};

/// Whether A is on a GPU, sparse, without zombies, and large enough.
bool may_have_plan(const Storage& A);

/// Null if products are to read A itself. Panels and slices have A's values, unless A is bare. A search waits for the
/// device.
SharedPlan find_plan(const Storage& A, const PlanRequest& request);

/// The same at once, for a caller that has no vector yet: it is timed on ones of this type. With zeros the sums in
/// panels would seldom change, which flatters them.
SharedPlan find_plan_now(const Storage& A, const Operator& semiring, const Type& vector, int sum_bytes, Planning when);

}  // namespace rig::detail
