#include "graphblas/operations/pull.hpp"

#include <bit>

#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"

namespace rig::detail {
namespace {

// Registers were measured on an H100: left to itself the compiler gives sums of 8 bytes too few in `rows`, and sums of
// 4 bytes too many in `tiles`.
Kernel rows_kernel(const Operator& ring) {
  return {.name = "spmv::csr::rows", .threads = 128, .resident_blocks = ring.result->size > 4 ? 8 : 0};
}
Kernel tiles_kernel(const Operator& ring) {
  return {.name = "spmv::csr::tiles", .threads = 128, .resident_blocks = ring.result->size > 4 ? 0 : 12};
}
constexpr Kernel kCarries{.name = "spmv::csr::carries", .threads = 128};
constexpr Kernel kStreamed{.name = "spmv::streamed::rows", .threads = 128};
constexpr Kernel kPanels{.name = "spmv::panels::panels", .threads = 1024, .resident_blocks = 1};

using Method = PullPlan::Method;
using RowLengths = PullPlan::RowLengths;

RowLengths row_lengths(const Storage& A) {
  if (A.dense()) return {A.columns.extent(), A.columns.extent(), false};
  const Pattern::Profile profile = A.pattern->profile(*A.device);
  return {profile.longest_row, divide_up(A.slots(), std::max<Offset>(profile.occupied_rows, 1)), profile.scattered};
}

Method choose_method(const Tuning& tuning, RowLengths lengths, Offset slots, bool stopping) {
  // Going by rows, one warp gets the longest. That is a fair share of the whole only up to about this length.
  const bool bearable = lengths.longest <= std::max(tuning.stopping_length, slots / (stopping ? 64 : 4096));
  if (stopping && bearable) return Method::probes;
  const bool regular = lengths.longest <= std::max(tuning.regular_length, tuning.regular_ratio * lengths.mean);
  return regular && bearable && !lengths.scattered ? Method::groups : Method::tiles;
}

void launch_rows(const Storage& A, PullArgs args, const Operator& ring, const TypeList& types, Method method,
                 RowLengths lengths) {
  constexpr int kProbes = 8;
  constexpr int kEntriesPerLane = 4;
  const auto wanted = static_cast<Key>(std::clamp<Offset>(divide_up(lengths.mean, kEntriesPerLane), 1, 32));
  args.lanes_per_row = method == Method::probes ? 1 : static_cast<int>(std::bit_ceil(wanted));
  args.group_entries = method == Method::probes ? kProbes : 4 * kEntriesPerLane * args.lanes_per_row;
  A.device->chose(method == Method::probes ? "spmv.probes" : "spmv.groups",
                  "rows of mean {} and at most {} entries, {} lanes each", lengths.mean, lengths.longest,
                  args.lanes_per_row);
  const Kernel kernel = rows_kernel(ring);
  launch(*A.device, kernel, types, divide_up(A.rows.extent() + 1, kernel.threads), ring, args);
}

bool can_stream(const Storage& A, const PullPlan& plan, const Operator& ring) {
  const Tuning& tuning = A.device->tuning();
  return plan.may_stream && plan.method == Method::groups && plan.lengths.longest <= tuning.streamed_length &&
         A.slots() >= tuning.streamed_slots && ring.reads(1) && (!ring.reads(0) || 8 % A.values.type->size == 0);
}

void launch_streamed(const Storage& A, PullArgs args, const Operator& ring, const TypeList& types, RowLengths lengths) {
  A.device->chose("spmv.streamed", "rows of at most {} entries", lengths.longest);
  args.group_entries = static_cast<int>(lengths.longest);
  const int warp_bytes = streamed_bytes(args.group_entries, sizeof(Column)) +
                         (ring.reads(0) ? streamed_bytes(args.group_entries, A.values.type->size) : 0);
  launch(*A.device, kStreamed, {types[0], types[1], types[2]}, divide_up(A.rows.extent(), kStreamed.threads), ring,
         args, kStreamed.threads / 32 * warp_bytes);
}

void launch_tiles(const Storage& A, PullArgs args, const Operator& ring, const TypeList& types, const PullPlan& plan) {
  Device& device = *A.device;
  const RowLengths lengths = plan.lengths;
  device.chose("spmv.tiles", "{}rows of mean {} and up to {} entries", lengths.scattered ? "scattered " : "",
               lengths.mean, lengths.longest);
  const Offset tiles = divide_up(A.slots(), kTileEntries);
  args.matrix.structure.row_index = plan.index.view();
  args.carries = plan.carries.bytes;
  args.has_carry = plan.has_carry;
  if (args.y_present != nullptr) device.backend().zero(args.y_present, words_for(A.rows.extent()) * sizeof(Word));
  const Kernel kernel = tiles_kernel(ring);
  load_for_launch(device, kCarries, {ring.type});  // y may be the caller's: nothing may fail once it is written.
  launch(device, kernel, types, divide_up(tiles * 32, kernel.threads), ring, args);
  launch(device, kCarries, {ring.type}, divide_up(tiles, kCarries.threads), ring, args);
}

void launch_panels(const Storage& A, const PullArgs& args, const Operator& ring, const TypeList& types,
                   const Panels& plan) {
  Device& device = *A.device;
  device.chose("spmv.panels", "the matrix has a plan of {} panels", plan.panels.size() - 1);
  if (args.y_present != nullptr) device.backend().zero(args.y_present, words_for(A.rows.extent()) * sizeof(Word));
  for (const Panels::Batch& batch : plan.batches) {
    PanelsView view = plan.view(batch);
    if (A.values.iso) view.values = A.values;
    device.launch(kPanels, types, {batch.count, 0, plan.shared_bytes, false},
                  std::initializer_list<const void*>{ring.state, &args, &view});
  }
}

/// Panels help to gather x, and read every row, so they are no use to a product that gathers or reads little.
std::shared_ptr<const Panels> find_panels(const Storage& A, const Storage& x, const ResolvedMask& mask,
                                          const Operator& ring) {
  if (x.values.iso || ring.positional || stops_early(ring) || !suits_panels(A, ring.result->size)) return nullptr;
  if (const Offset listed = mask.structure ? mask.structure->known_count() : kUnknown; listed != kUnknown) {
    const Offset allowed = mask.complement ? A.rows.extent() - listed : listed;
    if (allowed < A.rows.extent() / 3) return nullptr;
  }
  return A.pattern->panels().find(ring.reads(0) ? A : A.bare(), ring.result->size, false);
}

}  // namespace

PullPlan plan_pull(const Storage& A, const Operator& ring) {
  Device& device = *A.device;
  const RowLengths lengths = row_lengths(A);
  const Method method = choose_method(device.tuning(), lengths, A.slots(), stops_early(ring));
  if (!device.runs_kernels() || method != Method::tiles || A.dense()) return {method, lengths};
  const Offset tiles = divide_up(A.slots(), kTileEntries);
  return {method,
          lengths,
          false,
          A.pattern->row_index(device),
          allocate_values(device, *ring.result, tiles),
          device.allocate<bool>(tiles)};
}

void run_pull(const Storage& A, const PullPlan& plan, const PullVectors& vectors, const Operator& ring, bool borrowed) {
  Device& device = *A.device;
  const PullArgs args{{A.view(), A.values},
                      vectors.x,
                      vectors.x_present,
                      vectors.mask,
                      vectors.complement,
                      vectors.y.bytes,
                      vectors.y_present,
                      A.slots(),
                      0,
                      0,
                      nullptr,
                      nullptr,
                      vectors.onto};
  if (!device.runs_kernels()) {
    device.chose("spmv.cpu", "{} rows", A.rows.extent());
    run_loop(device, ring.loops.pull, ring, &args, A.rows.extent(), grain_for(device, plan.lengths.mean),
             vectors.y_present);
    return;
  }
  const bool plain = !A.dense() && !A.presence && vectors.x_present == nullptr && !(ring.reads(0) && A.values.iso) &&
                     !(ring.reads(1) && vectors.x.iso);
  assert(plain || !borrowed);
  if (plain) device.chose("spmv.plain", "no zombies, holes or iso values");
  TypeList types{ring.type, stored_type(ring, 0, A.values), stored_type(ring, 1, vectors.x),
                 plain ? &type_of<PlainOperands> : &type_of<AnyOperands>};
  if (plan.method == Method::panels) {
    launch_panels(A, args, ring, types, *plan.panels);
  } else if (plain && !borrowed && vectors.y_present == nullptr && can_stream(A, plan, ring)) {
    launch_streamed(A, args, ring, types, plan.lengths);
  } else if (plan.method == Method::tiles) {
    if (borrowed) types[3] = &type_of<BorrowedOperands>;
    launch_tiles(A, args, ring, types, plan);
  } else {
    launch_rows(A, args, ring, types, plan.method, plan.lengths);
  }
}

Pulled pull(const Storage& A, const Storage& x, const ResolvedMask& mask, const Operator& ring,
            const PullOptions& options) {
  Device& device = *A.device;
  const Offset rows = A.rows.extent();
  if (A.slots() == 0 || x.known_count() == 0) return {empty_storage(device, {1}, A.rows, *ring.result), false};
  const Storage dense_x = to_dense(ring.reads(1) ? x : x.bare());
  const auto panels = options.any_order ? find_panels(A, dense_x, mask, ring) : nullptr;
  PullPlan plan = panels ? PullPlan{.method = Method::panels, .panels = panels} : plan_pull(A, ring);
  plan.may_stream = options.any_order;
  const bool by_tiles = device.runs_kernels() && plan.method == Method::tiles;
  if (by_tiles && A.dense()) return pull(to_sparse(A), dense_x, mask, ring, options);

  Presence allowed = mask.structure ? to_dense(*mask.structure).presence : nullptr;
  if (mask.complement && !allowed) make_writable(device, rows, allowed);
  const bool adds = options.onto.type != nullptr && device.runs_kernels() && !by_tiles && !allowed;
  if (adds) device.chose("spmv.onto", "the accumulator is the monoid, and the output is full");

  // If every slot gives a term, the result's structure is known already, and shared by all such products.
  const bool every_slot_counts = dense_x.full() && !A.presence && !allowed;
  const bool structure_known = adds || (every_slot_counts && device.runs_kernels());
  const auto present = structure_known ? Array<Word>{} : allocate_marks(device, rows);
  const Values values = allocate_values(device, *ring.result, rows);
  run_pull(A, plan,
           {dense_x.values, words_of(dense_x.presence), words_of(allowed), mask.complement, values, present,
            adds ? options.onto : Values{}},
           ring);
  const Presence occupied = A.dense() || adds ? nullptr : A.pattern->profile(device).occupied;
  return {{&device, {1}, A.rows, nullptr, every_slot_counts || adds ? occupied : make_presence(present), values}, adds};
}

}  // namespace rig::detail
