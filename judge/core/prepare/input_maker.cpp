#include "judge/core/prepare/input_maker.h"

#include <fmt/core.h>

#include "judge/core/generate/generate.h"
#include "judge/core/input/read.h"
#include "judge/core/input/write.h"
#include "judge/core/prepare/generator_run.h"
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
  TestInput given{.text = std::move(text), .settings = settings};
  if (settings == nullptr) return given;
  for (const auto& [name, file] : settings->files) given.files[name] = map_file(file, input::kMaxInputSize);
  return given;
}

TestInput input_for(const Problem& problem, Blob text) {
  TestInput given = input_with(std::move(text), problem.settings.get());
  given.arguments = arguments_for(problem, given.text);
  return given;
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

// The judge's own code makes and checks an input, so a key holds for one build of that.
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
  test.input =
      std::holds_alternative<GeneratedTest>(test.plan->source) ? generated(*test.plan, attempt) : given(test);
  hold_to_constraints(test);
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

void InputMaker::hold_to_constraints(const TestCase& test) const {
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
      refuse(*test.plan, invalid.line, invalid.column, cause);
    }
    if (caches) store_.remember(kInputs, key, "");
  }
}

// Through a one-way hash, so that whoever sees one test and works out its seed learns nothing of the others.
uint64_t InputMaker::seed_for(const PlannedTest& plan) const {
  const std::string name = problem_.seed.empty() ? plan.name : hash_of({problem_.seed, plan.name});
  return input::combine(seed_, input::hash_text(name));
}

TestData InputMaker::generated(const PlannedTest& plan, uint64_t attempt) const {
  const auto& [narrowing, style, own_seed] = std::get<GeneratedTest>(plan.source);
  const std::string key = key_for(Packer()(std::string("generated"), input::key_of(*narrowing), plan.name,
                                           own_seed.value_or(0), seed_for(plan), attempt, style.key())
                                      .bytes() +
                                  key_of_validation(plan.settings.get()));
  std::string notice;
  std::optional<TestData> data = store_.find(kInputs, key, &notice);
  if (!data) {
    const Blob text = generate_valid(plan, attempt, notice);
    const bool caches = text.size() >= kMinWorthCaching || !prepared_.programs.validators.empty();
    data = caches ? store_.remember(kInputs, key, text, notice) : store_.keep(text);
  }
  if (!notice.empty()) evaluator_.notify(notice);
  return *data;
}

std::string InputMaker::generate_valid(const PlannedTest& plan, uint64_t attempt, std::string& notice) const {
  constexpr uint64_t kMaxObjections = 200;
  constexpr uint64_t kObjectionsToASize = 10;
  const auto& planned = std::get<GeneratedTest>(plan.source);
  uint64_t seed = input::combine(seed_for(plan), attempt);
  if (planned.seed && attempt == 0) seed = *planned.seed;
  for (uint64_t objections = 0;; ++objections) {
    // The planned style is given up step by step: first its values, then its sizes.
    input::Style style = planned.style;
    if (attempt + objections > 0) {
      style.values = input::Style::Values::uniform;
      style.choices.clear();
    }
    if (attempt > 1)
      style = {.values = style.values,
               .reach = std::min(input::kFullReach, style.reach * static_cast<int>(attempt))};
    if (objections > kObjectionsToASize) style = {.reach = static_cast<int>(seed % input::kFullReach)};
    style.generation = planned.style.generation;
    std::string text = generate(*problem_.input, *planned.narrowing, style, seed);
    const auto objection = prepared_.programs.validators.empty()
                               ? std::nullopt
                               : prepared_.validation_error({.text = text, .settings = plan.settings.get()});
    if (!objection && objections > kObjectionsToASize && attempt == 0 &&
        planned.style.sizes == input::Style::Sizes::largest) {
      notice = fmt::format(
          "the validator rejects the largest inputs, so {} may be small; a 'generator' can make large ones",
          plan.name);
    }
    if (!objection) return text;
    if (objections == kMaxObjections) {
      throw JudgeError(fmt::format("no input for {} was found in {} attempts; of the last, {}", plan.name,
                                   objections, *objection));
    }
    seed = input::combine(seed, objections);
  }
}

InputMaker::Scripted InputMaker::generator_output(const PlannedTest& plan, bool use_cache) const {
  constexpr const char* kHasAnswer = "with an answer";
  // Generators often read their seed into an int.
  const uint64_t seed = seed_for(plan) >> 33U;
  const ProblemProgram& generator =
      prepared_.programs.generators.at(std::get<ScriptedTest>(plan.source).generator.path).value();
  const std::string key = generator_run_key(generator, plan, seed);
  // An answer is found by its input, so that one of a random generator is never paired with another input.
  const auto answer_key = [&](const TestData& input) { return hash_of({key, input.digest().hash}); };
  std::string note;
  if (const std::optional<TestData> input = use_cache ? store_.find(kInputs, key, &note) : std::nullopt) {
    if (note != kHasAnswer) return {*input};
    if (const std::optional<TestData> answer = store_.find(kInputs, answer_key(*input)))
      return {*input, answer};
  }
  const GeneratorOutput output = run_generator(generator, plan, seed);
  if (!use_cache) return {store_.keep(output.input)};
  Scripted made{store_.remember(kInputs, key, output.input, output.answer ? kHasAnswer : "")};
  if (output.answer) made.answer = store_.remember(kInputs, answer_key(made.input), *output.answer);
  return made;
}

TestData InputMaker::given(TestCase& test) const {
  const auto* stored = std::get_if<StoredTest>(&test.plan->source);
  const bool validated = !prepared_.programs.validators.empty();
  Blob bytes;
  if (stored != nullptr) {
    bytes = map_file(stored->input, input::kMaxInputSize);
    refuse_lfs_pointer(stored->input, bytes);
  } else if (const auto* written = std::get_if<WrittenTest>(&test.plan->source)) {
    bytes = written->input;
  } else {
    const Scripted output = generator_output(*test.plan, true);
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
  bytes = checked(test, std::move(text));
  return caches ? store_.remember(kInputs, key, bytes) : store_.keep(bytes);
}

// With the spacing that the description has.
Blob InputMaker::checked(const TestCase& test, std::string text) const {
  try {
    if (problem_.input)
      text = write(problem_.input->items, read(*problem_.input, text, input::Spacing::relaxed));
    if (!problem_.input && problem_.function() != nullptr) encode_literals(*problem_.function(), text);
  } catch (const input::InvalidInput& invalid) {
    refuse(*test.plan, invalid.line, invalid.column,
           fmt::format("{} does not fit the problem's '{}', at its line {}: {}", test.name,
                       problem_.input ? "input" : "function", invalid.line, invalid.what()));
  }
  const TestInput given = input_with(std::move(text), test.settings.get());
  if (const std::optional<std::string> objection = prepared_.validation_error(given))
    refuse(*test.plan, 1, 1, fmt::format("{} is not valid: {}", test.name, *objection));
  return given.text;
}

// Blames the user for an input that was written by hand, and the generator for one that was not.
void InputMaker::refuse(const PlannedTest& plan, int line, int column, const std::string& cause) const {
  if (const auto* stored = std::get_if<StoredTest>(&plan.source))
    throw UserError({stored->input, line, column}, cause);
  if (const auto* written = std::get_if<WrittenTest>(&plan.source))
    throw UserError(written->place_of(line, column), cause);
  const ProblemProgram& generator =
      prepared_.programs.generators.at(std::get<ScriptedTest>(plan.source).generator.path).value();
  throw JudgeError(fmt::format("from {}, {}", generator.title(), cause));
}

}  // namespace judge
