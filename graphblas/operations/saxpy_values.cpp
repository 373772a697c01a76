// SpGEMM's numeric phase.
#include "graphblas/operations/pull.hpp"
#include "graphblas/operations/saxpy.hpp"
#include "graphblas/operations/saxpy_cpu.hpp"
#include "graphblas/runtime/launch.hpp"

namespace rig::detail {
namespace {

constexpr Kernel kInRegisters{.name = "numeric::in_registers", .threads = 128};
constexpr Kernel kParts{.name = "numeric::parts", .threads = 32};

/// Small parts let more warps share a multiprocessor; large ones cut a long row less often.
int choose_part_slots(const Tuning& tuning, Offset mean_row, int value_size) {
  int slots = tuning.saxpy.part_slots * (mean_row > Offset{2} * tuning.saxpy.part_slots ? 2 : 1);
  const Offset budget = part_bytes(slots, sizeof(double));
  while (slots > kWordBits && part_bytes(slots, value_size) > budget) slots /= 2;
  return slots;
}

void fill_on_gpu(Device& device, NumericArgs args, const Operator& ring, const TypeList& types) {
  const Offset rows = args.result.rows.extent;
  args.part_slots = choose_part_slots(device.tuning(), args.slots / rows, ring.result->size);
  device.chose("numeric.parts", "{} slots in parts of {}", args.slots, args.part_slots);
  if (args.register_slots > 0) {
    device.chose("numeric.registers", "for rows of up to {} entries", args.register_slots);
    launch(device, kInRegisters, types, divide_up(rows, kInRegisters.threads), ring, args);
  }
  launch(device, kParts, types, divide_up(args.slots, args.part_slots), ring, args,
         static_cast<int>(part_bytes(args.part_slots, ring.result->size)));
}

}  // namespace

Storage fill_values(const Storage& result, Slots slots, const Storage& A, const Storage& B, const Operator& ring,
                    std::size_t workspace_limit) {
  if (result.slots() == 0) return result;
  Device& device = *result.device;
  const auto alive = slots == Slots::anywhere ? device.zeros<Word>(words_for(result.slots())) : Array<Word>{};
  const NumericArgs args{{A.view(), A.values},
                         {B.search_view(), B.values},
                         result.search_view(),
                         result.slots(),
                         result.values.bytes,
                         alive,
                         slots == Slots::exact ? device.tuning().saxpy.register_products : 0,
                         0};
  if (device.runs_kernels())
    fill_on_gpu(device, args, ring, {ring.type, stored_type(ring, 0, A.values), stored_type(ring, 1, B.values)});
  else fill_on_cpu(device, args, ring, workspace_limit);
  return slots == Slots::anywhere ? result.with(make_presence(alive)) : result;
}

}  // namespace rig::detail
