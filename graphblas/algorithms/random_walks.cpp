// A step draws one entry from the row of each walk's vertex. A walk that has ended stays put, and draws nothing.
#include "graphblas/algorithms/random_walks.hpp"

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/algorithms/on_ranks.hpp"
#include "graphblas/blocks.hpp"
#include "graphblas/reductions.hpp"
#include "graphblas/rows.hpp"

namespace rig::detail {

Matrix<Index> weighted_random_walks(const Matrix<double>& A, const RandomWalksOptions& options) {
  return as_one_call(A.context(), "random_walks", [&]() -> Matrix<Index> {
    agree_on_options("random_walks", A, options.starts, options.length, options.seed, options.weighted);
    const Index n = require_square("random_walks", A);
    require_at_least("random_walks", "length", options.length, 0);
    if (options.weighted) require_weights("random_walks", A);
    Vector<Index> place = options.starts.empty() ? Vector<Index>(iota(n, A.context()))
                                                 : Vector<Index>::from_tuples(std::ssize(options.starts), all,
                                                                              options.starts, A.context());
    if (!options.starts.empty()) {
      require_vertex("random_walks", reduce(place, min<Index>), n);
      require_vertex("random_walks", reduce(place, max<Index>), n);
    }

    std::vector<Vector<Index>> steps{place};
    while (std::ssize(steps) <= options.length && steps.back().nvals() > 0) {
      const SampleOptions step{.seed = random_bits(options.seed, std::ssize(steps)), .weighted = options.weighted};
      const Matrix<double> taken = sample_rows(A, place, 1, step);
      if (taken.nvals() == place.size()) place = steps.emplace_back(indices_of(taken));
      else place(accum(second<Index>)) = steps.emplace_back(argmax_rows(taken));
    }
    Matrix<Index> walks = concatenate(steps, 1, std::ssize(steps));
    walks.resize(place.size(), std::min(options.length, std::numeric_limits<Index>::max() - 1) + 1);
    return walks;
  });
}

}  // namespace rig::detail
