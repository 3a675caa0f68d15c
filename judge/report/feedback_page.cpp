#include "judge/report/grade_reports.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/report/disclosure.h"
#include "judge/report/html.h"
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

std::string badge(Verdict verdict) {
  return fmt::format(R"(<span class="badge {}">{}</span>)", code_of(verdict),
                     verdict == Verdict::judge_error ? "not graded yet" : name_of(verdict));
}

// A line break right after <pre> is dropped, so there is always one.
std::string preformatted(std::string_view text) { return "<pre>\n" + html_text(text) + "</pre>\n"; }

std::string numbered(const Excerpt& excerpt) {
  std::string markup = "<div class=\"lines\">";
  for (size_t number = excerpt.first_line; const std::string& line : excerpt.lines) {
    markup += fmt::format(R"(<div data-line="{}"{}>{}</div>)", number,
                          excerpt.marked_line == number ? " class=\"marked\"" : "", html_text(line));
    ++number;
  }
  return markup + "</div>";
}

std::string excerpt_html(std::string_view heading, const Excerpt& excerpt) {
  const std::string extent = excerpt.total_lines == 0 ? "empty"
                             : excerpt.lines.size() < excerpt.total_lines
                                 ? "part of " + counted(excerpt.total_lines, "line")
                                 : "";
  return fmt::format("<div><h4>{} <small>{}</small></h4>{}</div>", heading, extent, numbered(excerpt));
}

std::string example_html(const TestResult& test, bool as_class) {
  std::string markup = fmt::format("<h3>{} {}</h3>\n", test.name, badge(test.verdict));
  if (!test.message.empty()) markup += "<p class=\"said\">" + html_text(test.message) + "</p>\n";
  if (!test.evidence) return markup;
  const Evidence& evidence = *test.evidence;
  markup += "<div class=\"excerpts\">";
  if (!evidence.transcript || evidence.input.total_lines > 0) markup += excerpt_html("Input", evidence.input);
  markup += evidence.transcript ? excerpt_html("Conversation", *evidence.transcript)
                                : excerpt_html("Expected", evidence.expected) +
                                      excerpt_html(as_class ? "Returned" : "Your output", evidence.output);
  if (evidence.diagnostics.total_lines > 0)
    markup += excerpt_html(as_class ? "Printed" : "Standard error", evidence.diagnostics);
  return markup + "</div>\n";
}

std::string groups_html(const std::vector<GroupScore>& groups) {
  if (std::ranges::none_of(groups, [](const GroupScore& group) { return group.max_score > 0; })) return "";
  std::string markup = "<table><tr><th>Group<th class=\"number\">Passed<th class=\"number\">Points\n";
  for (const GroupScore& group : groups) {
    markup += fmt::format("<tr><td>{}<td class=\"number\">{}/{}<td class=\"number\">{}\n",
                          html_text(group.name), group.passed, group.tests,
                          group.max_score > 0 ? out_of(group.score, group.max_score) : "");
  }
  return markup + "</table>\n";
}

std::string tests_html(const Judgement& result) {
  std::string markup = "<ul class=\"tests\">\n";
  for (const TestResult& test : result.tests) {
    const bool partial = test.verdict == Verdict::accepted && test.credit < 1;
    markup +=
        fmt::format("<li class=\"{}\" title=\"{}\">{} <b>{}</b> &le; {} ms\n",
                    partial ? "partial" : code_of(test.verdict), name_of(test.verdict), test.name,
                    partial ? fmt::format("{:.0f}%", 100 * test.credit) : std::string(code_of(test.verdict)),
                    std::chrono::ceil<std::chrono::milliseconds>(test.usage.cpu).count());
  }
  markup += "</ul>\n";
  for (const TestResult& test : result.tests) {
    if (test.evidence || (is_failure(test.verdict) && !test.message.empty()))
      markup += example_html(test, result.as_class);
  }
  return markup;
}

std::string submission_html(const Assignment& assignment, const Judgement& judgement) {
  const Judgement result = disclosed(assignment.problem(), judgement);
  std::string markup = fmt::format("<p>{} <b>{}</b> <small>{}</small></p>\n", badge(result.verdict),
                                   result.score ? out_of(*result.score, result.max_score) : "",
                                   render_limits(assignment.limits()));
  if (result.verdict == Verdict::compile_error) {
    markup += "<h3>The compiler said</h3>\n" + preformatted(result.message);
  } else if (!result.message.empty()) {
    markup += "<p class=\"said\">" + html_text(result.message) + "</p>\n";
  }
  for (const std::string& note : result.notes)
    markup += "<p class=\"said\">Note: " + html_text(note) + "</p>\n";
  if (result.verdict != Verdict::compile_error && result.verdict != Verdict::judge_error)
    markup += groups_html(result.groups) + tests_html(result);
  for (const auto& [name, text] : judgement.listing) {
    const std::vector<std::string_view> lines = split_lines(text);
    markup += fmt::format("<details{}><summary>{}</summary>{}</details>\n",
                          result.verdict == Verdict::accepted ? "" : " open", html_text(name),
                          numbered({{lines.begin(), lines.end()}}));
  }
  return markup;
}

}  // namespace

FeedbackPages::FeedbackPages(const Gradebook& gradebook)
    : gradebook_(gradebook), frame_(page_file("feedback.html")), style_(page_file("style.css")) {
  constexpr size_t kMarkLength = 8;
  const Intake& intake = gradebook.intake();
  std::map<std::string, size_t> bearers;
  for (const Contestant& contestant : intake.contestants)
    ++bearers[lower_case(file_names_.emplace_back(safe_stem(contestant.name)))];
  for (size_t index = 0; index < file_names_.size(); ++index) {
    std::string& name = file_names_[index];
    // No name has a plus left in it.
    if (bearers[lower_case(name)] > 1)
      name += "+" + hash_of({intake.contestants[index].name}).substr(0, kMarkLength);
    name += ".html";
  }
  for (const Skipped& skipped : intake.skipped) {
    if (skipped.contestant && !skipped.file.is_litter) skipped_.emplace(*skipped.contestant, &skipped.file);
  }
}

bool FeedbackPages::is_page(std::string_view start) {
  return contains(start, R"(<meta name="generator" content="judge feedback">)");
}

std::string FeedbackPages::page(size_t contestant,
                                const std::vector<std::optional<Judgement>>& judgements) const {
  const Intake& intake = gradebook_.intake();
  std::string body;
  double most = 0;
  for (size_t problem = 0; problem < judgements.size(); ++problem) {
    const Assignment& assignment = gradebook_.assignments()[problem];
    most += assignment.max_score();
    body += "<section><h2>" + html_text(assignment.problem().title) + "</h2>\n";
    body += judgements[problem] ? submission_html(assignment, *judgements[problem])
            : intake.unclear.contains({contestant, problem}) ? "<p>Not graded yet: see the files below.</p>\n"
                                                             : "<p>Nothing was handed in.</p>\n";
    body += "</section>\n";
  }
  if (skipped_.contains(contestant)) {
    body += "<section><h2>Files that were not graded</h2><table>\n";
    for (auto [entry, end] = skipped_.equal_range(contestant); entry != end; ++entry)
      body += fmt::format("<tr><td><code>{}</code><td>{}\n", html_text(entry->second->name.native()),
                          html_text(entry->second->flaw));
    body += "</table></section>\n";
  }
  const std::optional<double> total = gradebook_.total(contestant);
  return fill(frame_, {{"policy", content_policy("")},
                       {"style", style_},
                       {"name", html_text(intake.contestants[contestant].name)},
                       {"total", total ? out_of(*total, most) : "not known yet"},
                       {"body", body}});
}

}  // namespace judge
