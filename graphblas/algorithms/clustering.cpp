// A triangle gives each of its corners the links of the opposite side: one for each direction in which that side runs.
#include "graphblas/algorithms/clustering.hpp"

#include "graphblas/algorithms/checks.hpp"
#include "graphblas/algorithms/undirected.hpp"
#include "graphblas/indexing.hpp"
#include "graphblas/reductions.hpp"

namespace rig::detail {
namespace {

RIG_STRUCT(Density, double operator()(double links, double degree) const { return links / (degree * (degree - 1)); });

/// For each pair of distinct neighbours, the directions in which they are joined: 1 or 2.
Matrix<std::int8_t> directions_of(const Matrix<bool>& A) {
  const Matrix<bool> edges = apply(Matrix<bool>(select(A, offdiag())), one<bool>);
  return ewise_add(edges, transposed(edges), plus<std::int8_t>);
}

}  // namespace

Vector<double> local_clustering(const Matrix<bool>& A) {
  const Index n = require_square("local_clustering", A);
  const Context& context = A.context();
  Matrix<std::int8_t> W = directions_of(A);
  auto coefficient = Vector<double>::full(n, 0, context);
  const Vector<Count> degree = mxv(W, coefficient, plus_pair<Count>);

  // With each edge pointing to its end of higher degree, hubs have short rows.
  const auto order = context.ranks() == 1 ? std::optional<Vector<Index>>(sort_order(degree)) : std::nullopt;
  if (order) W = extract(W, *order, *order);
  const Matrix<std::int8_t> U = order ? Matrix<std::int8_t>(select(W, triu(1))) : pointing_to_hubs(W, degree);
  W.clear();

  // In a triangle i < j < k, i gets U(j,k), j gets U(i,k), and k gets U(i,j).
  Matrix<Count> opposite(U.nrows(), U.ncols(), context);
  opposite(structure(U)) = mxm(U, transposed(U), plus_second<Count>);
  Vector<double> links = reduce_rows(opposite, plus<double>);
  opposite.clear();
  opposite(structure(U)) = mxm(U, transposed(U), plus_first<Count>);
  links(accum(plus<double>)) = reduce_columns(opposite, plus<double>);
  opposite.clear();
  opposite(structure(U)) = mxm(U, U, plus_first<Count>);
  links(accum(plus<double>)) = reduce_columns(opposite, plus<double>);

  if (order) links = scatter(links, *order, n, plus<double>);
  coefficient(accum(second<double>)) = ewise_mult(links, degree, Density{});
  return coefficient;
}

}  // namespace rig::detail
