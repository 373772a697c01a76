// Loading files, and start-up. The files are written first, so they are in the page cache.
#include <fcntl.h>
#include <fmt/compile.h>
#include <fmt/format.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <numeric>
#include <system_error>
#include <thread>

#include "benchmarks/groups.hpp"
#include "graphblas/runtime/parallel.hpp"

namespace rig::bench {
namespace {

using std::filesystem::path;

class TemporaryFolder {
 public:
  TemporaryFolder() : name_(std::filesystem::temp_directory_path() / "rigblas-benchmark-XXXXXX") {
    if (mkdtemp(name_.data()) == nullptr) throw std::system_error(errno, std::generic_category(), name_);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder(TemporaryFolder&&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(TemporaryFolder&&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(name_, ignored);
  }

  std::string operator/(const char* file) const { return name_ + "/" + file; }

 private:
  std::string name_;
};

/// `line(k, text)` appends the k-th of `count` lines.
template <class Line>
void write_lines(const std::string& file, const std::string& heading, Index count, const Line& line) {
  constexpr Index kPartLines = 1 << 16;
  std::vector<fmt::memory_buffer> parts(count / kPartLines + 1);
  detail::parallel_for(count, kPartLines, [&](Index begin, Index end) {
    for (Index k = begin; k < end; ++k) line(k, fmt::appender(parts[k / kPartLines]));
  });
  std::ofstream stream(file, std::ios::binary);
  stream << heading;
  for (const auto& part : parts) stream.write(part.data(), std::ssize(part));
  if (!stream.flush()) throw std::runtime_error(file + " cannot be written");
}

/// Writes the transpose, so that the file goes by columns as most published ones do.
void write_matrix_market(const std::string& file, Index n, const Matrix<float>::Tuples& entries) {
  const Index count = std::ssize(entries.rows);
  write_lines(file, fmt::format("%%MatrixMarket matrix coordinate real general\n{0} {0} {1}\n", n, count), count,
              [&](Index k, auto text) {
                fmt::format_to(text, FMT_COMPILE("{} {} {}\n"), entries.columns[k] + 1, entries.rows[k] + 1,
                               entries.values[k]);
              });
}

/// Without weights, and in a scattered order.
void write_edge_list(const std::string& file, const Matrix<float>::Tuples& entries) {
  const Index count = std::ssize(entries.rows);
  Index stride = count * 5 / 13 + 1;
  while (std::gcd(stride, count) != 1) ++stride;
  write_lines(file, "", count, [&](Index line, auto text) {
    const Index k = line * stride % count;
    fmt::format_to(text, FMT_COMPILE("{}\t{}\n"), entries.rows[k], entries.columns[k]);
  });
}

double resident_bytes() {
  double size = 0;
  double resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  if (resident == 0) throw std::runtime_error("/proc/self/statm does not tell the resident memory");
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE));
}

/// How far the call raises the process's resident memory and that of a GPU together, sampled every half millisecond.
double memory_growth(const Context& context, const std::function<void()>& call) {
  const auto in_use = [&] {
    return resident_bytes() + (context.is_gpu() ? static_cast<double>(context.counters().bytes) : 0);
  };
  malloc_trim(0);
  const double before = in_use();
  double peak = before;
  {
    const std::jthread sampler([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        peak = std::max(peak, in_use());
        std::this_thread::sleep_for(std::chrono::microseconds(500));
      }
    });
    call();
  }
  return peak - before;
}

template <class T>
void measure_file(const Run& run, const std::string& format, const Input& input, const std::string& file,
                  const std::function<bool(const Matrix<T>&)>& is_right, double least_per_core = 150) {
  const double megabytes = static_cast<double>(std::filesystem::file_size(file)) / 1e6;
  const int cores = detail::thread_count();
  std::vector<Context> contexts{separate_context()};
  if (Context().is_gpu()) contexts.push_back(Context::create({.device = -1}));
  for (const Context& context : contexts) {
    const std::string name = fmt::format("Loading {} to the {}", format, context.is_gpu() ? "GPU" : "CPU");
    Matrix<T> A(0, 0, context);
    const auto load = [&] { A = read_matrix<T>(file, context); };
    const double time = time_median(load, 3, [&] { A.clear(); });
    A.clear();
    const double peak = memory_growth(context, load);
    const double matrix = static_cast<double>(A.memory_bytes()) / 1e6;
    require(is_right(A.to(Context())), name);
    run.report.add(Amount{.operation = name,
                          .input = input.name,
                          .value = megabytes / time * 1e3,
                          .unit = "MB/s",
                          .least = std::min(least_per_core * cores, 1000.0),
                          .note = fmt::format("{:.0f} MB on {} cores", megabytes, cores)});
    run.report.add(Amount{
        .operation = name + ", peak",
        .input = input.name,
        .value = peak / 1e6,
        .unit = "MB",
        .most = 3 * matrix + megabytes,
        .note = fmt::format("matrix {:.0f} MB{}", matrix, context.is_gpu() ? "; host and device together" : "")});
  }
}

/// The milliseconds that a program takes. Its standard output goes to a file, and `settings` join its environment.
double time_program(std::vector<std::string> words, std::vector<std::string> settings, const std::string& output) {
  words.insert(words.begin(), settings.begin(), settings.end());
  words.insert(words.begin(), "env");
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  int status = -1;
  const double time = time_once([&] {
    pid_t child = 0;
    if (posix_spawnp(&child, "env", &actions, nullptr, arguments.data(), environ) == 0) waitpid(child, &status, 0);
  });
  posix_spawn_file_actions_destroy(&actions);
  if (status != 0) throw std::runtime_error(words[settings.size() + 1] + " failed");
  return time;
}

path own_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

/// NVRTC keeps a cache of its own, which would warm a first run.
std::vector<std::string> cache_settings(const std::string& folder) {
  return {"RIG_CACHE_DIR=" + folder, "CUDA_CACHE_DISABLE=1"};
}

RIG_STRUCT(Wider, float operator()(float x, float y) const { return std::max(x, y); });
RIG_STRUCT(Narrower, float operator()(float x, float y) const { return std::min(x, y); });

}  // namespace

void measure_loading(const Run& run, const Input& input) {
  const TemporaryFolder folder;
  const Matrix<float> A = with_random_values<float>(input.pattern);
  {
    const auto entries = A.tuples();
    write_matrix_market(folder / "graph.mtx", A.nrows(), entries);
    write_edge_list(folder / "graph.txt", entries);
  }
  measure_file<float>(run, "Matrix Market", input, folder / "graph.mtx",
                      [&](const Matrix<float>& read) { return alike(read, transposed(A)); });
  save(folder / "graph.rig", A);
  measure_file<float>(
      run, "a saved matrix", input, folder / "graph.rig", [&](const Matrix<float>& read) { return read == A; }, 1000);
  // An edge list leaves out the isolated vertices, and keeps the order of the others.
  const auto degrees = [](const Matrix<bool>& graph) {
    return Vector<int>(reduce_rows(graph, plus<int>)).tuples().values;
  };
  measure_file<bool>(run, "an edge list", input, folder / "graph.txt",
                     [&](const Matrix<bool>& read) { return degrees(read) == degrees(input.pattern); });
}

void measure_startup(const Run& run, const std::string& graph) {
  const TemporaryFolder folder;
  const Matrix<bool> A = Input::load(graph).pattern;
  write_edge_list(folder / "graph.txt", Matrix<float>(A).tuples());
  const Index source = choose_sources(A).front();
  const Index reached = bfs(A, {.source = source}).levels.nvals();

  const path self = own_program();
  const bool on_gpu = A.context().is_gpu();
  const auto search = [&] {
    const double time = time_program({self.parent_path() / "rigblas", "bfs", folder / "graph.txt", "--source",
                                      std::to_string(source), "--device", on_gpu ? "gpu" : "cpu", "--json"},
                                     cache_settings(folder / "kernels"), folder / "output");
    std::ifstream output(folder / "output");
    std::string json;
    for (std::string word; output >> word;) json += word;
    require(json.find(fmt::format("\"reached\":{},", reached)) != std::string::npos, "the tool's BFS");
    return time;
  };
  const auto time_self = [&](const char* option) { return time_program({self, option}, {}, folder / "output"); };
  const auto thrice = [](const auto& call) { return median({call(), call(), call()}); };

  search();
  // This program loads the peers' libraries, which the tool does not.
  const double context = on_gpu ? thrice([&] { return time_self("--create-context") - time_self("--help"); }) : 0;
  run.report.add({"The tool's BFS, warm kernel cache",
                  graph,
                  thrice(search),
                  "creating a CUDA context",
                  context,
                  {0, context + 200}});
}

void measure_first_commands(const Run& run, const std::string& graph) {
  const TemporaryFolder folder;
  const std::vector<std::vector<std::string>> commands{{"info"},
                                                       {"bfs"},
                                                       {"pagerank"},
                                                       {"triangles"},
                                                       {"sssp"},
                                                       {"components"},
                                                       {"betweenness", "--sources", "16"},
                                                       {"ktruss", "-k", "4"},
                                                       {"clustering"},
                                                       {"communities"},
                                                       {"cores"},
                                                       {"scc"},
                                                       {"louvain"},
                                                       {"louvain", "--leiden"},
                                                       {"similar"},
                                                       {"closeness", "--sources", "16"},
                                                       {"pagerank", "--weighted"},
                                                       {"analyze", "degree", "pagerank", "components"},
                                                       {"multiply", graph},
                                                       {"convert", "-o", folder / "graph.mtx"}};
  Row slowest{.operation = "The tool's slowest command, empty kernel cache",
              .input = path(graph).stem().stem(),
              .target = {.milliseconds = 1500}};
  for (std::vector<std::string> words : commands) {
    const std::string name = words.front();
    std::filesystem::remove_all(folder / "kernels");
    words.insert(words.begin() + 1, graph);
    words.insert(words.begin(), own_program().replace_filename("rigblas"));
    words.insert(words.end(), {"--device", Context().is_gpu() ? "gpu" : "cpu"});
    const double time = time_program(words, cache_settings(folder / "kernels"), folder / "output");
    if (time < slowest.milliseconds) continue;
    slowest.milliseconds = time;
    slowest.note = name;
  }
  run.report.add(slowest);
}

double time_first_mxv(const std::string& graph) {
  // The operands are made on the CPU, so that the product is the first to need a kernel.
  const Matrix<float> A = with_random_values<float>(experimental::generate_graph(graph, Context::cpu()));
  const Vector<float> u = random_vector<float>(A.ncols(), A.context());
  const auto widest = semiring(monoid(Wider{}, 0.0F), Narrower{});
  const Matrix<float> moved_matrix = A.to(Context());
  const Vector<float> moved_vector = u.to(Context());
  Vector<float> w(A.nrows());
  const double time = time_once([&] { w = mxv(moved_matrix, moved_vector, widest); });
  require(distance(w.to(A.context()), Vector<float>(mxv(A, u, widest))) == 0, "a new semiring's mxv");
  return time;
}

void measure_first_mxv(const Run& run, const std::string& graph) {
  const TemporaryFolder folder;
  time_program({own_program(), "--first-mxv", graph}, cache_settings(folder / "kernels"), folder / "output");
  double time = 0;
  std::ifstream(folder / "output") >> time;
  run.report.add({"A new semiring's first mxv, empty kernel cache", graph, time, "", 0, {0, 1000}});
}

}  // namespace rig::bench
