// SuiteSparse:GraphBLAS on all the host's cores, with its built-in kernels.
#pragma once

#include <complex>  // Before GraphBLAS.h, which version 7 needs wrapped.
extern "C" {
#include <GraphBLAS.h>
}

#include <functional>
#include <memory>

#include "benchmarks/inputs.hpp"

namespace rig::bench::suitesparse {

void check(GrB_Info info);

using MatrixHandle = std::shared_ptr<std::remove_pointer_t<GrB_Matrix>>;

/// Of floats, stored by row. A vector is a matrix of one column.
MatrixHandle empty(Index rows, Index columns);
MatrixHandle copy_of(const Matrix<float>& A);
MatrixHandle copy_of(const Vector<float>& full);

/// The median time of a call that fills `result`, which starts out empty each time. It includes any deferred work.
double time_into(MatrixHandle& result, Index rows, Index columns, const std::function<GrB_Info(GrB_Matrix)>& call,
                 int runs);

/// The median time of SuiteSparse's product of A and x. Throws unless it agrees with y.
double time_mxv(const Matrix<float>& A, const Vector<float>& x, const Vector<float>& y, int runs);

/// Whether the two have as many entries, and the same product with a random vector.
bool agrees(const Matrix<float>& ours, const MatrixHandle& theirs);

}  // namespace rig::bench::suitesparse
