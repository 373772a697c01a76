// SDDMM: chooses the lanes that share a dot product.
#include "graphblas/operations/full_operand.hpp"
#include "graphblas/operations/pull.hpp"
#include "graphblas/runtime/launch.hpp"

namespace rig::detail {
namespace {

using SddmmKernel = Kernel<Operator, SddmmArgs>;

constexpr ResidentBlocks kResidentGroups{.packed = 4, .strided = 3, .large_sums = 2};
constexpr SddmmKernel kSddmmThreads{.name = "dense::sddmm::threads"};

}  // namespace

Values sddmm(const Storage& pattern, const StridedMatrix& U, const StridedMatrix& V, const Operator& semiring) {
  assert(pattern.pattern && !pattern.presence && U.columns == V.columns && U.columns > 0);
  Device& device = *pattern.device;
  const Offset slots = pattern.slots();
  Values values = allocate_values(device, *semiring.result, slots);
  if (slots == 0) return values;
  const Gathered u(device, U, semiring.reads(0), slots);
  const Gathered v(device, V, semiring.reads(1), slots);
  const auto walk = pattern.walk();
  SddmmArgs args{.pattern = walk,
                 .slots = slots,
                 .left = u.matrix().view(),
                 .right = v.matrix().view(),
                 .inner = U.columns,
                 .values = values.bytes};
  if (!device.runs_kernels()) {
    device.chose(Path::sddmm_cpu, "{} dot products of {} terms", slots, args.inner);
    run_loop(device, semiring.loops.sddmm, semiring, &args, slots, grain_for(device, args.inner));
    return values;
  }
  const Offset pack = pack_items(device.tuning(), {&u, &v});
  const Offset items = pack > 1 ? pack : strided_items(std::max(u.stored()->size, v.stored()->size));
  const Offset packs = divide_up(args.inner, items);
  const Offset most_lanes = std::min(args.inner / pack, kWarpLanes);
  const bool shared = most_lanes >= kSddmmFewestLanes;
  args.lane_bits = std::min(floor_log2(most_lanes), ceil_log2(std::max<Offset>(packs, kSddmmFewestLanes)));
  device.chose(pack > 1 ? Path::sddmm_packed : Path::sddmm_strided, "{} of {} columns a lane", items, args.inner);
  device.chose(shared ? Path::sddmm_groups : Path::sddmm_threads, "{} dot products of {} packs", slots, packs);
  const SddmmKernel groups{.name = "dense::sddmm::groups",
                           .resident_blocks = kResidentGroups.of(pack, items, semiring.result->size <= 4)};
  const SddmmKernel& kernel = shared ? groups : kSddmmThreads;
  launch(device, kernel, {semiring.type, u.stored(), v.stored(), form_of(pack)}, {divide_up(slots, kernel.threads)},
         semiring, args);
  return values;
}

}  // namespace rig::detail
