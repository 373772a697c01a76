// SDDMM: chooses the lanes that share a dot product.
#include "graphblas/operations/full_operand.hpp"
#include "graphblas/operations/pull.hpp"
#include "graphblas/runtime/launch.hpp"

namespace rig::detail {
namespace {

using SddmmKernel = Kernel<Operator, SddmmArgs>;

constexpr ResidentBlocks kResidentGroups{.packed = 4, .strided = 3, .large_sums = 2};
constexpr ResidentBlocks kResidentPairs{.packed = 8, .strided = 0, .large_sums = 4};

/// A power of two that leaves no lane without a column. On an H100, 2 or 4 lanes take 0.5 to 1.07 times as long as one
/// on scattered columns, and up to 1.33 on a mesh, whose rows are in the cache anyway.
Offset choose_lanes(Offset inner, Offset packs, bool packed, const Tuning& tuning) {
  const Offset most = Offset{1} << floor_log2(std::min(packed ? packs : inner, tuning.sddmm_lanes));
  if (packed) return most;
  return most < kSddmmBatch ? 1 : std::min(most, Offset{1} << ceil_log2(std::max<Offset>(packs, kSddmmBatch)));
}

SddmmKernel kernel_for_lanes(Offset lanes, Offset pack, Offset items, bool small_sums) {
  if (lanes == 1) return {.name = "dense::sddmm::threads"};
  if (lanes == 2) return {.name = "dense::sddmm::pairs", .resident_blocks = kResidentPairs.of(pack, items, small_sums)};
  return {.name = lanes == 4 ? "dense::sddmm::quads" : "dense::sddmm::groups",
          .resident_blocks = kResidentGroups.of(pack, items, small_sums)};
}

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
  const Offset lanes = choose_lanes(args.inner, packs, pack > 1, device.tuning());
  args.lane_bits = floor_log2(lanes);
  device.chose(pack > 1 ? Path::sddmm_packed : Path::sddmm_strided, "{} of {} columns a lane", items, args.inner);
  device.chose(lanes > 1 ? Path::sddmm_groups : Path::sddmm_threads, "{} dot products of {} packs, {} lanes each",
               slots, packs, lanes);
  const SddmmKernel kernel = kernel_for_lanes(lanes, pack, items, semiring.result->size <= 4);
  launch(device, kernel, {semiring.type, u.stored(), v.stored(), form_of(pack)}, {divide_up(slots, kernel.threads)},
         semiring, args);
  return values;
}

}  // namespace rig::detail
