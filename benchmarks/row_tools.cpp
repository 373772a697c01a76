// The row-wise operations, against a plain apply on the same matrix.
#include "benchmarks/groups.hpp"

namespace rig::bench {

void measure_row_tools(const Run& run, const Input& input) {
  const Matrix<float> A = with_random_values<float>(input.pattern);
  const Vector<float> u = random_vector<float>(A.nrows());
  const double total = reduce(A, plus<double>);
  const Vector<Index> length = reduce_rows(input.pattern, plus<Index>);
  Matrix<float> C = A;
  Vector<float> w = u;
  const double plain = time_median([&] { C = apply(A, bind_second(times<float>, 2)); });
  const auto report = [&](const char* operation, double most_times, double time, bool is_right) {
    require(is_right, std::string(operation) + " on " + input.name);
    run.report.add({operation, input.name, time, "a plain apply", plain, {most_times > 0 ? 1 / most_times : 0}});
  };
  const auto agree = [](const Vector<double>& x, const Vector<double>& y) { return distance(x, y) < kFloatTolerance; };

  double time = time_median([&] { C = apply(A, by_row(u), times<float>); });
  const Vector<double> sums = reduce_rows(A, plus<double>);
  report("apply with by_row", 1.3, time, agree(reduce_rows(C, plus<double>), ewise_mult(sums, u, times<double>)));
  time = time_median([&] { C = apply(A, by_column(u), times<float>); });
  report("apply with by_column", 0, time, agree(reduce_rows(C, plus<double>), mxv(A, u, plus_times<double>)));

  for (const Index k : {8, 64}) {
    time = time_median([&] { C = top_k(A, k); }, k == 8 ? 7 : 1);
    const Vector<float> least = reduce_rows(C, min<float>);
    const Matrix<float> above = select(A, by_row(least), greater<float>);
    report(k == 8 ? "top_k of 8" : "top_k of 64", k == 8 ? 4 : 0, time,
           C.nvals() == reduce(Vector<Index>(apply(length, bind_second(min<Index>, k))), plus<Index>) &&
               Matrix<float>(ewise_mult(above, C, first<float>)).nvals() == above.nvals());
  }
  Vector<Index> best(0);
  time = time_median([&] { best = argmax_rows(A); });
  report("argmax_rows", 0, time,
         Vector<Index>(values_of(best)) == Vector<Index>(indices_of(Matrix<float>(top_k(A, 1)))));

  time = time_median([&] { w = reduce_columns(A, plus<float>); }, 7, [&] { A.drop_caches(); });
  report("reduce_columns of a fresh matrix", 3, time,
         agree(w, vxm(Vector<float>::full(A.nrows(), 1), A, plus_times<double>)));
  time = time_median([&] { C = scan_rows(A, plus<float>); });
  report("scan_rows", 0, time, agree(reduce_rows(C, max<double>), sums));

  constexpr Index kSide = 16;
  std::vector<Index> sizes(kSide, A.nrows() / kSide);
  sizes.back() += A.nrows() % kSide;
  std::vector<Matrix<float>> tiles;
  const double cutting = time_median([&] { tiles = split(A, sizes, sizes); }, 3);
  time = time_median([&] { C = concatenate(tiles, kSide, kSide); }, 3);
  report("split into 256 tiles", 0, cutting, C == A);
  report("concatenate 256 tiles", 0, time, C == A);
  time = time_median([&] { C = block_diagonal(tiles); }, 3);
  report("block_diagonal of 256 tiles", 0, time,
         C.nvals() == A.nvals() && std::abs(reduce(C, plus<double>) / total - 1) < 1e-9);
}

}  // namespace rig::bench
