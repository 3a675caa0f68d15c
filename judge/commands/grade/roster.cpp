#include "judge/commands/grade/roster.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/grade/person_index.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

using Rows = std::vector<CsvRow>;

// As "Last modified (submission)" and "Last modified (grade)" do in every language.
bool ends_in_brackets(const std::string& text) { return text.ends_with(')') || text.ends_with("）"); }

// It starts like "Participant 12".
bool is_participant_row(const CsvRow& row) {
  return row[0].size() > 5 && !is_digit(row[0].front()) && is_digit(row[0].back());
}

// In any language: participants follow it, and two of its many headings end in brackets.
bool is_worksheet_header(const Rows& rows, size_t index) {
  const std::vector<std::string>& cells = rows[index].cells;
  const auto has_digit = [](const std::string& cell) { return std::ranges::any_of(cell, is_digit); };
  const auto is_participant_at = [&](size_t row) {
    return row < rows.size() && is_participant_row(rows[row]);
  };
  return cells.size() >= 6 && std::count_if(cells.begin() + 4, cells.end(), ends_in_brackets) >= 2 &&
         std::ranges::none_of(cells, has_digit) &&
         (is_participant_at(index + 1) || is_participant_at(index + 2));
}

// The time in a status such as "Submitted - Extension granted until: Friday, 5 March 2027, 9:00 AM". In any
// language, no other part of a status has a time of day after a label.
std::string_view extension_in(std::string_view status) {
  for (size_t start = 0; start < status.size();) {
    const size_t end = std::min(status.find(" - ", start), status.size());
    std::string_view part = status.substr(start, end - start);
    start = end + 3;
    const size_t label_end = std::min(part.find(": "), part.find("："));
    if (label_end == std::string_view::npos) continue;
    part.remove_prefix(label_end + (part[label_end] == ':' ? 1 : std::string_view("：").size()));
    const size_t colon = part.find(':');
    if (colon != std::string_view::npos && colon > 0 && is_digit(part[colon - 1])) return trim(part);
  }
  return "";
}

// How sure it is that a row is the header, and which one is. A title may stand above it.
std::pair<size_t, size_t> find_header(const Rows& rows) {
  constexpr size_t kMaxAbove = 30;
  std::pair<size_t, size_t> best;
  for (size_t index = 0; index < std::min(rows.size(), kMaxAbove); ++index) {
    std::set<Heading> known;
    for (const std::string& cell : rows[index].cells) known.insert(heading_of(cell));
    known.erase(Heading::other);
    const bool names_people =
        !known.empty() && (*known.begin() <= Heading::login || known.contains(Heading::email) ||
                           known.contains(Heading::group));
    // Of a title such as "Students" and a header with one known heading, the wider is the header.
    const size_t weight = (is_worksheet_header(rows, index) ? 5 : 0) + (names_people ? known.size() : 0);
    const size_t sureness = weight == 0 ? 0 : 2 * weight + (rows[index].cells.size() > 1 ? 1 : 0);
    if (sureness > best.first) best = {sureness, index};
  }
  return best;
}

char separator_of(std::string_view text) {
  constexpr size_t kSampled = 20'000;
  std::tuple<size_t, size_t, char> best{0, 0, ','};
  // In a tie the earlier wins, as names hold commas.
  for (const char separator : {'\t', ';', '|', ','}) {
    const Rows rows = parse_csv(text, separator, kSampled).rows;
    const auto wide = static_cast<size_t>(
        std::ranges::count_if(rows, [](const CsvRow& row) { return row.cells.size() > 1; }));
    const std::pair<size_t, size_t> fit(
        find_header(rows).first,
        2 * wide > rows.size()                                                           ? 2
        : separator == ',' || contains(text.substr(0, text.find('\n')), {&separator, 1}) ? 1
                                                                                         : 0);
    if (fit > std::pair(std::get<0>(best), std::get<1>(best))) best = {fit.first, fit.second, separator};
  }
  return std::get<2>(best);
}

// Without what keeps a spreadsheet from changing it, and what one adds to a number.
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

class RosterReader {
 public:
  RosterReader(std::string_view bytes, const std::string& file) : roster_{file} {
    constexpr size_t kMaxCells = 4'000'000;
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
    // Excel's own way to name the separator.
    const bool names_separator =
        lower_case(text.substr(0, 4)) == "sep=" && text.size() > 5 && text[5] == '\n';
    roster_.separator = names_separator ? text[4] : separator_of(text);
    CsvTable table =
        parse_csv(std::string_view(text).substr(names_separator ? 5 : 0), roster_.separator, kMaxCells);
    rows_ = std::move(table.rows);
    if (table.is_cut) throw UserError({file}, fmt::format("it has more than {} cells", kMaxCells));
    if (table.ends_in_quotes) fail(rows_.back(), "a quote in this row is never closed");
  }

  Roster read() && {
    constexpr size_t kMaxStudents = 100'000;
    if (rows_.size() > kMaxStudents)
      throw UserError({roster_.file}, fmt::format("it has more than {} rows", kMaxStudents));
    read_header();
    std::erase_if(rows_, is_rule);
    for (CsvRow& row : rows_)
      roster_.header.cells.empty() ? add_listed(std::move(row)) : add_row(std::move(row));
    if (roster_.students.empty()) throw UserError({roster_.file}, "it lists no student");
    read_times();
    return std::move(roster_);
  }

 private:
  [[noreturn]] void fail(const CsvRow& row, std::string_view cause) const {
    throw UserError(roster_.place_of(row), cause);
  }
  [[nodiscard]] bool has(Heading heading) const { return roster_.columns.contains(heading); }
  static bool is_points_row(const CsvRow& row) {
    return std::ranges::any_of(row.cells, [](const std::string& cell) {
      return cell.size() < 30 && compact_name(cell) == "pointspossible";
    });
  }

  // Such as a line of dashes under the header.
  static bool is_rule(const CsvRow& row) {
    return join(row.cells, "").find_first_not_of("-=_*+:|`~ ") == std::string::npos;
  }

  void read_header() {
    const auto [sureness, index] = find_header(rows_);
    if (sureness == 0) return;
    const bool is_shaped_like_moodles = is_worksheet_header(rows_, index);
    roster_.header = std::move(rows_[index]);
    rows_.erase(rows_.begin(), rows_.begin() + static_cast<ptrdiff_t>(index) + 1);
    const std::vector<std::string>& cells = roster_.header.cells;
    for (size_t column = 0; column < cells.size(); ++column)
      roster_.columns.emplace(heading_of(cells[column]), column);
    // It lists teams.
    if (has(Heading::group) && !has(Heading::last_name) && !has(Heading::first_name) &&
        !has(Heading::email) && !has(Heading::id) && !has(Heading::sis_id))
      roster_.columns.emplace(Heading::name, roster_.columns.at(Heading::group));
    const bool has_assignment = std::ranges::any_of(cells, [](const std::string& cell) {
      return cell.size() > 3 && cell.ends_with(')') && is_digit(cell[cell.size() - 2]);
    });
    const bool has_points =
        std::any_of(rows_.begin(), rows_.begin() + std::min<ptrdiff_t>(3, std::ssize(rows_)), is_points_row);
    const bool has_sis = compact_name(roster_.cell(roster_.header, Heading::login)) == "sisloginid";
    if (is_shaped_like_moodles || has(Heading::graded) || has(Heading::can_change)) {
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

  // Whether most students have one number in this column and none has another, as with the maximum grade.
  [[nodiscard]] bool has_one_number(size_t column) const {
    std::multiset<double> numbers;
    size_t students = 0;
    for (const CsvRow& row : rows_) {
      if (!is_participant_row(row)) continue;
      ++students;
      if (const std::optional<double> number = parse_cell_number(row[column])) numbers.insert(*number);
    }
    return !numbers.empty() && 2 * numbers.size() >= students && *numbers.begin() == *numbers.rbegin();
  }

  // Moodle's columns have one order in every language: the identifier, the name, the user's other fields, the
  // status, three dates if some student has their own, the group, the marker, the grade, the maximum or the
  // scale, the state of marking, whether it can be changed, and the time of the submission. Those whose
  // headings are not known are found by that order.
  void complete_worksheet_columns() {
    const std::vector<std::string>& cells = roster_.header.cells;
    std::map<Heading, size_t>& columns = roster_.columns;
    columns.emplace(Heading::id, 0);
    constexpr size_t kFirstTimeColumn = 5;
    std::vector<size_t> times;
    for (size_t column = kFirstTimeColumn; column < cells.size(); ++column) {
      if (ends_in_brackets(cells[column])) times.push_back(column);
    }
    // A user's field may end in brackets too, but no maximum stands before that.
    const auto time = std::ranges::find_if(times, [&](size_t column) {
      return column != times.back() && (has_one_number(column - 2) || has_one_number(column - 3));
    });
    if (time != times.end()) {
      columns.emplace(Heading::submitted, *time);
      columns.emplace(Heading::can_change, *time - 1);
      const size_t maximum = *time - (has_one_number(*time - 2) ? 2 : 3);
      // A scale has its words on lines of their own, and may follow a grade that all have.
      const bool is_scale = has(Heading::scale) || contains(rows_.front()[*time - 2], "\n");
      if (!is_scale) columns.emplace(Heading::maximum, maximum);
      if (!is_scale) columns.emplace(Heading::grade, maximum - 1);
    }
    if (!has(Heading::grade))
      fail(roster_.header, "this Moodle worksheet has no column 'Grade' with a 'Maximum Grade' after it");
    // With blind marking there is no name, and the status comes second.
    const bool may_have_name =
        heading_of(roster_.header[1]) == Heading::other && columns.at(Heading::grade) > 2;
    if (may_have_name) columns.emplace(Heading::name, 1);
    if (has(Heading::status) && columns.at(Heading::grade) > columns.at(Heading::status) + 3)
      columns.emplace(Heading::due, columns.at(Heading::status) + 2);
  }

  // Where Moodle shows the student's own deadline; empty if nowhere.
  [[nodiscard]] std::string_view extension_of(const CsvRow& row) const {
    if (roster_.lms != Lms::moodle) return "";
    for (size_t column = 1; column < roster_.columns.at(Heading::grade); ++column) {
      if (const std::string_view time = extension_in(row[column]); !time.empty()) return time;
    }
    return roster_.cell(row, Heading::due);
  }

  // Without a header, a row is a name with a comma in it, or several ways to know someone.
  void add_listed(CsvRow row) {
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
    add(std::move(student));
  }

  void add_row(CsvRow row) {
    const size_t width = roster_.header.cells.size();
    if (row.cells == roster_.header.cells) return;
    if (is_points_row(row)) return void(roster_.points_possible = std::move(row));
    if (width == 1) row.cells = {join(row.cells, ", ")};
    if (row.cells.size() > width && roster_.lms == Lms::none && roster_.separator == ',')
      fail(row, fmt::format("this row has {} cells and the header {}; a name with a comma needs quotes",
                            row.cells.size(), width));
    RosterEntry student{.row = std::move(row)};
    const auto cell = [&](Heading heading) { return std::string(roster_.cell(student.row, heading)); };
    const std::string last = cell(has(Heading::last_name) ? Heading::last_name : Heading::name);
    const std::string first = cell(has(Heading::first_name) ? Heading::first_name : Heading::name);
    const bool is_split = has(Heading::last_name) || has(Heading::first_name);
    student.name = !is_split                       ? cell(Heading::name)
                   : first.empty() || last.empty() ? last + first
                                                   : last + ", " + first;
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
    // Such as Canvas's row of posting policies, or a total.
    const bool is_nobody = student.identifiers.empty() &&
                           (roster_.lms == Lms::canvas || (student.name.empty() && student.hints.empty()));
    if (roster_.lms == Lms::moodle ? student.id.empty() : is_nobody) {
      if (!student.name.empty() || !student.row[0].empty())
        roster_.notices.push_back(roster_.place_of(student.row).text() +
                                  ": this row has no id, so it is no student");
      return;
    }
    if (student.name.empty())
      student.name = student.identifiers.empty() ? student.hints.front() : student.identifiers.front();

    add(std::move(student));
  }

  const std::vector<Heading>& headings() {
    while (headings_.size() < roster_.header.cells.size())
      headings_.push_back(heading_of(roster_.header[headings_.size()]));
    return headings_;
  }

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

  void add(RosterEntry student) {
    constexpr size_t kMaxNameLength = 500;
    if (student.name.size() > kMaxNameLength || std::ranges::count(student.name, '\n') > 1 ||
        contains(student.id, "\n"))
      fail(student.row, "this name is too long, or a quote in it is not closed");
    student.name = replace_all(student.name, "\n", " ");
    if (const auto [first, is_new] = lines_by_id_.emplace(student.id, student.row.line);
        !is_new && !student.id.empty())
      fail(student.row, fmt::format("line {} has the id {} too", first->second, quote(student.id)));
    roster_.students.push_back(std::move(student));
  }

  // The first row whose time cannot be read so, if any.
  const CsvRow* read_times_as(DateOrder order) {
    const CsvRow* unread = nullptr;
    for (RosterEntry& student : roster_.students) {
      const std::string_view text = roster_.cell(student.row, Heading::submitted);
      student.handed_in = parse_date_time(text, {}, order);
      student.extension = parse_date_time(extension_of(student.row), {}, order);
      if (!student.handed_in && unread == nullptr && std::ranges::any_of(text, is_digit))
        unread = &student.row;
    }
    return unread;
  }

  // One date such as 25/02/2027 tells how to read the others.
  void read_times() {
    const CsvRow* unread = read_times_as(DateOrder::unknown);
    if (unread == nullptr) return;
    const bool day_first = read_times_as(DateOrder::day_first) == nullptr;
    const bool month_first = read_times_as(DateOrder::month_first) == nullptr;
    read_times_as(day_first == month_first ? DateOrder::unknown
                  : day_first              ? DateOrder::day_first
                                           : DateOrder::month_first);
    if (day_first != month_first) return;
    roster_.unreadable_time.emplace(
        roster_.place_of(*unread),
        fmt::format("{} {}; write times like 2027-03-01 23:59",
                    quote(roster_.cell(*unread, Heading::submitted)),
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
