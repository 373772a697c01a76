// SpMM: chooses among rows, tiles and blocks, and lays the lanes across the columns.
#include "graphblas/errors.hpp"
#include "graphblas/operations/full_operand.hpp"
#include "graphblas/operations/pull.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"
#include "kernels/cpu/dense_products.hpp"

namespace rig::detail {
namespace {

using SpmmKernel = Kernel<Operator, SpmmArgs>;

constexpr ResidentBlocks kResidentRows{.packed = 5, .strided = 4, .large_sums = 2};
constexpr ResidentBlocks kResidentStrips{.packed = 8, .strided = 6, .large_sums = 4};
constexpr SpmmKernel kSpmmBlocks{.name = "dense::spmm_full::blocks", .threads = 128, .resident_blocks = 4};
constexpr SpmmKernel kSpmmCarries{.name = "dense::spmm_tiles::carries"};

constexpr Offset kLongestRun = Offset{1} << 30;

/// The values of X that a lane of SpMM would load at once, if its rows were whole packs.
Offset wanted_pack(const Device& device, const StridedMatrix& X, const Operator& semiring) {
  if (!device.runs_kernels() || !semiring.reads(1) || kPackBytes % X.type->size != 0) return 1;
  const Offset items = kPackBytes / X.type->size;
  const bool is_wide = X.columns >= std::max(items, device.tuning().packed_width);
  return is_wide && items * semiring.result->size <= kMostSumBytes ? items : 1;
}

/// How the lanes of a group lie across the columns, and how many such slabs cover them.
struct Slabs {
  int lane_bits;
  Offset count;

  static Slabs of(Offset packs, Offset most_lanes) {
    const int bits = std::min(ceil_log2(packs), floor_log2(std::min(most_lanes, kWarpLanes)));
    return {bits, divide_up(packs, Offset{1} << bits)};
  }

  /// The slots for each group, if they are dealt out so that the device is filled many times over.
  [[nodiscard]] Offset fair_share(const Device& device, Offset slots) const {
    constexpr Offset kThreadsPerMultiprocessor = Offset{16} * 2048;
    return divide_up(slots << lane_bits, device.multiprocessors() * kThreadsPerMultiprocessor) * count;
  }
};

void set_matrix(SpmmArgs& args, const Storage& A) {
  args.matrix = {A.view(), A.values};
  args.slots = A.slots();
  args.index_bytes = A.dense() ? 0 : sizeof(Column);
  args.value_bytes = A.values.iso ? 0 : A.values.type->size;
}

/// Launches a group for each of `items` rows, tiles or strips, in each slab. `block` says all but how many blocks.
void launch_groups(Device& device, const SpmmKernel& kernel, const TypeList& types, Slabs slabs, Offset items,
                   const Operator& semiring, SpmmArgs args, Grid block = {}) {
  const Offset blocks = divide_up(items << slabs.lane_bits, block.threads > 0 ? block.threads : kernel.threads);
  args.lane_bits = slabs.lane_bits;
  args.blocks_per_slab = static_cast<unsigned>(blocks);
  block.blocks = blocks * slabs.count;
  launch(device, kernel, types, block, semiring, args);
}

/// How the work is dealt out by tiles.
struct Tiling {
  Slabs slabs;
  int threads;
  Offset slots;   // Of a tile, about.
  int sum_bytes;  // Of a lane.
};

void launch_tiles(const Storage& A, const SpmmKernel& kernel, const TypeList& types, const Tiling& tiling,
                  const Operator& semiring, SpmmArgs args) {
  Device& device = *A.device;
  const int lanes = 1 << tiling.slabs.lane_bits;
  const int groups = tiling.threads / lanes;
  args.tile_bits = ceil_log2(std::clamp<Offset>(tiling.slots, kWordBits, kLongestRun));
  args.strip_bits = args.tile_bits + floor_log2(groups);
  const Offset tile = Offset{1} << args.tile_bits;
  const Offset strips = divide_up(args.slots, tile * groups);
  const Offset longest = A.pattern->profile(device).longest_row;
  device.chose(Path::spmm_tiles, "rows of up to {} entries in tiles of {}, {} slabs", longest, tile,
               tiling.slabs.count);
  const RowIndex index = A.pattern->row_index(device);
  const Values carries = allocate_values(device, *semiring.result, 2 * strips * args.width);
  set_matrix(args, A);
  args.matrix.structure.row_index = index.view();
  args.carries = carries.bytes;
  args.beginnings = carries.view().bytes(strips * args.width);
  args.carry_fan = device.tuning().carry_fan;
  const Offset most_carries = divide_up(longest, tile * groups);
  if (most_carries > args.carry_fan) device.chose(Path::spmm_refold, "a row has up to {} carries", most_carries);
  // The output may be the caller's: nothing may fail once it is written.
  const TypeList carry_types{semiring.type, is_narrow_code(types[2]->code) ? types[2] : &type_of<Ignored>};
  load_for_launch(device, kSpmmCarries, carry_types);

  const int value_size = stored_type(semiring, 0, A.values)->size;
  const int shared_bytes = groups * chunk_bytes(value_size) + (tiling.threads - lanes) * tiling.sum_bytes;
  launch_groups(device, kernel, types, tiling.slabs, divide_up(args.slots, tile), semiring, args,
                {.blocks = 0, .threads = tiling.threads, .shared_bytes = shared_bytes});
  for (args.carry_step = 1;; args.carry_step *= args.carry_fan) {
    launch_groups(device, kSpmmCarries, carry_types, Slabs::of(args.width, kWarpLanes), strips, semiring, args);
    if (args.carry_step * args.carry_fan >= most_carries) return;
  }
}

/// A lane has `columns` columns, and would have `wanted` if there had been room to pad X. The tiles and strips settle
/// the order of a sum, so they must not depend on that.
Tiling choose_tiling(const Device& device, const SpmmArgs& args, const Gathered& X, Offset mean_row, Offset columns,
                     Offset wanted, int sum_size) {
  const Tuning& tuning = device.tuning();
  const int size = X.stored()->size;
  const bool fits_cache =
      X.matrix().rows * kLineBytes <= tuning.cached_slab_bytes && args.width * size % kLineBytes == 0;
  const int slab_bytes = fits_cache ? kLineBytes : tuning.skewed_slab_bytes;
  Slabs padded = Slabs::of(divide_up(args.width, wanted), slab_bytes / (wanted * size));
  padded.lane_bits = std::max(padded.lane_bits, 1);  // A chunk for every thread would crowd shared memory.
  int threads = kSpmmTileThreads;
  if (sum_size > kMostSumBytes) {  // Too large to pass through shared memory, so a block is one group.
    padded.lane_bits = floor_log2(kWarpLanes);
    threads = kWarpLanes;
  }
  // Short tiles keep the rows in progress close together, and so in the cache. Long ones leave fewer carries.
  return {.slabs = {padded.lane_bits, divide_up(args.width, columns << padded.lane_bits)},
          .threads = threads,
          .slots = std::min(mean_row * tuning.tile_rows, padded.fair_share(device, args.slots)),
          .sum_bytes = static_cast<int>(columns) * sum_size};
}

enum class SpmmMethod : std::uint8_t { rows, tiles, blocks };

struct SpmmFacts {
  Offset longest_row;
  Offset mean_row;
  bool scattered;
  Offset fair_share;  // Of slots, for a group.
  Offset x_row_bytes;
  bool stops_early;
  int lanes;               // Of a group that takes rows.
  Offset blocked_threads;  // That would have work, or 0 if rows cannot share their loads.
};

SpmmMethod choose_method(const SpmmFacts& facts, const Tuning& tuning) {
  const Offset bearable = std::clamp(tuning.uncut_shares * facts.fair_share, tuning.uncut_length, kLongestRun);
  if (facts.longest_row > bearable || !are_regular_rows(facts.longest_row, facts.mean_row, tuning))
    return SpmmMethod::tiles;
  if (facts.stops_early) return SpmmMethod::rows;
  if (facts.scattered && facts.mean_row >= tuning.staged_row && facts.x_row_bytes <= tuning.narrow_bytes)
    return SpmmMethod::tiles;
  const bool repays = facts.blocked_threads >= tuning.blocked_threads && facts.lanes >= tuning.blocked_lanes;
  return repays ? SpmmMethod::blocks : SpmmMethod::rows;
}

void launch_spmm(const Storage& A, const Gathered& X, Offset wanted, const Operator& semiring, SpmmArgs args) {
  Device& device = *A.device;
  const Tuning& tuning = device.tuning();
  const int size = X.stored()->size;
  const int sum_size = semiring.result->size;
  Offset pack = pack_items(tuning, {&X});
  if (pack * sum_size > kMostSumBytes) pack = 1;
  if (args.width % pack != 0) args.packed_output = false;
  const Offset columns = pack > 1 ? pack : summed_columns(strided_items(size), sum_size);
  wanted = std::max(wanted, columns);
  device.chose(pack > 1 ? Path::spmm_packed : Path::spmm_strided, "{} of {} columns a lane", columns, args.width);
  const TypeList types{semiring.type, stored_type(semiring, 0, A.values), X.stored(), form_of(pack)};
  // Float sums of a pack of 16-bit values take twice that room, but fit the same registers without a spill.
  const bool small_sums = columns * sum_size <= kPackBytes || (size == 2 && sum_size == 4);
  const auto slabs_of = [&](Offset items) {
    return Slabs::of(divide_up(args.width, items), tuning.slab_bytes / (items * size));
  };

  const Pattern::Profile profile = A.dense() ? Pattern::Profile{.longest_row = A.columns.extent(),
                                                                .occupied_rows = A.rows.extent(),
                                                                .occupied = nullptr,
                                                                .scattered = false}
                                             : A.pattern->profile(device);
  const Offset mean = divide_up(args.slots, profile.occupied_rows);
  const Slabs slabs = slabs_of(columns);
  const Offset blocked = blocked_rows(static_cast<int>(columns) * sum_size);
  const Offset row_bytes = mean * args.value_bytes;
  const bool reuses = A.dense() && blocked > 1 && semiring.reads(0) && row_bytes > 0 && row_bytes <= kLongestRun;
  const SpmmFacts facts{.longest_row = profile.longest_row,
                        .mean_row = mean,
                        .scattered = profile.scattered,
                        .fair_share = slabs_of(wanted).fair_share(device, args.slots),
                        .x_row_bytes = args.width * size,
                        .stops_early = stops_early(semiring),
                        .lanes = 1 << slabs.lane_bits,
                        .blocked_threads = reuses ? (A.rows.extent() / blocked << slabs.lane_bits) * slabs.count : 0};
  switch (choose_method(facts, tuning)) {
    case SpmmMethod::tiles: {
      const SpmmKernel kernel{.name = "dense::spmm_tiles::strips",
                              .threads = kSpmmTileThreads,
                              .resident_blocks = kResidentStrips.of(pack, columns, small_sums)};
      launch_tiles(to_sparse(A), kernel, types, choose_tiling(device, args, X, mean, columns, wanted, sum_size),
                   semiring, args);
      break;
    }
    case SpmmMethod::blocks:
      device.chose(Path::spmm_blocks, "{} full rows at a time, {} slabs", blocked, slabs.count);
      args.row_bytes = static_cast<std::uint32_t>(row_bytes);
      launch_groups(device, kSpmmBlocks, types, slabs, divide_up(A.rows.extent(), blocked), semiring, args);
      break;
    case SpmmMethod::rows:
      device.chose(Path::spmm_rows, "rows of mean {} and at most {} entries, {} slabs", mean, profile.longest_row,
                   slabs.count);
      launch_groups(device,
                    {.name = "dense::spmm::rows", .resident_blocks = kResidentRows.of(pack, columns, small_sums)},
                    types, slabs, A.rows.extent(), semiring, args);
      break;
  }
}

/// If it runs out of memory, it has written nothing.
void run_spmm(const Storage& A, const StridedMatrix& X, const StridedMatrix& Y, const Operator& semiring,
              Offset padded_to) {
  Device& device = *A.device;
  const Gathered x(device, X, semiring.reads(1), A.slots(), padded_to);
  SpmmArgs args{};
  set_matrix(args, A);
  args.x = x.matrix().view();
  args.y = Y.view();
  args.width = X.columns;
  args.packed_output = has_aligned_rows(Y, kPackBytes);
  if (device.runs_kernels()) {
    launch_spmm(A, x, wanted_pack(device, X, semiring), semiring, args);
    return;
  }
  const Offset rows = A.rows.extent();
  device.chose(Path::spmm_cpu, "{} rows of {} columns", rows, X.columns);
  run_loop(device, semiring.loops.spmm, semiring, &args, rows * divide_up(X.columns, cpu::kItemColumns),
           grain_for(device, divide_up(A.slots(), rows) * std::min(X.columns, cpu::kItemColumns)));
}

}  // namespace

bool spmm_rounds_to(const Type& type, const Type& sum, const StridedMatrix& X, const Device& device) {
  return device.runs_kernels() && sum.code == TypeCode::float32 && is_narrow_code(type.code) && X.type != nullptr &&
         X.type->code == type.code;
}

void spmm(const Storage& A, const StridedMatrix& X, const StridedMatrix& Y, const Operator& semiring) {
  assert(!A.presence &&
         (Y.type->size == semiring.result->size || spmm_rounds_to(*Y.type, *semiring.result, X, *A.device)));
  if (A.slots() == 0 || X.columns == 0) return;
  if (const Offset pack = wanted_pack(*A.device, X, semiring); needs_padding(X, pack)) {
    try {
      run_spmm(A, X, Y, semiring, pack);
      return;
    } catch (const OutOfMemory&) {
      if (!is_padding_optional()) throw;
      A.device->chose(Path::no_plan, "there is no room to pad the rows");
    }
  }
  run_spmm(A, X, Y, semiring, 1);
}

}  // namespace rig::detail
