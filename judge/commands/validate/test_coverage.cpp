// The checks `bounds` and `duplicates`, which look at how well the tests cover the possible inputs.

#include <fmt/core.h>

#include "judge/commands/validate/bounds_coverage.h"
#include "judge/commands/validate/checks.h"
#include "judge/core/generate/generate.h"
#include "judge/core/input/read.h"
#include "judge/core/prepare/input_maker.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

// Returns whether an input can be generated with the narrowing `with`, such as "n: max". Other rules may
// forbid it: for example, a sum limit may not allow every item to be at its maximum.
bool can_generate(const input::Description& description, const std::string& with) {
  const size_t colon = with.rfind(": ");
  try {
    const input::Narrowing narrowing =
        input::narrow(description, {{{with.substr(0, colon)}, {with.substr(colon + 2)}}});
    generate(description, narrowing, input::planned_style(0, 1, input::kLatestGeneration), 0);
    return true;
  } catch (const UserError&) {
    return false;
  }
}

// Returns an empty BoundsCoverage for each distinct `with` and `constraints` of each group, keyed by the
// group's index.
std::multimap<size_t, input::BoundsCoverage> coverage_by_group(const Problem& problem) {
  std::map<std::pair<size_t, std::string>, const input::Narrowing*> entries;
  for (const PlannedTest& test : problem.tests) {
    if (const auto* generated = std::get_if<GeneratedTest>(&test.source))
      entries.try_emplace({test.group, input::key_of(*generated->narrowing)}, generated->narrowing.get());
  }
  for (size_t group = 0; group < problem.groups.size(); ++group) {
    if (const auto& constraints = problem.groups[group].constraints)
      entries.try_emplace({group, input::key_of(*constraints)}, constraints.get());
  }
  std::multimap<size_t, input::BoundsCoverage> groups;
  for (const auto& [entry, narrowing] : entries) {
    if (!narrowing->empty()) groups.emplace(entry.first, input::BoundsCoverage(*problem.input, *narrowing));
  }
  return groups;
}

std::string nearest_value_note(const input::DeclaredBound& bound) {
  return bound.nearest.empty() ? "" : "; the nearest is " + bound.nearest;
}

}  // namespace

void check_bounds(Validation& validation, Check& check) {
  const input::Description* description = validation.problem.input.get();
  if (description == nullptr) return check.skip("the problem does not describe its input");
  input::BoundsCoverage coverage(*description);
  std::multimap<size_t, input::BoundsCoverage> groups = coverage_by_group(validation.problem);
  for (size_t done = 0; const TestCase& test : validation.tests) {
    throw_if_interrupted();
    validation.evaluator.progress("measuring the tests", done++, validation.tests.size());
    const input::Value value = read(*description, test.input.text());
    coverage.add(value);
    for (const size_t group : test.plan->groups()) {
      for (auto [group_coverage, end] = groups.equal_range(group); group_coverage != end; ++group_coverage)
        group_coverage->second.add(value);
    }
  }
  const std::vector<input::DeclaredBound> bounds = coverage.bounds();
  if (bounds.empty()) return check.skip("the description declares no range");
  for (const input::DeclaredBound& bound : bounds) {
    if (bound.reached) validation.report.bounds_reached.push_back(bound.goal);
    if (bound.reached) continue;
    check.warn(
        fmt::format("{}: no test has {}{}", bound.where.text(), bound.goal, nearest_value_note(bound)),
        bound.with.empty() || !can_generate(*description, bound.with)
            ? "Add a test that reaches this bound, or tighten the bound."
            : fmt::format("Add {{count: 1, with: {{{}}}}} to 'tests', or tighten the bound.", bound.with));
  }
  check.summary = fmt::format("the tests reach {} of {}", bounds.size() - check.findings.size(),
                              pluralize(bounds.size(), "declared bound"));
  const std::string newest_generation = fmt::format("'generation: {}'", input::kLatestGeneration);
  const bool uses_old_generation = validation.problem.generation < input::kLatestGeneration &&
                                   std::ranges::any_of(validation.problem.tests, [](const PlannedTest& test) {
                                     return std::holds_alternative<GeneratedTest>(test.source);
                                   });
  if (uses_old_generation) check.summary += "; " + newest_generation + " would make stronger ones";
  std::set<std::string> reported;
  for (const auto& [group, group_coverage] : groups) {
    const std::string& name = validation.problem.groups[group].name;
    for (const input::DeclaredBound& bound : group_coverage.bounds()) {
      if (!reported.insert(bound.where.text() + bound.goal).second) continue;
      if (bound.reached) validation.report.bounds_reached.push_back(name + ": " + bound.goal);
      if (bound.reached) continue;
      check.warn(fmt::format("{}: no test of the group {} has {}{}", bound.where.text(), name, bound.goal,
                             nearest_value_note(bound)),
                 fmt::format("{} a test with {{{}}} to the group, or tighten the range.",
                             uses_old_generation ? "Set " + newest_generation + ", add" : "Add", bound.with));
    }
  }
}

void check_duplicates(Validation& validation, Check& check) {
  std::map<std::string, size_t> number_of;
  std::vector<std::vector<const PlannedTest*>> tests_by_input;
  for (const TestCase& test : validation.tests) {
    const auto [entry, is_new] =
        number_of.try_emplace(test.input.digest().hash + key_of_extras(test), tests_by_input.size());
    if (is_new) tests_by_input.emplace_back();
    tests_by_input[entry->second].push_back(test.plan);
  }
  Strings shared;
  for (const std::vector<const PlannedTest*>& tests : tests_by_input) {
    Strings names;
    std::set<size_t> groups;
    for (const PlannedTest* test : tests) {
      names.push_back(test->name);
      groups.insert(test->group);
    }
    // Groups are scored separately, so two groups may have good reason to share an input. Only duplicates
    // within one group get a warning.
    if (groups.size() < tests.size()) {
      check.warn(
          "these have the same input: " + abbreviated_list(names, 10),
          validation.problem.format == Format::judge ? "Keep one, or lower the 'count'." : "Keep one.");
    } else if (tests.size() > 1) {
      shared.push_back(join(names, " = "));
    }
  }
  check.summary = fmt::format("{} among {}{}", pluralize(tests_by_input.size(), "different input"),
                              pluralize(validation.tests.size(), "test"),
                              shared.empty() ? "" : "; shared by groups: " + abbreviated_list(shared, 10));
}

}  // namespace judge
