#pragma once

// What a policy takes from a score.

#include "judge/commands/grade/contestants.h"
#include "judge/commands/grade/forbidden.h"

namespace judge {

struct Adjustment {
  double points = 0;  // that are added
  std::string reason;
};

// Sums of decimals, without the noise of their last bits.
double rounded_points(double points);

struct Lateness {
  bool is_late = false;
  std::optional<Minutes> by;
  std::string reason;  // also why Canvas's mark does not count, if it does not
};

std::optional<DateTime> deadline_of(const Contestant& contestant, size_t problem,
                                    const GradingPolicy& policy);
// Whether they can still hand in on time, by the policy or by the due date in Moodle's worksheet.
bool is_not_yet_due(const Contestant& contestant, size_t problem, const GradingPolicy& policy,
                    const DateTime& now);
Lateness lateness_of(const HandIn& hand_in, const Contestant& contestant, size_t problem,
                     const GradingPolicy& policy);

// Takes from a score what the policy says for lateness and for forbidden code, and says what that is.
std::vector<Adjustment> adjust(double& score, double max_score, const Lateness& lateness,
                               const std::vector<ForbiddenUse>& breaches, size_t problem,
                               const GradingPolicy& policy);

// These two are for what is left of a score, and take no more than that.
std::optional<Adjustment> late_adjustment(const Lateness& lateness, const GradingPolicy& policy, double score,
                                          double max_score);
std::optional<Adjustment> forbidden_code_adjustment(const std::vector<ForbiddenUse>& breaches,
                                                    const Prohibition& prohibition, double score);

}  // namespace judge
