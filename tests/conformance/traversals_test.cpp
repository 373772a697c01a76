// sweep, peel, and propagate from a matrix. A is the graph.
#include <algorithm>

#include "tests/conformance/by_hand.hpp"

namespace rig::test {
namespace {

RIG_STRUCT(Wear, Index operator()(Index level, Index edge) const { return -edge - (level & 1); });

template <class Visit>
void for_row(const Table& A, Index row, const Visit& visit) {
  for (auto edge = A.entries.lower_bound({row, 0}); edge != A.entries.end() && edge->first.row == row; ++edge)
    visit(edge->first.column, edge->second);
}

/// B is the order, and the output is also the start.
template <Rank kRank>
void draw_sweep(Draft& draft) {
  const Dimension vertices = draft.dimension(kRank == Rank::matrix ? 30 : 60);
  draft.matrix(kA, vertices, vertices);
  const Dimension sweeps = kRank == Rank::matrix ? draft.dimension(6) : Dimension{};
  const auto draw = [&](Role role) {
    if (kRank == Rank::matrix) draft.matrix(role, sweeps, vertices);
    else draft.vector(role, vertices);
  };
  draw(kB);
  if (draft.random().one_in(4))  // From the least turn to the greatest.
    change_values(draft, kB, [](Real turn) { return std::min<Real>(turn * 0x1p29, 0x1p31 - 1); });
  draw(kC);
}

GrB_Info refer_sweep(const Reference& r) {
  const Table A = r.drawn.operands[kA].as_read();
  const Table order = r.drawn.operands[kB].as_read();
  Table w = r.drawn.operands[kC].stored;
  std::multimap<Real, Cell> by_turn;
  for (const auto& [cell, turn] : order.entries) by_turn.emplace(turn, cell);
  for (const auto& sender : by_turn) {
    const std::optional<Real> sent = entry_at(w, sender.second);
    if (!sent) continue;
    for_row(A, sender.second.column, [&](Index vertex, Real edge) {
      const Cell to{sender.second.row, vertex};
      if (entry_at(order, to) > sender.first) w.entries[to] += *sent - edge;
    });
  }
  return r.write(Foreign(w));
}

/// The start is B, with values that are spread enough to give several levels.
void draw_peel(Draft& draft) {
  const Dimension vertices = draft.dimension(60);
  draft.matrix(kA, vertices, vertices);
  drop_signs(draft, kA);
  draft.vector(kB, vertices);
  if (!draft.random().one_in(4))
    change_values(draft, kB, [&](Real /*value*/) { return static_cast<Real>(draft.random().between(-20, 120)); });
  draft.vector(kC, vertices);
}

/// Takes one entry at a time, the lowest. `lowered` gets a value that is left, the level and the edge.
GrB_Info refer_peel(const Reference& r, Real (*lowered)(Real, Real, Real)) {
  const Table A = r.drawn.operands[kA].as_read();
  std::map<Cell, Real> left = r.drawn.operands[kB].stored.entries;
  Table levels = r.blank(TypeCode::int64);
  for (Real level = -1000; !left.empty();) {
    const auto lowest = std::ranges::min_element(left, {}, [](const auto& entry) { return entry.second; });
    const Cell gone = lowest->first;
    levels.entries[gone] = level = std::max(level, lowest->second);
    left.erase(lowest);
    for_row(A, gone.column, [&](Index vertex, Real edge) {
      if (const auto found = left.find({0, vertex}); found != left.end())
        found->second = lowered(found->second, level, edge);
    });
  }
  return r.write(Foreign(levels));
}

void draw_searches(Draft& draft) {
  const Dimension vertices = draft.dimension(50);
  draft.matrix(kA, vertices, vertices);
  drop_signs(draft, kA);
  if (draft.random().one_in(2)) draft.shorten_rows(kA);
  const Dimension searches = draft.dimension(6);
  draft.matrix(kB, searches, vertices);
  draft.matrix(kC, searches, vertices);
  draft.drawn().k = draft.random().pick<Index>({0, 1, 2, 1000, 1000, 1000});
}

PropagateOptions searching_of(const Case& drawn) {
  return {.keep = drawn.seed % 3 == 0 ? Keep::first : Keep::sum, .rounds = drawn.k};
}

GrB_Info refer_searches(const Reference& r) {
  const Table A = r.drawn.operands[kA].as_read();
  const bool keeps_first = searching_of(r.drawn).keep == Keep::first;
  Table w = r.drawn.operands[kB].as_read();
  std::map<Cell, Real> before;
  for (Index round = 0; round < r.drawn.k && before != w.entries; ++round) {
    before = w.entries;
    for (const auto& sender : before) {
      for_row(A, sender.first.column, [&](Index vertex, Real edge) {
        const Cell to{sender.first.row, vertex};
        if (keeps_first && before.contains(to)) return;
        Real& held = w.entries.try_emplace(to, sender.second + edge).first->second;
        held = std::min(held, sender.second + edge);
      });
    }
  }
  return r.write(Foreign(w));
}

constexpr auto kSweep = [](auto& in, auto... how) {
  in.C(how...) = sweep(in.C, in.B, in.A, semiring(plus<Int>, minus<Int>));
};

const bool kTraversalsEnlisted = enlist({
    operation<IntVector, IntMatrix, Vector<std::int32_t>>("sweep of a vector", draw_sweep<Rank::vector>, kSweep,
                                                          refer_sweep, {{"sweep"}}),
    operation<IntMatrix, IntMatrix, Matrix<std::int32_t>>("sweep of each row of a matrix", draw_sweep<Rank::matrix>,
                                                          kSweep, refer_sweep),
    operation<IntVector, IntMatrix, IntVector>(
        "peel", draw_peel, [](auto& in, auto... how) { in.C(how...) = peel(in.B, in.A, semiring(plus<Int>, Wear{})); },
        [](const Reference& r) {
          return refer_peel(r, [](Real value, Real level, Real edge) {
            return value - edge - (static_cast<Index>(level) % 2 == 0 ? 0 : 1);
          });
        },
        {{"peel"}}),
    operation<IntVector, IntMatrix, IntVector>(
        "peel in a narrow type, as Dijkstra's algorithm", draw_peel,
        [](auto& in, auto... how) { in.C(how...) = peel(in.B, in.A, min_plus<std::int8_t>); },
        [](const Reference& r) {
          return refer_peel(r, [](Real value, Real level, Real edge) { return std::min(value, level + edge); });
        }),
    operation<IntMatrix, IntMatrix, IntMatrix>(
        "propagate from each row of a matrix", draw_searches,
        [](auto& in, auto... how) {
          in.C(how...) = propagate(in.B, in.A, min_plus<Int>, searching_of(in.drawn), in.drawn.descriptor);
        },
        refer_searches),
});

}  // namespace
}  // namespace rig::test
