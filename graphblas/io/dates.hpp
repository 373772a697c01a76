// Cells that hold a date or a time.
#pragma once

#include <string_view>

namespace rig::detail::io {

/// As in 2024-01-23T23:09:17Z, 1/23/24, 23.01.2024, 23 Jan 2024 or 23:09.
bool is_date_or_time(std::string_view text);

/// Whether a number may be a date such as 20240123, or a moment from 1985 to 2040 in seconds, milli-, micro- or
/// nanoseconds since 1970. An id may look the same.
bool may_be_timestamp(std::string_view text);

}  // namespace rig::detail::io
