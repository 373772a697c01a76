// Reads a text as a file, and gives the outcome as a string that a test can compare.
#pragma once

#include <fmt/core.h>

#include <algorithm>

#include "graphblas/errors.hpp"
#include "graphblas/io/output_file.hpp"
#include "graphblas/io/read.hpp"
#include "tests/io/in_parts.hpp"

namespace rig::test {

inline std::string gzipped(const std::string& text) {
  const Scratch scratch;
  experimental::OutputFile file(scratch.path("packed.gz"));
  file.write(text);
  file.commit();
  return scratch.read("packed.gz");
}

/// Each entry as `row>column=value`, by name and in order; or the message of the ParseError, from its line number on.
/// It checks that ranks find the same.
template <class T = double>
std::string outcome(const std::string& contents, const experimental::ReadOptions& options = {}) {
  const Scratch scratch;
  const std::string path = scratch.write("input", contents);
  INFO(contents.substr(0, 200));
  check_same_on_ranks<T>(path, options);
  try {
    const auto [A, file] = experimental::read_file<T>(path, options, context());
    const auto entries = A.tuples();
    std::string text;
    for (std::size_t k = 0; k < entries.rows.size(); ++k) {
      text += fmt::format("{}{}>{}={}", k == 0 ? "" : " ", file.names.name(entries.rows[k]),
                          file.names.name(entries.columns[k]), spelled<T>(entries.values[k]));
    }
    return text;
  } catch (const ParseError& error) {
    const std::string message = error.what();
    REQUIRE(message.starts_with(path + ":"));
    return message.substr(path.size() + 1);
  }
}

template <class T = double>
void check_refused(const std::string& contents, int line, const std::string& cause,
                   const experimental::ReadOptions& options = {}) {
  const std::string message = outcome<T>(contents, options);
  INFO(contents.substr(0, 200), "\ngave: ", message.substr(0, 300));
  CHECK(message.starts_with(fmt::format("{}: ", line)));
  CHECK(contains(message, cause));
}

inline void check_all(const std::string& expected, std::initializer_list<std::string> variants,
                      const experimental::ReadOptions& options = {}) {
  for (const std::string& variant : variants) {
    INFO(variant);
    CHECK(outcome(variant, options) == expected);
  }
}

inline experimental::FileSummary summary_of(const std::string& contents, const experimental::ReadOptions& options = {},
                                            const std::string& name = "input") {
  const Scratch scratch;
  check_same_on_ranks(scratch.write(name, contents), options);
  return experimental::read_file<double>(scratch.path(name), options, context()).file;
}

inline bool has_note(const experimental::FileSummary& file, const std::string& part) {
  return std::ranges::any_of(file.notes, [&](const std::string& note) { return contains(note, part); });
}

/// A Matrix Market file, from the rest of its banner on, with '/' between its lines.
inline std::string market(std::string text) {
  for (char& c : text) c = c == '/' ? '\n' : c;
  return "%%MatrixMarket matrix " + text + "\n";
}

}  // namespace rig::test
