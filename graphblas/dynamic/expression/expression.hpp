// Operators and structs that a front end describes as data. One expression is both printed as text for kernels and
// interpreted on the CPU, and nothing that a user wrote gets into that text.
#pragma once

#include <span>

#include "graphblas/dynamic/algebra.hpp"

namespace rig::detail::dynamic {

/// A real number within a value: all of it, a part of a complex number, or a member of a struct.
struct Field {
  TypeCode type;
  int offset;
};

/// A kernel's parameters hold a monoid's identity and terminal value beside the state of up to three operators.
inline constexpr int kLargestRecord = 1024;
inline constexpr int kMostStateBytes = 512;

/// A struct of these fields, whose offsets rise. It runs on every device, and copies keep its padding. Throws
/// InvalidValue unless each is aligned and the size, of at most kLargestRecord, is a multiple of the widest.
RIG_EXPORT DomainPointer record_domain(int size, std::span<const Field> fields);

/// One step of an expression, which gives a real number.
struct Instruction {
  enum class Kind : std::uint8_t {
    operand,   // The field of operand inputs[0] whose offset is inputs[1].
    position,  // The row, inner index or column, for inputs[0] of 0, 1 or 2.
    number,    // `bits`, kept as the operator's state while there is room.
    literal,   // `bits`, written into the text.
    cast,      // As in semirings/cast.hpp.
    select,    // inputs[0] ? inputs[1] : inputs[2]
    call       // `primitive`, of inputs that have one type.
  };

  Kind kind;
  TypeCode type;
  std::vector<int> inputs = {};  // From `cast` on: earlier instructions.
  std::uint64_t bits = 0;
  std::string primitive = {};  // A name from primitives.cpp.

  [[nodiscard]] bool computes() const { return kind >= Kind::cast; }
};

struct Expression {
  /// A field of the result, and the instruction that gives it.
  struct Output {
    int instruction;
    int offset;
  };

  DomainPointer result;  // Like each operand, a built-in type or one from record_domain.
  std::vector<DomainPointer> operands;
  unsigned operands_read = ~0U;
  Takes takes = Takes::nothing;
  std::vector<Instruction> instructions = {};
  std::vector<Output> outputs = {};  // Bytes of the result that none gives are zero.
};

/// Expressions that differ only in their numbers share their kernels. Throws InvalidValue for a malformed one.
RIG_EXPORT Function expression_function(const Expression& expression);

}  // namespace rig::detail::dynamic
