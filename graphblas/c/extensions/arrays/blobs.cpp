// Blobs that the library allocates, and what can be read from one.
//
// The format has no place for the GrB_NAME of a container or of a user's type, but lets other bytes follow a blob. If
// there is either name, these are a mark and then both, each ended by a zero byte.
#include "graphblas/c/containers.hpp"
#include "graphblas/c/extensions/arrays/owned_arrays.hpp"
#include "graphblas/c/serialize.hpp"

namespace rig::detail::c {
namespace {

constexpr std::string_view kNamesMark = "rigblas names:";

struct BlobNames {
  std::string container;
  std::string type;
};

std::string bytes_of(const BlobNames& names) {
  if (names.container.empty() && names.type.empty()) return {};
  return std::string(kNamesMark) + names.container + '\0' + names.type + '\0';
}

BlobNames read_names(std::string_view after_blob) {
  if (!after_blob.starts_with(kNamesMark)) return {};
  after_blob.remove_prefix(kNamesMark.size());
  const auto next = [&] {
    const std::size_t end = after_blob.find('\0');
    if (end == std::string_view::npos) fail(GrB_INVALID_OBJECT, "the blob is cut short, within its names");
    return std::string(std::exchange(after_blob, after_blob.substr(end + 1)).substr(0, end));
  };
  return {.container = next(), .type = next()};
}

template <class Opaque>
void serialize_container(void** blob, GrB_Index* size, Opaque* handle, GrB_Descriptor desc) {
  reset(blob);
  *required(size) = 0;
  const Container& container = open(handle);
  settings_of(desc);
  const Domain& domain = *container.domain;
  const std::string names = bytes_of({handle->name, domain.is_user() ? type_name(domain) : ""});
  std::unique_ptr<void, void (*)(void*)> owner(nullptr, open(GrB_GLOBAL).allocator.free);
  std::uint64_t total = 0;
  core::serialize(container.object, domain.is_user() ? domain.c_name : "", [&](std::uint64_t bytes) {
    total = bytes + names.size();
    owner.reset(allocate_block(total, 1).data);
    names.copy(static_cast<char*>(owner.get()) + bytes, names.size());
    return owner.get();
  });
  *blob = owner.release();
  *size = total;
}

/// What a blob says besides its entries.
struct BlobDescription {
  DomainPointer domain;  // For a user's type, one with its size and names.
  std::string name;
};

BlobDescription describe_blob(const void* blob, GrB_Index size) try {
  const std::string_view bytes = own_blob(blob, size);
  const core::BlobSummary summary = core::summarize(bytes);
  const BlobNames names = read_names(bytes.substr(summary.bytes));
  if (summary.code != TypeCode::user) return {builtin_domain(summary.code), names.container};
  const DomainPointer domain = dynamic::user_domain(summary.value_bytes, summary.type_name, "");
  domain->name = names.type;
  return {domain, names.container};
} catch (const ParseError& error) {
  fail(GrB_INVALID_OBJECT, error.what());
}

template <class Opaque>
void deserialize_container(Opaque** place, GrB_Type type, const void* blob, GrB_Index size, GrB_Descriptor desc) {
  reset(place);
  settings_of(desc);
  auto [saved, name] = describe_blob(blob, size);
  if (type != nullptr && saved->is_user() && !saved->c_name.empty() && !open(type)->c_name.empty() &&
      saved->c_name != open(type)->c_name)
    fail(GrB_DOMAIN_MISMATCH, fmt::format("the blob holds {}, not {}", saved->c_name, open(type)->c_name));
  Opaque* handle = nullptr;
  create(&handle, deserialized(type == nullptr ? nullptr : open(type), blob, size));
  std::unique_ptr<Opaque> owner(handle);
  const Changing to_its_own_rank(handle);
  handle->name = std::move(name);
  *place = owner.release();
}

/// It answers for SuiteSparse's blobs too. python-graphblas asks this first and has no message for its failure, so it
/// must get as far as the refusal to deserialize.
void read_blob_type_name(char* name, const void* blob, GrB_Index size) {
  *required(name) = '\0';
  const DomainPointer foreign = builtin_type_in_suitesparse_blob(blob, size);
  read_c_name(name, foreign ? foreign : describe_blob(blob, size).domain);
}

/// Asks a matrix that stands for the blob. It has the entries only if the answer depends on them.
template <class Value>
GrB_Info get_from_blob(const void* blob, Value value, GrB_Field field, GrB_Index size,
                       GrB_Info (*get)(GrB_Matrix, Value, GrB_Field)) {
  BlobDescription description = describe_blob(blob, size);
  const bool needs_entries = static_cast<int>(field) == GxB_SPARSITY_STATUS;
  GrB_Matrix matrix = nullptr;
  create(&matrix, needs_entries ? deserialized(description.domain, blob, size)
                                : empty_container(description.domain, Rank::matrix, 2, 2));
  const std::unique_ptr<GB_Matrix_opaque> owner(matrix);
  matrix->name = std::move(description.name);
  return get(matrix, value, field);
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig::detail::c;

GrB_Info GxB_Matrix_serialize(void** blob, GrB_Index* size, GrB_Matrix A, GrB_Descriptor desc) {
  RIG_ENTRY_POINT(nullptr, serialize_container(blob, size, A, desc));
}

GrB_Info GxB_Vector_serialize(void** blob, GrB_Index* size, GrB_Vector v, GrB_Descriptor desc) {
  RIG_ENTRY_POINT(nullptr, serialize_container(blob, size, v, desc));
}

GrB_Info GxB_Matrix_deserialize(GrB_Matrix* A, GrB_Type type, const void* blob, GrB_Index size, GrB_Descriptor desc) {
  RIG_ENTRY_POINT(nullptr, deserialize_container(A, type, blob, size, desc));
}

GrB_Info GxB_Vector_deserialize(GrB_Vector* v, GrB_Type type, const void* blob, GrB_Index size, GrB_Descriptor desc) {
  RIG_ENTRY_POINT(nullptr, deserialize_container(v, type, blob, size, desc));
}

GrB_Info GxB_deserialize_type_name(char* name, const void* blob, GrB_Index size) {
  RIG_ENTRY_POINT(nullptr, read_blob_type_name(name, blob, size));
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define RIG_DEFINE_BLOB_GET(suffix, Value)                                                           \
  GrB_Info GxB_Serialized_get##suffix(const void* blob, Value value, GrB_Field field, size_t size) { \
    RIG_ENTRY_POINT(nullptr, get_from_blob(blob, value, field, size, GrB_Matrix_get##suffix));       \
  }
// NOLINTEND(bugprone-macro-parentheses)
RIG_DEFINE_BLOB_GET(_Scalar, GrB_Scalar)
RIG_DEFINE_BLOB_GET(_String, char*)
RIG_DEFINE_BLOB_GET(_INT32, int32_t*)
RIG_DEFINE_BLOB_GET(_SIZE, size_t*)
RIG_DEFINE_BLOB_GET(_VOID, void*)
