// From a path to the bytes that it holds.
#pragma once

#include <string>

#include "graphblas/io/bytes.hpp"
#include "kernels/values.hpp"

namespace rig::detail::io {

/// What messages call the file at this path.
std::string name_of_input(const std::string& path);

/// A file that is open for reading. Its members throw ParseError.
class OpenFile {
 public:
  /// Messages call it `name`.
  OpenFile(const std::string& path, std::string name);
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() { close(descriptor_); }

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  /// 0 unless it is a regular file.
  [[nodiscard]] Offset size() const;
  /// Reads `count` bytes from `place` on, on all cores. Returns how many there were.
  std::size_t read(char* to, Offset place, std::size_t count) const;

 private:
  std::string name_;
  int descriptor_;
};

/// Whether it is standard input, a pipe or a device. It does not open it, which on a named pipe would wait for a
/// writer.
bool is_stream(const std::string& path);

/// All of a file, or of standard input for "-", unpacked if it is gzip. A ParseError calls it `file`.
Bytes load_bytes(const std::string& path, const std::string& file);

/// The same for the contents of a file.
Bytes unpacked(Bytes bytes, const std::string& file);

}  // namespace rig::detail::io
