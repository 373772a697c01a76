// Matrices from Matrix Market files, edge lists and other graph files. docs/files.md has the formats and their limits.
#pragma once

#include <string>
#include <variant>

#include "graphblas/io/read_options.hpp"
#include "graphblas/matrix.hpp"

namespace rig {
namespace detail {
/// Gives A, whose type and context it keeps, the file's shape and entries.
RIG_EXPORT experimental::FileSummary read_into(Object& A, const std::string& path,
                                               const experimental::ReadOptions& options);
}  // namespace detail

namespace experimental {

template <class Contents>
struct Loaded {
  Contents matrix;
  FileSummary file;
};

/// A Matrix<bool> here is a pattern: every entry is true.
using ExactMatrix =
    std::variant<Matrix<bool>, Matrix<std::int64_t>, Matrix<std::uint64_t>, Matrix<double>, Matrix<Complex<double>>>;

/// read_file, into a type that is chosen to hold the file's values.
RIG_EXPORT Loaded<ExactMatrix> read_exact(const std::string& path, const ReadOptions& options = {},
                                          const Context& context = {});

}  // namespace experimental

/// read_matrix with options, and with the names of the vertices. Options out of range throw InvalidValue.
/// On a distributed context it scatters vertices that would leave the ranks uneven, so know a row by its name.
template <class T>
  requires detail::is_number<T>
experimental::Loaded<Matrix<T>> read_file(const std::string& path, const ReadOptions& options = {},
                                          const Context& context = {}) {
  experimental::Loaded<Matrix<T>> loaded{Matrix<T>(0, 0, context), {}};
  loaded.file = detail::read_into(detail::Access::object(loaded.matrix), path, options);
  return loaded;
}

namespace experimental {
using rig::read_file;
}

/// Reads a file of any experimental::Format, plain or gzip; "-" is standard input. It parses on all cores, and waits.
///
/// The vertices of an edge list become rows in rising order of their ids, or in order of appearance if they are text.
/// Values at one position are added; in an edge list without weights every entry is 1.
/// Throws ParseError, as `file:line: cause`, for a file that is unreadable, malformed or ambiguous, and for a value
/// that T cannot hold. Floating-point types round, and bool takes any value but 0 as true.
/// On a distributed context all ranks name the same file, and each parses a part of it.
template <class T>
  requires detail::is_number<T>
Matrix<T> read_matrix(const std::string& path, const Context& context = {}) {
  return read_file<T>(path, {.keep_order = true}, context).matrix;
}

}  // namespace rig
