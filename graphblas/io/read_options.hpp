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

enum class Format : std::uint8_t {
  automatic,
  matrix_market,
  edge_list,
  adjacency_list,    ///< Each row is a vertex and then its out-neighbours.
  adjacency_matrix,  ///< A square table of numbers, with or without labels.
  metis,
  dimacs,
  konect,
  rig  ///< What `save` writes.
};

/// Most apply to edge lists alone, and what is left unset is found out from the file.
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
  /// In place of `columns`: their names in the header, which is then implied. A number may stand among the names.
  std::vector<std::string> column_names = {};
  Format format = Format::automatic;
  std::string vertices = {};  ///< The path of a file that lists all vertices, so that isolated ones are kept.
  /// Of both files, by a name that `iconv -l` lists. If empty, it is UTF-8, UTF-16, UTF-32 or Windows-1252.
  std::string encoding = {};
  std::vector<std::string> more_files = {};  ///< They are read after the first, as if joined to it.
  /// On a distributed context: number the vertices as one device would, even if that leaves the ranks uneven.
  bool keep_order = false;
};

struct FileColumn {
  int number = 0;         ///< From 1.
  std::string name = {};  ///< Its heading, or the key in a column of attributes; or empty.
};

/// The columns of an edge list that were read.
struct FileColumns {
  int count = 0;  ///< How many the file has.
  FileColumn source = {};
  FileColumn target = {};
  std::optional<FileColumn> weight = {};
};

struct FileSummary {
  bool matrix_market = false;  ///< Whether `format` is that one.
  bool has_values = false;
  std::string declared_type;  ///< From a `%%GraphBLAS type` comment.
  Index duplicates = 0;       ///< Entries that were merged into an earlier one at their position.
  VertexNames names;          ///< For Matrix Market, 1 to the larger dimension. Every rank has all.
  /// For people: what was passed over, and what was guessed that may be meant otherwise.
  std::vector<std::string> notes;
  Format format = Format::automatic;        ///< What the file was read as.
  std::optional<FileColumns> columns = {};  ///< For edge lists and KONECT files.
  /// For Format::rig: whether it has names other than 1, 2, 3, ... Without any, `names` counts from 0.
  bool has_own_names = false;
  /// For Format::rig: how the repeated edges of the file that it was converted from were merged, if there were any.
  std::optional<Duplicates> merged = {};
};

}  // namespace rig::experimental

namespace rig {
using experimental::ReadOptions;
}

namespace rig::detail {

/// One of the notes, which the tool leaves out once it has added the reverse edges.
inline constexpr const char* kUndirectedNote =
    "the edges are marked undirected, but each is read in one direction (see --undirected)";

}  // namespace rig::detail
