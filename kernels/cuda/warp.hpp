// Building blocks on values of any type: moving and summing them across a warp, and loading them.
#pragma once

#include "kernels/cuda/hardware.hpp"
#include "kernels/views.hpp"
#include "semirings/monoid.hpp"

namespace rig::detail {

inline constexpr int kWarpSize = 32;

inline int lane() { return thread_index() & (kWarpSize - 1); }
inline Offset thread_in_grid() { return block_index() * block_size() + thread_index(); }
inline Offset grid_size() { return block_count() * block_size(); }
inline Word lanes_below() { return bit_of(lane()) - 1; }

template <class T>
T shuffle(const T& value, int source_lane) {
  Word words[(sizeof(T) + 3) / 4] = {};
  copy_bytes(words, &value, sizeof(T));
  RIG_UNROLL
  for (Word& word : words) word = shuffle_word(word, source_lane);
  T result = value;
  copy_bytes(&result, words, sizeof(T));
  return result;
}

inline Ignored shuffle(Ignored nothing, int /*source_lane*/) { return nothing; }

/// Counts the members of up to 32 classes over a grid: each lane keeps the count of the class that has its number.
class Census {
 public:
  /// For the whole warp. A lane without a member passes `classes`.
  void count(int member, int classes) {
    for (int counted = 0; counted < classes; ++counted) count_in(counted, member == counted);
  }
  /// For the whole warp, and one class.
  void count_in(int counted, bool is_member) {
    const int members = std::popcount(ballot(is_member));
    if (lane() == counted) count_ += members;
  }
  void add_to(Offset* totals) const {
    if (count_ > 0) atomic_add(totals + lane(), count_);
  }

 private:
  Offset count_ = 0;
};

/// Gives every lane the sum over its aligned group of `lanes`, a power of two. The tree is fixed.
template <class T, class Add>
Sum<T> sum_across(Sum<T> sum, const Add& add, int lanes = kWarpSize) {
  const Word having = ballot(sum.exists);
  if (having == 0) return sum;
  RIG_UNROLL
  for (int width = 1; width < kWarpSize; width *= 2) {
    if (width >= lanes) break;
    const T other = shuffle(sum.value, lane() ^ width);
    if ((having >> ((lane() ^ width) & -width) & (bit_of(width) - 1)) != 0) sum.include(add, other);
  }
  return sum;
}

template <class T>
struct Prefix {
  T before;  // The sum over the lanes, or threads, below this one.
  T total;
};

template <class T>
Prefix<T> warp_prefix(T count) {
  T sum = count;
  RIG_UNROLL
  for (int distance = 1; distance < kWarpSize; distance *= 2) {
    const T earlier = shuffle(sum, (lane() - distance) & (kWarpSize - 1));
    if (lane() >= distance) sum += earlier;
  }
  return {sum - count, shuffle(sum, kWarpSize - 1)};
}

/// For the whole block, between two barriers. It uses the block's storage.
template <class T>
Prefix<T> block_prefix(T count) {
  auto& warp_totals = block_storage<T[kWarpSize]>();
  const int warp = thread_index() / kWarpSize;
  const Prefix<T> own = warp_prefix(count);
  block_sync();
  if (lane() == 0) warp_totals[warp] = own.total;
  block_sync();
  const Prefix<T> warps = warp_prefix(lane() < block_size() / kWarpSize ? warp_totals[lane()] : 0);
  return {own.before + shuffle(warps.before, warp), warps.total};
}

/// Whether some lane's sum is final, so that the warp may stop.
template <class T, class Add>
bool any_finished(const Sum<T>& sum, const Add& add) {
  if constexpr (Add::stop == Stop::never) return false;
  else return ballot(sum.finished(add)) != 0;
}

/// Calls body(lane) with the whole warp, for each lane that votes for it.
template <class Body>
void for_each_voter(bool vote, const Body& body) {
  for (Word voters = ballot(vote); voters != 0; voters &= voters - 1) body(std::countr_zero(voters));
}

/// Reserves one place in a list for each lane that wants one, with one atomic for the warp.
template <class Count>
Count reserve_place(bool wanted, Count* count) {
  const Word wanting = ballot(wanted);
  if (wanting == 0) return kAbsent;
  const Count first = lane() == 0 ? atomic_add<Count>(count, std::popcount(wanting)) : 0;
  return shuffle(first, 0) + std::popcount(wanting & lanes_below());
}

/// A value that is stored as `Stored`, cast to T.
template <class T, class Stored>
T fetch(const ValuesView& values, Offset slot) {
  if constexpr (std::is_same_v<T, Ignored>) return {};
  else return cast<T>(values.at<Stored>(slot));
}

/// The numbers for which the hardware has special loads, and the word that they load.
template <class T>
inline constexpr bool is_loaded_as_word = is_number<T> && !is_complex<T> && sizeof(T) >= 4;
template <class T>
using LoadedWord = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

/// A value that the kernel reads once.
template <class T>
T load_once(const T* address) {
  if constexpr (!is_loaded_as_word<T>) return *address;
  else return std::bit_cast<T>(load_streaming(reinterpret_cast<const LoadedWord<T>*>(address)));
}

/// A value that nothing writes during the kernel.
template <class T>
T load_unchanging(const T* address) {
  if constexpr (!is_loaded_as_word<T>) return *address;
  else return std::bit_cast<T>(load_constant(reinterpret_cast<const LoadedWord<T>*>(address)));
}

/// Loads at least the items of a run whose bits are set in `wanted`. The run starts at a multiple of its length.
template <class T, int kCount>
void load_run(T (&items)[kCount], const T* run, Word wanted) {
  if constexpr (sizeof(Quad) % sizeof(T) == 0 && sizeof(items) % sizeof(Quad) == 0) {
    constexpr int kPerQuad = sizeof(Quad) / sizeof(T);
    RIG_UNROLL
    for (int k = 0; k < kCount; k += kPerQuad) {
      Quad quad{};
      if ((wanted >> k & (bit_of(kPerQuad) - 1)) != 0) quad = load_streaming(reinterpret_cast<const Quad*>(run + k));
      copy_bytes(&items[k], &quad, sizeof(Quad));
    }
  } else {
    RIG_UNROLL
    for (int k = 0; k < kCount; ++k) {
      if (has_bit(&wanted, k)) items[k] = run[k];
    }
  }
}

}  // namespace rig::detail
