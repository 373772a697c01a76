#include "graphblas/io/numbers.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "graphblas/io/text.hpp"

namespace rig::detail::io {
namespace {

using Kind = Literal::Kind;

/// Whether a number that is out of range is too small, and not too large.
bool is_tiny(std::string_view text) {
  const std::size_t mark = std::min(text.find_first_of("eE"), text.size());
  const std::string_view exponent = text.substr(std::min(mark + 1, text.size()));
  const auto power = parse_whole<int>(exponent.substr(exponent.starts_with('+') ? 1 : 0));
  if (!power && !exponent.empty()) return exponent.starts_with('-');
  const auto point = static_cast<Index>(std::min(text.find('.'), mark));
  return point - static_cast<Index>(text.find_first_not_of("0.")) + power.value_or(0) < 0;
}

/// The number in C's form, if `exponent` is Fortran's.
std::optional<std::string> from_fortran(std::string_view digits, std::string_view exponent) {
  if ((exponent[0] != 'D' && exponent[0] != 'd') || digits.find_first_of("eEnN") != std::string_view::npos) return {};
  return std::string(digits).append(1, 'e').append(exponent.substr(1));
}

template <class Real>
Literal parse_floating(std::string_view text, bool negative) {
  Real value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc::invalid_argument) return {Kind::malformed};
  if (end != text.data() + text.size()) {
    const auto respelled = from_fortran({text.begin(), end}, {end, text.end()});
    return respelled ? parse_floating<Real>(*respelled, negative) : Literal{Kind::malformed};
  }
  if (error == std::errc{}) return {Kind::floating, negative, 0, value};
  return {is_tiny(text) ? Kind::floating : Kind::overflow, negative};
}

/// Overflow is refused, as for float, where a cast would saturate or give infinity.
template <class T>
bool convert_narrow(const Literal& number, T& value) {
  using Limits = std::numeric_limits<T>;
  const double magnitude = number.kind == Kind::integer ? before_narrowing(number.integer) : number.floating;
  const bool infinite = std::isinf(magnitude);
  // Half the number rounds to the same digits, and shows whether the whole would pass the largest.
  if (infinite ? !Limits::has_infinity : T(magnitude / 2) > Limits::max() / 2) return false;
  value = infinite ? Limits::infinity() : T(magnitude);
  if (number.negative) value = -value;
  return true;
}

template <class T>
bool convert(const Literal& number, T& value) {
  if (number.kind == Kind::overflow) return false;
  if constexpr (is_narrow<T>) {
    return convert_narrow(number, value);
  } else if constexpr (std::is_floating_point_v<T>) {
    value = number.kind == Kind::integer ? static_cast<T>(number.integer) : static_cast<T>(number.floating);
    if (number.negative) value = -value;
  } else {
    std::uint64_t magnitude = number.integer;
    if (number.kind == Kind::floating) {
      // From 2^53 on, the double may not be the integer that was written.
      if (!(number.floating < 0x1p53) || number.floating != std::floor(number.floating)) return false;
      magnitude = static_cast<std::uint64_t>(number.floating);
    }
    constexpr auto most = static_cast<std::uint64_t>(std::numeric_limits<T>::max());
    if (magnitude > (!number.negative ? most : std::is_signed_v<T> ? most + 1 : 0)) return false;
    value = static_cast<T>(number.negative ? -magnitude : magnitude);
  }
  return true;
}

template <class T>
bool store(void* slot, const Literal& real, const Literal& imaginary) {
  T value{};
  if constexpr (is_bool<T>) {
    value = !real.is_zero() || !imaginary.is_zero();
  } else if constexpr (is_complex<T>) {
    if (!convert(real, value.real) || !convert(imaginary, value.imag)) return false;
  } else {
    if (!imaginary.is_zero() || !convert(real, value)) return false;
  }
  std::memcpy(slot, &value, sizeof(T));
  return true;
}

std::string_view without_sign(std::string_view text) {
  return text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
}

/// Whether this is 1 to 3 digits and then groups of 3, with the mark before each group.
bool is_grouped(std::string_view digits, char mark) {
  if (digits.size() < 5 || digits.size() % 4 == 0 || digits[0] == '0') return false;
  for (std::size_t k = 0; k < digits.size(); ++k) {
    if ((digits.size() - k) % 4 == 0 ? digits[k] != mark : !is_digit(digits[k])) return false;
  }
  return true;
}

}  // namespace

Literal parse_literal(std::string_view text, bool single) {
  const bool negative = text.starts_with('-');
  text = without_sign(text);
  if (const auto integer = parse_whole<std::uint64_t>(text)) return {Kind::integer, negative, *integer};
  if (text.starts_with('-')) return {Kind::malformed};
  return single ? parse_floating<float>(text, negative) : parse_floating<double>(text, negative);
}

std::optional<Index> parse_whole_float(std::string_view text) {
  // Without a sign in its exponent, 1e5 is as likely a hexadecimal name.
  const std::size_t exponent = text.find('+', 1);
  const bool has_point = text.find('.') != std::string_view::npos;
  const Literal number = parse_literal(text);
  Index value = 0;
  if ((!has_point && exponent == std::string_view::npos) || number.kind != Kind::floating || !convert(number, value))
    return {};
  // Spreadsheets round long ids to forms like 1.23457E+11, and different vertices would become one.
  const auto digits = static_cast<double>(std::ranges::count_if(text.substr(0, exponent), is_digit));
  if (has_point && number.floating >= 1e11 && number.floating >= std::pow(10.0, digits)) return {};
  return value;
}

bool is_integer_text(std::string_view text) {
  text = without_sign(text);
  return !text.empty() && (std::ranges::all_of(text, is_digit) || parse_whole_float(text));
}

ValueType value_type(TypeCode code) {
  static constexpr std::array kNames{"bool",        "int8_t",        "int16_t",        "int32_t",  "int64_t",
                                     "uint8_t",     "uint16_t",      "uint32_t",       "uint64_t", "float",
                                     "double",      "float complex", "double complex", "half",     "bfloat16",
                                     "float8_e4m3", "float8_e5m2"};
  static_assert(kNames.size() == static_cast<std::size_t>(TypeCode::user));
  return visit_number_type(code, [code]<class T>(T /*zero*/) {
    return ValueType{code, sizeof(T), code == TypeCode::float32 || code == TypeCode::complex32, store<T>,
                     kNames[static_cast<std::size_t>(code)]};
  });
}

Mark decimal_mark(std::string_view text) {
  text = without_sign(text);
  std::size_t last = std::string_view::npos;
  int marks = 0;
  for (std::size_t k = 0; k < text.size(); ++k) {
    if (text[k] != '.' && text[k] != ',') continue;
    last = k;
    ++marks;
  }
  if (marks == 0) return Mark::none;
  const bool point = text[last] == '.';
  if (!is_grouped(text, text[last])) return point ? Mark::point : Mark::comma;
  if (marks > 1) return point ? Mark::comma : Mark::point;
  return point ? Mark::perhaps_point : Mark::perhaps_comma;
}

Literal parse_local(std::string_view text, char decimal, bool single) {
  if (decimal == '.') {
    const Literal plain = parse_literal(text, single);
    if (plain.kind != Kind::malformed) return plain;
  }
  constexpr std::size_t kLongest = 1000;
  if (text.size() > kLongest) return {Kind::malformed};
  constexpr std::string_view kMinusSign = "\u2212";
  std::string plain(text);
  if (plain.starts_with(kMinusSign)) plain.replace(0, kMinusSign.size(), 1, '-');
  for (const std::string_view space : {"\u00a0", "\u202f"}) {
    for (std::size_t k = plain.find(space); k != std::string_view::npos; k = plain.find(space, k))
      plain.replace(k, space.size(), 1, ' ');
  }
  const char grouping = decimal == '.' ? ',' : '.';
  const std::string_view digits = without_sign(plain);
  const std::size_t point = std::min(digits.find(decimal), digits.size());
  if (digits.find(grouping, point) != std::string_view::npos) return {Kind::malformed};
  for (const char mark : {grouping, ' ', '\''}) {
    if (!is_grouped(digits.substr(0, point), mark)) continue;
    if (digits.find(mark, point) == std::string_view::npos) std::erase(plain, mark);
    break;
  }
  if (plain.find(grouping) != std::string_view::npos) return {Kind::malformed};
  std::ranges::replace(plain, decimal, '.');
  return parse_literal(plain, single);
}

bool is_local_number(std::string_view text) {
  return parse_local(text, '.').kind != Kind::malformed || parse_local(text, ',').kind != Kind::malformed;
}

}  // namespace rig::detail::io
