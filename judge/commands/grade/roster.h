#pragma once

// Who is in a class: Canvas's gradebook export, Moodle's grading worksheet, or a plain list.

#include "judge/commands/grade/csv.h"
#include "judge/commands/grade/lms_names.h"
#include "judge/commands/grade/roster_headings.h"
#include "judge/core/support/error.h"
#include "judge/service/store/date_time.h"

namespace judge {

struct RosterEntry {
  CsvRow row;
  std::string name;
  std::string id;                        // as Canvas or Moodle has it in a download; or the list's own
  std::vector<std::string> identifiers;  // logins, addresses and other ids
  std::vector<std::string> hints;        // what a plain list has in columns of unknown meaning
  std::optional<DateTime> handed_in;
  std::optional<DateTime> extension;  // that Moodle has granted
};

struct Roster {
  std::string file;
  Lms lms = Lms::none;
  char separator = ',';
  bool has_byte_order_mark = false;
  CsvRow header;                      // a plain list may have none
  std::map<Heading, size_t> columns;  // the first of each kind
  std::optional<CsvRow> points_possible;
  std::vector<RosterEntry> students;
  std::vector<std::string> notices;
  std::optional<UserError> unreadable_time;  // which matters only where there is a deadline

  // Empty if there is no such column.
  [[nodiscard]] std::string_view cell(const CsvRow& row, Heading heading) const {
    return columns.contains(heading) ? row[columns.at(heading)] : "";
  }
  [[nodiscard]] Location place_of(const CsvRow& row) const { return {file, row.line}; }
};

// Both throw UserError.
Roster parse_roster(std::string_view bytes, const std::string& file);
Roster load_roster(const fs::path& file);

}  // namespace judge
