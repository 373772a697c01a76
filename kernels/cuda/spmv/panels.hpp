// SpMV over the panels of kernels/panels.hpp, for any monoid on values of at most 8 bytes.
//
// Mapping   One block per panel. Its warps take the chunks in turn, and fold each term into its bin; then a thread
//           for each row adds up that row's bins.
// Requires  No zombies; a multiply that is not positional; shared memory for the bins; y_present clear.
// Writes    y and y_present. The mask only decides which rows are written.
// Repeats   No: the terms of a bin meet in any order.
#pragma once

#include <atomic>

#include "kernels/cuda/sentinel_sums.hpp"
#include "kernels/cuda/spmv/csr.hpp"
#include "kernels/panels.hpp"

namespace rig::detail::spmv::panels {

/// A block's sums. If one collides with the sentinel, the block sums its rows from the matrix itself.
template <class Add>
class Bins {
 public:
  using T = typename Add::Value;
  using Bits = AtomicWord<T>;

  /// For the whole block.
  explicit Bins(Offset count) {
    for (int bin = thread_index(); bin < count; bin += block_size()) bits()[bin] = kSentinel<Bits>;
    if (thread_index() == 0) block_storage<Word>() = 0;
    block_sync();
  }

  /// For the whole warp: folds each live term into the bin of its entry.
  void fold(const Add& add, const Word (&entries)[kChunkItems], const T (&terms)[kChunkItems], Word live) {
    Bits seen[kChunkItems];
    const auto bin = [&](int k) { return std::atomic_ref<Bits>(bits()[entries[k] & kBinMask]); };
    const auto attempt = [&](int k) {
      Sum<T> sum = sum_in_word<T>(seen[k]);
      sum.include(add, terms[k]);
      const Bits wanted = word_of_value(sum.value);
      collided_ |= wanted == kSentinel<Bits> ? 1 : 0;
      return bin(k).compare_exchange_weak(seen[k], wanted, std::memory_order_relaxed);
    };
    RIG_UNROLL
    for (int k = 0; k < kChunkItems; ++k) {
      if (!has_bit(&live, k)) continue;
      seen[k] = bin(k).load(std::memory_order_relaxed);
      if (attempt(k)) live &= ~bit_of(k);
    }
    // The warp retries together. A loop for each lane splits it for good, which takes three times as long.
    while (ballot(live != 0) != 0) {
      RIG_UNROLL
      for (int k = 0; k < kChunkItems; ++k) {
        if (has_bit(&live, k) && attempt(k)) live &= ~bit_of(k);
      }
    }
  }

  /// For the whole block, after the last fold. Returns whether the bins can be trusted.
  [[nodiscard]] bool close() const {
    if (collided_ != 0) atomic_or(&block_storage<Word>(), Word{1});
    block_sync();
    return block_storage<Word>() == 0;
  }

  /// For the whole warp, which helps a lane that has many bins.
  [[nodiscard]] Sum<T> sum(const Add& add, int begin, int end) const {
    constexpr int kAlone = 16;
    const auto sum_of = [&](int first, int last, int stride) {
      Sum<T> total{};
      RIG_ROLLED
      for (int bin = first; bin < last; bin += stride) total.include(add, sum_in_word<T>(bits()[bin]));
      return total;
    };
    Sum<T> total = sum_of(begin, end - begin > kAlone ? begin : end, 1);
    for_each_voter(end - begin > kAlone, [&](int owner) {
      const Sum<T> all = sum_across(sum_of(shuffle(begin, owner) + lane(), shuffle(end, owner), kWarpSize), add);
      if (lane() == owner) total = all;
    });
    return total;
  }

 private:
  static Bits* bits() { return reinterpret_cast<Bits*>(shared_memory()); }
  Word collided_ = 0;
};

/// One lane's part of a chunk. Beyond `end` it is all padding.
template <class A>
struct Chunk {
  Word entries[kChunkItems] = {kNoBin, kNoBin, kNoBin, kNoBin};
  A values[kChunkItems] = {};
  Column base = 0;

  Chunk() = default;
  Chunk(const PanelsView& batch, int chunk, int end) {
    if (chunk >= end) return;
    constexpr Word kAll = bit_of(kChunkItems) - 1;
    const Offset first = Offset{chunk} * kChunkEntries + Offset{lane()} * kChunkItems;
    base = batch.bases[chunk];
    load_run(entries, batch.entries + first, kAll);
    if constexpr (!std::is_same_v<A, Ignored>) {
      if (batch.values.slot_mask != 0) {
        load_run(values, &batch.values.at<A>(first), kAll);
      } else {
        RIG_UNROLL
        for (A& value : values) value = batch.values.at<A>(0);
      }
    }
  }

  /// Returns the items that are entries.
  Word unpack(const PanelsView& batch, Column (&columns)[kChunkItems]) const {
    Word live = 0;
    RIG_UNROLL
    for (int k = 0; k < kChunkItems; ++k) {
      columns[k] = base + static_cast<Column>(entries[k] >> kBinBits);
      live |= (entries[k] & kBinMask) == kNoBin ? 0 : bit_of(k);
    }
    if (base < 0)
      load_run(columns, batch.wide + Offset{~base} * kChunkEntries + Offset{lane()} * kChunkItems, ~Word{0});
    return live;
  }
};

template <class Semiring, class A, class X, class Form>
void fold_chunks(Bins<typename Semiring::Add>& bins, const Semiring& semiring, const PullArgs& args,
                 const PanelsView& batch) {
  using T = typename Semiring::Result;
  // Chunks at a time, while as many more are being loaded. Wide values leave registers for only one.
  constexpr int kDepth = sizeof(T) + sizeof(A) + sizeof(typename Semiring::Right) <= 12 ? 2 : 1;
  const int warps = block_size() / kWarpSize;
  const auto chunk_of = [&](Offset panel) {
    return static_cast<int>(batch.panels[panel].chunk - batch.panels[0].chunk);
  };
  const int end = chunk_of(block_index() + 1);
  int first = chunk_of(block_index()) + thread_index() / kWarpSize;
  Chunk<A> next[kDepth];
  RIG_UNROLL
  for (int d = 0; d < kDepth; ++d) next[d] = {batch, first + d * warps, end};
  for (; first < end; first += kDepth * warps) {
    Chunk<A> chunks[kDepth];
    typename Semiring::Right x[kDepth][kChunkItems] = {};
    Word live[kDepth] = {};
    RIG_UNROLL
    for (int d = 0; d < kDepth; ++d) {
      chunks[d] = next[d];
      Column columns[kChunkItems];
      live[d] = chunks[d].unpack(batch, columns);
      live[d] = csr::gather<X, Form>(x[d], columns, live[d], args);
    }
    RIG_UNROLL
    for (int d = 0; d < kDepth; ++d) next[d] = {batch, first + (kDepth + d) * warps, end};
    RIG_UNROLL
    for (int d = 0; d < kDepth; ++d) {
      T terms[kChunkItems] = {};
      RIG_UNROLL
      for (int k = 0; k < kChunkItems; ++k) {
        if (has_bit(&live[d], k))
          terms[k] = semiring.term(cast<typename Semiring::Left>(chunks[d].values[k]), x[d][k], {});
      }
      bins.fold(semiring.add, chunks[d].entries, terms, live[d]);
    }
  }
}

template <class Semiring, class A, class X>
Sum<typename Semiring::Result> sum_from_matrix(const Semiring& semiring, const PullArgs& args, Offset row) {
  const Offset begin = args.matrix.structure.begin(row);
  const csr::RowPart part{row, begin, static_cast<int>(args.matrix.structure.end(row) - begin)};
  Sum<typename Semiring::Result> sum{};
  for (int first = 0; first < part.length; first += csr::kInFlight) {
    csr::add_batch<Semiring, A, X, AnyOperands>(sum, semiring, args, part, first, 1);
  }
  return sum;
}

template <class Semiring, class A, class X, class Form>
void panels(const Semiring& semiring, const PullArgs& args, const PanelsView& batch) {
  using T = typename Semiring::Result;
  const Panel* panel = batch.panels + block_index();
  Bins<typename Semiring::Add> bins(panel[1].bin - panel->bin);
  fold_chunks<Semiring, A, X, Form>(bins, semiring, args, batch);
  const Offset begin = panel->row;
  const Offset end = panel[1].row;
  const bool trusted = bins.close();

  for (Offset row = (begin & -kWordBits) + thread_index(); row - lane() < end; row += block_size()) {
    const bool wanted = row >= begin && row < end && args.allows(row);
    const bool binned = wanted && trusted;
    Sum<T> sum =
        bins.sum(semiring.add, binned && row > begin ? batch.bin_ends[row - 1] : 0, binned ? batch.bin_ends[row] : 0);
    if (wanted && !trusted) sum = sum_from_matrix<Semiring, A, X>(semiring, args, row);
    if (wanted) csr::finish_row(sum, semiring.add, args, row);
    if (args.y_present == nullptr) continue;
    const Word present = ballot(sum.exists);
    if (lane() == 0 && present != 0) atomic_or(args.y_present + word_of(row), present);
  }
}

}  // namespace rig::detail::spmv::panels
