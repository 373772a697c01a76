#include "graphblas/io/encoding.hpp"

#include <iconv.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>

#include "graphblas/errors.hpp"
#include "graphblas/io/vertex_names.hpp"
#include "graphblas/runtime/parallel.hpp"

namespace rig::detail::io {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
constexpr Offset kBytesPerTask = 1 << 20;

/// Takes from `rest` as much as is sound, and returns that in the encoding `to`.
Bytes convert(std::string_view& rest, const std::string& from, const char* to) {
  iconv_t opened = iconv_open(to, from.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    throw InvalidValue(fmt::format("read_matrix: iconv has no encoding '{}'", experimental::printable(from)));
  const std::unique_ptr<void, int (*)(iconv_t)> closer(opened, iconv_close);
  const bool is_windows = is_among(lower_case(from), "windows-1252 cp1252");
  Bytes result;
  char* in = const_cast<char*>(rest.data());
  std::size_t left = rest.size();
  std::size_t room = 0;
  // The second pass gives out a letter that was held back in case an accent followed.
  for (char** source : {&in, static_cast<char**>(nullptr)}) {
    for (bool again = true; again;) {
      const std::size_t written = result.size() - room;
      room = left + left / 2 + 64;
      result.resize(written + room);
      char* out = result.data() + written;
      const bool stopped = iconv(opened, source, &left, &out, &room) == static_cast<std::size_t>(-1);
      again = stopped && (errno == E2BIG || is_windows);
      if (again && errno != E2BIG && room >= 2) {  // Windows reads its five undefined bytes as Latin-1 does.
        std::ranges::copy(std::array{'\xc2', *in++}, out);
        --left;
        room -= 2;
      }
    }
  }
  result.resize(result.size() - room);
  rest.remove_prefix(rest.size() - left);
  return result;
}

/// By way of UTF-16, since from UTF-8 to UTF-8 glibc lets codes above U+10FFFF through.
std::size_t sound_utf8_length(std::string_view bytes) {
  std::string_view rest = bytes;
  convert(rest, "UTF-8", "UTF-16LE");
  return bytes.size() - rest.size();
}

[[noreturn]] void fail_malformed(const Text& text, std::string_view before, const std::string& encoding,
                                 Index lines_before) {
  fail_after(text.file, before,
             fmt::format("the {} text is truncated or malformed; if it is in another encoding, give --encoding",
                         experimental::printable(encoding)),
             lines_before);
}

void convert_to_utf8(Text& text, const std::string& encoding, Index lines_before) {
  std::string_view rest = text.bytes.view();
  Bytes converted = convert(rest, encoding, "UTF-8");
  if (!rest.empty()) fail_malformed(text, converted.view(), encoding, lines_before);
  text.bytes = std::move(converted);
}

/// Anywhere, since files get joined end to end.
void drop_byte_order_marks(Bytes& bytes) {
  const std::string_view all = bytes.view();
  std::size_t mark = all.find(kByteOrderMark);
  if (mark == std::string_view::npos) return;
  std::size_t kept = mark;
  while (mark != std::string_view::npos) {
    const std::size_t begin = mark + kByteOrderMark.size();
    mark = all.find(kByteOrderMark, begin);
    const std::string_view between = all.substr(begin, mark - begin);
    std::memmove(bytes.data() + kept, between.data(), between.size());
    kept += between.size();
  }
  bytes.resize(kept);
}

/// `place`, or the end of the UTF-8 character that it is inside.
Offset character_boundary(std::string_view bytes, Offset place) {
  const Offset limit = std::min<Offset>(place + 3, std::ssize(bytes));
  while (place > 0 && place < limit && (bytes[place] & 0xc0) == 0x80) ++place;
  return place;
}

struct Survey {
  std::atomic<bool> non_ascii = false;
  std::atomic<bool> non_utf8 = false;
  std::atomic<bool> nul = false;
  std::atomic<bool> lone_cr = false;

  explicit Survey(std::string_view bytes) {
    parallel_for(std::ssize(bytes), kBytesPerTask, [&](Offset from, Offset to) {
      const Offset begin = character_boundary(bytes, from);
      const std::string_view part = bytes.substr(begin, character_boundary(bytes, to) - begin);
      unsigned char bits = 0;
#pragma omp simd reduction(| : bits)
      for (std::size_t k = 0; k < part.size(); ++k) bits |= static_cast<unsigned char>(part[k]);
      if (bits >= 0x80) non_ascii = true;
      if (bits >= 0x80 && sound_utf8_length(part) < part.size()) non_utf8 = true;
      if (part.find('\0') != std::string_view::npos) nul = true;
      for (std::size_t k = part.find('\r'); k != std::string_view::npos && !lone_cr; k = part.find('\r', k + 1)) {
        if (!bytes.substr(begin + k).starts_with("\r\n")) lone_cr = true;
      }
    });
  }
};

}  // namespace

std::string evident_encoding(std::string_view bytes) {
  if (bytes.starts_with(kByteOrderMark)) return "UTF-8";
  if (bytes.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xfe\xff"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xff\xfe")) return "UTF-16LE";
  if (bytes.starts_with("\xfe\xff")) return "UTF-16BE";
  if (bytes.size() < 4) return "";
  if (bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0) return "UTF-16LE";
  if (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0) return "UTF-16BE";
  return "";
}

std::string encoded(char character, const std::string& encoding) {
  std::string_view nothing;
  convert(nothing, encoding, "UTF-8");  // It refuses an unknown name.
  const auto repeated = [&](std::size_t times) {
    const std::string text(times, character);
    std::string_view rest = text;
    return std::string(convert(rest, "UTF-8", encoding.c_str()).view());
  };
  return repeated(2).substr(repeated(1).size());
}

bool is_utf8(std::string_view text) {
  const bool ascii = std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
  return ascii || sound_utf8_length(text) == text.size();
}

Text decode(std::string file, Bytes bytes, std::string encoding, Index lines_before) {
  Text text{std::move(file), std::move(bytes), {}};
  if (encoding.empty() && lines_before == 0) encoding = evident_encoding(text.bytes.view());
  if (!encoding.empty() && encoding != "UTF-8") convert_to_utf8(text, encoding, lines_before);
  if (text.bytes.view().ends_with('\x1a')) text.bytes.resize(text.bytes.size() - 1);  // The end-of-file mark of DOS.

  const std::string_view all = text.bytes.view();
  const Survey survey(all);
  if (survey.nul)
    fail_after(text.file, all.substr(0, all.find('\0')),
               "there is a NUL byte: this is not text, or is UTF-16 that needs a byte-order mark or --encoding",
               lines_before);
  if (survey.lone_cr) {
    for (std::size_t k = all.find('\r'); k != std::string_view::npos; k = all.find('\r', k + 1)) {
      if (!all.substr(k).starts_with("\r\n")) text.bytes.data()[k] = '\n';
    }
  }
  if (survey.non_utf8) {
    const std::string_view sound = all.substr(0, sound_utf8_length(all));
    if (!encoding.empty()) fail_malformed(text, sound, encoding, lines_before);
    text.notes.push_back(fmt::format(
        "the text is not UTF-8, and was read as Windows-1252 throughout, because of line {}; --encoding names another",
        lines_before + std::ranges::count(sound, '\n') + 1));
    convert_to_utf8(text, kOtherEncoding, lines_before);
  }
  if (survey.non_ascii) drop_byte_order_marks(text.bytes);
  return text;
}

}  // namespace rig::detail::io
