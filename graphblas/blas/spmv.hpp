// y = alpha A x + beta y, as a pull and a pass over y.
#pragma once

#include "graphblas/blas/analysis.hpp"
#include "graphblas/blas/arrays.hpp"
#include "graphblas/operations/pull.hpp"

namespace rig::detail {

/// Everything that the product needs besides its vectors.
class VectorProduct {
 public:
  /// `often` requires sorted rows in the library's arrays, and vectors of their values' type. It looks for a plan.
  enum class Use : std::uint8_t { once, often };

  /// Allocates, and waits.
  VectorProduct(SparseOperand A, const Type& sum, Use use, blas::Reduction reduction = blas::Reduction::plus);

  /// The vectors are from read_vector. It neither allocates nor waits. Calls share scratch, so they must come in turn.
  void run(double alpha, const StridedMatrix& x, double beta, const StridedMatrix& y) const;

 private:
  SparseOperand A_;
  blas::Reduction reduction_;
  std::shared_ptr<const MxvPlan> copy_;
  PullPlan plan_;
  Values sums_;
  Presence occupied_;
  Array<Word> marks_;  // For the CPU's loop, which always reports the rows that have a sum.
};

}  // namespace rig::detail
