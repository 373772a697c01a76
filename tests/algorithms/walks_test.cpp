// random_walks: each step follows an edge, with the right chance, and a walk ends only where it must.
#include <limits>

#include "tests/algorithms/networks.hpp"

namespace rig::test {
namespace {

std::vector<std::vector<Index>> walks_in(const Matrix<Index>& steps) {
  std::vector<std::vector<Index>> walks(steps.nrows());
  const auto entries = steps.tuples();
  bool has_gap = false;
  for (std::size_t k = 0; k < entries.rows.size(); ++k) {
    has_gap = has_gap || entries.columns[k] != std::ssize(walks[entries.rows[k]]);
    walks[entries.rows[k]].push_back(entries.values[k]);
  }
  CHECK(!has_gap);
  return walks;
}

/// Empty if the walk is one that may be taken.
std::string fault_in_walk(const Network& network, const std::vector<Index>& walk, Index start,
                          const RandomWalksOptions& options) {
  if (walk.empty() || walk.front() != start) return "it does not begin at its start";
  const auto is_open = [&](const Arc& arc) { return !options.weighted || arc.weight > 0; };
  for (std::size_t step = 1; step < walk.size(); ++step) {
    const Arc* arc = network.find(walk[step - 1], walk[step]);
    if (arc == nullptr || !is_open(*arc)) return fmt::format("step {} follows no edge", step);
  }
  return std::ssize(walk) <= options.length && std::ranges::any_of(network.out[walk.back()], is_open) ? "it ends early"
                                                                                                      : "";
}

void check_walks(const Network& network, const Matrix<double>& A, const RandomWalksOptions& options) {
  INFO("seed ", options.seed, ", length ", options.length, ", weighted: ", options.weighted);
  const Matrix<Index> steps = random_walks(A, options);
  REQUIRE(steps.nrows() == (options.starts.empty() ? network.n : std::ssize(options.starts)));
  CHECK(steps.ncols() == options.length + 1);
  const std::vector<std::vector<Index>> walks = walks_in(steps);
  std::string fault;
  for (Index w = 0; w < std::ssize(walks) && fault.empty(); ++w)
    fault = fault_in_walk(network, walks[w], options.starts.empty() ? w : options.starts[w], options);
  CHECK(fault == "");
}

TEST_CASE("walks: they follow the edges of small graphs") {
  for_networks(small_networks(), [](const Network& network, const Matrix<double>& A) {
    check_walks(network, A, {.length = 6, .seed = run_seed()});
    check_walks(network, A, {.length = 4, .seed = run_seed(), .weighted = true});
    check_walks(network, A, {.length = 0});
    if (network.n > 0) check_walks(network, A, {.starts = {network.n - 1, 0, 0}, .length = 3, .weighted = true});
  });
}

TEST_CASE("walks: once all have ended, the length costs nothing" * on_real_devices()) {
  const Network path = path_network(20, false);
  check_walks(path, path.matrix(), {.length = Index{1} << 40});
}

TEST_CASE("walks: each step has its edge's chance, whatever came before" * on_real_devices()) {
  constexpr Index kWalks = 6000;
  Network network{"all to all", 3};
  for (Index k = 0; k < 9; ++k) network.add(k / 3, k % 3, static_cast<double>(1 + k % 3));
  for (const bool weighted : {false, true}) {
    const RandomWalksOptions options{
        .starts = std::vector<Index>(kWalks), .length = 2, .seed = 9, .weighted = weighted};
    std::array<double, 9> counts{};
    for (const std::vector<Index>& walk : walks_in(random_walks(network.matrix(), options)))
      ++counts.at(3 * walk.at(1) + walk.at(2));
    for (Index k = 0; k < 9; ++k) {
      const Index product = (1 + k / 3) * (1 + k % 3);
      const double mean = kWalks * (weighted ? static_cast<double>(product) / 36 : 1.0 / 9);
      CHECK_MESSAGE(std::abs(counts.at(k) - mean) < 4.5 * std::sqrt(mean), "weighted: ", weighted, ", pair ", k);
    }
  }
}

TEST_CASE("walks: without weights a seed gives these on every device") {
  Network network{"five", 5};
  for (Index k = 0; k < 20; ++k) network.add(k / 5, k % 5);
  for_networks({network}, [](const Network& /*network*/, const Matrix<double>& A) {
    CHECK(text(random_walks(A, {.starts = {0, 0, 3}, .length = 5, .seed = 1})) ==
          "0 1 3 1 4 .; 0 1 4 . . .; 3 3 3 1 0 3");
    CHECK(random_walks(A, {.seed = 1}) != random_walks(A, {.seed = 2}));
  });
}

TEST_CASE("walks: the real graphs" * with_reference_data()) {
  for_real_networks({"foodweb-baydry.konect", "polblogs.mtx.gz", "bayer10.mtx.gz"},
                    [](const Network& network, const Matrix<double>& A) {
                      for (const bool weighted : {false, true})
                        check_walks(network, A, {.seed = run_seed(), .weighted = weighted});
                    });
}

TEST_CASE("walks: arguments that are refused") {
  CHECK_THROWS_AS(random_walks(Matrix<double>(2, 3, context())), DimensionMismatch);
  Matrix<double> A(2, 2, context());
  CHECK_THROWS_AS(random_walks(A, {.starts = {2}}), IndexOutOfBounds);
  CHECK_THROWS_AS(random_walks(A, {.length = -1}), InvalidValue);
  for (const double bad : {-1.0, std::nan(""), std::numeric_limits<double>::infinity()}) {
    A.set(0, 1, bad);
    CHECK_THROWS_AS(random_walks(A, {.starts = {1}, .weighted = true}), InvalidValue);
  }
}

}  // namespace
}  // namespace rig::test
