// propagate: every round in one cooperative kernel. A is the matrix's stored type.
//
// Mapping   A push gives each vertex a team of lanes, and each piece of a hub a warp. A pull gives each vertex a lane
//           for its first edges, and the warp for the rest.
// Rounds    With keep_first, a value never changes once it can be sent, so a round has one barrier. Otherwise a pass
//           and a barrier come first, to fix the values that are sent and to hold the far ones back.
//           Where the band adapts and the list of those outgrows the grid, the very far ones leave it for the shelf.
//           After a pull that keeps the first value, `changed` and `lowest` count the vertices found and their edges.
// Pauses    All that a round leaves lies in memory, so the kernel can end between two and be launched again.
// Requires  An idempotent monoid. Values start from its identity, except under `any`.
// Repeats   A round that pulls does, bit for bit; one that pushes, only if the order of the terms cannot matter.
#pragma once

#include <algorithm>

#include "kernels/cuda/atomic_monoid.hpp"
#include "kernels/cuda/propagate/vertex_lists.hpp"

namespace rig::detail::propagate::rounds {

template <class Spread, class A>
class Round {
  using Semiring = typename Spread::Semiring;
  using T = typename Spread::T;
  static constexpr int kInFlight = 4;
  static constexpr int kShelvedWidths = 256;
  static constexpr bool kTakesAny = Semiring::Add::stop == Stop::at_once;

 public:
  Round(const Spread& spread, const PropagateArgs& args, int number) : spread_(spread), args_(args), number_(number) {}

  /// Round 0 clears every vertex...
  void clear() const {
    if (Spread::prioritised && thread_in_grid() == 0) args_.state->band = Band(args_.width);
    for (Offset vertex = thread_in_grid(); vertex < vertices(); vertex += grid_size()) {
      args_.stamps[vertex] = 0;
      if (!keeps_first()) args_.sent_in[vertex] = 0;
      if constexpr (!kTakesAny) value_of(vertex) = spread_.semiring.add.identity;
      if constexpr (!kTakesAny && sizeof(T) > 8) args_.locks[vertex] = 0;
    }
  }

  /// ...and then lets the starting entries arrive.
  void start() {
    const StructureView& given_at = args_.start.structure;
    const Offset count = given_at.offsets[given_at.rows.extent];
    for (Offset k = thread_in_grid(); k - lane() < count; k += grid_size()) {
      const Sum<T> given = k < count ? Sum<T>{load<T>(args_.start.values, k), true} : Sum<T>{};
      arrive(k < count ? static_cast<Column>(given_at.row_of(k) * given_at.columns.extent + given_at.indices[k]) : 0,
             given, false);
    }
  }

  /// Sends the changed entries that are near, and hands the others on.
  void select() {
    const RoundLists lists(args_, number_);
    const RoundTally tally = lists.tally();
    const Band& band = args_.state->band;
    const double limit = RoundLists::lowest_in(tally) + band.width();
    // The shelf has no list, so a round that needs it looks at every vertex.
    const bool clears_shelf = has_shelf(tally) && !(RoundLists::priority_of(tally.shelved) > limit);
    const bool shelves = adapts() && !clears_shelf && tally.changed > grid_size();
    const double horizon = limit + kShelvedWidths * band.width();
    const Offset count = clears_shelf ? vertices() : tally.changed;
    Key shelved = has_shelf(tally) && !clears_shelf && thread_in_grid() == 0 ? tally.shelved : 0;
    Offset repeated = 0;
    for (Offset k = thread_in_grid(); k - lane() < count; k += grid_size()) {
      const Column vertex = k >= count ? 0 : clears_shelf ? static_cast<Column>(k) : lists.changed()[k];
      const bool waits = k < count && (!clears_shelf || args_.stamps[k] == kShelved || args_.stamps[k] == number_);
      const bool is_repeat = adapts() && waits && band.repeat(args_.sent_in[vertex]);
      const double priority = waits ? spread_.priority_of(value_of(vertex)) : 0;
      const bool held = Spread::prioritised && waits && priority > limit;
      const bool far = held && shelves && priority > horizon;
      if (held) {
        hold(vertex, far, RoundLists::key_of(priority), shelved);
      } else if (waits) {
        static_cast<T*>(args_.sent)[vertex] = value_of(vertex);
        args_.sent_in[vertex] = number_;
        if (clears_shelf) args_.stamps[vertex] = number_;
      }
      if constexpr (Spread::prioritised) next().add_changed(held && !far, vertex);
      const Offset edges = lists.add_sender(waits && !held, vertex);
      if (is_repeat) repeated += edges;
    }
    if constexpr (Spread::prioritised) RoundLists::note_key(&next().tally().shelved, shelved);
    note_repeated(repeated);
  }

  /// After the barrier that follows `select`. It is left to the thread that is last to get edges.
  void adapt_band(const RoundTally& tally, Offset edges) const {
    if (!adapts() || thread_in_grid() != grid_size() - 1) return;
    PropagateState& state = *args_.state;
    state.band.adapt({number_, RoundLists::lowest_in(tally), edges, state.repeated});
    state.repeated = 0;
  }

  void push(const RoundTally& tally, Offset edges) {
    // In a round this small, a look before each atomic would only add to the latency.
    const bool look = edges > grid_size();
    RoundLists(args_, number_).for_each_sender(tally, [&](Column source, Offset slot, Offset end, int stride) {
      send(source, slot, end, stride, look);
    });
  }

  void pull() {
    constexpr int kProbes = 16;
    const Offset* offsets = args_.in.structure.offsets;
    Offset found = 0;
    Offset found_edges = 0;
    for (Offset vertex = thread_in_grid(); vertex - lane() < vertices(); vertex += grid_size()) {
      const bool wanted = vertex < vertices() && (!keeps_first() || args_.stamps[vertex] == 0);
      const Column row = args_.row_of(wanted ? vertex : 0);
      const Offset begin = wanted ? offsets[row] : 0;
      const Offset end = wanted ? offsets[row + 1] : 0;
      Sum<T> sum{};
      for (Offset slot = begin; slot < std::min(end, begin + kProbes) && !sum.finished(add()); slot += kInFlight) {
        receive(sum, vertex, slot, end, 1);
      }
      for_each_voter(end > begin + kProbes && !sum.finished(add()), [&](int owner) {
        const Offset last = shuffle(end, owner);
        Sum<T> rest{};
        for (Offset slot = shuffle(begin, owner) + kProbes + lane(); slot - lane() < last && !any_finished(rest, add());
             slot += Offset{kInFlight} * kWarpSize) {
          if (slot < last) receive(rest, vertex - lane() + owner, slot, last, kWarpSize);
        }
        rest = sum_across(rest, add());
        if (lane() == owner) sum.include(add(), rest);
      });
      if (!keeps_first()) {
        arrive(static_cast<Column>(vertex), sum, false);
      } else if (sum.exists) {
        value_of(vertex) = sum.value;
        args_.stamps[vertex] = number_ + 1;
        ++found;
        found_edges += args_.out.structure.offsets[row + 1] - args_.out.structure.offsets[row];
      }
    }
    // The next round is likely to pull too, and then needs no lists: only their sizes, to choose by.
    found = warp_prefix(found).total;
    found_edges = warp_prefix(found_edges).total;
    if (lane() != 0 || found == 0) return;
    atomic_add(&next().tally().changed, found);
    atomic_add(&next().tally().lowest, static_cast<Key>(found_edges));
  }

  /// Makes the lists that a pull has left out.
  void list_senders() const {
    const RoundLists lists(args_, number_);
    for (Offset vertex = thread_in_grid(); vertex - lane() < vertices(); vertex += grid_size()) {
      lists.add_sender(vertex < vertices() && args_.stamps[vertex] == number_, static_cast<Column>(vertex));
    }
  }

  /// Returns the edges that this thread has followed.
  [[nodiscard]] Offset finish() const {
    if constexpr (Spread::prioritised) RoundLists::note_key(&next().tally().lowest, lowest_);
    return edges_;
  }

  [[nodiscard]] bool keeps_first() const { return kTakesAny || args_.keep_first; }
  static bool has_shelf(const RoundTally& tally) { return Spread::prioritised && tally.shelved != 0; }

 private:
  [[nodiscard]] bool adapts() const { return Spread::prioritised && args_.adapts; }
  [[nodiscard]] Offset vertices() const { return args_.items; }
  [[nodiscard]] const auto& add() const { return spread_.semiring.add; }
  [[nodiscard]] RoundLists next() const { return {args_, number_ + 1}; }
  [[nodiscard]] T& value_of(Offset vertex) const { return *reinterpret_cast<T*>(args_.values.bytes(vertex)); }

  [[nodiscard]] T sent_by(Offset source) const {
    return keeps_first() ? value_of(source) : static_cast<const T*>(args_.sent)[source];
  }
  [[nodiscard]] T term(const ValuesView& edges, Offset slot, const T& sent, Offset source, Offset target) const {
    const AxisView& axis = args_.out.structure.rows;
    return spread_.semiring.term(
        fetch<typename Semiring::Left, A>(edges, slot), cast<typename Semiring::Right>(sent),
        position_of<Semiring>(axis, axis, {}, {args_.row_of(target), args_.row_of(source), 0}));
  }

  void note_priority(const T& value) {
    if constexpr (Spread::prioritised) lowest_ = std::max(lowest_, RoundLists::key_of(spread_.priority_of(value)));
  }

  /// Keeps a vertex waiting: for the next round, or if it is far on the shelf, whose key is `shelved`.
  void hold(Column vertex, bool far, Key key, Key& shelved) {
    args_.stamps[vertex] = far ? kShelved : number_ + 1;
    if (far) shelved = std::max(shelved, key);
    else lowest_ = std::max(lowest_, key);
  }

  /// For a whole warp.
  void note_repeated(Offset edges) const {
    if (!adapts() || ballot(edges > 0) == 0) return;
    const Offset total = warp_prefix(edges).total;
    if (lane() == 0) atomic_add(&args_.state->repeated, total);
  }

  void send(Column source, Offset slot, Offset end, int stride, bool look) {
    const T sent = slot < end ? sent_by(source) : T{};
    const Column search = source - args_.row_of(source);
    for (; ballot(slot < end) != 0; slot += stride) {
      Sum<T> arriving{};
      Column target = 0;
      if (slot < end) {
        target = search + args_.out.structure.indices[slot];
        arriving = {term(args_.out.values, slot, sent, source, target), true};
        ++edges_;
      }
      arrive(target, arriving, look);
    }
  }

  /// Looks along kInFlight edges into a target at once. The first of them lies before `end`.
  void receive(Sum<T>& sum, Offset target, Offset first, Offset end, int stride) {
    const int* rounds = keeps_first() ? args_.stamps : args_.sent_in;
    const auto search = static_cast<Column>(target - args_.row_of(target));
    Column sources[kInFlight];
    Word sending = 0;
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k)
      sources[k] = search + args_.in.structure.indices[std::min(first + Offset{k} * stride, end - 1)];
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k) sending |= rounds[sources[k]] == number_ ? bit_of(k) : 0;
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k) {
      const Offset slot = first + Offset{k} * stride;
      if (slot >= end || !has_bit(&sending, k) || sum.finished(add())) continue;
      sum.include(add(), term(args_.in.values, slot, sent_by(sources[k]), sources[k], target));
      ++edges_;
    }
  }

  /// Folds a term into its vertex, and lists the vertex if that is the round's first change to it. For a whole warp.
  void arrive(Column vertex, const Sum<T>& arriving, bool look) {
    int* stamp = args_.stamps + vertex;
    bool fresh = false;
    if (keeps_first()) {
      if (arriving.exists) {
        int seen = look ? *stamp : 0;  // A stale zero only costs an atomic that was not needed.
        if (seen == 0) seen = atomic_compare_and_swap(stamp, 0, number_ + 1);
        fresh = seen == 0;
        if (kTakesAny && fresh) value_of(vertex) = arriving.value;
        else if (!kTakesAny && (fresh || seen == number_ + 1)) improve(vertex, arriving.value);
      }
      next().add_sender(fresh, vertex);
      return;
    }
    if (arriving.exists) {
      // A term that the identity absorbs changes no value, but does make an entry where there is none.
      const bool absorbed = unchanged(add()(add().identity, arriving.value), add().identity);
      const bool changed = improve(vertex, arriving.value) || (absorbed && *stamp == 0);
      fresh = changed && atomic_max(stamp, number_ + 1) <= number_;
      if (changed) note_priority(arriving.value);
    }
    next().add_changed(fresh, vertex);
  }

  /// Returns whether the value changed.
  bool improve(Column vertex, const T& arriving) {
    if constexpr (kTakesAny) {
      return false;
    } else if constexpr (sizeof(T) <= 8) {
      const T old = fold_by_swapping(add(), args_.values.bytes(vertex), arriving, false);
      return !unchanged(add()(old, arriving), old);
    } else {
      // What the vertex last sent stays fixed through a round, so it can turn most terms away without the lock.
      if (!keeps_first() && args_.sent_in[vertex] != 0 && unchanged(add()(sent_by(vertex), arriving), sent_by(vertex)))
        return false;
      for (unsigned wait = 32; atomic_compare_and_swap(args_.locks + vertex, 0, 1) != 0;
           wait = std::min(2 * wait, 1U << 14))
        back_off(wait);
      memory_fence();
      const T old = value_of(vertex);
      const T sum = add()(old, arriving);
      const bool changed = !unchanged(sum, old);
      if (changed) value_of(vertex) = sum;
      memory_fence();
      atomic_and(args_.locks + vertex, 0);
      return changed;
    }
  }

  const Spread& spread_;
  const PropagateArgs& args_;
  int number_;
  Key lowest_ = 0;
  Offset edges_ = 0;
};

/// Round 0, unless an earlier launch ran it. Returns this thread's edges.
template <class Spread, class A>
Offset open(const Spread& spread, const PropagateArgs& args) {
  if (args.rounds_done > 0) return 0;
  Round<Spread, A> opening(spread, args, 0);
  opening.clear();
  grid_sync(&args.state->arrivals);
  opening.start();
  return opening.finish();
}

template <class Spread, class A>
void run(const Spread& spread, const PropagateArgs& args) {
  PropagateState& state = *args.state;
  Offset edges = open<Spread, A>(spread, args);

  for (int number = args.rounds_done + 1;; ++number) {
    grid_sync(&state.arrivals);
    Round<Spread, A> round(spread, args, number);
    RoundTally tally = state.tallies[number % 3];
    const bool waiting = tally.changed > 0 || Round<Spread, A>::has_shelf(tally);
    const bool converged = !waiting && (!round.keeps_first() || (tally.small == 0 && tally.pieces == 0));
    if (converged || number > args.round_limit) {
      if (thread_in_grid() == 0) {
        state.rounds = number - 1;
        state.converged = converged ? 1 : 0;
      }
      break;
    }
    if (thread_in_grid() == 0) state.tallies[(number + 2) % 3] = {};
    const auto crowded = [&](Offset vertices, Offset leaving) {
      return leaving > args.pull_edges || vertices > args.pull_vertices;
    };
    bool pulls = round.keeps_first() && tally.changed > 0 && crowded(tally.changed, static_cast<Offset>(tally.lowest));
    if (!pulls && waiting) {
      if (round.keeps_first()) round.list_senders();
      else round.select();
      grid_sync(&state.arrivals);
      tally = state.tallies[number % 3];
    }
    const Offset small = RoundLists::count_in(tally.small);
    const Offset small_edges = RoundLists::edges_in(tally.small);
    const Offset leaving = small_edges + tally.pieces * kPieceEdges;
    round.adapt_band(tally, leaving);
    pulls = pulls || crowded(small, leaving);
    if (pulls) round.pull();
    else round.push(tally, leaving);
    if (pulls && thread_in_grid() == 0) ++state.pulls;
    edges += round.finish();
  }
  edges = warp_prefix(edges).total;
  if (lane() == 0 && edges > 0) atomic_add(&state.edges, edges);
}

}  // namespace rig::detail::propagate::rounds
