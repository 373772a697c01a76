#include "benchmarks/cusparse.hpp"

#include <cuda_runtime_api.h>
#include <cusparse.h>

#include <limits>
#include <memory>
#include <stdexcept>

#include "benchmarks/inputs.hpp"
#include "benchmarks/report.hpp"

namespace rig::bench {
namespace {

constexpr auto kPlain = CUSPARSE_OPERATION_NON_TRANSPOSE;
template <class T>
constexpr auto kType = sizeof(T) == 4 ? CUDA_R_32F : CUDA_R_64F;

void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
}

void check(cusparseStatus_t status) {
  if (status != CUSPARSE_STATUS_SUCCESS)
    throw std::runtime_error(std::string("cuSPARSE: ") + cusparseGetErrorString(status));
}

cusparseHandle_t handle() {
  static auto* const shared = [] {
    cusparseHandle_t created = nullptr;
    check(cusparseCreate(&created));
    return created;
  }();
  return shared;
}

using Buffer = std::shared_ptr<void>;

Buffer allocate(std::size_t bytes) {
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

/// The matrix's own columns and values, with its offsets narrowed.
template <class T>
class Csr {
 public:
  explicit Csr(const Arrays& A) : offsets_(allocate(A.offsets.size() * sizeof(int))) {
    synchronize_gpu();
    const auto wide = download<std::int64_t>(A.offsets.data(), A.offsets.size());
    const std::vector<int> narrow(wide.begin(), wide.end());
    check(cudaMemcpy(offsets_.get(), narrow.data(), narrow.size() * sizeof(int), cudaMemcpyHostToDevice));
    cusparseConstSpMatDescr_t matrix = nullptr;
    check(cusparseCreateConstCsr(&matrix, A.rows, A.columns, std::ssize(A.indices), offsets_.get(), A.indices.data(),
                                 A.values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, kType<T>));
    matrix_.reset(matrix, cusparseDestroySpMat);
  }

  [[nodiscard]] cusparseConstSpMatDescr_t get() const { return matrix_.get(); }

 private:
  Buffer offsets_;
  std::shared_ptr<const cusparseSpMatDescr> matrix_;
};

template <class T>
std::shared_ptr<cusparseDnVecDescr> describe_vector(const void* values, Index size) {
  cusparseDnVecDescr_t vector = nullptr;
  check(cusparseCreateDnVec(&vector, size, const_cast<void*>(values), kType<T>));
  return {vector, cusparseDestroyDnVec};
}

}  // namespace

void synchronize_gpu() { check(cudaDeviceSynchronize()); }

template <class T>
PeerResult<T> cusparse_spmv(const Arrays& A, const Arrays& x) {
  const T one = 1;
  const T zero = 0;
  const Buffer result = allocate(A.rows * sizeof(T));
  const auto in = describe_vector<T>(x.values, A.columns);
  const auto out = describe_vector<T>(result.get(), A.rows);
  double best = std::numeric_limits<double>::infinity();
  for (const auto algorithm : {CUSPARSE_SPMV_CSR_ALG1, CUSPARSE_SPMV_CSR_ALG2}) {
    const Csr<T> matrix(A);
    const auto call = [&](auto function, auto last) {
      check(function(handle(), kPlain, &one, matrix.get(), in.get(), &zero, out.get(), kType<T>, algorithm, last));
    };
    std::size_t bytes = 0;
    call(cusparseSpMV_bufferSize, &bytes);
    const Buffer buffer = allocate(bytes);
    call(cusparseSpMV_preprocess, buffer.get());
    best = std::min(best, time_median([&] { call(cusparseSpMV, buffer.get()); }, 21));
  }
  return {best, download<T>(result.get(), A.rows)};
}

template PeerResult<float> cusparse_spmv(const Arrays&, const Arrays&);
template PeerResult<double> cusparse_spmv(const Arrays&, const Arrays&);

}  // namespace rig::bench
