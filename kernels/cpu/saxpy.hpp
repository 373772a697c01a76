// SpGEMM's numeric phase on the CPU: one row of the result, with its terms summed by rising inner index.
#pragma once

#include <algorithm>

#include "kernels/cpu/scattered_sums.hpp"
#include "kernels/saxpy_args.hpp"

namespace rig::detail::cpu {

/// With one thread's scratch memory.
struct SaxpyArgs {
  NumericArgs product;
  Column* places;  // By the low bits of a column, its place in the row plus one. Any content will do.
  Column low_bits;
  bool* started;  // By place, for the longest row: whether it has a term.
};

/// Finds the place of a column among those of one row.
class RowPlaces {
 public:
  RowPlaces(const Column* columns, Column length, const SaxpyArgs& args)
      : columns_(columns), length_(length), places_(args.places), low_bits_(args.low_bits) {
    for (Column place = 0; place < length; ++place) args.places[columns[place] & low_bits_] = place + 1;
  }

  /// Under a mask most columns are absent, and places left over from earlier rows make that branch hard to predict.
  void forget() const {
    for (Column place = 0; place < length_; ++place) places_[columns_[place] & low_bits_] = 0;
  }

  [[nodiscard]] Offset of(Column column) const {
    const Column place = places_[column & low_bits_] - 1;
    if (static_cast<Word>(place) >= static_cast<Word>(length_)) return kAbsent;
    if (columns_[place] == column) return place;
    // Either another column of the row has these low bits, or the place is left over from an earlier row.
    return ((columns_[place] ^ column) & low_bits_) == 0 ? find_sorted(columns_, 0, length_, column) : kAbsent;
  }

 private:
  const Column* columns_;
  Column length_;
  Column* places_;
  Column low_bits_;
};

/// For each entry p of a row of A, `terms_of(p)` gives what is called as term(slot of the result, whether that has a
/// sum yet, slot of B) for each of its products.
template <class Join, class TermsOf>
void place_products(Offset row, const SaxpyArgs& own, Join& join, const TermsOf& terms_of) {
  const NumericArgs& args = own.product;
  const StructureView& A = args.left.structure;
  const StructureView& B = args.right.structure;
  const Offset begin = args.result.offsets[row];
  const auto length = static_cast<Column>(args.result.offsets[row + 1] - begin);
  if (length == 0) return;
  const RowPlaces places(args.result.indices + begin, length, own);
  bool* started = own.started;
  std::fill_n(started, length, false);

  const auto scatter = [&](const auto& continues) {
    for (Offset p = A.offsets[row]; p < A.offsets[row + 1]; ++p) {
      const Column inner = A.indices[p];
      const auto term = terms_of(p);
      for (Offset q = B.offsets[inner], q_end = B.offsets[inner + 1]; q < q_end; ++q) {
        const Offset place = places.of(B.indices[q]);
        if (place == kAbsent) continue;
        term(begin + place, continues(place), q);
        started[place] = true;
      }
    }
  };
  if (join.block() > 0 && A.offsets[row + 1] - A.offsets[row] > join.block()) {
    std::vector<TermCount> terms(length);
    ScatteredSums sums({static_cast<std::byte*>(args.values) + begin * join.size(), ~Offset{0}, join.size(), {}},
                       terms.data(), join.block());
    scatter([&](Offset place) { return sums.continues(place, true, join); });
    sums.finish(join);
  } else {
    scatter([&](Offset place) { return started[place]; });
  }
  if (args.alive == nullptr) return;
  places.forget();
  for (Column place = 0; place < length; ++place) {
    if (started[place]) set_bit(args.alive, begin + place);  // Neighbouring rows share words.
  }
}

template <class Semiring>
void saxpy(Offset row, const Semiring& semiring, const SaxpyArgs& own) {
  const NumericArgs& args = own.product;
  auto* sums = static_cast<typename Semiring::Result*>(args.values);
  const Joiner<typename Semiring::Add> join{semiring.add};
  place_products(row, own, join, [&](Offset p) {
    return [&, p, a = load<typename Semiring::Left>(args.left.values, p)](Offset slot, bool begun, Offset q) {
      const auto term =
          semiring.term(a, load<typename Semiring::Right>(args.right.values, q),
                        args.position<Semiring>(row, args.left.structure.indices[p], args.right.structure.indices[q]));
      sums[slot] = begun ? semiring.add(sums[slot], term) : term;
    };
  });
}

}  // namespace rig::detail::cpu
