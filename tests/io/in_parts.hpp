// Compares what ranks make of a file with what the plain reader does.
#pragma once

#include <fmt/core.h>

#include <algorithm>

#include "graphblas/errors.hpp"
#include "graphblas/io/read.hpp"
#include "tests/io/scratch.hpp"
#include "tests/support/ranks.hpp"

namespace rig::test {

template <class T>
std::string spelled(T value) {
  if constexpr (detail::is_complex<T>) return fmt::format("{}{:+}i", value.real, value.imag);
  else return fmt::format("{}", +value);
}

/// All that reading gives, or the message of its error.
template <class T>
std::string account_of(const std::string& path, const ReadOptions& options, const Context& where) try {
  constexpr Index kMostNames = 1 << 16;
  const auto [A, file] = read_file<T>(path, options, where);
  std::string text =
      fmt::format("format {}, {}x{}, {} duplicates, values {}, numeric {}\n", static_cast<int>(file.format), A.nrows(),
                  A.ncols(), file.duplicates, file.has_values, file.names.numeric());
  for (const std::string& note : file.notes) text += note + "\n";
  for (Index k = 0; k < std::min(file.names.size(), kMostNames); ++k) text += file.names.name(k) + " ";
  const auto entries = A.tuples();
  for (std::size_t k = 0; k < entries.rows.size(); ++k)
    text += fmt::format("\n{} {} {}", entries.rows[k], entries.columns[k], spelled<T>(entries.values[k]));
  return text;
} catch (const ParseError& error) {
  return fmt::format("ParseError: {}", error.what());
} catch (const InvalidValue& error) {
  return fmt::format("InvalidValue: {}", error.what());
}

/// On 1, 2, 3 and 7 ranks, every rank's account must be the expected one.
template <class T = double>
void check_account_on_ranks(const std::string& path, ReadOptions options, const std::string& expected) {
  const auto is_of = [&](experimental::Format format) {
    return expected.starts_with(fmt::format("format {},", static_cast<int>(format)));
  };
  using experimental::Format;
  const bool may_be_refused = is_of(Format::adjacency_list) || is_of(Format::adjacency_matrix) || is_of(Format::rig) ||
                              expected.starts_with("ParseError");
  options.keep_order = true;
  for (const int ranks : {1, 2, 3, 7}) {
    std::vector<std::string> accounts(ranks);
    on_ranks(ranks, [&](const Context& cluster) { accounts[cluster.rank()] = account_of<T>(path, options, cluster); });
    INFO(ranks, " ranks gave\n", accounts[0].substr(0, 500), "\ninstead of\n", expected.substr(0, 500));
    CHECK(std::ranges::count(accounts, accounts[0]) == ranks);
    CHECK((accounts[0] == expected || (may_be_refused && contains(accounts[0], " is not distributed"))));
  }
}

/// Reading runs no kernels of its own, so one back end is enough.
template <class T = double>
void check_same_on_ranks(const std::string& path, const ReadOptions& options = {}) {
  if (backend() == BackendKind::cpu) check_account_on_ranks<T>(path, options, account_of<T>(path, options, context()));
}

}  // namespace rig::test
