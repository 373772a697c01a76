// Count the triangles on each edge, erase the edges with fewer than k - 2, and repeat until no triangle is lost.
#include "graphblas/algorithms/k_truss.hpp"

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/indexing.hpp"
#include "graphblas/reductions.hpp"

namespace rig::detail {
namespace {

using Count = std::int32_t;

Matrix<bool> both_ways(const Matrix<bool>& A) {
  const Matrix<bool> graph = ewise_add(A, transposed(A), pair<bool>);
  return apply(graph, one<bool>);
}

/// The triangles on each edge of the strict upper triangle U. An edge in none has no entry.
Matrix<Count> support_of(const Matrix<bool>& U) {
  // The third vertex lies above both ends, between them, or below both.
  Matrix<Count> support(U.nrows(), U.ncols(), U.context());
  support(structure(U)) = mxm(U, transposed(U), plus_pair<Count>);
  support(structure(U), accum(plus<Count>)) = mxm(U, U, plus_pair<Count>);
  support(structure(U), accum(plus<Count>)) = mxm(transposed(U), U, plus_pair<Count>);
  return support;
}

}  // namespace

Matrix<bool> k_truss(const Matrix<bool>& A, const KTrussOptions& options) {
  require_square("k_truss", A);
  if (options.k < 2) throw InvalidValue(fmt::format("k_truss: k must be at least 2, but it is {}", options.k));
  Matrix<bool> graph = both_ways(A);
  if (options.k == 2) return select(graph, offdiag());

  // With each edge pointing to its end of higher degree, hubs have short rows.
  const Vector<Index> order = sort_order(Vector<Count>(reduce_rows(graph, plus<Count>)));
  graph = extract(graph, order, order);
  Matrix<bool> U = select(graph, triu(1));
  graph.clear();

  for (bool settled = false; !settled && U.nvals() > 0;) {
    Matrix<Count> support = support_of(U);
    const Index in_triangles = support.nvals();
    support.erase_if(bind_second(less<std::int64_t>, options.k - 2));
    settled = support.nvals() == in_triangles;
    U = apply(support, one<bool>);
  }

  Matrix<bool> truss(A.nrows(), A.ncols(), A.context());
  truss.at(order, order) = U;
  return both_ways(truss);
}

}  // namespace rig::detail
