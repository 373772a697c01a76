// y = A x, row by row.
#pragma once

#include "graphblas/operations/write_back.hpp"

namespace rig::detail {

/// The type that a product kernel is specialised on for an operand: as it is stored, unless the multiply ignores it.
inline const Type* stored_type(const Operator& ring, std::size_t operand, const Values& values) {
  return ring.reads(operand) ? values.type : &type_of<Ignored>;
}

/// Whether a row's sum is likely to be final after a few terms.
inline bool stops_early(const Operator& ring) {
  return ring.stop == Stop::at_once || (ring.stop == Stop::at_terminal && ring.result->code == TypeCode::boolean);
}

/// A dense vector on A's row axis, with only what the mask allows. A may have zombies. The vectors are in any layout,
/// on A's axes. The bits of the result are the same on every run.
Storage pull(const Storage& A, const Storage& x, const Filter& mask, const Operator& ring);

}  // namespace rig::detail
