// peel: every level in one cooperative kernel, on the lists of propagate. A is the matrix's stored type.
//
// Rounds    A round sends from the vertices that the last one took, and has one barrier. When there are none, two
//           passes over those that still wait find the next level and take its vertices.
// Writes    `stamps` says where a vertex stands, `changed` lists those that wait, and `sent` has the levels.
// Repeats   Always, if no term raises a value.
#pragma once

#include <algorithm>
#include <limits>

#include "kernels/cuda/atomic_monoid.hpp"
#include "kernels/cuda/propagate/vertex_lists.hpp"

namespace rig::detail::propagate::peeling {

template <class Semiring, class A>
class Peeler {
  using T = typename Semiring::Result;
  static constexpr int kWaiting = 1;
  static constexpr int kTaken = 2;

 public:
  Peeler(const Semiring& semiring, const PropagateArgs& args)
      : semiring_(semiring),
        args_(args),
        queue_(block_storage<Column[kWarpSize][2 * kWarpSize]>()[thread_index() / kWarpSize]) {}

  void start() {
    for (Offset vertex = thread_in_grid(); vertex < args_.items; vertex += grid_size()) args_.stamps[vertex] = 0;
    sync();
    const Offset count = args_.start.structure.offsets[1];
    for (Offset k = thread_in_grid(); k - lane() < count; k += grid_size()) {
      waiting_count_ += std::popcount(ballot(k < count));
      if (k >= count) continue;
      const Column vertex = args_.changed[k] = args_.start.structure.indices[k];
      args_.stamps[vertex] = kWaiting;
      value_of(vertex) = load<T>(args_.start.values, k);
    }
  }

  /// Lists the next level's vertices for this round, or returns false if none waits.
  bool open_level(const RoundLists& lists) {
    Key lowest = 0;
    int kept = 0;
    for (int k = lane(); k - lane() < waiting_count_; k += kWarpSize) {
      const Column vertex = k < waiting_count_ ? waiting(k) : 0;
      const bool waits = k < waiting_count_ && args_.stamps[vertex] == kWaiting;
      const Word waiters = ballot(waits);
      if (waits) {
        waiting(kept + std::popcount(waiters & lanes_below())) = vertex;
        lowest = std::max(lowest, key_of(value_of(vertex)));
      }
      kept += std::popcount(waiters);
    }
    waiting_count_ = kept;
    RoundLists::note_key(&lists.tally().lowest, lowest);
    if (lane() == 0 && kept > 0) lists.tally().changed = 1;
    sync();
    const bool any_waits = lists.tally().changed != 0;
    level_ = static_cast<T>(key_of(0) - lists.tally().lowest);
    for (int k = lane(); k - lane() < waiting_count_; k += kWarpSize) {
      const Column vertex = k < waiting_count_ ? waiting(k) : 0;
      take(k < waiting_count_ && value_of(vertex) <= level_, vertex, lists);
    }
    flush(lists);
    sync();
    return any_waits;
  }

  /// Lists up to a warp's lanes of the vertices that it has taken. For a whole warp.
  void flush(const RoundLists& lists) {
    warp_sync();
    const int count = std::min(queued_, kWarpSize);
    queued_ -= count;
    lists.add_sender(lane() < count, lane() < count ? queue_[queued_ + lane()] : 0);
    warp_sync();
  }

  /// For a whole warp.
  void send(Column source, Offset slot, Offset end, int stride, const RoundLists& next) {
    const AxisView& axis = args_.out.structure.rows;
    for (; ballot(slot < end) != 0; slot += stride) {
      const Column target = slot < end ? args_.out.structure.indices[slot] : 0;
      bool is_due = false;
      if (slot < end && args_.stamps[target] == kWaiting) {
        const T term = semiring_.term(fetch<typename Semiring::Left, A>(args_.out.values, slot),
                                      cast<typename Semiring::Right>(level_),
                                      position_of<Semiring>(axis, axis, {}, {target, source, 0}));
        is_due = semiring_.add(fold(target, term), term) <= level_;
      }
      take(is_due, target, next);
    }
  }

  void finish() const {
    for (Offset vertex = thread_in_grid(); vertex < args_.items; vertex += grid_size()) {
      if (args_.stamps[vertex] == kTaken) value_of(vertex) = static_cast<const T*>(args_.sent)[vertex];
    }
  }

  void sync() const { grid_sync(&args_.state->arrivals); }

 private:
  /// It rises as the value falls.
  static Key key_of(T value) { return static_cast<Key>(std::numeric_limits<T>::max()) - static_cast<Key>(value); }

  /// Each warp has a list of its own, in the places that it filled at the start.
  [[nodiscard]] Column& waiting(int k) const {
    return args_.changed[k / kWarpSize * grid_size() + thread_in_grid() - lane() + k % kWarpSize];
  }
  [[nodiscard]] T& value_of(Offset vertex) const { return *reinterpret_cast<T*>(args_.values.bytes(vertex)); }

  /// Returns the value before.
  [[nodiscard]] T fold(Column vertex, T term) const {
    if constexpr (has_native_atomic<typename Semiring::Add>)
      return fold_natively(semiring_.add, &value_of(vertex), term);
    else return fold_by_swapping(semiring_.add, &value_of(vertex), term);
  }

  /// For a whole warp. Vertices queue up, since the one counter of the lists would otherwise set the pace.
  void take(bool is_due, Column vertex, const RoundLists& lists) {
    const bool is_taken = is_due && atomic_exchange(args_.stamps + vertex, kTaken) == kWaiting;
    const Word takers = ballot(is_taken);
    if (is_taken) {
      static_cast<T*>(args_.sent)[vertex] = level_;
      queue_[queued_ + std::popcount(takers & lanes_below())] = vertex;
    }
    queued_ += std::popcount(takers);
    if (queued_ >= kWarpSize) flush(lists);
  }

  const Semiring& semiring_;
  const PropagateArgs& args_;
  Column* queue_;
  int queued_ = 0;
  int waiting_count_ = 0;
  T level_ = 0;
};

template <class Semiring, class A>
void run(const Semiring& semiring, const PropagateArgs& args) {
  Peeler<Semiring, A> peeler(semiring, args);
  peeler.start();
  for (int round = 0;; ++round) {
    peeler.sync();
    const RoundLists lists(args, round);
    if (thread_in_grid() == 0) RoundLists(args, round + 2).tally() = {};
    if (lists.tally().small == 0 && lists.tally().pieces == 0 && !peeler.open_level(lists)) break;
    lists.for_each_sender(lists.tally(), [&](Column source, Offset slot, Offset end, int stride) {
      peeler.send(source, slot, end, stride, RoundLists(args, round + 1));
    });
    peeler.flush(RoundLists(args, round + 1));
    if (thread_in_grid() == 0) args.state->rounds = round + 1;
  }
  peeler.finish();
}

}  // namespace rig::detail::propagate::peeling
