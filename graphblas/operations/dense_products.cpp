#include "graphblas/operations/dense_products.hpp"

#include <bit>

#include "graphblas/errors.hpp"
#include "graphblas/operations/pull.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/runtime/workspace.hpp"
#include "graphblas/storage/layout.hpp"
#include "kernels/cpu/dense_products.hpp"
#include "kernels/portable/full_rows.hpp"

namespace rig::detail {
namespace {

using SpmmKernel = Kernel<Operator, SpmmArgs>;
using SddmmKernel = Kernel<Operator, SddmmArgs>;

// Left to itself the compiler saves registers by waiting for each load before it starts the next. With floats, these
// are the most resident blocks at which its code for sm_90 keeps a whole batch in flight and spills nothing.
SpmmKernel rows_kernel(bool small_sums) { return {.name = "dense::spmm::rows", .resident_blocks = small_sums ? 5 : 2}; }
SpmmKernel tiles_kernel(bool small_sums) {
  return {.name = "dense::spmm::tiles", .threads = 128, .resident_blocks = small_sums ? 8 : 4};
}
SddmmKernel groups_kernel(bool small_sums) {
  return {.name = "dense::sddmm::groups", .resident_blocks = small_sums ? 4 : 2};
}
constexpr SpmmKernel kSpmmCarries{.name = "dense::spmm::carries"};
constexpr SddmmKernel kSddmmThreads{.name = "dense::sddmm::threads"};

constexpr Offset kWarpLanes = 32;
constexpr Offset kMostSumBytes = 128;  // A lane's sums must fit its registers.
constexpr Offset kLongestRun = Offset{1} << 30;

int floor_log2(Offset x) { return 63 - std::countl_zero(static_cast<Key>(x) | 1U); }
int ceil_log2(Offset x) { return floor_log2(2 * x - 1); }

bool has_aligned_rows(const StridedMatrix& matrix, Offset alignment) {
  return matrix.column_stride == 1 && std::bit_cast<Offset>(matrix.data) % alignment == 0 &&
         matrix.row_stride * matrix.type->size % alignment == 0;
}

bool needs_padding(const StridedMatrix& matrix, Offset pack) {
  return pack > 1 && (matrix.columns % pack != 0 || !has_aligned_rows(matrix, kPackBytes));
}

/// Not with a workspace: a call that did without would try again each time, and so might allocate when it must not.
bool is_padding_optional() { return Workspace::in_use() == nullptr; }

/// A full operand as the kernels read it.
class Gathered {
 public:
  /// It is copied if `reads` of its rows repay that, and they are not contiguous or not aligned packs of `pack` values.
  Gathered(Device& device, const StridedMatrix& matrix, bool is_read, Offset reads, Offset pack = 1) : matrix_(matrix) {
    if (!is_read) matrix_ = {.rows = matrix.rows, .columns = matrix.columns};
    if (matrix_.column_stride == 0 || matrix.columns == 1 || reads <= 2 * matrix.rows) return;
    if (matrix.column_stride > 1) {
      device.chose(Path::full_operand_repack, "{} strided rows are read {} times", matrix.rows, reads);
      repack(device, pack);
    } else if (needs_padding(matrix, pack)) {
      const KeepCaches keep(is_padding_optional());
      repack(device, pack);
      device.chose(Path::spmm_padded, "{} rows of {} columns are read {} times", matrix.rows, matrix.columns, reads);
    }
  }

  [[nodiscard]] const StridedMatrix& matrix() const { return matrix_; }
  [[nodiscard]] const Type* stored() const { return matrix_.type != nullptr ? matrix_.type : &type_of<Ignored>; }

 private:
  void repack(Device& device, Offset pack) {
    const StridedMatrix& given = matrix_;
    const Offset width = divide_up(given.columns, pack) * pack;
    Values copy = allocate_values(device, *given.type, given.rows * width);
    const StridedMatrix packed{.type = given.type,
                               .data = copy.bytes,
                               .rows = given.rows,
                               .columns = width,
                               .row_stride = width,
                               .column_stride = 1};
    const auto from_first_row = [&](StridedView view) {
      view.values.data = view.values.bytes(view.slot(given.first_row, 0));
      return view;
    };
    for_each<full_rows::repack>(device, (given.rows - given.first_row) * width, from_first_row(given.view()),
                                given.columns, width, from_first_row(packed.view()).values);
    matrix_ = packed;
    copy_ = std::move(copy);
  }

  StridedMatrix matrix_;
  Values copy_;
};

/// The values of X that a lane of SpMM would load at once, if its rows were whole packs.
Offset wanted_pack(const Device& device, const StridedMatrix& X, const Operator& semiring) {
  if (!device.runs_kernels() || !semiring.reads(1) || kPackBytes % X.type->size != 0) return 1;
  const Offset items = kPackBytes / X.type->size;
  const bool is_wide = X.columns >= std::max(items, device.tuning().packed_width);
  return is_wide && items * semiring.result->size <= kMostSumBytes ? items : 1;
}

/// The values that a lane loads at once from operands that it reads side by side. Above 1 they are PackedRows.
Offset pack_items(const Tuning& tuning, std::initializer_list<const Gathered*> operands) {
  int widest = 0;
  for (const Gathered* operand : operands) {
    if (operand->matrix().type != nullptr) widest = std::max(widest, operand->stored()->size);
  }
  if (widest == 0 || widest > kPackBytes) return 1;
  const Offset items = kPackBytes / widest;
  const auto fits = [&](const Gathered* operand) {
    const StridedMatrix& matrix = operand->matrix();
    if (matrix.type == nullptr) return true;
    const Offset size = matrix.type->size;
    return kPackBytes % size == 0 && matrix.columns >= tuning.packed_width && matrix.columns % items == 0 &&
           has_aligned_rows(matrix, items * size) &&
           matrix.row_stride * size <= std::numeric_limits<std::uint32_t>::max();
  };
  return std::ranges::all_of(operands, fits) ? items : 1;
}

const Type* form_of(Offset pack) { return pack > 1 ? &type_of<PackedRows> : &type_of<StridedRows>; }

/// How the lanes of a group lie across the columns, and how many such slabs cover them.
struct Slabs {
  int lane_bits;
  Offset count;

  Slabs(Offset packs, Offset most_lanes)
      : lane_bits(std::min(ceil_log2(packs), floor_log2(std::min(most_lanes, kWarpLanes)))),
        count(divide_up(packs, Offset{1} << lane_bits)) {}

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

/// Launches a group for each of `items` rows or tiles, in each slab.
void launch_groups(Device& device, const SpmmKernel& kernel, const TypeList& types, Slabs slabs, Offset items,
                   const Operator& semiring, SpmmArgs args) {
  const Offset blocks = divide_up(items << slabs.lane_bits, kernel.threads);
  args.lane_bits = slabs.lane_bits;
  args.blocks_per_slab = static_cast<unsigned>(blocks);
  launch(device, kernel, types, {blocks * slabs.count}, semiring, args);
}

/// Tiles grow with the work, so their carries take no more than a pack of sums for each thread of a fair share.
void launch_tiles(const Storage& A, const SpmmKernel& kernel, const TypeList& types, Slabs slabs, Offset share,
                  const Operator& semiring, SpmmArgs args) {
  Device& device = *A.device;
  args.tile_bits = ceil_log2(std::clamp<Offset>(share, kWordBits, kLongestRun));
  const Offset tile = Offset{1} << args.tile_bits;
  const Offset tiles = divide_up(args.slots, tile);
  const Offset longest = A.pattern->profile(device).longest_row;
  device.chose(Path::spmm_tiles, "rows of up to {} entries in tiles of {}, {} slabs", longest, tile, slabs.count);
  const RowIndex index = A.pattern->row_index(device);
  const Values carries = allocate_values(device, *semiring.result, tiles * args.width);
  set_matrix(args, A);
  args.matrix.structure.row_index = index.view();
  args.carries = carries.bytes;
  args.carry_fan = device.tuning().carry_fan;
  const Offset most_carries = divide_up(longest, tile);
  if (most_carries > args.carry_fan) device.chose(Path::spmm_refold, "a row has up to {} carries", most_carries);
  // The output may be the caller's: nothing may fail once it is written.
  load_for_launch(device, kSpmmCarries, {semiring.type});

  launch_groups(device, kernel, types, slabs, tiles, semiring, args);
  for (args.carry_step = 1;; args.carry_step *= args.carry_fan) {
    launch_groups(device, kSpmmCarries, {semiring.type}, {args.width, kWarpLanes}, tiles, semiring, args);
    if (args.carry_step * args.carry_fan >= most_carries) return;
  }
}

void launch_spmm(const Storage& A, const Gathered& X, Offset wanted, const Operator& semiring, SpmmArgs args) {
  constexpr Offset kSharesPerRow = 8;
  Device& device = *A.device;
  const Tuning& tuning = device.tuning();
  Offset pack = pack_items(tuning, {&X});
  if (pack * semiring.result->size > kMostSumBytes) pack = 1;
  if (args.width % pack != 0) args.packed_output = false;
  device.chose(pack > 1 ? Path::spmm_packed : Path::spmm_strided, "{} of {} columns a lane", pack, args.width);
  const TypeList types{semiring.type, stored_type(semiring, 0, A.values), X.stored(), form_of(pack)};
  const bool small_sums = pack * semiring.result->size <= kPackBytes;
  const auto slabs_of = [&](int bytes, Offset items) {
    return Slabs(divide_up(args.width, items), bytes / (items * X.stored()->size));
  };
  // It settles the order of a sum, so it must not depend on whether there was room to pad X.
  const auto share_of = [&](int bytes) {
    return slabs_of(bytes, std::max(pack, wanted)).fair_share(device, args.slots);
  };

  const Pattern::Profile profile = A.dense() ? Pattern::Profile{.longest_row = A.columns.extent(),
                                                                .occupied_rows = A.rows.extent(),
                                                                .occupied = nullptr,
                                                                .scattered = false}
                                             : A.pattern->profile(device);
  const Offset mean = divide_up(args.slots, profile.occupied_rows);
  const Slabs slabs = slabs_of(tuning.slab_bytes, pack);
  const Offset bearable = std::clamp(kSharesPerRow * share_of(tuning.slab_bytes), tuning.uncut_length, kLongestRun);
  if (profile.longest_row > std::min(bearable, std::max(tuning.regular_length, tuning.regular_ratio * mean))) {
    const bool fits_cache =
        X.matrix().rows * kLineBytes <= tuning.cached_slab_bytes && args.width * X.stored()->size % kLineBytes == 0;
    const int bytes = fits_cache ? kLineBytes : tuning.skewed_slab_bytes;
    launch_tiles(to_sparse(A), tiles_kernel(small_sums), types, slabs_of(bytes, pack), share_of(bytes), semiring, args);
    return;
  }
  device.chose(Path::spmm_rows, "rows of mean {} and at most {} entries, {} slabs", mean, profile.longest_row,
               slabs.count);
  launch_groups(device, rows_kernel(small_sums), types, slabs, A.rows.extent(), semiring, args);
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

void spmm(const Storage& A, const StridedMatrix& X, const StridedMatrix& Y, const Operator& semiring) {
  assert(!A.presence && Y.type->size == semiring.result->size);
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
  const Offset packs = args.inner / pack;
  const bool shared = packs >= kSddmmFewestLanes;
  args.lane_bits = floor_log2(std::min(packs, kWarpLanes));
  device.chose(pack > 1 ? Path::sddmm_packed : Path::sddmm_strided, "{} of {} columns a lane", pack, args.inner);
  device.chose(shared ? Path::sddmm_groups : Path::sddmm_threads, "{} dot products of {} packs", slots, packs);
  const SddmmKernel kernel = shared ? groups_kernel(semiring.result->size <= 4) : kSddmmThreads;
  launch(device, kernel, {semiring.type, u.stored(), v.stored(), form_of(pack)}, {divide_up(slots, kernel.threads)},
         semiring, args);
  return values;
}

}  // namespace rig::detail
