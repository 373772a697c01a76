// The CPU back end against SuiteSparse, on the same cores.
#include "benchmarks/groups.hpp"
#include "benchmarks/suitesparse.hpp"

namespace rig::bench {
namespace {

using suitesparse::MatrixHandle;

Matrix<float> on_cpu(const Input& input) { return with_random_values<float>(input.pattern).to(Context::cpu()); }

/// `theirs` takes the output and SuiteSparse's copy of A.
void compare_mxm(const Run& run, const Input& input, const std::string& name, const Matrix<float>& A,
                 const std::function<void(Matrix<float>&)>& ours,
                 const std::function<GrB_Info(GrB_Matrix, GrB_Matrix)>& theirs) {
  Matrix<float> C(A.nrows(), A.ncols(), A.context());
  // Like SuiteSparse's, the time includes the removal of zombies.
  const auto multiply = [&] {
    ours(C);
    C.wait();
  };
  Row row{name, input.name, time_median(multiply, 3, [&] { C.clear(); }), "SuiteSparse"};
  if (run.host_peers) {
    const MatrixHandle a = suitesparse::copy_of(A);
    MatrixHandle c;
    row.peer_milliseconds =
        suitesparse::time_into(c, A.nrows(), A.ncols(), [&](GrB_Matrix out) { return theirs(out, a.get()); }, 3);
    require(suitesparse::agrees(C, c), name + " on " + input.name);
  }
  run.report.add(row);
}

}  // namespace

void measure_cpu_mxv(const Run& run, const Input& input) {
  const Matrix<float> A = on_cpu(input);
  const Vector<float> x = random_vector<float>(A.ncols(), A.context());
  Vector<float> y(A.nrows(), A.context());
  const double ours = time_median([&] { y = mxv(A, x, plus_times<float>); }, 9);
  run.report.add({"CPU mxv", input.name, ours, "SuiteSparse", run.host_peers ? suitesparse::time_mxv(A, x, y, 9) : 0});
}

void measure_cpu_masked_mxm(const Run& run, const Input& input) {
  const Matrix<float> L = select(on_cpu(input), tril());
  compare_mxm(
      run, input, "CPU masked mxm", L,
      [&](Matrix<float>& C) { C(structure(L)) = mxm(L, transposed(L), plus_times<float>); },
      [](GrB_Matrix c, GrB_Matrix l) {
        return GrB_mxm(c, l, nullptr, GrB_PLUS_TIMES_SEMIRING_FP32, l, l, GrB_DESC_ST1);
      });
}

void measure_cpu_mxm(const Run& run, const Input& input) {
  const Matrix<float> A = on_cpu(input);
  compare_mxm(
      run, input, "CPU mxm", A, [&](Matrix<float>& C) { C = mxm(A, A, plus_times<float>); },
      [](GrB_Matrix c, GrB_Matrix a) {
        return GrB_mxm(c, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP32, a, a, nullptr);
      });
}

}  // namespace rig::bench
