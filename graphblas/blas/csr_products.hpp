// The three products, on a matrix that is checked by this call or was by an Analysis. Each first checks the shapes and
// the dense arguments. Errors name the operation that this thread is tracing.
#pragma once

#include <functional>

#include "graphblas/blas/analysis.hpp"
#include "graphblas/blas/arrays.hpp"

namespace rig::detail {

struct CsrArgument {
  RawCsr view;  // Its members have been checked.
  /// The matrix that the view's arrays describe, or its transpose.
  std::function<SparseOperand(bool transposed)> read;
  blas::Reduction reduction = blas::Reduction::plus;
  /// Whether an Analysis has checked the arrays.
  bool checked = false;
  /// If so, it gives the plan, or null, for the products of a vector with what `read` gave.
  std::function<SharedPlan(const SparseOperand& matrix, const Type& sum)> plan = {};

  /// An argument whose arrays are checked when it is read.
  static CsrArgument unchecked(Device& device, std::string_view name, const RawCsr& A, bool with_values = true) {
    check_members(name, A, with_values);
    return {.view = A, .read = [&device, name, A, with_values](bool transposed) {
              const SparseOperand stored = read_csr(device, name, A, with_values);
              return transposed ? transpose(stored) : stored;
            }};
  }
};

void csr_spmv(Device& device, double alpha, const CsrArgument& A, RawVector x, double beta, RawVector y);
void csr_spmm(Device& device, double alpha, const CsrArgument& A, const RawDense& X, double beta, const RawDense& Y);
void csr_sddmm(Device& device, double alpha, const RawDense& A, const RawDense& B, double beta, const CsrArgument& C,
               RawVector result);

}  // namespace rig::detail
