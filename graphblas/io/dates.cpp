#include "graphblas/io/dates.hpp"

#include <ctime>

#include "graphblas/io/numbers.hpp"
#include "graphblas/io/text.hpp"

namespace rig::detail::io {
namespace {

constexpr const char* kDates[] = {
    "%Y-%m-%d",      "%Y/%m/%d",    "%Y.%m.%d",  "%m/%d/%Y",    "%d/%m/%Y",     "%d.%m.%Y",      "%d-%m-%Y",
    "%m-%d-%Y",      "%m/%d/%y",    "%d/%m/%y",  "%d %b %Y",    "%d-%b-%Y",     "%d-%b-%y",      "%d/%b/%Y",
    "%d%b%Y",        "%b %d, %Y",   "%b %d %Y",  "%a %b %d %Y", "%a, %d %b %Y", "%a, %b %d, %Y", "%a %b %d %T",
    "%Y%m%dT%H%M%S", "%d.%m.%y %R", "[%d/%b/%Y", "[%Y-%m-%d",   "%Y年%m月%d日"};

/// Whether the text begins with this form, and ends there or goes on with one of `followers`.
bool has_form(const std::string& text, const char* form, std::string_view followers) {
  std::tm time{};
  const char* rest = strptime(text.c_str(), form, &time);
  // The year counts from 1900. Its limits keep out versions such as 1.2.3.
  return rest != nullptr && time.tm_year >= -100 && time.tm_year <= 200 &&
         (*rest == '\0' || followers.find(*rest) != std::string_view::npos);
}

bool may_tell_time(std::string_view text) {
  return text.size() >= 4 && text.size() <= 60 && std::ranges::any_of(text, is_digit) && !is_local_number(text);
}

}  // namespace

bool is_date(std::string_view text) {
  if (!may_tell_time(text)) return false;
  const std::string terminated(text);
  return std::ranges::any_of(kDates, [&](const char* form) { return has_form(terminated, form, " T,:Z+]"); });
}

bool is_clock_or_month(std::string_view text) {
  if (!may_tell_time(text)) return false;
  const std::string terminated(text);
  const std::size_t colon = text.find(':');
  const bool clock = colon <= 2 && is_digit(terminated[colon + 1]) && is_digit(terminated[colon + 2]);
  if (clock) return has_form(terminated, "%T", " .,Z+-") || has_form(terminated, "%R", " ");
  if (text.size() == 8) return has_form(terminated, "%Y-W%V", "");
  return text.size() == 7 && (has_form(terminated, "%Y-%m", "") || has_form(terminated, "%m/%Y", ""));
}

bool may_be_timestamp(std::string_view text) {
  const char* packed = text.size() == 8 ? "%Y%m%d" : text.size() == 14 ? "%Y%m%d%H%M%S" : nullptr;
  if (packed != nullptr && has_form(std::string(text), packed, "")) return true;
  const Literal number = parse_literal(text);
  const double value = number.negative ? 0 : static_cast<double>(number.integer) + number.floating;
  return std::ranges::any_of(std::initializer_list<double>{1, 1e3, 1e6, 1e9},
                             [&](double second) { return value >= 4.8e8 * second && value <= 2.2e9 * second; });
}

}  // namespace rig::detail::io
