// Long random sequences of updates and operations on a few objects that share buffers, each against a std::map.
#include "tests/support/invariants.hpp"
#include "tests/support/ranks.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

/// The indices in use are 0 to kIndicesInUse - 1, times the walk's spread.
constexpr Index kIndicesInUse = 18;

template <class Typed>
class Walk {
  static constexpr bool kMatrix = Typed::rank == Rank::matrix;

 public:
  Walk(std::uint64_t seed, const Context& context, Index spread) : random_(seed), context_(context), spread_(spread) {
    for (int k = 0; k < 2; ++k) {
      if constexpr (kMatrix) pairs_.push_back({Typed(kIndicesInUse * spread, kIndicesInUse * spread, context), {}});
      else pairs_.push_back({Typed(kIndicesInUse * kIndicesInUse * spread, context), {}});
      pairs_.back().model = table_of(pairs_.back().object);
    }
  }

  void step() {
    struct Step {
      const char* name;
      void (Walk::*take)(Pair&);
      int weight;
    };
    static constexpr std::array<Step, 11> kSteps{{{"singles", &Walk::singles, 8},
                                                  {"batch", &Walk::batch, 6},
                                                  {"flood", &Walk::flood, 1},
                                                  {"erase_if", &Walk::erase_if, 2},
                                                  {"resize", &Walk::resize, 1},
                                                  {"copy", &Walk::copy, 2},
                                                  {"upkeep", &Walk::upkeep, 2},
                                                  {"product", &Walk::product, 6},
                                                  {"accumulate", &Walk::accumulate, 1},
                                                  {"reduce", &Walk::total, 1},
                                                  {"transpose", &Walk::transpose, 1}}};
    Step chosen = random_.pick(kSteps);
    while (random_.between(1, 8) > chosen.weight) chosen = random_.pick(kSteps);
    INFO(std::string(chosen.name));
    (this->*chosen.take)(pairs_[random_.between(0, 1)]);
    for (const Pair& pair : pairs_) {
      REQUIRE(broken_invariant(detail::Access::object(pair.object)) == "");
      // Through a copy, so that it is not the object itself that gets compacted.
      REQUIRE(differences(table_of(Typed(pair.object)), pair.model) == "");
    }
  }

 private:
  struct Pair {
    Typed object;
    Table model;
  };

  Index any_index(Index size) { return random_.between(0, (size - 1) / spread_) * spread_; }

  /// Often one that has an entry.
  Cell any_cell(const Table& model) {
    if (!model.entries.empty() && random_.one_in(3)) return random_.pick(model.entries).first;
    return {any_index(model.shape.rows), any_index(model.shape.columns)};
  }

  Pair& other_than(const Pair& pair) { return pairs_[&pair == pairs_.data() ? 1 : 0]; }

  /// Calls f(row, column), or f(index) for a vector.
  template <class Row, class Column, class F>
  static auto at(const Row& row, const Column& column, const F& f) {
    if constexpr (kMatrix) return f(row, column);
    else return f(column);
  }

  void singles(Pair& pair) {
    for (Index count = random_.between(1, 6); count > 0; --count) {
      const Cell cell = any_cell(pair.model);
      const Index value = random_.between(-9, 9);
      if (value < -2) {
        at(cell.row, cell.column, [&](auto... where) { pair.object.erase(where...); });
        pair.model.entries.erase(cell);
      } else {
        at(cell.row, cell.column, [&](auto... where) { pair.object.set(where..., value); });
        pair.model.entries[cell] = static_cast<Real>(value);
      }
      const Cell asked = random_.one_in(2) ? cell : any_cell(pair.model);
      const auto found = at(asked.row, asked.column, [&](auto... where) { return pair.object.get(where...); });
      REQUIRE(found.has_value() == pair.model.entries.contains(asked));
      if (found) REQUIRE(static_cast<Real>(*found) == pair.model.entries.at(asked));
    }
  }

  void batch(Pair& pair) { change_many(pair, random_.between(0, 8), random_.one_in(3)); }
  void flood(Pair& pair) { change_many(pair, random_.between(40, 200), random_.one_in(4)); }

  void change_many(Pair& pair, Index count, bool erasing) {
    std::vector<Index> rows;
    std::vector<Index> columns;
    std::vector<Index> values;
    const Index largest = random_.pick({1, 9});
    for (Index k = 0; k < count; ++k) {
      const Cell cell = any_cell(pair.model);
      rows.push_back(cell.row);
      columns.push_back(cell.column);
      values.push_back(random_.between(1, largest));
      if (erasing) pair.model.entries.erase(cell);
      else pair.model.entries[cell] = static_cast<Real>(values.back());
    }
    const auto change = [&](const auto& i, const auto& j, const auto& x) {
      at(i, j, [&](const auto&... where) { erasing ? pair.object.erase(where...) : pair.object.set(where..., x); });
    };
    const auto upload = [&](const auto& items) { return Vector<Index>::from_tuples(count, all, items, context_); };
    if (random_.one_in(2)) change(rows, columns, values);
    else change(upload(rows), upload(columns), upload(values));
  }

  void erase_if(Pair& pair) {
    const Index k = random_.between(5, 9);
    if (random_.one_in(2)) {
      pair.object.erase_if(bind_second(greater<Index>, k));
      std::erase_if(pair.model.entries, [&](const auto& entry) { return entry.second > static_cast<Real>(k); });
      return;
    }
    const Index offset = (k - 7) * spread_;
    pair.object.erase_if(diag(offset));
    std::erase_if(pair.model.entries, [&](const auto& entry) {
      return (kMatrix ? entry.first.column - entry.first.row : -entry.first.column) == offset;
    });
  }

  void resize(Pair& pair) {
    const auto side = [&] { return (random_.one_in(2) ? kIndicesInUse : random_.between(1, kIndicesInUse)) * spread_; };
    Shape& shape = pair.model.shape;
    shape = {shape.rank, kMatrix ? side() : 1, side() * (kMatrix ? 1 : kIndicesInUse)};
    at(shape.rows, shape.columns, [&](auto... sizes) { pair.object.resize(sizes...); });
    std::erase_if(pair.model.entries, [&](const auto& entry) {
      return entry.first.row >= shape.rows || entry.first.column >= shape.columns;
    });
  }

  void copy(Pair& pair) { pair = other_than(pair); }

  void upkeep(Pair& pair) {
    using experimental::Layout;
    switch (random_.between(0, 8)) {
      case 0: pair.object.clear(); return pair.model.entries.clear();
      case 1: return experimental::pin_layout(pair.object, random_.pick({Layout::bitmap, Layout::full}));
      case 2:
      case 3:
      case 4: return experimental::pin_layout(pair.object, random_.pick({Layout::automatic, Layout::sparse}));
      case 5:
      case 6: return pair.object.drop_caches();
      default: return pair.object.wait();
    }
  }

  /// A matrix goes on either side of a new vector; a vector is multiplied by a diagonal of ones.
  void product(Pair& pair) {
    const Descriptor descriptor{.direction = random_.pick({Direction::automatic, Direction::push, Direction::pull})};
    if constexpr (kMatrix) {
      const bool vector_first = random_.one_in(2);
      const Table matrix = vector_first ? transposed(pair.model) : pair.model;
      Vector<Index> u(matrix.shape.columns, context_);
      for (Index count = random_.pick({1, 3, 60}); count > 0; --count)
        u.set(any_index(u.size()), random_.between(-9, 9));
      const Table x = table_of(u);
      Table expected{{Rank::vector, 1, matrix.shape.rows}};
      for (const auto& [cell, a] : matrix.entries) {
        if (const auto b = x.entries.find({0, cell.column}); b != x.entries.end())
          expected.entries[{0, cell.row}] += vector_first ? b->second - a : a - b->second;
      }
      if (vector_first) u = vxm(u, pair.object, kPlusMinus, descriptor);
      else u = mxv(pair.object, u, kPlusMinus, descriptor);
      REQUIRE(differences(table_of(u), expected) == "");
    } else {
      const Index size = pair.object.size();
      const auto ones =
          Matrix<Index>::from_pattern(size, size, slice(0, size, spread_), slice(0, size, spread_), 1, context_);
      pair.object = mxv(ones, pair.object, kPlusMinus, descriptor);
      for (auto& [cell, value] : pair.model.entries) value = 1 - value;
    }
  }

  void accumulate(Pair& pair) {
    const Pair& other = other_than(pair);
    if (other.model.shape != pair.model.shape) return;
    pair.object(accum(minus<Index>)) = other.object;
    for (const auto& [cell, value] : other.model.entries) {
      const auto [entry, is_new] = pair.model.entries.emplace(cell, value);
      if (!is_new) entry->second -= value;
    }
  }

  void total(Pair& pair) {
    Real sum = 0;
    for (const auto& [cell, value] : pair.model.entries) sum += value;
    REQUIRE(static_cast<Real>(reduce(pair.object, plus<Index>)) == sum);
  }

  void transpose([[maybe_unused]] Pair& pair) {
    if constexpr (kMatrix) {
      const Pair& source = pairs_[random_.between(0, 1)];
      pair.object = transposed(source.object);
      pair.model = transposed(source.model);
    }
  }

  Random random_;
  Context context_;
  Index spread_;
  std::vector<Pair> pairs_;
};

template <class Typed>
void take_walks(const std::string& name, const Context& context, Index spread) {
  const int steps = (backend() == BackendKind::cpu ? 1000 : 400) / (detail::is_distributed(context) ? 8 : 1);
  for (int number = 0; number < sweep_width(); ++number) {
    const std::uint64_t seed = seed_for(name, number);
    Walk<Typed> walk(seed, context, spread);
    for (int step = 0; step < steps; ++step) {
      INFO(name, ": seed ", seed, ", step ", step);
      walk.step();
    }
  }
}

TEST_CASE("model of a matrix") { take_walks<Matrix<Index>>("matrix", context(), 1); }
TEST_CASE("model of a matrix that is seldom compacted") {
  take_walks<Matrix<Index>>("lazy matrix", untuned_context(), 2);
}
TEST_CASE("model of a matrix that is hypersparse at times") {
  take_walks<Matrix<Index>>("mixed matrix", mixed_context(), 5);
}
TEST_CASE("model of a huge matrix") { take_walks<Matrix<Index>>("huge matrix", context(), Index{1} << 55); }
TEST_CASE("model of a vector") { take_walks<Vector<Index>>("vector", context(), 1); }
TEST_CASE("model of a vector that is hypersparse at times") {
  take_walks<Vector<Index>>("mixed vector", mixed_context(), 1);
}
TEST_CASE("model of a huge vector") { take_walks<Vector<Index>>("huge vector", context(), Index{1} << 51); }

// Every rank brings the same changes, which is as good as one bringing them.
TEST_CASE("ranks: models of matrices and vectors") {
  for (const int ranks : kRankCounts) {
    const std::string where = " on " + std::to_string(ranks) + " ranks";
    on_ranks(devices_like(ranks == 3 ? mixed_context() : context(), ranks), [&](const Context& cluster) {
      take_walks<Matrix<Index>>("matrix" + where, cluster, ranks == 2 ? Index{1} << 55 : 1);
      take_walks<Vector<Index>>("vector" + where, cluster, ranks == 2 ? Index{1} << 51 : 1);
    });
  }
}

}  // namespace
}  // namespace rig::test
