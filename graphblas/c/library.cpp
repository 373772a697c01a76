#include "graphblas/c/library.hpp"

#include <optional>

#include "graphblas/errors.hpp"

namespace rig::detail::c {
namespace {

struct Failure : std::runtime_error {
  Failure(GrB_Info info, const std::string& message) : std::runtime_error(message), code(info) {}
  GrB_Info code;
};

/// Never destroyed, as the shared contexts are not.
std::optional<Context>& started() {
  static auto& context = *new std::optional<Context>;
  return context;
}

/// Of this thread's last failed call that had no object to leave it with. The drop-in gives it for a null handle.
std::string& error_without_object() {
  thread_local std::string message;
  return message;
}

GrB_Info info_of(const std::exception& error) {
  if (const auto* failure = dynamic_cast<const Failure*>(&error)) return failure->code;
  if (dynamic_cast<const DimensionMismatch*>(&error) != nullptr) return GrB_DIMENSION_MISMATCH;
  if (dynamic_cast<const IndexOutOfBounds*>(&error) != nullptr) return GrB_INDEX_OUT_OF_BOUNDS;
  if (dynamic_cast<const dynamic::DomainMismatch*>(&error) != nullptr) return GrB_DOMAIN_MISMATCH;
  if (dynamic_cast<const InvalidValue*>(&error) != nullptr) return GrB_INVALID_VALUE;
  if (dynamic_cast<const CompileError*>(&error) != nullptr) return GrB_INVALID_OBJECT;
  const bool no_room = dynamic_cast<const OutOfMemory*>(&error) != nullptr ||
                       dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
                       dynamic_cast<const std::length_error*>(&error) != nullptr;
  return no_room ? GrB_OUT_OF_MEMORY : GrB_PANIC;
}

}  // namespace

bool may_stand_for(const Handle& handle, Kind kind) {
  return handle.kind == kind || (kDropIn && is_container(handle.kind) && is_container(kind));
}

void wait(Handle* handle, Kind kind, GrB_WaitMode mode) {
  check_handle(handle, kind);
  if (mode != GrB_COMPLETE && mode != GrB_MATERIALIZE)
    fail(GrB_INVALID_VALUE, "the mode is neither GrB_COMPLETE nor GrB_MATERIALIZE");
  if (is_container(kind)) static_cast<ContainerHandle*>(handle)->held.object.wait();
}

/// Programs print the message whatever the code, so there always is one.
GrB_Info read_error(const char* function, const char** message, const Handle* handle, Kind kind) {
  if (message != nullptr) *message = "";
  if (kDropIn && handle == nullptr && message != nullptr && started()) {
    *message = error_without_object().c_str();
    return GrB_NULL_POINTER;
  }
  return Entry{function}.run([&] {
    check_handle(handle, kind);
    *required(message) = handle->error.c_str();
  });
}

void set_started(bool on) {
  if (!on) started().reset();
  else if (!started()) started() = context_maker()();
}

GrB_Info start(GrB_Mode mode, const Allocator& allocator) try {
  const bool gpu_mode = kDropIn && (mode == GxB_BLOCKING_GPU || mode == GxB_NONBLOCKING_GPU);
  if (started() || (mode != GrB_BLOCKING && mode != GrB_NONBLOCKING && !gpu_mode)) return GrB_INVALID_VALUE;
  if (allocator.malloc == nullptr || allocator.free == nullptr) return GrB_NULL_POINTER;
  set_started(true);
  GrB_GLOBAL->held = {.mode = mode, .allocator = allocator};
  return GrB_SUCCESS;
} catch (const std::exception& error) {
  return info_of(error);
}

const char* name_of(Kind kind) {
#define RIG_NAME_OF(kind) #kind,
  static constexpr std::array kNames{RIG_EACH_OBJECT(RIG_NAME_OF) "GrB_Global", "GxB_SelectOp", "GxB_IndexBinaryOp",
                                     "GxB_Context"};
  return kNames.at(static_cast<std::size_t>(kind));
}

void fail(GrB_Info code, const std::string& message) { throw Failure(code, message); }

void check_handle(const Handle* handle, Kind kind) {
  if (handle == nullptr) fail(GrB_NULL_POINTER, fmt::format("a {} is NULL", name_of(kind)));
  if (!is_usable(handle))
    fail(GrB_UNINITIALIZED_OBJECT, fmt::format("a {} was never made, or has been freed", name_of(kind)));
  if (!may_stand_for(*handle, kind))
    fail(GrB_INVALID_OBJECT, fmt::format("a {} was cast to a {}", name_of(handle->kind), name_of(kind)));
}

const Context& context() {
  if (!started()) fail(GrB_PANIC, "GrB_init has not been called");
  return *started();
}

Context (*&context_maker())() {
  static Context (*maker)() = [] { return Context(); };
  return maker;
}

void Entry::begin() const {
  context();
  if (is_usable(output_) && !output_->error.empty()) output_->error.clear();
}

void Entry::end() const {
  if (output_ != nullptr && GrB_GLOBAL->held.blocking()) context().synchronize();
}

GrB_Info Entry::report() const noexcept try { throw; } catch (const std::exception& error) {
  std::string& message = is_usable(output_) && !output_->predefined ? output_->error : error_without_object();
  try {
    message = fmt::format("{}: {}", function_, error.what());
  } catch (const std::bad_alloc&) {
    message.clear();
  }
  return info_of(error);
} catch (...) {
  return GrB_PANIC;
}

}  // namespace rig::detail::c

using namespace rig::detail::c;

namespace {
const GrB_Index kAll = 0;
GB_Global_opaque global{{{.kind = Kind::global, .predefined = true, .name = "rigblas"}, {}}};
}  // namespace

const GrB_Index* GrB_ALL = &kAll;
// A program that was linked with SuiteSparse has its copy of this in memory that cannot be written.
constinit GrB_Global GrB_GLOBAL = &global;

GrB_Info GrB_init(GrB_Mode mode) { return start(mode, {}); }

GrB_Info GrB_finalize() try {
  // SuiteSparse goes on working, and cannot be started again. Its programs count on both.
  if (const auto ended = kDropIn ? started() : std::exchange(started(), std::nullopt)) ended->release_memory();
  return GrB_SUCCESS;
} catch (const std::exception& error) {
  return info_of(error);
}

GrB_Info GrB_getVersion(unsigned* version, unsigned* subversion) {
  if (version != nullptr) *version = GRB_VERSION;
  if (subversion != nullptr) *subversion = GRB_SUBVERSION;
  return GrB_SUCCESS;
}

RIG_EACH_OBJECT(RIG_DEFINE_OBJECT)
RIG_DEFINE_OBJECT(GxB_IndexBinaryOp)
