#include "graphblas/io/source.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "graphblas/errors.hpp"
#include "graphblas/io/foreign.hpp"
#include "graphblas/io/text.hpp"
#include "graphblas/io/vertex_names.hpp"
#include "graphblas/runtime/parallel.hpp"
#include "graphblas/storage/blob.hpp"

namespace rig::detail::io {
namespace {

constexpr std::size_t kBlock = std::size_t{1} << 22;

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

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
      fail_long_line(file_, std::ranges::count(view(), '\n') + 1, is_first ? kMaxLineBytes : kMaxMetisLineBytes);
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

Bytes read_regular(int descriptor, Offset size, const std::string& file) {
  Bytes bytes(size);
  parallel_for(size, kBlock, [&](Offset begin, Offset end) {
    while (begin < end) {
      const ssize_t got = pread(descriptor, bytes.data() + begin, end - begin, begin);
      if (got == 0) throw ParseError(fmt::format("{}: the file shrank while it was being read", file));
      if (got > 0) begin += got;
      else if (errno != EINTR) fail_system(file, errno);
    }
  });
  return bytes;
}

/// With lines, or as a saved file. If not, it is read as a stream, so that a huge one without lines is refused before
/// it fills the memory.
bool begins_soundly(int descriptor) {
  std::array<char, 4096> head{};
  const ssize_t got = pread(descriptor, head.data(), head.size(), 0);
  const std::string_view start(head.data(), std::max<ssize_t>(got, 0));
  return start.starts_with(blob::kMagic) || start.find_first_of("\r\n") != std::string_view::npos;
}

Bytes read_raw(const std::string& path, const std::string& file) {
  if (path == "-") return read_stream(STDIN_FILENO, file);
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail_system(file, errno);
  const std::unique_ptr<const int, void (*)(const int*)> closer(&descriptor, [](const int* held) { close(*held); });
  struct stat status{};
  if (fstat(descriptor, &status) != 0) fail_system(file, errno);
  if (S_ISREG(status.st_mode) && status.st_size > 0 && begins_soundly(descriptor))
    return read_regular(descriptor, status.st_size, file);
  return read_stream(descriptor, file);
}

// zlib's gzread would pass over whatever follows the last member, and so could drop rows.
Bytes unpack(std::string_view packed, const std::string& file) {
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  Collector collector(file);
  for (;;) {
    const auto offered = static_cast<uInt>(std::min(packed.size(), kBlock));
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
    stream.avail_in = offered;
    stream.next_out = reinterpret_cast<Bytef*>(collector.room());
    stream.avail_out = kBlock;
    const int status = inflate(&stream, Z_NO_FLUSH);
    packed.remove_prefix(offered - stream.avail_in);
    collector.grow(kBlock - stream.avail_out);
    if (status == Z_OK) continue;
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status == Z_BUF_ERROR) fail_after(file, collector.view(), "the gzip stream is truncated");
    if (status != Z_STREAM_END) {
      fail_after(file, collector.view(),
                 fmt::format("the gzip stream is corrupt ({})", stream.msg == nullptr ? zError(status) : stream.msg));
    }
    if (packed.find_first_not_of('\0') == std::string_view::npos) return collector.finish();
    if (!is_gzip(packed)) fail_after(file, collector.view(), "other data follows the end of the gzip stream");
    inflateReset(&stream);
  }
}

}  // namespace

std::string name_of_input(const std::string& path) { return path == "-" ? "<stdin>" : experimental::printable(path); }

Bytes load_bytes(const std::string& path, const std::string& file) { return unpacked(read_raw(path, file), file); }

Bytes unpacked(Bytes bytes, const std::string& file) {
  if (is_gzip(bytes.view())) bytes = unpack(bytes.view(), file);
  if (!bytes.view().starts_with(blob::kMagic)) refuse_binary_formats(bytes.view(), file);
  return bytes;
}

}  // namespace rig::detail::io
