#include "graphblas/io/encoding.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "graphblas/runtime/parallel.hpp"

namespace rig::detail::io {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
constexpr Offset kBytesPerTask = 1 << 20;

char* put_utf8(char* out, char32_t code) {
  const int tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  *out++ = static_cast<char>(tail == 0 ? code : (0xff80U >> tail) | (code >> (6 * tail)));
  for (int k = tail - 1; k >= 0; --k) *out++ = static_cast<char>(0x80 | ((code >> (6 * k)) & 0x3f));
  return out;
}

/// The length of the UTF-8 character that `text` begins with, or 0 if it is malformed.
std::size_t utf8_length(std::string_view text) {
  const auto byte = [&](std::size_t k) { return static_cast<unsigned char>(text[k]); };
  const unsigned lead = byte(0);
  if (lead < 0x80) return 1;
  const std::size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (lead < 0xc2 || lead > 0xf4 || text.size() < length) return 0;
  // These bounds shut out overlong forms, surrogates and codes above U+10FFFF.
  const unsigned least = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
  const unsigned most = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
  if (byte(1) < least || byte(1) > most) return 0;
  for (std::size_t k = 2; k < length; ++k) {
    if ((byte(k) & 0xc0) != 0x80) return 0;
  }
  return length;
}

struct Units {
  std::size_t width;
  bool big_endian;
};

/// Without a byte-order mark, UTF-16 shows in the zero bytes of its first characters.
Units units_of(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe\0\0"sv)) return {4, false};
  if (bytes.starts_with("\0\0\xfe\xff"sv)) return {4, true};
  if (bytes.starts_with("\xff\xfe")) return {2, false};
  if (bytes.starts_with("\xfe\xff")) return {2, true};
  if (bytes.size() < 4) return {1, false};
  if (bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0) return {2, false};
  if (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0) return {2, true};
  return {1, false};
}

Bytes from_wide(std::string_view bytes, Units units, const std::string& file) {
  Bytes narrow(bytes.size() / 2 * 3);
  char* out = narrow.data();
  const auto require = [&](bool sound) {
    if (sound) return;
    fail_after(file, {narrow.data(), out}, fmt::format("the UTF-{} text is truncated or malformed", 8 * units.width));
  };
  const auto take = [&] {
    require(bytes.size() >= units.width);
    char32_t unit = 0;
    for (std::size_t k = 0; k < units.width; ++k)
      unit = unit << 8 | static_cast<unsigned char>(bytes[units.big_endian ? k : units.width - 1 - k]);
    bytes.remove_prefix(units.width);
    return unit;
  };
  while (!bytes.empty()) {
    char32_t code = take();
    if (units.width == 2 && code >> 10 == 0xd800 >> 10) {
      const char32_t low = take();
      require(low >> 10 == 0xdc00 >> 10);
      code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
    }
    require(code <= 0x10ffff && code >> 11 != 0xd800 >> 11);
    if (code != 0xfeff) out = put_utf8(out, code);
  }
  narrow.resize(out - narrow.data());
  return narrow;
}

char32_t from_windows_1252(unsigned char byte) {
  constexpr std::u16string_view kFrom0x80 = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
  static_assert(kFrom0x80.size() == 32);
  return byte >= 0xa0 ? byte : kFrom0x80[byte - 0x80];
}

/// What a text has beyond ASCII.
struct Census {
  Offset characters = 0;
  Offset stray_bytes = 0;
  bool has_mark = false;

  explicit Census(std::string_view rest) {
    for (;;) {
      rest = {std::ranges::find_if(rest, [](unsigned char c) { return c >= 0x80; }), rest.end()};
      if (rest.empty()) return;
      const std::size_t length = utf8_length(rest);
      ++(length == 0 ? stray_bytes : characters);
      has_mark |= length == kByteOrderMark.size() && rest.starts_with(kByteOrderMark);
      rest.remove_prefix(std::max<std::size_t>(length, 1));
    }
  }
};

/// In Windows-1252, the end of JOSÉ’ or Spaß“ is UTF-8 by chance, for a letter that no Latin word has.
bool is_chance_pair(char before, unsigned char lead) {
  return (before | 0x20) >= 'a' && (before | 0x20) <= 'z' && lead > 0xc5;
}

// Each character is judged alone, and marks are dropped anywhere, since files get joined end to end.
void repair_utf8(Text& text) {
  std::string_view rest = text.bytes.view();
  const Census census(rest);
  if (census.stray_bytes == 0 && !census.has_mark) return;
  const bool mostly_windows = census.stray_bytes >= census.characters;

  Bytes repaired(rest.size() + 2 * (census.stray_bytes + 2 * census.characters));
  char* out = repaired.data();
  while (!rest.empty()) {
    std::size_t length = utf8_length(rest);
    if (length == 2 && mostly_windows && out != repaired.data() && is_chance_pair(out[-1], rest[0])) length = 0;
    if (length == 0) out = put_utf8(out, from_windows_1252(rest[0]));
    else if (!rest.starts_with(kByteOrderMark)) out = std::copy_n(rest.begin(), length, out);
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  repaired.resize(out - repaired.data());
  text.bytes = std::move(repaired);
  if (census.stray_bytes > 0) text.notes.emplace_back("the text is not UTF-8, and was read as Windows-1252");
}

struct Survey {
  std::atomic<bool> non_ascii = false;
  std::atomic<bool> nul = false;
  std::atomic<bool> lone_cr = false;

  explicit Survey(std::string_view bytes) {
    parallel_for(std::ssize(bytes), kBytesPerTask, [&](Offset begin, Offset end) {
      const std::string_view part = bytes.substr(begin, end - begin);
      unsigned char bits = 0;
#pragma omp simd reduction(| : bits)
      for (std::size_t k = 0; k < part.size(); ++k) bits |= static_cast<unsigned char>(part[k]);
      if (bits >= 0x80) non_ascii = true;
      if (part.find('\0') != std::string_view::npos) nul = true;
      for (std::size_t k = part.find('\r'); k != std::string_view::npos && !lone_cr; k = part.find('\r', k + 1)) {
        if (!bytes.substr(begin + k).starts_with("\r\n")) lone_cr = true;
      }
    });
  }
};

}  // namespace

Text decode(std::string file, Bytes bytes) {
  const Units units = units_of(bytes.view());
  if (units.width > 1) bytes = from_wide(bytes.view(), units, file);
  if (bytes.view().starts_with(kByteOrderMark)) {
    const std::size_t size = bytes.size() - kByteOrderMark.size();
    std::memmove(bytes.data(), bytes.data() + kByteOrderMark.size(), size);
    bytes.resize(size);
  }
  if (bytes.view().ends_with('\x1a')) bytes.resize(bytes.size() - 1);  // The end-of-file mark of DOS.

  Text text{std::move(file), std::move(bytes), {}};
  const std::string_view all = text.bytes.view();
  const Survey survey(all);
  if (survey.nul)
    fail_after(text.file, all.substr(0, all.find('\0')),
               "there is a NUL byte: this is not text, or is UTF-16 that needs a byte-order mark");
  if (survey.lone_cr) {
    for (std::size_t k = all.find('\r'); k != std::string_view::npos; k = all.find('\r', k + 1)) {
      if (!all.substr(k).starts_with("\r\n")) text.bytes.data()[k] = '\n';
    }
  }
  if (survey.non_ascii) repair_utf8(text);
  return text;
}

}  // namespace rig::detail::io
