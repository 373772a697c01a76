// The part of Job that gets a command its device and its inputs.
#include <fmt/core.h>
#include <unistd.h>

#include "graphblas/elementwise.hpp"
#include "graphblas/errors.hpp"
#include "graphblas/io/generate.hpp"
#include "graphblas/reductions.hpp"
#include "tool/device.hpp"
#include "tool/highest.hpp"
#include "tool/job.hpp"
#include "tool/program.hpp"

namespace rig::tool {
namespace {

using namespace experimental;

template <class T>
void require_square(const Matrix<T>& A, const std::string& input) {
  if (A.nrows() == A.ncols()) return;
  throw DimensionMismatch(
      fmt::format("{}: a graph's matrix must be square, but this is {}x{}", printable(input), A.nrows(), A.ncols()));
}

/// The pairs of vertices whose two directions have different weights.
template <class T>
Index count_two_way(const Matrix<T>& A) {
  const Matrix<bool> differs = ewise_mult(A, transposed(A), not_equal<T>);
  return reduce(differs, plus<Index>) / 2;
}

template <class T>
void add_reverses(Matrix<T>& A, const std::string& input, FileSummary& file) {
  require_square(A, input);
  std::erase(file.notes, detail::kUndirectedNote);
  Matrix<T> both = ewise_add(A, transposed(A), first<T>);
  if constexpr (std::is_same_v<T, bool>) {
    both = apply(both, one<bool>);
  } else if (const Index pairs = file.has_values && both.nvals() < 2 * A.nvals() ? count_two_way(A) : 0; pairs > 0) {
    file.notes.push_back(fmt::format("{} {} a different weight in each direction, and --undirected keeps both", pairs,
                                     pairs == 1 ? "pair of vertices has" : "pairs of vertices have"));
  }
  A = std::move(both);
}

void add_reverses(ExactMatrix& matrix, const std::string& input, FileSummary& file) {
  std::visit([&](auto& A) { add_reverses(A, input, file); }, matrix);
}

/// Graphalytics keeps the edges in NAME.e and the vertices in NAME.v.
void note_vertex_file(const std::string& input, const ReadOptions& options, FileSummary& file) {
  if (!input.ends_with(".e") || !options.vertices.empty()) return;
  const std::string beside = input.substr(0, input.size() - 1) + "v";
  if (access(beside.c_str(), R_OK) != 0) return;
  file.notes.push_back(fmt::format("only vertices with edges are kept: pass --vertices {} for all", printable(beside)));
}

/// None for Matrix Market, a saved matrix, a generated graph and a list of two columns, which leave nothing to choose.
std::optional<Reading> reading_of(const FileSummary& file) {
  const bool plain = file.format == Format::edge_list && (!file.columns || file.columns->count <= 2);
  if (plain || file.format == Format::automatic || file.format == Format::rig || file.matrix_market)
    return std::nullopt;
  return Reading{file.format, file.columns};
}

void tell(const std::string& input, const FileSummary& file, const ReadOptions& options) {
  for (const std::string& each : file.notes) note(input, each);
  if (file.duplicates == 0) return;
  const char* outcome = "each position counts once";
  if (!options.pattern && (file.matrix_market || file.has_values)) {
    const Duplicates rule = file.matrix_market ? Duplicates::sum : options.duplicates;
    outcome = rule == Duplicates::sum   ? "their values were added"
              : rule == Duplicates::min ? "the least weight was kept"
                                        : "the greatest weight was kept";
  }
  note(input, fmt::format("{} duplicate {}; {}", file.duplicates, file.duplicates == 1 ? "entry" : "entries", outcome));
}

template <class Contents>
Loaded<Contents> load(const std::string& input, const ReadOptions& options, const Settings& settings,
                      const Context& context, Report& report,
                      Loaded<Contents> (*read)(const std::string&, const ReadOptions&, const Context&)) {
  Loaded<Contents> loaded = [&]() -> Loaded<Contents> {
    const Stage stage("loading", report.load_seconds, !settings.trace && (input != "-" || isatty(STDIN_FILENO) == 0));
    if (names_generated_graph(input)) {
      if (!options.more_files.empty())
        throw InvalidValue(fmt::format("{}: no file can be joined to a generated graph", input));
      Matrix<bool> A = generate_graph(input, context);
      FileSummary file;
      file.names = {0, A.nrows()};
      context.synchronize();
      return {Contents(std::move(A)), std::move(file)};
    }
    Loaded<Contents> from_file = read(input, options, context);
    if (settings.undirected) add_reverses(from_file.matrix, input, from_file.file);
    context.synchronize();
    return from_file;
  }();
  note_vertex_file(input, options, loaded.file);
  const std::optional<Reading> reading = reading_of(loaded.file);
  if (input == settings.input) report.input = reading;
  else if (reading) loaded.file.notes.push_back(describe(*reading));
  tell(input, loaded.file, options);
  if (loaded.file.duplicates > 0 && input == settings.input) report.add("duplicates", loaded.file.duplicates);
  return loaded;
}

}  // namespace

void note(const std::string& about, const std::string& text) {
  if (program().speaks) fmt::print(stderr, "rigblas: {}: {}\n", about == "-" ? "<stdin>" : printable(about), text);
}

Job::Job(Settings settings) : settings_(std::move(settings)), context_(Context::cpu()) {
  if (settings_.trace) set_trace(true);
  context_ = choose_context(settings_.device);
  report_.on_gpu = context_.is_gpu();
  report_.device_name = context_.name();
}

Graph<bool> Job::pattern(const std::string& input) {
  ReadOptions options = settings_.reading;
  options.pattern = true;
  return load(input, options, settings_, context_, report_, read_file<bool>);
}

Graph<bool> Job::graph() {
  Graph<bool> loaded = pattern(settings_.input);
  require_square(loaded.matrix, settings_.input);
  return loaded;
}

Graph<double> Job::matrix(const std::string& input, Duplicates duplicates) {
  ReadOptions options = settings_.reading;
  options.duplicates = settings_.duplicates.value_or(duplicates);
  return load(input, options, settings_, context_, report_, read_file<double>);
}

Graph<double> Job::weighted_graph(Duplicates duplicates) {
  Graph<double> loaded = matrix(settings_.input, duplicates);
  require_square(loaded.matrix, settings_.input);
  return loaded;
}

Loaded<ExactMatrix> Job::exact(const std::string& input) {
  ReadOptions options = settings_.reading;
  options.duplicates = settings_.duplicates.value_or(Duplicates::sum);
  return load(input, options, settings_, context_, report_, read_exact);
}

const VertexNames* Job::own_names(const std::string& input, const FileSummary& file) const {
  // With indices, or a declared size, there may be far more vertices than edges.
  if (file.format == Format::rig && !file.has_own_names) return nullptr;
  const bool indices = settings_.reading.names == Names::indices && file.format != Format::rig;
  if (file.matrix_market || names_generated_graph(input) || indices) return nullptr;
  const Index last = file.names.size() - 1;
  const bool declared = file.format == Format::metis || file.format == Format::dimacs || file.format == Format::konect;
  if (declared && (last < 0 || (file.names.numeric() && file.names.name(0) == "1" &&
                                file.names.name(last) == std::to_string(last + 1))))
    return nullptr;
  for (Index k = 0; k < file.names.size(); ++k) {
    if (file.names.name(k) != std::to_string(k + 1)) return &file.names;
  }
  return nullptr;
}

const VertexNames* Job::names_to_save(const std::string& input, const FileSummary& file) const {
  // A file without names has its vertices numbered from 0.
  const bool from_zero = own_names(input, file) == nullptr && file.names.size() > 0 && file.names.name(0) == "0";
  return from_zero ? nullptr : &file.names;
}

Index Job::source(const std::optional<std::string>& name, const Matrix<bool>& A, const VertexNames& names) {
  if (names.size() == 0) throw InvalidValue(fmt::format("{}: the graph has no vertices", printable(settings_.input)));
  Index vertex = 0;
  if (name) {
    const std::optional<Index> found = names.find(*name);
    if (!found) {
      throw InvalidValue(fmt::format("{}: there is no vertex '{}'; the first is '{}' and the last '{}'",
                                     printable(settings_.input), printable(*name), printable(names.name(0)),
                                     printable(name_at(names, names.size() - 1))));
    }
    vertex = *found;
  } else {
    const auto best = highest(Vector<Index>(reduce_rows(A, plus<Index>)), names, 1);
    if (!best.indices.empty()) vertex = best.indices[0];
  }
  report_.add("source", Vertex{names.name(vertex), names.numeric()});
  return vertex;
}

}  // namespace rig::tool
