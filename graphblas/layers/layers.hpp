// The layers of graph neural networks, on memory that a framework owns: the graph, the tensors and the scratch.
//
// Nothing is kept between calls, so a graph may be used on any stream of its device. Only `build` waits. Row i gathers
// from its columns, and values of edges are in the order of the lists that the graph was built from. Sums are taken in
// double for features that are doubles, and otherwise in float. They repeat bit for bit.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "graphblas/context.hpp"
#include "kernels/values.hpp"

namespace rig::detail::layers {

/// Where a call runs.
struct Site {
  Context context;
  /// Gives scratch memory that is aligned to 64 bytes, and lasts until the context's stream has run the call.
  std::function<void*(Offset bytes)> allocate;
};

/// A matrix whose strides count items, and may be 0. A vector is one column. An output is row-major without gaps, and
/// overlaps nothing. It has the type of the features.
struct Tensor {
  void* data;
  TypeCode code;
  Index rows;
  Index columns;
  Index row_stride;
  Index column_stride;
};

/// What the host has to know of a graph.
struct Facts {
  Index rows;
  Index columns;
  Index edges;
  // The lengths of the rows and of the columns, summed up in one number each.
  std::int64_t row_profile;
  std::int64_t column_profile;
};

struct Graph {
  Tensor structure;  // From `build`.
  Facts facts;
};

/// The int64 items of a graph's structure. Throws InvalidValue unless each size is from 0 to 2^31 - 1.
RIG_EXPORT Offset structure_size(Index rows, Index columns, Index edges);

/// Sorts the edges by row and by column into `structure`. The lists are int32 or int64, without gaps. Throws
/// IndexOutOfBounds for the first index that is.
RIG_EXPORT Facts build(const Site& site, const Tensor& rows, const Tensor& columns, Index row_count, Index column_count,
                       const Tensor& structure);

/// Those lists again, as int64.
RIG_EXPORT void list_edges(const Site& site, const Graph& graph, const Tensor& rows, const Tensor& columns);

/// What each edge counts for, besides its value. With the same shares, `spmm`, its transpose and `sddmm` are each
/// other's derivatives.
struct Shares {
  bool mean = false;  // One over the number of edges in its row.
  /// From `select`: 1 for the features in which it won, and nothing in the others. It excludes `mean`.
  std::optional<Tensor> winners = {};
};

/// out = A x or A' x, where A has the edges' shares, times their values if there are any.
RIG_EXPORT void spmm(const Site& site, const Graph& graph, const Shares& shares, bool transposed,
                     const std::optional<Tensor>& values, const Tensor& x, const Tensor& out);

/// For each edge (i,j), the sum over the features of its share times x(i,:) times y(j,:). `out` may have any floating
/// type.
RIG_EXPORT void sddmm(const Site& site, const Graph& graph, const Shares& shares, const Tensor& x, const Tensor& y,
                      const Tensor& out);

/// For each row and feature, the greatest or the least of value times x(j,:) over the row's edges, and as int32 the
/// edge that gave it. A NaN beats any number, and the earlier edge wins a tie. An empty row gives 0 and the edge -1.
RIG_EXPORT void select(const Site& site, const Graph& graph, bool greatest, const std::optional<Tensor>& values,
                       const Tensor& x, const Tensor& out, const Tensor& winners);

/// The softmax of each row's scores. A score of minus infinity gives 0, even where the row has no other.
RIG_EXPORT void softmax(const Site& site, const Graph& graph, const Tensor& scores, const Tensor& out);

/// For each edge, the sum of the values in its row.
RIG_EXPORT void row_totals(const Site& site, const Graph& graph, const Tensor& values, const Tensor& out);

}  // namespace rig::detail::layers
