// In a pull, owners send the entries of u that lie in each rank's halo, and a row's sum never leaves its rank. In a
// push, each rank follows the edges that leave its own entries, and sends the sums to their owners as pairs.
#include "graphblas/distributed/product.hpp"

#include "graphblas/distributed/halo.hpp"
#include "graphblas/distributed/transpose.hpp"
#include "graphblas/operations/mxv_direction.hpp"
#include "graphblas/operations/pull.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"

namespace rig::detail {
namespace {

Storage read_unsorted(const Object& block) {
  return block.contents() != nullptr ? block.contents()->materialised(Order::any) : entries_of(block);
}

/// The local rule, on the facts of the whole job.
DirectionChoice choose_for_all(Cluster& cluster, const VectorProduct& product, const MaskOperand& mask,
                               const Object& u) {
  const Device& device = cluster.device();
  const Operand A = product.A;
  const bool repeatable = product.descriptor.repeatable || device.repeatable();
  cluster.agree_on(repeatable ? 1 : 0);
  DirectionFacts facts{.requested = product.descriptor.direction,
                       .on_gpu = device.runs_kernels(),
                       .stops_early = stops_early(product.semiring)};
  facts.edge_bound = kUnknown;
  while (true) {
    const auto answer = choose_direction(facts, device.tuning());
    if (const auto* choice = std::get_if<DirectionChoice>(&answer)) return *choice;
    switch (std::get<CostlyFact>(answer)) {
      case CostlyFact::vector_full:
        facts.vector_full = cluster.all((!repeatable && u.layout() == Layout::full) || u.nvals() == u.shape().columns);
        break;
      case CostlyFact::matrix: {
        const Offset slots = A.object->nvals();
        const Shape shape = A.shape();
        facts.matrix = {.sparse = slots < positions_of(shape) / device.tuning().matrix_densities.dense_above,
                        .slots = slots,
                        .largest_dimension = std::max(shape.rows, shape.columns),
                        .stored_rows = std::min(shape.rows, slots),
                        .stored_columns = std::min(shape.columns, slots)};
        break;
      }
      case CostlyFact::mask_entries:
        facts.mask_entries = mask.object != nullptr && !mask.complement ? cluster.sum(mask.object->nvals()) : kUnknown;
        break;
      case CostlyFact::push_ready:
        facts.push_ready = A.transposed || (!repeatable && transpose_is_ready(*A.object, product.semiring.reads(0)));
        break;
      case CostlyFact::vector_entries: facts.vector_entries = cluster.sum(u.nvals()); break;
      case CostlyFact::edge_bound:
      case CostlyFact::edges: facts.edges = product.edges_leaving(cluster, u); break;
    }
  }
}

/// Runs the local product in one direction. `outer` numbers the indices of its result, and `inner` those of x.
void multiply_blocks(Cluster& cluster, const VectorProduct& product, const Output& w, Operand A, const Object& x,
                     const Located::Side& outer, const Located::Side& inner) {
  const Located::Side none;
  const Located located(product.semiring, cluster.device(), w, product.vector_first ? none : outer, inner,
                        product.vector_first ? outer : none);
  Descriptor descriptor = product.descriptor;
  descriptor.direction = A.transposed ? Direction::push : Direction::pull;
  core::mxv(w, A, x, product.semiring, product.add, descriptor);
}

void pull_through_halo(Cluster& cluster, const VectorProduct& product, const Output& w, const Object& u) {
  const Halo halo = halo_of(cluster, *share_of(product.A, product.semiring.reads(0)));
  const Storage own = entries_of(u);
  const Object x = as_object(cluster, Rank::vector,
                             halo.fetcher->fetch(cluster, product.semiring.reads(1) ? own : own.bare()), u.type());
  multiply_blocks(cluster, product, w, {&halo.matrix}, x, {cluster.own(product.A.shape().rows).first},
                  {.keys = halo.columns().keys});
}

void push_to_owners(Cluster& cluster, const VectorProduct& product, const Output& w, const Object& u) {
  Device& device = cluster.device();
  const Type& type = *product.semiring.result;
  const Shape shape = product.A.shape();
  const Halo halo = halo_of(cluster, *share_of(flipped(product.A), product.semiring.reads(0)));
  Object partial(type, vector_shape(halo.columns().extent()), cluster.local(), Layout::sparse);
  multiply_blocks(cluster, product, {&partial}, {&halo.matrix, true}, u, {.keys = halo.columns().keys},
                  {cluster.own(shape.columns).first});

  const Entries sums = list_along(partial, halo.columns());
  const Indices& targets = sums.cells.columns;
  const Routing routing(cluster, shape.rows, targets, /*rising=*/true);
  const Indices indices = routing.send(targets);
  const Values values = routing.send(sums.values);

  const Range own = cluster.own(shape.rows);
  Object sum(type, vector_shape(own.size), cluster.local());
  for (const Range part : routing.received()) {
    if (part.size == 0) continue;
    const Cells cells{Indices::progression(0, 0, part.size),
                      Indices::of(indices.items.part(part.first, part.size)).plus(-own.first)};
    const Values terms = part_of(device, values, part);
    const Object run =
        as_object(cluster, Rank::vector, assemble(device, sum.shape(), cells, terms, /*in_order=*/true), type);
    core::assign({.object = &sum, .accumulator = &product.add}, {}, Operand{&run});
  }
  core::assign(w, {}, Operand{&sum});
}

void run_product(const char* name, const Output& w, const Object& u, const VectorProduct& product) {
  const Operand A = product.A;
  CollectiveCall::run(name, w, {A.object, &u}, &product.semiring, [&](CollectiveCall& call) {
    const Shape given = product.vector_first ? flipped(A).shape() : A.shape();
    require_fit(A.shape().columns == u.shape().columns, "the matrix", given, "the vector", u.shape());
    call.expect(vector_shape(A.shape().rows));
    call.cluster().agree_on(A.transposed ? 1 : 0);
    const Object& block = *call.read({&u}).object;
    product.run(call.cluster(), call.output(), block);
  });
}

}  // namespace

void VectorProduct::run(Cluster& cluster, const Output& w, const Object& u) const {
  cluster.agree_on(static_cast<Offset>(descriptor.direction));
  if (choose_for_all(cluster, *this, w.mask, u).direction == Direction::push) push_to_owners(cluster, *this, w, u);
  else pull_through_halo(cluster, *this, w, u);
}

Offset VectorProduct::edges_leaving(Cluster& cluster, const Object& u) const {
  const Storage rows = entries_of(share_of(flipped(A), semiring.reads(0))->block);
  return cluster.sum(count_edges(read_unsorted(u), to_sparse(rows.bare())));
}

void collective::mxv(const Output& w, Operand A, const Object& u, const Operator& semiring, const Operator& add,
                     const Descriptor& descriptor) {
  run_product("mxv", w, u, {A, semiring, add, descriptor, /*vector_first=*/false});
}

void collective::vxm(const Output& w, const Object& u, Operand A, const Operator& semiring, const Operator& add,
                     const Descriptor& descriptor) {
  run_product("vxm", w, u, {flipped(A), semiring, add, descriptor, /*vector_first=*/true});
}

bool collective::plan_mxv(Operand A, const Operator& semiring, int sum_bytes, bool with_values, Index products) {
  Cluster& cluster = Cluster::of(A.object->context());
  bool planned = false;
  cluster.together("plan_mxv", [&] {
    const Halo halo = halo_of(cluster, *share_of(A, with_values));
    planned = !cluster.all(!core::plan_mxv({&halo.matrix}, semiring, sum_bytes, with_values, products));
  });
  return planned;
}

}  // namespace rig::detail
