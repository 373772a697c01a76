// Unpacks gzip a block at a time.
#pragma once

#include <zlib.h>

#include <functional>
#include <string>
#include <string_view>

namespace rig::detail::io {

inline bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

/// zlib's gzread would pass over whatever follows the last member, and so could drop rows.
class GzipStream {
 public:
  /// `next_block` gives the packed bytes in turn, fewer than 2^32 at a time, and then none.
  explicit GzipStream(std::function<std::string_view()> next_block);
  GzipStream(const GzipStream&) = delete;
  GzipStream& operator=(const GzipStream&) = delete;
  ~GzipStream() { inflateEnd(&stream_); }

  /// Unpacks up to `room` bytes, which are fewer than 2^32. Returns how many: 0 at the end, or after a fault.
  std::size_t read(char* to, std::size_t room);
  /// Why the stream ended too soon, or nothing.
  [[nodiscard]] const std::string& fault() const { return fault_; }

 private:
  bool has_input();
  void end_member();

  std::function<std::string_view()> next_block_;
  z_stream stream_{};
  bool ended_ = false;
  std::string fault_;
};

}  // namespace rig::detail::io
