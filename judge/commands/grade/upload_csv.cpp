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

// By which a comment is known as the judge's own, when it comes back in the next worksheet.
constexpr std::string_view kCommentMark = "Judge: ";

// A column of the upload.
struct UploadColumn {
  size_t index = SIZE_MAX;  // in the roster, if it has it
  std::string title;
  const GradeColumn* grades = nullptr;
};

// Canvas takes only this order, and both take only their own spelling.
std::vector<UploadColumn> canvas_columns(const Roster& roster) {
  const auto has = [&](Heading heading) { return roster.columns.contains(heading); };
  std::vector<UploadColumn> columns;
  const auto add = [&](Heading heading, const char* title, bool is_wanted) {
    if (is_wanted) columns.push_back({has(heading) ? roster.columns.at(heading) : SIZE_MAX, title});
  };
  const bool has_both = has(Heading::sis_id) && has(Heading::login);
  add(Heading::name, "Student", !has(Heading::last_name));
  add(Heading::last_name, "LastName", has(Heading::last_name));
  add(Heading::first_name, "FirstName", has(Heading::last_name));
  add(Heading::id, "ID", true);
  add(Heading::sis_id, "SIS User ID", has_both);
  add(Heading::login, "SIS Login ID", has(Heading::login));
  add(Heading::integration_id, "Integration ID", has_both && has(Heading::integration_id));
  add(Heading::root_account, "Root Account", has_both && has(Heading::root_account));
  add(Heading::section, "Section", true);
  return columns;
}

std::string moodle_title(const std::string& title) {
  for (const char* own : {"Identifier", "Grade", "Last modified (grade)", "Feedback comments"}) {
    if (compact_name(title) == compact_name(own)) return own;
  }
  return title;
}

// In a plain list, those are another assignment's grades.
bool holds_only_small_numbers(const Roster& roster, size_t index) {
  return index > 0 && !roster.header.cells.empty() && heading_of(roster.header[index]) == Heading::other &&
         std::ranges::all_of(roster.students, [&](const RosterEntry& student) {
           return student.row[index].empty() || parse_cell_number(student.row[index]).value_or(1e9) <= 1000;
         });
}

std::vector<UploadColumn> upload_columns(const Roster& roster, const std::vector<GradeColumn>& grades) {
  std::vector<UploadColumn> columns =
      roster.lms == Lms::canvas ? canvas_columns(roster) : std::vector<UploadColumn>();
  size_t width = roster.header.cells.size();
  for (const RosterEntry& student : roster.students)
    width = roster.header.cells.empty() ? std::max(width, student.row.cells.size()) : width;
  for (size_t index = 0; index < width; ++index) {
    const std::string title(roster.header[index]);
    if (const auto own = std::ranges::find(grades, index, &GradeColumn::index); own != grades.end()) {
      columns.push_back({index, roster.lms == Lms::moodle ? moodle_title(title) : title, &*own});
    } else if (roster.lms == Lms::moodle) {
      columns.push_back({index, moodle_title(title)});
    } else if (roster.lms == Lms::none && !holds_only_small_numbers(roster, index)) {
      columns.push_back({index, title});
    }
  }
  for (const GradeColumn& column : grades) {
    if (column.index == SIZE_MAX) columns.push_back({SIZE_MAX, column.title, &column});
  }
  return columns;
}

class UploadWriter {
 public:
  explicit UploadWriter(const ReportData& graded)
      : gradebook_(graded.gradebook),
        roster_(*graded.roster),
        columns_(upload_columns(roster_, graded.columns)) {}

  std::string write(const Notify& notify) {
    std::string csv(roster_.has_byte_order_mark ? kByteOrderMark : "");
    if (!roster_.header.cells.empty())
      csv += line([](const UploadColumn& column) { return csv_field(column.title); });
    if (roster_.points_possible) {
      csv += line([&](const UploadColumn& column) -> std::string {
        if (column.grades == nullptr) return &column == &columns_.front() ? "    Points Possible" : "";
        const std::string_view stated = (*roster_.points_possible)[column.index];
        return parse_decimal(stated)       ? std::string(stated)
               : parse_cell_number(stated) ? in_cell(*parse_cell_number(stated))
                                           : "";
      });
    }
    std::map<const RosterEntry*, const GradebookRow*> rows;
    for (const GradebookRow& row : gradebook_.rows()) rows[row.contestant.roster_entry] = &row;
    for (const RosterEntry& student : roster_.students)
      csv += line([&](const UploadColumn& column) { return cell(*rows.at(&student), column); });
    for (const auto& [why, names] : unchanged_)
      notify(fmt::format("upload.csv has no new grade for those {}: {}", why, abbreviated_list(names, 10)));
    for (const UploadColumn& column : columns_) {
      if (column.grades != nullptr && roster_.lms != Lms::none && !is_scaled(*column.grades))
        notify(fmt::format("{} or its problems have no maximum, so upload.csv has the points as they are",
                           quote(column.title)));
    }
    return csv;
  }

 private:
  // Both importers take commas and decimal points, whatever a spreadsheet has made of their file.
  [[nodiscard]] char separator() const { return roster_.lms == Lms::none ? roster_.separator : ','; }

  [[nodiscard]] std::string in_cell(double number) const {
    return replace_all(score_text(number), ".", separator() == ';' ? "," : ".");
  }

  std::string line(const std::function<std::string(const UploadColumn&)>& field) const {
    Strings fields;
    for (const UploadColumn& column : columns_) fields.push_back(field(column));
    return join(fields, std::string(1, separator())) + "\r\n";
  }

  [[nodiscard]] bool is_scaled(const GradeColumn& column) const {
    const double most = gradebook_.maximum(column.problems);
    return column.maximum && most > 0 && !std::isinf(most);
  }

  // Empty if it can be changed.
  [[nodiscard]] std::string why_unchanged(const GradebookRow& row, const GradeColumn& column) const {
    const CsvRow& listed = row.contestant.roster_entry->row;
    const std::string old = compact_name(listed[column.index]);
    const bool has_nothing = std::ranges::all_of(column.problems, [&](size_t problem) {
      return row.cells[problem].grade == Store::ReportedGrade{kMissing};
    });
    if (old == "ex" || old == "excused") return "who are excused";
    if (has_item({"no", "nein", "non", "nao", "nee"},
                 compact_name(roster_.cell(listed, Heading::can_change))))
      return "whose grade is locked in Moodle";
    if (!gradebook_.sum(row, column.problems)) return "whose work is unclear or ungraded";
    if (row.contestant.hand_ins.empty() && has_nothing &&
        std::ranges::any_of(roster_.cell(listed, Heading::submitted), is_digit))
      return "who have handed in, as the roster says, but are in no download";
    if (has_nothing && !old.empty() && parse_cell_number(listed[column.index]) != 0.0)
      return "who have a grade but handed in nothing";
    const auto fails_without_worker = [&](size_t problem) {
      return row.cells[problem].grade == Store::ReportedGrade{kMissing} &&
             gradebook_.policy.problems[problem].weight > 0 &&
             is_not_yet_due(row.contestant, problem, gradebook_.policy, now_);
    };
    if (std::ranges::any_of(column.problems, fails_without_worker))
      return "whose missing work is not yet due";
    if (has_nothing && row.contestant.may_own_unmatched) return "whose work may be among what is not matched";
    return has_nothing && (!gradebook_.policy.missing_is_zero || gradebook_.contestants.lacks_groups)
               ? "who handed in nothing"
               : "";
  }

  std::string grade(const GradebookRow& row, const GradeColumn& column) {
    if (const std::string why = why_unchanged(row, column); !why.empty()) {
      Strings& names = unchanged_[why];
      if (names.empty() || names.back() != row.contestant.name) names.push_back(row.contestant.name);
      // To Moodle a blank changes nothing, while Canvas would clear the grade.
      return roster_.lms == Lms::moodle ? "" : csv_field(row.contestant.roster_entry->row[column.index]);
    }
    const double points = gradebook_.sum(row, column.problems).value();
    if (!is_scaled(column)) return in_cell(std::round(100 * points) / 100);
    return in_cell(
        std::min(*column.maximum,
                 std::round(100 * points * *column.maximum / gradebook_.maximum(column.problems)) / 100));
  }

  // Moodle takes it as HTML.
  [[nodiscard]] std::string comment(const GradebookRow& row) const {
    Strings parts;
    for (size_t problem = 0; const GradeCell& cell : row.cells) {
      const std::string& title = gradebook_.assignments()[problem++].problem().title;
      if (!cell.adjustments.empty()) parts.push_back(title + ": " + adjustments_text(cell));
    }
    const std::string note = row.contestant.policy != nullptr ? row.contestant.policy->note : "";
    if (!note.empty() && !contains(join(parts, ""), note)) parts.push_back(note);
    return parts.empty() ? "" : std::string(kCommentMark) + html_text(join(parts, ". "));
  }

  std::string cell(const GradebookRow& row, const UploadColumn& column) {
    if (column.grades != nullptr) return grade(row, *column.grades);
    const RosterEntry& student = *row.contestant.roster_entry;
    const auto is = [&](Heading heading) {
      return roster_.columns.contains(heading) && roster_.columns.at(heading) == column.index;
    };
    const std::string_view text = student.row[column.index];
    if (roster_.lms == Lms::canvas && is(Heading::id)) return student.id;
    if (roster_.lms == Lms::moodle && is(Heading::comments) &&
        (text.empty() || text.starts_with(kCommentMark)))
      return csv_field(comment(row));
    return csv_field(text);
  }

  const Gradebook& gradebook_;
  const Roster& roster_;
  std::vector<UploadColumn> columns_;
  DateTime now_ = current_date_time();
  std::map<std::string, Strings> unchanged_;  // by the reason
};

}  // namespace

std::string upload_csv(const ReportData& graded, const Notify& notify) {
  return UploadWriter(graded).write(notify);
}

// Moodle splits the name at underscores, and goes by the number alone.
std::string moodle_feedback_name(const std::string& owner, const std::string& id) {
  std::string name = truncated(printable_line(owner), 100);
  for (char& c : name) c = contains("_/\\:*?\"<>|", {&c, 1}) ? ' ' : c;
  name.erase(0, name.find_first_not_of(" .~"));
  return fmt::format("{}_{}_assignsubmission_file/feedback.html", name.empty() ? "Participant" : name, id);
}

}  // namespace judge
