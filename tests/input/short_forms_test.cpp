#include "judge/core/generate/generate.h"
#include "judge/core/input/read.h"
#include "judge/core/input/write.h"
#include "judge/statement/describe.h"
#include "tests/helpers/descriptions.h"
#include "tests/helpers/folder.h"
#include "tests/input/constructs.h"

namespace judge::test {
namespace {

TEST(RangeOfDecimals, ReadsEveryCountInTheRange) {
  const input::Description description = inline_description("x: real(-10, 10, 0..3)");
  for (const std::string number : {"0", "10", "-10.000", "1.5", "1.50", "-0.001"})
    EXPECT_EQ(validity(description, number + "\n"), "valid") << number;
  for (const std::string number : {"1.", ".5", "1.2345", "-0", "-0.0", "01", "1.2.3", "-", "1e1"})
    EXPECT_THAT(validity(description, number + "\n"), HasSubstr("a number with 0 to 3 decimals")) << number;
  EXPECT_THAT(validity(description, "10.01\n"), HasSubstr("above its maximum"));
  EXPECT_THAT(validity(inline_description("x: real(0, 1, 0..15)"), repeated("9", 60) + "\n"),
              HasSubstr("above its maximum"));
  EXPECT_THAT(validity(inline_description("x: real(0, 9, 1..3)"), "5\n"), HasSubstr("1 to 3 decimals"));
  EXPECT_THAT(error_of([] { inline_description("x: real(0, 9, 3..1)"); }), HasSubstr("from 3 to 15"));
}

TEST(RangeOfDecimals, WritesNoMoreZerosThanItMust) {
  const input::Description description =
      inline_description("a: list(4, real(-100, 100, 0..3)); b: list(2, real(0, 100, 1..3))");
  EXPECT_EQ(write(description.items, read(description, "100.00 0.000 -0.50 1.025\n100.000 0.120\n")),
            "100 0 -0.5 1.025\n100.0 0.12\n");
  EXPECT_THAT(describe(description), HasSubstr("with 0 to 3 decimals"));
}

TEST(ShortForms, GenerateWhatTheLongFormsDo) {
  const input::Description brief =
      inline_description(R"(n: int(1, 9); perm(n); grid(n, 4, ".#"); tree(n); string(perm(5)))");
  const input::Description full = inline_description(
      R"(n: int(1, 9); p: shuffle(1..n); g: grid(n, 4, char(".#")); t: tree(n); s: string(shuffle(1..5)))");
  for (uint64_t seed = 0; seed < 20; ++seed)
    EXPECT_EQ(generate(brief, {}, {}, seed), generate(full, {}, {}, seed));
  EXPECT_THAT(validity(inline_description("perm(2, index=i, where=it != i)"), "1 2\n"), HasSubstr("perm1"));
}

TEST(ShortForms, GeneratedNamesAvoidTheUsersNames) {
  const input::Description description = inline_description("int(1, 2), int(1, 2); int2: int(1, 2)");
  EXPECT_EQ(description.names.at(0).text, "int1");
  EXPECT_EQ(description.names.at(1).text, "int3");
}

TEST(DescriptionAsText, EqualsTheList) {
  const std::string key = description_of("[n: 'int(1, 9)', s: 'string(n, \".#\")']").key;
  EXPECT_EQ(description_of("'n: int(1, 9); s: string(n, \".#\")'").key, key);
  EXPECT_EQ(description_of("|\n  # It's short.\n  n: int(1, 9)  # a guess\n\n  s: string(n, \".#\")\n").key,
            key);
}

TEST(DescriptionAsText, ErrorsHaveTheirLineAndColumn) {
  const auto error_in = [](const std::string& yaml) { return error_of([&] { description_of(yaml); }); };
  EXPECT_THAT(error_in("'n: int(1, m)'"), StartsWith("p.yaml:1:12: unknown name"));
  EXPECT_THAT(error_in("|\n  n: int(1, 9)\n  # note\n  k: int(1, m)\n"),
              StartsWith("p.yaml:4:13: unknown name"));
  EXPECT_THAT(error_in("|\n  n: int(1, 9)\n  k: int(1,\n     m)\n"), StartsWith("p.yaml:4:6: unknown name"));
  EXPECT_THAT(error_in("|\n  n: int(1, 9)\n  }\n"), StartsWith("p.yaml:3:3: this '}'"));
  EXPECT_THAT(error_in("'" + repeated("int(1, 2);", 7000) + "'"), HasSubstr("longer than 65536 bytes"));
}

}  // namespace
}  // namespace judge::test
