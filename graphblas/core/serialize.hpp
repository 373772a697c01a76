// Matrices to and from the serialized format in memory. graphblas/io/save.hpp has the same for files.
#pragma once

#include <functional>
#include <string_view>

#include "graphblas/core/object.hpp"

namespace rig::detail::core {

/// The most bytes that `serialize` may need. For version 1 it compacts nothing.
RIG_EXPORT std::uint64_t serialized_bound(const Object& A);

/// Returns the bytes that A takes, and writes them only if there is that much room. It writes version 1, which every
/// release reads, unless that lacks A's type. It has all those of the standard C API.
RIG_EXPORT std::uint64_t serialize(const Object& A, void* blob, std::uint64_t room);

/// Writes the latest version, which also takes a vector, where `place` says for so many bytes.
RIG_EXPORT void serialize(const Object& A, std::string_view type_name,
                          const std::function<void*(std::uint64_t bytes)>& place);

struct BlobSummary {
  std::uint64_t bytes;
  TypeCode code;
  std::uint64_t value_bytes;
  std::string_view type_name;  // Within the blob.
};
/// Throws ParseError unless the blob is sound.
RIG_EXPORT BlobSummary summarize(std::string_view blob);

/// Given the code and size of the stored values, it returns a type that has both, or throws.
using ChooseType = std::function<const Type&(TypeCode code, std::uint64_t size)>;

/// Reads any version; other bytes may follow the blob. Throws ParseError unless it is a sound one, of a matrix
/// or, if that may be, of a vector.
RIG_EXPORT Object deserialize(std::string_view blob, const ChooseType& choose_type, const Context& context,
                              bool may_be_vector = false);

}  // namespace rig::detail::core
