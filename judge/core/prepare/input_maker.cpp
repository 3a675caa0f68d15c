#include "judge/core/prepare/input_maker.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "judge/core/generate/generate.h"
#include "judge/core/input/read.h"
#include "judge/core/input/write.h"
#include "judge/core/prepare/generator_run.h"
#include "judge/core/prepare/recipe_trial.h"
#include "judge/core/prepare/retry_style.h"
#include "judge/core/problem/arguments.h"
#include "judge/core/problem/literals.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/pack.h"
#include "judge/core/support/paths.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

constexpr Cache::Section kInputs = Cache::Section::tests;

std::string key_of_validation(const TestSettings* settings) {
  if (settings == nullptr) return "";
  Packer packer;
  packer(settings->validator_arguments, settings->validator_environment);
  for (const auto& [name, arguments] : settings->arguments_by_validator) packer(name, arguments);
  return packer.bytes();
}

std::string arguments_for(const Problem& problem, std::string_view text) {
  const Signature* function = problem.function();
  if (function == nullptr) return "";
  return problem.input ? encode_arguments(*problem.input, *function, read(*problem.input, text))
                       : encode_literals(*function, text);
}

}  // namespace

TestInput input_with(Blob text, const TestSettings* settings) {
  TestInput result{.text = std::move(text), .settings = settings};
  if (settings == nullptr) return result;
  for (const auto& [name, file] : settings->files) result.files[name] = map_file(file, input::kMaxInputSize);
  return result;
}

TestInput input_for(const Problem& problem, Blob text) {
  TestInput result = input_with(std::move(text), problem.settings.get());
  result.arguments = arguments_for(problem, result.text);
  return result;
}

void refuse_lfs_pointer(const fs::path& file, const Blob& bytes) {
  constexpr size_t kMaxPointerSize = 1024;
  if (bytes.size() < kMaxPointerSize && bytes.view().starts_with("version https://git-lfs.github.com/spec/"))
    throw UserError({file}, "this is Git LFS's pointer to a test, and not the test; run 'git lfs pull'");
}

std::string key_of_extras(const TestCase& test) {
  const TestSettings none;
  const TestSettings& settings = test.settings ? *test.settings : none;
  Packer packer;
  packer(settings.solution_arguments, settings.input_file, settings.output_file);
  for (const auto& [name, data] : test.files) packer(name, data.digest().hash);
  return packer.bytes();
}

// Returns the cache key for data that is made from `recipe`. The judge's own code makes and checks inputs, so
// the key includes the identity of this build of the judge.
std::string InputMaker::key_for(std::string_view recipe) const {
  Packer rules;
  for (const ProblemProgram& validator : prepared_.programs.validators)
    rules(validator.key(), validator.file().path.filename().native());
  if (const Signature* function = problem_.function()) {
    for (const Parameter& parameter : function->parameters) rules(parameter.name, parameter.type.name());
  }
  return hash_of({program_identity(), problem_.input ? problem_.input->key : "", rules.bytes(), recipe});
}

void InputMaker::make(TestCase& test, uint64_t attempt) const {
  for (const auto& [name, bytes] : input_with({}, test.settings.get()).files)
    test.files[name] = store_.keep(bytes);
  set_input(test, std::holds_alternative<GeneratedTest>(test.plan->source)
                      ? generated_input(*test.plan, attempt)
                      : provided_input(test));
}

void InputMaker::set_input(TestCase& test, TestData input) const {
  test.input = std::move(input);
  check_group_constraints(test);
  if (problem_.function() == nullptr) return;
  const bool caches = test.input.size() >= kMinWorthCaching;
  const std::string key = key_for("arguments " + test.input.digest().hash);
  if (const std::optional<TestData> known = caches ? store_.find(kInputs, key) : std::nullopt) {
    test.arguments = *known;
    return;
  }
  const Blob arguments = arguments_for(problem_, test.input.text());
  test.arguments = caches ? store_.remember(kInputs, key, arguments) : store_.keep(arguments);
}

// Checks the input against the constraints of every group that the test counts for. A generated test meets
// the constraints of its own group by construction.
void InputMaker::check_group_constraints(const TestCase& test) const {
  for (const size_t index : test.plan->groups()) {
    const Group& group = problem_.groups[index];
    if (!group.constraints ||
        (index == test.group && std::holds_alternative<GeneratedTest>(test.plan->source)))
      continue;
    const bool caches = test.input.size() >= kMinWorthCaching;
    const std::string key = key_for(
        Packer()(std::string("within"), test.input.digest().hash, input::key_of(*group.constraints)).bytes());
    if (caches && store_.find(kInputs, key)) continue;
    try {
      read(*problem_.input, test.input.blob(), input::Spacing::strict, *group.constraints);
    } catch (const input::InvalidInput& invalid) {
      const std::string cause = fmt::format(
          "{} breaks the constraints of the group {}{}, at its line {}: {}", test.name, group.name,
          index != test.group ? ", which includes it" : "", invalid.line, invalid.what());
      if (std::holds_alternative<GeneratedTest>(test.plan->source))
        throw UserError(group.constraints->begin()->second.where, cause);
      reject_input(*test.plan, invalid.line, invalid.column, cause);
    }
    if (caches) store_.remember(kInputs, key, "");
  }
}

uint64_t InputMaker::seed_for(const PlannedTest& plan) const {
  const std::string name = problem_.seed.empty() ? plan.name : hash_of({problem_.seed, plan.name});
  return input::combine(seed_, input::hash_text(name));
}

std::string InputMaker::key_for_variant(const PlannedTest& plan, const std::string& variant) const {
  const auto& generated = std::get<GeneratedTest>(plan.source);
  Packer recipe;
  recipe(input::key_of(*generated.narrowing), plan.name, generated.seed.value_or(0), seed_for(plan),
         generated.style.key(), generated.later_tests, variant, key_of_validation(plan.settings.get()));
  for (const AnswerCondition* condition : answer_conditions(problem_, plan)) recipe(condition->quoted());
  if (prepared_.programs.reference && !answer_conditions(problem_, plan).empty())
    recipe(prepared_.programs.reference->key());
  return key_for(recipe.bytes());
}

TestData InputMaker::generated_input(const PlannedTest& plan, uint64_t attempt) const {
  const std::string key = key_for_variant(plan, fmt::format("attempt {}", attempt));
  std::string notice;
  std::optional<TestData> data = store_.find(kInputs, key, &notice);
  if (!data) {
    const Blob text = generate_valid(plan, attempt, notice);
    const bool runs_programs =
        !prepared_.programs.validators.empty() || !answer_conditions(problem_, plan).empty();
    data = text.size() >= kMinWorthCaching || runs_programs ? store_.remember(kInputs, key, text, notice)
                                                            : store_.keep(text);
  }
  if (!notice.empty()) evaluator_.notify(notice);
  return *data;
}

// Generates inputs from the description until one passes the validators and the conditions on its answer.
// `notice` receives a warning for the user, if there is one.
Blob InputMaker::generate_valid(const PlannedTest& plan, uint64_t attempt, std::string& notice) const {
  const auto& planned = std::get<GeneratedTest>(plan.source);
  const bool has_condition = !answer_conditions(problem_, plan).empty();
  const auto style_for =
      planned.style.generation >= 3 || has_condition ? varied_retry_style : plain_retry_style;
  uint64_t seed = input::combine(seed_for(plan), attempt);
  if (planned.seed && attempt == 0) seed = *planned.seed;
  // The longest valid input that has lost most of its cases, or that does not have the planned size.
  std::optional<Blob> second_best;
  for (uint64_t rejections = 0;; ++rejections) {
    const RecipeTrial trial =
        try_recipe(prepared_, plan, {style_for(planned.style, attempt, rejections, seed), seed});
    const bool is_resized = rejections > kRejectionsBeforeResizing;
    if (!trial.objection && !trial.lost_most_cases && !is_resized) return trial.input;
    if (!trial.objection && (!second_best || trial.input.size() > second_best->size()))
      second_best = trial.input;
    if (second_best && rejections >= kRejectionsBeforeResizing) break;
    if (rejections == kMaxRejections) {
      throw JudgeError(fmt::format("no valid input for {} was found in {} attempts; in the last attempt, {}",
                                   plan.name, rejections, trial.objection.value()));
    }
    seed = input::combine(seed, rejections);
  }
  const bool has_sizes = std::ranges::any_of(problem_.input->is_scaled, std::identity());
  if (has_sizes && attempt == 0 && planned.style.sizes == input::Style::Sizes::largest) {
    notice =
        fmt::format("{} rejects the largest inputs, so {} may be small; a 'generator' can make large ones",
                    has_condition ? "the condition on the answer" : "the validator", plan.name);
  }
  return *second_best;
}

InputMaker::ScriptedData InputMaker::generator_output(const PlannedTest& plan, bool use_cache) const {
  constexpr const char* kHasAnswer = "with an answer";
  // The seed is cut to 31 bits, because generators often read it into an int.
  const uint64_t seed = seed_for(plan) >> 33U;
  const ProblemProgram& generator =
      prepared_.programs.generators.at(std::get<ScriptedTest>(plan.source).generator.path).value();
  const std::string key = generator_run_key(generator, plan, seed);
  // The key of an answer includes the hash of its input, so that a random generator's answer is never paired
  // with the input of a different run.
  const auto answer_key = [&](const TestData& input) { return hash_of({key, input.digest().hash}); };
  std::string note;
  if (const std::optional<TestData> input = use_cache ? store_.find(kInputs, key, &note) : std::nullopt) {
    if (note != kHasAnswer) return {*input};
    if (const std::optional<TestData> answer = store_.find(kInputs, answer_key(*input)))
      return {*input, answer};
  }
  const GeneratorOutput output = run_generator(generator, plan, seed);
  if (!use_cache) return {store_.keep(output.input)};
  ScriptedData stored_output{store_.remember(kInputs, key, output.input, output.answer ? kHasAnswer : "")};
  if (output.answer)
    stored_output.answer = store_.remember(kInputs, answer_key(stored_output.input), *output.answer);
  return stored_output;
}

// Returns the validated input of a test that is stored in a file, written in the problem file, or printed by
// a generator program.
TestData InputMaker::provided_input(TestCase& test) const {
  const auto* stored = std::get_if<StoredTest>(&test.plan->source);
  const bool validated = !prepared_.programs.validators.empty();
  Blob bytes;
  if (stored != nullptr) {
    bytes = map_file(stored->input, input::kMaxInputSize);
    refuse_lfs_pointer(stored->input, bytes);
  } else if (const auto* written = std::get_if<WrittenTest>(&test.plan->source)) {
    bytes = written->input;
  } else {
    const ScriptedData output = generator_output(*test.plan, true);
    test.has_generated_answer = output.answer.has_value();
    if (output.answer) test.answer = *output.answer;
    if (!problem_.input && problem_.function() == nullptr && !validated) return output.input;
    bytes = output.input.blob();
  }
  const bool caches = bytes.size() >= kMinWorthCaching || validated;
  Packer recipe;
  recipe(test.plan->source.index(), problem_.conventions.tests_are_final, checksum_of("", bytes),
         key_of_extras(test));
  const std::string key = key_for(recipe.bytes() + key_of_validation(test.settings.get()));
  if (const std::optional<TestData> known = caches ? store_.find(kInputs, key) : std::nullopt) return *known;
  std::string text = stored != nullptr ? decode_unless_binary(bytes.text()) : bytes.text();
  if (stored != nullptr && !problem_.conventions.tests_are_final) text = with_final_newline(std::move(text));
  bytes = validated_input(test, std::move(text));
  return caches ? store_.remember(kInputs, key, bytes) : store_.keep(bytes);
}

// Checks an input against the description and the validators, and returns it with the spacing that the
// description prescribes.
Blob InputMaker::validated_input(const TestCase& test, std::string text) const {
  try {
    if (problem_.input)
      text = write(problem_.input->items, read(*problem_.input, text, input::Spacing::relaxed));
    if (!problem_.input && problem_.function() != nullptr) encode_literals(*problem_.function(), text);
  } catch (const input::InvalidInput& invalid) {
    reject_input(*test.plan, invalid.line, invalid.column,
                 fmt::format("{} does not fit the problem's '{}', at its line {}: {}", test.name,
                             problem_.input ? "input" : "function", invalid.line, invalid.what()));
  }
  const TestInput candidate = input_with(std::move(text), test.settings.get());
  if (const std::optional<std::string> error = prepared_.validation_error(candidate))
    reject_input(*test.plan, 1, 1, fmt::format("{} is not valid: {}", test.name, *error));
  return candidate.text;
}

// Throws UserError for an input that the user wrote or stored, and JudgeError for an input from a generator.
void InputMaker::reject_input(const PlannedTest& plan, int line, int column, const std::string& cause) const {
  if (const auto* stored = std::get_if<StoredTest>(&plan.source))
    throw UserError({stored->input, line, column}, cause);
  if (const auto* written = std::get_if<WrittenTest>(&plan.source))
    throw UserError(written->location_of(line, column), cause);
  const ProblemProgram& generator =
      prepared_.programs.generators.at(std::get<ScriptedTest>(plan.source).generator.path).value();
  throw JudgeError(fmt::format("from {}, {}", generator.title(), cause));
}

}  // namespace judge
