#include "graphblas/io/write.hpp"
#include "tool/job.hpp"

namespace rig::tool {
namespace {

struct Convert : Command {
  void run(Job& job) override {
    const auto loaded = job.exact(job.settings().input);
    const experimental::FileSummary& file = loaded.file;
    experimental::WriteOptions chosen;
    // Sums of duplicates may have outgrown the declared type.
    if (file.duplicates == 0) chosen.declared_type = file.declared_type;
    chosen.names = job.own_names(job.settings().input, file);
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
