// A graph that changes between queries. Updates are lazy and vxm reads through them, so no round rebuilds the matrix.
#include <cstdio>
#include <cstdlib>
#include <graphblas/graphblas.hpp>
#include <vector>

namespace {

using rig::Index, rig::Matrix, rig::Vector;

constexpr Index kVertices = 100'000;

/// Each vertex has an edge to the next, and the last to the first.
Matrix<bool> ring() {
  std::vector<Index> next(kVertices);
  for (Index vertex = 0; vertex < kVertices; ++vertex) next[vertex] = (vertex + 1) % kVertices;
  return Matrix<bool>::from_pattern(kVertices, kVertices, rig::all, next, true);
}

/// Where a walk from vertex 0 ends, in a graph with one edge out of each vertex.
Index walk(const Matrix<bool>& A, int steps) {
  auto here = Vector<bool>::from_pattern(kVertices, {0}, true, A.context());
  for (int step = 0; step < steps; ++step) here = vxm(here, A, rig::any_pair<bool>);
  return here.tuples().indices.at(0);
}

}  // namespace

int main() try {
  Matrix<bool> A = ring();
  const Matrix<bool> snapshot = A;  // It shares A's buffers, and sees none of the changes.

  // Each round turns the walk's next edge into a shortcut.
  constexpr int kRounds = 4;
  constexpr Index kShortcut = 1000;
  for (Index round = 0; round < kRounds; ++round) {
    const Index from = round * kShortcut;
    A.erase(from, from + 1);
    A.set(from, from + kShortcut, true);
    std::printf("round %ld: %ld edges, and %d steps lead to vertex %ld\n", round, A.nvals(), kRounds, walk(A, kRounds));
  }

  const std::int64_t compactions = A.context().counters().compactions;
  std::printf("%ld compactions; in the snapshot the steps lead to vertex %ld\n", compactions, walk(snapshot, kRounds));
  return compactions == 0 && walk(A, kRounds) == kRounds * kShortcut ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const rig::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return EXIT_FAILURE;
}
