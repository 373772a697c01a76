// Draws a Case. An operation says only how the dimensions of its operands fit together.
#pragma once

#include "tests/conformance/case.hpp"

namespace rig::test {

class Draft {
 public:
  /// The value types of A, B and C.
  using Types = std::array<TypeCode, 3>;

  /// `transposes` has a bit for A and one for B. A `brief` case goes straight for the kernels: its context is
  /// context(), and nothing in it is empty, aliased or waiting for updates.
  Draft(std::uint64_t seed, Mode mode, unsigned transposes, Types types, bool brief);

  Random& random() { return random_; }
  Case& drawn() { return case_; }
  [[nodiscard]] bool huge() const { return case_.space == Space::huge; }

  /// With up to `most` indices in use, and often the same as the one before. In the huge space its size is 2^bits.
  Dimension dimension(Index most = 40, int bits = 60);
  /// One that is not of size 0.
  Dimension occupied_dimension();
  /// Long enough for a row to span more than five SpMV tiles. A matrix that has it gets such a row or column.
  Dimension long_dimension();

  /// Indices of the dimension, in any order and with repeats. Unless `may_be_huge`, they are few enough to list.
  Selection selection(const Dimension& dimension, bool may_be_huge = true);
  Selection list(const Dimension& dimension, Index count);
  Selection single(const Dimension& dimension);

  // These draw the entries, or make the operand an earlier one that fits. The mask is like C unless it is drawn.

  void matrix(Role role, const Dimension& rows, const Dimension& columns);
  void vector(Role role, const Dimension& size);
  void full_vector(Role role, Index size);
  /// Leaves a matrix that has been drawn with only the first three entries of each stored row.
  void shorten_rows(Role role);

  Case finish();

 private:
  void draw(Role role, Rank rank, const Dimension& rows, const Dimension& columns);
  bool alias(Role role, Shape stored);

  Random random_;
  Case case_;
  unsigned transposes_;
  Types types_;
  bool brief_;
  std::optional<Dimension> latest_;
  std::array<bool, kRoles> is_drawn_{};
  std::array<Dimension, 2> output_;
};

}  // namespace rig::test
