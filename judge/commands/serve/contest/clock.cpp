#include "judge/commands/serve/contest/clock.h"

#include <fmt/core.h>

#include <cctz/time_zone.h>
#include <cmath>
#include <utility>

#include "judge/core/support/text.h"
#include "judge/core/support/units.h"

namespace judge::contest {
namespace {

using std::chrono::floor;

Minutes local_offset(Time time) { return date_time_of(time).offset.value(); }

Milliseconds from_seconds(double seconds) { return Milliseconds(std::llround(seconds * 1000)); }

}  // namespace

Time current_time() { return floor<Milliseconds>(std::chrono::system_clock::now()); }

std::string absolute_text(Time time) {
  return cctz::format("%Y-%m-%dT%H:%M:%E3SZ", time, cctz::utc_time_zone());
}

std::string relative_text(Milliseconds time) {
  return fmt::format("{}.{:03}", clock_text(time), std::chrono::abs(time).count() % 1000);
}

std::string clock_text(Milliseconds time) {
  const int64_t seconds = std::chrono::abs(time).count() / 1000;
  return fmt::format("{}{}:{:02}:{:02}", time < Milliseconds() ? "-" : "", seconds / 3600, seconds / 60 % 60,
                     seconds % 60);
}

std::optional<Time> parse_time(std::string_view text) {
  const std::optional<DateTime> date_time = parse_date_time(text);
  const size_t colon = text.find(':');
  if (!date_time || colon == std::string_view::npos) return std::nullopt;
  Time time(date_time->clock);
  // A DateTime has only whole minutes, so any seconds after "HH:MM" are read here.
  const std::string_view rest = text.substr(std::min(colon + 3, text.size()));
  if (rest.starts_with(':')) {
    const std::string_view seconds = rest.substr(1, rest.find_first_not_of("0123456789.", 1) - 1);
    time += from_seconds(parse_decimal(seconds).value_or(0));
  }
  // The local offset depends on the time in UTC, which is not known yet. So a first estimate is refined once.
  return time - date_time->offset.value_or(local_offset(time - local_offset(time)));
}

std::optional<Milliseconds> parse_length(std::string_view text) {
  constexpr double kMaxSeconds = 10.0 * 366 * 24 * 3600;
  const std::vector<std::string_view> parts = split(trim(text), ':');
  double seconds = 0;
  if (parts.size() == 1) {
    const std::optional<Duration> length = parse_duration(text);
    if (!length || parse_decimal(trim(text)).value_or(0) != 0) return std::nullopt;
    seconds = std::chrono::duration<double>(*length).count();
  } else {
    // The parts are hours, minutes and seconds, and `unit` is the number of seconds that a part counts in.
    for (double unit = 3600; const std::string_view part : parts) {
      const std::optional<double> number = parse_decimal(part);
      if (!number || std::signbit(*number) || unit < 1 || (unit < 3600 && *number >= 60)) return std::nullopt;
      seconds += *number * unit;
      unit /= 60;
    }
  }
  return seconds >= 0 && seconds <= kMaxSeconds ? std::optional(from_seconds(seconds)) : std::nullopt;
}

DateTime date_time_of(Time time) {
  return on_local_clock({floor<Minutes>(time.time_since_epoch()), Minutes()});
}

}  // namespace judge::contest
