// All shortest distances by squaring over (min, +): each product doubles the number of edges that a path may have.
// A pair without a path has no entry, so nothing stands for infinity.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <graphblas/graphblas.hpp>
#include <limits>
#include <random>
#include <vector>

namespace {

using rig::Index, rig::Matrix, rig::Vector;

/// No cycle may have a negative length.
Matrix<double> all_distances(const Matrix<double>& lengths) {
  const Index n = lengths.nrows();
  const auto zeros = Vector<double>::full(n, 0, lengths.context());
  Matrix<double> D = diagonal(zeros);
  D(accum(rig::min<double>)) = lengths;
  for (Index edges = 1; edges < n - 1; edges *= 2) {
    const Matrix<double> before = D;
    D = mxm(D, D, rig::min_plus<double>);
    if (D == before) break;
  }
  return D;
}

/// Two edges from each vertex. Their lengths are whole, so that every sum is exact.
Matrix<double> random_graph(Index n) {
  std::mt19937 random(1);
  std::vector<Index> sources;
  std::vector<Index> targets;
  std::vector<double> lengths;
  for (Index edge = 0; edge < 2 * n; ++edge) {
    sources.push_back(edge / 2);
    targets.push_back(static_cast<Index>(random() % n));
    lengths.push_back(static_cast<double>(1 + random() % 20));
  }
  return Matrix<double>::from_tuples(n, n, sources, targets, lengths, rig::min<double>);
}

/// By row and then by column, with infinity where there is no entry.
std::vector<double> as_table(const Matrix<double>& A) {
  std::vector<double> table(A.nrows() * A.ncols(), std::numeric_limits<double>::infinity());
  const auto [rows, columns, values] = A.tuples();
  for (std::size_t k = 0; k < rows.size(); ++k) table[rows[k] * A.ncols() + columns[k]] = values[k];
  return table;
}

std::vector<double> floyd_warshall(std::vector<double> d, Index n) {
  for (Index k = 0; k < n; ++k) {
    d[k * n + k] = 0;
    for (Index i = 0; i < n; ++i) {
      for (Index j = 0; j < n; ++j) d[i * n + j] = std::min(d[i * n + j], d[i * n + k] + d[k * n + j]);
    }
  }
  return d;
}

}  // namespace

int main() try {
  constexpr Index kVertices = 200;
  const Matrix<double> lengths = random_graph(kVertices);
  const Matrix<double> distances = all_distances(lengths);
  std::printf("%ld of %ld pairs have a path; the farthest are %g apart\n", distances.nvals(), kVertices * kVertices,
              reduce(distances, rig::max<double>));
  return as_table(distances) == floyd_warshall(as_table(lengths), kVertices) ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const rig::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return EXIT_FAILURE;
}
