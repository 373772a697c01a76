// Cells that hold a date or a time.
#pragma once

#include <string_view>

namespace rig::detail::io {

/// A day, perhaps with its time: 2024-01-23T23:09:17Z, 1/23/24, 23.01.2024 or 23 Jan 2024.
bool is_date(std::string_view text);

/// A time of day, a week or a month, as in 23:09, 2024-W04 or 2024-01. A name may look the same.
bool is_clock_or_month(std::string_view text);

inline bool is_date_or_time(std::string_view text) { return is_date(text) || is_clock_or_month(text); }

/// Whether a number may be a date such as 20240123, or a moment from 1985 to 2040 in seconds, milli-, micro- or
/// nanoseconds since 1970. An id may look the same.
bool may_be_timestamp(std::string_view text);

}  // namespace rig::detail::io
