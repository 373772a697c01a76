#include "graphblas/blas/spmv.hpp"

#include "graphblas/blas/arithmetic.hpp"
#include "graphblas/blas/blend.hpp"
#include "graphblas/blas/csr_products.hpp"
#include "graphblas/blas/products.hpp"
#include "graphblas/errors.hpp"
#include "graphblas/operations/mxv_plan.hpp"
#include "graphblas/runtime/launch.hpp"

namespace rig::detail {
namespace {

template <class Semiring>
Operator for_pull(const Semiring& semiring) {
  return describe_product(Job::mxv, semiring, {.pull = cpu::pull<Semiring>});
}

Values values_of(const StridedMatrix& column) { return borrow({column.data, column.type}, column.rows); }

/// Whether a product goes by tiles, reads the caller's columns as they are, and gains by checking them on the way.
bool can_check_in_product(const Device& device, const RawCsr& A) {
  const Tuning& tuning = device.tuning();
  return device.runs_kernels() && !A.transposed && A.indices.type->size == sizeof(Column) && A.columns > 0 &&
         A.entries >= std::max(tuning.tiled_slots, tuning.checked_row * A.rows);
}

}  // namespace

SharedPlan lasting_plan(const SparseOperand& A, const Type& sum, blas::Reduction reduction) {
  constexpr int kTransposeBytes = 48;  // For each entry: the sort, and the result.
  Device& device = *A.storage.device;
  if (!may_have_plan(A.storage) || device.repeatable()) return nullptr;
  device.backend().refuse_capture("look for a plan");
  const Planning when{.products = core::kManyProducts, .borrowed = A.borrowed};
  SharedPlan plan;
  try {
    const KeepCaches keep;
    // A plan without values is too small to be in the way.
    const auto reserved = device.allocate_items(A.borrowed ? 0 : A.storage.slots(), kTransposeBytes);
    with_semiring(sum, reduction, A, [&](const auto& semiring) {
      plan = find_plan_now(A.storage, for_pull(semiring), sum, sum.size, when);
    });
  } catch (const OutOfMemory&) {
    device.chose(Path::no_plan, "it would leave too little room");
  }
  return plan;
}

VectorProduct::VectorProduct(SparseOperand A, const Type& sum, blas::Reduction reduction, SharedPlan copy)
    : A_(std::move(A)), reduction_(reduction), copy_(std::move(copy)), sums_{&sum, {}} {
  const Storage& matrix = A_.storage;
  if (matrix.slots() == 0) return;
  Device& device = *matrix.device;
  with_semiring(sum, reduction_, A_,
                [&](const auto& semiring) { plan_ = plan_pull(matrix, for_pull(semiring), A_.borrowed, copy_.get()); });
  sums_ = allocate_values(device, sum, matrix.rows.size);
  if (plan_.choice.marks_rows()) marks_ = allocate_marks(device, matrix.rows.size);
  occupied_ =
      plan_.choice.epilogue == Epilogue::marked_rows ? make_presence(marks_) : matrix.pattern->profile(device).occupied;
}

void VectorProduct::pull_into(const StridedMatrix& sums, const StridedMatrix& x, bool* strays) const {
  const PullVectors vectors{.x = values_of(in_base(x, A_.base)),
                            .y = values_of(sums),
                            .y_present = marks_,
                            .strays = strays,
                            .first_column = A_.base};
  with_semiring(*sums_.type, reduction_, A_,
                [&](const auto& semiring) { run_pull(A_.storage, plan_, vectors, for_pull(semiring)); });
}

bool VectorProduct::run_checking(double alpha, const StridedMatrix& x, double beta, const StridedMatrix& y) const {
  Device& device = *A_.storage.device;
  const StridedMatrix sums = packed(sums_, y.rows, 1);
  const auto strays = device.zeros<bool>(1);
  pull_into(sums, x, strays);
  if (device.read(strays.data())) return false;
  blend(device, alpha, sums, occupied_, beta, y, y);
  return true;
}

void VectorProduct::run(double alpha, const StridedMatrix& x, double beta, const StridedMatrix& y) const {
  const Storage& matrix = A_.storage;
  const Type& sum = *sums_.type;
  StridedMatrix sums{&sum};
  if (alpha != 0 && matrix.slots() > 0) {
    sums = prepare_sums_in(*matrix.device, y, sum, beta, x) ? y : packed(sums_, y.rows, 1);
    pull_into(sums, x);
  }
  const bool is_final = plan_.choice.epilogue == Epilogue::zeroed_rows && sums.data == y.data && alpha == 1;
  if (!is_final) blend(*matrix.device, alpha, sums, occupied_, beta, y, y);
}

void csr_spmv(Device& device, double alpha, const CsrArgument& A, RawVector x, double beta, RawVector y) {
  const Shape shape = shape_of(A.view);
  require_fit(shape.columns == x.size, "A", shape, "x", shape_of(x));
  require_fit(shape.rows == y.size, "A", shape, "y", shape_of(y));
  const StridedMatrix in = read_vector(device, "x", x);
  const StridedMatrix out = read_vector(device, "y", y);
  const Type& sum = sum_type({A.view.values.type, x.values.type, y.values.type});
  if (!A.checked && alpha != 0 && can_check_in_product(device, A.view)) {
    const VectorProduct product(read_csr_offsets(device, "A", A.view), sum, A.reduction, nullptr);
    if (product.run_checking(alpha, in, beta, out)) return;
    // Reading it in full names the bad column.
  }
  const SparseOperand matrix = A.read(A.view.transposed);
  VectorProduct(matrix, sum, A.reduction, A.checked ? A.plan(matrix, sum) : nullptr).run(alpha, in, beta, out);
}

void core::spmv(const Context& context, double alpha, const RawCsr& A, RawVector x, double beta, RawVector y) {
  Device& device = Device::of(context, "spmv");
  const Trace trace("spmv", device);
  csr_spmv(device, alpha, CsrArgument::unchecked(device, "A", A), x, beta, y);
}

}  // namespace rig::detail
