#include "judge/core/problem/test_plan.h"

#include <fmt/core.h>
#include <fnmatch.h>
#include <algorithm>
#include <functional>
#include <set>

namespace judge {

Location WrittenTest::location_of(int line, int column) const {
  if (!input_is_block && line > 1) return input_start;
  return {input_start.file, input_start.line + line - 1, input_start.column + column - 1};
}

bool has_points(const std::vector<Group>& groups) {
  return std::ranges::any_of(groups, [](const Group& group) { return group.points > 0; });
}

bool PlannedTest::states_answer() const {
  if (const auto* written = std::get_if<WrittenTest>(&source)) return written->output.has_value();
  if (const auto* scripted = std::get_if<ScriptedTest>(&source)) return scripted->answer.has_value();
  const auto* stored = std::get_if<StoredTest>(&source);
  return stored != nullptr && stored->answer;
}

std::vector<size_t> PlannedTest::groups() const {
  std::vector<size_t> all{group};
  all.insert(all.end(), also_in.begin(), also_in.end());
  return all;
}

std::vector<const PlannedTest*> TestPlan::tests_named(const std::string& pattern) const {
  const auto matches = [&](const std::string& text) {
    return text == pattern || text.starts_with(pattern + "/") ||
           ::fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
  };
  const auto by_name = [&](const PlannedTest& test) {
    return matches(test.name) || std::ranges::any_of(test.groups(), [&](size_t group) {
             return group < groups.size() && groups[group].name == pattern;
           });
  };
  const fs::path as_path = fs::path(pattern).lexically_normal();
  const auto by_file = [&](const PlannedTest& test) {
    if (matches(test.name.substr(test.name.find('/') + 1))) return true;
    const auto* stored = std::get_if<StoredTest>(&test.source);
    if (stored == nullptr) return false;
    // Try every suffix of the input's path, so that a path from a shell's completion matches in any working
    // folder.
    for (fs::path suffix = fs::absolute(stored->input).lexically_normal(); !suffix.empty();
         suffix = suffix.lexically_relative(*suffix.begin())) {
      if (::fnmatch(as_path.c_str(), suffix.c_str(), FNM_PATHNAME) == 0 || suffix == pattern) return true;
      if (!suffix.has_parent_path()) break;
    }
    return matches(stored->input.stem());
  };
  const auto select = [&](const std::function<bool(const PlannedTest&)>& predicate) {
    std::vector<const PlannedTest*> found;
    for (const std::vector<PlannedTest>* list : {&tests, &unanswered}) {
      for (const PlannedTest& test : *list) {
        if (predicate(test)) found.push_back(&test);
      }
    }
    return found;
  };
  std::vector<const PlannedTest*> found = select(by_name);
  if (found.empty()) found = select(by_file);
  return found;
}

size_t TestPlan::find_or_add_group(const std::string& group) {
  const auto found = std::ranges::find_if(groups, [&](const Group& g) { return g.name == group; });
  if (found != groups.end()) return static_cast<size_t>(found - groups.begin());
  groups.push_back({group});
  return groups.size() - 1;
}

void TestPlan::add_test(const std::string& group, decltype(PlannedTest::source) source) {
  const size_t index = find_or_add_group(group);
  group_sizes_.resize(groups.size());
  const size_t number = ++group_sizes_[index];
  tests.push_back({.name = fmt::format("{}/{:03}", group, number),
                   .group = index,
                   .source = std::move(source),
                   .is_example = group == kExampleGroup});
}

void TestPlan::include_tests(const std::vector<std::vector<size_t>>& includes) {
  std::vector<std::vector<size_t>> includers(groups.size());
  for (size_t group = 0; group < includes.size(); ++group) {
    // A depth-first search finds every group that this group includes, directly or indirectly.
    std::set<size_t> seen{group};
    for (std::vector<size_t> pending{group}; !pending.empty();) {
      const size_t next = pending.back();
      pending.pop_back();
      for (const size_t included : includes[next]) {
        if (!seen.insert(included).second) continue;
        pending.push_back(included);
        includers[included].push_back(group);
      }
    }
  }
  for (PlannedTest& test : tests) test.also_in = includers[test.group];
}

input::Narrowing TestPlan::ranges_of(size_t group) const {
  if (groups[group].constraints) return *groups[group].constraints;
  std::optional<input::Narrowing> common;
  for (const PlannedTest& test : tests) {
    if (std::ranges::count(test.groups(), group) == 0) continue;
    const auto* generated = std::get_if<GeneratedTest>(&test.source);
    if (generated == nullptr) return {};
    if (!common) common = *generated->narrowing;
    // Keep only the ranges that this test has too.
    std::erase_if(*common, [&](const auto& entry) {
      const input::NarrowedRange* range = narrowed_range_of(*generated->narrowing, *entry.first);
      return range == nullptr || range->source != entry.second.source || range->outer != entry.second.outer;
    });
  }
  return common.value_or(input::Narrowing());
}

TestScope TestPlan::scope_of(size_t group) const {
  const auto names = std::make_shared<std::set<std::string>>();
  for (const PlannedTest& test : tests) {
    if (std::ranges::count(test.groups(), group) > 0) names->insert(test.name);
  }
  return {names, groups[group].name};
}

bool TestPlan::add_indirect_needs(size_t group) {
  std::vector<size_t>& needs = groups[group].needs;
  // The list grows during the loop, so the groups that are added are visited too.
  for (size_t i = 0; i < needs.size(); ++i) {
    if (needs[i] == group) return false;
    for (const size_t indirect : groups[needs[i]].needs) {
      if (std::ranges::find(needs, indirect) == needs.end()) needs.push_back(indirect);
    }
  }
  return true;
}

bool TestPlan::depends_on_generation() const {
  return std::ranges::any_of(tests, [](const PlannedTest& test) {
    const auto* generated = std::get_if<GeneratedTest>(&test.source);
    // A test with a seed is a recipe, which states its generation itself.
    return generated != nullptr && !generated->seed;
  });
}

void TestPlan::keep_generation(int kept_generation) {
  if (generation_source == GenerationSource::problem_file) return;
  generation = kept_generation;
  generation_source = GenerationSource::elsewhere;
}

}  // namespace judge
