// One run of a command: its inputs, its clock and its outputs.
#pragma once

#include <functional>

#include "graphblas/io/read.hpp"
#include "graphblas/vector.hpp"
#include "tool/command_line.hpp"
#include "tool/report.hpp"
#include "tool/stage.hpp"
#include "tool/table.hpp"

namespace rig::tool {

template <class T>
using Graph = experimental::Loaded<Matrix<T>>;

/// Tells the user something about a file or an option, on standard error.
void note(const std::string& about, const std::string& text);

class Job {
 public:
  /// Opens the device.
  explicit Job(Settings settings);

  [[nodiscard]] const Settings& settings() const { return settings_; }
  Report& report() { return report_; }

  // Loading is timed, applies --undirected, and tells of duplicates and of what was passed over.

  /// The structure of a file or generated graph, of any shape.
  Graph<bool> pattern(const std::string& input);
  /// The same with its values, or else 1. `duplicates` is the default for --duplicates.
  Graph<double> matrix(const std::string& input, experimental::Duplicates duplicates = experimental::Duplicates::sum);
  /// The structure of INPUT, which must be square.
  Graph<bool> graph();
  /// INPUT, which must be square, as `matrix` loads it.
  Graph<double> weighted_graph(experimental::Duplicates duplicates = experimental::Duplicates::sum);
  /// A file or generated graph, in a type that holds its values.
  experimental::Loaded<experimental::ExactMatrix> exact(const std::string& input);

  /// The names of an input's vertices if they say more than its row numbers do, and otherwise null.
  [[nodiscard]] const VertexNames* own_names(const std::string& input, const experimental::FileSummary& file) const;
  /// The vertex of this name or, without one, the first of those with the most out-edges. It goes into the report.
  Index source(const std::optional<std::string>& name, const Matrix<bool>& A, const VertexNames& names);

  /// Runs the step on rank 0 alone. What it throws, all ranks throw.
  template <class Step>
  void on_first_rank(const Step& step) const {
    detail::together(context_, "the tool", [&] {
      if (context_.rank() == 0) step();
    });
  }

  /// Returns work(), timed until the device has finished it.
  template <class Work>
  auto compute(const Work& work) {
    const Stage stage(activity_, report_.compute_seconds, !settings_.trace);
    auto result = work();
    context_.synchronize();
    return result;
  }

  /// What a terminal shows during `compute`.
  void set_activity(std::string activity) { activity_ = std::move(activity); }

  /// Reports the `count` highest scores as "top". Of equal ones, the earlier vertex comes first.
  void report_top(const Vector<double>& scores, const VertexNames& names, std::int64_t count);
  /// Reports rows, columns and entries.
  template <class T>
  void report_shape(const Matrix<T>& A) {
    report_.add("rows", A.nrows());
    report_.add("columns", A.ncols());
    report_.add("entries", A.nvals());
  }

  /// With -o, writes a line `vertex<TAB>value` for each entry.
  void write_column(const Column& column, const VertexNames& names) const;
  /// Whether -o names a file for rig::save: NAME.rig or NAME.rig.gz.
  [[nodiscard]] bool saves() const {
    return settings_.output.ends_with(".rig") || settings_.output.ends_with(".rig.gz");
  }
  /// What such a file needs, for its vertices to be called as those of this input are.
  [[nodiscard]] const VertexNames* names_to_save(const std::string& input, const experimental::FileSummary& file) const;
  /// With -o, calls write(path) as a stage of its own, on every rank.
  void write(const std::function<void(const std::string&)>& write) const;

 private:
  Settings settings_;
  Context context_;
  Report report_;
  std::string activity_ = "computing";
};

}  // namespace rig::tool
