// apply, select and erase_if: an operator at each entry of one structure.
#include "graphblas/operations/apply.hpp"

#include <array>
#include <tuple>

#include "graphblas/operations/operation.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/align.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "kernels/portable/rows.hpp"

namespace rig::detail {
namespace {

/// The operands of one call.
class Operands {
 public:
  explicit Operands(std::span<const Operand> operands) : operands_(operands), leader_(leader_of(operands)) {
    for (std::size_t k = 0; k < operands.size(); ++k) {
      objects_.at(k) = operands[k].object;
      by_row_ |= operands[k].along == Along::rows ? Word{1} << k : 0;
      by_column_ |= operands[k].along == Along::columns ? Word{1} << k : 0;
    }
  }

  [[nodiscard]] std::span<const Object* const> objects() const { return objects_; }
  [[nodiscard]] Shape shape() const { return operands_[leader_].shape(); }

  [[nodiscard]] bool has_vectors() const { return (by_row_ | by_column_) != 0; }

  /// Returns the leader, and lines up the values of the others with its slots.
  Storage read(Operation& operation, const Operator& op) {
    const bool keeps_values = op.job == Job::test;  // select passes them on.
    for (std::size_t k = operands_.size(); k < op.operands.size(); ++k) {
      if (op.reads(k)) throw InvalidValue(fmt::format("the operator takes more than {} operands", operands_.size()));
    }
    check_operands(operands_);
    read_scalars(operation);
    operation.expect(shape());
    Storage leader = operation.read(operands_[leader_], {.values = keeps_values || op.reads(leader_), .sorted = false});
    for (std::size_t k = 0; k < operands_.size(); ++k) {
      if (k == leader_ || is_scalar(k) || operands_[k].along != Along::nothing) continue;
      values_.at(k) = values_along(leader, operation.read(operands_[k], {.values = op.reads(k), .sorted = false}));
    }
    return read_vectors(operation, op, leader);
  }

  /// Puts the vectors on the leader's axes. Returns the leader with zombies, or holes, where one of them has no entry.
  Storage read_vectors(const Operation& operation, const Operator& op, Storage leader) {
    Device& device = operation.device();
    for (std::size_t k = 0; k < operands_.size(); ++k) {
      if (operands_[k].along == Along::nothing) continue;
      const bool by_row = operands_[k].along == Along::rows;
      const Axis& axis = by_row ? leader.rows : leader.columns;
      const Storage vector =
          to_dense(restrict_to(operation.read(operands_[k], {.values = op.reads(k), .sorted = false}), axis));
      values_.at(k) = vector.values;
      if (vector.count() == vector.slots()) continue;
      const Word* present = words_of(vector.presence);
      // A sum over each row lacks just the rows that do not matter.
      if (by_row && !leader.dense() &&
          tally<rows::is_occupied_outside>(device, axis.extent(), leader.pattern->offsets(), present) == 0)
        continue;
      leader.presence = make_presence(mark<rows::lies_within>(device, leader.slots(), leader.walk(), present, by_row));
    }
    return leader;
  }

  void read_scalars(const Operation& operation) {
    for (std::size_t k = 0; k < operands_.size(); ++k) {
      if (is_scalar(k)) values_.at(k) = operation.require_value({&objects_.at(k)->type(), nullptr, objects_.at(k)});
    }
  }

  /// Whether the operator gives the same at every entry.
  [[nodiscard]] bool uniform(const Storage& leader, const Operator& op) const {
    return !op.positional && (leader.values.iso || !op.reads(leader_)) && std::ranges::all_of(values_, &Values::iso);
  }

  [[nodiscard]] operate::MapArgs arguments(const StructureView& structure, const Values& leader,
                                           const Values& out) const {
    operate::MapArgs args{.operands = {},
                          .out = out,
                          .result = {.structure = structure, .vector = shape().rank == Rank::vector, .block = {}},
                          .by_row = by_row_,
                          .by_column = by_column_};
    for (std::size_t k = 0; k < operands_.size(); ++k)
      std::span(args.operands)[k] = k == leader_ ? leader : values_.at(k);
    return args;
  }

  /// The entries of the leader for which the predicate holds.
  [[nodiscard]] Array<Word> test(const Storage& leader, const Operator& predicate) const {
    const auto walk = walk_for(leader, predicate);
    return mark_values(*leader.device, leader.slots(), predicate, arguments(walk, leader.values, {}));
  }

  [[nodiscard]] Storage::Walk walk_for(const Storage& storage, const Operator& op) const {
    return op.positional || by_row_ != 0 ? storage.walk() : Storage::Walk{storage.view(), {}};
  }

 private:
  [[nodiscard]] bool is_scalar(std::size_t k) const {
    return k != leader_ && operands_[k].shape().rank == Rank::scalar;
  }

  static Values values_along(const Storage& leader, const Storage& other) {
    if (leader.same_structure(other)) return other.values;
    const Storage searched = to_sorted(other);
    const SlotMatch match = line_up_slots(leader, searched);
    if (match.same) return gather(*leader.device, searched.values, match.slots);
    throw InvalidValue(fmt::format(
        "apply: the operands must have one structure, but their {} and {} entries are not at the same positions",
        leader.count(), other.count()));
  }

  std::span<const Operand> operands_;
  std::array<const Object*, operate::kMaxOperands> objects_{};
  std::array<Values, operate::kMaxOperands> values_;  // Of all but the leader.
  std::size_t leader_;
  Word by_row_ = 0;  // As in MapArgs.
  Word by_column_ = 0;
};

/// Whether plain_map::map serves: it neither casts nor looks for holes and positions.
bool is_plain(const Storage& leader, const Operator& op, const operate::MapArgs& args) {
  const Device& device = *leader.device;
  if (!device.runs_kernels() || leader.slots() < device.tuning().plain_map_slots) return false;
  for (std::size_t k = 0; k < op.operands.size(); ++k) {
    if (op.reads(k) && op.operands.at(k)->code != std::span(args.operands)[k].code) return false;
  }
  if ((args.by_row != 0 && args.result.structure.row_index.rows == nullptr) || (args.by_column != 0 && leader.dense()))
    return false;
  return !leader.presence && !op.positional && op.result->code != TypeCode::user;
}

}  // namespace

std::size_t leader_of(std::span<const Operand> operands) {
  return std::ranges::max_element(operands, {}, [](const Operand& operand) { return operand.shape().rank; }) -
         operands.begin();
}

void check_operands(std::span<const Operand> operands) {
  const Shape shape = operands[leader_of(operands)].shape();
  for (const Operand& operand : operands) {
    const Shape given = operand.shape();
    switch (operand.along) {
      case Along::rows:
        require_fit(given.columns == shape.rows, "the matrix", shape, "the vector of by_row", given);
        break;
      case Along::columns:
        require_fit(given.columns == shape.columns, "the matrix", shape, "the vector of by_column", given);
        break;
      case Along::nothing:
        require_fit(given == shape || given.rank == Rank::scalar, "one operand", shape, "another", given);
    }
  }
}

void core::apply(const Output& C, std::span<const Operand> operands, const Operator& op) {
  if (is_distributed(operands.front())) return collective::apply(C, operands, op);
  Operands inputs(operands);
  Operation operation("apply", C, inputs.objects(), &op);
  Device& device = operation.device();
  const Storage leader = inputs.read(operation, op);

  const bool iso = inputs.uniform(leader, op) && may_call_once(op, leader);
  const Offset count = iso ? 1 : leader.slots();
  Values values = allocate_values(device, *op.result, count);
  const auto walk = iso ? Storage::Walk{} : inputs.walk_for(leader, op);
  operate::MapArgs args = inputs.arguments(walk, leader.values, values);
  if (iso) args.by_row = args.by_column = 0;  // The one call has no row or column.
  if (!iso && is_plain(leader, op, args)) {
    const Kernel<Operator, operate::MapArgs, Offset> kernel{inputs.has_vectors() ? "plain_map::broadcast"
                                                                                 : "plain_map::map"};
    device.chose(Path::map_plain, "{} slots without casts or holes", count);
    launch(device, kernel, {op.type},
           grid_over(device, divide_up(count, inputs.has_vectors() ? operate::kBroadcastItems : operate::kPlainItems),
                     count),
           op, args, count);
  } else {
    if (!device.runs_kernels()) device.chose(Path::map_cpu, "{} slots", count);
    device.chose(iso ? Path::apply_iso : Path::apply_each, "{} slots", leader.slots());
    for_each_value(device, count, op, args);
  }
  values.iso = iso;
  operation.write(leader.has_zombies() ? to_sparse(leader.with(values)) : leader.with(values));
}

void core::select(const Output& C, std::span<const Operand> operands, const Operator& predicate) {
  if (is_distributed(operands.front())) return collective::select(C, operands, predicate);
  Operands inputs(operands);
  Operation operation("select", C, inputs.objects(), &predicate);
  const Storage leader = inputs.read(operation, predicate);
  operation.device().chose(Path::select, "{} slots", leader.slots());
  operation.write(keep_entries(leader, make_presence(inputs.test(leader, predicate))));
}

void core::erase_if(Object& C, std::span<const Operand> operands, const Operator& predicate) {
  if (is_distributed(C)) return collective::erase_if(C, operands, predicate);
  Operands inputs(operands);
  const Output output{&C};
  const Operation operation("erase_if", output, inputs.objects(), &predicate);
  check_operands(operands);
  inputs.read_scalars(operation);
  // Compacted, it lies on axes of its full size, which the vectors must fit.
  if (inputs.has_vectors()) std::ignore = operation.read({&C});
  if (C.contents() == nullptr) return;
  C.contents()->erase_if([&](const Storage& storage) {
    Device& device = operation.device();
    const Storage tested = inputs.read_vectors(operation, predicate, transfer(storage, device));
    return transfer(inputs.test(tested, predicate), device, *storage.device);
  });
}

}  // namespace rig::detail
