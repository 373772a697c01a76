// The emulator has the shared memory of compute capability 7.5, and refuses a launch that asks for more. These inputs
// make the thresholds that users get ask for the most.
#include <numeric>

#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

/// 1, 2, 3, ...: equal values would be stored once.
std::vector<double> rising(Index count) {
  std::vector<double> values(count);
  std::iota(values.begin(), values.end(), 1);
  return values;
}

TEST_CASE("saxpy's largest table and widest bitmap fit the smallest GPU") {
  constexpr Index kWidth = 1'400'000;
  const Context context = make_context();
  const auto A = Matrix<double>::from_pattern(100, 100, {0}, {0}, 2, context);
  for (const Index count : {5'000, 10'000}) {
    const Index step = kWidth / count;
    const auto B = Matrix<double>::from_tuples(100, kWidth, std::vector<Index>(count), slice(0, kWidth, step),
                                               rising(count), context);
    const Matrix<double> C = mxm(A, B, plus_times<double>);
    CHECK(C.nvals() == count);
    CHECK(C.get(0, kWidth - step) == 2 * count);
  }
  for (const char* path : {"symbolic.hash.large", "symbolic.bitmap.sliding"})
    CHECK(context.counters().kernels.contains(path) == context.is_gpu());
}

}  // namespace
}  // namespace rig::test
