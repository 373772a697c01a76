// The rigblas tool. It exits with 0, with 1 for bad input or any other failure, or with 2 for bad usage.
#include <algorithm>
#include <csignal>
#include <cstdio>
#include <exception>

#include "graphblas/errors.hpp"
#include "graphblas/io/output_file.hpp"
#include "tool/doctor.hpp"
#include "tool/interrupts.hpp"
#include "tool/job.hpp"

namespace {

/// Returns the exit status.
int print(const std::string& text, std::FILE* stream) {
  if (std::fputs(text.c_str(), stream) >= 0 && std::fflush(stream) == 0) return 0;
  std::perror("rigblas: the result cannot be printed");
  return 1;
}

/// The same. A compiler's log keeps its lines.
int complain(const char* prefix, std::string_view message) {
  std::fputs(prefix, stderr);
  do {
    const std::string_view line = message.substr(0, message.find('\n'));
    std::fprintf(stderr, "%s\n", rig::experimental::printable(line).c_str());
    message.remove_prefix(std::min(line.size() + 1, message.size()));
  } while (!message.empty());
  return 1;
}

}  // namespace

int main(int count, char** arguments) try {
  const rig::tool::Invocation invocation = rig::tool::parse_command_line(count, arguments);
  if (invocation.doctor) return print(rig::tool::diagnose(invocation.settings.json), stdout);
  if (invocation.command == nullptr) return invocation.status;
  // A limit on file size then fails the write, and the unfinished file is removed.
  std::signal(SIGXFSZ, SIG_IGN);
  rig::tool::clean_up_on_interrupt();

  const rig::tool::Settings& settings = invocation.settings;
  rig::tool::Job job(settings);
  invocation.command->run(job);
  std::FILE* stream = rig::experimental::OutputFile::is_standard_output(settings.output) ? stderr : stdout;
  return print(settings.json ? job.report().json() : job.report().summary(), stream);
} catch (const rig::ParseError& error) {
  // Bare, so that editors can follow `file:line:`.
  return complain("", error.what());
} catch (const std::bad_alloc&) {
  std::fputs("rigblas: out of memory on the host\n", stderr);
  return 1;
} catch (const std::exception& error) {
  return complain("rigblas: ", error.what());
}
