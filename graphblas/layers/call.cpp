#include "graphblas/layers/call.hpp"

namespace rig::detail::layers {
namespace {

[[noreturn]] void refuse(std::string_view name, std::string_view cause) {
  throw InvalidValue(fmt::format("{}: {} {}", Trace::operation(), name, cause));
}

void check_shape_of(std::string_view name, const Tensor& tensor, Index rows, Index columns) {
  const Shape given{Rank::matrix, tensor.rows, tensor.columns};
  const Shape wanted{Rank::matrix, rows, columns};
  require_fit(given == wanted, name, given, "what the graph needs", wanted);
  if (tensor.row_stride < 0 || tensor.column_stride < 0) refuse(name, "has a negative stride");
  if (tensor.data == nullptr && rows > 0 && columns > 0) refuse(name, "has no memory");
}

const Type& floating_type(std::string_view name, TypeCode code) {
  switch (code) {
    case TypeCode::float32: return type_of<float>;
    case TypeCode::float64: return type_of<double>;
    case TypeCode::float16: return type_of<Half>;
    case TypeCode::bfloat16: return type_of<BFloat16>;
    default: refuse(name, "must hold floats of 16, 32 or 64 bits");
  }
}

}  // namespace

StridedMatrix read_floats(std::string_view name, const Tensor& tensor, Index rows, Index columns) {
  check_extents(name, {Rank::matrix, rows, columns});
  check_shape_of(name, tensor, rows, columns);
  return {&floating_type(name, tensor.code), tensor.data, rows, columns, tensor.row_stride, tensor.column_stride};
}

StridedMatrix read_values(const std::optional<Tensor>& values, Index edges) {
  return values ? read_floats("values", *values, edges, 1) : StridedMatrix{};
}

StridedMatrix read_output(const Tensor& tensor, Index rows, Index columns, const Type* type) {
  if (type == nullptr) type = &floating_type("the output", tensor.code);
  return {type, read_packed("the output", tensor, rows, columns, type->code), rows, columns, columns, 1};
}

void* read_packed(std::string_view name, const Tensor& tensor, Index rows, Index columns, TypeCode code) {
  check_shape_of(name, tensor, rows, columns);
  if (tensor.code != code) refuse(name, "has the wrong type");
  const bool has_gaps = (rows > 1 && tensor.row_stride != columns) || (columns > 1 && tensor.column_stride != 1);
  if (has_gaps && rows > 0 && columns > 0) refuse(name, "must be row-major without gaps");
  return tensor.data;
}

}  // namespace rig::detail::layers
