#include "graphblas/c/compose.hpp"

#include <fmt/core.h>

#include <bit>
#include <map>
#include <mutex>
#include <tuple>

#include "semirings/binary.hpp"

namespace rig::detail::c {
namespace {

using AnyCall = Call<Signature<bool, bool>, TakesNothing, Plus<bool>>;

const Type* intern(Type::Kind kind, const std::type_info& id, int size, int alignment, std::string text,
                   std::vector<const Type*> parts) {
  using Recipe = std::tuple<Type::Kind, const std::type_info*, int, std::string, std::vector<const Type*>>;
  static std::mutex mutex;
  static auto& types = *new std::map<Recipe, Type>;
  const std::scoped_lock lock(mutex);
  const auto [found, is_new] = types.try_emplace({kind, &id, size, std::move(text), std::move(parts)});
  if (is_new) {
    const auto& kept = std::get<std::string>(found->first);
    found->second = {kind,
                     &id,
                     size,
                     alignment,
                     TypeCode::user,
                     kept.empty() ? nullptr : kept.c_str(),
                     std::get<std::vector<const Type*>>(found->first)};
  }
  return &found->second;
}

const Type* from_source(int size, int alignment, Source source, const std::string& glue,
                        std::vector<const Type*> parts) {
  if (!source.given()) return intern(Type::Kind::host_only, typeid(Source), size, alignment, "", {});
  return intern(Type::Kind::c_source, typeid(Source), size, alignment, fmt::format("{}\n{}", source.text, glue),
                std::move(parts));
}

const Type* call_of(std::vector<const Type*> signature, const Type& extra, const Type* op) {
  return instance(type_of<AnyCall>, {instance(type_of<Signature<bool>>, std::move(signature)), &extra, op}, {op});
}

}  // namespace

const Type* instance(const Type& example, std::vector<const Type*> arguments,
                     std::initializer_list<const Type*> members) {
  // The first member derives from Builtin too, so it cannot share the address of that base.
  int size = 1;
  int alignment = 1;
  const auto round_up = [](int bytes, int unit) { return (bytes + unit - 1) / unit * unit; };
  for (const Type* member : members) {
    size = round_up(size, member->alignment) + member->size;
    alignment = std::max(alignment, member->alignment);
  }
  return intern(Type::Kind::instance, *example.id, round_up(size, alignment), alignment, "", std::move(arguments));
}

const Type* user_type(int size, Source source) {
  // Kernels keep values in registers, shared memory and their parameters.
  constexpr int kLargestOnDevice = 128;
  // The true alignment is not told, but it divides this.
  const int alignment = std::min(16, 1 << std::countr_zero(static_cast<unsigned>(size)));
  const std::string glue = fmt::format("RIG_C_TYPE({}, {}, {})", source.given() ? source.name : "", size, alignment);
  return from_source(size, alignment, size <= kLargestOnDevice ? source : Source{}, glue, {});
}

const Type* user_call(const Function& function, Source source) {
  std::vector<const Type*> signature{function.z->type, function.x->type};
  if (function.y) signature.push_back(function.y->type);
  const char* kind = function.unary != nullptr ? "UNARY" : function.binary != nullptr ? "BINARY" : "INDEX_UNARY";
  const Type* op =
      from_source(1, 1, source, fmt::format("RIG_C_{}({})", kind, source.given() ? source.name : ""), signature);
  return call_of(signature, function.positional ? type_of<TakesRowAndColumn> : type_of<TakesNothing>, op);
}

Function first_operand(const DomainPointer& domain) {
  const Type* op = instance(type_of<First<bool>>, {domain->type});
  return {.z = domain,
          .x = domain,
          .y = domain,
          .call = call_of({domain->type, domain->type, &type_of<Ignored>}, type_of<TakesNothing>, op),
          .operands_read = 1};
}

}  // namespace rig::detail::c
