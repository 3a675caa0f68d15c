#include "judge/commands/grade/grade_reports.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/disclosure.h"
#include "judge/render/html/excerpts.h"
#include "judge/render/html/judgement.h"
#include "judge/render/html/page.h"
#include "judge/render/judgement_text.h"

namespace judge {
namespace {

// Turns a student's name into a file name, without an extension, that is valid on Linux, macOS and Windows.
std::string safe_stem(const std::string& name) {
  constexpr size_t kMaxLength = 120;
  std::string stem = truncated(printable_line(name), kMaxLength);
  // Bytes with the high bit set are parts of UTF-8 characters, which are kept.
  for (char& c : stem) {
    if (!is_word_character(c) && (c & 0x80) == 0 && !contains(" -.,()'", {&c, 1})) c = '_';
  }
  // Windows reserves the names of devices, such as NUL and COM1, whatever extension follows them.
  const std::string device = lower_case(stem.substr(0, stem.find('.')));
  const bool reserved =
      has_item({"con", "prn", "aux", "nul"}, device) ||
      (device.size() == 4 && is_digit(device[3]) && has_item({"com", "lpt"}, device.substr(0, 3)));
  return reserved || stem.empty() || contains(" -.", stem.substr(0, 1)) ? "_" + stem : stem;
}

// Returns the template data that lists a cell's adjustments, or null if it has none.
Json adjustments_data(const GradeCell& cell) {
  if (cell.adjustments.empty()) return {};
  const auto step_data = [](const Adjustment& adjustment) {
    return Json{{"points", (adjustment.points > 0 ? "+" : "") + score_text(adjustment.points)},
                {"reason", adjustment.reason}};
  };
  return {{"from_tests", cell.raw_score ? score_text(*cell.raw_score) : ""},
          {"steps", array_of(cell.adjustments, step_data)}};
}

// Lists the scores of a student's attempts, as in "30, 90 (late) (shown here)". Returns an empty string
// unless there are several attempts.
std::string attempts_text(const GradeCell& cell) {
  if (cell.attempts.size() < 2) return "";
  Strings attempts;
  for (const GradedAttempt& attempt : cell.attempts) {
    std::string text = attempt.score ? score_text(*attempt.score) : "not graded";
    if (attempt.is_late) text += " (late)";
    if (attempt.submission == cell.submission) text += " (shown here)";
    attempts.push_back(std::move(text));
  }
  return join(attempts, ", ");
}

// Returns the template data for the submission that counts in a cell, without the details of hidden tests.
Json submission_data(const ReportData& report, const GradeCell& cell, const Judgement& judgement) {
  const Assignment& assignment = report.gradebook.results.assignment_of(*cell.submission);
  const Judgement result = disclosed(assignment.problem(), judgement);
  Json data{{"verdict", badge_data(result.verdict)},
            {"limits", render_limits(assignment.limits())},
            {"attempts", attempts_text(cell)},
            {"counting", report.gradebook.policy.best_attempt_counts ? "best" : "latest"},
            {"judgement", judgement_data(assignment.prepared(), result)},
            {"is_open", result.verdict != Verdict::accepted || !cell.adjustments.empty()}};
  const auto counterexample = report.counterexamples.find(*cell.submission);
  if (counterexample != report.counterexamples.end())
    data["counterexample"] =
        counterexample_data(assignment.problem(), counterexample->second, result.as_class);
  for (const auto& [name, text] : judgement.listing) {
    const std::vector<std::string_view> lines = split_lines(text);
    data["files"].push_back({{"name", name}, {"lines", lines_data({{lines.begin(), lines.end()}})}});
  }
  return data;
}

}  // namespace

FeedbackPages::FeedbackPages(const ReportData& report) : report_(report) {
  constexpr size_t kHashSuffixLength = 8;
  const std::vector<GradebookRow>& rows = report.gradebook.rows();
  std::map<std::string, size_t> name_counts;
  for (const GradebookRow& row : rows) {
    file_names_.push_back(safe_stem(row.contestant.name));
    ++name_counts[lower_case(file_names_.back())];
  }
  for (size_t index = 0; index < file_names_.size(); ++index) {
    std::string& name = file_names_[index];
    // Names that would collide on a case-insensitive file system get "+" and a hash. That cannot cause a new
    // collision, because safe_stem() removes every plus sign.
    if (name_counts[lower_case(name)] > 1)
      name += "+" + hash_of({rows[index].contestant.name}).substr(0, kHashSuffixLength);
    name += ".html";
  }
  for (const Skipped& skipped : report.gradebook.intake().skipped) {
    if (skipped.hand_in && !skipped.file.is_junk) skipped_.emplace(*skipped.hand_in, &skipped.file);
  }
}

bool FeedbackPages::is_page(std::string_view start) {
  return contains(start, R"(<meta name="generator" content="judge feedback">)");
}

std::string FeedbackPages::group_page(const std::vector<const GradebookRow*>& members) const {
  const Gradebook& gradebook = report_.gradebook;
  // The page is made for a stand-in contestant, who has only the hand-ins that all members share.
  Contestant group{.name = members.front()->contestant.group,
                   .hand_ins = members.front()->contestant.hand_ins};
  for (const GradebookRow* member : members) {
    std::erase_if(group.hand_ins, [&](size_t hand_in) {
      return std::ranges::count(member->contestant.hand_ins, hand_in) == 0;
    });
  }
  GradebookRow row = gradebook.row_of(group);
  const StudentPolicy remark{.note = "These are the scores from the tests. Your own grade may differ."};
  std::vector<std::optional<Judgement>> judgements;
  for (GradeCell& cell : row.cells) {
    const size_t problem = judgements.size();
    judgements.push_back(cell.submission ? std::optional(gradebook.results.judgement(*cell.submission))
                                         : std::nullopt);
    // Where a member's grade differs from the group's, the page shows only the score from the tests, and says
    // so.
    if (std::ranges::all_of(
            members, [&](const GradebookRow* member) { return member->cells[problem].grade == cell.grade; }))
      continue;
    cell = {.grade = {cell.grade.verdict, cell.raw_score}, .submission = cell.submission};
    group.policy = &remark;
  }
  row.total = gradebook.total(row);
  return page(row, judgements);
}

std::string FeedbackPages::page(const GradebookRow& row,
                                const std::vector<std::optional<Judgement>>& judgements) const {
  const Gradebook& gradebook = report_.gradebook;
  const Contestant& contestant = row.contestant;
  Json problems = Json::array();
  for (const GradeCell& cell : row.cells) {
    const size_t problem = problems.size();
    const Assignment& assignment = gradebook.assignments()[problem];
    const double weight = gradebook.policy.problems[problem].weight;
    const std::string weight_text = weight != 1 ? score_text(weight) : "";
    const std::string score = cell.grade.score ? out_of(*cell.grade.score, assignment.max_score()) : "";
    problems.push_back(
        {{"problem_title", assignment.problem().title},
         {"weight", weight_text},
         {"score", score},
         {"adjusted", adjustments_data(cell)},
         {"is_unclear", cell.grade.verdict == kUnclear},
         {"graded", judgements[problem] ? submission_data(report_, cell, *judgements[problem]) : Json()}});
  }
  Json skipped = Json::array();
  for (const size_t hand_in : contestant.hand_ins) {
    for (auto [entry, end] = skipped_.equal_range(hand_in); entry != end; ++entry)
      skipped.push_back({{"name", entry->second->name.native()}, {"reason", entry->second->skip_reason}});
  }
  return standalone_page("feedback", "Feedback for " + contestant.name,
                         {{"generator", "judge feedback"},
                          {"name", contestant.name},
                          {"total", row.total ? out_of(*row.total, gradebook.maximum()) : "not known yet"},
                          {"note", contestant.note()},
                          {"group", contestant.group},
                          {"problems", std::move(problems)},
                          {"has_skipped", !skipped.empty()},
                          {"skipped", skipped}});
}

}  // namespace judge
