// Spares a loop of look-ups its waits for the device.
#pragma once

#include <optional>

#include "graphblas/storage/look_up.hpp"

namespace rig::detail {

/// Looks up cells in entries that have not changed since `forget`. Once that has waited for the device about as long
/// as copying them all to the host takes, it does so, and never waits again.
class HostCopy {
 public:
  HostEntries look_up(const Storage& base, const Pending* pending, std::span<const Cell> cells);
  void forget() { *this = {}; }

 private:
  void make(const Storage& base, const Pending* pending);

  Offset waits_ = 0;
  std::optional<Storage> base_;
  std::shared_ptr<const Pending> pending_;
};

}  // namespace rig::detail
