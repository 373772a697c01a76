// spmm and sddmm on the caller's arrays: the library's own product, and a pass over the output.
#include "graphblas/blas/arithmetic.hpp"
#include "graphblas/blas/blend.hpp"
#include "graphblas/blas/csr_products.hpp"
#include "graphblas/blas/products.hpp"

namespace rig::detail {
namespace {

template <class Semiring>
Operator for_spmm(const Semiring& semiring) {
  return describe_product(Job::mxm, semiring, {.spmm = loop<Semiring, SpmmArgs, cpu::spmm<Semiring, false>>});
}

template <class Semiring>
Operator for_sddmm(const Semiring& semiring) {
  return describe_product(Job::mxm, semiring, {.sddmm = loop<Semiring, SddmmArgs, cpu::sddmm<Semiring>>});
}

}  // namespace

void csr_spmm(Device& device, double alpha, const CsrArgument& A, const RawDense& X, double beta, const RawDense& Y) {
  const StridedMatrix in = read_dense(device, "X", X);
  const StridedMatrix out = read_dense(device, "Y", Y);
  const Shape shape = shape_of(A.view);
  require_fit(shape.columns == X.rows, "A", shape, "X", shape_of(X));
  const Shape product{Rank::matrix, shape.rows, X.columns};
  require_fit(product == shape_of(Y), "the product", product, "Y", shape_of(Y));
  const bool has_terms = alpha != 0 && A.view.entries > 0 && Y.columns > 0;
  const SparseOperand left = A.read(has_terms && A.view.transposed);

  const Type& sum = sum_type({A.view.values.type, X.values.type, Y.values.type});
  if (!has_terms) {
    blend(device, alpha, {&sum}, nullptr, beta, out, out);
    return;
  }
  const Presence occupied = left.storage.pattern->profile(device).occupied;
  const bool direct = prepare_sums_in(device, out, sum, beta, in);
  const Values scratch = direct ? Values{} : allocate_values(device, sum, Y.rows * Y.columns);
  // A call that rounds its sums into Y still takes the scratch: one with another alpha is of its kind, and needs that.
  const bool rounds =
      alpha == 1 && spmm_rounds_to(*out.type, sum, in, device) && prepare_sums_in(device, out, *out.type, beta, in);
  const StridedMatrix sums = direct || rounds ? out : packed(scratch, Y.rows, Y.columns);
  with_semiring(sum, A.reduction, left,
                [&](const auto& semiring) { spmm(left.storage, in_base(in, left.base), sums, for_spmm(semiring)); });
  blend(device, alpha, sums, occupied, beta, out, out);
}

void csr_sddmm(Device& device, double alpha, const RawDense& A, const RawDense& B, double beta, const CsrArgument& C,
               RawVector result) {
  StridedMatrix by_row = read_dense(device, "A", A);
  StridedMatrix by_column = read_dense(device, "B", B).transposed();
  require_fit(A.columns == B.rows, "A", shape_of(A), "B", shape_of(B));
  const Shape product{Rank::matrix, A.rows, B.columns};
  require_fit(product == shape_of(C.view), "the product", product, "C", shape_of(C.view));
  const Offset entries = C.view.entries;
  if (result.size != entries)
    throw DimensionMismatch(fmt::format("sddmm: C has {} entries but the result is of size {}", entries, result.size));
  const StridedMatrix out = read_vector(device, "the result", result);
  const SparseOperand pattern = C.read(/*transposed=*/false);
  if (C.view.transposed) std::swap(by_row, by_column);

  const Type& sum = sum_type({A.values.type, B.values.type, C.view.values.type, result.values.type});
  Values sums{&sum, {}};
  if (alpha != 0 && entries > 0 && A.columns > 0) {
    with_semiring(sum, C.reduction, [&](const auto& semiring) {
      sums = sddmm(pattern.storage.bare(), by_row, in_base(by_column, pattern.base), for_sddmm(semiring));
    });
  }
  blend(device, alpha, packed(sums, entries, 1), nullptr, beta, packed(pattern.storage.values, entries, 1), out);
}

void core::spmm(const Context& context, double alpha, const RawCsr& A, const RawDense& X, double beta,
                const RawDense& Y) {
  Device& device = Device::of(context, "spmm");
  const Trace trace("spmm", device);
  csr_spmm(device, alpha, CsrArgument::unchecked(device, "A", A), X, beta, Y);
}

void core::sddmm(const Context& context, double alpha, const RawDense& A, const RawDense& B, double beta,
                 const RawCsr& C, RawVector result) {
  Device& device = Device::of(context, "sddmm");
  const Trace trace("sddmm", device);
  csr_sddmm(device, alpha, A, B, beta, CsrArgument::unchecked(device, "C", C, /*with_values=*/beta != 0), result);
}

}  // namespace rig::detail
