#pragma once

// This file parses and prints dates and times in the forms that people and course systems use.

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace judge {

using Minutes = std::chrono::minutes;

// A date and a time of day. It is rounded down to a whole minute, so that 23:59:30 is not after a deadline of
// 23:59.
struct DateTime {
  // The minutes since the start of 1970, in the time zone in which the time was written.
  Minutes clock{};
  // That time zone's offset from UTC, if it is known.
  std::optional<Minutes> offset;

  friend bool operator==(const DateTime&, const DateTime&) = default;
  // If either time has no offset, both are taken to be in the same time zone.
  friend Minutes operator-(const DateTime& a, const DateTime& b) {
    return a.clock - b.clock - (a.offset && b.offset ? *a.offset - *b.offset : Minutes());
  }
};

// How to read an ambiguous date such as 01/02/2027.
enum class DateOrder { unknown, day_first, month_first };

// Parses forms such as "2027-03-01 23:59 +01:00", "Monday, 1 March 2027, 11:59 PM" and "1.3.2027". A date
// without a time of day gets `default_time`. Returns nothing if the text is not a date, or is ambiguous.
std::optional<DateTime> parse_date_time(std::string_view text, Minutes default_time = {},
                                        DateOrder order = DateOrder::unknown);

// Converts a time to this machine's time zone. A time without an offset is taken to be local already.
DateTime on_local_clock(const DateTime& date_time);
DateTime current_date_time();

// Formats a time as "2027-03-01 23:59 +01:00", or without the offset if it has none.
std::string to_text(const DateTime& date_time);

// Formats a duration in words, such as "2 days 3 hours" or "5 minutes".
std::string in_words(Minutes time);

}  // namespace judge
