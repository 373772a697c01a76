// The Matrix Market reader.
#pragma once

#include "graphblas/io/entries.hpp"

namespace rig::detail::io {

enum class Field : std::uint8_t { pattern, integer, real, complex };
enum class Symmetry : std::uint8_t { general, symmetric, skew, hermitian };

struct MarketHeader {
  Lines body;  // At the size line.
  bool array = false;
  Field field = Field::real;
  Symmetry symmetry = Symmetry::general;
  std::string declared_type = {};
  Index rows = 0;
  Index columns = 0;
  Offset listed = 0;  // The entries that the file promises, before mirroring.
};

bool is_banner(std::string_view line);

/// None unless a banner is among the comments that the text begins with.
std::optional<MarketHeader> read_market_header(const Text& text);

/// Mirrors what the symmetry implies. Without a type, values are checked but not kept.
Parsed parse_matrix_market(const MarketHeader& header, std::optional<TypeCode> type);

}  // namespace rig::detail::io
