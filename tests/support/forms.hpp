// Puts given entries into an object in each of the ways in which the library can store them.
#pragma once

#include <array>

#include "tests/support/random.hpp"
#include "tests/support/table.hpp"

namespace rig::test {

enum class Form : std::uint8_t {
  automatic,
  sparse,
  bitmap,
  full,
  updated,   // Sparse with zombies and pending entries, or a log of them, and perhaps a cached transpose.
  unsorted,  // As a push leaves a vector. For a matrix, sparse.
};

inline constexpr std::array kForms{Form::automatic, Form::sparse,  Form::bitmap,
                                   Form::full,      Form::updated, Form::unsorted};

const char* name_of(Form form);

/// Gives an empty object of the table's shape the table's entries. If they are all equal, it is iso.
/// All ranks of a distributed context give the same arguments.
void load(detail::Object& object, const Table& table, Form form, Random& random);

}  // namespace rig::test
