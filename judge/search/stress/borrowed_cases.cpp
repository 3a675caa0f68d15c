#include "judge/search/stress/borrowed_cases.h"

#include <algorithm>

#include "judge/core/input/read.h"
#include "judge/core/input/write.h"
#include "judge/core/prepare/generator_run.h"
#include "judge/core/prepare/steps.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

constexpr size_t kMaxEditedBytes = 20'000;
constexpr size_t kMaxEditedTests = 200;

// Returns the test with a place for a new seed in its command, or nothing if its generator takes no seed.
std::optional<PlannedTest> with_open_seed(PlannedTest plan, Format format) {
  auto* command = std::get_if<ScriptedTest>(&plan.source);
  if (command == nullptr) return std::nullopt;
  // A testlib generator derives its seed from all its arguments. Library Checker's only argument is the seed.
  if (format == Format::library_checker) command->arguments.clear();
  if (format == Format::polygon || format == Format::library_checker)
    command->arguments.emplace_back("{seed}");
  command->seeded = true;
  const bool takes_seed = std::ranges::any_of(
      command->arguments, [](const std::string& word) { return contains(word, "{seed}"); });
  return takes_seed ? std::optional(std::move(plan)) : std::nullopt;
}

Strings editable_tests(const AssumedInput& assumed) {
  Strings tests;
  for (const Blob& test : assumed.tests) {
    if (test.size() > kMaxEditedBytes || tests.size() == kMaxEditedTests) continue;
    if (const std::optional<std::string> text = rewritten(*assumed.description, test)) tests.push_back(*text);
  }
  return tests;
}

}  // namespace

BorrowedCases::BorrowedCases(Evaluator& evaluator, const Problem& problem, const AssumedInput& assumed)
    : evaluator_(evaluator),
      problem_(problem),
      small_tests_(editable_tests(assumed)),
      totals_(*assumed.description, small_tests_),
      corpus_(*assumed.description, {}) {
  // The corpus prefers its newest entries, so the smallest tests are added last.
  for (size_t index = small_tests_.size(); index-- > 0;) corpus_.add(small_tests_[index]);
  for (const PlannedTest& plan : assumed.plans) {
    const std::optional<PlannedTest> command = with_open_seed(plan, problem.format);
    if (!command) continue;
    commands_.push_back(*command);
    generators_.try_emplace(std::get<ScriptedTest>(plan.source).generator.path);
  }
}

std::optional<std::string> BorrowedCases::make(input::Random& random) const {
  // A generator's input is usually large, and costs as much as many edited tests.
  constexpr uint64_t kEditsPerGenerated = 4;
  if (!commands_.empty() && (small_tests_.empty() || random.one_in(kEditsPerGenerated + 1)))
    return generated(random);
  return corpus_.mutate(random);
}

std::optional<std::string> BorrowedCases::generated(input::Random& random) const {
  PlannedTest plan = commands_[random.below(commands_.size())];
  auto& command = std::get<ScriptedTest>(plan.source);
  const auto seed = static_cast<uint32_t>(random.below(kBapctoolsSeeds));
  if (command.bapctools) command.bapctools->seed = seed;
  Generator& generator = generators_.at(command.generator.path);
  std::call_once(generator.is_built, [&] {
    try {
      generator.program =
          build_program(evaluator_, problem_, command.generator, ProblemProgram::Kind::generator);
    } catch (const UserError& error) {
      evaluator_.notify(std::string("a generator is not used: ") + error.what());
    } catch (const JudgeError& error) {
      evaluator_.notify(std::string("a generator is not used: ") + error.what());
    }
  });
  try {
    if (generator.program) return run_generator(*generator.program, plan, seed).input.text();
  } catch (const JudgeError&) {
    // Many generators give up on some seeds, and their packages try another.
  }
  return std::nullopt;
}

std::optional<std::string> rewritten(const input::Description& description, std::string_view text) try {
  return write(description.items, read(description, text, input::Spacing::relaxed));
} catch (const input::InvalidInput&) {
  return std::nullopt;
}

}  // namespace judge
