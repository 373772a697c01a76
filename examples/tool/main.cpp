// The rigblas tool. It exits with 0, with 1 for bad input or any other failure, or with 2 for bad usage.
#include <csignal>
#include <cstdio>
#include <exception>

#include "examples/tool/doctor.hpp"
#include "examples/tool/job.hpp"
#include "graphblas/errors.hpp"

namespace {

/// Returns the exit status.
int print(const std::string& text, std::FILE* stream) {
  if (std::fputs(text.c_str(), stream) >= 0 && std::fflush(stream) == 0) return 0;
  std::perror("rigblas: the result cannot be printed");
  return 1;
}

}  // namespace

int main(int count, char** arguments) try {
  const rig::tool::Invocation invocation = rig::tool::parse_command_line(count, arguments);
  if (invocation.doctor) return print(rig::tool::diagnose(invocation.settings.json), stdout);
  if (invocation.command == nullptr) return invocation.status;
  // A limit on file size then fails the write, and the unfinished file is removed.
  std::signal(SIGXFSZ, SIG_IGN);

  const rig::tool::Settings& settings = invocation.settings;
  rig::tool::Job job(settings);
  invocation.command->run(job);
  std::FILE* stream = settings.output == "-" || settings.output == "/dev/stdout" ? stderr : stdout;
  return print(settings.json ? job.report().json() : job.report().summary(), stream);
} catch (const rig::ParseError& error) {
  // Bare, so that editors can follow `file:line:`.
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
} catch (const std::bad_alloc&) {
  std::fputs("rigblas: out of memory on the host\n", stderr);
  return 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "rigblas: %s\n", error.what());
  return 1;
}
