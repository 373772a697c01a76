// From a path to the bytes that it holds.
#pragma once

#include <string>

#include "graphblas/io/bytes.hpp"

namespace rig::detail::io {

/// What messages call the file at this path.
std::string name_of_input(const std::string& path);

/// All of a file, or of standard input for "-", unpacked if it is gzip. A ParseError calls it `file`.
Bytes load_bytes(const std::string& path, const std::string& file);

/// The same for the contents of a file.
Bytes unpacked(Bytes bytes, const std::string& file);

}  // namespace rig::detail::io
