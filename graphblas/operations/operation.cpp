#include "graphblas/operations/operation.hpp"

#include "graphblas/core/interrupts.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"
#include "kernels/portable/layout.hpp"

namespace rig::detail {
namespace {

bool lacks_text(const Operator* op) { return op != nullptr && needs_host(*op->type); }

}  // namespace

Context home_of(const char* name, const Output& output, std::span<const Object* const> operands) {
  const Context& home = (output.adopts ? operands.front() : output.object)->context();
  const auto check = [&](const Object* object) {
    if (object == nullptr || object->context() == home) return;
    throw InvalidValue(fmt::format("{}: the objects are on different contexts ({} and {}); move one with to(context)",
                                   name, home.name(), object->context().name()));
  };
  std::ranges::for_each(operands, check);
  check(output.mask.object);
  return home;
}

bool moves_to_host(const Device& device, const Output& output, const Operator* op) {
  return device.runs_kernels() && (lacks_text(op) || lacks_text(output.accumulator));
}

void check_output(const Output& output, Shape result, Shape mask) {
  check_shape(Trace::operation(), result);
  const Shape given = output.object->shape();
  require_fit(output.adopts || given == result, "the output", given, "the result", result);
  if (output.mask.object == nullptr) return;
  const Shape covers = Operand{output.mask.object, output.mask.transposed}.shape();
  require_fit(covers == mask, "the mask", covers, "what it covers", mask);
}

Operation::Operation(const char* name, const Output& output, std::span<const Object* const> operands,
                     const Operator* op)
    : name_(name),
      output_(output),
      home_(home_of(name, output, operands)),
      device_(&Device::of(home_, name)),
      trace_(name, *device_) {
  Interruptible::poll();
  if (moves_to_host(*device_, output, op)) {
    device_->chose(Path::host_only, "an operator has no text, so this runs on the CPU");
    device_ = &Device::of(Context::cpu());
  }
}

void Operation::expect(Shape result, Shape mask) {
  check_output(output_, result, mask);
  shape_ = result;

  const MaskOperand given = output_.mask;
  if (given.object == nullptr) {
    // The complement of no mask allows nothing, as an empty mask does.
    if (given.complement) mask_ = {empty_storage(device(), mask, type_of<bool>).bare()};
    return;
  }
  Storage entries = read({given.object, given.transposed}, {.values = given.valued, .sorted = false});
  if (given.valued) {
    const auto truths = mark<layout::is_true>(device(), entries.slots(), words_of(entries.presence), entries.values);
    entries = keep_entries(entries.bare(), make_presence(truths));
  }
  mask_ = {entries.bare(), given.complement};
}

Storage Operation::read(Operand operand, Needs needs) const {
  Contents* contents = operand.object->contents();
  if (contents == nullptr) return empty_storage(device(), operand.shape(), operand.object->type());
  const Storage storage = operand.transposed ? contents->materialised_transpose(needs.values)
                                             : contents->materialised(needs.sorted ? Order::sorted : Order::any);
  return transfer(needs.values ? storage : storage.bare(), device());
}

Contents::Lazy Operation::read_lazily(Operand matrix, bool with_values) const {
  Contents* contents = matrix.object->contents();
  if (contents == nullptr || device_ != &Device::of(home_)) return {read(matrix, {.values = with_values}), nullptr};
  return contents->lazy(matrix.transposed, with_values);
}

std::optional<Values> Operation::read(Constant constant) const {
  if (constant.scalar == nullptr) return iso_values(device(), *constant.type, constant.value);
  if (constant.scalar->nvals() == 0) return std::nullopt;
  return Values{.type = constant.type, .bytes = read(Operand{constant.scalar}).values.bytes, .iso = true};
}

Values Operation::require_value(Constant constant) const {
  std::optional<Values> value = read(constant);
  if (!value) throw InvalidValue(fmt::format("{}: a Scalar operand is empty", name_));
  return std::move(*value);
}

void Operation::write(Storage result, const Coverage& coverage) {
  write_back(output_, shape_, home_, std::move(result), mask_, coverage);
}

}  // namespace rig::detail
