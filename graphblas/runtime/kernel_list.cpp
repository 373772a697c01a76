#include "graphblas/runtime/kernel_list.hpp"

#include <fmt/core.h>

#include <map>
#include <sstream>

#include "graphblas/runtime/spelling.hpp"

namespace rig::detail {
namespace {

constexpr std::string_view kFieldSeparator = " | ";

std::string without_namespaces(std::string name) {
  for (const std::string_view scope : {"rig::", "detail::", "experimental::", "tool::", "(anonymous namespace)::"}) {
    for (auto at = name.find(scope); at != std::string::npos; at = name.find(scope)) name.erase(at, scope.size());
  }
  return name;
}

/// Compilers name lambdas each in their own way, so here they all have one name.
std::string listed_name(const Type& type) {
  if (type.kind == Type::Kind::lambda) return "lambda";
  std::string name = without_namespaces(demangle(*type.id));
  if (type.kind != Type::Kind::instance) return name;
  std::string arguments;
  for (const Type* part : type.parts) arguments += (arguments.empty() ? "" : ", ") + listed_name(*part);
  return fmt::format("{}<{}>", name.substr(0, name.find('<')), arguments);
}

std::string listed_name(ParameterList parameters) {
  std::string names;
  for (const std::type_info* parameter : parameters) {
    const std::string passed = without_namespaces(demangle(*parameter));
    const std::size_t first = passed.find('<') + 1;
    names +=
        (names.empty() ? "" : ", ") + passed.substr(first, passed.find_last_not_of(' ', passed.size() - 2) + 1 - first);
  }
  return names;
}

std::vector<std::string> fields_of(std::string_view line) {
  std::vector<std::string> fields;
  for (;; line.remove_prefix(fields.back().size() + kFieldSeparator.size())) {
    fields.emplace_back(line.substr(0, line.find(kFieldSeparator)));
    if (fields.back().size() == line.size()) return fields;
  }
}

std::vector<TypeList> type_lists_named(std::span<const std::string> names) {
  static const auto types = [] {
    std::map<std::string, std::vector<const Type*>> by_name;
    for (const Type* type : enlisted<const Type*>()) by_name[listed_name(*type)].push_back(type);
    return by_name;
  }();
  if (names.empty()) return {TypeList{}};
  const auto found = types.find(names.back());
  if (found == types.end()) return {};
  std::vector<TypeList> lists;
  for (const TypeList& before : type_lists_named(names.first(names.size() - 1))) {
    for (const Type* type : found->second) lists.push_back(followed_by(before, *type));
  }
  return lists;
}

}  // namespace

std::string list_line(const UntypedKernel& kernel, const TypeList& types) {
  std::string line =
      fmt::format("{1}{0}{2} {3} {4}{0}{5}", kFieldSeparator, kernel.name, static_cast<int>(kernel.driver),
                  kernel.threads, kernel.resident_blocks, listed_name(kernel.parameters));
  for (const Type* type : types) {
    if (type != nullptr) line.append(kFieldSeparator).append(listed_name(*type));
  }
  return line;
}

std::vector<KernelSource> sources_of_line(const std::string& line) {
  const std::vector<std::string> fields = fields_of(line);
  const auto& known = enlisted<ParameterList>();
  const auto parameters = std::ranges::find(known, fields.at(2), [](ParameterList each) { return listed_name(each); });
  if (parameters == known.end()) return {};
  int driver = 0;
  int threads = 0;
  int resident_blocks = 0;
  std::istringstream(fields[1]) >> driver >> threads >> resident_blocks;
  const UntypedKernel kernel{fields[0], static_cast<Driver>(driver), threads, resident_blocks, *parameters};
  std::vector<KernelSource> sources;
  for (const TypeList& types : type_lists_named(std::span(fields).subspan(3)))
    sources.push_back(generate_source(kernel, types));
  return sources;
}

}  // namespace rig::detail
