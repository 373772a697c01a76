// Which columns of an edge list hold the source, the target and the weight.
#pragma once

#include "graphblas/io/sheet.hpp"

namespace rig::detail::io {

/// The columns that the options give, by number or by name. Throws ParseError for a name that the header lacks.
Columns given_columns(const Sheet& sheet, const experimental::ReadOptions& options);

/// Those that the header and the cells point to. Throws ParseError where they point to others as well, and adds a note
/// where that is possible but unlikely.
Columns guess_columns(const Sheet& sheet, const experimental::ReadOptions& options, std::vector<std::string>& notes);

}  // namespace rig::detail::io
