// The CPU back end: host memory, and scan and sort on OpenMP. The kernel emulator adds kernels to it.
#pragma once

#include "graphblas/runtime/backend.hpp"

namespace rig::detail {

class HostBackend : public Backend {
 public:
  [[nodiscard]] std::string name() const override;
  [[nodiscard]] int multiprocessors() const override { return 0; }

  void* allocate(std::size_t bytes) override;
  void release(void* memory) noexcept override;
  void upload(void* to, const void* from, std::size_t bytes) override { copy(to, from, bytes); }
  void download(void* to, const void* from, std::size_t bytes) override { copy(to, from, bytes); }
  void copy(void* to, const void* from, std::size_t bytes) override;
  void zero(void* memory, std::size_t bytes) override;
  void synchronize() override {}

  std::size_t scan(void* scratch, std::size_t scratch_bytes, Offset* items, Offset count) override;
  std::size_t sort(void* scratch, std::size_t scratch_bytes, Halves<Key>& keys, Halves<Offset>& payload, Offset count,
                   int begin_bit, int end_bit) override;

  LoadedKernel load(const KernelSource& source) override;
  void launch(void* kernel, const Grid& grid, std::span<const void* const> arguments) override;
};

}  // namespace rig::detail
