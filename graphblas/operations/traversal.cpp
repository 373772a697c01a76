#include "graphblas/operations/traversal.hpp"

#include <bit>

#include "graphblas/core/interrupts.hpp"
#include "graphblas/operations/pull.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "kernels/portable/stamps.hpp"
#include "kernels/propagate_args.hpp"

namespace rig::detail {
namespace {

constexpr Kernel<Operator, PropagateArgs> kTraversal{
    .name = "propagate::rounds::run", .threads = 1024, .resident_blocks = 1};
constexpr Kernel<Operator, PropagateArgs> kPeeling{
    .name = "propagate::peeling::run", .threads = 1024, .resident_blocks = 1};

/// Ends the kernel after some rounds, to look for an interruption, and launches it again. Quick stretches grow.
template <class Run>
PropagateState run_in_stretches(Device& device, PropagateArgs& args, Offset edges, const Run& run) {
  constexpr std::chrono::milliseconds kQuick{25};
  const int limit = args.round_limit;
  Offset rounds = std::clamp<Offset>(device.tuning().edges_between_pauses / (edges + args.items + 1), 1, 4096);
  while (true) {
    const auto start = std::chrono::steady_clock::now();
    args.round_limit = static_cast<int>(std::min<Offset>(args.rounds_done + rounds, limit));
    run();
    const PropagateState end = device.read(args.state);
    if (end.converged != 0 || end.rounds == limit) return end;
    if (std::chrono::steady_clock::now() - start < kQuick) rounds *= 2;
    args.rounds_done = static_cast<int>(end.rounds);
    Interruptible::poll();
  }
}

}  // namespace

void check_graph(Operand start, Operand A) {
  const Index n = start.shape().columns;
  require_fit(A.shape().rows == n && A.shape().columns == n, "the matrix", A.shape(),
              start.shape().rank == Rank::vector ? "the vector" : "the start", start.shape());
}

std::pair<Storage, Storage> read_graph(Operation& operation, Operand start, Operand A, const Operator& semiring) {
  check_graph(start, A);
  operation.expect(start.shape());
  const Storage matrix = to_sparse(operation.read(A, {.values = semiring.reads(0)}));
  const Storage entries = to_sparse(operation.read(start, {.sorted = false}));
  const Axis axis = common_axis(operation.device(), {&matrix.rows, &matrix.columns, &entries.columns});
  require_few_searches(entries.rows.extent(), axis.extent());
  return {relabel(matrix, axis, axis), relabel(entries, entries.rows, axis)};
}

Storage run_on_gpu(const Traversal& traversal) {
  Device& device = *traversal.out.device;
  const Type& type = *traversal.semiring.result;
  const Offset searches = traversal.start.rows.extent();
  const Offset n = searches * traversal.out.rows.extent();
  const bool peels = traversal.spread.job == Job::peel;
  const Offset folded = traversal.keep_first ? 0 : n;
  const int slot_bytes = type.size <= 8 ? std::max(4, static_cast<int>(std::bit_ceil<unsigned>(type.size))) : type.size;
  const auto slots = device.allocate_items(n, slot_bytes);
  const auto stamps = device.allocate<int>(n);
  const auto locks = device.allocate<int>(type.size > 8 ? n : 0);
  const auto sent = device.allocate_items(folded, type.size);
  const auto sent_in = device.allocate<int>(folded);
  const auto small = device.allocate<Column>(2 * n);
  const auto changed = device.allocate<Column>(2 * folded);
  const Offset piece_capacity = 2 * searches * traversal.out.slots() / kPieceEdges;
  const auto pieces = device.allocate<Piece>(2 * piece_capacity);
  const auto state = device.zeros<PropagateState>(1);
  PropagateArgs args{.out = {traversal.out.view(), traversal.out.values},
                     .in = {traversal.in.view(), traversal.in.values},
                     .start = {traversal.start.view(), traversal.start.values},
                     .items = n,
                     .round_limit = static_cast<int>(std::min<Index>(traversal.options.rounds, kMaxExtent - 4)),
                     .rounds_done = 0,
                     .keep_first = traversal.keep_first,
                     .adapts = traversal.holding.adapts,
                     .width = traversal.holding.width,
                     .pull_edges = traversal.pull_edges,
                     .pull_vertices = traversal.pull_vertices,
                     .values = {slots, ~Offset{0}, slot_bytes, type.code},
                     .stamps = stamps,
                     .locks = locks,
                     .sent = sent,
                     .sent_in = sent_in,
                     .small = small,
                     .changed = changed,
                     .pieces = pieces,
                     .piece_capacity = piece_capacity,
                     .state = state};
  const auto run = [&] {
    launch(device, peels ? kPeeling : kTraversal,
           {traversal.spread.type, stored_type(traversal.semiring, 0, traversal.out.values)},
           {.blocks = device.multiprocessors(), .cooperative = true}, traversal.spread, args);
  };
  PropagateState end{};
  if (Interruptible::active() && !peels) {
    end = run_in_stretches(device, args, searches * traversal.out.slots(), run);
  } else {
    run();
    if (traversal.options.report != nullptr || Trace::enabled()) end = device.read(state.data());
  }
  const bool padded = slot_bytes != type.size;
  const Values values = padded ? allocate_values(device, type, n) : per_slot(type, slots);
  const auto present = mark<stamps::reached>(device, n, stamps, args.values, padded ? values.view() : ValuesView{});
  if (traversal.options.report != nullptr) *traversal.options.report = {end.rounds, end.edges, end.converged != 0};
  if (peels) device.chose(Path::peel, "{} rounds", end.rounds);
  else device.chose(Path::propagate_on_gpu, "{} rounds, {} of them pulled; {} edges", end.rounds, end.pulls, end.edges);
  return dense_matrix(device, traversal.start.rows, traversal.out.rows, values, make_presence(present));
}

}  // namespace rig::detail
