// From parsed entries to a matrix. It is built on the host, so that only the finished arrays go to a GPU.
#pragma once

#include "graphblas/core/object.hpp"
#include "graphblas/io/sorted_entries.hpp"

namespace rig::detail::io {

class Assembly {
 public:
  /// Takes the entries out of `parsed` and sorts them, and counts the duplicates in its summary. The memory of the
  /// text is used again.
  Assembly(Parsed& parsed, Bytes text, const Context& context);

  /// Replaces A, whose type is that of the parsed values if there are any, and whose context is the one given before.
  /// Throws ParseError for a sum of duplicates that an integer type cannot hold.
  void finish(Object& A, experimental::Duplicates rule, const std::string& file) &&;

 private:
  const Parsed& parsed_;
  // The indices in use along a hypersparse dimension, in whose place the entries have their ranks. Otherwise empty.
  std::vector<Index> row_keys_;
  std::vector<Index> column_keys_;
  SortedEntries sorted_;
};

}  // namespace rig::detail::io
