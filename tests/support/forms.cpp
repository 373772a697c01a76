#include "tests/support/forms.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "graphblas/core/operations.hpp"
#include "graphblas/distributed/halo.hpp"
#include "graphblas/distributed/transpose.hpp"
#include "graphblas/storage/contents.hpp"

namespace rig::test {
namespace {

using detail::Layout;
using detail::Object;
using Entries = std::map<Cell, Real>;

struct Lists {
  std::vector<Index> rows;
  std::vector<Index> columns;
  std::vector<double> values;

  /// The ranks of a distributed context take turns to bring the entries.
  Lists(const Entries& entries, const Context& context) {
    int turn = 0;
    for (const auto& [cell, value] : entries) {
      if (turn++ % context.ranks() != context.rank()) continue;
      rows.push_back(cell.row);
      columns.push_back(cell.column);
      values.push_back(static_cast<double>(value));
    }
  }
  [[nodiscard]] detail::List value_list() const { return {values.data(), values.size()}; }
};

Object& own_part(Object& object) { return object.share() ? object.share()->block : object; }

void build(Object& object, const Entries& entries) {
  const Lists lists(entries, object.context());
  const double first = entries.empty() ? 0 : static_cast<double>(entries.begin()->second);
  const auto like_first = [&](const auto& entry) {
    const auto x = static_cast<double>(entry.second);
    return x == first && std::signbit(x) == std::signbit(first);
  };
  if (entries.empty() || !std::ranges::all_of(entries, like_first)) {
    detail::core::build(object, lists.rows, lists.columns, lists.value_list(), nullptr);
    return;
  }
  detail::visit_number_type(object.type().code, [&]<class T>(T value) {
    value = detail::cast<T>(first);
    detail::core::build_pattern(object, lists.rows, lists.columns, &value);
  });
}

/// Builds something a little different, then corrects it with so few updates that it is not compacted.
void build_by_updating(Object& object, const Table& table, Random& random) {
  Entries built = table.entries;
  Entries to_set;
  Entries to_erase;
  const Lists lists(table.entries, Context::cpu());
  for (std::size_t k = 0; k < (table.entries.size() + 19) / 20; ++k) {
    const auto missing = random.pick(table.entries);
    built.erase(missing.first);
    const auto stale = random.pick(table.entries);
    if (random.one_in(2)) built[stale.first] = stale.second == 0 ? 1 : 0;
    to_set.insert({missing, stale});
    const Cell extra{random.pick(lists.rows), random.pick(lists.columns)};
    if (!table.entries.contains(extra)) to_erase[extra] = built[extra] = stale.second;
  }
  object.pin_layout(Layout::sparse);
  build(object, built);
  const bool matrix = table.shape.rank == Rank::matrix;
  if (matrix && random.one_in(2)) own_part(object).contents()->lazy(true, true);

  const Lists erased(to_erase, object.context());
  detail::core::update(object, erased.rows, erased.columns, nullptr);
  if (matrix && random.one_in(4)) own_part(object).contents()->lazy(true, true);
  const Lists set(to_set, object.context());
  const detail::List values = set.value_list();
  detail::core::update(object, set.rows, set.columns, &values);
  if (random.one_in(2)) own_part(object).contents()->base();
}

void shuffle_slots(Object& object, Random& random) {
  detail::Storage storage = object.contents()->materialised();
  detail::Device& device = *storage.device;
  const Index count = storage.slots();
  if (count < 2) return;
  std::vector<detail::Column> indices(count);
  device.download(indices.data(), storage.pattern->indices(), storage.pattern->indices().bytes());
  std::vector<detail::Offset> order(count);
  for (Index k = 0; k < count; ++k) {
    const Index other = random.between(0, k);
    order[k] = k;
    std::swap(order[k], order[other]);
    std::swap(indices[k], indices[other]);
  }
  storage.pattern =
      std::make_shared<const detail::Pattern>(storage.pattern->offsets(), device.upload(indices.data(), count), false);
  storage.values = gather(device, storage.values, device.upload(order.data(), count));
  object.install(object.shape(), object.context(), storage);
}

void load_entries(Object& object, const Table& table, Form form, Random& random) {
  if (form == Form::updated) {
    build_by_updating(object, table, random);
    return;
  }
  if (form == Form::automatic && table.entries.empty()) return;
  if (form == Form::sparse || form == Form::unsorted) object.pin_layout(Layout::sparse);
  build(object, table.entries);
  if (form == Form::bitmap) object.pin_layout(Layout::bitmap);
  if (form == Form::full) object.pin_layout(Layout::full);
  if (form != Form::unsorted || table.shape.rank != Rank::vector) return;
  Random own = random;  // Blocks differ in length, and the ranks' later choices must not.
  shuffle_slots(own_part(object), object.share() ? own : random);
}

/// What earlier products leave with a distributed matrix: a transpose, and blocks that lie on their halos.
void leave_caches(const Object& matrix, Random& random) {
  detail::Cluster& cluster = detail::Cluster::of(matrix.context());
  cluster.together("load", [&] {
    for (const bool transposed : {false, true}) {
      if (random.one_in(3)) halo_of(cluster, *detail::share_of({&matrix, transposed}, /*with_values=*/true));
    }
  });
}

}  // namespace

const char* name_of(Form form) {
  constexpr std::array kNames{"automatic", "sparse", "bitmap", "full", "updated", "unsorted"};
  return kNames.at(static_cast<std::size_t>(form));
}

void load(Object& object, const Table& table, Form form, Random& random) {
  load_entries(object, table, form, random);
  if (object.share() && table.shape.rank == Rank::matrix) leave_caches(object, random);
}

}  // namespace rig::test
