// SpGEMM's symbolic phase: a pass that counts each row's columns, a scan, and a pass that writes them.
#include <array>
#include <optional>

#include "graphblas/errors.hpp"
#include "graphblas/operations/saxpy.hpp"
#include "graphblas/operations/saxpy_cpu.hpp"
#include "graphblas/operations/saxpy_limits.hpp"
#include "graphblas/runtime/launch.hpp"

namespace rig::detail {
namespace {

/// The rows whose scratch fits in `limit` bytes, beside the bins' counters.
Offset rows_within(std::size_t limit) {
  constexpr std::size_t kCounters = 256;
  constexpr std::size_t kPerRow = sizeof(Bin) + sizeof(std::uint16_t) + sizeof(Column);
  return std::max<Offset>(kWordBits, static_cast<Offset>((std::max(limit, kCounters) - kCounters) / kPerRow));
}

constexpr int kWarpsPerBlock = 4;
constexpr Kernel<SymbolicArgs, Offset*> kClassifyRows{"spgemm::symbolic::classify"};
constexpr Kernel<SymbolicArgs, Offset*, Column*> kListBins{"spgemm::symbolic::list_bins"};
constexpr Kernel<SymbolicArgs> kMergeColumns{"spgemm::symbolic::in_registers"};
constexpr Kernel<SymbolicArgs, Offset> kCountInWarp{.name = "spgemm::symbolic::count_in_warp",
                                                    .threads = kWarpsPerBlock * kWordBits};
constexpr Kernel<SymbolicArgs, Offset> kListInWarp{
    .name = "spgemm::symbolic::list_in_warp", .threads = kWarpsPerBlock * kWordBits, .resident_blocks = 10};
constexpr Kernel<SymbolicArgs> kHashInBlock{"spgemm::symbolic::hash_in_block"};
constexpr Kernel<SymbolicArgs> kInBitmap{"spgemm::symbolic::in_bitmap"};

/// The rows of one batch, sorted into bins on the device. Given `args.offsets`, that also counts the columns of the
/// rows that are merged in registers.
class Bins {
 public:
  Bins(Device& device, const SymbolicArgs& args, const Type& slot, Offset first_row, Offset row_count)
      : device_(&device),
        args_(args),
        slot_(&slot),
        bins_(device.allocate<Bin>(row_count)),
        products_(device.allocate<std::uint16_t>(row_count)) {
    args_.first_row = first_row;
    args_.row_count = row_count;
    args_.bins = bins_;
    args_.products = products_;
    const auto counts = device.zeros<Offset>(kCounts);
    launch(device, kClassifyRows, {}, grid_over(device, row_count, 8), args_, counts);
    device.download(sizes_.data(), counts, counts.bytes());

    for (std::size_t bin = 2; bin < starts_.size(); ++bin) starts_.at(bin) = starts_.at(bin - 1) + sizes_.at(bin - 1);
    rows_ = device.allocate<Column>(starts_.back() + size_of(Bin::bitmap));
    if (rows_.size() == 0) return;
    launch(device, kListBins, {}, {divide_up(row_count, kListBins.threads)}, args_,
           device.upload(starts_.data(), kBinCount), rows_);
  }

  [[nodiscard]] const Array<Bin>& of_rows() const { return bins_; }
  [[nodiscard]] bool has_merged_rows() const { return sizes_.at(kMergedCount) > 0; }
  [[nodiscard]] bool has_sorted_rows() const { return size_of(Bin::sorted) + sizes_.at(kLongMergedCount) > 0; }
  [[nodiscard]] bool has_long_rows() const { return rows_.size() > size_of(Bin::sorted); }

  /// One pass, the heaviest rows first. The second lists the merged rows only if `with_merged_rows`.
  void pass(Offset* offsets, Column* indices, bool with_merged_rows) {
    args_.offsets = offsets;
    args_.indices = indices;
    const bool listing = indices != nullptr;
    const SaxpyLimits& limits = args_.limits;
    const Offset columns = args_.right.columns.extent;
    constexpr int kColumnBytes = sizeof(Column);
    if (select(Bin::bitmap, columns > limits.window_bits ? Path::symbolic_bitmap_sliding : Path::symbolic_bitmap)) {
      args_.table = static_cast<int>(std::min<Offset>(limits.window_bits, divide_up(columns, kWordBits) * kWordBits));
      const int bytes = bitmap_bytes(args_.table) + (listing ? kInBitmap.threads / kWordBits * kListingBytes : 0);
      launch(*device_, kInBitmap, {slot_}, {.blocks = size_of(Bin::bitmap), .shared_bytes = bytes}, args_);
    }
    if (select(Bin::large_hash, Path::symbolic_hash_large)) {
      args_.table = limits.large_table;
      launch(*device_, kHashInBlock, {slot_},
             {.blocks = size_of(Bin::large_hash), .shared_bytes = args_.table * kColumnBytes}, args_);
    }
    if (select(Bin::small_hash, Path::symbolic_hash_small))
      hash_in_warps(listing ? kListInWarp : kCountInWarp, size_of(Bin::small_hash));
    if (!listing && select(Bin::sorted, Path::symbolic_hash_small)) hash_in_warps(kCountInWarp, size_of(Bin::sorted));
    if (select(Bin::registers, Path::symbolic_registers) && listing && with_merged_rows)
      launch(*device_, kMergeColumns, {}, {divide_up(args_.row_count, kMergeColumns.threads)}, args_);
  }

 private:
  [[nodiscard]] Offset size_of(Bin bin) const { return sizes_.at(static_cast<std::size_t>(bin)); }

  void hash_in_warps(const Kernel<SymbolicArgs, Offset>& kernel, Offset rows) {
    args_.table = args_.limits.small_table;
    const int bytes = kWarpsPerBlock * args_.table * static_cast<int>(sizeof(Column));
    args_.warp_rows = args_.indices == nullptr ? choose_warp_rows(*device_, rows) : 1;
    launch(*device_, kernel, {slot_},
           {.blocks = divide_up(rows, Offset{kWarpsPerBlock} * args_.warp_rows), .shared_bytes = bytes}, args_, rows);
  }

  bool select(Bin bin, Path path) {
    args_.rows = rows_ + starts_.at(static_cast<std::size_t>(bin));
    if (size_of(bin) > 0 && args_.indices == nullptr) device_->chose(path, "{} rows", size_of(bin));
    return size_of(bin) > 0;
  }

  Device* device_;
  SymbolicArgs args_;
  const Type* slot_;
  Array<Bin> bins_;
  Array<std::uint16_t> products_;
  Array<Column> rows_;
  std::array<Offset, kCounts> sizes_{};     // As symbolic::classify counts them.
  std::array<Offset, kBinCount> starts_{};  // In rows_, which leaves out the first bin.
};

/// The result, from the lengths of its rows in `offsets`, with room for its columns and for values of `type`.
Storage allocate_result(const Storage& A, const Storage& B, const Array<Offset>& offsets, const Type* type) {
  Device& device = *A.device;
  device.scan(offsets);
  const Offset count = device.read(offsets + A.rows.extent());
  try {
    auto pattern = std::make_shared<const Pattern>(offsets, device.allocate<Column>(count));
    return sparse_matrix(device, A.rows, B.columns, std::move(pattern),
                         type == nullptr ? Values{} : allocate_values(device, *type, count));
  } catch (const OutOfMemory& error) {
    throw OutOfMemory(fmt::format("{}; the result has {} entries and needs {} bytes", error.what(), count,
                                  count * (sizeof(Column) + (type == nullptr ? 0 : type->size))));
  }
}

Slots slots_under(const MaskView& mask) { return mask.exists ? Slots::reached : Slots::exact; }

Frame find_pattern_on_cpu(const Storage& A, const Storage& B, const SymbolicArgs& args, const Type* type) {
  Device& device = *A.device;
  device.chose(Path::symbolic_cpu, "{} rows", A.rows.extent());
  const auto offsets = device.allocate<Offset>(A.rows.extent() + 1);
  find_columns_on_cpu(device, args, offsets, nullptr);
  const Storage result = allocate_result(A, B, offsets, type);
  find_columns_on_cpu(device, args, offsets, result.pattern->indices());
  return {result, slots_under(args.mask)};
}

Frame find_pattern_on_gpu(const Storage& A, const Storage& B, SymbolicArgs args, const Type* type,
                          std::size_t workspace_limit) {
  Device& device = *A.device;
  const Offset rows = A.rows.extent();
  const Offset batch = workspace_limit == 0 ? rows : rows_within(workspace_limit);
  if (batch < rows) device.chose(Path::symbolic_batches, "the workspace holds {} of {} rows", batch, rows);

  const auto offsets = device.allocate<Offset>(rows + 1);
  const Type& slot = slot_type(device.tuning(), B.slots());
  std::optional<Bins> bins;  // A single batch keeps its bins for the second pass.
  const bool is_exact = type != nullptr && !args.mask.exists;
  if (is_exact) args.limits = limits_for(B, type->size, workspace_limit);
  else args.limits.sorted_products = 0;
  const bool defers = is_exact && args.limits.merged_slots > 0;
  bool needs_merging = false;
  bool needs_sorting = false;
  bool needs_parts = !defers;
  const auto pass = [&](Column* indices) {
    args.offsets = indices == nullptr ? offsets.data() : nullptr;
    for (Offset first = 0; first < rows; first += batch) {
      if (!bins || batch < rows) bins.emplace(device, args, slot, first, std::min(batch, rows - first));
      bins->pass(offsets, indices, !defers);
      needs_merging = needs_merging || bins->has_merged_rows();
      needs_sorting = needs_sorting || bins->has_sorted_rows();
      needs_parts = needs_parts || bins->has_long_rows();
    }
  };
  pass(nullptr);
  const Storage result = allocate_result(A, B, offsets, type);
  pass(result.pattern->indices());
  return {.result = result,
          .slots = slots_under(args.mask),
          .lacks_short_columns = defers,
          .needs_merging = needs_merging,
          .needs_sorting = needs_sorting,
          .needs_parts = needs_parts,
          .bins = bins && batch >= rows ? bins->of_rows() : Array<Bin>{}};
}

}  // namespace

Frame find_pattern(const Storage& A, const Storage& B, ResolvedMask& mask, const Type* type,
                   std::size_t workspace_limit) {
  const Device& device = *A.device;
  const SymbolicArgs args{.left = A.view(), .right = B.search_view(), .mask = mask.view(), .limits = limits_for(B)};
  return device.runs_kernels() ? find_pattern_on_gpu(A, B, args, type, workspace_limit)
                               : find_pattern_on_cpu(A, B, args, type);
}

}  // namespace rig::detail
