#include "benchmarks/stated.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

namespace rig::bench {
namespace {

struct Stated {
  std::string_view input;
  std::array<double, 4> milliseconds;  // For SpMM, at each of kStatedWidths; otherwise only the first.
};

constexpr std::array<std::int64_t, 4> kStatedWidths{8, 47, 64, 256};

constexpr auto kStatedSpmv = std::to_array<Stated>({{"kron:22", {1.092}},
                                                    {"urand:22:32", {1.152}},
                                                    {"road:4096", {0.259}},
                                                    {"mesh:128", {0.154}},
                                                    {"web:8000000:24", {0.640}},
                                                    {"forum:233000:490", {0.891}},
                                                    {"elastic:70", {0.233}},
                                                    {"circuit:6000000:4", {0.230}},
                                                    {"kmer:25", {0.519}},
                                                    {"groups:4000000:32", {0.356}}});

constexpr auto kStatedSpmm = std::to_array<Stated>({{"kron:21", {0.802, 3.95, 2.72, 13}},
                                                    {"urand:21:32", {1.68, 7.92, 6.12, 23.8}},
                                                    {"road:2048", {0.266, 1.81, 1.05, 0}},
                                                    {"mesh:100", {0.198, 0.785, 0.679, 2.5}},
                                                    {"web:3000000:24", {0.712, 3.27, 2.65, 9.23}},
                                                    {"forum:233000:490", {0.99, 4.59, 4.02, 24.5}},
                                                    {"elastic:60", {0.375, 1.36, 1.1, 3.43}},
                                                    {"circuit:2000000:4", {0.239, 1.32, 0.839, 2.9}},
                                                    {"groups:2000000:32", {0.52, 2.12, 1.85, 5.92}}});

constexpr auto kStatedSpgemm = std::to_array<Stated>({{"kron:16", {218}},
                                                      {"urand:22:8", {14.3}},
                                                      {"road:2048", {1.62}},
                                                      {"mesh:60", {15.1}},
                                                      {"web:400000:12", {5.64}},
                                                      {"forum:20000:60", {10.8}},
                                                      {"elastic:40", {39.8}},
                                                      {"circuit:1000000:0", {2.69}},
                                                      {"kmer:24", {9.58}},
                                                      {"groups:500000:16", {11.4}}});

std::vector<std::string> inputs_of(std::span<const Stated> table) {
  std::vector<std::string> names;
  for (const Stated& row : table) names.emplace_back(row.input);
  return names;
}

double stated_in(std::span<const Stated> table, std::string_view input, std::size_t column = 0) {
  const auto row = std::ranges::find(table, input, &Stated::input);
  return row == table.end() || column >= row->milliseconds.size() ? 0 : row->milliseconds.at(column);
}

}  // namespace

std::vector<std::string> mxv_inputs() { return inputs_of(kStatedSpmv); }
std::vector<std::string> spmm_inputs() { return inputs_of(kStatedSpmm); }
std::vector<std::string> spgemm_inputs() { return inputs_of(kStatedSpgemm); }

double stated_spmv(const std::string& input) { return stated_in(kStatedSpmv, input); }
double stated_spmm(const std::string& input, std::int64_t width) {
  return stated_in(kStatedSpmm, input, std::ranges::find(kStatedWidths, width) - kStatedWidths.begin());
}
double stated_spgemm(const std::string& input) { return stated_in(kStatedSpgemm, input); }

Row against_faster(Row row, double stated) {
  if (stated == 0 || row.peer_milliseconds == 0) return row;
  row.note = fmt::format("{} ms measured, {} stated for 12.9.8", figure(row.peer_milliseconds), figure(stated));
  row.peer_milliseconds = std::min(row.peer_milliseconds, stated);
  return row;
}

}  // namespace rig::bench
