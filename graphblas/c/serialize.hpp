// Reading blobs, for the standard's functions and the drop-in's.
#pragma once

#include "graphblas/c/handles.hpp"
#include "graphblas/core/serialize.hpp"

namespace rig::detail::c {

/// The caller's bytes. The drop-in fails with GrB_NOT_IMPLEMENTED if SuiteSparse wrote them.
std::string_view own_blob(const void* blob, GrB_Index size);

/// Null unless SuiteSparse wrote the blob, and of a built-in type.
DomainPointer builtin_type_in_suitesparse_blob(const void* blob, GrB_Index size);

/// A matrix or, in the drop-in, a vector. `domain` may be null unless the blob holds a user's type.
Container deserialized(DomainPointer domain, const void* blob, GrB_Index size);

}  // namespace rig::detail::c
