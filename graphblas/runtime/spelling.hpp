// Spells C++ types in a kernel's source, and defines the users' own there.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "graphblas/core/type.hpp"

namespace rig::detail {

/// The name of a type, as C++ spells it.
std::string demangle(const std::type_info& id);

class Speller {
 public:
  /// The type's qualified name. What it needs is added to definitions().
  std::string spell(const Type& type);

  [[nodiscard]] const std::string& definitions() const { return definitions_; }
  /// The users' definitions as they wrote them.
  [[nodiscard]] const std::string& user_text() const { return user_text_; }
  /// Whether the definitions need kernels/cuda/c_scope.hpp.
  [[nodiscard]] bool has_c_source() const { return has_c_source_; }

 private:
  std::string define(const Type& type);
  std::string define_from_c(const Type& type);
  [[nodiscard]] std::string short_names(const std::string& defined) const;

  std::map<const Type*, std::string> names_;
  std::multimap<std::string, std::string> structs_;  // From short name to qualified name.
  std::string definitions_;
  std::string user_text_;
  bool has_c_source_ = false;
};

}  // namespace rig::detail
