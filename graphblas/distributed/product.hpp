// The product of a distributed matrix and a vector, which mxv, vxm and the traversals share.
#pragma once

#include "graphblas/distributed/collective_call.hpp"

namespace rig::detail {

/// A u. As on one device, a pull reads the rows of A and a push those of its transpose.
struct VectorProduct {
  Operand A;
  const Operator& semiring;
  const Operator& add;
  Descriptor descriptor;
  bool vector_first;  // Whether the operator sees it as u A'.

  /// The output, its mask and u are this rank's blocks.
  void run(Cluster& cluster, const Output& w, const Object& u) const;
  /// The entries that a push would read, on all ranks together.
  [[nodiscard]] Offset edges_leaving(Cluster& cluster, const Object& u) const;
};

}  // namespace rig::detail
