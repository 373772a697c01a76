#include "benchmarks/suitesparse.hpp"

#include <cstdlib>
#include <stdexcept>

#include "benchmarks/report.hpp"
#include "graphblas/runtime/parallel.hpp"

namespace rig::bench::suitesparse {
namespace {

void start() {
  [[maybe_unused]] static const bool started = [] {
    check(GrB_init(GrB_NONBLOCKING));
#if GxB_IMPLEMENTATION_MAJOR >= 8
    check(GxB_Global_Option_set_INT32(GxB_JIT_C_CONTROL, GxB_JIT_OFF));
#endif
    return true;
  }();
}

/// An array for SuiteSparse to take over.
template <class To, class From>
To* handed_copy(const From* items, std::size_t count) {
  auto* copy = static_cast<To*>(std::malloc((count + 1) * sizeof(To)));
  if (copy == nullptr) throw std::bad_alloc();
  detail::parallel_for(static_cast<Index>(count), 1 << 16,
                       [&](Index begin, Index end) { std::copy(items + begin, items + end, copy + begin); });
  return copy;
}

std::vector<float> column_values(const MatrixHandle& column, Index size) {
  GrB_Index count = size;
  std::vector<GrB_Index> rows(size);
  std::vector<float> stored(size);
  check(GrB_Matrix_extractTuples_FP32(rows.data(), nullptr, stored.data(), &count, column.get()));
  std::vector<float> values(size);
  for (GrB_Index k = 0; k < count; ++k) values[rows[k]] = stored[k];
  return values;
}

}  // namespace

void check(GrB_Info info) {
  if (info != GrB_SUCCESS) throw std::runtime_error("SuiteSparse failed with code " + std::to_string(info));
}

MatrixHandle empty(Index rows, Index columns) {
  start();
  GrB_Matrix matrix = nullptr;
  check(GrB_Matrix_new(&matrix, GrB_FP32, rows, columns));
  return {matrix, [](GrB_Matrix freed) { GrB_Matrix_free(&freed); }};
}

MatrixHandle copy_of(const Matrix<float>& A) {
  const Matrix<float> on_host = A.to(Context::cpu());
  const Arrays arrays = arrays_of(on_host);
  const std::size_t count = arrays.indices.size();
  MatrixHandle copy = empty(A.nrows(), A.ncols());
  auto* offsets = handed_copy<GrB_Index>(arrays.offsets.data(), arrays.offsets.size());
  auto* indices = handed_copy<GrB_Index>(arrays.indices.data(), count);
  void* values = handed_copy<float>(static_cast<const float*>(arrays.values), count);
  check(GxB_Matrix_pack_CSR(copy.get(), &offsets, &indices, &values, arrays.offsets.size() * sizeof(GrB_Index),
                            (count + 1) * sizeof(GrB_Index), (count + 1) * sizeof(float), false, false, nullptr));
  return copy;
}

MatrixHandle copy_of(const Vector<float>& full) {
  MatrixHandle copy = empty(full.size(), 1);
  void* values = handed_copy<float>(to_host(full).data(), full.size());
  check(GxB_Matrix_pack_FullC(copy.get(), &values, (full.size() + 1) * sizeof(float), false, nullptr));
  return copy;
}

double time_into(MatrixHandle& result, Index rows, Index columns, const std::function<GrB_Info(GrB_Matrix)>& call,
                 int runs) {
  std::vector<double> times;
  for (int run = 0; run < runs; ++run) {
    result = empty(rows, columns);
    times.push_back(time_once([&] {
      check(call(result.get()));
      check(GrB_Matrix_wait(result.get(), GrB_MATERIALIZE));
    }));
  }
  return median(times);
}

double time_mxv(const Matrix<float>& A, const Vector<float>& x, const Vector<float>& y, int runs) {
  const MatrixHandle matrix = copy_of(A);
  const MatrixHandle vector = copy_of(x);
  MatrixHandle product;
  const auto multiply = [&](GrB_Matrix out) {
    return GrB_mxm(out, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP32, matrix.get(), vector.get(), nullptr);
  };
  const double time = time_into(product, A.nrows(), 1, multiply, runs);
  require(close(to_host(y), column_values(product, A.nrows()), 1e-3), "mxv and SuiteSparse's");
  return time;
}

bool agrees(const Matrix<float>& ours, const MatrixHandle& theirs) {
  GrB_Index count = 0;
  check(GrB_Matrix_nvals(&count, theirs.get()));
  const auto x = random_vector<float>(ours.ncols(), ours.context());
  const MatrixHandle product = empty(ours.nrows(), 1);
  check(
      GrB_mxm(product.get(), nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP32, theirs.get(), copy_of(x).get(), nullptr));
  const Vector<float> y = mxv(ours, x, plus_times<float>);
  return static_cast<Index>(count) == ours.nvals() && close(to_host(y), column_values(product, ours.nrows()), 1e-3);
}

}  // namespace rig::bench::suitesparse
