#include "judge/report/judgement_html.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/report/disclosure.h"
#include "judge/report/excerpt_html.h"
#include "judge/report/html.h"
#include "judge/report/scoring_rule.h"
#include "judge/report/text.h"

namespace judge {
namespace {

// A line break right after <pre> is dropped, so there is always one.
std::string preformatted(std::string_view text) { return "<pre>\n" + html_text(text) + "</pre>\n"; }

std::string failure_html(const std::string& heading, const TestResult& test, bool as_class) {
  return fmt::format("<h3>{} {}</h3>\n{}{}", html_text(heading), badge_html(test.verdict),
                     said_html(test.message), test.evidence ? evidence_html(*test.evidence, as_class) : "");
}

std::string test_html(const TestResult& test, const Problem& problem, Duration limit) {
  const bool partial = test.verdict == Verdict::accepted && test.credit < 1;
  const std::string time =
      problem.is_output_only() || test.verdict == Verdict::skipped ? ""
      : test.verdict != Verdict::time_limit
          ? to_text(std::max<Duration>(std::chrono::ceil<std::chrono::milliseconds>(test.usage.cpu),
                                       std::chrono::milliseconds(1)))
      : test.usage.cpu >= limit ? "stopped at " + to_text(limit)
                                : "stopped while waiting";
  return fmt::format("<li class=\"{}\" title=\"{}\">{} <b>{}</b> <span>{}</span>\n",
                     partial ? "partial" : code_of(test.verdict), name_of(test.verdict), html_text(test.name),
                     partial ? fmt::format("{:.0f}%", 100 * test.credit) : std::string(code_of(test.verdict)),
                     time);
}

// Those that were run.
std::string ungrouped_html(const Assignment& assignment, const Judgement& result) {
  std::string markup = "<ul class=\"tests\">\n";
  for (const TestResult& test : result.tests) {
    if (test.verdict != Verdict::skipped)
      markup += test_html(test, assignment.problem(), assignment.limits().time);
  }
  return markup + "</ul>\n";
}

// Under their groups, each with its rule.
std::string groups_html(const Assignment& assignment, const Judgement& result) {
  const Problem& problem = assignment.problem();
  Words lists(problem.groups.size());
  for (size_t index = 0; index < result.tests.size(); ++index)
    lists[assignment.tests()[index].group] +=
        test_html(result.tests[index], problem, assignment.limits().time);
  const bool is_scored =
      std::ranges::any_of(result.groups, [](const GroupScore& group) { return group.max_score > 0; });
  std::string markup = is_scored ? ""
                                 : fmt::format("<p>{} points if all tests pass, and none if any fails.</p>\n",
                                               score_text(result.max_score));
  for (size_t group = 0; group < lists.size(); ++group) {
    const auto scored = std::ranges::find(result.groups, problem.groups[group].name, &GroupScore::name);
    const bool has_score = is_scored && scored != result.groups.end();
    if (lists[group].empty() && !has_score) continue;
    markup += fmt::format(
        "<h3>{} <small>{}{}</small></h3>\n", html_text(problem.groups[group].name),
        scored != result.groups.end() ? fmt::format("{} of {} passed", scored->passed, scored->tests) : "",
        has_score && scored->max_score > 0 ? ", " + out_of(scored->score, scored->max_score) + " points"
                                           : "");
    if (has_score) markup += said_html(scoring_rule(problem, group, scored->max_score));
    if (!lists[group].empty()) markup += "<ul class=\"tests\">\n" + lists[group] + "</ul>\n";
  }
  if (std::ranges::any_of(result.tests, [](const TestResult& test) {
        return test.verdict == Verdict::accepted && test.credit < 1;
      }))
    markup +=
        "<p>A test with a percentage earns that share. Where all tests have to pass, such shares lower the "
        "group's points.</p>\n";
  return markup;
}

}  // namespace

std::string badge_html(Verdict verdict) {
  return fmt::format(R"(<span class="badge {}">{}</span>)", code_of(verdict),
                     verdict == Verdict::judge_error ? "not graded yet" : name_of(verdict));
}

std::string said_html(const std::string& text) {
  return text.empty() ? "" : "<p class=\"said\">" + html_text(text) + "</p>\n";
}

std::string judgement_html(const Assignment& assignment, const Judgement& result, bool shows_points) {
  std::string markup = result.verdict == Verdict::compile_error
                           ? "<h3>The compiler said</h3>\n" + preformatted(result.message)
                           : said_html(result.message);
  for (const std::string& note : result.notes) markup += said_html("Note: " + note);
  if (result.verdict == Verdict::compile_error || result.verdict == Verdict::judge_error) return markup;
  markup += shows_points ? groups_html(assignment, result) : ungrouped_html(assignment, result);
  for (const TestResult& test : result.tests) {
    if (test.evidence || (is_failure(test.verdict) && !test.message.empty()))
      markup += failure_html(test.name, test, result.as_class);
  }
  return markup;
}

std::string counterexample_html(const Problem& problem, TestResult failure, bool as_class) {
  disclose_example(problem, failure);
  return failure_html(problem.interactor() != nullptr ? "A small case that your program gets wrong"
                                                      : "A small input that your program gets wrong",
                      failure, as_class);
}

}  // namespace judge
