// With negative weights a rounded sum can fall round a cycle that is not negative, and behind a long edge it can stand
// still on one that is. So lengths are summed exactly. If a cycle is then negative, the search runs once more with each
// weight raised by its own possible rounding error, and only a cycle that is still negative is an error.
#include "graphblas/algorithms/signed_paths.hpp"

#include <bit>
#include <optional>
#include <vector>

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/algorithms/exact_walks.hpp"
#include "graphblas/indexing.hpp"
#include "graphblas/propagate.hpp"
#include "graphblas/reductions.hpp"

namespace rig::detail {
namespace {

using walks::Extend;
using walks::Scaled;
using walks::Units;

/// Which of the changed vertices a round sends. The first two have no useful bound, but are near linear where they
/// suit.
enum class Order : std::uint8_t {
  least_slack,  // Where weights are differences of heights, all walks to a vertex are equal but for their slack.
  nearest,      // Where negative edges matter little.
  all,          // Bellman-Ford.
};

/// The orders take turns of growing length, at about equal cost.
class Turns {
 public:
  struct Turn {
    Order order;
    Index rounds;
    double spent;       // In edges, by this order's earlier turns.
    double favour = 1;  // How many times its share it may spend.
  };

  template <class Weight>
  Turns(const Matrix<Weight>& A, bool has_slack) {
    const auto edges = static_cast<double>(A.nvals());
    if (A.context().is_gpu()) round_cost_ = experimental::is_repeatable(A.context()) ? edges : 4096;
    const bool few_negative = reduce(Matrix<bool>(apply(A, bind_second(less<double>, 0))), plus<double>) < edges / 64;
    if (has_slack && !few_negative) turns_.push_back({.order = Order::least_slack, .rounds = 1024, .spent = 0});
    turns_.push_back(
        {.order = Order::nearest, .rounds = few_negative ? 256 : 16, .spent = 0, .favour = few_negative ? 8.0 : 1.0});
    turns_.push_back({.order = Order::all, .rounds = 8, .spent = 2 * edges});
  }

  [[nodiscard]] Turn& next() {
    return *std::ranges::min_element(turns_, {}, [](const Turn& turn) { return turn.spent / turn.favour; });
  }

  void end(Turn& turn, const PropagateReport& report) const {
    turn.spent += static_cast<double>(report.edges) + round_cost_ * static_cast<double>(report.rounds);
    turn.rounds *= 4;
  }

 private:
  std::vector<Turn> turns_;
  double round_cost_ = 16;
};

/// The edges from each vertex's parent. Parents form no cycle but a negative one.
template <class Weight>
Matrix<Weight> edges_from_parents(const Matrix<Weight>& A, const Vector<Index>& parents) {
  const auto semiring =
      rig::semiring(logical_or<bool>, RIG_LAMBDA((rig::Ignored, Index parent, Position at) { return parent == at.row; }));
  const Matrix<bool> from_parent = mxm(adjacency(A), Matrix<Index>(diagonal(parents)), semiring);
  Matrix<Weight> edges(A.nrows(), A.ncols(), A.context());
  edges(values(from_parent)) = A;
  return edges;
}

template <class Weight>
Index most_legs(const Matrix<Weight>& A) {
  return std::min(A.nrows(), A.nvals() + 1);
}

template <class Weight>
class Search {
 public:
  Search(const Matrix<Weight>& A, const ShortestPathsOptions& options, Units units, double total)
      : graph_(A), options_(options), units_(units), width_(first_band_width(A, total)) {}

  /// `trusted_bits` is 0 for weights that are exact.
  template <class Walk, class Length>
  ShortestPathsResult<Weight> run(const Length& length, int trusted_bits) {
    std::optional<Vector<Walk>> best = best_walks<Walk>(0);
    if (!best && trusted_bits > 0) best = best_walks<Walk>(trusted_bits);
    if (!best) throw InvalidValue("shortest_paths: a negative cycle can be reached from the source");
    Vector<Index> parents(graph_.nrows(), graph_.context());
    if (options_.parents) parents = apply(*best, walks::From{});
    return {apply(*best, length), parents, relaxations_};
  }

 private:
  /// Nothing if there is a negative cycle.
  template <class Walk>
  std::optional<Vector<Walk>> best_walks(int trusted_bits) {
    const Index source = options_.source;
    const Extend extend{.units = units_, .trusted_bits = trusted_bits, .most_legs = most_legs(graph_)};
    const auto semiring = rig::semiring(monoid(walks::Better{}, Extend::worst<Walk>()), extend);
    const Walk empty{.limbs = {}, .legs = 0, .slack = 0, .from = source};
    const auto start = Vector<Walk>::from_pattern(graph_.nrows(), {source}, empty, graph_.context());
    Vector<Walk> best = start;
    for (Turns turns(graph_, trusted_bits > 0);;) {
      Turns::Turn& turn = turns.next();
      const walks::Priority priority{units_, turn.order == Order::least_slack};
      const auto band =
          turn.order == Order::all
              ? near_far(priority, greatest<double>())
              : experimental::adaptive_near_far(priority, std::ldexp(width_, priority.by_slack ? -trusted_bits : 0));
      PropagateReport report;
      best = propagate(best, graph_, semiring, band, {.rounds = turn.rounds, .report = &report});
      turns.end(turn, report);
      relaxations_ += report.edges;
      const Vector<Index> legs = apply(best, walks::Legs{});
      if (reduce(legs, max<Index>) >= extend.most_legs) return std::nullopt;
      if (report.converged) return best;
      if (legs.get(source) != 0) return std::nullopt;
      // Walking down the tree of parents hands each gain on to all below it at once. What that misses is on a cycle.
      const Index reached = best.nvals();
      const Matrix<Weight> tree = edges_from_parents(graph_, apply(best, walks::From{}));
      best = propagate(start, tree, semiring, near_far(priority, greatest<double>()), {.report = &report});
      relaxations_ += report.edges;
      if (best.nvals() < reached) return std::nullopt;
    }
  }

  const Matrix<Weight>& graph_;
  ShortestPathsOptions options_;
  Units units_;
  double width_;
  Index relaxations_ = 0;
};

template <class Weight>
Matrix<double> sizes_of(const Matrix<Weight>& A) {
  return apply(A, abs<double>);
}

}  // namespace

ShortestPathsResult<double> signed_paths(const Matrix<double>& A, const ShortestPathsOptions& options,
                                         int trusted_bits) {
  Matrix<double> sizes = select(sizes_of(A), bind_second(greater<double>, 0));
  const Units units{Scaled::of(reduce(sizes, min<double>)).exponent};
  // A weight with its slack has up to 54 digits, and a length has a sign.
  const int bits = Scaled::of(reduce(sizes, max<double>)).exponent - units.exponent + 54 +
                   static_cast<int>(std::bit_width(static_cast<std::uint64_t>(most_legs(A)))) + 1;
  Search<double> search(A, options, units, reduce(sizes, plus<double>));
  sizes.clear();
  const walks::RealLength length{units};
  if (bits <= 2 * 64) return search.run<walks::Walk2>(length, trusted_bits);
  if (bits <= 4 * 64) return search.run<walks::Walk4>(length, trusted_bits);
  return search.run<walks::Walk34>(length, trusted_bits);
}

ShortestPathsResult<Index> signed_paths(const Matrix<Index>& A, const ShortestPathsOptions& options,
                                        int /*trusted_bits*/) {
  Search<Index> search(A, options, Units{0}, reduce(sizes_of(A), plus<double>));
  return search.run<walks::Walk2>(walks::WholeLength{}, 0);
}

}  // namespace rig::detail
