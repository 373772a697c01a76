// propagate and peel, as loops of products. Each round ends in a vote on whether any rank has more to send.
#include <bit>

#include "graphblas/distributed/lists.hpp"
#include "graphblas/distributed/product.hpp"
#include "graphblas/operations/extract.hpp"
#include "graphblas/operations/pull.hpp"
#include "graphblas/operations/traversal.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/align.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/ordering.hpp"
#include "kernels/propagate_args.hpp"

namespace rig::detail {
namespace {

/// The lowest key of any rank's values. Nothing if none has an entry.
std::optional<Key> lowest_key(Cluster& cluster, const Storage& block) {
  if (cluster.all(block.count() == 0)) return std::nullopt;
  Device& device = cluster.device();
  const Offset none = std::numeric_limits<Offset>::min();
  const auto depth = device.upload(&none, 1);
  for_each<ordering::find_lowest>(device, block.slots(), words_of(block.presence), block.values, depth);
  return ordering::key_at_depth(cluster.most(device.read(depth.data())));
}

Presence at_most(const Storage& block, Key limit) {
  return make_presence(
      mark<ordering::is_at_most>(*block.device, block.slots(), words_of(block.presence), block.values, limit));
}

/// What a local vector has at each slot of a sparse one: a dense vector with as many positions.
Storage looked_up(const Object& vector, const Storage& at) {
  return to_dense(extract_lists(entries_of(vector), {Indices::progression(0, 1, 1), list_cells(at).columns}));
}

/// Gives a local vector these entries, and keeps its others.
void put(const Cluster& cluster, Object& vector, const Storage& entries) {
  const Object changes = as_object(cluster, Rank::vector, entries, vector.type());
  core::assign({.object = &vector, .mask = {&changes}}, {}, Operand{&changes});
}

/// One search of propagate, on this rank's vertices.
class Search {
 public:
  Search(CollectiveCall& call, const VectorProduct& product, const Operator& spread, const Holding& holding)
      : cluster_(call.cluster()),
        device_(call.device()),
        product_(product),
        spread_(spread),
        holding_(holding),
        values_(*spread.result, block_shape(cluster_, vector_shape(product.A.shape().rows)), cluster_.local()),
        waiting_(empty_storage(device_, values_.shape(), type_of<double>)) {}

  /// Adds to the report, whose edges are counted only if the options have one.
  Storage run(const Storage& start, const PropagateOptions& options, PropagateReport& report) {
    const bool keep_first = keeps_first(options, product_.semiring);
    Object frontier = advance(start);
    bool more = !cluster_.all(frontier.nvals() == 0);
    for (Index round = 1; more && round <= options.rounds; ++round) {
      report.rounds = std::max(report.rounds, round);
      if (options.report != nullptr) report.edges += product_.edges_leaving(cluster_, frontier);
      Object reached(values_.type(), values_.shape(), cluster_.local());
      product_.run(cluster_,
                   {.object = &reached, .mask = {.object = keep_first ? &values_ : nullptr, .complement = keep_first}},
                   frontier);
      frontier = advance(entries_of(reached));
      more = !cluster_.all(frontier.nvals() == 0);
    }
    report.converged = report.converged && !more;
    return entries_of(values_);
  }

 private:
  /// Folds in what a round has reached, and returns the entries to send next.
  Object advance(const Storage& reached) {
    auto [changed, priorities] = settle(to_sparse(reached));
    put(cluster_, values_, changed);
    if (holding_.prioritised) {
      share_axes(waiting_, priorities);
      waiting_ = merge(waiting_, priorities, nullptr, type_of<double>);
      changed = take_due();
    }
    return as_object(cluster_, Rank::vector, changed, values_.type());
  }

  /// The entries that change, with their new values and with their priorities.
  [[nodiscard]] std::pair<Storage, Storage> settle(const Storage& reached) const {
    constexpr Kernel<Offset, Operator, SettleArgs, Word*> kSettle{"settling::settle", Driver::mark};
    Device& device = moves_to_host(device_, {}, &spread_) ? Device::of(Context::cpu()) : device_;
    const Offset count = reached.slots();
    const Storage terms = transfer(reached, device);
    Storage held = transfer(looked_up(values_, reached), device);
    make_writable(device, count, held.values);
    const Values priorities = allocate_values(device, type_of<double>, holding_.prioritised ? count : 0);
    const SettleArgs args{.reached = terms.values,
                          .held = words_of(held.presence),
                          .values = held.values.bytes,
                          .priorities = priorities.bytes.as<double>()};
    const Array<Word> marks = allocate_marks(device, count);
    if (device.runs_kernels())
      launch(device, kSettle, {spread_.type}, grid_over(device, count + 1), count, spread_, args, marks);
    else run_loop(device, spread_.loops.settle, spread_, &args, count, device.tuning().grain, marks);

    const Presence changed = make_presence(marks);
    const auto kept = [&](const Values& values) {
      return transfer(keep_entries(terms.with(values), changed), device_);
    };
    return {kept(held.values), holding_.prioritised ? kept(priorities) : Storage{}};
  }

  /// The waiting entries whose priorities are within the width of the lowest on any rank.
  Storage take_due() {
    double limit = ordering::double_with_key(lowest_key(cluster_, waiting_).value_or(0)) + holding_.width;
    const Presence due = at_most(waiting_, ordering::key_of({&limit, 0, sizeof(double), TypeCode::float64}, 0));
    const Storage taken = keep_entries(waiting_.bare(), due);
    waiting_ = keep_entries(waiting_, combine(device_, waiting_.slots(), nullptr, bits::Logic::first_only, due));
    return taken.with(looked_up(values_, taken).values);
  }

  Cluster& cluster_;
  Device& device_;
  const VectorProduct& product_;
  const Operator& spread_;
  Holding holding_;
  Object values_;
  Storage waiting_;  // The priorities of the changed entries that have not been sent. Sparse.
};

/// The rows of a distributed matrix that have entries, on every rank.
std::vector<Index> occupied_rows(CollectiveCall& call, Operand A) {
  Device& device = call.device();
  const Indices rows =
      list_entries(Rank::matrix, call.entries(A, /*with_values=*/false), own_range(call.cluster(), A.shape()).first)
          .cells.rows;
  const Indices all = gather_everywhere(call.cluster(), Indices::of(distinct(device, A.shape().rows, rows)));
  std::vector<Index> found(all.size);
  device.download(found.data(), all.items, all.items.bytes());
  return found;
}

}  // namespace

void collective::propagate(const Output& w, Operand start, Operand A, const Operator& spread, const Operator& semiring,
                           const Operator& add, const PropagateOptions& options, const Holding& holding,
                           const Descriptor& descriptor) {
  PropagateReport report{.converged = true};
  CollectiveCall::run("propagate", w, {A.object, start.object}, &spread, [&](CollectiveCall& call) {
    Cluster& cluster = call.cluster();
    check_graph(start, A);
    call.expect(start.shape());
    for (const Offset number : {options.rounds, static_cast<Offset>(options.keep), Offset{options.report != nullptr},
                                Offset{A.transposed}, std::bit_cast<Offset>(holding.width)})
      cluster.agree_on(number);
    VectorProduct product{flipped(A), semiring, add, descriptor, /*vector_first=*/true};
    // A pull beats a push only where it can leave most of each row unread.
    if (descriptor.direction == Direction::automatic && !(keeps_first(options, semiring) && stops_early(semiring)))
      product.descriptor.direction = Direction::push;
    const auto search = [&](const Storage& from) {
      return Search(call, product, spread, holding).run(from, options, report);
    };
    if (start.shape().rank == Rank::vector) return call.write(search(call.entries(start)));

    const Shape line = vector_shape(start.shape().columns);
    std::vector<Entries> found{
        list_entries(Rank::matrix, empty_storage(call.device(), vector_shape(0), *spread.result), 0)};
    for (const Index row : occupied_rows(call, start)) {
      Object from(start.object->type(), line, call.context());
      collective::extract({&from}, start, IndexList::single(row), all);
      Entries& entries = found.emplace_back(
          list_entries(Rank::vector, search(entries_of(share_of(from)->block)), own_range(cluster, line).first));
      entries.cells.rows = entries.cells.rows.plus(row);
    }
    call.write(collect_block(cluster, start.shape(), joined(call.device(), found)));
  });
  if (options.report != nullptr) *options.report = report;
}

void collective::peel(const Output& w, Operand start, Operand A, const Operator& semiring, const Operator& product,
                      const Operator& add) {
  CollectiveCall::run("peel", w, {A.object, start.object}, &semiring, [&](CollectiveCall& call) {
    Cluster& cluster = call.cluster();
    Device& device = call.device();
    check_graph(start, A);
    call.expect(start.shape());
    cluster.agree_on(A.transposed ? 1 : 0);
    const Type& type = *semiring.result;
    const VectorProduct lower{flipped(A), product, add, {.direction = Direction::push}, /*vector_first=*/true};
    const Shape shape = block_shape(cluster, start.shape());
    const Object nothing(type, shape, cluster.local());
    Object left = nothing;
    Object levels = nothing;
    core::assign({&left}, {}, call.read(start));

    while (const std::optional<Key> key = lowest_key(cluster, entries_of(left))) {
      const Key bits = ordering::integer_with_key(*key, type.code, type.size);
      const Values level = cast_values(device, iso_values(device, type_of<Key>, &bits), 1, type);
      // At first any entry may be due, and then only those that have just fallen.
      for (Storage touched = entries_of(left);;) {
        const Storage due = to_sparse(keep_entries(touched.bare(), at_most(touched, *key))).with(level);
        if (cluster.all(due.slots() == 0)) break;
        const Object going = as_object(cluster, Rank::vector, due, type);
        put(cluster, levels, due);
        core::assign({.object = &left, .mask = {&going}}, {}, Operand{&nothing});
        Object terms = nothing;
        lower.run(cluster, {.object = &terms, .mask = {&left}}, going);
        core::assign({.object = &left, .accumulator = &add}, {}, Operand{&terms});
        touched = to_sparse(entries_of(terms));
        touched.values = looked_up(left, touched).values;
      }
    }
    call.write(entries_of(levels));
  });
}

}  // namespace rig::detail
