#include "benchmarks/references.hpp"

#include <algorithm>

#include "benchmarks/inputs.hpp"

namespace rig::bench {
namespace {

class HostGraph {
 public:
  explicit HostGraph(const Matrix<bool>& graph) : matrix_(graph.to(Context::cpu())), arrays_(arrays_of(matrix_)) {}

  [[nodiscard]] Index size() const { return arrays_.rows; }
  std::span<const std::int32_t> operator[](Index vertex) const {
    return arrays_.indices.subspan(arrays_.offsets[vertex], arrays_.offsets[vertex + 1] - arrays_.offsets[vertex]);
  }

 private:
  Matrix<bool> matrix_;
  Arrays arrays_;
};

}  // namespace

std::vector<int> reference_levels(const Matrix<bool>& graph, Index source) {
  const HostGraph edges(graph);
  std::vector<int> level(edges.size(), -1);
  std::vector<Index> queue{source};
  level[source] = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const Index to : edges[queue[next]]) {
      if (level[to] >= 0) continue;
      level[to] = level[queue[next]] + 1;
      queue.push_back(to);
    }
  }
  return level;
}

std::vector<double> reference_ranks(const Matrix<bool>& graph, int iterations) {
  constexpr double kDamping = 0.85;
  const HostGraph edges(graph);
  const auto n = static_cast<double>(edges.size());
  std::vector<double> rank(edges.size(), 1 / n);
  for (int iteration = 0; iteration < iterations; ++iteration) {
    std::vector<double> next(edges.size());
    double stranded = 0;
    for (Index from = 0; from < edges.size(); ++from) {
      if (edges[from].empty()) stranded += rank[from];
      const double share = rank[from] / static_cast<double>(edges[from].size());
      for (const Index to : edges[from]) next[to] += share;
    }
    std::ranges::transform(next, rank.begin(),
                           [&](double sum) { return (1 - kDamping) / n + kDamping * (sum + stranded / n); });
  }
  return rank;
}

std::int64_t reference_triangles(const Matrix<bool>& graph) {
  const HostGraph edges(ewise_add(graph, transposed(graph), pair<bool>));
  std::int64_t count = 0;
  std::vector<Index> seen_from(edges.size(), -1);
  for (Index i = 0; i < edges.size(); ++i) {
    for (const Index j : edges[i]) {
      if (j >= i) break;
      for (const Index k : edges[j]) {
        if (k >= j) break;
        count += seen_from[k] == i ? 1 : 0;
      }
      seen_from[j] = i;
    }
  }
  return count;
}

}  // namespace rig::bench
