// The six algorithms of LDBC Graphalytics against its published outputs.
#include <cmath>
#include <limits>
#include <map>
#include <vector>

#include "graphblas/algorithms/bfs.hpp"
#include "graphblas/algorithms/clustering.hpp"
#include "graphblas/algorithms/communities.hpp"
#include "graphblas/algorithms/components.hpp"
#include "graphblas/algorithms/pagerank.hpp"
#include "graphblas/algorithms/shortest_paths.hpp"
#include "tests/io/scratch.hpp"

namespace rig::test {
namespace {

/// The numbers on each line of a file that has any.
std::vector<std::vector<double>> numbers_in(const std::string& name) {
  std::ifstream file(reference_folder() + "/graphalytics/" + name);
  REQUIRE_MESSAGE(file.is_open(), name);
  std::vector<std::vector<double>> lines;
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    std::vector<double> numbers;
    for (std::string word; words >> word;) numbers.push_back(std::stod(word));
    if (!numbers.empty()) lines.push_back(numbers);
  }
  return lines;
}

/// A graph and an algorithm's output on it. A vertex is its place among the names, in rising order.
struct Published {
  std::map<double, Index> vertex;
  std::vector<double> expected;
  Matrix<double> graph;
};

/// The input is adjacency lists or, if it ends in .e, weighted edges, of which an undirected one is listed once.
Published load(const std::string& input, const std::string& output) {
  std::map<double, double> values;
  for (const auto& line : numbers_in(output)) values[line.at(0)] = line.at(1);
  const auto n = static_cast<Index>(values.size());
  Published published{{}, {}, Matrix<double>(n, n, context())};
  for (const auto& [name, value] : values) {
    published.vertex[name] = static_cast<Index>(published.expected.size());
    published.expected.push_back(value);
  }
  for (const auto& line : numbers_in(input)) {
    const Index from = published.vertex.at(line.at(0));
    if (input.ends_with(".e")) {
      const Index to = published.vertex.at(line.at(1));
      published.graph.set(from, to, line.at(2));
      if (contains(input, "undir")) published.graph.set(to, from, line.at(2));
    } else {
      for (std::size_t k = 1; k < line.size(); ++k) published.graph.set(from, published.vertex.at(line[k]), 1);
    }
  }
  return published;
}

/// Calls check(published, parameter) on an algorithm's own two graphs, and then on the two examples.
template <class Check>
void for_each_graph(const std::string& folder, const std::string& suffix, const std::vector<int>& parameters,
                    const Check& check) {
  const std::string own = folder == "sssp" ? "-input.e" : "-input";
  const std::string example = folder == "sssp" ? ".e" : "-input";
  const std::vector<std::pair<std::string, std::string>> files = {
      {folder + "/dir" + own, folder + "/dir-output"},
      {folder + "/undir" + own, folder + "/undir-output"},
      {"example/example-directed" + example, "example/example-directed-" + suffix},
      {"example/example-undirected" + example, "example/example-undirected-" + suffix}};
  for (std::size_t k = 0; k < files.size(); ++k) {
    INFO(files[k].second);
    check(load(files[k].first, files[k].second), parameters.empty() ? 0 : parameters[k]);
  }
}

/// The output has `absent` where the result has no entry.
template <class T>
void check_values(const Vector<T>& actual, const Published& published, double tolerance, double absent = -1) {
  for (Index v = 0; v < actual.size(); ++v) {
    const std::optional<T> entry = actual.get(v);
    const double value = entry ? static_cast<double>(*entry) : absent;
    const double expected = published.expected.at(v);
    INFO("vertex ", v, " has ", value, " for ", expected);
    CHECK((value == expected || std::abs(value - expected) <= tolerance));
  }
  CHECK(actual.size() == published.graph.nrows());
}

void check_labels(const Vector<Index>& actual, const Published& published) {
  std::vector<Index> expected;
  expected.reserve(published.expected.size());
  for (const double name : published.expected) expected.push_back(published.vertex.at(name));
  CHECK((actual.tuples().values == expected));
}

TEST_CASE("graphalytics: BFS" * with_reference_data()) {
  for_each_graph("bfs", "BFS", {1, 1, 1, 2}, [](const Published& published, int source) {
    check_values(bfs(published.graph, {.source = published.vertex.at(source)}).levels, published, 0,
                 static_cast<double>(std::numeric_limits<std::int64_t>::max()));
  });
}

TEST_CASE("graphalytics: shortest paths" * with_reference_data()) {
  for_each_graph("sssp", "SSSP", {1, 1, 1, 2}, [](const Published& published, int source) {
    check_values(shortest_paths(published.graph, {.source = published.vertex.at(source)}).distances, published, 1e-9,
                 std::numeric_limits<double>::infinity());
  });
}

TEST_CASE("graphalytics: PageRank" * with_reference_data()) {
  for_each_graph("pr", "PR", {14, 26, 2, 2}, [](const Published& published, int iterations) {
    check_values(pagerank(published.graph, {.tolerance = 0, .iterations = iterations}).scores, published, 1e-7);
  });
}

TEST_CASE("graphalytics: weakly connected components" * with_reference_data()) {
  for_each_graph("wcc", "WCC", {}, [](const Published& published, int /*parameter*/) {
    check_labels(connected_components(published.graph), published);
  });
}

TEST_CASE("graphalytics: local clustering" * with_reference_data()) {
  for_each_graph("lcc", "LCC", {}, [](const Published& published, int /*parameter*/) {
    check_values(local_clustering(published.graph), published, 1e-6);
  });
}

TEST_CASE("graphalytics: label propagation" * with_reference_data()) {
  for_each_graph("cdlp", "CDLP", {5, 5, 2, 2}, [](const Published& published, int iterations) {
    check_labels(label_propagation(published.graph, {.iterations = iterations}), published);
  });
}

}  // namespace
}  // namespace rig::test
