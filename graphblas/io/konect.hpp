// The reader of KONECT's files: `% sym|asym|bip WEIGHTS`, perhaps `% edges rows columns`, then rows of a source, a
// target, and perhaps a weight and a time.
#pragma once

#include "graphblas/io/entries.hpp"

namespace rig::detail::io {

bool is_konect(Lines at);

/// The rows are read as an edge list's, so the options for those apply.
Parsed parse_konect(const Text& text, const experimental::ReadOptions& options, std::optional<TypeCode> type);

}  // namespace rig::detail::io
