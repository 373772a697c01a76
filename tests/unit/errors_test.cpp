// What is thrown, what the message says, and that the output stays as it was.
#include "graphblas/runtime/device.hpp"
#include "tests/support/invariants.hpp"
#include "tests/support/messages.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

TEST_CASE("shapes that do not fit name the operation and the sizes") {
  const Setting s;
  auto C = s.matrix("1 2; 3 4");
  auto w = s.vector("1 2");
  const Matrix<double> A(3, 4, s.context);
  const Vector<double> u(5, s.context);
  const auto mismatch = message_of<DimensionMismatch>;
  CHECK(mismatch([&] { C(structure(C)) = mxm(A, C, plus_times<double>); }) == "mxm: A is 3x4 but B is 2x2");
  CHECK(mismatch([&] { w = mxv(A, u, plus_times<double>); }) == "mxv: the matrix is 3x4 but the vector is of size 5");
  CHECK(mismatch([&] { w = vxm(u, A, plus_times<double>); }) == "vxm: the matrix is 3x4 but the vector is of size 5");
  CHECK(mismatch([&] { C = ewise_add(C, transposed(A), minus<double>); }) ==
        "ewise_add: the first operand is 2x2 but the second is 4x3");
  CHECK(mismatch([&] { C(replace) = select(A, tril()); }) == "select: the output is 2x2 but the result is 3x4");
  CHECK(mismatch([&] { C(structure(A)) = 1; }) == "assign: the mask is 3x4 but what it covers is 2x2");
  CHECK(mismatch([&] { C(structure(w)) = 1; }) == "assign: the mask is of size 2 but what it covers is 2x2");
  CHECK(mismatch([&] { C.at(0, all) = u; }) == "assign: the source is of size 5 but its destination is of size 2");
  CHECK(mismatch([&] { C.set({0, 1}, {0, 1}, {1.0}); }) ==
        "set: the lists must have one length, but have 2 and 1 items");
  CHECK_THROWS_AS(w = scatter(w, {0}, 2, plus<Index>), DimensionMismatch);
  CHECK_THROWS_AS(Matrix<double>::from_pattern(2, 2, {0, 1}, {0}, 1, s.context), DimensionMismatch);
  CHECK(text(C) == "1 2; 3 4");
  CHECK(text(w) == "1 2");
}

TEST_CASE("an index outside is found before anything is written") {
  in_every_setting([](const Setting& s) {
    auto C = s.matrix("1 2; 3 4");
    auto w = s.vector("1 2");
    const auto on_device = s.vector<Index>("0 7");
    const auto outside = message_of<IndexOutOfBounds>;
    CHECK(outside([&] { C.set(2, 0, 1); }) == "set: (2, 0) is outside an object that is 2x2");
    CHECK(outside([&] { w.erase(-1); }) == "erase: index -1 is outside an object that is of size 2");
    CHECK(outside([&] { w.at(on_device) = 0; }) ==
          "assign: index 7, at position 1 of its list, is outside a dimension of 2");
    CHECK(outside([&] { C = extract(C, slice(0, 3), all); }) ==
          "extract: row 2, at position 2 of its list, is outside a dimension of 2");
    CHECK_THROWS_AS(static_cast<void>(C.get(0, 2)), IndexOutOfBounds);
    CHECK_THROWS_AS(C.set({0, 1}, {0, -1}, {9.0, 9.0}), IndexOutOfBounds);
    CHECK_THROWS_AS(C.erase({0, 1}, on_device), IndexOutOfBounds);
    CHECK_THROWS_AS(C.at(all, 2) = 0, IndexOutOfBounds);
    CHECK_THROWS_AS(w = extract(w, slice(1, -2, -1)), IndexOutOfBounds);
    CHECK_THROWS_AS(w = scatter(w, on_device, 7, plus<Index>), IndexOutOfBounds);
    CHECK_THROWS_AS(w = Vector<double>::from_tuples(2, {2}, {1.0}, s.context), IndexOutOfBounds);
    CHECK(text(C) == "1 2; 3 4");
    CHECK(text(w) == "1 2");
  });
}

TEST_CASE("other bad arguments are invalid values") {
  const Setting s;
  auto w = s.vector("1 2");
  const auto invalid = message_of<InvalidValue>;
  CHECK(invalid([&] {
          Matrix<double>::from_tuples(3, 3, {1, 0, 1}, {2, 0, 2}, {1, 2, 3}, s.context);
        }).starts_with("from_tuples: (1, 2) is listed more than once"));
  CHECK(invalid([&] { w = extract(w, slice(0, 2, 0)); }) == "extract: the step of a slice cannot be 0");
  CHECK(invalid([&] { w = extract(w, s.vector<Index>("0 .")); }).ends_with("needs every entry, but has 1 of 2"));

  const auto elsewhere = w.to(make_context());
  CHECK(invalid([&] {
          w = ewise_add(w, elsewhere, minus<double>);
        }).starts_with("ewise_add: the objects are on different contexts"));
  CHECK_THROWS_AS(w(structure(elsewhere)) = 0, InvalidValue);
  CHECK_THROWS_AS(w(replace) = elsewhere, InvalidValue);
  CHECK(text(w) == "1 2");

  CHECK_THROWS_AS(Context::gpu(-1), InvalidValue);
  CHECK_THROWS_AS(Context::create({.device = -2}), InvalidValue);
  CHECK_THROWS_AS(Context::gpu(1000), DeviceError);
  CHECK(Context::cpu() == Context::cpu());
  CHECK(Context::create({.device = -1}) != Context::cpu());
}

constexpr Index kMemoryLimit = 1 << 20;

/// Leaves `change` ever more memory until it succeeds, so that it fails at one allocation after another.
/// Returns how often it failed.
int starve(const Setting& s, const std::string& entries, const std::function<void(Matrix<Index>&)>& change) {
  auto expected = s.matrix<Index>(entries);
  change(expected);
  int failures = 0;
  for (Index spare = 0;; spare += 32) {
    INFO("with ", spare, " bytes to spare");
    auto C = s.matrix<Index>(entries);
    try {
      const auto ballast =
          detail::Device::of(s.context).allocate<std::byte>(kMemoryLimit - s.context.counters().bytes - spare - 32);
      change(C);
    } catch (const OutOfMemory&) {
      ++failures;
      REQUIRE(broken_invariant(detail::Access::object(C)) == "");
      REQUIRE(text(C) == entries);
      continue;
    }
    CHECK(text(C) == text(expected));
    return failures;
  }
}

TEST_CASE("running out of memory leaves the output as it was and leaks nothing") {
  const Context limited = make_context(small_tuning(), {.memory_limit = kMemoryLimit});
  const char* const entries = "1 . 3; . 5 6; 7 8 .";
  int failures = 0;
  for (const Form form : {Form::sparse, Form::bitmap, Form::updated}) {
    INFO("form: ", std::string(name_of(form)));
    const Setting s{limited, form};
    const auto A = Setting{limited, Form::sparse}.matrix<Index>(". 2 3; 4 . .; 1 . 9");
    const auto list = s.vector<Index>("0 2");
    failures += starve(s, entries, [&](auto& C) { C(structure(A)) = transposed(A); });
    failures += starve(s, entries, [&](auto& C) { C(structure(A), accum(minus<Index>)) = A; });
    failures += starve(s, entries, [&](auto& C) { C(~values(A), accum(minus<Index>), replace) = 1; });
    failures += starve(s, entries, [&](auto& C) { C(structure(A)) = mxm(C, A, kPlusMinus); });
    failures += starve(s, entries, [&](auto& C) { C = mxm(C, A, kPlusMinus); });
    failures += starve(s, entries, [&](auto& C) { C.set(list, list, list); });
    failures += starve(s, entries, [&](auto& C) { C.erase(list, list); });
    failures += starve(s, entries, [&](auto& C) { C.erase_if(tril()); });
    failures += starve(s, entries, [&](auto& C) { C.resize(2, 4); });
  }
  CHECK(failures > 100);
  CHECK(limited.counters().bytes == 0);
  CHECK(limited.counters().peak_bytes <= kMemoryLimit);
}

}  // namespace
}  // namespace rig::test
