// The untyped object behind Matrix, Vector and Scalar.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graphblas/context.hpp"
#include "graphblas/core/type.hpp"
#include "graphblas/descriptor.hpp"

namespace rig::detail {

using experimental::Layout;

enum class Rank : std::uint8_t { scalar, vector, matrix };

/// A vector is stored as one row, and a scalar as one cell.
struct Shape {
  Rank rank;
  Index rows;
  Index columns;
  friend bool operator==(const Shape&, const Shape&) = default;
};

class Contents;
struct Share;
class Storage;

/// Copies share buffers until one of them changes. An object that was moved from is empty.
class RIG_EXPORT Object {
 public:
  Object(const Type& type, Shape shape, Context context, Layout pinned = Layout::automatic);
  Object(const Object& other);
  Object(Object&& other) noexcept;
  Object& operator=(const Object& other);
  Object& operator=(Object&& other) noexcept;
  ~Object();

  [[nodiscard]] const Type& type() const { return *type_; }
  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] Layout pinned_layout() const { return pinned_; }

  [[nodiscard]] Offset nvals() const;
  /// Copies the entry into `value`, or returns false.
  bool get(Index row, Index column, void* value) const;
  /// Sets the entry or, for a null value, erases it.
  void update(Index row, Index column, const void* value);
  /// Writes the nvals() entries in row-major order. Any of the three may be null.
  void copy_tuples(Index* rows, Index* columns, void* values) const;
  /// The same for the first `count` of them, which alone come to the host.
  void copy_first_tuples(Offset count, Index* rows, Index* columns, void* values) const;
  /// The entries that this rank owns: their number, and as copy_tuples gives them. No other rank takes part.
  [[nodiscard]] Offset local_nvals() const;
  void copy_local_tuples(Index* rows, Index* columns, void* values) const;
  void clear();
  void wait() const;
  [[nodiscard]] Object to(const Context& context) const;

  [[nodiscard]] std::size_t memory_bytes() const;
  void drop_caches() const;
  [[nodiscard]] Layout layout() const;
  void pin_layout(Layout layout);
  /// Records, unchecked, that this matrix is its own transpose.
  void declare_symmetric();
  /// Whether its entries are known to lie where its transpose's do. Building the transpose finds that out.
  [[nodiscard]] bool has_symmetric_pattern() const;

  // The rest is for the library's operations.

  /// Null for an object that is known to be empty, or is distributed.
  [[nodiscard]] Contents* contents() const { return contents_.get(); }
  Contents& ensure_contents();
  /// Takes this shape, and returns true, if that surely drops no entry and the storage can follow later.
  bool resize_lazily(Shape shape);
  /// Takes this shape, context and storage, in the pinned layout or the one that suits it.
  void install(Shape shape, const Context& context, Storage storage);

  /// What this rank has of a distributed object. Null for one that is known to be empty.
  [[nodiscard]] const std::shared_ptr<Share>& share() const { return share_; }
  void install(Shape shape, const Context& context, std::shared_ptr<Share> share, Layout pinned) noexcept;

 private:
  const Type* type_;
  Shape shape_;
  Context context_;
  Layout pinned_ = Layout::automatic;
  std::unique_ptr<Contents> contents_;
  std::shared_ptr<Share> share_;
};

/// The axis of a matrix whose indices a vector beside it is read at.
enum class Along : std::uint8_t { nothing, rows, columns };

/// An object as an operation reads it.
struct Operand {
  const Object* object;
  bool transposed = false;
  Along along = Along::nothing;

  [[nodiscard]] Shape shape() const {
    const Shape shape = object->shape();
    return transposed ? Shape{shape.rank, shape.columns, shape.rows} : shape;
  }
};

inline Operand flipped(Operand operand) { return {operand.object, !operand.transposed}; }

RIG_EXPORT void run_together(const Context& distributed, const char* name, void (*call)(const void*), const void* body);

/// Runs the body. On a distributed context that is one call of all ranks: what it throws on one, it throws on all.
template <class Body>
void together(const Context& context, const char* name, const Body& body) {
  if (is_distributed(context))
    run_together(context, name, [](const void* held) { (*static_cast<const Body*>(held))(); }, &body);
  else body();
}

/// Within such a call: says that these bytes are the same on all ranks. If they are not, the call throws InvalidValue.
RIG_EXPORT void agree_on(const Context& distributed, std::span<const std::byte> bytes);
/// Within such a call: each rank's text.
RIG_EXPORT std::vector<std::string> gather_texts(const Context& distributed, std::string_view own);

/// An operation that has not been assigned: see graphblas/typed/unassigned.hpp.
template <class T>
concept AnyRequest = requires { typename T::IsRequest; };

/// The way from a typed object to its Object.
struct Access {
  template <class Typed>
  static auto& object(Typed& typed) {
    if constexpr (AnyRequest<Typed>) return typed.result().object_;
    else return typed.object_;
  }
};

}  // namespace rig::detail
