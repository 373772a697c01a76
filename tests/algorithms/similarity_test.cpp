// jaccard and similar_vertices, against counts of common neighbours.
#include "tests/algorithms/networks.hpp"

namespace rig::test {
namespace {

using Neighbours = std::vector<std::vector<Index>>;

/// The similarity of u to every vertex.
std::vector<double> similarities_of(const Neighbours& neighbours, Index u) {
  std::vector<double> common(neighbours.size());
  for (const Index between : neighbours[u]) {
    for (const Index v : neighbours[between]) ++common[v];
  }
  for (std::size_t v = 0; v < common.size(); ++v) {
    if (common[v] > 0) common[v] /= static_cast<double>(neighbours[u].size() + neighbours[v].size()) - common[v];
  }
  return common;
}

void check_jaccard(const Network& network, const Matrix<double>& A) {
  const Neighbours neighbours = network.neighbours();
  Table wanted{{Rank::matrix, network.n, network.n}};
  for (Index u = 0; u < network.n; ++u) {
    const std::vector<double> similarity = similarities_of(neighbours, u);
    for (const Index v : neighbours[u]) wanted.entries[{u, v}] = similarity[v];
  }
  CHECK(differences(table_of(jaccard(A)), wanted) == "");
}

void check_similar(const Network& network, const Matrix<double>& A, const SimilarVerticesOptions& options) {
  INFO("top ", options.top, ", neighbors: ", options.neighbors, ", limit ", options.memory_limit);
  const Neighbours neighbours = network.neighbours();
  Table wanted{{Rank::matrix, options.vertices.empty() ? network.n : std::ssize(options.vertices), network.n}};
  for (Index row = 0; row < wanted.shape.rows; ++row) {
    const Index u = options.vertices.empty() ? row : options.vertices[row];
    std::vector<double> similarity = similarities_of(neighbours, u);
    similarity[u] = 0;
    if (!options.neighbors) {
      for (const Index v : neighbours[u]) similarity[v] = 0;
    }
    for (Index place = 0; place < options.top; ++place) {
      const auto best = std::ranges::max_element(similarity);  // The first of equals.
      if (*best == 0) break;
      wanted.entries[{row, best - similarity.begin()}] = std::exchange(*best, 0);
    }
  }
  CHECK(differences(table_of(similar_vertices(A, options)), wanted) == "");
}

TEST_CASE("similarity: jaccard on the edges of small graphs") { for_networks(small_networks(), check_jaccard); }

TEST_CASE("similarity: the most similar vertices in small graphs, however little memory there is") {
  for_networks(small_networks(), [](const Network& network, const Matrix<double>& A) {
    check_similar(network, A, {.top = 3});
    if (network.n == 0) return;
    const std::vector<Index> some{network.n - 1, 0, network.n / 2, 0};
    check_similar(network, A, {.vertices = some, .top = 2, .neighbors = true, .memory_limit = 0});
    if (backend() == BackendKind::emulator) return;
    check_similar(network, A, {.top = 40, .neighbors = true, .memory_limit = 20'000});
    check_similar(network, A, {.vertices = some, .top = 0});
  });
}

TEST_CASE("similarity: listed vertices of a graph of 2^60" * on_real_devices()) {
  constexpr Index kFar = (Index{1} << 60) - 1;
  const auto A = Matrix<bool>::from_pattern(kFar + 1, kFar + 1, {0, kFar}, {5, 5}, true, context());
  const Matrix<double> found = similar_vertices(A, {.vertices = {0, 7}});
  CHECK(found.nvals() == 1);
  CHECK(found.get(0, kFar) == 1);
}

TEST_CASE("similarity: the peak of memory follows the limit" * on_real_devices()) {
  const Network star = star_network(1500);  // Any two leaves are candidates: over two million pairs.
  const auto peak_under = [&](std::size_t limit) {
    const Context own = make_context();
    CHECK(similar_vertices(star.matrix(own), {.top = 2, .memory_limit = limit}).nvals() == 2 * (star.n - 1));
    return static_cast<std::size_t>(own.counters().peak_bytes);
  };
  constexpr std::size_t kMegabyte = 1 << 20;
  constexpr std::size_t kGraphAndResult = kMegabyte / 2;
  for (const std::size_t limit : {kMegabyte, 8 * kMegabyte}) CHECK(peak_under(limit) < limit + kGraphAndResult);
  CHECK(peak_under(1024 * kMegabyte) > 16 * kMegabyte);
}

TEST_CASE("similarity: the real graphs" * with_reference_data()) {
  for_real_networks({"karate.mtx", "foodweb-baydry.konect", "polblogs.mtx.gz"}, check_jaccard);
  for_real_networks({"polblogs.mtx.gz", "wiki-Vote.txt.gz", "rajat01.mtx.gz"},
                    [](const Network& network, const Matrix<double>& A) {
                      SimilarVerticesOptions options{.memory_limit = 1 << 20};
                      for (Index v = 0; v < network.n; v += network.n / 50) options.vertices.push_back(v);
                      check_similar(network, A, options);
                    });
}

TEST_CASE("similarity: arguments that are refused") {
  const Matrix<double> oblong(2, 3, context());
  CHECK_THROWS_AS(jaccard(oblong), DimensionMismatch);
  CHECK_THROWS_AS(similar_vertices(oblong), DimensionMismatch);
  const Matrix<double> A(2, 2, context());
  CHECK_THROWS_AS(similar_vertices(A, {.vertices = {0, 2}}), IndexOutOfBounds);
  CHECK_THROWS_AS(similar_vertices(A, {.vertices = {-1}}), IndexOutOfBounds);
  CHECK_THROWS_AS(similar_vertices(A, {.top = -1}), InvalidValue);
}

}  // namespace
}  // namespace rig::test
