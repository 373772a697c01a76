// The semirings that graph algorithms spend their time in keep the templates' loops. Those make one pass over the
// terms, and in mxv were measured at 1.5 to 2 times the speed of the loops on blocks. Each takes seconds to compile.
#include "graphblas/dynamic/loops.hpp"
#include "graphblas/operators.hpp"
#include "graphblas/typed/describe.hpp"

namespace rig::detail::dynamic {
namespace {

/// A semiring whose multiply takes the matrix first. It has the loops of mxv, and with kForMxm those of mxm too.
template <template <class> class Add, template <class> class Multiply, class T, bool kForMxm = false>
void use_loops(Operator& product) {
  static constexpr auto kProduct = adapt_semiring<T, T, InOrder>(semiring(Add<T>{}, Multiply<T>{}));
  if (product.job == Job::mxv) product.loops = for_mxv(kProduct).loops;
  else if constexpr (kForMxm) product.loops = for_mxm(kProduct).loops;
  else return;
  product.host_state = &kProduct;
}

struct Common {
  OpCode add;
  OpCode multiply;
  TypeCode type;
  void (*use)(Operator& product);
};

/// Each multiply here commutes, but for `first` and `second`, which turn into each other.
constexpr std::array kCommon{
    Common{OpCode::plus, OpCode::times, TypeCode::float32, use_loops<Plus, Times, float, true>},
    Common{OpCode::plus, OpCode::times, TypeCode::float64, use_loops<Plus, Times, double, true>},
    Common{OpCode::plus, OpCode::times, TypeCode::int64, use_loops<Plus, Times, std::int64_t, true>},
    Common{OpCode::plus, OpCode::second, TypeCode::float32, use_loops<Plus, Second, float>},
    Common{OpCode::plus, OpCode::second, TypeCode::float64, use_loops<Plus, Second, double>},
    Common{OpCode::min, OpCode::second, TypeCode::int32, use_loops<Min, Second, std::int32_t>},
    Common{OpCode::logical_or, OpCode::logical_and, TypeCode::boolean, use_loops<LogicalOr, LogicalAnd, bool>},
    Common{OpCode::logical_or, OpCode::pair, TypeCode::boolean, use_loops<LogicalOr, Pair, bool>}};

}  // namespace

void use_typed_loops(Operator& product, const Algebra& algebra) {
  const Monoid& add = *algebra.add;
  std::optional<OpCode> multiply = algebra.function->code;
  if (algebra.swapped && multiply == OpCode::first) multiply = OpCode::second;
  else if (algebra.swapped && multiply == OpCode::second) multiply = OpCode::first;
  for (const Common& common : kCommon) {
    if (add.op.code == common.add && multiply == common.multiply && add.domain().type->code == common.type &&
        algebra.function->result == add.op.result)
      common.use(product);
  }
}

}  // namespace rig::detail::dynamic
