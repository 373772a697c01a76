#include "graphblas/operations/dot.hpp"
#include "graphblas/operations/mxm_full.hpp"
#include "graphblas/operations/operation.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"

namespace rig::detail {

void core::mxm(const Output& C, Operand A, Operand B, const Operator& ring, const Descriptor& /*descriptor*/) {
  Operation operation("mxm", C, {A.object, B.object}, &ring);
  Device& device = operation.device();
  operation.require(A.shape().columns == B.shape().rows, "A", A.shape(), "B", B.shape());
  operation.expect({Rank::matrix, A.shape().rows, B.shape().columns});
  if (mxm_with_full_operand(operation, A, B, ring)) return;
  Filter& mask = operation.mask();
  if (!mask.selects()) throw InvalidValue("mxm: this release needs a mask that is not complemented");

  const Storage left = operation.read(A, {ring.reads(0)});
  const Storage right = operation.read({B.object, !B.transposed}, {ring.reads(1)});
  const Axis rows = common_axis(device, {&left.rows, mask.rows()});
  const Axis inner = common_axis(device, {&left.columns, &right.columns});
  const Axis columns = common_axis(device, {&right.rows, mask.columns()});
  mask.relabel(rows, columns);
  operation.write(dot(to_sparse(*mask.structure), relabel(left, rows, inner), relabel(right, columns, inner), ring),
                  {.masked = true});
}

}  // namespace rig::detail
