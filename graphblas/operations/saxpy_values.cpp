// SpGEMM's numeric phase.
#include "graphblas/operations/pull.hpp"
#include "graphblas/operations/saxpy.hpp"
#include "graphblas/operations/saxpy_cpu.hpp"
#include "graphblas/operations/saxpy_limits.hpp"
#include "graphblas/runtime/launch.hpp"

namespace rig::detail {
namespace {

constexpr Kernel<Operator, NumericArgs> kInRegisters{.name = "spgemm::by_merging::rows", .threads = 128};
constexpr Kernel<Operator, NumericArgs> kBySorting{.name = "spgemm::by_sorting::rows", .threads = 128};
constexpr Kernel<Operator, NumericArgs> kParts{.name = "spgemm::numeric::parts", .threads = 32};

/// The kernels for short rows gain from more warps than the compiler would leave registers for: up to 20% on an H100.
/// Larger values would not fit in fewer.
Kernel<Operator, NumericArgs> with_resident_blocks(Kernel<Operator, NumericArgs> kernel, int blocks,
                                                   const Operator& semiring, const TypeList& types) {
  if (std::max({semiring.result->size, types[1]->size, types[2]->size}) <= static_cast<int>(sizeof(double)))
    kernel.resident_blocks = blocks;
  return kernel;
}
constexpr int kMergingBlocks = 8;
constexpr int kSortingBlocks = 10;

/// With more products for each slot, looking up a row's columns beats sorting, provided that it has them already.
constexpr double kSortedProductsPerSlot = 3;

/// A warp gathers half as much again as its rows have on average, and at least eight of the longest, if that fits.
void sum_in_registers(Device& device, NumericArgs args, const Operator& semiring, const TypeList& types) {
  const Offset rows = args.result.rows.extent;
  const Offset wanted =
      std::max(divide_up(3 * args.slots, rows), divide_up(Offset{8} * args.limits.merged_slots, kSlotUnit));
  args.part_slots = static_cast<int>(std::min(kSlotUnit * wanted, most_gathered_slots(semiring.result->size)));
  const int warp_bytes = args.part_slots * (semiring.result->size + static_cast<int>(sizeof(Column)));
  device.chose(Path::numeric_registers, "for rows of up to {} entries", args.limits.merged_slots);
  launch(
      device, with_resident_blocks(kInRegisters, kMergingBlocks, semiring, types), types,
      {.blocks = divide_up(rows, kInRegisters.threads), .shared_bytes = kInRegisters.threads / kWordBits * warp_bytes},
      semiring, args);
}

void sum_by_sorting(Device& device, NumericArgs args, const Operator& semiring, const TypeList& types) {
  constexpr Offset kWarps = kBySorting.threads / kWordBits;
  const Offset rows = args.result.rows.extent;
  args.warp_rows = choose_warp_rows(device, rows);
  const bool narrow = fits_word(args.result.columns.extent, args.limits.sorted_products);
  const Type& key = narrow ? type_of<Word> : type_of<Key>;
  const Offset warp_bytes = sorting_bytes(args.limits.sorted_products, semiring.result->size, key.size);
  device.chose(Path::numeric_sorted, "for rows of up to {} products", args.limits.sorted_products);
  launch(device, narrow ? with_resident_blocks(kBySorting, kSortingBlocks, semiring, types) : kBySorting,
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
