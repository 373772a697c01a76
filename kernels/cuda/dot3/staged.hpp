// dot3, staged bucket: one row of A against many rows of Bt.
//
// Mapping   A block takes kStagedEntries consecutive mask entries, row by row. It stages the row of A in shared memory,
//           and teams of 8 lanes then stream one partner each past it.
// Requires  As in dot.hpp; BucketLimits::staged_bytes() of shared memory.
// Cost      O(right) for each entry, and O(left) for each row in the block.
// Repeats   Bit for bit.
#pragma once

#include "kernels/cuda/dot3/by_entry.hpp"

namespace rig::detail::dot3::staged {

inline constexpr int kTeam = 8;
inline constexpr int kWords = kStagedEntries / kWordBits;

/// A row as two bitmaps. The window is exact, and lies at one end of the row. The other columns are hashed into the
/// filter, and a hit there is confirmed by bisecting the row.
class StagedRow {
 public:
  StagedRow(const BucketLimits& limits, const by_entry::Row& row)
      : bits_(reinterpret_cast<Word*>(shared_memory())),
        places_(reinterpret_cast<std::uint16_t*>(bits_ + (limits.window_bits + limits.filter_bits) / kWordBits)),
        window_(limits.window_bits),
        filter_mask_(limits.filter_bits - 1),
        columns_(row.columns),
        length_(row.length) {
    const Column highest = columns_[length_ - 1];
    lowest_ = columns_[0];
    const bool at_top = limits.window_at_top(columns_, length_);
    low_ = at_top ? highest - (limits.window_bits - 1) : lowest_;
    anchor_ = at_top ? std::max(length_ - limits.window_bits, 0) : 0;
  }

  [[nodiscard]] Column lowest() const { return lowest_; }

  static void clear_all(const BucketLimits& limits) {
    auto* bits = reinterpret_cast<Word*>(shared_memory());
    for (int k = thread_index(); k < (limits.window_bits + limits.filter_bits) / kWordBits; k += block_size())
      bits[k] = 0;
  }

  void stage() const {
    for (int k = thread_index(); k < length_; k += block_size()) {
      const Word bit = bit_for(columns_[k]);
      set_bit(bits_, bit);
      if (bit < window_ && (k == 0 || word_of(bit_for(columns_[k - 1])) != word_of(bit))) {
        places_[word_of(bit)] = static_cast<std::uint16_t>(k - anchor_);
      }
    }
  }

  void unstage() const {
    for (int k = thread_index(); k < length_; k += block_size())
      atomic_and(bits_ + word_of(bit_for(columns_[k])), Word{0});
  }

  /// Calls found(place in the row) if the row has this column.
  template <class Found>
  void look_up(Column column, const Found& found) const {
    const Word bit = bit_for(column);
    const Word word = bits_[bit / kWordBits];
    if ((word & bit_of(bit)) == 0) return;
    if (bit < window_) {
      found(anchor_ + places_[bit / kWordBits] + std::popcount(word & (bit_of(bit) - 1)));
    } else if (const Offset place = find_sorted(columns_, 0, length_, column); place != kAbsent) {
      found(place);
    }
  }

 private:
  [[nodiscard]] Word bit_for(Column column) const {
    const Word within = static_cast<Word>(column) - static_cast<Word>(low_);
    return within < window_ ? within : window_ + (static_cast<Word>(column) & filter_mask_);
  }

  Word* bits_;
  std::uint16_t* places_;  // For each word of the window, the place of its first column in the row, less anchor_.
  Word window_;
  Word filter_mask_;
  const Column* columns_;
  int length_;
  Column lowest_;
  Column low_;
  int anchor_;
};

/// One lane's share of a partner, in aligned loads of four columns, from its end down to the staged row's first column.
template <class Semiring, class A, class B>
void stream_partner(by_entry::Pairing<Semiring, A, B>& pairing, const StagedRow& staged) {
  constexpr int kWidth = sizeof(Quad) / sizeof(Column);
  const by_entry::Row& partner = pairing.right;
  const auto length = static_cast<unsigned>(partner.length);
  const int last = partner.length - 1 - static_cast<int>((partner.begin + partner.length - 1) % kWidth);
  for (int first = last - kWidth * (lane() % kTeam); first > -kWidth && !pairing.finished(); first -= kWidth * kTeam) {
    const Quad quad = *reinterpret_cast<const Quad*>(partner.columns + first);
    RIG_UNROLL
    for (int k = 0; k < kWidth; ++k) {
      if (static_cast<unsigned>(first + k) >= length) continue;
      const auto column = static_cast<Column>(quad.words[k]);
      staged.look_up(column, [&](Offset place) { pairing.include(place, first + k, column); });
    }
    if (static_cast<Column>(quad.words[0]) <= staged.lowest()) break;
  }
}

/// The first of the block's entries from `from` on that is in the bucket, or kStagedEntries.
inline int next_member(const Word* members, int from) {
  for (int word = from / kWordBits; word < kWords; ++word) {
    const Word rest = members[word] & (word == from / kWordBits ? ~(bit_of(from) - 1) : ~Word{0});
    if (rest != 0) return word * kWordBits + std::countr_zero(rest);
  }
  return kStagedEntries;
}

template <class Semiring, class A, class B>
void shared_rows(const Semiring& semiring, const DotArgs& args) {
  const Offset origin = block_index() * kStagedEntries;
  auto& members = block_storage<Word[kWords]>();
  for (int k = thread_index(); k < kStagedEntries; k += block_size()) {
    const Word word = ballot(by_entry::is_in(Bucket::staged, args, origin + k));
    if (lane() == 0) members[word_of(k)] = word;
  }
  block_sync();
  int begin = next_member(members, 0);
  if (begin < kStagedEntries) StagedRow::clear_all(args.limits);

  Sum<typename Semiring::Result> total{};  // If only the sum matters.
  while (begin < kStagedEntries) {
    const Offset row = args.mask.row_of(origin + begin);
    const int end = static_cast<int>(std::min<Offset>(args.mask.end(row) - origin, kStagedEntries));
    const StagedRow staged(args.limits, {args.left.structure, row});
    block_sync();
    staged.stage();
    block_sync();
    for (int k = begin + thread_index() / kTeam; k - lane() / kTeam < end; k += block_size() / kTeam) {
      Sum<typename Semiring::Result> sum{};
      if (k < end && has_bit(members, k)) {
        by_entry::Pairing<Semiring, A, B> pairing(semiring, args, {row, args.mask.indices[origin + k]});
        stream_partner(pairing, staged);
        sum = pairing.sum;
      }
      if (args.summed) {
        total.include(semiring.add, sum);
        continue;
      }
      sum = sum_across(sum, semiring.add, kTeam);
      if (!sum.exists || lane() % kTeam != 0) continue;
      static_cast<typename Semiring::Result*>(args.values)[origin + k] = sum.value;
      set_bit(args.alive, origin + k);
    }
    begin = next_member(members, end);
    if (begin == kStagedEntries) break;
    block_sync();
    staged.unstage();
  }
  if (args.summed) by_entry::deliver_summed(args, semiring.add, word_of(origin + thread_index()), total);
}

}  // namespace rig::detail::dot3::staged
