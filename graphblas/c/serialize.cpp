#include "graphblas/core/serialize.hpp"

#include "graphblas/c/containers.hpp"

namespace rig::detail::c {
namespace {

void serialize(void* blob, GrB_Index* size, const Container& A) {
  const GrB_Index bytes = core::serialize(A.object, required(blob), *required(size));
  if (bytes > *size) fail(GrB_INSUFFICIENT_SPACE, "the blob is smaller than serializeSize says");
  *size = bytes;
}

void deserialize(GrB_Matrix* A, GrB_Type type, const void* blob, GrB_Index size) try {
  reset(A);
  DomainPointer domain;
  const auto choose_type = [&](TypeCode code, std::uint64_t bytes) -> const Type& {
    if (type != nullptr) domain = open(type);
    else if (code <= TypeCode::float64) domain = builtin_domain(code);
    if (!domain || domain->type->code != code || static_cast<std::uint64_t>(domain->type->size) != bytes)
      fail(GrB_DOMAIN_MISMATCH, "the blob holds another type");
    return *domain->type;
  };
  Object matrix = core::deserialize({static_cast<const char*>(required(blob)), size}, choose_type, context());
  create(A, Container{std::move(matrix), domain});
} catch (const ParseError& error) {
  fail(GrB_INVALID_OBJECT, error.what());
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig::detail::c;

GrB_Info GrB_Matrix_serializeSize(GrB_Index* size, GrB_Matrix A) {
  RIG_ENTRY_POINT(nullptr, static_cast<void>(*required(size) = rig::detail::core::serialized_bound(open(A).object)));
}

GrB_Info GrB_Matrix_serialize(void* blob, GrB_Index* size, GrB_Matrix A) {
  RIG_ENTRY_POINT(nullptr, serialize(blob, size, open(A)));
}

GrB_Info GrB_Matrix_deserialize(GrB_Matrix* A, GrB_Type type, const void* blob, GrB_Index size) {
  RIG_ENTRY_POINT(nullptr, deserialize(A, type, blob, size));
}
