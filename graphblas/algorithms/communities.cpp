// With L(v, label of v) = 1, row v of (A + A') L holds the votes that each label has among the neighbours of v.
#include "graphblas/algorithms/communities.hpp"

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/reductions.hpp"

namespace rig::detail {
namespace {

using Votes = std::uint32_t;

// A label's standing is one number, which is greater for more votes and, among equals, for the smaller label.
// clang-format off
RIG_STRUCT(Standing,
  Index labels;
  Index operator()(Index votes, Index /*vertex*/, Index label) const { return votes * labels + (labels - 1 - label); });

RIG_STRUCT(LabelOfStanding,
  Index labels;
  Index operator()(Index standing) const { return labels - 1 - standing % labels; });
// clang-format on

/// A + A' for entries of 1, without the diagonal.
Matrix<std::uint8_t> voters_of(const Matrix<bool>& A) {
  const Matrix<bool> edges = apply(Matrix<bool>(select(A, offdiag())), one<bool>);
  return ewise_add(edges, transposed(edges), plus<std::uint8_t>);
}

}  // namespace

Vector<Index> label_propagation(const Matrix<bool>& A, const LabelPropagationOptions& options) {
  const Index n = require_square("label_propagation", A);
  if (options.iterations < 0)
    throw InvalidValue(
        fmt::format("label_propagation: iterations must be at least 0, but it is {}", options.iterations));
  const Matrix<std::uint8_t> voters = voters_of(A);
  Vector<Index> label = apply(Vector<bool>::full(n, true, A.context()), row_index());

  for (int iteration = 0; iteration < options.iterations; ++iteration) {
    const auto L = Matrix<bool>::from_pattern(n, n, slice(0, n), label, true, A.context());
    const Matrix<Votes> votes = mxm(voters, L, plus_first<Votes>);
    const Vector<Index> best = reduce_rows(Matrix<Index>(apply(votes, Standing{n})), max<Index>);
    const Vector<Index> winner = apply(best, LabelOfStanding{n});
    const Vector<bool> changed = ewise_mult(winner, label, not_equal<Index>);
    if (!reduce(changed, logical_or<bool>)) break;
    label(accum(second<Index>)) = winner;
  }
  return label;
}

}  // namespace rig::detail
