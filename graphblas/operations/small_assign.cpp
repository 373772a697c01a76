// It lists the spots of the region at which anything can change, looks up the source, the mask and the old entries
// there, and logs the outcome. All reading comes before the log, so operands may be the output.
#include "graphblas/operations/small_assign.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "graphblas/operations/arguments.hpp"
#include "graphblas/runtime/launch.hpp"
#include "kernels/portable/layout.hpp"

namespace rig::detail {
namespace {

/// It bounds the host's memory, since an output of one value may have any size.
constexpr Offset kMostCells = 1 << 20;

/// The indices of one dimension. Of a repeated one only the last counts.
class Picks {
 public:
  Picks(const Operation& operation, const IndexList& list, Dimension dimension) {
    if (list.kind != IndexList::Kind::listed) {
      const Indices progression = read_indices(operation, list, dimension);
      indices_ = progression;
      whole_ = progression.covers(dimension.size);
      return;
    }
    check_bounds(operation.name(), list.list, dimension);
    indices_ = {static_cast<const Index*>(list.list.items()), 0, 0, list.list.size()};
    if (size() > 1) find_repeats();
  }

  [[nodiscard]] Offset size() const { return indices_.size; }
  [[nodiscard]] bool whole() const { return whole_; }
  [[nodiscard]] bool counts(Offset k) const { return repeated_.empty() || !repeated_[k]; }
  Index operator[](Offset k) const { return indices_[k]; }

  [[nodiscard]] bool lie_from(Index bound) const {
    if (size() == 0) return true;
    if (indices_.items == nullptr) return std::min(indices_[0], indices_[size() - 1]) >= bound;
    return *std::min_element(indices_.items, indices_.items + size()) >= bound;
  }

 private:
  void find_repeats() {
    std::vector<Offset> order(size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](Offset k) { return std::pair(indices_[k], k); });
    repeated_.resize(order.size());
    for (Offset k = 0; k + 1 < size(); ++k) repeated_[order[k]] = indices_[order[k]] == indices_[order[k + 1]];
  }

  ListView indices_{};
  bool whole_ = false;
  std::vector<bool> repeated_;
};

Cell swapped(Cell cell) { return {cell.column, cell.row}; }

/// `flipped` asks at (column, row).
HostEntries entries_at(const Object& object, std::vector<Cell> cells, bool flipped) {
  if (object.contents() == nullptr) return {object.type(), std::ssize(cells)};
  if (flipped) std::ranges::transform(cells, cells.begin(), swapped);
  return object.contents()->look_up(cells);
}

/// The accumulator runs on the device, so that it gives the bits of the general path and finds what its state points
/// to.
HostEntries accumulate(Device& device, const Operator& accumulator, const HostEntries& old, const HostEntries& source,
                       const std::vector<Offset>& slots, Offset source_size) {
  const Offset count = std::ssize(slots);
  const auto upload = [&](const HostEntries& entries, Offset size) {
    const auto* bytes = static_cast<const std::byte*>(entries.values().data);
    return per_slot(entries.type(), device.upload(bytes, size * entries.type().size));
  };
  const Values left = upload(old, count);
  const Values right = upload(source, source_size);
  const Array<Word> present = device.upload(old.present(), words_for(count));
  const Array<Offset> right_slots = device.upload(slots.data(), count);
  const Values out = allocate_values(device, old.type(), count);
  const operate::CombineArgs args{.left = {left, nullptr, present},
                                  .right = {right, right_slots, nullptr},
                                  .lone = operate::Lone::copied,
                                  .left_default = {},
                                  .right_default = {},
                                  .out = out,
                                  .in_place = false,
                                  .result = {}};
  for_each_value(device, count, accumulator, args);
  HostEntries sums(old.type(), count);
  device.download(sums.values().data, out.bytes, count * old.type().size);
  return sums;
}

class SmallAssignment {
 public:
  SmallAssignment(const Operation& operation, const Output& C, const Placement& placement, const AssignedSource& source,
                  const Contents::Outlook& outlook)
      : device_(operation.device()),
        C_(C),
        outlook_(outlook),
        few_(device_.tuning().logged_cells),
        object_(std::get_if<Operand>(&source)),
        constant_(std::get_if<Constant>(&source)),
        rows_(operation, placement.rows, rows_of(C.object->shape())),
        columns_(operation, placement.columns, columns_of(C.object->shape())),
        one_row_(placement.rows.kind == IndexList::Kind::single),
        one_column_(placement.columns.kind == IndexList::Kind::single),
        mask_covers_region_(placement.mask_covers_region) {}

  /// Whether the shapes fit, and nothing outside the region can change.
  [[nodiscard]] bool changes_only_region() const {
    if (object_ != nullptr && object_->shape() != region_shape()) return false;
    if (C_.mask.object == nullptr) return !C_.mask.complement;
    const bool mask_ends_with_region = mask_covers_region_ || (mask_covers_line() && is_whole_line());
    return Operand{C_.mask.object, C_.mask.transposed}.shape() == mask_shape() &&
           (mask_ends_with_region || !C_.replace);
  }

  /// Whether the write-back would only store values in a dense output, which costs no more than the region either.
  [[nodiscard]] bool stores_in_place() const {
    if (!outlook_.dense || !outlook_.up_to_date || replaces()) return false;
    return C_.accumulator != nullptr || object_ == nullptr || object_->object->layout() == Layout::full;
  }

  /// Returns false if there are more than about `most`, or if finding them takes a pass over the output.
  bool list_spots(Offset most) {
    if (rows_.whole() && columns_.whole()) {
      if (!outlook_.merges || outlook_.rewrite_cost < few_ || replaces()) return false;
      if (lists_changes_by_mask() && list_mask_entries(most)) return true;
      return C_.accumulator != nullptr && list_source_entries(most);
    }
    if (!has_at_most(few_) && is_whole_line() && lists_changes_by_mask() && list_mask_entries(most)) return true;
    if (!has_at_most(few_) && list_old_entries(most) && list_source_entries(most)) return true;
    if (!has_at_most(most)) return false;
    spots_.clear();
    for (Offset a = 0; a < rows_.size(); ++a) {
      for (Offset b = 0; b < columns_.size(); ++b) add_spot({a, b});
    }
    return true;
  }

  [[nodiscard]] Offset spots() const { return std::ssize(spots_); }

  void log() const {
    const HostEntries source = read_source();
    const std::vector<bool> allowed = read_mask();
    std::vector<Cell> cells;
    std::vector<Offset> slots;
    for (Offset k = 0; k < spots(); ++k) {
      const Offset slot = object_ == nullptr ? 0 : k;
      const bool sets = allowed[k] && source.has(slot);
      if (!sets && !(allowed[k] ? C_.accumulator == nullptr : C_.replace)) continue;
      cells.push_back(in_output(spots_[k]));
      slots.push_back(sets ? slot : kAbsent);
    }
    if (C_.accumulator != nullptr) {
      if (const HostEntries old = entries_at(*C_.object, cells, /*flipped=*/false); old.count() > 0) {
        const HostEntries sums =
            accumulate(device_, *C_.accumulator, old, source, slots, object_ == nullptr ? 1 : spots());
        for (Offset k = 0; k < std::ssize(slots); ++k) slots[k] = slots[k] == kAbsent ? kAbsent : k;
        append(cells, sums.values(), slots);
        return;
      }
    }
    append(cells, source.values(), slots);
  }

 private:
  [[nodiscard]] bool replaces() const { return C_.replace && C_.mask.object != nullptr; }
  [[nodiscard]] bool lists_changes_by_mask() const {
    return C_.mask.object != nullptr && !C_.mask.complement && !C_.replace;
  }
  /// Whether the region is all of one row or column, under a mask of that line.
  [[nodiscard]] bool is_whole_line() const {
    const bool line_mask = C_.mask.object != nullptr && C_.mask.object->shape().rank != Rank::matrix;
    return line_mask && one_row_ != one_column_ && (one_row_ ? columns_ : rows_).whole();
  }
  [[nodiscard]] bool has_at_most(Offset cells) const {
    return std::max(rows_.size(), columns_.size()) <= cells && rows_.size() * columns_.size() <= cells;
  }
  [[nodiscard]] Cell in_output(Cell spot) const { return {rows_[spot.row], columns_[spot.column]}; }
  /// A vector that stands for part of a column is still stored as a row.
  [[nodiscard]] bool source_is_flipped() const { return one_column_ || object_->transposed; }
  [[nodiscard]] bool mask_covers_line() const {
    return !mask_covers_region_ && (one_row_ || one_column_) && C_.mask.object->shape().rank != Rank::matrix;
  }

  [[nodiscard]] Shape region_shape() const {
    if (one_row_ || one_column_) return vector_shape(one_row_ ? columns_.size() : rows_.size());
    return {C_.object->shape().rank, rows_.size(), columns_.size()};
  }
  [[nodiscard]] Shape mask_shape() const {
    const Shape output = C_.object->shape();
    if (mask_covers_region_) return region_shape();
    return mask_covers_line() ? vector_shape(one_row_ ? output.columns : output.rows) : output;
  }

  void add_spot(Cell spot) {
    if (rows_.counts(spot.row) && columns_.counts(spot.column)) spots_.push_back(spot);
  }

  bool list_entries(const Object& object, bool flipped, Offset most) {
    const Offset count = object.nvals();
    if (count > most) return false;
    std::vector<Index> rows(count);
    std::vector<Index> columns(count);
    std::vector<std::byte> values(count * object.type().size);
    object.copy_tuples(rows.data(), columns.data(), values.data());
    for (Offset k = 0; k < count; ++k) add_spot(flipped ? Cell{columns[k], rows[k]} : Cell{rows[k], columns[k]});
    return true;
  }

  bool list_source_entries(Offset most) {
    if (object_ != nullptr) return list_entries(*object_->object, source_is_flipped(), most);
    return constant_->scalar != nullptr && constant_->scalar->nvals() == 0;
  }

  /// For a region that is the whole output, or a whole line.
  bool list_mask_entries(Offset most) {
    const bool is_line = C_.mask.object->shape().rank != Rank::matrix;
    return list_entries(*C_.mask.object, is_line ? one_column_ : C_.mask.transposed, most);
  }

  /// Those that may go. They can be found without a pass over the output only in whole rows, at a wait for each.
  bool list_old_entries(Offset most) {
    if (object_ == nullptr && constant_->scalar == nullptr) return false;  // Every spot takes the value anyway.
    if (C_.accumulator != nullptr && !replaces()) return true;
    if (rows_.lie_from(outlook_.reach.row) || columns_.lie_from(outlook_.reach.column)) return true;
    if (!columns_.whole() || rows_.size() > most / few_) return false;
    for (Offset a = 0; a < rows_.size(); ++a) {
      const auto columns = C_.object->contents()->columns_in_row(rows_[a], most - spots());
      if (!columns) return false;
      for (const Index column : *columns) add_spot({a, column});
    }
    return true;
  }

  /// A slot for each spot, or one in all for a constant.
  [[nodiscard]] HostEntries read_source() const {
    if (object_ != nullptr) return entries_at(*object_->object, spots_, source_is_flipped());
    if (constant_->scalar != nullptr) return entries_at(*constant_->scalar, {{0, 0}}, /*flipped=*/false);
    HostEntries source(*constant_->type, 1);
    source.set(0, constant_->value);
    return source;
  }

  [[nodiscard]] std::vector<bool> read_mask() const {
    std::vector<bool> allowed(spots_.size(), true);
    const MaskOperand& mask = C_.mask;
    if (mask.object == nullptr) return allowed;
    std::vector<Cell> cells = spots_;
    for (Cell& cell : cells) {
      if (!mask_covers_region_) cell = in_output(cell);
      if (mask.object->shape().rank != Rank::matrix) cell = {0, one_column_ ? cell.row : cell.column};
    }
    const HostEntries entries = entries_at(*mask.object, std::move(cells), mask.transposed);
    for (Offset k = 0; k < spots(); ++k)
      allowed[k] =
          (mask.valued ? layout::is_true(k, entries.present(), entries.values()) : entries.has(k)) != mask.complement;
    return allowed;
  }

  void append(const std::vector<Cell>& cells, ValuesView values, const std::vector<Offset>& slots) const {
    const Offset count = std::ssize(cells);
    std::vector<Index> indices(2 * count);
    for (Offset k = 0; k < count; ++k) {
      indices[k] = cells[k].row;
      indices[count + k] = cells[k].column;
    }
    C_.object->contents()->log(
        {{{indices.data(), 0, 0, count}, {indices.data() + count, 0, 0, count}}, values, slots.data()});
  }

  Device& device_;
  const Output& C_;
  Contents::Outlook outlook_;
  Offset few_;
  const Operand* object_;  // The source is one of these two.
  const Constant* constant_;
  Picks rows_;
  Picks columns_;
  bool one_row_;
  bool one_column_;
  bool mask_covers_region_;
  std::vector<Cell> spots_;  // By their positions in the two lists. One that is here twice gets one change twice.
};

}  // namespace

bool log_assignment(const Operation& operation, const Output& C, const Placement& placement,
                    const AssignedSource& source) {
  if (C.adopts || C.object->contents() == nullptr) return false;
  const Contents::Outlook outlook = C.object->contents()->outlook();
  const Offset few = operation.device().tuning().logged_cells;
  const Offset most = std::min(few + outlook.rewrite_cost / operation.device().tuning().logged_share, kMostCells);
  const auto suits_host = [&](const IndexList& list) {
    return list.list.vector() == nullptr && list.list.size() <= most;
  };
  if (!suits_host(placement.rows) || !suits_host(placement.columns)) return false;
  SmallAssignment assignment(operation, C, placement, source, outlook);
  if (!assignment.changes_only_region()) return false;
  // In place, the general path waits only to read a list. Where it need not wait, neither may this.
  const bool listed =
      placement.rows.kind == IndexList::Kind::listed || placement.columns.kind == IndexList::Kind::listed;
  const bool in_place = assignment.stores_in_place();
  if ((in_place && !listed) || !assignment.list_spots(in_place ? few : most)) return false;
  operation.device().chose(Path::assign_log, "{} cells", assignment.spots());
  assignment.log();
  return true;
}

}  // namespace rig::detail
