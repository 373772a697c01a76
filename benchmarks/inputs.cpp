#include "benchmarks/inputs.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "benchmarks/families.hpp"
#include "graphblas/storage/contents.hpp"

namespace rig::bench {

const std::vector<std::string>& standard_inputs() {
  static const std::vector<std::string> names{"kron:22", "urand:22:32", "road:4096", "mesh:128"};
  return names;
}

Input Input::load(const std::string& name) {
  const auto found = std::ranges::find(standard_inputs(), name);
  // Never destroyed, since the CUDA runtime may go first.
  static auto& generated = *new std::map<std::string, Matrix<bool>>;
  if (!generated.contains(name)) generated.emplace(name, make_pattern(name));
  generated.at(name).drop_caches();
  return {name, generated.at(name),
          found == standard_inputs().end() ? -1 : static_cast<int>(found - standard_inputs().begin())};
}

Vector<float> random_frontier(Index size) {
  return select(random_vector<float>(size), bind_second(less<float>, 0.51F));
}

Context separate_context(bool repeatable) {
  return Context::create({.device = Context().is_gpu() ? 0 : -1, .repeatable = repeatable});
}

std::vector<Index> choose_sources(const Matrix<bool>& A) {
  const Index n = A.nrows();
  const Vector<int> degree = mxv(A, Vector<bool>::full(n, true, A.context()), plus_pair<int>);
  std::vector<Index> sources;
  for (Index k = 0; k < 5; ++k) {
    Index source = (n / 2 + 100003 * k + 2048) % n;
    for (int tried = 0; tried < 1000 && degree.get(source).value_or(0) < 3; ++tried) source = (source + 1) % n;
    sources.push_back(source);
  }
  return sources;
}

double distance(const Vector<double>& x, const Vector<double>& y) {
  const auto norm = [](const Vector<double>& v) {
    return std::sqrt(reduce(Vector<double>(ewise_mult(v, v, times<double>)), plus<double>));
  };
  const Vector<double> difference = ewise_mult(x, y, minus<double>);
  if (x.nvals() != y.nvals() || difference.nvals() != y.nvals()) return std::numeric_limits<double>::infinity();
  return norm(difference) / std::max(norm(y), std::numeric_limits<double>::min());
}

bool alike(const Matrix<float>& A, const Matrix<float>& B) {
  const auto fingerprint = [](const Matrix<float>& M) {
    return Vector<float>(mxv(M, random_vector<float>(M.ncols(), M.context()), plus_times<float>)).to(Context());
  };
  return A.nvals() == B.nvals() && distance(fingerprint(A), fingerprint(B)) < kFloatTolerance;
}

Arrays arrays_of(const detail::Object& object) {
  const detail::Storage storage = object.contents()->materialised();
  Arrays arrays{object.shape().rows, object.shape().columns, {}, {}, storage.values.bytes.data()};
  if (storage.pattern) {
    arrays.offsets = {storage.pattern->offsets().data(), static_cast<std::size_t>(arrays.rows + 1)};
    arrays.indices = {storage.pattern->indices().data(), static_cast<std::size_t>(storage.slots())};
  }
  return arrays;
}

}  // namespace rig::bench
