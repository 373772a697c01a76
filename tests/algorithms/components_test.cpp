// Strong components against Kosaraju's algorithm, weak ones against union and find, and both against SciPy's figures.
#include "tests/algorithms/networks.hpp"

namespace rig::test {
namespace {

std::vector<Index> by_finishing_time(const Network& network) {
  std::vector<Index> finished;
  std::vector<Index> followed(network.n, -1);  // How many of its arcs.
  std::vector<Index> stack;
  const auto enter = [&](Index v) {
    if (followed[v] >= 0) return;
    followed[v] = 0;
    stack.push_back(v);
  };
  for (Index root = 0; root < network.n; ++root) {
    for (enter(root); !stack.empty();) {
      const Index v = stack.back();
      if (followed[v] < std::ssize(network.out[v])) {
        enter(network.out[v][followed[v]++].to);
      } else {
        finished.push_back(v);
        stack.pop_back();
      }
    }
  }
  return finished;
}

std::vector<Index> kosaraju(const Network& network) {
  std::vector<std::vector<Index>> in(network.n);
  network.for_arcs([&](const Arc& arc) { in[arc.to].push_back(arc.from); });
  std::vector<Index> labels(network.n, -1);
  for (std::vector<Index> roots = by_finishing_time(network); !roots.empty(); roots.pop_back()) {
    for (std::vector<Index> stack{roots.back()}; !stack.empty();) {
      const Index v = stack.back();
      stack.pop_back();
      if (labels[v] >= 0) continue;
      labels[v] = roots.back();
      stack.insert(stack.end(), in[v].begin(), in[v].end());
    }
  }
  return by_smallest(labels);
}

void check_components(const Network& network, const Matrix<double>& A) {
  CHECK((strong_components(A).tuples().values == kosaraju(network)));
  const std::vector<Index> weak = pieces_of(network);
  CHECK((connected_components(A).tuples().values == weak));
  CHECK((connected_components(A, {.search_first = false}).tuples().values == weak));
}

/// Cycles of this length, each with an arc to the next.
Network chain_of_cycles(Index cycles, Index length, bool rising) {
  Network chain{fmt::format("chain of cycles of {}, rising: {}", length, rising), cycles * length};
  const auto number = [&](Index v) { return rising ? v : chain.n - 1 - v; };
  for (Index v = 0; v < chain.n; ++v) {
    chain.add(number(v), number(v - v % length + (v + 1) % length));
    if (v + 1 < chain.n) chain.add(number(v), number(v + 1));
  }
  return chain;
}

TEST_CASE("components: strong and weak ones of small graphs") { for_networks(small_networks(), check_components); }

TEST_CASE("components: long chains, a long cycle, and graphs near the birth of a giant" * on_real_devices()) {
  std::vector<Network> networks{chain_of_cycles(400, 3, true), chain_of_cycles(400, 2, false),
                                chain_of_cycles(1, 900, true), path_network(1500, false), path_network(1500, true)};
  for (int number = 0; number < 4 * sweep_width(); ++number)
    networks.push_back(random_network(100 + number, 1000, 500 + 600 * (number % 4), false));
  for_networks(networks, check_components);
}

TEST_CASE("components: in a repeatable context" * on_real_devices()) {
  const Network network = random_network(99, 300, 500, false);
  INFO(network.name);
  check_components(network, network.matrix(make_context(small_tuning(), {.repeatable = true})));
}

TEST_CASE("components: a chain of strong ones takes far fewer rounds than it has links" * on_real_devices()) {
  constexpr Index kLinks = 4000;
  for (const bool rising : {true, false}) {
    const Matrix<double> A = chain_of_cycles(kLinks, 2, rising).matrix();
    const auto searches = [&] {
      Counters counters = A.context().counters();
      return counters.kernels["propagate_on_cpu"] + counters.kernels["propagate_on_gpu"];
    };
    const std::int64_t before = searches();
    CHECK(strong_components(A).get(2 * kLinks - 1) == 2 * kLinks - 2);
    CHECK(searches() - before < kLinks / 40);
  }
}

/// The first number after these keys, one after another, in expected.json. A JSON parser is slow to compile.
Index published_figure(std::initializer_list<std::string> keys) {
  std::ostringstream contents;
  contents << std::ifstream(reference_folder() + "/expected.json").rdbuf();
  const std::string json = contents.str();
  std::size_t place = 0;
  for (const std::string& key : keys) {
    place = json.find('"' + key + "\":", place);
    REQUIRE_MESSAGE(place != std::string::npos, key);
  }
  return std::stoll(json.substr(json.find(':', place) + 1));
}

TEST_CASE("components: those of the real graphs" * with_reference_data()) {
  for_real_networks(
      {"bayer10.mtx.gz", "cit-HepPh.txt.gz", "facebook_combined.txt.gz", "foodweb-baydry.konect",
       "higgs-mention_network.edgelist.gz", "p2p-Gnutella31.txt.gz", "polblogs.mtx.gz", "rajat01.mtx.gz",
       "usroads.mtx.gz", "wiki-Vote.txt.gz"},
      [](const Network& network, const Matrix<double>& A) {
        const auto check = [&](const char* kind, const Vector<Index>& got, const std::vector<Index>& wanted) {
          INFO(std::string(kind));
          const std::vector<Index> labels = got.tuples().values;
          CHECK((labels == wanted));
          std::vector<Index> sizes(network.n);
          for (const Index label : labels) ++sizes.at(label);
          CHECK(network.n - std::ranges::count(sizes, 0) == published_figure({network.name, kind, "count"}));
          CHECK(std::ranges::max(sizes) == published_figure({network.name, kind, "largest"}));
        };
        check("strong_components", strong_components(A), kosaraju(network));
        check("weak_components", connected_components(A), pieces_of(network));
      });
}

TEST_CASE("components: a matrix that is not square is refused") {
  CHECK_THROWS_AS(strong_components(Matrix<double>(2, 3, context())), DimensionMismatch);
}

}  // namespace
}  // namespace rig::test
