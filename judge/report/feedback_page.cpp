#include "judge/report/grade_reports.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/report/disclosure.h"
#include "judge/report/excerpt_html.h"
#include "judge/report/html.h"
#include "judge/report/judgement_html.h"
#include "judge/report/statement.h"
#include "judge/report/text.h"
#include "judge/support/hash.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {
namespace {

std::string safe_stem(const std::string& name) {
  constexpr size_t kLongest = 120;
  std::string stem = shortened(printable_line(name), kLongest);
  for (char& c : stem) {
    if (!is_word_character(c) && (c & 0x80) == 0 && !contains(" -.,()'", {&c, 1})) c = '_';
  }
  const std::string device = lower_case(stem.substr(0, stem.find('.')));
  const bool reserved =
      lists({"con", "prn", "aux", "nul"}, device) ||
      (device.size() == 4 && is_digit(device[3]) && lists({"com", "lpt"}, device.substr(0, 3)));
  return reserved || stem.empty() || contains(" -.", stem.substr(0, 1)) ? "_" + stem : stem;
}

std::string adjustments_html(const Cell& cell) {
  if (cell.adjustments.empty()) return "";
  std::string markup = "<table class=\"adjustments\">\n";
  if (cell.raw_score)
    markup += fmt::format("<tr><td class=\"number\">{}<td>from the tests\n", score_text(*cell.raw_score));
  for (const Adjustment& adjustment : cell.adjustments)
    markup += fmt::format("<tr><td class=\"number\">{}{}<td>{}\n", adjustment.points > 0 ? "+" : "",
                          score_text(adjustment.points), html_text(adjustment.reason));
  return markup + "</table>\n";
}

std::string attempts_html(const Gradebook& gradebook, const Cell& cell) {
  if (cell.attempts.size() < 2) return "";
  Words attempts;
  for (const Attempt& attempt : cell.attempts) {
    attempts.push_back(fmt::format("{}{}{}", attempt.score ? score_text(*attempt.score) : "not graded",
                                   attempt.is_late ? " (late)" : "",
                                   attempt.submission == cell.submission ? " (shown here)" : ""));
  }
  return said_html(fmt::format("Your attempts scored {}. The {} counts.", join(attempts, ", "),
                               gradebook.policy.takes_best ? "best" : "latest"));
}

std::string submission_html(const Graded& graded, const Cell& cell, const Judgement& judgement) {
  const Assignment& assignment = graded.gradebook.results.assignment_of(*cell.submission);
  const Judgement result = disclosed(assignment.problem(), judgement);
  std::string markup = fmt::format("<p>{} <b>{}</b> <small>{}</small></p>\n", badge_html(result.verdict),
                                   cell.grade.score ? out_of(*cell.grade.score, result.max_score) : "",
                                   render_limits(assignment.limits()));
  markup += adjustments_html(cell) + attempts_html(graded.gradebook, cell);
  markup += judgement_html(assignment, result);
  if (const auto found = graded.counterexamples.find(*cell.submission); found != graded.counterexamples.end())
    markup += counterexample_html(assignment.problem(), found->second, result.as_class);
  for (const auto& [name, text] : judgement.listing) {
    const std::vector<std::string_view> lines = split_lines(text);
    markup += fmt::format("<details{}><summary>{}</summary>{}</details>\n",
                          result.verdict == Verdict::accepted && cell.adjustments.empty() ? "" : " open",
                          html_text(name), numbered_html({{lines.begin(), lines.end()}}));
  }
  return markup;
}

}  // namespace

FeedbackPages::FeedbackPages(const Graded& graded)
    : graded_(graded), frame_(page_file("feedback.html")), style_(page_file("style.css")) {
  constexpr size_t kMarkLength = 8;
  const std::vector<Row>& rows = graded.gradebook.rows();
  std::map<std::string, size_t> bearers;
  for (const Row& row : rows) ++bearers[lower_case(file_names_.emplace_back(safe_stem(row.contestant.name)))];
  for (size_t index = 0; index < file_names_.size(); ++index) {
    std::string& name = file_names_[index];
    // No name has a plus left in it.
    if (bearers[lower_case(name)] > 1)
      name += "+" + hash_of({rows[index].contestant.name}).substr(0, kMarkLength);
    name += ".html";
  }
  for (const Skipped& skipped : graded.gradebook.intake().skipped) {
    if (skipped.hand_in && !skipped.file.is_litter) skipped_.emplace(*skipped.hand_in, &skipped.file);
  }
}

bool FeedbackPages::is_page(std::string_view start) {
  return contains(start, R"(<meta name="generator" content="judge feedback">)");
}

std::string FeedbackPages::group_page(const std::vector<const Row*>& members) const {
  const Gradebook& gradebook = graded_.gradebook;
  Contestant group{.name = members.front()->contestant.group,
                   .hand_ins = members.front()->contestant.hand_ins};
  for (const Row* member : members) {
    std::erase_if(group.hand_ins, [&](size_t hand_in) {
      return std::ranges::count(member->contestant.hand_ins, hand_in) == 0;
    });
  }
  Row row = gradebook.row_of(group);
  const StudentPolicy remark{.note = "These are the scores from the tests. Your own grade may differ."};
  std::vector<std::optional<Judgement>> judgements;
  for (Cell& cell : row.cells) {
    const size_t problem = judgements.size();
    judgements.push_back(cell.submission ? std::optional(gradebook.results.judgement(*cell.submission))
                                         : std::nullopt);
    if (std::ranges::all_of(members,
                            [&](const Row* member) { return member->cells[problem].grade == cell.grade; }))
      continue;
    cell = {.grade = {cell.grade.verdict, cell.raw_score}, .submission = cell.submission};
    group.policy = &remark;
  }
  row.total = gradebook.total(row);
  return page(row, judgements);
}

std::string FeedbackPages::page(const Row& row,
                                const std::vector<std::optional<Judgement>>& judgements) const {
  const Gradebook& gradebook = graded_.gradebook;
  const Contestant& contestant = row.contestant;
  std::string body = said_html(contestant.policy != nullptr ? contestant.policy->note : "");
  if (!contestant.group.empty()) body += said_html("You handed in with the group " + contestant.group + ".");
  for (size_t problem = 0; const Cell& cell : row.cells) {
    const Assignment& assignment = gradebook.assignments()[problem];
    const double weight = gradebook.policy.problems[problem].weight;
    body += fmt::format(
        "<section><h2>{}{}</h2>\n", html_text(assignment.problem().title),
        weight != 1 ? fmt::format(" <small>counts {} times in the total</small>", score_text(weight)) : "");
    body += judgements[problem] ? submission_html(graded_, cell, *judgements[problem])
            : cell.grade.score ? "<p><b>" + out_of(*cell.grade.score, assignment.max_score()) + "</b></p>\n" +
                                     adjustments_html(cell)
            : cell.grade.verdict == kUnclear
                ? "<p>Not graded yet: it is not clear which file is your solution.</p>\n"
                : "<p>Nothing was handed in.</p>\n";
    body += "</section>\n";
    ++problem;
  }
  std::string skipped;
  for (const size_t hand_in : contestant.hand_ins) {
    for (auto [entry, end] = skipped_.equal_range(hand_in); entry != end; ++entry)
      skipped += fmt::format("<tr><td><code>{}</code><td>{}\n", html_text(entry->second->name.native()),
                             html_text(entry->second->flaw));
  }
  if (!skipped.empty())
    body += "<section><h2>Files that were not graded</h2><table>\n" + skipped + "</table></section>\n";
  return fill(frame_, {{"policy", content_policy("")},
                       {"style", style_},
                       {"name", html_text(contestant.name)},
                       {"total", row.total ? out_of(*row.total, gradebook.maximum()) : "not known yet"},
                       {"body", body}});
}

}  // namespace judge
