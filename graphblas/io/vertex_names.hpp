// What a file calls the rows and columns of its matrix.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graphblas/export.hpp"
#include "semirings/scalars.hpp"

namespace rig {
class VertexNames;

namespace detail {
class NameIndex;
struct StoredNames;

/// Scatters vertices evenly over their range. A vertex's place is the number that it would otherwise have.
class RIG_EXPORT Stride {
 public:
  /// Leaves every vertex in its place.
  Stride() = default;
  explicit Stride(Index vertices);

  [[nodiscard]] bool scatters() const { return step_ != 1; }
  [[nodiscard]] Index vertex_at(Index place) const { return scatters() ? times(place, step_) : place; }
  [[nodiscard]] Index place_of(Index vertex) const { return scatters() ? times(vertex, inverse_) : vertex; }

 private:
  [[nodiscard]] Index times(Index number, Index factor) const;

  Index vertices_ = 0;
  Index step_ = 1;
  Index inverse_ = 1;
};

inline Stride& stride_of(VertexNames& names);
inline const Stride& stride_of(const VertexNames& names);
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
  friend detail::Stride& detail::stride_of(VertexNames& names);
  friend const detail::Stride& detail::stride_of(const VertexNames& names);

  [[nodiscard]] std::optional<Index> place_of(std::string_view name) const;

  Index first_ = 0;
  Index size_ = 0;
  bool numeric_ = true;
  std::vector<Index> ids_;
  std::vector<std::string> texts_;
  detail::Stride stride_;  // The members above go by places.
};

inline detail::Stride& detail::stride_of(VertexNames& names) { return names.stride_; }
inline const detail::Stride& detail::stride_of(const VertexNames& names) { return names.stride_; }

namespace experimental {

using rig::VertexNames;

/// Text that is safe on a terminal. Control characters, marks that reverse the direction of writing, and bytes that are
/// not UTF-8 become `\x1b` and the like.
RIG_EXPORT std::string printable(std::string_view text);

}  // namespace experimental
}  // namespace rig
