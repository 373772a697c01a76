// One random call of an operation, `C(mask, accum(op), replace) = f(A, B)`, described without types.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/forms.hpp"

namespace rig::test {

/// The objects of a call, in the order in which they are drawn.
enum Role : std::uint8_t { kA, kB, kC, kMask };
inline constexpr std::size_t kRoles = 4;

enum class MaskKind : std::uint8_t { none, structure, values };
enum class Accumulate : std::uint8_t { no, minus_int64, times_double };

/// How the result is written.
struct Mode {
  MaskKind mask;
  bool complement;
  bool replace;
  bool accumulate;

  [[nodiscard]] bool selects() const { return mask != MaskKind::none && !complement; }
};

enum class Space : std::uint8_t {
  plain,        // context()
  untuned,      // untuned_context()
  hypersparse,  // hypersparse_context()
  mixed,        // mixed_context()
  huge,         // context(), with dimensions of 2^60
};

/// A size, and the rising indices at which entries may be drawn.
struct Dimension {
  Index size = 1;
  std::vector<Index> used = {0};

  static Dimension of_size(Index size);
};

/// A list of indices as extract and assign take it.
struct Selection {
  enum class Kind : std::uint8_t { all, slice, on_host, on_device, single };

  Kind kind = Kind::all;
  Index first = 0;  // Of a slice, or the single index.
  Index step = 1;
  std::vector<Index> items = {};
  Dimension positions = {};  // Within the list.
};

struct Operand {
  Table stored;
  Form form = Form::automatic;
  bool transposed = false;
  std::optional<Role> same_as = {};  // The earlier role that has this very object.

  [[nodiscard]] Table as_read() const { return transposed ? test::transposed(stored) : stored; }
};

struct Case {
  std::uint64_t seed = 0;
  Mode mode{};
  Accumulate accumulator = Accumulate::no;
  Space space = Space::plain;
  Descriptor descriptor;
  std::array<Operand, kRoles> operands;
  Selection rows;
  Selection columns;  // A vector's indices are columns.
  Index k = 0;        // A diagonal, a threshold or a constant.
  bool has_long_row = false;

  [[nodiscard]] Shape output_shape() const { return operands[kC].stored.shape; }
};

/// Everything about the case, on a few lines.
std::string describe(const Case& drawn);

}  // namespace rig::test
