#pragma once

// Reads a roster, which is the list of the students in a class: Canvas's gradebook export, Moodle's grading
// worksheet, or a plain list. docs/teacher/rosters.md says which files are accepted.

#include "judge/commands/grade/csv.h"
#include "judge/commands/grade/lms_names.h"
#include "judge/commands/grade/roster_headings.h"
#include "judge/core/support/error.h"
#include "judge/service/store/date_time.h"

namespace judge {

// One student on a roster.
struct RosterEntry {
  CsvRow row;
  std::string name;
  // The id that the student has in a download from Canvas or Moodle. In a plain list, it is the value of the
  // id column.
  std::string id;
  // All of the student's ids, logins and e-mail addresses.
  std::vector<std::string> identifiers;
  // Other text in the student's row of a plain list, such as the cells in columns of unknown meaning. It
  // identifies the student only if nothing else matches.
  std::vector<std::string> hints;
  // The time of the student's latest hand-in, if the roster gives it.
  std::optional<DateTime> hand_in_time;
  // The student's own due date in Moodle, if the worksheet shows an extension or a due date.
  std::optional<DateTime> extension;
};

// A parsed roster. It keeps the original rows and format, so that upload.csv can be written in the same form.
struct Roster {
  std::string file;
  // The system that exported the roster, or Lms::none for a plain list.
  Lms lms = Lms::none;
  char separator = ',';
  bool has_byte_order_mark = false;
  // The row of headings. It has no cells if the roster is a plain list without a header.
  CsvRow header;
  // The index of the first column with each kind of heading.
  std::map<Heading, size_t> columns;
  // The row "Points Possible" of Canvas's export, which has each assignment's maximum.
  std::optional<CsvRow> points_possible;
  std::vector<RosterEntry> students;
  std::vector<std::string> notices;
  // The error for a hand-in time that could not be read. The caller throws it only if the policy has a
  // deadline, since times do not matter otherwise.
  std::optional<UserError> time_error;

  // Returns a row's cell in the column with the given heading, or an empty string if there is no such column.
  [[nodiscard]] std::string_view cell(const CsvRow& row, Heading heading) const {
    return columns.contains(heading) ? row[columns.at(heading)] : "";
  }
  // Returns a row's file and line, for error messages.
  [[nodiscard]] Location location_of(const CsvRow& row) const { return {file, row.line}; }
};

// Parses a roster. `file` is the name to use in messages. Throws UserError for anything that could be
// misread.
Roster parse_roster(std::string_view bytes, const std::string& file);
// Reads and parses a roster file of up to 32 MiB. Throws UserError.
Roster load_roster(const fs::path& file);

}  // namespace judge
