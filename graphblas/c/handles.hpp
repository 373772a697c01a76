// What the C API's handles point to.
#pragma once

#include <GraphBLAS.h>
#include <fmt/core.h>

#include <atomic>
#include <mutex>

#include "graphblas/c/settings.hpp"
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
/// Its name in C. Empty for a user's type that was given none.
std::string_view c_name_of(const Domain& domain);
/// Writes that name in at most GxB_MAX_NAME_LEN bytes. The domain may be null.
void read_c_name(char* name, const DomainPointer& domain);

/// The code of a type of the caller's, where `void` stands for any user's type.
template <class T>
constexpr TypeCode code_of_item() {
  if constexpr (std::is_void_v<T>) return TypeCode::user;
  else if constexpr (std::is_same_v<T, GxB_FC32_t>) return TypeCode::complex32;
  else if constexpr (std::is_same_v<T, GxB_FC64_t>) return TypeCode::complex64;
  else return code_of<T>();
}

/// The name and the definition in C of a user's type or operator. Without both, it runs on the host.
struct Source {
  std::string name;
  std::string text;
};

using MakeFunction = Function (*)(const DomainPointer& domain);

/// What a predefined operator, monoid or semiring is made from.
struct Recipe {
  TypeCode type{};             // Of the first operand.
  MakeFunction op = nullptr;   // Of a semiring, the multiply.
  MakeFunction add = nullptr;  // For a semiring.
};

/// A function with one operand holds the thunk as its offset. Any other takes it as its second operand.
struct IndexFunction {
  Function function;
  DomainPointer thunk;
};

/// A GxB_IndexBinaryOp. The closure of a binary operator that is made of one is a copy, with the value of theta.
struct IndexBinaryFunction {
  GxB_index_binary_function pointer;
  DomainPointer result;
  std::vector<DomainPointer> operands;
  DomainPointer theta_domain;
  Bytes theta = {};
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
  global,
  select_op,
  index_binary_op,
  context
};

const char* name_of(Kind kind);

struct Handle {
  static constexpr std::uint64_t kAlive = 0x72'69'67'62'6C'61'73'43;

  std::uint64_t alive = kAlive;
  Kind kind{};
  bool predefined = false;
  std::atomic<bool> unfilled = false;  // Until it is first opened, a handle with a recipe holds nothing.
  Recipe recipe = {};
  std::string name = {};
  std::string error = {};  // Of the last call that was to change it.
};

template <Kind kOf, class Held>
struct HandleOf : Handle {
  static constexpr Kind kKind = kOf;
  Held held;
};

/// Any thread may call it.
void fill_predefined(Handle& handle);

// Between these two, `handle_of` finds a type's handle by its domain.
void enlist_type(GrB_Type type);
void delist_type(GrB_Type type);

/// A GxB_SelectOp: the index-unary operator that does its work, and what that takes as its thunk.
struct Selector {
  enum class Thunk : std::uint8_t { offset, value, zero };

  MakeFunction test;
  Thunk thunk;
};

struct Container {
  Object object;
  DomainPointer domain;
  ContainerOptions options = {};
};

struct OwnedArrays;

/// A SuiteSparse program may cast a scalar's, a vector's or a one-column matrix's handle to any of the three.
struct ContainerHandle : Handle {
  Container held;  // In the rank that it was last changed in.
  struct Casts {
    std::mutex mutex;
    std::array<std::optional<Container>, 3> by_rank;  // Copies in the other ranks, until it changes.
  } casts = {};
  /// The drop-in's copies of its entries.
  struct OnHost {
    std::shared_ptr<OwnedArrays> packed;  // What it was packed from, until it changes.
    std::mutex mutex;
    std::vector<std::shared_ptr<OwnedArrays>> snapshots;  // What iterators walk. The mutex guards it.
    bool snapshots_are_stale = false;  // They outlast a change, so that a loop may write to what it walks.
  } on_host = {};
};

template <Kind kOf>
struct ContainerHandleOf : ContainerHandle {
  static constexpr Kind kKind = kOf;
};

constexpr bool is_container(Kind kind) { return kind >= Kind::scalar && kind <= Kind::matrix; }

}  // namespace rig::detail::c

// clang-format off
// NOLINTNEXTLINE(cppcoreguidelines-special-member-functions): its base can be neither copied nor moved.
struct GB_Type_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::type, rig::detail::c::DomainPointer> {
  rig::detail::c::Source source = {};
  ~GB_Type_opaque() { rig::detail::c::delist_type(this); }
};
struct GB_UnaryOp_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::unary_op, rig::detail::c::Function> {
  rig::detail::c::Source source = {};
};
struct GB_BinaryOp_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::binary_op, rig::detail::c::Function> {
  rig::detail::c::Source source = {};
};
struct GB_IndexUnaryOp_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::index_unary_op, rig::detail::c::IndexFunction> {
  rig::detail::c::Source source = {};
};
struct GB_Monoid_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::monoid, rig::detail::c::Monoid> {
  GrB_BinaryOp op = nullptr;  // Only to be given back, since it may have been freed. So are a semiring's parts.
};
struct GB_Semiring_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::semiring, rig::detail::c::Semiring> {
  GrB_Monoid add = nullptr;
  GrB_BinaryOp add_op = nullptr;
  GrB_BinaryOp multiply = nullptr;
};
struct GB_SelectOp_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::select_op, rig::detail::c::Selector> {};
struct GB_IndexBinaryOp_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::index_binary_op, rig::detail::c::IndexBinaryFunction> {
  rig::detail::c::Source source = {};
};
struct GB_Descriptor_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::descriptor, rig::detail::c::Settings> {};
struct GB_Scalar_opaque : rig::detail::c::ContainerHandleOf<rig::detail::c::Kind::scalar> {};
struct GB_Vector_opaque : rig::detail::c::ContainerHandleOf<rig::detail::c::Kind::vector> {};
struct GB_Matrix_opaque : rig::detail::c::ContainerHandleOf<rig::detail::c::Kind::matrix> {};
struct GB_Global_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::global, rig::detail::c::Library> {};
// clang-format on

namespace rig::detail::c {

/// Whether this is the library that stands in for SuiteSparse's. The two are linked from the same objects, and each
/// defines this for itself.
extern const bool kDropIn;

/// Ends the current call with this code.
[[noreturn]] void fail(GrB_Info code, const std::string& message);

template <class T>
T* required(T* pointer, const char* what = "an argument") {
  if (pointer == nullptr) fail(GrB_NULL_POINTER, fmt::format("{} is NULL", what));
  return pointer;
}

inline bool is_usable(const Handle* handle) { return handle != nullptr && handle->alive == Handle::kAlive; }
void check_handle(const Handle* handle, Kind kind);

/// Fails with GrB_INVALID_OBJECT if it has another kind's rank, and a shape that does not fit this one.
Container& held_as(ContainerHandle& handle, Kind kind);

/// What a handle holds, once it has been checked. A container that is to change must be `Changing`.
template <class Opaque>
auto& open(Opaque* handle) {
  check_handle(handle, Opaque::kKind);
  if constexpr (is_container(Opaque::kKind)) {
    return held_as(*handle, Opaque::kKind);
  } else {
    if (handle->unfilled) fill_predefined(*handle);
    return handle->held;
  }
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
  if constexpr (is_container(Opaque::kKind)) *place = new Opaque{{{{.kind = Opaque::kKind}, std::move(held)}}};
  else *place = new Opaque{{{.kind = Opaque::kKind}, std::move(held)}};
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

}  // namespace rig::detail::c
