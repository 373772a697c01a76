// mxv with random values and a full vector.
#include "benchmarks/cusparse.hpp"
#include "benchmarks/groups.hpp"
#include "benchmarks/suitesparse.hpp"

namespace rig::bench {
namespace {

template <class T>
void against_cusparse(const Run& run, const Input& input, const std::string& name, double target) {
  const Matrix<T> A = with_random_values<T>(input.pattern);
  const Vector<T> x = random_vector<T>(A.ncols());
  Vector<T> y(A.nrows());
  const auto multiply = [&] { y = mxv(A, x, plus_times<T>); };
  const double first = time_median(multiply, 3, [&] { A.drop_caches(); });
  const Vector<T> first_y = y;
  const double steady = time_steady(multiply);

  double cusparse = 0;
  if (A.context().is_gpu()) {
    const PeerResult<T> peer = cusparse_spmv<T>(arrays_of(A), arrays_of(x));
    const double tolerance = sizeof(T) == 4 ? 1e-3 : 1e-10;
    require(close(to_host(first_y), peer.values, tolerance), "the first " + name + " on " + input.name);
    require(close(to_host(y), peer.values, tolerance), name + " on " + input.name);
    cusparse = peer.milliseconds;
  }
  run.report.add({name, input.name, steady, "cuSPARSE", cusparse, {target}});
  run.report.add({"First " + name, input.name, first, "cuSPARSE", cusparse, {input.standard < 0 ? 0 : 0.9}});

  if constexpr (sizeof(T) == 4) {
    if (run.host_peers) run.report.add({name, input.name, steady, "SuiteSparse", suitesparse::time_mxv(A, x, y, 3)});
  }
}

}  // namespace

void measure_mxv(const Run& run, const Input& input) {
  against_cusparse<float>(run, input, "mxv float", input.pick({2, 2, 1.1, 1}));
  against_cusparse<double>(run, input, "mxv double", 0);
}

}  // namespace rig::bench
