#include "graphblas/distributed/lists.hpp"

#include "graphblas/storage/layout.hpp"

namespace rig::detail {
namespace {

/// The local operation within which lists are read.
class ListReader : public Operation {
 public:
  explicit ListReader(CollectiveCall& step)
      : Operation(step.name(), kNoOutput, {&step.keep({type_of<Index>, vector_shape(0), step.cluster().local()})}) {}

 private:
  static constexpr Output kNoOutput{.object = nullptr, .adopts = true};
};

/// Of a list on the host, or a Vector.
List own_items(CollectiveCall& step, const List& list) {
  Cluster& cluster = step.cluster();
  cluster.agree_on(list.size());
  if (list.vector() != nullptr) {
    require_whole(list.vector()->nvals(), list);
    return List(*step.read({list.vector()}).object);
  }
  const Range own = cluster.own(list.size());
  const int bytes = list.type().size;
  if (list.type().code != TypeCode::user)
    cluster.agree_on(list.items(), list.size() * bytes);  // A struct may be padded.
  return {list.type(), static_cast<const std::byte*>(list.items()) + own.first * bytes,
          static_cast<std::size_t>(own.size)};
}

IndexList with_items(const List& items) {
  IndexList list({});
  list.list = items;
  return list;
}

}  // namespace

DividedList::DividedList(CollectiveCall& step, const IndexList& list, Dimension dimension) : size(list.list.size()) {
  Cluster& cluster = step.cluster();
  if (list.kind == IndexList::Kind::listed) {
    dimension.skipped = cluster.own(size).first;
    const IndexList part = with_items(own_items(step, list.list));
    own = read_indices(ListReader(step), part, dimension);
    return;
  }
  progression = read_indices(ListReader(step), list, dimension);
  size = progression->size;
  own = part_of(*progression, cluster.own(size));
  for (const Index number : {progression->first, progression->step, size}) cluster.agree_on(number);
}

Indices whole_list(CollectiveCall& step, const IndexList& list, Dimension dimension) {
  const DividedList divided(step, list, dimension);
  if (divided.progression) return *divided.progression;
  if (list.list.vector() == nullptr) return read_indices(ListReader(step), list, dimension);
  step.device().chose(Path::ranks_whole_list, "every rank needs all {} columns that are listed", divided.size);
  const Values own = per_slot(type_of<Index>, divided.own.items.as<std::byte>());
  return Indices::of(gather_everywhere(step.cluster(), own, divided.own.size).bytes.as<Index>());
}

Values own_values(CollectiveCall& step, const List& list) {
  const List part = own_items(step, list);
  return read_values(ListReader(step), part);
}

Entries read_entries(CollectiveCall& step, Shape shape, const IndexList& rows, const IndexList& columns,
                     const List* values) {
  const ListReader reader(step);
  const Cells cells = read_cells(reader, shape, rows, columns);
  if (values == nullptr) return {cells, {}};
  require_equal_lengths(step.name(), cells.size(), values->size());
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

IndexList as_list(CollectiveCall& step, const Indices& indices) {
  if (!indices.listed() && indices.step != 0)
    return slice(indices.first, indices.first + indices.size * indices.step, indices.step);
  return with_items(
      as_list(step, per_slot(type_of<Index>, listed(step.device(), indices).as<std::byte>()), indices.size));
}

List as_list(CollectiveCall& step, const Values& values, Offset count) {
  const Storage full = full_storage(step.device(), vector_shape(count), values);
  return List(step.keep(as_object(step.cluster(), Rank::vector, full, *values.type)));
}

}  // namespace rig::detail
