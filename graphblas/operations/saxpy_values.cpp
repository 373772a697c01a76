// SpGEMM's numeric phase.
#include <bit>

#include "graphblas/operations/pull.hpp"
#include "graphblas/operations/saxpy.hpp"
#include "graphblas/operations/saxpy_cpu.hpp"
#include "graphblas/runtime/launch.hpp"

namespace rig::detail {
namespace {

constexpr Kernel<Operator, NumericArgs> kInRegisters{.name = "spgemm::numeric::in_registers", .threads = 128};
constexpr Kernel<Operator, NumericArgs> kBySorting{.name = "spgemm::by_sorting::rows", .threads = 128};
constexpr Kernel<Operator, NumericArgs> kParts{.name = "spgemm::numeric::parts", .threads = 32};

/// The kernels for short rows gain from more warps than the compiler would leave registers for: up to 20% on an H100.
/// Larger values would not fit in fewer.
Kernel<Operator, NumericArgs> with_resident_blocks(Kernel<Operator, NumericArgs> kernel, int blocks,
                                                   const Operator& semiring) {
  if (semiring.result->size <= static_cast<int>(sizeof(double))) kernel.resident_blocks = blocks;
  return kernel;
}
constexpr int kMergingBlocks = 8;
constexpr int kSortingBlocks = 10;

/// The shared memory of a warp that sums short rows.
constexpr Offset kWarpBytes = 7 << 10;
constexpr Offset kSlotUnit = 16;

/// With more products for each slot, looking up a row's columns beats sorting, provided that it has them already.
constexpr double kSortedProductsPerSlot = 3;

Offset most_gathered_slots(int value_size) {
  return kWarpBytes / (value_size + static_cast<int>(sizeof(Column))) / kSlotUnit * kSlotUnit;
}

/// A warp gathers half as much again as its rows have on average, and at least eight of the longest, if that fits.
void sum_in_registers(Device& device, NumericArgs args, const Operator& semiring, const TypeList& types) {
  const Offset rows = args.result.rows.extent;
  const Offset wanted =
      std::max(divide_up(3 * args.slots, rows), divide_up(Offset{8} * args.limits.merged_slots, kSlotUnit));
  args.part_slots = static_cast<int>(std::min(kSlotUnit * wanted, most_gathered_slots(semiring.result->size)));
  const int warp_bytes = args.part_slots * (semiring.result->size + static_cast<int>(sizeof(Column)));
  device.chose(Path::numeric_registers, "for rows of up to {} entries", args.limits.merged_slots);
  launch(
      device, with_resident_blocks(kInRegisters, kMergingBlocks, semiring), types,
      {.blocks = divide_up(rows, kInRegisters.threads), .shared_bytes = kInRegisters.threads / kWordBits * warp_bytes},
      semiring, args);
}

/// Whether a word has room for the key by which a product is sorted.
bool fits_word(Offset columns, int sorted_products) { return columns * sorted_products <= Offset{1} << kWordBits; }

void sum_by_sorting(Device& device, NumericArgs args, const Operator& semiring, const TypeList& types) {
  constexpr Offset kWarps = kBySorting.threads / kWordBits;
  const Offset rows = args.result.rows.extent;
  args.warp_rows = choose_warp_rows(device, rows);
  const bool narrow = fits_word(args.result.columns.extent, args.limits.sorted_products);
  const Type& key = narrow ? type_of<Word> : type_of<Key>;
  const Offset warp_bytes = sorting_bytes(args.limits.sorted_products, semiring.result->size, key.size);
  device.chose(Path::numeric_sorted, "for rows of up to {} products", args.limits.sorted_products);
  launch(device, narrow ? with_resident_blocks(kBySorting, kSortingBlocks, semiring) : kBySorting,
         followed_by(types, key),
         {.blocks = divide_up(rows, kWarps * args.warp_rows), .shared_bytes = static_cast<int>(kWarps * warp_bytes)},
         semiring, args);
}

void fill_on_gpu(Device& device, NumericArgs args, const Frame& frame, const Operator& semiring, const TypeList& types,
                 const Type& slot) {
  const Offset rows = args.result.rows.extent;
  if (!frame.needs_merging) args.limits.merged_slots = 0;
  const bool merges = args.limits.merged_slots > 0;
  const bool sorts = frame.needs_sorting && args.limits.sorted_products > 0;
  Array<Word> summed_rows;
  if (sorts) summed_rows = merges ? device.allocate<Word>(words_for(rows)) : device.zeros<Word>(words_for(rows));
  args.summed_rows = summed_rows;
  if (merges) sum_in_registers(device, args, semiring, types);
  if (sorts) sum_by_sorting(device, args, semiring, types);
  if (!frame.needs_parts) return;
  args.part_slots = choose_part_slots(device.tuning(), args.slots / rows, semiring.result->size);
  device.chose(Path::numeric_parts, "{} slots in parts of {}", args.slots, args.part_slots);
  launch(device, kParts, followed_by(types, slot),
         {.blocks = divide_up(args.slots, args.part_slots),
          .shared_bytes = static_cast<int>(part_bytes(args.part_slots, semiring.result->size))},
         semiring, args);
}

}  // namespace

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

Storage fill_values(const Frame& frame, const Storage& A, const Storage& B, const Operator& semiring,
                    std::size_t workspace_limit) {
  const Storage& result = frame.result;
  const Slots slots = frame.slots;
  if (result.slots() == 0) return result;
  Device& device = *result.device;
  const auto alive = slots == Slots::anywhere ? device.zeros<Word>(words_for(result.slots())) : Array<Word>{};
  SaxpyLimits limits = limits_for(B, semiring.result->size, workspace_limit);
  if (slots != Slots::exact) limits.merged_slots = limits.sorted_products = 0;
  if (!frame.lacks_short_columns &&
      expected_products(A, B) > kSortedProductsPerSlot * static_cast<double>(result.slots()))
    limits.sorted_products = 0;
  const NumericArgs args{.left = {A.view(), A.values},
                         .right = {B.search_view(), B.values},
                         .result = result.search_view(),
                         .slots = result.slots(),
                         .values = result.values.bytes,
                         .alive = alive,
                         .limits = limits,
                         .columns = frame.lacks_short_columns ? result.pattern->indices().data() : nullptr,
                         .bins = frame.bins};
  if (device.runs_kernels())
    fill_on_gpu(device, args, frame, semiring,
                {semiring.type, stored_type(semiring, 0, A.values), stored_type(semiring, 1, B.values)},
                slot_type(device.tuning(), B.slots()));
  else fill_on_cpu(device, args, semiring, workspace_limit);
  return slots == Slots::anywhere ? result.with(make_presence(alive)) : result;
}

}  // namespace rig::detail
