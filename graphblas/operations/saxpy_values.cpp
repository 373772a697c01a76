// SpGEMM's numeric phase.
#include "graphblas/operations/pull.hpp"
#include "graphblas/operations/saxpy.hpp"
#include "graphblas/operations/saxpy_cpu.hpp"
#include "graphblas/runtime/launch.hpp"

namespace rig::detail {
namespace {

constexpr Kernel<Operator, NumericArgs> kInRegisters{.name = "spgemm::numeric::in_registers", .threads = 128};
constexpr Kernel<Operator, NumericArgs> kParts{.name = "spgemm::numeric::parts", .threads = 32};

/// What a warp of numeric::in_registers gathers: half as much again as its rows have on average, if that is little.
int choose_gathered_slots(Offset slots, Offset rows, int slot_bytes) {
  constexpr Offset kMostBytes = 6 << 10;
  constexpr Offset kUnit = 16;
  const Offset wanted = kUnit * divide_up(3 * slots, rows);
  return static_cast<int>(std::min(wanted, kMostBytes / slot_bytes / kUnit * kUnit));
}

void fill_on_gpu(Device& device, NumericArgs args, bool only_merged_rows, const Operator& semiring,
                 const TypeList& types) {
  const Offset rows = args.result.rows.extent;
  if (args.register_slots > 0) {
    const int slot_bytes = semiring.result->size + static_cast<int>(sizeof(Column));
    args.part_slots = choose_gathered_slots(args.slots, rows, slot_bytes);
    device.chose(Path::numeric_registers, "for rows of up to {} entries", args.register_slots);
    launch(device, kInRegisters, types,
           {.blocks = divide_up(rows, kInRegisters.threads),
            .shared_bytes = kInRegisters.threads / kWordBits * args.part_slots * slot_bytes},
           semiring, args);
    if (only_merged_rows) return;
  }
  args.part_slots = choose_part_slots(device.tuning(), args.slots / rows, semiring.result->size);
  device.chose(Path::numeric_parts, "{} slots in parts of {}", args.slots, args.part_slots);
  launch(device, kParts, types,
         {.blocks = divide_up(args.slots, args.part_slots),
          .shared_bytes = static_cast<int>(part_bytes(args.part_slots, semiring.result->size))},
         semiring, args);
}

}  // namespace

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
  const NumericArgs args{.left = {A.view(), A.values},
                         .right = {B.search_view(), B.values},
                         .result = result.search_view(),
                         .slots = result.slots(),
                         .values = result.values.bytes,
                         .alive = alive,
                         .register_slots = slots == Slots::exact ? device.tuning().saxpy.register_products : 0,
                         .columns = frame.lacks_merged_columns ? result.pattern->indices().data() : nullptr};
  if (device.runs_kernels())
    fill_on_gpu(device, args, frame.only_merged_rows, semiring,
                {semiring.type, stored_type(semiring, 0, A.values), stored_type(semiring, 1, B.values)});
  else fill_on_cpu(device, args, semiring, workspace_limit);
  return slots == Slots::anywhere ? result.with(make_presence(alive)) : result;
}

}  // namespace rig::detail
