// From bytes to text.
#pragma once

#include "graphblas/io/text.hpp"

namespace rig::detail::io {

/// Converts from `encoding`, a name of iconv's, to UTF-8, drops byte-order marks and turns a lone CR into LF. If it is
/// empty, the text is what its first bytes show, or else UTF-8 if all of it is, or else Windows-1252.
/// Throws ParseError for what is not text in that encoding, and InvalidValue for an unknown name.
Text decode(std::string file, Bytes bytes, std::string encoding);

bool is_utf8(std::string_view text);

}  // namespace rig::detail::io
