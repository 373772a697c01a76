// Transposes, and the cache in which a matrix keeps its own.
#pragma once

#include <mutex>

#include "graphblas/storage/storage.hpp"

namespace rig::detail {

Storage transpose(const Storage& storage);

/// Belongs to one pattern with one array of values; copies of a matrix share it. Zombies are no part of it, so erasing
/// leaves it valid.
class TransposeCache {
 public:
  /// The transpose of `base`, without any zombies that a sparse `base` has. Its values are bare unless `with_values`.
  Storage get(const Storage& base, bool with_values);
  /// Whether `get` would have nothing to build.
  [[nodiscard]] bool ready(const Storage& base, bool with_values) const;
  void declare_symmetric(const Storage& base);

  void drop();
  [[nodiscard]] std::size_t bytes(const Storage& base) const;

 private:
  [[nodiscard]] bool is_own_transpose(const Storage& base, bool with_values) const;
  /// Null if `base` turns out to be symmetric.
  std::shared_ptr<Storage> build(const Storage& base);

  mutable std::mutex mutex_;
  bool symmetric_ = false;  // Values included.
  Cached<Storage> transpose_;
};

}  // namespace rig::detail
