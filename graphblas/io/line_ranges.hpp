// The lines of a file that begin in a range of its bytes, read without holding the others.
#pragma once

#include <optional>

#include "graphblas/io/gzip_stream.hpp"
#include "graphblas/io/source.hpp"
#include "kernels/partition.hpp"

namespace rig::detail::io {

/// Whole lines, as the file has them.
struct RawLines {
  Bytes bytes;
  std::string encoding;  // What to decode them from, or empty if the file does not say.
  Index count = 0;
  bool open = false;  // The last has no line break.
};

/// A regular file, plain or gzip. Sizes and places are those of the unpacked bytes.
class SplitFile {
 public:
  /// Throws ParseError for a file that is unreadable or no text, and InvalidValue for one that cannot be split.
  SplitFile(const std::string& path, const std::string& encoding);

  /// Gzip is unpacked for it, and checked.
  [[nodiscard]] Offset size();
  /// Ranges that cover the file give each line once. Gzip is unpacked up to the end of the range.
  [[nodiscard]] RawLines lines_in(Range range);

 private:
  void seek(Offset place);
  /// Returns how many bytes it read: fewer than `count` only at the end.
  std::size_t read(char* to, std::size_t count);
  /// Whether there were any more.
  bool append(Bytes& bytes, std::size_t count);
  /// The first place after `from` where a line begins, as far as the bytes show.
  [[nodiscard]] std::optional<std::size_t> next_line(std::string_view bytes, std::size_t from) const;
  /// These two see only whole characters.
  [[nodiscard]] std::size_t find(std::string_view pattern, std::string_view bytes, std::size_t from) const;
  [[nodiscard]] Index count_of(std::string_view pattern, std::string_view bytes) const;

  OpenFile file_;
  bool packed_ = false;
  Offset place_ = 0;  // In the file as it is stored.
  Bytes block_;
  std::optional<GzipStream> stream_;
  std::string encoding_;
  std::string line_feed_;  // These two in the file's encoding.
  std::string return_;
};

}  // namespace rig::detail::io
