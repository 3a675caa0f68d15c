
#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/validate/validate_reports.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/judgement_text.h"

namespace judge {
namespace {

constexpr size_t kIndent = 6;

// Indents text that is already printable. Unlike indented(), it keeps colour codes.
std::string shifted(std::string_view text, size_t spaces) {
  std::string result;
  for (const std::string_view line : split_lines(text))
    result.append(spaces, ' ').append(line).push_back('\n');
  return result;
}

std::string painted(Check::Status status, const Paint& paint) {
  const std::string word = fmt::format("{:7}", name_of(status));
  if (status == Check::Status::ok) return paint.good(word);
  if (status == Check::Status::skipped) return paint.faint(word);
  return status == Check::Status::warning ? paint.warning(word) : paint.bad(word);
}

// Lists a check's findings. An input is shown only once, and consecutive findings with the same advice share
// it.
std::string render_findings(const std::vector<Finding>& findings, const Paint& paint) {
  constexpr size_t kMaxShown = 25;
  std::string text;
  std::set<std::string> inputs_shown;
  for (size_t index = 0; index < std::min(findings.size(), kMaxShown); ++index) {
    const Finding& finding = findings[index];
    // The mark for the severity replaces one of the spaces that indent the message.
    const std::string message = shifted(render_message(finding.message), kIndent - 2);
    text += message.substr(0, kIndent - 2) +
            (finding.severity == Severity::error ? paint.bad("x") : paint.warning("!")) +
            message.substr(kIndent - 1);
    if (finding.input && !inputs_shown.insert(*finding.input).second) {
      text += shifted(paint.faint("(an input shown above)"), kIndent);
    } else if (finding.evidence) {
      text += shifted(render_evidence(*finding.evidence, /*as_class=*/false, paint), kIndent - 2);
    }
    const bool repeated =
        index + 1 < std::min(findings.size(), kMaxShown) && findings[index + 1].advice == finding.advice;
    if (!finding.advice.empty() && !repeated) text += indented("-> " + finding.advice, kIndent);
  }
  if (findings.size() > kMaxShown)
    text +=
        indented(fmt::format("... and {} more; use --json to see all", findings.size() - kMaxShown), kIndent);
  return text;
}

// Formats the table of solutions against groups. If the terminal is too narrow for all the groups, the table
// is split into several, each with at least two groups where there are that many left.
std::string render_solutions(const std::vector<SolutionOutcome>& solutions, const Paint& paint) {
  size_t name_width = 0;
  size_t expected_width = std::string_view("expected").size();
  std::vector<GroupOutcome> groups;
  for (const SolutionOutcome& solution : solutions) {
    name_width = std::max(name_width, printable_line(solution.known->name).size());
    expected_width = std::max(expected_width, printable_line(solution.known->expected).size());
    if (groups.empty()) groups = solution.groups;
  }
  const auto heading_of = [](const GroupOutcome& group) {
    return printable_line(group.group) +
           (group.max_score > 0 ? " (" + score_text(group.max_score) + ")" : "");
  };
  const auto width_of = [&](const GroupOutcome& group) {
    return std::max<size_t>(group.max_score > 0 ? 16 : 12, heading_of(group).size());
  };

  std::string text;
  for (size_t first = 0, end = 0; text.empty() || first < groups.size(); first = end) {
    constexpr size_t kRoomForScore = 12;
    std::string heading =
        fmt::format("{:{}}  {:{}}  {:4}", "", name_width, "expected", expected_width, "got");
    for (; end < groups.size() &&
           (end < first + 2 ||
            kIndent + heading.size() + width_of(groups[end]) + kRoomForScore < paint.width());
         ++end)
      heading += fmt::format("  {:{}}", heading_of(groups[end]), width_of(groups[end]));
    text += paint.faint(heading.substr(0, heading.find_last_not_of(' ') + 1)) + "\n";
    for (const SolutionOutcome& solution : solutions) {
      const Judgement& result = solution.result;
      const bool is_mismatch = solution.status == SolutionOutcome::Status::mismatch;
      const std::string got = fmt::format("{:4}", code_of(result.verdict));
      text += fmt::format("{:{}}  {:{}}  {}", printable_line(solution.known->name), name_width,
                          printable_line(solution.known->expected), expected_width,
                          is_mismatch ? paint.bad(got) : got);
      for (size_t group = first; group < std::min(end, solution.groups.size()); ++group) {
        const GroupOutcome& cell = solution.groups[group];
        const std::string points = cell.max_score > 0 ? fmt::format(" {:>3}", score_text(cell.score)) : "";
        text += "  " + paint.verdict(cell.verdict, fmt::format("{:3}", code_of(cell.verdict)));
        text += fmt::format("{:{}}", fmt::format(" {:>7}{}", rounded_text(cell.cpu), points),
                            width_of(groups[group]) - 3);
      }
      if (end == groups.size() && result.score > 0 && result.score != result.max_score)
        text += fmt::format("  {:g} points", *result.score);
      if (is_mismatch) text += paint.bad("  mismatch");
      text.erase(text.find_last_not_of(' ') + 1).push_back('\n');
    }
  }
  return shifted(text, kIndent);
}

// Lists the surviving mutants for which no failing input was found.
std::string render_undistinguished(const MutationScore& score, const Paint& paint) {
  constexpr size_t kMaxShown = 30;
  std::vector<std::string> lines;
  size_t identical_count = 0;
  for (const Survivor& survivor : score.survivors) {
    if (survivor.same_program) ++identical_count;
    if (survivor.input || survivor.same_program) continue;
    constexpr int kLeadIn = 30;
    const auto start = static_cast<size_t>(std::max(0, survivor.column - 1 - survivor.indent - kLeadIn));
    lines.push_back(printable_line(fmt::format("{}:{}:{}: {}", survivor.file.native(), survivor.line,
                                               survivor.column, survivor.change)) +
                    "  " +
                    paint.faint((start > 0 ? "..." : "") +
                                printable_line(truncated(survivor.source_line.substr(start), 60))));
  }
  if (const size_t count = lines.size(); count > kMaxShown) {
    lines.resize(kMaxShown);
    lines.push_back(fmt::format("... and {} more; use --json to see all", count - kMaxShown));
  }
  if (identical_count > 0)
    lines.push_back(fmt::format("{} that compile{} to the same program as the reference", identical_count,
                                identical_count == 1 ? "s" : ""));
  if (lines.empty()) return "";
  return shifted(paint.bold("Undistinguished"), kIndent) + shifted(join(lines, "\n"), kIndent + 2);
}

}  // namespace

std::string render_validate_heading(const Problem& problem, const Paint& paint) {
  return fmt::format("{} {}: {}, {}\n", paint.bold(printable_line(problem.title)),
                     paint.faint("(" + printable_line(shortest_path(problem.file).native()) + ")"),
                     pluralize(problem.tests.size(), "test"), render_limits(problem.limits));
}

std::string render_last_check(const ValidationReport& report, const Paint& paint) {
  const Check& check = report.checks.back();
  std::string text = fmt::format("  {}  {:12} {}", painted(check.status(), paint), check.name,
                                 printable_line(check.summary));
  if (check.reused) text += paint.faint(" (reused)");
  text.erase(text.find_last_not_of(' ') + 1).push_back('\n');
  if (check.name == "solutions" && !report.solutions.empty())
    text += render_solutions(report.solutions, paint);
  text += render_findings(check.findings, paint);
  if (check.name == "mutants" && report.mutants) text += render_undistinguished(*report.mutants, paint);
  return text;
}

std::string render_validate_total(const ValidationReport& report, const Paint& paint) {
  const size_t errors = report.count(Severity::error);
  const size_t warnings = report.count(Severity::warning);
  std::string text = errors > 0 ? paint.bad(pluralize(errors, "error")) : paint.good("no errors");
  if (warnings > 0) text += ", " + paint.warning(pluralize(warnings, "warning"));
  return text;
}

}  // namespace judge
