// A matrix or vector on a device, as operations pass it around: a cheap value that shares its buffers.
#pragma once

#include <cassert>
#include <limits>

#include "graphblas/storage/pattern.hpp"
#include "graphblas/storage/values.hpp"

namespace rig::detail {

inline constexpr Index kMaxDimension = Index{1} << 60;
/// The most rows or columns that can be stored. A larger dimension is always hypersparse.
inline constexpr Index kMaxExtent = std::numeric_limits<Column>::max();

/// A dimension. A hypersparse one has keys: the sorted indices that may be in use, which are stored by their position
/// in that list. Kernels therefore see 32-bit numbers whatever the size.
struct Axis {
  Index size = 0;
  Array<Index> keys = {};
  bool halo = false;  // The keys are those of a rank's halo, and stay however many entries there are.

  [[nodiscard]] bool hypersparse() const { return keys != nullptr; }
  [[nodiscard]] Index extent() const { return hypersparse() ? keys.size() : size; }
  [[nodiscard]] AxisView view() const { return {keys, extent()}; }
  operator AxisView() const { return view(); }
  friend bool operator==(const Axis& x, const Axis& y) { return x.size == y.size && x.keys.data() == y.keys.data(); }
};

/// | pattern | presence | layout                |
/// | yes     | no       | sparse                |
/// | yes     | yes      | sparse, with zombies  |
/// | no      | yes      | bitmap                |
/// | no      | no       | full                  |
///
/// Functions that take one expect no zombies and sorted rows, unless they say otherwise.
class Storage {
 public:
  Device* device = nullptr;
  Axis rows;
  Axis columns;
  std::shared_ptr<const Pattern> pattern;
  Presence presence;
  Values values;

  [[nodiscard]] bool dense() const { return !pattern; }
  [[nodiscard]] bool full() const { return dense() && !presence; }
  [[nodiscard]] bool has_zombies() const { return pattern && presence; }
  [[nodiscard]] bool sorted() const { return dense() || pattern->sorted(); }
  [[nodiscard]] bool hypersparse() const { return rows.hypersparse() || columns.hypersparse(); }

  [[nodiscard]] Offset slots() const { return dense() ? rows.extent() * columns.extent() : pattern->slots(); }
  /// The number of entries. It may wait for the device.
  [[nodiscard]] Offset count() const { return presence ? presence->count(*device) : slots(); }
  /// The same, or kUnknown rather than wait.
  [[nodiscard]] Offset known_count() const { return presence ? presence->known_count() : slots(); }

  /// Whether the two share their structure, so that their slots line up.
  [[nodiscard]] bool same_structure(const Storage& other) const {
    return rows == other.rows && columns == other.columns && pattern == other.pattern && presence == other.presence;
  }
  [[nodiscard]] Storage with(Values other) const {
    return {device, rows, columns, pattern, presence, std::move(other)};
  }
  [[nodiscard]] Storage with(Presence other) const {
    return {device, rows, columns, pattern, std::move(other), values};
  }
  /// The structure alone.
  [[nodiscard]] Storage bare() const { return with(Values{}); }

  /// For a kernel that goes by rows or searches them.
  [[nodiscard]] StructureView view() const {
    return {rows,
            columns,
            pattern ? pattern->offsets().data() : nullptr,
            pattern ? pattern->indices().data() : nullptr,
            words_of(presence),
            {}};
  }
  [[nodiscard]] StructureView search_view() const {
    assert(sorted());
    return view();
  }

  /// A view that keeps its row index alive.
  struct Walk {
    StructureView structure;
    RowIndex index;
    operator StructureView() const { return structure; }
  };
  /// For a kernel that goes by slots, and needs the row of each.
  [[nodiscard]] Walk walk() const {
    Walk walk{view(), {}};
    if (pattern && rows.extent() > 1 && slots() >= device->tuning().row_index_slots) {
      walk.index = pattern->row_index(*device);
      walk.structure.row_index = walk.index.view();
    }
    return walk;
  }

  [[nodiscard]] std::size_t bytes() const {
    return rows.keys.bytes() + columns.keys.bytes() + (pattern ? pattern->bytes() : 0) +
           (presence ? presence->words().bytes() : 0) + values.bytes.bytes();
  }
};

/// A bitmap or, without `presence`, full.
inline Storage dense_matrix(Device& device, Axis rows, Axis columns, Values values, Presence presence = nullptr) {
  return {.device = &device,
          .rows = std::move(rows),
          .columns = std::move(columns),
          .pattern = nullptr,
          .presence = std::move(presence),
          .values = std::move(values)};
}

inline Storage sparse_matrix(Device& device, Axis rows, Axis columns, std::shared_ptr<const Pattern> pattern,
                             Values values) {
  return {.device = &device,
          .rows = std::move(rows),
          .columns = std::move(columns),
          .pattern = std::move(pattern),
          .presence = nullptr,
          .values = std::move(values)};
}

// A vector is stored as one row.

inline Storage dense_vector(Device& device, Axis axis, Values values, Presence presence = nullptr) {
  return dense_matrix(device, {1}, std::move(axis), std::move(values), std::move(presence));
}

inline Storage sparse_vector(Device& device, Axis axis, std::shared_ptr<const Pattern> pattern, Values values) {
  return sparse_matrix(device, {1}, std::move(axis), std::move(pattern), std::move(values));
}

}  // namespace rig::detail
