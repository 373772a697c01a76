#include "tests/conformance/objects.hpp"

#include <stdexcept>

#include "tests/support/backend.hpp"

namespace rig::test {
namespace {

Vector<Index> upload(const Selection& selection, const Context& context) {
  if (selection.kind != Selection::Kind::on_device) return Vector<Index>(0, context);
  return Vector<Index>::from_tuples(std::ssize(selection.items), all, selection.items, context);
}

}  // namespace

const Context& context_for(Space space) {
  switch (space) {
    case Space::untuned: return untuned_context();
    case Space::hypersparse: return hypersparse_context();
    case Space::mixed: return mixed_context();
    default: return context();
  }
}

Objects::Objects(const Case& drawn, const Context& context)
    : drawn_(&drawn),
      context_(&context),
      device_rows_(upload(drawn.rows, *context_)),
      device_columns_(upload(drawn.columns, *context_)) {
  Random random(drawn.seed + 1);
  for (const Role role : {kA, kB, kC, kMask}) {
    const Operand& operand = drawn.operands.at(role);
    held_.at(role) =
        operand.same_as ? held_.at(*operand.same_as) : make(operand.stored.shape, operand.stored.type, *context_);
    if (!operand.same_as) load(*held_.at(role).object, operand.stored, operand.form, random);
  }
}

Mask Objects::mask() const {
  const Mode mode = drawn_->mode;
  const Mask mask = mode.mask == MaskKind::none ? Mask{} : Mask({&object(kMask), mode.mask == MaskKind::values, false});
  return mode.complement ? ~mask : mask;
}

Objects::Held Objects::make(Shape shape, TypeCode type, const Context& context) {
  const auto hold = [](auto* typed) { return Held{std::shared_ptr<void>(typed), &detail::Access::object(*typed)}; };
  const auto of_type = [&]<class T>(T /*zero*/) {
    return shape.rank == Rank::matrix ? hold(new Matrix<T>(shape.rows, shape.columns, context))
                                      : hold(new Vector<T>(shape.columns, context));
  };
  switch (type) {
    case TypeCode::boolean: return of_type(bool{});
    case TypeCode::int8: return of_type(std::int8_t{});
    case TypeCode::int32: return of_type(std::int32_t{});
    case TypeCode::int64: return of_type(std::int64_t{});
    case TypeCode::float64: return of_type(double{});
    default: throw std::logic_error("the crossing has no objects of this type");
  }
}

detail::IndexList Objects::list(const Selection& selection, const Vector<Index>& on_device) {
  switch (selection.kind) {
    case Selection::Kind::all: return all;
    case Selection::Kind::on_host: return selection.items;
    case Selection::Kind::on_device: return on_device;
    default: return slice(selection.first, selection.first + selection.positions.size * selection.step, selection.step);
  }
}

void Objects::require_type(Role role, Rank rank, TypeCode type) const {
  if (object(role).shape().rank != rank || object(role).type().code != type)
    throw std::logic_error("an operation's types do not fit what it draws");
}

}  // namespace rig::test
