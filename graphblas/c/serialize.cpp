#include "graphblas/c/serialize.hpp"

#include "graphblas/c/containers.hpp"

namespace rig::detail::c {
namespace {

void serialize(void* blob, GrB_Index* size, const Container& A) {
  const GrB_Index bytes = core::serialize(A.object, required(blob), *required(size));
  if (bytes > *size) fail(GrB_INSUFFICIENT_SPACE, "the blob is smaller than serializeSize says");
  *size = bytes;
}

void deserialize(GrB_Matrix* A, GrB_Type type, const void* blob, GrB_Index size) {
  reset(A);
  create(A, deserialized(type == nullptr ? nullptr : open(type), blob, size));
}

/// How a blob begins in SuiteSparse:GraphBLAS, from version 5 on.
struct SuiteSparseHeader {
  std::uint64_t bytes;
  std::uint32_t type;     // Its low four bits count the built-in types from 1.
  std::uint32_t version;  // As GxB_VERSION makes it.
};

std::optional<SuiteSparseHeader> suitesparse_header(const void* blob, GrB_Index size) {
  SuiteSparseHeader header{};
  required(blob, "the blob");
  if (size >= sizeof(header)) std::memcpy(&header, blob, sizeof(header));
  const bool fits = header.bytes > sizeof(header) && header.bytes < std::uint64_t{1} << 48 &&
                    header.version >= GxB_VERSION(5, 0, 0) && header.version < GxB_VERSION(100, 0, 0);
  return fits ? std::optional(header) : std::nullopt;
}

}  // namespace

std::string_view own_blob(const void* blob, GrB_Index size) {
  if (const auto header = suitesparse_header(blob, size); header && kDropIn) {
    fail(GrB_NOT_IMPLEMENTED,
         fmt::format("the blob was serialized by SuiteSparse:GraphBLAS {}.{}.{}, whose format rigblas does not read; "
                     "export its entries with that library, and import them here",
                     header->version / 1'000'000, header->version / 1000 % 1000, header->version % 1000));
  }
  return {static_cast<const char*>(blob), size};
}

DomainPointer builtin_type_in_suitesparse_blob(const void* blob, GrB_Index size) {
  using enum TypeCode;
  constexpr std::array kCodes{boolean, int8,   uint8,   int16,   uint16,    int32,    uint32,
                              int64,   uint64, float32, float64, complex32, complex64};
  const auto header = suitesparse_header(blob, size);
  const std::size_t number = header ? header->type % 16 : 0;
  return number == 0 || number > kCodes.size() ? nullptr : builtin_domain(kCodes.at(number - 1));
}

Container deserialized(DomainPointer domain, const void* blob, GrB_Index size) try {
  const auto choose_type = [&](TypeCode code, std::uint64_t bytes) -> const Type& {
    const bool is_complex = code == TypeCode::complex32 || code == TypeCode::complex64;
    if (!domain && (code <= TypeCode::float64 || (kDropIn && is_complex))) domain = builtin_domain(code);
    if (!domain || domain->type->code != code || static_cast<std::uint64_t>(domain->type->size) != bytes)
      fail(GrB_DOMAIN_MISMATCH, "the blob holds another type");
    return *domain->type;
  };
  Object object = core::deserialize(own_blob(blob, size), choose_type, context(), /*may_be_vector=*/kDropIn);
  const Shape shape = object.shape();
  Container container = empty_container(domain, shape.rank, shape.rows, shape.columns);
  container.object = std::move(object);
  return container;
} catch (const ParseError& error) {
  fail(GrB_INVALID_OBJECT, error.what());
}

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
