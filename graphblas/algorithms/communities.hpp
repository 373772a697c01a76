#pragma once

#include "graphblas/algorithms/adjacency.hpp"

namespace rig {

struct LabelPropagationOptions {
  int iterations = 10;  ///< The labels need not settle: on a single edge they swap for ever.
};

namespace detail {
RIG_EXPORT Vector<Index> label_propagation(const Matrix<bool>& A, const LabelPropagationOptions& options);
}

/// The communities of LDBC Graphalytics, as a full vector of labels. Each vertex starts as its own label. In an
/// iteration all take, at once, the label most frequent among their neighbours, and of several such the smallest.
/// A neighbour both in and out counts twice, a vertex without any keeps its label, and values and loops are ignored.
/// Throws DimensionMismatch unless A is square, and InvalidValue for a negative number of iterations.
template <detail::AnyMatrix Graph>
Vector<Index> label_propagation(const Graph& A, const LabelPropagationOptions& options = {}) {
  return detail::label_propagation(detail::adjacency(A), options);
}

}  // namespace rig
