#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "graphblas/errors.hpp"
#include "graphblas/io/save.hpp"
#include "graphblas/io/write.hpp"
#include "graphblas/products.hpp"
#include "tool/job.hpp"

namespace rig::tool {
namespace {

using experimental::Format;
using experimental::printable;

struct Factors {
  const Matrix<double>& left;
  const Matrix<double>& right;
  bool transpose_right;
  Mask mask;
};

template <const auto& kRing>
Matrix<double> product(const Factors& factors) {
  const auto& [A, B, transpose, mask] = factors;
  Matrix<double> C(A.nrows(), transpose ? B.nrows() : B.ncols(), A.context());
  if (transpose) C(mask) = mxm(A, transposed(B), kRing);
  else C(mask) = mxm(A, B, kRing);
  return C;
}

struct NamedProduct {
  std::string_view name;
  Matrix<double> (*compute)(const Factors&);
};

// Each one adds the CPU's product loops to the build.
constexpr std::array<NamedProduct, 6> kProducts{{{"plus-times", product<plus_times<double>>},
                                                 {"plus-pair", product<plus_pair<double>>},
                                                 {"min-plus", product<min_plus<double>>},
                                                 {"max-times", product<max_times<double>>},
                                                 {"max-min", product<max_min<double>>},
                                                 {"or-and", product<or_and<bool>>}}};

/// Null stands for vertices that are known by their row numbers.
bool same_vertices(const VertexNames* first, const VertexNames* second) {
  if (first == nullptr || second == nullptr) return first == second;
  if (first->size() != second->size()) return false;
  for (Index k = 0; k < first->size(); ++k) {
    if (first->name(k) != second->name(k)) return false;
  }
  return true;
}

VertexNames names_of_product(const VertexNames* names, const Matrix<double>& C) {
  return names != nullptr ? *names : VertexNames(1, std::max(C.nrows(), C.ncols()));
}

struct Multiply : Command {
  std::string right_input;
  std::string semiring_name = "plus-times";
  std::optional<std::string> mask_input;
  bool transpose_right = false;

  std::vector<Option> options() override {
    std::vector<std::string> names(kProducts.size());
    std::ranges::transform(kProducts, names.begin(), &NamedProduct::name);
    return {
        {"B", "The right factor, given like INPUT", &right_input},
        {.names = "--semiring", .help = "How to add and how to multiply", .target = &semiring_name, .choices = names},
        {"--mask", "Compute only where this matrix has an entry", &mask_input},
        {"--transpose-b", "Multiply by the transpose of B", &transpose_right}};
  }

  [[nodiscard]] Spread spread() const override { return Spread::no_output; }

  void run(Job& job) override {
    const std::string& left_input = job.settings().input;
    const Graph<double> left = job.matrix(left_input);
    const VertexNames* names = job.own_names(left_input, left.file);
    // An edge list is numbered by the vertices that it has, so the rows of two of them need not correspond.
    const auto matching = [&](const std::string& input, const auto& loaded) {
      if (same_vertices(names, job.own_names(input, loaded.file))) return loaded.matrix;
      if (loaded.file.format == Format::rig || left.file.format == Format::rig) {
        throw InvalidValue(
            fmt::format("{} and {} number their vertices differently: convert the originals with the same --vertices",
                        printable(left_input), printable(input)));
      }
      const bool both_lists = loaded.file.format == Format::edge_list && left.file.format == Format::edge_list;
      const bool both_ids = both_lists && loaded.file.names.numeric() && left.file.names.numeric();
      throw InvalidValue(
          fmt::format("{} and {} number their vertices differently: pass --vertices with a file that lists {}{}",
                      printable(left_input), printable(input), both_lists ? "all of them" : "the rows from 1",
                      both_ids ? ", or --names indices to take ids as rows" : ""));
    };

    // An input that is named twice is read once, which standard input needs.
    const Matrix<double> B = right_input == left_input ? left.matrix : matching(right_input, job.matrix(right_input));
    Factors factors{left.matrix, B, transpose_right, {}};
    std::optional<Matrix<bool>> pattern;
    if (mask_input == left_input) {
      factors.mask = structure(left.matrix);
    } else if (mask_input == right_input) {
      factors.mask = structure(B);
    } else if (mask_input) {
      pattern = matching(*mask_input, job.pattern(*mask_input));
      factors.mask = structure(*pattern);
    }

    const NamedProduct& chosen = *std::ranges::find(kProducts, semiring_name, &NamedProduct::name);
    const Matrix<double> C = job.compute([&] { return chosen.compute(factors); });
    job.report_shape(C);
    job.write([&](const std::string& path) {
      // Without names of their own, the product's vertices are numbered from 1 in either format.
      if (job.saves()) save(path, C, names_of_product(names, C));
      else write_matrix(path, C, {.names = names});
    });
  }
};

const Registration<Multiply> kMultiply({"multiply", "Multiply two matrices over a semiring", Output::optional});

}  // namespace
}  // namespace rig::tool
