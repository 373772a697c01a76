// How to read a file, and what reading it found out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "graphblas/io/vertex_names.hpp"

namespace rig::experimental {

enum class Duplicates : std::uint8_t { sum, min, max };

/// What the vertices of an edge list are.
enum class Names : std::uint8_t {
  automatic,
  numbers,  ///< 64-bit integers. Those that appear become rows 0, 1, ... in rising order.
  text,     ///< Any text. Names become rows in order of first appearance, or of size if all are digits.
  indices   ///< Row numbers from 0, so that ids which do not appear are isolated vertices.
};

/// All but `pattern` apply to edge lists alone, and what is left unset is found out from the file.
/// An error message names an option as the tool spells it: `--skip-lines` is `skip_lines`.
struct ReadOptions {
  bool pattern = false;                     ///< Keep no values: every entry is 1.
  Duplicates duplicates = Duplicates::sum;  ///< For the weights of an edge that is listed more than once.
  Names names = Names::automatic;
  char delimiter = 0;                        ///< ' ' stands for any run of spaces and tabs.
  char decimal = 0;                          ///< '.' or ','; the other may then group thousands.
  std::optional<bool> header = {};           ///< Whether the first row names the columns.
  Index skip_lines = 0;                      ///< Lines to pass over first.
  std::vector<int> columns = {};             ///< Those of source, target and perhaps weight, counted from 1.
  std::optional<std::string> comments = {};  ///< The characters that begin a comment line; "#%" if unset.
};

struct FileSummary {
  bool matrix_market = false;  ///< Otherwise an edge list.
  bool has_values = false;
  std::string declared_type;  ///< From a `%%GraphBLAS type` comment.
  Index duplicates = 0;       ///< Entries that were merged into an earlier one at their position.
  VertexNames names;          ///< For Matrix Market, 1 to the larger dimension.
  /// For people: the titles, header and columns that were passed over, and the encoding if it was guessed.
  std::vector<std::string> notes;
};

}  // namespace rig::experimental
