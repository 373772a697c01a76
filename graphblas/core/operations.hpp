// The operations as the compiled library offers them to every front end.
#pragma once

#include <span>

#include "graphblas/blas/views.hpp"
#include "graphblas/core/object.hpp"
#include "graphblas/core/operator.hpp"
#include "graphblas/core/propagate_options.hpp"
#include "graphblas/lists.hpp"
#include "graphblas/mask.hpp"

namespace rig {

struct SampleOptions {
  std::uint64_t seed = 0;
  bool replace = false;   ///< Whether an entry may be drawn again. The result holds it once.
  bool weighted = false;  ///< Whether an entry's chance is in proportion to its value.
};

}  // namespace rig

namespace rig::detail {

/// The left side of an assignment.
struct Output {
  Object* object;
  bool adopts = false;  // A plain `=`: the object takes the result's shape and context.
  MaskOperand mask = {};
  const Operator* accumulator = nullptr;  // Described for Job::combine.
  bool replace = false;
};

/// One value: on the host, or in a Scalar.
struct Constant {
  const Type* type;
  const void* value;
  const Object* scalar;
};

/// The part of the output that an assignment writes.
struct Placement {
  IndexList rows = all;
  IndexList columns = all;
  bool mask_covers_region = false;
};

/// The structures that an MxmPlan holds.
struct Planned {
  const Object* left;
  const Object* right;
  const Object* result;
};

namespace core {

// In these four `semiring` is described for Job::mxv, and `add` is its monoid described for Job::combine.

RIG_EXPORT void mxv(const Output& w, Operand A, const Object& u, const Operator& semiring, const Operator& add,
                    const Descriptor& descriptor);
/// It runs as A' u, so the semiring has its operands swapped.
RIG_EXPORT void vxm(const Output& w, const Object& u, Operand A, const Operator& semiring, const Operator& add,
                    const Descriptor& descriptor);
/// The semiring's multiply returns its first operand.
RIG_EXPORT void reduce_rows(const Output& w, Operand A, const Operator& semiring, const Descriptor& descriptor);
RIG_EXPORT void reduce_columns(const Output& w, Operand A, const Operator& semiring, const Descriptor& descriptor);

/// `spread` describes a Spread; `semiring` and `add` describe its Product as for vxm.
RIG_EXPORT void propagate(const Output& w, Operand start, Operand A, const Operator& spread, const Operator& semiring,
                          const Operator& add, const PropagateOptions& options, const Holding& holding,
                          const Descriptor& descriptor);
/// In these two `semiring` is described for the job of that name, and has its operands swapped as for vxm.
RIG_EXPORT void sweep(const Output& w, Operand start, Operand order, Operand A, const Operator& semiring);
/// `product` and `add` describe the same as for vxm.
RIG_EXPORT void peel(const Output& w, Operand start, Operand A, const Operator& semiring, const Operator& product,
                     const Operator& add);
inline constexpr Index kManyProducts = Index{1} << 30;
/// `semiring` stands in for those of the products, and takes a vector of its own result's type.
RIG_EXPORT bool plan_mxv(Operand A, const Operator& semiring, int sum_bytes, bool with_values, Index products);
RIG_EXPORT void mxm(const Output& C, Operand A, Operand B, const Operator& semiring, const Descriptor& descriptor);
RIG_EXPORT void mxm_symbolic(const Output& C, Operand A, Operand B, const Descriptor& descriptor);
RIG_EXPORT void mxm_numeric(const Output& C, const Planned& plan, Operand A, Operand B, const Operator& semiring,
                            const Descriptor& descriptor);
/// Makes `w` a vector whose sum is that of A * B under w's mask.
RIG_EXPORT void partial_sums_of_product(const Output& w, Operand A, Operand B, const Operator& semiring);
RIG_EXPORT void kronecker(const Output& C, Operand A, Operand B, const Operator& op);

RIG_EXPORT void ewise_add(const Output& C, Operand A, Operand B, const Operator& op);
RIG_EXPORT void ewise_mult(const Output& C, Operand A, Operand B, const Operator& op);
RIG_EXPORT void ewise_union(const Output& C, Operand A, Constant a, Operand B, Constant b, const Operator& op);

/// Scalars among the operands stand for their value at every entry, and vectors along an axis for theirs at its row or
/// column. The others have one structure.
RIG_EXPORT void apply(const Output& C, std::span<const Operand> operands, const Operator& op);
/// Keeps entries of the first operand that gives the structure.
RIG_EXPORT void select(const Output& C, std::span<const Operand> operands, const Operator& predicate);
RIG_EXPORT void erase_if(Object& C, std::span<const Operand> operands, const Operator& predicate);

RIG_EXPORT void reduce(const Output& s, Operand A, const Operator& add, const Descriptor& descriptor);
RIG_EXPORT void scatter(const Output& w, const Object& u, const IndexList& targets, Index size,
                        const Operator& semiring, const Descriptor& descriptor);
RIG_EXPORT void sort_order(const Output& w, const Object& u);

/// `order` is described for Job::order, and says whether its first operand comes before its second.
RIG_EXPORT void top_k(const Output& C, Operand A, Index k, const Operator& order);
/// The column of each row's first entry in that order.
RIG_EXPORT void best_columns(const char* name, const Output& w, Operand A, const Operator& order);
/// Each row's entries in that order, moved to its first columns: their values, and the columns that they came from.
/// Neither output may be A.
RIG_EXPORT void sort_rows(Object& values, Object& columns, Operand A, const Operator& order);
RIG_EXPORT void scan(const Output& C, Operand A, const Operator& add);
/// `order` is "greater" and `add` is plus, both on doubles.
RIG_EXPORT void sample_rows(const Output& C, Operand A, const IndexList& rows, Index k, const SampleOptions& options,
                            const Operator& order, const Operator& add);

/// Without a context it takes the output's, or for a plain `=` the default one.
RIG_EXPORT void iota(const Output& w, Index size, const Context* context);
RIG_EXPORT void indices_of(const Output& w, Operand A);
RIG_EXPORT void values_of(const Output& w, Operand A);

/// The tiles come row by row. A vector is a column.
RIG_EXPORT void concatenate(const Output& C, std::span<const Operand> tiles, Index tile_rows, Index tile_columns);
RIG_EXPORT void block_diagonal(const Output& C, std::span<const Operand> tiles);
/// Throws unless the counts are at least 0 and add up to the size.
RIG_EXPORT void check_split(const char* dimension, Index size, std::span<const Index> counts);

RIG_EXPORT void extract(const Output& C, Operand A, const IndexList& rows, const IndexList& columns);
RIG_EXPORT void assign(const Output& C, const Placement& placement, Operand A);
RIG_EXPORT void assign(const Output& C, const Placement& placement, Constant value);
/// A matrix from a vector, or a vector from a matrix.
RIG_EXPORT void diagonal(const Output& C, Operand A, Index k);
/// The entries keep their row-major order. The shape has as many positions as A, and at most 2^64 - 1.
RIG_EXPORT void reshape(const Output& C, Operand A, Shape shape);
RIG_EXPORT void resize(Object& C, Shape shape);

// For a vector, `rows` is ignored in the calls below.

/// Without `duplicates`, described for Job::fold, a position that is listed twice is an error.
RIG_EXPORT void build(Object& C, const IndexList& rows, const IndexList& columns, const List& values,
                      const Operator* duplicates);
RIG_EXPORT void build_pattern(Object& C, const IndexList& rows, const IndexList& columns, const void* value);
/// Sets the listed entries or, without values, erases them. Of two at one position the later wins.
RIG_EXPORT void update(Object& C, const IndexList& rows, const IndexList& columns, const List* values);

// Sparse BLAS: products on views, and the ways between views and objects.

RIG_EXPORT void spmv(const Context& context, double alpha, const RawCsr& A, RawVector x, double beta, RawVector y);
RIG_EXPORT void spmm(const Context& context, double alpha, const RawCsr& A, const RawDense& X, double beta,
                     const RawDense& Y);
RIG_EXPORT void sddmm(const Context& context, double alpha, const RawDense& A, const RawDense& B, double beta,
                      const RawCsr& C, RawVector result);

RIG_EXPORT Object copy_csr(const Context& context, Rank rank, const RawCsr& A);
/// For values of any type. `duplicates` is described for Job::fold.
RIG_EXPORT Object copy_csr(const Context& context, const RawCsr& A, const Operator& duplicates);
RIG_EXPORT Object copy_dense(const Context& context, Rank rank, const RawDense& A);
RIG_EXPORT RawCsr view_as_csr(const Object& object);
RIG_EXPORT const void* view_as_dense(const Object& object);

// Each compiles one of the kernels that would run this adapted operator.
RIG_EXPORT void check_product(const Type& product, const Type& left, const Type& right);
RIG_EXPORT void check_monoid(const Type& monoid, const Type& value);
RIG_EXPORT void check_call(const Type& call);

}  // namespace core
}  // namespace rig::detail
