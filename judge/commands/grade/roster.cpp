#include "judge/commands/grade/roster.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/grade/person_index.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

using Rows = std::vector<CsvRow>;

// Returns whether a heading ends with a closing parenthesis. Moodle's "Last modified (submission)" and "Last
// modified (grade)" do so in every language.
bool ends_in_brackets(const std::string& text) { return text.ends_with(')') || text.ends_with("）"); }

// Returns whether a row starts with an identifier like Moodle's "Participant 12", in any language.
bool is_participant_row(const CsvRow& row) {
  return row[0].size() > 5 && !is_digit(row[0].front()) && is_digit(row[0].back());
}

// Returns whether the row at `index` is the header of a Moodle worksheet in any language. Such a header has
// no digits, two of its later headings end in parentheses, and participants follow it.
bool is_worksheet_header(const Rows& rows, size_t index) {
  constexpr size_t kMinColumns = 6;
  // The identifier, the status, the grade and its maximum always come before the two times.
  constexpr ptrdiff_t kColumnsBeforeTimes = 4;
  const std::vector<std::string>& cells = rows[index].cells;
  const auto has_digit = [](const std::string& cell) { return std::ranges::any_of(cell, is_digit); };
  const auto is_participant_at = [&](size_t row) {
    return row < rows.size() && is_participant_row(rows[row]);
  };
  return cells.size() >= kMinColumns &&
         std::count_if(cells.begin() + kColumnsBeforeTimes, cells.end(), ends_in_brackets) >= 2 &&
         std::ranges::none_of(cells, has_digit) &&
         (is_participant_at(index + 1) || is_participant_at(index + 2));
}

// Returns the time in a Moodle status such as "Submitted - Extension granted until: Friday, 5 March 2027,
// 9:00 AM", or an empty string. This works in any language, because no other part of a status has a time of
// day after a label.
std::string_view extension_in(std::string_view status) {
  constexpr std::string_view kPartSeparator = " - ";
  for (size_t start = 0; start < status.size();) {
    const size_t end = std::min(status.find(kPartSeparator, start), status.size());
    std::string_view part = status.substr(start, end - start);
    start = end + kPartSeparator.size();
    const size_t label_end = std::min(part.find(": "), part.find("："));
    if (label_end == std::string_view::npos) continue;
    part.remove_prefix(label_end + (part[label_end] == ':' ? 1 : std::string_view("：").size()));
    const size_t colon = part.find(':');
    if (colon != std::string_view::npos && colon > 0 && is_digit(part[colon - 1])) return trim(part);
  }
  return "";
}

// The row of a table that is most likely its header.
struct HeaderGuess {
  // A score that is higher the more the row looks like a header. It is zero if no row does.
  size_t confidence = 0;
  size_t index = 0;
};

// Finds the header among the first rows. It need not be the very first row, because a title may stand above
// it.
HeaderGuess find_header(const Rows& rows) {
  constexpr size_t kMaxRowsSearched = 30;
  // Having the shape of a Moodle worksheet's header counts as much as this many known headings.
  constexpr size_t kWorksheetWeight = 5;
  HeaderGuess best;
  for (size_t index = 0; index < std::min(rows.size(), kMaxRowsSearched); ++index) {
    std::set<Heading> known;
    for (const std::string& cell : rows[index].cells) known.insert(heading_of(cell));
    known.erase(Heading::other);
    // The headings up to Heading::login are those of names and ids.
    const bool names_people =
        !known.empty() && (*known.begin() <= Heading::login || known.contains(Heading::email) ||
                           known.contains(Heading::group));
    size_t weight = names_people ? known.size() : 0;
    if (is_worksheet_header(rows, index)) weight += kWorksheetWeight;
    if (weight == 0) continue;
    // Having several cells breaks a tie, so that a header with one known heading beats a title such as
    // "Students".
    const size_t confidence = 2 * weight + (rows[index].cells.size() > 1 ? 1 : 0);
    if (confidence > best.confidence) best = {confidence, index};
  }
  return best;
}

// How well a separator splits a file into cells, from the worst to the best.
enum class SeparatorFit { unlikely, possible, splits_most_rows };

// Guesses the separator of a CSV file by parsing its start with each candidate. The separator that gives the
// most convincing header wins, and among equals the separator that splits the rows best.
char separator_of(std::string_view text) {
  constexpr size_t kSampledCells = 20'000;
  char best = ',';
  std::pair<size_t, SeparatorFit> best_score(0, SeparatorFit::unlikely);
  // In a tie the earlier candidate wins. The comma comes last, because names often contain commas.
  for (const char separator : {'\t', ';', '|', ','}) {
    const Rows rows = parse_csv(text, separator, kSampledCells).rows;
    const auto split_rows = static_cast<size_t>(
        std::ranges::count_if(rows, [](const CsvRow& row) { return row.cells.size() > 1; }));
    SeparatorFit fit = SeparatorFit::unlikely;
    if (2 * split_rows > rows.size()) {
      fit = SeparatorFit::splits_most_rows;
    } else if (separator == ',' || contains(text.substr(0, text.find('\n')), {&separator, 1})) {
      fit = SeparatorFit::possible;
    }
    const std::pair score(find_header(rows).confidence, fit);
    if (score > best_score) {
      best = separator;
      best_score = score;
    }
  }
  return best;
}

// Undoes what spreadsheets do to an id. It removes the `="007"` or `'007` that protects an id from being
// reformatted, and from a number it removes thousands separators and a zero fraction.
std::string plain_id(std::string_view text) {
  if (text.starts_with("=\"") && text.ends_with('"') && text.size() > 2)
    text = text.substr(2, text.size() - 3);
  if (text.starts_with('\'')) text.remove_prefix(1);
  if (text.find_first_not_of("0123456789.,' ") != std::string_view::npos) return std::string(text);
  for (const char* zeros : {".0", ",0", ".00", ",00"}) {
    if (text.ends_with(zeros)) text.remove_suffix(std::string_view(zeros).size());
  }
  std::string digits(text);
  std::erase_if(digits, [](char c) { return !is_digit(c); });
  return digits;
}

// Parses one roster: detects its encoding, separator, header and system, and then reads its students.
class RosterReader {
 public:
  RosterReader(std::string_view bytes, const std::string& file) : roster_{file} {
    constexpr size_t kMaxCells = 4'000'000;
    // These are the first bytes of a zip, which includes .xlsx, and of an old .xls workbook.
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0"))
      throw UserError({file}, "this is a workbook or a zip; save the roster as CSV");
    roster_.has_byte_order_mark = bytes.starts_with(kByteOrderMark);
    std::string text = decode_text(bytes);
    if (text.find('\0') != std::string::npos)
      throw UserError({file}, "this is not text; save the roster as CSV UTF-8");
    if (find_invalid_utf8(text)) {
      text = from_windows_1252(text);
      roster_.notices.push_back(
          file + " is not UTF-8, so it is read as Windows-1252; if names look wrong, save it as CSV UTF-8");
    }
    // Excel lets a file name its separator in a first line such as "sep=;".
    const bool names_separator =
        lower_case(text.substr(0, 4)) == "sep=" && text.size() > 5 && text[5] == '\n';
    roster_.separator = names_separator ? text[4] : separator_of(text);
    CsvTable table =
        parse_csv(std::string_view(text).substr(names_separator ? 5 : 0), roster_.separator, kMaxCells);
    rows_ = std::move(table.rows);
    if (table.is_truncated) throw UserError({file}, fmt::format("it has more than {} cells", kMaxCells));
    if (table.ends_in_quotes) fail(rows_.back(), "a quote in this row is never closed");
  }

  Roster read() && {
    constexpr size_t kMaxStudents = 100'000;
    if (rows_.size() > kMaxStudents)
      throw UserError({roster_.file}, fmt::format("it has more than {} rows", kMaxStudents));
    read_header();
    std::erase_if(rows_, is_divider_row);
    for (CsvRow& row : rows_) {
      if (roster_.header.cells.empty()) {
        add_headerless_row(std::move(row));
      } else {
        add_row(std::move(row));
      }
    }
    if (roster_.students.empty()) throw UserError({roster_.file}, "it lists no student");
    read_times();
    return std::move(roster_);
  }

 private:
  [[noreturn]] void fail(const CsvRow& row, std::string_view cause) const {
    throw UserError(roster_.location_of(row), cause);
  }
  [[nodiscard]] bool has(Heading heading) const { return roster_.columns.contains(heading); }
  // Returns whether a row is Canvas's "Points Possible".
  static bool is_points_row(const CsvRow& row) {
    constexpr size_t kMaxLabelLength = 30;
    return std::ranges::any_of(row.cells, [](const std::string& cell) {
      return cell.size() < kMaxLabelLength && compact_name(cell) == "pointspossible";
    });
  }

  // Returns whether a row is only decoration, such as a line of dashes under the header.
  static bool is_divider_row(const CsvRow& row) {
    return join(row.cells, "").find_first_not_of("-=_*+:|`~ ") == std::string::npos;
  }

  // Finds the header, removes it and the rows above it from `rows_`, and works out which system exported the
  // roster. Does nothing if there is no header.
  void read_header() {
    const auto [confidence, index] = find_header(rows_);
    if (confidence == 0) return;
    const bool has_worksheet_shape = is_worksheet_header(rows_, index);
    roster_.header = std::move(rows_[index]);
    rows_.erase(rows_.begin(), rows_.begin() + static_cast<ptrdiff_t>(index) + 1);
    const std::vector<std::string>& cells = roster_.header.cells;
    for (size_t column = 0; column < cells.size(); ++column)
      roster_.columns.emplace(heading_of(cells[column]), column);
    // A list with a group column and no columns for people lists teams, so the group's name serves as the
    // name.
    if (has(Heading::group) && !has(Heading::last_name) && !has(Heading::first_name) &&
        !has(Heading::email) && !has(Heading::id) && !has(Heading::sis_id))
      roster_.columns.emplace(Heading::name, roster_.columns.at(Heading::group));
    // Canvas titles an assignment's column like "Homework 3 (4711)", and has its row of points near the top.
    const bool has_assignment = std::ranges::any_of(cells, [](const std::string& cell) {
      return cell.size() > 3 && cell.ends_with(')') && is_digit(cell[cell.size() - 2]);
    });
    const bool has_points =
        std::any_of(rows_.begin(), rows_.begin() + std::min<ptrdiff_t>(3, std::ssize(rows_)), is_points_row);
    const bool has_sis = compact_name(roster_.cell(roster_.header, Heading::login)) == "sisloginid";
    if (has_worksheet_shape || has(Heading::graded) || has(Heading::can_change)) {
      roster_.lms = Lms::moodle;
      complete_worksheet_columns();
    } else if ((has_points && has_assignment) ||
               (has(Heading::id) && (has_sis || (has(Heading::section) && (has_assignment || has_points))))) {
      roster_.lms = Lms::canvas;
      if (!has(Heading::id) || !(has(Heading::name) || has(Heading::last_name)))
        fail(roster_.header,
             "Canvas needs the columns 'Student' and 'ID'; use the file as it was downloaded");
    }
  }

  // Returns whether at least half of the students have the same number in this column, and none has another
  // number. That identifies Moodle's column of the maximum grade.
  [[nodiscard]] bool has_uniform_number(size_t column) const {
    std::multiset<double> numbers;
    size_t students = 0;
    for (const CsvRow& row : rows_) {
      if (!is_participant_row(row)) continue;
      ++students;
      if (const std::optional<double> number = parse_cell_number(row[column])) numbers.insert(*number);
    }
    return !numbers.empty() && 2 * numbers.size() >= students && *numbers.begin() == *numbers.rbegin();
  }

  // Finds those columns of a Moodle worksheet whose headings are in an unknown language, by their position.
  // The order is the same in every language: the identifier, the name, the user's other fields, the status,
  // three dates if any student has individual dates, the group, the marker, the grade, the maximum or the
  // scale, the marking state, whether the grade can be changed, and the time of the submission.
  void complete_worksheet_columns() {
    const std::vector<std::string>& cells = roster_.header.cells;
    std::map<Heading, size_t>& columns = roster_.columns;
    columns.emplace(Heading::id, 0);
    constexpr size_t kFirstTimeColumn = 5;
    std::vector<size_t> times;
    for (size_t column = kFirstTimeColumn; column < cells.size(); ++column) {
      if (ends_in_brackets(cells[column])) times.push_back(column);
    }
    // The time of the submission is in the first column whose heading ends in parentheses and that comes two
    // or three places after the maximum. A user's field may end in parentheses too, but no maximum comes
    // before it.
    const auto time = std::ranges::find_if(times, [&](size_t column) {
      return column != times.back() && (has_uniform_number(column - 2) || has_uniform_number(column - 3));
    });
    if (time != times.end()) {
      columns.emplace(Heading::submitted, *time);
      columns.emplace(Heading::can_change, *time - 1);
      const size_t maximum = *time - (has_uniform_number(*time - 2) ? 2 : 3);
      // A scale has each of its words on a separate line. If everyone has the same grade, the grade before a
      // scale looks like a maximum.
      const bool is_scale = has(Heading::scale) || contains(rows_.front()[*time - 2], "\n");
      if (!is_scale) {
        columns.emplace(Heading::maximum, maximum);
        columns.emplace(Heading::grade, maximum - 1);
      }
    }
    if (!has(Heading::grade))
      fail(roster_.header, "this Moodle worksheet has no column 'Grade' with a 'Maximum Grade' after it");
    // With blind marking there is no name, and the status comes second.
    const bool may_have_name =
        heading_of(roster_.header[1]) == Heading::other && columns.at(Heading::grade) > 2;
    if (may_have_name) columns.emplace(Heading::name, 1);
    // If there is room for the three dates between the status and the grade, the second is the due date.
    if (has(Heading::status) && columns.at(Heading::grade) > columns.at(Heading::status) + 3)
      columns.emplace(Heading::due, columns.at(Heading::status) + 2);
  }

  // Returns the text of a student's individual deadline in a Moodle worksheet: an extension in the status, or
  // else the due date. Returns an empty string if there is neither.
  [[nodiscard]] std::string_view extension_of(const CsvRow& row) const {
    if (roster_.lms != Lms::moodle) return "";
    for (size_t column = 1; column < roster_.columns.at(Heading::grade); ++column) {
      if (const std::string_view time = extension_in(row[column]); !time.empty()) return time;
    }
    return roster_.cell(row, Heading::due);
  }

  // Adds a student from a list without a header. Two cells without digits or an @ are one name that its comma
  // has split, such as "Doe, Jane". Otherwise each cell is another way to identify the student.
  void add_headerless_row(CsvRow row) {
    const auto is_word = [](const std::string& cell) {
      return cell.find_first_of("0123456789@") == std::string::npos;
    };
    const bool is_one_name =
        row.cells.size() == 2 && std::ranges::all_of(row.cells, is_word) && !row[0].empty();
    RosterEntry student{row};
    for (const std::string& cell : row.cells) {
      if (!cell.empty()) student.hints.push_back(plain_id(cell));
    }
    student.name = is_one_name ? join(row.cells, ", ") : student.hints.front();
    if (row.cells.size() > 2) student.hints.push_back(row.cells[0] + row.cells[1]);
    if (!is_one_name) student.identifiers = student.hints;
    add_student(std::move(student));
  }

  // Returns the student's name in a row. Separate columns for the last and the first name are joined as "Doe,
  // Jane".
  [[nodiscard]] std::string name_in(const CsvRow& row) const {
    const auto cell = [&](Heading heading) { return std::string(roster_.cell(row, heading)); };
    if (!has(Heading::last_name) && !has(Heading::first_name)) return cell(Heading::name);
    // Beside a column for one part of the name, a column "name" holds the other part.
    const std::string last = cell(has(Heading::last_name) ? Heading::last_name : Heading::name);
    const std::string first = cell(has(Heading::first_name) ? Heading::first_name : Heading::name);
    return first.empty() || last.empty() ? last + first : last + ", " + first;
  }

  // Adds the student in a row of a roster that has a header. A repeated header, Canvas's row of points and
  // rows that identify nobody add no student.
  void add_row(CsvRow row) {
    const size_t width = roster_.header.cells.size();
    if (row.cells == roster_.header.cells) return;
    if (is_points_row(row)) {
      roster_.points_possible = std::move(row);
      return;
    }
    if (width == 1) row.cells = {join(row.cells, ", ")};
    if (row.cells.size() > width && roster_.lms == Lms::none && roster_.separator == ',')
      fail(row, fmt::format("this row has {} cells and the header {}; a name with a comma needs quotes",
                            row.cells.size(), width));
    RosterEntry student{.row = std::move(row)};
    student.name = name_in(student.row);
    for (size_t column = 0; column < width; ++column) {
      const Heading heading = headings().at(column);
      const std::string_view text = student.row[column];
      if (text.empty()) continue;
      if (heading == Heading::id || heading == Heading::sis_id || heading == Heading::login ||
          heading == Heading::email)
        student.identifiers.push_back(plain_id(text));
      if ((heading == Heading::other || heading == Heading::name) && roster_.lms == Lms::none &&
          text.size() > 3)
        student.hints.emplace_back(text);
    }
    student.id = id_of(student.row);
    if (!student.id.empty()) student.identifiers.push_back(student.id);
    // Some rows are not students, such as Canvas's row of posting policies, or a row of totals.
    const bool is_nobody = student.identifiers.empty() &&
                           (roster_.lms == Lms::canvas || (student.name.empty() && student.hints.empty()));
    if (roster_.lms == Lms::moodle ? student.id.empty() : is_nobody) {
      if (!student.name.empty() || !student.row[0].empty())
        roster_.notices.push_back(roster_.location_of(student.row).text() +
                                  ": this row has no id, so it is ignored");
      return;
    }
    if (student.name.empty())
      student.name = student.identifiers.empty() ? student.hints.front() : student.identifiers.front();

    add_student(std::move(student));
  }

  // Returns the meaning of each column's heading. It is worked out on the first call.
  const std::vector<Heading>& headings() {
    while (headings_.size() < roster_.header.cells.size())
      headings_.push_back(heading_of(roster_.header[headings_.size()]));
    return headings_;
  }

  // Returns the student's id in a row. An id from Canvas or Moodle is reduced to the bare number that
  // downloads have. Throws UserError if the id is damaged.
  [[nodiscard]] std::string id_of(const CsvRow& row) const {
    std::string id = plain_id(roster_.cell(row, has(Heading::id) ? Heading::id : Heading::sis_id));
    if (contains(lower_case(id), "e+") && parse_decimal(replace_all(id, ",", ".")))
      fail(row, fmt::format("a spreadsheet has rounded the id to {}; use the file as it was downloaded",
                            quote(id)));
    if (roster_.lms == Lms::moodle) id.erase(0, id.find_last_not_of("0123456789") + 1);
    if (roster_.lms == Lms::canvas && !std::ranges::all_of(id, is_digit))
      fail(row, fmt::format(
                    "expected Canvas's number in the column 'ID', found {}; a name with a comma needs quotes",
                    quote(id)));
    return roster_.lms == Lms::none ? id : id.substr(std::min(id.find_first_not_of('0'), id.size()));
  }

  // Adds a student to the roster. Throws UserError if the name looks misread, or if another student has the
  // same id.
  void add_student(RosterEntry student) {
    constexpr size_t kMaxNameLength = 500;
    if (student.name.size() > kMaxNameLength || std::ranges::count(student.name, '\n') > 1 ||
        contains(student.id, "\n"))
      fail(student.row, "this name is too long, or a quote in it is not closed");
    student.name = replace_all(student.name, "\n", " ");
    const auto [first, is_new] = lines_by_id_.emplace(student.id, student.row.line);
    if (!is_new && !student.id.empty())
      fail(student.row, fmt::format("line {} has the id {} too", first->second, quote(student.id)));
    roster_.students.push_back(std::move(student));
  }

  // Sets every student's hand-in time and extension, reading the day and the month in the given order.
  // Returns the first row whose hand-in time cannot be read that way, or null.
  const CsvRow* read_times_as(DateOrder order) {
    const CsvRow* unreadable_row = nullptr;
    for (RosterEntry& student : roster_.students) {
      const std::string_view text = roster_.cell(student.row, Heading::submitted);
      student.hand_in_time = parse_date_time(text, {}, order);
      student.extension = parse_date_time(extension_of(student.row), {}, order);
      if (!student.hand_in_time && unreadable_row == nullptr && std::ranges::any_of(text, is_digit))
        unreadable_row = &student.row;
    }
    return unreadable_row;
  }

  // Reads the students' times. If some dates could have the day or the month first, the order that can read
  // all of them is used, so a single date such as 25/02/2027 decides. If both orders work, or neither does,
  // an error is recorded.
  void read_times() {
    const CsvRow* unreadable_row = read_times_as(DateOrder::unknown);
    if (unreadable_row == nullptr) return;
    const bool day_first = read_times_as(DateOrder::day_first) == nullptr;
    const bool month_first = read_times_as(DateOrder::month_first) == nullptr;
    if (day_first != month_first) {
      read_times_as(day_first ? DateOrder::day_first : DateOrder::month_first);
      return;
    }
    read_times_as(DateOrder::unknown);
    roster_.time_error.emplace(
        roster_.location_of(*unreadable_row),
        fmt::format("{} {}; write times like 2027-03-01 23:59",
                    quote(roster_.cell(*unreadable_row, Heading::submitted)),
                    day_first ? "could have the day or the month first" : "cannot be read as a time"));
  }

  Roster roster_;
  Rows rows_;
  std::vector<Heading> headings_;
  std::map<std::string, int> lines_by_id_;
};

}  // namespace

Roster parse_roster(std::string_view bytes, const std::string& file) {
  return RosterReader(bytes, file).read();
}

Roster load_roster(const fs::path& file) { return parse_roster(read_file(file, mib(32)), file); }

}  // namespace judge
