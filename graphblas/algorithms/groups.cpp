#include "graphblas/algorithms/groups.hpp"

#include "graphblas/indexing.hpp"
#include "graphblas/reductions.hpp"

namespace rig::detail {

Groups groups_of(const Vector<Index>& label) {
  const Index n = label.size();
  const Vector<Index> used = indices_of(Vector<bool>::from_pattern(n, label, true, label.context()));
  const Vector<Index> place = scatter(Vector<Index>(iota(used.size(), label.context())), used, n, min<Index>);
  return {used, extract(place, label)};
}

Vector<Index> labelled_by_smallest(const Vector<Index>& label) {
  const Vector<Index> vertices = iota(label.size(), label.context());
  return extract(Vector<Index>(scatter(vertices, label, label.size(), min<Index>)), label);
}

}  // namespace rig::detail
