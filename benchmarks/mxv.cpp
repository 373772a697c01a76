// mxv with random values and a full vector.
#include <fmt/core.h>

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
  const double steady = time_median(multiply, 21);

  Row row{name, input.name, steady, "cuSPARSE", 0, {target}, fmt::format("first call {:.3f} ms", first)};
  if (A.context().is_gpu()) {
    const PeerResult<T> peer = cusparse_spmv<T>(arrays_of(A), arrays_of(x));
    require(close(to_host(y), peer.values, sizeof(T) == 4 ? 1e-3 : 1e-10), name + " on " + input.name);
    row.peer_milliseconds = peer.milliseconds;
  }
  run.report.add(row);

  if constexpr (sizeof(T) == 4) {
    if (!run.host_peers) return;
    const auto their_matrix = suitesparse::copy_of(A);
    const auto their_x = suitesparse::copy_of(x);
    suitesparse::MatrixHandle their_y;
    const double theirs = suitesparse::time_into(
        their_y, A.nrows(), 1,
        [&](GrB_Matrix out) {
          return GrB_mxm(out, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP32, their_matrix.get(), their_x.get(),
                         nullptr);
        },
        3);
    require(suitesparse::agrees(A, their_matrix), name + " on " + input.name);
    run.report.add({name, input.name, steady, "SuiteSparse", theirs});
  }
}

}  // namespace

void measure_mxv(const Run& run, const Input& input) {
  against_cusparse<float>(run, input, "mxv float", input.pick({2, 2, 1.1, 1}));
  against_cusparse<double>(run, input, "mxv double", 0);
}

}  // namespace rig::bench
