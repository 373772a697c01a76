// Each level is one vxm under the complement of what has been seen. vxm pushes from a small frontier and pulls into
// the unseen vertices from a large one, so the search is direction-optimising without saying so.
#include "graphblas/algorithms/bfs.hpp"

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/products.hpp"

namespace rig::detail {

BfsResult bfs(const Matrix<bool>& A, const BfsOptions& options) {
  const Index n = require_square("bfs", A);
  require_vertex("bfs", options.source, n);
  BfsResult result{Vector<std::int32_t>(n, A.context()), Vector<Index>(n, A.context())};

  const auto search = [&](auto frontier, const auto& ring) {
    for (std::int32_t depth = 0; frontier.nvals() > 0; ++depth) {
      result.levels(structure(frontier)) = depth;
      if (options.parents) result.parents(accum(first<Index>)) = frontier;
      frontier(~structure(result.levels), replace) = vxm(frontier, A, ring);
    }
  };
  if (options.parents) {
    search(Vector<Index>::from_pattern(n, {options.source}, options.source, A.context()), any_secondi<Index>);
  } else {
    search(Vector<bool>::from_pattern(n, {options.source}, true, A.context()), any_pair<bool>);
  }
  return result;
}

}  // namespace rig::detail
