#include "examples/tool/job.hpp"
#include "graphblas/io/generate.hpp"
#include "graphblas/io/write.hpp"

namespace rig::tool {
namespace {

/// Whether the names say more than the row numbers of a Matrix Market file do.
bool worth_listing(const VertexNames& names) {
  for (Index k = 0; k < names.size(); ++k) {
    if (names.name(k) != std::to_string(k + 1)) return true;
  }
  return false;
}

struct Convert : Command {
  void run(Job& job) override {
    const auto loaded = job.exact(job.settings().input);
    const experimental::FileSummary& file = loaded.file;
    experimental::WriteOptions chosen;
    // Sums of duplicates may have outgrown the declared type.
    if (file.duplicates == 0) chosen.declared_type = file.declared_type;
    const bool edge_list = !file.matrix_market && !experimental::names_generated_graph(job.settings().input);
    // With indices there may be far more vertices than edges.
    if (edge_list && job.settings().reading.names != experimental::Names::indices && worth_listing(file.names))
      chosen.names = &file.names;
    std::visit(
        [&](const auto& A) {
          job.report_shape(A);
          job.write([&](const std::string& path) { experimental::write_matrix(path, A, chosen); });
        },
        loaded.matrix);
  }
};

const Registration<Convert> kConvert({"convert", "Write the input as a Matrix Market file", Output::required});

}  // namespace
}  // namespace rig::tool
