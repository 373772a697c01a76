// Describes a run-time operator to the core, as graphblas/typed/describe.hpp describes a C++ one.
#pragma once

#include "graphblas/dynamic/loops.hpp"

namespace rig::detail::dynamic {

/// Whether a product's multiply takes the vector first, as it does in vxm and propagate.
enum class Order : std::uint8_t { matrix_first, vector_first };

/// Converts to an Operator. It refers to what it is made from.
class RIG_EXPORT Described {
 public:
  /// For Job::map, test, combine, fold or order.
  Described(Job job, const Function& function);
  /// For Job::combine, reduce or scan; or for Job::mxv, as the semiring of a reduction by rows.
  Described(Job job, const Monoid& add);
  /// For Job::mxv or mxm; or with the vector first, for sweep or peel.
  Described(Job job, const Semiring& semiring, Order order = Order::matrix_first);
  /// For Job::propagate. `priority` may be null. Throws InvalidValue for a built-in monoid that is not idempotent.
  Described(const Semiring& semiring, const Function* priority);

  Described(const Described&) = delete;
  Described(Described&&) = delete;
  Described& operator=(const Described&) = delete;
  Described& operator=(Described&&) = delete;
  ~Described() = default;

  operator const Operator&() const { return operator_; }

 private:
  void describe(Job job, Instance instance, const Loops& loops);
  void describe_product(Job job);

  Algebra algebra_;
  std::optional<Function> first_;  // What `algebra_` may point to.
  std::optional<Monoid> monoid_;
  Instance instance_ = {};
  Operator operator_ = {};
};

}  // namespace rig::detail::dynamic
