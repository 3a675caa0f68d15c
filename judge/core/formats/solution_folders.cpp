#include "judge/core/formats/problem_yaml.h"

#include <fmt/core.h>

#include "judge/core/support/text.h"
#include "judge/core/toolchain/sources.h"

namespace judge {

void add_known_solutions(Problem& problem, const fs::path& top) {
  const std::map<std::string, Verdicts> verdicts{{"accepted", {Verdict::accepted}},
                                                 {"wrong_answer", {Verdict::wrong_answer}},
                                                 {"time_limit_exceeded", {Verdict::time_limit}},
                                                 {"memory_limit_exceeded", {Verdict::memory_limit}},
                                                 {"run_time_error", {Verdict::runtime_error}},
                                                 {"rejected", kRejections},
                                                 {"partially_accepted", {}}};
  const auto inside_package = [&](const fs::path& path) {
    if (problem.package) problem.package->require_inside(path);
    return path;
  };
  for (const std::string& folder : visible_names(inside_package(top))) {
    const auto expected = verdicts.find(folder);
    if (expected == verdicts.end()) {
      problem.solutions.push_back({.file = {top / folder},
                                   .name = folder,
                                   .unsupported_reason = "it is not a folder named after a verdict; " +
                                                         suggestion(folder, keys_of(verdicts))});
      continue;
    }
    for (const std::string& name : visible_names(inside_package(top / folder))) {
      const fs::path path = top / folder / name;
      if (is_header(path) || name.ends_with('~') || name == "__pycache__") continue;
      KnownSolution& known = problem.solutions.emplace_back(
          KnownSolution{.file = {.path = inside_package(path), .package = problem.package},
                        .name = fmt::format("{}/{}", folder, name),
                        .expected = to_text(expected->second),
                        .expectations = {{.overall = expected->second}}});
      if (folder == "partially_accepted") {
        known.expected = "partial";
        known.expectations.front().partial = true;
      }
      if (folder == "accepted") known.timings = {{Timing::Pace::fast_enough}};
      if (folder == "time_limit_exceeded") known.timings = {{Timing::Pace::too_slow}};
    }
  }
}

}  // namespace judge
