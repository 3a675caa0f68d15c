#include "judge/core/problem/test_plan.h"

#include <fmt/core.h>
#include <fnmatch.h>
#include <algorithm>
#include <functional>
#include <set>

namespace judge {

Location WrittenTest::place_of(int line, int column) const {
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
    // Every end of its path, so that a shell's completion works from any folder.
    for (fs::path end = fs::absolute(stored->input).lexically_normal(); !end.empty();
         end = end.lexically_relative(*end.begin())) {
      if (::fnmatch(as_path.c_str(), end.c_str(), FNM_PATHNAME) == 0 || end == pattern) return true;
      if (!end.has_parent_path()) break;
    }
    return matches(stored->input.stem());
  };
  std::vector<const PlannedTest*> found;
  for (const std::function<bool(const PlannedTest&)>& is_it :
       {std::function<bool(const PlannedTest&)>(by_name), {by_file}}) {
    for (const std::vector<PlannedTest>* list : {&tests, &unanswered}) {
      for (const PlannedTest& test : *list) {
        if (is_it(test)) found.push_back(&test);
      }
    }
    if (!found.empty()) break;
  }
  return found;
}

size_t TestPlan::group_named(const std::string& group) {
  const auto found = std::ranges::find_if(groups, [&](const Group& g) { return g.name == group; });
  if (found != groups.end()) return static_cast<size_t>(found - groups.begin());
  groups.push_back({group});
  return groups.size() - 1;
}

void TestPlan::add_test(const std::string& group, decltype(PlannedTest::source) source) {
  const size_t index = group_named(group);
  group_sizes_.resize(groups.size());
  tests.push_back({fmt::format("{}/{:03}", group, ++group_sizes_[index]), index, std::move(source), nullptr,
                   group == kExampleGroup});
}

void TestPlan::include_tests(const std::vector<std::vector<size_t>>& includes) {
  std::vector<std::vector<size_t>> includers(groups.size());
  for (size_t group = 0; group < includes.size(); ++group) {
    std::set<size_t> seen{group};
    for (std::vector<size_t> open{group}; !open.empty();) {
      const size_t next = open.back();
      open.pop_back();
      for (const size_t inner : includes[next]) {
        if (!seen.insert(inner).second) continue;
        open.push_back(inner);
        includers[inner].push_back(group);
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
    std::erase_if(*common, [&](const auto& entry) {
      const input::NarrowedRange* own = narrowed_range_of(*generated->narrowing, *entry.first);
      return own == nullptr || own->source != entry.second.source || own->outer != entry.second.outer;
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
  for (size_t i = 0; i < needs.size(); ++i) {
    if (needs[i] == group) return false;
    for (const size_t further : groups[needs[i]].needs) {
      if (std::ranges::find(needs, further) == needs.end()) needs.push_back(further);
    }
  }
  return true;
}

bool TestPlan::depends_on_generation() const {
  return std::ranges::any_of(tests, [](const PlannedTest& test) {
    const auto* generated = std::get_if<GeneratedTest>(&test.source);
    // A recipe has a seed and a generation of its own.
    return generated != nullptr && !generated->seed;
  });
}

void TestPlan::keep_generation(int kept) {
  if (generation_source == GenerationSource::problem_file) return;
  generation = kept;
  generation_source = GenerationSource::elsewhere;
}

}  // namespace judge
