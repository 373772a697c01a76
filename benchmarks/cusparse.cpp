#include "benchmarks/cusparse.hpp"

#include <limits>

#include "benchmarks/cusparse_support.hpp"
#include "benchmarks/report.hpp"

namespace rig::bench {
namespace {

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
