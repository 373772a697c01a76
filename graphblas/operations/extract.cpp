// C(a, b) = A(rows[a], columns[b]).
#include "graphblas/operations/extract.hpp"

#include "graphblas/operations/arguments.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/regions.hpp"

namespace rig::detail {
namespace {

/// Looks up every cell of the result.
Storage extract_dense(const Storage& A, const Cells& lists) {
  Device& device = *A.device;
  Storage result = dense_matrix(device, {lists.rows.size}, {lists.columns.size}, A.values);
  if (A.full() && A.values.iso) return result;
  result.values = values_like(device, A.values, result.slots());
  const auto present =
      mark<regions::gather_dense>(device, result.slots(), A.view(), A.values, lists, result.values.unless_iso());
  if (!A.full()) result.presence = make_presence(present);
  return result;
}

/// The slots of the chosen rows, as a structure of their own with one row for each pick.
class Candidates {
 public:
  Candidates(const Storage& A, const Indices& rows, regions::ColumnRange range)
      // A slice of a hypersparse dimension may be far too long to go through, so there the stored rows are.
      : by_source_(A.rows.hypersparse() && !rows.listed() && rows.size > A.rows.extent()),
        picks_(by_source_ ? A.rows.extent() : rows.size),
        starts_(A.device->allocate<Offset>(picks_)),
        offsets_(A.device->allocate<Offset>(picks_ + 1)),
        rows_(A.device->allocate<Index>(picks_)) {
    Device& device = *A.device;
    for_each<regions::pick_row>(device, picks_ + 1, A.view(), rows, by_source_, range, picks());
    device.scan(offsets_);
    count_ = device.read(offsets_ + picks_);
    if (picks_ > 1 && count_ >= device.tuning().row_index_slots) index_ = index_rows(device, offsets_, count_);
  }

  [[nodiscard]] bool by_source() const { return by_source_; }
  [[nodiscard]] Offset count() const { return count_; }
  [[nodiscard]] const Array<Offset>& offsets() const { return offsets_; }
  [[nodiscard]] regions::PicksView picks() const { return {picks_, starts_, offsets_, rows_}; }
  [[nodiscard]] StructureView view() const {
    return {.rows = {.keys = nullptr, .extent = picks_},
            .columns = {},
            .offsets = offsets_,
            .indices = nullptr,
            .present = nullptr,
            .row_index = index_.view()};
  }

 private:
  bool by_source_;
  Offset picks_;
  Array<Offset> starts_;
  Array<Offset> offsets_;
  Array<Index> rows_;
  Offset count_ = 0;
  RowIndex index_;
};

struct Extracted {
  Cells cells;
  Array<Offset> slots;
  bool in_order;
};

Extracted list_extracted(const Storage& A, const Cells& lists) {
  Device& device = *A.device;
  const Candidates candidates(A, lists.rows, {0, static_cast<Column>(A.columns.extent())});
  const Inverse columns(device, lists.columns, A.columns.size);
  Array<Offset> table;
  if (lists.columns.listed() && !A.columns.hypersparse() && candidates.count() > A.columns.size) {
    device.chose(Path::extract_table, "{} candidates repay a table of {} columns", candidates.count(), A.columns.size);
    table = device.allocate<Offset>(A.columns.size + 1);
    for_each<regions::tabulate_matches>(device, table.size(), columns, table);
  }
  const auto first_match = device.allocate<Offset>(candidates.count());
  const auto copies = device.allocate<Offset>(candidates.count() + 1);
  for_each<regions::match_column>(device, copies.size(), candidates.count(), candidates.view(), candidates.picks(),
                                  A.view(), columns, table, first_match, copies);
  device.scan(copies);
  const Offset count = device.read(copies + candidates.count());

  const Extracted extracted{allocate_cells(device, count),
                            A.values.iso ? Array<Offset>{} : device.allocate<Offset>(count),
                            lists.columns.rising() && (lists.rows.rising() || !candidates.by_source())};
  for_each<regions::list_copies>(device, candidates.count(), candidates.view(), candidates.picks(), columns,
                                 first_match, copies, extracted.cells.rows.items, extracted.cells.columns.items,
                                 extracted.slots);
  return extracted;
}

/// Whether the result has the rows' entries, or a stretch of each, as they lie.
bool is_block(const Storage& A, const Cells& lists) {
  const bool keeps_order = !lists.columns.listed() && lists.columns.step == 1;
  return keeps_order && !A.dense() && !A.hypersparse() && lists.rows.size <= kMaxExtent;
}

Storage extract_block(const Storage& A, const Cells& lists) {
  Device& device = *A.device;
  device.chose(Path::extract_block, "{} rows and {} neighbouring columns", lists.rows.size, lists.columns.size);
  const auto first = static_cast<Column>(lists.columns.first);
  const Candidates candidates(A, lists.rows, {first, static_cast<Column>(first + lists.columns.size)});
  const auto indices = device.allocate<Column>(candidates.count());
  const Values values = values_like(device, A.values, candidates.count());
  for_each<regions::take_candidate>(device, candidates.count(), candidates.view(), candidates.picks(),
                                    A.pattern->indices(), A.values, first, indices, values.unless_iso());
  return sparse_matrix(device, {lists.rows.size}, {lists.columns.size},
                       std::make_shared<const Pattern>(candidates.offsets(), indices), values);
}

}  // namespace

Storage extract_lists(const Storage& A, const Cells& lists) {
  if (lists.rows.covers(A.rows.size) && lists.columns.covers(A.columns.size)) return A;
  if (is_block(A, lists)) return extract_block(A, lists);
  Device& device = *A.device;
  const bool gathers = lists.rows.size == 1 && lists.columns.listed() && lists.columns.size <= kMaxExtent;
  device.chose(A.dense() || gathers ? Path::extract_dense : Path::extract_sparse, "{} rows and {} columns",
               lists.rows.size, lists.columns.size);
  if (gathers && A.rows.size == 1 && !A.hypersparse() && A.columns.size <= lists.columns.size)
    return extract_dense(to_dense(A), lists);
  if (A.dense() || gathers) return extract_dense(A, lists);
  const Extracted extracted = list_extracted(A, lists);
  return assemble(device, {Rank::matrix, lists.rows.size, lists.columns.size}, extracted.cells, A.values,
                  extracted.in_order, extracted.slots);
}

void core::extract(const Output& C, Operand A, const IndexList& rows, const IndexList& columns) {
  if (is_distributed(A)) return collective::extract(C, A, rows, columns);
  Operation operation("extract", C, {A.object, rows.list.vector(), columns.list.vector()});
  const Cells lists{read_indices(operation, rows, rows_of(A.shape())),
                    read_indices(operation, columns, columns_of(A.shape()))};
  const bool one_column = columns.kind == IndexList::Kind::single;
  const bool one_row = rows.kind == IndexList::Kind::single || A.shape().rank == Rank::vector;
  operation.expect(one_row || one_column ? vector_shape(one_row ? lists.columns.size : lists.rows.size)
                                         : Shape{Rank::matrix, lists.rows.size, lists.columns.size});
  if (one_column && A.transposed) {  // That is a row of the matrix itself.
    operation.write(extract_lists(operation.read({A.object}), {lists.columns, lists.rows}));
    return;
  }
  const Storage result = extract_lists(operation.read(A), lists);
  operation.write(one_column ? transpose(result) : result);
}

}  // namespace rig::detail
