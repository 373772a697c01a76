// Values for the vertices, and the text files that -o makes of them.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "graphblas/io/vertex_names.hpp"
#include "graphblas/matrix.hpp"
#include "graphblas/vector.hpp"

namespace rig::tool {

/// The name of the vertex that one device would number so.
inline std::string name_at(const VertexNames& names, Index place) {
  return names.name(detail::stride_of(names).vertex_at(place));
}

/// Values that are vertices too, and are written by name.
struct Labels {
  Vector<Index> vertices;
  bool are_firsts = false;  ///< It is full, and each label stands for the first vertex that has it.
};

using Column = std::variant<Vector<std::int64_t>, Vector<double>, Labels>;

/// The heading of a table's first column.
inline constexpr const char* kVertexHeading = "vertex";

struct Table {
  std::vector<std::pair<std::string, Column>> columns;  ///< Each is full, and has its heading.
  /// The heading to sort the rows by: numbers fall, while names and labels rise. Ties keep the vertices' order.
  std::optional<std::string> sort;
};

/// NAME.csv and NAME.csv.gz are for spreadsheets, and any other file has tabs.
bool is_csv(std::string path);

// All ranks call the first two, and the one that speaks writes.

/// A line with the vertex and the value of each entry.
void write_lines(const std::string& path, const Column& column, const VertexNames& names, bool csv);
/// A header, and a row for each vertex.
void write_table(const std::string& path, const Table& table, const VertexNames& names);
/// A line with the two vertices of each entry above the diagonal.
void write_edges(const std::string& path, const Matrix<bool>& A, const VertexNames& names);

}  // namespace rig::tool
