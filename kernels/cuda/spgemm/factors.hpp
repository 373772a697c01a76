// What the numeric phase of SpGEMM loads for each product. A and B are the stored types.
#pragma once

#include "kernels/cuda/spgemm/row_products.hpp"

namespace rig::detail::spgemm {

/// Loads and multiplies the factors of a row's products.
template <class Semiring, class A, class B>
struct Factors {
  using Right = typename Semiring::Right;
  struct Left {
    typename Semiring::Left value;
    [[no_unique_address]] std::conditional_t<Semiring::positional, Column, Ignored> inner;
  };

  const Semiring& semiring;
  const NumericArgs& args;
  Offset row;

  [[nodiscard]] Left left(Offset slot) const {
    return {fetch<typename Semiring::Left, A>(args.left.values, slot), args.left.structure.indices[slot]};
  }
  template <class Slot>
  [[nodiscard]] Right right(Slot slot) const {
    return fetch_slot<Right, B>(args.right.values, slot);
  }

  template <class Stretch>
  [[nodiscard]] typename Semiring::Result term(const Stretch& stretch) const {
    Position at{};
    if constexpr (Semiring::positional) at = args.position<Semiring>(row, stretch.left.inner, stretch.column);
    return semiring.term(stretch.left.value, stretch.right, at);
  }
};

}  // namespace rig::detail::spgemm
