// The plans of mxv and mxm, made and used with one allocation after another failing.
#include "tests/faults/injector.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

struct Planned {
  /// A's columns are scattered, so that it gets a plan for mxv.
  explicit Planned(const Context& where) : A(0, 0, where), C(A), w(0, where) {
    constexpr Index kSize = 120;
    Matrix<Index>::Tuples tuples;
    for (Index k = 0; k < 4 * kSize; ++k) {
      tuples.rows.push_back(k % kSize);
      tuples.columns.push_back(k * k % 113);
      tuples.values.push_back(k);
    }
    C = A = Matrix<Index>::from_tuples(kSize, kSize, tuples.rows, tuples.columns, tuples.values, minus<Index>, where);
    w = apply(Vector<Index>::full(kSize, 1, where), row_index());
  }

  void pull() { w = mxv(A, w, kPlusMinus, {.direction = Direction::pull}); }

  Matrix<Index> A;
  Matrix<Index> C;
  Vector<Index> w;
};

void fail_call(void (*run)(Planned&)) {
  for (const Fault fault : faults()) {
    INFO("fault ", static_cast<int>(fault));
    const int failures = fail_in_turn(context(), fault, [&](const Context& where) {
      const auto s = std::make_shared<Planned>(where);
      const auto read = [](const auto& typed) { return checked_table(detail::Access::object(typed)); };
      return Trial{[run, s] { run(*s); }, [read, s] { return std::vector{read(s->A), read(s->C), read(s->w)}; }};
    });
    if (fault == Fault::full) CHECK(failures > 0);
  }
}

TEST_SUITE("faults") {
  TEST_CASE("a plan for mxv survives faults, asked for or not" * doctest::skip(backend() == BackendKind::cpu)) {
    REQUIRE(experimental::plan_mxv(Planned(context()).A));
    fail_call([](Planned& s) { s.pull(); });
    fail_call([](Planned& s) {
      experimental::plan_mxv(s.A);
      s.pull();
    });
  }

  TEST_CASE("a plan for mxm survives faults") {
    fail_call([](Planned& s) {
      const Matrix<Index> few = extract(s.A, slice(0, 6), all);
      s.C = mxm_numeric(mxm_symbolic(few, s.A), few, s.A, kPlusMinus);
    });
  }
}

}  // namespace
}  // namespace rig::test
