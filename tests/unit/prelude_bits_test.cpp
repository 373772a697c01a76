// The kernels' <bit> against the host's.
#include <bit>

#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

constexpr Index kBitFunctions = 11;

// clang-format off
/// The function that the column names. The row is the number of steps.
RIG_STRUCT(BitFunction, template <class T> std::uint64_t operator()(T x, Index row, Index column) const {
  const int steps = static_cast<int>(row % 150) - 75;
  switch (column) {
    case 0: return std::popcount(x);
    case 1: return std::countl_zero(x);
    case 2: return std::countr_zero(x);
    case 3: return std::countl_one(x);
    case 4: return std::countr_one(x);
    case 5: return std::bit_width(x);
    case 6: return std::has_single_bit(x) ? 1 : 0;
    case 7: return std::bit_floor(x);
    case 8: return std::bit_ceil(std::min(x, std::rotr(T{1}, 1)));  // A greater one has no ceiling.
    case 9: return std::rotl(x, steps);
    default: return std::rotr(x, steps);
  }
});
// clang-format on

template <class T>
void check_bit_functions() {
  std::vector<Index> rows;
  std::vector<Index> columns;
  std::vector<T> words;
  std::vector<std::uint64_t> expected;
  Index row = 0;
  for (int bit = 0; bit < 64; ++bit) {
    const std::uint64_t one = std::uint64_t{1} << bit;
    for (const std::uint64_t word : {one, one - 1, one + 1, ~one, -one, 0x9e3779b97f4a7c15 * (one + 3) >> bit / 2}) {
      for (Index column = 0; column < kBitFunctions; ++column) {
        rows.push_back(row);
        columns.push_back(column);
        words.push_back(static_cast<T>(word));
        expected.push_back(BitFunction{}(words.back(), row, column));
      }
      ++row;
    }
  }
  const auto A = Matrix<T>::from_tuples(row, kBitFunctions, rows, columns, words, context());
  CHECK(Matrix<std::uint64_t>(apply(A, BitFunction{})).tuples().values == expected);
}

TEST_CASE("an operator may count and rotate the bits of every unsigned width" * doctest::test_suite("kernels")) {
  check_bit_functions<std::uint8_t>();
  check_bit_functions<std::uint16_t>();
  check_bit_functions<std::uint32_t>();
  check_bit_functions<std::uint64_t>();
}

}  // namespace
}  // namespace rig::test
