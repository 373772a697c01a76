// Vertices go from the lowest degree up, and each that goes takes one from the degree of its neighbours.
#include "graphblas/algorithms/cores.hpp"

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/algorithms/undirected.hpp"
#include "graphblas/schedules.hpp"

namespace rig::detail {

RIG_STRUCT(OneLess, std::int32_t operator()(rig::Ignored /*level*/, rig::Ignored /*edge*/) const { return -1; });

Vector<Index> core_numbers(const Matrix<bool>& A) {
  require_square("core_numbers", A);
  const Matrix<bool> G = simple_graph(A);
  return peel(degrees_of(G), G, semiring(plus<Count>, OneLess{}));
}

}  // namespace rig::detail
