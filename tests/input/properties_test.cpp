#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "judge/input/describe.h"
#include "judge/input/generate.h"
#include "judge/input/read.h"
#include "judge/input/write.h"
#include "judge/problem/problem.h"
#include "tests/helpers/descriptions.h"
#include "tests/input/random_description.h"

namespace judge::test {
namespace {

void reads_back() {
  const std::string yaml = random_description();
  RC_LOG(yaml);
  const input::Description description = description_of(yaml);
  RC_ASSERT(!describe(description).empty());
  const auto seed = *rc::gen::arbitrary<uint64_t>();
  for (const size_t index : {0U, 1U, 5U, 9U, 14U, 18U, 20U, 21U, 22U, 23U}) {
    const input::Value value = draw(description, {}, planned_style(index, 24), seed + index);
    const std::string text = write(description.items, value);
    RC_ASSERT(validity(description, text) == "valid");
    const bool same = read(description, text) == value;
    RC_ASSERT(same);
  }
}

TEST(RandomDescriptions, GeneratedInputsValidateAndReadBackToTheSameValues) {
  EXPECT_TRUE(holds_for_random_cases(400, reads_back));
}

}  // namespace
}  // namespace judge::test
