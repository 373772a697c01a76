// SpMM for rows of very different lengths: Y(i,:) = A(i,:) X, for a full X.
//
// The slots of A are cut into equal tiles, whatever rows they are in. The tiles of one block make a strip.
#pragma once

#include <algorithm>

#include "kernels/cuda/dense/spmm_terms.hpp"

namespace rig::detail::dense::spmm_tiles {

/// The next kWordBits entries of a tile, in shared memory. The gap spreads the groups over the banks.
template <class A>
struct Chunk {
  static constexpr bool kHasValues = !std::is_same_v<A, Ignored> && sizeof(A) <= kMostStagedBytes;

  Column inner[kWordBits];
  std::conditional_t<kHasValues, A, Ignored> values[kWordBits];
  Quad gap;
};

/// The warp fills a chunk for each of its groups, with whole cache lines. `slot` is where the first group's begins.
template <class A>
void stage(Chunk<A>* chunks, const SpmmArgs& args, Offset slot) {
  static_assert(sizeof(Chunk<A>) == chunk_bytes(sizeof(A)));
  const int groups = kWarpSize >> args.lane_bits;
  warp_sync();
  RIG_ROLLED
  for (int first = 0; first < groups; first += kInFlight) {
    Column inner[kInFlight] = {};
    A values[kInFlight] = {};
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k) {
      if (first + k >= groups) break;
      const Offset from = std::min(slot + (Offset{first + k} << args.tile_bits) + lane(), args.slots - 1);
      inner[k] = load_once(args.matrix.structure.indices + from);
      if constexpr (Chunk<A>::kHasValues) values[k] = load_once(&args.matrix.values.at<A>(from));
    }
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k) {
      if (first + k >= groups) break;
      chunks[first + k].inner[lane()] = inner[k];
      if constexpr (Chunk<A>::kHasValues) chunks[first + k].values[lane()] = values[k];
    }
  }
  warp_sync();
}

/// How much of a tile belongs to the row that was open before it.
enum class Continued : std::uint8_t { nothing, part, all };

/// One lane's way through its tile.
template <class Semiring, class A, class X, class Form>
class Tile {
 public:
  using Result = typename Semiring::Result;
  using LaneTerms = Terms<Semiring, A, X, Form>;
  static constexpr int kColumns = LaneTerms::kColumns;

  Tile(const Semiring& semiring, const SpmmArgs& args)
      : semiring_(semiring), args_(args), terms_(semiring, args), begin_(terms_.item() << args.tile_bits) {
    if (begin_ >= args.slots || !terms_.has_columns()) return;
    const RowIndexView& index = args.matrix.structure.row_index;
    length_ = static_cast<int>(std::min(Offset{1} << args.tile_bits, args.slots - begin_));
    open_row_ = index.rows + index.heads.rank(begin_ + 1) - 1;
    row_ = *open_row_;
    if (!has_bit(index.heads.words, begin_)) continued_ = Continued::all;
  }

  /// For the whole warp. It stores every row that ends before the tile does.
  void sum_rows() {
    Chunk<A>* own = reinterpret_cast<Chunk<A>*>(shared_memory()) + group();
    const int groups_before = lane() >> args_.lane_bits;
    const Offset warp_begin = begin_ - (Offset{groups_before} << args_.tile_bits);
    const auto longest = static_cast<int>(std::clamp<Offset>(args_.slots - warp_begin, 0, 1 << args_.tile_bits));
    RIG_ROLLED
    for (int start = 0; start < longest; start += kWordBits) {
      const Word heads = start < length_ ? args_.matrix.structure.row_index.heads.words[word_of(begin_ + start)] : 0;
      stage(own - groups_before, args_, warp_begin + start);
      sum_chunk(*own, start, heads | (start == 0 ? 1U : 0U));
    }
  }

  /// For the whole block. The tile in which the open row began, or else the strip's first, collects its other parts.
  void join_rows() {
    auto& continued = block_storage<Continued[kSpmmTileThreads]>();
    continued[thread_index()] = continued_;
    const bool collects = length_ > 0 && (continued_ != Continued::all || group() == 0);
    if (length_ > 0 && !collects) close_row();
    block_sync();
    if (!collects) return;
    RIG_ROLLED
    for (int next = thread_index() + lanes(); next < block_size(); next += lanes()) {
      if (continued[next] == Continued::nothing) break;
      RIG_UNROLL
      for (int c = 0; c < kColumns; ++c) sums_[c] = semiring_.add(sums_[c], part_of(next)[c]);
      if (continued[next] == Continued::part) break;
    }
    const bool goes_on = (args_.matrix.structure.end(row_) - 1) >> args_.strip_bits > begin_ >> args_.strip_bits;
    if (goes_on && continued_ != Continued::all) store_for_strip(args_.beginnings);
    else close_row();
  }

 private:
  [[nodiscard]] int lanes() const { return 1 << args_.lane_bits; }
  [[nodiscard]] int group() const { return thread_index() >> args_.lane_bits; }

  /// Where a thread, of any group but the first, leaves its part of a row that began in an earlier tile.
  [[nodiscard]] Result* part_of(int thread) const {
    auto* after_chunks = reinterpret_cast<Chunk<A>*>(shared_memory()) + (block_size() >> args_.lane_bits);
    return reinterpret_cast<Result*>(after_chunks) + (thread - lanes()) * kColumns;
  }

  void sum_chunk(const Chunk<A>& chunk, int start, Word heads) {
    const int count = std::min(length_ - start, kWordBits);
    RIG_ROLLED
    for (int first = 0; first < count; first += kInFlight, heads >>= kInFlight) {
      terms_.load([&](int k, Column& inner, A& a) {
        inner = chunk.inner[first + k];
        if constexpr (Chunk<A>::kHasValues) a = chunk.values[first + k];
        else a = fetch<A, A>(args_.matrix.values, begin_ + start + std::min(first + k, count - 1));
      });
      RIG_UNROLL
      for (int k = 0; k < kInFlight; ++k) {
        if ((heads >> k & 1U) != 0) {
          if (start + first + k > 0) next_row();
          RIG_UNROLL
          for (int c = 0; c < kColumns; ++c) sums_[c] = terms_.at(row_, k, c);
        } else if (first + k < count) {
          RIG_UNROLL
          for (int c = 0; c < kColumns; ++c) sums_[c] = semiring_.add(sums_[c], terms_.at(row_, k, c));
        }
      }
    }
  }

  void next_row() {
    close_row();
    if (continued_ == Continued::all) continued_ = Continued::part;
    row_ = *++open_row_;
  }

  void store_for_strip(void* rows) const {
    terms_.store(static_cast<Result*>(rows) + (begin_ >> args_.strip_bits) * args_.width, 1, sums_);
  }

  void close_row() {
    if (continued_ != Continued::all) {
      terms_.store_output(row_, sums_);
    } else if (group() == 0) {
      store_for_strip(args_.carries);
    } else {
      RIG_UNROLL
      for (int c = 0; c < kColumns; ++c) part_of(thread_index())[c] = sums_[c];
    }
  }

  const Semiring& semiring_;
  const SpmmArgs& args_;
  LaneTerms terms_;
  Offset begin_;
  int length_ = 0;  // Zero for a lane without work.
  const Column* open_row_ = nullptr;
  Column row_ = 0;
  Continued continued_ = Continued::nothing;  // So far.
  Result sums_[kColumns] = {};
};

// strips
//
// Mapping   A block for each slab and strip, and a group for each tile.
// Requires  A sparse, with its row index. Shared memory: a chunk for each group, and a lane's sums for each thread
//           outside the first group.
// Writes    To Y, each row that lies within the strip. Of the others, the first part goes to the beginnings and the
//           rest to the carries.
// Repeats   Bit for bit.
template <class Semiring, class A, class X, class Form>
void strips(const Semiring& semiring, const SpmmArgs& args) {
  Tile<Semiring, A, X, Form> tile(semiring, args);
  tile.sum_rows();
  tile.join_rows();
}

// carries: adds up the rows that `strips` left in parts. X matters only if it is narrow.
//
// Mapping   A thread for each strip and column. The first of every carry_fan carries of a row, taken carry_step apart,
//           sums them.
// Writes    To Y if that was the whole row; otherwise over that first carry, for a pass with a longer step.
// Repeats   Bit for bit.
template <class Semiring, class X>
void carries(const Semiring& semiring, const SpmmArgs& args) {
  using Result = typename Semiring::Result;
  const StructureView& matrix = args.matrix.structure;
  const Share<1> share = share_of_lane<1, StridedRows>(args);
  const Offset slot = share.item << args.strip_bits;
  if (slot >= args.slots || !share.columns.has(0)) return;
  const Offset row = matrix.row_of(slot);
  const Offset home = matrix.begin(row) >> args.strip_bits;
  const Offset count = ((matrix.end(row) - 1) >> args.strip_bits) - home;
  const Offset ordinal = share.item - home - 1;
  const Offset span = args.carry_step * args.carry_fan;
  const bool done_before = args.carry_step > 1 && count <= args.carry_step;
  if (ordinal < 0 || (ordinal & (span - 1)) != 0 || done_before) return;

  Result* own = static_cast<Result*>(args.carries) + share.item * args.width + share.columns[0];
  Result sum = *own;
  for (Offset k = args.carry_step, end = std::min(span, count - ordinal); k < end; k += args.carry_step)
    sum = semiring.add(sum, own[k * args.width]);
  if (count > span) {
    *own = sum;
    return;
  }
  sum = semiring.add(static_cast<const Result*>(args.beginnings)[home * args.width + share.columns[0]], sum);
  using Rounded = std::conditional_t<may_round_to<X, Result>, X, Result>;
  const Offset y = args.y.slot(row, share.columns[0]);
  if (args.y.values.size == sizeof(Rounded)) args.y.values.at<Rounded>(y) = quick_cast<Rounded>(sum);
  else args.y.values.at<Result>(y) = sum;
}

}  // namespace rig::detail::dense::spmm_tiles
