// stream << A, for matrices and for vectors.
#pragma once

#include <array>
#include <iosfwd>
#include <memory>
#include <string>

#include "graphblas/matrix.hpp"
#include "graphblas/vector.hpp"

namespace rig::detail {

template <class Stream, class T>
void print_value(Stream& stream, const T& value) {
  if constexpr (is_complex<T>)
    stream << value.real << (std::signbit(value.imag) ? "-" : "+") << std::fabs(value.imag) << "i";
  else if constexpr (is_narrow<T>) stream << static_cast<float>(value);
  else if constexpr (is_integer<T>) stream << +value;
  else stream << value;
}

/// One line with the shape and the first 20 entries: `3x4 matrix, 2 entries: (0,1)=5 (2,3)=0.5`.
///
/// Values follow the stream's settings; those of a struct are shown only if it has an operator<<.
/// It compacts, and waits. Only the entries that it shows reach the host.
template <class Char, class Traits, Collection Typed>
  requires(!std::is_same_v<Typed, Transposed<ValueOf<Typed>>> && !AnyRequest<Typed>)
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& stream, const Typed& A) {
  using T = ValueOf<Typed>;
  constexpr Offset kMostShown = 20;
  const Object& object = Access::object(A);
  std::array<Index, kMostShown> rows{};
  std::array<Index, kMostShown> columns{};
  const auto values = std::make_unique<T[]>(kMostShown);
  const Offset count = object.nvals();
  const Offset shown = count < kMostShown ? count : kMostShown;
  object.copy_first_tuples(shown, rows.data(), columns.data(), values.get());

  const auto number = [](Index index) {  // Whatever the stream's settings.
    const std::string digits = std::to_string(index);
    return std::basic_string<Char, Traits>(digits.begin(), digits.end());
  };
  if constexpr (Typed::rank == Rank::matrix)
    stream << number(object.shape().rows) << "x" << number(object.shape().columns) << " matrix, ";
  else stream << "vector of size " << number(object.shape().columns) << ", ";
  stream << number(count) << (count == 1 ? " entry" : " entries") << (count > 0 ? ":" : "");
  for (std::size_t k = 0; k < static_cast<std::size_t>(shown); ++k) {
    stream << " (";
    if constexpr (Typed::rank == Rank::matrix) stream << number(rows[k]) << ",";
    stream << number(columns[k]) << ")";
    if constexpr (is_number<T> || requires { stream << values[k]; }) print_value(stream << "=", values[k]);
  }
  return stream << (shown < count ? " ..." : "");
}

template <class Char, class Traits>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& stream, RefusedRequest request);

}  // namespace rig::detail
