#pragma once

#include "graphblas/typed/container.hpp"

namespace rig {

/// A sparse vector of up to 2^60 positions. To an operator it is a column: entry k lies at (k, 0).
/// Its members do what those of Matrix do.
template <class T>
class Vector : public detail::Container<Vector<T>, T, detail::Rank::vector> {
  using Base = detail::Container<Vector<T>, T, detail::Rank::vector>;
  using IndexList = detail::IndexList;
  using ValueList = detail::ValueList<T>;

 public:
  struct Tuples {
    std::vector<Index> indices;
    std::vector<T> values;
  };

  using Base::Base;
  using Base::operator=;

  explicit Vector(Index size, const Context& context = {}) : Base({Base::rank, 1, size}, context) {}

  static Vector from_tuples(Index size, const IndexList& indices, const ValueList& values,
                            const Context& context = {}) {
    Vector u(size, context);
    detail::core::build(u.object(), all, indices, values.list, nullptr);
    return u;
  }

  template <class Dup>
    requires(!std::is_same_v<Dup, Context>)
  static Vector from_tuples(Index size, const IndexList& indices, const ValueList& values, const Dup& dup,
                            const Context& context = {}) {
    Vector u(size, context);
    u.build(all, indices, values, dup);
    return u;
  }

  static Vector from_pattern(Index size, const IndexList& indices, const T& value, const Context& context = {}) {
    Vector u(size, context);
    detail::core::build_pattern(u.object(), all, indices, &value);
    return u;
  }

  static Vector full(Index size, const T& value, const Context& context = {}) {
    Vector u(size, context);
    u = value;
    return u;
  }

  [[nodiscard]] Index size() const { return this->object().shape().columns; }
  [[nodiscard]] std::optional<T> get(Index index) const { return this->entry(0, index); }

  [[nodiscard]] Tuples tuples() const {
    Tuples tuples;
    tuples.values = this->entries(/*local=*/false, nullptr, tuples.indices);
    return tuples;
  }

  [[nodiscard]] Tuples local_tuples() const {
    Tuples tuples;
    tuples.values = this->entries(/*local=*/true, nullptr, tuples.indices);
    return tuples;
  }

  void set(std::integral auto index, const T& value) { this->object().update(0, static_cast<Index>(index), &value); }
  void set(const IndexList& indices, const ValueList& values) {
    detail::core::update(this->object(), all, indices, &values.list);
  }
  void erase(std::integral auto index) { this->object().update(0, static_cast<Index>(index), nullptr); }
  void erase(const IndexList& indices) { detail::core::update(this->object(), all, indices, nullptr); }

  void resize(Index size) { detail::core::resize(this->object(), {Base::rank, 1, size}); }

  auto at(IndexList indices) { return this->target().at(std::move(indices)); }
};

}  // namespace rig
