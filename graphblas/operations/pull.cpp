#include "graphblas/operations/pull.hpp"

#include <bit>

#include "graphblas/errors.hpp"
#include "graphblas/operations/mxv_plan.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"

namespace rig::detail {
namespace {

// Registers were measured on an H100: left to itself the compiler gives sums of 8 bytes too few in `rows`, and small
// sums too many in tiles.
Kernel<Operator, PullArgs> rows_kernel(const Operator& semiring) {
  return {.name = "spmv::csr::rows", .threads = 128, .resident_blocks = semiring.result->size > 4 ? 8 : 0};
}
template <class... Plan>
Kernel<Operator, PullArgs, TilesView, Plan...> tiles_kernel(std::string_view name, const Operator& semiring) {
  const int size = semiring.result->size;
  return {.name = name, .threads = kMostTileThreads, .resident_blocks = size <= 4 ? 6 : size <= 8 ? 5 : 0};
}
constexpr Kernel<Operator, PullArgs, TilesView> kCarries{.name = "spmv::tiles::carries", .threads = 128};
constexpr Kernel<Operator, PullArgs> kStreamed{.name = "spmv::streamed::rows", .threads = 128};
constexpr Kernel<Operator, PullArgs, SlicesView> kSlices{"spmv::slices::rows"};
constexpr Kernel<Operator, PullArgs, PanelsView> kPanels{
    .name = "spmv::panels::panels", .threads = 1024, .resident_blocks = 1};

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
  const int warp_bytes = streamed_bytes(args.group_entries, sizeof(Column)) +
                         (semiring.reads(0) ? streamed_bytes(args.group_entries, A.values.type->size) : 0);
  launch(*A.device, kStreamed, types,
         {.blocks = divide_up(A.rows.extent(), kStreamed.threads), .shared_bytes = kStreamed.threads / 32 * warp_bytes},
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
    device.chose(Path::spmv_narrow, "the matrix has a plan, with {} of {} entries far", narrow.far.size(), A.slots());
    launch(device, tiles_kernel<NarrowView>("spmv::tiles::narrow", semiring), types, grid, semiring, args, tiles,
           narrow.view());
  } else {
    device.chose(Path::spmv_tiles, "{} entries in {} rows", A.slots(), A.rows.extent());
    launch(device, tiles_kernel("spmv::tiles::wide", semiring), types, grid, semiring, args, tiles);
  }
  launch(device, kCarries, {semiring.type}, {divide_up(count, kCarries.threads)}, semiring, args, tiles);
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

RowLengths row_lengths(const Storage& A) {
  if (A.dense()) return {.longest = A.columns.extent(), .mean = A.columns.extent()};
  const Pattern::Profile profile = A.pattern->profile(*A.device);
  return {.longest = profile.longest_row,
          .mean = divide_up(A.slots(), std::max<Offset>(profile.occupied_rows, 1)),
          .scattered = profile.scattered,
          .crowds_tiles = profile.crowds_tiles};
}

/// What the matrix and the semiring say.
PullFacts pull_facts(const Storage& A, const Operator& semiring) {
  return {.on_gpu = A.device->runs_kernels(),
          .slots = A.slots(),
          .rows = A.rows.extent(),
          .dense = A.dense(),
          .zombies = A.presence != nullptr,
          .matrix_iso = A.values.iso,
          .value_bytes = semiring.reads(0) ? A.values.type->size : 0,
          .reads_vector = semiring.reads(1),
          .positional = semiring.positional,
          .stops_early = stops_early(semiring)};
}

PullPlan plan_with_scratch(const Storage& A, const Operator& semiring, PullFacts facts, const MxvPlan* copy) {
  Device& device = *A.device;
  if (copy != nullptr) facts.planned = kernel_of(*copy);
  // A pattern that comes back is profiled even without need, since the structure of its products is then known.
  if (needs_lengths(facts, device.tuning()) || !A.pattern->is_fresh()) facts.lengths = row_lengths(A);
  PullPlan plan{.choice = choose_pull(facts, device.tuning()), .lengths = facts.lengths, .copy = copy};
  if (goes_by_tiles(plan.choice.kernel) && !A.dense()) {
    const Offset tiles = device.tuning().tiles_for(A.slots());
    plan.first_rows = A.pattern->first_rows(device);
    plan.carries = allocate_values(device, *semiring.result, tiles);
    plan.has_carry = device.allocate<bool>(tiles);
  }
  return plan;
}

/// A mask as a bit for each row.
struct RowMask {
  Presence bits;  // Null if every row is allowed.
  bool complement;
  Offset allowed_rows;  // Or kUnknown.
};

RowMask row_mask(Device& device, const ResolvedMask& mask, Offset rows) {
  const Offset listed = mask.structure ? mask.structure->known_count() : kUnknown;
  Presence bits = mask.structure ? to_dense(*mask.structure).presence : nullptr;
  if (mask.complement && !bits) make_writable(device, rows, bits);
  return {std::move(bits), mask.complement, mask.complement && listed != kUnknown ? rows - listed : listed};
}

/// `planned(facts)` gives the matrix's plan, or null.
template <class Planned>
Pulled pull_dense_vector(const Storage& A, const Storage& x, const RowMask& mask, const Operator& semiring,
                         const PullOptions& options, const Planned& planned) {
  Device& device = *A.device;
  PullFacts facts = pull_facts(A, semiring);
  facts.any_order = options.any_order;
  facts.borrowed = options.borrowed;
  facts.holes = !x.full();
  facts.vector_iso = x.values.iso;
  facts.masked = mask.bits != nullptr;
  facts.allowed_rows = mask.allowed_rows;
  facts.may_add_onto = options.onto.type != nullptr;
  const PullPlan plan = plan_with_scratch(A, semiring, facts, planned(facts));
  const PullChoice choice = plan.choice;
  if (choice.kernel == PullKernel::tiles && A.dense())
    return pull_dense_vector(to_sparse(A), x, mask, semiring, options, planned);

  const bool adds = choice.epilogue == Epilogue::added_onto;
  if (adds) device.chose(Path::spmv_onto, "the accumulator is the monoid, and the output is full");
  const auto marks = choice.marks_rows() ? allocate_marks(device, facts.rows) : Array<Word>{};
  Storage y = dense_vector(device, A.rows, allocate_values(device, *semiring.result, facts.rows));
  run_pull(A, plan,
           {.x = x.values,
            .x_present = words_of(x.presence),
            .mask = words_of(mask.bits),
            .complement = mask.complement,
            .y = y.values,
            .y_present = marks,
            .onto = adds ? options.onto : Values{}},
           semiring);
  if (choice.epilogue == Epilogue::marked_rows) y.presence = make_presence(marks);
  if (!plan.lengths) y.presence->count(device);  // A full result must be known as one, or later products slow down.
  if (choice.epilogue == Epilogue::occupied_rows && !A.dense()) y.presence = A.pattern->profile(device).occupied;
  return {std::move(y), adds};
}

}  // namespace

PullPlan plan_pull(const Storage& A, const Operator& semiring, bool borrowed, const MxvPlan* copy) {
  PullFacts facts = pull_facts(A, semiring);
  facts.borrowed = borrowed;
  facts.wants_zeros = true;
  facts.any_order = true;
  return plan_with_scratch(A, semiring, facts, copy);
}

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
  const TypeList types =
      followed_by(operands, plan.choice.form == OperandForm::any ? type_of<AnyOperands> : type_of<PlainOperands>);
  switch (plan.choice.kernel) {
    case PullKernel::cpu:
      device.chose(Path::spmv_cpu, "{} rows", A.rows.extent());
      run_loop(device, semiring.loops.pull, semiring, &args, A.rows.extent(),
               grain_for(device, plan.lengths.value().mean), vectors.y_present);
      break;
    case PullKernel::groups:
    case PullKernel::probes: launch_rows(A, args, semiring, types, plan); break;
    case PullKernel::streamed: launch_streamed(A, args, semiring, operands, plan.lengths.value()); break;
    case PullKernel::slices: launch_slices(A, args, semiring, types, std::get<Slices>(*plan.copy)); break;
    case PullKernel::tiles:
    case PullKernel::narrow: launch_tiles(A, args, semiring, types, plan); break;
    case PullKernel::panels: launch_panels(A, args, semiring, types, std::get<Panels>(*plan.copy)); break;
  }
}

Pulled pull(const Storage& A, const Storage& x, const ResolvedMask& mask, const Operator& semiring,
            const PullOptions& options) {
  Device& device = *A.device;
  if (A.slots() == 0 || x.known_count() == 0) return {empty_storage(device, {1}, A.rows, *semiring.result)};
  const Storage dense_x = to_dense(semiring.reads(1) ? x : x.bare());
  SharedPlan plan;
  const auto planned = [&](const PullFacts& facts) {
    if (wants_plan(facts, device.tuning())) {
      plan = find_plan(semiring.reads(0) ? A : A.bare(),
                       {.semiring = semiring, .sum_bytes = semiring.result->size, .when = {}, .vector = [&] {
                          return Storage(dense_x);
                        }});
    }
    return plan.get();
  };
  const RowMask rows = row_mask(device, mask, A.rows.extent());
  try {
    return pull_dense_vector(A, dense_x, rows, semiring, options, planned);
  } catch (const OutOfMemory&) {
    if (!plan) throw;
  }
  device.chose(Path::no_plan, "the product needs the room that it takes");
  plan.reset();
  return pull_dense_vector(A, dense_x, rows, semiring, options, [](const PullFacts& /*facts*/) { return nullptr; });
}

void pull_with_plan(const Storage& A, const Storage& x, const Operator& semiring, const MxvPlan* plan, bool borrowed) {
  pull_dense_vector(A, x, row_mask(*A.device, {}, A.rows.extent()), semiring, {.any_order = true, .borrowed = borrowed},
                    [&](const PullFacts& /*facts*/) { return plan; });
}

}  // namespace rig::detail
