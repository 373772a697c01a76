#include "graphblas/c/extensions/algebra/extra_operators.hpp"

#include "semirings/suitesparse.hpp"

namespace rig::detail::c {
namespace {

template <class Op, class Z, class X, class... Y>
void evaluate_values(const Function& /*function*/, const dynamic::Calls& calls) {
  Z* __restrict z = static_cast<Z*>(calls.results);
  const X* x = static_cast<const X*>(calls.operands[0]);
  [[maybe_unused]] const void* y = calls.operands[sizeof...(Y)];
  for (int k = 0, count = calls.count; k < count; ++k) z[k] = Op{}(x[k], static_cast<const Y*>(y)[k]...);
}

template <class Op, class Z>
void evaluate_places(const Function& /*function*/, const dynamic::Calls& calls) {
  for (int k = 0; k < calls.count; ++k) static_cast<Z*>(calls.results)[k] = Op{}({}, {}, calls.places[k]);
}

/// What differs between these operators. Without `evaluate` it does not exist for the type.
struct Extra {
  const Type* op = nullptr;
  dynamic::Evaluate evaluate = nullptr;
  TypeCode result{};
  std::optional<TypeCode> second = std::nullopt;  // For a binary operator.
  bool positional = false;
};

template <class Op, class Z, class X, class... Y>
constexpr Extra extra_from(Z (Op::* /*call*/)(X, Y...) const) {
  return {.op = &type_of<Op>,
          .evaluate = evaluate_values<Op, Z, X, Y...>,
          .result = code_of<Z>(),
          .second = {code_of<Y>()...}};
}

constexpr unsigned kIntegers = 1;
constexpr unsigned kFloats = 2;
constexpr unsigned kComplex = 4;
constexpr unsigned kReals = kIntegers | kFloats;
constexpr unsigned kInexact = kFloats | kComplex;
constexpr unsigned kNumbers = kReals | kComplex;

template <template <class> class Op, unsigned kKinds>
Extra computing(TypeCode type) {
  return visit_wide_type(type, []<class T>(T /*zero*/) -> Extra {
    constexpr unsigned kKind = is_bool<T> ? 0 : is_integer<T> ? kIntegers : is_complex<T> ? kComplex : kFloats;
    if constexpr ((kKind & kKinds) != 0) return extra_from(&Op<T>::operator());
    else return {};
  });
}

template <template <class> class Positional>
Extra from_one(TypeCode type) {
  const auto of = [&]<class T>(T /*zero*/) -> Extra {
    using Op = suitesparse::FromOne<T, Positional<Index>>;
    return {.op = &type_of<Op>, .evaluate = evaluate_places<Op, T>, .result = type, .second = type, .positional = true};
  };
  if (type == TypeCode::int32) return of(std::int32_t{});
  return type == TypeCode::int64 ? of(std::int64_t{}) : Extra{};
}

Extra extra_of(ExtraCode code, TypeCode type) {
  using namespace suitesparse;
  switch (code) {
    case ExtraCode::sqrt: return computing<Sqrt, kInexact>(type);
    case ExtraCode::exp: return computing<Exp, kInexact>(type);
    case ExtraCode::exp2: return computing<Exp2, kInexact>(type);
    case ExtraCode::expm1: return computing<Expm1, kInexact>(type);
    case ExtraCode::log: return computing<Log, kInexact>(type);
    case ExtraCode::log2: return computing<Log2, kInexact>(type);
    case ExtraCode::log10: return computing<Log10, kInexact>(type);
    case ExtraCode::log1p: return computing<Log1p, kInexact>(type);
    case ExtraCode::sin: return computing<Sin, kInexact>(type);
    case ExtraCode::cos: return computing<Cos, kInexact>(type);
    case ExtraCode::tan: return computing<Tan, kInexact>(type);
    case ExtraCode::asin: return computing<Asin, kInexact>(type);
    case ExtraCode::acos: return computing<Acos, kInexact>(type);
    case ExtraCode::atan: return computing<Atan, kInexact>(type);
    case ExtraCode::sinh: return computing<Sinh, kInexact>(type);
    case ExtraCode::cosh: return computing<Cosh, kInexact>(type);
    case ExtraCode::tanh: return computing<Tanh, kInexact>(type);
    case ExtraCode::asinh: return computing<Asinh, kInexact>(type);
    case ExtraCode::acosh: return computing<Acosh, kInexact>(type);
    case ExtraCode::atanh: return computing<Atanh, kInexact>(type);
    case ExtraCode::ceil: return computing<Ceil, kInexact>(type);
    case ExtraCode::floor: return computing<Floor, kInexact>(type);
    case ExtraCode::round: return computing<Round, kInexact>(type);
    case ExtraCode::trunc: return computing<Trunc, kInexact>(type);
    case ExtraCode::signum: return computing<Signum, kInexact>(type);
    case ExtraCode::is_infinite: return computing<IsInfinite, kInexact>(type);
    case ExtraCode::is_nan: return computing<IsNan, kInexact>(type);
    case ExtraCode::is_finite: return computing<IsFinite, kInexact>(type);
    case ExtraCode::cbrt: return computing<Cbrt, kFloats>(type);
    case ExtraCode::erf: return computing<Erf, kFloats>(type);
    case ExtraCode::erfc: return computing<Erfc, kFloats>(type);
    case ExtraCode::lgamma: return computing<Lgamma, kFloats>(type);
    case ExtraCode::tgamma: return computing<Tgamma, kFloats>(type);
    case ExtraCode::frexpx: return computing<Fraction, kFloats>(type);
    case ExtraCode::frexpe: return computing<Exponent, kFloats>(type);
    case ExtraCode::conj: return computing<Conjugate, kComplex>(type);
    case ExtraCode::creal: return computing<RealPart, kComplex>(type);
    case ExtraCode::cimag: return computing<ImaginaryPart, kComplex>(type);
    case ExtraCode::carg: return computing<Angle, kComplex>(type);
    case ExtraCode::rminus: return computing<ReverseMinus, kNumbers>(type);
    case ExtraCode::rdiv: return computing<ReverseDivide, kNumbers>(type);
    case ExtraCode::pow: return computing<Power, kNumbers>(type);
    case ExtraCode::iseq: return computing<IsEqual, kNumbers>(type);
    case ExtraCode::isne: return computing<IsNotEqual, kNumbers>(type);
    case ExtraCode::isgt: return computing<IsGreater, kReals>(type);
    case ExtraCode::isge: return computing<IsGreaterEqual, kReals>(type);
    case ExtraCode::islt: return computing<IsLess, kReals>(type);
    case ExtraCode::isle: return computing<IsLessEqual, kReals>(type);
    case ExtraCode::atan2: return computing<Atan2, kFloats>(type);
    case ExtraCode::hypot: return computing<Hypot, kFloats>(type);
    case ExtraCode::fmod: return computing<Fmod, kFloats>(type);
    case ExtraCode::remainder: return computing<Remainder, kFloats>(type);
    case ExtraCode::ldexp: return computing<Ldexp, kFloats>(type);
    case ExtraCode::copysign: return computing<CopySign, kFloats>(type);
    case ExtraCode::cmplx: return computing<MakeComplex, kFloats>(type);
    case ExtraCode::bget: return computing<GetBit, kIntegers>(type);
    case ExtraCode::bset: return computing<SetBit, kIntegers>(type);
    case ExtraCode::bclr: return computing<ClearBit, kIntegers>(type);
    case ExtraCode::bshift: return computing<Shift, kIntegers>(type);
    case ExtraCode::firsti1: return from_one<FirstI>(type);
    case ExtraCode::firstj1: return from_one<FirstJ>(type);
    case ExtraCode::secondi1: return from_one<SecondI>(type);
    case ExtraCode::secondj1: return from_one<SecondJ>(type);
    default: return {};
  }
}

/// On bool, each of these is one of the catalogue's.
constexpr std::array kOnBool{
    std::pair{ExtraCode::rminus, OpCode::minus},       std::pair{ExtraCode::rdiv, OpCode::second},
    std::pair{ExtraCode::pow, OpCode::greater_equal},  std::pair{ExtraCode::iseq, OpCode::equal},
    std::pair{ExtraCode::isne, OpCode::not_equal},     std::pair{ExtraCode::isgt, OpCode::greater},
    std::pair{ExtraCode::isge, OpCode::greater_equal}, std::pair{ExtraCode::islt, OpCode::less},
    std::pair{ExtraCode::isle, OpCode::less_equal}};

Function position(Measure measure, Index first, const DomainPointer& domain) {
  Function function = by_position(measure, OpCode::plus, domain, first);
  function.operands = {domain};  // It is not read, but SuiteSparse reports it.
  return function;
}

}  // namespace

Function builtin_function(ExtraCode code, const DomainPointer& domain) {
  const TypeCode type = domain->type->code;
  for (const auto& [extra, same] : kOnBool) {
    if (type == TypeCode::boolean && code == extra) return builtin_function(same, domain);
  }
  if (code == ExtraCode::positioni) return position(Measure::row, 0, domain);
  if (code == ExtraCode::positioni1) return position(Measure::row, 1, domain);
  if (code == ExtraCode::positionj) return position(Measure::column, 0, domain);
  if (code == ExtraCode::positionj1) return position(Measure::column, 1, domain);

  const Extra extra = type <= TypeCode::complex64 ? extra_of(code, type) : Extra{};
  if (extra.evaluate == nullptr)
    fail(GrB_DOMAIN_MISMATCH, fmt::format("the operator does not exist for {}", domain->label()));
  return {.result = builtin_domain(extra.result),
          .operands = extra.second ? std::vector{domain, builtin_domain(*extra.second)} : std::vector{domain},
          .operands_read = extra.positional ? 0 : ~0U,
          .takes = extra.positional ? dynamic::Takes::place : dynamic::Takes::nothing,
          .op = {extra.op},
          .evaluate = extra.evaluate};
}

}  // namespace rig::detail::c
