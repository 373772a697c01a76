#include "graphblas/io/save.hpp"
#include "graphblas/io/write.hpp"
#include "tool/job.hpp"

namespace rig::tool {
namespace {

struct Convert : Command {
  [[nodiscard]] Spread spread() const override { return Spread::none; }

  void run(Job& job) override {
    const std::string& input = job.settings().input;
    const auto loaded = job.exact(input);
    const experimental::FileSummary& file = loaded.file;
    // Sums of duplicates may have outgrown the declared type.
    const std::string declared_type = file.duplicates == 0 ? file.declared_type : "";
    std::optional<experimental::Duplicates> merged = file.merged;
    if (file.duplicates > 0 && file.has_values && !file.matrix_market)
      merged = job.settings().duplicates.value_or(experimental::Duplicates::sum);
    std::visit(
        [&](const auto& A) {
          job.report_shape(A);
          job.write([&](const std::string& path) {
            if (job.saves())
              detail::save_object(path, detail::Access::object(A),
                                  {job.names_to_save(input, file), declared_type, merged});
            else write_matrix(path, A, {declared_type, job.own_names(input, file)});
          });
        },
        loaded.matrix);
  }
};

const Registration<Convert> kConvert({"convert", "Write the input as a Matrix Market file, or in binary to FILE.rig",
                                      Output::required});

}  // namespace
}  // namespace rig::tool
