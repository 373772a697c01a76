// y = A x, row by row.
#pragma once

#include "graphblas/operations/mxv_choice.hpp"
#include "graphblas/operations/write_back.hpp"

namespace rig::detail {

/// The type that a product kernel is specialised on for an operand: as it is stored, unless the multiply ignores it.
inline const Type* stored_type(const Operator& semiring, std::size_t operand, const Values& values) {
  return semiring.reads(operand) ? values.type : &type_of<Ignored>;
}

/// Whether a row's sum is likely to be final after a few terms.
inline bool stops_early(const Operator& semiring) {
  return semiring.stop == Stop::at_once ||
         (semiring.stop == Stop::at_terminal && semiring.result->code == TypeCode::boolean);
}

/// The kernel for one matrix and one kind of semiring, with its scratch memory.
struct PullPlan {
  PullChoice choice;
  std::optional<RowLengths> lengths;
  // For tiles.
  Array<Column> first_rows = {};
  Values carries = {};
  Array<bool> has_carry = {};
  // For panels, narrow tiles and slices. It must outlive this.
  const MxvPlan* copy = nullptr;
};

/// The dense vectors of a pull, as PullArgs describes them. `y_present` is needed if the choice marks rows.
struct PullVectors {
  Values x;
  const Word* x_present = nullptr;
  const Word* mask = nullptr;
  bool complement = false;
  Values y;
  Word* y_present = nullptr;
  Values onto = {};
  bool* strays = nullptr;
  Column first_column = 0;
};

/// For a sparse matrix that has slots and no zombies, full vectors that are not iso, and no mask. `borrowed` says that
/// its arrays are the caller's; they may then not be iso. `copy` may be null. Where it can, the kernel writes zero for
/// the empty rows. It may wait for the device.
PullPlan plan_pull(const Storage& A, const Operator& semiring, bool borrowed, const MxvPlan* copy);

/// It neither allocates nor waits. Rows may be unsorted and hold repeats, each of which is a term.
void run_pull(const Storage& A, const PullPlan& plan, const PullVectors& vectors, const Operator& semiring);

struct PullOptions {
  /// Whether the order of the terms may depend on timing and on how x is stored, which allows a plan and streaming.
  bool any_order = false;
  /// As for plan_pull.
  bool borrowed = false;
  /// The values of a full vector of the result's type, which the product may be added to on the way.
  Values onto = {};
};

struct Pulled {
  Storage result;
  bool added_onto = false;
};

/// A dense vector on A's row axis, with only what the mask allows. A may have zombies. The vectors are in any layout,
/// on A's axes.
Pulled pull(const Storage& A, const Storage& x, const ResolvedMask& mask, const Operator& semiring,
            const PullOptions& options);

/// Runs a product with a dense x by this plan, or by none, and drops the result.
void pull_with_plan(const Storage& A, const Storage& x, const Operator& semiring, const MxvPlan* plan, bool borrowed);

/// The bits of the result are the same on every run.
inline Storage pull(const Storage& A, const Storage& x, const ResolvedMask& mask, const Operator& semiring) {
  return pull(A, x, mask, semiring, {}).result;
}

}  // namespace rig::detail
