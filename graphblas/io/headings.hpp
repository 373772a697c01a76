// What the names in a header say about their columns.
#pragma once

#include "graphblas/io/sample.hpp"

namespace rig::detail::io {

struct ColumnPair {
  std::size_t source;
  std::size_t target;
  bool operator==(const ColumnPair&) const = default;
};

/// The words of a heading, in lower case and without a unit or a type: "from_nodeId (int)" has from, node and id.
std::vector<std::string> words_of(std::string_view heading);
bool has_word(std::string_view heading, std::string_view words);
bool ends_with_word(std::string_view heading, std::string_view words);

/// Whether the heading is one of the words, perhaps with "node", "vertex" or "id" after it.
bool is_called(std::string_view heading, std::string_view words);
std::optional<std::size_t> column_called(const Row& header, std::string_view words);

/// The columns that a user means by this name: those that have it exactly, or else but for case, marks and a unit.
std::vector<std::size_t> columns_named(const Row& header, std::string_view name);

/// The columns called source and target, from and to, or the like.
std::optional<ColumnPair> named_ends(const Row& header);
inline bool names_both_ends(const Row& header) { return named_ends(header).has_value(); }

inline bool tells_of_list(std::string_view heading) {
  return has_word(heading, "neighbors neighbours targets children friends");
}

/// Whether the headings are 0, 1, ..., as pandas writes them, perhaps after an empty one above its index.
bool is_numbered(const Row& header);

/// R leaves the column of row labels without a name, so that its header is as short as a title.
bool is_header_by_r(const Row& row, const Row& edge);

/// Pairs whose names differ only in such words, as from_account and to_account do.
std::vector<ColumnPair> directed_pairs(const Row& header);

/// Pairs of neighbours such as node1 and node2, user_a and user_b, or u and v.
std::vector<ColumnPair> twin_pairs(const Row& header);

}  // namespace rig::detail::io
