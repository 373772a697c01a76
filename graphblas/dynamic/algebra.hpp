// Operators, monoids and semirings that are put together at run time. Each has two forms: a class that kernels are
// compiled for, and functions that the CPU calls on blocks of values.
#pragma once

#include <optional>

#include "graphblas/dynamic/compose.hpp"
#include "semirings/monoid.hpp"

namespace rig::detail::dynamic {

/// The built-in operators, by their names in graphblas/operators.hpp.
enum class OpCode : std::uint8_t {
  // clang-format off
  identity, one, negate, reciprocal, abs, logical_not, bitwise_not,
  first, second, pair, any, plus, minus, times, divide, min, max,
  logical_or, logical_and, logical_xor, logical_xnor, bitwise_or, bitwise_and, bitwise_xor, bitwise_xnor,
  equal, not_equal, less, less_equal, greater, greater_equal,
  firsti, firstj, secondi, secondj
  // clang-format on
};

/// What an operator takes after its operands.
enum class Takes : std::uint8_t { nothing, row_and_column, place };

/// The most calls that the loops make at once.
inline constexpr int kMostCalls = 256;

/// Calls of one operator. Each array has `count` items, and the results overlap no other.
struct Calls {
  void* results;
  const void* const* operands;  // An array for each, already cast. That of an operand that is not read may be null.
  const Place* places;          // Null unless the operator takes them.
  int count;
};

struct Function;
struct Monoid;

/// Any thread may call it, and several at once.
using Evaluate = void (*)(const Function& function, const Calls& calls);

/// A monoid's work on blocks of terms.
struct Summing {
  /// sums[k] = the terms from starts[k] to starts[k + 1], counted from starts[0]. An empty run may get any value.
  void (*sum_runs)(const Monoid& add, void* sums, const void* terms, const Offset* starts, int runs);
  /// In order, adds terms[k] onto sums[targets[k]] or, unless continues[k], stores it there.
  void (*scatter)(const Monoid& add, void* sums, const void* terms, const Offset* targets, const bool* continues,
                  int count);
};

/// What a built-in operator that is a monoid knows of itself.
struct BuiltinMonoid {
  Summing summing;
  const void* identity;
  const void* terminal;  // For Stop::at_terminal.
  Stop stop;
};

/// An operator of up to eight operands.
struct Function {
  DomainPointer result;
  std::vector<DomainPointer> operands;  // One that is not read may be null.
  unsigned operands_read = ~0U;         // A bit for each.
  Takes takes = Takes::nothing;

  Instance op = {};  // For kernels. Its state is what the operator has captured.
  Evaluate evaluate = nullptr;
  std::shared_ptr<const void> closure = nullptr;  // For `evaluate` to use.

  bool prefers_blocks = false;  // Whether a call of `evaluate` costs much more than one more value does.

  // For built-in operators.
  std::optional<OpCode> code = std::nullopt;
  const BuiltinMonoid* monoid = nullptr;

  [[nodiscard]] bool reads(std::size_t k) const { return k < operands.size() && (operands_read >> k & 1U) != 0; }
  [[nodiscard]] bool positional() const { return takes != Takes::nothing; }
  /// The result of one call of a binary operator without a position.
  void call(void* z, const void* x, const void* y) const {
    const std::array arguments{x, y};
    evaluate(*this, {.results = z, .operands = arguments.data(), .places = nullptr, .count = 1});
  }
};

/// A user's operator.
struct Definition {
  DomainPointer result;
  std::vector<DomainPointer> operands;
  Takes takes = Takes::nothing;
  Evaluate evaluate = nullptr;
  std::shared_ptr<const void> closure = nullptr;
  /// Defines `struct rig_defined : rig::detail::Builtin` with a const operator(). In it `rig_part0` is the result's
  /// type and `rig_part1` on are the operands'. Without text the operator runs on the host.
  std::string text = {};
  /// That struct's members. New values of them compile nothing.
  Extent extent = {};
  Bytes state = {};
};

/// Throws InvalidValue unless it has from one to eight operands, `evaluate`, and a state that fits its extent.
RIG_EXPORT Function user_function(Definition definition);

/// Throws DomainMismatch if it does not exist for that type, as `min` does not for complex numbers. For a user's type
/// there are `identity`, `first`, `second` and `any`.
RIG_EXPORT Function builtin_function(OpCode code, const DomainPointer& domain);

enum class Measure : std::uint8_t { row, column, diagonal };

/// op(measure of an entry's position, k), for `plus` or a comparison. It has one operand, which it does not read.
RIG_EXPORT Function by_position(Measure measure, OpCode op, const DomainPointer& result, Index k);
/// The same operator with another k.
RIG_EXPORT Function with_offset(Function by_position, Index k);

/// As rig::random_uniform. Throws DomainMismatch unless the type is a real number's.
RIG_EXPORT Function random_function(const DomainPointer& result, std::uint64_t seed);

/// Throws DomainMismatch, unless the accumulator can join such a result to such an output.
RIG_EXPORT void require_accumulation(const Function& accum, const Domain& result, const Domain& output);
/// Throws DomainMismatch, unless the operator ignores that operand or can take it.
RIG_EXPORT void require_operand(const Function& function, int operand, const Domain& given, const char* what);
/// Throws DomainMismatch, unless it takes two values of the type that it returns, and no position.
RIG_EXPORT void require_closed(const Function& function, const char* what);

struct Monoid {
  Function op;
  Bytes identity;
  Bytes terminal;  // For Stop::at_terminal.
  Stop stop;
  Summing summing;

  [[nodiscard]] const Domain& domain() const { return *op.result; }
  [[nodiscard]] int size() const { return op.result->type->size; }
  /// As kBlockTerms.
  [[nodiscard]] int block_terms() const;
  [[nodiscard]] bool finished(const void* sum) const;
};

/// `identity` and `terminal` are of the operator's type. A built-in monoid needs neither; for any other operator
/// without an identity it throws InvalidValue.
RIG_EXPORT Monoid make_monoid(const Function& op, const void* identity = nullptr, const void* terminal = nullptr);

/// The multiply's result is cast to the monoid's type.
struct Semiring {
  Monoid add;
  Function multiply;
};

}  // namespace rig::detail::dynamic
