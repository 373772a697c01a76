// Arrays that were printed or saved in a shape whose rows pass for edges.
#pragma once

#include "graphblas/io/sheet.hpp"

namespace rig::detail::io {

/// Throws ParseError for a sparse matrix as SciPy and MATLAB print it, and for edges that lie in columns. Where the
/// rows may well be edges, it adds a note instead.
void check_printouts(const Sheet& sheet, std::vector<std::string>& notes);

}  // namespace rig::detail::io
