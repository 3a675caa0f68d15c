#include "judge/report/validate_html.h"
#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include "judge/report/html.h"
#include "judge/report/statement.h"
#include "judge/report/text.h"
#include "judge/support/text.h"

namespace judge {

namespace {

std::string tag(std::string_view kind, std::string_view text) {
  return fmt::format(R"(<span class="badge {}">{}</span>)", kind, html_text(text));
}

std::string findings_html(const Check& check) {
  std::string markup;
  for (const Finding& finding : check.findings)
    markup +=
        fmt::format("<li>{} <span class=\"said\">{}</span> <small>{}</small>\n",
                    finding.severity == Severity::error ? tag("error", "error") : tag("warning", "warning"),
                    html_text(finding.message), html_text(finding.advice));
  return markup.empty() ? "" : "<ul>\n" + markup + "</ul>\n";
}

std::string checks_html(const ValidationReport& report) {
  std::string markup = "<table>\n";
  for (const Check& check : report.checks) {
    const std::string_view status = name_of(check.status());
    markup += fmt::format("<tr><td>{}<th>{}<td class=\"said\">{}{}", tag(status, status), check.name,
                          html_text(check.summary), replace_all(findings_html(check), ">\n", ">"));
  }
  return markup + "</table>\n";
}

std::string subtasks_html(const std::vector<SolutionOutcome>& solutions) {
  std::string head;
  std::string rows;
  for (const SolutionOutcome& solution : solutions) {
    const bool names_groups = head.empty();
    rows += fmt::format(
        "<tr><th>{}<td>{}<td>{}{}<td class=\"number\">{}", html_text(solution.known->name),
        html_text(solution.known->expected),
        tag(code_of(solution.result.verdict), code_of(solution.result.verdict)),
        solution.status == SolutionOutcome::Status::mismatch ? " " + tag("error", "mismatch") : "",
        solution.result.score ? score_text(*solution.result.score) : "");
    for (const GroupOutcome& group : solution.groups) {
      if (names_groups)
        head += fmt::format("<th>{} <small>{}</small>", html_text(group.group),
                            group.max_score > 0 ? score_text(group.max_score) : "");
      const bool is_partial = group.score > 0 && group.score < group.max_score;
      rows += fmt::format("<td class=\"{}\">{}{} <small>{}</small>",
                          is_partial ? "partial" : code_of(group.verdict), code_of(group.verdict),
                          group.max_score > 0 ? "&nbsp;<b>" + score_text(group.score) + "</b>" : "",
                          rounded_text(group.cpu));
    }
    rows += "\n";
  }
  return "<div class=\"wide\"><table>\n<tr><th>Solution<th>Expected<th>Got<th class=\"number\">Score" + head +
         "\n" + rows + "</table></div>\n";
}

// CPU time against the size of the input. Both scales are logarithmic, and the same for all solutions.
std::string plot_of(const SolutionOutcome& solution, const std::vector<uint64_t>& sizes, Duration limit) {
  constexpr double kLeft = 48;
  constexpr double kRight = 350;
  constexpr double kTop = 8;
  constexpr double kBottom = 178;
  constexpr Duration kLeastTime(500);
  const double most_bytes = std::max(100.0, static_cast<double>(*std::ranges::max_element(sizes)));
  const auto x = [&](uint64_t bytes) {
    return kLeft + 6 +
           (kRight - kLeft - 12) * std::log(static_cast<double>(std::max<uint64_t>(bytes, 1))) /
               std::log(most_bytes);
  };
  const auto y = [&](Duration time) {
    return kBottom -
           (kBottom - kTop) *
               std::clamp(std::log(1.0 * time / kLeastTime) / std::log(2.0 * limit / kLeastTime), 0.0, 1.0);
  };
  const auto level = [&](Duration time, std::string_view kind) {
    return fmt::format(
        R"(<line class="{0}" x1="{1}" x2="{2}" y1="{3:.1f}" y2="{3:.1f}"/><text x="{4}" y="{5:.1f}" text-anchor="end">{6}</text>)",
        kind, kLeft, kRight, y(time), kLeft - 5, y(time) + 4, to_text(time));
  };

  std::string shapes = level(limit, "limit");
  for (Duration time = 2 * kLeastTime; y(time) > y(limit) + 12; time *= 10) shapes += level(time, "rule");
  for (uint64_t bytes = 1; static_cast<double>(bytes) <= most_bytes; bytes *= 32)
    shapes += fmt::format(
        R"(<line class="rule" x1="{0:.1f}" x2="{0:.1f}" y1="{1}" y2="{2}"/><text x="{0:.1f}" y="{3}" text-anchor="middle">{4}</text>)",
        x(bytes), kTop, kBottom + 4, kBottom + 16, to_text(Size{bytes}));
  // Runs that would cover each other are drawn once.
  std::set<std::tuple<long, long, bool>> drawn;
  const TestResult* slowest = nullptr;
  for (size_t index = 0; index < solution.result.tests.size(); ++index) {
    const TestResult& test = solution.result.tests[index];
    if (test.verdict == Verdict::skipped) continue;
    if (slowest == nullptr || test.usage.cpu > slowest->usage.cpu) slowest = &test;
    const bool passed = test.verdict == Verdict::accepted;
    if (!drawn.emplace(std::lround(x(sizes[index]) / 2), std::lround(y(test.usage.cpu) / 2), passed).second)
      continue;
    shapes += fmt::format(
        R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="{}"><title>{}: {}, {}, {}</title></circle>)",
        passed ? "passed" : "failed", x(sizes[index]), y(test.usage.cpu), passed ? 3 : 4.5,
        html_text(test.name), code_of(test.verdict), rounded_text(test.usage.cpu),
        to_text(Size{sizes[index]}));
  }
  if (slowest == nullptr) return "";
  return fmt::format(
      "<figure><figcaption><b>{}</b> <small>up to {}, {:.0f}% of the limit</small></figcaption>\n<svg "
      "viewBox=\"0 0 360 200\" role=\"img\" aria-label=\"CPU time against the size of the "
      "input\">{}</svg></figure>\n",
      html_text(solution.known->name), rounded_text(slowest->usage.cpu), 100.0 * slowest->usage.cpu / limit,
      shapes);
}

std::string bounds_html(const ValidationReport& report) {
  const auto check = std::ranges::find(report.checks, "bounds", &Check::name);
  if (check == report.checks.end()) return "";
  std::string markup =
      "<h2>Bounds</h2>\n<p>" + html_text(check->summary) + "</p>\n<ul class=\"tests bounds\">\n";
  for (const std::string& goal : report.bounds_reached)
    markup += "<li class=\"ok\">" + html_text(goal) + "\n";
  return markup + "</ul>\n" + findings_html(*check);
}

std::string mutants_html(const ValidationReport& report) {
  const auto check = std::ranges::find(report.checks, "mutants", &Check::name);
  std::string markup = "<h2>Mutants</h2>\n<p>" +
                       (check != report.checks.end() ? html_text(check->summary)
                                                     : "None were tried; <code>--mutate</code> does that.") +
                       "</p>\n";
  if (!report.mutants || report.mutants->survivors.empty()) return markup;
  markup += "<div class=\"wide\"><table>\n<tr><th>Survivor<th>Place<th>Change<th>Line\n";
  for (const bool is_gap : {true, false}) {
    for (const Survivor& survivor : report.mutants->survivors) {
      if (survivor.input.has_value() != is_gap) continue;
      markup +=
          fmt::format("<tr><td>{}<td>{}:{}:{}<td>{}<td><code>{}</code>\n",
                      is_gap ? tag("error", "gap")
                             : tag("skipped", survivor.same_program ? "same program" : "undistinguished"),
                      html_text(survivor.file.filename().native()), survivor.line, survivor.column,
                      html_text(survivor.change), html_text(survivor.source_line));
    }
  }
  return markup + "</table></div>\n";
}

std::string validated_html(const ValidatedProblem& validated) {
  const ValidationReport& report = validated.report;
  const Problem* problem = validated.problem.get();
  std::string markup = fmt::format(
      "<h1>{}</h1>\n<p>{}, {}{}</p>\n", html_text(problem != nullptr ? problem->title : validated.argument),
      counted(report.count(Severity::error), "error"), counted(report.count(Severity::warning), "warning"),
      problem != nullptr
          ? "; " + counted(problem->tests.size(), "test") + ", " + render_limits(problem->limits)
          : "");
  markup += checks_html(report);
  if (problem == nullptr) return markup;
  if (!report.solutions.empty())
    markup += "<h2>Solutions and subtasks</h2>\n" + subtasks_html(report.solutions);
  std::string plots;
  for (const SolutionOutcome& solution : report.solutions)
    plots += report.input_sizes.empty() ? "" : plot_of(solution, report.input_sizes, problem->limits.time);
  if (!plots.empty())
    markup +=
        "<h2>Times</h2>\n<p>CPU time against the size of the input. The dashed line is the limit, and the "
        "larger, red dots are failures.</p>\n<div class=\"plots\">\n" +
        plots + "</div>\n";
  return markup + bounds_html(report) + mutants_html(report);
}

}  // namespace

std::string validate_html(const std::vector<ValidatedProblem>& problems) {
  std::string body;
  for (const ValidatedProblem& validated : problems)
    body += "<section>\n" + validated_html(validated) + "</section>\n";
  const bool is_one = problems.size() == 1 && problems.front().problem;
  return fill(
      page_file("validate.html"),
      {{"policy", content_policy("")},
       {"style", page_file("style.css")},
       {"title", is_one ? "Validation of " + html_text(problems.front().problem->title) : "Validation"},
       {"body", body}});
}

}  // namespace judge
