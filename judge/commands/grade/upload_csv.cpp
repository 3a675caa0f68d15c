#include "judge/commands/grade/grade_reports.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/html/page.h"
#include "judge/render/judgement_text.h"

namespace judge {
namespace {

// The prefix of the comments that the judge writes. When a comment comes back in the next worksheet, the
// prefix shows that it may be overwritten.
constexpr std::string_view kCommentMark = "Judge: ";

// A column of upload.csv.
struct UploadColumn {
  // The column's index in the roster, or SIZE_MAX if the roster does not have the column.
  size_t index = SIZE_MAX;
  std::string title;
  // The grades that go into this column, or null if the column is copied from the roster.
  const GradeColumn* grades = nullptr;
};

// Returns the columns that identify a student in an upload to Canvas. Canvas accepts them only in this order
// and with exactly these titles.
std::vector<UploadColumn> canvas_columns(const Roster& roster) {
  const auto has = [&](Heading heading) { return roster.columns.contains(heading); };
  std::vector<UploadColumn> columns;
  const auto add = [&](Heading heading, const char* title) {
    columns.push_back({has(heading) ? roster.columns.at(heading) : SIZE_MAX, title});
  };
  const bool has_sis_columns = has(Heading::sis_id) && has(Heading::login);
  if (has(Heading::last_name)) {
    add(Heading::last_name, "LastName");
    add(Heading::first_name, "FirstName");
  } else {
    add(Heading::name, "Student");
  }
  add(Heading::id, "ID");
  if (has_sis_columns) add(Heading::sis_id, "SIS User ID");
  if (has(Heading::login)) add(Heading::login, "SIS Login ID");
  if (has_sis_columns && has(Heading::integration_id)) add(Heading::integration_id, "Integration ID");
  if (has_sis_columns && has(Heading::root_account)) add(Heading::root_account, "Root Account");
  add(Heading::section, "Section");
  return columns;
}

// Restores Moodle's exact spelling of the headings that its importer looks for, since it accepts no other
// spelling. Other titles are returned unchanged.
std::string moodle_title(const std::string& title) {
  for (const char* exact_title : {"Identifier", "Grade", "Last modified (grade)", "Feedback comments"}) {
    if (compact_name(title) == compact_name(exact_title)) return exact_title;
  }
  return title;
}

// Returns whether a column of a plain list seems to hold another assignment's grades: it is not the first
// column, its heading is unknown, and it has only small numbers.
bool holds_other_grades(const Roster& roster, size_t index) {
  constexpr double kMaxGrade = 1000;
  if (index == 0 || roster.header.cells.empty() || heading_of(roster.header[index]) != Heading::other)
    return false;
  return std::ranges::all_of(roster.students, [&](const RosterEntry& student) {
    if (student.row[index].empty()) return true;
    const std::optional<double> value = parse_cell_number(student.row[index]);
    return value && *value <= kMaxGrade;
  });
}

// Returns the columns of upload.csv. Other assignments' grades are left out, because uploading them could
// overwrite newer grades.
std::vector<UploadColumn> upload_columns(const Roster& roster, const std::vector<GradeColumn>& grades) {
  std::vector<UploadColumn> columns =
      roster.lms == Lms::canvas ? canvas_columns(roster) : std::vector<UploadColumn>();
  size_t width = roster.header.cells.size();
  if (roster.header.cells.empty()) {
    for (const RosterEntry& student : roster.students) width = std::max(width, student.row.cells.size());
  }
  for (size_t index = 0; index < width; ++index) {
    const std::string title(roster.header[index]);
    const auto grade_column = std::ranges::find(grades, index, &GradeColumn::index);
    if (grade_column != grades.end()) {
      columns.push_back({index, roster.lms == Lms::moodle ? moodle_title(title) : title, &*grade_column});
    } else if (roster.lms == Lms::moodle) {
      columns.push_back({index, moodle_title(title)});
    } else if (roster.lms == Lms::none && !holds_other_grades(roster, index)) {
      columns.push_back({index, title});
    }
  }
  for (const GradeColumn& column : grades) {
    if (column.index == SIZE_MAX) columns.push_back({SIZE_MAX, column.title, &column});
  }
  return columns;
}

// Writes upload.csv, which is the roster with the grades filled in.
class UploadWriter {
 public:
  explicit UploadWriter(const ReportData& report)
      : gradebook_(report.gradebook),
        roster_(*report.roster),
        columns_(upload_columns(roster_, report.columns)) {}

  // Returns the file's text, and tells the teacher whose grades it leaves unchanged and which grades are not
  // scaled.
  std::string write(const Notify& notify) {
    constexpr size_t kMaxNamed = 10;
    std::string csv(roster_.has_byte_order_mark ? kByteOrderMark : "");
    if (!roster_.header.cells.empty())
      csv += line([](const UploadColumn& column) { return csv_field(column.title); });
    if (roster_.points_possible)
      csv += line([&](const UploadColumn& column) { return points_possible_cell(column); });
    std::map<const RosterEntry*, const GradebookRow*> rows;
    for (const GradebookRow& row : gradebook_.rows()) rows[row.contestant.roster_entry] = &row;
    for (const RosterEntry& student : roster_.students)
      csv += line([&](const UploadColumn& column) { return cell(*rows.at(&student), column); });
    for (const auto& [reason, names] : unchanged_)
      notify(fmt::format("upload.csv has no new grade for students {}: {}", reason,
                         abbreviated_list(names, kMaxNamed)));
    for (const UploadColumn& column : columns_) {
      if (column.grades != nullptr && roster_.lms != Lms::none && !is_scaled(*column.grades))
        notify(fmt::format(
            "the column {} or its problems have no maximum score, so upload.csv has unscaled points",
            quote(column.title)));
    }
    return csv;
  }

 private:
  // Returns the separator to write. Canvas and Moodle import only commas and decimal points, even if a
  // spreadsheet has saved their roster with semicolons. A plain list keeps its separator.
  [[nodiscard]] char separator() const { return roster_.lms == Lms::none ? roster_.separator : ','; }

  // Formats a number, with a decimal comma if the file is separated by semicolons.
  [[nodiscard]] std::string number_text(double number) const {
    return replace_all(score_text(number), ".", separator() == ';' ? "," : ".");
  }

  // Returns a column's cell in the row "Points Possible", with the number in the format of the upload.
  [[nodiscard]] std::string points_possible_cell(const UploadColumn& column) const {
    if (column.grades == nullptr) return &column == &columns_.front() ? "    Points Possible" : "";
    const std::string_view stated = (*roster_.points_possible)[column.index];
    if (parse_decimal(stated)) return std::string(stated);
    const std::optional<double> points = parse_cell_number(stated);
    return points ? number_text(*points) : "";
  }

  // Returns one line of the file, with the text that `field` gives for each column.
  std::string line(const std::function<std::string(const UploadColumn&)>& field) const {
    Strings fields;
    for (const UploadColumn& column : columns_) fields.push_back(field(column));
    return join(fields, std::string(1, separator())) + "\r\n";
  }

  // Returns whether a column's grades are scaled. That needs a maximum for the column, and a finite, positive
  // maximum for its problems.
  [[nodiscard]] bool is_scaled(const GradeColumn& column) const {
    const double max_points = gradebook_.maximum(column.problems);
    return column.maximum && max_points > 0 && !std::isinf(max_points);
  }

  // Returns why a student's grade in this column must be left as it is, or an empty string if the judge's
  // grade is uploaded. The reason continues the words "students ..." in a notice.
  [[nodiscard]] std::string why_unchanged(const GradebookRow& row, const GradeColumn& column) const {
    const CsvRow& roster_row = row.contestant.roster_entry->row;
    const std::string old_grade = compact_name(roster_row[column.index]);
    const bool has_nothing = std::ranges::all_of(column.problems, [&](size_t problem) {
      return row.cells[problem].grade == Store::ReportedGrade{kMissing};
    });
    if (old_grade == "ex" || old_grade == "excused") return "who are excused";
    // Moodle's column "Grade can be changed" says "No", in one of several languages, if the grade is locked.
    if (has_item({"no", "nein", "non", "nao", "nee"},
                 compact_name(roster_.cell(roster_row, Heading::can_change))))
      return "whose grade is locked in Moodle";
    if (!gradebook_.sum(row, column.problems)) return "whose work is unclear or ungraded";
    if (row.contestant.hand_ins.empty() && has_nothing &&
        std::ranges::any_of(roster_.cell(roster_row, Heading::submitted), is_digit))
      return "who handed in work according to the roster, but are not in any download";
    if (has_nothing && !old_grade.empty() && parse_cell_number(roster_row[column.index]) != 0.0)
      return "who have a grade but handed in nothing";
    const auto is_missing_but_not_due = [&](size_t problem) {
      return row.cells[problem].grade == Store::ReportedGrade{kMissing} &&
             gradebook_.policy.problems[problem].weight > 0 &&
             is_not_yet_due(row.contestant, problem, gradebook_.policy, now_);
    };
    if (std::ranges::any_of(column.problems, is_missing_but_not_due))
      return "whose missing work is not yet due";
    if (has_nothing && row.contestant.may_own_unmatched)
      return "whose work may be one of the unmatched hand-ins";
    return has_nothing && (!gradebook_.policy.missing_is_zero || gradebook_.contestants.lacks_groups)
               ? "who handed in nothing"
               : "";
  }

  // Returns a student's cell in a grade column: their points, scaled and rounded to two decimals. A student
  // whose grade is left unchanged is noted in `unchanged_`.
  std::string grade(const GradebookRow& row, const GradeColumn& column) {
    const std::string reason = why_unchanged(row, column);
    if (!reason.empty()) {
      Strings& names = unchanged_[reason];
      if (names.empty() || names.back() != row.contestant.name) names.push_back(row.contestant.name);
      // Moodle leaves a grade alone if its cell is blank, whereas Canvas would clear the grade. So for Canvas
      // and for a plain list, the old grade is repeated.
      return roster_.lms == Lms::moodle ? "" : csv_field(row.contestant.roster_entry->row[column.index]);
    }
    const double points = gradebook_.sum(row, column.problems).value();
    if (!is_scaled(column)) return number_text(std::round(100 * points) / 100);
    return number_text(
        std::min(*column.maximum,
                 std::round(100 * points * *column.maximum / gradebook_.maximum(column.problems)) / 100));
  }

  // Returns the feedback comment for Moodle, with the student's adjustments and the teacher's note. It is
  // escaped, because Moodle reads it as HTML.
  [[nodiscard]] std::string comment(const GradebookRow& row) const {
    Strings parts;
    for (size_t problem = 0; const GradeCell& cell : row.cells) {
      const std::string& title = gradebook_.assignments()[problem++].problem().title;
      if (!cell.adjustments.empty()) parts.push_back(title + ": " + adjustments_text(cell));
    }
    const std::string note = row.contestant.note();
    if (!note.empty() && !contains(join(parts, ""), note)) parts.push_back(note);
    return parts.empty() ? "" : std::string(kCommentMark) + html_text(join(parts, ". "));
  }

  // Returns a student's cell in any column. A comment that the teacher wrote in Moodle is never overwritten.
  std::string cell(const GradebookRow& row, const UploadColumn& column) {
    if (column.grades != nullptr) return grade(row, *column.grades);
    const RosterEntry& student = *row.contestant.roster_entry;
    const auto is_column = [&](Heading heading) {
      return roster_.columns.contains(heading) && roster_.columns.at(heading) == column.index;
    };
    const std::string_view text = student.row[column.index];
    if (roster_.lms == Lms::canvas && is_column(Heading::id)) return student.id;
    if (roster_.lms == Lms::moodle && is_column(Heading::comments) &&
        (text.empty() || text.starts_with(kCommentMark)))
      return csv_field(comment(row));
    return csv_field(text);
  }

  const Gradebook& gradebook_;
  const Roster& roster_;
  std::vector<UploadColumn> columns_;
  DateTime now_ = current_date_time();
  // The names of the students whose grades are left unchanged, by the reason.
  std::map<std::string, Strings> unchanged_;
};

}  // namespace

std::string upload_csv(const ReportData& report, const Notify& notify) {
  return UploadWriter(report).write(notify);
}

// Moodle splits the folder's name at underscores, and finds the student by the id alone. The name therefore
// only has to be free of underscores, and valid in a file system.
std::string moodle_feedback_name(const std::string& owner, const std::string& id) {
  constexpr size_t kMaxNameLength = 100;
  std::string name = truncated(printable_line(owner), kMaxNameLength);
  std::ranges::replace_if(
      name,
      [](char c) {
        return contains("_/\\:*?\"<>|", {&c, 1});
      },
      ' ');
  name.erase(0, name.find_first_not_of(" .~"));
  return fmt::format("{}_{}_assignsubmission_file/feedback.html", name.empty() ? "Participant" : name, id);
}

}  // namespace judge
