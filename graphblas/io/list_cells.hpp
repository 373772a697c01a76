// Cells that list several vertices, as in `1<TAB>2,3` and `1,"[2, 3]"`.
#pragma once

#include "graphblas/io/sample.hpp"

namespace rig::detail::io {

/// Appends the names in a list such as `2,3`, `a;b` or `['a', 'b']`, or else the cell itself. A tuple is one name.
void append_items(Cell cell, std::vector<Cell>& items);

/// Whether the cells of `column` list vertices like those of the column `heads`. They possibly do if the items are in
/// brackets, are integers or are found there. They likely do if the last two both hold, and nothing speaks for edges.
/// They do not unless some cell has several, and no head has.
Likelihood likeness_to_lists(Rows rows, std::size_t heads, std::size_t column);

}  // namespace rig::detail::io
