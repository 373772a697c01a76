// What a central vertex both reaches and is reached by is its component, and nearly always the giant one. For the rest,
// each vertex learns the highest random priority that reaches it, and the highest that it reaches. Where the two are
// one, it lies in that vertex's component. Ends that learnt different pairs share no component, so their edge goes. A
// chain of components thus breaks at random places, and is done in a logarithmic number of rounds.
#include "graphblas/algorithms/checks.hpp"
#include "graphblas/algorithms/components.hpp"
#include "graphblas/algorithms/groups.hpp"
#include "graphblas/algorithms/searches.hpp"
#include "graphblas/algorithms/undirected.hpp"
#include "graphblas/indexing.hpp"
#include "graphblas/propagate.hpp"
#include "graphblas/reductions.hpp"
#include "graphblas/rows.hpp"

namespace rig::detail {
namespace {

// A priority has its vertex in its low half.
// clang-format off
RIG_STRUCT(Priority, Index operator()(std::uint32_t luck, Index vertex, Index /*column*/) const {
  return Index{luck / 2} << 32 | vertex;
});
// clang-format on
RIG_STRUCT(BothVertices, Index operator()(Index in, Index out) const { return (in & 0xffffffff) << 32 | (out & 0xffffffff); });
RIG_STRUCT(AreOneVertex, bool operator()(Index both) const { return both >> 32 == (both & 0xffffffff); });

Vector<bool> giant_of(const Matrix<bool>& A) {
  const Vector<Index> busy = ewise_mult(degrees_of(A), degrees_of(transposed(A)), times<Index>);
  const Vector<bool> centre = apply(Vector<Index>(top_k(busy, 1)), one<bool>);
  return ewise_mult(reached_from(centre, A), reached_from(centre, transposed(A)), pair<bool>);
}

}  // namespace

Vector<Index> strong_components(const Matrix<bool>& A) {
  const Index n = require_square("strong_components", A);
  Vector<Index> label = iota(n, A.context());
  if (A.nvals() == 0) return label;
  const Vector<bool> giant = giant_of(A);

  Vector<Index> left(n, A.context());  // The class of each vertex that has no component yet.
  left(~structure(giant)) = 0;
  Matrix<bool> G = A;
  for (std::uint64_t round = 0; left.nvals() > 0; ++round) {
    G = select(G, by_row(left), by_column(left), Together{});
    const Vector<Index> priority =
        apply(Vector<std::uint32_t>(apply(left, random_uniform<std::uint32_t>(round))), Priority{});
    const Vector<Index> in = propagate(priority, G, max_first<Index>);
    const Vector<Index> out = propagate(priority, transposed(G), max_first<Index>);
    const Vector<Index> both = ewise_mult(in, out, BothVertices{});
    const Vector<Index> done = select(both, AreOneVertex{});
    label(accum(second<Index>)) = apply(done, bind_second(bitwise_and<Index>, 0xffffffff));
    left(~structure(done), replace) = both;
  }
  label = labelled_by_smallest(label);
  label(structure(giant)) = reduce(Vector<Index>(indices_of(giant)), min<Index>);
  return label;
}

}  // namespace rig::detail
