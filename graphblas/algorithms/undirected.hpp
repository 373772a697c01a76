// A graph with its directions ignored, and what several algorithms ask of one.
#pragma once

#include <cstdint>
#include <optional>

#include "graphblas/algorithms/adjacency.hpp"
#include "graphblas/indexing.hpp"
#include "graphblas/user_code.hpp"

namespace rig::detail {

/// A degree, or the triangles on an edge.
using Count = std::int32_t;

/// Spares the search for the transpose of a matrix that is its own.
template <class T>
Matrix<T> known_symmetric(Matrix<T> G) {
  Access::object(G).declare_symmetric();
  return G;
}

/// Each edge in both directions.
Matrix<bool> both_ways(const Matrix<bool>& A);
/// The same without loops.
Matrix<bool> simple_graph(const Matrix<bool>& A);

/// The length of each row, as a full vector.
template <AnyMatrix Graph>
Vector<Count> degrees_of(const Graph& G) {
  auto degree = Vector<Count>::full(operand_of(G).shape().rows, 0, operand_of(G).object->context());
  degree(accum(plus<Count>)) = mxv(G, degree, plus_pair<Count>);
  return degree;
}

/// The same for entries that are all true, in memory that follows their number: an empty row may get no entry.
Vector<Count> occupied_degrees(const Matrix<bool>& G);

/// The vertices by rising degree, which gives hubs short rows in the upper triangle. Renumbering costs a sort of all
/// edges, so a graph without hubs gets no order. Vertices without edges may be left out.
/// Nor does a graph on several ranks: the last would get all the hubs, and so most of the edges.
std::optional<Vector<Index>> order_for_hubs(const Matrix<bool>& G);

// clang-format off
RIG_STRUCT(RisesInDegree,
  bool operator()(rig::Ignored /*edge*/, std::int32_t from, std::int32_t to, Index row, Index column) const {
    return from < to || (from == to && row < column);
  });
// clang-format on

/// Each edge but the loops once, pointing to its end of higher degree: short rows for hubs, without renumbering.
template <class T>
Matrix<T> pointing_to_hubs(const Matrix<T>& G, const Vector<Count>& degree) {
  return select(G, by_row(degree), by_column(degree), RisesInDegree{});
}

/// Undoes extract(G, order, order) for a G of so many vertices.
template <class T>
Matrix<T> numbered_as_before(const Matrix<T>& ordered, const Vector<Index>& order, Index vertices) {
  if (order.size() == vertices) {
    const Vector<Index> rank = sort_order(order);
    return extract(ordered, rank, rank);
  }
  Matrix<T> G(vertices, vertices, ordered.context());
  G.at(order, order) = ordered;
  return G;
}

/// The number of triangles on each edge above the diagonal of a simple graph. An edge in none has no entry.
/// `is_ordered` says that it is numbered by order_for_hubs.
Matrix<Count> triangles_on_edges(const Matrix<bool>& G, bool is_ordered);

/// U + U', for a matrix that has no entry in common with its transpose or is to have their sum there.
Matrix<Count> mirrored(const Matrix<Count>& U);

}  // namespace rig::detail
