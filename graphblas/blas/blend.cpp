#include "graphblas/blas/blend.hpp"

#include <functional>

#include "graphblas/runtime/launch.hpp"
#include "kernels/portable/foreign.hpp"

namespace rig::detail {
namespace {

/// For a matrix that has elements.
const void* end_of(const StridedMatrix& X) {
  return X.view().values.bytes(X.view().slot(X.rows - 1, X.columns - 1) + 1);
}

}  // namespace

bool prepare_sums_in(Device& device, const StridedMatrix& out, const Type& sum, double beta, const StridedMatrix& X) {
  // Even if this call has no use for it: a later one, whose vectors do not overlap, must not compile.
  if (out.columns == 1) load_for_each<foreign::zero_unoccupied>(device);
  const std::less<> before;
  const bool overlap = before(X.data, end_of(out)) && before(out.data, end_of(X));
  if (beta != 0 || out.type->code != sum.code || overlap) return false;
  load_for_each<foreign::blend>(device);
  return true;
}

void blend(Device& device, double alpha, const StridedMatrix& sums, const Presence& occupied, double beta,
           const StridedMatrix& old, const StridedMatrix& out) {
  const bool sums_are_final = sums.data == out.data && alpha == 1;
  if (sums_are_final && !occupied) return;
  if (sums_are_final && out.columns == 1) {
    for_each<foreign::zero_unoccupied>(device, divide_up(out.rows, kWordBits), words_of(occupied), out.rows,
                                       out.view());
    return;
  }
  const bool by_column = out.column_stride > out.row_stride;
  const foreign::BlendArgs args{.sums = sums.view(),
                                .occupied = words_of(occupied),
                                .old = old.view(),
                                .out = out.view(),
                                .line = by_column ? out.rows : out.columns,
                                .by_column = by_column,
                                .sums_are_final = sums_are_final,
                                .in_double = sums.type->code == TypeCode::float64,
                                .alpha = alpha,
                                .beta = beta};
  for_each<foreign::blend>(device, out.rows * out.columns, args);
}

}  // namespace rig::detail
