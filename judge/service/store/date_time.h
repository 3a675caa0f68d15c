#pragma once

// Dates and times, as people and course systems write them.

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace judge {

using Minutes = std::chrono::minutes;

// A whole minute, so that 23:59:30 is not after 23:59.
struct DateTime {
  Minutes clock{};                // since 1970, on the writer's clock
  std::optional<Minutes> offset;  // of that clock from UTC

  friend bool operator==(const DateTime&, const DateTime&) = default;
  // One without an offset is on the other's clock.
  friend Minutes operator-(const DateTime& a, const DateTime& b) {
    return a.clock - b.clock - (a.offset && b.offset ? *a.offset - *b.offset : Minutes());
  }
};

// Of a date such as 01/02/2027.
enum class DateOrder { unknown, day_first, month_first };

// "2027-03-01 23:59 +01:00", "Monday, 1 March 2027, 11:59 PM", "1.3.2027". A date alone gets `usual_time`.
// Empty if the text is none of these, or is ambiguous.
std::optional<DateTime> parse_date_time(std::string_view text, Minutes usual_time = {},
                                        DateOrder order = DateOrder::unknown);

// On this machine's clock. One without an offset is on it already.
DateTime on_local_clock(const DateTime& moment);
DateTime current_date_time();

// In the first of those forms.
std::string to_text(const DateTime& moment);

// "2 days 3 hours", "5 minutes".
std::string in_words(Minutes time);

}  // namespace judge
