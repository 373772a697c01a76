// What the standard and the extensions share of making users' types, operators and monoids.
#pragma once

#include "graphblas/c/arguments.hpp"

namespace rig::detail::c {

/// Either may be null.
Source source_of(const char* name, const char* text);

/// Fails without a function: text alone could not run on the host.
void require_function(bool given, const Source& source);

/// With a call of a macro of kernels/cuda/c_scope.hpp. Empty unless there are both a name and a text.
std::string with_glue(const Source& source, std::string_view macro);

/// A user's unary, binary or index-unary operator with this source in place of the one that it has.
Function with_source(const Function& function, const Source& source);

/// Null unless the operator was made of a GxB_IndexBinaryOp.
inline const IndexBinaryFunction* bound_index_binary(const Function& function) {
  return function.takes == dynamic::Takes::place ? static_cast<const IndexBinaryFunction*>(function.closure.get())
                                                 : nullptr;
}

inline bool is_builtin_monoid(const Function& op) { return op.monoid != nullptr || op.code == dynamic::OpCode::any; }

/// What SuiteSparse reports, or null: for `any` its identity, and for the min and max of floats none.
inline const Bytes* terminal_of(const Monoid& add) {
  if (add.stop == Stop::at_once) return &add.identity;
  const bool float_extremum = add.op.monoid != nullptr && add.domain().type->code > TypeCode::uint64;
  return add.stop == Stop::never || float_extremum ? nullptr : &add.terminal;
}

}  // namespace rig::detail::c
