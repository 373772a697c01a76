// SpGEMM's numeric phase.
#include "graphblas/operations/pull.hpp"
#include "graphblas/operations/saxpy.hpp"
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

void fill_on_cpu(Device& device, const NumericArgs& args, const Operator& ring, std::size_t workspace_limit) {
  // A table from column to slot for each thread beats bisection, if the result is large enough to repay it.
  const Offset columns = args.result.columns.extent;
  const Offset table = columns * thread_count();
  const bool tabled = table <= args.slots && (workspace_limit == 0 || table * sizeof(Column) <= workspace_limit);
  const auto places = tabled ? device.zeros<Column>(table) : Array<Column>{};
  device.chose("numeric.cpu", "{} slots, found by {}", args.slots, tabled ? "table" : "bisection");
  device.count(&Counters::launches);
  const Offset rows = args.result.rows.extent;
  parallel_for(rows, grain_for(device, 4 * args.slots / rows), [&](Offset begin, Offset end) {
    NumericArgs own = args;
    if (tabled) own.places = places + columns * thread_number();
    ring.push_loop(ring.state, &own, begin, end, nullptr);
  });
}

}  // namespace

Storage fill_values(const Storage& result, Slots slots, const Storage& A, const Storage& B, const Operator& ring,
                    std::size_t workspace_limit) {
  if (result.slots() == 0) return result;
  Device& device = *result.device;
  const bool flags = slots == Slots::anywhere || !device.runs_kernels();
  const auto alive = flags ? device.zeros<Word>(words_for(result.slots())) : Array<Word>{};
  const NumericArgs args{{A.view(), A.values},
                         {B.search_view(), B.values},
                         result.search_view(),
                         result.slots(),
                         result.values.bytes,
                         alive,
                         slots == Slots::exact ? device.tuning().saxpy.register_products : 0,
                         0,
                         nullptr};
  if (device.runs_kernels())
    fill_on_gpu(device, args, ring, {ring.type, stored_type(ring, 0, A.values), stored_type(ring, 1, B.values)});
  else fill_on_cpu(device, args, ring, workspace_limit);
  return slots == Slots::anywhere ? result.with(make_presence(alive)) : result;
}

}  // namespace rig::detail
