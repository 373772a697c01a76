#include "graphblas/runtime/kernel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "graphblas/core/operator.hpp"
#include "graphblas/runtime/embedded.hpp"
#include "graphblas/runtime/kernel_list.hpp"
#include "graphblas/runtime/spelling.hpp"

namespace rig::detail {
namespace {

const EmbeddedHeader* find_header(std::string_view path) {
  const auto headers = embedded_headers();
  const auto found = std::ranges::find(headers, path, &EmbeddedHeader::path);
  return found == headers.end() ? nullptr : &*found;
}

/// Pastes headers in, each once, so that the text alone decides what is compiled and can be the cache's key.
/// A standard header is replaced by its stand-in from kernels/cuda/prelude.
class Includer {
 public:
  void include(const std::string& path) {
    if (!seen_.insert(path).second) return;
    const EmbeddedHeader* header = find_header(path);
    if (header == nullptr) throw std::logic_error(fmt::format("a kernel includes {}, which is not embedded", path));
    text_ += fmt::format("#line 1 \"{}\"\n", path);
    std::string_view rest = header->text;
    for (int number = 2; !rest.empty(); ++number) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(rest.size(), line.size() + 1));
      if (line.starts_with(kInclude)) {
        include_named(line.substr(kInclude.size()));
        text_ += fmt::format("#line {} \"{}\"\n", number, path);
      } else {
        text_.append(line == "#pragma once" ? "" : line).push_back('\n');
      }
    }
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  static constexpr std::string_view kInclude = "#include ";

  void include_named(std::string_view quoted) {
    const std::string name(quoted.substr(1, quoted.find_first_of("\">", 1) - 1));
    include(quoted.front() == '<' ? fmt::format("kernels/cuda/prelude/{}.hpp", name) : name);
  }

  std::set<std::string> seen_;
  std::string text_;
};

/// A qualified name with another separator.
std::string joined_by(char separator, std::string_view name) {
  std::string joined(name);
  for (auto at = joined.find("::"); at != std::string::npos; at = joined.find("::"))
    joined.replace(at, 2, 1, separator);
  return joined;
}

std::string header_of(std::string_view function) {
  const std::string stem = joined_by('/', function.substr(0, function.rfind("::")));
  const std::string portable = fmt::format("kernels/portable/{}.hpp", stem);
  return find_header(portable) != nullptr ? portable : fmt::format("kernels/cuda/{}.hpp", stem);
}

/// `state` spells the type that a parameter Operator stands for.
std::string entry_point(const UntypedKernel& kernel, const std::string& entry, const std::string& function,
                        const std::string& state) {
  const bool has_result = kernel.driver == Driver::mark || kernel.driver == Driver::tally;
  std::string parameters;
  std::string passed;
  std::string arguments;
  for (std::size_t k = 0; k < kernel.parameters.size(); ++k) {
    const std::string type =
        *kernel.parameters[k] == typeid(Passed<Operator>) ? state : demangle(*kernel.parameters[k]);
    const bool is_result = has_result && k + 1 == kernel.parameters.size();
    parameters +=
        fmt::format("{}RIG_PARAMETER {} {}", k > 0 ? ", " : "", type, is_result ? "result" : fmt::format("a{}", k));
    if (is_result) break;
    passed += ", " + type;
    arguments += k == 0 && kernel.driver != Driver::none ? "item" : fmt::format("{}a{}", k > 0 ? ", " : "", k);
  }
  std::string body = fmt::format("{}({})", function, arguments);
  const auto driven = [&](std::string_view driver) {
    return fmt::format("rig::detail::{}(a0, {}[&](rig::detail::Offset item) {{ return {}; }})", driver,
                       has_result ? "result, " : "", body);
  };
  switch (kernel.driver) {
    case Driver::none: break;
    case Driver::for_each: body = driven("drive_for_each"); break;
    case Driver::mark: body = driven("drive_mark"); break;
    case Driver::tally: body = driven("drive_tally"); break;
  }
  return fmt::format(
      "static_assert(rig::detail::takes<decltype(&{}){}>, \"the host declares other parameters for {}\");\n"
      "RIG_ENTRY({}, {}) {}({}) {{ {}; }}\n",
      function, passed, kernel.name, kernel.threads, kernel.resident_blocks, entry, parameters, body);
}

}  // namespace

KernelSource generate_source(const UntypedKernel& kernel, const TypeList& types) {
  const std::string header = header_of(kernel.name);

  Speller speller;
  std::string template_arguments;
  for (const Type* type : types) {
    if (type != nullptr) template_arguments += (template_arguments.empty() ? "" : ", ") + speller.spell(*type);
  }
  std::string function = fmt::format("rig::detail::{}", kernel.name);
  if (!template_arguments.empty()) function += fmt::format("<{}>", template_arguments);

  Includer includer;
  includer.include("kernels/cuda/drivers.hpp");
  if (!template_arguments.empty()) includer.include("kernels/cuda/user_scope.hpp");
  includer.include(header);
  // Few operators use these two, and no other kernel pays for them.
  if (speller.definitions().find("::rig::detail::numpy::") != std::string::npos)
    includer.include("semirings/numpy.hpp");
  if (speller.definitions().find("rig::detail::suitesparse::") != std::string::npos)
    includer.include("semirings/suitesparse.hpp");
  if (speller.has_c_source()) includer.include("kernels/cuda/c_scope.hpp");

  const std::string state = types[0] != nullptr ? speller.spell(*types[0]) : "";
  const std::string entry = "rig_" + joined_by('_', kernel.name);
  return {entry,
          fmt::format("{}#line 1 \"kernel\"\n{}{}", includer.text(), speller.definitions(),
                      entry_point(kernel, entry, function, state)),
          speller.user_text(), header, list_line(kernel, types)};
}

std::size_t fingerprint(std::span<const Type* const> types) {
  constexpr std::size_t kMultiplier = 0x9e3779b97f4a7c15U;
  std::size_t hash = 0;
  const auto add = [&](std::size_t part) { hash = (hash + part + 1) * kMultiplier; };
  for (const Type* type : types) {
    if (type == nullptr) continue;
    add(type->id->hash_code());
    if (type->text != nullptr) add(std::hash<std::string_view>{}(type->text));
    add(fingerprint(type->parts));
  }
  return hash;
}

bool has_user_code(const Type& type) {
  return type.kind == Type::Kind::host_only || type.text != nullptr ||
         std::ranges::any_of(type.parts, [](const Type* part) { return has_user_code(*part); });
}

bool needs_host(const Type& type) {
  return type.kind == Type::Kind::host_only ||
         std::ranges::any_of(type.parts, [](const Type* part) { return needs_host(*part); });
}

}  // namespace rig::detail
