#include "graphblas/blas/arrays.hpp"

#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/tuples.hpp"
#include "kernels/portable/foreign.hpp"

namespace rig::detail {
namespace {

/// No memory holds this many elements, and below it a size in bytes cannot overflow.
constexpr Offset kMaxElements = Offset{1} << 56;

template <class... Facts>
InvalidValue invalid(fmt::format_string<const Facts&...> cause, const Facts&... facts) {
  return InvalidValue(fmt::format("{}: {}", Trace::operation(), fmt::format(cause, facts...)));
}

void require_array(std::string_view name, std::string_view part, RawArray array, Offset count) {
  if (count > 0 && array.data == nullptr) throw invalid("the {} of {} are null", part, name);
}

void require_reach(Device& device, std::string_view name, std::string_view part, RawArray array, Offset count) {
  require_array(name, part, array, count);
  if (count == 0 || device.backend().reaches(array.data)) return;
  throw invalid(
      "the {} of {} are in host memory, or another GPU's, that {} cannot reach; pass its own arrays, or use "
      "Context::cpu()",
      part, name, device.backend().name());
}

Index read_integer(Device& device, RawArray array, Offset k) {
  if (array.type->size == sizeof(Index)) return device.read(static_cast<const Index*>(array.data) + k);
  return device.read(static_cast<const Column*>(array.data) + k);
}

[[noreturn]] void throw_bad_offset(Device& device, std::string_view name, const RawCsr& A, Offset k) {
  const Index offset = read_integer(device, A.offsets, k);
  if (k == 0 && offset != A.base)
    throw invalid("the offsets of {} start at {}, but the base is {}", name, offset, A.base);
  if (const Index before = k == 0 ? offset : read_integer(device, A.offsets, k - 1); offset < before) {
    throw invalid("the offsets of {} decrease: offsets[{}] is {} and offsets[{}] is {}", name, k - 1, before, k,
                  offset);
  }
  throw invalid("the offsets of {} end at {}, but nnz is {} and the base is {}", name, offset, A.entries, A.base);
}

[[noreturn]] void throw_bad_column(Device& device, std::string_view name, const RawCsr& A, Offset k) {
  throw IndexOutOfBounds(fmt::format("{}: columns[{}] of {} is {}, but there are {} columns and the base is {}",
                                     Trace::operation(), k, name, read_integer(device, A.indices, k), A.columns,
                                     A.base));
}

foreign::IntegersView integers(RawArray array) { return {array.data, array.type->size == sizeof(Index)}; }

SparseOperand read_checked(Device& device, std::string_view name, const RawCsr& A, bool with_values,
                           bool checks_columns) {
  check_members(name, A, with_values);
  require_reach(device, name, "offsets", A.offsets, A.rows + 1);
  require_reach(device, name, "columns", A.indices, A.entries);
  if (with_values) require_reach(device, name, "values", A.values, A.entries);

  const foreign::CsrArgs args{.offsets = integers(A.offsets),
                              .columns = integers(A.indices),
                              .row_count = A.rows,
                              .column_count = A.columns,
                              .entries = A.entries,
                              .checked_columns = checks_columns ? A.entries : 0,
                              .base = A.base};
  const bool converts = args.columns.wide || A.entries == 0;
  const auto offsets = device.allocate<Offset>(A.rows + 1);
  const auto columns = converts ? device.allocate<Column>(A.entries) : borrow<Column>(A.indices.data, A.entries);
  const auto on_device = device.zeros<foreign::Faults>(1);
  for_each<foreign::check_csr>(device, foreign::parts_for(std::max(A.rows + 1, args.checked_columns)), args, offsets,
                               converts ? columns.data() : nullptr, on_device);
  const foreign::Faults faults = device.read(on_device.data());
  if (faults.offset != 0) throw_bad_offset(device, name, A, A.rows + 1 - faults.offset);
  if (faults.column != 0) throw_bad_column(device, name, A, A.entries - faults.column);

  const int base = converts ? 0 : A.base;
  auto pattern = std::make_shared<const Pattern>(offsets, columns, /*sorted=*/false);
  return {
      .storage = sparse_matrix(device, {A.rows}, {A.columns + base}, std::move(pattern), borrow(A.values, A.entries)),
      .base = base,
      .borrowed = true};
}

}  // namespace

void check_extents(std::string_view name, Shape shape) {
  if (std::min(shape.rows, shape.columns) >= 0 && std::max(shape.rows, shape.columns) <= kMaxExtent) return;
  throw invalid("{} is {}, but a dimension must be from 0 to 2^31 - 1", name, describe(shape));
}

void check_members(std::string_view name, const RawCsr& A, bool with_values) {
  check_extents(name, shape_of(A));
  if (A.entries < 0 || A.entries > kMaxElements) throw invalid("the nnz of {} cannot be {}", name, A.entries);
  if (A.base != 0 && A.base != 1) throw invalid("the base of {} is {}, but must be 0 or 1", name, A.base);
  require_array(name, "offsets", A.offsets, A.rows + 1);
  require_array(name, "columns", A.indices, A.entries);
  if (with_values) require_array(name, "values", A.values, A.entries);
}

SparseOperand read_csr(Device& device, std::string_view name, const RawCsr& A, bool with_values) {
  return read_checked(device, name, A, with_values, /*checks_columns=*/true);
}

SparseOperand read_csr_offsets(Device& device, std::string_view name, const RawCsr& A) {
  return read_checked(device, name, A, /*with_values=*/true, /*checks_columns=*/false);
}

SparseOperand transpose(const SparseOperand& A) {
  const Storage& from = A.storage;
  Device& device = *from.device;
  const Offset count = from.slots();
  device.chose(Path::transpose, "of the pattern of {} borrowed slots", count);
  const Axis rows{from.columns.size - A.base};
  SortedCells sorted{rows, from.rows, bits_below(from.rows.size), device.allocate<Key>(count),
                     device.allocate<Offset>(count)};
  for_each<foreign::transposed_key>(device, count, from.walk(), A.base, sorted.shift, sorted.keys, sorted.order);
  device.sort(sorted.keys, sorted.order, sorted.shift, sorted.shift + bits_below(sorted.rows.size));
  const Values slots = per_slot(type_of<Offset>, sorted.order.as<std::byte>());
  return {
      .storage = structure_of(device, sorted, {}, count).with(slots), .borrowed = A.borrowed, .by_slot = from.values};
}

StridedMatrix read_dense(Device& device, std::string_view name, const RawDense& A) {
  check_extents(name, shape_of(A));
  const bool by_row = A.order == blas::Order::row_major;
  const Index line = by_row ? A.columns : A.rows;
  const Index lines = by_row ? A.rows : A.columns;
  const Index stride = A.stride == 0 ? line : A.stride;
  if (stride < line) {
    throw invalid("the stride of {} is {}, but its {} have {} elements", name, stride, by_row ? "rows" : "columns",
                  line);
  }
  if (lines > 0 && stride > kMaxElements / lines) {
    throw invalid("{} is {} with a stride of {}, which no memory holds", name, describe(shape_of(A)), stride);
  }
  require_reach(device, name, "values", A.values, A.rows * A.columns);
  return {A.values.type, const_cast<void*>(A.values.data), A.rows, A.columns, by_row ? stride : 1, by_row ? 1 : stride};
}

StridedMatrix read_vector(Device& device, std::string_view name, RawVector x) {
  require_reach(device, name, "values", x.values, x.size);
  return {x.values.type, const_cast<void*>(x.values.data), x.size, 1, 1, 1};
}

StridedMatrix in_base(StridedMatrix X, int base) {
  X.data = static_cast<std::byte*>(X.data) - base * X.row_stride * X.type->size;
  X.rows += base;
  X.first_row = base;
  return X;
}

}  // namespace rig::detail
