#include "tests/conformance/draft.hpp"

#include <algorithm>

#include "tests/support/backend.hpp"

namespace rig::test {
namespace {

constexpr Index kLongRow = (5 << kSmallTileShift) + 150;
/// The indices in use in a huge dimension are its size shifted by this, times 0, 1, 2, ...; the last is the largest.
constexpr int kSpreadBits = 11;
/// SuiteSparse may walk a longer one index by index.
constexpr Index kLongestSlice = Index{1} << 55;

/// Small, often zero, and exact under every sum and product that the tests form.
Real draw_value(Random& random, TypeCode type) {
  if (type == TypeCode::boolean) return random.one_in(3) ? 0 : 1;
  const auto whole = static_cast<Real>(random.between(-4, 4));
  return type == TypeCode::float32 || type == TypeCode::float64 ? whole / 2 : whole;
}

/// The share of each row that has entries. In a power law, one row is nearly full and a quarter are empty.
std::vector<double> draw_densities(Random& random, std::size_t rows, bool power_law, bool may_be_empty) {
  std::vector<double> densities(rows,
                                may_be_empty && random.one_in(14) ? 0 : random.pick({0.04, 0.15, 0.3, 0.45, 0.8, 1.0}));
  if (!power_law || rows == 0) return densities;
  for (double& density : densities) {
    const auto rank = static_cast<double>(random.between(1, 12));
    density = random.one_in(4) ? 0 : 0.7 / (rank * rank);
  }
  densities[random.between(0, std::ssize(densities) - 1)] = 0.98;
  return densities;
}

Table draw_table(Random& random, Table table, const Dimension& rows, const Dimension& columns, bool may_be_empty) {
  const bool matrix = table.shape.rank == Rank::matrix;
  if (matrix && std::ssize(rows.used) >= kLongRow && std::ssize(columns.used) < kLongRow)
    return transposed(draw_table(random, transposed(table), columns, rows, may_be_empty));

  const bool power_law = matrix && (std::ssize(columns.used) >= kLongRow || random.one_in(4));
  const std::vector<double> densities = draw_densities(random, rows.used.size(), power_law, may_be_empty);
  const bool iso = random.one_in(5);
  const Real common = draw_value(random, table.type);
  for (std::size_t row = 0; row < densities.size(); ++row) {
    for (const Index column : columns.used) {
      if (!random.chance(densities[row])) continue;
      table.entries.emplace_hint(table.entries.end(), Cell{rows.used[row], column},
                                 iso ? common : draw_value(random, table.type));
    }
  }
  if (matrix && rows.size == columns.size && random.one_in(4)) {
    const bool values_too = iso || random.one_in(2);
    for (const auto& [cell, value] : transposed(table).entries) {
      if (cell.row < cell.column || !table.entries.contains(cell))
        table.entries[cell] = values_too ? value : draw_value(random, table.type);
    }
  }
  return table;
}

}  // namespace

Draft::Draft(std::uint64_t seed, Mode mode, unsigned transposes, Types types, bool brief)
    : random_(seed), transposes_(transposes), types_(types), brief_(brief) {
  case_.seed = seed;
  case_.mode = mode;
  if (mode.accumulate) case_.accumulator = random_.pick({Accumulate::minus_int64, Accumulate::times_double});
  if (!brief) {
    case_.space = random_.pick({Space::plain, Space::plain, Space::plain, Space::plain, Space::untuned,
                                Space::hypersparse, Space::mixed, Space::huge});
  }
  case_.descriptor = {.method = random_.pick({Method::automatic, Method::dot, Method::saxpy}),
                      .direction = random_.pick({Direction::automatic, Direction::push, Direction::pull}),
                      .repeatable = random_.one_in(4),
                      .workspace_limit = random_.one_in(3) ? 1U : 0U};
  case_.k = random_.between(-3, 3);
}

Dimension Draft::dimension(Index most, int bits) {
  if (latest_ && random_.chance(0.4)) return *latest_;
  const bool tiny = !brief_ && random_.one_in(6);
  latest_ = Dimension::of_size(tiny ? random_.between(0, 4) : random_.between(most / 3, most));
  if (huge() && !tiny && !random_.one_in(5)) {
    latest_->size = Index{1} << bits;
    for (Index& index : latest_->used) index <<= bits - kSpreadBits;
    latest_->used.push_back(latest_->size - 1);
  }
  return *latest_;
}

Dimension Draft::occupied_dimension() {
  const Dimension drawn = dimension();
  return drawn.size == 0 ? Dimension{} : drawn;
}

Dimension Draft::long_dimension() {
  case_.has_long_row = true;
  return Dimension::of_size(kLongRow);
}

Selection Draft::selection(const Dimension& dimension, bool may_be_huge) {
  const Index used = std::ssize(dimension.used);
  const bool is_huge = dimension.size > used;
  const Index kind = random_.between(0, 4);
  if (used == 0 || (kind == 0 && (may_be_huge || !is_huge))) return {.positions = dimension};
  if (kind > 2) return list(dimension, random_.one_in(4) ? used : random_.between(0, used));

  const Index first = random_.pick(dimension.used);
  const Index unit = is_huge && (!may_be_huge || random_.one_in(2)) ? dimension.size >> kSpreadBits : 1;
  const Index step = unit * random_.pick<Index>({1, 1, 2, 3, -1, -2});
  const Index room = std::min(kLongestSlice, (step > 0 ? dimension.size - 1 - first : first) / std::abs(step) + 1);
  const Index count = unit > 1 ? std::min(room, used) : random_.pick({room, room, random_.between(0, room)});
  Selection slice{Selection::Kind::slice, first, step, {}, {count, {}}};
  if (count <= used) slice.positions = Dimension::of_size(count);
  for (std::size_t k = 0; count > used && k < dimension.used.size(); ++k) {
    const Index position = (dimension.used[k] - first) / step;
    if (position >= 0 && position < count) slice.positions.used.push_back(position);
  }
  std::vector<Index>& positions = slice.positions.used;
  std::ranges::sort(positions);
  positions.erase(std::ranges::unique(positions).begin(), positions.end());
  return slice;
}

Selection Draft::list(const Dimension& dimension, Index count) {
  Selection list{random_.pick({Selection::Kind::on_host, Selection::Kind::on_device})};
  std::vector<Index> left = dimension.used;
  const bool repeats = count > std::ssize(left) || random_.one_in(2);
  while (std::ssize(list.items) < count && !left.empty()) {
    const auto picked = left.begin() + random_.between(0, std::ssize(left) - 1);
    list.items.push_back(*picked);
    if (!repeats) left.erase(picked);
  }
  list.positions = Dimension::of_size(std::ssize(list.items));
  return list;
}

Selection Draft::single(const Dimension& dimension) { return {Selection::Kind::single, random_.pick(dimension.used)}; }

void Draft::matrix(Role role, const Dimension& rows, const Dimension& columns) {
  draw(role, Rank::matrix, rows, columns);
}

void Draft::vector(Role role, const Dimension& size) { draw(role, Rank::vector, {}, size); }

void Draft::full_vector(Role role, Index size) {
  vector(role, Dimension::of_size(size));
  case_.operands.at(role).same_as.reset();  // The other operand is not to be filled.
  Table& table = case_.operands.at(role).stored;
  for (Index k = 0; k < size; ++k) table.entries.emplace(Cell{0, k}, draw_value(random_, table.type));
}

void Draft::shorten_rows(Role role) {
  std::map<Index, int> lengths;
  std::erase_if(case_.operands.at(role).stored.entries,
                [&](const auto& entry) { return ++lengths[entry.first.row] > 3; });
}

Case Draft::finish() {
  if (!is_drawn_[kMask]) draw(kMask, case_.output_shape().rank, output_[0], output_[1]);
  return std::move(case_);
}

void Draft::draw(Role role, Rank rank, const Dimension& rows, const Dimension& columns) {
  if (role == kMask && case_.mode.mask == MaskKind::none) return;
  if (role == kC) output_ = {rows, columns};
  Operand& operand = case_.operands.at(role);
  operand.transposed = rank == Rank::matrix && role < kC && (transposes_ >> role & 1U) != 0;
  is_drawn_.at(role) = true;
  if (alias(role, operand.transposed ? Shape{rank, columns.size, rows.size} : Shape{rank, rows.size, columns.size}))
    return;

  const TypeCode type =
      role == kMask ? random_.pick({TypeCode::boolean, TypeCode::int32, TypeCode::float64}) : types_.at(role);
  operand.stored = draw_table(random_, {{rank, rows.size, columns.size}, type}, rows, columns, !brief_);
  if (operand.transposed) operand.stored = transposed(operand.stored);
  operand.form = brief_ ? random_.pick({Form::sparse, Form::sparse, Form::full}) : random_.pick(kForms);
  if (rank == Rank::matrix && operand.form == Form::unsorted) operand.form = Form::updated;
}

bool Draft::alias(Role role, Shape stored) {
  for (const Role earlier : {kA, kB, kC}) {
    const Operand& other = case_.operands.at(earlier);
    const bool fits = earlier < role && is_drawn_.at(earlier) && !other.same_as && other.stored.shape == stored &&
                      (role == kMask || other.stored.type == types_.at(role));
    if (brief_ || !fits || !random_.one_in(4)) continue;
    case_.operands.at(role).stored = other.stored;
    case_.operands.at(role).same_as = earlier;
    return true;
  }
  return false;
}

}  // namespace rig::test
