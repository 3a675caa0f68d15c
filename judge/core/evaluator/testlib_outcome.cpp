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

bool goes_with(const TestlibOutcome& outcome, int status) {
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

// Debugging output may speak of points too, and lack its newline. Lower points then follow it, joined to it
// or on a later line, where a quotation would not be.
TestlibOutcome last_points(TestlibOutcome found) {
  const auto points_of = [](const TestlibOutcome& outcome) {
    return parse_decimal(outcome.detail.substr(0, outcome.detail.find_first_of(" \n")));
  };
  const std::string_view text = found.message;
  const size_t line_end = text.find('\n');
  for (size_t at = text.find("points ", 1); at != std::string_view::npos; at = text.find("points ", at + 1)) {
    const TestlibOutcome later = outcome_at(text.substr(at));
    if ((at > line_end || !contains(" '\"(", text.substr(at - 1, 1))) && points_of(later) &&
        (!points_of(found) || points_of(later) < points_of(found)))
      found = later;
  }
  return found;
}

}  // namespace

TestlibOutcome find_testlib_outcome(std::string_view diagnostics, int status) {
  // This exits as `ok` does, so in any doubt it is the one that counts.
  if (const size_t at = diagnostics.find("partially correct (0)");
      status == 0 && at != std::string_view::npos)
    return outcome_at(diagnostics.substr(at));

  // The last that starts a line, or else the first within one, after output that lacked its newline.
  TestlibOutcome starting;
  TestlibOutcome within;
  TestlibOutcome contrary;
  bool in_contrary = false;
  for (size_t at = 0; at < diagnostics.size(); ++at) {
    if (diagnostics[at] == '\n') in_contrary = false;
    const TestlibOutcome outcome = outcome_at(diagnostics.substr(at));
    if (outcome.kind == OutcomeKind::none) continue;
    if (at == 0 || diagnostics[at - 1] == '\n') {
      in_contrary = !goes_with(outcome, status);
      (in_contrary ? contrary : starting) = outcome;
    } else if (within.kind == OutcomeKind::none && goes_with(outcome, status) &&
               (outcome.kind != OutcomeKind::ok || !in_contrary || !is_letter(diagnostics[at - 1]))) {
      within = outcome;
    }
  }
  const TestlibOutcome found = starting.kind != OutcomeKind::none ? starting
                               : within.kind != OutcomeKind::none ? within
                                                                  : contrary;
  return found.kind == OutcomeKind::points && goes_with(found, status) ? last_points(found) : found;
}

}  // namespace judge
