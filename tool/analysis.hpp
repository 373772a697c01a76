// An analysis is what a command finds out about a whole graph. `analyze` runs several on one load of it.
#pragma once

#include <map>
#include <span>

#include "tool/job.hpp"

namespace rig::tool {

/// INPUT, as the analyses see it.
struct Subject {
  Matrix<bool> pattern;
  Matrix<double> weights;  ///< Empty unless an analysis reads_weights().
  experimental::FileSummary file;
};

/// As a command of its own, it loads the graph, and its -o has a line for each vertex.
class Analysis : public Command {
 public:
  [[nodiscard]] virtual bool reads_weights() const { return false; }
  /// Before the graph is loaded.
  virtual void open(const Job& /*job*/) {}
  /// Once it is loaded, and before any analysis computes.
  virtual void prepare(const Job& /*job*/, const Subject& /*graph*/) {}
  /// Computes, and adds to the job's report. The column is full.
  virtual Column analyse(Job& job, const Subject& graph) = 0;

  void run(Job& job) final;
};

/// Loads INPUT once, in a form that suits them all, and opens and prepares them.
Subject load_for(std::span<Analysis* const> analyses, Job& job);

/// Reports "count", the number of different labels.
void report_count(Job& job, const Vector<Index>& labels);
/// Reports that and "largest", the most vertices that share one.
void report_sizes(Job& job, const Vector<Index>& labels);

/// By the name that `analyze` knows it by, which is also that of its column.
inline std::map<std::string, std::unique_ptr<Analysis>>& analyses() {
  static std::map<std::string, std::unique_ptr<Analysis>> registered;
  return registered;
}

/// Define one at namespace scope to add an analysis that has no command.
template <class Concrete>
struct AnalysisRegistration {
  explicit AnalysisRegistration(const char* name) { analyses().emplace(name, std::make_unique<Concrete>()); }
};

/// The Registration of an Analysis adds both.
template <std::derived_from<Analysis> Concrete>
struct Registration<Concrete> : AnalysisRegistration<Concrete> {
  Registration(const char* name, const char* help) : AnalysisRegistration<Concrete>(name) {
    commands().push_back({{name, help, Output::optional}, std::make_unique<Concrete>()});
  }
};

}  // namespace rig::tool
