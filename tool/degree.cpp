// The analysis `degree`, which has no command of its own.
#include <algorithm>

#include "graphblas/elementwise.hpp"
#include "graphblas/reductions.hpp"
#include "tool/analysis.hpp"

namespace rig::tool {
namespace {

/// Directions and loops are ignored.
Vector<Index> count_neighbours(const Matrix<bool>& A) {
  const Matrix<bool> both = ewise_add(A, transposed(A), pair<bool>);
  const Matrix<bool> simple = select(both, offdiag());
  auto degrees = Vector<Index>::full(A.nrows(), 0, A.context());
  degrees(accum(plus<Index>)) = reduce_rows(simple, plus<Index>);
  return degrees;
}

struct Degree : Analysis {
  Column analyse(Job& job, const Subject& graph) override {
    Vector<Index> degrees = job.compute([&] { return count_neighbours(graph.pattern); });
    const auto sum = static_cast<double>(reduce(degrees, plus<Index>));
    job.report().add("max", std::max<Index>(reduce(degrees, max<Index>), 0));
    job.report().add("average", sum / static_cast<double>(std::max<Index>(degrees.size(), 1)));
    return degrees;
  }
};

const AnalysisRegistration<Degree> kDegree("degree");

}  // namespace
}  // namespace rig::tool
