// Small assignments, growth and the reads between them, with one allocation after another failing.
#include "tests/faults/injector.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

/// The matrix has grown and has a log, of which a part has been counted.
struct WriteScene {
  explicit WriteScene(const Setting& s)
      : C(s.matrix<Index>("1 . 3 . 2; . 5 6 . .; 7 8 . . 1; . . . 4 .")), u(s.vector<Index>("1 . 2")) {
    C.resize(5, 6);
    C.set(4, 5, 9);
    C.erase(0, 0);
    std::ignore = C.nvals();
    C.set(1, 1, 2);
  }

  Matrix<Index> C;
  Vector<Index> u;
  Index number = 0;

  [[nodiscard]] std::vector<Table> entries() const {
    const Table numbers{.entries = {{{0, 0}, static_cast<Real>(number)}, {{0, 1}, static_cast<Real>(C.nvals())}}};
    return {checked_table(detail::Access::object(C)), checked_table(detail::Access::object(u)), numbers};
  }
};

TEST_CASE("small writes survive faults" * doctest::test_suite("faults")) {
  const std::map<std::string, void (*)(WriteScene&)> calls{
      {"assign", [](WriteScene& s) { s.C.at(2, {0, 1, 5}) = s.u; }},
      {"accumulate", [](WriteScene& s) { s.C.at({4, 1, 2}, 1)(structure(s.u), accum(minus<Index>), replace) = s.u; }},
      {"nvals", [](WriteScene& s) { s.number = s.C.nvals(); }},
      {"get", [](WriteScene& s) { s.number = s.C.get(2, 1).value_or(-1); }},
      {"grow at once", [](WriteScene& s) { s.C.resize(30, 6); }},
      {"wait", [](WriteScene& s) { s.C.wait(); }}};
  const std::array<Setting, 3> settings{
      {{context(), Form::updated}, {context(), Form::bitmap}, {hypersparse_context(), Form::updated}}};
  const std::uint64_t share = sweep_width() > 1 ? 1 : backend() == BackendKind::cpu ? 2 : 11;
  std::uint64_t turn = run_seed();
  int failures = 0;
  for (const auto& call : calls) {
    for (const Setting& setting : settings) {
      for (const Fault fault : faults()) {
        if (turn++ % share != 0) continue;
        INFO(call.first, ", in setting ", &setting - settings.data());
        failures += fail_in_turn(setting.context, fault, [&](const Context& where) {
          const auto scene = std::make_shared<WriteScene>(Setting{where, setting.form});
          return Trial{[&call, scene] { call.second(*scene); }, [scene] { return scene->entries(); }};
        });
      }
    }
  }
  CHECK(failures > 0);
}

}  // namespace
}  // namespace rig::test
