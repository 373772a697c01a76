// One call of the C API: what it does to its output, and how it turns its failures into codes.
#pragma once

#include <exception>

#include "graphblas/c/handles.hpp"

namespace rig::detail::c {

/// While it lives, what is done to a container under this kind is done to the container itself, and not to a cast.
/// It ignores a handle that is null, invalid or no container's.
class Changing {
 public:
  Changing(Handle* handle, Kind kind);
  template <class Opaque>
  explicit Changing(Opaque* handle) : Changing(handle, Opaque::kKind) {}
  Changing(const Changing&) = delete;
  Changing(Changing&&) = delete;
  Changing& operator=(const Changing&) = delete;
  Changing& operator=(Changing&&) = delete;
  ~Changing();

 private:
  ContainerHandle* handle_ = nullptr;
  int exceptions_ = std::uncaught_exceptions();
};

/// One call of the C API. `output` may be null or invalid; otherwise it is `Changing`, and gets the
/// message of a failure.
class Entry {
 public:
  explicit Entry(const char* function, std::nullptr_t /*output*/ = nullptr) : function_(function) {}
  /// For a handle that gets the message, but whose entries stay as they are.
  Entry(const char* function, Handle* subject) : function_(function), output_(subject) {}
  template <class Opaque>
  Entry(const char* function, Opaque* output) : function_(function), output_(output), kind_(Opaque::kKind) {}

  template <class Body>
  [[nodiscard]] GrB_Info run(const Body& body) const noexcept try {
    begin();
    const Changing changing(output_, kind_);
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

  const char* function_;
  Handle* output_ = nullptr;
  Kind kind_{};
};

}  // namespace rig::detail::c

/// The body of a function of the C API.
#define RIG_ENTRY_POINT(output, ...) return rig::detail::c::Entry{__func__, output}.run([&] { return __VA_ARGS__; })
