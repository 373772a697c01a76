// From bytes to text.
#pragma once

#include "graphblas/io/text.hpp"

namespace rig::detail::io {

/// Decodes UTF-8, UTF-16, UTF-32 or Windows-1252, drops byte-order marks and turns a lone CR into LF.
/// ASCII and UTF-8 stay where they lie. Throws ParseError for what is not text.
Text decode(std::string file, Bytes bytes);

}  // namespace rig::detail::io
