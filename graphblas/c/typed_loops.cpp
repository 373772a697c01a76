// The semirings that get the CPU's typed loops: those that graph algorithms spend their time in. Each costs seconds to
// compile.
#include "graphblas/c/describe.hpp"
#include "graphblas/operators.hpp"

namespace rig::detail::c {
namespace {

struct Common {
  const Type* monoid;
  const Type* multiply;
  Operator mxv;
  Operator vxm;
  Operator mxm;
};

template <class ValueArgument>
Common common(const ValueArgument& ring) {
  using T = typename decltype(ring.add)::Value;
  const auto in_order = adapt_semiring<T, T, InOrder>(ring);
  const auto swapped = adapt_semiring<T, T, Swapped>(ring);
  using Typed = std::remove_const_t<decltype(in_order)>;
  const auto without_state = [](Operator described) {
    described.state = nullptr;
    return described;
  };
  return {&type_of<typename Typed::Add>, &type_of<decltype(Typed::multiply)>, without_state(for_mxv(in_order)),
          without_state(for_mxv(swapped)), without_state(for_mxm(in_order))};
}

}  // namespace

const Operator* typed_product(Job job, bool swapped, const Type* monoid, const Type* multiply) {
  static const std::array rings{common(plus_times<float>),
                                common(plus_times<double>),
                                common(plus_second<float>),
                                common(plus_first<double>),
                                common(plus_pair<std::int64_t>),
                                common(min_plus<double>),
                                common(min_first<std::int32_t>),
                                common(or_and<bool>),
                                common(semiring(logical_or<bool>, pair<bool>))};
  for (const Common& ring : rings) {
    if (ring.monoid != monoid || ring.multiply != multiply) continue;
    return job == Job::mxm ? &ring.mxm : swapped ? &ring.vxm : &ring.mxv;
  }
  return nullptr;
}

}  // namespace rig::detail::c
