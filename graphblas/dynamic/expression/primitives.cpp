#include "graphblas/dynamic/expression/primitives.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "semirings/numpy.hpp"

namespace rig::detail::dynamic {
namespace {

template <class Op, class T>
void unary_loop(const Step& step, std::byte* const* arrays, int count) {
  auto* __restrict z = step.result.in<decltype(Op{}(T{}))>(arrays);
  const T* x = step.inputs[0].in<T>(arrays);
  for (int k = 0; k < count; ++k) z[k] = Op{}(x[k]);
}

template <class Op, class T>
void binary_loop(const Step& step, std::byte* const* arrays, int count) {
  auto* __restrict z = step.result.in<decltype(Op{}(T{}, T{}))>(arrays);
  const T* x = step.inputs[0].in<T>(arrays);
  const T* y = step.inputs[1].in<T>(arrays);
  if (count == 1) {  // As a monoid calls it. This skips the vectorised loop's preparations.
    *z = Op{}(*x, *y);
    return;
  }
  for (int k = 0; k < count; ++k) z[k] = Op{}(x[k], y[k]);
}

template <class Op, class T>
Primitive primitive_of() {
  if constexpr (std::is_invocable_v<Op, T>) return {unary_loop<Op, T>, 1, code_of<decltype(Op{}(T{}))>()};
  else return {binary_loop<Op, T>, 2, code_of<decltype(Op{}(T{}, T{}))>()};
}

constexpr unsigned kBools = 1;
constexpr unsigned kIntegers = 2;
constexpr unsigned kFloats = 4;
constexpr unsigned kNumbers = kIntegers | kFloats;

template <template <class> class Op, unsigned kKinds>
Primitive from_class(TypeCode code) {
  if (code > TypeCode::float64) return {};
  return visit_wide_type(code, []<class T>(T /*zero*/) -> Primitive {
    constexpr unsigned kKind = is_bool<T> ? kBools : is_integer<T> ? kIntegers : is_complex<T> ? 0 : kFloats;
    if constexpr ((kKind & kKinds) != 0) return primitive_of<Op<T>, T>();
    else return {};
  });
}

struct NamedPrimitive {
  std::string_view name;
  std::string_view spelling;
  Primitive (*for_type)(TypeCode code);
};

/// `Function` calls the function of <cmath> that is so spelled.
template <class Function>
constexpr NamedPrimitive from_math(std::string_view name, std::string_view spelling, Function /*function*/) {
  return {name, spelling, [](TypeCode code) {
            if (code == TypeCode::float32) return primitive_of<Function, float>();
            return code == TypeCode::float64 ? primitive_of<Function, double>() : Primitive{};
          }};
}

/// The names are those of NumPy's ufuncs.
constexpr std::array kPrimitives{
    NamedPrimitive{"add", "Plus", from_class<Plus, kNumbers>},
    NamedPrimitive{"subtract", "Minus", from_class<Minus, kNumbers>},
    NamedPrimitive{"multiply", "numpy::Multiply", from_class<numpy::Multiply, kNumbers>},
    NamedPrimitive{"divide", "Divide", from_class<Divide, kFloats>},
    NamedPrimitive{"floor_divide", "numpy::FloorDivide", from_class<numpy::FloorDivide, kNumbers>},
    NamedPrimitive{"remainder", "numpy::Remainder", from_class<numpy::Remainder, kNumbers>},
    NamedPrimitive{"fmod", "numpy::TruncatedRemainder", from_class<numpy::TruncatedRemainder, kNumbers>},
    NamedPrimitive{"power", "numpy::Power", from_class<numpy::Power, kNumbers>},
    NamedPrimitive{"negative", "Negate", from_class<Negate, kNumbers>},
    NamedPrimitive{"absolute", "Abs", from_class<Abs, kNumbers>},
    NamedPrimitive{"fmin", "Min", from_class<Min, kNumbers>},
    NamedPrimitive{"fmax", "Max", from_class<Max, kNumbers>},
    NamedPrimitive{"equal", "Equal", from_class<Equal, kBools | kNumbers>},
    NamedPrimitive{"not_equal", "NotEqual", from_class<NotEqual, kBools | kNumbers>},
    NamedPrimitive{"less", "Less", from_class<Less, kBools | kNumbers>},
    NamedPrimitive{"less_equal", "LessEqual", from_class<LessEqual, kBools | kNumbers>},
    NamedPrimitive{"logical_and", "LogicalAnd", from_class<LogicalAnd, kBools>},
    NamedPrimitive{"logical_or", "LogicalOr", from_class<LogicalOr, kBools>},
    NamedPrimitive{"logical_not", "LogicalNot", from_class<LogicalNot, kBools>},
    NamedPrimitive{"bitwise_and", "BitwiseAnd", from_class<BitwiseAnd, kIntegers>},
    NamedPrimitive{"bitwise_or", "BitwiseOr", from_class<BitwiseOr, kIntegers>},
    NamedPrimitive{"bitwise_xor", "BitwiseXor", from_class<BitwiseXor, kIntegers>},
    NamedPrimitive{"invert", "BitwiseNot", from_class<BitwiseNot, kIntegers>},
    NamedPrimitive{"left_shift", "numpy::LeftShift", from_class<numpy::LeftShift, kIntegers>},
    NamedPrimitive{"right_shift", "numpy::RightShift", from_class<numpy::RightShift, kIntegers>},
    NamedPrimitive{"hypot", "numpy::Hypot", from_class<numpy::Hypot, kFloats>},
    NamedPrimitive{"gcd", "numpy::Gcd", from_class<numpy::Gcd, kIntegers>},
    NamedPrimitive{"bitwise_count", "numpy::CountOnes", from_class<numpy::CountOnes, kIntegers>},
    from_math("sqrt", "std::sqrt", [](auto x) { return std::sqrt(x); }),
    from_math("cbrt", "std::cbrt", [](auto x) { return std::cbrt(x); }),
    from_math("exp", "std::exp", [](auto x) { return std::exp(x); }),
    from_math("exp2", "std::exp2", [](auto x) { return std::exp2(x); }),
    from_math("expm1", "std::expm1", [](auto x) { return std::expm1(x); }),
    from_math("log", "std::log", [](auto x) { return std::log(x); }),
    from_math("log2", "std::log2", [](auto x) { return std::log2(x); }),
    from_math("log10", "std::log10", [](auto x) { return std::log10(x); }),
    from_math("log1p", "std::log1p", [](auto x) { return std::log1p(x); }),
    from_math("sin", "std::sin", [](auto x) { return std::sin(x); }),
    from_math("cos", "std::cos", [](auto x) { return std::cos(x); }),
    from_math("tan", "std::tan", [](auto x) { return std::tan(x); }),
    from_math("sinh", "std::sinh", [](auto x) { return std::sinh(x); }),
    from_math("cosh", "std::cosh", [](auto x) { return std::cosh(x); }),
    from_math("tanh", "std::tanh", [](auto x) { return std::tanh(x); }),
    from_math("arcsin", "std::asin", [](auto x) { return std::asin(x); }),
    from_math("arccos", "std::acos", [](auto x) { return std::acos(x); }),
    from_math("arctan", "std::atan", [](auto x) { return std::atan(x); }),
    from_math("arcsinh", "std::asinh", [](auto x) { return std::asinh(x); }),
    from_math("arccosh", "std::acosh", [](auto x) { return std::acosh(x); }),
    from_math("arctanh", "std::atanh", [](auto x) { return std::atanh(x); }),
    from_math("floor", "std::floor", [](auto x) { return std::floor(x); }),
    from_math("ceil", "std::ceil", [](auto x) { return std::ceil(x); }),
    from_math("trunc", "std::trunc", [](auto x) { return std::trunc(x); }),
    from_math("rint", "std::rint", [](auto x) { return std::rint(x); }),
    from_math("arctan2", "std::atan2", [](auto x, auto y) { return std::atan2(x, y); }),
    from_math("copysign", "std::copysign", [](auto x, auto y) { return std::copysign(x, y); }),
    from_math("nextafter", "std::nextafter", [](auto x, auto y) { return std::nextafter(x, y); }),
};

}  // namespace

Primitive find_primitive(std::string_view name, TypeCode inputs) {
  const auto* found = std::ranges::find(kPrimitives, name, &NamedPrimitive::name);
  Primitive primitive = found == kPrimitives.end() ? Primitive{} : found->for_type(inputs);
  if (primitive.loop == nullptr)
    throw InvalidValue(fmt::format("an expression has no {} for {}", name, builtin_domain(inputs)->label()));
  primitive.spelling = found->spelling;
  return primitive;
}

}  // namespace rig::detail::dynamic
