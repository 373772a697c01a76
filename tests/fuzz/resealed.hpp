// Makes a damaged blob pass its first two checks, so that the later ones are reached.
#pragma once

#include <algorithm>

#include "graphblas/storage/blob.hpp"

namespace rig::test {

/// With the length that its header calls for, unless that is large, and with the right checksum.
inline std::string resealed(std::string bytes) {
  using namespace detail::blob;
  constexpr std::size_t kLongest = 1 << 14;
  Header header{};
  bytes.resize(std::max(bytes.size(), sizeof(header)));
  std::memcpy(&header, bytes.data(), sizeof(header));
  if (header.version == 1) header.flags = header.type_name_bytes = header.annex_bytes = header.keys = 0;
  if (header.blob_bytes() > kLongest) return bytes;
  bytes.resize(header.blob_bytes() - sizeof(Checksum));
  const Checksum sum = checksum(bytes);
  return bytes.append(bytes_of(&sum));
}

}  // namespace rig::test
