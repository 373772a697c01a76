// What every measurement of cuSPARSE needs: its handle, device buffers, and our matrices as it takes them.
#pragma once

#include <cuda_runtime_api.h>
#include <cusparse.h>

#include <memory>
#include <stdexcept>

#include "benchmarks/cusparse.hpp"
#include "benchmarks/inputs.hpp"

namespace rig::bench {

inline constexpr auto kPlain = CUSPARSE_OPERATION_NON_TRANSPOSE;
template <class T>
inline constexpr auto kType = sizeof(T) == 4 ? CUDA_R_32F : CUDA_R_64F;

inline void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
}

inline void check(cusparseStatus_t status) {
  if (status != CUSPARSE_STATUS_SUCCESS)
    throw std::runtime_error(std::string("cuSPARSE: ") + cusparseGetErrorString(status));
}

inline cusparseHandle_t handle() {
  static auto* const shared = [] {
    cusparseHandle_t created = nullptr;
    check(cusparseCreate(&created));
    return created;
  }();
  return shared;
}

using Buffer = std::shared_ptr<void>;

inline Buffer allocate(std::size_t bytes) {
  void* memory = nullptr;
  check(cudaMalloc(&memory, bytes + 16));
  return {memory, cudaFree};
}

template <class T>
std::vector<T> download(const void* items, std::size_t count) {
  std::vector<T> host(count);
  check(cudaMemcpy(host.data(), items, count * sizeof(T), cudaMemcpyDeviceToHost));
  return host;
}

/// The matrix's offsets in 32 bits, on the GPU.
inline Buffer narrow_offsets(const Arrays& A) {
  synchronize_gpu();
  const auto wide = download<std::int64_t>(A.offsets.data(), A.offsets.size());
  const std::vector<int> narrow(wide.begin(), wide.end());
  Buffer offsets = allocate(narrow.size() * sizeof(int));
  check(cudaMemcpy(offsets.get(), narrow.data(), narrow.size() * sizeof(int), cudaMemcpyHostToDevice));
  return offsets;
}

/// The matrix's own columns and values, with its offsets narrowed. Each algorithm that preprocesses needs its own.
template <class T>
class Csr {
 public:
  explicit Csr(const Arrays& A) : Csr(A, narrow_offsets(A)) {}
  Csr(const Arrays& A, Buffer offsets) : offsets_(std::move(offsets)) {
    cusparseSpMatDescr_t matrix = nullptr;
    check(cusparseCreateCsr(&matrix, A.rows, A.columns, std::ssize(A.indices), offsets_.get(),
                            const_cast<std::int32_t*>(A.indices.data()), const_cast<void*>(A.values),
                            CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, kType<T>));
    matrix_.reset(matrix, cusparseDestroySpMat);
  }

  [[nodiscard]] cusparseSpMatDescr_t get() const { return matrix_.get(); }

 private:
  Buffer offsets_;
  std::shared_ptr<cusparseSpMatDescr> matrix_;
};

}  // namespace rig::bench
