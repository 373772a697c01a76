// Makes at run time the Types that the typed headers make when compiling. Equal ones are one object, which lasts as
// long as the process, since loaded kernels are found by its address.
#pragma once

#include <initializer_list>
#include <string_view>

#include "graphblas/c/algebra.hpp"

namespace rig::detail::c {

/// `example`'s class template with other arguments. It derives from Builtin, and its `members` are laid out in order.
const Type* instance(const Type& example, std::vector<const Type*> arguments,
                     std::initializer_list<const Type*> members = {});

/// Where such a class has its first member.
inline int offset_of_first(const Type& member) { return member.alignment; }

/// A user's name and definition in C. Without both, whatever it is for runs on the host.
struct Source {
  const char* name = nullptr;
  const char* text = nullptr;

  [[nodiscard]] bool given() const { return name != nullptr && text != nullptr && *name != '\0' && *text != '\0'; }
};

const Type* user_type(int size, Source source);

/// The Call of a function whose domains and pointer are set.
const Type* user_call(const Function& function, Source source);

/// x -> x as a multiply, for any domain.
Function first_operand(const DomainPointer& domain);

}  // namespace rig::detail::c
