// From the arguments to a command and its settings.
#pragma once

#include "graphblas/io/read_options.hpp"
#include "tool/command.hpp"

namespace rig::tool {

/// What every command takes.
struct Settings {
  std::string command;
  std::string input;
  std::string output;  ///< Empty for none.
  std::string device = "auto";
  bool undirected = false;
  bool json = false;
  bool trace = false;
  std::optional<experimental::Duplicates> duplicates;
  ReadOptions reading;
};

struct Invocation {
  Command* command = nullptr;  ///< Null for `doctor`, or if all there is to do has been printed.
  int status = 0;              ///< Then 0 after help, and 2 after bad usage.
  Settings settings;
  bool doctor = false;  ///< The one command that takes no input and opens no Job.
};

/// Throws BadUsage if this is rigblas-mpi, and cannot run the command so.
void require_distributed(const std::string& name, const Command& command, const Settings& settings);

Invocation parse_command_line(int count, const char* const* arguments);

}  // namespace rig::tool
