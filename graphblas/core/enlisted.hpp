// Lists that templates add themselves to while a program starts. They tell graphblas/prebuild what there is to build.
#pragma once

#include <vector>

namespace rig::detail {

template <class Item>
std::vector<Item>& enlisted() {
  static std::vector<Item> items;
  return items;
}

template <class Item>
[[gnu::noinline]] bool enlist(Item item) noexcept {
  enlisted<Item>().push_back(item);
  return true;
}

}  // namespace rig::detail
