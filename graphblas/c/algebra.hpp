// Types, operators, monoids and semirings that are put together at run time.
#pragma once

#include <GraphBLAS.h>

#include <memory>
#include <string>
#include <vector>

#include "graphblas/typed/describe.hpp"

namespace rig::detail::c {

/// A GrB_Type. Two are the same only if they are one object.
struct Domain {
  const Type* type;
  GrB_Type_Code code;
  std::string c_name;
  std::string name;

  [[nodiscard]] bool is_user() const { return code == GrB_UDT_CODE; }
  [[nodiscard]] bool casts_to(const Domain& other) const { return this == &other || (!is_user() && !other.is_user()); }
  /// An array of its values.
  [[nodiscard]] ValuesView view(const void* items) const {
    return {const_cast<void*>(items), ~Offset{0}, type->size, type->code};
  }
};
using DomainPointer = std::shared_ptr<Domain>;

const DomainPointer& builtin_domain(TypeCode code);

/// Zeroed bytes that are aligned for any value.
class Bytes {
 public:
  explicit Bytes(std::size_t size = 0) : units_(size / sizeof(Unit) + 1) {}
  /// One value of `from`, cast to `to`.
  Bytes(const Domain& to, const Domain& from, const void* value) : Bytes(to.type->size) {
    copy_value(to.view(data()), 0, from.view(value), 0);
  }

  [[nodiscard]] std::byte* data() { return reinterpret_cast<std::byte*>(units_.data()); }
  [[nodiscard]] const std::byte* data() const { return reinterpret_cast<const std::byte*>(units_.data()); }

 private:
  struct alignas(16) Unit {
    std::byte bytes[16];
  };
  std::vector<Unit> units_;
};

/// What the C++ API makes of a built-in operator that is a monoid.
struct BuiltinMonoid {
  const Type* type;
  const Type* call;
  const void* state;
  const void* identity;
  Stop stop;
  bool order_matters;
  bool (*finished)(const void* sum);
};

/// A unary, binary or index-unary operator.
struct Function {
  DomainPointer z;
  DomainPointer x;  // Null for an operator of the position alone.
  DomainPointer y;  // Null for a unary one.
  // One of these three runs it on the CPU.
  GxB_unary_function unary = nullptr;
  GxB_binary_function binary = nullptr;
  GxB_index_unary_function index_unary = nullptr;

  const Type* call = nullptr;  // As a Call, for the GPU.
  const Type* builtin = nullptr;
  unsigned operands_read = 3;
  bool positional = false;
  /// For a Call that holds its thunk, instead of taking it as an operand.
  void (*bind)(void* state, const void* thunk) = nullptr;
  const BuiltinMonoid* monoid = nullptr;
};

struct Addition {
  Function op;
  Bytes identity;
};

struct Ring {
  Addition add;
  Function multiply;
};

}  // namespace rig::detail::c
