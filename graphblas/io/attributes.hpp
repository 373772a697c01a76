// A column of attributes as NetworkX writes them: {'weight': 0.5, 'colour': 'red'}.
#pragma once

#include <optional>
#include <string_view>

#include "graphblas/io/text.hpp"

namespace rig::detail::io {

struct Attribute {
  std::string_view key;
  std::string_view value;  // Without a wrapper such as np.float64(...).
};

inline bool is_dictionary(std::string_view cell) { return cell.starts_with('{') && cell.ends_with('}'); }

/// Whether some dictionary in the whole input has this key.
bool has_attribute(const Text& text, std::string_view key);

/// Takes the next attribute off `rest`, which begins as a whole dictionary.
std::optional<Attribute> take_attribute(std::string_view& rest);

}  // namespace rig::detail::io
