// Launches the kernel that a pull has chosen.
#include <bit>

#include "graphblas/operations/pull.hpp"
#include "graphblas/runtime/launch.hpp"

namespace rig::detail {
namespace {

// Registers were measured on an H100: left to itself the compiler gives sums of 8 bytes too few in `rows`, and small
// sums too many in tiles.
Kernel<Operator, PullArgs> rows_kernel(const Operator& semiring) {
  return {.name = "spmv::csr::rows", .threads = 128, .resident_blocks = semiring.result->size > 4 ? 8 : 0};
}
template <class... Plan>
Kernel<Operator, PullArgs, TilesView, Plan...> tiles_kernel(std::string_view name, const Operator& semiring,
                                                            OperandForm form) {
  const int size = semiring.result->size;
  const int for_words = form == OperandForm::striped ? 8 : 6;
  return {.name = name, .threads = kMostTileThreads, .resident_blocks = size <= 4 ? for_words : size <= 8 ? 5 : 0};
}
constexpr Kernel<Operator, PullArgs, TilesView> kCarries{.name = "spmv::tiles::carries", .threads = 128};
constexpr Kernel<Operator, PullArgs> kStreamed{.name = "spmv::streamed::rows", .threads = 128};
constexpr Kernel<Operator, PullArgs, SlicesView> kSlices{"spmv::slices::rows"};
constexpr Kernel<Operator, PullArgs, PanelsView> kPanels{
    .name = "spmv::panels::panels", .threads = 1024, .resident_blocks = 1};

const Type& form_type(OperandForm form) {
  if (form == OperandForm::any) return type_of<AnyOperands>;
  return form == OperandForm::plain ? type_of<PlainOperands> : type_of<StripedOperands>;
}

void launch_rows(const Storage& A, PullArgs args, const Operator& semiring, const TypeList& types,
                 const PullPlan& plan) {
  constexpr int kProbes = 8;
  constexpr int kEntriesPerLane = 4;
  const RowLengths lengths = plan.lengths.value();
  const bool probes = plan.choice.kernel == PullKernel::probes;
  const auto wanted = static_cast<Key>(std::clamp<Offset>(divide_up(lengths.mean, kEntriesPerLane), 1, 32));
  args.lanes_per_row = probes ? 1 : static_cast<int>(std::bit_ceil(wanted));
  args.group_entries = probes ? kProbes : 4 * kEntriesPerLane * args.lanes_per_row;
  A.device->chose(probes ? Path::spmv_probes : Path::spmv_groups,
                  "rows of mean {} and at most {} entries, {} lanes each", lengths.mean, lengths.longest,
                  args.lanes_per_row);
  const auto kernel = rows_kernel(semiring);
  launch(*A.device, kernel, types, {divide_up(A.rows.extent() + 1, kernel.threads)}, semiring, args);
}

void launch_streamed(const Storage& A, PullArgs args, const Operator& semiring, const TypeList& types,
                     RowLengths lengths) {
  A.device->chose(Path::spmv_streamed, "rows of at most {} entries", lengths.longest);
  args.group_entries = static_cast<int>(lengths.longest);
  launch(*A.device, kStreamed, types,
         {.blocks = divide_up(A.rows.extent(), kStreamed.threads),
          .shared_bytes = kStreamed.threads / 32 * streamed_bytes(args.group_entries)},
         semiring, args);
}

void launch_tiles(const Storage& A, const PullArgs& args, const Operator& semiring, const TypeList& types,
                  const PullPlan& plan) {
  Device& device = *A.device;
  const Offset count = plan.has_carry.size();
  const bool writes_all = args.onto.data != nullptr || args.zeroes_empty;
  const TilesView tiles{.shift = device.tuning().tile_shift,
                        .first_rows = plan.first_rows,
                        .crowded_rows = writes_all ? Column{kMaxExtent} : device.tuning().crowded_rows,
                        .carries = plan.carries.bytes,
                        .has_carry = plan.has_carry};
  const Grid grid{.blocks = count, .threads = (1 << tiles.shift) / kTileItems};
  if (args.y_present != nullptr) device.backend().zero(args.y_present, words_for(A.rows.extent()) * sizeof(Word));
  load_for_launch(device, kCarries, {semiring.type});  // y may be the caller's: nothing may fail once it is written.
  if (plan.choice.kernel == PullKernel::narrow) {
    const auto& narrow = std::get<Narrow>(*plan.copy);
    device.chose(narrow.striped ? Path::spmv_striped : Path::spmv_narrow,
                 "the matrix has a plan, with {} of {} entries far", narrow.far.size(), A.slots());
    launch(device, tiles_kernel<NarrowView>("spmv::tiles::narrow", semiring, plan.choice.form), types, grid, semiring,
           args, tiles, narrow.view());
  } else {
    device.chose(Path::spmv_tiles, "{} entries in {} rows", A.slots(), A.rows.extent());
    launch(device, tiles_kernel("spmv::tiles::wide", semiring, plan.choice.form), types, grid, semiring, args, tiles);
  }
  launch(device, kCarries, {semiring.type}, {.blocks = divide_up(count, kCarries.threads), .starts_early = true},
         semiring, args, tiles);
}

void launch_panels(const Storage& A, const PullArgs& args, const Operator& semiring, const TypeList& types,
                   const Panels& plan) {
  Device& device = *A.device;
  device.chose(Path::spmv_panels, "the matrix has a plan of {} panels", plan.panels.size() - 1);
  if (args.y_present != nullptr) device.backend().zero(args.y_present, words_for(A.rows.extent()) * sizeof(Word));
  for (const Panels::Batch& batch : plan.batches) {
    PanelsView view = plan.view(batch);
    if (A.values.iso) view.values = A.values;
    launch(device, kPanels, types, {.blocks = batch.count, .shared_bytes = plan.shared_bytes}, semiring, args, view);
  }
}

void launch_slices(const Storage& A, const PullArgs& args, const Operator& semiring, const TypeList& types,
                   const Slices& plan) {
  A.device->chose(Path::spmv_slices, "the matrix has a plan of {} items for {} entries", plan.steps.size(), A.slots());
  SlicesView view = plan.view();
  if (A.values.iso) view.values = A.values;
  launch(*A.device, kSlices, types, {divide_up(A.rows.extent() + 1, kSlices.threads)}, semiring, args, view);
}

}  // namespace

void run_pull(const Storage& A, const PullPlan& plan, const PullVectors& vectors, const Operator& semiring) {
  Device& device = *A.device;
  const PullArgs args{.matrix = {A.view(), A.values},
                      .x = vectors.x,
                      .x_present = vectors.x_present,
                      .mask = vectors.mask,
                      .complement = vectors.complement,
                      .y = vectors.y.bytes,
                      .y_present = vectors.y_present,
                      .slots = A.slots(),
                      .onto = vectors.onto,
                      .zeroes_empty = plan.choice.epilogue == Epilogue::zeroed_rows,
                      .strays = vectors.strays,
                      .first_column = vectors.first_column};
  assert(args.strays == nullptr || plan.choice.kernel == PullKernel::tiles);
  if (plan.choice.form != OperandForm::any) device.chose(Path::spmv_plain, "no zombies, holes or iso values");
  const TypeList operands{semiring.type, stored_type(semiring, 0, A.values), stored_type(semiring, 1, vectors.x)};
  const TypeList types = followed_by(operands, form_type(plan.choice.form));
  switch (plan.choice.kernel) {
    case PullKernel::cpu:
      device.chose(Path::spmv_cpu, "{} rows", A.rows.extent());
      run_loop(device, semiring.loops.pull, semiring, &args, A.rows.extent(),
               grain_for(device, plan.lengths.value().mean), vectors.y_present);
      break;
    case PullKernel::groups:
    case PullKernel::probes: launch_rows(A, args, semiring, types, plan); break;
    case PullKernel::streamed:
      launch_streamed(A, args, semiring, {semiring.type, vectors.x.type}, plan.lengths.value());
      break;
    case PullKernel::slices: launch_slices(A, args, semiring, types, std::get<Slices>(*plan.copy)); break;
    case PullKernel::tiles:
    case PullKernel::narrow: launch_tiles(A, args, semiring, types, plan); break;
    case PullKernel::panels: launch_panels(A, args, semiring, types, std::get<Panels>(*plan.copy)); break;
  }
}

}  // namespace rig::detail
