#include "benchmarks/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <stdexcept>

#include "benchmarks/cusparse.hpp"
#include "graphblas/context.hpp"

namespace rig::bench {
namespace {

void wait_for_device() {
  if (Context().is_gpu()) synchronize_gpu();
}

std::string figure(double value) {
  if (value == 0) return "";
  return fmt::format("{:.{}f}", value, std::clamp(2 - static_cast<int>(std::floor(std::log10(value))), 0, 4));
}

void print(const std::vector<std::string>& cells) {
  for (const std::string& cell : cells) fmt::print("| {} ", cell);
  fmt::print("|\n");
  std::fflush(stdout);
}

std::string verdict(bool met) { return met ? "met" : "**missed**"; }

}  // namespace

double time_once(const std::function<void()>& call) {
  wait_for_device();
  const auto start = std::chrono::steady_clock::now();
  call();
  wait_for_device();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double time_median(const std::function<void()>& call, int runs, const std::function<void()>& prepare) {
  std::vector<double> times;
  for (int run = 0; run <= runs; ++run) {
    if (prepare) prepare();
    times.push_back(time_once(call));
  }
  return median({times.begin() + 1, times.end()});
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

Report::Report() {
  print({"Operation", "Input", "rigblas, ms", "Peer", "Peer, ms", "Ratio", "Target", "Verdict", "Note"});
  fmt::print("|---|---|--:|---|--:|--:|--:|---|---|\n");
}

void Report::add(const Row& row) {
  std::string target;
  std::string met;
  if (row.target.milliseconds > 0) {
    target = fmt::format("{} ms", row.target.milliseconds);
    met = verdict(row.milliseconds <= row.target.milliseconds);
  } else if (row.target.ratio > 0 && row.peer_milliseconds > 0) {
    target = fmt::format("{}x", row.target.ratio);
    met = verdict(row.ratio() >= row.target.ratio);
  }
  print({row.operation, row.input, figure(row.milliseconds), row.peer_milliseconds > 0 ? row.peer : "",
         figure(row.peer_milliseconds), figure(row.ratio()), target, met, row.note});
  rows_.push_back(row);
}

void Report::add_mean(const std::string& prefix, const std::string& peer, double target) const {
  double logarithms = 0;
  int count = 0;
  for (const Row& row : rows_) {
    if (!row.operation.starts_with(prefix) || row.peer != peer || row.peer_milliseconds == 0) continue;
    logarithms += std::log(row.ratio());
    ++count;
  }
  if (count == 0) return;
  const double mean = std::exp(logarithms / count);
  print(
      {prefix, "geometric mean", "", peer, "", figure(mean), fmt::format("{}x", target), verdict(mean >= target), ""});
}

void require(bool agree, const std::string& what) {
  if (!agree) throw std::runtime_error("the answers differ: " + what);
}

}  // namespace rig::bench
