#include "judge/grading/test_set.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "judge/grading/compare.h"
#include "judge/input/generate.h"
#include "judge/input/read.h"
#include "judge/input/write.h"
#include "judge/problem/arguments.h"
#include "judge/support/hash.h"
#include "judge/support/parallel.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {
namespace {

bool matches(const Problem& problem, const PlannedTest& test, const std::string& pattern) {
  return pattern == problem.groups[test.group].name || ::fnmatch(pattern.c_str(), test.name.c_str(), 0) == 0;
}

std::set<const PlannedTest*> choose(const Problem& problem, const std::vector<std::string>& patterns) {
  std::set<const PlannedTest*> chosen;
  for (const std::string& pattern : patterns.empty() ? std::vector<std::string>{"*"} : patterns) {
    bool any = false;
    for (const PlannedTest& test : problem.tests) {
      if (!matches(problem, test, pattern)) continue;
      chosen.insert(&test);
      any = true;
    }
    if (any) continue;
    std::vector<std::string> groups;
    for (const Group& group : problem.groups) groups.push_back(group.name);
    throw UserError(fmt::format("no test matches {}; tests are named like {}, in the groups: {}",
                                quote(pattern), problem.tests.back().name, join(groups, ", ")));
  }
  return chosen;
}

const input::Narrowing* entry_of(const PlannedTest& test) {
  const auto* generated = std::get_if<GeneratedTest>(&test.source);
  return generated != nullptr ? generated->narrowing.get() : nullptr;
}

// A hand-written input, checked and with its spacing made exact.
std::string tidied(const Problem& problem, const PlannedTest& test, const std::string& text) {
  if (!problem.input) return text;
  try {
    return write(problem.input->items, read(*problem.input, text, input::Spacing::relaxed));
  } catch (const input::InvalidInput& invalid) {
    const std::string cause = fmt::format("{} does not fit the problem's 'input'", test.name);
    if (const auto* stored = std::get_if<StoredTest>(&test.source)) {
      throw UserError({stored->input, invalid.line, invalid.column},
                      fmt::format("{}: {}", cause, invalid.what()));
    }
    throw UserError(std::get<WrittenTest>(test.source).place_of(invalid.line, invalid.column),
                    fmt::format("{}, at its line {}: {}", cause, invalid.line, invalid.what()));
  }
}

}  // namespace

Stimulus stimulus_for(const Problem& problem, std::string input) {
  std::string arguments;
  if (problem.function)
    arguments = encode_arguments(*problem.input, *problem.function, read(*problem.input, input));
  return {std::move(input), std::move(arguments)};
}

TestSet::TestSet(Engine& engine, const Problem& problem, const std::vector<std::string>& patterns,
                 uint64_t seed)
    : engine_(engine), problem_(problem), seed_(seed), keeper_(engine.workspace) {
  const std::set<const PlannedTest*> chosen = choose(problem, patterns);
  const auto is_example = [&](const PlannedTest& test) {
    return problem.groups[test.group].name == kExampleGroup;
  };
  // A generated test depends on the earlier ones of its entry, which it must differ from.
  std::set<const input::Narrowing*> entries;
  for (auto test = problem.tests.rbegin(); test != problem.tests.rend(); ++test) {
    if (chosen.contains(&*test) && entry_of(*test) != nullptr) entries.insert(entry_of(*test));
    if (chosen.contains(&*test) || is_example(*test) || entries.contains(entry_of(*test)))
      tests_.push_back({&*test});
  }
  std::reverse(tests_.begin(), tests_.end());

  std::vector<std::string> hashes(tests_.size());
  parallel_for(engine.jobs(), tests_.size(), [&](size_t /*worker*/, size_t index) {
    engine.progress("making inputs", index, tests_.size());
    make_input(tests_[index], 0);
    if (entry_of(*tests_[index].plan) != nullptr) hashes[index] = hash_of({tests_[index].input.load()});
  });
  keep_different(hashes);

  for (const Test& test : tests_) {
    if (!chosen.contains(test.plan) && is_example(*test.plan)) unchosen_examples_.push_back(test);
  }
  std::erase_if(tests_, [&](const Test& test) { return !chosen.contains(test.plan); });
}

void TestSet::make_input(Test& test, uint64_t attempt) {
  const PlannedTest& plan = *test.plan;
  std::string text;
  if (const auto* generated = std::get_if<GeneratedTest>(&plan.source)) {
    input::Style style = generated->style;
    if (attempt > 0) style.values = input::Style::Values::uniform;
    if (attempt > 1)
      style = {.values = style.values,
               .reach = std::min(input::kFullReach, style.reach * static_cast<int>(attempt))};
    const uint64_t seed = input::combine(input::combine(seed_, input::hash_text(plan.name)), attempt);
    text = generate(*problem_.input, *generated->narrowing, style, seed);
  } else if (const auto* stored = std::get_if<StoredTest>(&plan.source)) {
    text = tidied(problem_, plan,
                  with_final_newline(decode_text(read_file(stored->input, input::kLargestInput))));
  } else {
    text = tidied(problem_, plan, std::get<WrittenTest>(plan.source).input);
  }
  Stimulus stimulus = stimulus_for(problem_, std::move(text));
  test.input = keeper_.keep(std::move(stimulus.input));
  test.arguments = keeper_.keep(std::move(stimulus.arguments));
}

void TestSet::keep_different(const std::vector<std::string>& hashes) {
  constexpr uint64_t kAttempts = 4;
  std::set<std::pair<const input::Narrowing*, std::string>> seen;
  for (size_t index = 0; index < tests_.size(); ++index) {
    const input::Narrowing* entry = entry_of(*tests_[index].plan);
    std::string hash = hashes[index];
    for (uint64_t attempt = 1; entry != nullptr && !seen.emplace(entry, hash).second && attempt <= kAttempts;
         ++attempt) {
      make_input(tests_[index], attempt);
      hash = hash_of({tests_[index].input.load()});
    }
  }
}

void TestSet::add_answers(const ProblemProgram* reference) {
  const size_t examples = unchosen_examples_.size();
  parallel_for(engine_.jobs(), examples + tests_.size(), [&](size_t worker, size_t index) {
    engine_.progress("getting answers", index, examples + tests_.size());
    add_answer(worker, index < examples ? unchosen_examples_[index] : tests_[index - examples], reference);
  });
}

void TestSet::add_answer(size_t worker, Test& test, const ProblemProgram* reference) {
  std::optional<std::string> stated;
  Location where;
  if (const auto* written = std::get_if<WrittenTest>(&test.plan->source)) {
    stated = written->output;
    where = written->output_start;
  } else if (const auto* stored = std::get_if<StoredTest>(&test.plan->source);
             stored != nullptr && stored->answer) {
    stated = decode_text(read_file(*stored->answer, gib(1)));
    where = {*stored->answer};
  }
  if (reference == nullptr) {
    test.answer = keeper_.keep(stated.value());
    return;
  }
  std::string answer = reference->remembered_output(worker, test.stimulus(), test.plan->name);
  if (const std::optional<Difference> difference =
          stated ? compare(*stated, answer, problem_.comparison) : std::nullopt) {
    throw JudgeError(fmt::format("{} contradicts {} ({}): {}", reference->title(), test.plan->name,
                                 where.text(), difference->message));
  }
  // A stated answer may be rounded; the reference's is the more exact.
  test.answer = keeper_.keep(std::move(answer));
}

}  // namespace judge
