// Whole matrices and vectors from and to the usual arrays on the host, with indices of 64 bits.
#pragma once

#include <array>
#include <functional>

#include "graphblas/core/object.hpp"
#include "graphblas/errors.hpp"

namespace rig::detail {

/// A line is a row or, `by_column`, a column. A vector is one row.
///
/// | Form        | Its parts beside the values                              | A value for each |
/// | hypersparse | `lines`, rising; `offsets` for those lines; `indices`    | index            |
/// | compressed  | `offsets` for every line; `indices`                      | index            |
/// | bitmap      | `present`: a byte for each position, which is 0 or 1     | position         |
/// | full        |                                                          | position         |
struct HostArrays {
  enum class Form : std::uint8_t { hypersparse, compressed, bitmap, full };
  enum class Part : std::uint8_t { offsets, lines, indices, present, values };
  static constexpr std::array kParts{Part::offsets, Part::lines, Part::indices, Part::present, Part::values};
  struct Block {
    void* data = nullptr;
    std::uint64_t bytes = 0;
  };

  Form form;
  bool by_column = false;
  bool iso = false;                // There is one value, which stands for all.
  bool seeks_iso = false;          // Values that are given one by one, and turn out all equal, are stored once.
  std::uint64_t listed_lines = 0;  // Of a hypersparse form.
  std::uint64_t entries = 0;       // Only a bitmap need be given with it.
  bool sorted = true;              // The indices are known to rise within each line.
  std::array<Block, kParts.size()> blocks = {};

  Block& operator[](Part part) { return blocks.at(static_cast<std::size_t>(part)); }
  const Block& operator[](Part part) const { return blocks.at(static_cast<std::size_t>(part)); }
  template <class T>
  [[nodiscard]] T* items(Part part) const {
    return static_cast<T*>((*this)[part].data);
  }
};

/// Arrays that are long enough, but contradict themselves.
class RIG_EXPORT MalformedArrays : public InvalidValue {
 public:
  using InvalidValue::InvalidValue;
};

namespace core {

/// Checks everything, and sets `entries` and `sorted` to what it finds. Throws InvalidValue if a block is too short,
/// and otherwise IndexOutOfBounds or MalformedArrays. Rows that are in order take no sort, unless the columns are
/// hypersparse.
RIG_EXPORT Object from_arrays(const Type& type, Shape shape, const Context& context, HostArrays& arrays);

/// Returns room for so many items of a part, or throws.
using PlacePart = std::function<HostArrays::Block(HostArrays::Part part, std::uint64_t count, std::size_t item_bytes)>;

/// In the form and orientation that `arrays` has, and sorted. It stays `iso` only if is_iso(A). A hypersparse form
/// lists no empty line, and a bitmap has zeros for the absent values. Throws InvalidValue if A does not fill a full
/// form.
RIG_EXPORT void to_arrays(const Object& A, HostArrays& arrays, const PlacePart& place);

/// Whether there are entries, and one stored value for them all.
RIG_EXPORT bool is_iso(const Object& A);

}  // namespace core
}  // namespace rig::detail
