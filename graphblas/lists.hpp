// Lists of indices and of values, as arguments.
#pragma once

#include <algorithm>
#include <concepts>
#include <initializer_list>
#include <iterator>
#include <memory>

#include "graphblas/core/object.hpp"

namespace rig {

template <class T>
class Vector;

namespace detail {

struct All {};

struct Slice {
  Index begin;
  Index end;
  Index step;
};

template <class Range>
using ItemOf = std::iter_value_t<decltype(std::ranges::begin(std::declval<Range&>()))>;

template <class Range>
concept SizedRange = requires(Range& range) {
  std::ranges::begin(range);
  std::ranges::size(range);
};

/// Items on the host or in a Vector. It refers to contiguous ones, and copies the rest.
class List {
 public:
  explicit List(const Object& vector) : type_(&vector.type()), size_(vector.shape().columns), vector_(&vector) {}

  List(const Type& type, const void* items, std::size_t size)
      : type_(&type), size_(static_cast<Offset>(size)), items_(items) {}
  template <class T>
  List(const T* items, std::size_t size) : List(type_of<T>, items, size) {}

  template <class T, class Range>
  static List of(Range& range) {
    const auto size = static_cast<std::size_t>(std::ranges::size(range));
    if constexpr (std::contiguous_iterator<decltype(std::ranges::begin(range))> && std::is_same_v<ItemOf<Range>, T>) {
      return {std::ranges::data(range), size};
    } else {
      const std::shared_ptr<T[]> copy(new T[size]);
      T* next = copy.get();
      for (auto&& item : range) *next++ = static_cast<T>(item);
      List list(copy.get(), size);
      list.owned_ = copy;
      return list;
    }
  }

  [[nodiscard]] const Type& type() const { return *type_; }
  [[nodiscard]] Offset size() const { return size_; }
  [[nodiscard]] const void* items() const { return items_; }
  /// Null for items on the host.
  [[nodiscard]] const Object* vector() const { return vector_; }

 private:
  const Type* type_;
  Offset size_;
  const void* items_ = nullptr;
  const Object* vector_ = nullptr;
  std::shared_ptr<const void> owned_;
};

/// A sized range of integers, a slice, `all`, or a Vector<Index> with every entry present.
struct IndexList {
  enum class Kind : std::uint8_t { all, slice, single, listed };

  Kind kind = Kind::listed;
  Slice slice{};
  List list{static_cast<const Index*>(nullptr), 0};

  IndexList(All /*all*/) : kind(Kind::all) {}
  IndexList(Slice given) : kind(Kind::slice), slice(given) {}
  IndexList(std::initializer_list<Index> items) : list(items.begin(), items.size()) {}
  template <std::same_as<Index> T>
  IndexList(const Vector<T>& vector) : list(Access::object(vector)) {}
  IndexList(const AnyRequest auto& request) : list(Access::object(request)) {}
  template <SizedRange Range>
    requires std::integral<ItemOf<Range>>
  IndexList(Range&& range) : list(List::of<Index>(range)) {}

  /// One row or column, which makes the other side of an extract or assign a vector.
  template <std::integral I>
  static IndexList single(I index) {
    IndexList list(Slice{static_cast<Index>(index), 0, 1});
    list.kind = Kind::single;
    return list;
  }
};

/// A sized range or a Vector with every entry present, of any type that casts to T.
template <class T>
struct ValueList {
  List list;

  ValueList(std::initializer_list<T> items) : list(items.begin(), items.size()) {}
  template <class From>
    requires is_castable<From, T>
  ValueList(const Vector<From>& vector) : list(Access::object(vector)) {}
  ValueList(const AnyRequest auto& request) : list(Access::object(request)) {}
  template <SizedRange Range>
    requires is_castable<ItemOf<Range>, T>
  ValueList(Range&& range) : list(List::of<ItemOf<Range>>(range)) {}
};

}  // namespace detail

/// Every index of a dimension, in order.
inline constexpr detail::All all{};

/// begin, begin + step, ... up to but without `end`. The step may be negative, but not 0.
constexpr detail::Slice slice(Index begin, Index end, Index step = 1) { return {begin, end, step}; }

}  // namespace rig
