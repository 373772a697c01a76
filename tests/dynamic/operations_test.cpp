// Operations with run-time operators against the same with templates. On the CPU the sums agree bit for bit.
#include <numeric>
#include <random>

#include "tests/dynamic/builtin.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

namespace core = detail::core;
using detail::Access;
using detail::operand_of;

/// Long enough for a sum of several blocks of calls.
constexpr Index kLongRow = 3 * dynamic::kMostCalls + 40;

/// Fractions whose sums round, where the order of sums is known to be the same; elsewhere small whole numbers.
double drawn(std::mt19937_64& random, bool rounds) {
  const auto whole = static_cast<double>(random() % 7) - 2;
  return rounds && backend() == BackendKind::cpu ? whole + 1 / static_cast<double>(random() % 97 + 1) : whole;
}

/// Rows 1 to 3 have lengths around those of a block; every fifth of the others is empty.
Matrix<double> ragged(Index n, unsigned seed, bool rounds = false) {
  std::mt19937_64 random(seed);
  Matrix<double>::Tuples entries;
  for (Index i = 0; i < n; ++i) {
    const Index length = i == 1   ? n
                         : i == 2 ? Index{2} * dynamic::kMostCalls
                         : i == 3 ? dynamic::kMostCalls + 1
                                  : i % 5;
    for (Index k = 0; k < std::min(length, n); ++k) {
      entries.rows.push_back(i);
      entries.columns.push_back(i <= 3 ? k : static_cast<Index>(random() % (k == 0 ? 4 : n)));
      entries.values.push_back(drawn(random, rounds));
    }
  }
  return Matrix<double>::from_tuples(n, n, entries.rows, entries.columns, entries.values, first<double>, context());
}

Vector<double> every(Index step, Index n, bool rounds = false) {
  std::mt19937_64 random(step);
  Vector<double> u(n, context());
  for (Index i = 0; i < n; i += step) u.set(i, drawn(random, rounds));
  u.wait();
  return u;
}

Matrix<double> filled(Index rows, Index columns) {
  std::mt19937_64 random(rows);
  Matrix<double> X(rows, columns, context());
  for (Index k = 0; k < rows * columns; ++k) X.set(k / columns, k % columns, drawn(random, false));
  X.wait();
  return X;
}

/// `run` gets an empty output like `expected`.
template <class Typed, class Run>
void check_result(const Typed& expected, const Run& run) {
  Typed found = expected;
  found.clear();
  run(detail::Output{.object = &Access::object(found)});
  const auto same = [](const auto& x, const auto& y) {
    if constexpr (requires { x.rows; }) return x.rows == y.rows && x.columns == y.columns && x.values == y.values;
    else return x.indices == y.indices && x.values == y.values;
  };
  CHECK(expected.nvals() > 0);
  CHECK(same(found.tuples(), expected.tuples()));
}

template <class Compiled>
void check_vector_products(const dynamic::Semiring& made, const Compiled& compiled, bool rounds = false) {
  using T = typename decltype(compiled.add)::Value;
  const Described add(Job::combine, made.add);
  Matrix<double> A = ragged(kLongRow, 1, rounds);
  for (const Index step : {1, 3}) {
    if (step > 1) A.set(0, 6, 1);  // It stays pending.
    const Vector<double> u = every(step, kLongRow, rounds);
    for (const Direction direction : {Direction::pull, Direction::push}) {
      INFO("step ", step, ", direction ", static_cast<int>(direction));
      const Descriptor how{.direction = direction};
      check_result(Vector<T>(mxv(A, u, compiled, how)), [&](const detail::Output& w) {
        core::mxv(w, operand_of(A), Access::object(u), Described(Job::mxv, made), add, how);
      });
      if (backend() != BackendKind::cpu) continue;
      check_result(Vector<T>(vxm(u, A, compiled, how)), [&](const detail::Output& w) {
        core::vxm(w, Access::object(u), operand_of(A), Described(Job::mxv, made, dynamic::Order::vector_first), add,
                  how);
      });
    }
  }
}

template <class Compiled>
void check_matrix_products(const dynamic::Semiring& made, const Compiled& compiled, bool rounds = false) {
  using T = typename decltype(compiled.add)::Value;
  const Described product(Job::mxm, made);
  const auto check = [&](const Matrix<double>& left, const Matrix<double>& right, const Mask& mask, Method method) {
    Matrix<T> expected(left.nrows(), right.ncols(), context());
    expected(mask) = mxm(left, right, compiled, {.method = method});
    check_result(expected, [&](detail::Output C) {
      C.mask = Access::object(mask);
      core::mxm(C, operand_of(left), operand_of(right), product, {.method = method});
    });
  };
  const Matrix<double> A = ragged(kLongRow, 2, rounds);
  const Matrix<double> At = transposed(ragged(kLongRow, 3, rounds));
  const Matrix<double> mask = ragged(kLongRow, 4);
  check(A, At, structure(mask), Method::dot);
  check(A, At, structure(mask), Method::saxpy);
  check(select(A, row_le(20)), At, {}, Method::automatic);
  for (const Index width : {3, 9}) {
    check(A, filled(kLongRow, width), {}, Method::automatic);
    check(filled(width, kLongRow), At, {}, Method::automatic);
  }
  check(ragged(9, 5), filled(9, dynamic::kMostCalls + 5), {}, Method::automatic);
  const Matrix<double> few = ragged(9, 5);
  check(filled(9, 300), filled(300, 9), structure(few), Method::automatic);

  const Mask listed = structure(mask);
  Vector<T> sums(0, context());
  core::partial_sums_of_product({.object = &Access::object(sums), .adopts = true, .mask = Access::object(listed)},
                                operand_of(A), operand_of(At), product);
  CHECK(reduce(sums, compiled.add) == reduce_product(structure(mask), A, At, compiled));
}

TEST_CASE("run-time products sum floats in the templates' order, with casts" * cpu_only()) {
  const dynamic::Semiring made{make_monoid(builtin<float>(OpCode::plus)), builtin<double>(OpCode::minus)};
  check_vector_products(made, semiring(plus<float>, minus<double>), true);
  check_matrix_products(made, semiring(plus<float>, minus<double>), true);
}

TEST_CASE("run-time products that read positions") {
  const dynamic::Semiring made{make_monoid(builtin<Index>(OpCode::max)), builtin<Index>(OpCode::secondj)};
  check_vector_products({made.add, builtin<Index>(OpCode::firstj)}, semiring(max<Index>, firstj<Index>));
  if (backend() != BackendKind::emulator) check_matrix_products(made, semiring(max<Index>, secondj<Index>));
}

TEST_CASE("run-time products that stop early" * cpu_only()) {
  const dynamic::Semiring all_less{make_monoid(builtin<bool>(OpCode::logical_and)), builtin<int>(OpCode::less_equal)};
  check_vector_products(all_less, semiring(logical_and<bool>, less_equal<int>));
  check_matrix_products(all_less, semiring(logical_and<bool>, less_equal<int>));
  check_vector_products({make_monoid(builtin<Index>(OpCode::any)), builtin<Index>(OpCode::secondi)},
                        any_secondi<Index>);
}

TEST_CASE("run-time products on complex and narrow types" * on_real_devices()) {
  using Z = Complex<double>;
  check_vector_products({make_monoid(builtin<Z>(OpCode::plus)), builtin<Z>(OpCode::times)}, plus_times<Z>);
  check_vector_products({make_monoid(builtin<Half>(OpCode::min)), builtin<Half>(OpCode::plus)}, min_plus<Half>);
}

TEST_CASE("the semirings that keep the templates' loops give what the loops on blocks give" * cpu_only()) {
  const Matrix<double> A = ragged(kLongRow, 6, true);
  const Vector<double> u = every(1, kLongRow, true);
  for (const TypeCode type :
       {TypeCode::float32, TypeCode::float64, TypeCode::int32, TypeCode::int64, TypeCode::boolean}) {
    for (const OpCode sum : {OpCode::plus, OpCode::min, type == TypeCode::boolean ? OpCode::logical_or : OpCode::max}) {
      for (const OpCode term : {OpCode::times, OpCode::first, OpCode::second, OpCode::logical_and, OpCode::pair}) {
        const auto& domain = dynamic::builtin_domain(type);
        const dynamic::Semiring made{make_monoid(builtin_function(sum, domain)), builtin_function(term, domain)};
        const Described add(Job::combine, made.add);
        for (const bool swapped : {false, true}) {
          const Described product(Job::mxv, made,
                                  swapped ? dynamic::Order::vector_first : dynamic::Order::matrix_first);
          const dynamic::Algebra algebra{.function = &made.multiply, .add = &made.add, .swapped = swapped};
          detail::Operator on_blocks = product;
          on_blocks.host_state = &algebra;
          on_blocks.loops = dynamic::summing_loops(Job::mxv);
          Vector<double> expected(kLongRow, context());
          core::mxv({.object = &Access::object(expected)}, operand_of(A), Access::object(u), on_blocks, add, {});
          check_result(expected, [&](const detail::Output& w) {
            core::mxv(w, operand_of(A), Access::object(u), product, add, {});
          });
        }
      }
    }
  }
}

TEST_CASE("a run-time reduction finds the one term that matters, wherever it lies" * cpu_only()) {
  const dynamic::Monoid least = make_monoid(builtin<std::uint16_t>(OpCode::min));
  for (Index place = 0; place < 300; ++place) {
    for (const std::uint16_t value : {std::uint16_t{0}, std::uint16_t{1}}) {  // Only the first is terminal.
      std::vector<Index> indices(300);
      std::iota(indices.begin(), indices.end(), 0);
      std::vector<std::uint16_t> values(indices.size(), 9);
      values[place] = value;
      const auto u = Vector<std::uint16_t>::from_tuples(300, indices, values);
      Scalar<std::uint16_t> found(u.context());
      core::reduce({.object = &Access::object(found)}, {&Access::object(u)}, Described(Job::reduce, least), {});
      CHECK(found.get() == value);
    }
  }
}

TEST_CASE("run-time reductions, with and without holes" * cpu_only()) {
  const dynamic::Monoid add = make_monoid(builtin<double>(OpCode::plus));
  const dynamic::Monoid narrower = make_monoid(builtin<std::int8_t>(OpCode::bitwise_xor));
  Matrix<double> A = ragged(kLongRow, 7, true);
  for (int turn = 0; turn < 2; ++turn) {
    Scalar<double> sum(context());
    core::reduce({.object = &Access::object(sum)}, operand_of(A), Described(Job::reduce, add), {});
    CHECK(sum.get() == reduce(A, plus<double>));
    core::reduce({.object = &Access::object(sum)}, operand_of(A), Described(Job::reduce, narrower), {});
    CHECK(sum.get() == reduce(A, bitwise_xor<std::int8_t>));
    A.erase(1, 5);
  }
  check_result(Vector<double>(reduce_rows(A, plus<double>)),
               [&](const detail::Output& w) { core::reduce_rows(w, operand_of(A), Described(Job::mxv, add), {}); });
  check_result(Vector<std::int8_t>(reduce_rows(A, bitwise_xor<std::int8_t>)), [&](const detail::Output& w) {
    core::reduce_rows(w, operand_of(A), Described(Job::mxv, narrower), {});
  });
}

TEST_CASE("run-time union, and positions in element-wise operations") {
  const Matrix<double> A = ragged(600, 8);
  const Matrix<double> B = ragged(600, 9);
  const int left = 10;
  const float right = 20;
  const dynamic::Function difference = builtin<Index>(OpCode::minus);
  check_result(Matrix<Index>(ewise_union(A, left, B, right, minus<Index>)), [&](const detail::Output& C) {
    core::ewise_union(C, operand_of(A), detail::constant_of(left), operand_of(B), detail::constant_of(right),
                      Described(Job::combine, difference));
  });
  const dynamic::Function column = builtin<float>(OpCode::secondj);
  check_result(Matrix<float>(ewise_add(A, B, secondj<float>)), [&](const detail::Output& C) {
    core::ewise_add(C, operand_of(A), operand_of(B), Described(Job::combine, column));
  });
  const dynamic::Function lower =
      by_position(dynamic::Measure::diagonal, OpCode::less_equal, dynamic::builtin_domain(TypeCode::boolean), -3);
  check_result(Matrix<double>(select(A, tril(-3))), [&](const detail::Output& C) {
    core::select(C, std::array{operand_of(A)}, Described(Job::test, lower));
  });
  const Matrix<double> small = ragged(5, 10);
  check_result(Matrix<float>(kronecker(small, A, secondj<float>)), [&](const detail::Output& C) {
    core::kronecker(C, operand_of(small), operand_of(A), Described(Job::combine, column));
  });
}

/// scale * x + y * z + the row, where `scale` is its state.
dynamic::Function scaled_sum(double scale) {
  const auto& real = dynamic::builtin_domain(TypeCode::float64);
  const auto evaluate = [](const dynamic::Function& function, const dynamic::Calls& calls) {
    const auto item = [&](int operand, int k) { return static_cast<const double*>(calls.operands[operand])[k]; };
    const double factor = function.result->view(function.op.state.data()).at<double>(0);
    for (int k = 0; k < calls.count; ++k)
      static_cast<double*>(calls.results)[k] =
          factor * item(0, k) + item(1, k) * item(2, k) + static_cast<double>(calls.places[k].row);
  };
  return dynamic::user_function(
      {.result = real,
       .operands = {real, real, real},
       .takes = dynamic::Takes::row_and_column,
       .evaluate = evaluate,
       .text = "struct rig_defined : rig::detail::Builtin { double scale; double operator()(double x, double y, double "
               "z, long i, long) const { return scale * x + y * z + i; } };",
       .extent = {.size = sizeof(double), .alignment = alignof(double)},
       .state = dynamic::Bytes(*real, *real, &scale)});
}

TEST_CASE("a run-time operator with state and three operands compiles once") {
  const Vector<double> u = every(3, 2000);
  Index compilations = 0;
  for (const double scale : {2.0, 5.0}) {
    auto tuples = u.tuples();
    for (std::size_t k = 0; k < tuples.values.size(); ++k)
      tuples.values[k] = tuples.values[k] * (scale + tuples.values[k]) + static_cast<double>(tuples.indices[k]);
    const dynamic::Function function = scaled_sum(scale);
    check_result(
        Vector<double>::from_tuples(u.size(), tuples.indices, tuples.values, context()), [&](const detail::Output& w) {
          compilations = context().counters().compilations;
          core::apply(w, std::array{operand_of(u), operand_of(u), operand_of(u)}, Described(Job::map, function));
        });
  }
  CHECK(context().counters().compilations == compilations);
}

/// The lesser of two doubles, of which the library knows nothing.
dynamic::Function lesser() {
  const auto& real = dynamic::builtin_domain(TypeCode::float64);
  const auto evaluate = [](const dynamic::Function& /*function*/, const dynamic::Calls& calls) {
    const auto* x = static_cast<const double*>(calls.operands[0]);
    std::transform(x, x + calls.count, static_cast<const double*>(calls.operands[1]),
                   static_cast<double*>(calls.results), min<double>);
  };
  return dynamic::user_function({.result = real,
                                 .operands = {real, real},
                                 .evaluate = evaluate,
                                 .text = "struct rig_defined : rig::detail::Builtin { double operator()(double x, "
                                         "double y) const { return y < x ? y : x; } };"});
}

TEST_CASE("a user's run-time monoid keeps its identity and its terminal") {
  const double infinity = std::numeric_limits<double>::infinity();
  const double lowest = -4;
  const dynamic::Semiring shortest{make_monoid(lesser(), &infinity, &lowest), builtin<double>(OpCode::plus)};
  if (backend() == BackendKind::cpu) {
    check_vector_products(shortest, min_plus<double>);
    check_matrix_products(shortest, min_plus<double>);
  }

  const Matrix<double> A = apply(ragged(300, 11), abs<double>);
  Vector<double> start(300, context());
  start.set(4, 1);
  const Vector<double> expected = propagate(start, A, min_plus<double>);
  const Described product(Job::mxv, shortest, dynamic::Order::vector_first);
  const dynamic::Function priority = builtin<float>(OpCode::identity);
  for (const dynamic::Function* rule : {static_cast<const dynamic::Function*>(nullptr), &priority}) {
    check_result(expected, [&](const detail::Output& w) {
      core::propagate(w, operand_of(start), operand_of(A), Described(shortest, rule), product,
                      Described(Job::combine, shortest.add), {}, {.prioritised = rule != nullptr, .width = 1}, {});
    });
  }
}

}  // namespace
}  // namespace rig::test
