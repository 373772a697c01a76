#include "graphblas/io/text.hpp"

#include <algorithm>

#include "graphblas/errors.hpp"
#include "graphblas/io/vertex_names.hpp"

namespace rig::detail::io {

void fail_at(const std::string& file, Index line, std::string_view cause) {
  throw ParseError(fmt::format("{}:{}: {}", file, std::max<Index>(line, 1), cause));
}

void fail_at(const Text& text, Index line, std::string_view cause) {
  const auto later = std::ranges::lower_bound(text.files, line, {}, &FileStart::lines_before);
  if (later == text.files.begin()) fail_at(text.file, line, cause);
  fail_at(later[-1].name, line - later[-1].lines_before, cause);
}

void fail_long_line(const Text& text, Index line, std::size_t limit) { fail_at(text, line, line_too_long(limit)); }

void fail_after(const std::string& file, std::string_view before, std::string_view cause, Index lines_before) {
  fail_at(file, lines_before + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r')) + 1, cause);
}

std::string line_too_long(std::size_t limit) {
  return fmt::format("the line is longer than the limit of {} bytes", limit);
}

std::string not_in_parts(std::string_view kind) {
  return fmt::format("reading {} is not distributed, and takes one file: `rigblas convert` makes Matrix Market of it",
                     kind);
}

Team Text::team() const { return portion ? portion->team : Team{}; }

const Text& Text::own() const { return portion ? portion->text : *this; }

std::string excerpt(std::string_view text) {
  std::size_t size = std::min<std::size_t>(text.size(), 60);
  while (size < text.size() && (text[size] & 0xc0) == 0x80) ++size;
  std::string shown(text.substr(0, size));
  std::ranges::replace_if(shown, [](char c) { return c == '\t' || c == '\r' || c == '\n'; }, ' ');
  return fmt::format("'{}{}'", experimental::printable(shown), size < text.size() ? "..." : "");
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

bool is_among(std::string_view word, std::string_view words) {
  if (word.empty() || word.find(' ') != std::string_view::npos) return false;
  while (!words.empty()) {
    if (take_word(words) == word) return true;
  }
  return false;
}

bool has_extension(const Text& text, std::string_view extensions) {
  std::string name = lower_case(text.file);
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  const std::size_t point = name.rfind('.');
  return point != std::string::npos && is_among(std::string_view(name).substr(point + 1), extensions);
}

Lines after_lines(const Text& text, Index count) {
  Lines at(text);
  while (at.number() < count && at.next()) continue;
  return at;
}

Lines Lines::at_end() const {
  if (text_->portion) return over({}, text_->portion->all_lines);
  Lines end = *this;
  while (end.next()) continue;
  return end;
}

Lines Lines::own_rest() const {
  const Index passed = number_ + joined_;
  if (!text_->portion) return over(rest_, passed);
  Lines own = over(text_->own().bytes.view(), text_->portion->lines_before);
  own.text_ = &text_->own();
  while (own.number_ < passed && own.next()) continue;
  return own;
}

bool Lines::extend_to(const char* place) {
  const std::size_t end = std::min(rest_.find('\n', place - rest_.data()), rest_.size());
  if (static_cast<std::size_t>(rest_.data() + end - line_.data()) > kMaxLineBytes) return false;
  joined_ += 1 + std::count(rest_.begin(), place, '\n');
  line_ = {line_.begin(), rest_.begin() + end};
  if (line_.ends_with('\r')) line_.remove_suffix(1);
  rest_.remove_prefix(std::min(end + 1, rest_.size()));
  return true;
}

}  // namespace rig::detail::io
