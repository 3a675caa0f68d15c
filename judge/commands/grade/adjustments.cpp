#include "judge/commands/grade/adjustments.h"

#include <fmt/core.h>

#include <cmath>

#include "judge/core/support/text.h"

namespace judge {
namespace {

std::optional<DateTime> later_of(const std::optional<DateTime>& a, const std::optional<DateTime>& b) {
  return !b || (a && *a - *b >= Minutes()) ? a : b;
}

// The one that Canvas is taken to know.
std::optional<DateTime> first_deadline(const GradingPolicy& policy) {
  std::optional<DateTime> first = policy.deadline;
  for (const ProblemPolicy& problem : policy.problems) {
    if (!policy.deadline && problem.deadline && (!first || *problem.deadline - *first < Minutes()))
      first = problem.deadline;
  }
  return first;
}

}  // namespace

double rounded_points(double points) {
  constexpr double kPrecision = 1e6;
  // Adding zero makes it positive.
  return std::round(points * kPrecision) / kPrecision + 0.0;
}

std::optional<DateTime> deadline_of(const Contestant& contestant, size_t problem,
                                    const GradingPolicy& policy) {
  const std::optional<DateTime>& problems_own = policy.problems[problem].deadline;
  if (const StudentPolicy* student = contestant.policy) {
    if (student->deadlines.contains(problem)) return student->deadlines.at(problem);
    if (student->deadline) return later_of(student->deadline, problems_own);
  }
  const std::optional<DateTime>& usual = problems_own ? problems_own : policy.deadline;
  return usual && contestant.roster_entry != nullptr ? later_of(usual, contestant.roster_entry->extension)
                                                     : usual;
}

bool is_not_yet_due(const Contestant& contestant, size_t problem, const GradingPolicy& policy,
                    const DateTime& now) {
  std::optional<DateTime> deadline = deadline_of(contestant, problem, policy);
  if (!deadline && contestant.roster_entry != nullptr) deadline = contestant.roster_entry->extension;
  return deadline && now - *deadline <= (policy.late ? policy.late->grace : Minutes());
}

Lateness lateness_of(const HandIn& hand_in, const Contestant& contestant, size_t problem,
                     const GradingPolicy& policy) {
  const std::optional<DateTime> deadline = deadline_of(contestant, problem, policy);
  if (hand_in.time && deadline) {
    const Minutes by = *hand_in.time - *deadline;
    if (by <= (policy.late ? policy.late->grace : Minutes())) return {};
    return {true, by,
            fmt::format("it came in at {}, {} after the deadline of {}", to_text(*hand_in.time), in_words(by),
                        to_text(*deadline))};
  }
  if (!hand_in.late) return {};
  const std::optional<DateTime> marked = first_deadline(policy);
  if (deadline && (!marked || *deadline - *marked > Minutes()))
    return {.reason =
                fmt::format("Canvas marks it late, but gives no time to hold against the deadline of {}",
                            to_text(*deadline))};
  return {.is_late = true, .reason = "Canvas marks it late"};
}

std::optional<Adjustment> late_adjustment(const Lateness& lateness, const GradingPolicy& policy, double score,
                                          double max_score) {
  if (!policy.late || lateness.reason.empty()) return std::nullopt;
  if (!lateness.is_late) return Adjustment{0, lateness.reason};
  const LateRule& rule = *policy.late;
  const double whole = rule.is_of_maximum && !std::isinf(max_score) ? max_score : score;
  const int64_t periods = rule.per && lateness.by ? (*lateness.by + *rule.per - Minutes(1)) / *rule.per : 1;
  const double uncapped = static_cast<double>(periods) * rule.penalty.of(whole);
  const std::string count = periods > 1 ? fmt::format("{} times ", periods) : "";
  const std::string limit = uncapped > rule.max_penalty.of(whole) ? ", but at most " + rule.max_penalty.text()
                            : rule.per && !lateness.by            ? ", once, as the time is not known"
                                                                  : "";
  return Adjustment{rounded_points(-std::max(0.0, std::min({uncapped, rule.max_penalty.of(whole), score}))),
                    fmt::format("{}: {}{} off{}", lateness.reason, count, rule.penalty.text(), limit)};
}

std::optional<Adjustment> forbidden_code_adjustment(const std::vector<ForbiddenUse>& breaches,
                                                    const Prohibition& prohibition, double score) {
  Strings uses;
  for (const ForbiddenUse& breach : breaches) {
    if (has_item(prohibition.patterns, breach.pattern))
      uses.push_back(fmt::format("{} ({}, line {})", breach.pattern, breach.file, breach.line));
  }
  if (uses.empty()) return std::nullopt;
  return Adjustment{rounded_points(-std::max(0.0, std::min(prohibition.penalty.of(score), score))),
                    fmt::format("it uses what is forbidden, {}: {} off", abbreviated_list(uses, 5),
                                prohibition.penalty.text())};
}

std::vector<Adjustment> adjust(double& score, double max_score, const Lateness& lateness,
                               const std::vector<ForbiddenUse>& breaches, size_t problem,
                               const GradingPolicy& policy) {
  std::vector<Adjustment> made;
  const auto apply = [&](const std::optional<Adjustment>& adjustment) {
    if (adjustment) score = rounded_points(score + made.emplace_back(*adjustment).points);
  };
  for (const Prohibition& each : policy.problems[problem].prohibitions)
    apply(forbidden_code_adjustment(breaches, each, score));
  apply(late_adjustment(lateness, policy, score, max_score));
  return made;
}

}  // namespace judge
