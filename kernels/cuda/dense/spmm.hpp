// SpMM: Y(i,:) = A(i,:) X, for a full X. A and X are the types that the operands are stored as.
//
// A group of lanes spans a slab of X's columns, a pack for each lane. Every lane sums its own columns in registers, so
// lanes exchange nothing, every output has one writer at a time, and any monoid works.
#pragma once

#include <algorithm>

#include "kernels/cuda/dense/packs.hpp"

namespace rig::detail::dense::spmm {

/// A lane's share of the grid: its group's row or tile, and its own first column.
struct Share {
  Offset item;
  Offset column;
};

inline Share share_of_lane(const SpmmArgs& args, int columns_per_lane) {
  const auto block = static_cast<unsigned>(block_index());
  const unsigned slab = block < args.blocks_per_slab ? 0 : block / args.blocks_per_slab;
  const Offset thread = Offset{block - slab * args.blocks_per_slab} * block_size() + thread_index();
  const int member = thread_index() & ((1 << args.lane_bits) - 1);
  return {thread >> args.lane_bits, ((Offset{slab} << args.lane_bits) + member) * columns_per_lane};
}

inline constexpr int kInFlight = 4;

/// Reads consecutive slots of A with the packs of X that they name, kInFlight at a time.
template <class Semiring, class A, class X, class Form>
class Terms {
 public:
  static constexpr int kColumns = kPackItems<Form, X>;

  Terms(const Semiring& semiring, const SpmmArgs& args, Offset begin, Offset column)
      : semiring_(semiring),
        args_(args),
        column_(column),
        indices_(args.matrix.structure.indices + (args.matrix.structure.dense() ? 0 : begin)),
        values_(static_cast<const A*>(args.matrix.values.data) + (begin & args.matrix.values.slot_mask)),
        x_(args.x, column) {}

  /// Past `length` the last entry is loaded again, which is cheaper than a branch.
  void load(int first, int length, bool dense) {
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k) {
      const int entry = std::min(first + k, length - 1);
      inner_[k] = dense ? entry : *stepped(indices_, entry, args_.index_bytes);
      if constexpr (!std::is_same_v<A, Ignored>) a_[k] = *stepped(values_, entry, args_.value_bytes);
    }
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k) packs_[k] = x_[inner_[k]];
  }

  /// The term of loaded entry k, which lies in `row`, for the lane's column c.
  [[nodiscard]] typename Semiring::Result at(Offset row, int k, int c) const {
    return semiring_.term(cast<typename Semiring::Left>(a_[k]), cast<typename Semiring::Right>(packs_[k][c]),
                          args_.template position<Semiring>(row, inner_[k], std::min(column_ + c, args_.width - 1)));
  }

 private:
  using Reader = PackReader<X, kColumns, Form>;

  const Semiring& semiring_;
  const SpmmArgs& args_;
  Offset column_;
  const Column* indices_;
  const A* values_;
  Reader x_;
  Column inner_[kInFlight] = {};
  A a_[kInFlight] = {};
  typename Reader::Pack packs_[kInFlight] = {};
};

template <class T>
T* output_at(const SpmmArgs& args, Offset row, Offset column) {
  return static_cast<T*>(args.y.values.data) + args.y.slot(row, column);
}

// rows: for rows of similar length.
//
// Mapping   A group for each row and slab. Neighbouring groups take neighbouring rows, which in a mesh share most of
//           what they read.
// Requires  Rows of at most 2^30 entries. A may be full.
// Writes    The rows of Y whose row of A has entries.
// Repeats   Bit for bit: terms are added in the order of their slots.
template <class Semiring, class A, class X, class Form>
void rows(const Semiring& semiring, const SpmmArgs& args) {
  using Result = typename Semiring::Result;
  constexpr int kColumns = kPackItems<Form, X>;
  const StructureView& matrix = args.matrix.structure;
  const Share share = share_of_lane(args, kColumns);
  const Offset row = share.item;
  if (row >= matrix.rows.extent || share.column >= args.width) return;
  const Offset begin = matrix.begin(row);
  const auto length = static_cast<int>(matrix.end(row) - begin);
  if (length == 0) return;

  Terms<Semiring, A, X, Form> terms(semiring, args, begin, share.column);
  Result sums[kColumns] = {};
  RIG_ROLLED
  for (int first = 0; first < length; first += kInFlight) {
    terms.load(first, length, matrix.dense());
    bool finished = Semiring::Add::stop != Stop::never;
    RIG_UNROLL
    for (int c = 0; c < kColumns; ++c) {
      const Result leading = terms.at(row, 0, c);
      sums[c] = first == 0 ? leading : semiring.add(sums[c], leading);
      RIG_UNROLL
      for (int k = 1; k < kInFlight; ++k) {
        const Result term = terms.at(row, k, c);
        if (first + k < length) sums[c] = semiring.add(sums[c], term);
      }
      finished = finished && semiring.add.finished(sums[c]);
    }
    if (finished) break;
  }
  store_pack(output_at<Result>(args, row, share.column), args.y.column_stride, args.packed_output,
             args.width - share.column, sums);
}

// tiles: for rows of very different lengths.
//
// Mapping   A group for each slab and each tile of equally many slots, whatever rows they are in.
// Requires  A sparse, with its row index.
// Writes    To Y, the part of each row that lies in the tile where the row begins; to carries, the other parts.
// Repeats   Bit for bit.
template <class Semiring, class A, class X, class Form>
void tiles(const Semiring& semiring, const SpmmArgs& args) {
  using Result = typename Semiring::Result;
  constexpr int kColumns = kPackItems<Form, X>;
  const RowIndexView& index = args.matrix.structure.row_index;
  const Share share = share_of_lane(args, kColumns);
  const Offset begin = share.item << args.tile_bits;
  if (begin >= args.slots || share.column >= args.width) return;
  const auto length = static_cast<int>(std::min(Offset{1} << args.tile_bits, args.slots - begin));
  const Word* head_words = index.heads.words + word_of(begin);
  const Column* open_row = index.rows + index.heads.rank(begin + 1) - 1;
  Column row = *open_row;
  bool carried = (head_words[0] & 1U) == 0;

  Terms<Semiring, A, X, Form> terms(semiring, args, begin, share.column);
  Result sums[kColumns] = {};
  const auto close_row = [&] {
    Result* carry = static_cast<Result*>(args.carries) + share.item * args.width + share.column;
    store_pack(carried ? carry : output_at<Result>(args, row, share.column), carried ? 1 : args.y.column_stride,
               args.packed_output, args.width - share.column, sums);
    carried = false;
  };
  RIG_ROLLED
  for (int first = 0; first < length; first += kInFlight) {
    const Word heads = head_words[first >> 5] >> (first & (kWordBits - 1)) | (first == 0 ? 1U : 0U);
    terms.load(first, length, false);
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k) {
      if ((heads >> k & 1U) != 0) {
        if (first + k > 0) {
          close_row();
          row = *++open_row;
        }
        RIG_UNROLL
        for (int c = 0; c < kColumns; ++c) sums[c] = terms.at(row, k, c);
      } else if (first + k < length) {
        RIG_UNROLL
        for (int c = 0; c < kColumns; ++c) sums[c] = semiring.add(sums[c], terms.at(row, k, c));
      }
    }
  }
  close_row();
}

// carries: adds to Y what `tiles` left over.
//
// Mapping   A thread for each tile and column. The first of every carry_fan carries of a row, taken carry_step apart,
//           sums them.
// Writes    To Y if that was the whole row; otherwise over that first carry, for a pass with a longer step.
// Repeats   Bit for bit.
template <class Semiring>
void carries(const Semiring& semiring, const SpmmArgs& args) {
  using Result = typename Semiring::Result;
  const StructureView& matrix = args.matrix.structure;
  const Share share = share_of_lane(args, 1);
  const Offset slot = share.item << args.tile_bits;
  if (slot >= args.slots || share.column >= args.width) return;
  const Offset row = matrix.row_of(slot);
  const Offset home = matrix.begin(row) >> args.tile_bits;
  const Offset count = ((matrix.end(row) - 1) >> args.tile_bits) - home;
  const Offset ordinal = share.item - home - 1;
  const Offset span = args.carry_step * args.carry_fan;
  const bool done_before = args.carry_step > 1 && count <= args.carry_step;
  if (ordinal < 0 || (ordinal & (span - 1)) != 0 || done_before) return;

  Result* own = static_cast<Result*>(args.carries) + share.item * args.width + share.column;
  Result sum = *own;
  for (Offset k = args.carry_step, end = std::min(span, count - ordinal); k < end; k += args.carry_step)
    sum = semiring.add(sum, own[k * args.width]);
  Result* y = output_at<Result>(args, row, share.column);
  if (count <= span) *y = semiring.add(*y, sum);
  else *own = sum;
}

}  // namespace rig::detail::dense::spmm
