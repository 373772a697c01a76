// An input of one file or many, divided among the ranks of a team by its bytes.
#pragma once

#include "graphblas/io/read_options.hpp"
#include "graphblas/io/text.hpp"

namespace rig::detail::io {

/// The first lines of the files, joined end to end, with this rank's Portion. Those lines are the same on all ranks,
/// and enough to judge the layout by. Collective.
Text load_portion(const std::vector<std::string>& paths, const experimental::ReadOptions& options, const Team& team);

/// Moves the end of a portion, from the row at which `row` stands, to the start of the next rank's. Collective: the
/// one rank that gives it has a row, and is not the last.
void pass_on(Portion& portion, const std::optional<Lines>& row);

}  // namespace rig::detail::io
