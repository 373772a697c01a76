#include "tests/conformance/suitesparse.hpp"

#include <cstdlib>
#include <stdexcept>
#include <utility>
#include <vector>

namespace rig::test {
namespace {

template <class T, class Extract>
void read_entries(GrB_Matrix matrix, Extract extract, Table& table) {
  GrB_Index count = 0;
  succeed(GrB_Matrix_nvals(&count, matrix));
  if (count == 0) return;
  std::vector<GrB_Index> rows(count);
  std::vector<GrB_Index> columns(count);
  std::vector<T> values(count);
  succeed(extract(rows.data(), columns.data(), values.data(), &count, matrix));
  if (table.shape.rank != Rank::matrix) rows.swap(columns);
  for (std::size_t k = 0; k < count; ++k) {
    const Cell cell{static_cast<Index>(rows[k]), static_cast<Index>(columns[k])};
    table.entries.emplace_hint(table.entries.end(), cell, static_cast<Real>(values[k]));
  }
}

}  // namespace

void start_suitesparse() {
  static bool started = false;
  if (std::exchange(started, true)) return;
  // Otherwise it unpacks the sources of its JIT compiler into the home directory.
  setenv("GRAPHBLAS_CACHE_PATH", "/dev/null", 1);
  succeed(GrB_init(GrB_NONBLOCKING));
#if GxB_IMPLEMENTATION_MAJOR >= 8
  succeed(GxB_Global_Option_set_INT32(GxB_JIT_C_CONTROL, GxB_JIT_OFF));
#endif
  succeed(GxB_Global_Option_set_INT32(GxB_GLOBAL_NTHREADS, 1));
}

void succeed(GrB_Info info) {
  if (info != GrB_SUCCESS) throw std::runtime_error("SuiteSparse returned " + std::to_string(info));
}

GrB_Type suitesparse_type(TypeCode type) {
  const std::array types{GrB_BOOL,   GrB_INT8,   GrB_INT16, GrB_INT32, GrB_INT64, GrB_UINT8, GrB_UINT16,
                         GrB_UINT32, GrB_UINT64, GrB_FP32,  GrB_FP64,  GxB_FC32,  GxB_FC64};
  return types.at(static_cast<std::size_t>(type));
}

Foreign::Foreign(const Table& table) : rank_(table.shape.rank), type_(table.type) {
  start_suitesparse();
  GrB_Matrix matrix = nullptr;
  if (rank_ == Rank::matrix) {
    succeed(GrB_Matrix_new(&matrix, suitesparse_type(type_), table.shape.rows, table.shape.columns));
  } else {
    GrB_Vector vector = nullptr;
    succeed(GrB_Vector_new(&vector, suitesparse_type(type_), table.shape.columns));
    matrix = reinterpret_cast<GrB_Matrix>(vector);
  }
  matrix_.reset(matrix, [](GrB_Matrix unused) { GrB_Matrix_free(&unused); });
  // 9.4.5 crashes when it accumulates into a full matrix under a mask.
  succeed(GxB_Matrix_Option_set_INT32(matrix, GxB_SPARSITY_CONTROL, GxB_SPARSE + GxB_HYPERSPARSE));
  if (table.entries.empty()) return;

  std::vector<GrB_Index> rows;
  std::vector<GrB_Index> columns;
  std::vector<double> reals;
  std::vector<std::int64_t> integers;
  const bool real = type_ >= TypeCode::float32;
  for (const auto& [cell, value] : table.entries) {
    rows.push_back(cell.row);
    columns.push_back(cell.column);
    if (real) reals.push_back(static_cast<double>(value));
    else integers.push_back(static_cast<std::int64_t>(value > INT64_MAX ? value - 0x1p64L : value));
  }
  if (rank_ != Rank::matrix) rows.swap(columns);
  succeed(real ? GrB_Matrix_build_FP64(matrix, rows.data(), columns.data(), reals.data(), rows.size(), GrB_FIRST_FP64)
               : GrB_Matrix_build_INT64(matrix, rows.data(), columns.data(), integers.data(), rows.size(),
                                        GrB_FIRST_INT64));
}

Foreign Foreign::scalar(std::optional<Index> value) {
  Table table{{Rank::scalar, 1, 1}, TypeCode::int64};
  if (value) table.entries[{0, 0}] = static_cast<Real>(*value);
  return Foreign(table);
}

Table Foreign::read() const {
  GrB_Index rows = 0;
  GrB_Index columns = 0;
  succeed(GrB_Matrix_nrows(&rows, *this));
  succeed(GrB_Matrix_ncols(&columns, *this));
  if (rank_ != Rank::matrix) std::swap(rows, columns);
  Table table{{rank_, static_cast<Index>(rows), static_cast<Index>(columns)}, type_};
  if (type_ >= TypeCode::float32) read_entries<double>(*this, GrB_Matrix_extractTuples_FP64, table);
  else if (type_ == TypeCode::uint64) read_entries<std::uint64_t>(*this, GrB_Matrix_extractTuples_UINT64, table);
  else read_entries<std::int64_t>(*this, GrB_Matrix_extractTuples_INT64, table);
  return table;
}

}  // namespace rig::test
