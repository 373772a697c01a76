// Hints on how to compute. None changes the mathematical result.
#pragma once

#include <cstddef>
#include <cstdint>

namespace rig {

enum class Method : std::uint8_t { automatic, dot, saxpy };
enum class Direction : std::uint8_t { automatic, push, pull };

struct Descriptor {
  Method method = Method::automatic;           ///< For mxm on sparse operands.
  Direction direction = Direction::automatic;  ///< For mxv and vxm.
  bool repeatable = false;                     ///< Give the same bits on every run.
  std::size_t workspace_limit = 0;             ///< Bytes of scratch memory for saxpy; 0 for no limit.
};

namespace experimental {

/// How an object stores its entries. `full` is a bitmap that drops its flags whenever every entry is present.
enum class Layout : std::uint8_t { automatic, sparse, bitmap, full };

}  // namespace experimental
}  // namespace rig
