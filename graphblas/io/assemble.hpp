// From parsed entries to a matrix. It is built on the host, so that only the finished arrays go to a GPU.
#pragma once

#include "graphblas/core/object.hpp"
#include "graphblas/io/sorted_entries.hpp"

namespace rig::detail::io {

class Assembly {
 public:
  /// Takes the entries out of `parsed` and sorts them, and counts the duplicates in its summary. The memory of the
  /// text is used again. On a distributed context the entries go to their owners first, and both steps are collective.
  Assembly(Parsed& parsed, Bytes text, const Context& context);

  /// Replaces A, whose type is that of the parsed values if there are any, and whose context is the one given before.
  /// Throws ParseError for a sum of duplicates that an integer type cannot hold.
  void finish(Object& A, experimental::Duplicates rule, const std::string& file) &&;

 private:
  void send_to_owners(Entries& entries, const Team& team) const;
  /// Gives an empty matrix on this rank's device the rows that the rank owns.
  void fill(Object& A, experimental::Duplicates rule, const std::string& file, bool on_halo);

  const Parsed& parsed_;
  Range own_rows_;
  // The indices in use along a hypersparse dimension or in a halo, in whose place the entries have their ranks.
  // Otherwise empty.
  std::vector<Index> row_keys_;
  std::vector<Index> column_keys_;
  SortedEntries sorted_;
};

}  // namespace rig::detail::io
