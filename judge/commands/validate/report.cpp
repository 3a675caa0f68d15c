#include "judge/commands/validate/report.h"

#include <algorithm>

namespace judge {

Check::Status Check::status() const {
  Status worst = skipped ? Status::skipped : Status::ok;
  for (const Finding& finding : findings)
    worst = std::max(worst, finding.severity == Severity::error ? Status::error : Status::warning);
  return worst;
}

void Check::error(std::string message, std::string advice) {
  findings.push_back({Severity::error, std::move(message), std::move(advice)});
}

void Check::warn(std::string message, std::string advice) {
  findings.push_back({Severity::warning, std::move(message), std::move(advice)});
}

void Check::skip(std::string reason) {
  skipped = true;
  summary = std::move(reason);
}

size_t MutationScore::gaps() const {
  return static_cast<size_t>(
      std::ranges::count_if(survivors, [](const Survivor& survivor) { return survivor.input.has_value(); }));
}

size_t ValidationReport::count(Severity severity) const {
  size_t total = 0;
  for (const Check& check : checks) {
    total += static_cast<size_t>(std::ranges::count(check.findings, severity, &Finding::severity));
  }
  return total;
}

std::string_view name_of(Check::Status status) {
  constexpr std::array<std::string_view, 4> kNames{"ok", "skipped", "warning", "error"};
  return kNames.at(static_cast<size_t>(status));
}

std::string_view name_of(SolutionOutcome::Status status) {
  constexpr std::array<std::string_view, 3> kNames{"ok", "mismatch", "skipped"};
  return kNames.at(static_cast<size_t>(status));
}

}  // namespace judge
