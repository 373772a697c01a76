// propagate: one cooperative kernel on a GPU, and a loop of pushes and pulls on the CPU.
#include "kernels/cpu/propagate.hpp"

#include "graphblas/operations/operation.hpp"
#include "graphblas/operations/pull.hpp"
#include "graphblas/operations/push.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "kernels/portable/stamps.hpp"

namespace rig::detail {
namespace {

constexpr Kernel<Operator, PropagateArgs> kTraversal{
    .name = "propagate::rounds::run", .threads = 1024, .resident_blocks = 1};
constexpr Offset kNever = std::numeric_limits<Offset>::max();

struct Traversal {
  Storage out;  // Sparse, with one axis for rows and columns.
  Storage in;   // Its transpose, if any round may pull.
  Storage start;
  const Operator& spread;
  const Operator& semiring;
  const PropagateOptions& options;
  Holding holding;
  bool keep_first;
  bool repeatable;
  Offset pull_edges = kNever;
  Offset pull_vertices = kNever;
};

/// A pull beats a push only where it can leave most of each row unread.
void allow_pulls(Traversal& traversal, Direction direction) {
  const Tuning& tuning = traversal.out.device->tuning();
  // In a push on a GPU terms arrive in any order. That also decides which priorities a round sees in passing.
  const bool cut_short = traversal.holding.prioritised && traversal.options.rounds != PropagateOptions{}.rounds;
  const bool races = traversal.out.device->runs_kernels() && (traversal.spread.order_matters || cut_short);
  if (direction == Direction::pull || (races && traversal.repeatable)) {
    traversal.pull_edges = -1;
  } else if (direction == Direction::automatic && traversal.keep_first && stops_early(traversal.semiring)) {
    traversal.pull_edges = traversal.out.slots() / tuning.pull_round_edges;
    traversal.pull_vertices = traversal.out.rows.extent() / tuning.pull_round_vertices;
  }
}

Storage run_on_gpu(const Traversal& traversal) {
  Device& device = *traversal.out.device;
  const Type& type = *traversal.semiring.result;
  const Offset n = traversal.out.rows.extent();
  const Offset folded = traversal.keep_first ? 0 : n;
  const int slot_bytes = type.size <= 8 ? std::max(4, static_cast<int>(std::bit_ceil<unsigned>(type.size))) : type.size;
  const auto slots = device.allocate_items(n, slot_bytes);
  const auto stamps = device.allocate<int>(n);
  const auto locks = device.allocate<int>(type.size > 8 ? n : 0);
  const auto sent = device.allocate_items(folded, type.size);
  const auto sent_in = device.allocate<int>(folded);
  const auto small = device.allocate<Column>(2 * n);
  const auto changed = device.allocate<Column>(2 * folded);
  const Offset piece_capacity = 2 * traversal.out.slots() / kPieceEdges;
  const auto pieces = device.allocate<Piece>(2 * piece_capacity);
  const auto state = device.zeros<PropagateState>(1);
  const PropagateArgs args{.out = {traversal.out.view(), traversal.out.values},
                           .in = {traversal.in.view(), traversal.in.values},
                           .start = {traversal.start.view(), traversal.start.values},
                           .round_limit = static_cast<int>(std::min<Index>(traversal.options.rounds, kMaxExtent - 4)),
                           .keep_first = traversal.keep_first,
                           .adapts = traversal.holding.adapts,
                           .width = traversal.holding.width,
                           .pull_edges = traversal.pull_edges,
                           .pull_vertices = traversal.pull_vertices,
                           .values = {slots, ~Offset{0}, slot_bytes, type.code},
                           .stamps = stamps,
                           .locks = locks,
                           .sent = sent,
                           .sent_in = sent_in,
                           .small = small,
                           .changed = changed,
                           .pieces = pieces,
                           .piece_capacity = piece_capacity,
                           .state = state};
  launch(device, kTraversal, {traversal.spread.type, stored_type(traversal.semiring, 0, traversal.out.values)},
         {.blocks = device.multiprocessors(), .cooperative = true}, traversal.spread, args);

  const bool padded = slot_bytes != type.size;
  const Values values = padded ? allocate_values(device, type, n) : per_slot(type, slots);
  const auto present = mark<stamps::reached>(device, n, stamps, args.values, padded ? values.view() : ValuesView{});
  const PropagateState end =
      traversal.options.report != nullptr || Trace::enabled() ? device.read(state.data()) : PropagateState{};
  if (traversal.options.report != nullptr) *traversal.options.report = {end.rounds, end.edges, end.converged != 0};
  device.chose(Path::propagate_on_gpu, "{} rounds, {} of them pulled; {} edges", end.rounds, end.pulls, end.edges);
  return dense_vector(device, traversal.out.rows, values, make_presence(present));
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

Storage run_on_cpu(const Traversal& traversal) {
  HostState state(traversal);
  PropagateReport report;
  Storage frontier = state.advance(traversal.start);
  for (; frontier.slots() > 0 && report.rounds < traversal.options.rounds; ++report.rounds) {
    if (traversal.repeatable && traversal.semiring.order_matters) frontier = to_sorted(frontier);
    ResolvedMask unseen =
        traversal.keep_first ? ResolvedMask{.structure = state.entries().bare(), .complement = true} : ResolvedMask{};
    const Edges edges = Edges::leaving(frontier, traversal.out, kUnknown, {});
    const bool pulls = edges.most > traversal.pull_edges || frontier.slots() > traversal.pull_vertices;
    report.edges += edges.most;
    frontier = state.advance(pulls ? to_sparse(pull(traversal.in, frontier, unseen, traversal.semiring))
                                   : push(edges, unseen, traversal.semiring, /*repeatable=*/true));
  }
  report.converged = frontier.slots() == 0;
  if (traversal.options.report != nullptr) *traversal.options.report = report;
  traversal.out.device->chose(Path::propagate_on_cpu, "{} rounds; {} edges", report.rounds, report.edges);
  return state.entries();
}

}  // namespace

void core::propagate(const Output& w, const Object& start, Operand A, const Operator& spread, const Operator& semiring,
                     const PropagateOptions& options, const Holding& holding, const Descriptor& descriptor) {
  Operation operation("propagate", w, {&start, A.object}, &spread);
  Device& device = operation.device();
  const Index n = start.shape().columns;
  require_fit(A.shape().rows == n && A.shape().columns == n, "the matrix", A.shape(), "the vector", start.shape());
  operation.expect(start.shape());
  const bool keep_first = options.keep == Keep::first || semiring.stop == Stop::at_once;
  if (options.rounds < 0) throw InvalidValue(fmt::format("propagate: the limit on rounds is {}", options.rounds));
  if (holding.width < 0 || std::isnan(holding.width))
    throw InvalidValue(fmt::format("propagate: the width of near_far is {}", holding.width));
  if (holding.prioritised && keep_first) throw InvalidValue("propagate: near_far would change which value comes first");

  const Storage matrix = to_sparse(operation.read(A, {.values = semiring.reads(0)}));
  const Storage entries = to_sparse(operation.read({&start}, {.sorted = false}));
  const Axis axis = common_axis(device, {&matrix.rows, &matrix.columns, &entries.columns});
  Traversal traversal{.out = relabel(matrix, axis, axis),
                      .in = {},
                      .start = relabel(entries, {1}, axis),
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
