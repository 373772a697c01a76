// The tools that work along rows. A matrix's rows are whole on their ranks, but a vector is one row across all.
#include "graphblas/distributed/fetcher.hpp"
#include "graphblas/distributed/lists.hpp"
#include "graphblas/operations/sample.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"

namespace rig::detail {
namespace {

/// Every rank ranks the k best of each, and keeps what it owns of the winners.
Storage best_of_vector(CollectiveCall& call, Operand u, Index k, const Operator& order) {
  Cluster& cluster = call.cluster();
  const Range own = own_range(cluster, u.shape());
  Object best(u.object->type(), vector_shape(own.size), cluster.local());
  core::top_k({&best}, call.read(u), k, order);
  const auto [cells, values] = list_entries(Rank::vector, entries_of(best), own.first);
  const Indices indices = gather_everywhere(cluster, cells.columns);
  const Storage offered = assemble(call.device(), u.shape(), {Indices::progression(0, 0, indices.size), indices},
                                   gather_everywhere(cluster, values, cells.size()), /*in_order=*/true);

  const Object candidates = as_object(cluster, Rank::vector, offered, best.type(), Layout::sparse);
  Object winners(best.type(), u.shape(), cluster.local(), Layout::sparse);
  core::top_k({&winners}, {&candidates}, k, order);
  return pick_lines(Rank::vector, entries_of(winners), indices_in(own));
}

/// The running sums of a list of values.
Values scanned(CollectiveCall& call, const Values& values, Offset count, const Operator& add) {
  Object sums(*add.result, vector_shape(count), call.cluster().local());
  core::scan({&sums}, {as_list(call, values, count).vector()}, add);
  return expand(call.device(), entries_of(sums).values, count);
}

/// Each rank finds its total, and then scans again behind those of the ranks before it.
Storage scan_of_vector(CollectiveCall& call, Operand u, const Operator& add) {
  Cluster& cluster = call.cluster();
  Device& device = call.device();
  const Storage block = to_sparse(call.entries(u));
  const Offset count = block.slots();
  const Values terms = expand(device, cast_values(device, block.values, count, *add.result), count);
  const Offset has_total = std::min<Offset>(count, 1);
  const Values total = part_of(device, scanned(call, terms, count, add), {count - has_total, has_total});
  const Offset before = cluster.line_up(has_total)[cluster.rank()].first;
  const Values totals = gather_everywhere(cluster, total, has_total);

  const int bytes = add.result->size;
  const Values all = allocate_values(device, *add.result, before + count);
  if (before > 0) device.backend().copy(all.bytes, totals.bytes, before * bytes);
  if (count > 0) device.backend().copy(all.bytes + before * bytes, terms.bytes, count * bytes);
  return block.with(part_of(device, scanned(call, all, before + count, add), {before, count}));
}

}  // namespace

void collective::top_k(const Output& C, Operand A, Index k, const Operator& order) {
  CollectiveCall::run("top_k", C, {A.object}, &order, [&](CollectiveCall& call) {
    call.expect(A.shape());
    call.cluster().agree_on(k);
    if (A.shape().rank != Rank::matrix) return call.write(best_of_vector(call, A, k, order));
    const Operand block = call.read(A);
    core::top_k(call.output(), block, k, order);
  });
}

void collective::best_columns(const char* name, const Output& w, Operand A, const Operator& order) {
  CollectiveCall::run(name, w, {A.object}, &order, [&](CollectiveCall& call) {
    call.expect(vector_shape(A.shape().rows));
    const Operand block = call.read(A);
    core::best_columns(name, call.output(), block, order);
  });
}

void collective::scan(const Output& C, Operand A, const Operator& add) {
  CollectiveCall::run(A.shape().rank == Rank::matrix ? "scan_rows" : "scan", C, {A.object}, &add,
                      [&](CollectiveCall& call) {
                        call.expect(A.shape());
                        if (A.shape().rank != Rank::matrix) return call.write(scan_of_vector(call, A, add));
                        const Operand block = call.read(A);
                        core::scan(call.output(), block, add);
                      });
}

void collective::sample_rows(const Output& C, Operand A, const IndexList& rows, Index k, const SampleOptions& options,
                             const Operator& order, const Operator& add) {
  CollectiveCall::run("sample_rows", C, {A.object, rows.list.vector()}, nullptr, [&](CollectiveCall& call) {
    Cluster& cluster = call.cluster();
    const DividedList list(call, rows, rows_of(A.shape()));
    call.expect(Sampler::result_shape(list.size, A.shape()));
    for (const Offset number :
         {k, static_cast<Offset>(options.seed), Offset{options.replace}, Offset{options.weighted}})
      cluster.agree_on(number);
    const Distinct distinct(call.device(), A.shape().rows, list.own);
    const Storage block = call.entries(A);
    const Storage fetched = Fetcher(cluster, distinct.axis).fetch(cluster, Rank::matrix, block);
    call.write(Sampler{k, options, order, add, cluster.own(list.size).first}.draw(fetched, distinct.places));
  });
}

}  // namespace rig::detail
