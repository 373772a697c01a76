// Gives equal items equal numbers, from many threads at once.
#pragma once

#include <atomic>
#include <bit>
#include <limits>
#include <new>
#include <utility>
#include <vector>

#include "graphblas/runtime/parallel.hpp"
#include "kernels/views.hpp"

namespace rig::detail::io {

inline constexpr Offset kNeverSeen = std::numeric_limits<Offset>::max();

/// An open-addressing hash table of items that have `hash()` and `==`. The numbers depend on the threads' timing and
/// may have gaps, so the caller orders the records afterwards.
/// 2^23 draws of 2^20 ids take it 115 ms on 16 threads, and std::unordered_map 350 ms. TBB's concurrent map would
/// bring a second pool of threads.
template <class Item>
class Interner {
 public:
  struct Record {
    Item item;
    Offset first = kNeverSeen;  // The lowest place that it was seen at.
  };

  /// Makes room for this many calls of `number`, none of which may be running.
  void reserve(Offset calls) {
    const Offset most = count_ + calls;
    if (most > std::numeric_limits<Column>::max()) throw std::bad_alloc();
    if (most > std::ssize(records_)) records_.resize(most + most / 8);
    if (2 * most <= std::ssize(slots_)) return;
    const std::vector<Key> old = std::exchange(slots_, std::vector<Key>(std::bit_ceil(static_cast<Key>(2 * most))));
    parallel_for(std::ssize(old), 1 << 14, [&](Offset begin, Offset end) {
      for (Offset k = begin; k < end; ++k) {
        Key seen = 0;
        for (Key probe = old[k] >> 32; old[k] != 0 && !slot(probe).compare_exchange_strong(seen, old[k]); ++probe)
          seen = 0;
      }
    });
  }

  /// These two, one after the other, ask for the memory that `number` will read.
  void prefetch_slot(const Item& item) const { __builtin_prefetch(&slots_[item.hash() & (slots_.size() - 1)]); }
  void prefetch_record(const Item& item) {
    const Key held = slot(item.hash()).load(std::memory_order_relaxed);
    if (held == 0) return;
    __builtin_prefetch(&records_[number_in(held)].item);
    __builtin_prefetch(&records_[number_in(held)].first);
  }

  Index number(const Item& item, Offset place) {
    const std::uint32_t hash = item.hash();
    Index own = -1;
    for (Key probe = hash;; ++probe) {
      Key held = slot(probe).load(std::memory_order_acquire);
      if (held == 0) {
        if (own < 0) records_[own = count_++].item = item;
        if (slot(probe).compare_exchange_strong(held, Key{hash} << 32 | (own + 1))) return seen_at(own, place);
      }
      const Index found = number_in(held);
      if (held >> 32 == hash && records_[found].item == item) return seen_at(found, place);
    }
  }

  /// By number.
  std::vector<Record> take_records() && {
    records_.resize(count_);
    return std::move(records_);
  }

 private:
  static Index number_in(Key held) { return Index{static_cast<std::uint32_t>(held)} - 1; }
  std::atomic_ref<Key> slot(Key probe) { return std::atomic_ref(slots_[probe & (slots_.size() - 1)]); }

  Index seen_at(Index number, Offset place) {
    const std::atomic_ref first(records_[number].first);
    Offset known = first.load(std::memory_order_relaxed);
    while (place < known && !first.compare_exchange_weak(known, place, std::memory_order_relaxed)) continue;
    return number;
  }

  std::vector<Key> slots_;  // A hash above its number plus one; or zero.
  std::vector<Record> records_;
  alignas(64) std::atomic<Offset> count_ = 0;
};

}  // namespace rig::detail::io
