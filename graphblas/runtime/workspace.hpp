// Scratch memory that is kept from call to call, so that a call which has run once allocates nothing.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "kernels/views.hpp"

namespace rig::detail {

/// It holds every block that is allocated while it is in use, and hands each out again once it has no other owner. It
/// frees none, since a captured CUDA graph may refer to them. It is for one device, and for one thread at a time.
class Workspace {
 public:
  /// While one lives, this thread's allocations on a device go through that workspace or, for null, through none.
  class Use {
   public:
    explicit Use(Workspace* workspace);
    Use(const Use&) = delete;
    Use(Use&&) = delete;
    Use& operator=(const Use&) = delete;
    Use& operator=(Use&&) = delete;
    ~Use();

   private:
    Workspace* before_;
  };

  /// Gives memory of another allocator, which is aligned to 64 bytes and outlives the workspace, or throws.
  using Source = std::function<void*(Offset bytes)>;

  Workspace() = default;
  /// One that takes its blocks from there, and none from the device's pool.
  explicit Workspace(Source source) : source_(std::move(source)) {}

  /// This thread's, or null.
  static Workspace* in_use();

  /// The smallest idle block of at least this size, or else a new one from the source, or else null.
  [[nodiscard]] std::shared_ptr<void> lend(Offset bytes);
  void keep(std::shared_ptr<void> block, Offset bytes) { blocks_.emplace(bytes, std::move(block)); }

 private:
  Source source_;
  std::multimap<Offset, std::shared_ptr<void>> blocks_;  // By size.
};

}  // namespace rig::detail
