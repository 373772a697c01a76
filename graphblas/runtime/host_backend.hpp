// The CPU back end: host memory, and scan and sort on OpenMP. The kernel emulator adds kernels to it.
#pragma once

#include <array>
#include <mutex>

#include "graphblas/runtime/backend.hpp"

namespace rig::detail {

/// Large blocks that were released lately. A loop that asks for the same sizes again gets them without page faults.
/// A loop that copies 8 MB into a new block takes 0.46 ms a step with this, 0.85 ms without and 0.53 ms with
/// mimalloc 2.0, whose shared library would also replace malloc for the whole program.
class SpareBlocks {
 public:
  /// Null if none fits. All are then freed, so that spares never raise the peak of a growing computation.
  void* take(std::size_t bytes);
  /// Keeps the block, or frees it.
  void give(void* memory) noexcept;
  void clear() noexcept;

 private:
  struct Free {
    void operator()(void* memory) const noexcept;
  };
  std::mutex mutex_;
  std::array<std::unique_ptr<void, Free>, 4> blocks_;
};

class HostBackend : public Backend {
 public:
  [[nodiscard]] std::string name() const override;

  void* allocate(std::size_t bytes) override;
  void release(void* memory) noexcept override;
  void release_idle() override { spares_.clear(); }
  void upload(void* to, const void* from, std::size_t bytes) override { copy(to, from, bytes); }
  void download(void* to, const void* from, std::size_t bytes) override { copy(to, from, bytes); }
  void copy(void* to, const void* from, std::size_t bytes) override;
  void zero(void* memory, std::size_t bytes) override;
  void synchronize() override {}

  std::size_t scan(void* scratch, std::size_t scratch_bytes, Offset* items, Offset count) override;
  std::size_t sort(void* scratch, std::size_t scratch_bytes, Halves<Key>& keys, Halves<Offset>& payload, Offset count,
                   int begin_bit, int end_bit) override;

 private:
  SpareBlocks spares_;
};

}  // namespace rig::detail
