// How warps go through the products of one row of A with the rows of B: by rising inner index.
// A Slot numbers the slots of B, and so the products of a row too: a Word where that has room, and otherwise a Key.
#pragma once

#include <algorithm>

#include "kernels/cuda/warp.hpp"
#include "kernels/saxpy_args.hpp"

namespace rig::detail {

/// The columns from `low` to `high`.
struct ColumnRange {
  Column low = 0;
  Column high = kNoColumn;
};

/// The slots of a row of B whose columns lie in a range.
template <class Slot>
struct Run {
  Slot begin = 0;
  Word length = 0;

  static Run of(const StructureView& right, Column row, ColumnRange range) {
    const auto begin = static_cast<Slot>(right.offsets[row]);
    const auto length = static_cast<Word>(static_cast<Slot>(right.offsets[row + 1]) - begin);
    if (length == 0 || (range.low == 0 && range.high == kNoColumn)) return {begin, length};
    // Both ends are bisected together, so that their loads overlap, and are the same until the ends part.
    const Column* columns = right.indices;
    Slot first = begin;
    Slot last = begin;
    for (Word left = length; left > 1; left -= left / 2) {
      if (columns[first + left / 2] < range.low) first += left / 2;
      if (columns[last + left / 2] <= range.high) last += left / 2;
    }
    if (columns[first] < range.low) ++first;
    if (columns[last] <= range.high) ++last;
    return {first, static_cast<Word>(last - first)};
  }
};

/// The lane that holds the set bit of this rank, or the last lane.
inline int lane_of_rank(Word votes, int rank) {
  int found = 0;
  RIG_UNROLL
  for (int step = kWarpSize / 2; step > 0; step /= 2) {
    if (std::popcount(votes & (bit_of(found + step) - 1)) <= rank) found += step;
  }
  return found;
}

/// Up to 32 consecutive products of a row, one a lane. Within a run columns differ.
template <class Left, class Right>
struct Stretch {
  Column column;  // kNoColumn for a lane without a product.
  Word run_ends;  // The lanes that have the last product of a run; none if the stretch lies within one.
  Left left;
  Right right;
};

/// The stretches that a warp loads before it uses any.
inline constexpr int kInFlight = 4;

/// The warps that take a row together, and this one's place among them.
struct Team {
  int size = 1;
  int member = 0;

  /// The shuffle shows the compiler that the lanes agree, so it need not guard against their parting.
  static Team of_block() { return {block_size() / kWarpSize, shuffle(thread_index() / kWarpSize, 0)}; }
};

inline Offset warp_in_grid() { return block_index() * Team::of_block().size + Team::of_block().member; }

/// A row of A.
struct Entries {
  Offset first;
  int count;

  static Entries of(const StructureView& left, Offset row) {
    return {left.offsets[row], static_cast<int>(left.offsets[row + 1] - left.offsets[row])};
  }
};

/// A value that is stored as `Stored`, cast to T: `fetch` without 64-bit arithmetic on a narrow slot.
template <class T, class Stored, class Slot>
T fetch_slot(const ValuesView& values, Slot slot) {
  if constexpr (std::is_same_v<T, Ignored>) return {};
  else return cast<T>(static_cast<const Stored*>(values.data)[slot & static_cast<Slot>(values.slot_mask)]);
}

/// Items that are numbered through the lanes, of which those without any come last. Finds the owners of 32 at a time.
template <class Number>
class Owners {
 public:
  struct Found {
    int owner;  // Of this lane's item.
    Word ends;  // The lanes whose item is its owner's last.
  };

  /// This lane's items come before `end`, and the first to be looked for is `start`.
  Owners(Number end, Number start) : to_last_(end - 1 - start), ended_(std::popcount(ballot(end <= start))) {}

  Found next() {
    const Word ends = warp_or(to_last_ < kWarpSize ? Word{1} << to_last_ : 0);
    const int owner = ended_ + std::popcount(ends & lanes_below());
    ended_ += std::popcount(ends);
    to_last_ -= kWarpSize;
    return {owner & (kWarpSize - 1), ends};
  }

 private:
  Number to_last_;
  int ended_;
};

/// A warp's runs for the first 32 of some entries of A. `Factors` has left(slot of A) and right(slot of B).
/// Both ways to visit them call visit(kInFlight stretches) with all lanes, by rising inner index, for this member's
/// share.
template <class Slot, class Factors>
class Runs {
 public:
  Runs(const StructureView& left, const StructureView& right, Entries entries, ColumnRange range,
       const Factors& factors)
      : columns_(right.indices), factors_(factors) {
    if (lane() < entries.count) run_ = Run<Slot>::of(right, left.indices[entries.first + lane()], range);
    const Word having = ballot(run_.length > 0);
    count_ = std::popcount(having);
    int entry = lane();
    if ((having & (having + 1)) != 0) {  // Empty runs go to the end.
      entry = lane_of_rank(having, lane());
      run_ = {shuffle(run_.begin, entry), shuffle(run_.length, entry)};
      if (lane() >= count_) run_.length = 0;
    }
    left_ = factors.left(entries.first + (lane() < count_ ? entry : 0));
    products_ = warp_prefix<Slot>(run_.length);
  }

  [[nodiscard]] Slot products() const { return products_.total; }
  /// Of the runs that are not empty.
  [[nodiscard]] bool mean_reaches(int length) const { return products() >= static_cast<Slot>(length * count_); }

  /// Every stretch but the last is full.
  template <class Visit>
  void visit_end_to_end(Team team, const Visit& visit) const {
    constexpr Slot kBatch = kInFlight * kWarpSize;
    const Slot origin = run_.begin - products_.before;
    RIG_ROLLED
    for (Slot start = team.member * kBatch; start < products(); start += team.size * kBatch) {
      Stretch<Left, Right> stretches[kInFlight];
      Owners<Slot> owners(products_.before + run_.length, start);
      RIG_UNROLL
      for (int k = 0; k < kInFlight; ++k) {
        const auto [owner, ends] = owners.next();
        const Slot number = start + k * kWarpSize + lane();
        stretches[k] = load(number < products(), shuffle(origin, owner) + number, ends, shuffle(left_, owner));
      }
      visit(stretches);
    }
  }

  /// Each run has stretches of its own. That leaves lanes idle, but a stretch takes fewer steps: the lanes work out
  /// where 32 of them lie, and then pass that round.
  template <class Visit>
  void visit_one_by_one(Team team, const Visit& visit) const {
    const Word pieces = (run_.length + kWarpSize - 1) / kWarpSize;
    const auto [before, total] = warp_prefix(pieces);
    const Word share = (total + team.size * kInFlight - 1) / (team.size * kInFlight) * kInFlight;
    const Word end = std::min(total, (team.member + 1) * share);
    RIG_ROLLED
    for (Word start = team.member * share; start < end; start += kWarpSize) {
      const int owner = Owners<Word>(before + pieces, start).next().owner;
      const Word skipped = (start + lane() - shuffle(before, owner)) * kWarpSize;
      const Slot first = shuffle(run_.begin, owner) + skipped;
      const Word length = shuffle(run_.length, owner);
      const Word rest = start + lane() < end ? length - skipped : 0;
      const Left left = shuffle(left_, owner);
      const auto count = static_cast<int>(std::min<Word>(end - start, kWarpSize));
      RIG_ROLLED
      for (int piece = 0; piece < count; piece += kInFlight) {
        Stretch<Left, Right> stretches[kInFlight];
        RIG_UNROLL
        for (int k = 0; k < kInFlight; ++k) {
          const bool exists = static_cast<Word>(lane()) < shuffle(rest, piece + k);
          stretches[k] = load(exists, shuffle(first, piece + k) + lane(), 0, shuffle(left, piece + k));
        }
        visit(stretches);
      }
    }
  }

 private:
  using Left = typename Factors::Left;
  using Right = typename Factors::Right;

  /// An idle lane reads B's first slot, which takes fewer steps than reading nothing.
  [[nodiscard]] Stretch<Left, Right> load(bool exists, Slot slot, Word run_ends, const Left& left) const {
    if (!exists) slot = 0;
    const Column column = columns_[slot];
    return {exists ? column : kNoColumn, run_ends, left, factors_.right(slot)};
  }

  const Column* columns_;
  const Factors& factors_;
  Run<Slot> run_;
  Left left_;
  int count_;
  Prefix<Slot> products_;
};

/// The products of some entries of A that fall in a range.
struct RowProducts {
  const StructureView& left;
  const StructureView& right;
  Entries entries;
  ColumnRange range;
  const SaxpyLimits& limits;
};

/// A team shares out the products, and visits them as Runs does.
template <class Slot, class Factors, class Visit>
void for_each_stretch(const RowProducts& of, Team team, const Factors& factors, const Visit& visit) {
  Entries entries = of.entries;
  if (team.size > 1 && entries.count >= of.limits.own_entries * team.size) {
    const int each = (entries.count - 1) / team.size + 1;
    entries = {entries.first + Offset{team.member} * each, std::min(each, entries.count - team.member * each)};
    team = {};
  }
  for (; entries.count > 0; entries = {entries.first + kWarpSize, entries.count - kWarpSize}) {
    const Runs<Slot, Factors> runs(of.left, of.right, entries, of.range, factors);
    if (runs.mean_reaches(of.limits.long_run)) runs.visit_one_by_one(team, visit);
    else runs.visit_end_to_end(team, visit);
  }
}

}  // namespace rig::detail
