// The times of cuSPARSE 12.9.8, which is newer than the one that the benchmark links. They were measured once on an
// H100, preprocessed and at its best algorithm, sliced ELL included.
#pragma once

#include <string>
#include <vector>

#include "benchmarks/report.hpp"

namespace rig::bench {

/// The inputs that have stated times, which are those of the groups of the same names.
std::vector<std::string> mxv_inputs();
std::vector<std::string> spmm_inputs();
std::vector<std::string> spgemm_inputs();

// In milliseconds, for float; zero where none is stated.
double stated_spmv(const std::string& input);
double stated_spmm(const std::string& input, std::int64_t width);
double stated_spgemm(const std::string& input);

/// A row against cuSPARSE, judged by the faster of its measured time and the stated one. Its note gives both.
Row against_faster(Row row, double stated);

}  // namespace rig::bench
