// A * A with sorted output, against the fastest of cuSPARSE's three algorithms that finishes, with pooled memory.
#include <fmt/core.h>

#include <limits>

#include "benchmarks/cusparse_support.hpp"
#include "benchmarks/groups.hpp"
#include "benchmarks/stated.hpp"

namespace rig::bench {
namespace {

/// Stream-ordered buffers from the default pool, which keeps what is freed.
class PooledBuffers {
 public:
  /// Null if there is no room.
  void* take(std::size_t bytes) {
    void* memory = nullptr;
    if (cudaMallocAsync(&memory, bytes + 16, nullptr) != cudaSuccess) cudaGetLastError();
    else held_.emplace_back(memory, [](void* freed) { cudaFreeAsync(freed, nullptr); });
    return memory;
  }

  static void keep(std::uint64_t bytes) {
    cudaMemPool_t pool = nullptr;
    check(cudaDeviceGetDefaultMemPool(&pool, 0));
    check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &bytes));
    synchronize_gpu();
    check(cudaMemPoolTrimTo(pool, bytes));
  }

 private:
  std::vector<Buffer> held_;
};

/// One product by cuSPARSE, which stays on the device while this lives.
class PeerProduct {
 public:
  PeerProduct(const Csr<float>& A, Index n, cusparseSpGEMMAlg_t algorithm) : n_(n) {
    void* offsets = buffers_.take((n + 1) * sizeof(int));
    cusparseSpMatDescr_t product = nullptr;
    check(cusparseCreateCsr(&product, n, n, 0, offsets, nullptr, nullptr, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                            CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
    const std::shared_ptr<cusparseSpMatDescr> owner(product, cusparseDestroySpMat);
    cusparseSpGEMMDescr_t plan = nullptr;
    check(cusparseSpGEMM_createDescr(&plan));
    const std::shared_ptr<cusparseSpGEMMDescr> plan_owner(plan, cusparseSpGEMM_destroyDescr);
    const float one = 1;
    const float zero = 0;
    const auto call = [&](auto function, auto... rest) {
      return function(handle(), kPlain, kPlain, &one, A.get(), A.get(), &zero, product, CUDA_R_32F, algorithm, plan,
                      rest...) == CUSPARSE_STATUS_SUCCESS;
    };
    const auto with_buffer = [&](std::size_t bytes, const auto& step) {
      void* buffer = buffers_.take(bytes);
      return buffer != nullptr && step(&bytes, buffer);
    };

    std::size_t bytes = 0;
    std::size_t estimating = 0;
    bool going = call(cusparseSpGEMM_workEstimation, &bytes, nullptr) &&
                 with_buffer(bytes, [&](auto... buffer) { return call(cusparseSpGEMM_workEstimation, buffer...); });
    if (algorithm == CUSPARSE_SPGEMM_ALG1) {
      going = going && call(cusparseSpGEMM_compute, &bytes, nullptr);
    } else {
      going = going && call(cusparseSpGEMM_estimateMemory, 0.2F, &estimating, nullptr, nullptr) &&
              with_buffer(estimating,
                          [&](auto... buffer) { return call(cusparseSpGEMM_estimateMemory, 0.2F, buffer..., &bytes); });
    }
    if (!going || !with_buffer(bytes, [&](auto... buffer) { return call(cusparseSpGEMM_compute, buffer...); })) return;
    check(cusparseSpMatGetSize(product, &n, &n, &entries_));
    indices_ = buffers_.take(entries_ * sizeof(int));
    values_ = buffers_.take(entries_ * sizeof(float));
    finished_ = indices_ != nullptr && values_ != nullptr &&
                cusparseCsrSetPointers(product, offsets, indices_, values_) == CUSPARSE_STATUS_SUCCESS &&
                call(cusparseSpGEMM_copy);
  }

  [[nodiscard]] bool finished() const { return finished_; }

  /// Compares the count, and stretches of columns and values from the start, the middle and the end.
  [[nodiscard]] bool agrees(const Arrays& ours) const {
    if (std::ssize(ours.indices) != entries_ || ours.rows != n_) return false;
    const Index length = std::min<Index>(entries_, 1 << 20);
    return std::ranges::all_of(std::array{Index{0}, (entries_ - length) / 2, entries_ - length}, [&](Index first) {
      const auto stretch = [&]<class T>(const T* items) { return download<T>(items + first, length); };
      return stretch(ours.indices.data()) == stretch(static_cast<const int*>(indices_)) &&
             close(stretch(static_cast<const float*>(ours.values)), stretch(static_cast<const float*>(values_)), 1e-3);
    });
  }

 private:
  PooledBuffers buffers_;
  Index n_;
  Index entries_ = 0;
  void* indices_ = nullptr;
  void* values_ = nullptr;
  bool finished_ = false;
};

/// Zero if no algorithm finishes.
double time_cusparse(const Matrix<float>& A, const Matrix<float>& ours) {
  const Csr<float> matrix(arrays_of(A));
  double best = 0;
  for (const auto algorithm : {CUSPARSE_SPGEMM_ALG1, CUSPARSE_SPGEMM_ALG2, CUSPARSE_SPGEMM_ALG3}) {
    PooledBuffers::keep(std::numeric_limits<std::uint64_t>::max());
    bool finished = false;
    {
      const PeerProduct product(matrix, A.nrows(), algorithm);
      finished = product.finished();
      require(!finished || product.agrees(arrays_of(ours)), "SpGEMM");
    }
    std::vector<double> times(finished ? 3 : 0);
    for (double& time : times) time = time_once([&] { const PeerProduct product(matrix, A.nrows(), algorithm); });
    if (finished && (best == 0 || median(times) < best)) best = median(times);
    PooledBuffers::keep(0);
  }
  return best;
}

}  // namespace

void measure_spgemm(const Run& run, const Input& input) {
  // A context of its own, so that its peak is this product's and its memory goes back afterwards.
  const Context context = separate_context();
  const Matrix<float> A = with_random_values<float>(input.pattern).to(context);
  Matrix<float> C(0, 0, context);
  experimental::pin_layout(C, experimental::Layout::sparse);
  const double whole = time_median([&] { C = mxm(A, A, plus_times<float>); }, 3, [&] { C.clear(); });
  const double workspace = static_cast<double>(context.counters().peak_bytes - context.counters().bytes) / 1e6;
  const double result = static_cast<double>(C.memory_bytes()) / 1e6;
  run.report.add(
      against_faster({"SpGEMM", input.name, whole, "cuSPARSE", context.is_gpu() ? time_cusparse(A, C) : 0, {1.5}},
                     stated_spgemm(input.name)));
  run.report.add(Amount{.operation = "SpGEMM, workspace",
                        .input = input.name,
                        .value = workspace,
                        .unit = "MB",
                        .most = result + 256,
                        .note = fmt::format("result {:.0f} MB", result)});

  const auto checksum = reduce(C, plus<double>);
  const MxmPlan plan = mxm_symbolic(A, A);
  const double numeric = time_median([&] { C = mxm_numeric(plan, A, A, plus_times<float>); }, 3, [&] { C.clear(); });
  require(std::abs(reduce(C, plus<double>) - checksum) <= 1e-6 * checksum, "mxm_numeric on " + input.name);
  run.report.add({"mxm_numeric", input.name, numeric, "the whole mxm", whole, {1}});
}

}  // namespace rig::bench
