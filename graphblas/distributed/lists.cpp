#include "graphblas/distributed/lists.hpp"

#include "graphblas/storage/layout.hpp"

namespace rig::detail {
namespace {

/// The local operation within which lists are read.
class ListReader : public Operation {
 public:
  explicit ListReader(CollectiveCall& call)
      : Operation(call.name(), kNoOutput, {&call.keep({type_of<Index>, vector_shape(0), call.cluster().local()})}) {}

 private:
  static constexpr Output kNoOutput{.object = nullptr, .adopts = true};
};

/// Of a list on the host, or a Vector.
List own_items(CollectiveCall& call, const List& list) {
  Cluster& cluster = call.cluster();
  cluster.agree_on(list.size());
  if (list.vector() != nullptr) {
    require_whole(list.vector()->nvals(), list);
    return List(*call.read({list.vector()}).object);
  }
  const Range own = cluster.own(list.size());
  const int bytes = list.type().size;
  cluster.agree_on_values(list.type(), list.items(), list.size());
  return {list.type(), static_cast<const std::byte*>(list.items()) + own.first * bytes,
          static_cast<std::size_t>(own.size)};
}

IndexList with_items(const List& items) {
  IndexList list({});
  list.list = items;
  return list;
}

}  // namespace

DividedList::DividedList(CollectiveCall& call, const IndexList& list, Dimension dimension) : size(list.list.size()) {
  Cluster& cluster = call.cluster();
  if (list.kind == IndexList::Kind::listed) {
    dimension.skipped = cluster.own(size).first;
    const IndexList part = with_items(own_items(call, list.list));
    own = read_indices(ListReader(call), part, dimension);
    return;
  }
  progression = read_indices(ListReader(call), list, dimension);
  size = progression->size;
  own = part_of(*progression, cluster.own(size));
  for (const Index number : {progression->first, progression->step, size}) cluster.agree_on(number);
}

Indices whole_list(CollectiveCall& call, const IndexList& list, Dimension dimension) {
  const DividedList divided(call, list, dimension);
  if (divided.progression) return *divided.progression;
  if (list.list.vector() == nullptr) return read_indices(ListReader(call), list, dimension);
  call.device().chose(Path::ranks_whole_list, "every rank needs all {} columns that are listed", divided.size);
  return gather_everywhere(call.cluster(), divided.own);
}

Values own_values(CollectiveCall& call, const List& list) {
  const List part = own_items(call, list);
  return read_values(ListReader(call), part);
}

Entries read_entries(CollectiveCall& call, Shape shape, const IndexList& rows, const IndexList& columns,
                     const List* values) {
  const ListReader reader(call);
  const Cells cells = read_cells(reader, shape, rows, columns);
  if (values == nullptr) return {cells, {}};
  require_equal_lengths(call.name(), cells.size(), values->size());
  return {cells, read_values(reader, *values)};
}

Range positions_within(const Indices& progression, Range indices) {
  const ListView list = progression.view();
  const bool rises = list.step > 0;
  const auto reaching = [&](Index index) {
    return partition_point(0, list.size, [&](Offset k) { return rises ? list[k] < index : list[k] >= index; });
  };
  const Offset first = reaching(rises ? indices.first : indices.end());
  return {first, reaching(rises ? indices.end() : indices.first) - first};
}

IndexList as_list(CollectiveCall& call, const Indices& indices) {
  if (!indices.listed() && indices.step != 0)
    return slice(indices.first, indices.first + indices.size * indices.step, indices.step);
  return with_items(as_list(call, as_values(listed(call.device(), indices)), indices.size));
}

List as_list(CollectiveCall& call, const Values& values, Offset count) {
  const Storage full = full_storage(call.device(), vector_shape(count), values);
  return List(call.keep(as_object(call.cluster(), Rank::vector, full, *values.type)));
}

}  // namespace rig::detail
