// What every operation does around its own work: check contexts and shapes, read its operands and mask, and hand its
// result to the write-back. Nothing changes before that last step.
#pragma once

#include <optional>
#include <vector>

#include "graphblas/core/collective.hpp"
#include "graphblas/operations/write_back.hpp"
#include "graphblas/storage/contents.hpp"
#include "graphblas/storage/shape.hpp"

namespace rig::detail {

/// What an operation needs of an operand.
struct Needs {
  bool values = true;  // Without them a symmetric pattern is its own transpose.
  bool sorted = true;
};

/// Whether one call may stand for those at all entries. A user's operator is not called unless there surely is one.
inline bool may_call_once(const Operator& op, const Storage& structure) {
  return structure.known_count() == kUnknown ? !has_user_code(*op.type) : structure.known_count() > 0;
}

/// The context of an operation's objects. Null operands are skipped. Throws InvalidValue if there are several.
Context home_of(const char* name, const Output& output, std::span<const Object* const> operands);

inline std::vector<const Object*> objects_of(std::span<const Operand> operands) {
  std::vector<const Object*> objects(operands.size());
  std::ranges::transform(operands, objects.begin(), &Operand::object);
  return objects;
}

/// Whether an operator without text takes the work from a GPU to the CPU.
bool moves_to_host(const Device& device, const Output& output, const Operator* op);

/// Throws unless the output fits the result, and the mask has the second shape.
void check_output(const Output& output, Shape result, Shape mask);

class Operation {
 public:
  /// Throws as home_of does, and for a distributed context.
  Operation(const char* name, const Output& output, std::span<const Object* const> operands,
            const Operator* op = nullptr);
  Operation(const char* name, const Output& output, std::initializer_list<const Object*> operands,
            const Operator* op = nullptr)
      : Operation(name, output, std::span(operands.begin(), operands.size()), op) {}

  [[nodiscard]] const char* name() const { return name_; }
  /// Where the work is done: the objects' device, or the CPU if an operator is host_only.
  [[nodiscard]] Device& device() const { return *device_; }
  [[nodiscard]] bool repeatable(const Descriptor& descriptor) const {
    return descriptor.repeatable || Device::of(home_).repeatable();
  }

  /// Checks the output and the mask against the result's shape, and reads the mask.
  void expect(Shape result) { expect(result, result); }
  /// The same, for a mask that is not the output's shape. The caller then moves mask() to the output's positions.
  void expect(Shape result, Shape mask);
  ResolvedMask& mask() { return mask_; }

  /// Compacted, on device().
  [[nodiscard]] Storage read(Operand operand, Needs needs = {}) const;
  /// Not compacted, where that can be avoided.
  [[nodiscard]] Contents::Lazy read_lazily(Operand matrix, bool with_values) const;
  /// An iso value, or nothing for an empty Scalar. It waits only if the host does not know whether that is empty.
  [[nodiscard]] std::optional<Values> read(Constant constant) const;
  /// Throws InvalidValue for an empty Scalar.
  [[nodiscard]] Values require_value(Constant constant) const;

  /// Takes a result in any layout, with zombies or unsorted.
  void write(Storage result, const Coverage& coverage = {});

 private:
  const char* name_;
  const Output& output_;
  Context home_;
  Device* device_;
  Trace trace_;
  Shape shape_{};
  ResolvedMask mask_;
};

}  // namespace rig::detail
