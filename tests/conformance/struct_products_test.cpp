// Products whose sums are a user's structs and whose multiplies read positions, against a plain loop.
#include "tests/conformance/product_shapes.hpp"

namespace rig::test {
namespace {

// Each term weighs the three indices differently, so that a swap or a stored index in place of a true one shows.

/// Fits one atomic word, but has no native atomic.
RIG_STRUCT(Narrow,
  std::int32_t sum;
  std::int32_t least;
  static Narrow term(Index a, Index b, Position at) {
    return {static_cast<std::int32_t>(a - 2 * b + at.row % 7 + at.inner % 11 * 8 + at.column % 13 * 64),
            static_cast<std::int32_t>(a - b)};
  }
  Narrow plus(Narrow other) const { return {sum + other.sum, std::min(least, other.least)}; }
  Index digest() const { return sum * Index{32} + least; }
);

/// Too wide for any atomic.
RIG_STRUCT(Wide,
  std::int32_t sum;
  std::int32_t count;
  std::int32_t places;
  static Wide term(Index a, Index b, Position at) {
    return {static_cast<std::int32_t>(a - 2 * b), 1,
            static_cast<std::int32_t>(at.row % 7 + at.inner % 11 * 8 + at.column % 13 * 64)};
  }
  Wide plus(Wide other) const { return {sum + other.sum, count + other.count, places + other.places}; }
  Index digest() const { return (places * Index{2048} + count) * 2048 + sum; }
);

static_assert(sizeof(Narrow) == 8 && sizeof(Wide) == 12);

RIG_STRUCT(Add, template <class T> T operator()(T x, T y) const { return x.plus(y); });
RIG_STRUCT(Digest, template <class T> Index operator()(T x) const { return x.digest(); });
RIG_STRUCT(NarrowTerm, Narrow operator()(Index a, Index b, Position at) const { return Narrow::term(a, b, at); });
RIG_STRUCT(WideTerm, Wide operator()(Index a, Index b, Position at) const { return Wide::term(a, b, at); });

constexpr auto kNarrowRing = semiring(monoid(Add{}, Narrow{0, 100}), NarrowTerm{});
constexpr auto kWideRing = semiring(monoid(Add{}, Wide{}), WideTerm{});

template <class Sum>
GrB_Info refer_by_loop(const Reference& r) {
  const Table left = r.drawn.operands[kA].as_read();
  const Table given = r.drawn.operands[kB].as_read();
  const bool column = given.shape.rank == Rank::vector;
  const Table right = column ? transposed(given) : given;

  std::map<Cell, Sum> sums;
  for (const auto& [cell, a] : left.entries) {
    const auto end = right.entries.lower_bound({cell.column + 1, 0});
    for (auto b = right.entries.lower_bound({cell.column, 0}); b != end; ++b) {
      const Position at{cell.row, cell.column, b->first.column};
      const Sum term = Sum::term(static_cast<Index>(a), static_cast<Index>(b->second), at);
      const auto [sum, is_new] = sums.emplace(column ? Cell{0, at.row} : Cell{at.row, at.column}, term);
      if (!is_new) sum->second = sum->second.plus(term);
    }
  }
  Table result = r.blank(TypeCode::int64);
  for (const auto& [cell, sum] : sums) result.entries[cell] = static_cast<Real>(sum.digest());
  return r.write(Foreign(result));
}

template <class Sum, const auto& kRing>
Operation struct_mxv(const char* name, const char* push) {
  return operation<IntVector, IntMatrix, IntVector>(
      name, draw_mxv,
      [](auto& in, auto... how) {
        Vector<Sum> sums(in.C.size(), in.C.context());
        sums(in.objects.mask()) = mxv(in.A, in.B, kRing, in.drawn.descriptor);
        in.C(how...) = apply(sums, Digest{});
      },
      refer_by_loop<Sum>, summing_spmv(push));
}

template <class Sum, const auto& kRing>
Operation struct_vxm(const char* name, const char* push) {
  return operation<IntVector, IntVector, IntMatrix>(
      name, draw_vxm,
      [](auto& in, auto... how) {
        Vector<Sum> sums(in.C.size(), in.C.context());
        sums(in.objects.mask()) = vxm(in.A, in.B, kRing, in.drawn.descriptor);
        in.C(how...) = apply(sums, Digest{});
      },
      refer_by_loop<Sum>, summing_spmv(push));
}

template <class Sum, const auto& kRing>
Operation struct_mxm(const char* name) {
  return operation<IntMatrix, IntMatrix, IntMatrix>(
      name, draw_mxm,
      [](auto& in, auto... how) {
        Matrix<Sum> sums(in.C.nrows(), in.C.ncols(), in.C.context());
        sums(in.objects.mask()) = mxm(in.A, in.B, kRing, in.drawn.descriptor);
        in.C(how...) = apply(sums, Digest{});
      },
      refer_by_loop<Sum>, every_bucket());
}

const bool kStructProductsEnlisted = enlist({
    struct_mxv<Narrow, kNarrowRing>("mxv on a struct of 8 bytes", "push.atomic"),
    struct_vxm<Wide, kWideRing>("vxm on a struct of 12 bytes", "push.regroup"),
    struct_mxm<Narrow, kNarrowRing>("mxm on a struct of 8 bytes"),
    struct_mxm<Wide, kWideRing>("mxm on a struct of 12 bytes"),
});

}  // namespace
}  // namespace rig::test
