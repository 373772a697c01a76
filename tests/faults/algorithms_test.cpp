// Every algorithm, with one allocation after another failing.
#include "tests/faults/injector.hpp"
#include "tests/support/random.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

/// The graphs, and the objects that take the results.
struct Graphs {
  explicit Graphs(const Setting& s)
      : pattern(s.matrix<bool>(". 1 1 . . .; 1 . 1 . . .; 1 1 . 1 . .; . . 1 . . .; . . . . . 1; . . . . 1 .")),
        clique_and_ear(s.matrix<bool>(". 1 1 1 1; . . 1 1 1; . . . 1 .; . . . . .; . . . . .")),
        edge(s.matrix(". 2; . .")),
        lengths(s.matrix(". 2 7 .; . . 3 .; 1 . . 4; . . . .")),
        closed_lengths(s.matrix(". 2 inf; . . 3; . . .")),
        signed_lengths(s.matrix(". 100 . .; . . -0.1 .; . . . -0.2; . 0.3 . .")),
        whole_lengths(s.matrix<Index>(". 4 3; . . -2; . . .")),
        seeds(s.vector("1 . 3 .")),
        numbers(1, s.context),
        vertices(1, s.context),
        edges(1, 1, s.context),
        table(1, 1, s.context),
        walks(1, 1, s.context) {}

  Matrix<bool> pattern;
  Matrix<bool> clique_and_ear;
  Matrix<double> edge;
  Matrix<double> lengths;
  Matrix<double> closed_lengths;
  Matrix<double> signed_lengths;
  Matrix<Index> whole_lengths;
  Vector<double> seeds;
  Vector<double> numbers;
  Vector<Index> vertices;
  Matrix<bool> edges;
  Matrix<double> table;
  Matrix<Index> walks;
  // Made beforehand, since a fault in the caller's own code strikes its rank alone.
  SimilarVerticesOptions similar{.vertices = {0, 3}, .top = 1, .memory_limit = 0};
  DistancesOptions one_source{.sources = {0}};
  DistancesOptions two_sources{.sources = {0, 2}};
  ClosenessOptions sampled{.sources = {0, 4}};

  [[nodiscard]] std::vector<Table> entries() const {
    const auto read = [](const auto&... typed) { return std::vector{checked_table(detail::Access::object(typed))...}; };
    return read(pattern, clique_and_ear, edge, lengths, closed_lengths, signed_lengths, whole_lengths, seeds, numbers,
                vertices, edges, table, walks);
  }

  /// Takes both results or neither.
  void keep(Vector<double> values, Vector<Index> parents) {
    numbers = std::move(values);
    vertices = std::move(parents);
  }

  template <class T>
  void search(const Matrix<T>& A) {
    auto paths = shortest_paths(A, {.parents = true});
    keep(Vector<double>(paths.distances), std::move(paths.parents));
  }
};

struct Algorithm {
  const char* name;
  void (*run)(Graphs&);
  bool on_ranks = true;  // In a full run. Not if it is refused there, rounds otherwise, or takes too many calls.

  [[nodiscard]] auto preparing(Form form) const {
    return [this, form](const Context& where) {
      const auto graphs = std::make_shared<Graphs>(Setting{where, form});
      return Trial{[this, graphs] { run(*graphs); }, [graphs] { return graphs->entries(); }};
    };
  }
};

/// In an ordinary run on the CPU each algorithm meets one fault, in one form of storage; the seed picks both.
/// Elsewhere it picks one algorithm too.
void fail_algorithms(std::initializer_list<Algorithm> algorithms) {
  const std::array<Setting, 3> settings{
      {{context(), Form::sparse}, {context(), Form::updated}, {hypersparse_context(), Form::bitmap}}};
  Random random(seed_for("faults in algorithms", 0));
  const bool all = sweep_width() > 1;
  const bool sampled = !all && backend() != BackendKind::cpu;
  for (const Algorithm& algorithm : sampled ? std::vector{random.pick(algorithms)} : std::vector(algorithms)) {
    int failures = 0;
    for (const Fault fault : all ? faults() : std::vector{random.pick({Fault::full, Fault::host})}) {
      for (const Setting& setting :
           all ? std::vector(settings.begin(), settings.end()) : std::vector{random.pick(settings)}) {
        INFO(std::string(algorithm.name), ", in form ", static_cast<int>(setting.form));
        failures += fail_in_turn(setting.context, fault, algorithm.preparing(setting.form));
      }
      if (all && algorithm.on_ranks)
        CHECK(fail_on_one_rank(context(), fault, random.between(0, 2), algorithm.preparing(Form::sparse)) > 0);
    }
    CHECK(failures > 0);
  }
}

TEST_SUITE("faults") {
  TEST_CASE("searches survive faults") {
    fail_algorithms({{"bfs with parents",
                      [](Graphs& g) {
                        BfsResult found = bfs(g.pattern, {.parents = true});
                        g.keep(Vector<double>(found.levels), std::move(found.parents));
                      }},
                     {"shortest_paths", [](Graphs& g) { g.search(g.lengths); }},
                     {"shortest_paths, closed edges", [](Graphs& g) { g.search(g.closed_lengths); }},
                     {"shortest_paths, negative weights", [](Graphs& g) { g.search(g.signed_lengths); }},
                     {"shortest_paths, integers", [](Graphs& g) { g.search(g.whole_lengths); }},
                     {"components by contraction",
                      [](Graphs& g) { g.vertices = connected_components(g.pattern, {.search_first = false}); }},
                     {"betweenness", [](Graphs& g) { g.numbers = betweenness(g.pattern, {.sources = {3, 4}}); },
                      /*on_ranks=*/false}});
  }

  TEST_CASE("rankings and measures of cohesion survive faults") {
    fail_algorithms(
        {{"pagerank, weighted and personalised",
          [](Graphs& g) {
            g.numbers = pagerank(g.lengths, {.iterations = 2, .weighted = true, .personalization = g.seeds}).scores;
          }},
         {"pagerank, tiny weights",
          [](Graphs& g) {
            const Matrix<double> tiny = apply(g.lengths, bind_second(times<double>, 0x1p-200));
            g.numbers = pagerank(tiny, {.iterations = 1, .weighted = true}).scores;
          }},
         {"k_truss", [](Graphs& g) { g.edges = k_truss(g.pattern); }},
         {"local_clustering", [](Graphs& g) { g.numbers = local_clustering(g.pattern); }},
         {"label_propagation", [](Graphs& g) { g.vertices = label_propagation(g.pattern, {.iterations = 2}); }}});
  }

  TEST_CASE("the algorithms on the row-wise operations survive faults") {
    fail_algorithms(
        {{"core_numbers", [](Graphs& g) { g.vertices = core_numbers(g.pattern); }},
         {"k_truss that updates counts", [](Graphs& g) { g.edges = k_truss(g.clique_and_ear, {.k = 4}); }},
         {"connected_components", [](Graphs& g) { g.vertices = connected_components(g.pattern); }},
         {"strong_components", [](Graphs& g) { g.vertices = strong_components(g.lengths); }},
         {"jaccard", [](Graphs& g) { g.table = jaccard(g.pattern); }},
         {"similar_vertices", [](Graphs& g) { g.table = similar_vertices(g.pattern, g.similar); }},
         {"distances_from", [](Graphs& g) { g.table = distances_from(g.lengths, g.two_sources); }},
         {"distances_from, negative weights",
          [](Graphs& g) { g.table = distances_from(g.whole_lengths, g.one_source); }},
         {"closeness", [](Graphs& g) { g.numbers = closeness(g.pattern, g.sampled); }},
         {"eigenvector_centrality",
          [](Graphs& g) { g.numbers = eigenvector_centrality(g.pattern, {.iterations = 1}).scores; },
          /*on_ranks=*/false},
         {"katz",
          [](Graphs& g) { g.numbers = katz(g.lengths, {.alpha = 0.125, .iterations = 1, .weighted = true}).scores; },
          /*on_ranks=*/false},
         {"hits", [](Graphs& g) { g.numbers = hits(g.lengths, {.iterations = 1}).hubs; }, /*on_ranks=*/false},
         {"random_walks", [](Graphs& g) { g.walks = random_walks(g.lengths, {.length = 2, .weighted = true}); }}});
  }

  TEST_CASE("louvain and leiden survive faults" * on_real_devices()) {
    fail_algorithms({{"louvain", [](Graphs& g) { g.vertices = louvain(g.edge).labels; }, /*on_ranks=*/false},
                     {"leiden", [](Graphs& g) { g.vertices = leiden(g.edge).labels; }, /*on_ranks=*/false}});
  }
}

}  // namespace
}  // namespace rig::test
