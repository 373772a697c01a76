// rigblas: GraphBLAS on NVIDIA GPUs and on the CPU. This header brings in all of it.
#pragma once

#include "graphblas/algorithms/bfs.hpp"
#include "graphblas/algorithms/pagerank.hpp"
#include "graphblas/algorithms/triangle_count.hpp"
#include "graphblas/context.hpp"
#include "graphblas/descriptor.hpp"
#include "graphblas/elementwise.hpp"
#include "graphblas/errors.hpp"
#include "graphblas/indexing.hpp"
#include "graphblas/io/generate.hpp"
#include "graphblas/matrix.hpp"
#include "graphblas/operators.hpp"
#include "graphblas/products.hpp"
#include "graphblas/reductions.hpp"
#include "graphblas/scalar.hpp"
#include "graphblas/user_code.hpp"
#include "graphblas/vector.hpp"
