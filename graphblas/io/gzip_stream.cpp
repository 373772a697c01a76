#include "graphblas/io/gzip_stream.hpp"

#include <fmt/core.h>

#include <new>

namespace rig::detail::io {

GzipStream::GzipStream(std::function<std::string_view()> next_block) : next_block_(std::move(next_block)) {
  if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
}

bool GzipStream::has_input() {
  if (stream_.avail_in > 0) return true;
  const std::string_view block = next_block_();
  stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(block.data()));
  stream_.avail_in = static_cast<uInt>(block.size());
  return !block.empty();
}

/// Another member may follow, or zeros up to the end.
void GzipStream::end_member() {
  if (has_input() && *stream_.next_in == 0x1f) {
    inflateReset(&stream_);
    return;
  }
  for (; has_input() && *stream_.next_in == 0; --stream_.avail_in) ++stream_.next_in;
  if (has_input()) fault_ = "other data follows the end of the gzip stream";
  ended_ = true;
}

std::size_t GzipStream::read(char* to, std::size_t room) {
  stream_.next_out = reinterpret_cast<Bytef*>(to);
  stream_.avail_out = static_cast<uInt>(room);
  while (stream_.avail_out > 0 && !ended_ && fault_.empty()) {
    has_input();
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status == Z_STREAM_END) end_member();
    else if (status == Z_BUF_ERROR) fault_ = "the gzip stream is truncated";
    else if (status != Z_OK)
      fault_ = fmt::format("the gzip stream is corrupt ({})", stream_.msg == nullptr ? zError(status) : stream_.msg);
  }
  return room - stream_.avail_out;
}

}  // namespace rig::detail::io
