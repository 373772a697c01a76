// spmm and sddmm on the caller's arrays: the library's own product, and a pass over the output.
#include "graphblas/blas/arithmetic.hpp"
#include "graphblas/blas/blend.hpp"
#include "graphblas/blas/products.hpp"

namespace rig::detail {

void core::spmm(const Context& context, double alpha, const RawCsr& A, const RawDense& X, double beta,
                const RawDense& Y) {
  Device& device = Device::of(context);
  const Trace trace("spmm", device);
  check_members("A", A);
  const StridedMatrix in = read_dense(device, "X", X);
  const StridedMatrix out = read_dense(device, "Y", Y);
  require_fit(shape_of(A).columns == X.rows, "A", shape_of(A), "X", shape_of(X));
  const Shape product{Rank::matrix, shape_of(A).rows, X.columns};
  require_fit(product == shape_of(Y), "the product", product, "Y", shape_of(Y));
  const SparseOperand stored = read_csr(device, "A", A);

  const Type& sum = sum_type({A.values.type, X.values.type, Y.values.type});
  if (alpha == 0 || A.entries == 0 || Y.columns == 0) {
    blend(device, alpha, {&sum}, nullptr, beta, out, out);
    return;
  }
  const SparseOperand left = A.transposed ? transpose(stored) : stored;
  const Presence occupied = left.storage.pattern->profile(device).occupied;
  const bool direct = prepare_sums_in(device, out, sum, beta, in);
  const Values scratch = direct ? Values{} : allocate_values(device, sum, Y.rows * Y.columns);
  const StridedMatrix sums = direct ? out : packed(scratch, Y.rows, Y.columns);
  with_plus_times(sum, left, [&](const auto& semiring) {
    detail::spmm(left.storage, in_base(in, left.base), sums, for_mxm(semiring));
  });
  blend(device, alpha, sums, occupied, beta, out, out);
}

void core::sddmm(const Context& context, double alpha, const RawDense& A, const RawDense& B, double beta,
                 const RawCsr& C, RawVector result) {
  Device& device = Device::of(context);
  const Trace trace("sddmm", device);
  const bool reads_values = beta != 0;
  check_members("C", C, reads_values);
  StridedMatrix by_row = read_dense(device, "A", A);
  StridedMatrix by_column = read_dense(device, "B", B).transposed();
  require_fit(A.columns == B.rows, "A", shape_of(A), "B", shape_of(B));
  const Shape product{Rank::matrix, A.rows, B.columns};
  require_fit(product == shape_of(C), "the product", product, "C", shape_of(C));
  if (result.size != C.entries) {
    throw DimensionMismatch(
        fmt::format("sddmm: C has {} entries but the result is of size {}", C.entries, result.size));
  }
  const StridedMatrix out = read_vector(device, "the result", result);
  const SparseOperand pattern = read_csr(device, "C", C, reads_values);
  if (C.transposed) std::swap(by_row, by_column);

  const Type& sum = sum_type({A.values.type, B.values.type, C.values.type, result.values.type});
  Values sums{&sum, {}};
  if (alpha != 0 && C.entries > 0 && A.columns > 0) {
    with_plus_times(sum, [&](const auto& semiring) {
      sums = detail::sddmm(pattern.storage.bare(), by_row, in_base(by_column, pattern.base), for_mxm(semiring));
    });
  }
  blend(device, alpha, packed(sums, C.entries, 1), nullptr, beta, packed(pattern.storage.values, C.entries, 1), out);
}

}  // namespace rig::detail
