// Lists the products A(i,k) * B(k,j) one by one, numbered by entry of A and then by entry of B.
#pragma once

#include "kernels/portable/tuples.hpp"
#include "kernels/product_args.hpp"

namespace rig::detail::terms {

/// A product: a slot of A, and a place in the row of B which that names. It is the payload of a sort.
struct Term {
  Word left;
  Word place;

  [[nodiscard]] Offset right(const StructureView& A, const StructureView& B) const {
    return B.offsets[A.indices[left]] + place;
  }
};

struct Numbering {
  StructureView left;
  StructureView right;
  Offset entries;        // Of A; fewer than 2^32.
  const Offset* before;  // By entry, the number of its first product.

  [[nodiscard]] Term term(Offset product) const {
    if (product < entries && before[product] == product &&
        before[product + 1] > product)  // As where each entry has one.
      return {static_cast<Word>(product), 0};
    const Offset entry = segment_of(before, entries, product);
    return {static_cast<Word>(entry), static_cast<Word>(product - before[entry])};
  }
  [[nodiscard]] Cell cell(Term term) const { return {left.row_of(term.left), right.indices[term.right(left, right)]}; }
};

/// Ready for a scan: `counts` has one more item than A has entries.
inline void count(Offset entry, Numbering numbering, Offset* counts) {
  const Column inner = entry < numbering.entries ? numbering.left.indices[entry] : 0;
  counts[entry] = numbering.right.offsets[inner + 1] - numbering.right.offsets[inner];
}

inline bool allowed(Offset product, Numbering numbering, MaskView mask) {
  return mask.allows(numbering.cell(numbering.term(product)));
}

inline void list(Offset product, Numbering numbering, RanksView kept, int shift, Key* keys, Offset* terms) {
  if (!kept.has(product)) return;
  const Term term = numbering.term(product);
  const Cell cell = numbering.cell(term);
  keys[kept.rank(product)] = tuples::pack(cell.row, cell.column, shift);
  terms[kept.rank(product)] = std::bit_cast<Offset>(term);
}

/// The terms, sorted by the slot of the result that they belong to.
struct SumArgs {
  OperandView left;
  OperandView right;
  Offset count;
  const Offset* terms;
  RanksView firsts;  // Each slot's first term.
  void* values;
};

}  // namespace rig::detail::terms
