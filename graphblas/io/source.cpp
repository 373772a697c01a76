#include "graphblas/io/source.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <system_error>

#include "graphblas/errors.hpp"
#include "graphblas/io/foreign.hpp"
#include "graphblas/io/gzip_stream.hpp"
#include "graphblas/io/text.hpp"
#include "graphblas/io/vertex_names.hpp"
#include "graphblas/runtime/parallel.hpp"
#include "graphblas/storage/blob.hpp"

namespace rig::detail::io {
namespace {

constexpr std::size_t kBlock = std::size_t{1} << 22;

[[noreturn]] void fail_system(const std::string& file, int error) {
  throw ParseError(fmt::format("{}: cannot be read: {}", file, std::generic_category().message(error)));
}

/// Collects a stream of unknown length, and ends one without line breaks before it fills the memory.
class Collector {
 public:
  explicit Collector(const std::string& file) : file_(file) {}

  /// Space for kBlock more bytes.
  char* room() {
    if (size_ + kBlock > bytes_.size()) bytes_.resize(size_ + size_ / 2 + kBlock);
    return bytes_.data() + size_;
  }

  void grow(std::size_t added) {
    size_ += added;
    if (view().starts_with(blob::kMagic)) return;
    const std::size_t last = view().substr(size_ - added).find_last_of("\r\n");
    unbroken_ = last == std::string_view::npos ? unbroken_ + added : added - last;
    // The format is not known yet and the text may be UTF-32, so the exact limit is left to Lines.
    const bool is_first = unbroken_ == size_;
    if (unbroken_ > (is_first ? 4 * kMaxLineBytes : kMaxMetisLineBytes) + 4 && !is_gzip(view())) {
      refuse_binary_formats(view(), file_);
      fail_at(file_, std::ranges::count(view(), '\n') + 1,
              line_too_long(is_first ? kMaxLineBytes : kMaxMetisLineBytes));
    }
  }

  [[nodiscard]] std::string_view view() const { return {bytes_.data(), size_}; }

  Bytes finish() {
    bytes_.resize(size_);
    return std::move(bytes_);
  }

 private:
  const std::string& file_;
  Bytes bytes_;
  std::size_t size_ = 0;
  std::size_t unbroken_ = 0;
};

Bytes read_stream(int descriptor, const std::string& file) {
  Collector collector(file);
  for (;;) {
    const ssize_t got = read(descriptor, collector.room(), kBlock);
    if (got == 0) return collector.finish();
    if (got > 0) collector.grow(got);
    else if (errno != EINTR) fail_system(file, errno);
  }
}

/// With lines, or as a saved file. If not, it is read as a stream, so that a huge one without lines is refused before
/// it fills the memory.
bool begins_soundly(const OpenFile& file) {
  std::array<char, 4096> head{};
  const std::string_view start(head.data(), file.read(head.data(), 0, head.size()));
  return start.starts_with(blob::kMagic) || start.find_first_of("\r\n") != std::string_view::npos;
}

Bytes read_raw(const std::string& path, const std::string& name) {
  if (path == "-") return read_stream(STDIN_FILENO, name);
  const OpenFile file(path, name);
  const Offset size = file.size();
  if (size == 0 || !begins_soundly(file)) return read_stream(file.descriptor(), name);
  Bytes bytes(size);
  if (file.read(bytes.data(), 0, size) < bytes.size())
    throw ParseError(fmt::format("{}: the file shrank while it was being read", name));
  return bytes;
}

Bytes unpack(std::string_view packed, const std::string& file) {
  GzipStream stream(
      [&] { return std::exchange(packed, packed.substr(std::min(packed.size(), kBlock))).substr(0, kBlock); });
  Collector collector(file);
  while (const std::size_t got = stream.read(collector.room(), kBlock)) collector.grow(got);
  if (!stream.fault().empty()) fail_after(file, collector.view(), stream.fault());
  return collector.finish();
}

}  // namespace

OpenFile::OpenFile(const std::string& path, std::string name)
    : name_(std::move(name)), descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) fail_system(name_, errno);
}

Offset OpenFile::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) fail_system(name_, errno);
  return S_ISREG(status.st_mode) ? status.st_size : 0;
}

std::size_t OpenFile::read(char* to, Offset place, std::size_t count) const {
  std::atomic<std::size_t> total = 0;
  parallel_for(static_cast<Offset>(count), kBlock, [&](Offset begin, Offset end) {
    while (begin < end) {
      const ssize_t got = pread(descriptor_, to + begin, end - begin, place + begin);
      if (got == 0) return;
      if (got < 0 && errno == EINTR) continue;
      if (got < 0) fail_system(name_, errno);
      begin += got;
      total += got;
    }
  });
  return total;
}

std::string name_of_input(const std::string& path) { return path == "-" ? "<stdin>" : experimental::printable(path); }

bool is_stream(const std::string& path) {
  struct stat status{};
  return path == "-" || (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

Bytes load_bytes(const std::string& path, const std::string& file) { return unpacked(read_raw(path, file), file); }

Bytes unpacked(Bytes bytes, const std::string& file) {
  if (is_gzip(bytes.view())) bytes = unpack(bytes.view(), file);
  if (!bytes.view().starts_with(blob::kMagic)) refuse_binary_formats(bytes.view(), file);
  return bytes;
}

}  // namespace rig::detail::io
