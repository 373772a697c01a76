#include "tool/program.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "graphblas/errors.hpp"
#include "graphblas/io/output_file.hpp"
#include "tool/doctor.hpp"
#include "tool/job.hpp"

namespace rig::tool {
namespace {

/// Returns the exit status.
int print_result(const std::string& text, std::FILE* stream) {
  if (!program().speaks) return 0;
  if (std::fputs(text.c_str(), stream) >= 0 && std::fflush(stream) == 0) return 0;
  std::perror("rigblas: the result cannot be printed");
  return 1;
}

/// The same. A compiler's log keeps its lines.
int print_error(const char* prefix, std::string_view message) {
  std::fputs(prefix, stderr);
  do {
    const std::string_view line = message.substr(0, message.find('\n'));
    std::fprintf(stderr, "%s\n", experimental::printable(line).c_str());
    message.remove_prefix(std::min(line.size() + 1, message.size()));
  } while (!message.empty());
  return 1;
}

}  // namespace

void require_writable(const Settings& settings) {
  using namespace experimental;
  const std::string& output = settings.output;
  if (output.empty() || OutputFile::is_standard_output(output)) return;
  const std::string folder = output.substr(0, output.rfind('/') + 1) + ".";
  std::error_code absent;
  if (std::filesystem::is_directory(output, absent)) errno = EISDIR;
  else if (access(output.c_str(), W_OK) == 0 || (errno == ENOENT && access(folder.c_str(), W_OK) == 0)) return;
  throw Error(fmt::format("{}: cannot be written: {}", printable(output), std::generic_category().message(errno)));
}

int carry_out(const Invocation& invocation) {
  const Settings& settings = invocation.settings;
  if (invocation.doctor) return program().speaks ? print_result(diagnose(settings.json), stdout) : 0;
  if (invocation.command == nullptr) return invocation.status;
  // A limit on file size then fails the write, and the unfinished file is removed.
  std::signal(SIGXFSZ, SIG_IGN);
  Job job(settings);
  invocation.command->run(job);
  std::FILE* stream = experimental::OutputFile::is_standard_output(settings.output) ? stderr : stdout;
  return print_result(settings.json ? job.report().json() : job.report().summary(), stream);
}

int complain(const std::exception_ptr& failure) try {
  std::rethrow_exception(failure);
} catch (const ParseError& error) {
  // Bare, so that editors can follow `file:line:`.
  return print_error("", error.what());
} catch (const std::bad_alloc&) {
  std::fputs("rigblas: out of memory on the host\n", stderr);
  return 1;
} catch (const std::exception& error) {
  return print_error("rigblas: ", error.what());
}

}  // namespace rig::tool
