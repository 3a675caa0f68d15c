#pragma once

// Reading and writing times and durations, both in the ICPC Contest API's formats and as people type them.

#include <chrono>
#include <optional>
#include <string>

#include "judge/service/store/date_time.h"

namespace judge::contest {

using Milliseconds = std::chrono::milliseconds;
using Time = std::chrono::sys_time<Milliseconds>;

Time current_time();

// Formats a time in UTC, as in "2027-03-01T09:00:00.000Z".
std::string absolute_text(Time time);
// Formats a duration with milliseconds, as in "1:22:05.034" or "-0:00:01.500".
std::string relative_text(Milliseconds time);
// Formats a duration in whole seconds, as in "1:22:05".
std::string clock_text(Milliseconds time);

// Parses a date with a time of day, in any form that parse_date_time() accepts. A time without an offset is
// in this machine's time zone.
std::optional<Time> parse_time(std::string_view text);
// Parses a duration of up to ten years: "5:00:00", "5:00" (hours and minutes), "5h" or "90m". The only number
// that needs no unit is 0.
std::optional<Milliseconds> parse_length(std::string_view text);

// Converts a time to this machine's time zone, rounded down to the minute.
DateTime date_time_of(Time time);

}  // namespace judge::contest
