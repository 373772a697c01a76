#include "tests/conformance/case.hpp"

#include <numeric>
#include <sstream>

namespace rig::test {
namespace {

template <class Enum>
const char* name_of(Enum value, std::initializer_list<const char*> names) {
  return names.begin()[static_cast<int>(value)];
}

void print(std::ostream& out, const Operand& operand) {
  constexpr std::size_t kMostShown = 40;
  const Table& table = operand.stored;
  if (operand.transposed) out << "transposed, ";
  if (operand.same_as) {
    out << "the same object as " << name_of(*operand.same_as, {"A", "B", "C"});
    return;
  }
  out << table.shape.rows << 'x' << table.shape.columns << ", " << test::name_of(operand.form) << ", "
      << table.entries.size() << " entries";
  if (table.entries.size() <= kMostShown) out << " [" << to_text(table) << ']';
}

void print(std::ostream& out, const Selection& selection) {
  out << name_of(selection.kind, {"all", "slice", "on the host", "on the device", "single"}) << ", "
      << selection.positions.size << " from " << selection.first << " by " << selection.step << " [";
  for (const Index item : selection.items) out << ' ' << item;
  out << " ]";
}

}  // namespace

Dimension Dimension::of_size(Index size) {
  Dimension dimension{size, std::vector<Index>(size)};
  std::iota(dimension.used.begin(), dimension.used.end(), 0);
  return dimension;
}

std::string describe(const Case& drawn) {
  std::ostringstream out;
  out << "seed " << drawn.seed << ", " << name_of(drawn.space, {"plain", "untuned", "hypersparse", "mixed", "huge"})
      << ", mask " << (drawn.mode.complement ? "~" : "") << name_of(drawn.mode.mask, {"none", "structure", "values"})
      << (drawn.mode.replace ? ", replace" : "") << name_of(drawn.accumulator, {"", ", minus", ", times"})
      << name_of(drawn.descriptor.direction, {"", ", push", ", pull"})
      << name_of(drawn.descriptor.method, {"", ", dot", ", saxpy"})
      << (drawn.descriptor.repeatable ? ", repeatable" : "") << ", k = " << drawn.k;
  for (const Role role : {kA, kB, kC, kMask})
    print(out << "\n  " << name_of(role, {"A", "B", "C", "mask"}) << ": ", drawn.operands.at(role));
  print(out << "\n  rows: ", drawn.rows);
  print(out << "\n  columns: ", drawn.columns);
  return out.str();
}

}  // namespace rig::test
