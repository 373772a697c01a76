// Formats that are not read, and are refused by name.
#pragma once

#include "graphblas/io/text.hpp"

namespace rig::detail::io {

/// Throws ParseError if the bytes begin as those of an archive, a spreadsheet, an array or the like do.
void refuse_binary_formats(std::string_view bytes, const std::string& file);

/// The same for XML, JSON and the languages of other graph programs.
void refuse_text_formats(const Text& text);

}  // namespace rig::detail::io
