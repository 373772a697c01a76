// The arguments of propagate: rounds of "multiply the changed entries by A, and fold the result in".
#pragma once

#include "kernels/products.hpp"

namespace rig::detail {

struct NoPriority : Builtin {};

/// A Product whose right operand has the monoid's type, with the rule that holds far entries back.
template <class Product, class Priority>
struct Spread : Builtin {
  using Ring = Product;
  using T = typename Ring::Result;
  static constexpr bool prioritised = !std::is_same_v<Priority, NoPriority>;

  Ring ring;
  Priority priority;
  double width;  // An entry is sent if its priority is within this of the lowest.

  [[nodiscard]] double priority_of(const T& value) const {
    if constexpr (prioritised) return cast<double>(priority({}, value));
    else return 0;
  }

  /// NaN is the same as NaN, or it would change for ever.
  static bool same(const T& x, const T& y) {
    if constexpr (is_number<T>) return x == y || (!(x == x) && !(y == y));  // NOLINT(misc-redundant-expression)
    else if constexpr (requires { x == y; }) return x == y || has_same_bytes(x, y);
    else return has_same_bytes(x, y);
  }
};

/// A vertex with more edges than this is shared among warps, in pieces of this many.
inline constexpr int kPieceEdges = 256;

struct Piece {
  Column vertex;
  int number;
};

/// What one round has to do. Three of these take turns: one is read, one filled and one cleared.
struct RoundTally {
  Key small;  // The vertices to send from that are not cut into pieces: their edges << 31 | their number.
  Offset pieces;
  Offset changed;
  Key lowest;  // The lowest priority among the changed, as a key that rises as the priority falls.
};

struct PropagateState {
  RoundTally tallies[3];
  Key arrivals;  // For the barrier.
  Offset rounds;
  Offset edges;
  Offset pulls;
  Offset converged;
};

struct PropagateArgs {
  OperandView out;    // A, sparse.
  OperandView in;     // Its transpose, if pulls are allowed.
  OperandView start;  // Sparse.
  int round_limit;
  bool keep_first;
  Offset pull_edges;  // A round pulls if it has more edges, or more vertices, to send from.
  Offset pull_vertices;

  // By vertex, all uninitialised.
  ValuesView values;  // In slots of 4 or 8 bytes where they fit.
  int* stamps;        // The round for which the vertex was last listed; 0 while it has no entry.
  int* locks;         // For values of more than 8 bytes.
  void* sent;         // Unless keep_first: the value that the vertex sends...
  int* sent_in;       // ...and the round in which it does.

  // The lists of even and of odd rounds, one after the other.
  Column* small;
  Column* changed;
  Piece* pieces;
  Offset piece_capacity;

  PropagateState* state;  // Zero on entry.
};

/// The CPU runs a round as a push or pull, and then this step.
struct AdvanceArgs {
  const Column* reached;  // What the product gave.
  ValuesView reached_values;
  Offset reached_count;

  void* values;  // By vertex.
  Word* present;
  Word* waiting;    // The changed entries that have not been sent...
  Column* changed;  // ...and the same as a list.
  Offset* changed_count;

  Column* frontier;  // Takes those to send next.
  void* frontier_values;
  Offset* frontier_count;
};

}  // namespace rig::detail
