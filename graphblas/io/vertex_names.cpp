#include "graphblas/io/vertex_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numbers>
#include <numeric>
#include <utility>

#include "graphblas/errors.hpp"
#include "graphblas/io/numbers.hpp"

namespace rig {
namespace {

bool is_plain_integer(const std::string& text) {
  if (const auto number = detail::io::parse_whole<Index>(text)) return std::to_string(*number) == text;
  return detail::io::parse_whole<std::uint64_t>(text) && text[0] != '0';
}

/// The length of the character that `text` begins with, or 0 if that is malformed or could steer a terminal.
std::size_t harmless_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead >= ' ' && lead != 0x7f ? 1 : 0;
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || text.size() < length) return 0;
  char32_t code = lead & (0x7fU >> length);
  for (const char c : text.substr(1, length - 1)) {
    if ((c & 0xc0) != 0x80) return 0;
    code = code << 6 | (c & 0x3f);
  }
  return code < 0xa0 || (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069) ? 0 : length;
}

}  // namespace

std::string experimental::printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = harmless_length(text);
    if (length == 0) shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    else shown += text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

// Steps of the golden ratio leave the smallest gaps.
detail::Stride::Stride(Index vertices)
    : vertices_(vertices), step_(static_cast<Index>(static_cast<long double>(vertices) / std::numbers::phi)) {
  while (std::gcd(step_, vertices) != 1) ++step_;
  // Euclid's algorithm, which keeps each remainder as a multiple of the step.
  Index factor = 0;
  for (Index high = vertices, low = step_; low > 1; high = std::exchange(low, high % low))
    factor = std::exchange(inverse_, factor - high / low * inverse_);
  if (inverse_ < 0) inverse_ += vertices;
}

Index detail::Stride::times(Index number, Index factor) const {
  __extension__ using Wide = unsigned __int128;
  return static_cast<Index>(static_cast<Wide>(number) * static_cast<Wide>(factor) % static_cast<Wide>(vertices_));
}

VertexNames::VertexNames(std::vector<Index> ids) : size_(std::ssize(ids)), ids_(std::move(ids)) {}

VertexNames::VertexNames(std::vector<std::string> texts)
    : size_(std::ssize(texts)), numeric_(std::ranges::all_of(texts, is_plain_integer)), texts_(std::move(texts)) {}

std::string VertexNames::name(Index vertex) const {
  if (vertex < 0 || vertex >= size_)
    throw IndexOutOfBounds(fmt::format("VertexNames: there is no vertex {} among {}", vertex, size_));
  const Index place = stride_.place_of(vertex);
  if (!texts_.empty()) return texts_[place];
  return std::to_string(ids_.empty() ? first_ + place : ids_[place]);
}

std::optional<Index> VertexNames::find(std::string_view name) const {
  const std::optional<Index> place = place_of(name);
  return place ? std::optional(stride_.vertex_at(*place)) : std::nullopt;
}

std::optional<Index> VertexNames::place_of(std::string_view name) const {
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

}  // namespace rig
