#include "graphblas/operations/saxpy_limits.hpp"

#include <bit>

namespace rig::detail {
namespace {

/// The shared memory of a warp that sums short rows.
constexpr Offset kWarpBytes = 7 << 10;

}  // namespace

Offset most_gathered_slots(int value_size) {
  return kWarpBytes / (value_size + static_cast<int>(sizeof(Column))) / kSlotUnit * kSlotUnit;
}

bool fits_word(Offset columns, int sorted_products) { return columns * sorted_products <= Offset{1} << kWordBits; }

const Type& slot_type(const Tuning& tuning, Offset slots) {
  return slots <= tuning.saxpy.narrow_slots ? type_of<Word> : type_of<Key>;
}

int choose_warp_rows(const Device& device, Offset rows) {
  constexpr Offset kWarpsInTurn = 256;  // Several times what a multiprocessor holds, so that all end together.
  const Offset fair_share = rows / (device.multiprocessors() * kWarpsInTurn);
  return static_cast<int>(std::bit_floor<Key>(std::clamp<Offset>(fair_share, 1, kWordBits)));
}

SaxpyLimits limits_for(const Storage& B) {
  SaxpyLimits limits = B.device->tuning().saxpy;
  if (B.slots() > limits.narrow_slots) limits.register_products = limits.merged_slots = limits.sorted_products = 0;
  return limits;
}

SaxpyLimits limits_for(const Storage& B, int value_size, std::size_t workspace_limit) {
  SaxpyLimits limits = limits_for(B);
  // Keys of one word are worth halving the rows that are sorted.
  if (!fits_word(B.columns.extent(), limits.sorted_products) &&
      fits_word(B.columns.extent(), limits.sorted_products / 2))
    limits.sorted_products /= 2;
  while (sorting_bytes(limits.sorted_products, value_size, sizeof(Key)) > kWarpBytes) limits.sorted_products /= 2;
  if (limits.sorted_products < limits.register_products || workspace_limit > 0) {
    limits.sorted_products = 0;
    limits.merged_slots = limits.register_products;
  }
  if (most_gathered_slots(value_size) < limits.merged_slots) limits.merged_slots = limits.sorted_products = 0;
  return limits;
}

int choose_part_slots(const Tuning& tuning, Offset mean_row, int value_size) {
  int slots = tuning.saxpy.part_slots * (mean_row > Offset{2} * tuning.saxpy.part_slots ? 2 : 1);
  const Offset budget = part_bytes(slots, sizeof(double));
  while (slots > kWordBits && part_bytes(slots, value_size) > budget) slots /= 2;
  return slots;
}

}  // namespace rig::detail
