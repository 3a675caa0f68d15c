#pragma once

// Times, as the Contest API writes them and as people do.

#include <chrono>
#include <optional>
#include <string>

#include "judge/service/store/date_time.h"

namespace judge::contest {

using Milliseconds = std::chrono::milliseconds;
using Time = std::chrono::sys_time<Milliseconds>;

Time current_time();

// "2027-03-01T09:00:00.000Z"
std::string absolute_text(Time time);
// "1:22:05.034", or with a minus.
std::string relative_text(Milliseconds time);
// "1:22:05"
std::string clock_text(Milliseconds time);

// A date and a time of day, in any form that parse_date_time() takes. Without an offset it is on this
// machine's clock.
std::optional<Time> parse_time(std::string_view text);
// "5:00:00", "5:00" (hours and minutes), "5h" or "90m", up to ten years. A bare number must be 0.
std::optional<Milliseconds> parse_length(std::string_view text);

// On this machine's clock.
DateTime date_time_of(Time time);

}  // namespace judge::contest
