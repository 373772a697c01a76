// What Matrix, Vector and Scalar have in common.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "graphblas/output.hpp"
#include "graphblas/typed/broadcast.hpp"

namespace rig::detail {

template <class Derived, class T, Rank kRank>
class Container {
  static_assert(Value<T>, "values must be of a built-in type, or of one defined with RIG_STRUCT");

 public:
  using value_type = T;
  static constexpr Rank rank = kRank;

  /// The result of an operation, with its shape and context.
  template <class Z, class Run>
  Container(Request<Z, kRank, Run>&& request) : Container({kRank, 0, 0}, Context::cpu()) {
    adopter() = std::move(request);
  }

  /// A transposed matrix, or an object of another value type.
  template <OfRank<kRank> Source>
    requires(!std::is_base_of_v<Container, Source> && is_castable<ValueOf<Source>, T>)
  Container(const Source& source) : Container({kRank, 0, 0}, Context::cpu()) {
    core::assign({.object = &object_, .adopts = true}, {}, operand_of(source));
  }

  template <class Z, class Run>
  Derived& operator=(Request<Z, kRank, Run>&& request) {
    adopter() = std::move(request);
    return derived();
  }

  template <OfRank<kRank> Source>
    requires(!std::is_base_of_v<Container, Source> && is_castable<ValueOf<Source>, T>)
  Derived& operator=(const Source& source) {
    core::assign({.object = &object_, .adopts = true}, {}, operand_of(source));
    return derived();
  }

  /// Puts a value at every position, keeping the shape.
  template <class From>
    requires((Value<From> && is_castable<From, T>) || (OfRank<From, Rank::scalar> && kRank != Rank::scalar))
  Derived& operator=(const From& value) {
    target() = value;
    return derived();
  }

  /// The output `C(mask, accum(op), replace)`, with any of the three. The result must have C's shape and context.
  template <class... Parts>
  auto operator()(const Parts&... parts) {
    return target()(parts...);
  }

  /// The number of entries. It waits for the device if the host does not know it yet, but compacts nothing.
  [[nodiscard]] Index nvals() const { return object_.nvals(); }
  [[nodiscard]] const Context& context() const { return object_.context(); }

  /// Erases every entry.
  void clear() { object_.clear(); }
  /// Merges zombies and pending entries into the storage, and waits for the device.
  void wait() const { object_.wait(); }

  /// A copy on another context. It goes through the host.
  [[nodiscard]] Derived to(const Context& context) const {
    Derived copy(object_.shape(), context);
    copy.object_ = object_.to(context);
    return copy;
  }

  /// The memory held, cached transpose and plans included. Buffers that copies share count for each of them.
  [[nodiscard]] std::size_t memory_bytes() const { return object_.memory_bytes(); }
  /// Frees the cached transpose and plans.
  void drop_caches() const { object_.drop_caches(); }

  /// Erases the entries for which the predicate, as `select` takes it, is true. In a sparse object they become zombies,
  /// so a cached transpose stays valid.
  template <class Predicate>
  void erase_if(const Predicate& predicate)
    requires(kRank != Rank::scalar)
  {
    const auto test = mapping(predicate, derived());
    core::erase_if(object_, test.operands, for_test(test.call));
  }

  /// `A.erase_if(by_row(u), predicate)`: the same with vectors or Scalars as further operands.
  template <Mappable Other, class... Rest>
  void erase_if(const Other& other, const Rest&... rest)
    requires(kRank != Rank::scalar)
  {
    static_assert(mapped_rank<Derived, Other, Rest...>() == kRank &&
                      std::max({rank_given_by<Other>, rank_given_by<Rest>...}) == Rank::scalar,
                  "the further operands of erase_if are by_row(u), by_column(v) or Scalars");
    const auto test = mapping_of(derived(), other, rest...);
    core::erase_if(object_, test.operands, for_test(test.call));
  }

 protected:
  Object& object() { return object_; }
  [[nodiscard]] const Object& object() const { return object_; }
  Target<T, kRank> target() { return Target<T, kRank>({&object_}); }

  [[nodiscard]] std::optional<T> entry(Index row, Index column) const {
    T value{};
    return object_.get(row, column, &value) ? std::optional<T>(value) : std::nullopt;
  }

  /// The values of all entries, or of this rank's; their positions go to `rows`, unless null, and `columns`.
  std::vector<T> entries(bool local, std::vector<Index>* rows, std::vector<Index>& columns) const {
    std::vector<T> values;
    const auto copy = [&](T* items) {
      Index* const row_items = rows != nullptr ? rows->data() : nullptr;
      if (local) object_.copy_local_tuples(row_items, columns.data(), items);
      else object_.copy_tuples(row_items, columns.data(), items);
    };
    const auto fill = [&] {
      columns.resize(static_cast<std::size_t>(local ? object_.local_nvals() : object_.nvals()));
      if (rows != nullptr) rows->resize(columns.size());
      if constexpr (is_bool<T>) {
        const auto flags = std::make_unique<bool[]>(columns.size());
        copy(flags.get());
        values.assign(flags.get(), flags.get() + columns.size());
      } else {
        values = std::vector<T>(columns.size());
        copy(values.data());
      }
    };
    if (local) fill();
    else together(context(), "tuples", fill);
    return values;
  }

  template <class Dup>
  void build(const IndexList& rows, const IndexList& columns, const ValueList<T>& values, const Dup& dup) {
    const auto call = adapt<T, T>(dup);
    using Typed = decltype(call);
    using Z = typename Typed::Result;
    constexpr auto takes_result = []<class X>(X*) { return std::is_same_v<X, Z> || std::is_same_v<X, Ignored>; };
    static_assert(takes_result(static_cast<typename Typed::template Operand<0>*>(nullptr)) &&
                      takes_result(static_cast<typename Typed::template Operand<1>*>(nullptr)) && !Typed::positional,
                  "the operator for duplicates must take two values of the type that it returns");
    const Operator duplicates = for_fold(call);
    core::build(object_, rows, columns, values.list, &duplicates);
  }

 private:
  friend Derived;
  friend struct Access;

  Container(Shape shape, const Context& context) : object_(type_of<T>, shape, context) {}

  Derived& derived() { return static_cast<Derived&>(*this); }
  Target<T, kRank> adopter() { return Target<T, kRank>({.object = &object_, .adopts = true}); }

  Object object_;
};

}  // namespace rig::detail

namespace rig::experimental {

/// Keeps an object in one layout through later operations; Layout::automatic lets the library choose again.
/// A hypersparse object is sparse whatever is pinned. Assigning an object of the same type copies its pin.
template <detail::MatrixOrVector Object>
void pin_layout(Object& object, Layout layout) {
  detail::Access::object(object).pin_layout(layout);
}

/// The layout in use.
template <detail::MatrixOrVector Object>
Layout layout(const Object& object) {
  return detail::Access::object(object).layout();
}

}  // namespace rig::experimental
