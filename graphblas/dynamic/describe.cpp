#include "graphblas/dynamic/describe.hpp"

#include "kernels/propagate_args.hpp"

namespace rig::detail::dynamic {
namespace {

// Any instance names its template.
using AnyMonoid = detail::Monoid<bool, Plus<bool>, NeverStop>;
using AnyCall = Call<Signature<bool, bool, bool>, TakesNothing, Plus<bool>>;
using AnyProduct = Product<AnyMonoid, AnyCall, InOrder>;

Instance call_of(const Function& function, const Instance& op) {
  std::vector<const Type*> signature{function.result->type};
  for (std::size_t k = 0; k < function.operands.size(); ++k)
    signature.push_back(function.reads(k) ? function.operands[k]->type : &type_of<Ignored>);
  const Type* takes = function.takes == Takes::nothing ? &type_of<TakesNothing>
                      : function.takes == Takes::place ? &type_of<TakesPlace>
                                                       : &type_of<TakesRowAndColumn>;
  std::vector<const Type*> arguments{instance_of(type_of<Signature<bool>>, std::move(signature)), takes, op.type};
  if (!function.positional()) return compose(type_of<AnyCall>, std::move(arguments), {op});
  const Instance origin{instance_of(type_of<Builtin>, {}, {sizeof(Origin), alignof(Origin)})};
  return compose(type_of<AnyCall>, std::move(arguments), {op, origin});
}

Instance monoid_instance(const Monoid& add) {
  const Type* T = add.domain().type;
  Instance finished{add.stop == Stop::at_once ? &type_of<StopAtOnce> : &type_of<NeverStop>};
  if (add.stop == Stop::at_terminal)
    finished = {instance_of(type_of<StopAt<bool>>, {T}, {T->size, T->alignment}), add.terminal};
  return compose(type_of<AnyMonoid>, {T, add.op.op.type, finished.type}, {add.op.op, {T, add.identity}, finished});
}

Instance product_of(const Algebra& algebra) {
  const Instance add = monoid_instance(*algebra.add);
  const Instance multiply = call_of(*algebra.function, algebra.function->op);
  return compose(type_of<AnyProduct>,
                 {add.type, multiply.type, algebra.swapped ? &type_of<Swapped> : &type_of<InOrder>}, {add, multiply});
}

/// As the templates' order_matters.
bool depends_on_order(const Monoid& add) {
  return add.domain().type->code > TypeCode::uint64 || add.stop == Stop::at_once || !add.op.code;
}

/// As has_native_atomic.
bool has_atomic(const Monoid& add) {
  const TypeCode type = add.domain().type->code;
  const bool orders_integers = type <= TypeCode::uint64 && (add.op.code == OpCode::min || add.op.code == OpCode::max);
  return add.size() >= 4 && type <= TypeCode::float64 && (add.op.code == OpCode::plus || orders_integers);
}

Loops loops_for(Job job) {
  using enum Job;
  if (job == map || job == test || job == combine || job == fold) return value_loops(job);
  return job == order || job == scan || job == sweep || job == peel ? stepwise_loops(job) : summing_loops(job);
}

void require_order(const Function& function) {
  const auto& operands = function.operands;
  if (operands.size() != 2 || operands[0] != operands[1] || !function.reads(0) || !function.reads(1) ||
      function.positional() || function.result->is_user())
    throw DomainMismatch(
        "an order takes two values of one type, and returns whether the first comes before the second");
}

}  // namespace

void Described::describe(Job job, Instance instance, const Loops& loops) {
  const Function& function = *algebra_.function;
  if (job != Job::map && job != Job::test && function.operands.size() != 2)
    throw DomainMismatch("this operation needs an operator of two operands");
  instance_ = std::move(instance);
  operator_ = {.job = job,
               .type = instance_.type,
               .state = instance_.state.data(),
               .host_state = &algebra_,
               .result = (algebra_.add != nullptr ? algebra_.add->op : function).result->type,
               .positional = function.positional(),
               .loops = loops};
  if (function.positional()) {
    void* last_member = instance_.state.data() + instance_.state.size() - sizeof(Origin);
    operator_.origins = {static_cast<Origin*>(last_member), &algebra_.origin};
  }
  for (std::size_t k = 0; k < function.operands.size(); ++k)
    operator_.operands.at(algebra_.swapped ? 1 - k : k) = function.reads(k) ? function.operands[k]->type : nullptr;
}

void Described::describe_product(Job job) {
  describe(job, product_of(algebra_), loops_for(job));
  operator_.has_atomic = has_atomic(*algebra_.add);
  operator_.stop = algebra_.add->stop;
  operator_.order_matters = depends_on_order(*algebra_.add);
  if (job == Job::mxm) operator_.swapped_type = product_of({algebra_.function, algebra_.add, !algebra_.swapped}).type;
  if (job == Job::mxv || job == Job::mxm) use_typed_loops(operator_, algebra_);
}

Described::Described(Job job, const Function& function) : algebra_{.function = &function} {
  if (job == Job::order) require_order(function);
  if (job == Job::fold) require_closed(function, "the operator for duplicates");
  if (job == Job::test) require_cast(*function.result, *builtin_domain(TypeCode::boolean), "the operator's result");
  if (job == Job::fold && function.monoid != nullptr) algebra_.add = &monoid_.emplace(make_monoid(function));
  describe(job, call_of(function, function.op), loops_for(job));
  if (function.code) operator_.builtin = function.op.type;
}

Described::Described(Job job, const Monoid& add) : algebra_{.function = &add.op, .add = &add} {
  if (job == Job::combine) {
    describe(job, call_of(add.op, monoid_instance(add)), value_loops(job));
    if (add.op.code) operator_.builtin = add.op.op.type;
    return;
  }
  algebra_.function = &first_.emplace(builtin_function(OpCode::first, add.op.result));
  if (job == Job::mxv) {
    describe_product(job);
    return;
  }
  describe(job, monoid_instance(add), loops_for(job));
  operator_.order_matters = depends_on_order(add);
}

Described::Described(Job job, const Semiring& semiring, Order order)
    : algebra_{.function = &semiring.multiply, .add = &semiring.add, .swapped = order == Order::vector_first} {
  require_cast(*semiring.multiply.result, semiring.add.domain(), "the multiply's result");
  const TypeCode type = semiring.add.domain().type->code;
  if (job == Job::peel && (type == TypeCode::boolean || type > TypeCode::uint64))
    throw DomainMismatch("peel needs a monoid on integers");
  describe_product(job);
}

Described::Described(const Semiring& semiring, const Function* priority)
    : algebra_{.function = &semiring.multiply, .add = &semiring.add, .swapped = true, .priority = priority} {
  const Monoid& add = semiring.add;
  const TypeCode type = add.domain().type->code;
  const auto is_any_of = [&](std::initializer_list<OpCode> codes) {
    return add.op.code && std::ranges::count(codes, *add.op.code) > 0;
  };
  using enum OpCode;
  if ((type != TypeCode::boolean && is_any_of({plus, times})) ||
      is_any_of({logical_xor, logical_xnor, bitwise_xor, bitwise_xnor}))
    throw InvalidValue("propagate needs an idempotent monoid, such as min, max, logical_or or any");
  require_operand(semiring.multiply, 0, add.domain(), "the values that are sent");
  if (priority != nullptr) {
    if (priority->operands.size() != 1 || priority->positional() || priority->result->is_user())
      throw InvalidValue("a priority takes a value and returns a number");
    require_operand(*priority, 0, add.domain(), "the priority's operand");
  }
  const Instance product = product_of(algebra_);
  const Instance rule = priority == nullptr ? Instance{&type_of<NoPriority>} : call_of(*priority, priority->op);
  describe(Job::propagate, compose(type_of<Spread<AnyProduct, NoPriority>>, {product.type, rule.type}, {product, rule}),
           summing_loops(Job::propagate));
  const bool is_float_extremum = (type == TypeCode::float32 || type == TypeCode::float64) && is_any_of({min, max});
  operator_.order_matters = depends_on_order(add) && !is_float_extremum;
}

}  // namespace rig::detail::dynamic
