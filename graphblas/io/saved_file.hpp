// A file in the binary format, in memory and checked.
#pragma once

#include <algorithm>

#include "graphblas/io/annex.hpp"
#include "graphblas/io/bytes.hpp"
#include "graphblas/storage/blob.hpp"

namespace rig::detail::io {

/// How many names a file has for an object of this shape.
inline Index vertices_in(Shape shape) {
  return shape.rank == Rank::vector ? shape.columns : std::max(shape.rows, shape.columns);
}

/// What a file records of a struct: its name without namespaces. A type that was made at run time has none.
std::string struct_name(const Type& type);

class SavedFile {
 public:
  /// Throws ParseError, as `file: cause`, unless the bytes are one sound blob.
  SavedFile(Bytes bytes, std::string file);

  [[nodiscard]] const blob::Parts& parts() const { return parts_; }
  /// Whether it holds bools that are all true.
  [[nodiscard]] bool is_pattern() const;

  /// The values in a type that the saved ones convert to, or nothing if they have that type. Throws ParseError for
  /// another type, and for a value that this one cannot hold.
  [[nodiscard]] std::optional<Bytes> converted(const Type& type) const;
  /// Throws ParseError unless the object has this rank.
  void require_rank(Rank rank) const;

  /// It gives its names away.
  experimental::FileSummary summarise(const experimental::ReadOptions& options) &&;

 private:
  [[nodiscard]] std::string describe_type() const;

  Bytes bytes_;
  std::string file_;
  blob::Parts parts_;
  Annex annex_;
};

}  // namespace rig::detail::io
