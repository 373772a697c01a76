// A file as lines of UTF-8, and errors that point into it.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "graphblas/io/bytes.hpp"
#include "graphblas/io/team.hpp"

namespace rig::detail::io {

inline constexpr std::size_t kMaxLineBytes = std::size_t{1} << 20;
/// A line of METIS lists all neighbours of a vertex, which may be a hub.
inline constexpr std::size_t kMaxMetisLineBytes = std::size_t{1} << 28;

/// Throws ParseError.
[[noreturn]] void fail_at(const std::string& file, Index line, std::string_view cause);
/// The same, at the line that the end of `before` lies in, which begins after so many lines.
[[noreturn]] void fail_after(const std::string& file, std::string_view before, std::string_view cause,
                             Index lines_before = 0);
std::string line_too_long(std::size_t limit);
/// Why some kind of file is not read by several ranks, or from several files.
std::string not_in_parts(std::string_view kind);

/// Part of a file for a message: in quotes, cut short, and without control characters.
std::string excerpt(std::string_view text);
std::string lower_case(std::string_view text);
/// Whether `word` is one of `words`, which have spaces between them.
bool is_among(std::string_view word, std::string_view words);

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

/// Takes the next word off `rest`; empty at the end.
constexpr std::string_view take_word(std::string_view& rest) {
  const char* begin = rest.begin();
  while (begin != rest.end() && is_blank(*begin)) ++begin;
  const char* end = begin;
  while (end != rest.end() && !is_blank(*end)) ++end;
  rest = {end, rest.end()};
  return {begin, end};
}

/// The value of the first 0 to 18 digits before `end`, past which it moves `next`. They lie in a Bytes, whose padding
/// lets it take eight at once, without a branch on how many there are.
inline Index take_digits(const char*& next, const char* end) {
  const char* const limit = next + std::min<std::ptrdiff_t>(end - next, 18);
  std::uint64_t value = 0;
  if constexpr (std::endian::native == std::endian::little) {
    constexpr std::uint64_t kEachByte = 0x0101010101010101;
    std::memcpy(&value, next, sizeof(value));
    value ^= '0' * kEachByte;
    const std::uint64_t others = (value | (value + (0x80 - 10) * kEachByte)) & 0x80 * kEachByte;
    const std::ptrdiff_t count = std::min<std::ptrdiff_t>(std::countr_zero(others) / 8, limit - next);
    if (count == 0) return 0;
    next += count;
    // Neighbouring digits are joined, then pairs, then fours.
    value <<= 8 * (8 - count);
    value = (value * 10 + (value >> 8)) & 0x00ff00ff00ff00ff;
    value = (value * 100 + (value >> 16)) & 0x0000ffff0000ffff;
    value = (value * 10000 + (value >> 32)) & 0xffffffff;
    if (count < 8) return static_cast<Index>(value);
  }
  for (; next != limit && is_digit(*next); ++next) value = 10 * value + (*next - '0');
  return static_cast<Index>(value);
}

/// One of the files that a text is joined from.
struct FileStart {
  std::string name;
  Index lines_before;
};

struct Portion;

/// Valid UTF-8 without NUL, in lines that end with LF, CRLF or the end of the text.
struct Text {
  std::string file;  // Its name, as messages show it.
  Bytes bytes;
  std::vector<std::string> notes;
  std::vector<FileStart> files = {};
  /// If there is one, the bytes are only the first lines of the input, and the rows to parse are in there.
  std::shared_ptr<Portion> portion = {};

  /// Those who parse it.
  [[nodiscard]] Team team() const;
  /// The text that has this rank's rows.
  [[nodiscard]] const Text& own() const;
};

/// The lines of an input that one rank parses. Those of all ranks follow each other.
struct Portion {
  Team team;
  Text text = {};
  Index lines_before = 0;
  Index all_lines = 0;
};

/// At a line of the whole input, which the message gives as that of its file.
[[noreturn]] void fail_at(const Text& text, Index line, std::string_view cause);
[[noreturn]] void fail_long_line(const Text& text, Index line, std::size_t limit);

/// Whether the file's name, without `.gz`, ends in a point and one of these words.
bool has_extension(const Text& text, std::string_view extensions);

/// A cursor over lines. It refers to its Text.
class Lines {
 public:
  explicit Lines(const Text& text) : text_(&text), rest_(text.bytes.view()) {}

  /// A cursor like this one over `part`, which begins after line number `before`.
  [[nodiscard]] Lines over(std::string_view part, Index before) const {
    Lines other(*text_);
    other.rest_ = part;
    other.number_ = before;
    other.limit_ = limit_;
    return other;
  }

  void allow_lines_of(std::size_t bytes) { limit_ = bytes; }

  /// Moves to the next line, or returns false.
  bool next() {
    if (rest_.empty()) return false;
    const std::size_t end = rest_.find('\n');
    line_ = rest_.substr(0, end);
    rest_.remove_prefix(end == std::string_view::npos ? rest_.size() : end + 1);
    if (line_.ends_with('\r')) line_.remove_suffix(1);
    number_ += 1 + std::exchange(joined_, 0);
    if (line_.size() > limit_) fail_long_line(*text_, number_, limit_);
    return true;
  }

  /// Moves to the next line that is not blank and does not begin with one of `comments`.
  bool next_row(std::string_view comments) {
    while (next()) {
      if (!line_.empty() && is_digit(line_[0])) return true;
      const std::string_view content = trimmed(line_);
      if (!content.empty() && comments.find(content[0]) == std::string_view::npos) return true;
    }
    return false;
  }

  /// Makes the line go on to the end of the one that `place`, in rest(), lies in. False if it would be too long.
  bool extend_to(const char* place);

  /// At the last line of the whole input.
  [[nodiscard]] Lines at_end() const;
  /// A cursor over those of the following lines that this rank parses.
  [[nodiscard]] Lines own_rest() const;

  [[nodiscard]] bool is_extended() const { return joined_ > 0; }
  [[nodiscard]] const Text& text() const { return *text_; }
  [[nodiscard]] std::string_view line() const { return line_; }
  [[nodiscard]] Index number() const { return number_; }
  [[nodiscard]] std::string_view rest() const { return rest_; }

  template <class... Arguments>
  [[noreturn]] void fail(fmt::format_string<Arguments...> cause, Arguments&&... arguments) const {
    fail_at(*text_, number_, fmt::format(cause, std::forward<Arguments>(arguments)...));
  }

 private:
  const Text* text_;
  std::string_view rest_;
  std::string_view line_;
  std::size_t limit_ = kMaxLineBytes;
  Index number_ = 0;
  Index joined_ = 0;  // The further lines that the current one takes in.
};

/// A cursor that has passed over so many lines.
Lines after_lines(const Text& text, Index count);

}  // namespace rig::detail::io
