// Entry (u, v) of G G counts the neighbours that u and v have in common.
#include "graphblas/algorithms/jaccard.hpp"

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/algorithms/on_ranks.hpp"
#include "graphblas/algorithms/searches.hpp"
#include "graphblas/algorithms/undirected.hpp"
#include "graphblas/blocks.hpp"
#include "graphblas/reductions.hpp"
#include "graphblas/rows.hpp"

namespace rig::detail {
namespace {

// clang-format off
RIG_STRUCT(Similarity, double operator()(std::int32_t common, std::int32_t one, std::int32_t other) const {
  return common / (static_cast<double>(one) + other - common);
});
RIG_STRUCT(IsAnother, bool operator()(rig::Ignored /*common*/, Index vertex, Index /*row*/, Index column) const {
  return column != vertex;
});
// clang-format on

Matrix<Count> common_on_edges(const Matrix<bool>& G) {
  const std::optional<Vector<Index>> order = order_for_hubs(G);
  if (!order) return mirrored(triangles_on_edges(G, /*is_ordered=*/false));
  const Matrix<Count> ordered = triangles_on_edges(extract(G, *order, *order), /*is_ordered=*/true);
  return mirrored(numbered_as_before(ordered, *order, G.nrows()));
}

Matrix<double> most_similar(const Matrix<bool>& G, const Vector<Count>& degree, const Vector<Index>& vertices,
                            const SimilarVerticesOptions& options) {
  const Matrix<bool> neighbours = extract(G, vertices, all);
  const Descriptor within{.workspace_limit = options.memory_limit / 2};
  Matrix<Count> common(vertices.size(), G.ncols(), G.context());
  if (options.neighbors) common = mxm(neighbours, G, plus_pair<Count>, within);
  else common(~structure(neighbours)) = mxm(neighbours, G, plus_pair<Count>, within);
  common = select(common, by_row(vertices), IsAnother{});
  const Vector<Count> own_degree = extract(degree, vertices);
  return top_k(Matrix<double>(apply(common, by_row(own_degree), by_column(degree), Similarity{})), options.top);
}

}  // namespace

Matrix<double> jaccard(const Matrix<bool>& A) {
  require_square("jaccard", A);
  const Matrix<bool> G = simple_graph(A);
  const Vector<Count> degree = occupied_degrees(G);
  const Matrix<Count> common = ewise_union(G, false, common_on_edges(G), 0, second<Count>);
  return apply(common, by_row(degree), by_column(degree), Similarity{});
}

Matrix<double> similar_vertices(const Matrix<bool>& A, const SimilarVerticesOptions& options) {
  return as_one_call(A.context(), "similar_vertices", [&]() -> Matrix<double> {
    constexpr std::size_t kCandidateBytes = 64;
    agree_on_options("similar_vertices", A, options.vertices, options.top, options.neighbors, options.memory_limit);
    const Index n = require_square("similar_vertices", A);
    require_at_least("similar_vertices", "top", options.top, 0);
    const std::vector<Index> listed = sources_of("similar_vertices", n, options.vertices, 0, 0);
    if (listed.empty()) return {0, 0, A.context()};
    const Matrix<bool> G = simple_graph(A);
    const Vector<Count> degree = occupied_degrees(G);
    auto two_steps = Vector<Index>::full(std::ssize(listed), 1, A.context());
    two_steps(accum(plus<Index>)) = extract(Vector<Index>(mxv(G, degree, plus_second<Index>)), listed);
    const std::vector<Index> candidates = two_steps.tuples().values;

    const auto room = static_cast<Index>(options.memory_limit / kCandidateBytes);
    std::vector<Matrix<double>> rows;
    for (std::size_t first = 0, last = 0; first < listed.size(); first = last) {
      Index taken = std::min(candidates[last++], n);
      while (last < listed.size() && (taken += std::min(candidates[last], n)) <= room) ++last;
      const auto batch = std::span(listed).subspan(first, last - first);
      rows.push_back(
          most_similar(G, degree, Vector<Index>::from_tuples(std::ssize(batch), all, batch, A.context()), options));
    }
    return concatenate(rows, std::ssize(rows), 1);
  });
}

}  // namespace rig::detail
