// The operations other than products, against SuiteSparse. Inputs are resident: for rigblas on the device, for
// SuiteSparse on the host.
#include <fmt/core.h>

#include "benchmarks/groups.hpp"
#include "benchmarks/suitesparse.hpp"

namespace rig::bench {
namespace {

using suitesparse::MatrixHandle;

/// A pseudo-random order of 0 to size - 1.
Vector<Index> shuffled(Index size) { return sort_order(random_vector<double>(size)); }

class Contest {
 public:
  Contest(const Run& run, const Input& input) : run_(&run), input_(&input) {}

  [[nodiscard]] MatrixHandle share(const Matrix<float>& A) const {
    return run_->host_peers ? suitesparse::copy_of(A) : nullptr;
  }
  template <class T>
  [[nodiscard]] std::vector<T> share(const Vector<T>& list) const {
    return run_->host_peers ? to_host(list) : std::vector<T>{};
  }

  /// No transpose or row index that an earlier call left in `cached` is there to help.
  void measure(const std::string& name, const std::function<Matrix<float>()>& ours,
               const std::function<GrB_Info(GrB_Matrix)>& theirs, std::initializer_list<const Matrix<float>*> cached,
               const std::string& note = {}) const {
    Matrix<float> result(0, 0);
    Row row{name, input_->name, 0, "SuiteSparse", 0, {input_->pick({15, 0, 0, 0})}, note};
    row.milliseconds = time_median([&] { result = ours(); }, 3,
                                   [&] {
                                     result.clear();
                                     for (const Matrix<float>* operand : cached) operand->drop_caches();
                                   });
    if (run_->host_peers) {
      MatrixHandle expected;
      row.peer_milliseconds =
          suitesparse::time_into(expected, result.nrows(), result.ncols(), theirs, row.milliseconds > 8 ? 1 : 3);
      require(suitesparse::agrees(result, expected), name + " on " + input_->name);
    }
    run_->report.add(row);
  }

 private:
  const Run* run_;
  const Input* input_;
};

const GrB_Index* as_indices(const std::vector<Index>& list) { return reinterpret_cast<const GrB_Index*>(list.data()); }

void measure_build(const Contest& contest, const Matrix<float>& A) {
  const Index count = A.nvals();
  const Vector<Index> order = shuffled(count);
  const auto tuples = A.tuples();
  const auto listed = [&]<class T>(const std::vector<T>& items) {
    return Vector<T>(extract(Vector<T>::from_tuples(count, all, items), order));
  };
  const Vector<Index> i = listed(tuples.rows);
  const Vector<Index> j = listed(tuples.columns);
  const Vector<float> values = listed(tuples.values);
  const std::vector<Index> host_i = contest.share(i);
  const std::vector<Index> host_j = contest.share(j);
  const std::vector<float> host_values = contest.share(values);
  const auto build = [&](const auto& rows, const auto& columns, const auto& entries) {
    return Matrix<float>::from_tuples(A.nrows(), A.ncols(), rows, columns, entries, plus<float>);
  };
  contest.measure(
      "build, shuffled", [&] { return build(i, j, values); },
      [&](GrB_Matrix C) {
        return GrB_Matrix_build_FP32(C, as_indices(host_i), as_indices(host_j), host_values.data(), count,
                                     GrB_PLUS_FP32);
      },
      {},
      host_i.empty() ? ""
                     : fmt::format("{:.0f} ms from lists on the host",
                                   time_median([&] { build(host_i, host_j, host_values); }, 1)));
}

}  // namespace

void measure_operations(const Run& run, const Input& input) {
  const Contest contest(run, input);
  const Matrix<float> A = with_random_values<float>(input.pattern);
  const Vector<Index> order = shuffled(A.nrows());
  // Half of B's entries are where A has one, and half are not.
  const Matrix<float> B = ewise_add(Matrix<float>(select(A, tril())),
                                    Matrix<float>(select(Matrix<float>(extract(A, all, order)), triu())), plus<float>);
  const MatrixHandle a = contest.share(A);
  const MatrixHandle b = contest.share(B);
  const std::vector<Index> host_order = contest.share(order);

  contest.measure(
      "ewise_add", [&] { return Matrix<float>(ewise_add(A, B, plus<float>)); },
      [&](GrB_Matrix C) {
        return GrB_Matrix_eWiseAdd_BinaryOp(C, nullptr, nullptr, GrB_PLUS_FP32, a.get(), b.get(), nullptr);
      },
      {&A, &B});
  contest.measure(
      "select, by value", [&] { return Matrix<float>(select(A, bind_second(greater<float>, 1))); },
      [&](GrB_Matrix C) { return GrB_Matrix_select_FP32(C, nullptr, nullptr, GrB_VALUEGT_FP32, a.get(), 1, nullptr); },
      {&A});
  contest.measure(
      "select, tril", [&] { return Matrix<float>(select(A, tril())); },
      [&](GrB_Matrix C) { return GrB_Matrix_select_INT64(C, nullptr, nullptr, GrB_TRIL, a.get(), 0, nullptr); }, {&A});
  contest.measure(
      "apply", [&] { return Matrix<float>(apply(A, reciprocal<float>)); },
      [&](GrB_Matrix C) { return GrB_Matrix_apply(C, nullptr, nullptr, GrB_MINV_FP32, a.get(), nullptr); }, {&A});
  contest.measure(
      "transpose", [&] { return Matrix<float>(transposed(B)); },
      [&](GrB_Matrix C) { return GrB_transpose(C, nullptr, nullptr, b.get(), nullptr); }, {&B});
  contest.measure(
      "extract, permuting", [&] { return Matrix<float>(extract(A, order, order)); },
      [&](GrB_Matrix C) {
        return GrB_Matrix_extract(C, nullptr, nullptr, a.get(), as_indices(host_order), A.nrows(),
                                  as_indices(host_order), A.nrows(), nullptr);
      },
      {&A});
  measure_build(contest, A);
}

}  // namespace rig::bench
