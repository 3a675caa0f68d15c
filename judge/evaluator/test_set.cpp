#include "judge/evaluator/test_set.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "judge/evaluator/trial.h"
#include "judge/input/generate.h"
#include "judge/input/read.h"
#include "judge/input/write.h"
#include "judge/problem/arguments.h"
#include "judge/problem/literals.h"
#include "judge/support/checksum.h"
#include "judge/support/parallel.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {
namespace {

bool matches(const Problem& problem, const PlannedTest& test, const std::string& pattern) {
  return pattern == problem.groups[test.group].name || test.name.starts_with(pattern + "/") ||
         ::fnmatch(pattern.c_str(), test.name.c_str(), 0) == 0;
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
    groups.reserve(problem.groups.size());
    for (const Group& group : problem.groups) groups.push_back(group.name);
    std::erase(groups, "");
    throw UserError(fmt::format("no test matches {}; tests are named like {}, in the groups: {}",
                                quote(pattern), problem.tests.back().name, join(groups, ", ")));
  }
  return chosen;
}

const input::Narrowing* entry_of(const PlannedTest& test) {
  const auto* generated = std::get_if<GeneratedTest>(&test.source);
  return generated != nullptr ? generated->narrowing.get() : nullptr;
}

bool is_example(const Problem& problem, const PlannedTest& test) {
  return test.is_example && !problem.trusts_its_tests();
}

// Most files need no decoding, and so no copy in memory.
Blob read_answer(const fs::path& file) {
  const Blob bytes = map_file(file, gib(1));
  bool plain = bytes.size() == 0 || static_cast<unsigned char>(bytes.view().front()) < 0x80;
  bytes.for_each_piece([&](std::string_view piece) { plain = plain && !contains(piece, "\r"); });
  return plain ? bytes : Blob(decode_unless_binary(bytes.text()));
}

// Blames the user for an input that was written by hand, and the generator for one that was not.
[[noreturn]] void refuse(const Kit& kit, const PlannedTest& test, int line, int column,
                         const std::string& cause) {
  if (const auto* stored = std::get_if<StoredTest>(&test.source))
    throw UserError({stored->input, line, column}, cause);
  if (const auto* written = std::get_if<WrittenTest>(&test.source))
    throw UserError(written->place_of(line, column), cause);
  const ProblemProgram& generator =
      kit.generators.at(std::get<ScriptedTest>(test.source).generator.path).value();
  throw JudgeError(fmt::format("from {}, {}", generator.title(), cause));
}

}  // namespace

Stimulus stimulus_for(const Problem& problem, std::string input) {
  std::string arguments;
  if (problem.function) {
    arguments = problem.input
                    ? encode_arguments(*problem.input, *problem.function, read(*problem.input, input))
                    : encode_literals(*problem.function, input);
  }
  return {std::move(input), std::move(arguments), problem.settings.get()};
}

TestSet::TestSet(const Kit& kit, const std::vector<std::string>& patterns, uint64_t seed)
    : kit_(kit),
      problem_(kit.problem),
      seed_(seed),
      keeper_(kit.engine.workspace),
      opening_end_(problem_.tests.data()) {
  const std::set<const PlannedTest*> chosen = choose(problem_, patterns);
  std::set<const input::Narrowing*> entries;
  for (size_t index = problem_.tests.size(); index-- > 0;) {
    const PlannedTest* test = &problem_.tests[index];
    if (chosen.contains(test)) {
      tests_.push_back({test});
      if (entry_of(*test) != nullptr) entries.insert(entry_of(*test));
    } else if (is_example(problem_, *test) || entries.contains(entry_of(*test))) {
      others_.push_back({test});
    }
  }
  std::reverse(tests_.begin(), tests_.end());
  std::reverse(others_.begin(), others_.end());
}

void TestSet::for_each_test(std::vector<Test*> all, const char* activity, Faults* faults,
                            const std::function<void(size_t, Test&)>& work) {
  std::erase_if(all, [&](const Test* test) { return test->plan < opening_end_; });
  std::vector<std::string> causes(all.size());
  parallel_for(kit_.engine.jobs(), all.size(), [&](size_t worker, size_t index) {
    kit_.engine.progress(activity, index, all.size());
    try {
      work(worker, *all[index]);
    } catch (const std::runtime_error& error) {
      if (faults == nullptr) throw;
      causes[index] = error.what();
      all[index]->plan = nullptr;
    }
  });
  if (faults == nullptr) return;
  std::erase(causes, "");
  *faults = std::move(causes);
  for (std::vector<Test>* list : {&tests_, &others_})
    std::erase_if(*list, [](const Test& test) { return test.plan == nullptr; });
}

std::vector<Test*> TestSet::in_order() {
  std::vector<Test*> all;
  for (std::vector<Test>* list : {&tests_, &others_}) {
    for (Test& test : *list) all.push_back(&test);
  }
  std::sort(all.begin(), all.end(), [](const Test* a, const Test* b) { return a->plan < b->plan; });
  return all;
}

size_t TestSet::make_opening() {
  size_t count = 1;
  while (count < tests_.size() && tests_[count].plan->is_example && tests_[count - 1].plan->is_example)
    ++count;
  const PlannedTest* end = tests_.at(count - 1).plan + 1;
  std::vector<Test*> first = in_order();
  std::erase_if(first, [&](const Test* test) { return test->plan >= end; });
  for_each_test(first, "making inputs", nullptr,
                [&](size_t worker, Test& test) { make_input(worker, test, 0); });
  keep_different(first);
  std::erase_if(first, [&](const Test* test) {
    return test->plan < tests_.front().plan && !is_example(problem_, *test->plan);
  });
  for_each_test(first, "getting answers", nullptr,
                [&](size_t worker, Test& test) { add_answer(worker, test); });
  opening_end_ = end;
  return count;
}

void TestSet::add_inputs(Faults* faults) {
  for_each_test(in_order(), "making inputs", faults,
                [&](size_t worker, Test& test) { make_input(worker, test, 0); });
  keep_different(in_order());
}

std::string TestSet::scripted_input(size_t worker, const PlannedTest& plan, bool use_cache) const {
  const auto& scripted = std::get<ScriptedTest>(plan.source);
  // Generators often read their seed into an int.
  const uint64_t seed = input::combine(seed_, input::hash_text(plan.name)) >> 33U;
  const Words arguments =
      scripted.seeded ? expand(scripted.arguments, {{"seed", std::to_string(seed)}}) : scripted.arguments;
  const TestSettings settings{.output_file = scripted.file};
  const ProblemProgram& generator = kit_.generators.at(scripted.generator.path).value();
  return use_cache ? generator.remembered_output(worker, {.settings = &settings}, plan.name, arguments).text()
                   : generator.output(worker, {.settings = &settings}, plan.name, arguments);
}

std::string TestSet::generated_input(size_t worker, const PlannedTest& plan, uint64_t attempt) const {
  constexpr uint64_t kMostObjections = 200;
  constexpr uint64_t kObjectionsToASize = 10;
  const auto& generated = std::get<GeneratedTest>(plan.source);
  uint64_t seed = input::combine(input::combine(seed_, input::hash_text(plan.name)), attempt);
  for (uint64_t objections = 0;; ++objections) {
    // The planned style is given up step by step: first its values, then its sizes.
    input::Style style = generated.style;
    if (attempt + objections > 0) style.values = input::Style::Values::uniform;
    if (attempt > 1)
      style = {.values = style.values,
               .reach = std::min(input::kFullReach, style.reach * static_cast<int>(attempt))};
    if (objections > kObjectionsToASize) style = {.reach = static_cast<int>(seed % input::kFullReach)};
    std::string text = generate(*problem_.input, *generated.narrowing, style, seed);
    const std::optional<std::string> objection = kit_.objection(worker, {text});
    if (!objection && objections > kObjectionsToASize && attempt == 0 &&
        generated.style.sizes == input::Style::Sizes::largest) {
      kit_.engine.notify(fmt::format(
          "the validator rejects the largest inputs, so {} may be small; a 'generator' can make large ones",
          plan.name));
    }
    if (!objection) return text;
    if (objections == kMostObjections) {
      throw JudgeError(fmt::format("no input for {} was found in {} attempts; of the last, {}", plan.name,
                                   objections, *objection));
    }
    seed = input::combine(seed, objections);
  }
}

std::string TestSet::given_input(size_t worker, const PlannedTest& plan) const {
  std::string text;
  if (const auto* stored = std::get_if<StoredTest>(&plan.source)) {
    text = decode_unless_binary(read_file(stored->input, input::kLargestInput));
    if (!problem_.trusts_its_tests()) text = with_final_newline(std::move(text));
  } else if (std::holds_alternative<ScriptedTest>(plan.source)) {
    text = scripted_input(worker, plan, true);
  } else {
    text = std::get<WrittenTest>(plan.source).input;
  }
  try {
    if (problem_.input)
      text = write(problem_.input->items, read(*problem_.input, text, input::Spacing::relaxed));
    if (!problem_.input && problem_.function) encode_literals(*problem_.function, text);
  } catch (const input::InvalidInput& invalid) {
    refuse(kit_, plan, invalid.line, invalid.column,
           fmt::format("{} does not fit the problem's '{}', at its line {}: {}", plan.name,
                       problem_.input ? "input" : "function", invalid.line, invalid.what()));
  }
  if (const auto objection =
          kit_.validators.empty() ? std::nullopt : kit_.objection(worker, {text, "", plan.settings.get()}))
    refuse(kit_, plan, 1, 1, fmt::format("{} is not valid: {}", plan.name, *objection));
  return text;
}

void TestSet::make_input(size_t worker, Test& test, uint64_t attempt) {
  const PlannedTest& plan = *test.plan;
  Stimulus stimulus =
      stimulus_for(problem_, entry_of(plan) != nullptr ? generated_input(worker, plan, attempt)
                                                       : given_input(worker, plan));
  test.input = keeper_.keep(std::move(stimulus.input));
  test.arguments = keeper_.keep(std::move(stimulus.arguments));
}

void TestSet::keep_different(const std::vector<Test*>& tests) {
  constexpr uint64_t kAttempts = 4;
  std::set<std::pair<const input::Narrowing*, std::string>> seen;
  for (Test* test : tests) {
    const input::Narrowing* entry = entry_of(*test->plan);
    for (uint64_t attempt = 1;
         entry != nullptr && !seen.emplace(entry, checksum_of("", test->input.blob())).second &&
         attempt <= kAttempts && test->plan >= opening_end_;
         ++attempt) {
      make_input(0, *test, attempt);
    }
  }
}

void TestSet::add_answers(Faults* faults) {
  std::erase_if(others_, [&](const Test& test) { return !is_example(problem_, *test.plan); });
  for_each_test(in_order(), "getting answers", faults,
                [&](size_t worker, Test& test) { add_answer(worker, test); });
}

void TestSet::add_answer(size_t worker, Test& test) {
  std::optional<Blob> stated;
  Location where;
  if (const auto* written = std::get_if<WrittenTest>(&test.plan->source)) {
    if (written->output) stated = *written->output;
    where = stated ? written->output_start : written->input_start;
  } else if (const auto* stored = std::get_if<StoredTest>(&test.plan->source);
             stored != nullptr && stored->answer) {
    stated = read_answer(*stored->answer);
    where = {*stored->answer};
  }
  Blob answer = stated.value_or(Blob());
  const auto contradict = [&](const std::string& how) {
    throw JudgeError(fmt::format("{} contradicts {} ({}): {}", kit_.reference->title(), test.plan->name,
                                 where.text(), how));
  };
  if (!kit_.reference || (problem_.trusts_its_tests() && (stated || problem_.reference_is_borrowed))) {
    test.answer = keeper_.keep(std::move(answer));
    return;
  }
  const Stimulus stimulus = test.stimulus();
  if (!problem_.is_dialogue()) {
    // A stated answer may be rounded; the reference's is the more exact.
    answer = kit_.reference->remembered_output(worker, stimulus, test.plan->name);
    const Judgement judgement = stated ? kit_.check(worker, stimulus, *stated, answer) : Judgement();
    if (judgement.credit < 1) contradict(judgement.message);
  } else if (problem_.trusts_its_tests()) {
    answer = dialogue_answer(kit_, worker, stimulus, test.plan->name);
  } else if (test.plan->is_example) {
    const TestResult result = Trial{kit_, kit_.reference->call()}.run(worker, stimulus, answer);
    if (result.credit < 1) contradict(result.message);
  }
  test.answer = keeper_.keep(std::move(answer));
}

}  // namespace judge
