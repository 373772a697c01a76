// With L(v, label of v) = 1, row v of (A + A') L holds the votes that each label has among the neighbours of v.
#include "graphblas/algorithms/communities.hpp"

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/algorithms/on_ranks.hpp"
#include "graphblas/indexing.hpp"
#include "graphblas/reductions.hpp"
#include "graphblas/rows.hpp"

namespace rig::detail {
namespace {

using Votes = std::uint32_t;

/// A + A' for entries of 1, without the diagonal.
Matrix<std::uint8_t> voters_of(const Matrix<bool>& A) {
  const Matrix<bool> edges = apply(Matrix<bool>(select(A, offdiag())), one<bool>);
  return ewise_add(edges, transposed(edges), plus<std::uint8_t>);
}

}  // namespace

Vector<Index> label_propagation(const Matrix<bool>& A, const LabelPropagationOptions& options) {
  agree_on_options("label_propagation", A, options.iterations);
  const Index n = require_square("label_propagation", A);
  require_at_least("label_propagation", "iterations", options.iterations, 0);
  const Matrix<std::uint8_t> voters = voters_of(A);
  Vector<Index> label = iota(n, A.context());

  for (int iteration = 0; iteration < options.iterations; ++iteration) {
    const auto L = Matrix<bool>::from_pattern(n, n, slice(0, n), label, true, A.context());
    const Matrix<Votes> votes = mxm(voters, L, plus_first<Votes>);
    const Vector<Index> winner = argmax_rows(votes);
    const Vector<bool> changed = ewise_mult(winner, label, not_equal<Index>);
    if (!reduce(changed, logical_or<bool>)) break;
    label(accum(second<Index>)) = winner;
  }
  return label;
}

}  // namespace rig::detail
