// sweep: the positions are sorted by their turn, and each turn is one launch.
#include <array>

#include "graphblas/operations/operation.hpp"
#include "graphblas/operations/pull.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/tuples.hpp"
#include "kernels/portable/turns.hpp"

namespace rig::detail {
namespace {

struct Schedule {
  Array<std::int32_t> turns;
  Array<bool> present;
  Array<Key> items;
  std::vector<Offset> starts;  // Of each round among the items, and one more.
};

Schedule schedule_of(const Storage& order, const Storage& start) {
  constexpr Offset kItemsPerAtomic = 31;
  constexpr int kTurnShift = 32;
  Device& device = *order.device;
  const auto on_device = device.zeros<Offset>(2);
  const Offset stride = divide_up(order.slots(), kItemsPerAtomic);
  for_each<turns::bound>(device, stride, stride, order.slots(), words_of(order.presence), order.values, on_device);
  std::array<Offset, 2> bounds{};
  device.download(bounds.data(), on_device, on_device.bytes());
  const Offset lowest = turns::kBias - bounds[1];

  Schedule schedule{.turns = device.allocate<std::int32_t>(order.slots()),
                    .present = device.allocate<bool>(order.slots()),
                    .items = device.allocate<Key>(order.count()),
                    .starts = {}};
  for_each<turns::prepare>(device, order.slots(), order.presence ? rank_bits(device, order.presence->words()) : Ranks{},
                           order.values, words_of(start.presence), lowest, schedule.turns, schedule.present,
                           schedule.items);
  Array<Offset> no_payload;
  device.sort(schedule.items, no_payload, kTurnShift, kTurnShift + bits_below(bounds[0] - turns::kBias - lowest + 1));
  const Offset count = schedule.items.size();
  const Ranks firsts = find_groups(device, schedule.items, kTurnShift);
  const auto starts = device.allocate<Offset>(firsts.total(device) + 1);
  for_each<tuples::list_group>(device, count + 1, count, schedule.items, kTurnShift, firsts, nullptr, starts);
  schedule.starts.resize(starts.size());
  device.download(schedule.starts.data(), starts, starts.bytes());
  return schedule;
}

/// `start` and `order` are dense, and the former's values are the monoid's.
Storage run_rounds(Storage start, const Storage& order, const Storage& in, const Operator& semiring) {
  constexpr Kernel<Operator, SweepArgs> kRound{.name = "sweeping::round", .threads = kSweepThreads};
  constexpr Offset kEdgesPerLane = 8;
  Device& device = *in.device;
  const Schedule schedule = schedule_of(order, start);
  device.chose(Path::sweep, "{} positions in {} turns", schedule.items.size(), schedule.starts.size() - 1);
  make_writable(device, start.slots(), start.values);
  const Offset mean = divide_up(in.slots(), std::max<Offset>(in.rows.extent(), 1));
  const auto lanes = static_cast<int>(std::bit_ceil<Key>(std::clamp<Offset>(divide_up(mean, kEdgesPerLane), 1, 32)));
  const Offset hub_edges = device.tuning().bearable_length;
  const bool has_hubs = in.pattern->profile(device).longest_row > hub_edges;
  for (std::size_t round = 1; round + 1 < schedule.starts.size(); ++round) {  // Nothing is sent to the first.
    const SweepArgs args{.in = {in.view(), in.values},
                         .turns = schedule.turns,
                         .values = start.values.bytes,
                         .present = schedule.present,
                         .items = schedule.items + schedule.starts[round],
                         .count = schedule.starts[round + 1] - schedule.starts[round],
                         .lanes = lanes,
                         .hub_edges = hub_edges,
                         .has_hubs = has_hubs};
    if (device.runs_kernels()) {
      launch(device, kRound, {semiring.type, stored_type(semiring, 0, in.values)},
             {divide_up(args.count * lanes, kRound.threads)}, semiring, args);
    } else {
      run_loop(device, semiring.loops.sweep, semiring, &args, args.count, grain_for(device, mean));
    }
  }
  return start.with(make_presence(mark<turns::is_present>(device, start.slots(), schedule.present)));
}

}  // namespace

void core::sweep(const Output& w, Operand start, Operand order, Operand A, const Operator& semiring) {
  Operation operation("sweep", w, {start.object, order.object, A.object}, &semiring);
  Device& device = operation.device();
  const Shape shape = start.shape();
  require_fit(A.shape().rows == shape.columns && A.shape().columns == shape.columns, "the matrix", A.shape(),
              "the start", shape);
  require_fit(order.shape() == shape, "the order", order.shape(), "the start", shape);
  operation.expect(shape);

  const Storage in = to_sparse(operation.read(flipped(A), {.values = semiring.reads(0)}));
  Storage values = operation.read(start, {.sorted = false});
  const Storage turns = operation.read(order, {.sorted = false});
  const Axis searches = common_axis(device, {&values.rows, &turns.rows});
  const Axis axis = common_axis(device, {&in.rows, &in.columns, &values.columns, &turns.columns});
  require_few_searches(searches.extent(), axis.extent());
  values.values = cast_values(device, values.values, values.slots(), *semiring.result);
  if (turns.count() > 0) {
    values = run_rounds(to_dense(relabel(values, searches, axis)), to_dense(relabel(turns, searches, axis)),
                        relabel(in, axis, axis), semiring);
  }
  operation.write(std::move(values));
}

}  // namespace rig::detail
