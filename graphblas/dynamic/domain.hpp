// Value types that are chosen at run time, and the rules for casting between them.
#pragma once

#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "graphblas/core/type.hpp"
#include "graphblas/errors.hpp"

namespace rig::detail::dynamic {

/// Values meet that cannot be cast to each other. With templates this would not compile.
class RIG_EXPORT DomainMismatch : public InvalidValue {
 public:
  using InvalidValue::InvalidValue;
};

/// Two are the same only if they are one object.
struct Domain {
  const Type* type;
  std::string c_name;
  std::string name;  // For messages. A front end may set it.

  [[nodiscard]] bool is_user() const { return type->code == TypeCode::user; }
  /// An array of its values.
  [[nodiscard]] ValuesView view(const void* items) const {
    return {.data = const_cast<void*>(items), .slot_mask = ~Offset{0}, .size = type->size, .code = type->code};
  }
  [[nodiscard]] std::string_view label() const {
    if (!name.empty()) return name;
    return c_name.empty() ? "a user's type" : std::string_view(c_name);
  }
};
using DomainPointer = std::shared_ptr<Domain>;

/// For any code but TypeCode::user.
RIG_EXPORT const DomainPointer& builtin_domain(TypeCode code);

/// `text` defines the struct `c_name` in C. Without both, operators on it run on the host. Throws InvalidValue unless
/// it has from 1 to 2^20 bytes.
RIG_EXPORT DomainPointer user_domain(std::size_t size, std::string_view c_name, std::string_view text);

/// Throws DomainMismatch, which names `what`.
RIG_EXPORT void require_cast(const Domain& from, const Domain& to, const char* what);

/// Zeroed bytes that are aligned for any value.
class Bytes {
 public:
  Bytes() = default;
  explicit Bytes(std::size_t size) : units_(size / sizeof(Unit) + 1), size_(size) {}
  /// One value of `from`, cast to `to`.
  Bytes(const Domain& to, const Domain& from, const void* value) : Bytes(to.type->size) {
    // copy_value moves whole words, for which the caller's value need not be aligned.
    if (to.type->code == from.type->code) std::memcpy(data(), value, size_);
    else copy_value(to.view(data()), 0, from.view(value), 0);
  }

  [[nodiscard]] bool empty() const { return units_.empty(); }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::byte* data() { return reinterpret_cast<std::byte*>(units_.data()); }
  [[nodiscard]] const std::byte* data() const { return reinterpret_cast<const std::byte*>(units_.data()); }

 private:
  struct alignas(16) Unit {
    std::byte bytes[16];
  };
  std::vector<Unit> units_;
  std::size_t size_ = 0;
};

}  // namespace rig::detail::dynamic
