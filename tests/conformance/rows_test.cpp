// top_k, argmax_rows, argmin_rows, the scans and sample_rows.
#include <cmath>

#include "tests/conformance/by_hand.hpp"

namespace rig::test {
namespace {

RIG_STRUCT(NearerZero, bool operator()(Index x, Index y) const { return x * x < y * y; });

/// Returns A's dimensions. In half of the cases ties are rare; otherwise a long row's best entries all tie.
std::pair<Dimension, Dimension> draw_ranked(Draft& draft, Rank rank) {
  const bool is_long = draft.random().one_in(6);
  const Dimension rows = rank == Rank::matrix ? draft.dimension(is_long ? 6 : 20) : Dimension{};
  const Dimension columns = is_long ? draft.long_dimension() : draft.dimension(rank == Rank::matrix ? 100 : 300);
  if (rank == Rank::matrix) draft.matrix(kA, rows, columns);
  else draft.vector(kA, columns);
  if (draft.random().one_in(2))
    change_values(draft, kA, [&](Real /*value*/) { return static_cast<Real>(draft.random().between(-900, 900)); });
  draft.drawn().k = draft.random().pick<Index>({0, 1, 2, 3, 8, 31, 32, 32, 33, 33, 70, 500});
  return {rows, columns};
}

template <Rank kRank>
void draw_like_ranked(Draft& draft) {
  const auto [rows, columns] = draw_ranked(draft, kRank);
  if (kRank == Rank::matrix) draft.matrix(kC, rows, columns);
  else draft.vector(kC, columns);
}

void draw_best_columns(Draft& draft) { draft.vector(kC, draw_ranked(draft, Rank::matrix).first); }

/// Entry (i, p) is the column of the entry at place p of row i. SuiteSparse puts the lower column first in a tie.
Table places_by(Table keys, GrB_BinaryOp order) {
  keys.shape.rank = Rank::matrix;
  const Foreign places(Table{keys.shape, TypeCode::int64});
  succeed(GxB_Matrix_sort(nullptr, places, order, Foreign(keys), nullptr));
  return places.read();
}

GrB_Info refer_top(const Reference& r, const Table& keys, GrB_BinaryOp order) {
  const Table A = r.drawn.operands[kA].as_read();
  Table top = r.blank(A.type);
  for (const auto& [place, column] : places_by(keys, order).entries) {
    const Cell cell{place.row, static_cast<Index>(column)};
    if (place.column < r.drawn.k) top.entries[cell] = A.entries.at(cell);
  }
  return r.write(Foreign(top));
}

GrB_Info refer_greatest(const Reference& r) { return refer_top(r, r.drawn.operands[kA].as_read(), GrB_GT_INT64); }

GrB_Info refer_nearest_zero(const Reference& r) {
  Table sizes = r.drawn.operands[kA].as_read();
  for (auto& [cell, value] : sizes.entries) value = std::abs(value);
  return refer_top(r, sizes, GrB_LT_INT64);
}

GrB_Info refer_best_columns(const Reference& r, GrB_BinaryOp order) {
  Table best = r.blank(TypeCode::int64);
  for (const auto& [place, column] : places_by(r.drawn.operands[kA].as_read(), order).entries) {
    if (place.column == 0) best.entries[{0, place.row}] = column;
  }
  return r.write(Foreign(best));
}

GrB_Info refer_running_sums(const Reference& r) {
  Table sums = r.blank(TypeCode::int64);
  std::map<Index, Real> so_far;
  for (const auto& [cell, value] : r.drawn.operands[kA].as_read().entries)
    sums.entries[cell] = so_far[cell.row] += std::trunc(value);
  return r.write(Foreign(sums));
}

/// Returns the columns. A's values serve as weights, of which some are 0.
Dimension draw_sampled(Draft& draft) {
  const Dimension rows = draft.occupied_dimension();
  const Dimension columns = draft.dimension(60);
  draft.matrix(kA, rows, columns);
  drop_signs(draft, kA);
  draft.drawn().rows = draft.selection(rows, /*may_be_huge=*/false);
  return columns;
}

void draw_whole_sample(Draft& draft) {
  const Dimension columns = draw_sampled(draft);
  draft.drawn().k = std::ssize(columns.used) + draft.random().between(0, 1);
  draft.matrix(kC, draft.drawn().rows.positions, columns);
}

void draw_sample_sizes(Draft& draft) {
  draw_sampled(draft);
  draft.drawn().k = draft.random().pick<Index>({0, 1, 1, 2, 3, 7, 20, 40});
  draft.vector(kC, draft.drawn().rows.positions);
}

SampleOptions sampling_of(const Case& drawn) { return {.seed = drawn.seed, .weighted = drawn.seed % 2 == 1}; }

/// The entries of the listed rows that can be drawn.
Table drawable(const Reference& r) {
  const Index columns = r.drawn.operands[kA].as_read().shape.columns;
  const Foreign rows(Table{{Rank::matrix, r.drawn.rows.positions.size, columns}, TypeCode::int64});
  succeed(GrB_Matrix_extract(rows, nullptr, nullptr, r.A, r.rows.data(), r.rows.count, GrB_ALL, columns, nullptr));
  Table entries = rows.read();
  if (sampling_of(r.drawn).weighted)
    std::erase_if(entries.entries, [](const auto& entry) { return entry.second == 0; });
  return entries;
}

/// Each entry of a sample counts 1 if its row has it, with that value, and otherwise 1000.
constexpr auto kSampleSizes = [](auto& in, auto... how) {
  const IntMatrix sample = sample_rows(in.A, in.objects.rows(), in.drawn.k, sampling_of(in.drawn));
  const IntMatrix rows = extract(in.A, in.objects.rows(), all);
  IntMatrix counts = sample;
  counts(structure(sample)) = 1000;
  counts(values(Matrix<bool>(ewise_mult(sample, rows, equal<Int>)))) = 1;
  in.C(how...) = reduce_rows(counts, plus<Int>);
};

GrB_Info refer_sample_sizes(const Reference& r) {
  Table sizes = r.blank(TypeCode::int64);
  for (const auto& [cell, value] : drawable(r).entries) {
    if (entry_at(sizes, {0, cell.row}).value_or(0) < static_cast<Real>(r.drawn.k)) ++sizes.entries[{0, cell.row}];
  }
  return r.write(Foreign(sizes));
}

constexpr auto kTop = [](auto& in, auto... how) { in.C(how...) = top_k(in.A, in.drawn.k); };

const bool kRowsEnlisted = enlist({
    operation<IntMatrix, IntMatrix>("top_k of a matrix", draw_like_ranked<Rank::matrix>, kTop, refer_greatest,
                                    {{"top.cpu", "top.warps", "top.pieces", "top.merged"}}),
    operation<IntVector, IntVector>("top_k of a vector", draw_like_ranked<Rank::vector>, kTop, refer_greatest),
    operation<IntMatrix, IntMatrix>(
        "top_k in an order of the user's", draw_like_ranked<Rank::matrix>,
        [](auto& in, auto... how) { in.C(how...) = top_k(in.A, in.drawn.k, NearerZero{}); }, refer_nearest_zero),
    operation<IntVector, IntMatrix>(
        "argmax_rows", draw_best_columns, [](auto& in, auto... how) { in.C(how...) = argmax_rows(in.A); },
        [](const Reference& r) { return refer_best_columns(r, GrB_GT_INT64); }),
    operation<IntVector, Matrix<double>>(
        "argmin_rows", draw_best_columns, [](auto& in, auto... how) { in.C(how...) = argmin_rows(in.A); },
        [](const Reference& r) { return refer_best_columns(r, GrB_LT_FP64); }),
    operation<IntMatrix, IntMatrix>("scan_rows", draw_like_ranked<Rank::matrix>,
                                    [](auto& in, auto... how) { in.C(how...) = scan_rows(in.A, plus<Int>); },
                                    refer_running_sums, {{"scan"}}),
    operation<IntVector, Vector<double>>(
        "scan with a cast", draw_like_ranked<Rank::vector>,
        [](auto& in, auto... how) { in.C(how...) = scan(in.A, plus<Int>); }, refer_running_sums),
    operation<IntMatrix, IntMatrix>(
        "sample_rows of all that the rows have", draw_whole_sample,
        [](auto& in, auto... how) {
          in.C(how...) = sample_rows(in.A, in.objects.rows(), in.drawn.k, sampling_of(in.drawn));
        },
        [](const Reference& r) { return r.write(Foreign(drawable(r))); }),
    operation<IntVector, IntMatrix>("sample_rows takes k of each row's own entries", draw_sample_sizes, kSampleSizes,
                                    refer_sample_sizes, {{"sample.draws", "sample.keys"}}),
});

}  // namespace
}  // namespace rig::test
