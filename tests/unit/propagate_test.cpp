// propagate and reduce_product, against the loops of public calls that they stand for.
#include <random>

#include "tests/support/ranks.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

/// The least length, and of those the fewest legs. It is too wide for an atomic.
RIG_STRUCT(Trip, Index length; Index legs;);
RIG_STRUCT(Better, Trip operator()(Trip a, Trip b) const { return a.length < b.length || (a.length == b.length && a.legs <= b.legs) ? a : b; });
RIG_STRUCT(Longer, Trip operator()(Trip trip, Index road) const { return {trip.length + road, trip.legs + 1}; });
RIG_STRUCT(SameTrip, bool operator()(Trip a, Trip b) const { return a.length == b.length && a.legs == b.legs; });

/// Random edges with weights from 1 to 9, and a hub with more than one piece of them.
Matrix<Index> graph_with_hub(Index n, Index spread, const Context& context) {
  std::mt19937_64 random(n);
  Matrix<Index>::Tuples edges;
  for (Index k = 0; k < 3 * n; ++k) {
    edges.rows.push_back(k < n ? 7 * spread : static_cast<Index>(random() % n) * spread);
    edges.columns.push_back(static_cast<Index>(random() % n) * spread);
    edges.values.push_back(1 + static_cast<Index>(random() % 9));
  }
  edges.columns.back() = 7 * spread;
  edges.rows.back() = 0;
  return Matrix<Index>::from_tuples(n * spread, n * spread, edges.rows, edges.columns, edges.values, min<Index>,
                                    context);
}

template <class T, class Ring, class Same>
Vector<T> by_loop(Vector<T> w, const Matrix<Index>& A, const Ring& ring, const PropagateOptions& options,
                  const Same& same) {
  Vector<T> frontier = w;
  for (Index round = 0; round < options.rounds && frontier.nvals() > 0; ++round) {
    frontier(options.keep == Keep::first ? ~structure(w) : Mask{}, replace) = vxm(frontier, A, ring);
    const Vector<T> before = w;
    w(accum(ring.add)) = frontier;
    const Vector<bool> unchanged = ewise_mult(w, before, same);
    frontier(~values(unchanged), replace) = w;
  }
  return w;
}

template <class T, class Ring, class Same>
void check_against_loop(const Vector<T>& start, const Matrix<Index>& A, const Ring& ring, const Same& same) {
  for (const Keep keep : {Keep::sum, Keep::first}) {
    for (const Index rounds : {0, 2, 1000}) {
      const Vector<T> expected = by_loop(start, A, ring, {keep, rounds}, same);
      for (const Direction direction : {Direction::automatic, Direction::pull}) {
        CAPTURE(rounds);
        PropagateReport report;
        const Vector<T> w = propagate(start, A, ring, {keep, rounds, &report}, {.direction = direction});
        CHECK(w.nvals() == expected.nvals());
        CHECK(Vector<bool>(select(Vector<bool>(ewise_mult(w, expected, same)), identity<bool>)).nvals() == w.nvals());
        CHECK(report.converged == (rounds == 1000));
      }
    }
  }
}

TEST_CASE("propagate gives what the loop of vxm gives" * doctest::test_suite("kernels")) {
  for (const Index spread : {Index{1}, Index{1} << 40}) {
    const Matrix<Index> A = graph_with_hub(600, spread, context());
    const auto start = Vector<Index>::from_tuples(A.nrows(), {0, 9 * spread}, {0, 5}, context());
    check_against_loop(start, A, min_plus<Index>, equal<Index>);
    const Vector<Index> banded = propagate(start, A, min_plus<Index>, near_far(identity<Index>, 2));
    CHECK(text(banded) == text(propagate(start, A, min_plus<Index>)));
  }
  CHECK(context().counters().kernels[backend() == BackendKind::cpu ? "propagate_on_cpu" : "propagate_on_gpu"] > 0);
}

TEST_CASE("propagate takes a wide struct, a narrow type and the identity as a value") {
  const Matrix<Index> A = graph_with_hub(300, 1, context());
  check_against_loop(Vector<Trip>::from_pattern(300, {0}, {0, 0}, context()), A,
                     semiring(monoid(Better{}, Trip{1 << 30, 0}), Longer{}), SameTrip{});
  check_against_loop(Vector<bool>::from_tuples(300, {0, 1}, {false, true}, context()), A,
                     semiring(logical_or<bool>, first<bool>), equal<bool>);
}

TEST_CASE("ranks: propagate gives what the loop of vxm gives") {
  for (const int ranks : kRankCounts) {
    on_ranks(devices_like(context(), ranks), [&](const Context& cluster) {
      CAPTURE(ranks);
      const Index spread = ranks == 2 ? Index{1} << 40 : 1;
      const Matrix<Index> A = graph_with_hub(40, spread, cluster);
      const auto start = Vector<Index>::from_pattern(A.nrows(), {0, 9 * spread}, -3, cluster);
      if (ranks % 2 == 0 || sweep_width() > 1) check_against_loop(start, A, min_plus<Index>, equal<Index>);
      if (ranks == 3 || sweep_width() > 1) {
        check_against_loop(Vector<Trip>::from_pattern(A.nrows(), {0}, {0, 0}, cluster), A,
                           semiring(monoid(Better{}, Trip{1 << 30, 0}), Longer{}), SameTrip{});
      }
      CHECK(text(propagate(start, transposed(A), min_plus<Index>, near_far(identity<Index>, 2))) ==
            text(by_loop(start, transposed(A), min_plus<Index>, {}, equal<Index>)));
    });
  }
}

TEST_CASE("propagate under any, from nothing, backwards, and with priorities of both signs") {
  const Matrix<Index> A = graph_with_hub(300, 1, context());
  const auto start = Vector<Index>::from_pattern(300, {0}, 4, context());
  check_against_loop(start, A, any_first<Index>, equal<Index>);
  CHECK(Vector<Index>(propagate(Vector<Index>(300, context()), A, min_plus<Index>)).nvals() == 0);
  const auto below = Vector<Index>::from_pattern(300, {7}, -9, context());
  CHECK(text(propagate(below, transposed(A), min_plus<Index>, near_far(identity<Index>, 0.5))) ==
        text(by_loop(below, transposed(A), min_plus<Index>, {}, equal<Index>)));
}

TEST_CASE("a priority that rises as a waiting value improves does not end propagate early") {
  // With the greatest value first, 1 waits among many others, is improved by way of 2, and waits again behind 3.
  Matrix<Index> A(46, 46, context());
  A.set({0, 0, 0, 2, 2, 1}, {1, 2, 3, 1, 4, 5}, {50, 90, 60, -88, -20, 1});
  for (Index k = 6; k < 26; ++k) A.set({0, 2}, {k, k + 20}, {1, -89});
  const auto start = Vector<Index>::from_pattern(46, {0}, 0, context());
  CHECK(text(propagate(start, A, min_plus<Index>, near_far(negate<Index>, 0))) ==
        text(propagate(start, A, min_plus<Index>)));
}

TEST_CASE("in propagate a NaN term yields to any number, and never keeps the rounds going") {
  constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
  // NaN reaches 1 before a number does and 2 after one has. Nothing else reaches the cycle of 3 and 4.
  const auto A = Matrix<double>::from_tuples(5, 5, {0, 0, 0, 1, 2, 3, 4}, {1, 2, 3, 2, 1, 4, 3},
                                             {kNaN, 1, kNaN, kNaN, 2, 1, 1}, context());
  const auto start = Vector<double>::from_pattern(5, {0}, 0, context());
  for (const Direction direction : {Direction::push, Direction::pull}) {
    PropagateReport report;
    const Vector<double> w = propagate(start, A, min_plus<double>, near_far(identity<double>, 1),
                                       {.rounds = 50, .report = &report}, {.direction = direction});
    CHECK(report.converged);
    CHECK(w.get(1) == 3);
    CHECK(w.get(2) == 1);
    for (const Index vertex : {3, 4}) {
      const double held = w.get(vertex).value_or(0);
      CHECK((backend() == BackendKind::cpu ? std::isnan(held) : held == std::numeric_limits<double>::infinity()));
    }
  }
}

TEST_CASE("shortest paths at the edges of their arithmetic") {
  const auto rounded = Matrix<double>::from_tuples(3, 3, {0, 1, 1, 2}, {1, 0, 2, 1}, {0.2, -0.2, 1, -1}, context());
  CHECK(text(shortest_paths(rounded, {.parents = true}).parents) == "0 0 1");
  constexpr Index kNoRoad = std::numeric_limits<Index>::max();
  CHECK_THROWS_AS(shortest_paths(Matrix<Index>::from_pattern(2, 2, {0, 1}, {1, 0}, kNoRoad, context())), InvalidValue);
  for (const double weight : {-std::numeric_limits<double>::infinity(), std::numeric_limits<double>::quiet_NaN()}) {
    CHECK_THROWS_AS(shortest_paths(Matrix<double>::from_pattern(2, 2, {0}, {1}, weight, context())), InvalidValue);
  }
}

TEST_CASE("in a repeatable context bfs takes the lowest parent") {
  const auto A =
      Matrix<bool>::from_pattern(4, 4, {0, 0, 2, 1}, {1, 2, 3, 3}, true, make_context({}, {.repeatable = true}));
  CHECK(text(bfs(A).levels) == "0 1 1 2");
  CHECK(text(bfs(A, {.parents = true}).parents) == "0 0 0 1");
}

TEST_CASE("propagate waits for the device only to report") {
  const Matrix<Index> A = graph_with_hub(300, 1, context());
  const auto start = Vector<Index>::from_pattern(300, {0}, 0, context());
  const std::int64_t before = context().counters().read_backs;
  const Vector<Index> w = propagate(start, A, min_plus<Index>);
  if (backend() != BackendKind::cpu) CHECK(context().counters().read_backs == before);
  CHECK(w.get(0) == 0);
  CHECK_THROWS_AS(Vector<Index>(propagate(Vector<Index>(5, context()), A, min_plus<Index>)), DimensionMismatch);
  CHECK_THROWS_AS(Vector<Index>(propagate(start, A, min_plus<Index>, {.rounds = -1})), InvalidValue);
  CHECK_THROWS_AS(
      Vector<Index>(propagate(start, A, min_plus<Index>, near_far(identity<Index>, 1), {.keep = Keep::first})),
      InvalidValue);
}

void check_sums_of_products(const Context& where, Index vertices) {
  const auto ring = kPlusMinus;
  for (const Index spread : {Index{1}, Index{1} << 40}) {
    const Matrix<Index> directed = graph_with_hub(vertices, spread, where);
    const Matrix<Index> A = ewise_add(directed, transposed(directed), minus<Index>);
    Matrix<Index> C(A.nrows(), A.ncols(), where);
    C(structure(A)) = mxm(A, directed, ring, {.method = Method::saxpy});
    REQUIRE(C.nvals() > 0);
    CHECK(reduce_product(structure(A), A, directed, ring) == reduce(C, plus<Index>));
    C.clear();
    CHECK(reduce_product(structure(C), A, directed, ring) == 0);
    CHECK_THROWS_AS(std::ignore = reduce_product(~structure(A), A, A, ring), InvalidValue);
  }
}

TEST_CASE("reduce_product is the sum of the masked product" * doctest::test_suite("kernels")) {
  check_sums_of_products(context(), 90);
}

TEST_CASE("ranks: reduce_product is the sum of the masked product") {
  for (const int ranks : kRankCounts)
    on_ranks(devices_like(context(), ranks), [](const Context& cluster) { check_sums_of_products(cluster, 45); });
}

}  // namespace
}  // namespace rig::test
