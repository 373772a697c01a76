// Which reader a text goes to.
#pragma once

#include "graphblas/io/matrix_market.hpp"

namespace rig::detail::io {

/// None unless the text is to be read as Matrix Market.
std::optional<MarketHeader> find_market_header(const Text& text, const experimental::ReadOptions& options);

/// Reads any other format. Without a type, or if the file has no weights, the entries have no values.
Parsed parse_graph(const Text& text, const experimental::ReadOptions& options, std::optional<TypeCode> type);

}  // namespace rig::detail::io
