// Which column of an edge list is the weight, once the vertices' are known.
#pragma once

#include "graphblas/io/sheet.hpp"

namespace rig::detail::io {

/// Whether a heading is one that weights have.
bool tells_of_amount(std::string_view heading);

/// Of equally likely columns, it takes the first.
Columns with_likeliest_weight(const Sheet& sheet, ColumnPair ends);

/// The same, with notes on what else may be meant. Between equally likely columns it throws ParseError, unless only the
/// `pattern` is wanted.
Columns guess_weight(const Sheet& sheet, ColumnPair ends, bool pattern, std::vector<std::string>& notes);

}  // namespace rig::detail::io
