// The headers of semirings/ and kernels/, as they were when the library was built (see cmake/embed.cmake).
#pragma once

#include <span>
#include <string_view>

namespace rig::detail {

struct EmbeddedHeader {
  std::string_view path;
  std::string_view text;
};

std::span<const EmbeddedHeader> embedded_headers();

}  // namespace rig::detail
