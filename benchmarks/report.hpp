// Timing, and the table of results.
#pragma once

#include <cstdio>
#include <functional>
#include <string>
#include <vector>

namespace rig::bench {

/// The wall time of one call, in milliseconds, with the device idle before and after.
double time_once(const std::function<void()>& call);
/// The median of several such calls, after one that is not counted. `prepare` runs untimed before each.
double time_median(const std::function<void()>& call, int runs = 7, const std::function<void()>& prepare = {});
/// The median time of a product with one matrix, after enough calls for the library to build any plan by itself.
double time_steady(const std::function<void()>& call);
/// After one call that compiles the kernels: the median of three, or a single run of what is slow.
double time_warm(const std::function<void()>& call);
double median(std::vector<double> values);

struct Target {
  double ratio = 0;         // At least this many times as fast as the peer...
  double milliseconds = 0;  // ...or at most this long. Neither: the row is for information.
};

struct Row {
  std::string operation;
  std::string input;
  double milliseconds = 0;
  std::string peer = {};
  double peer_milliseconds = 0;
  Target target = {};
  std::string note = {};

  [[nodiscard]] double ratio() const { return peer_milliseconds / milliseconds; }
};

/// A row that is no time.
struct Amount {
  std::string operation;
  std::string input;
  double value = 0;
  std::string unit;
  double least = 0;  // The target, if either is set.
  double most = 0;
  std::string note = {};
};

/// Collects the rows of a group. Each is at once printed as a line of a Markdown table, and written to the JSON file,
/// if there is one, as an object on a line of its own. So a crash loses no row.
class Report {
 public:
  /// One that only collects.
  Report() = default;
  Report(std::string_view group, std::FILE* json) : group_(group), json_(json), prints_(true) {}

  /// An empty one for the same group and file, whose caller prints the rows in another form.
  [[nodiscard]] Report unprinted() const;

  void add_heading(const std::string& device, const std::string& host) const;
  void add_failure(std::string_view input, std::string cause) const;
  void add(const Row& row);
  void add(const Amount& amount) const;
  /// Adds the geometric mean of the ratios of the rows whose operation begins with `prefix`, if there are any.
  void add_mean(const std::string& prefix, const std::string& peer, double target) const;
  /// Zero if there is no such row.
  [[nodiscard]] double mean(const std::string& prefix, const std::string& peer) const;
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

 private:
  std::string_view group_;
  std::FILE* json_ = nullptr;
  bool prints_ = false;
  std::vector<Row> rows_;
};

/// To three significant digits; nothing for zero.
std::string figure(double value);
void print_cells(const std::vector<std::string>& cells);

/// Throws unless the answers agree: no time is reported for a wrong one.
void require(bool agree, const std::string& what);

}  // namespace rig::bench
