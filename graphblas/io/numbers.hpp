// Numbers as files spell them, and their way into a value type.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

#include "kernels/values.hpp"

namespace rig::detail::io {

/// All of `text` as an integer, if it is one that I can hold.
template <class I>
std::optional<I> parse_whole(std::string_view text) {
  I value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// A real number. Integers do not pass through floating point.
struct Literal {
  enum class Kind : std::uint8_t { malformed, integer, floating, overflow };
  Kind kind = Kind::integer;
  bool negative = false;
  std::uint64_t integer = 0;  // The magnitude, in one of these two.
  double floating = 0;

  [[nodiscard]] bool is_zero() const { return kind != Kind::overflow && integer == 0 && floating == 0; }
  [[nodiscard]] Literal negated() const { return {kind, !negative, integer, floating}; }
};

/// Takes C's and Fortran's forms, inf and nan. With `single` it rounds to float, since rounding twice may differ.
Literal parse_literal(std::string_view text, bool single = false);

/// A whole number in the form of a float, as NumPy, pandas and R write ids: 7.0, 7.00e+00, 1e+05.
std::optional<Index> parse_whole_float(std::string_view text);

/// Whether it is an integer of any length, in either form.
bool is_integer_text(std::string_view text);

/// Writes real + imaginary i to `slot`, or returns false if the type cannot hold that.
using Store = bool (*)(void* slot, const Literal& real, const Literal& imaginary);

struct ValueType {
  TypeCode code;
  std::size_t size;
  bool single;
  Store store;
  const char* name;  // As a `%%GraphBLAS type` comment has it.
};

ValueType value_type(TypeCode code);

/// What a number shows of the file's decimal mark. 1,234 and 1.234 could each be a thousand or one.
enum class Mark : std::uint8_t { none, point, comma, perhaps_point, perhaps_comma };

Mark decimal_mark(std::string_view text);

/// parse_literal for a spreadsheet's number, with this decimal mark and perhaps the other between thousands.
Literal parse_local(std::string_view text, char decimal, bool single = false);

/// Whether it is a number with either decimal mark.
bool is_local_number(std::string_view text);

}  // namespace rig::detail::io
