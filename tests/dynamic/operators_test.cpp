// The catalogue of run-time operators against the templates: the same classes for kernels, and the same values.
#include <cstring>

#include "graphblas/runtime/spelling.hpp"
#include "kernels/propagate_args.hpp"
#include "tests/dynamic/builtin.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

/// A kernel's source is the same for both, down to the layouts that it asserts.
void check_twins(const detail::Operator& made, const detail::Type& compiled) {
  detail::Speller ours;
  detail::Speller theirs;
  CHECK(ours.spell(*made.type) == theirs.spell(compiled));
  CHECK(ours.definitions() == theirs.definitions());
}

template <class T>
constexpr std::array<T, 7> kSamples{detail::cast<T>(0), detail::cast<T>(1),  detail::cast<T>(-1), detail::cast<T>(2.5),
                                    detail::cast<T>(7), detail::cast<T>(-3), detail::cast<T>(100)};

template <class T, class Call>
void check_operator(OpCode code, const Call& call) {
  INFO("operator ", static_cast<int>(code), " on type ", static_cast<int>(detail::code_of<T>()));
  const dynamic::Function function = builtin<T>(code);
  check_twins(Described(Job::map, function), detail::type_of<Call>);
  using Z = typename Call::Result;
  const auto& x = kSamples<T>;
  std::array<detail::Place, x.size()> places{};
  places.fill({{2, 3, 5}, 7});
  auto y = x;
  for (std::size_t turn = 0; turn < x.size(); ++turn) {
    std::rotate(y.begin(), y.begin() + 1, y.end());
    std::array<Z, x.size()> z{};
    const std::array<const void*, 2> operands{x.data(), y.data()};
    function.evaluate(function, {z.data(), operands.data(), places.data(), static_cast<int>(x.size())});
    for (std::size_t k = 0; k < x.size(); ++k) {
      if constexpr (Call::arity == 1) CHECK(detail::unchanged(z[k], call(places[k], x[k])));
      else CHECK(detail::unchanged(z[k], call(places[k], x[k], y[k])));
    }
  }
}

TEST_CASE("each run-time operator is its template" * cpu_only()) {
  using T = std::int16_t;
  const auto unary = [](OpCode code, auto op) { check_operator<T>(code, detail::adapt<T>(op)); };
  const auto binary = [](OpCode code, auto op) { check_operator<T>(code, detail::adapt<T, T>(op)); };
  unary(OpCode::identity, identity<T>);
  unary(OpCode::one, one<T>);
  unary(OpCode::negate, negate<T>);
  unary(OpCode::reciprocal, reciprocal<T>);
  unary(OpCode::abs, abs<T>);
  unary(OpCode::logical_not, logical_not<T>);
  unary(OpCode::bitwise_not, bitwise_not<T>);
  binary(OpCode::first, first<T>);
  binary(OpCode::second, second<T>);
  binary(OpCode::pair, pair<T>);
  binary(OpCode::any, any<T>);
  binary(OpCode::plus, plus<T>);
  binary(OpCode::minus, minus<T>);
  binary(OpCode::times, times<T>);
  binary(OpCode::divide, divide<T>);
  binary(OpCode::min, min<T>);
  binary(OpCode::max, max<T>);
  binary(OpCode::logical_or, logical_or<T>);
  binary(OpCode::logical_and, logical_and<T>);
  binary(OpCode::logical_xor, logical_xor<T>);
  binary(OpCode::logical_xnor, logical_xnor<T>);
  binary(OpCode::bitwise_or, bitwise_or<T>);
  binary(OpCode::bitwise_and, bitwise_and<T>);
  binary(OpCode::bitwise_xor, bitwise_xor<T>);
  binary(OpCode::bitwise_xnor, bitwise_xnor<T>);
  binary(OpCode::equal, equal<T>);
  binary(OpCode::not_equal, not_equal<T>);
  binary(OpCode::less, less<T>);
  binary(OpCode::less_equal, less_equal<T>);
  binary(OpCode::greater, greater<T>);
  binary(OpCode::greater_equal, greater_equal<T>);
  binary(OpCode::firsti, firsti<T>);
  binary(OpCode::firstj, firstj<T>);
  binary(OpCode::secondi, secondi<T>);
  binary(OpCode::secondj, secondj<T>);
}

TEST_CASE("run-time operators and monoids exist for every type" * cpu_only()) {
  for (int code = 0; code < static_cast<int>(TypeCode::user); ++code) {
    detail::visit_number_type(static_cast<TypeCode>(code), []<class T>(T /*zero*/) {
      check_operator<T>(OpCode::times, detail::adapt<T, T>(times<T>));
      using Add = std::conditional_t<detail::is_complex<T>, detail::Plus<T>, detail::Min<T>>;
      const dynamic::Monoid add = make_monoid(builtin<T>(detail::is_complex<T> ? OpCode::plus : OpCode::min));
      const Described described(Job::reduce, add);
      const auto compiled = detail::as_monoid(Add{});
      check_twins(described, detail::type_of<std::remove_const_t<decltype(compiled)>>);
      auto state = decltype(compiled){};
      std::memcpy(static_cast<void*>(&state), static_cast<const detail::Operator&>(described).state, sizeof(state));
      CHECK(state.identity == compiled.identity);
      if constexpr (!detail::is_complex<T>) CHECK(state.finished.terminal == compiled.finished.terminal);
    });
  }
  check_operator<Complex<double>>(OpCode::abs, detail::adapt<Complex<double>>(abs<Complex<double>>));
  check_operator<Half>(OpCode::pair, detail::adapt<Half, Half>(pair<Half>));
}

TEST_CASE("run-time semirings and tests of positions are their templates" * cpu_only()) {
  using detail::adapt_semiring, detail::type_of;
  const dynamic::Semiring ring{make_monoid(builtin<double>(OpCode::min)), builtin<std::int8_t>(OpCode::secondi)};
  constexpr auto kCompiled = semiring(min<double>, secondi<std::int8_t>);
  using Swapped = decltype(adapt_semiring<double, bool, detail::Swapped>(kCompiled));
  check_twins(Described(Job::mxm, ring), type_of<decltype(adapt_semiring<double, bool, detail::InOrder>(kCompiled))>);
  check_twins(Described(Job::mxv, ring, dynamic::Order::vector_first), type_of<Swapped>);
  check_twins(Described(Job::combine, ring.add), type_of<decltype(detail::adapt<double, double>(kCompiled.add))>);
  const dynamic::Function priority = builtin<float>(OpCode::negate);
  check_twins(Described(ring, &priority),
              type_of<detail::Spread<Swapped, decltype(detail::adapt<double>(negate<float>))>>);
  const auto lower =
      by_position(dynamic::Measure::diagonal, OpCode::less_equal, dynamic::builtin_domain(TypeCode::boolean), 0);
  check_twins(Described(Job::test, lower), type_of<decltype(detail::adapt<bool>(tril()))>);
}

TEST_CASE("what would not compile with templates is an error at run time" * cpu_only()) {
  const auto user = dynamic::user_domain(12, "", "");
  CHECK_THROWS_WITH_AS(builtin<Complex<float>>(OpCode::min), "the operator does not exist for float complex",
                       dynamic::DomainMismatch);
  CHECK_THROWS_AS(builtin<float>(OpCode::bitwise_or), dynamic::DomainMismatch);
  CHECK_THROWS_AS(builtin_function(OpCode::plus, user), dynamic::DomainMismatch);
  CHECK_THROWS_AS(make_monoid(builtin<int>(OpCode::less)), dynamic::DomainMismatch);
  CHECK_THROWS_AS(make_monoid(builtin<int>(OpCode::minus)), InvalidValue);
  CHECK_THROWS_AS(dynamic::user_domain(0, "", ""), InvalidValue);
  const dynamic::Semiring counting{make_monoid(builtin<int>(OpCode::plus)), builtin<int>(OpCode::first)};
  CHECK_THROWS_AS(Described(counting, nullptr), InvalidValue);
  const dynamic::Semiring mixed{counting.add, builtin_function(OpCode::first, user)};
  CHECK_THROWS_AS(Described(Job::mxm, mixed), dynamic::DomainMismatch);
}

TEST_CASE("a run-time operator must have the operands and the parts that its use needs" * cpu_only()) {
  const dynamic::Function unary = builtin<int>(OpCode::negate);
  const dynamic::Function binary = builtin<int>(OpCode::plus);
  const dynamic::DomainPointer& domain = unary.result;
  const dynamic::Function ternary =
      dynamic::user_function({.result = domain, .operands = {domain, domain, domain}, .evaluate = binary.evaluate});
  for (const dynamic::Function& function : {unary, ternary}) {
    const dynamic::Semiring semiring{make_monoid(binary), function};
    CHECK_THROWS_AS(Described(Job::combine, function), dynamic::DomainMismatch);
    CHECK_THROWS_AS(Described(Job::mxm, semiring), dynamic::DomainMismatch);
    CHECK_THROWS_AS(Described(Job::mxv, semiring, dynamic::Order::vector_first), dynamic::DomainMismatch);
  }
  auto u = Vector<int>::from_tuples(2, {0}, {1});
  detail::Object& object = detail::Access::object(u);
  const std::array operands{detail::Operand{&object}};
  CHECK_THROWS_AS(detail::core::apply({.object = &object}, operands, Described(Job::map, binary)), InvalidValue);

  CHECK_THROWS_AS(dynamic::user_function({.result = domain, .operands = {domain}, .text = "text alone"}), InvalidValue);
  CHECK_THROWS_AS(dynamic::user_function({.result = domain,
                                          .operands = {domain},
                                          .evaluate = unary.evaluate,
                                          .extent = {.size = 8},
                                          .state = dynamic::Bytes(4)}),
                  InvalidValue);
}

}  // namespace
}  // namespace rig::test
