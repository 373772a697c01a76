// Entries from lists, which go to their owners.
#include "graphblas/operations/build.hpp"

#include "graphblas/distributed/lists.hpp"

namespace rig::detail {
namespace {

/// Each rank brings tuples of its own, unless a list is `all` or a Vector. Then the lists are those of the whole job.
Entries brought(CollectiveCall& call, Shape shape, const IndexList& rows, const IndexList& columns,
                const List* values) {
  const bool matrix = shape.rank == Rank::matrix;
  const auto spans_ranks = [](const IndexList& list) {
    return list.kind == IndexList::Kind::all || list.list.vector() != nullptr;
  };
  const bool whole =
      (matrix && spans_ranks(rows)) || spans_ranks(columns) || (values != nullptr && values->vector() != nullptr);
  call.cluster().agree_on(whole ? 1 : 0);
  if (values != nullptr) call.cluster().agree_on(static_cast<Offset>(values->type().code));
  if (!whole) return read_entries(call, shape, rows, columns, values);

  const DividedList across(call, columns, columns_of(shape));
  Entries entries{{Indices::progression(0, 0, across.own.size), across.own}, {}};
  if (matrix) {
    const DividedList down(call, rows, rows_of(shape));
    require_equal_lengths(call.name(), down.size, across.size);
    entries.cells.rows = down.own;
  }
  if (values != nullptr) {
    require_equal_lengths(call.name(), across.size, values->size());
    entries.values = own_values(call, *values);
  }
  return entries;
}

/// Calls write(block, rows, columns, values) with the tuples that this rank owns.
template <class Write>
void write_tuples(const char* name, Object& C, const IndexList& rows, const IndexList& columns, const List* values,
                  const Operator* duplicates, const Write& write) {
  const Output output{&C};
  const Object* value_vector = values == nullptr ? nullptr : values->vector();
  CollectiveCall::run(
      name, output, {&C, rows.list.vector(), columns.list.vector(), value_vector}, duplicates,
      [&](CollectiveCall& call) {
        const Shape shape = C.shape();
        Entries own = send_to_owners(call.cluster(), shape, brought(call, shape, rows, columns, values));
        const IndexList own_rows = shape.rank == Rank::matrix ? as_list(call, std::exchange(own.cells.rows, {})) : all;
        const std::optional<List> own_values =
            values == nullptr ? std::nullopt : std::optional(as_list(call, own.values, own.cells.size()));
        write(*call.output().object, own_rows, as_list(call, own.cells.columns), own_values ? &*own_values : nullptr);
      });
}

}  // namespace

void collective::build(Object& C, const IndexList& rows, const IndexList& columns, const List& values,
                       const Operator* duplicates) {
  write_tuples(
      "from_tuples", C, rows, columns, &values, duplicates,
      [&](Object& block, const IndexList& i, const IndexList& j, const List* x) {
        try {
          core::build(block, i, j, *x, duplicates);
        } catch (const RepeatedCell& repeated) {
          const Rank rank = C.shape().rank;
          Cell cell = repeated.cell;
          (rank == Rank::matrix ? cell.row : cell.column) += own_range(Cluster::of(C.context()), C.shape()).first;
          throw InvalidValue(fmt::format("{}, or let only one rank bring each tuple", RepeatedCell(rank, cell).what()));
        }
      });
}

void collective::build_pattern(Object& C, const IndexList& rows, const IndexList& columns, const void* value) {
  write_tuples("from_pattern", C, rows, columns, nullptr, nullptr,
               [&](Object& block, const IndexList& i, const IndexList& j, const List* /*x*/) {
                 Cluster::of(C.context()).agree_on_values(C.type(), value);
                 core::build_pattern(block, i, j, value);
               });
}

void collective::update(Object& C, const IndexList& rows, const IndexList& columns, const List* values) {
  write_tuples(values == nullptr ? "erase" : "set", C, rows, columns, values, nullptr, core::update);
}

void collective::update_one(Object& A, Index row, Index column, const void* value) {
  const char* name = value == nullptr ? "erase" : "set";
  const Output output{&A};
  CollectiveCall::run(name, output, {&A}, nullptr, [&](CollectiveCall& call) {
    check_cell(name, A.shape(), row, column);
    Cluster& cluster = call.cluster();
    const std::size_t bytes = A.type().size;
    const std::vector<Cell> cells = cluster.gather(Cell{row, column});
    std::vector<std::byte> values(cells.size() * bytes);
    if (value != nullptr) cluster.gather(value, values.data(), bytes);
    const Range own = own_range(cluster, A.shape());
    for (std::size_t k = 0; k < cells.size(); ++k) {
      Cell cell = cells[k];
      Index& major = A.shape().rank == Rank::matrix ? cell.row : cell.column;
      if (!own.contains(major)) continue;
      major -= own.first;
      call.output().object->update(cell.row, cell.column, value == nullptr ? nullptr : &values[k * bytes]);
    }
  });
}

}  // namespace rig::detail
