#include "benchmarks/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <system_error>

#include "benchmarks/cusparse.hpp"
#include "graphblas/context.hpp"

namespace rig::bench {
namespace {

void wait_for_device() {
  if (Context().is_gpu()) synchronize_gpu();
}

std::string verdict(bool met) { return met ? "met" : "**missed**"; }

using Json = nlohmann::ordered_json;

/// Leaves out the members that are null or empty.
void write_line(std::FILE* file, const Json& members) {
  if (file == nullptr) return;
  Json object;
  for (const auto& [key, value] : members.items()) {
    const bool blank = value.is_string() && value.get<std::string>().empty();
    if (!value.is_null() && !blank) object[key] = value;
  }
  fmt::print(file, "{}\n", object.dump(-1, ' ', false, Json::error_handler_t::replace));
  if (std::fflush(file) != 0) throw std::system_error(errno, std::generic_category(), "--json");
}

/// To four significant digits; null for zero, which stands for none.
Json json_figure(double value) { return value == 0 ? Json() : Json(std::stod(fmt::format("{:.4g}", value))); }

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

double time_warm(const std::function<void()>& call) {
  call();
  const double once = time_once(call);
  return once > 50 ? once : median({once, time_once(call), time_once(call)});
}

double time_steady(const std::function<void()>& call) {
  for (int warming = 0; warming < 64; ++warming) call();
  return time_median(call, 21);
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

std::string figure(double value) {
  if (value == 0) return "";
  return fmt::format("{:.{}f}", value, std::clamp(2 - static_cast<int>(std::floor(std::log10(value))), 0, 4));
}

void print_cells(const std::vector<std::string>& cells) {
  for (const std::string& cell : cells) fmt::print("| {} ", cell);
  fmt::print("|\n");
  std::fflush(stdout);
}

Report Report::unprinted() const {
  Report other(group_, json_);
  other.prints_ = false;
  return other;
}

void Report::add_heading(const std::string& device, const std::string& host) const {
  write_line(json_, {{"device", device}, {"host", host}});
  fmt::print("rigblas on {}; host: {}\n\n", device, host);
  print_cells({"Operation", "Input", "rigblas, ms", "Peer", "Peer, ms", "Ratio", "Target", "Verdict", "Note"});
  fmt::print("|---|---|--:|---|--:|--:|--:|---|---|\n");
  std::fflush(stdout);
}

void Report::add_failure(std::string_view input, std::string cause) const {
  write_line(json_, {{"group", group_}, {"input", input}, {"failed", cause}});
  std::ranges::replace_if(cause, [](char c) { return c == '\n' || c == '|'; }, ' ');
  print_cells({std::string(group_), std::string(input), "", "", "", "", "", "**failed**", cause});
}

void Report::add(const Row& row) {
  rows_.push_back(row);
  const bool has_peer = row.peer_milliseconds > 0;
  write_line(json_, {{"group", group_},
                     {"operation", row.operation},
                     {"input", row.input},
                     {"ms", json_figure(row.milliseconds)},
                     {"peer", has_peer ? row.peer : ""},
                     {"peer_ms", json_figure(row.peer_milliseconds)},
                     {"ratio", json_figure(has_peer ? row.ratio() : 0)},
                     {"note", row.note}});
  if (!prints_) return;
  std::string target;
  std::string met;
  if (row.target.milliseconds > 0) {
    target = fmt::format("{:.4g} ms", row.target.milliseconds);
    met = verdict(row.milliseconds <= row.target.milliseconds);
  } else if (row.target.ratio > 0 && has_peer) {
    target = fmt::format("{:.3g}x", row.target.ratio);
    met = verdict(row.ratio() >= row.target.ratio);
  }
  print_cells({row.operation, row.input, figure(row.milliseconds), has_peer ? row.peer : "",
               figure(row.peer_milliseconds), has_peer ? figure(row.ratio()) : "", target, met, row.note});
}

void Report::add(const Amount& amount) const {
  write_line(json_, {{"group", group_},
                     {"operation", amount.operation},
                     {"input", amount.input},
                     {"value", amount.value == 0 ? Json(0) : json_figure(amount.value)},
                     {"unit", amount.unit},
                     {"note", amount.note}});
  if (!prints_) return;
  const auto with_unit = [&](double value) { return (value > 0 ? figure(value) : "0") + " " + amount.unit; };
  const double target = std::max(amount.least, amount.most);
  const bool met = amount.least > 0 ? amount.value >= target : amount.value <= target;
  print_cells({amount.operation, amount.input, with_unit(amount.value), "", "", "", target > 0 ? with_unit(target) : "",
               target > 0 ? verdict(met) : "", amount.note});
}

double Report::mean(const std::string& prefix, const std::string& peer) const {
  double logarithms = 0;
  int count = 0;
  for (const Row& row : rows_) {
    if (!row.operation.starts_with(prefix) || row.peer != peer || row.peer_milliseconds == 0) continue;
    logarithms += std::log(row.ratio());
    ++count;
  }
  return count == 0 ? 0 : std::exp(logarithms / count);
}

void Report::add_mean(const std::string& prefix, const std::string& peer, double target) const {
  const double ratio = mean(prefix, peer);
  if (ratio == 0) return;
  print_cells({prefix, "geometric mean", "", peer, "", figure(ratio), fmt::format("{}x", target),
               verdict(ratio >= target), ""});
}

void require(bool agree, const std::string& what) {
  if (!agree) throw std::runtime_error("the answers differ: " + what);
}

}  // namespace rig::bench
