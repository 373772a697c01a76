// Usage: prebuild_kernels LIST OUTPUT ARCHITECTURE...
// Compiles every portable body that the library launches, and the kernels of LIST, just as a run would. OUTPUT is a C++
// file that defines prebuilt_kernels(). The disk cache spares a later build the kernels that have not changed.
#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <future>
#include <map>

#include "graphblas/errors.hpp"
#include "graphblas/runtime/kernel_cache.hpp"
#include "graphblas/runtime/kernel_list.hpp"
#include "graphblas/runtime/nvrtc.hpp"
#include "graphblas/runtime/parallel.hpp"

namespace rig::detail {
namespace {

struct Task {
  KernelSource source;
  int architecture;
  std::string entry = {};  // Of the table, once it is compiled.
};

/// By their lines and texts, so that each comes once and the output is always in the same order.
using Sources = std::map<std::string, KernelSource>;

/// A line that the kernels have outgrown only costs a compilation at run time, so it does not stop the build.
void pass_over(const std::string& line, std::string_view reason) {
  fmt::print(stderr, "warning: not prebuilt; scripts/check-first-run --update renews the list: {}\n{}\n", line, reason);
}

Sources gather(const std::string& list) {
  Sources sources;
  const auto add = [&](const KernelSource& source) { sources.emplace(source.line + source.text, source); };
  for (const UntypedKernel& body : enlisted<UntypedKernel>()) add(generate_source(body, {}));
  std::ifstream lines(list);
  if (!lines) throw Error("cannot read " + list);
  for (std::string line; std::getline(lines, line);) {
    try {
      if (!line.starts_with('#')) std::ranges::for_each(sources_of_line(line), add);
    } catch (const std::logic_error& error) {
      pass_over(line, error.what());
    }
  }
  return sources;
}

std::string deflated(const std::string& binary) {
  uLongf bytes = compressBound(binary.size());
  std::string packed(bytes, '\0');
  if (compress(reinterpret_cast<Bytef*>(packed.data()), &bytes, reinterpret_cast<const Bytef*>(binary.data()),
               binary.size()) != Z_OK)
    throw std::bad_alloc();
  return packed.substr(0, bytes);
}

void compile(Task& task) try {
  const std::string binary = compile_kernel(task.source, task.architecture).bytes;
  const std::string packed = deflated(binary);
  task.entry = fmt::format(R"({{"{}", {}, {{")", hash_of(recipe_of(task.source, task.architecture)), binary.size());
  for (const unsigned char byte : packed) task.entry += fmt::format("\\{:o}", byte);
  task.entry += fmt::format("\", {}}}}},\n", packed.size());
} catch (const CompileError& error) {
  pass_over(task.source.line, error.what());
}

void compile_all(std::vector<Task>& tasks) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers(thread_count());
  for (auto& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (std::size_t k = next++; k < tasks.size(); k = next++) compile(tasks[k]);
    });
  }
  for (auto& worker : workers) worker.get();
}

void write_table(const std::string& output, const std::vector<Task>& tasks) {
  std::ofstream file(output);
  file << "#include \"graphblas/runtime/prebuilt.hpp\"\n\n"
          "std::span<const rig::detail::PrebuiltKernel> rig::detail::prebuilt_kernels() {\n"
          "static const std::initializer_list<PrebuiltKernel> kernels{\n";
  for (const Task& task : tasks) file << task.entry;
  if (!(file << "};\nreturn kernels;\n}\n" << std::flush)) throw Error("cannot write " + output);
}

void prebuild(const std::vector<std::string>& arguments) {
  const Sources sources = gather(arguments.at(0));
  std::vector<Task> tasks;
  for (const int architecture : nvrtc_architectures()) {
    if (std::ranges::count(arguments, std::to_string(architecture)) == 0) continue;
    for (const auto& [order, source] : sources) tasks.push_back({source, architecture});
  }
  compile_all(tasks);
  write_table(arguments.at(1), tasks);
}

}  // namespace
}  // namespace rig::detail

int main(int count, char** arguments) try {
  rig::detail::prebuild({arguments + 1, arguments + count});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "prebuild_kernels: %s\n", error.what());
  return 1;
}
