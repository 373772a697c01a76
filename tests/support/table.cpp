#include "tests/support/table.hpp"

#include <array>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <sstream>
#include <stdexcept>
#include <vector>

namespace rig::test {
namespace {

constexpr Index kLargestDrawn = 16;

std::string to_text(Real value) {
  if (std::isnan(value)) return "nan";
  std::array<char, 48> digits{};
  std::snprintf(digits.data(), digits.size(), "%.20Lg", value == 0 ? 0 : value);
  return digits.data();
}

std::string to_text(Cell cell) { return "(" + std::to_string(cell.row) + "," + std::to_string(cell.column) + ")"; }

std::string text_at(const Table& table, Cell cell) {
  const auto found = table.entries.find(cell);
  return found == table.entries.end() ? "." : to_text(found->second);
}

Real real_at(const std::vector<std::uint64_t>& bytes, TypeCode type, std::size_t k) {
  return detail::visit_number_type(type, [&]<class T>(T value) -> Real {
    if constexpr (detail::is_complex<T>) {
      throw std::logic_error("a table holds real numbers");
    } else {
      std::memcpy(&value, reinterpret_cast<const char*>(bytes.data()) + k * sizeof(T), sizeof(T));
      return static_cast<Real>(value);
    }
  });
}

}  // namespace

Table transposed(const Table& table) {
  Table result{{table.shape.rank, table.shape.columns, table.shape.rows}, table.type};
  for (const auto& [cell, value] : table.entries) result.entries.emplace(Cell{cell.column, cell.row}, value);
  return result;
}

Table read_table(const detail::Object& object) {
  const auto count = static_cast<std::size_t>(object.nvals());
  std::vector<Index> rows(count);
  std::vector<Index> columns(count);
  std::vector<std::uint64_t> values(count * detail::divide_up(object.type().size, 8));
  object.copy_tuples(rows.data(), columns.data(), values.data());

  Table table{object.shape(), object.type().code};
  for (std::size_t k = 0; k < count; ++k) {
    const Cell cell{rows[k], columns[k]};
    if (k > 0 && !(Cell{rows[k - 1], columns[k - 1]} < cell)) throw std::logic_error("tuples are out of order");
    table.entries.emplace_hint(table.entries.end(), cell, real_at(values, table.type, k));
  }
  return table;
}

Table parse_table(Rank rank, std::string_view text) {
  Table table{{rank, rank == Rank::matrix ? 0 : 1, 0}};
  std::istringstream rows{std::string(text)};
  Cell cell{0, 0};
  for (std::string row; std::getline(rows, row, ';'); ++cell.row) {
    std::istringstream words(row);
    cell.column = 0;
    for (std::string word; words >> word; ++cell.column) {
      if (word != ".") table.entries.emplace(cell, std::stold(word));
    }
    table.shape = {rank, cell.row + 1, cell.column};
  }
  return table;
}

std::string to_text(const Table& table) {
  std::string text;
  if (std::max(table.shape.rows, table.shape.columns) > kLargestDrawn) {
    for (const auto& [cell, value] : table.entries) {
      const bool matrix = table.shape.rank == Rank::matrix;
      text += (text.empty() ? "" : " ") + (matrix ? to_text(cell) : std::to_string(cell.column)) + "=" + to_text(value);
    }
    return text;
  }
  for (Index row = 0; row < table.shape.rows; ++row) {
    if (row > 0) text += "; ";
    for (Index column = 0; column < table.shape.columns; ++column)
      text += (column > 0 ? " " : "") + text_at(table, {row, column});
  }
  return text;
}

std::string differences(const Table& actual, const Table& expected) {
  if (actual.shape != expected.shape) return "the shape is " + to_text(Cell{actual.shape.rows, actual.shape.columns});
  if (actual.entries == expected.entries) return "";
  constexpr int kMostShown = 6;
  std::map<Cell, Real> either = actual.entries;
  either.insert(expected.entries.begin(), expected.entries.end());
  std::string text;
  int count = 0;
  for (const auto& [cell, value] : either) {
    const std::string found = text_at(actual, cell);
    const std::string wanted = text_at(expected, cell);
    if (found != wanted && count++ < kMostShown)
      text.append(to_text(cell)).append(" is ").append(found).append(" and not ").append(wanted).append("; ");
  }
  return count == 0 ? "" : text + std::to_string(count) + " in all";
}

}  // namespace rig::test
