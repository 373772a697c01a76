// assign, extract and diagonal, by example.
#include <list>

#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

/// What `change` makes of this vector.
std::string after(const Setting& s, const char* entries, const std::function<void(Vector<double>&)>& change) {
  auto w = s.vector(entries);
  change(w);
  return text(w);
}

using Output = Vector<double>&;

TEST_CASE("the mask of assign covers the output and that of subassign the region") {
  in_every_setting([](const Setting& s) {
    const auto u = s.vector("7 8");
    const auto whole = s.vector("1 . 1 .");
    const auto part = s.vector("1 .");
    const char* const old = "1 2 3 4";
    CHECK(after(s, old, [&](Output w) { w.at({0, 1}) = s.vector("7 ."); }) == "7 . 3 4");
    CHECK(after(s, old, [&](Output w) { w(accum(plus<double>)).at({0, 1}) = s.vector("7 ."); }) == "8 2 3 4");
    CHECK(after(s, old, [&](Output w) { w(values(whole)).at({0, 1}) = u; }) == "7 2 3 4");
    CHECK(after(s, old, [&](Output w) { w(values(whole), replace).at({0, 1}) = u; }) == "7 . 3 .");
    CHECK(after(s, old, [&](Output w) { w.at({0, 1})(values(part), replace) = u; }) == "7 . 3 4");
    CHECK(after(s, old, [&](Output w) { w(values(s.vector("1 . . ."))).at({1, 0}) = u; }) == "8 2 3 4");
    CHECK(after(s, old, [&](Output w) { w.at({1, 0})(values(part)) = u; }) == "1 7 3 4");
    CHECK(after(s, old, [&](Output w) { w(replace).at({0, 1}) = u; }) == "7 8 3 4");
    CHECK(after(s, old, [&](Output w) { w(values(whole), replace).at(slice(0, 0)) = s.vector(""); }) == "1 . 3 .");
    CHECK(after(s, old, [&](Output w) { w(~Mask{}, replace).at({0, 1}) = u; }) == ". . . .");
    CHECK(after(s, old, [&](Output w) { w.at({0, 1})(~Mask{}, replace) = u; }) == ". . 3 4");
    CHECK(after(s, old, [&](Output w) { w.at({3, 0}) = apply(u, negate<Index>); }) == "-8 2 3 -7");
    CHECK(after(s, old, [&](Output w) { CHECK_THROWS_AS(w.at({0, 4}) = u, IndexOutOfBounds); }) == old);
  });
}

TEST_CASE("assigning a constant or an empty Scalar") {
  in_every_setting([](const Setting& s) {
    const Scalar<double> empty(s.context);
    const char* const old = "1 2 3 4";
    CHECK(after(s, "1 . 3", [&](Output w) { w = 0; }) == "0 0 0");
    CHECK(after(s, old, [&](Output w) { w.at({0, 1}) = empty; }) == ". . 3 4");
    CHECK(after(s, old, [&](Output w) { w.at({2}) = empty; }) == "1 2 . 4");
    CHECK(after(s, old, [&](Output w) { w(accum(plus<double>)).at({0, 1}) = empty; }) == old);
    CHECK(after(s, old, [&](Output w) { w(values(s.vector("1 . 1 ."))) = empty; }) == ". 2 . 4");
  });
}

TEST_CASE("replace stays inside the row or column that is assigned") {
  in_every_setting([](const Setting& s) {
    const auto changed = [&](const std::function<void(Matrix<double>&)>& change) {
      auto C = s.matrix("1 2 3; 4 5 6");
      change(C);
      return text(C);
    };
    const auto u = s.vector("7 8");
    CHECK(changed([&](auto& C) { C(values(s.vector("1 . .")), replace).at(0, {0, 1}) = u; }) == "7 . .; 4 5 6");
    CHECK(changed([&](auto& C) { C.at(0, {0, 1})(values(s.vector("1 .")), replace) = u; }) == "7 . 3; 4 5 6");
    CHECK(changed([&](auto& C) {
            C(values(s.matrix("1 . .; . . .")), replace).at(slice(0, 1), {0, 1}) = s.matrix("7 8");
          }) == "7 . .; . . .");
    CHECK(changed([&](auto& C) { C(values(s.vector("1 .")), replace).at(slice(0, 1), 1) = s.vector("7"); }) ==
          "1 7 3; 4 . 6");
    CHECK(changed([&](auto& C) { C(~Mask{}, replace).at(0, {0, 1}) = u; }) == ". . .; 4 5 6");
    CHECK(changed([&](auto& C) { C(~values(s.vector("1 . .")), replace).at(1, all) = 0; }) == "1 2 3; . 0 0");
    CHECK(changed([&](auto& C) { C.at(all, 2)(values(s.vector(". 1"))) = 0; }) == "1 2 3; 4 5 0");
  });
}

TEST_CASE("a list of one index in braces is a list") {
  const Setting s;
  auto C = s.matrix("1 2 3; 4 5 6");
  CHECK(text(extract(transposed(C), {2}, {1, 0})) == "6 3");
  C.at({0}, {0, 1}) = s.matrix("7 8");
  CHECK(text(C) == "7 8 3; 4 5 6");
}

TEST_CASE("extract repeats a repeated index and assign takes the last") {
  in_every_setting([](const Setting& s) {
    CHECK(text(extract(s.matrix("1 2; 3 ."), {1, 0, 1}, {1, 0})) == ". 3; 2 1; . 3");
    CHECK(text(extract(transposed(s.matrix("1 2 3; 4 5 6")), 2, {1, 0})) == "6 3");
    const char* const old = "1 2 3";
    CHECK(after(s, old, [&](Output w) { w.at({1, 1}) = s.vector("10 20"); }) == "1 20 3");
    CHECK(after(s, old, [&](Output w) { w(accum(plus<double>)).at({1, 1}) = s.vector("10 20"); }) == "1 22 3");
    CHECK(after(s, old, [&](Output w) { w.at({1, 1}) = s.vector("10 ."); }) == "1 . 3");
    CHECK(after(s, old, [&](Output w) { w(accum(plus<double>)).at({1, 1}) = 10; }) == "1 12 3");
  });
}

TEST_CASE("an index list is any sized range of integers or a Vector") {
  in_every_setting([](const Setting& s) {
    const auto u = s.vector("10 . 12 13");
    CHECK(text(extract(u, std::list<std::uint8_t>{3, 1, 0})) == "13 . 10");
    CHECK(text(extract(u, std::array{2, 2})) == "12 12");
    CHECK(text(extract(u, s.vector<Index>("3 0 2"))) == "13 10 12");
    CHECK(text(extract(u, s.vector<Index>("2 2"))) == "12 12");
    CHECK(text(extract(u, slice(3, -1, -1))) == "13 12 . 10");
    CHECK(text(extract(u, slice(0, 5, 3))) == "10 13");
    CHECK(text(extract(u, slice(2, INT64_MAX, INT64_MAX))) == "12");
  });
}

TEST_CASE("diagonal goes both ways") {
  in_every_setting([](const Setting& s) {
    CHECK(text(diagonal(s.vector("7 ."), -1)) == ". . .; 7 . .; . . .");
    const auto A = s.matrix("1 2 3; 4 . 6");
    CHECK(text(diagonal(A)) == "1 .");
    CHECK(text(diagonal(A, 1)) == "2 6");
    CHECK(text(diagonal(transposed(A), 1)) == "4");
    CHECK(Vector<double>(diagonal(A, INT64_MIN)).size() == 0);
  });
}

}  // namespace
}  // namespace rig::test
