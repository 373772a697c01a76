#include "graphblas/io/text.hpp"

#include <algorithm>

#include "graphblas/errors.hpp"

namespace rig::detail::io {

void fail_at(const std::string& file, Index line, std::string_view cause) {
  throw ParseError(fmt::format("{}:{}: {}", file, std::max<Index>(line, 1), cause));
}

void fail_long_line(const std::string& file, Index line) {
  fail_at(file, line, fmt::format("the line is longer than the limit of {} bytes", kMaxLineBytes));
}

void fail_after(const std::string& file, std::string_view before, std::string_view cause) {
  fail_at(file, std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r')) + 1, cause);
}

std::string excerpt(std::string_view text) {
  std::size_t size = std::min<std::size_t>(text.size(), 60);
  while (size < text.size() && (text[size] & 0xc0) == 0x80) ++size;
  std::string shown(text.substr(0, size));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return "'" + shown + (size < text.size() ? "...'" : "'");
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

}  // namespace rig::detail::io
