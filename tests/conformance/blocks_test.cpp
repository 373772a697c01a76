// concatenate, block_diagonal and split.
#include "tests/conformance/crossing.hpp"

namespace rig::test {
namespace {

/// Three of them in a line still fit into the largest dimension.
Dimension tile_side(Draft& draft) { return draft.dimension(24, 58); }

Dimension end_to_end(std::initializer_list<Dimension> sides) {
  Dimension whole{0, {}};
  for (const Dimension& side : sides) {
    for (const Index index : side.used) whole.used.push_back(whole.size + index);
    whole.size += side.size;
  }
  return whole;
}

/// [A B A; A B A]
void draw_tile_grid(Draft& draft) {
  const Dimension rows = tile_side(draft);
  const Dimension left = tile_side(draft);
  const Dimension right = tile_side(draft);
  draft.matrix(kA, rows, left);
  draft.matrix(kB, rows, right);
  draft.matrix(kC, end_to_end({rows, rows}), end_to_end({left, right, left}));
}

/// [A; B; A]
void draw_tile_stack(Draft& draft) {
  const Dimension columns = tile_side(draft);
  const Dimension upper = tile_side(draft);
  const Dimension lower = tile_side(draft);
  draft.matrix(kA, upper, columns);
  draft.matrix(kB, lower, columns);
  draft.matrix(kC, end_to_end({upper, lower, upper}), columns);
}

/// [u u; v v]
void draw_vector_tiles(Draft& draft) {
  const Dimension upper = draft.dimension(90, 58);
  const Dimension lower = draft.dimension(90, 58);
  draft.vector(kA, upper);
  draft.vector(kB, lower);
  draft.matrix(kC, end_to_end({upper, lower}), Dimension::of_size(2));
}

GrB_Info refer_concatenation(const Reference& r, const std::vector<GrB_Matrix>& tiles, GrB_Index tile_rows) {
  const Foreign whole(r.blank(TypeCode::int64));
  succeed(GxB_Matrix_concat(whole, tiles.data(), tile_rows, tiles.size() / tile_rows, nullptr));
  return r.write(whole);
}

void draw_block_diagonal(Draft& draft) {
  const std::array sides{tile_side(draft), tile_side(draft), tile_side(draft), tile_side(draft)};
  draft.matrix(kA, sides[0], sides[1]);
  draft.matrix(kB, sides[2], sides[3]);
  draft.matrix(kC, end_to_end({sides[0], sides[2], sides[0]}), end_to_end({sides[1], sides[3], sides[1]}));
}

GrB_Info refer_block_diagonal(const Reference& r) {
  Table whole = r.blank(TypeCode::int64);
  Cell corner{0, 0};
  for (const Role role : {kA, kB, kA}) {
    const Table tile = r.drawn.operands.at(role).as_read();
    for (const auto& [cell, value] : tile.entries)
      whole.entries[{corner.row + cell.row, corner.column + cell.column}] = value;
    corner = {corner.row + tile.shape.rows, corner.column + tile.shape.columns};
  }
  return r.write(Foreign(whole));
}

/// The selections list the tiles' sizes, and tile k is written.
void draw_split(Draft& draft) {
  const std::array rows{tile_side(draft), tile_side(draft)};
  const std::array columns{tile_side(draft), tile_side(draft), tile_side(draft)};
  Case& drawn = draft.drawn();
  drawn.rows.items = {rows[0].size, rows[1].size};
  drawn.columns.items = {columns[0].size, columns[1].size, columns[2].size};
  drawn.k = draft.random().between(0, 5);
  draft.matrix(kA, end_to_end({rows[0], rows[1]}), end_to_end({columns[0], columns[1], columns[2]}));
  draft.matrix(kC, rows.at(drawn.k / 3), columns.at(drawn.k % 3));
}

GrB_Info refer_split(const Reference& r) {
  std::array<GrB_Matrix, 6> tiles{};
  succeed(GxB_Matrix_split(tiles.data(), 2, 3, r.rows.items.data(), r.columns.items.data(), r.A, nullptr));
  const GrB_Info info =
      GrB_Matrix_apply(r.C, r.matrix_mask(), r.accumulator, GrB_IDENTITY_INT64, tiles.at(r.drawn.k), r.descriptor);
  for (GrB_Matrix& tile : tiles) GrB_Matrix_free(&tile);
  return info;
}

const bool kBlocksEnlisted = enlist({
    operation<IntMatrix, IntMatrix, IntMatrix>(
        "concatenate of a grid", draw_tile_grid,
        [](auto& in, auto... how) { in.C(how...) = concatenate(std::array{in.A, in.B, in.A, in.A, in.B, in.A}, 2, 3); },
        [](const Reference& r) { return refer_concatenation(r, {r.A, r.B, r.A, r.A, r.B, r.A}, 2); },
        {{"concatenate.dense", "concatenate.rows"}}),
    operation<IntMatrix, IntMatrix, IntMatrix>(
        "concatenate of a stack", draw_tile_stack,
        [](auto& in, auto... how) { in.C(how...) = concatenate(std::array{in.A, in.B, in.A}, 3, 1); },
        [](const Reference& r) { return refer_concatenation(r, {r.A, r.B, r.A}, 3); }),
    operation<IntMatrix, IntVector, IntVector>(
        "concatenate of vectors", draw_vector_tiles,
        [](auto& in, auto... how) { in.C(how...) = concatenate(std::array{in.A, in.A, in.B, in.B}, 2, 2); },
        [](const Reference& r) { return refer_concatenation(r, {r.A, r.A, r.B, r.B}, 2); }),
    operation<IntMatrix, IntMatrix, IntMatrix>(
        "block_diagonal", draw_block_diagonal,
        [](auto& in, auto... how) { in.C(how...) = block_diagonal(std::array{in.A, in.B, in.A}); },
        refer_block_diagonal),
    operation<IntMatrix, IntMatrix>("split", draw_split,
                                    [](auto& in, auto... how) {
                                      in.C(how...) =
                                          split(in.A, in.drawn.rows.items, in.drawn.columns.items).at(in.drawn.k);
                                    },
                                    refer_split, {{"extract.block"}}),
});

}  // namespace
}  // namespace rig::test
