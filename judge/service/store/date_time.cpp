#include "judge/service/store/date_time.h"

#include <cctz/time_zone.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <map>
#include <set>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// Returns the number of the month whose name starts with `word`, or zero if there is none.
int month_named(std::string_view word) {
  // Each entry has a month's names in English, German, French, Spanish, Italian, Portuguese, Dutch and
  // Catalan.
  static constexpr std::array<std::string_view, 12> kNames{
      "january januar janner janvier enero gennaio janeiro januari gener",
      "february februar fevrier febrero febbraio fevereiro februari febrer",
      "march marz mars marzo marco maart",
      "april avril abril aprile",
      "may mai mayo maggio maio mei maig",
      "june juni juin junio giugno junho juny",
      "july juli juillet julio luglio julho juliol",
      "august aout agosto augustus",
      "september septembre septiembre settembre setembro setembre",
      "october oktober octobre octubre ottobre outubro",
      "november novembre noviembre novembro",
      "december dezember decembre diciembre dicembre dezembro desembre"};
  for (int month = 1; const std::string_view names : kNames) {
    if (word.size() >= 3 &&
        std::ranges::any_of(split(names, ' '), [&](std::string_view name) { return name.starts_with(word); }))
      return month;
    ++month;
  }
  return 0;
}

// Removes up to `max_digits` digits from the front of the text and returns their value. Returns -1 if there
// is no digit.
int take_digits(std::string_view& text, size_t max_digits) {
  int value = -1;
  for (; max_digits > 0 && !text.empty() && is_digit(text.front()); --max_digits, text.remove_prefix(1))
    value = 10 * std::max(value, 0) + (text.front() - '0');
  return value;
}

// If the text starts with one of the words, removes that word and the spaces around it and returns true.
bool take_word(std::string_view& text, std::initializer_list<std::string_view> words) {
  text = trim(text);
  const auto* word =
      std::ranges::find_if(words, [&](std::string_view candidate) { return text.starts_with(candidate); });
  if (word != words.end()) text = trim(text.substr(word->size()));
  return word != words.end();
}

// Parses a date without a time of day, and returns its start in minutes since 1970.
std::optional<Minutes> parse_date(std::string_view text, DateOrder order) {
  int month = 0;
  // The last month name counts, because a weekday that looks like a month comes before the real month.
  for (const std::string& word : normalized_words(text)) {
    if (const int named = month_named(word); named != 0) month = named;
  }
  std::vector<int> numbers;
  for (std::string_view rest = text; !rest.empty();) {
    if (is_digit(rest.front())) {
      numbers.push_back(take_digits(rest, 5));
    } else {
      rest.remove_prefix(1);
    }
  }
  if (numbers.size() == 2 && month != 0) {
    numbers.insert(numbers.begin() + 1, month);
    order = DateOrder::day_first;
  }
  if (numbers.size() != 3) return std::nullopt;
  // Put the numbers in the order day, month, year. A date with dots always has the day first.
  if (numbers[0] > 31) {
    std::swap(numbers[0], numbers[2]);
  } else if (order == DateOrder::month_first || (order == DateOrder::unknown && numbers[1] > 12)) {
    std::swap(numbers[0], numbers[1]);
  } else if (order == DateOrder::unknown && numbers[0] <= 12 && numbers[0] != numbers[1] &&
             !contains(text, ".")) {
    return std::nullopt;
  }
  const int year = numbers[2] < 100 ? numbers[2] + 2000 : numbers[2];
  if (numbers[0] > 31 || numbers[1] > 12 || year < 1970 || year > 9999) return std::nullopt;
  const cctz::civil_minute date(year, numbers[1], numbers[0]);
  // cctz normalises an invalid date, and would turn 30 February into a day in March.
  if (date.month() != numbers[1] || date.day() != numbers[0]) return std::nullopt;
  return Minutes(date - cctz::civil_minute());
}

// Returns " am" or " pm" if the text has the Chinese, Japanese or Korean word for it, which those languages
// put before the time. Otherwise returns an empty string.
std::string half_of_day_in(std::string_view text) {
  const auto is_in_text = [&](const char* word) { return contains(text, word); };
  if (std::ranges::any_of(std::array{"下午", "午後", "오후"}, is_in_text)) return " pm";
  return std::ranges::any_of(std::array{"上午", "午前", "오전"}, is_in_text) ? " am" : "";
}

// Parses a time of day with an optional UTC offset. The result's `clock` is the minutes since midnight.
std::optional<DateTime> parse_clock(std::string_view text) {
  int hour = take_digits(text, 2);
  const int minute = take_word(text, {":"}) ? take_digits(text, 2) : -1;
  if (take_word(text, {":"}) && take_digits(text, 2) < 0) return std::nullopt;
  if (take_word(text, {"."})) take_digits(text, 9);
  const bool is_afternoon = take_word(text, {"pm", "p.m.", "p. m."});
  if ((is_afternoon || take_word(text, {"am", "a.m.", "a. m."})) && hour <= 12)
    hour = hour % 12 + (is_afternoon ? 12 : 0);
  take_word(text, {"uhr"});
  if (minute < 0 || minute > 59 || hour * 60 + minute > 24 * 60) return std::nullopt;
  DateTime date_time{Minutes(hour * 60 + minute)};
  if (take_word(text, {"utc", "gmt", "z"})) date_time.offset = Minutes();
  const int sign = text.starts_with('-') ? -1 : 1;
  if (take_word(text, {"+", "-"})) {
    const int hours = take_digits(text, 2);
    take_word(text, {":"});
    const int minutes = std::max(0, take_digits(text, 2));
    if (hours < 0 || hours > 14 || minutes > 59) return std::nullopt;
    date_time.offset = Minutes(sign * (hours * 60 + minutes));
  }
  return text.empty() ? std::optional(date_time) : std::nullopt;
}

// The time zones of the abbreviations that have only one meaning in common use. CST and IST have several, and
// are left out.
const std::map<std::string, std::string, std::less<>> kZoneAbbreviations{
    {"PST", "America/Los_Angeles"}, {"PDT", "America/Los_Angeles"}, {"MST", "America/Denver"},
    {"MDT", "America/Denver"},      {"CDT", "America/Chicago"},     {"EST", "America/New_York"},
    {"EDT", "America/New_York"},    {"BST", "Europe/London"},       {"CET", "Europe/Berlin"},
    {"CEST", "Europe/Berlin"},      {"EET", "Europe/Helsinki"},     {"EEST", "Europe/Helsinki"},
    {"MSK", "Europe/Moscow"},       {"JST", "Asia/Tokyo"},          {"KST", "Asia/Seoul"},
    {"AEST", "Australia/Sydney"},   {"AEDT", "Australia/Sydney"},   {"NZST", "Pacific/Auckland"},
    {"NZDT", "Pacific/Auckland"}};

// Removes a zone name such as Europe/Oslo or PDT, which may be in brackets, from the end of the text and
// returns it. Returns an empty string if there is none.
std::string take_zone_name(std::string_view& text) {
  std::string_view rest = trim(text);
  if (rest.ends_with(']') || rest.ends_with(')')) rest.remove_suffix(1);
  const size_t before = rest.find_last_of(" [(");
  if (before == std::string_view::npos) return "";
  const std::string_view name = rest.substr(before + 1);
  const auto is_allowed = [](char c) { return is_word_character(c) || c == '/' || c == '-' || c == '+'; };
  const bool is_full_name =
      contains(name, "/") && is_letter(name.front()) && std::ranges::all_of(name, is_allowed);
  if (!is_full_name && !kZoneAbbreviations.contains(name)) return "";
  text = trim(rest.substr(0, before));
  return std::string(name);
}

// Returns the time with the offset that the named zone has at that time. Returns nothing if the zone is
// unknown, if its clocks skip or repeat that time, or if a stated offset is not the zone's. An abbreviation
// has to be the one in force on that date, because people also write EST when they mean summer time.
std::optional<DateTime> in_zone(DateTime date_time, const std::string& name) {
  const auto abbreviated = kZoneAbbreviations.find(name);
  const bool is_abbreviation = abbreviated != kZoneAbbreviations.end();
  cctz::time_zone zone;
  if (!cctz::load_time_zone(is_abbreviation ? abbreviated->second : name, &zone)) return std::nullopt;
  const cctz::time_zone::civil_lookup found = zone.lookup(cctz::civil_minute() + date_time.clock.count());
  if (found.kind == cctz::time_zone::civil_lookup::SKIPPED) return std::nullopt;
  std::set<Minutes> offsets;
  for (const auto time : {found.pre, found.post}) {
    const cctz::time_zone::absolute_lookup there = zone.lookup(time);
    const auto offset = std::chrono::floor<Minutes>(std::chrono::seconds(there.offset));
    if (date_time.offset.value_or(offset) == offset && (!is_abbreviation || name == there.abbr))
      offsets.insert(offset);
  }
  if (offsets.size() != 1) return std::nullopt;
  date_time.offset = *offsets.begin();
  return date_time;
}

}  // namespace

std::optional<DateTime> parse_date_time(std::string_view text, Minutes default_time, DateOrder order) {
  constexpr size_t kMaxLength = 100;
  if (text.size() > kMaxLength) return std::nullopt;
  const std::string zone = take_zone_name(text);
  const std::string plain = replace_all(replace_all(lower_case(text), "\u00a0", " "), "\u202f", " ");
  // The time of day starts at the digits before the first colon. Those digits must not be a UTC offset.
  const size_t colon = plain.find(':');
  size_t start = std::min(colon, plain.size());
  while (colon != std::string::npos && start > 0 && is_digit(plain[start - 1])) --start;
  if (start == colon ||
      (colon != std::string::npos && start > 0 && contains("+-", plain.substr(start - 1, 1))))
    return std::nullopt;
  const std::string before_clock = plain.substr(0, start);
  const std::optional<Minutes> date = parse_date(before_clock, order);
  std::optional<DateTime> date_time = colon != std::string::npos
                                          ? parse_clock(plain.substr(start) + half_of_day_in(before_clock))
                                          : DateTime{default_time};
  if (!date || !date_time) return std::nullopt;
  date_time->clock += *date;
  return zone.empty() ? date_time : in_zone(*date_time, zone);
}

DateTime on_local_clock(const DateTime& date_time) {
  if (!date_time.offset) return date_time;
  const Minutes utc = date_time.clock - *date_time.offset;
  const auto time = std::chrono::sys_time<Minutes>(utc);
  const auto offset =
      std::chrono::floor<Minutes>(std::chrono::seconds(cctz::local_time_zone().lookup(time).offset));
  return {utc + offset, offset};
}

DateTime current_date_time() {
  return on_local_clock(
      {std::chrono::floor<Minutes>(std::chrono::system_clock::now().time_since_epoch()), Minutes()});
}

std::string to_text(const DateTime& date_time) {
  const Minutes offset = date_time.offset.value_or(Minutes());
  return cctz::format(date_time.offset ? "%Y-%m-%d %H:%M %Ez" : "%Y-%m-%d %H:%M",
                      std::chrono::sys_time<Minutes>(date_time.clock - offset),
                      cctz::fixed_time_zone(offset));
}

std::string in_words(Minutes time) {
  std::vector<std::string> parts;
  auto left = static_cast<size_t>(time.count());
  for (const auto& [unit, length] : {std::pair("day", size_t{24} * 60), {"hour", 60}, {"minute", 1}}) {
    if (left >= length) parts.push_back(pluralize(left / length, unit));
    left %= length;
  }
  return join(parts, " ");
}

}  // namespace judge
