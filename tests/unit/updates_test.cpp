// Building, single entries, resizing and copies, by example.
#include <thread>

#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

template <class T = double, class Dup>
std::string folded(const std::vector<double>& values, const Dup& dup) {
  return text(Vector<T>::from_tuples(1, std::vector<Index>(values.size()), values, dup, context()));
}

TEST_CASE("duplicates are folded from left to right") {
  CHECK(folded({10, 3, 2}, plus<double>) == "15");
  CHECK(folded({10, 3, 2}, first<double>) == "10");
  CHECK(folded({10, 3, 2}, second<double>) == "2");
  CHECK(folded({10, 3, 2}, minus<Index>) == "5");
  CHECK(folded<std::int32_t>({0.75, 0.75}, plus<double>) == "1");
  CHECK(folded({1.75}, plus<std::int32_t>) == "1");

  constexpr Index kTuples = 300'000;
  std::vector<Index> indices;
  std::vector<Index> values;
  for (Index k = 0; k < kTuples; ++k) {
    indices.push_back(k % 3);
    values.push_back(k);
  }
  CHECK(text(Vector<Index>::from_tuples(3, indices, values, first<double>, untuned_context())) == "0 1 2");
  CHECK(text(Vector<Index>::from_tuples(3, indices, values, second<double>, untuned_context())) ==
        "299997 299998 299999");
}

TEST_CASE("building keeps every bit and takes any sized range") {
  const Index odd = (Index{1} << 53) + 1;
  CHECK(Matrix<Index>::from_tuples(2, 2, {1, 0}, {0, 1}, {odd, -odd}, context()).get(1, 0) == odd);
  const auto flags = Vector<bool>::from_tuples(3, {2, 0}, std::vector<bool>{true, false}, context());
  CHECK(flags.tuples().values == std::vector<bool>{false, true});
  CHECK(flags.tuples().indices == std::vector<Index>{0, 2});
  CHECK(text(Matrix<int>::from_pattern(2, 2, {1, 1, 0}, {0, 0, 1}, 7, context())) == ". 7; 7 .");
  CHECK(text(Matrix<int>::from_tuples(2, 2, slice(0, 2), slice(1, -1, -1), {1, 2}, context())) == ". 1; 2 .");
}

TEST_CASE("deferred updates are invisible") {
  in_every_setting([](const Setting& s) {
    auto w = s.vector("1 1 1 . 1 . .");
    w.erase(0);
    w.set(0, 5);
    w.set(1, 5);
    w.erase(1);
    w.erase(2);
    w.erase(2);
    w.set(3, 5);
    w.set(3, 6);
    CHECK(w.get(0) == 5);
    CHECK_FALSE(w.get(1).has_value());
    w.erase(4);
    w.at({4})(accum(plus<double>)) = 5;
    w.set(5, 5);
    w.at({5})(accum(plus<double>)) = 1;
    w.at({5})(accum(times<double>)) = 2;
    w.at({6})(accum(minus<double>)) = 3;
    w.at({6})(accum(minus<double>)) = 2;
    CHECK(text(w) == "5 . . 6 5 12 1");
    w.set(1, 5);
    w.clear();
    CHECK(text(w) == ". . . . . . .");

    auto mask = s.vector("1 1 .");
    mask.erase(0);
    mask.set(2, 1);
    auto filled = s.vector(". . .");
    filled(structure(mask)) = 7;
    CHECK(text(filled) == ". 7 7");
  });
}

TEST_CASE("resize drops stored and pending entries") {
  in_every_setting([](const Setting& s) {
    auto A = s.matrix("1 2; 3 .");
    A.set(1, 1, 4);
    A.resize(1, 1);
    A.resize(2, 2);
    CHECK(text(A) == "1 .; . .");
  });
}

TEST_CASE("a copy is a value and a moved object stays usable") {
  in_every_setting([](const Setting& s) {
    auto A = s.matrix("1 2; 3 .");
    auto copy = A;
    A.set(0, 0, 9);
    A.erase(0, 1);
    copy(accum(plus<double>)) = 1;
    CHECK(text(A) == "9 .; 3 .");
    CHECK(text(copy) == "2 3; 4 1");
    const auto moved = std::move(A);
    A = moved;
    CHECK(text(A) == "9 .; 3 .");

    const auto on_cpu = moved.to(Context::cpu());
    CHECK(on_cpu.context() == Context::cpu());
    CHECK(text(on_cpu.to(s.context)) == "9 .; 3 .");
  });
}

TEST_CASE("layouts follow density unless they are pinned") {
  using experimental::layout;
  using experimental::Layout;
  auto A = Matrix<int>::from_pattern(20, 20, {3}, {4}, 1, context());
  CHECK(layout(A) == Layout::sparse);
  A = 2;
  CHECK(layout(A) == Layout::full);
  CHECK(A.memory_bytes() < 64);
  A.erase(0, 0);
  CHECK(layout(A) == Layout::bitmap);
  A = select(A, diag());
  CHECK(layout(A) == Layout::sparse);
  experimental::pin_layout(A, Layout::bitmap);
  A = select(A, tril());
  CHECK(layout(A) == Layout::bitmap);
  experimental::pin_layout(A, Layout::sparse);
  A = 2;
  CHECK(layout(A) == Layout::sparse);
}

TEST_CASE("a push sees a pending edge while another reader compacts") {
  Matrix<Index> A = experimental::generate_graph("urand:7:8", context());
  A.resize(200, 200);
  for (Index row = 128; row < 200; ++row) {
    A.set(row, 9, 3);
    const auto source = Vector<Index>::from_pattern(200, {row}, 5, context());
    const std::jthread compacts([&] { A.wait(); });
    CHECK(Vector<Index>(vxm(source, A, kPlusMinus)).get(9) == 2);
  }
}

TEST_CASE("several threads may read an object that has updates waiting") {
  Matrix<Index> A = experimental::generate_graph("urand:7:8", context());
  const auto ones = Vector<Index>::full(A.nrows(), 1, context());
  for (Index round = 0; round < 6; ++round) {
    A.set(round, round, 1);
    const Index entries = Matrix<Index>(A).nvals() + 1;
    A.set(round + 50, round + 50, 1);
    const auto ring = kPlusMinus;
    std::array<Index, 4> seen{};
    {
      const std::jthread counts([&] { seen[0] = A.nvals(); });
      const std::jthread compacts([&] { seen[1] = std::ssize(A.tuples().rows); });
      const std::jthread sums([&] { seen[2] = reduce(A, plus<Index>); });
      const Vector<Index> twos = apply(ones, bind_first(minus<Index>, 3));
      seen[3] = reduce(Vector<Index>(vxm(twos, A, ring)), plus<Index>);
    }
    for (const Index count : seen) CHECK(count == entries);
  }
}

}  // namespace
}  // namespace rig::test
