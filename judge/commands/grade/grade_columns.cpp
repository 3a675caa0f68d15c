#include "judge/commands/grade/grade_columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "judge/commands/grade/person_index.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// "Homework 3" for "Homework 3 (4711)".
std::string_view without_assignment_id(std::string_view title) {
  const size_t open = title.rfind('(');
  const bool has_id = open != std::string_view::npos && title.size() > open + 2 &&
                      title.find_first_not_of("0123456789", open + 1) == title.size() - 1;
  return has_id ? trim(title.substr(0, open)) : title;
}

class ColumnFinder {
 public:
  ColumnFinder(const Roster& roster, const ProblemNames& problems, const GradingPolicy& policy)
      : roster_(roster), problems_(problems), policy_(policy) {
    for (size_t index = 0; index < roster.header.cells.size(); ++index) {
      if (takes_grades(index)) candidates_.push_back(index);
    }
  }

  [[nodiscard]] std::vector<GradeColumn> find(const Notify& notify) const {
    if (roster_.lms == Lms::moodle) return {for_all(roster_.columns.at(Heading::grade))};
    std::vector<GradeColumn> columns;
    for (size_t problem = 0; problem < problems_.size(); ++problem) {
      const std::optional<Yaml>& stated =
          policy_.problems[problem].column ? policy_.problems[problem].column : policy_.column;
      std::optional<GradeColumn> column = stated ? named(*stated) : titled(problem);
      if (!column && std::ranges::any_of(policy_.problems,
                                         [](const ProblemPolicy& each) { return each.column.has_value(); }))
        ask("no column is named after " + quote(problems_.problem(problem).title));
      if (!column) return {fallback(problem, !columns.empty(), notify)};
      const auto same = std::ranges::find(columns, column->title, &GradeColumn::title);
      (same != columns.end() ? *same : columns.emplace_back(*column)).problems.push_back(problem);
    }
    return columns;
  }

 private:
  [[nodiscard]] bool takes_grades(size_t index) const {
    const std::string_view title = roster_.header[index];
    const std::string_view points = roster_.points_possible ? (*roster_.points_possible)[index] : "";
    if (roster_.lms != Lms::canvas)
      return heading_of(title) == Heading::other || heading_of(title) == Heading::grade;
    // Canvas works these out itself.
    for (const char* stage : {"current", "final", "override"}) {
      for (const char* kind : {" score", " points", " grade"}) {
        if (contains(lower_case(title), std::string(stage) + kind)) return false;
      }
    }
    return !contains(lower_case(points), "read") &&
           (without_assignment_id(title) != title || std::ranges::any_of(points, is_digit));
  }

  [[noreturn]] void ask(std::string_view cause) const {
    Strings titles;
    for (const size_t index : candidates_) titles.push_back(quote(roster_.header[index]));
    throw UserError(
        roster_.place_of(roster_.header),
        fmt::format("{}; name the assignment's column with 'column:' in a --policy file. There {}", cause,
                    titles.empty() ? "is none" : "are " + abbreviated_list(titles, 20)));
  }

  [[nodiscard]] const CsvRow* row_of_maximum() const {
    if (roster_.lms != Lms::moodle) return roster_.points_possible ? &*roster_.points_possible : nullptr;
    const auto first = std::ranges::find_if(roster_.students, [&](const RosterEntry& student) {
      return !roster_.cell(student.row, Heading::maximum).empty();
    });
    return first != roster_.students.end() ? &first->row : nullptr;
  }

  [[nodiscard]] GradeColumn at(size_t index) const {
    GradeColumn column{index, std::string(roster_.header[index]), {}, policy_.out_of};
    const bool is_moodle = roster_.lms == Lms::moodle;
    if (is_moodle && !roster_.columns.contains(Heading::maximum) &&
        (!policy_.out_of || roster_.columns.contains(Heading::scale)))
      throw UserError(roster_.place_of(roster_.header),
                      "it has no 'Maximum Grade'; the judge fills in points, and not the words of a scale");
    if (policy_.out_of || (roster_.lms == Lms::none && !roster_.points_possible)) return column;
    const CsvRow* row = row_of_maximum();
    if (row == nullptr)
      throw UserError(
          roster_.place_of(roster_.header),
          fmt::format(
              "it gives no '{}'; use the file as it was downloaded, or give 'out_of:' in a --policy file",
              is_moodle ? "Maximum Grade" : "Points Possible"));
    const std::string_view text = is_moodle ? roster_.cell(*row, Heading::maximum) : (*row)[index];
    if (text.empty()) return column;
    column.maximum = parse_cell_number(text);
    if (!column.maximum || *column.maximum < 0)
      throw UserError(roster_.place_of(*row),
                      fmt::format("expected the points possible for {}, written like 1000.00, found {}",
                                  quote(column.title), quote(text)));
    if (column.maximum == 0) column.maximum.reset();
    return column;
  }

  [[nodiscard]] GradeColumn for_all(size_t index) const {
    GradeColumn column =
        index != SIZE_MAX ? at(index) : GradeColumn{.title = "grade", .maximum = policy_.out_of};
    column.problems.resize(problems_.size());
    std::iota(column.problems.begin(), column.problems.end(), 0);
    return column;
  }

  [[nodiscard]] std::optional<GradeColumn> only(
      const std::function<bool(std::string_view title)>& fits) const {
    std::vector<size_t> found;
    std::ranges::copy_if(candidates_, std::back_inserter(found),
                         [&](size_t index) { return fits(roster_.header[index]); });
    if (found.size() > 1)
      ask(fmt::format("both {} and {} could be meant", quote(roster_.header[found[0]]),
                      quote(roster_.header[found[1]])));
    return found.empty() ? std::nullopt : std::optional(at(found.front()));
  }

  [[nodiscard]] GradeColumn named(const Yaml& name) const {
    const std::string wanted = compact_name(name.text());
    std::optional<GradeColumn> column = only([&](std::string_view title) { return title == name.text(); });
    if (!column)
      column = only([&](std::string_view title) {
        return compact_name(title) == wanted || compact_name(without_assignment_id(title)) == wanted;
      });
    if (column || (roster_.lms == Lms::none && !wanted.empty()))
      return column.value_or(GradeColumn{.title = name.text(), .maximum = policy_.out_of});
    Strings titles;
    for (const size_t index : candidates_) titles.emplace_back(without_assignment_id(roster_.header[index]));
    name.fail(fmt::format("{} has no assignment {}; {}", roster_.file, quote(name.text()),
                          suggestion(name.text(), titles)));
  }

  // With the problem's name or title, or else with that among other words, as in "Lab 3: Heapsort".
  [[nodiscard]] std::optional<GradeColumn> titled(size_t problem) const {
    const auto spaced = [](std::string_view text) { return " " + join(normalized_words(text), " ") + " "; };
    const Problem& own = problems_.problem(problem);
    const auto exact = only([&](std::string_view title) {
      return compact_name(without_assignment_id(title)) == compact_name(own.name) ||
             compact_name(without_assignment_id(title)) == compact_name(own.title);
    });
    return exact ? exact : only([&](std::string_view title) {
      const std::string words = spaced(without_assignment_id(title));
      return (own.name.size() > 2 && contains(words, spaced(own.name))) ||
             (own.title.size() > 2 && contains(words, spaced(own.title)));
    });
  }

  [[nodiscard]] GradeColumn fallback(size_t problem, bool others_have_one, const Notify& notify) const {
    if (roster_.lms == Lms::none)
      return for_all(roster_.columns.contains(Heading::grade) ? roster_.columns.at(Heading::grade)
                                                              : SIZE_MAX);
    if (candidates_.size() != 1 || others_have_one)
      ask("no column is named after " + quote(problems_.problem(problem).title));
    notify(fmt::format("the grades go to {}, the roster's only assignment",
                       quote(roster_.header[candidates_.front()])));
    return for_all(candidates_.front());
  }

  const Roster& roster_;
  const ProblemNames& problems_;
  const GradingPolicy& policy_;
  std::vector<size_t> candidates_;
};

}  // namespace

std::vector<GradeColumn> find_grade_columns(const Roster& roster, const ProblemNames& problems,
                                            const GradingPolicy& policy, const Notify& notify) {
  return ColumnFinder(roster, problems, policy).find(notify);
}

}  // namespace judge
