#include "graphblas/blas/linear_operator.hpp"

#include <mutex>
#include <optional>

#include "graphblas/blas/arithmetic.hpp"
#include "graphblas/blas/copies.hpp"
#include "graphblas/blas/spmv.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/contents.hpp"
#include "kernels/portable/foreign.hpp"

namespace rig::detail {
namespace {

constexpr const char* kName = "LinearOperator";

Object upload_csr(const Context& context, RawCsr A) {
  Device& device = Device::of(context, kName);
  const Trace trace(kName, device);
  check_members("A", A);
  const auto upload = [&](RawArray& array, Offset count) {
    auto bytes = device.upload(static_cast<const std::byte*>(array.data), count * array.type->size);
    array.data = bytes;
    return bytes;
  };
  const auto offsets = upload(A.offsets, A.rows + 1);
  const auto indices = upload(A.indices, A.entries);
  const auto values = upload(A.values, A.entries);
  return merged_copy(context, Rank::matrix, A);
}

bool equals_identity(const Storage& A) {
  if (A.rows.size != A.columns.size || A.slots() < A.rows.size) return false;
  return tally<foreign::identity_score>(*A.device, A.slots(), A.walk(), A.values) == A.rows.size;
}

VectorProduct product_with(const Storage& A) {
  constexpr auto kPlus = blas::Reduction::plus;
  const Type& sum = sum_type({A.values.type});
  A.pattern->profile(*A.device);  // So that no product has to mark the rows that have entries.
  return {{A}, sum, kPlus, lasting_plan({A}, sum, kPlus)};
}

}  // namespace

struct AnyLinearOperator::State {
  State(Object object, const Storage& rows, blas::Symmetry promised)
      : matrix(std::move(object)),
        symmetry(promised),
        nnz(rows.slots()),
        identity(equals_identity(rows)),
        forward(product_with(rows)) {}

  Object matrix;
  blas::Symmetry symmetry;
  Index nnz;
  bool identity;

  // Guards what follows. The stream runs launches in order, so scratch is free again as soon as a call's are queued.
  std::mutex mutex;
  VectorProduct forward;
  std::optional<VectorProduct> backward;
};

AnyLinearOperator::AnyLinearOperator(const Context& context, const RawCsr& on_host, blas::Symmetry symmetry)
    : AnyLinearOperator(upload_csr(context, on_host), symmetry) {}

AnyLinearOperator::AnyLinearOperator(const Object& matrix, blas::Symmetry symmetry) {
  const Trace trace(kName, Device::of(matrix.context(), kName));
  const Shape shape = matrix.shape();
  check_extents("A", shape);
  if (symmetry == blas::Symmetry::symmetric && shape.rows != shape.columns) {
    throw DimensionMismatch(fmt::format("{}: A is {}, so it cannot be symmetric", kName, describe(shape)));
  }
  Object own = matrix;
  const Storage rows = to_csr(own.ensure_contents().materialised());
  state_ = std::make_shared<State>(std::move(own), rows, symmetry);
}

const Object& AnyLinearOperator::matrix() const { return state_->matrix; }

Index AnyLinearOperator::nnz() const { return state_->nnz; }

bool AnyLinearOperator::is_identity() const { return state_->identity; }

blas::Symmetry AnyLinearOperator::symmetry() const { return state_->symmetry; }

void AnyLinearOperator::multiply(const char* name, bool transposed, double alpha, RawVector x, double beta,
                                 RawVector y) const {
  State& state = *state_;
  Device& device = Device::of(state.matrix.context());
  const Trace trace(name, device);
  const Shape shape = Operand{&state.matrix, transposed}.shape();
  require_fit(shape.columns == x.size, transposed ? "A'" : "A", shape, "x", shape_of(x));
  require_fit(shape.rows == y.size, transposed ? "A'" : "A", shape, "y", shape_of(y));
  const StridedMatrix in = read_vector(device, "x", x);
  const StridedMatrix out = read_vector(device, "y", y);

  const std::scoped_lock lock(state.mutex);
  if (!transposed || state.symmetry == blas::Symmetry::symmetric) {
    state.forward.run(alpha, in, beta, out);
    return;
  }
  if (!state.backward)
    state.backward = product_with(to_csr(state.matrix.contents()->materialised_transpose(/*with_values=*/true)));
  state.backward->run(alpha, in, beta, out);
}

}  // namespace rig::detail
