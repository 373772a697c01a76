#include "graphblas/io/decimals.hpp"

namespace rig::detail::io {

char settle_decimal(const Text& text, char delimiter, MarksSeen seen) {
  const Sighting point = seen.of(Mark::point);
  const Sighting comma = seen.of(Mark::comma);
  if (point && comma) {
    fail_at(text, std::max(point.line, comma.line),
            fmt::format("the weights mix decimal marks: {} on line {}, {} on line {}", excerpt(point.text), point.line,
                        excerpt(comma.text), comma.line));
  }
  const Sighting doubt = seen.of(seen.of(Mark::perhaps_comma) ? Mark::perhaps_comma : Mark::perhaps_point);
  if (!doubt) return 0;
  if (comma) return ',';
  // Semicolons are what spreadsheets write where the comma is the decimal mark.
  if (!seen.of(Mark::perhaps_comma) && (point || delimiter != ';')) return seen.misfit ? '.' : 0;
  if (point) return '.';
  fail_at(text, doubt.line,
          fmt::format("the mark in the weight {} may be decimal or group thousands: pass --decimal point or comma",
                      excerpt(doubt.text)));
}

}  // namespace rig::detail::io
