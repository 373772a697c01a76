// The operations, with masks, accumulators and descriptors.
#include "expect.hpp"

namespace released {
namespace {

constexpr auto kRing = rig::plus_times<int>;
constexpr rig::Descriptor kHints{rig::Method::saxpy, rig::Direction::pull, true, 1 << 20};
static_assert(kHints.method == rig::Method::saxpy && kHints.direction == rig::Direction::pull && kHints.repeatable &&
              kHints.workspace_limit == 1 << 20);

void outputs() {
  const Vector<int> t = vector("1 . 3 .");
  const Vector<int> m = vector("1 1 0 .");
  Vector<int> w = vector("10 10 . 10");
  w(rig::structure(m), rig::accum(rig::minus<int>)) = t;
  EXPECT_VECTOR("9 10 3 10", w);
  w(~rig::values(m)) = t;
  EXPECT_VECTOR("9 10 3 .", w);
  w(rig::replace, values(m)) = t;
  EXPECT_VECTOR("1 . . .", w);
  w(rig::Mask{}, accum(rig::plus<int>)) = 7;
  EXPECT_VECTOR("8 7 7 7", w);
  w(structure(t)) = Scalar<int>();
  EXPECT_VECTOR(". 7 . 7", w);
  w(~structure(w), rig::replace) = Scalar<int>(2);
  EXPECT_VECTOR("2 . 2 .", w);
  EXPECT_THROWS(rig::DimensionMismatch, w(accum(rig::plus<int>)) = vector("1"));
  w = apply(vector("1"), rig::negate<int>);
  EXPECT_VECTOR("-1", w);

  Matrix<int> C = matrix("1 2; . 4");
  C(rig::structure(transposed(C)), accum(rig::plus<int>)) = transposed(C);
  EXPECT_MATRIX("2 2; 2 8", C);
}

void products() {
  const Matrix<int> A = matrix("1 2; . 3");
  const Vector<int> u = vector("10 100");
  for (const auto direction : {rig::Direction::automatic, rig::Direction::push, rig::Direction::pull}) {
    EXPECT_VECTOR("210 300", rig::mxv(A, u, kRing, {.direction = direction}));
    EXPECT_VECTOR("10 320", rig::vxm(u, A, kRing, {.direction = direction, .repeatable = true}));
  }
  EXPECT_VECTOR("10 320", mxv(transposed(A), u, kRing));
  EXPECT_MATRIX("1 8; . 9", rig::mxm(A, A, kRing, {.workspace_limit = 1 << 20}));
  for (const auto method : {rig::Method::automatic, rig::Method::dot, rig::Method::saxpy}) {
    Matrix<int> C(2, 2);
    C(structure(A)) = mxm(A, transposed(A), kRing, {.method = method});
    EXPECT_MATRIX("5 6; . 9", C);
  }
  const auto X = Matrix<int>::full(2, 3, 2);
  EXPECT_MATRIX("6 6 6; 6 6 6", mxm(A, X, kRing));
  EXPECT_MATRIX("12 12; 12 12", mxm(X, transposed(X), kRing));
  EXPECT_MATRIX("1 2 2 4; . . 3 6", rig::kronecker(A, matrix("1 2"), rig::times<int>, kHints));
  EXPECT_MATRIX("2 4; . 6", kronecker(A, matrix("2"), kRing));
  EXPECT_THROWS(rig::DimensionMismatch, Matrix<int>(mxm(X, A, kRing)));

  const rig::MxmPlan plan = rig::mxm_symbolic(A, A, kHints);
  EXPECT(plan.nvals() == 3);
  EXPECT_MATRIX("1 1; . 1", plan.structure());
  EXPECT_MATRIX("2 7; . 3", rig::mxm_numeric(plan, matrix("2 1; . 1"), A, kRing, kHints));
  EXPECT_THROWS(rig::InvalidValue, Matrix<int>(mxm_numeric(plan, matrix("1 .; 1 1"), A, kRing)));

  // Whether a plan is built is the library's choice.
  [[maybe_unused]] const bool planned = rig::experimental::plan_mxv(A);
  rig::experimental::plan_mxv<float>(transposed(A), rig::experimental::MxvPlanOptions{.values = false});
  EXPECT_VECTOR("210 300", mxv(A, u, kRing));
}

void elementwise() {
  const Vector<int> u = vector("5 5 .");
  const Vector<int> v = vector("2 . 3");
  const Scalar<int> ten(10);
  EXPECT_VECTOR("3 . .", rig::ewise_mult(u, v, rig::minus<int>, kHints));
  EXPECT_VECTOR("3 5 3", rig::ewise_add(u, v, rig::minus<int>, kHints));
  EXPECT_VECTOR("3 -5 -3", rig::ewise_union(u, 0, v, ten, rig::minus<int>, kHints));
  EXPECT_VECTOR("10 . .", ewise_mult(u, v, kRing));
  EXPECT_MATRIX("2 2; 2 .", ewise_add(matrix("1 2; . ."), transposed(matrix("1 2; . .")), kRing));
  EXPECT_VECTOR("8 . 7", rig::apply(v, bind_first(rig::minus<int>, ten), kHints));
  EXPECT_VECTOR("-8 . -7", apply(v, bind_second(rig::minus<int>, ten)));
  EXPECT_VECTOR("4 . 9", apply(v, v, rig::times<int>));
  EXPECT_VECTOR(". . 3", rig::select(v, bind_second(rig::greater<int>, 2), kHints));
  EXPECT_THROWS(rig::InvalidValue, Vector<int>(apply(u, v, rig::times<int>)));
  EXPECT_THROWS(rig::InvalidValue, Vector<int>(apply(u, Scalar<int>(), rig::times<int>)));
}

void reductions() {
  const Matrix<int> A = matrix("1 2 .; . . .; . 5 4");
  EXPECT(rig::reduce(A, rig::plus<int>, kHints) == 12);
  EXPECT(Scalar<int>(rig::reduce_to_scalar(A, rig::max<int>, kHints)).get() == 5);
  EXPECT(!Scalar<int>(reduce_to_scalar(Vector<int>(2), rig::max<int>)).get());
  EXPECT(rig::reduce_product(structure(A), A, A, kRing, kHints) == 39);
  EXPECT_VECTOR("3 . 9", rig::reduce_rows(A, rig::plus<int>, kHints));
  EXPECT_VECTOR("1 7 4", rig::reduce_columns(A, rig::plus<int>, kHints));
  EXPECT_VECTOR(". 8", rig::scatter(vector("3 . 5"), {1, 0, 1}, 2, rig::plus<int>, kHints));
}

void extracting() {
  const Matrix<int> A = matrix("1 2 .; . 5 6; 7 . 9");
  EXPECT_MATRIX("9 . 7; . 2 1; 9 . 7", rig::extract(A, {2, 0, 2}, rig::slice(2, -1, -1), kHints));
  EXPECT_VECTOR("5 6", extract(A, 1, rig::slice(1, 3), kHints));
  EXPECT_VECTOR("2 5 .", extract(A, rig::all, 1, kHints));
  const Vector<int> u = vector("30 . 10 10");
  const Vector<Index> order = rig::sort_order(u, kHints);
  EXPECT_VECTOR("2 3 0", order);
  EXPECT_VECTOR("10 10 30", extract(u, order, kHints));
  EXPECT_VECTOR("1 5 9", rig::diagonal(A));
  EXPECT_VECTOR("2 6", diagonal(A, 1, kHints));
  EXPECT_MATRIX(". .; 4 .", diagonal(vector("4"), -1));
  EXPECT_THROWS(rig::IndexOutOfBounds, Vector<int>(extract(u, {4})));
}

void assigning() {
  Matrix<int> C = matrix("1 2 3; 4 5 6");
  C.at({1, 0}, rig::slice(0, 2)) = matrix("7 .; . 8");
  EXPECT_MATRIX(". 8 3; 7 . 6", C);
  C.at(0, rig::all)(accum(rig::plus<int>)) = vector("1 1 .");
  C.at({0, 0}, 2) = vector("10 20");
  EXPECT_MATRIX("1 9 20; 7 . 6", C);
  const Matrix<int> small = matrix(". 1");
  C.at({1}, {0, 1})(structure(small), rig::replace) = 4;
  EXPECT_MATRIX("1 9 20; . 4 6", C);
  const Vector<int> line = vector("1 . 1");
  C(structure(line), rig::replace).at(0, {0, 1}) = apply(vector("2 3"), rig::negate<int>);
  EXPECT_MATRIX("-2 . 20; . 4 6", C);
  const Matrix<int> whole = matrix("1 . .; 1 . 1");
  C(structure(whole), rig::replace).at(rig::all, {0}) = Scalar<int>(5);
  EXPECT_MATRIX("5 . .; 5 . 6", C);
  EXPECT_THROWS(rig::IndexOutOfBounds, C.at({2}, {0}) = 1);
  EXPECT_THROWS(rig::DimensionMismatch, C.at({0}, {0}) = small);
  EXPECT_MATRIX("5 . .; 5 . 6", C);

  Vector<int> w = vector("1 2 3");
  w.at({2, 0}) = vector("9 .");
  EXPECT_VECTOR(". 2 9", w);
}

void propagating() {
  const Matrix<int> A = matrix(". 1 5; . . 2; . . .");
  const Vector<int> start = vector("0 . .");
  constexpr auto kShortest = rig::min_plus<int>;
  rig::PropagateReport report;
  EXPECT_VECTOR("0 1 3", rig::propagate(start, A, kShortest, {.keep = rig::Keep::sum, .report = &report}, kHints));
  EXPECT(report.converged && report.rounds >= 2 && report.edges >= 3);
  EXPECT_VECTOR("0 1 5", propagate(start, A, kShortest, {.keep = rig::Keep::first}));
  EXPECT_VECTOR("0 1 3", propagate(start, A, kShortest, rig::near_far(rig::identity<int>, 4.0), {.rounds = 99}, {}));
  EXPECT_VECTOR("0 1 .", propagate(start, matrix(". 1 .; . . 1; . . ."), kShortest,
                                   rig::PropagateOptions{rig::Keep::sum, 1, &report}));
  EXPECT(!report.converged && report.rounds == 1);
}

}  // namespace

void check_operations() {
  outputs();
  products();
  elementwise();
  reductions();
  extracting();
  assigning();
  propagating();
}

}  // namespace released
