#include "graphblas/runtime/staging.hpp"

#include <algorithm>
#include <vector>

#include "graphblas/runtime/parallel.hpp"

namespace rig::detail {
namespace {

constexpr Offset kStagedBytesPerTask = 1 << 16;
/// Fewer bytes than this are not worth pinning the buffers for.
constexpr Offset kFewestPinnedBytes = 1 << 16;

struct StagingBuffers final : Scratch {
  std::mutex mutex;  // Held for the whole of a copy.
  std::byte* both = nullptr;
  std::vector<std::byte> unpinned;
};

void visit_in_parallel(const VisitItems& visit, void* items, Offset first, Offset count, Offset item_bytes) {
  parallel_for(count, kStagedBytesPerTask / item_bytes, [&](Offset begin, Offset end) {
    visit(static_cast<std::byte*>(items) + begin * item_bytes, first + begin, first + end);
  });
}

/// An array cut into pieces, which take turns at the device's two buffers.
class StagedPieces {
 public:
  StagedPieces(Device& device, Offset items, Offset item_bytes)
      : buffers_(device.scratch<StagingBuffers>()),
        lock_(buffers_.mutex),
        buffer_bytes_(device.tuning().staging_bytes),
        items_(items),
        item_bytes_(item_bytes),
        width_(buffer_bytes_ / item_bytes) {
    if (buffers_.both == nullptr)
      buffers_.both = static_cast<std::byte*>(device.backend().allocate_pinned(2 * buffer_bytes_));
    if (buffers_.both != nullptr) return;
    buffers_.unpinned.resize(2 * buffer_bytes_);
    buffers_.both = buffers_.unpinned.data();
  }

  [[nodiscard]] Offset count() const { return divide_up(items_, width_); }
  [[nodiscard]] std::byte* buffer(Offset piece) const { return buffers_.both + piece % 2 * buffer_bytes_; }
  [[nodiscard]] Offset first_byte(Offset piece) const { return piece * width_ * item_bytes_; }
  [[nodiscard]] Offset bytes(Offset piece) const { return size(piece) * item_bytes_; }
  void visit(Offset piece, const VisitItems& visit) const {
    visit_in_parallel(visit, buffer(piece), piece * width_, size(piece), item_bytes_);
  }

 private:
  [[nodiscard]] Offset size(Offset piece) const { return std::min(width_, items_ - piece * width_); }

  StagingBuffers& buffers_;
  std::scoped_lock<std::mutex> lock_;
  Offset buffer_bytes_;
  Offset items_;
  Offset item_bytes_;
  Offset width_;
};

}  // namespace

void upload_staged_items(Device& device, void* to, Offset count, Offset item_bytes, const VisitItems& fill) {
  if (!device.runs_kernels() || count == 0) {
    visit_in_parallel(fill, to, 0, count, item_bytes);
    return;
  }
  Backend& backend = device.backend();
  if (count * item_bytes < kFewestPinnedBytes) {
    std::vector<std::byte> items(count * item_bytes);
    fill(items.data(), 0, count);
    backend.upload(to, items.data(), items.size());
    return;
  }
  backend.refuse_capture("copy from the host");
  const StagedPieces pieces(device, count, item_bytes);
  backend.synchronize();  // Where the GPU reaches pageable memory, queued work may have yet to write the source.
  for (Offset piece = 0; piece < pieces.count(); ++piece) {
    pieces.visit(piece, fill);
    backend.synchronize();  // Frees the other buffer for the next piece.
    backend.start_upload(static_cast<std::byte*>(to) + pieces.first_byte(piece), pieces.buffer(piece),
                         pieces.bytes(piece));
  }
  backend.synchronize();
}

void download_staged_items(Device& device, const void* from, Offset count, Offset item_bytes, const VisitItems& take) {
  if (count == 0) return;
  Backend& backend = device.backend();
  if (!device.runs_kernels()) {
    visit_in_parallel(take, const_cast<void*>(from), 0, count, item_bytes);
  } else if (count * item_bytes < kFewestPinnedBytes) {
    std::vector<std::byte> items(count * item_bytes);
    backend.download(items.data(), from, items.size());
    take(items.data(), 0, count);
  } else {
    backend.refuse_capture("read from the GPU");
    const StagedPieces pieces(device, count, item_bytes);
    const auto start = [&](Offset piece) {
      backend.start_download(pieces.buffer(piece), static_cast<const std::byte*>(from) + pieces.first_byte(piece),
                             pieces.bytes(piece));
    };
    start(0);
    for (Offset piece = 0; piece < pieces.count(); ++piece) {
      backend.synchronize();
      if (piece + 1 < pieces.count()) start(piece + 1);
      pieces.visit(piece, take);
    }
  }
  device.count_read_back(count * item_bytes);
}

}  // namespace rig::detail
