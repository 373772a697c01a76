// Loads a lane's few values of a full matrix's row. Form is PackedRows, whose values are neighbours and take one
// instruction, or StridedRows, where neighbouring lanes load neighbouring values.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "kernels/cuda/warp.hpp"
#include "kernels/dense_product_args.hpp"

namespace rig::detail {

template <class Form>
inline constexpr bool is_packed = std::is_same_v<Form, PackedRows>;

/// The values in a pack of this many bytes each.
template <class Form>
constexpr int pack_items(int value_size) {
  return is_packed<Form> ? kPackBytes / value_size : strided_items(value_size);
}

/// The same as `cast`. Between float and the 16-bit floats it takes far fewer instructions.
template <class To, class From>
To quick_cast(const From& x) {
  if constexpr (std::is_same_v<From, Half> && std::is_floating_point_v<To>) {
    return widen_half(x);
  } else if constexpr (std::is_same_v<From, float> && std::is_same_v<To, Half>) {
    return round_to_half<Half>(x);
  } else if constexpr (std::is_same_v<From, float> && std::is_same_v<To, BFloat16>) {
    const auto bits = std::bit_cast<Word>(x);
    return std::isnan(x) ? std::numeric_limits<BFloat16>::quiet_NaN()
                         : BFloat16::from_bits((bits + 0x7fffU + (bits >> 16 & 1U)) >> 16);
  } else {
    return cast<To>(x);
  }
}

/// A lane's columns: up to kCount of them, `step` apart.
template <int kCount>
class LaneColumns {
 public:
  /// Lane `member` of `lanes`, which together take the columns from `start` on, in rows of this `width`.
  template <class Form>
  static LaneColumns of(Offset start, int member, int lanes, Offset width) {
    const Offset first = start + (is_packed<Form> ? member * kCount : member);
    const auto room = static_cast<int>(std::clamp<Offset>(width - first, 0, Offset{kCount} * kWarpSize));
    return {room > 0 ? first : 0, is_packed<Form> ? 1 : lanes, room};
  }

  [[nodiscard]] bool has(int k) const { return k * step_ < room_; }
  /// In place of a column that the lane lacks, its first one, or 0.
  [[nodiscard]] Offset operator[](int k) const { return first_ + distance(k); }
  [[nodiscard]] int distance(int k) const { return has(k) ? k * step_ : 0; }

 private:
  LaneColumns(Offset first, int step, int room) : first_(first), step_(step), room_(room) {}

  Offset first_;
  int step_;
  int room_;  // The columns from the first to the end of the row, as far as that matters.
};

/// The address `count` steps on. With a step that it cannot see, the compiler makes this one multiply-add; with a
/// constant it takes four or five instructions.
template <class T>
const T* stepped(const T* first, int count, std::uint32_t step_bytes) {
  const std::uint64_t bytes = std::uint64_t{static_cast<std::uint32_t>(count)} * step_bytes;
  return reinterpret_cast<const T*>(reinterpret_cast<const unsigned char*>(first) + bytes);
}

/// Holds its values as whole words, so that narrow ones share registers until they are used.
template <class T, int kCount>
struct alignas(sizeof(T) * kCount) WidePack {
  using Unit = std::conditional_t<sizeof(T) * kCount % sizeof(Word) == 0, Word, unsigned char>;
  Unit units[sizeof(T) * kCount / sizeof(Unit)];

  T operator[](int k) const {
    T value{};
    copy_bytes(&value, reinterpret_cast<const unsigned char*>(units) + k * sizeof(T), sizeof(T));
    return value;
  }
};

template <class T, int kCount>
struct LoosePack {
  T values[kCount];
  T operator[](int k) const { return values[k]; }
};

/// A lane's values in any row.
template <class T, int kCount, class Form>
class PackReader {
 public:
  using Pack = std::conditional_t<is_packed<Form>, WidePack<T, kCount>, LoosePack<T, kCount>>;

  PackReader(const StridedView& matrix, LaneColumns<kCount> columns)
      : matrix_(matrix),
        columns_(columns),
        first_(static_cast<const T*>(matrix.values.data) +
               (is_packed<Form> ? columns[0] : matrix.slot(0, columns[0]))) {}

  Pack operator[](Column row) const {
    if constexpr (std::is_same_v<T, Ignored>) {
      return {};
    } else if constexpr (is_packed<Form>) {
      return *reinterpret_cast<const Pack*>(stepped(first_, row, matrix_.row_bytes));
    } else {
      Pack pack{};
      RIG_UNROLL
      for (int k = 0; k < kCount; ++k) pack.values[k] = first_[matrix_.slot(row, columns_.distance(k))];
      return pack;
    }
  }

 private:
  const StridedView& matrix_;
  LaneColumns<kCount> columns_;
  const T* first_;
};

/// Stores neighbouring values kPackBytes at a time, if they are whole packs, and says so. `first` is aligned to that.
template <class T, int kCount>
bool store_pack(T* first, const T (&values)[kCount]) {
  if constexpr (kCount > 1 && sizeof(values) % sizeof(Quad) == 0) {
    Quad quads[sizeof(values) / sizeof(Quad)];
    copy_bytes(quads, values, sizeof(values));
    RIG_UNROLL
    for (unsigned k = 0; k < sizeof(values) / sizeof(Quad); ++k) reinterpret_cast<Quad*>(first)[k] = quads[k];
    return true;
  } else {
    return false;
  }
}

}  // namespace rig::detail
