// Whether the weights of a file have a decimal point or a decimal comma.
#pragma once

#include <array>

#include "graphblas/io/numbers.hpp"
#include "graphblas/io/text.hpp"

namespace rig::detail::io {

struct Sighting {
  Index line = 0;
  std::string_view text;
  explicit operator bool() const { return line != 0; }
};

/// The first weight with each Mark.
struct MarksSeen : std::array<Sighting, 5> {
  bool misfit = false;  // A weight in doubt did not fit the type as it was first read.

  Sighting& of(Mark mark) { return (*this)[static_cast<std::size_t>(mark)]; }
};

/// The decimal mark to read a weight with, until all have been seen.
constexpr char likelier_decimal(Mark mark) { return mark == Mark::comma || mark == Mark::perhaps_comma ? ',' : '.'; }

/// The decimal mark to parse again with, or 0 if the first reading stands. Throws ParseError if there is no telling.
char settle_decimal(const Text& text, char delimiter, MarksSeen seen);

}  // namespace rig::detail::io
