// The calls that the conformance suite does not enlist, with one allocation after another failing.
#include "tests/faults/injector.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

struct Scene {
  explicit Scene(const Setting& s)
      : A(s.matrix<Index>(". 2 3 . . 1; 4 . . 6 . .; 1 . . . 9 2; . 5 . . 7 .; . . 8 3 . 4; 2 . 1 . . .")),
        C(s.matrix<Index>("1 . 3 . . 2; . 5 6 . . .; 7 8 . . 1 .; . . . 4 . .; 2 . . . 3 9; . 6 . 1 . .")),
        graph(s.matrix<bool>(". 1 1 . . .; 1 . 1 . . .; 1 1 . 1 . .; . . 1 . . .; . . . . . 1; . . . . 1 .")),
        u(s.vector<Index>("1 . . . 2 .")),
        w(s.vector<Index>("3 1 . 4 . 5")),
        list(s.vector<Index>("0 2 5")) {}

  Matrix<Index> A;
  Matrix<Index> C;
  Matrix<bool> graph;
  Vector<Index> u;
  Vector<Index> w;
  Vector<Index> list;
  Index number = 0;

  [[nodiscard]] std::vector<Table> entries() const {
    const auto read = [](const auto& typed) { return checked_table(detail::Access::object(typed)); };
    const Table numbers{.entries = {{{0, 0}, static_cast<Real>(number)}}};
    return {read(A), read(C), read(graph), read(u), read(w), read(list), numbers};
  }
};

struct Call {
  const char* name;
  void (*run)(Scene&);
  bool on_ranks = true;
};

/// Crosses the calls with the forms of storage and the faults. In an ordinary run each call gets a few of the pairs,
/// and on the CPU some of those also on ranks.
void fail_calls(std::initializer_list<Call> calls) {
  const std::array<Setting, 4> settings{{{context(), Form::updated},
                                         {context(), Form::sparse},
                                         {context(), Form::bitmap},
                                         {hypersparse_context(), Form::updated}}};
  const std::uint64_t share = sweep_width() > 1 ? 1 : backend() != BackendKind::cpu ? 13 : 4;
  std::uint64_t turn = run_seed();
  constexpr int kTrialsPerDistributedOne = 4;
  int trials = 0;
  int failures = 0;
  for (const Call& call : calls) {
    ++turn;
    for (const Setting& setting : settings) {
      for (const Fault fault : faults()) {
        if (turn++ % share != 0) continue;
        INFO(std::string(call.name), ", in setting ", &setting - settings.data());
        const auto prepare = [&](const Context& where) {
          const auto scene = std::make_shared<Scene>(Setting{where, setting.form});
          return Trial{[&call, scene] { call.run(*scene); }, [scene] { return scene->entries(); }};
        };
        failures += fail_in_turn(setting.context, fault, prepare);
        const bool sampled = backend() == BackendKind::cpu && ++trials % kTrialsPerDistributedOne == 0;
        if (call.on_ranks && (sweep_width() > 1 || sampled)) fail_on_one_rank(setting.context, fault, turn, prepare);
      }
    }
  }
  CHECK(failures > std::ssize(calls));
}

TEST_SUITE("faults") {
  TEST_CASE("updates survive faults") {
    fail_calls({{"set", [](Scene& s) { s.C.set(3, 1, 7); }},
                {"set from the host", [](Scene& s) { s.C.set({0, 1, 3}, {0, 0, 2}, {7, 8, 9}); }},
                {"set from the device", [](Scene& s) { s.C.set(s.list, s.list, s.list); }},
                {"set enough to compact", [](Scene& s) { s.C.set(slice(0, 6), slice(0, 6), {1, 2, 3, 4, 5, 6}); }},
                {"set in a vector", [](Scene& s) { s.w.set(s.list, s.list); }},
                {"erase from the host", [](Scene& s) { s.C.erase({0, 1}, {0, 1}); }},
                {"erase from the device", [](Scene& s) { s.C.erase(s.list, s.list); }},
                {"erase_if", [](Scene& s) { s.C.erase_if(tril()); }},
                {"resize", [](Scene& s) { s.C.resize(4, 7); }},
                {"pin_layout", [](Scene& s) { experimental::pin_layout(s.C, experimental::Layout::bitmap); }}});
  }

  TEST_CASE("reads and copies survive faults") {
    fail_calls({{"nvals", [](Scene& s) { s.number = s.C.nvals(); }},
                {"get", [](Scene& s) { s.number = s.C.get(2, 1).value_or(-1); }},
                {"tuples", [](Scene& s) { s.number = s.C.tuples().values.back(); }},
                {"wait", [](Scene& s) { s.C.wait(); }},
                {"reduce", [](Scene& s) { s.number = reduce(s.C, plus<Index>); }},
                {"copy", [](Scene& s) { s.C = s.A; }},
                {"to", [](Scene& s) { s.C = s.A.to(Context::cpu()).to(s.C.context()); }},
                {"full", [](Scene& s) { s.C = Matrix<Index>::full(2, 3, 4, s.C.context()); }},
                {"from_pattern", [](Scene& s) { s.w = Vector<Index>::from_pattern(9, s.list, 4, s.w.context()); }}});
  }

  TEST_CASE("products and traversals survive faults") {
    fail_calls({{"push", [](Scene& s) { s.w = mxv(s.A, s.u, kPlusMinus, {.direction = Direction::push}); }},
                {"pull", [](Scene& s) { s.w = vxm(s.u, s.A, kPlusMinus, {.direction = Direction::pull}); }},
                {"masked mxm", [](Scene& s) { s.C(structure(s.A)) = mxm(s.C, s.A, kPlusMinus); }},
                {"two phases", [](Scene& s) { s.C = mxm_numeric(mxm_symbolic(s.A, s.C), s.A, s.C, kPlusMinus); },
                 /*on_ranks=*/false},
                {"reduce_product", [](Scene& s) { s.number = reduce_product(structure(s.A), s.A, s.C, kPlusMinus); }},
                {"propagate", [](Scene& s) { s.w = propagate(s.u, s.A, min_plus<Index>); }},
                {"propagate by pulls, accumulated", [](Scene& s) {
                   s.w(accum(minus<Index>)) = propagate(s.u, s.A, min_plus<Index>, {}, {.direction = Direction::pull});
                 }}});
  }

  TEST_CASE("algorithms survive faults") {
    fail_calls({{"bfs", [](Scene& s) { s.w = bfs(s.graph, {}).levels; }},
                {"triangle_count", [](Scene& s) { s.number = triangle_count(s.graph); }},
                {"pagerank", [](Scene& s) { s.number = pagerank<double>(s.graph, {.iterations = 2}).iterations; }},
                {"generate_graph",
                 [](Scene& s) { s.number = experimental::generate_graph("road:3", s.graph.context()).nvals(); }},
                {"connected_components", [](Scene& s) { s.w = connected_components(s.graph); }}});
  }
}

}  // namespace
}  // namespace rig::test
