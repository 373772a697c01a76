// diagonal, resize, concatenate and block_diagonal: the same entries at other positions, and so with other owners.
#include "graphblas/operations/reshape.hpp"

#include "graphblas/distributed/collective_call.hpp"
#include "graphblas/operations/concatenate.hpp"

namespace rig::detail {

void collective::diagonal(const Output& C, Operand A, Index k) {
  CollectiveCall::run("diagonal", C, {A.object}, nullptr, [&](CollectiveCall& call) {
    Cluster& cluster = call.cluster();
    const Diagonal diagonal(A, k);
    call.expect(diagonal.shape());
    cluster.agree_on(k);
    const auto [cells, values] = diagonal.take(call.entries({A.object}), own_range(cluster, A.object->shape()).first);
    call.write(collect_block(cluster, diagonal.shape(), {cells, values}));
  });
}

void collective::resize(Object& C, Shape shape) {
  Cluster& cluster = Cluster::of(C.context());
  cluster.together("resize", [&] {
    cluster.agree_on(shape.rows);
    cluster.agree_on(shape.columns);
  });
  if (shape == C.shape()) return;
  const Output output{.object = &C, .adopts = true};
  CollectiveCall::run("resize", output, {&C}, nullptr, [&](CollectiveCall& call) {
    call.expect(shape);
    const Range own = own_range(cluster, C.shape());
    Object kept = *call.read({&C}).object;
    core::resize(kept, with_divided(shape, std::clamp<Index>(divided(shape) - own.first, 0, own.size)));
    call.write(collect_block(cluster, shape, list_entries(shape.rank, entries_of(kept), own.first)));
  });
}

void collective::join(const char* name, const Output& C, std::span<const Operand> tiles, Offset width, bool diagonal) {
  std::vector<const Object*> objects;
  together(tiles.front().object->context(), name, [&] { objects = objects_of(tiles); });
  CollectiveCall::run(name, C, objects, nullptr, [&](CollectiveCall& call) {
    Cluster& cluster = call.cluster();
    cluster.agree_on(width);
    Arrangement arrangement{.width = width, .diagonal = diagonal};
    arrangement.add(tiles);
    call.expect(arrangement.shape);
    std::vector<Entries> lists;
    for (const Operand& tile : tiles) {
      const Cell origin = arrangement.origins[lists.size()];
      auto [cells, values] =
          list_entries(tile.shape().rank, call.entries(tile), own_range(cluster, tile.shape()).first);
      if (tile.shape().rank == Rank::vector) std::swap(cells.rows, cells.columns);
      lists.push_back({{cells.rows.plus(origin.row), cells.columns.plus(origin.column)}, values});
    }
    call.write(collect_block(cluster, arrangement.shape, joined(call.device(), lists)));
  });
}

}  // namespace rig::detail
