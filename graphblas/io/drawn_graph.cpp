#include "graphblas/io/drawn_graph.hpp"

#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/contents.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/edges.hpp"

namespace rig::detail::io {
namespace {

struct Band {
  Column first_row;
  Column end_row;
  int shift;
};

Array<Key> keys_of(Device& device, const Vector<Edge>& drawn, Band band) {
  const Storage storage = Access::object(drawn).contents()->materialised();
  const Array<Column> ends = expand(device, storage.values, drawn.size()).bytes.as<Column>();
  const Ranks kept = rank_bits(device, mark<edges::in_band>(device, ends.size(), ends, band.first_row, band.end_row));
  const auto keys = device.allocate<Key>(kept.total(device));
  for_each<edges::key_in_band>(device, ends.size(), ends, kept, band.first_row, band.shift, keys);
  return keys;
}

/// The band's entries in no order, with their repeats.
Array<Key> collect(Device& device, const Draws& draws, Offset step, Band band) {
  std::vector<Array<Key>> pieces;
  Offset count = 0;
  for (Offset first = 0; first < draws.count; first += step) {
    pieces.push_back(keys_of(device, draws.edges(first, std::min(step, draws.count - first)), band));
    count += pieces.back().size();
  }
  if (pieces.size() == 1) return pieces.front();
  const auto keys = device.allocate<Key>(count);
  Key* next = keys;
  for (const Array<Key>& piece : pieces) {
    device.backend().copy(next, piece, piece.bytes());
    next += piece.size();
  }
  return keys;
}

/// The first `count` items, copied if that frees enough to be worth the room for both.
Array<Column> shortened(Device& device, const Array<Column>& items, Offset count) {
  if (items.size() - count <= count / 16) return items.first(count);
  const auto copy = device.allocate<Column>(count);
  device.backend().copy(copy, items, copy.bytes());
  return copy;
}

}  // namespace

Matrix<bool> drawn_graph(const Draws& draws, Offset band_entries, const Context& context) {
  const Index n = draws.vertices;
  Matrix<bool> A(n, n, context);
  if (draws.count == 0) return A;
  Device& device = Device::of(context);
  const auto indices = device.allocate<Column>(2 * draws.count);
  const auto offsets = device.allocate<Offset>(n + 1);

  const Offset band_rows = divide_up(n, divide_up(indices.size(), band_entries));
  Offset count = 0;
  for (Offset row = 0; row < n; row += band_rows) {
    const Offset rows = std::min(band_rows, n - row);
    const Band band{static_cast<Column>(row), static_cast<Column>(row + rows), bits_below(n)};
    Array<Key> keys = collect(device, draws, divide_up(band_entries, 4), band);
    Array<Offset> no_payload;
    device.sort(keys, no_payload, 0, band.shift + bits_below(rows));
    const Ranks firsts = find_groups(device, keys, 0);
    for_each<edges::offset_in_band>(device, rows + 1, keys, keys.size(), band.shift, firsts, count, offsets + row);
    for_each<tuples::column_of_key>(device, keys.size(), keys, band.shift, firsts, indices + count);
    count += firsts.total(device);
  }

  const auto pattern = std::make_shared<const Pattern>(offsets, shortened(device, indices, count));
  pattern->profile(device);  // As from_tuples does, so that the first product need not wait.
  const bool one = true;
  Object& object = Access::object(A);
  object.install(object.shape(), context,
                 sparse_matrix(device, {n}, {n}, pattern, iso_values(device, object.type(), &one)));
  object.declare_symmetric();
  return A;
}

}  // namespace rig::detail::io
