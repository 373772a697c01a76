// What the SpMM kernels share. A and X are the types that the operands are stored as.
//
// A group of lanes spans a slab of X's columns, a few for each lane. Every lane sums its own columns in registers, and
// every output has one writer at a time, so any monoid works.
#pragma once

#include <algorithm>

#include "kernels/cuda/dense/packs.hpp"

namespace rig::detail::dense {

/// A lane's share of the grid: its group's row or tile, and its own columns.
template <int kColumns>
struct Share {
  Offset item;
  LaneColumns<kColumns> columns;
};

template <int kColumns, class Form>
Share<kColumns> share_of_lane(const SpmmArgs& args) {
  const auto block = static_cast<unsigned>(block_index());
  const unsigned slab = block < args.blocks_per_slab ? 0 : block / args.blocks_per_slab;
  const Offset thread = Offset{block - slab * args.blocks_per_slab} * block_size() + thread_index();
  const int lanes = 1 << args.lane_bits;
  return {thread >> args.lane_bits,
          LaneColumns<kColumns>::template of<Form>(Offset{slab} * lanes * kColumns, thread_index() & (lanes - 1), lanes,
                                                   args.width)};
}

/// Whether Y may be stored as X is, in place of the type of the sums.
template <class X, class Result>
inline constexpr bool may_round_to = is_narrow<X> && std::is_same_v<Result, float>;

inline constexpr int kInFlight = 4;

/// The terms of kInFlight entries of A, for a lane's columns.
template <class Semiring, class A, class X, class Form>
class Terms {
 public:
  using Result = typename Semiring::Result;
  static constexpr int kColumns = summed_columns(pack_items<Form>(sizeof(X)), sizeof(Result));

  Terms(const Semiring& semiring, const SpmmArgs& args)
      : semiring_(semiring), args_(args), share_(share_of_lane<kColumns, Form>(args)), x_(args.x, share_.columns) {}

  [[nodiscard]] Offset item() const { return share_.item; }
  [[nodiscard]] bool has_columns() const { return share_.columns.has(0); }

  /// Takes entry k of the batch from entry(k, inner, a), and then loads the rows of X that the entries name.
  template <class Entry>
  void load(const Entry& entry) {
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k) entry(k, inner_[k], a_[k]);
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k) packs_[k] = x_[inner_[k]];
  }

  /// The term of loaded entry k, which lies in `row`, for the lane's column c.
  [[nodiscard]] Result at(Offset row, int k, int c) const { return times(a_[k], row, k, c); }
  /// The same, with another value of A.
  [[nodiscard]] Result times(const A& a, Offset row, int k, int c) const {
    return semiring_.term(quick_cast<typename Semiring::Left>(a), quick_cast<typename Semiring::Right>(packs_[k][c]),
                          args_.template position<Semiring>(row, inner_[k], share_.columns[c]));
  }

  /// Stores the lane's sums in a row that begins at `row`, and whose values are `stride` apart.
  template <class T>
  void store(T* row, Offset stride, const T (&sums)[kColumns]) const {
    T* first = row + share_.columns[0] * stride;
    if (is_packed<Form> && args_.packed_output && store_pack(first, sums)) return;
    RIG_UNROLL
    for (int c = 0; c < kColumns; ++c) {
      if (c == 0 || share_.columns.has(c)) first[share_.columns.distance(c) * stride] = sums[c];
    }
  }

  /// Stores them in a row of Y.
  void store_output(Offset row, const Result (&sums)[kColumns]) const {
    if constexpr (may_round_to<X, Result>) {
      if (args_.y.values.size == sizeof(X)) {
        X rounded[kColumns] = {};
        RIG_UNROLL
        for (int c = 0; c < kColumns; ++c) rounded[c] = quick_cast<X>(sums[c]);
        store(output_row<X>(row), args_.y.column_stride, rounded);
        return;
      }
    }
    store(output_row<Result>(row), args_.y.column_stride, sums);
  }

 private:
  template <class T>
  [[nodiscard]] T* output_row(Offset row) const {
    return static_cast<T*>(args_.y.values.data) + args_.y.slot(row, 0);
  }

  using Reader = PackReader<X, kColumns, Form>;

  const Semiring& semiring_;
  const SpmmArgs& args_;
  Share<kColumns> share_;
  Reader x_;
  Column inner_[kInFlight] = {};
  A a_[kInFlight] = {};
  typename Reader::Pack packs_[kInFlight] = {};
};

}  // namespace rig::detail::dense
