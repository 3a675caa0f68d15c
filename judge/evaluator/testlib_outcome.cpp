#include "judge/evaluator/testlib_outcome.h"

#include <fmt/core.h>

#include <array>

#include "judge/support/text.h"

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
  for (size_t at = 0; at < diagnostics.size(); ++at) {
    const TestlibOutcome outcome = outcome_at(diagnostics.substr(at));
    if (outcome.kind == OutcomeKind::none) continue;
    if (at == 0 || diagnostics[at - 1] == '\n') {
      (goes_with(outcome, status) ? starting : contrary) = outcome;
    } else if (within.kind == OutcomeKind::none && goes_with(outcome, status) &&
               (outcome.kind != OutcomeKind::ok || !is_letter(diagnostics[at - 1]))) {
      within = outcome;
    }
  }
  return starting.kind != OutcomeKind::none ? starting : within.kind != OutcomeKind::none ? within : contrary;
}

}  // namespace judge
