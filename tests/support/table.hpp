// The entries of a matrix or vector on the host, and a notation for small ones.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "graphblas/core/object.hpp"
#include "kernels/views.hpp"

namespace rig::test {

using detail::Cell;
using detail::Rank;
using detail::Shape;
using detail::TypeCode;

/// Holds every value of every real type exactly.
using Real = long double;

/// A vector is one row, as in the library.
struct Table {
  Shape shape{Rank::matrix, 0, 0};
  TypeCode type = TypeCode::float64;
  std::map<Cell, Real> entries = {};
};

Table transposed(const Table& table);

/// What tuples() gives, for an object of a real type. Throws std::logic_error unless that is in row-major order.
Table read_table(const detail::Object& object);

/// From rows separated by ';', with '.' where there is no entry: "1 . ; 3 4".
Table parse_table(Rank rank, std::string_view text);
/// In the same notation or, for a large shape, as a list of entries.
std::string to_text(const Table& table);

/// Empty if the two have the same shape and entries.
std::string differences(const Table& actual, const Table& expected);

template <class Typed>
Table table_of(const Typed& typed) {
  return read_table(detail::Access::object(typed));
}

template <class Typed>
std::string text(const Typed& typed) {
  return to_text(table_of(typed));
}

}  // namespace rig::test
