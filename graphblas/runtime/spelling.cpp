// A user's struct is declared in its true namespace, inside one more of our own. That inner scope hides the bare math
// functions (kernels/cuda/user_scope.hpp), and stands in for the using-declarations that the user's file may have.
// A function or class around the struct becomes a namespace, so that its neighbours are found as they are on the host.
#include "graphblas/runtime/spelling.hpp"

#include <cxxabi.h>
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>
#include <string_view>

namespace rig::detail {
namespace {

/// The pieces of a qualified name between the `::` that no bracket encloses.
std::vector<std::string> split_scopes(std::string_view name) {
  std::vector<std::string> pieces(1);
  int depth = 0;
  for (std::size_t k = 0; k < name.size(); ++k) {
    if (std::string_view("<({[").find(name[k]) != std::string_view::npos) ++depth;
    if (std::string_view(">)}]").find(name[k]) != std::string_view::npos) --depth;
    if (depth <= 0 && name.substr(k, 2) == "::") {
      pieces.emplace_back();
      ++k;
    } else {
      pieces.back() += name[k];
    }
  }
  return pieces;
}

std::string namespace_for(std::string scope) {
  const auto foreign = [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; };
  if (scope != "main" && std::ranges::none_of(scope, foreign)) return scope;
  std::ranges::replace_if(scope, foreign, '_');
  return "rig_in_" + scope;
}

/// A program and the library each have their own description of a type, and a source must not depend on which it got.
bool is_same_type(const Type* x, const Type* y) {
  if (x->kind == Type::Kind::c_source) return x == y;
  return x->kind == y->kind && *x->id == *y->id && std::ranges::equal(x->parts, y->parts, is_same_type);
}

}  // namespace

std::string demangle(const std::type_info& id) {
  const std::unique_ptr<char, void (*)(void*)> name(abi::__cxa_demangle(id.name(), nullptr, nullptr, nullptr),
                                                    std::free);
  return name ? name.get() : id.name();
}

std::string Speller::spell(const Type& type) {
  for (const auto& [known, name] : names_) {
    if (is_same_type(known, &type)) return name;
  }
  std::string arguments;
  for (const Type* part : type.parts) arguments += (arguments.empty() ? "" : ", ") + spell(*part);

  std::string name;
  if (type.kind == Type::Kind::c_source) {
    name = define_from_c(type);
  } else if (type.text != nullptr) {
    name = define(type);
  } else {
    name = demangle(*type.id);
    if (type.kind == Type::Kind::instance) name = fmt::format("{}<{}>", name.substr(0, name.find('<')), arguments);
  }
  if (type.code == TypeCode::user) {
    definitions_ += fmt::format(
        "static_assert(sizeof({0}) == {1} && alignof({0}) == {2}, \"a type's layout differs between host and GPU\");\n",
        name, type.size, type.alignment);
  }
  return names_[&type] = name;
}

std::string Speller::define(const Type& type) {
  const bool lambda = type.kind == Type::Kind::lambda;
  std::vector<std::string> scopes = split_scopes(demangle(*type.id));
  const std::string name = lambda ? fmt::format("rig_lambda_{}", names_.size()) : scopes.back();
  scopes.pop_back();

  std::string qualified;
  for (const std::string& scope : scopes) {
    qualified += "::" + namespace_for(scope);
    definitions_ +=
        fmt::format("{}namespace {} {{\n", scope == "(anonymous namespace)" ? "inline " : "", namespace_for(scope));
  }
  qualified += "::" + name;

  const std::string members =
      lambda ? fmt::format("template <class... A> auto operator()(const A&... a) const {{ return ([]{})(a...); }}",
                           type.text)
             : type.text;
  definitions_ += fmt::format(
      "namespace rig_scope_{0} {{\nRIG_HIDE_BARE_MATH\n{1}#line 1 \"{2}\"\nstruct {3} {{ {4} }};\n#line 1 "
      "\"kernel\"\n}}\n"
      "using rig_scope_{0}::{3};\n{5}\n",
      names_.size(), short_names(name), lambda ? "RIG_LAMBDA" : name, name, members, std::string(scopes.size(), '}'));
  user_text_ +=
      lambda ? fmt::format("RIG_LAMBDA({})\n", type.text) : fmt::format("RIG_STRUCT({}, {})\n", name, type.text);
  if (!lambda) structs_.emplace(name, qualified);
  return qualified;
}

/// The text gets a namespace of its own, in which it sees the names that its parts' texts declare.
std::string Speller::define_from_c(const Type& type) {
  const std::string scope = fmt::format("rig_scope_{}", names_.size());
  std::string parts;
  for (std::size_t k = 0; k < type.parts.size(); ++k) {
    const std::string part = spell(*type.parts[k]);
    parts += fmt::format("using rig_part{} = {};\n", k, part);
    if (type.parts[k]->kind == Type::Kind::c_source)
      parts += fmt::format("using namespace {};\n", part.substr(0, part.rfind("::")));
  }
  definitions_ += fmt::format("namespace rig_c::{} {{\n{}#line 1 \"C text\"\n{}\n#line 1 \"kernel\"\n}}\n", scope,
                              parts, type.text);
  user_text_ += fmt::format("{}\n", type.text);
  has_c_source_ = true;
  return fmt::format("::rig_c::{}::rig_defined", scope);
}

std::string Speller::short_names(const std::string& defined) const {
  std::string declarations;
  for (const auto& [name, qualified] : structs_) {
    if (name != defined && structs_.count(name) == 1) declarations += fmt::format("using {};\n", qualified);
  }
  for (const std::string name :
       {"Index", "Position", "Ignored", "Complex", "Half", "BFloat16", "Float8E4M3", "Float8E5M2"}) {
    if (name != defined && !structs_.contains(name)) declarations += fmt::format("using ::rig::{};\n", name);
  }
  return declarations;
}

}  // namespace rig::detail
