// Files that span many chunks, sorting buckets and rounds of numbering.
#include <doctest/doctest.h>

#include <functional>
#include <map>
#include <random>

#include "tests/io/reading.hpp"

namespace rig::test {
namespace {

using Cell = std::pair<Index, Index>;

/// Skewed, and with many repeats.
std::vector<Cell> random_cells(Index count) {
  std::mt19937_64 random(1);
  std::vector<Cell> cells(count);
  for (Cell& cell : cells) cell = {random() % (1 + random() % 3000), random() % 9000};
  return cells;
}

/// Line k has the weight k, so that a value which strays from its entry shows.
void check_file(const std::vector<Cell>& cells, std::string text, const std::function<std::string(Index)>& name_of,
                const std::function<void(const experimental::VertexNames&)>& check_names) {
  std::map<Cell, double> expected;
  for (Index k = 0; k < std::ssize(cells); ++k) {
    text += fmt::format("{} {} {}\n", name_of(cells[k].first), name_of(cells[k].second), k);
    expected[cells[k]] += static_cast<double>(k);
  }
  const Scratch scratch;
  const auto [A, file] = experimental::read_file<double>(scratch.write("input", text), {}, untuned_context());
  CHECK(file.duplicates == std::ssize(cells) - std::ssize(expected));
  check_names(file.names);

  std::map<std::string, Index> ids;
  for (Index id = 0; id < 9000; ++id) ids[name_of(id)] = id;
  const auto [rows, columns, values] = A.tuples();
  std::map<Cell, double> found;
  bool in_order = true;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    found[{ids.at(file.names.name(rows[k])), ids.at(file.names.name(columns[k]))}] = values[k];
    in_order &= k == 0 || Cell{rows[k - 1], columns[k - 1]} < Cell{rows[k], columns[k]};
  }
  CHECK(in_order);
  CHECK((found == expected));
}

void check_rising(const experimental::VertexNames& names) {
  bool rising = true;
  for (Index k = 1; k < names.size(); ++k) rising &= std::stoll(names.name(k - 1)) < std::stoll(names.name(k));
  CHECK(rising);
}

TEST_CASE("large files: every kind of vertex" * doctest::skip(backend() == BackendKind::emulator)) {
  std::vector<Cell> cells = random_cells(140'000);
  SUBCASE("close ids, scattered ones, and ones that need 64 bits") {
    for (const Index step : {Index{3}, Index{400'009}, Index{111'111'111'111'111}})
      check_file(cells, "", [&](Index id) { return std::to_string(id * step); }, check_rising);
  }
  SUBCASE("short names, and long ones that begin alike") {
    const auto name_of = [](Index id) { return fmt::format("{}{}", std::string(1 + id % 24, 'v'), id); };
    check_file(cells, "from to weight\n", name_of, [&](const experimental::VertexNames& names) {
      std::map<Index, bool> seen;
      bool by_appearance = true;
      for (const auto& [from, to] : cells) {
        for (const Index id : {from, to}) {
          if (seen.emplace(id, true).second) by_appearance &= names.name(std::ssize(seen) - 1) == name_of(id);
        }
      }
      CHECK(by_appearance);
    });
  }
  SUBCASE("Matrix Market by columns, plain and hypersparse") {
    cells.resize(70'000);
    std::ranges::stable_sort(cells, {}, &Cell::second);
    for (const Index step : {Index{1}, Index{1} << 40}) {
      check_file(
          cells, market(fmt::format("coordinate real general/{} {} {}", 3000 * step, 9000 * step, cells.size())),
          [&](Index id) { return std::to_string(id * step + 1); },
          [&](const experimental::VertexNames& names) { CHECK(names.size() == 9000 * step); });
    }
  }
}

}  // namespace
}  // namespace rig::test
