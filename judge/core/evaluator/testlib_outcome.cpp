#include "judge/core/evaluator/testlib_outcome.h"

#include <fmt/core.h>

#include <array>

#include "judge/core/support/text.h"
#include "judge/core/support/units.h"

namespace judge {
namespace {

using OutcomeKind = TestlibOutcome::Kind;

constexpr std::string_view kPartially = "partially correct (";
constexpr std::array<std::pair<std::string_view, OutcomeKind>, 7> kOutcomeNames{
    {{"ok ", OutcomeKind::ok},
     {"wrong answer ", OutcomeKind::rejected},
     {"wrong output format ", OutcomeKind::rejected},
     {"unexpected eof ", OutcomeKind::rejected},
     {"FAIL ", OutcomeKind::failed},
     {"points ", OutcomeKind::points},
     {kPartially, OutcomeKind::partial}}};

TestlibOutcome outcome_at(std::string_view text) {
  for (const auto& [name, kind] : kOutcomeNames) {
    if (text.starts_with(name)) return {kind, text, text.substr(name.size())};
  }
  return {};
}

bool matches_status(const TestlibOutcome& outcome, int status) {
  constexpr int kFailed = 3;
  constexpr int kPoints = 7;
  constexpr int kTestsysBase = 50;
  switch (outcome.kind) {
    case OutcomeKind::ok: return status == 0;
    case OutcomeKind::rejected: return status != 0 && status != kFailed && status != kPoints && status <= 8;
    case OutcomeKind::failed: return status == kFailed;
    case OutcomeKind::points: return status == kPoints;
    case OutcomeKind::partial:
      return outcome.detail.starts_with(fmt::format("{})", status)) ||
             outcome.detail.starts_with(fmt::format("{})", status - kTestsysBase));
    case OutcomeKind::none: break;
  }
  return false;
}

// Chooses among several places that say "points". Debugging output may mention points too, and may lack its
// final newline. A later mention replaces the current one only if its score is lower, and if it is on a later
// line or directly joined to the preceding text, where a quotation of the contestant's output would not be.
TestlibOutcome find_real_points(TestlibOutcome found) {
  const auto points_of = [](const TestlibOutcome& outcome) {
    return parse_decimal(outcome.detail.substr(0, outcome.detail.find_first_of(" \n")));
  };
  const std::string_view text = found.message;
  const size_t line_end = text.find('\n');
  for (size_t at = text.find("points ", 1); at != std::string_view::npos; at = text.find("points ", at + 1)) {
    const TestlibOutcome later = outcome_at(text.substr(at));
    const bool may_be_quotation = at <= line_end && contains(" '\"(", text.substr(at - 1, 1));
    if (!may_be_quotation && points_of(later) && (!points_of(found) || points_of(later) < points_of(found)))
      found = later;
  }
  return found;
}

}  // namespace

TestlibOutcome find_testlib_outcome(std::string_view diagnostics, int status) {
  // "partially correct (0)" exits with status 0, as "ok" does. It takes precedence, so that a score of zero
  // is never read as accepted.
  const size_t zero_score = diagnostics.find("partially correct (0)");
  if (status == 0 && zero_score != std::string_view::npos) return outcome_at(diagnostics.substr(zero_score));

  // Prefer the last outcome that starts a line and matches the status. Otherwise take the first match in the
  // middle of a line, where it follows output that lacked a newline. An outcome that does not match the
  // status is the last resort.
  TestlibOutcome at_line_start;
  TestlibOutcome mid_line;
  TestlibOutcome mismatched;
  bool line_is_mismatched = false;
  for (size_t at = 0; at < diagnostics.size(); ++at) {
    if (diagnostics[at] == '\n') line_is_mismatched = false;
    const TestlibOutcome outcome = outcome_at(diagnostics.substr(at));
    if (outcome.kind == OutcomeKind::none) continue;
    if (at == 0 || diagnostics[at - 1] == '\n') {
      line_is_mismatched = !matches_status(outcome, status);
      if (line_is_mismatched) {
        mismatched = outcome;
      } else {
        at_line_start = outcome;
      }
    } else if (mid_line.kind == OutcomeKind::none && matches_status(outcome, status) &&
               (outcome.kind != OutcomeKind::ok || !line_is_mismatched || !is_letter(diagnostics[at - 1]))) {
      mid_line = outcome;
    }
  }
  TestlibOutcome found = at_line_start;
  if (found.kind == OutcomeKind::none) found = mid_line;
  if (found.kind == OutcomeKind::none) found = mismatched;
  return found.kind == OutcomeKind::points && matches_status(found, status) ? find_real_points(found) : found;
}

}  // namespace judge
