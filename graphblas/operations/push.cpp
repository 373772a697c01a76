// There are three ways to bring together the terms that meet at one target:
//   cpu      each thread owns a range of targets;
//   atomic   the first edge claims the target and stores, and a second kernel folds the others in atomically;
//   regroup  the edges are sorted by target into a small matrix, which is then pulled. It takes values of any size,
//            and its order is fixed.
#include "graphblas/operations/push.hpp"

#include <cstring>

#include "graphblas/operations/pull.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/frontier.hpp"
#include "kernels/sentinel.hpp"

namespace rig::detail {
namespace {

constexpr Kernel<Operator, PushArgs> kClaim{"spmspv::push::claim"};
constexpr Kernel<Operator, PushArgs> kFold{"spmspv::push::fold"};
constexpr int kWidestAtomic = 8;

/// Memory that is kept between calls, so that none of them has to clear a whole dimension.
struct PushWorkspace {
  Array<Word> claimed;  // All clear.
  Array<Column> found;
  Array<Offset> found_counts;  // All zero.
  Array<std::byte> sums;
};

class PushScratch final : public Scratch {
 public:
  /// The workspace, or an empty one if another thread has it or it was given up.
  PushWorkspace borrow() {
    const std::scoped_lock lock(mutex_);
    const auto held = workspace_.take();
    return held ? std::move(*held) : PushWorkspace{};
  }
  /// It must be clean.
  void keep(const Device& device, PushWorkspace workspace) {
    const std::scoped_lock lock(mutex_);
    workspace_.set(device.caches(), std::move(workspace));
  }
  void give_up() override { borrow(); }

 private:
  std::mutex mutex_;
  Cached<PushWorkspace> workspace_;
};

Edges list_runs(const Storage& frontier, const Axis& outer, const Offset* offsets, const Pending::Side& pending) {
  Device& device = *frontier.device;
  const Offset runs = frontier.slots() * (pending.majors.size() > 0 ? 2 : 1);
  const Edges edges{.frontier = frontier,
                    .starts = device.allocate<Offset>(runs + 1),
                    .before = device.allocate<Offset>(runs + 1),
                    .most = pending.majors.size(),
                    .outer = outer,
                    .values = pending.values,
                    .pending = pending};
  for_each<frontier::list_run>(device, runs + 1, runs, frontier.slots(), frontier.pattern->indices(), frontier.columns,
                               offsets, Indices::of(pending.majors), edges.starts, edges.before);
  device.scan(edges.before);
  return edges;
}

PushArgs arguments(const Edges& edges, ResolvedMask& mask) {
  PushArgs args{};
  args.runs = {edges.before.size() - 1, edges.starts, edges.before};
  args.entries = edges.frontier.slots();
  args.frontier = edges.frontier.pattern->indices();
  args.x = edges.frontier.values;
  args.stored = {edges.targets, words_of(edges.alive), edges.values};
  args.pending = {edges.pending.minors, nullptr, edges.pending.values};
  args.outer = edges.outer;
  args.inner = edges.frontier.columns;
  args.mask = mask.view();
  return args;
}

/// Borrows the device's workspace, large enough, and points the arguments at it.
PushWorkspace attach_workspace(Device& device, PushArgs& args, const Type& result, int sum_bytes, Offset parts) {
  PushWorkspace space = device.scratch<PushScratch>().borrow();
  const Offset targets = args.outer.extent;
  if (space.found.size() < targets) {
    space.claimed = device.zeros<Word>(words_for(targets));
    space.found = device.allocate<Column>(targets);
  }
  if (space.sums.size() < targets * sum_bytes) space.sums = device.allocate_items(targets, sum_bytes);
  if (space.found_counts.size() < parts) space.found_counts = device.zeros<Offset>(parts);
  args.claimed = space.claimed;
  args.sums = {space.sums, ~Offset{0}, sum_bytes, result.code};
  args.found = space.found;
  args.found_count = space.found_counts;
  return space;
}

Storage collect(Device& device, const Edges& edges, const PushArgs& args, const Type& result, Offset count,
                PushWorkspace space) {
  const auto offsets = device.allocate<Offset>(2);
  const auto indices = device.allocate<Column>(count);
  const Values values = allocate_values(device, result, count);
  for_each<frontier::collect>(device, count + 1, count, args, offsets, indices, values);
  device.scratch<PushScratch>().keep(device, std::move(space));
  return sparse_vector(device, edges.outer, std::make_shared<const Pattern>(offsets, indices, count < 2), values);
}

Storage push_on_cpu(Device& device, const Edges& edges, PushArgs args, const Operator& semiring) {
  // Every part looks at every run, so parts pay only where the runs are long.
  const Offset total = args.runs.total();
  const Offset worthwhile = std::min(total / device.tuning().grain, total / args.runs.count / 2);
  const Offset wanted = std::clamp<Offset>(worthwhile, 1, thread_count());
  args.part_width = divide_up(args.outer.extent, wanted * kWordBits) * kWordBits;
  const Offset parts = divide_up(args.outer.extent, args.part_width);
  device.chose(Path::push_cpu, "{} edges in {} parts", total, parts);
  // The counts of terms follow the sums, a byte for each target.
  PushWorkspace space = attach_workspace(device, args, *semiring.result, semiring.result->size + 1, parts);
  args.sums.size = semiring.result->size;
  args.terms = reinterpret_cast<TermCount*>(args.sums.bytes(args.outer.extent));
  run_loop(device, semiring.loops.push, semiring, &args, parts, 1);
  Offset count = 0;
  for (Offset part = 0; part < parts; ++part) {
    const Offset found = std::exchange(args.found_count[part], 0);
    std::memmove(args.found + count, args.found + part * args.part_width, found * sizeof(Column));
    count += found;
  }
  return collect(device, edges, args, *semiring.result, count, std::move(space));
}

/// Nothing if a sum collided with the sentinel.
std::optional<Storage> push_atomically(Device& device, const Edges& edges, PushArgs args, const Operator& semiring) {
  const bool first_suffices = semiring.stop == Stop::at_once;
  device.chose(first_suffices ? Path::push_claim : Path::push_atomic, "at most {} edges from {} entries", edges.most,
               args.entries);
  const int size = semiring.result->size;
  const int atomic_size = size <= 4 ? 4 : kWidestAtomic;
  PushWorkspace space = attach_workspace(device, args, *semiring.result, size > kWidestAtomic ? size : atomic_size, 1);
  const auto deferred = first_suffices ? Array<Word>{} : device.allocate<Word>(words_for(edges.most));
  args.deferred = deferred;

  const TypeList types{semiring.type, stored_type(semiring, 0, edges.values),
                       stored_type(semiring, 1, edges.frontier.values)};
  const Grid grid = grid_over(device, edges.most, 32);
  launch(device, kClaim, types, grid, semiring, args);
  if (!first_suffices) launch(device, kFold, types, grid, semiring, args);
  const Offset found = device.read(args.found_count);
  Storage result = collect(device, edges, args, *semiring.result, found & ~kSentinelCollision, std::move(space));
  return (found & kSentinelCollision) == 0 ? std::optional(std::move(result)) : std::nullopt;
}

Storage push_by_regrouping(Device& device, const Edges& edges, const PushArgs& args, const Operator& semiring) {
  const Offset entries = args.entries;
  const Offset total = device.read(edges.before + args.runs.count);
  device.chose(Path::push_regroup, "{} edges, in a fixed order, or with values that suit no atomic", total);
  const Ranks admitted = rank_bits(device, mark<frontier::admits>(device, total, args));
  const Offset count = admitted.total(device);
  if (count == 0) return empty_storage(device, {1}, edges.outer, *semiring.result);
  const int shift = bits_below(entries);
  const bool moves_values = semiring.reads(0) && (!edges.values.iso || !edges.pending.values.iso);
  const Values values = moves_values ? allocate_values(device, *edges.values.type, count) : edges.values;
  auto keys = device.allocate<Key>(count);
  auto order = moves_values ? device.allocate<Offset>(count) : Array<Offset>{};
  for_each<frontier::key_of_edge>(device, total, args, admitted, shift, keys, order,
                                  moves_values ? values.view() : ValuesView{});
  device.sort(keys, order, shift, shift + bits_below(edges.outer.extent()));

  // The small matrix has a row for each target and a column for each entry. Its keys give their true indices.
  const Ranks firsts = find_groups(device, keys, shift);
  const Offset targets = firsts.total(device);
  const Axis rows{edges.outer.size, device.allocate<Index>(targets)};
  const Axis columns{edges.frontier.columns.size, device.allocate<Index>(entries)};
  const auto offsets = device.allocate<Offset>(targets + 1);
  const auto indices = device.allocate<Column>(count);
  const auto result_offsets = device.allocate<Offset>(2);
  const auto result_indices = device.allocate<Column>(targets);
  for_each<tuples::list_group>(device, count + 1, count, keys, shift, firsts, rows.keys, offsets);
  for_each<tuples::column_of_key>(device, count, keys, shift, RanksView{}, indices);
  for_each<frontier::list_target>(device, targets + 1, targets, rows.keys, edges.outer, result_offsets, result_indices);
  for_each<frontier::true_index>(device, semiring.positional ? entries : 0, args.frontier, args.inner, columns.keys);

  const Storage small = sparse_matrix(device, rows, columns, std::make_shared<const Pattern>(offsets, indices),
                                      gather(device, values, order));
  const Storage sums = pull(small, dense_vector(device, columns, edges.frontier.values), {}, semiring);
  return sparse_vector(device, edges.outer, std::make_shared<const Pattern>(result_offsets, result_indices),
                       sums.values);
}

}  // namespace

Edges Edges::leaving(const Storage& frontier, const Storage& rows, Offset most, const Pending::Side& pending) {
  Edges edges = list_runs(frontier, rows.columns, rows.pattern->offsets(), pending);
  edges.most = most == kUnknown ? frontier.device->read(edges.before + edges.before.size() - 1) : edges.most + most;
  edges.targets = rows.pattern->indices();
  edges.alive = rows.presence;
  edges.values = rows.values;
  return edges;
}

Edges Edges::leaving(const Storage& frontier, const Pending::Side& pending) {
  return list_runs(frontier, pending.axis, nullptr, pending);
}

Storage frontier_of(const Storage& x, bool repeatable) { return repeatable ? to_sorted(to_sparse(x)) : to_sparse(x); }

Storage push(const Edges& edges, ResolvedMask& mask, const Operator& semiring, bool repeatable) {
  Device& device = *edges.frontier.device;
  if (edges.most == 0 || edges.frontier.slots() == 0) return empty_storage(device, {1}, edges.outer, *semiring.result);
  const PushArgs args = arguments(edges, mask);
  if (!device.runs_kernels()) return push_on_cpu(device, edges, args, semiring);
  const bool has_atomic = semiring.stop == Stop::at_once || semiring.result->size <= kWidestAtomic;
  if (has_atomic && !repeatable) {
    if (auto result = push_atomically(device, edges, args, semiring)) return std::move(*result);
  }
  return push_by_regrouping(device, edges, args, semiring);
}

}  // namespace rig::detail
