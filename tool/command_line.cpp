#include "tool/command_line.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>

#include "tool/program.hpp"
#include "tool/report.hpp"

namespace rig::tool {
namespace {

using experimental::Duplicates;
using experimental::Names;

constexpr int kBadUsage = 2;
const std::vector<std::string> kDevices{"auto", "cpu", "gpu"};

/// Stricter than CLI11, which reads 010 as 8 and lets NaN through a range.
template <class T>
T parse_number(const Option& option, const std::string& text) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const auto real = static_cast<double>(value);
  if (error == std::errc{} && end == text.data() + text.size() && real >= option.least && real <= option.most)
    return value;
  const bool bounded = option.most < std::numeric_limits<double>::max();
  throw CLI::ValidationError(
      option.names, fmt::format("'{}' is not a {}number from {} {}", text, std::is_integral_v<T> ? "whole " : "",
                                option.least, bounded ? fmt::format("to {}", option.most) : "up"));
}

CLI::Option* add_text(CLI::App& app, const std::string& names, const std::string& help,
                      const std::function<void(const std::string&)>& take) {
  return app.add_option_function<std::string>(names, take, help);
}

/// What a target holds, or holds in an optional or a list.
template <class Target>
struct Held : std::type_identity<Target> {};
template <class T>
struct Held<std::optional<T>> : std::type_identity<T> {};
template <class T>
struct Held<std::vector<T>> : std::type_identity<T> {};

/// `text` is a value, or for a flag "true" or "false".
void set_targets(const Option& option, const std::string& text) {
  const auto set = [&]<class Target>(Target* target) {
    using T = typename Held<Target>::type;
    if constexpr (std::is_same_v<T, bool>) *target = text == "true";
    else if constexpr (std::is_arithmetic_v<T>) *target = parse_number<T>(option, text);
    else if constexpr (std::is_same_v<Target, std::vector<T>>) target->push_back(text);
    else *target = text;
  };
  std::visit(set, option.target);
  for (const Option::Target& other : option.other_targets) std::visit(set, other);
}

template <class Target>
CLI::Option* add_value(CLI::App& app, const Option& option, const Target& initial) {
  using T = typename Held<Target>::type;
  CLI::Option* added =
      add_text(app, option.names, option.help, [option](const std::string& text) { set_targets(option, text); });
  const auto is_alike = [&](const Option::Target& other) {
    return std::holds_alternative<Target*>(other) && *std::get<Target*>(other) == initial;
  };
  if constexpr (std::is_same_v<T, Target>) {
    if (std::ranges::all_of(option.other_targets, is_alike)) added->default_str(fmt::format("{}", initial));
  }
  return added->type_name(std::is_integral_v<T> ? "N" : std::is_arithmetic_v<T> ? "X" : option.type_name);
}

/// A list's word may be seen before it is cut at its commas.
CLI::Validator among_choices(const Option& option) {
  CLI::Validator member = CLI::IsMember(option.choices);
  if (!std::holds_alternative<std::vector<std::string>*>(option.target)) return member;
  const auto check_first = [member](const std::string& word) { return member(word.substr(0, word.find(','))); };
  return {check_first, member.get_description()};
}

CLI::Option* add(CLI::App& app, const Option& option) {
  const auto set_flag = [option](std::int64_t count) { set_targets(option, count > 0 ? "true" : "false"); };
  const auto set_list = [option](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) set_targets(option, text);
  };
  CLI::Option* added = std::visit(
      [&]<class Target>(Target* target) {
        if constexpr (std::is_same_v<Target, bool>) return app.add_flag_function(option.names, set_flag, option.help);
        else if constexpr (std::is_same_v<Target, std::vector<std::string>>)
          return app.add_option_function<Target>(option.names, set_list, option.help)->delimiter(',');
        else return add_value(app, option, *target);
      },
      option.target);
  if (!option.choices.empty()) added->check(among_choices(option));
  return added->required(option.names[0] != '-');
}

void check_usage(const CLI::App& app, Command& command, const Settings& settings) try {
  std::vector<std::string> given;
  for (const Option& option : command.options()) {
    if (app.count(option.names) > 0) given.push_back(option.names);
  }
  command.check(settings, given);
  require_distributed(settings.command, command, settings);
} catch (const BadUsage& error) {
  throw CLI::ValidationError(error.what());
}

/// An option whose k-th word calls take(k).
CLI::Option* add_choice(CLI::App& app, const char* names, const char* help, const std::vector<std::string>& words,
                        const std::function<void(std::size_t)>& take) {
  return add_text(app, names, help,
                  [words, take](const std::string& word) { take(std::ranges::find(words, word) - words.begin()); })
      ->check(CLI::IsMember(words));
}

/// Numbers, or names of which some may be numbers.
void parse_columns(const std::string& text, ReadOptions& reading) {
  const Option option{"--columns", "", {}, 1, 1e6};
  std::vector<std::string> words;
  for (std::size_t begin = 0, end = 0; end != std::string::npos; begin = end + 1) {
    end = text.find(',', begin);
    words.push_back(CLI::detail::trim_copy(text.substr(begin, end - begin)));
    if (std::ranges::count(words, words.back()) > 1)
      throw CLI::ValidationError(option.names, "the columns must differ");
  }
  if ((words.size() != 2 && words.size() != 3) || std::ranges::count(words, "") > 0)
    throw CLI::ValidationError(option.names, "give SOURCE,TARGET or SOURCE,TARGET,WEIGHT, by name or by number");
  const auto is_number = [](const std::string& word) {
    return word.find_first_not_of("-0123456789") == std::string::npos;
  };
  if (!std::ranges::all_of(words, is_number)) {
    reading.column_names = words;
    return;
  }
  for (const std::string& word : words) reading.columns.push_back(parse_number<int>(option, word));
}

std::string parse_comments(const std::string& text) {
  if (text == "none") return "";
  if (std::ranges::all_of(text, [](unsigned char c) { return std::ispunct(c) != 0; })) return text;
  throw CLI::ValidationError("--comments", "give punctuation marks, or none");
}

void add_reading_options(CLI::App& app, Settings& settings) {
  ReadOptions& reading = settings.reading;
  const std::vector<CLI::Option*> added{
      add_choice(app, "--format", "What the file is", {kFormatNames.begin(), kFormatNames.end()},
                 [&](std::size_t k) { reading.format = static_cast<experimental::Format>(k); }),
      add_text(app, "--encoding", "The text's encoding, by a name that iconv -l lists",
               [&](const std::string& name) { reading.encoding = name; })
          ->type_name("NAME"),
      add_choice(app, "--duplicates", "What becomes of the weights of a repeated edge", {"sum", "min", "max"},
                 [&](std::size_t k) { settings.duplicates = static_cast<Duplicates>(k); }),
      add_choice(app, "--delimiter", "What separates the columns",
                 {"space", "tab", "comma", "semicolon", "pipe", "colon"},
                 [&](std::size_t k) { reading.delimiter = " \t,;|:"[k]; }),
      add_choice(app, "--decimal", "The decimal mark of the weights", {"point", "comma"},
                 [&](std::size_t k) { reading.decimal = ".,"[k]; }),
      add_choice(app, "--names", "What the vertices are; indices keeps unused ids from 0 as vertices",
                 {"auto", "numbers", "text", "indices"}, [&](std::size_t k) { reading.names = static_cast<Names>(k); }),
      add_text(app, "--columns", "Those of source, target and perhaps weight, as in 2,3,5 or sender,receiver,amount",
               [&](const std::string& text) { parse_columns(text, reading); }),
      add_text(app, "--vertices", "A file that lists all vertices, so that isolated ones are kept",
               [&](const std::string& path) {
                 if (path.empty()) throw CLI::ValidationError("--vertices", "the file's name is empty");
                 reading.vertices = path;
               })
          ->type_name("FILE"),
      add_text(app, "--comments", "The marks that begin a comment line, or none",
               [&](const std::string& text) { reading.comments = parse_comments(text); }),
      app.add_flag_function(
          "--header,!--no-header", [&](std::int64_t count) { reading.header = count > 0; },
          "Whether the first row names the columns"),
      add(app, {"--skip-lines", "Lines to pass over first", &reading.skip_lines})};
  for (CLI::Option* option : added) option->group("Reading (found out from the file where not given)");
}

/// Words after INPUT are files too, unless the command takes them.
void add_more_files(CLI::App& app, const std::vector<Option>& options, ReadOptions& reading) {
  const auto further = std::ranges::find_if(options, [](const Option& option) { return option.names[0] != '-'; });
  if (further != options.end() && further->choices.empty()) return;
  CLI::Option* added =
      app.add_option("MORE", reading.more_files, "Further files, which are read as if joined to INPUT");
  added->type_name("FILE");
  if (further == options.end()) return;
  app.validate_positionals();
  added->check((!among_choices(*further)).description(""));
}

void add_command(CLI::App& tool, Registered& registered, Invocation& invocation) {
  Settings& settings = invocation.settings;
  CLI::App& app = *tool.add_subcommand(registered.info.name, registered.info.help)->group("Commands");
  app.callback([&] {
    invocation.command = registered.command.get();
    invocation.settings.command = registered.info.name;
  });
  add(app, {"INPUT", "A matrix or graph file, plain or gzip; -; or kron:22, urand:22:32, road:4096, mesh:128",
            &settings.input});
  if (program().distributed) add_more_files(app, registered.command->options(), settings.reading);
  for (const Option& option : registered.command->options()) add(app, option);
  if (registered.info.output != Output::none) {
    add_text(app, "-o,--output", "Write the full result here; - is standard output",
             [&](const std::string& path) {
               if (path.empty()) throw CLI::ValidationError("--output", "the file's name is empty");
               settings.output = path;
             })
        ->type_name("FILE")
        ->required(registered.info.output == Output::required);
  }
  add(app, {.names = "--device",
            .help = "Where to compute; RIG_DEVICE sets the default",
            .target = &settings.device,
            .choices = kDevices});
  add(app, {"--undirected", "Add each edge's reverse where it is absent", &settings.undirected});
  add(app, {"--json", "Print one JSON object", &settings.json});
  add(app, {"--trace", "Print each operation's kernel and time to standard error", &settings.trace});
  add_reading_options(app, settings);
}

/// Prints why the arguments ended in no command, and returns the exit status.
int explain(const CLI::App& tool, const CLI::ParseError& error, const char* first_word, const ReadOptions& reading) {
  if (error.get_exit_code() == 0) return program().speaks ? tool.exit(error) : 0;
  if (!program().speaks) return kBadUsage;
  const auto chosen = tool.get_subcommands();
  const bool unknown = chosen.empty() && first_word != nullptr && first_word[0] != '-';
  std::string cause = unknown ? fmt::format("there is no command '{}'", first_word) : error.what();
  if (dynamic_cast<const CLI::RequiredError*>(&error) != nullptr && !reading.more_files.empty())
    cause += fmt::format(", and '{}' was taken for a file to read", reading.more_files.back());
  fmt::print(stderr, "rigblas: {}\nSee '{} {}--help'.\n", experimental::printable(cause), program().name,
             chosen.empty() ? "" : chosen[0]->get_name() + " ");
  return kBadUsage;
}

}  // namespace

void require_distributed(const std::string& name, const Command& command, const Settings& settings) {
  if (!program().distributed || command.spread() < Spread::no_output) return;
  if (command.spread() == Spread::no_output && settings.output.empty()) return;
  throw BadUsage(fmt::format("{}{} is not distributed: run it with rigblas, on one device", name,
                             command.spread() == Spread::none ? "" : " with -o"));
}

Invocation parse_command_line(int count, const char* const* arguments) {
  Invocation invocation;
  // Not CLI11's envname, which also fires in the commands that were not chosen and would override --device.
  const char* device = std::getenv("RIG_DEVICE");
  if (device != nullptr && *device != '\0') invocation.settings.device = device;
  CLI::App tool("Graph algorithms and sparse matrices, on an NVIDIA GPU or the CPU", program().name);
  if (program().distributed) tool.footer("Start it with mpirun. The ranks share the graph, each on a GPU or the CPU.");
  tool.set_version_flag("--version", "rigblas " RIG_TOOL_VERSION);
  tool.require_subcommand(0, 1);
  std::ranges::sort(commands(), {}, [](const Registered& each) { return std::string_view(each.info.name); });
  for (Registered& registered : commands()) add_command(tool, registered, invocation);
  CLI::App& doctor = *tool.add_subcommand("doctor", "Show the version, devices, driver, NVRTC and kernel cache");
  add(*doctor.group("Commands"), {"--json", "Print one JSON object", &invocation.settings.json});
  try {
    tool.parse(count, arguments);
    if (std::ranges::count(kDevices, invocation.settings.device) == 0)
      throw CLI::ValidationError("RIG_DEVICE", "must be auto, cpu or gpu");
    const ReadOptions& reading = invocation.settings.reading;
    if (!reading.column_names.empty() && reading.header == false)
      throw CLI::ValidationError("--columns", "names need a header; with --no-header, give numbers");
    if (invocation.command != nullptr) {
      check_usage(*tool.get_subcommands()[0], *invocation.command, invocation.settings);
      invocation.settings.reading.keep_order = invocation.command->spread() != Spread::balanced;
    }
  } catch (const CLI::ParseError& error) {
    return {nullptr, explain(tool, error, count > 1 ? arguments[1] : nullptr, invocation.settings.reading), {}};
  }
  invocation.doctor = doctor.parsed();
  if (invocation.command != nullptr || invocation.doctor) return invocation;
  if (program().speaks) fmt::print(stderr, "{}", tool.help());
  return {nullptr, kBadUsage, {}};
}

}  // namespace rig::tool
