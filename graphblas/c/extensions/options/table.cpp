#include "graphblas/c/extensions/options/table.hpp"

#include <omp.h>

namespace rig::detail::c {
namespace {

using Value = OptionValue;

// Options of several kinds.

GrB_Orientation orientation_in(Value format) {
  if (format.integer() != GxB_BY_ROW && format.integer() != GxB_BY_COL)
    fail(GrB_INVALID_VALUE, fmt::format("the format is GxB_BY_ROW or GxB_BY_COL, not {}", format.integer()));
  return format.integer() == GxB_BY_COL ? GrB_COLMAJOR : GrB_ROWMAJOR;
}

Value format_of(GrB_Orientation hint) { return hint == GrB_COLMAJOR ? GxB_BY_COL : GxB_BY_ROW; }

/// Keeps whatever it is given, in a member of what `kOwner` returns.
template <auto kOwner, auto kMember>
constexpr Option kept(int field, Form form) {
  return {field, form, [](Handle& of) { return Value(kOwner(of, false).*kMember); },
          [](Handle& of, Value value) {
            auto& member = kOwner(of, true).*kMember;
            member = static_cast<std::remove_reference_t<decltype(member)>>(value.number);
          }};
}

// Containers.

ContainerHandle& container(Handle& handle) { return static_cast<ContainerHandle&>(handle); }

ContainerOptions& container_options(Handle& handle, bool changing) {
  if (changing) container(handle).casts.by_rank = {};  // They have copies of the options.
  return container(handle).held.options;
}

constexpr std::array kContainerOptions{
    Option{GxB_FORMAT, Form::integer, [](Handle& of) { return format_of(orientation_of(container(of))); },
           [](Handle& of, Value format) { set_orientation(container(of), orientation_in(format)); }},
    Option{GxB_SPARSITY_STATUS, Form::integer, [](Handle& of) { return Value(reported_layout(container(of))); }},
    Option{GxB_IS_HYPER, Form::flag,
           [](Handle& of) { return Value(reported_layout(container(of)) == GxB_HYPERSPARSE ? 1 : 0); }},
    Option{GxB_SPARSITY_CONTROL, Form::integer,
           [](Handle& of) { return Value(container_options(of, false).sparsity_control); },
           [](Handle& of, Value control) {
             const int layouts = control.integer() & GxB_ANY_SPARSITY;
             container_options(of, true).sparsity_control = layouts == 0 ? GxB_AUTO_SPARSITY : layouts;
           }},
    kept<container_options, &ContainerOptions::hyper_switch>(GxB_HYPER_SWITCH, Form::real),
    kept<container_options, &ContainerOptions::bitmap_switch>(GxB_BITMAP_SWITCH, Form::real),
    kept<container_options, &ContainerOptions::hyper_hash>(GxB_HYPER_HASH, Form::flag),
    Option{GxB_JIT_C_NAME, Form::text, [](Handle& of) { return Value(container(of).held.domain->c_name.c_str()); }}};

// Descriptors.

Settings& descriptor(Handle& handle, bool changing) {
  auto& own = static_cast<GB_Descriptor_opaque&>(handle);
  return changing ? settings_to_change(own) : own.held;
}

template <int kField>
constexpr Option kStandardSetting{
    kField, Form::integer, [](Handle& of) { return Value(standard_setting(descriptor(of, false), kField)); },
    [](Handle& of, Value value) { set_standard_setting(descriptor(of, true), value.integer(), kField); }};

void set_method(Handle& of, Value value) {
  const int method = value.integer();
  if (method != GxB_DEFAULT && method != GxB_AxB_GUSTAVSON && (method < GxB_AxB_DOT || method > GxB_AxB_SAXPY))
    fail(GrB_INVALID_VALUE, fmt::format("{} is no value for GxB_AxB_METHOD", method));
  descriptor(of, true).method = method;
}

constexpr std::array kDescriptorOptions{
    kStandardSetting<GrB_OUTP>,
    kStandardSetting<GrB_MASK>,
    kStandardSetting<GrB_INP0>,
    kStandardSetting<GrB_INP1>,
    Option{GxB_AxB_METHOD, Form::integer, [](Handle& of) { return Value(descriptor(of, false).method); }, set_method},
    kept<descriptor, &Settings::sort>(GxB_SORT, Form::integer),
    kept<descriptor, &Settings::compression>(GxB_COMPRESSION, Form::integer),
    Option{GxB_IMPORT, Form::integer,
           [](Handle& of) { return Value(descriptor(of, false).secure_import ? GxB_SECURE_IMPORT : GxB_DEFAULT); },
           [](Handle& of, Value value) { descriptor(of, true).secure_import = value.integer() != GxB_DEFAULT; }}};

// Contexts. The library has these too, and they are those of GxB_CONTEXT_WORLD.

ContextSettings& context_settings(Handle& handle) {
  return handle.kind == Kind::context ? static_cast<GB_Context_opaque&>(handle).held : GxB_CONTEXT_WORLD->held;
}

constexpr std::array kContextOptions{
    Option{GxB_NTHREADS, Form::integer,
           [](Handle& of) {
             return Value(context_settings(of).threads > 0 ? context_settings(of).threads : omp_get_max_threads());
           },
           [](Handle& of, Value threads) { context_settings(of).threads = std::max(threads.integer(), 1); }},
    Option{GxB_CHUNK, Form::real,
           [](Handle& of) { return Value(context_settings(of).chunk >= 1 ? context_settings(of).chunk : 65536); },
           [](Handle& of, Value chunk) { context_settings(of).chunk = chunk.number; }},
    Option{GxB_GPU_ID, Form::integer, [](Handle& of) { return Value(context_settings(of).gpu); },
           [](Handle& of, Value gpu) { context_settings(of).gpu = std::max(gpu.integer(), -1); }}};

// The library.

struct Remembered {
  bool burble = false;
  bool use_cmake = false;
  int jit_control = GxB_JIT_ON;
  double hyper_hash = 1024;
};

Remembered& remembered(Handle& /*library*/, bool /*changing*/) {
  static Remembered options;
  return options;
}

Library& library() { return GrB_GLOBAL->held; }
ContainerOptions& defaults(Handle& /*library*/, bool /*changing*/) { return library().options; }
PrintSettings& printing(Handle& /*library*/, bool /*changing*/) { return print_settings(); }

template <int kField>
std::string& jit_text() {
  static auto& text = *new std::string;
  return text;
}

template <int kField>
constexpr Option kJitText{
    kField, Form::text, [](Handle&) { return Value(jit_text<kField>().c_str()); },
    [](Handle&, Value text) { jit_text<kField>() = static_cast<const char*>(required(text.pointer)); }};

template <auto kMember>
constexpr Option printing_function(int field) {
  return {field, Form::function,
          [](Handle&) -> Value { return reinterpret_cast<const void*>(print_settings().*kMember); },
          [](Handle&, Value value) {
            auto& function = print_settings().*kMember;
            function = reinterpret_cast<std::remove_reference_t<decltype(function)>>(const_cast<void*>(value.pointer));
          }};
}

template <auto kMember>
Value allocator_function(Handle& /*library*/) {
  return reinterpret_cast<const void*>(library().allocator.*kMember);
}

template <std::int32_t... kNumbers>
Value version(Handle& /*library*/) {
  static constexpr std::array kVersion{kNumbers...};
  return kVersion.data();
}

template <int kNumber>
Value number(Handle& /*library*/) {
  return kNumber;
}

/// Null restores the defaults. SuiteSparse keeps them as floats.
void set_bitmap_switches(Handle& /*library*/, Value value) {
  const double* switches =
      value.pointer == nullptr ? kBitmapSwitches.data() : static_cast<const double*>(value.pointer);
  for (int k = 0; k < GxB_NBITMAP_SWITCH; ++k) library().bitmap_switches.at(k) = static_cast<float>(switches[k]);
}

Value about(Handle& /*library*/) {
  static const auto& text = *new std::string(fmt::format("{}This is rigblas {}.{}.{}.\n", GxB_IMPLEMENTATION_ABOUT,
                                                         RIG_VERSION_MAJOR, RIG_VERSION_MINOR, RIG_VERSION_PATCH));
  return text.c_str();
}

/// SuiteSparse has retired its pool too.
constexpr std::array<std::int64_t, 64> kNoPool{};

constexpr std::array kLibraryOptions{
    Option{GxB_MODE, Form::integer, [](Handle&) { return Value(library().mode); }},
    Option{GxB_FORMAT, Form::integer, [](Handle&) { return format_of(library().options.hint); },
           [](Handle&, Value format) { library().options.hint = orientation_in(format); }},
    kept<defaults, &ContainerOptions::hyper_switch>(GxB_HYPER_SWITCH, Form::real),
    Option{GxB_BITMAP_SWITCH, Form::switches, [](Handle&) { return Value(library().bitmap_switches.data()); },
           set_bitmap_switches},
    kept<remembered, &Remembered::hyper_hash>(GxB_HYPER_HASH, Form::real),
    Option{GxB_MEMORY_POOL, Form::pool, [](Handle&) { return Value(kNoPool.data()); }, [](Handle&, Value) {}},

    kept<remembered, &Remembered::burble>(GxB_BURBLE, Form::flag),
    kept<printing, &PrintSettings::one_based>(GxB_PRINT_1BASED, Form::flag),
    printing_function<&PrintSettings::print>(GxB_PRINTF), printing_function<&PrintSettings::flush>(GxB_FLUSH),

    Option{GxB_MALLOC_FUNCTION, Form::function, allocator_function<&Allocator::malloc>},
    Option{GxB_CALLOC_FUNCTION, Form::function, allocator_function<&Allocator::calloc>},
    Option{GxB_REALLOC_FUNCTION, Form::function, allocator_function<&Allocator::realloc>},
    Option{GxB_FREE_FUNCTION, Form::function, allocator_function<&Allocator::free>},

    Option{GxB_JIT_C_CONTROL, Form::integer, [](Handle& of) { return Value(remembered(of, false).jit_control); },
           [](Handle& of, Value control) {
             remembered(of, true).jit_control = std::clamp<int>(control.integer(), GxB_JIT_OFF, GxB_JIT_ON);
           }},
    kept<remembered, &Remembered::use_cmake>(GxB_JIT_USE_CMAKE, Form::flag), kJitText<GxB_JIT_C_COMPILER_NAME>,
    kJitText<GxB_JIT_C_COMPILER_FLAGS>, kJitText<GxB_JIT_C_LINKER_FLAGS>, kJitText<GxB_JIT_C_LIBRARIES>,
    kJitText<GxB_JIT_C_CMAKE_LIBS>, kJitText<GxB_JIT_C_PREFACE>, kJitText<GxB_JIT_CUDA_PREFACE>,
    kJitText<GxB_JIT_CACHE_PATH>, kJitText<GxB_JIT_ERROR_LOG>,

    // Programs check the numbers, so those are the interface's. The words are rigblas's.
    Option{GrB_LIBRARY_VER_MAJOR, Form::integer, number<GxB_IMPLEMENTATION_MAJOR>},
    Option{GrB_LIBRARY_VER_MINOR, Form::integer, number<GxB_IMPLEMENTATION_MINOR>},
    Option{GrB_LIBRARY_VER_PATCH, Form::integer, number<GxB_IMPLEMENTATION_SUB>},
    Option{GxB_LIBRARY_VERSION, Form::version,
           version<GxB_IMPLEMENTATION_MAJOR, GxB_IMPLEMENTATION_MINOR, GxB_IMPLEMENTATION_SUB>},
    Option{GxB_API_VERSION, Form::version, version<GxB_SPEC_MAJOR, GxB_SPEC_MINOR, GxB_SPEC_SUB>},
    Option{GxB_COMPILER_VERSION, Form::version, version<__GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__>},
    Option{GxB_LIBRARY_OPENMP, Form::flag, number<1>},
    Option{GrB_NAME, Form::text, [](Handle&) { return Value(GxB_IMPLEMENTATION_NAME); }},
    Option{GxB_LIBRARY_NAME, Form::text, [](Handle&) { return Value(GxB_IMPLEMENTATION_NAME); }},
    Option{GxB_LIBRARY_DATE, Form::text, [](Handle&) { return Value(GxB_IMPLEMENTATION_DATE); }},
    Option{GxB_LIBRARY_ABOUT, Form::text, about},
    Option{GxB_LIBRARY_LICENSE, Form::text, [](Handle&) { return Value(GxB_IMPLEMENTATION_LICENSE); }},
    Option{GxB_LIBRARY_URL, Form::text,
           [](Handle&) { return Value("docs/suitesparse.md, in the sources of rigblas"); }},
    Option{GxB_LIBRARY_COMPILE_DATE, Form::text, [](Handle&) { return Value("not recorded by rigblas"); }},
    Option{GxB_LIBRARY_COMPILE_TIME, Form::text, [](Handle&) { return Value("not recorded by rigblas"); }},
    Option{GxB_COMPILER_NAME, Form::text, [](Handle&) { return Value("rigblas's C++ compiler, " __VERSION__); }},
    Option{GxB_API_DATE, Form::text, [](Handle&) { return Value(GxB_SPEC_DATE); }},
    Option{GxB_API_ABOUT, Form::text, [](Handle&) { return Value(GxB_SPEC_ABOUT); }},
    Option{GxB_API_URL, Form::text, [](Handle&) { return Value("https://graphblas.org"); }}};

const Option* find_in(std::span<const Option> options, int field) {
  const auto found = std::ranges::find(options, field, &Option::field);
  return found == options.end() ? nullptr : &*found;
}

}  // namespace

const Option* find_option(Kind kind, int field) {
  if (is_container(kind)) return find_in(kContainerOptions, field);
  if (kind == Kind::descriptor) return find_in(kDescriptorOptions, field);
  const Option* option = find_in(kContextOptions, field);
  return option == nullptr && kind == Kind::global ? find_in(kLibraryOptions, field) : option;
}

PrintSettings& print_settings() {
  static PrintSettings settings;
  return settings;
}

}  // namespace rig::detail::c

const GxB_Format_Value GxB_FORMAT_DEFAULT = GxB_BY_ROW;
const double GxB_ALWAYS_HYPER = 1;
const double GxB_NEVER_HYPER = -1;
const double GxB_HYPER_DEFAULT = rig::detail::c::kHyperSwitch;
