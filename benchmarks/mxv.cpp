// A matrix times a full vector, with random values, through each entry point.
#include "benchmarks/cusparse_support.hpp"
#include "benchmarks/groups.hpp"
#include "benchmarks/stated.hpp"
#include "benchmarks/suitesparse.hpp"

namespace rig::bench {
namespace {

/// The operands of one type, and cuSPARSE's product of them.
template <class T>
class VectorContest {
 public:
  VectorContest(const Run& run, const Input& input)
      : A(with_random_values<T>(input.pattern)), x(random_vector<T>(A.ncols())), run_(run), input_(input.name) {
    if (A.context().is_gpu()) peer_ = cusparse_spmv<T>(arrays_of(A), arrays_of(x));
  }

  void check(const std::string& name, const std::vector<T>& found) const {
    if (A.context().is_gpu())
      require(close(found, peer_.values, sizeof(T) == 4 ? 1e-3 : 1e-10), name + " on " + input_);
  }
  void add(const std::string& name, double milliseconds, double target) const {
    run_.report.add(against_faster({name, input_, milliseconds, "cuSPARSE", peer_.milliseconds, {target}},
                                   sizeof(T) == 4 ? stated_spmv(input_) : 0));
  }

  Matrix<T> A;
  Vector<T> x;

 private:
  Run run_;
  std::string input_;
  PeerResult<T> peer_{};
};

/// Returns the time of a repeated product.
template <class T>
double measure_plus_times(const VectorContest<T>& contest, const std::string& name, double target, Vector<T>& y) {
  const auto multiply = [&] { y = mxv(contest.A, contest.x, plus_times<T>); };
  const double first = time_median(multiply, 3, [&] { contest.A.drop_caches(); });
  contest.check("the first " + name, to_host(y));
  const double unplanned = time_median(multiply);
  const double steady = time_steady(multiply);
  contest.check(name, to_host(y));
  contest.add(name, steady, target);
  contest.add("Unplanned " + name, unplanned, 0.85);
  contest.add("First " + name, first, 0.9);
  return steady;
}

void measure_min_plus(const VectorContest<float>& contest) {
  Vector<float> y(contest.A.nrows());
  const double steady = time_steady([&] { y = mxv(contest.A, contest.x, min_plus<float>); });
  const Vector<float> unplanned = mxv(contest.A, contest.x, min_plus<float>, {.repeatable = true});
  require(distance(y, unplanned) == 0, "min-plus with and without a plan");
  contest.add("Min-plus mxv", steady, 1);
}

void measure_sparse_blas(const VectorContest<float>& contest) {
  const Context& context = contest.A.context();
  const auto rows = static_cast<std::size_t>(contest.A.nrows());
  const Buffer result = allocate(rows * sizeof(float));
  const std::span y(static_cast<float*>(result.get()), rows);
  const auto x = blas::dense_view(contest.x);
  const auto measure = [&](const std::string& name, double target, const std::function<void()>& call) {
    check(cudaMemset(y.data(), 0xff, y.size_bytes()));
    const double milliseconds = time_median(call, 21);
    contest.check(name, download<float>(y.data(), rows));
    contest.add(name, milliseconds, target);
  };
  const blas::LinearOperator product(contest.A);
  measure("LinearOperator", 1, [&] { product.dot(x, y); });

  const Buffer offsets = narrow_offsets(arrays_of(contest.A));
  const auto wide = blas::csr_view(contest.A);
  const blas::CsrView A{wide.nrows,   wide.ncols, wide.nnz, static_cast<const int*>(offsets.get()),
                        wide.columns, wide.values};
  const blas::Analysis analysis(context, A);
  measure("blas::Analysis", 1, [&] { blas::spmv(1, analysis, std::span(A.values, A.nnz), x, 0, y); });
  measure("blas::spmv", 0, [&] { blas::spmv(context, 1, A, x, 0, y); });
}

}  // namespace

void measure_mxv(const Run& run, const Input& input) {
  const VectorContest<float> contest(run, input);
  Vector<float> y(input.pattern.nrows());
  const double steady = measure_plus_times(contest, "mxv float", std::max(input.pick({2, 2, 1.1, 1}), 1.0), y);
  if (run.host_peers && input.standard >= 0)
    run.report.add({"mxv float", input.name, steady, "SuiteSparse", suitesparse::time_mxv(contest.A, contest.x, y, 3)});
  measure_min_plus(contest);
  if (contest.A.context().is_gpu()) measure_sparse_blas(contest);
}

void measure_double_mxv(const Run& run, const Input& input) {
  Vector<double> y(input.pattern.nrows());
  measure_plus_times(VectorContest<double>(run, input), "mxv double", 1, y);
}

}  // namespace rig::bench
