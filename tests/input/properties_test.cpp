#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "judge/core/generate/generate.h"
#include "judge/core/input/read.h"
#include "judge/core/input/write.h"
#include "judge/core/problem/problem.h"
#include "judge/search/shrink/shrink.h"
#include "judge/statement/describe.h"
#include "tests/helpers/descriptions.h"
#include "tests/input/constructs.h"
#include "tests/input/random_description.h"

namespace judge::test {
namespace {

input::Style small_style(uint64_t seed) { return {.growth = 4, .generation = seed % 2 == 0 ? 1 : 2}; }

void reads_back() {
  const std::string yaml = random_description();
  RC_LOG(yaml);
  const input::Description description = description_of(yaml);
  RC_ASSERT(!describe(description).empty());
  input::Random random(*rc::gen::arbitrary<uint64_t>());
  std::vector<input::Style> styles;
  for (const size_t index : {0U, 1U, 5U, 9U, 14U, 18U, 20U, 21U, 22U, 23U}) {
    styles.push_back(input::planned_style(index, 24, 1));
  }
  for (int i = 0; i < 3; ++i) styles.push_back(input::planned_style(random.below(48), 48, 2 + i % 2));
  styles.push_back(with_random_options(random));
  for (const input::Style& style : styles) {
    const std::string text = generate(description, {}, style, random.next());
    RC_ASSERT(validity(description, text) == "valid");
    const bool same = write(description.items, read(description, text)) == text;
    RC_ASSERT(same);
  }
}

TEST(RandomDescriptions, GeneratedInputsValidateAndAreWrittenBackToTheSameText) {
  EXPECT_TRUE(holds_for_random_cases(400, reads_back));
}

// The failure is arbitrary: it goes by a hash of the text, so the shrinker is led down every kind of step.
void shrinks_through_valid_inputs() {
  const std::string yaml = random_description();
  RC_LOG(yaml);
  const input::Description description = description_of(yaml);
  const auto seed = *rc::gen::arbitrary<uint64_t>();
  const std::string start = generate(description, {}, small_style(seed), seed);
  std::set<std::string> asked;
  input::ShrinkState best(description, start, [&](const std::string& text) {
    RC_ASSERT(validity(description, text) == "valid");
    RC_ASSERT(asked.insert(text).second);
    if (asked.size() > 150) return input::CandidateResult::stop;
    return input::combine(seed, input::hash_text(text)) % 5 == 0 ? input::CandidateResult::fails
                                                                 : input::CandidateResult::passes;
  });
  shrink(best);
  RC_ASSERT(best.text() == start || asked.contains(best.text()));
}

void shrinks_all_the_way() {
  const std::string yaml = random_description();
  RC_LOG(yaml);
  const input::Description description = description_of(yaml);
  const auto seed = *rc::gen::arbitrary<uint64_t>();
  input::ShrinkState best(description, generate(description, {}, small_style(seed), seed),
                          [](const std::string& /*text*/) { return input::CandidateResult::fails; });
  shrink(best);
  RC_ASSERT(read(description, best.text())[0].number() == 1);
}

TEST(RandomDescriptions, EveryShrinkStepIsValid) {
  EXPECT_TRUE(holds_for_random_cases(150, shrinks_through_valid_inputs));
}

TEST(RandomDescriptions, WhenEverythingFailsTheFirstSizeShrinksToItsLeast) {
  EXPECT_TRUE(holds_for_random_cases(150, shrinks_all_the_way));
}

}  // namespace
}  // namespace judge::test
