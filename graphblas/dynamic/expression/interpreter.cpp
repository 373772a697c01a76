#include "graphblas/dynamic/expression/interpreter.hpp"

#include <algorithm>
#include <cstring>

#include "graphblas/dynamic/blocks.hpp"

namespace rig::detail::dynamic {
namespace {

// The arrays of an Address, after those of the operands.
constexpr int kPlaces = operate::kMaxOperands;
constexpr int kConstants = kPlaces + 1;
constexpr int kResults = kPlaces + 2;
constexpr int kRegisters = kPlaces + 3;

constexpr int kWord = sizeof(std::uint64_t);  // The widest real number.
constexpr int kRegisterWords = 4096;          // On the stack.
static_assert(std::endian::native == std::endian::little, "a constant is read from the start of its word");

template <class Bits>
void copy_loop(const Step& step, std::byte* const* arrays, int count) {
  auto* to = step.result.in<std::byte>(arrays);
  const auto* from = step.inputs[0].in<std::byte>(arrays);
  const Offset to_stride = step.result_stride;
  const Offset from_stride = step.input_stride;
  if (from_stride == 0 && to_stride == sizeof(Bits)) {
    std::fill_n(step.result.in<Bits>(arrays), count, *step.inputs[0].in<Bits>(arrays));
    return;
  }
  for (int k = 0; k < count; ++k) std::memcpy(to + k * to_stride, from + k * from_stride, sizeof(Bits));
}

/// Without a branch, since the conditions depend on the data.
template <class Bits>
void select_loop(const Step& step, std::byte* const* arrays, int count) {
  Bits* __restrict z = step.result.in<Bits>(arrays);
  const auto* conditions = step.inputs[0].in<std::uint8_t>(arrays);
  const Bits* x = step.inputs[1].in<Bits>(arrays);
  const Bits* y = step.inputs[2].in<Bits>(arrays);
  const auto chosen = [&](int k) {
    const auto mask = static_cast<Bits>(conditions[k] != 0 ? -1 : 0);
    return static_cast<Bits>((x[k] & mask) | (y[k] & ~mask));
  };
  if (count == 1) {
    *z = chosen(0);
    return;
  }
  for (int k = 0; k < count; ++k) z[k] = chosen(k);
}

void cast_loop(const Step& step, std::byte* const* arrays, int count) {
  cast_block(step.result.in<void>(arrays), step.result_type, step.inputs[0].in<void>(arrays), step.input_type, count);
}

// By the logarithm of the size.
constexpr std::array kCopyLoops{copy_loop<std::uint8_t>, copy_loop<std::uint16_t>, copy_loop<std::uint32_t>,
                                copy_loop<std::uint64_t>};
constexpr std::array kSelectLoops{select_loop<std::uint8_t>, select_loop<std::uint16_t>, select_loop<std::uint32_t>,
                                  select_loop<std::uint64_t>};

int log_size(TypeCode type) { return std::countr_zero<unsigned>(size_of(type)); }

/// Turns instructions into steps. A value that lies in an operand, or belongs in the result, is used there if it can
/// be; the others share registers.
class Scheduler {
 public:
  Scheduler(const Expression& expression, bool single) : expression_(expression), single_(single) {
    const auto count = static_cast<int>(expression.instructions.size());
    last_use_.resize(count);
    outputs_.resize(count);
    for (int k = 0; k < count; ++k) {
      last_use_[k] = k;
      if (!expression.instructions[k].computes()) continue;
      for (const int input : expression.instructions[k].inputs) last_use_[input] = k;
    }
    for (const auto& output : expression.outputs) outputs_[output.instruction].push_back({kResults, output.offset});
    for (int k = 0; k < count; ++k) schedule(k);
    if (registers_ > kRegisterWords) throw InvalidValue("an expression holds too many values at once");
  }

  [[nodiscard]] int lanes() const {
    return single_ ? 1 : std::min<int>(kMostCalls, std::bit_floor<unsigned>(kRegisterWords / std::max(registers_, 1)));
  }

  /// With offsets in place of the registers' numbers.
  [[nodiscard]] std::vector<Step> steps() const {
    std::vector<Step> steps = steps_;
    const auto place = [&](Address& address) { address.offset *= address.array == kRegisters ? lanes() * kWord : 1; };
    for (Step& step : steps) {
      place(step.result);
      std::ranges::for_each(step.inputs, place);
    }
    return steps;
  }

 private:
  void schedule(int k) {
    const Instruction& instruction = expression_.instructions[k];
    const int size = size_of(instruction.type);
    const int result_size = expression_.result->type->size;
    std::vector<Address>& outputs = outputs_[k];
    if (!instruction.computes()) {
      const auto [source, stride] = source_of(k);
      homes_.push_back(single_ || stride == size ? source : take_register());
      if (homes_[k].array == kRegisters) copy(instruction.type, homes_[k], size, source, stride);
    } else {
      const bool in_result = !outputs.empty() && (single_ || result_size == size);
      homes_.push_back(in_result ? outputs.back() : take_register());
      if (in_result) outputs.pop_back();
      compute(instruction, homes_[k]);
      for (const int input : instruction.inputs) release_after(k, input);
    }
    for (const Address& output : outputs) copy(instruction.type, output, result_size, homes_[k], size);
    release_after(k, k);
  }

  /// Where the first call's value lies, and the bytes to the next one's.
  [[nodiscard]] std::pair<Address, int> source_of(int k) const {
    const Instruction& instruction = expression_.instructions[k];
    const std::vector<int>& inputs = instruction.inputs;
    if (instruction.kind == Instruction::Kind::operand)
      return {{inputs[0], inputs[1]}, expression_.operands[inputs[0]]->type->size};
    if (instruction.kind == Instruction::Kind::position) return {{kPlaces, inputs[0] * kWord}, sizeof(Place)};
    return {{kConstants, k * kWord}, 0};
  }

  void copy(TypeCode type, Address to, int to_stride, Address from, int from_stride) {
    steps_.push_back({.loop = kCopyLoops.at(log_size(type)),
                      .result = to,
                      .inputs = {from},
                      .result_stride = to_stride,
                      .input_stride = from_stride});
  }

  void compute(const Instruction& instruction, Address result) {
    Step step{.loop = cast_loop,
              .result = result,
              .result_type = instruction.type,
              .input_type = expression_.instructions[instruction.inputs[0]].type};
    std::ranges::transform(instruction.inputs, step.inputs.begin(), [&](int input) { return homes_[input]; });
    if (instruction.kind == Instruction::Kind::select) step.loop = kSelectLoops.at(log_size(instruction.type));
    if (instruction.kind == Instruction::Kind::call)
      step.loop = find_primitive(instruction.primitive, step.input_type).loop;
    steps_.push_back(step);
  }

  Address take_register() {
    if (free_.empty()) return {kRegisters, registers_++};
    const int number = free_.back();
    free_.pop_back();
    return {kRegisters, number};
  }

  void release_after(int k, int value) {
    if (last_use_[value] != k || homes_[value].array != kRegisters) return;
    free_.push_back(homes_[value].offset);
    last_use_[value] = -1;  // One instruction may name it twice.
  }

  const Expression& expression_;
  bool single_;
  std::vector<int> last_use_;  // These three have an item for each instruction.
  std::vector<std::vector<Address>> outputs_;
  std::vector<Address> homes_;
  std::vector<int> free_;
  int registers_ = 0;
  std::vector<Step> steps_;
};

std::byte* as_bytes(const void* items) { return static_cast<std::byte*>(const_cast<void*>(items)); }

}  // namespace

Interpreter::Interpreter(const Expression& expression)
    : result_size_(expression.result->type->size), single_steps_(Scheduler(expression, true).steps()) {
  for (const Instruction& instruction : expression.instructions) constants_.push_back(instruction.bits);
  for (std::size_t k = 0; k < expression.operands.size(); ++k)
    operand_sizes_.push_back((expression.operands_read >> k & 1U) != 0 ? expression.operands[k]->type->size : 0);
  int given = 0;
  for (const auto& output : expression.outputs) given += size_of(expression.instructions[output.instruction].type);
  has_padding_ = given < result_size_;
  const Scheduler for_blocks(expression, false);
  block_steps_ = for_blocks.steps();
  lanes_ = for_blocks.lanes();
}

void Interpreter::evaluate(const Calls& calls) const {
  alignas(64) std::byte registers[kRegisterWords * kWord];
  std::byte* arrays[kRegisters + 1];
  for (std::size_t k = 0; k < operand_sizes_.size(); ++k) arrays[k] = as_bytes(calls.operands[k]);
  arrays[kPlaces] = as_bytes(calls.places);
  arrays[kConstants] = as_bytes(constants_.data());
  arrays[kResults] = as_bytes(calls.results);
  arrays[kRegisters] = &registers[0];
  if (has_padding_) std::memset(calls.results, 0, static_cast<std::size_t>(calls.count) * result_size_);

  for (int left = calls.count;; left -= lanes_) {
    const int count = std::min(left, lanes_);
    for (const Step& step : count == 1 ? single_steps_ : block_steps_) step.loop(step, &arrays[0], count);
    if (left <= lanes_) return;
    for (std::size_t k = 0; k < operand_sizes_.size(); ++k) arrays[k] += Offset{count} * operand_sizes_[k];
    if (calls.places != nullptr) arrays[kPlaces] += count * sizeof(Place);
    arrays[kResults] += Offset{count} * result_size_;
  }
}

}  // namespace rig::detail::dynamic
