#include "graphblas/dynamic/compose.hpp"

#include <cstring>
#include <map>
#include <mutex>
#include <tuple>

namespace rig::detail::dynamic {
namespace {

const Type* intern(Type::Kind kind, const std::type_info& id, Extent extent, std::string text,
                   std::vector<const Type*> parts) {
  using Recipe = std::tuple<Type::Kind, const std::type_info*, int, int, std::string, std::vector<const Type*>>;
  static std::mutex mutex;
  static auto& types = *new std::map<Recipe, Type>;
  const std::scoped_lock lock(mutex);
  const auto [found, is_new] =
      types.try_emplace({kind, &id, extent.size, extent.alignment, std::move(text), std::move(parts)});
  if (is_new) {
    const auto& kept = std::get<std::string>(found->first);
    found->second = {.kind = kind,
                     .id = &id,
                     .size = extent.size,
                     .alignment = extent.alignment,
                     .code = TypeCode::user,
                     .text = kept.empty() ? nullptr : kept.c_str(),
                     .parts = std::get<std::vector<const Type*>>(found->first)};
  }
  return &found->second;
}

int round_up(int bytes, int unit) { return (bytes + unit - 1) / unit * unit; }

/// Calls place(member, its offset) for each.
template <class Place>
Extent lay_out(std::initializer_list<Instance> members, const Place& place) {
  Extent extent;  // The first member cannot share the address of the base, which is one of its own bases too.
  for (const Instance& member : members) {
    const int offset = round_up(extent.size, member.type->alignment);
    place(member, offset);
    extent = {offset + member.type->size, std::max(extent.alignment, member.type->alignment)};
  }
  return {round_up(extent.size, extent.alignment), extent.alignment};
}

}  // namespace

const Type* instance_of(const Type& example, std::vector<const Type*> arguments, Extent extent) {
  return intern(Type::Kind::instance, *example.id, extent, "", std::move(arguments));
}

const Type* type_from_text(std::string text, std::vector<const Type*> parts, Extent extent) {
  if (text.empty()) return intern(Type::Kind::host_only, typeid(Extent), extent, "", {});
  return intern(Type::Kind::c_source, typeid(Extent), extent, std::move(text), std::move(parts));
}

Instance compose(const Type& example, std::vector<const Type*> arguments, std::initializer_list<Instance> members) {
  const Extent extent = lay_out(members, [](const Instance& /*member*/, int /*offset*/) {});
  Instance whole{instance_of(example, std::move(arguments), extent), Bytes(extent.size)};
  lay_out(members, [&](const Instance& member, int offset) {
    if (!member.state.empty()) std::memcpy(whole.state.data() + offset, member.state.data(), member.type->size);
  });
  return whole;
}

}  // namespace rig::detail::dynamic
