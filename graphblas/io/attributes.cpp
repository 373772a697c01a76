#include "graphblas/io/attributes.hpp"

#include <array>

namespace rig::detail::io {
namespace {

/// Takes off `rest` its first mark, and what follows up to one of `ends` that lies outside strings and brackets.
std::string_view take_item(std::string_view& rest, std::string_view ends) {
  std::size_t k = 1;
  char quote = 0;
  for (int depth = 0; k < rest.size(); ++k) {
    const char c = rest[k];
    if (quote != 0) {
      if (c == '\\') ++k;
      else if (c == quote) quote = 0;
    } else if (depth == 0 && ends.find(c) != std::string_view::npos) {
      break;
    } else if (c == '\'' || c == '"') {
      quote = c;
    } else {
      depth += c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
    }
  }
  const std::string_view item = rest.substr(1, k - 1);
  rest.remove_prefix(item.size() + 1);
  return trimmed(item);
}

std::string_view without_quotes(std::string_view text) {
  while (text.size() >= 2 && (text[0] == '\'' || text[0] == '"') && text.back() == text[0])
    text = text.substr(1, text.size() - 2);
  return text;
}

}  // namespace

bool has_attribute(const Text& text, std::string_view key) {
  // As Python, as JSON, and as JSON within a quoted cell.
  return text.team().any(std::ranges::any_of(std::array{"'", "\"", "\"\""}, [&](const char* quote) {
    return text.own().bytes.view().find(fmt::format("{0}{1}{0}:", quote, key)) != std::string_view::npos;
  }));
}

std::optional<Attribute> take_attribute(std::string_view& rest) {
  if (rest.size() < 2) return std::nullopt;
  const std::string_view key = take_item(rest, ":");
  if (rest.empty()) return std::nullopt;
  std::string_view value = take_item(rest, ",}");
  const std::size_t open = value.find('(');
  if (value.starts_with("np.") && value.ends_with(')') && open != std::string_view::npos)
    value = value.substr(open + 1, value.size() - open - 2);
  return Attribute{without_quotes(key), without_quotes(value)};
}

}  // namespace rig::detail::io
