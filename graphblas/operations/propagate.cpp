// propagate: one cooperative kernel on a GPU, and a loop of pushes and pulls on the CPU.
#include "kernels/cpu/propagate.hpp"

#include "graphblas/core/interrupts.hpp"
#include "graphblas/operations/concatenate.hpp"
#include "graphblas/operations/extract.hpp"
#include "graphblas/operations/pull.hpp"
#include "graphblas/operations/push.hpp"
#include "graphblas/operations/traversal.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"

namespace rig::detail {
namespace {

/// A pull beats a push only where it can leave most of each row unread.
void allow_pulls(Traversal& traversal, Direction direction) {
  const Tuning& tuning = traversal.out.device->tuning();
  // In a push on a GPU terms arrive in any order. That also decides which priorities a round sees in passing.
  const bool cut_short = traversal.holding.prioritised && traversal.options.rounds != PropagateOptions{}.rounds;
  const bool races = traversal.out.device->runs_kernels() && (traversal.spread.order_matters || cut_short);
  if (direction == Direction::pull || (races && traversal.repeatable)) {
    traversal.pull_edges = -1;
  } else if (direction == Direction::automatic && traversal.keep_first && stops_early(traversal.semiring)) {
    const Offset together = traversal.out.device->runs_kernels() ? traversal.start.rows.extent() : 1;
    traversal.pull_edges = together * traversal.out.slots() / tuning.pull_round_edges;
    traversal.pull_vertices = together * traversal.out.rows.extent() / tuning.pull_round_vertices;
  }
}

/// The values of a traversal on the CPU, and its entries that wait to be sent.
class HostState {
 public:
  explicit HostState(const Traversal& traversal)
      : traversal_(traversal),
        device_(*traversal.out.device),
        n_(traversal.out.rows.extent()),
        values_(allocate_values(device_, *traversal.semiring.result, n_)),
        present_(device_.zeros<Word>(words_for(n_))),
        waiting_(device_.zeros<Word>(words_for(n_))),
        changed_(device_.allocate<Column>(n_)),
        frontier_(device_.allocate<Column>(n_)),
        frontier_values_(allocate_values(device_, *values_.type, n_)),
        shelved_(device_.zeros<Word>(traversal.holding.prioritised ? words_for(n_) : 0)),
        sent_in_(device_.zeros<int>(traversal.holding.adapts ? n_ : 0)),
        shelf_(shelved_),
        band_(traversal.holding.width) {}

  /// Folds in a sparse vector, and returns the next frontier, which takes the place of the last.
  Storage advance(const Storage& reached) {
    const auto offsets = device_.zeros<Offset>(2);
    double lowest = 0;
    const cpu::AdvanceArgs args{.reached = reached.pattern->indices(),
                                .reached_values = reached.values,
                                .reached_count = reached.slots(),
                                .values = values_.bytes,
                                .present = present_,
                                .waiting = waiting_,
                                .changed = changed_,
                                .changed_count = &changed_count_,
                                .shelf = &shelf_,
                                .width = band_.width(),
                                .lowest = &lowest,
                                .frontier = frontier_,
                                .frontier_values = frontier_values_.bytes,
                                .frontier_count = offsets + 1};
    run_loop(device_, traversal_.spread.loops.advance, traversal_.spread, &args, 1, 1);
    const Array<Column> indices = frontier_.first(offsets[1]);
    if (traversal_.holding.adapts) adapt_band(indices, lowest);
    return sparse_vector(device_, traversal_.out.rows,
                         std::make_shared<const Pattern>(offsets, indices, /*sorted=*/false), frontier_values_);
  }

  [[nodiscard]] Storage entries() const {
    return dense_vector(device_, traversal_.out.rows, values_, make_presence(present_));
  }

 private:
  void adapt_band(const Array<Column>& frontier, double lowest) {
    const Offset* offsets = traversal_.out.pattern->offsets();
    round_ = std::min(round_, std::numeric_limits<int>::max() - 1) + 1;
    Sending sent{.round = round_, .lowest = lowest, .edges = 0, .repeated = 0};
    for (Offset k = 0; k < frontier.size(); ++k) {
      const Column vertex = frontier[k];
      const Offset degree = offsets[vertex + 1] - offsets[vertex];
      sent.edges += degree;
      if (band_.repeat(std::exchange(sent_in_[vertex], round_))) sent.repeated += degree;
    }
    band_.adapt(sent);
  }

  const Traversal& traversal_;
  Device& device_;
  Offset n_;
  Values values_;
  Array<Word> present_;
  Array<Word> waiting_;
  Array<Column> changed_;
  Offset changed_count_ = 0;
  Array<Column> frontier_;
  Values frontier_values_;
  Array<Word> shelved_;
  Array<int> sent_in_;  // By vertex: the last round that sent it.
  cpu::Shelf shelf_;
  Band band_;
  int round_ = 0;
};

/// Adds to the report.
Storage search_on_cpu(const Traversal& traversal, const Storage& start, PropagateReport& report) {
  HostState state(traversal);
  Storage frontier = state.advance(start);
  for (Index round = 0; frontier.slots() > 0 && round < traversal.options.rounds;) {
    Interruptible::poll();
    report.rounds = std::max(report.rounds, ++round);
    if (traversal.repeatable && traversal.semiring.order_matters) frontier = to_sorted(frontier);
    ResolvedMask unseen =
        traversal.keep_first ? ResolvedMask{.structure = state.entries().bare(), .complement = true} : ResolvedMask{};
    const Edges edges = Edges::leaving(frontier, traversal.out, kUnknown, {});
    const bool pulls = edges.most > traversal.pull_edges || frontier.slots() > traversal.pull_vertices;
    report.edges += edges.most;
    frontier = state.advance(pulls ? to_sparse(pull(traversal.in, frontier, unseen, traversal.semiring))
                                   : push(edges, unseen, traversal.semiring, /*repeatable=*/true));
  }
  report.converged = report.converged && frontier.slots() == 0;
  return state.entries();
}

/// The same entries on axes without keys.
Storage as_stored(Storage storage) {
  storage.rows = {storage.rows.extent()};
  storage.columns = {storage.columns.extent()};
  return storage;
}

Storage run_on_cpu(const Traversal& traversal) {
  PropagateReport report{.converged = true};
  const Storage starts = as_stored(traversal.start);
  std::vector<Storage> searches;
  for (Index row = 0; row < starts.rows.size; ++row) {
    const Cells lists{Indices::progression(row, 1, 1), Indices::progression(0, 1, starts.columns.size)};
    searches.push_back(as_stored(search_on_cpu(traversal, extract_lists(starts, lists), report)));
  }
  Storage result = searches.size() == 1 ? searches.front() : stack(std::move(searches));
  result.rows = traversal.start.rows;
  result.columns = traversal.out.rows;
  if (traversal.options.report != nullptr) *traversal.options.report = report;
  traversal.out.device->chose(Path::propagate_on_cpu, "{} rounds; {} edges", report.rounds, report.edges);
  return result;
}

}  // namespace

void core::propagate(const Output& w, Operand start, Operand A, const Operator& spread, const Operator& semiring,
                     const Operator& add, const PropagateOptions& options, const Holding& holding,
                     const Descriptor& descriptor) {
  const bool keep_first = keeps_first(options, semiring);
  if (options.rounds < 0) throw InvalidValue(fmt::format("propagate: the limit on rounds is {}", options.rounds));
  if (holding.width < 0 || std::isnan(holding.width))
    throw InvalidValue(fmt::format("propagate: the width of near_far is {}", holding.width));
  if (holding.prioritised && keep_first) throw InvalidValue("propagate: near_far would change which value comes first");
  if (is_distributed(A)) return collective::propagate(w, start, A, spread, semiring, add, options, holding, descriptor);

  Operation operation("propagate", w, {start.object, A.object}, &spread);
  Device& device = operation.device();
  const auto [matrix, entries] = read_graph(operation, start, A, semiring);
  const Axis& axis = matrix.rows;
  if (entries.rows.extent() == 0) {
    if (options.report != nullptr) *options.report = {.converged = true};
    operation.write(empty_storage(device, start.shape(), *semiring.result));
    return;
  }
  Traversal traversal{.out = matrix,
                      .in = {},
                      .start = entries,
                      .spread = spread,
                      .semiring = semiring,
                      .options = options,
                      .holding = holding,
                      .keep_first = keep_first,
                      .repeatable = operation.repeatable(descriptor)};
  allow_pulls(traversal, descriptor.direction);
  if (traversal.pull_edges != kNever) {
    traversal.in = relabel(to_sparse(operation.read(flipped(A), {.values = semiring.reads(0)})), axis, axis);
  }
  operation.write(device.runs_kernels() ? run_on_gpu(traversal) : run_on_cpu(traversal));
}

}  // namespace rig::detail
