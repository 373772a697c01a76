#include "python/binding/target.hpp"

namespace rig::python {
namespace {

std::vector<const Handle*> with_mask(std::vector<const Handle*> operands, const Target& target) {
  if (target.mask) operands.push_back(&*target.mask);
  return operands;
}

}  // namespace

Writing::Writing(const Target& target, const Domain& result, std::vector<const Handle*> operands)
    : locks_(with_mask(std::move(operands), target), &target.out),
      output_{.object = &target.out.object(), .adopts = target.adopts, .replace = target.replace} {
  dynamic::require_cast(result, *target.out.domain(), "the result");
  if (target.mask) {
    if (target.valued && target.mask->domain()->is_user())
      throw dynamic::DomainMismatch("a struct is neither true nor false: use the mask's .structure");
    output_.mask = {&target.mask->object(), target.valued, target.complement, target.mask->transposed};
  }
  if (target.accumulator) {
    output_.accumulator =
        &static_cast<const detail::Operator&>(accumulator_.emplace(Job::combine, *target.accumulator));
    dynamic::require_accumulation(*target.accumulator, result, *target.out.domain());
  }
}

const Handle* handle_in(const Indices& indices) { return indices ? std::get_if<Handle>(&*indices) : nullptr; }

detail::IndexList list_of(const Indices& indices) {
  if (!indices) return all;
  if (const auto* single = std::get_if<Index>(&*indices)) return detail::IndexList::single(*single);
  if (const auto* range = std::get_if<1>(&*indices)) return std::apply(slice, *range);
  detail::IndexList listed({});
  listed.list = detail::List(std::get<Handle>(*indices).object());
  return listed;
}

dynamic::Bytes aligned(const nb::bytes& value, const Domain& domain) {
  if (std::cmp_not_equal(value.size(), domain.type->size)) throw InvalidValue("a value has the wrong size");
  return {domain, domain, value.data()};
}

void require_operands(const dynamic::Function& function, const std::vector<const Handle*>& operands) {
  for (int k = 0; k < std::ssize(operands); ++k)
    dynamic::require_operand(function, k, *operands[k]->domain(), "an operand");
}

void bind_targets(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<Target>(module, "Target")
      .def(nb::init<Handle, bool, std::optional<Handle>, bool, bool, std::optional<dynamic::Function>, bool>(), "out"_a,
           "adopts"_a, "mask"_a.none(), "valued"_a, "complement"_a, "accumulator"_a.none(), "replace"_a);
  nb::enum_<Method>(module, "Method")
      .value("auto", Method::automatic)
      .value("dot", Method::dot)
      .value("saxpy", Method::saxpy);
  nb::enum_<Direction>(module, "Direction")
      .value("auto", Direction::automatic)
      .value("push", Direction::push)
      .value("pull", Direction::pull);
  nb::class_<Descriptor>(module, "Descriptor").def(nb::init<Method, Direction, bool, std::size_t>());
}

}  // namespace rig::python
