// Timing, and the table of results.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace rig::bench {

/// The wall time of one call, in milliseconds, with the device idle before and after.
double time_once(const std::function<void()>& call);
/// The median of several such calls, after one that is not counted. `prepare` runs untimed before each.
double time_median(const std::function<void()>& call, int runs = 7, const std::function<void()>& prepare = {});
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

/// Prints a Markdown table, a row at a time.
class Report {
 public:
  Report();
  void add(const Row& row);
  /// Adds the geometric mean of the ratios of the rows whose operation begins with `prefix`, if there are any.
  void add_mean(const std::string& prefix, const std::string& peer, double target) const;

 private:
  std::vector<Row> rows_;
};

/// Throws unless the answers agree: no time is reported for a wrong one.
void require(bool agree, const std::string& what);

}  // namespace rig::bench
