#include "tests/support/invariants.hpp"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "graphblas/distributed/share.hpp"
#include "graphblas/storage/contents.hpp"

namespace rig::test {
namespace {

using namespace detail;

class Broken : public std::logic_error {
  using std::logic_error::logic_error;
};

void require(bool holds, const char* invariant) {
  if (!holds) throw Broken(invariant);
}

template <class T>
std::vector<T> on_host(Device& device, const Array<T>& array) {
  std::vector<T> items(array.size());
  device.download(items.data(), array, array.bytes());
  return items;
}

template <class T>
bool rises(const std::vector<T>& items) {
  return std::adjacent_find(items.begin(), items.end(), [](const T& x, const T& y) { return !(x < y); }) == items.end();
}

std::vector<Index> checked_keys(Device& device, const Axis& axis, Index size) {
  require(axis.size == size, "an axis has the object's size");
  require(axis.extent() <= kMaxExtent, "stored indices fit in 32 bits");
  const std::vector<Index> keys = on_host(device, axis.keys);
  require(rises(keys) && (keys.empty() || (keys.front() >= 0 && keys.back() < size)), "keys rise within the size");
  return keys;
}

void check_presence(const Storage& storage, const std::vector<Word>& words) {
  require(std::ssize(words) == words_for(storage.slots()), "there is one flag for each slot");
  require(words.back() < bit_of(storage.slots()), "no flag is set past the last slot");
  Offset count = 0;
  for (const Word word : words) count += std::popcount(word);
  require(storage.known_count() == kUnknown || storage.known_count() == count, "a remembered count is right");
}

/// The true positions of the live entries of a sparse storage, in row-major order.
std::vector<Cell> checked_cells(const Storage& storage, Shape shape, const std::vector<Word>& alive) {
  Device& device = *storage.device;
  const std::vector<Index> row_keys = checked_keys(device, storage.rows, shape.rows);
  const std::vector<Index> column_keys = checked_keys(device, storage.columns, shape.columns);
  const std::vector<Offset> offsets = on_host(device, storage.pattern->offsets());
  const std::vector<Column> indices = on_host(device, storage.pattern->indices());
  require(std::ssize(offsets) == storage.rows.extent() + 1, "there is an offset for each row, and one more");
  require(offsets.front() == 0 && offsets.back() == storage.slots() && std::ranges::is_sorted(offsets),
          "offsets rise from 0 to the number of slots");
  require(storage.sorted() || (shape.rank == Rank::vector && !storage.has_zombies()),
          "only a vector without zombies is unsorted");

  std::vector<Cell> cells;
  for (Index row = 0; row < storage.rows.extent(); ++row) {
    for (Offset slot = offsets[row]; slot < offsets[row + 1]; ++slot) {
      const Column column = indices[slot];
      require(column >= 0 && column < storage.columns.extent(), "columns are within the axis");
      require(!storage.sorted() || slot == offsets[row] || indices[slot - 1] < column, "a sorted row's columns rise");
      if (storage.presence && !has_bit(alive.data(), slot)) continue;
      cells.push_back({storage.rows.hypersparse() ? row_keys[row] : row,
                       storage.columns.hypersparse() ? column_keys[column] : column});
    }
  }
  if (!storage.sorted()) std::ranges::sort(cells, std::less{});
  require(rises(cells), "no position has two slots");
  return cells;
}

void check_pending(Device& device, const Pending& pending, const std::vector<Cell>& live) {
  const std::vector<Index> rows = on_host(device, pending.cells().rows.items);
  const std::vector<Index> columns = on_host(device, pending.cells().columns.items);
  const CellsView view{{rows.empty() ? nullptr : rows.data(), pending.cells().rows.first, 0, pending.size()},
                       {columns.data(), pending.cells().columns.first, 0, pending.size()}};
  require(pending.size() > 0, "an empty pending list is dropped");
  for (Offset k = 0; k < pending.size(); ++k) {
    require(k == 0 || view[k - 1] < view[k], "pending entries are in row-major order");
    require(!std::ranges::binary_search(live, view[k], std::less{}), "no pending entry is at a live one's position");
  }
}

void check(const Object& object, Contents& contents) {
  const Storage base = contents.base();
  Device& device = *base.device;
  require(&device == &Device::of(object.context()), "the storage is on the object's context");
  require(base.values.type != nullptr && base.values.type->code == object.type().code, "values have the object's type");
  require(base.values.bytes.size() >= (base.values.iso ? 1 : base.slots()) * object.type().size,
          "there is a value for each slot, or one for all");
  const std::vector<Word> alive = base.presence ? on_host(device, base.presence->words()) : std::vector<Word>{};
  if (base.presence) check_presence(base, alive);
  if (base.dense()) {
    require(!base.hypersparse(), "a hypersparse object is sparse");
    require(object.pinned_layout() != Layout::sparse, "an object that is pinned sparse is sparse");
    require(base.rows.size == object.shape().rows && base.columns.size == object.shape().columns,
            "a dense storage has the object's shape");
    return;
  }
  const std::vector<Cell> live = checked_cells(base, object.shape(), alive);
  if (base.hypersparse()) return;  // Asking for its pending entries would compact it.
  require(object.pinned_layout() == Layout::automatic || object.pinned_layout() == Layout::sparse,
          "an object that is pinned dense is dense");
  const auto pending = contents.lazy(false, true).pending;
  if (pending) check_pending(device, *pending, live);
  require(object.nvals() == std::ssize(live) + (pending ? pending->size() : 0),
          "nvals counts live and pending entries");
}

void check_share(const Object& object, const Share& share) {
  const Cluster& cluster = Cluster::of(object.context());
  const Object& block = share.block;
  require(object.contents() == nullptr, "a distributed object has only a share");
  require(block.context() == cluster.local(), "a block is on its rank's device");
  require(block.shape() == block_shape(cluster, object.shape()), "a block has the shape of its rank's range");
  require(block.type().code == object.type().code, "a block has the object's type");
  require(block.pinned_layout() == object.pinned_layout(), "a block has the object's pin");
  if (block.contents() != nullptr) check(block, *block.contents());
}

}  // namespace

std::string broken_invariant(const Object& object) {
  try {
    if (object.contents() != nullptr) check(object, *object.contents());
    if (object.share()) check_share(object, *object.share());
    return "";
  } catch (const Broken& invariant) {
    return invariant.what();
  }
}

}  // namespace rig::test
