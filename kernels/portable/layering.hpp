// The passes around the products of graph layers. An edge is numbered by its place in the caller's lists, and has a
// slot among the rows and another among the columns.
//
// Sums are float, or double where `wide` says so. Arrays of the caller's may hold any floating type.
#pragma once

#include <cmath>
#include <limits>

#include "kernels/portable/foreign.hpp"

namespace rig::detail::layering {

/// A value, and the edge that it belongs to.
template <class T>
struct alignas(2 * sizeof(T)) Marked {
  T value;
  Column edge;
};

/// The winner in a row without edges.
inline constexpr Column kNoEdge = -1;

/// The edges in the order of their rows.
struct EdgeRows {
  StructureView pattern;
  const Column* slot_of_edge;

  [[nodiscard]] Offset row_of(Offset edge) const { return pattern.row_of(slot_of_edge[edge]); }
  [[nodiscard]] Offset column_of(Offset edge) const { return pattern.indices[slot_of_edge[edge]]; }
  [[nodiscard]] Offset degree(Offset row) const { return pattern.end(row) - pattern.begin(row); }
};

template <class Body>
void in_precision(bool wide, const Body& body) {
  if (wide) body(double{});
  else body(float{});
}

/// A factor that is absent counts as 1.
template <class T>
T factor_at(const StridedView& factors, Offset row, Offset column = 0) {
  return factors.values.data == nullptr ? T{1} : load<T>(factors.values, factors.slot(row, column));
}

// Making a graph, and listing it.

/// Raises a zeroed `from_end` to how far from the end the first index that is out of bounds lies.
inline void find_stray(Offset edge, foreign::IntegersView indices, Offset edges, Index size, Offset* from_end) {
  if (indices[edge] < 0 || indices[edge] >= size) raise_to(*from_end, edges - edge);
}

inline void key_of_edge(Offset edge, foreign::IntegersView major, foreign::IntegersView minor, int shift, Key* keys,
                        Offset* order) {
  tuples::store_key(edge, tuples::pack(major[edge], minor[edge], shift), keys, order);
}

/// `slot_of_edge` may be null.
inline void link_slot(Offset slot, const Offset* order, Column* edge_of_slot, Column* slot_of_edge) {
  edge_of_slot[slot] = static_cast<Column>(order[slot]);
  if (slot_of_edge != nullptr) slot_of_edge[order[slot]] = static_cast<Column>(slot);
}

inline void list_edge(Offset edge, EdgeRows graph, Index* rows, Index* columns) {
  rows[edge] = graph.row_of(edge);
  columns[edge] = graph.column_of(edge);
}

// Between the order of the edges and that of the slots.

struct SlotsArgs {
  EdgeRows graph;
  const Column* edge_of_slot;
  const Column* row_of_slot;  // Null for the slots among the rows.
  StridedView values;
  bool mean;
  bool wide;
};

/// The value of the slot's edge, for a mean over the number of edges in its row.
inline void take_value(Offset slot, const SlotsArgs& args, void* by_slot) {
  in_precision(args.wide, [&]<class T>(T /*zero*/) {
    T value = factor_at<T>(args.values, args.edge_of_slot[slot]);
    if (args.mean) {
      const Offset row = args.row_of_slot != nullptr ? args.row_of_slot[slot] : args.graph.pattern.row_of(slot);
      value /= static_cast<T>(args.graph.degree(row));
    }
    static_cast<T*>(by_slot)[slot] = value;
  });
}

/// The way back, from the slots among the rows.
inline void give_value(Offset edge, EdgeRows graph, const void* by_slot, bool mean, bool wide, ValuesView out) {
  in_precision(wide, [&]<class T>(T /*zero*/) {
    T value = static_cast<const T*>(by_slot)[graph.slot_of_edge[edge]];
    if (mean) value /= static_cast<T>(graph.degree(graph.row_of(edge)));
    store(out, edge, value);
  });
}

inline void give_row_value(Offset edge, EdgeRows graph, ValuesView by_row, ValuesView out) {
  copy_value(out, edge, by_row, graph.row_of(edge));
}

// Softmax.

/// exp(score - top), and 0 for a score of minus infinity even if that is the top.
template <class T>
T relative_weight(T score, T top) {
  return score == -std::numeric_limits<T>::infinity() ? T{0} : std::exp(score - top);
}

inline void exponentiate(Offset slot, StructureView pattern, ValuesView tops, bool wide, ValuesView scores) {
  in_precision(wide, [&]<class T>(T /*zero*/) {
    scores.at<T>(slot) = relative_weight(scores.at<T>(slot), tops.at<T>(pattern.row_of(slot)));
  });
}

inline void give_weight(Offset edge, EdgeRows graph, StridedView scores, ValuesView tops, ValuesView totals, bool wide,
                        ValuesView out) {
  in_precision(wide, [&]<class T>(T zero) {
    const Offset row = graph.row_of(edge);
    const T total = totals.at<T>(row);
    store(out, edge, total == zero ? zero : relative_weight(factor_at<T>(scores, edge), tops.at<T>(row)) / total);
  });
}

// Maxima and minima.

inline void mark_value(Offset slot, const Column* edge_of_slot, StridedView values, bool wide, void* marked) {
  in_precision(wide, [&]<class T>(T /*zero*/) {
    const Column edge = edge_of_slot[slot];
    static_cast<Marked<T>*>(marked)[slot] = {factor_at<T>(values, edge), edge};
  });
}

/// Parts the greatest terms of each row, which have been multiplied by `sign`, from their edges.
inline void part_winner(Offset item, const void* marked, const Word* occupied, Offset width, float sign, bool wide,
                        ValuesView out, Column* winners) {
  in_precision(wide, [&]<class T>(T zero) {
    const bool has_edges = occupied == nullptr || has_bit(occupied, item / width);
    const Marked<T> best = has_edges ? static_cast<const Marked<T>*>(marked)[item] : Marked<T>{zero, kNoEdge};
    store(out, item, has_edges ? sign * best.value : zero);
    winners[item] = best.edge;
  });
}

/// For each row and feature, up to three factors of the edge that won there.
struct WinnersArgs {
  EdgeRows graph;
  const Column* winners;
  Offset width;
  StridedView by_row;
  StridedView by_edge;
  StridedView by_column;
  bool wide;

  template <class T>
  [[nodiscard]] Marked<T> product(Offset item) const {
    const Column edge = winners[item];
    if (edge == kNoEdge) return {T{0}, edge};
    const Offset row = item / width;
    const Offset feature = item - row * width;
    T value = factor_at<T>(by_row, row, feature) * factor_at<T>(by_edge, edge);
    if (by_column.values.data != nullptr) value *= factor_at<T>(by_column, graph.column_of(edge), feature);
    return {value, edge};
  }
};

inline void mark_product(Offset item, const WinnersArgs& args, void* marked) {
  in_precision(args.wide, [&]<class T>(T /*zero*/) { static_cast<Marked<T>*>(marked)[item] = args.product<T>(item); });
}

inline void store_product(Offset item, const WinnersArgs& args, ValuesView out) {
  in_precision(args.wide, [&]<class T>(T /*zero*/) { store(out, item, args.product<T>(item).value); });
}

}  // namespace rig::detail::layering
