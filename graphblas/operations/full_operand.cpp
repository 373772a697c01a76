#include "graphblas/operations/full_operand.hpp"

#include "graphblas/runtime/launch.hpp"
#include "graphblas/runtime/workspace.hpp"
#include "kernels/portable/full_rows.hpp"

namespace rig::detail {

bool has_aligned_rows(const StridedMatrix& matrix, Offset alignment) {
  return matrix.column_stride == 1 && std::bit_cast<Offset>(matrix.data) % alignment == 0 &&
         matrix.row_stride * matrix.type->size % alignment == 0;
}

bool needs_padding(const StridedMatrix& matrix, Offset pack) {
  return pack > 1 && (matrix.columns % pack != 0 || !has_aligned_rows(matrix, kPackBytes));
}

bool is_padding_optional() { return Workspace::in_use() == nullptr; }

Gathered::Gathered(Device& device, const StridedMatrix& matrix, bool is_read, Offset reads, Offset pack)
    : matrix_(matrix) {
  if (!is_read) matrix_ = {.rows = matrix.rows, .columns = matrix.columns};
  const Tuning& tuning = device.tuning();
  if (matrix_.column_stride == 0 || matrix.columns == 1 || reads <= tuning.repacked_reads * matrix.rows) return;
  if (matrix.column_stride > 1) {
    device.chose(Path::full_operand_repack, "{} strided rows are read {} times", matrix.rows, reads);
    repack(device, pack);
  } else if (needs_padding(matrix, pack) && reads > tuning.padded_reads * matrix.rows) {
    const KeepCaches keep(is_padding_optional());
    repack(device, pack);
    device.chose(Path::spmm_padded, "{} rows of {} columns are read {} times", matrix.rows, matrix.columns, reads);
  }
}

void Gathered::repack(Device& device, Offset pack) {
  const StridedMatrix& given = matrix_;
  const Offset width = divide_up(given.columns, pack) * pack;
  Values copy = allocate_values(device, *given.type, given.rows * width);
  const StridedMatrix packed{.type = given.type,
                             .data = copy.bytes,
                             .rows = given.rows,
                             .columns = width,
                             .row_stride = width,
                             .column_stride = 1};
  const auto from_first_row = [&](StridedView view) {
    view.values.data = view.values.bytes(view.slot(given.first_row, 0));
    return view;
  };
  for_each<full_rows::repack>(device, (given.rows - given.first_row) * width, from_first_row(given.view()),
                              given.columns, width, from_first_row(packed.view()).values);
  matrix_ = packed;
  copy_ = std::move(copy);
}

Offset pack_items(const Tuning& tuning, std::initializer_list<const Gathered*> operands) {
  int widest = 0;
  for (const Gathered* operand : operands) {
    if (operand->matrix().type != nullptr) widest = std::max(widest, operand->stored()->size);
  }
  if (widest == 0 || widest > kPackBytes) return 1;
  const Offset items = kPackBytes / widest;
  const auto fits = [&](const Gathered* operand) {
    const StridedMatrix& matrix = operand->matrix();
    if (matrix.type == nullptr) return true;
    const Offset size = matrix.type->size;
    return kPackBytes % size == 0 && matrix.columns >= tuning.packed_width && matrix.columns % items == 0 &&
           has_aligned_rows(matrix, items * size) &&
           matrix.row_stride * size <= std::numeric_limits<std::uint32_t>::max();
  };
  return std::ranges::all_of(operands, fits) ? items : 1;
}

}  // namespace rig::detail
