// The choices of mxv, as tables from facts to answers, at the default thresholds.
#include "graphblas/operations/mxv_choice.hpp"

#include <doctest/doctest.h>

#include <string>
#include <vector>

namespace rig::detail {
namespace {

/// A row of a table: how its facts differ from the usual ones, and the answer.
template <class Facts, class Answer>
struct ChoiceRow {
  std::string name;
  void (*change)(Facts&);
  Answer expected;
};

template <class Facts, class Answer, class Choose>
void check_table(const Facts& usual, const Choose& choose, const std::vector<ChoiceRow<Facts, Answer>>& rows) {
  for (const auto& row : rows) {
    Facts facts = usual;
    row.change(facts);
    CHECK_MESSAGE((choose(facts) == row.expected), row.name);
  }
}

/// The direction, the last costly fact that it rests on, and the bound on a push's edges.
struct Outcome {
  Direction direction;
  std::optional<CostlyFact> last_asked;
  Offset edges = kUnknown;
  friend bool operator==(const Outcome&, const Outcome&) = default;
};

/// Reveals the costly facts only as they are asked for.
Outcome choose_on_demand(const DirectionFacts& all) {
  DirectionFacts known{.requested = all.requested, .on_gpu = all.on_gpu, .stops_early = all.stops_early};
  std::optional<CostlyFact> asked;
  while (true) {
    const auto answer = choose_direction(known, {});
    if (const auto* choice = std::get_if<DirectionChoice>(&answer)) return {choice->direction, asked, choice->edges};
    REQUIRE((asked < std::get<CostlyFact>(answer)));
    asked = std::get<CostlyFact>(answer);
    switch (*asked) {
      case CostlyFact::vector_full: known.vector_full = all.vector_full; break;
      case CostlyFact::matrix: known.matrix = all.matrix; break;
      case CostlyFact::mask_entries: known.mask_entries = all.mask_entries; break;
      case CostlyFact::push_ready: known.push_ready = all.push_ready; break;
      case CostlyFact::vector_entries: known.vector_entries = all.vector_entries; break;
      case CostlyFact::edge_bound: known.edge_bound = all.edge_bound; break;
      case CostlyFact::edges: known.edges = all.edges; break;
    }
  }
}

TEST_CASE("mxv choice: the direction asks for no more than it needs") {
  using enum Direction;
  using Fact = CostlyFact;
  // A push and a pull break even at (15,000 + 1,000) / 8 = 2,000 edges.
  const DirectionFacts usual{
      .on_gpu = true,
      .vector_full = false,
      .matrix =
          {{.sparse = true, .slots = 15'000, .largest_dimension = 1000, .stored_rows = 1000, .stored_columns = 1000}},
      .mask_entries = kUnknown,
      .push_ready = true,
      .edge_bound = kUnknown,
      .edges = 100};
  // clang-format off
  check_table<DirectionFacts, Outcome>(usual, choose_on_demand, {
    {"push is requested", [](auto& f) { f.requested = push; }, {push, {}}},
    {"pull is requested", [](auto& f) { f.requested = pull; }, {pull, {}}},
    {"a full vector", [](auto& f) { f.vector_full = true; }, {pull, Fact::vector_full}},
    {"a dense matrix", [](auto& f) { f.matrix->sparse = false; }, {pull, Fact::matrix}},
    {"an empty matrix", [](auto& f) { f.on_gpu = false; f.matrix->slots = 0; }, {pull, Fact::matrix}},
    {"a tiny matrix", [](auto& f) { f.matrix->slots = 1024; }, {pull, Fact::matrix}},
    {"just not tiny", [](auto& f) { f.matrix->slots = 1025; }, {push, Fact::edges, 100}},
    {"tiny on the CPU", [](auto& f) { f.on_gpu = false; f.matrix->slots = 1024; }, {push, Fact::edges, 100}},
    {"no transpose repaid", [](auto& f) { f.push_ready = false; f.vector_entries = 134; },
     {pull, Fact::vector_entries}},
    {"a transpose repaid", [](auto& f) { f.push_ready = false; f.vector_entries = 133; }, {push, Fact::edges, 100}},
    {"a low bound", [](auto& f) { f.edge_bound = 2000; }, {push, Fact::edge_bound, 2000}},
    {"a high bound", [](auto& f) { f.edge_bound = 2001; }, {push, Fact::edges, 100}},
    {"few edges", [](auto& f) { f.edges = 2000; }, {push, Fact::edges, 2000}},
    {"many edges", [](auto& f) { f.edges = 2001; }, {pull, Fact::edges}},
    {"few, stopping early", [](auto& f) { f.stops_early = true; f.edges = 500; }, {push, Fact::edges, 500}},
    {"many, stopping early", [](auto& f) { f.stops_early = true; f.edges = 501; }, {pull, Fact::edges}},
    {"few under a mask", [](auto& f) { f.mask_entries = 40; f.edges = 200; }, {push, Fact::edges, 200}},
    {"many under a mask", [](auto& f) { f.mask_entries = 40; f.edges = 201; }, {pull, Fact::edges}},
  });
  // clang-format on
}

/// A mesh, just too small to go by tiles for its size alone.
constexpr PullFacts kMeshFacts{.on_gpu = true,
                               .any_order = true,
                               .slots = (1 << 20) - 1,
                               .rows = 30'000,
                               .lengths = RowLengths{.longest = 32, .mean = 16},
                               .reads_values = false};

TEST_CASE("mxv choice: the kernel, operand form and epilogue of a pull") {
  using enum PullKernel;
  using enum OperandForm;
  using enum Epilogue;
  const auto choose = [](const PullFacts& facts) { return choose_pull(facts, {}); };
  // clang-format off
  check_table<PullFacts, PullChoice>(kMeshFacts, choose, {
    {"a mesh", [](auto&) {}, {groups, plain, occupied_rows}},
    {"a larger one", [](auto& f) { ++f.slots; }, {streamed, plain, occupied_rows}},
    {"larger, with longer rows", [](auto& f) { ++f.slots; f.lengths = {33, 20}; }, {tiles, striped, occupied_rows}},
    {"larger, with shorter rows", [](auto& f) { ++f.slots; f.lengths = {32, 7}; }, {tiles, striped, occupied_rows}},
    {"larger, in a fixed order", [](auto& f) { ++f.slots; f.any_order = false; }, {tiles, striped, occupied_rows}},
    {"larger, with values", [](auto& f) { ++f.slots; f.reads_values = true; }, {tiles, striped, occupied_rows}},
    {"larger, with longer rows and wide sums", [](auto& f) { ++f.slots; f.lengths = {33, 20}; f.sum_bytes = 17; },
     {groups, plain, occupied_rows}},
    {"skewed, with huge sums", [](auto& f) { f.lengths = {81, 20}; f.sum_bytes = 2049; }, {groups, plain, occupied_rows}},
    {"larger, and borrowed", [](auto& f) { ++f.slots; f.borrowed = true; }, {tiles, striped, occupied_rows}},
    {"larger, and not profiled", [](auto& f) { ++f.slots; f.lengths.reset(); }, {tiles, striped, marked_rows}},
    {"larger, under a mask", [](auto& f) { ++f.slots; f.masked = true; }, {groups, plain, marked_rows}},
    {"larger, and full", [](auto& f) { ++f.slots; f.dense = true; }, {groups, any, occupied_rows}},
    {"an unread vector", [](auto& f) { f.reads_vector = false; f.vector_iso = true; }, {groups, plain, occupied_rows}},
    {"unread values", [](auto& f) { f.matrix_iso = true; }, {groups, plain, occupied_rows}},
    {"iso values", [](auto& f) { f.reads_values = f.matrix_iso = true; }, {groups, any, occupied_rows}},
    {"an iso vector", [](auto& f) { f.vector_iso = true; }, {groups, any, occupied_rows}},
    {"zombies", [](auto& f) { f.zombies = true; }, {groups, any, marked_rows}},
    {"holes", [](auto& f) { f.holes = true; }, {groups, any, marked_rows}},

    {"longer rows", [](auto& f) { f.lengths = {32, 17}; }, {tiles, striped, occupied_rows}},
    {"regular rows, under a mask", [](auto& f) { f.lengths = {80, 20}; f.masked = true; }, {groups, plain, marked_rows}},
    {"skewed rows", [](auto& f) { f.lengths = {65, 16}; }, {tiles, striped, occupied_rows}},
    {"skewed, under a mask", [](auto& f) { f.lengths = {81, 20}; f.masked = true; }, {tiles, any, marked_rows}},
    {"skewed but short", [](auto& f) { f.lengths = {64, 2}; }, {groups, plain, occupied_rows}},
    {"bearable rows", [](auto& f) { f.lengths = {4096, 4096}; f.masked = true; }, {groups, plain, marked_rows}},
    {"a few long rows", [](auto& f) { f.lengths = {4097, 4097}; f.masked = true; }, {tiles, any, marked_rows}},
    {"scattered rows", [](auto& f) { f.lengths = {32, 16, true}; }, {tiles, striped, occupied_rows}},
    {"a plan of panels", [](auto& f) { f.planned = PlanLayout::panels; }, {panels, plain, occupied_rows}},
    {"a narrow plan and holes", [](auto& f) { f.planned = PlanLayout::narrow; f.holes = true; }, {narrow, any, marked_rows}},
    {"a narrow plan", [](auto& f) { f.planned = PlanLayout::narrow; }, {narrow, plain, occupied_rows}},
    {"a striped plan", [](auto& f) { f.planned = PlanLayout::narrow; f.striped_plan = true; }, {narrow, striped, occupied_rows}},
    {"a striped plan and holes", [](auto& f) { f.planned = PlanLayout::narrow; f.striped_plan = f.holes = true; },
     {groups, any, marked_rows}},
    {"skewed, with wider sums", [](auto& f) { f.lengths = {65, 16}; f.sum_bytes = 9; }, {tiles, plain, occupied_rows}},
    {"stopping early", [](auto& f) { ++f.slots; f.stops_early = true; f.lengths = {16'384, 20}; },
     {probes, plain, occupied_rows}},
    {"stopping at a hub", [](auto& f) { ++f.slots; f.stops_early = true; f.lengths = {16'385, 20}; },
     {tiles, striped, occupied_rows}},

    {"adding", [](auto& f) { f.may_add_onto = true; }, {groups, plain, added_onto}},
    {"adding with holes", [](auto& f) { f.may_add_onto = f.holes = true; }, {groups, any, added_onto}},
    {"adding by panels", [](auto& f) { f.may_add_onto = true; f.planned = PlanLayout::panels; }, {panels, plain, added_onto}},
    {"adding by tiles", [](auto& f) { f.may_add_onto = true; f.lengths = {81, 20}; }, {tiles, striped, added_onto}},
    {"adding by tiles in a fixed order", [](auto& f) { f.may_add_onto = true; ++f.slots; f.any_order = false; },
     {tiles, striped, occupied_rows}},
    {"adding by crowded tiles", [](auto& f) { f.may_add_onto = true; f.lengths = {81, 20, false, true}; },
     {tiles, striped, occupied_rows}},
    {"adding under a mask", [](auto& f) { f.may_add_onto = f.masked = true; }, {groups, plain, marked_rows}},

    {"zeros", [](auto& f) { f.wants_zeros = true; }, {groups, plain, zeroed_rows}},
    {"zeros in crowded tiles", [](auto& f) { f.wants_zeros = true; f.lengths = {81, 20, false, true}; },
     {tiles, striped, occupied_rows}},

    {"the CPU", [](auto& f) { f.on_gpu = false; f.may_add_onto = true; }, {PullKernel::cpu, any, occupied_rows}},
    {"the CPU with holes", [](auto& f) { f.on_gpu = false; f.holes = true; }, {PullKernel::cpu, any, marked_rows}},
  });
  // clang-format on
}

TEST_CASE("mxv choice: which pulls ask for a plan") {
  const auto choose = [](const PullFacts& facts) { return wants_plan(facts, {}); };
  // clang-format off
  check_table<PullFacts, bool>(kMeshFacts, choose, {
    {"no mask", [](auto&) {}, true},
    {"a third of the rows", [](auto& f) { f.allowed_rows = 10'000; }, true},
    {"fewer", [](auto& f) { f.allowed_rows = 9999; }, false},
    {"the CPU", [](auto& f) { f.on_gpu = false; }, false},
    {"a fixed order", [](auto& f) { f.any_order = false; }, false},
    {"an iso vector", [](auto& f) { f.vector_iso = true; }, false},
    {"a positional multiply", [](auto& f) { f.positional = true; }, false},
    {"stopping early", [](auto& f) { f.stops_early = true; }, false},
  });
  // clang-format on
}

TEST_CASE("mxv choice: which copies of the values are tried for a plan") {
  using Tried = std::pair<bool, bool>;  // Slices, and panels.
  const auto choose = [](const PlanFacts& facts) {
    return Tried{is_candidate(PlanLayout::slices, facts, {}), is_candidate(PlanLayout::panels, facts, {})};
  };
  // clang-format off
  check_table<PlanFacts, Tried>({.longest_row = 256, .far_percent = 10, .fits_panels = true}, choose, {
    {"short rows with near columns", [](auto&) {}, {true, false}},
    {"a longer row", [](auto& f) { ++f.longest_row; }, {false, false}},
    {"more of them far", [](auto& f) { ++f.far_percent; }, {false, false}},
    {"nearly half", [](auto& f) { f.far_percent = 49; }, {false, false}},
    {"half", [](auto& f) { f.far_percent = 50; }, {false, true}},
    {"no room in a panel", [](auto& f) { f.far_percent = 76; f.fits_panels = false; }, {false, false}},
  });
  // clang-format on
}

TEST_CASE("mxv choice: which pulls need the lengths of the rows") {
  const auto choose = [](const PullFacts& facts) { return needs_lengths(facts, {}); };
  // clang-format off
  check_table<PullFacts, bool>(kMeshFacts, choose, {
    {"a small one", [](auto&) {}, true},
    {"a large one", [](auto& f) { ++f.slots; }, false},
    {"under a mask", [](auto& f) { ++f.slots; f.masked = true; }, true},
    {"adding", [](auto& f) { ++f.slots; f.may_add_onto = true; }, true},
    {"stopping early", [](auto& f) { ++f.slots; f.stops_early = true; }, true},
    {"the CPU", [](auto& f) { ++f.slots; f.on_gpu = false; }, true},
  });
  // clang-format on
}

}  // namespace
}  // namespace rig::detail
