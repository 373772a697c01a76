// Matrices to and from the serialized format in memory. graphblas/io/save.hpp has the same for files.
#pragma once

#include <functional>
#include <string_view>

#include "graphblas/core/object.hpp"

namespace rig::detail::core {

/// The most bytes that `serialize` may need. It compacts nothing.
RIG_EXPORT std::uint64_t serialized_bound(const Object& A);

/// Returns the bytes that A takes, and writes them only if there is that much room. It writes version 1, which says
/// all that there is to say of a matrix of the C API, and which every release reads.
RIG_EXPORT std::uint64_t serialize(const Object& A, void* blob, std::uint64_t room);

/// Given the code and size of the stored values, it returns a type that has both, or throws.
using ChooseType = std::function<const Type&(TypeCode code, std::uint64_t size)>;

/// Reads any version; other bytes may follow the blob. Throws ParseError unless it is a sound one, of a matrix.
RIG_EXPORT Object deserialize(std::string_view blob, const ChooseType& choose_type, const Context& context);

}  // namespace rig::detail::core
