#include "graphblas/blas/analysis.hpp"

#include <map>
#include <mutex>
#include <optional>

#include "graphblas/blas/csr_products.hpp"
#include "graphblas/blas/spmv.hpp"
#include "graphblas/errors.hpp"
#include "graphblas/runtime/workspace.hpp"

namespace rig {
namespace detail {
namespace {

/// Works out, for good, all that a product might ask of the pattern.
SparseOperand prepared(SparseOperand A) {
  if (A.storage.slots() == 0) return A;
  A.storage.pattern->profile(*A.storage.device);
  if (A.storage.device->runs_kernels()) A.storage.pattern->first_rows(*A.storage.device);
  A.storage.pattern->pin_row_index(*A.storage.device);
  return A;
}

SparseOperand with_values(SparseOperand A, RawVector values) {
  (A.by_slot.type != nullptr ? A.by_slot : A.storage.values) = borrow(values.values, values.size);
  return A;
}

}  // namespace
}  // namespace detail

struct blas::Analysis::State {
  /// Whether it is transposed, the types of the values and the sums, and the reduction.
  using PlanKind = std::tuple<bool, detail::TypeCode, detail::TypeCode, Reduction>;

  State(Context where, detail::SparseOperand checked) : context(std::move(where)), stored(std::move(checked)) {}

  /// Calls product(device, argument) with the workspace in use.
  template <class Product>
  void run(const char* operation, const char* name, detail::RawCsr view, detail::RawVector values, bool needs_values,
           Reduction reduction, const Product& product) {
    using namespace detail;
    Device& device = Device::of(context, operation);
    const Trace trace(operation, device);
    if (values.size != view.entries && (needs_values || values.size != 0)) {
      throw DimensionMismatch(
          fmt::format("{}: {} has {} entries but {} values", operation, name, view.entries, values.size));
    }
    if (reduction > Reduction::max)
      throw InvalidValue(fmt::format("{}: {} is no Reduction", operation, static_cast<int>(reduction)));
    if (needs_values) read_vector(device, name, values);
    view.values = values.values;
    const auto read = [&](bool transposed) {
      if (transposed && !by_column) {
        const Workspace::Use not_scratch(nullptr);
        by_column = prepared(transpose(stored));
      }
      return with_values(transposed ? *by_column : stored, values);
    };
    const auto plan = [&](const SparseOperand& matrix, const Type& sum) {
      const PlanKind kind{view.transposed, values.values.type->code, sum.code, reduction};
      const Workspace::Use not_scratch(nullptr);
      if (!plans.contains(kind)) plans.emplace(kind, lasting_plan(matrix, sum, reduction));
      return plans.at(kind);
    };
    const std::scoped_lock lock(mutex);
    const Workspace::Use use(&workspace);
    product(device,
            CsrArgument{.view = view, .read = read, .reduction = reduction, .checked = true, .plan = std::ref(plan)});
  }

  Context context;
  detail::SparseOperand stored;

  // Guards what follows. The stream runs launches in order, so scratch is free again as soon as a call's are queued.
  std::mutex mutex;
  std::optional<detail::SparseOperand> by_column;
  std::map<PlanKind, detail::SharedPlan> plans;
  detail::Workspace workspace;
};

blas::Analysis::Analysis(const Context& context, const detail::RawCsr& A) : view_(A) {
  detail::Device& device = detail::Device::of(context, "Analysis");
  const detail::Trace trace("Analysis", device);
  state_ = std::make_shared<State>(context, detail::prepared(read_csr(device, "A", A, /*with_values=*/false)));
}

const Context& blas::Analysis::context() const { return state_->context; }

namespace detail {

void AnalysedProducts::spmv(double alpha, const blas::Analysis& A, RawVector values, RawVector x, double beta,
                            RawVector y, blas::Reduction reduction) {
  A.state_->run("spmv", "A", A.view_, values, /*needs_values=*/true, reduction,
                [&](Device& device, const CsrArgument& matrix) { csr_spmv(device, alpha, matrix, x, beta, y); });
}

void AnalysedProducts::spmm(double alpha, const blas::Analysis& A, RawVector values, const RawDense& X, double beta,
                            const RawDense& Y, blas::Reduction reduction) {
  A.state_->run("spmm", "A", A.view_, values, /*needs_values=*/true, reduction,
                [&](Device& device, const CsrArgument& matrix) { csr_spmm(device, alpha, matrix, X, beta, Y); });
}

void AnalysedProducts::sddmm(double alpha, const RawDense& A, const RawDense& B, double beta, const blas::Analysis& C,
                             RawVector values, RawVector result, blas::Reduction reduction) {
  C.state_->run(
      "sddmm", "C", C.view_, values, /*needs_values=*/beta != 0, reduction,
      [&](Device& device, const CsrArgument& matrix) { csr_sddmm(device, alpha, A, B, beta, matrix, result); });
}

}  // namespace detail
}  // namespace rig
