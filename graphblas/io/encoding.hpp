// From bytes to text.
#pragma once

#include "graphblas/io/text.hpp"

namespace rig::detail::io {

/// That of text that is not UTF-8, and does not say what it is.
inline constexpr const char* kOtherEncoding = "Windows-1252";

/// Converts from `encoding`, a name of iconv's, to UTF-8, drops byte-order marks and turns a lone CR into LF. If it is
/// empty, the text is what its first bytes show, or else UTF-8 if all of it is, or else Windows-1252.
/// Throws ParseError for what is not text in that encoding, and InvalidValue for an unknown name.
/// The bytes begin after so many lines of their file. Only those at its start can show an encoding.
Text decode(std::string file, Bytes bytes, std::string encoding, Index lines_before = 0);

/// What the first bytes show, if anything: by a byte-order mark, or by the zeros of two Latin characters in UTF-16.
std::string evident_encoding(std::string_view bytes);

/// An ASCII character in that encoding, without a byte-order mark.
std::string encoded(char character, const std::string& encoding);

bool is_utf8(std::string_view text);

}  // namespace rig::detail::io
