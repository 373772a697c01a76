// What the references that are written as plain loops share.
#pragma once

#include <optional>

#include "tests/conformance/crossing.hpp"

namespace rig::test {

inline std::optional<Real> entry_at(const Table& table, Cell cell) {
  const auto found = table.entries.find(cell);
  return found == table.entries.end() ? std::nullopt : std::optional(found->second);
}

/// Call it before the later operands are drawn, since they may be this one.
template <class Change>
void change_values(Draft& draft, Role role, const Change& change) {
  Operand& operand = draft.drawn().operands.at(role);
  operand.same_as.reset();
  for (auto& [cell, value] : operand.stored.entries) value = change(value);
}

inline void drop_signs(Draft& draft, Role role) {
  change_values(draft, role, [](Real value) { return value < 0 ? -value : value; });
}

}  // namespace rig::test
