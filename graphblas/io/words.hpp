// The counts, indices and values of the formats that have blanks between their words. Each function takes one off
// `rest`, the end of the cursor's line, or throws a ParseError that calls it `what`.
#pragma once

#include "graphblas/io/numbers.hpp"
#include "graphblas/io/text.hpp"

namespace rig::detail::io {

inline constexpr Index kMaxSize = Index{1} << 60;

/// Only a comment may be left.
inline void require_end(const Lines& at, std::string_view rest, const char* after) {
  rest = trimmed(rest);
  if (!rest.empty() && rest[0] != '%' && rest[0] != '#') at.fail("unexpected {} after {}", excerpt(rest), after);
}

inline Index take_count(const Lines& at, std::string_view& rest, const char* what) {
  const std::string_view word = take_word(rest);
  if (word.empty()) at.fail("the size line lacks the number of {}", what);
  const auto size = parse_whole<Index>(word);
  if (!size || *size < 0 || *size > kMaxSize)
    at.fail("the number of {} must be a whole number from 0 to 2^60, but is {}", what, excerpt(word));
  return *size;
}

inline Index take_any_index(const Lines& at, std::string_view& rest, const char* what, Index size) {
  const std::string_view word = take_word(rest);
  const auto index = parse_whole<Index>(word);
  if (index && *index >= 1 && *index <= size) return *index - 1;
  if (word.empty()) at.fail("the entry lacks its {}", what);
  if (index) at.fail("{} {} is out of range: it must be from 1 to {}", what, *index, size);
  at.fail("the {} must be a whole number from 1 to {}, but is {}", what, size, excerpt(word));
}

/// The file counts from 1 to `size`, and the result from 0.
inline Index take_index(const Lines& at, std::string_view& rest, const char* what, Index size) {
  // Nearly every index is a word of up to 18 digits.
  const char* next = rest.begin();
  while (next != rest.end() && is_blank(*next)) ++next;
  const Index index = take_digits(next, rest.end());
  if (index == 0 || index > size || (next != rest.end() && !is_blank(*next)))
    return take_any_index(at, rest, what, size);
  rest = {next, rest.end()};
  return index - 1;
}

inline Literal take_value(const Lines& at, std::string_view& rest, const char* what, bool single) {
  const std::string_view word = take_word(rest);
  if (word.empty()) at.fail("the entry lacks its {}", what);
  const Literal value = parse_literal(word, single);
  if (value.kind == Literal::Kind::malformed) at.fail("the {} {} is not a number", what, excerpt(word));
  return value;
}

}  // namespace rig::detail::io
