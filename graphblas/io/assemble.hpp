// From lists of entries to a matrix.
#pragma once

#include "graphblas/io/entries.hpp"
#include "graphblas/typed/object.hpp"

namespace rig::detail::io {

/// Replaces A, keeping its type and context, and counts the duplicates into the summary. Entries without values are 1.
/// Throws ParseError if a sum of integers overflows.
void assemble(Object& A, Parsed& parsed, experimental::Duplicates rule, const std::string& file);

}  // namespace rig::detail::io
