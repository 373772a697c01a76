// What a file calls the rows and columns of its matrix.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graphblas/export.hpp"
#include "semirings/scalars.hpp"

namespace rig {
namespace detail {
class NameIndex;
struct StoredNames;
}  // namespace detail

class RIG_EXPORT VertexNames {
 public:
  VertexNames() = default;
  /// Vertex k is called first + k.
  VertexNames(Index first, Index count) : first_(first), size_(count) {}
  /// Vertex k is called ids[k]. The ids rise.
  explicit VertexNames(std::vector<Index> ids);
  /// Vertex k is called texts[k], in UTF-8.
  explicit VertexNames(std::vector<std::string> texts);

  [[nodiscard]] Index size() const { return size_; }
  /// Whether every name is a signed or unsigned 64-bit integer, written without padding.
  [[nodiscard]] bool numeric() const { return numeric_; }
  /// Throws IndexOutOfBounds unless the vertex is below size().
  [[nodiscard]] std::string name(Index vertex) const;
  /// The vertex of this name, if there is one. Text names are searched one by one.
  [[nodiscard]] std::optional<Index> find(std::string_view name) const;

 private:
  friend class detail::NameIndex;
  friend struct detail::StoredNames;

  Index first_ = 0;
  Index size_ = 0;
  bool numeric_ = true;
  std::vector<Index> ids_;
  std::vector<std::string> texts_;
};

namespace experimental {

using rig::VertexNames;

/// Text that is safe on a terminal. Control characters, marks that reverse the direction of writing, and bytes that are
/// not UTF-8 become `\x1b` and the like.
RIG_EXPORT std::string printable(std::string_view text);

}  // namespace experimental
}  // namespace rig
