// mxm as SpMM and as SDDMM, on random floats in row-major full matrices.
#include <fmt/core.h>

#include <limits>

#include "benchmarks/cusparse_support.hpp"
#include "benchmarks/groups.hpp"
#include "benchmarks/stated.hpp"

namespace rig::bench {
namespace {

constexpr int kRuns = 5;
constexpr Index kSamples = 200;
constexpr float kOne = 1;
constexpr float kZero = 0;

/// cuSPARSE's 32-bit indices limit the full matrix.
Widths widths_for(const Input& input, Widths widths) {
  std::erase_if(widths, [&](Index width) { return input.pattern.nrows() * width >= Index{1} << 31; });
  return widths;
}

Matrix<float> random_full(Index rows, Index columns, double low) {
  return with_random_values<float>(Matrix<bool>::full(rows, columns, true), low);
}

auto describe_full(const void* values, Index rows, Index columns, cusparseOrder_t order) {
  cusparseDnMatDescr_t matrix = nullptr;
  check(cusparseCreateDnMat(&matrix, rows, columns, order == CUSPARSE_ORDER_ROW ? columns : rows,
                            const_cast<void*>(values), kType<float>, order));
  return std::shared_ptr<cusparseDnMatDescr>(matrix, cusparseDestroyDnMat);
}

float value_at(const void* values, Index slot) {
  return download<float>(static_cast<const float*>(values) + slot, 1).front();
}

/// Compares `ours(slot)` with the peer's values at slots from the first to the last.
template <class Ours>
bool samples_agree(const Ours& ours, const Buffer& theirs, Index slots) {
  std::vector<float> actual;
  std::vector<float> expected;
  for (Index sample = 0; sample <= kSamples && slots > 0; ++sample) {
    const Index slot = (slots - 1) * sample / kSamples;
    actual.push_back(ours(slot));
    expected.push_back(value_at(theirs.get(), slot));
  }
  return close(actual, expected, 1e-3);
}

double cusparse_spmm(const Arrays& A, const Buffer& offsets, const Arrays& X, const Buffer& result) {
  const auto in = describe_full(X.values, X.rows, X.columns, CUSPARSE_ORDER_ROW);
  const auto out = describe_full(result.get(), A.rows, X.columns, CUSPARSE_ORDER_ROW);
  double best = std::numeric_limits<double>::infinity();
  for (const auto algorithm : {CUSPARSE_SPMM_CSR_ALG1, CUSPARSE_SPMM_CSR_ALG3, CUSPARSE_SPMM_CSR_ALG2}) {
    const Csr<float> matrix(A, offsets);
    const auto call = [&](auto function, auto last) {
      return function(handle(), kPlain, kPlain, &kOne, matrix.get(), in.get(), &kZero, out.get(), kType<float>,
                      algorithm, last);
    };
    std::size_t bytes = 0;
    const cusparseStatus_t status = call(cusparseSpMM_bufferSize, &bytes);
    if (status == CUSPARSE_STATUS_NOT_SUPPORTED && algorithm != CUSPARSE_SPMM_CSR_ALG2) continue;
    check(status);
    const Buffer buffer = allocate(bytes);
    check(call(cusparseSpMM_preprocess, buffer.get()));
    best = std::min(best, time_median([&] { check(call(cusparseSpMM, buffer.get())); }, kRuns));
  }
  return best;
}

double cusparse_sddmm(Arrays pattern, const Buffer& offsets, const Arrays& U, const Arrays& V, const Buffer& result) {
  pattern.values = result.get();
  check(cudaMemset(result.get(), 0, pattern.indices.size() * sizeof(float)));
  const Csr<float> out(pattern, offsets);
  const auto left = describe_full(U.values, U.rows, U.columns, CUSPARSE_ORDER_ROW);
  const auto right = describe_full(V.values, V.columns, V.rows, CUSPARSE_ORDER_COL);
  const auto call = [&](auto function, auto last) {
    check(function(handle(), kPlain, kPlain, &kOne, left.get(), right.get(), &kZero, out.get(), kType<float>,
                   CUSPARSE_SDDMM_ALG_DEFAULT, last));
  };
  std::size_t bytes = 0;
  call(cusparseSDDMM_bufferSize, &bytes);
  const Buffer buffer = allocate(bytes);
  call(cusparseSDDMM_preprocess, buffer.get());
  return time_median([&] { call(cusparseSDDMM, buffer.get()); }, kRuns);
}

}  // namespace

void measure_spmm(const Run& run, const Input& input, const Widths& widths) {
  const Matrix<float> A = with_random_values<float>(input.pattern);
  const Buffer offsets = A.context().is_gpu() ? narrow_offsets(arrays_of(A)) : nullptr;
  for (const Index width : widths_for(input, widths)) {
    const Matrix<float> X = random_full(A.ncols(), width, 0.5);
    Matrix<float> Y(A.nrows(), width);
    const double ours = time_median([&] { Y = mxm(A, X, plus_times<float>); }, kRuns);
    Row row{fmt::format("SpMM {}", width), input.name, ours, "cuSPARSE", 0, {input.standard < 0 ? 0.9 : 0.95}};
    if (offsets) {
      const Buffer theirs = allocate(A.nrows() * width * sizeof(float));
      row.peer_milliseconds = cusparse_spmm(arrays_of(A), offsets, arrays_of(X), theirs);
      const auto ours_at = [&](Index slot) { return Y.get(slot / width, slot % width).value_or(0); };
      require(samples_agree(ours_at, theirs, A.nrows() * width), row.operation + " on " + input.name);
    }
    run.report.add(against_faster(row, stated_spmm(input.name, width)));
  }
}

void measure_half_spmm(const Run& run, const Input& input, const Widths& widths) {
  // So small that the sum of a row of millions stays within a Half's range.
  const auto shrunk = [](const Matrix<float>& M) -> Matrix<Half> { return apply(M, bind_second(divide<float>, 16)); };
  const Matrix<Half> A = shrunk(with_random_values<float>(input.pattern));
  const Matrix<float> A_float = A;
  for (const Index width : widths_for(input, widths)) {
    const Matrix<Half> X = shrunk(random_full(A.ncols(), width, 0.5));
    const Matrix<float> X_float = X;
    Matrix<Half> Y(A.nrows(), width);
    Matrix<float> expected(A.nrows(), width);
    const double ours = time_median([&] { Y = mxm(A, X, plus_times<float>); }, kRuns);
    const double in_float = time_median([&] { expected = mxm(A_float, X_float, plus_times<float>); }, kRuns);
    const Matrix<float> ratios = ewise_mult(Y, expected, divide<float>);
    const Row row{fmt::format("Half SpMM {}", width), input.name, ours, "the same in float", in_float};
    require(Y.nvals() == expected.nvals() && ratios.nvals() == Y.nvals() && reduce(ratios, min<float>) > 0.999F &&
                reduce(ratios, max<float>) < 1.001F && !std::isnan(reduce(ratios, plus<float>)),
            row.operation + " on " + input.name);
    run.report.add(row);
  }
}

void measure_full_product(const Run& run, const std::string& rows) {
  constexpr Index kWidth = 64;
  const Matrix<float> A = random_full(std::stol(rows), kWidth, 0.5);
  const Matrix<float> X = random_full(kWidth, kWidth, 0.25);
  Matrix<float> sparse = A;
  experimental::pin_layout(sparse, experimental::Layout::sparse);
  const auto measure = [&](const std::string& name, const auto& semiring) {
    Matrix<float> Y(A.nrows(), kWidth);
    Matrix<float> expected(A.nrows(), kWidth);
    const double ours = time_median([&] { Y = mxm(A, X, semiring); });
    const double by_rows = time_median([&] { expected = mxm(sparse, X, semiring); });
    require(alike(Y, expected), name);
    run.report.add({name,
                    fmt::format("{0} x {1} by {1} x {1}", rows, kWidth),
                    ours,
                    "the same as sparse times full",
                    by_rows,
                    {.milliseconds = 0.6}});
  };
  measure("Full times full", plus_times<float>);
  measure("Full times full, min-plus", min_plus<float>);
}

void measure_sddmm(const Run& run, const Input& input, const Widths& widths) {
  const Matrix<bool>& S = input.pattern;
  const Buffer offsets = S.context().is_gpu() ? narrow_offsets(arrays_of(S)) : nullptr;
  for (const Index width : widths_for(input, widths)) {
    const Matrix<float> U = random_full(S.nrows(), width, 0.5);
    const Matrix<float> V = random_full(S.ncols(), width, 0.25);
    Matrix<float> C(S.nrows(), S.ncols());
    const double ours =
        time_median([&] { C(structure(S), replace) = mxm(U, transposed(V), plus_times<float>); }, kRuns);
    Row row{fmt::format("SDDMM {}", width), input.name, ours, "cuSPARSE", 0, {1}};
    if (offsets) {
      const Buffer theirs = allocate(S.nvals() * sizeof(float));
      row.peer_milliseconds = cusparse_sddmm(arrays_of(S), offsets, arrays_of(U), arrays_of(V), theirs);
      const auto ours_at = [values = arrays_of(C).values](Index slot) { return value_at(values, slot); };
      require(C.nvals() == S.nvals() && samples_agree(ours_at, theirs, S.nvals()), row.operation + " on " + input.name);
    }
    run.report.add(row);
  }
}

}  // namespace rig::bench
