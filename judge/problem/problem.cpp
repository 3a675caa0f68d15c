#include "judge/problem/problem.h"

#include <fmt/core.h>

#include <fnmatch.h>

#include <algorithm>
#include <array>

#include "judge/support/text.h"

namespace judge {

Location WrittenTest::place_of(int line, int column) const {
  if (!input_is_block && line > 1) return input_start;
  return {input_start.file, input_start.line + line - 1, input_start.column + column - 1};
}

std::optional<Comparison> comparison_named(std::string_view name) {
  using enum Comparison::Mode;
  for (const auto& [word, mode] :
       {std::pair("tokens", tokens), {"lines", lines}, {"text", text}, {"exact", exact}}) {
    if (name == word) return Comparison{mode};
  }
  return std::nullopt;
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

bool KnownSolution::passes_every_test() const {
  const Verdicts accepted{Verdict::accepted};
  return obstacle.empty() && std::ranges::any_of(expectations, [&](const Expectation& each) {
           return each.overall == accepted || (each.permitted == accepted && !each.scope.names);
         });
}

const Signature* Problem::function() const {
  const auto* function = std::get_if<task::Function>(&type);
  return function != nullptr ? &function->signature : nullptr;
}

const ProgramFile* Problem::interactor() const {
  if (communication() != nullptr) return &communication()->manager;
  const auto* interactive = std::get_if<task::Interactive>(&type);
  return interactive != nullptr ? &interactive->interactor : nullptr;
}

std::string_view Problem::type_name() const {
  constexpr std::array<std::string_view, std::variant_size_v<TaskType>> kNames{
      "batch", "function", "interactive", "multi-pass", "game", "communication", "output-only"};
  return needs_grader && type.index() == 0 ? "grader" : kNames.at(type.index());
}

bool Problem::takes_outputs() const {
  return is_output_only() || std::ranges::any_of(tests, [](const PlannedTest& test) {
           return test.settings && !test.settings->handed_in.empty();
         });
}

size_t Problem::most_passes() const {
  if (const auto* interactive = std::get_if<task::Interactive>(&type)) return interactive->most_passes;
  const auto* multi_pass = std::get_if<task::MultiPass>(&type);
  return multi_pass != nullptr ? multi_pass->most_passes : 1;
}

bool Problem::needs_secret_seed() const {
  // Contestants are given the inputs of an output-only task, perhaps long before anything is graded.
  if (format != Format::judge || seed_source == SeedSource::problem_file || is_output_only()) return false;
  return std::ranges::any_of(tests, [](const PlannedTest& test) {
    if (test.is_example) return false;
    if (const auto* generated = std::get_if<GeneratedTest>(&test.source)) return !generated->seed;
    const auto* scripted = std::get_if<ScriptedTest>(&test.source);
    return scripted != nullptr && contains(join(scripted->arguments, " "), "{seed}");
  });
}

std::vector<ProgramFile> Problem::programs() const {
  std::vector<ProgramFile> all = checkers;
  all.insert(all.end(), validators.begin(), validators.end());
  if (reference) all.push_back(*reference);
  if (brute) all.push_back(*brute);
  if (interactor() != nullptr) all.push_back(*interactor());
  if (match) all.push_back(match->referee);
  if (group_grader) all.push_back(*group_grader);
  for (const PlannedTest& test : tests) {
    const auto* scripted = std::get_if<ScriptedTest>(&test.source);
    if (scripted != nullptr && (all.empty() || all.back().path != scripted->generator.path))
      all.push_back(scripted->generator);
    if (test.solver) all.push_back(*test.solver);
  }
  return all;
}

void Problem::compare_by(const Comparison& other) {
  const auto forget = [](std::shared_ptr<const TestSettings>& own) {
    if (!own || !own->comparison) return;
    TestSettings changed = *own;
    changed.comparison.reset();
    own = std::make_shared<const TestSettings>(std::move(changed));
  };
  checkers.clear();
  comparison = other;
  forget(settings);
  for (PlannedTest& test : tests) forget(test.settings);
}

void Problem::change_settings(const std::function<void(TestSettings&)>& change) {
  std::map<std::shared_ptr<const TestSettings>, std::shared_ptr<TestSettings>> changed;
  const auto apply = [&](std::shared_ptr<const TestSettings>& own) {
    std::shared_ptr<TestSettings>& next = changed[own];
    if (!next) change(*(next = std::make_shared<TestSettings>(own ? *own : TestSettings())));
    own = next;
  };
  apply(settings);
  for (PlannedTest& test : tests) apply(test.settings);
}

void Problem::use_files(const std::string& input_file, const std::string& output_file) {
  change_settings([&](TestSettings& each) {
    if (!input_file.empty()) each.input_file = input_file;
    if (!output_file.empty()) each.output_file = output_file;
  });
}

void Problem::take_programs_everywhere() {
  if (is_output_only() || !takes_outputs()) return;
  change_settings([](TestSettings& each) {
    if (each.takes == Takes::output) each.takes = Takes::output_or_program;
  });
}

void Problem::share_libraries(const std::vector<fs::path>& folders) {
  for (std::optional<ProgramFile>* solver : {&reference, &brute}) {
    if (*solver && !package && !folders.empty())
      (*solver)->setup = std::make_shared<OwnSetup>(OwnSetup{.folders = folders});
  }
}

void Problem::ignore_case() {
  change_settings([&](TestSettings& each) {
    Comparison& own = each.comparison.emplace(Comparison(each.comparison.value_or(comparison)));
    own.ignore_case = true;
    if (own.mode > Comparison::Mode::spaced) own.mode = Comparison::Mode::spaced;
  });
}

std::vector<const PlannedTest*> Problem::tests_named(const std::string& pattern) const {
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

size_t Problem::group_named(const std::string& group) {
  const auto found = std::ranges::find_if(groups, [&](const Group& g) { return g.name == group; });
  if (found != groups.end()) return static_cast<size_t>(found - groups.begin());
  groups.push_back({group});
  return groups.size() - 1;
}

void Problem::add_test(const std::string& group, decltype(PlannedTest::source) source) {
  const size_t index = group_named(group);
  group_sizes_.resize(groups.size());
  tests.push_back({fmt::format("{}/{:03}", group, ++group_sizes_[index]), index, std::move(source), nullptr,
                   group == kExampleGroup});
}

void Problem::include_tests(const std::vector<std::vector<size_t>>& includes) {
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

input::Narrowing Problem::ranges_of(size_t group) const {
  if (groups[group].constraints) return *groups[group].constraints;
  std::optional<input::Narrowing> common;
  for (const PlannedTest& test : tests) {
    if (std::ranges::count(test.groups(), group) == 0) continue;
    const auto* generated = std::get_if<GeneratedTest>(&test.source);
    if (generated == nullptr) return {};
    if (!common) common = *generated->narrowing;
    std::erase_if(*common, [&](const auto& entry) {
      const input::Narrow* own = narrow_of(*generated->narrowing, *entry.first);
      return own == nullptr || own->source != entry.second.source || own->outer != entry.second.outer;
    });
  }
  return common.value_or(input::Narrowing());
}

TestScope Problem::scope_of(size_t group) const {
  const auto names = std::make_shared<std::set<std::string>>();
  for (const PlannedTest& test : tests) {
    if (std::ranges::count(test.groups(), group) > 0) names->insert(test.name);
  }
  return {names, groups[group].name};
}

bool Problem::add_indirect_needs(size_t group) {
  std::vector<size_t>& needs = groups[group].needs;
  for (size_t i = 0; i < needs.size(); ++i) {
    if (needs[i] == group) return false;
    for (const size_t further : groups[needs[i]].needs) {
      if (std::ranges::find(needs, further) == needs.end()) needs.push_back(further);
    }
  }
  return true;
}

}  // namespace judge
