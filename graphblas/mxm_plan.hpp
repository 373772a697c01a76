// mxm in two phases, for operands whose values change while their structure stays.
#pragma once

#include "graphblas/elementwise.hpp"
#include "graphblas/matrix.hpp"

namespace rig {
namespace detail {

struct PlanStructures {
  Matrix<bool> left;
  Matrix<bool> right;
  Matrix<bool> result;
};

}  // namespace detail

/// The structure of a product, and those of the operands that it was made for, whose index arrays it shares.
class MxmPlan {
 public:
  explicit MxmPlan(detail::PlanStructures structures) : object_(std::move(structures)) {}

  /// True wherever the product has an entry.
  [[nodiscard]] const Matrix<bool>& structure() const { return object_.result; }
  [[nodiscard]] Index nvals() const { return object_.result.nvals(); }

 private:
  friend struct detail::Access;
  detail::PlanStructures object_;
};

/// Finds the structure of A * B. It waits for the device, and throws OutOfMemory, with the size, if that cannot fit.
template <detail::AnyMatrix Left, detail::AnyMatrix Right>
[[nodiscard]] MxmPlan mxm_symbolic(const Left& A, const Right& B, const Descriptor& descriptor = {}) {
  using namespace detail;
  PlanStructures plan{apply(A, one<bool>), apply(B, one<bool>), Matrix<bool>(0, 0, operand_of(A).object->context())};
  experimental::pin_layout(plan.result, Layout::sparse);
  core::mxm_symbolic({.object = &Access::object(plan.result), .adopts = true}, operand_of(plan.left),
                     operand_of(plan.right), descriptor);
  return MxmPlan(std::move(plan));
}

/// mxm(A, B, semiring) on the plan's structure, which the result shares. Throws InvalidValue if A or B has another
/// structure than the plan was made for. It waits to check that for an operand that does not share the planned one's
/// arrays, and for hypersparse ones.
template <detail::AnyMatrix Left, detail::AnyMatrix Right, class Semiring>
auto mxm_numeric(const MxmPlan& plan, const Left& A, const Right& B, const Semiring& semiring,
                 const Descriptor& descriptor = {}) {
  using namespace detail;
  const PlanStructures& structures = Access::object(plan);
  const Planned planned{&Access::object(structures.left), &Access::object(structures.right),
                        &Access::object(structures.result)};
  const auto product = adapt_semiring<ValueOf<Left>, ValueOf<Right>, InOrder>(semiring);
  return request<typename decltype(product)::Result, Rank::matrix>(
      [product, planned, descriptor, left = operand_of(A), right = operand_of(B)](const Output& C) {
        core::mxm_numeric(C, planned, left, right, for_mxm(product), descriptor);
      });
}

}  // namespace rig
