// The fixed cost of an operation: operands of a hundred vertices, and answers checked against the CPU back end.
#include "benchmarks/groups.hpp"

namespace rig::bench {
namespace {

struct Operands {
  Operands(const Matrix<float>& matrix, const Context& context)
      : A(matrix.to(context)),
        x(random_vector<float>(A.nrows(), context)),
        few(Vector<float>::from_pattern(A.nrows(), {3, 14, 15}, 2, context)),
        C(A.nrows(), A.ncols(), context),
        y(x) {}

  Matrix<float> A;
  Vector<float> x;
  Vector<float> few;
  // The outputs.
  Matrix<float> C;
  Vector<float> y;
  float sum = 0;
};

struct Case {
  const char* name;
  void (*call)(Operands&);
};

const std::vector<Case>& cases() {
  static const std::vector<Case> all{
      {"mxv", [](Operands& o) { o.y = mxv(o.A, o.x, plus_times<float>); }},
      {"masked vxm", [](Operands& o) { o.y(~structure(o.few), replace) = vxm(o.few, o.A, plus_times<float>); }},
      {"ewise_add of vectors", [](Operands& o) { o.y = ewise_add(o.x, o.few, plus<float>); }},
      {"masked assignment", [](Operands& o) { o.y(structure(o.few)) = 7.0F; }},
      {"reduce", [](Operands& o) { o.sum = reduce(o.x, plus<float>); }},
      {"apply", [](Operands& o) { o.C = apply(o.A, reciprocal<float>); }},
      {"select", [](Operands& o) { o.C = select(o.A, tril()); }},
      {"mxm", [](Operands& o) { o.C = mxm(o.A, o.A, plus_times<float>); }},
  };
  return all;
}

}  // namespace

void measure_tiny(const Run& run, const std::string& graph) {
  const Matrix<float> A = with_random_values<float>(Input::load(graph).pattern);
  for (const Case& operation : cases()) {
    Operands ours(A, A.context());
    Operands expected(A, Context::cpu());
    const double time = time_median([&] { operation.call(ours); }, 201);
    operation.call(expected);
    require(alike(ours.C, expected.C) && distance(ours.y, expected.y.to(A.context())) < kFloatTolerance &&
                std::abs(ours.sum - expected.sum) <= kFloatTolerance * expected.sum,
            std::string(operation.name) + " on " + graph);
    run.report.add({.operation = std::string("Tiny ") + operation.name,
                    .input = graph,
                    .milliseconds = time,
                    .target = {0, 0.03}});
  }
}

}  // namespace rig::bench
