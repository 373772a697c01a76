// The arguments of the C API as the core takes them, with the checks of their domains.
#pragma once

#include <optional>

#include "graphblas/c/entry.hpp"
#include "graphblas/core/operations.hpp"
#include "graphblas/dynamic/describe.hpp"

namespace rig::detail::c {

using dynamic::Described;

/// The caller's array. One of `void` has whatever user's type it is used with.
class Items {
 public:
  template <class T>
  Items(T* items) : items_(items), code_(code_of_item<std::remove_const_t<T>>()) {}

  [[nodiscard]] void* data() const { return const_cast<void*>(items_); }
  /// Fails unless its values can be cast to and from `other`.
  [[nodiscard]] const Domain& domain_for(const Domain& other, const char* what = "the caller's values") const;

 private:
  const void* items_;
  TypeCode code_;
};

/// One value: of a built-in type, at an address, or in a GrB_Scalar. It refers to it.
class ValueArgument {
 public:
  template <class T>
    requires std::is_arithmetic_v<T> || std::is_same_v<T, GxB_FC32_t> || std::is_same_v<T, GxB_FC64_t>
  ValueArgument(const T& value) : value_(&value) {}
  ValueArgument(const void* value) : value_(value) {}
  ValueArgument(GrB_Scalar scalar) : value_(static_cast<const void*>(nullptr)), scalar_(scalar) {}

  [[nodiscard]] const Domain& domain_for(const Domain& other, const char* what = "the value") const;
  [[nodiscard]] bool empty() const { return scalar_ && open(*scalar_).object.nvals() == 0; }
  [[nodiscard]] Constant constant(const Domain& to, const char* what) const;
  // These two fail with GrB_EMPTY_OBJECT for an empty scalar.
  /// On the host, and cast.
  [[nodiscard]] Bytes in(const Domain& to, const char* what) const;
  /// As a scalar on the device.
  [[nodiscard]] Object on_device(const Domain& to, const char* what) const;

 private:
  Items value_;
  std::optional<GrB_Scalar> scalar_;
};

/// GrB_ALL stands for the whole dimension, whatever the count. In the drop-in the count may also name a range.
IndexList index_list(const GrB_Index* indices, GrB_Index count);
/// Never GrB_ALL or a range.
IndexList listed_indices(const GrB_Index* indices, GrB_Index count);
/// Fails with GrB_INVALID_INDEX.
Index checked_index(GrB_Index index, Index size);

Settings settings_of(GrB_Descriptor descriptor);

inline Operand operand_of(const Container& container, bool transposed) {
  return {&container.object, transposed && container.object.shape().rank == Rank::matrix};
}

/// The output of an operation, with its mask, accumulator and descriptor.
class OutputArguments {
 public:
  template <class Opaque, class Mask>
  OutputArguments(Opaque* C, Mask* mask, GrB_BinaryOp accum, GrB_Descriptor descriptor)
      : OutputArguments(open(C), open_optional(mask), open_optional(accum), settings_of(descriptor)) {}
  OutputArguments(Container& C, const Container* mask, const Function* accum, Settings settings);

  [[nodiscard]] const Container& container() const { return container_; }
  [[nodiscard]] Operand first(const Container& A) const { return operand_of(A, settings_.transpose_first); }
  [[nodiscard]] Operand second(const Container& B) const { return operand_of(B, settings_.transpose_second); }
  /// Fails unless results of this domain can be written.
  [[nodiscard]] const Output& taking(const Domain& result) const;

 private:
  Container& container_;
  const Function* accum_;
  Settings settings_;
  std::optional<Described> accumulator_;
  Output output_;
};

}  // namespace rig::detail::c

/// The body of an operation whose parameters are named as in GraphBLAS.h. The call may use `out`.
#define RIG_OPERATION(...)                                           \
  return rig::detail::c::Entry{__func__, C}.run([&] {                \
    const rig::detail::c::OutputArguments out(C, mask, accum, desc); \
    __VA_ARGS__;                                                     \
  })
