// Users' own types and operators: where they may be declared, what their text may use, and what they are called on.
#include <cmath>
#include <cstdlib>

#include "graphblas/runtime/device.hpp"
#include "tests/support/setting.hpp"

namespace geometry::plane {

RIG_STRUCT(Point, float x; float y;);
RIG_STRUCT(Shift, Point by; using uses = rig::Uses<Point>; Point operator()(Point p) const { return {p.x + by.x, p.y + by.y}; });

}  // namespace geometry::plane

namespace geometry::space {

RIG_STRUCT(Point, double x; double y; double z;);

}  // namespace geometry::space

RIG_STRUCT(Lift, geometry::space::Point operator()(geometry::plane::Point p, rig::Index row, rig::Index /*column*/) const { return {p.x, p.y, static_cast<double>(row)};
});

namespace bare {

namespace {
int twice(int x) { return 2 * x; }
}  // namespace

RIG_STRUCT(Magnitude, int operator()(int x) const { return abs(x); });
RIG_STRUCT(Outsider, int operator()(int x) const { return twice(x); });

}  // namespace bare

namespace rig::test {
namespace {

TEST_CASE("structs of one name in different namespaces") {
  using geometry::plane::Point;
  auto points = Vector<Point>::from_tuples(4, {3, 1}, {Point{1, 2}, Point{3, 4}}, context());
  points.set(0, {5, 6});
  points = apply(points, geometry::plane::Shift{.by = {10, 20}});
  const Vector<geometry::space::Point> lifted = apply(points, Lift{});
  const geometry::space::Point last = lifted.get(3).value_or(geometry::space::Point{});
  CHECK(lifted.nvals() == 3);
  CHECK(last.x == 11);
  CHECK(last.y == 22);
  CHECK(last.z == 3);
}

TEST_CASE("structs declared in a function may use each other") {
  RIG_STRUCT(Range, int low; int high;);
  RIG_STRUCT(Clamp, using uses [[maybe_unused]] = rig::Uses<Range>; Range range; int operator()(int x) const { return std::min(std::max(x, range.low), range.high);
  });
  CHECK(text(apply(Setting{}.vector<int>("1 . 5 9"), Clamp{{2, 7}})) == "2 . 5 7");
}

RIG_STRUCT(Colour, std::uint8_t red; std::uint8_t green; std::uint8_t blue;);
RIG_STRUCT(Brighter, Colour operator()(Colour a, Colour b) const { return {std::max(a.red, b.red), std::max(a.green, b.green), std::max(a.blue, b.blue)};
});

TEST_CASE("a struct of three bytes is moved and summed whole" * doctest::test_suite("kernels")) {
  const auto brighter = monoid(Brighter{}, Colour{0, 0, 0}, Colour{255, 255, 255});
  auto u = Vector<Colour>::from_tuples(4, all, {Colour{1, 9, 2}, Colour{7, 3, 4}, Colour{5, 5, 5}, Colour{0, 0, 8}},
                                       context());
  u = extract(u, {3, 2, 1, 0});
  const auto code = [](std::optional<Colour> c) { return c ? c->red * 100 + c->green * 10 + c->blue : -1; };
  const Vector<Colour> w = scatter(u, {0, 0, 1, 1}, 3, brighter);
  CHECK(code(w.get(0)) == 558);
  CHECK(code(w.get(1)) == 794);
  CHECK(code(w.get(2)) == -1);
  CHECK(code(reduce(u, brighter)) == 798);
}

TEST_CASE("a lambda may be generic and use the prelude") {
  const Setting s;
  CHECK(text(ewise_mult(s.vector<int>("7 . 9"), s.vector("0.5 1 2"), RIG_LAMBDA((auto x, auto y) { return x * y; }))) ==
                        "3.5 . 18");
  CHECK(text(select(s.matrix("1 2; 3 4"), RIG_LAMBDA((double x, Index i, Index j) { return x > 3 || i < j; }))) == ". 2; . 4");
  CHECK(text(apply(s.vector<float>("-0.75 -16"), RIG_LAMBDA((float x) {
    const float root = std::floor(std::sqrt(std::fabs(x)));
    return std::isnan(x) ? std::numeric_limits<float>::max() : std::abs(x) + root * std::numeric_limits<std::uint8_t>::max();
  }))) == "0.75 1036");
}

TEST_CASE("an operand may be Ignored, by any of its names") {
  const auto u = Setting{}.vector<int>("7 . 9");
  CHECK(text(apply(u, u, u, RIG_LAMBDA((Ignored, rig::Ignored, rig::experimental::Ignored, Index i, Index) { return i; }))) ==
                   "0 . 2");
}

TEST_CASE("text that a GPU would read differently or not at all does not compile for one") {
  const Setting s;
  auto u = s.vector<int>("-3 . 4");
  if (backend() == BackendKind::cpu) {
    CHECK(text(apply(u, bare::Magnitude{})) == "3 . 4");
    CHECK(text(apply(u, bare::Outsider{})) == "-6 . 8");
    return;
  }
  CHECK_THROWS_WITH_AS(u = apply(u, bare::Magnitude{}), doctest::Contains("return abs(x);"), CompileError);
  CHECK_THROWS_WITH_AS(u = apply(u, bare::Outsider{}), doctest::Contains("twice"), CompileError);
  CHECK(text(u) == "-3 . 4");
}

TEST_CASE("a host_only operator may be any callable") {
  in_every_setting([](const Setting& s) {
    const std::map<double, double> lookup{{1, 10}, {2, 20}, {3, 30}};
    const auto translate = host_only([&](double x) { return lookup.at(x); });
    auto w = s.vector("1 . 3");
    w(~structure(s.vector(". . 1")), accum(minus<double>)) = apply(s.vector("2 1 1"), translate);
    CHECK(text(w) == "-19 10 3");
    CHECK(w.context() == s.context);
    CHECK_THROWS_AS(w = apply(w, translate), std::out_of_range);

    const auto digits = host_only([](double x, double y) { return 10 * x + y; });
    w(accum(digits)) = s.vector(". 1 2");
    CHECK(text(w) == "-19 101 32");
    w.erase_if(host_only([](double x) { return x > 100; }));
    CHECK(text(w) == "-19 . 32");
    auto A = s.matrix("1 2; . 4");
    A.set(1, 0, 3);
    CHECK(text(vxm(s.vector("5 ."), A, semiring(plus<double>, digits))) == "51 52");
    A.erase_if(host_only([](double x) { return x == 3; }));
    CHECK(text(A) == "1 2; . 4");
  });
}

/// Real operands are from 1 to 1025. Any other spoils the sum for good; so would the identity.
RIG_STRUCT(WaryPlus, Index operator()(Index x, Index y) const { return x < 1 || x > 1025 || y < 1 || y > 1025 ? -1 : x + y; });

TEST_CASE("a sum is only ever formed of real operands" * doctest::test_suite("kernels")) {
  const std::vector<Index> zeros(1025);
  const std::vector<Index> ones(1025, 1);
  CHECK(text(Matrix<Index>::from_tuples(1, 1, zeros, zeros, ones, WaryPlus{}, context())) == "1025");

  const auto wary = monoid(WaryPlus{}, 0);
  auto A = Matrix<Index>::from_tuples(40, 2000, zeros, slice(0, 1025), ones, context());
  for (Index row = 1; row < 40; row += 2) A.set(row, 1500, 1);
  A.wait();
  const auto u = Vector<Index>::from_tuples(2000, slice(0, 1025), ones, context());
  CHECK(reduce(u, wary) == 1025);
  for (const Direction direction : {Direction::push, Direction::pull})
    CHECK(text(mxv(A, u, semiring(wary, pair<Index>), {.direction = direction})) == "0=1025");
  auto C = Matrix<Index>::from_pattern(40, 40, {0, 0, 1}, {0, 1, 0}, 0, context());
  C(structure(C)) = mxm(A, transposed(A), semiring(wary, pair<Index>));
  CHECK(text(C) == "(0,0)=1025");
}

/// Raises a flag in the device's memory when it is called on anything but 1 and 2.
RIG_STRUCT(Witness, int* strangers; Index operator()(Index x, Index y) const {
  if (x < 1 || x > 2 || y < 1 || y > 2) *strangers = 1;
  return 1;
});

TEST_CASE("an operator never sees a hole or a zombie") {
  in_every_setting([](const Setting& s) {
    detail::Device& device = detail::Device::of(s.context);
    const auto strangers = device.zeros<int>(1);
    const Witness witness{strangers};
    auto A = s.matrix<Index>("1 9 2; . 2 9; 2 . 1");
    auto u = s.vector<Index>("9 1 2");
    u.erase(0);
    A.erase({0, 1}, {1, 2});
    for (const Direction direction : {Direction::push, Direction::pull})
      CHECK(text(mxv(A, u, semiring(plus<Index>, witness), {.direction = direction})) == "1 1 1");
    CHECK(text(ewise_add(A, s.matrix<Index>("1 1 .; . . .; . . 1"), witness)) == "1 1 2; . 2 .; 2 . 1");
    CHECK(text(apply(A, bind_second(witness, 1))) == "1 . 1; . 1 .; 1 . 1");
    CHECK(text(kronecker(A, s.matrix<Index>("2"), witness)) == "1 . 1; . 1 .; 1 . 1");
    u(accum(witness)) = s.vector<Index>("2 . 2");
    CHECK(text(u) == "2 1 1");

    auto emptied = Vector<Index>::full(3, 9, s.context);
    emptied.erase_if(row_gt(-1));
    CHECK(text(apply(emptied, bind_second(witness, 1))) == ". . .");
    CHECK(text(ewise_mult(Vector<Index>::from_pattern(3, {0}, 9, s.context),
                          Vector<Index>::from_pattern(3, {1}, 9, s.context), witness)) == ". . .");
    CHECK(device.read(strangers.data()) == 0);
  });
}

}  // namespace
}  // namespace rig::test
