// A batch of sources is one propagate, with a row for each. Closeness sums the columns.
#include "graphblas/algorithms/distances.hpp"

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/algorithms/on_ranks.hpp"
#include "graphblas/algorithms/searches.hpp"
#include "graphblas/algorithms/shortest_paths.hpp"
#include "graphblas/algorithms/signed_paths.hpp"
#include "graphblas/blocks.hpp"
#include "graphblas/reductions.hpp"

namespace rig::detail {
namespace {

// `others` is the number of sources beside the vertex itself, and `reaching` that of those which reach it.
// clang-format off
RIG_STRUCT(Closeness, double operator()(double total, double reaching, double others) const {
  return total > 0 ? (reaching / total) * (reaching / others) : 0;
});
RIG_STRUCT(Harmonic,
  double vertices;
  double operator()(double total, double others) const { return total > 0 ? total * ((vertices - 1) / others) : 0; });
// clang-format on
RIG_STRUCT(Nearness, double operator()(double distance) const { return distance > 0 ? 1 / distance : 0; });

/// Gives the distances from one batch of sources after another.
class Searcher {
 public:
  Searcher(const Matrix<bool>& A, const Matrix<double>* lengths) : A_(A), lengths_(lengths) {
    if (lengths == nullptr) return;
    const double total = reduce(*lengths, plus<double>);
    if (total < std::numeric_limits<double>::max() / 2 && reduce(*lengths, min<double>) >= 0)
      band_width_ = first_band_width(*lengths, total);
  }

  Matrix<double> operator()(std::span<const Index> sources) const {
    if (lengths_ == nullptr) return levels_from(sources, A_);
    if (band_width_) {
      return propagate(starts_at(sources, 0.0, A_.nrows(), A_.context()), *lengths_, min_plus<double>,
                       experimental::adaptive_near_far(identity<double>, *band_width_));
    }
    // Lengths that are negative, or may not be finite, need the care that a single search takes.
    std::vector<Vector<double>> searches;
    for (const Index source : sources) searches.push_back(rig::shortest_paths(*lengths_, {.source = source}).distances);
    return transposed(Matrix<double>(concatenate(searches, 1, std::ssize(searches))));
  }

 private:
  Matrix<bool> A_;
  const Matrix<double>* lengths_;
  std::optional<double> band_width_;
};

}  // namespace

Matrix<double> distances_from(const Matrix<bool>& A, const Matrix<double>* lengths, const DistancesOptions& options) {
  return as_one_call(A.context(), "distances_from", [&]() -> Matrix<double> {
    agree_on_options("distances_from", A, options.sources);
    const Index n = require_square("distances_from", A);
    const std::vector<Index> sources = sources_of("distances_from", n, options.sources, 0, 0);
    const Searcher distances(A, lengths);
    std::vector<Matrix<double>> rows;
    for (const auto batch : batches_of(sources, 0, A)) rows.push_back(distances(batch));
    if (rows.size() > 1) return concatenate(rows, std::ssize(rows), 1);
    return rows.empty() ? Matrix<double>(0, 0, A.context()) : rows.front();
  });
}

Vector<double> closeness(const Matrix<bool>& A, const Matrix<double>* lengths, const ClosenessOptions& options) {
  return as_one_call(A.context(), "closeness", [&]() -> Vector<double> {
    agree_on_options("closeness", A, options.harmonic, options.sources, options.samples, options.seed);
    const Index n = require_square("closeness", A);
    const Context& context = A.context();
    if (lengths != nullptr) require_weights("closeness", *lengths);
    auto total = Vector<double>::full(n, 0, context);
    const std::vector<Index> sources = sources_of("closeness", n, options.sources, options.samples, options.seed);
    const Index count = std::ssize(sources);
    const Vector<double> itself = scatter(Vector<double>::full(count, -1, context), sources, n, plus<double>);
    Vector<double> reaching = ewise_add(total, itself, plus<double>);
    const Vector<double> others = apply(reaching, bind_second(plus<double>, count));

    const Searcher distances(A, lengths);
    for (const auto batch : batches_of(sources, 0, A)) {
      const Matrix<double> distance = distances(batch);
      const auto add_to = [](Vector<double>& sum, const Matrix<double>& terms) {
        sum(accum(plus<double>)) = reduce_columns(terms, plus<double>);
      };
      add_to(total, options.harmonic ? Matrix<double>(apply(distance, Nearness{})) : distance);
      if (!options.harmonic) add_to(reaching, apply(distance, one<double>));
    }
    if (options.harmonic) return apply(total, others, Harmonic{static_cast<double>(n)});
    return apply(total, reaching, others, Closeness{});
  });
}

}  // namespace rig::detail
