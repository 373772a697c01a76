// The titles and the header above an edge list's first edge.
#pragma once

#include "graphblas/io/sample.hpp"

namespace rig::detail::io {

struct Preamble {
  std::size_t rows = 0;
  bool header = false;          // The last of them is one, and the others are titles.
  bool perhaps_header = false;  // Only its names coming up again would show the next row to be an edge.
};

/// There is at least one row. Throws ParseError for one that may as well be a header as an edge.
Preamble find_preamble(Rows rows, char delimiter, const experimental::ReadOptions& options);

}  // namespace rig::detail::io
