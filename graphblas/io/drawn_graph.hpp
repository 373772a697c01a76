// A symmetric graph from edges that can be drawn again and again, in little more memory than the graph itself.
#pragma once

#include <functional>
#include <string_view>

#include "graphblas/matrix.hpp"
#include "graphblas/vector.hpp"

namespace rig::detail::io {

RIG_STRUCT(Edge, std::int32_t from; std::int32_t to;);

struct Draws {
  std::string_view name;
  Index vertices;
  Offset count;
  /// The full vector of the `size` edges from number `first` on. The context is never a distributed one.
  std::function<Vector<Edge>(Offset first, Offset size, const Context&)> edges;
};

/// Sorting this many entries takes 9 GB, and kron:27 then has eight bands.
inline constexpr Offset kBandEntries = Offset{1} << 29;

/// Each edge in both directions, without loops or repeats. The rows are built in bands of about `band_entries`, and
/// all edges are drawn once for each band. On a distributed context, each rank draws an equal share of them.
Matrix<bool> drawn_graph(const Draws& draws, Offset band_entries, const Context& context);

/// generate_graph, with bands of another size.
Matrix<bool> generate_in_bands(std::string_view name, Offset band_entries, const Context& context);

}  // namespace rig::detail::io
