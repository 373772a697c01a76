// SuiteSparse:GraphBLAS, the reference.
#pragma once

#include <memory>
#include <optional>

#include "tests/support/table.hpp"

// Release 7 leaves this to its users.
extern "C" {
#include <GraphBLAS.h>
}

namespace rig::test {

/// Starts it, once, on one thread and without its JIT compiler.
void start_suitesparse();

/// Throws std::runtime_error unless the call succeeded.
void succeed(GrB_Info info);

GrB_Type suitesparse_type(TypeCode type);

/// A matrix, vector or scalar. SuiteSparse lets each pass as a matrix, and a vector is then a column.
class Foreign {
 public:
  explicit Foreign(const Table& table);
  /// Of type int64.
  static Foreign scalar(std::optional<Index> value);

  operator GrB_Matrix() const { return matrix_.get(); }
  operator GrB_Vector() const { return reinterpret_cast<GrB_Vector>(matrix_.get()); }
  operator GrB_Scalar() const { return reinterpret_cast<GrB_Scalar>(matrix_.get()); }
  [[nodiscard]] Table read() const;

 private:
  std::shared_ptr<std::remove_pointer_t<GrB_Matrix>> matrix_;
  Rank rank_;
  TypeCode type_;
};

}  // namespace rig::test
