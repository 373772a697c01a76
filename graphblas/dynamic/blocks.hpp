// Blocks of values, which let the CPU pay for one call through a pointer where it would pay for hundreds.
#pragma once

#include <algorithm>

#include "graphblas/dynamic/algebra.hpp"
#include "kernels/portable/operate.hpp"

namespace rig::detail::dynamic {

inline constexpr int kBlockBytes = 4096;

/// How many values of this size a Block holds: a power of two.
inline int block_capacity(int value_bytes) {
  return static_cast<int>(std::bit_floor<unsigned>(std::clamp(kBlockBytes / value_bytes, 1, kMostCalls)));
}

/// Uninitialised. It allocates only for a value that is larger than kBlockBytes.
class Block {
 public:
  void make_room(int value_bytes) {
    if (value_bytes > kBlockBytes) large_ = Bytes(value_bytes);
  }
  [[nodiscard]] std::byte* data() { return large_.empty() ? &small_[0] : large_.data(); }

 private:
  alignas(16) std::byte small_[kBlockBytes];
  Bytes large_;
};

/// Slots that follow each other, where a function also takes a list of them.
struct Consecutive {
  Offset first;
  Offset operator[](int k) const { return first + k; }
};

/// The same at any distance, or one slot again and again.
struct Strided {
  Offset first;
  Offset step;
  Offset operator[](int k) const { return first + k * step; }
};

/// Casts up to kMostCalls values of built-in types.
void cast_block(void* to, TypeCode to_code, const void* from, TypeCode from_code, int count);

/// Stores values of one type in an array of any that they cast to.
void write_block(const ValuesView& to, const Offset* slots, const void* values, const Type& type, int count);

/// As copy_value for each pair of slots.
void copy_block(const ValuesView& to, const Offset* to_slots, const ValuesView& from, const Offset* from_slots,
                int count);

/// Turns slots of an array into a block of one type. Each lasts until the next is read.
class Reader {
 public:
  void expect(const Type& type) {
    type_ = &type;
    block_.make_room(type.size);
  }
  /// `Slots` is Consecutive or Strided, or points to Offsets or Columns. Values that need no change are left where they
  /// lie.
  template <class Slots>
  const void* read(const ValuesView& values, Slots slots, int count);

 private:
  const Type* type_ = nullptr;
  const void* repeated_ = nullptr;  // The iso value of which the block has `repeats_` copies.
  int repeats_ = 0;
  Block block_;
};

/// Calls one operator on blocks, for one thread.
class Caller {
 public:
  /// The results are cast to `wanted`.
  Caller(const Function& function, const Type& wanted, const Origin& origin = {});

  [[nodiscard]] const Function& function() const { return function_; }
  [[nodiscard]] const Type& wanted() const { return wanted_; }
  /// The most calls at once.
  [[nodiscard]] int capacity() const { return capacity_; }

  template <class Slots>
  void load(int operand, const ValuesView& values, Slots slots, int count) {
    if (function_.reads(operand)) operands_[operand] = readers_[operand].read(values, slots, count);
  }

  /// The results for the loaded operands. They last until the next load or call.
  const void* call(int count, const Place* places = nullptr);
  /// The same, into an array that overlaps no operand.
  void call_into(void* results, int count, const Place* places);

 private:
  const Function& function_;
  const Type& wanted_;
  std::optional<Origin> origin_;  // Unless it changes nothing.
  int capacity_;
  const void* operands_[operate::kMaxOperands] = {};
  Reader readers_[operate::kMaxOperands];
  Block results_;
};

/// Stands for an operator that reads positions, in the templates that load them only for such.
struct Positional {
  static constexpr bool positional = true;
};

/// The multiplies of a product that wait to be made together, by the slots of their operands.
class Pairs {
 public:
  /// With `swapped`, the operator takes the right operand first.
  Pairs(const Function& function, const Type& wanted, bool swapped = false, const Origin& origin = {})
      : caller_(function, wanted, origin), swapped_(swapped), positional_(function.positional()) {}

  ValuesView left = {};
  ValuesView right = {};

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int capacity() const { return caller_.capacity(); }

  /// Whether the results are the left values as they lie, so that any number can be had without a call.
  [[nodiscard]] bool returns_left() const;

  /// There must be room. `locate()` gives the term's Position; it is called only if that is needed.
  template <class Locate>
  void push(Offset p, Offset q, const Locate& locate) {
    left_slots_[size_] = p;
    right_slots_[size_] = q;
    if (positional_) places_[size_] = place_of(locate());
    ++size_;
  }

  /// Makes the first `count` calls, and removes them. The results last until the next time.
  const void* pop(int count);
  /// For calls that were never queued, and need no position.
  template <class LeftSlots, class RightSlots>
  const void* call(LeftSlots left_slots, RightSlots right_slots, int count, const Place* places = nullptr) {
    caller_.load(swapped_ ? 1 : 0, left, left_slots, count);
    caller_.load(swapped_ ? 0 : 1, right, right_slots, count);
    return caller_.call(count, places);
  }

 private:
  [[nodiscard]] Place place_of(const Position& at) const {
    return {swapped_ ? Position{at.column, at.inner, at.row} : at, at.inner};
  }

  Caller caller_;
  bool swapped_;
  bool positional_;
  int size_ = 0;
  Offset left_slots_[kMostCalls];
  Offset right_slots_[kMostCalls];
  Place places_[kMostCalls];
};

}  // namespace rig::detail::dynamic
