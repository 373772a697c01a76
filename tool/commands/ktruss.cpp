#include "graphblas/algorithms/k_truss.hpp"
#include "graphblas/io/save.hpp"
#include "graphblas/io/write.hpp"
#include "tool/job.hpp"

namespace rig::tool {
namespace {

struct KTruss : Command {
  std::int64_t k = KTrussOptions{}.k;

  std::vector<Option> options() override {
    return {{"-k", "Keep the edges that lie in at least k - 2 triangles of kept edges", &k, 2}};
  }

  [[nodiscard]] Spread spread() const override { return Spread::no_output; }

  void run(Job& job) override {
    const std::string& input = job.settings().input;
    const Graph<bool> graph = job.graph();
    const Matrix<bool> truss = job.compute([&] { return k_truss(graph.matrix, {.k = k}); });
    job.report().add("edges", truss.nvals() / 2);
    job.write([&](const std::string& path) {
      if (job.saves()) detail::save_object(path, detail::Access::object(truss), {job.names_to_save(input, graph.file)});
      else if (path.ends_with(".mtx") || path.ends_with(".mtx.gz"))
        write_matrix(path, truss, {.names = job.own_names(input, graph.file)});
      else write_edges(path, truss, graph.file.names);
    });
  }
};

const Registration<KTruss> kKTruss({"ktruss", "Find the edges of the k-truss, ignoring directions and loops",
                                    Output::optional});

}  // namespace
}  // namespace rig::tool
