#include "judge/commands/grade/grade_columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "judge/commands/grade/person_index.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// Removes the id that Canvas appends to an assignment's title: "Homework 3 (4711)" becomes "Homework 3".
std::string_view without_assignment_id(std::string_view title) {
  const size_t open = title.rfind('(');
  const bool has_id = open != std::string_view::npos && title.size() > open + 2 &&
                      title.find_first_not_of("0123456789", open + 1) == title.size() - 1;
  return has_id ? trim(title.substr(0, open)) : title;
}

// Chooses the roster's column for each problem's grades, and reads that column's maximum points.
class ColumnFinder {
 public:
  ColumnFinder(const Roster& roster, const ProblemNames& problems, const GradingPolicy& policy)
      : roster_(roster), problems_(problems), policy_(policy) {
    for (size_t index = 0; index < roster.header.cells.size(); ++index) {
      if (takes_grades(index)) candidates_.push_back(index);
    }
  }

  [[nodiscard]] std::vector<GradeColumn> find(const Notify& notify) const {
    if (roster_.lms == Lms::moodle) return {column_for_all_problems(roster_.columns.at(Heading::grade))};
    const bool policy_assigns_columns = std::ranges::any_of(
        policy_.problems, [](const ProblemPolicy& problem) { return problem.column.has_value(); });
    std::vector<GradeColumn> columns;
    for (size_t problem = 0; problem < problems_.size(); ++problem) {
      const std::optional<Yaml>& stated =
          policy_.problems[problem].column ? policy_.problems[problem].column : policy_.column;
      const std::optional<GradeColumn> column = stated ? column_named(*stated) : column_titled_after(problem);
      if (!column && policy_assigns_columns)
        fail_to_choose("no column is named after " + quote(problems_.problem(problem).title));
      if (!column) return {fallback_column(problem, !columns.empty(), notify)};
      // Problems that go to the same column share one entry.
      auto entry = std::ranges::find(columns, column->title, &GradeColumn::title);
      if (entry == columns.end()) entry = columns.insert(entry, *column);
      entry->problems.push_back(problem);
    }
    return columns;
  }

 private:
  // Returns whether a column of the roster could hold an assignment's grades.
  [[nodiscard]] bool takes_grades(size_t index) const {
    const std::string_view title = roster_.header[index];
    const std::string_view points = roster_.points_possible ? (*roster_.points_possible)[index] : "";
    if (roster_.lms != Lms::canvas)
      return heading_of(title) == Heading::other || heading_of(title) == Heading::grade;
    // Canvas computes columns such as "Current Score" and "Final Grade" itself, and marks them "(read only)"
    // in the row of points.
    for (const char* stage : {"current", "final", "override"}) {
      for (const char* kind : {" score", " points", " grade"}) {
        if (contains(lower_case(title), std::string(stage) + kind)) return false;
      }
    }
    return !contains(lower_case(points), "read") &&
           (without_assignment_id(title) != title || std::ranges::any_of(points, is_digit));
  }

  // Throws a UserError that asks the teacher to name the column, and lists the columns to choose from.
  [[noreturn]] void fail_to_choose(std::string_view cause) const {
    constexpr size_t kMaxNamed = 20;
    Strings titles;
    for (const size_t index : candidates_) titles.push_back(quote(roster_.header[index]));
    const std::string choices =
        titles.empty() ? "The roster has no column for grades"
                       : "The roster's columns for grades are " + abbreviated_list(titles, kMaxNamed);
    throw UserError(roster_.location_of(roster_.header),
                    fmt::format("{}; name the assignment's column with 'column:' in a --policy file. {}",
                                cause, choices));
  }

  // Returns the row that states the maximum points, or null. Canvas has a row "Points Possible", whereas
  // Moodle repeats the maximum in the students' rows.
  [[nodiscard]] const CsvRow* row_of_maximum() const {
    if (roster_.lms != Lms::moodle) return roster_.points_possible ? &*roster_.points_possible : nullptr;
    const auto first = std::ranges::find_if(roster_.students, [&](const RosterEntry& student) {
      return !roster_.cell(student.row, Heading::maximum).empty();
    });
    return first != roster_.students.end() ? &first->row : nullptr;
  }

  // Describes the roster's column at `index`, with its maximum points from the policy or else from the
  // roster. Throws UserError if the roster should state a maximum and does not.
  [[nodiscard]] GradeColumn column_at(size_t index) const {
    GradeColumn column{index, std::string(roster_.header[index]), {}, policy_.out_of};
    const bool is_moodle = roster_.lms == Lms::moodle;
    if (is_moodle && !roster_.columns.contains(Heading::maximum) &&
        (!policy_.out_of || roster_.columns.contains(Heading::scale)))
      throw UserError(roster_.location_of(roster_.header),
                      "the worksheet has no 'Maximum Grade'; the judge can fill in points but not a scale, "
                      "so grade the Moodle assignment in points and download the worksheet again");
    if (policy_.out_of || (roster_.lms == Lms::none && !roster_.points_possible)) return column;
    const CsvRow* row = row_of_maximum();
    if (row == nullptr)
      throw UserError(roster_.location_of(roster_.header),
                      fmt::format("the roster has no '{}'; use the file as it was downloaded, or give "
                                  "'out_of:' in a --policy file",
                                  is_moodle ? "Maximum Grade" : "Points Possible"));
    const std::string_view text = is_moodle ? roster_.cell(*row, Heading::maximum) : (*row)[index];
    if (text.empty()) return column;
    column.maximum = parse_cell_number(text);
    if (!column.maximum || *column.maximum < 0)
      throw UserError(roster_.location_of(*row),
                      fmt::format("expected the points possible for {}, written like 1000.00, found {}",
                                  quote(column.title), quote(text)));
    if (column.maximum == 0) column.maximum.reset();
    return column;
  }

  // Returns a column that holds the total of all problems. An index of SIZE_MAX stands for a new column
  // called "grade".
  [[nodiscard]] GradeColumn column_for_all_problems(size_t index) const {
    GradeColumn column =
        index != SIZE_MAX ? column_at(index) : GradeColumn{.title = "grade", .maximum = policy_.out_of};
    column.problems.resize(problems_.size());
    std::iota(column.problems.begin(), column.problems.end(), 0);
    return column;
  }

  // Returns the grade column whose title satisfies the predicate, or nothing if no title does. Throws
  // UserError if several titles do.
  [[nodiscard]] std::optional<GradeColumn> only_column_where(
      const std::function<bool(std::string_view title)>& predicate) const {
    std::vector<size_t> found;
    std::ranges::copy_if(candidates_, std::back_inserter(found),
                         [&](size_t index) { return predicate(roster_.header[index]); });
    if (found.size() > 1)
      fail_to_choose(fmt::format("the grades could go in either {} or {}", quote(roster_.header[found[0]]),
                                 quote(roster_.header[found[1]])));
    return found.empty() ? std::nullopt : std::optional(column_at(found.front()));
  }

  // Returns the column that a `column:` in the policy names. A plain list that lacks the column gets a new
  // column with that title. Throws UserError if any other roster lacks it.
  [[nodiscard]] GradeColumn column_named(const Yaml& name) const {
    const std::string wanted = compact_name(name.text());
    std::optional<GradeColumn> column =
        only_column_where([&](std::string_view title) { return title == name.text(); });
    if (!column)
      column = only_column_where([&](std::string_view title) {
        return compact_name(title) == wanted || compact_name(without_assignment_id(title)) == wanted;
      });
    if (column || (roster_.lms == Lms::none && !wanted.empty()))
      return column.value_or(GradeColumn{.title = name.text(), .maximum = policy_.out_of});
    Strings titles;
    for (const size_t index : candidates_) titles.emplace_back(without_assignment_id(roster_.header[index]));
    name.fail(fmt::format("{} has no assignment {}; {}", roster_.file, quote(name.text()),
                          suggestion(name.text(), titles)));
  }

  // Returns the column whose title is the problem's name or title. Failing that, returns the column whose
  // title has the name or title among other words, as "Lab 3: Heapsort" does.
  [[nodiscard]] std::optional<GradeColumn> column_titled_after(size_t problem) const {
    const auto spaced = [](std::string_view text) { return " " + join(normalized_words(text), " ") + " "; };
    const Problem& wanted = problems_.problem(problem);
    std::optional<GradeColumn> exact = only_column_where([&](std::string_view title) {
      return compact_name(without_assignment_id(title)) == compact_name(wanted.name) ||
             compact_name(without_assignment_id(title)) == compact_name(wanted.title);
    });
    if (exact) return exact;
    // A name of one or two letters would occur in other titles by chance.
    return only_column_where([&](std::string_view title) {
      const std::string words = spaced(without_assignment_id(title));
      return (wanted.name.size() > 2 && contains(words, spaced(wanted.name))) ||
             (wanted.title.size() > 2 && contains(words, spaced(wanted.title)));
    });
  }

  // Returns a single column for all problems, for use when no column is named after `problem`. That is a
  // plain list's "grade" column, or a Canvas roster's only assignment. Throws UserError if Canvas has several
  // assignments or none, or if other problems have their own columns.
  [[nodiscard]] GradeColumn fallback_column(size_t problem, bool others_have_columns,
                                            const Notify& notify) const {
    if (roster_.lms == Lms::none)
      return column_for_all_problems(
          roster_.columns.contains(Heading::grade) ? roster_.columns.at(Heading::grade) : SIZE_MAX);
    if (candidates_.size() != 1 || others_have_columns)
      fail_to_choose("no column is named after " + quote(problems_.problem(problem).title));
    notify(fmt::format("the grades go to {}, the roster's only assignment",
                       quote(roster_.header[candidates_.front()])));
    return column_for_all_problems(candidates_.front());
  }

  const Roster& roster_;
  const ProblemNames& problems_;
  const GradingPolicy& policy_;
  // The indices of the roster's columns that could hold grades.
  std::vector<size_t> candidates_;
};

}  // namespace

std::vector<GradeColumn> find_grade_columns(const Roster& roster, const ProblemNames& problems,
                                            const GradingPolicy& policy, const Notify& notify) {
  return ColumnFinder(roster, problems, policy).find(notify);
}

}  // namespace judge
