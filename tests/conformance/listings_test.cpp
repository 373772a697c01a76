// iota, indices_of, values_of and random_uniform.
#include "tests/conformance/crossing.hpp"

namespace rig::test {
namespace {

template <Rank kRank>
void draw_listing(Draft& draft) {
  const Dimension columns = draft.dimension(kRank == Rank::matrix ? 30 : 300);
  if (kRank == Rank::matrix) draft.matrix(kA, draft.dimension(20), columns);
  else draft.vector(kA, columns);
  draft.vector(kC, Dimension::of_size(std::ssize(draft.drawn().operands[kA].stored.entries)));
}

template <class Item>
GrB_Info refer_listing(const Reference& r, const Item& item) {
  Table list = r.blank(TypeCode::int64);
  for (const auto& [cell, value] : r.drawn.operands[kA].as_read().entries) {
    const Index place = std::ssize(list.entries);
    list.entries.emplace(Cell{0, place}, static_cast<Real>(item(place, cell, value)));
  }
  return r.write(Foreign(list));
}

GrB_Info refer_indices(const Reference& r) {
  return refer_listing(r, [](Index /*place*/, Cell cell, Real /*value*/) { return cell.column; });
}

GrB_Info refer_values(const Reference& r) {
  return refer_listing(r, [](Index /*place*/, Cell /*cell*/, Real value) { return value; });
}

void draw_random_values(Draft& draft) {
  const Dimension rows = draft.dimension();
  const Dimension columns = draft.dimension();
  for (const Role role : {kA, kC}) draft.matrix(role, rows, columns);
}

/// The operator itself is held to fixed numbers in unit/random_test.cpp.
GrB_Info refer_random_values(const Reference& r) {
  Table values = r.blank(TypeCode::int32);
  for (const auto& [cell, value] : r.drawn.operands[kA].as_read().entries)
    values.entries[cell] = random_uniform<std::int32_t>(r.drawn.seed)(0, cell.row, cell.column);
  return r.write(Foreign(values));
}

constexpr auto kIndices = [](auto& in, auto... how) { in.C(how...) = indices_of(in.A); };
constexpr auto kValues = [](auto& in, auto... how) { in.C(how...) = values_of(in.A); };

const bool kListingsEnlisted = enlist({
    operation<IntVector, IntVector>(
        "iota", draw_listing<Rank::vector>, [](auto& in, auto... how) { in.C(how...) = iota(in.C.size()); },
        [](const Reference& r) {
          return refer_listing(r, [](Index place, Cell /*cell*/, Real /*value*/) { return place; });
        }),
    operation<IntVector, IntVector>("indices_of a vector", draw_listing<Rank::vector>, kIndices, refer_indices),
    operation<IntVector, IntMatrix>("indices_of a matrix", draw_listing<Rank::matrix>, kIndices, refer_indices),
    operation<IntVector, IntVector>("values_of a vector", draw_listing<Rank::vector>, kValues, refer_values),
    operation<IntVector, IntMatrix>("values_of a matrix", draw_listing<Rank::matrix>, kValues, refer_values),
    operation<IntMatrix, IntMatrix>(
        "apply of random_uniform", draw_random_values,
        [](auto& in, auto... how) { in.C(how...) = apply(in.A, random_uniform<std::int32_t>(in.drawn.seed)); },
        refer_random_values),
});

}  // namespace
}  // namespace rig::test
