// Vertices in groups. A full vector gives each vertex a label, which is below its size.
#pragma once

#include "graphblas/algorithms/adjacency.hpp"
#include "graphblas/indexing.hpp"
#include "graphblas/user_code.hpp"

namespace rig::detail {

// For select, on an edge and the labels of its ends.
RIG_STRUCT(Together, bool operator()(rig::Ignored /*edge*/, Index from, Index to) const { return from == to; });
RIG_STRUCT(Apart, bool operator()(rig::Ignored /*edge*/, Index from, Index to) const { return from != to; });

/// For each entry of A, in order, the value of by_row(u) or by_column(v) there.
template <class T, class Beside>
Vector<Index> listed_at_entries(const Matrix<T>& A, const Beside& beside) {
  return values_of(Matrix<Index>(apply(A, beside, second<Index>)));
}

struct Groups {
  Vector<Index> labels;     // Those in use, in rising order.
  Vector<Index> of_vertex;  // The place of each vertex's label among them.
};

Groups groups_of(const Vector<Index>& label);

/// The same groups, each labelled with its smallest vertex.
Vector<Index> labelled_by_smallest(const Vector<Index>& label);

}  // namespace rig::detail
