// Arrays of values whose type is known at run time, and the casts made while loading and storing them.
#pragma once

#include <bit>
#include <cstdint>

#include "semirings/cast.hpp"

namespace rig::detail {

/// A position among an object's entries, or a count of work.
using Offset = std::int64_t;

/// The position of an entry that does not exist.
inline constexpr Offset kAbsent = -1;

enum class TypeCode : std::uint8_t {
  boolean,
  int8,
  int16,
  int32,
  int64,
  uint8,
  uint16,
  uint32,
  uint64,
  float32,
  float64,
  complex32,
  complex64,
  float16,
  bfloat16,
  float8_e4m3,
  float8_e5m2,
  user
};

template <class T>
constexpr TypeCode code_of() {
  if constexpr (!is_number<T>) {
    return TypeCode::user;
  } else if constexpr (is_bool<T>) {
    return TypeCode::boolean;
  } else if constexpr (is_complex<T>) {
    return sizeof(T) == 8 ? TypeCode::complex32 : TypeCode::complex64;
  } else if constexpr (is_narrow<T> && sizeof(T) == 2) {
    return std::is_same_v<T, Half> ? TypeCode::float16 : TypeCode::bfloat16;
  } else if constexpr (is_narrow<T>) {
    return std::is_same_v<T, Float8E4M3> ? TypeCode::float8_e4m3 : TypeCode::float8_e5m2;
  } else if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == 4 ? TypeCode::float32 : TypeCode::float64;
  } else {
    constexpr int narrowest = static_cast<int>(std::is_signed_v<T> ? TypeCode::int8 : TypeCode::uint8);
    return static_cast<TypeCode>(narrowest + (sizeof(T) > 1 ? 1 : 0) + (sizeof(T) > 2 ? 1 : 0) +
                                 (sizeof(T) > 4 ? 1 : 0));
  }
}

constexpr bool is_narrow_code(TypeCode code) { return code >= TypeCode::float16 && code < TypeCode::user; }

constexpr NarrowFormat narrow_format(TypeCode code) {
  if (code <= TypeCode::bfloat16) return code == TypeCode::float16 ? Half::format() : BFloat16::format();
  return code == TypeCode::float8_e4m3 ? Float8E4M3::format() : Float8E5M2::format();
}

/// visit_number_type for all but the narrow floats, which the run-time casts treat as one case.
template <class Visitor>
auto visit_wide_type(TypeCode code, Visitor visitor) {
  switch (code) {
    case TypeCode::boolean: return visitor(bool{});
    case TypeCode::int8: return visitor(std::int8_t{});
    case TypeCode::int16: return visitor(std::int16_t{});
    case TypeCode::int32: return visitor(std::int32_t{});
    case TypeCode::int64: return visitor(std::int64_t{});
    case TypeCode::uint8: return visitor(std::uint8_t{});
    case TypeCode::uint16: return visitor(std::uint16_t{});
    case TypeCode::uint32: return visitor(std::uint32_t{});
    case TypeCode::uint64: return visitor(std::uint64_t{});
    case TypeCode::float32: return visitor(float{});
    case TypeCode::float64: return visitor(double{});
    case TypeCode::complex32: return visitor(Complex<float>{});
    default: return visitor(Complex<double>{});
  }
}

/// Calls visitor(T{}) for the built-in type T that has this code.
template <class Visitor>
auto visit_number_type(TypeCode code, Visitor visitor) {
  switch (code) {
    case TypeCode::float16: return visitor(Half{});
    case TypeCode::bfloat16: return visitor(BFloat16{});
    case TypeCode::float8_e4m3: return visitor(Float8E4M3{});
    case TypeCode::float8_e5m2: return visitor(Float8E5M2{});
    default: return visit_wide_type(code, visitor);
  }
}

struct ValuesView {
  void* data;
  Offset slot_mask;  // All ones, or 0 where one value stands for every entry (iso).
  int size;          // Bytes from one value to the next.
  TypeCode code;

  template <class T>
  [[nodiscard]] T& at(Offset slot) const {
    return static_cast<T*>(data)[slot & slot_mask];
  }
  [[nodiscard]] unsigned char* bytes(Offset slot) const {
    return static_cast<unsigned char*>(data) + (slot & slot_mask) * size;
  }
};

/// Any built-in value, held exactly. Run-time casts pass through it, so that their code grows with the number of
/// types and not with its square.
struct Number {
  enum class Kind : std::uint8_t { signed_integer, unsigned_integer, floating };
  Kind kind;
  bool was_double;  // For NarrowFormat::round.
  std::uint64_t integer;
  Complex<double> floating;

  template <class T>
  static Number of(T x) {
    if constexpr (std::is_integral_v<T>) {
      return {std::is_signed_v<T> ? Kind::signed_integer : Kind::unsigned_integer, false, cast<std::uint64_t>(x), {}};
    } else {
      return {Kind::floating, sizeof(T) > (is_complex<T> ? 8 : 4), 0, cast<Complex<double>>(x)};
    }
  }

  template <class T>
  [[nodiscard]] T as() const {
    if constexpr (is_narrow<T>) {
      return T::from_bits(rounded_to(T::format()));
    } else {
      if (kind == Kind::floating) return cast<T>(floating);
      return kind == Kind::signed_integer ? cast<T>(cast<std::int64_t>(integer)) : cast<T>(integer);
    }
  }

  [[nodiscard]] std::uint32_t rounded_to(NarrowFormat format) const {
    const double x = kind == Kind::floating         ? floating.real
                     : kind == Kind::signed_integer ? before_narrowing(cast<std::int64_t>(integer))
                                                    : before_narrowing(integer);
    return format.round(x, was_double);
  }
};

inline Number load_number(const ValuesView& values, Offset slot) {
  if (is_narrow_code(values.code)) {
    const NarrowFormat format = narrow_format(values.code);
    return Number::of(
        format.widen(format.width == 16 ? values.at<std::uint16_t>(slot) : values.at<std::uint8_t>(slot)));
  }
  return visit_wide_type(values.code, [&](auto zero) { return Number::of(values.at<decltype(zero)>(slot)); });
}

inline void store_number(const ValuesView& values, Offset slot, const Number& number) {
  if (is_narrow_code(values.code)) {
    const NarrowFormat format = narrow_format(values.code);
    const std::uint32_t code = number.rounded_to(format);
    if (format.width == 16) values.at<std::uint16_t>(slot) = static_cast<std::uint16_t>(code);
    else values.at<std::uint8_t>(slot) = static_cast<std::uint8_t>(code);
    return;
  }
  visit_wide_type(values.code, [&](auto zero) { values.at<decltype(zero)>(slot) = number.as<decltype(zero)>(); });
}

/// Apart from `load`, which is then small enough to be inlined into every loop.
template <class T>
T load_by_cast(ValuesView values, Offset slot) {
  return load_number(values, slot).as<T>();
}

template <class T>
inline T load(const ValuesView& values, Offset slot) {
  if constexpr (std::is_same_v<T, Ignored>) {
    return {};
  } else {
    if constexpr (is_number<T>) {
      if (values.code != code_of<T>()) return load_by_cast<T>(values, slot);
    }
    return values.at<T>(slot);
  }
}

template <class T>
void store(const ValuesView& values, Offset slot, const T& value) {
  if constexpr (is_number<T>) {
    if (values.code != code_of<T>()) {
      store_number(values, slot, Number::of(value));
      return;
    }
  }
  values.at<T>(slot) = value;
}

template <class Unit>
void copy_units(unsigned char* to, const unsigned char* from, int count) {
  for (int k = 0; k < count; ++k) reinterpret_cast<Unit*>(to)[k] = reinterpret_cast<const Unit*>(from)[k];
}

/// Copies one value of any type, casting between built-in ones. The source's slots may be wider than its values.
inline void copy_value(const ValuesView& to, Offset to_slot, const ValuesView& from, Offset from_slot) {
  if (to.code != from.code) {
    store_number(to, to_slot, load_number(from, from_slot));
    return;
  }
  unsigned char* target = to.bytes(to_slot);
  const unsigned char* source = from.bytes(from_slot);
  if (to.size == 4) copy_units<std::uint32_t>(target, source, 1);
  else if (to.size == 8) copy_units<std::uint64_t>(target, source, 1);
  else if (to.size == 1) *target = *source;
  else if (to.size % 4 == 0) copy_units<std::uint32_t>(target, source, to.size / 4);
  else copy_units<unsigned char>(target, source, to.size);
}

/// Whether two values of one type have the same bytes.
inline bool same_bytes(const ValuesView& x, Offset x_slot, const ValuesView& y, Offset y_slot) {
  for (int byte = 0; byte < x.size; ++byte) {
    if (x.bytes(x_slot)[byte] != y.bytes(y_slot)[byte]) return false;
  }
  return true;
}

}  // namespace rig::detail
