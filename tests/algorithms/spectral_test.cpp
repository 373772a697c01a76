// Eigenvector centrality, Katz and HITS, against closed forms and plain iterations.
#include <limits>

#include "tests/algorithms/networks.hpp"

namespace rig::test {
namespace {

using Scores = std::vector<double>;

/// x A or, `backwards`, A x.
Scores times_network(const Scores& x, const Network& network, bool weighted, bool backwards = false) {
  Scores y(x.size());
  network.for_arcs([&](const Arc& arc) {
    y[backwards ? arc.from : arc.to] += x[backwards ? arc.to : arc.from] * (weighted ? arc.weight : 1);
  });
  return y;
}

/// To 1 in the 1-norm or the 2-norm. Zeros stay.
Scores normed(Scores x, int norm) {
  double sum = 0;
  for (const double value : x) sum += norm == 1 ? value : value * value;
  for (double& value : x) value = sum == 0 ? 0 : value / (norm == 1 ? sum : std::sqrt(sum));
  return x;
}

/// From all ones.
Scores settled(Index n, const std::function<Scores(const Scores&)>& step) {
  Scores x(n, 1);
  for (int iteration = 0; iteration < 20'000; ++iteration) {
    const Scores last = std::exchange(x, step(x));
    if (std::ranges::equal(x, last, [](double a, double b) { return std::abs(a - b) < 1e-11; })) return x;
  }
  FAIL("the reference does not settle");
  return x;
}

void check_eigenvector(const Network& network, const Matrix<double>& A, bool weighted) {
  const CentralityResult found = eigenvector_centrality(A, {.iterations = 20'000, .weighted = weighted});
  CHECK(found.converged);
  const Scores wanted = settled(network.n, [&](const Scores& x) {
    Scores next = normed(times_network(x, network, weighted), 2);
    for (std::size_t v = 0; v < x.size(); ++v) next[v] += x[v] / 4;
    return normed(next, 2);
  });
  CHECK(misfit(found.scores, wanted, 1e-5) == "");
}

void check_katz(const Network& network, const Matrix<double>& A, bool weighted) {
  double bound = 1;  // No eigenvalue is above the greatest sum of a column.
  for (const double sum : times_network(Scores(network.n, 1), network, weighted)) bound = std::max(bound, sum);
  const KatzOptions options{.alpha = 0.6 / bound, .beta = 2, .normalized = weighted, .weighted = weighted};
  const CentralityResult found = katz(A, options);
  CHECK(found.converged);
  const Scores wanted = settled(network.n, [&](const Scores& x) {
    Scores next = times_network(x, network, weighted);
    for (double& value : next) value = options.alpha * value + options.beta;
    return next;
  });
  CHECK(misfit(found.scores, options.normalized ? normed(wanted, 2) : wanted, 1e-6) == "");
}

void check_hits(const Network& network, const Matrix<double>& A, bool weighted) {
  const HitsResult found = hits(A, {.iterations = 20'000, .weighted = weighted});
  CHECK(found.converged);
  const Scores hubs = settled(network.n, [&](const Scores& x) {
    return normed(times_network(times_network(x, network, weighted), network, weighted, /*backwards=*/true), 1);
  });
  CHECK(misfit(found.hubs, hubs, 1e-5) == "");
  CHECK(misfit(found.authorities, normed(times_network(hubs, network, weighted), 1), 1e-5) == "");
}

/// With and without weights.
NetworkCheck both_ways(void (*check)(const Network&, const Matrix<double>&, bool)) {
  return [check](const Network& network, const Matrix<double>& A) {
    check(network, A, true);
    if (backend() != BackendKind::emulator) check(network, A, false);
  };
}

/// Those whose greatest eigenvalue stands well apart, or that have nothing to iterate.
std::vector<Network> settling_networks() {
  std::vector<Network> networks{{"no vertices", 0}, {"no edges", 3}, random_network(50, 12, 90, false)};
  if (backend() == BackendKind::emulator) return networks;
  Network loop{"a loop", 2};
  loop.add(1, 1, 2);
  networks.insert(networks.end(), {loop, star_network(30), path_network(8, true), random_network(51, 60, 400, true),
                                   random_network(52, 80, 700, false)});
  return networks;
}

TEST_CASE("spectral: eigenvector centrality") { for_networks(settling_networks(), both_ways(check_eigenvector)); }
TEST_CASE("spectral: Katz centrality") { for_networks(small_networks(), both_ways(check_katz)); }
TEST_CASE("spectral: hubs and authorities") { for_networks(settling_networks(), both_ways(check_hits)); }

TEST_CASE("spectral: the closed forms of a star and of a path, at any scale of weights" * on_real_devices()) {
  for (const double scale : {1.0, 1e-300, 1e307}) {
    INFO("scale ", scale);
    const Matrix<double> star = apply(star_network(9).matrix(), bind_second(times<double>, scale));
    Scores wanted(8, 0.25);
    wanted.push_back(std::sqrt(0.5));
    CHECK(misfit(eigenvector_centrality(star, {.weighted = true}).scores, wanted, 1e-8) == "");
    const Matrix<double> outwards = select(star, tril());
    Scores leaves(8, 0.125);
    leaves.push_back(0);
    CHECK(misfit(hits(outwards, {.weighted = true}).authorities, leaves, 1e-8) == "");
  }
  const CentralityResult along = katz(path_network(3, false).matrix(), {.alpha = 0.5, .normalized = false});
  CHECK(misfit(along.scores, {1, 1.5, 1.75}, 1e-15) == "");
}

TEST_CASE("spectral: a heavy edge into a cycle leaves the cycle's eigenvector as it is" * on_real_devices()) {
  const auto A = Matrix<double>::from_tuples(4, 4, {0, 1, 2, 3}, {1, 2, 0, 0}, {1, 2, 3, 1e12}, context());
  const CentralityResult found = eigenvector_centrality(A, {.weighted = true});
  CHECK(found.converged);
  CHECK(found.scores.get(1).value() / found.scores.get(0).value() == doctest::Approx(1 / std::cbrt(6)));
}

TEST_CASE("spectral: the limit on iterations is kept, and reported" * on_real_devices()) {
  const Matrix<double> A = path_network(50, true).matrix();
  for (const int limit : {0, 3}) {
    const CentralityResult central = eigenvector_centrality(A, {.iterations = limit});
    CHECK((central.iterations == limit && !central.converged && central.scores.nvals() == 50));
    const CentralityResult damped = katz(A, {.tolerance = 0, .iterations = limit});
    CHECK((damped.iterations == limit && !damped.converged && damped.scores.nvals() == 50));
    const HitsResult linked = hits(A, {.iterations = limit});
    CHECK((linked.iterations == limit && !linked.converged && linked.authorities.nvals() == 50));
  }
  CHECK(katz(A, {.tolerance = 1e-2}).iterations < katz(A).iterations);
  CHECK_THROWS_AS(katz(A, {.alpha = 100}), InvalidValue);
  CHECK(!katz(A, {.alpha = 0.6, .iterations = 100}).converged);
}

TEST_CASE("spectral: the real graphs" * with_reference_data()) {
  for (const auto check : {check_eigenvector, check_katz, check_hits})
    for_real_networks({"karate.mtx", "foodweb-baydry.konect", "polblogs.mtx.gz"},
                      [&](const Network& network, const Matrix<double>& A) { check(network, A, false); });
}

TEST_CASE("spectral: arguments that are refused") {
  const Matrix<double> oblong(2, 3, context());
  CHECK_THROWS_AS(eigenvector_centrality(oblong), DimensionMismatch);
  CHECK_THROWS_AS(katz(oblong), DimensionMismatch);
  CHECK_THROWS_AS(hits(oblong), DimensionMismatch);
  CHECK_THROWS_AS(hits(Matrix<double>(2, 2, context()), {.iterations = -1}), InvalidValue);
  for (const double bad : {-1.0, std::nan(""), std::numeric_limits<double>::infinity()}) {
    INFO(bad);
    Matrix<double> A(2, 2, context());
    if (!std::isinf(bad)) {
      CHECK_THROWS_AS(eigenvector_centrality(A, {.tolerance = bad}), InvalidValue);
      CHECK_THROWS_AS(katz(A, {.alpha = bad}), InvalidValue);
    }
    CHECK_THROWS_AS(katz(A, {.beta = bad}), InvalidValue);
    A.set(0, 1, bad);
    CHECK_THROWS_AS(eigenvector_centrality(A, {.weighted = true}), InvalidValue);
    CHECK_THROWS_AS(katz(A, {.weighted = true}), InvalidValue);
    CHECK_THROWS_AS(hits(A, {.weighted = true}), InvalidValue);
  }
}

}  // namespace
}  // namespace rig::test
