// What the C API's handles point to, and how a call turns its failures into codes.
#pragma once

#include <GraphBLAS.h>
#include <fmt/core.h>

#include "graphblas/core/object.hpp"
#include "graphblas/dynamic/algebra.hpp"

namespace rig::detail::c {

using dynamic::builtin_domain;
using dynamic::Bytes;
using dynamic::Domain;
using dynamic::DomainPointer;
using dynamic::Function;
using dynamic::Monoid;
using dynamic::Semiring;

GrB_Type_Code type_code(const Domain& domain);
/// The GrB_NAME of its GrB_Type.
std::string type_name(const Domain& domain);

/// A function with one operand holds the thunk as its offset. Any other takes it as its second operand.
struct IndexFunction {
  Function function;
  DomainPointer thunk;
};

enum class Kind : std::uint8_t {
  type,
  unary_op,
  binary_op,
  index_unary_op,
  monoid,
  semiring,
  descriptor,
  scalar,
  vector,
  matrix,
  global
};

const char* name_of(Kind kind);

struct Handle {
  static constexpr std::uint64_t kAlive = 0x72'69'67'62'6C'61'73'43;

  std::uint64_t alive = kAlive;
  Kind kind{};
  bool predefined = false;
  std::string name = {};
  std::string error = {};  // Of the last call that was to change it.
};

template <Kind kOf, class Held>
struct HandleOf : Handle {
  static constexpr Kind kKind = kOf;
  Held held;
};

struct Settings {
  bool replace = false;
  bool complement = false;
  bool structural = false;
  bool transpose_first = false;
  bool transpose_second = false;
};

struct Container {
  Object object;
  DomainPointer domain;
  GrB_Orientation hint = GrB_ROWMAJOR;  // Only ever read back.
};

struct Library {
  GrB_Mode mode = GrB_NONBLOCKING;
  GrB_Orientation hint = GrB_ROWMAJOR;
};

}  // namespace rig::detail::c

// clang-format off
struct GrB_Type_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::type, rig::detail::c::DomainPointer> {};
struct GrB_UnaryOp_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::unary_op, rig::detail::c::Function> {};
struct GrB_BinaryOp_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::binary_op, rig::detail::c::Function> {};
struct GrB_IndexUnaryOp_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::index_unary_op, rig::detail::c::IndexFunction> {};
struct GrB_Monoid_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::monoid, rig::detail::c::Monoid> {};
struct GrB_Semiring_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::semiring, rig::detail::c::Semiring> {};
struct GrB_Descriptor_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::descriptor, rig::detail::c::Settings> {};
struct GrB_Scalar_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::scalar, rig::detail::c::Container> {};
struct GrB_Vector_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::vector, rig::detail::c::Container> {};
struct GrB_Matrix_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::matrix, rig::detail::c::Container> {};
struct GrB_Global_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::global, rig::detail::c::Library> {};
// clang-format on

namespace rig::detail::c {

/// Ends the current call with this code.
[[noreturn]] void fail(GrB_Info code, const std::string& message);

template <class T>
T* required(T* pointer, const char* what = "an argument") {
  if (pointer == nullptr) fail(GrB_NULL_POINTER, fmt::format("{} is NULL", what));
  return pointer;
}

void check_handle(const Handle* handle, Kind kind);

/// What a handle holds, once it has been checked.
template <class Opaque>
auto& open(Opaque* handle) {
  check_handle(handle, Opaque::kKind);
  return handle->held;
}

/// Null for a null handle.
template <class Opaque>
auto* open_optional(Opaque* handle) {
  return handle == nullptr ? nullptr : &open(handle);
}

/// Checks where a new handle is to go, and leaves NULL there for the case that making it fails.
template <class Opaque>
void reset(Opaque** place) {
  *required(place, "the place for the new object") = nullptr;
}

template <class Opaque>
void create(Opaque** place, decltype(Opaque::held) held) {
  *place = new Opaque{{{.kind = Opaque::kKind}, std::move(held)}};
}

template <class Pointer>
[[gnu::noinline]] Pointer predefine(const char* name, decltype(std::remove_pointer_t<Pointer>::held) held) {
  Pointer handle = nullptr;
  create(&handle, std::move(held));
  handle->predefined = true;
  handle->name = name;
  return handle;
}

/// The context of every object. Fails before GrB_init.
const Context& context();
/// What GrB_init gets it from. Tests put their own back end here.
Context (*&context_maker())();

/// One call of the C API. `output` may be null or invalid; otherwise it gets the message of a failure.
struct Entry {
  const char* function;
  Handle* output = nullptr;

  template <class Body>
  [[nodiscard]] GrB_Info run(const Body& body) const noexcept try {
    begin();
    if constexpr (std::is_void_v<decltype(body())>) {
      body();
      end();
      return GrB_SUCCESS;
    } else {
      return body();
    }
  } catch (...) {
    return report();
  }

 private:
  void begin() const;
  void end() const;
  [[nodiscard]] GrB_Info report() const noexcept;
};

}  // namespace rig::detail::c

/// The body of a function of the C API.
#define RIG_ENTRY_POINT(output, ...) return rig::detail::c::Entry{__func__, output}.run([&] { return __VA_ARGS__; })
