// SpGEMM's symbolic phase: a pass that counts each row's columns, a scan, and a pass that writes them.
#include <array>
#include <optional>

#include "graphblas/errors.hpp"
#include "graphblas/operations/saxpy.hpp"
#include "graphblas/operations/saxpy_cpu.hpp"
#include "graphblas/runtime/launch.hpp"

namespace rig::detail {
namespace {

/// The rows whose scratch fits in `limit` bytes, beside the bins' counters.
Offset rows_within(std::size_t limit) {
  constexpr std::size_t kCounters = 256;
  constexpr std::size_t kPerRow = sizeof(int) + sizeof(Column);
  return std::max<Offset>(kWordBits, static_cast<Offset>((std::max(limit, kCounters) - kCounters) / kPerRow));
}

constexpr int kWarpsPerBlock = 4;
constexpr Kernel kCountInWarp{.name = "spgemm::symbolic::count_in_warp", .threads = kWarpsPerBlock * kWordBits};
constexpr Kernel kListInWarp{
    .name = "spgemm::symbolic::list_in_warp", .threads = kWarpsPerBlock * kWordBits, .resident_blocks = 10};
constexpr Kernel kInBitmap{"spgemm::symbolic::in_bitmap"};

/// The rows of one batch, sorted into bins on the device. Given `args.offsets`, that also counts the columns of the
/// rows that are merged in registers.
class Bins {
 public:
  Bins(Device& device, const SymbolicArgs& args, Offset first_row, Offset row_count)
      : device_(&device), args_(args), products_(device.allocate<int>(row_count)) {
    args_.first_row = first_row;
    args_.row_count = row_count;
    args_.products = products_;
    const auto counts = device.zeros<Offset>(kBinCount);
    run({"spgemm::symbolic::classify"}, grid_over(device, row_count, 8).blocks, 0, counts.data());
    device.download(sizes_.data(), counts, counts.bytes());

    for (std::size_t bin = 2; bin < starts_.size(); ++bin) starts_.at(bin) = starts_.at(bin - 1) + sizes_.at(bin - 1);
    rows_ = device.allocate<Column>(starts_.back() + sizes_.back());
    if (rows_.size() == 0) return;
    run({"spgemm::symbolic::list_bins"}, divide_up(row_count, Kernel{}.threads), 0,
        device.upload(starts_.data(), kBinCount).data(), rows_.data());
  }

  [[nodiscard]] bool only_merged_rows() const { return rows_.size() == 0; }

  /// One pass, the heaviest rows first. The second lists the merged rows only if `with_merged_rows`.
  void pass(Offset* offsets, Column* indices, bool with_merged_rows) {
    args_.offsets = offsets;
    args_.indices = indices;
    const bool listing = indices != nullptr;
    const SaxpyLimits& limits = args_.limits;
    const Offset columns = args_.right.columns.extent;
    constexpr int kColumnBytes = sizeof(Column);
    if (select(Bin::bitmap, columns > limits.window_bits ? "symbolic.bitmap.sliding" : "symbolic.bitmap")) {
      args_.table = static_cast<int>(std::min<Offset>(limits.window_bits, divide_up(columns, kWordBits) * kWordBits));
      run(kInBitmap, size_of(Bin::bitmap),
          args_.table / 8 + (listing ? kInBitmap.threads / kWordBits * kListingBytes : 0));
    }
    if (select(Bin::large_hash, "symbolic.hash.large")) {
      args_.table = limits.large_table;
      run({"spgemm::symbolic::hash_in_block"}, size_of(Bin::large_hash), args_.table * kColumnBytes);
    }
    if (select(Bin::small_hash, "symbolic.hash.small")) {
      args_.table = limits.small_table;
      run(listing ? kListInWarp : kCountInWarp, divide_up(size_of(Bin::small_hash), kWarpsPerBlock),
          kWarpsPerBlock * args_.table * kColumnBytes, size_of(Bin::small_hash));
    }
    if (select(Bin::registers, "symbolic.registers") && listing && with_merged_rows)
      run({"spgemm::symbolic::in_registers"}, divide_up(args_.row_count, Kernel{}.threads), 0);
  }

 private:
  [[nodiscard]] Offset size_of(Bin bin) const { return sizes_.at(static_cast<std::size_t>(bin)); }

  bool select(Bin bin, std::string_view path) {
    args_.rows = rows_ + starts_.at(static_cast<std::size_t>(bin));
    if (size_of(bin) > 0 && args_.indices == nullptr) device_->chose(path, "{} rows", size_of(bin));
    return size_of(bin) > 0;
  }

  template <class... More>
  void run(const Kernel& kernel, Offset blocks, int shared_bytes, const More&... more) {
    device_->launch(kernel, {}, {blocks, 0, shared_bytes, false},
                    std::initializer_list<const void*>{&args_, static_cast<const void*>(&more)...});
  }

  Device* device_;
  SymbolicArgs args_;
  Array<int> products_;
  Array<Column> rows_;
  std::array<Offset, kBinCount> sizes_{};
  std::array<Offset, kBinCount> starts_{};  // In rows_, which leaves out the first bin.
};

}  // namespace

Frame find_pattern(const Storage& A, const Storage& B, ResolvedMask& mask, const Type* type,
                   std::size_t workspace_limit) {
  Device& device = *A.device;
  const Offset rows = A.rows.extent();
  SymbolicArgs args{A.view(), B.search_view(), mask.view(), device.tuning().saxpy, 0, 0, nullptr, nullptr,
                    0,        nullptr,         nullptr};
  const Offset batch = workspace_limit == 0 ? rows : rows_within(workspace_limit);
  if (!device.runs_kernels()) device.chose("symbolic.cpu", "{} rows", rows);
  else if (batch < rows) device.chose("symbolic.batches", "the workspace holds {} of {} rows", batch, rows);

  const auto offsets = device.allocate<Offset>(rows + 1);
  std::optional<Bins> bins;  // A single batch keeps its bins for the second pass.
  const bool defers = device.runs_kernels() && type != nullptr && !mask.structure;
  bool only_merged_rows = defers;
  const auto pass = [&](Column* indices) {
    args.offsets = indices == nullptr ? offsets.data() : nullptr;
    if (!device.runs_kernels()) {
      find_columns_on_cpu(device, args, offsets, indices);
      return;
    }
    for (Offset first = 0; first < rows; first += batch) {
      if (!bins || batch < rows) bins.emplace(device, args, first, std::min(batch, rows - first));
      bins->pass(offsets, indices, !defers);
      only_merged_rows = only_merged_rows && bins->only_merged_rows();
    }
  };
  pass(nullptr);
  device.scan(offsets);
  const Offset count = device.read(offsets + rows);

  Array<Column> indices;
  Values values;
  try {
    indices = device.allocate<Column>(count);
    if (type != nullptr) values = allocate_values(device, *type, count);
  } catch (const OutOfMemory& error) {
    throw OutOfMemory(fmt::format("{}; the result has {} entries and needs {} bytes", error.what(), count,
                                  count * (sizeof(Column) + (type == nullptr ? 0 : type->size))));
  }
  pass(indices);
  return {{&device, A.rows, B.columns, std::make_shared<const Pattern>(offsets, indices), nullptr, values},
          mask.structure ? Slots::reached : Slots::exact,
          defers,
          only_merged_rows};
}

}  // namespace rig::detail
