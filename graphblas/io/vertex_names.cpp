#include "graphblas/io/vertex_names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "graphblas/errors.hpp"
#include "graphblas/io/numbers.hpp"

namespace rig::experimental {
namespace {

bool is_plain_integer(const std::string& text) {
  if (const auto number = detail::io::parse_whole<Index>(text)) return std::to_string(*number) == text;
  return detail::io::parse_whole<std::uint64_t>(text) && text[0] != '0';
}

}  // namespace

VertexNames::VertexNames(std::vector<Index> ids) : size_(std::ssize(ids)), ids_(std::move(ids)) {}

VertexNames::VertexNames(std::vector<std::string> texts)
    : size_(std::ssize(texts)), numeric_(std::ranges::all_of(texts, is_plain_integer)), texts_(std::move(texts)) {}

std::string VertexNames::name(Index vertex) const {
  if (vertex < 0 || vertex >= size_)
    throw IndexOutOfBounds(fmt::format("VertexNames: there is no vertex {} among {}", vertex, size_));
  if (!texts_.empty()) return texts_[vertex];
  return std::to_string(ids_.empty() ? first_ + vertex : ids_[vertex]);
}

std::optional<Index> VertexNames::find(std::string_view name) const {
  if (!texts_.empty()) {
    const auto found = std::ranges::find(texts_, name);
    return found == texts_.end() ? std::nullopt : std::optional<Index>(found - texts_.begin());
  }
  const auto id = detail::io::parse_whole<Index>(name);
  if (!id) return std::nullopt;
  if (ids_.empty()) return *id >= first_ && *id < first_ + size_ ? std::optional(*id - first_) : std::nullopt;
  const auto found = std::ranges::lower_bound(ids_, *id);
  return found == ids_.end() || *found != *id ? std::nullopt : std::optional<Index>(found - ids_.begin());
}

}  // namespace rig::experimental
