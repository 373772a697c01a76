// Sparse BLAS on the caller's own arrays and stream: dense results, in which a missing entry counts as zero.
#pragma once

#include "graphblas/blas/analysis.hpp"
#include "graphblas/blas/linear_operator.hpp"
#include "graphblas/blas/objects.hpp"
#include "graphblas/blas/products.hpp"
#include "graphblas/blas/views.hpp"
