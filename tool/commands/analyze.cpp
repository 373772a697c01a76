#include <fmt/core.h>

#include <algorithm>

#include "tool/analysis.hpp"

namespace rig::tool {
namespace {

std::string listed(const std::vector<std::string>& words, const char* between = ", ") {
  std::string text;
  for (const std::string& word : words) (text += text.empty() ? "" : between) += word;
  return text;
}

/// The options of all analyses. One that several have sets each of them.
std::vector<Option> options_of_analyses() {
  struct Merged {
    Option option;
    std::map<std::string, std::vector<std::string>> users;  // By the help that they give.
  };
  std::vector<Merged> merged;
  for (const auto& [name, analysis] : analyses()) {
    for (const Option& option : analysis->options()) {
      auto same = std::ranges::find(merged, option.names, [](const Merged& each) { return each.option.names; });
      if (same == merged.end()) same = merged.insert(same, {option, {}});
      else same->option.other_targets.push_back(option.target);
      same->users[option.help].push_back(name);
    }
  }
  std::vector<Option> options;
  for (auto& [option, users] : merged) {
    option.help.clear();
    for (const auto& [help, names] : users)
      option.help += fmt::format("{}{}: {}", option.help.empty() ? "" : "\n", listed(names), help);
    options.push_back(option);
  }
  return options;
}

struct Analyze : Command {
  std::vector<std::string> chosen;
  std::optional<std::string> sort;

  std::vector<Option> options() override {
    std::vector<Option> options{{"ANALYSIS", "What to find out; each gives the table a column of its name", &chosen},
                                {.names = "--sort",
                                 .help = "Order the table of -o by this column: numbers fall, and names rise",
                                 .target = &sort,
                                 .type_name = "COLUMN"}};
    for (const auto& each : analyses()) options[0].choices.push_back(each.first);
    for (const Option& option : options_of_analyses()) options.push_back(option);
    return options;
  }

  void check(const Settings& settings, const std::vector<std::string>& given) const override {
    std::vector<std::string> used{"ANALYSIS", "--sort"};
    for (const std::string& name : chosen) {
      if (std::ranges::count(chosen, name) > 1) throw BadUsage(fmt::format("the analysis {} is named twice", name));
      Analysis& analysis = *analyses().at(name);
      require_distributed(name, analysis, settings);
      analysis.check(settings, given);
      for (const Option& option : analysis.options()) used.push_back(option.names);
    }
    for (const std::string& option : given) {
      if (std::ranges::count(used, option) == 0)
        throw BadUsage(fmt::format("{} is no option of {}", option, listed(chosen, " or ")));
    }
    if (sort && sort != kVertexHeading && std::ranges::count(chosen, *sort) == 0) {
      throw BadUsage(fmt::format("--sort: there is no column '{}'; the columns are {}, {}", *sort, kVertexHeading,
                                 listed(chosen)));
    }
  }

  [[nodiscard]] Spread spread() const override {
    Spread least = Spread::balanced;
    for (const std::string& name : chosen) least = std::max(least, analyses().at(name)->spread());
    return least;
  }

  void run(Job& job) override {
    if (sort && job.settings().output.empty()) note("--sort", "without -o there is no table to order");
    std::vector<Analysis*> list;
    list.reserve(chosen.size());
    for (const std::string& name : chosen) list.push_back(analyses().at(name).get());
    const Subject graph = load_for(list, job);
    Table table{{}, sort};
    for (std::size_t k = 0; k < list.size(); ++k) {
      job.report().section = chosen[k];
      job.set_activity(fmt::format("computing {} ({} of {})", chosen[k], k + 1, list.size()));
      table.columns.emplace_back(chosen[k], list[k]->analyse(job, graph));
    }
    job.write([&](const std::string& path) { write_table(path, table, graph.file.names); });
  }
};

const Registration<Analyze> kAnalyze({"analyze", "Load the graph once, run several analyses, and write one table",
                                      Output::optional});

}  // namespace
}  // namespace rig::tool
