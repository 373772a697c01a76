// y = alpha A x + beta y, as a pull and a pass over y.
#pragma once

#include "graphblas/blas/analysis.hpp"
#include "graphblas/blas/arrays.hpp"
#include "graphblas/operations/pull.hpp"

namespace rig::detail {

/// A plan to keep for as long as a captured graph may use it, or null. Unless A is borrowed, its rows must be
/// sorted. A copy of the values is taken only if it leaves room for a transpose. Allocates, and
/// waits.
SharedPlan lasting_plan(const SparseOperand& A, const Type& sum, blas::Reduction reduction);

/// Everything that the product needs besides its vectors.
class VectorProduct {
 public:
  /// Allocates, and may wait. The plan may be null.
  VectorProduct(SparseOperand A, const Type& sum, blas::Reduction reduction, SharedPlan copy);

  /// The vectors are from read_vector. It neither allocates nor waits. Calls share scratch, so they must come in turn.
  void run(double alpha, const StridedMatrix& x, double beta, const StridedMatrix& y) const;
  /// The same for a matrix from read_csr_offsets that goes by tiles, and an alpha that is not 0. It waits, and returns
  /// false, with y as it was, if a column is out of range.
  [[nodiscard]] bool run_checking(double alpha, const StridedMatrix& x, double beta, const StridedMatrix& y) const;

 private:
  void pull_into(const StridedMatrix& sums, const StridedMatrix& x, bool* strays = nullptr) const;

  SparseOperand A_;
  blas::Reduction reduction_;
  SharedPlan copy_;
  PullPlan plan_;
  Values sums_;
  Presence occupied_;
  Array<Word> marks_;  // Where the kernel reports the rows that have a sum.
};

}  // namespace rig::detail
