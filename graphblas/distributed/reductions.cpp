// Sums across ranks. Each rank sums what it has, and the partial sums are then folded in the order of the ranks.
#include "graphblas/distributed/halo.hpp"
#include "graphblas/distributed/lists.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/frontier.hpp"

namespace rig::detail {
namespace {

void sum_lines(const char* name, const Output& w, Operand A, const Operator& semiring, const Descriptor& descriptor) {
  CollectiveCall::run(name, w, {A.object}, &semiring, [&](CollectiveCall& call) {
    Cluster& cluster = call.cluster();
    const Index lines = A.shape().rows;
    call.expect(vector_shape(lines));
    cluster.agree_on(A.transposed ? 1 : 0);
    const std::shared_ptr<Share> share = share_of(*A.object);
    // The two ways add in different orders, and whether symmetry is known depends on earlier calls.
    const bool must_repeat = (descriptor.repeatable || call.device().repeatable()) && semiring.order_matters;
    cluster.agree_on(must_repeat ? 1 : 0);
    if (!A.transposed || (share->symmetric && !must_repeat))
      return core::reduce_rows(call.output(), {&share->block}, semiring, descriptor);

    const Halo halo = halo_of(cluster, *share);
    Object partial(*semiring.result, vector_shape(halo.columns().extent()), cluster.local());
    core::reduce_columns({&partial}, {&halo.matrix}, semiring, descriptor);
    // They make a matrix with a column for each rank.
    Entries sums = list_along(partial, halo.columns());
    sums.cells = {sums.cells.columns, Indices::progression(cluster.rank(), 0, sums.cells.size())};
    const Storage block = collect_block(cluster, {Rank::matrix, lines, cluster.ranks()}, sums);
    core::reduce_rows(call.output(), {&call.keep(as_object(cluster, Rank::matrix, block, partial.type()))}, semiring,
                      descriptor);
  });
}

}  // namespace

void collective::reduce(const Output& s, Operand A, const Operator& add, const Descriptor& descriptor) {
  CollectiveCall::run("reduce", s, {A.object}, &add, [&](CollectiveCall& call) {
    Cluster& cluster = call.cluster();
    const Shape scalar{Rank::scalar, 1, 1};
    call.expect(scalar);
    const Operand block = call.read({A.object});
    if (cluster.ranks() == 1 || A.shape().rank == Rank::scalar)
      return core::reduce(call.output(), block, add, descriptor);

    Object partial(*add.result, scalar, cluster.local());
    core::reduce({&partial}, block, add, descriptor);
    const std::size_t bytes = add.result->size;
    std::vector<std::byte> sums(cluster.ranks() * bytes);
    std::vector<std::byte> own(bytes);
    const Offset count = partial.get(0, 0, own.data()) ? 1 : 0;
    const Parts parts = cluster.line_up(count);
    cluster.exchange_on_hosts(own.data(), Parts(parts.size(), Range{0, count}), sums.data(), parts, bytes);
    const Values values = per_slot(*add.result, call.device().upload(sums.data(), end_of(parts) * add.result->size));
    core::reduce(call.output(), {as_list(call, values, end_of(parts)).vector()}, add, descriptor);
  });
}

void collective::reduce_rows(const Output& w, Operand A, const Operator& semiring, const Descriptor& descriptor) {
  sum_lines("reduce_rows", w, A, semiring, descriptor);
}

void collective::reduce_columns(const Output& w, Operand A, const Operator& semiring, const Descriptor& descriptor) {
  sum_lines("reduce_columns", w, flipped(A), semiring, descriptor);
}

void collective::scatter(const Output& w, const Object& u, const IndexList& targets, Index size,
                         const Operator& semiring, const Descriptor& descriptor) {
  CollectiveCall::run("scatter", w, {&u, targets.list.vector()}, &semiring, [&](CollectiveCall& call) {
    Cluster& cluster = call.cluster();
    Device& device = call.device();
    call.expect(vector_shape(size));
    const DividedList list(call, targets, {"target", size});
    require_fit(list.size == u.shape().columns, "the vector", u.shape(), "the list of targets",
                vector_shape(list.size));

    const Storage entries = to_sparse(call.entries({&u}));
    const auto wanted = device.allocate<Index>(entries.slots());
    for_each<frontier::target_of_entry>(device, wanted.size(), entries.view(), list.own, wanted);
    const Distinct distinct(device, size, Indices::of(wanted));
    Object partial(*semiring.result, vector_shape(distinct.axis.extent()), cluster.local());
    core::scatter({&partial}, *as_list(call, entries.values, wanted.size()).vector(), as_list(call, distinct.places),
                  distinct.axis.extent(), semiring, descriptor);

    const auto [cells, sums] = send_to_owners(cluster, vector_shape(size), list_along(partial, distinct.axis));
    core::scatter(call.output(), *as_list(call, sums, cells.size()).vector(), as_list(call, cells.columns),
                  cluster.own(size).size, semiring, descriptor);
  });
}

}  // namespace rig::detail
