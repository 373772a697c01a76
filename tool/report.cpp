#include "tool/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace rig::tool {
namespace {

using Json = nlohmann::ordered_json;
using experimental::FileColumn;
using experimental::printable;

template <class Number>
Json as_json(Number number) {
  return number;
}

Json as_json(const Vertex& vertex) {
  if (!vertex.numeric) return vertex.name;
  return vertex.name.starts_with('-') ? Json(std::stoll(vertex.name)) : Json(std::stoull(vertex.name));
}

Json as_json(const Ranking& ranking) {
  Json list = Json::array();
  for (const auto& [vertex, score] : ranking) list.push_back({{"vertex", as_json(vertex)}, {"score", score}});
  return list;
}

Json as_json(const Reading& reading) {
  Json object{{"format", kFormatNames.at(static_cast<std::size_t>(reading.format))}};
  if (!reading.columns) return object;
  const auto column = [](const FileColumn& each) {
    return Json{{"column", each.number}, {"name", each.name.empty() ? Json() : Json(each.name)}};
  };
  object["source"] = column(reading.columns->source);
  object["target"] = column(reading.columns->target);
  object["weight"] = reading.columns->weight ? column(*reading.columns->weight) : Json();
  return object;
}

std::string as_text(std::int64_t number) {
  std::string text = std::to_string(number);
  for (auto k = std::ssize(text) - 3; k > (number < 0 ? 1 : 0); k -= 3) text.insert(k, ",");
  return text;
}

std::string as_text(double number) { return fmt::format("{:.9g}", number); }

std::string as_text(bool yes) { return yes ? "yes" : "no"; }

std::string as_text(const Vertex& vertex) { return printable(vertex.name); }

std::string as_text(const Ranking& ranking) {
  std::string text;
  for (const auto& [vertex, score] : ranking)
    text += fmt::format("{}{:<#12.6g} {}", text.empty() ? "" : "\n", score, as_text(vertex));
  return text;
}

}  // namespace

std::string describe(const Reading& reading) {
  constexpr std::array kTitles{"",      "Matrix Market", "edge list", "adjacency list", "adjacency matrix",
                               "METIS", "DIMACS",        "KONECT",    "saved matrix"};
  static_assert(kTitles.size() == kFormatNames.size());
  const char* title = kTitles.at(static_cast<std::size_t>(reading.format));
  if (!reading.columns) return title;
  const auto column = [](const FileColumn& each) {
    if (each.name.empty()) return fmt::format("column {}", each.number);
    return fmt::format("column {} '{}'", each.number, printable(each.name));
  };
  const auto& [count, source, target, weight] = *reading.columns;
  return fmt::format("{}; source {}, target {}, {}", title, column(source), column(target),
                     weight ? "weight " + column(*weight) : "no weight");
}

void Report::add(const char* key, const Figure& figure) { figures.push_back({section, key, figure}); }

std::string Report::json() const {
  Json object = Json::object();
  for (const Entry& entry : figures) {
    Json& parent = entry.section.empty() ? object : object[entry.section];
    parent[entry.key] = std::visit([](const auto& value) { return as_json(value); }, entry.figure);
  }
  if (input) object["input"] = as_json(*input);
  object["device"] = on_gpu ? "gpu" : "cpu";
  object["seconds"] = {{"load", load_seconds}, {"compute", compute_seconds}};
  // JSON lets some control characters stand, unless all beyond ASCII is escaped.
  const std::string text = object.dump();
  return (printable(text) == text ? text : object.dump(-1, ' ', true)) + "\n";
}

std::string Report::summary() const {
  std::vector<std::pair<std::string, std::string>> rows;
  std::string_view heading;
  for (const Entry& entry : figures) {
    if (entry.section != heading) rows.emplace_back(heading = entry.section, "");
    rows.emplace_back((heading.empty() ? "" : "  ") + entry.key,
                      std::visit([](const auto& value) { return as_text(value); }, entry.figure));
  }
  if (input) rows.emplace_back("input", describe(*input));
  rows.emplace_back("device", device_name);
  rows.emplace_back("seconds", fmt::format("{:.3f} to load, {:.3f} to compute", load_seconds, compute_seconds));

  std::size_t width = 0;
  for (const auto& row : rows) width = std::max(width, row.first.size() + 2);
  std::string text;
  for (auto& [key, value] : rows) {
    std::ranges::replace(key, '_', ' ');
    text += value.empty() ? key : fmt::format("{:{}}", key, width);
    for (const char c : value) text += c == '\n' ? "\n" + std::string(width, ' ') : std::string(1, c);
    text += '\n';
  }
  return text;
}

}  // namespace rig::tool
