// Between a vector and a diagonal of a matrix.
#pragma once

#include <utility>

#include "graphblas/core/object.hpp"
#include "graphblas/storage/indices.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail {

class Diagonal {
 public:
  Diagonal(Operand A, Index k);

  /// Of the result.
  [[nodiscard]] Shape shape() const;
  /// The result's entries, in order, that come from a block of A which begins at this row or index.
  [[nodiscard]] std::pair<Cells, Values> take(Storage source, Index first) const;

 private:
  Shape from_;
  Cell corner_{};
};

}  // namespace rig::detail
