// The arguments of propagate: rounds of "multiply the changed entries by A, and fold the result in".
#pragma once

#include "kernels/band.hpp"
#include "kernels/product_args.hpp"

namespace rig::detail {

struct NoPriority : Builtin {};

/// NaN is the same as NaN, or it would change for ever.
template <class T>
bool unchanged(const T& x, const T& y) {
  if constexpr (is_number<T>) return x == y || (!(x == x) && !(y == y));  // NOLINT(misc-redundant-expression)
  else if constexpr (requires { x == y; }) return x == y || has_same_bytes(x, y);
  else return has_same_bytes(x, y);
}

/// A Product whose right operand has the monoid's type, with the rule that holds far entries back.
template <class Product, class Priority>
struct Spread : Builtin {
  using Semiring = Product;
  using T = typename Semiring::Result;
  static constexpr bool prioritised = !std::is_same_v<Priority, NoPriority>;

  Semiring semiring;
  Priority priority;

  [[nodiscard]] double priority_of(const T& value) const {
    if constexpr (prioritised) return cast<double>(priority({}, value));
    else return 0;
  }
};

/// For a round on several ranks, which folds in what a product has reached. Each array has an item for each such
/// vertex.
struct SettleArgs {
  ValuesView reached;
  const Word* held;  // Whether it has a value so far.
  void* values;      // That value, and then the new one.
  double* priorities;
};

/// A vertex with more edges than this is shared among warps, in pieces of this many.
inline constexpr int kPieceEdges = 256;

/// The stamp of a changed vertex that is on no list, since its turn is far off.
inline constexpr int kShelved = -1;

struct Piece {
  Column vertex;
  int number;
};

/// What one round has to do. Three of these take turns: one is read, one filled and one cleared.
struct RoundTally {
  Key small;  // The vertices to send from that are not cut into pieces: their edges << 31 | their number.
  Offset pieces;
  Offset changed;
  Key lowest;   // The lowest priority among the changed, as a key that rises as the priority falls.
  Key shelved;  // The same among those on the shelf, or higher; 0 if there are none.
};

struct PropagateState {
  RoundTally tallies[3];
  Key arrivals;  // For the barrier.
  Offset rounds;
  Offset edges;
  Offset pulls;
  Offset converged;
  Band band;
  Offset repeated;  // The round's Sending::repeated.
};

struct PropagateArgs {
  OperandView out;    // A, sparse.
  OperandView in;     // Its transpose, if pulls are allowed.
  OperandView start;  // Sparse, with a row for each search.
  Offset items;  // The vertices of all searches. In kernels a "vertex" is one of these: search * vertices + vertex.
  int round_limit;
  int rounds_done;  // Above 0 for a launch that goes on where one ended at its limit.
  bool keep_first;
  bool adapts;
  double width;       // An entry is sent if its priority is within this of the lowest.
  Offset pull_edges;  // A round pulls if it has more edges, or more vertices, to send from.
  Offset pull_vertices;

  // By vertex, all uninitialised.
  ValuesView values;  // In slots of 4 or 8 bytes where they fit.
  int* stamps;        // The round for which the vertex was last listed; 0 while it has no entry; or kShelved.
  int* locks;         // For values of more than 8 bytes.
  void* sent;         // Unless keep_first: the value that the vertex sends...
  int* sent_in;       // ...and the round in which it does.

  // The lists of even and of odd rounds, one after the other.
  Column* small;
  Column* changed;
  Piece* pieces;
  Offset piece_capacity;

  PropagateState* state;  // Zero on entry.

  /// The row of A that an item stands for.
  [[nodiscard]] Column row_of(Offset item) const {
    const auto vertices = static_cast<Word>(out.structure.rows.extent);
    return static_cast<Column>(item < vertices ? item : static_cast<Word>(item) % vertices);
  }
};

}  // namespace rig::detail
