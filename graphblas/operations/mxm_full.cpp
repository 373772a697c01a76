#include "graphblas/operations/mxm_full.hpp"

#include "graphblas/operations/dense_products.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "kernels/portable/full_rows.hpp"

namespace rig::detail {
namespace {

enum class Kind : std::uint8_t { sparse, full, other };

Kind kind_of(Operand operand) {
  Contents* contents = operand.object->contents();
  if (contents == nullptr) return Kind::other;
  const Storage storage = contents->materialised();
  if (storage.slots() == 0) return Kind::other;
  if (!storage.dense()) return Kind::sparse;
  return storage.full() && !storage.hypersparse() ? Kind::full : Kind::other;
}

StridedMatrix strided(const Storage& full) {
  const Offset step = full.values.iso ? 0 : 1;
  const Offset columns = full.columns.extent();
  return {.type = full.values.type,
          .data = full.values.bytes,
          .rows = full.rows.extent(),
          .columns = columns,
          .row_stride = step * columns,
          .column_stride = step};
}

/// A full operand where it lies: transposing it only exchanges its strides.
struct FullOperand {
  Storage storage;
  StridedMatrix matrix;

  FullOperand(const Operation& operation, Operand operand, bool with_values)
      : storage(operation.read({operand.object}, {.values = with_values})),
        matrix(operand.transposed ? strided(storage).transposed() : strided(storage)) {}
};

/// A sparse matrix on an axis that lists only its rows with entries.
Storage without_empty_rows(const Storage& A, const Pattern::Profile& profile) {
  Device& device = *A.device;
  device.chose(Path::full_operand_few_rows, "{} of {} rows have entries", profile.occupied_rows, A.rows.extent());
  const auto keys = device.allocate<Index>(profile.occupied_rows);
  const auto offsets = device.allocate<Offset>(profile.occupied_rows + 1);
  for_each<full_rows::list_occupied>(device, A.rows.extent() + 1, A.view(),
                                     rank_bits(device, profile.occupied->words()), keys, offsets);
  return sparse_matrix(device, {A.rows.size, keys}, A.columns,
                       std::make_shared<const Pattern>(offsets, A.pattern->indices()), A.values);
}

/// A X, or its transpose, as a dense matrix. Its count is known, so nothing has to go over it again.
Storage dense_product(const Storage& A, const StridedMatrix& X, const Operator& semiring, bool transposed,
                      const Type* cast_to) {
  Device& device = *A.device;
  const Axis across{X.columns};
  Storage result = dense_matrix(device, transposed ? across : A.rows, transposed ? A.rows : across, {});
  const Offset slots = result.slots();
  const bool rounds = cast_to != nullptr && spmm_rounds_to(*cast_to, *semiring.result, X, device);
  result.values = allocate_values(device, rounds ? *cast_to : *semiring.result, slots);
  spmm(A, X, transposed ? strided(result).transposed() : strided(result), semiring);
  if (A.dense()) return result;
  const Pattern::Profile profile = A.pattern->profile(device);
  if (!profile.occupied) return result;

  device.chose(Path::full_operand_empty_rows, "{} of {} rows have entries", profile.occupied_rows, A.rows.extent());
  const auto present = device.allocate<Word>(words_for(slots));
  const Word* occupied = words_of(profile.occupied);
  const Offset columns = result.columns.extent();
  if (transposed) for_each<full_rows::fill_columns>(device, present.size(), occupied, columns, slots, present);
  else for_each<full_rows::fill_rows>(device, present.size(), occupied, columns, slots, present);
  return result.with(make_presence(present, profile.occupied_rows * X.columns));
}

/// A X or its transpose, in memory that follows its entries. A is sparse or full.
Storage product(const Operation& operation, Operand A, Operand X, const Operator& semiring, bool transposed,
                const Type* cast_to) {
  const FullOperand full(operation, X, semiring.reads(1));
  const Storage given = operation.read(A, {.values = semiring.reads(0)});
  const Storage left = relabel(given, given.rows, {full.matrix.rows});
  if (left.pattern) {
    const Pattern::Profile profile = left.pattern->profile(operation.device());
    // A bitmap with so few entries would not be kept.
    if (profile.occupied_rows * operation.device().tuning().matrix_densities.sparse_below < left.rows.extent()) {
      const Storage compact =
          dense_product(without_empty_rows(left, profile), full.matrix, semiring, transposed, cast_to);
      return transposed ? relabel(compact, compact.rows, left.rows) : relabel(compact, left.rows, compact.columns);
    }
  }
  const Storage result = dense_product(left, full.matrix, semiring, transposed, cast_to);
  return result.hypersparse() ? to_sparse(result) : result;
}

}  // namespace

std::optional<MxmMethod> method_for_full_operand(Operand A, Operand B, const ResolvedMask& mask) {
  const Kind left = kind_of(A);
  const Kind right = kind_of(B);
  if (left == Kind::other || right == Kind::other || (left == Kind::sparse && right == Kind::sparse))
    return std::nullopt;
  if (mask.selects() && left == right) return MxmMethod::sddmm;
  if (mask.selects() && !mask.structure->dense()) return std::nullopt;
  return MxmMethod::spmm;
}

Storage multiply_by_spmm(const Operation& operation, Operand A, Operand B, const Operator& semiring,
                         const Type* cast_to) {
  if (kind_of(B) == Kind::full) return product(operation, A, B, semiring, /*transposed=*/false, cast_to);
  // It runs as B' A', with the operands exchanged again just before the multiply.
  operation.device().chose(Path::full_operand_swapped, "the right operand is the sparse one");
  return product(operation, flipped(B), flipped(A), semiring.swapped_for_spmm(), /*transposed=*/true, cast_to);
}

Storage multiply_by_sddmm(Operation& operation, Operand A, Operand B, const Operator& semiring) {
  const FullOperand left(operation, A, semiring.reads(0));
  const FullOperand right(operation, flipped(B), semiring.reads(1));
  const Storage mask = to_sparse(*operation.mask().structure);
  const Storage pattern = relabel(mask, {left.matrix.rows}, {right.matrix.rows});
  return pattern.with(sddmm(pattern, left.matrix, right.matrix, semiring));
}

}  // namespace rig::detail
