// SuiteSparse's options. Each is defined once, here, and every spelling of get and set looks it up.
#pragma once

#include "graphblas/c/options.hpp"

namespace rig::detail::c {

/// What an option's value is. The last three are arrays: of 3 int32_t, of GxB_NBITMAP_SWITCH doubles, and of 64
/// int64_t.
enum class Form : std::uint8_t { integer, flag, real, text, function, version, switches, pool };

/// The first three forms have a number. What the others point to lasts until the option is set.
struct OptionValue {
  OptionValue(double value) : number(value) {}
  OptionValue(const void* value) : pointer(value) {}

  [[nodiscard]] std::int32_t integer() const { return static_cast<std::int32_t>(number); }

  double number = 0;
  const void* pointer = nullptr;
};

struct Option {
  int field;
  Form form;
  OptionValue (*get)(Handle& handle);
  void (*set)(Handle& handle, OptionValue value) = nullptr;  // Null if it can only be read.
};

/// Null if an object of that kind has none such.
const Option* find_option(Kind kind, int field);

/// The sparsity status: the layout that SuiteSparse would have, as far as the count of entries tells.
int reported_layout(const ContainerHandle& handle);

struct ContextSettings {
  int threads = 0;   // 0 for as many as OpenMP has.
  double chunk = 0;  // 0 for the default.
  int gpu = -1;
};

struct PrintSettings {
  int (*print)(const char* format, ...) = nullptr;
  int (*flush)() = nullptr;
  bool one_based = false;
};
PrintSettings& print_settings();

}  // namespace rig::detail::c

struct GB_Context_opaque : rig::detail::c::HandleOf<rig::detail::c::Kind::context, rig::detail::c::ContextSettings> {};
