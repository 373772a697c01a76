// Sets of slots on the device, and their ranks, which turn a set into a compaction.
#pragma once

#include <atomic>
#include <memory>

#include "graphblas/runtime/device.hpp"
#include "kernels/portable/bits.hpp"

namespace rig::detail {

inline constexpr Offset kUnknown = -1;

/// Says which slots hold an entry, and remembers how many do once that has been asked.
class BitSet {
 public:
  BitSet(Array<Word> words, Offset count) : words_(std::move(words)), count_(count) {}

  [[nodiscard]] const Array<Word>& words() const { return words_; }
  /// Waits for the device the first time.
  Offset count(Device& device) const;
  [[nodiscard]] Offset known_count() const { return count_; }
  /// For whoever has counted or changed the bits. May be kUnknown.
  void set_count(Offset count) const { count_ = count; }

 private:
  Array<Word> words_;
  mutable std::atomic<Offset> count_;
};

/// Null holds every slot.
using Presence = std::shared_ptr<const BitSet>;

inline Presence make_presence(Array<Word> words, Offset count = kUnknown) {
  return std::make_shared<const BitSet>(std::move(words), count);
}

inline Word* words_of(const Presence& presence) { return presence ? presence->words().data() : nullptr; }

/// A new set of `size` slots. Never null.
Presence combine(Device& device, Offset size, const Presence& first, bits::Logic logic, const Presence& second);

/// Makes the set one that exists and that nobody shares, so that its bits may be changed.
void make_writable(Device& device, Offset size, Presence& presence);

/// Null `words` stand for every slot.
struct Ranks {
  Array<Word> words;
  Array<Offset> before;

  [[nodiscard]] RanksView view() const { return {words, before}; }
  operator RanksView() const { return view(); }
  /// The number of set bits. Waits for the device.
  [[nodiscard]] Offset total(Device& device) const { return device.read(before + words.size()); }
};

Ranks rank_bits(Device& device, Array<Word> words);

}  // namespace rig::detail
