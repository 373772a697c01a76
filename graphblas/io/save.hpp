// Matrices and vectors to and from files in the binary format of docs/saving.md.
#pragma once

#include <functional>
#include <string>

#include "graphblas/io/read_options.hpp"
#include "graphblas/matrix.hpp"
#include "graphblas/vector.hpp"

namespace rig {
namespace detail {

/// What a file holds besides the object.
struct SaveOptions {
  const VertexNames* names = nullptr;
  std::string declared_type = {};                       // As in FileSummary.
  std::optional<experimental::Duplicates> merged = {};  // What became of an edge list's repeated edges, if it had any.
};

RIG_EXPORT void save_object(const std::string& path, const Object& A, const SaveOptions& options);
/// Gives A, whose type, rank and context it keeps, the file's shape and entries. `names` may be null.
RIG_EXPORT void load_object(const std::string& path, Object& A, VertexNames* names);

/// The same for a file of either rank. Given the code, size and name of the saved type, `choose_type` returns the
/// object's, or throws.
RIG_EXPORT std::pair<Object, experimental::FileSummary> load_any(
    const std::string& path, const std::function<const Type&(TypeCode, std::uint64_t, std::string_view)>& choose_type,
    const Context& context);

template <class T>
concept Loadable = Value<T> || std::is_same_v<T, Matrix<ValueOf<T>>> || std::is_same_v<T, Vector<ValueOf<T>>>;

template <class T>
auto load_as(const std::string& path, VertexNames* names, const Context& context) {
  if constexpr (Value<T>) {
    return load_as<Matrix<T>>(path, names, context);
  } else {
    T A = [&] {
      if constexpr (AnyMatrix<T>) return T(0, 0, context);
      else return T(0, context);
    }();
    load_object(path, Access::object(A), names);
    return A;
  }
}

template <Collection Typed>
Object object_of(const Typed& A) {
  if constexpr (std::is_same_v<Typed, Transposed<ValueOf<Typed>>>) return object_of(Matrix<ValueOf<Typed>>(A));
  else return Access::object(A);
}

}  // namespace detail

/// Writes a matrix or vector of any type, bit for bit. It compacts, waits, and treats `path` as OutputFile does: an old
/// file stays until the new one is whole. Throws Error if the file cannot be written.
template <detail::Collection Object>
void save(const std::string& path, const Object& A) {
  detail::save_object(path, detail::object_of(A), {});
}

/// The same with a name for each index of the larger dimension. Throws DimensionMismatch for another number of names,
/// and InvalidValue for ids that do not rise or texts that are not UTF-8.
template <detail::Collection Object>
void save(const std::string& path, const Object& A, const VertexNames& names) {
  detail::save_object(path, detail::object_of(A), {.names = &names});
}

/// `load<float>` reads a Matrix<float> that `save` or GrB_Matrix_serialize wrote, and `load<Vector<float>>` a vector.
/// The file may be gzip, and "-" is standard input. It uses all cores, and waits.
///
/// Another built-in type is converted as read_matrix does it. A struct must have the saved one's name and size.
/// Throws ParseError, as `file: cause`, for a file that is unreadable, damaged or cut short, or holds something else.
template <detail::Loadable T>
[[nodiscard]] auto load(const std::string& path, const Context& context = {}) {
  return detail::load_as<T>(path, nullptr, context);
}

/// The same, with the names that were saved, or else the indices from 0.
template <detail::Loadable T>
[[nodiscard]] auto load(const std::string& path, VertexNames& names, const Context& context = {}) {
  return detail::load_as<T>(path, &names, context);
}

}  // namespace rig
