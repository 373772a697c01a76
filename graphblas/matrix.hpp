#pragma once

#include "graphblas/typed/container.hpp"

namespace rig {

/// A sparse matrix of up to 2^60 x 2^60. It is a value: a copy shares buffers until one side changes.
/// Any number of threads may read it at once; a write needs it alone.
///
/// A list of indices is a sized range, a slice or a full Vector<Index>; a list of values is a sized range or a full
/// Vector. An index outside the matrix throws IndexOutOfBounds, and lists of different lengths DimensionMismatch.
template <class T>
class Matrix : public detail::Container<Matrix<T>, T, detail::Rank::matrix> {
  using Base = detail::Container<Matrix<T>, T, detail::Rank::matrix>;
  using IndexList = detail::IndexList;
  using ValueList = detail::ValueList<T>;

 public:
  struct Tuples {
    std::vector<Index> rows;
    std::vector<Index> columns;
    std::vector<T> values;
  };

  using Base::Base;
  using Base::operator=;

  /// A matrix without entries. It allocates nothing.
  Matrix(Index rows, Index columns, const Context& context = {}) : Base({Base::rank, rows, columns}, context) {}

  /// A(i[k], j[k]) = values[k]. A position listed twice throws InvalidValue. Costs a sort, and waits.
  static Matrix from_tuples(Index rows, Index columns, const IndexList& i, const IndexList& j, const ValueList& values,
                            const Context& context = {}) {
    Matrix A(rows, columns, context);
    detail::core::build(A.object(), i, j, values.list, nullptr);
    return A;
  }

  /// The same, folding the values at one position with `dup`, from left to right in the order given.
  template <class Dup>
    requires(!std::is_same_v<Dup, Context>)
  static Matrix from_tuples(Index rows, Index columns, const IndexList& i, const IndexList& j, const ValueList& values,
                            const Dup& dup, const Context& context = {}) {
    Matrix A(rows, columns, context);
    A.build(i, j, values, dup);
    return A;
  }

  /// One value, stored once, at every listed position. Positions may repeat.
  static Matrix from_pattern(Index rows, Index columns, const IndexList& i, const IndexList& j, const T& value,
                             const Context& context = {}) {
    Matrix A(rows, columns, context);
    detail::core::build_pattern(A.object(), i, j, &value);
    return A;
  }

  /// One value, stored once, at every position. A dimension of 2^31 or more throws OutOfMemory.
  static Matrix full(Index rows, Index columns, const T& value, const Context& context = {}) {
    Matrix A(rows, columns, context);
    A = value;
    return A;
  }

  [[nodiscard]] Index nrows() const { return this->object().shape().rows; }
  [[nodiscard]] Index ncols() const { return this->object().shape().columns; }

  /// A(row, column), if there is such an entry. Waits for the device.
  [[nodiscard]] std::optional<T> get(Index row, Index column) const { return this->entry(row, column); }

  /// Every entry, by row and then by column. Compacts, and waits.
  [[nodiscard]] Tuples tuples() const {
    Tuples tuples;
    tuples.values = this->entries(/*local=*/false, &tuples.rows, tuples.columns);
    return tuples;
  }

  /// The same for the rows that this rank owns. On a context that is not distributed, those are all.
  [[nodiscard]] Tuples local_tuples() const {
    Tuples tuples;
    tuples.values = this->entries(/*local=*/true, &tuples.rows, tuples.columns);
    return tuples;
  }

  // Updates are lazy: they cost what they change and what is pending, not the matrix.
  // Of two at one position, the later wins.

  void set(std::integral auto row, std::integral auto column, const T& value) {
    this->object().update(static_cast<Index>(row), static_cast<Index>(column), &value);
  }
  void set(const IndexList& rows, const IndexList& columns, const ValueList& values) {
    detail::core::update(this->object(), rows, columns, &values.list);
  }
  /// Erasing an entry that does not exist does nothing.
  void erase(std::integral auto row, std::integral auto column) {
    this->object().update(static_cast<Index>(row), static_cast<Index>(column), nullptr);
  }
  void erase(const IndexList& rows, const IndexList& columns) {
    detail::core::update(this->object(), rows, columns, nullptr);
  }

  /// Drops the entries that lie outside the new shape.
  void resize(Index rows, Index columns) { detail::core::resize(this->object(), {Base::rank, rows, columns}); }

  /// The region to assign to. An integer in place of a list makes it part of one row or column, which takes a vector.
  auto at(IndexList rows, IndexList columns) { return this->target().at(std::move(rows), std::move(columns)); }
  auto at(std::integral auto row, IndexList columns) { return this->target().at(row, std::move(columns)); }
  auto at(IndexList rows, std::integral auto column) { return this->target().at(std::move(rows), column); }
};

}  // namespace rig
