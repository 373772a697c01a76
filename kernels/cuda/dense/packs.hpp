// Loads neighbouring values of a full matrix's row with one instruction. Form is PackedRows or StridedRows.
#pragma once

#include "kernels/cuda/warp.hpp"
#include "kernels/dense_product_args.hpp"

namespace rig::detail {

template <class Form>
inline constexpr bool is_packed = std::is_same_v<Form, PackedRows>;

/// The values in a pack, for operands that are stored as these types. The wider fills kPackBytes.
template <class Form, class T, class Other = T>
inline constexpr int kPackItems =
    is_packed<Form> ? kPackBytes / static_cast<int>(sizeof(T) > sizeof(Other) ? sizeof(T) : sizeof(Other)) : 1;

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

template <class T>
struct SinglePack {
  T value;
  T operator[](int /*k*/) const { return value; }
};

/// The kCount values from one column on, in any row.
template <class T, int kCount, class Form>
class PackReader {
 public:
  using Pack = std::conditional_t<is_packed<Form>, WidePack<T, kCount>, SinglePack<T>>;

  PackReader(const StridedView& matrix, Offset column)
      : matrix_(matrix),
        first_(static_cast<const T*>(matrix.values.data) + (is_packed<Form> ? column : matrix.slot(0, column))) {}

  Pack operator[](Column row) const {
    if constexpr (std::is_same_v<T, Ignored>) return {};
    else if constexpr (is_packed<Form>) return *reinterpret_cast<const Pack*>(stepped(first_, row, matrix_.row_bytes));
    else return {first_[matrix_.slot(row, 0)]};
  }

 private:
  const StridedView& matrix_;
  const T* first_;
};

/// Stores up to `room` values, `stride` apart. If `packed`, all fit, the stride is 1 and `first` is aligned to
/// kPackBytes.
template <class T, int kCount>
void store_pack(T* first, Offset stride, bool packed, Offset room, const T (&values)[kCount]) {
  if constexpr (kCount > 1 && sizeof(values) % sizeof(Quad) == 0) {
    if (packed) {
      Quad quads[sizeof(values) / sizeof(Quad)];
      copy_bytes(quads, values, sizeof(values));
      RIG_UNROLL
      for (unsigned k = 0; k < sizeof(values) / sizeof(Quad); ++k) reinterpret_cast<Quad*>(first)[k] = quads[k];
      return;
    }
  }
  RIG_UNROLL
  for (int k = 0; k < kCount; ++k) {
    if (k == 0 || k < room) first[k * stride] = values[k];
  }
}

}  // namespace rig::detail
