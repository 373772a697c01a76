// A file that replaces its predecessor only when it is complete.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "graphblas/export.hpp"

namespace rig::experimental {

/// Writes beside `path`, and renames on commit(); without that, what was there stays. A name that ends in .gz is
/// compressed. Devices, pipes, open descriptors such as /dev/fd/3 or /proc/self/fd/1, and "-", which is standard
/// output, are written directly.
/// Any failure, a full disk included, throws Error.
class RIG_EXPORT OutputFile {
 public:
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  /// Whether the path is "-", or another name for descriptor 1.
  static bool is_standard_output(const std::string& path);
  [[nodiscard]] bool is_terminal() const;

  void write(std::string_view text);
  /// Nothing may be written afterwards.
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rig::experimental

namespace rig::detail {
/// For a process that is about to end. Removes what its OutputFiles have not committed; from then on, a thread that
/// would begin or commit one waits for ever.
RIG_EXPORT void abandon_output_files();
}  // namespace rig::detail
