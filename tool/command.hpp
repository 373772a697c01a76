// What a command of the tool is. Each file in commands/ defines one and registers it.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace rig::tool {

/// An option and the variable that it sets. What the variable holds beforehand is the default.
struct Option {
  using Target = std::variant<bool*, std::int64_t*, double*, std::string*, std::optional<std::int64_t>*,
                              std::optional<double>*, std::optional<std::string>*, std::vector<std::string>*>;

  std::string names;  ///< "--top", "-k", or a word without dashes for a further input.
  std::string help;
  Target target;
  double least = 0;  ///< The range of a number.
  double most = std::numeric_limits<double>::max();
  std::vector<std::string> choices = {};   ///< If not empty, what a text may be.
  const char* type_name = "TEXT";          ///< What the help calls a text.
  std::vector<Target> other_targets = {};  ///< Further variables that it sets.
};

inline Option top_option(std::int64_t& top) { return {"--top", "How many of the highest scores to print", &top}; }

inline Option sources_option(std::optional<std::int64_t>& sources) {
  return {"--sources", "Use the paths from this many vertices drawn at random (default: all)", &sources, 1};
}

/// Ends the tool with status 2.
struct BadUsage : std::runtime_error {
  using runtime_error::runtime_error;
};

enum class Output : std::uint8_t { none, optional, required };

/// What rigblas-mpi can do with a command.
enum class Spread : std::uint8_t {
  balanced,   ///< Run it on vertices in any order.
  in_order,   ///< Its result depends on how the vertices are numbered.
  no_output,  ///< The same, and -o would need the whole of a matrix.
  none
};

class Job;
struct Settings;

class Command {
 public:
  virtual ~Command() = default;
  /// Those beyond the ones that every command has.
  virtual std::vector<Option> options() { return {}; }
  /// Throws BadUsage for arguments that do not go together. `given` names those of its options that the user gave.
  virtual void check(const Settings& /*settings*/, const std::vector<std::string>& /*given*/) const {}
  [[nodiscard]] virtual Spread spread() const { return Spread::balanced; }
  /// Loads, computes, and adds to the job's report. An exception ends the tool with status 1.
  virtual void run(Job& job) = 0;
};

struct CommandInfo {
  const char* name;
  const char* help;
  Output output = Output::none;  ///< Whether it takes -o.
};

struct Registered {
  CommandInfo info;
  std::unique_ptr<Command> command;
};

inline std::vector<Registered>& commands() {
  static std::vector<Registered> registered;
  return registered;
}

/// Define one at namespace scope to add a command.
template <class Concrete>
struct Registration {
  explicit Registration(const CommandInfo& info) { commands().push_back({info, std::make_unique<Concrete>()}); }
};

}  // namespace rig::tool
