#include "graphblas/io/line_ranges.hpp"

#include "graphblas/errors.hpp"
#include "graphblas/io/encoding.hpp"
#include "graphblas/io/foreign.hpp"
#include "graphblas/storage/blob.hpp"
#include "kernels/views.hpp"

namespace rig::detail::io {
namespace {

constexpr std::size_t kStepBytes = std::size_t{1} << 16;

std::string splittable(const std::string& path) {
  if (!is_stream(path)) return path;
  throw InvalidValue(
      fmt::format("{}: a pipe or a device cannot be read in parts: save it to a file first", name_of_input(path)));
}

}  // namespace

SplitFile::SplitFile(const std::string& path, const std::string& encoding)
    : file_(splittable(path), name_of_input(path)), block_(kStepBytes) {
  Bytes start;
  append(start, 2);
  packed_ = is_gzip(start.view());
  seek(0);
  start.resize(0);
  append(start, kStepBytes);
  if (start.view().starts_with(blob::kMagic))
    throw InvalidValue(fmt::format("{}: {}", file_.name(), not_in_parts("a saved matrix")));
  refuse_binary_formats(start.view(), file_.name());

  // A name such as UTF-16 leaves the order of the bytes to the file's start, which most ranges lack.
  const std::string evident = evident_encoding(start.view());
  const auto is_wide = [](const std::string& name) { return !name.empty() && encoded('\n', name).size() > 1; };
  encoding_ = encoding.empty() || (is_wide(encoding) && is_wide(evident)) ? evident : encoding;
  line_feed_ = encoding_.empty() ? "\n" : encoded('\n', encoding_);
  return_ = encoding_.empty() ? "\r" : encoded('\r', encoding_);

  // A huge file without lines is refused before it fills the memory. The exact limit is left to Lines.
  while (!next_line(start.view(), 0) && append(start, start.size())) {
    if (start.size() > 4 * kMaxLineBytes + kStepBytes) fail_at(file_.name(), 1, line_too_long(kMaxLineBytes));
  }
}

void SplitFile::seek(Offset place) {
  place_ = packed_ ? 0 : place;
  if (!packed_) return;
  stream_.emplace([this] {
    const std::size_t got = file_.read(block_.data(), place_, kStepBytes);
    place_ += static_cast<Offset>(got);
    return block_.view().substr(0, got);
  });
  const Bytes passed(kStepBytes);
  for (std::size_t got = 1; place > 0 && got > 0; place -= static_cast<Offset>(got))
    got = read(passed.data(), std::min<std::size_t>(place, kStepBytes));
}

std::size_t SplitFile::read(char* to, std::size_t count) {
  std::size_t done = 0;
  if (!stream_) place_ += static_cast<Offset>(done = file_.read(to, place_, count));
  for (std::size_t got = 1; stream_ && done < count && got > 0; done += got)
    got = stream_->read(to + done, std::min(count - done, kStepBytes));
  return done;
}

bool SplitFile::append(Bytes& bytes, std::size_t count) {
  const std::size_t size = bytes.size();
  bytes.resize(size + count);
  bytes.resize(size + read(bytes.data() + size, count));
  return bytes.size() > size;
}

Offset SplitFile::size() {
  if (!packed_) return file_.size();
  seek(0);
  Offset size = 0;
  Index line_feeds = 0;
  Index returns = 0;
  for (Bytes part; append(part, kStepBytes); part.resize(0)) {
    size += std::ssize(part.view());
    line_feeds += count_of(line_feed_, part.view());
    returns += count_of(return_, part.view());
  }
  if (!stream_->fault().empty()) fail_at(file_.name(), std::max(line_feeds, returns) + 1, stream_->fault());
  return size;
}

std::optional<std::size_t> SplitFile::next_line(std::string_view bytes, std::size_t from) const {
  const std::size_t width = line_feed_.size();
  const std::size_t line_feed = find(line_feed_, bytes, from);
  const std::size_t lone = find(return_, bytes.substr(0, line_feed), from);
  if (lone != std::string_view::npos && lone + width != line_feed && lone + 2 * width <= bytes.size())
    return lone + width;
  return line_feed == std::string_view::npos ? std::nullopt : std::optional(line_feed + width);
}

std::size_t SplitFile::find(std::string_view pattern, std::string_view bytes, std::size_t from) const {
  std::size_t place = bytes.find(pattern, from);
  while (place != std::string_view::npos && place % line_feed_.size() != 0) place = bytes.find(pattern, place + 1);
  return place;
}

Index SplitFile::count_of(std::string_view pattern, std::string_view bytes) const {
  Index count = 0;
  for (std::size_t k = find(pattern, bytes, 0); k != std::string_view::npos; k = find(pattern, bytes, k + 1)) ++count;
  return count;
}

RawLines SplitFile::lines_in(Range range) {
  // Whether a line begins at a place shows in the character before it.
  const Offset width = std::ssize(line_feed_);
  const Offset begin = divide_up(range.first, width) * width;
  const Offset end = divide_up(range.end(), width) * width;
  const Offset base = std::max<Offset>(begin - width, 0);
  RawLines lines{{}, encoding_};
  if (begin == end) return lines;
  Bytes& bytes = lines.bytes;
  seek(base);
  append(bytes, end - base);
  if (base + std::ssize(bytes.view()) < range.end())
    throw ParseError(fmt::format("{}: the file shrank while it was being read", file_.name()));
  const std::size_t own_bytes = bytes.size();
  const std::size_t first = begin == 0 ? 0 : next_line(bytes.view(), 0).value_or(own_bytes);
  if (first == own_bytes) return {{}, encoding_};

  // A line that goes on beyond this is too long for any format, which its parser reports.
  const std::size_t limit = own_bytes + kMaxMetisLineBytes + kStepBytes;
  std::optional<std::size_t> last;
  for (std::size_t from = end - base - width; !(last = next_line(bytes.view(), from)) && bytes.size() < limit;) {
    from = std::max<std::size_t>(bytes.size() / width, 1) * width - width;
    if (!append(bytes, kStepBytes)) break;
  }
  const std::size_t size = last.value_or(bytes.size()) - first;
  if (first > 0) std::memmove(bytes.data(), bytes.data() + first, size);
  bytes.resize(size);

  const std::string_view text = bytes.view();
  lines.open = !text.ends_with(line_feed_) && !text.ends_with(return_);
  lines.count = count_of(line_feed_, text) + count_of(return_, text) - count_of(return_ + line_feed_, text) +
                (lines.open ? 1 : 0);
  return lines;
}

}  // namespace rig::detail::io
