#include "judge/core/evaluator/compare.h"
#include "judge/core/evaluator/excerpt.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

using Mode = Comparison::Mode;

std::string said(std::string_view answer, std::string_view output, const Comparison& comparison = {}) {
  const std::optional<Difference> difference = compare(answer, output, comparison);
  return difference ? difference->message : "equal";
}

TEST(Compare, TokensIgnoreSpacing) {
  for (const char* output : {"1 2\n3\n", "1 2\r\n3\r\n", "\xEF\xBB\xBF 1\t2 3", "1 2 \n3\n\n\n"})
    EXPECT_EQ(said("1 2\n3\n", output), "equal");
  EXPECT_EQ(said("", " \n"), "equal");
}

TEST(Compare, HasTheRulesOfTheIcpcValidator) {
  EXPECT_EQ(said("Yes [", "yES [", {.ignore_case = true}), "equal");
  EXPECT_NE(said("[", "{", {.ignore_case = true}), "equal");
  EXPECT_EQ(said("1000.3", "1000.4", {.absolute_tolerance = 0.1}), "equal");
  EXPECT_NE(said("1000", "1001", {.absolute_tolerance = 0.1}), "equal");
  EXPECT_EQ(said("1000", "1100", {.relative_tolerance = 0.1}), "equal");
  EXPECT_NE(said("0", "0.001", {.relative_tolerance = 0.1}), "equal");
  EXPECT_EQ(said("a 1\n", "A 1.01\n", {.mode = Mode::spaced, .tolerance = 0.1, .ignore_case = true}),
            "equal");
  EXPECT_THAT(said("a 1\n", "a  1\n", {Mode::spaced}),
              HasSubstr("expected the whitespace ' ' before '1', found '  '"));
  EXPECT_THAT(said("a\n", "a", {Mode::spaced}), HasSubstr("before the end"));
}

TEST(Compare, NumbersBeyondADoubleAreNumbers) {
  for (const char* tiny : {"8.7e-603", "-1E-99999", "0.1e-400"})
    EXPECT_EQ(said("0.000", tiny, {.tolerance = 1e-6}), "equal");
  EXPECT_EQ(said("1e400", "1.0000001e+400", {.tolerance = 1e-6}), "equal");
  EXPECT_THAT(said("1e-603", "2e-603", {.relative_tolerance = 0.1}), HasSubstr("the tolerance is"));
  EXPECT_THAT(said("1", "1e99999", {.tolerance = 1e-6}), HasSubstr("not a decimal number"));
}

TEST(Compare, NamesTheFirstDifference) {
  EXPECT_EQ(said("1\n2 3 4\n", "1\n2 9 8\n"), "line 2, token 2: expected '3', found '9'");
  EXPECT_EQ(said("1\n2\n", "1\n"), "line 2, token 1: expected '2', but the output ends");
  EXPECT_EQ(said("1\n", ""), "line 1, token 1: expected '1', but the output is empty");
  EXPECT_EQ(said("1\n", "1 0\n"), "line 1, token 2: expected the end of the output, found '0'");
  EXPECT_EQ(said("1", "1.0"), "line 1, token 1: expected '1', found '1.0'");
  EXPECT_EQ(said("1", std::string("1\0", 2)), "line 1, token 1: expected '1', found '1\\x00'");
  EXPECT_THAT(said(repeated("a", 500) + "x", repeated("a", 500) + "y"),
              AllOf(HasSubstr("ax'"), HasSubstr("at character 501")));
}

TEST(Compare, SaysWhenOnlyWhitespaceOrCaseDiffers) {
  EXPECT_THAT(said("1 2", "12"), HasSubstr("only whitespace differs"));
  EXPECT_THAT(said("YES", "Yes"), HasSubstr("only upper and lower case differ"));
  EXPECT_THAT(said("YES 1", "Yes 2"), Not(HasSubstr("only")));
}

TEST(Compare, ToleranceIsAbsoluteOrRelative) {
  const Comparison close{.tolerance = 1e-6};
  for (const auto& [answer, output] : {std::pair{"0", "-0"},
                                       {"0", "0.000001"},
                                       {"0.3", "0.300001"},
                                       {"1e9", "1000000999"},
                                       {"0.5", "+.5"},
                                       {"NO 1", "NO 1.0"}}) {
    EXPECT_EQ(said(answer, output, close), "equal") << answer << " " << output;
  }
  for (const char* output :
       {"16.0001", "nan", "-nan", "inf", "infinity", "0x10", "1e999", "16,0", "16.0x", "+-16"}) {
    EXPECT_NE(said("16", output, close), "equal") << output;
  }
  EXPECT_NE(said("1e308", "inf", {.tolerance = 10}), "equal");
}

TEST(Compare, LinesTextAndExactAreEverStricter) {
  EXPECT_EQ(said("1 2\n3\n", "1  2 \r\n3\n\n", {Mode::lines}), "equal");
  EXPECT_THAT(said("1 2\n3\n", "1 2 3\n", {Mode::lines}),
              StartsWith("line 1, token 3: '3' belongs on line 2"));
  EXPECT_EQ(said("a b\nc\n", "a b\r\nc", {Mode::text}), "equal");
  EXPECT_THAT(said("a b\n", "a b \n", {Mode::text}),
              StartsWith("line 1, column 4: expected a line break, found ' '"));
  EXPECT_NE(said("\n", "", {Mode::text}), "equal");
  EXPECT_NE(said("a\n", "a", {Mode::exact}), "equal");
  EXPECT_NE(said("a\n", "a\r\n", {Mode::exact}), "equal");
}

TEST(Compare, MappedTextsAreReadToTheirEndsAndCanBeReadAgain) {
  const Folder folder;
  const size_t lines = Blob::kChunkSize;
  const auto mapped = [&](const char* name, const std::string& text) {
    return map_file(folder.write(name, text), gib(1));
  };
  const Blob answer = mapped("answer", repeated("1 2\n", lines) + "3\n");
  ASSERT_TRUE(answer.is_mapped());
  for (const Mode mode : {Mode::tokens, Mode::lines, Mode::text}) {
    EXPECT_FALSE(compare(answer, mapped("same", answer.text()), {mode}));
    EXPECT_FALSE(compare(answer, mapped("crlf", repeated("1 2\r\n", lines) + "3"), {mode}));
    EXPECT_THAT(compare(answer, mapped("wrong", repeated("1 2\n", lines) + "33\n"), {mode}).value().message,
                StartsWith("line " + std::to_string(lines + 1) + ","));
  }
}

TEST(Excerpt, IsCutAroundTheDifference) {
  const std::string text =
      "1\n2\n3\n" + repeated("x ", 5000) + "HERE " + repeated("y ", 5000) + "\n5\n6\n7\n";
  const Excerpt excerpt = excerpt_around(text, text.find("HERE"));
  EXPECT_THAT(excerpt.lines,
              ElementsAre("2", "3", AllOf(StartsWith("..."), HasSubstr("x HERE y")), "5", "6"));
  EXPECT_LT(excerpt.lines[2].size(), 110U);
  EXPECT_EQ(excerpt.marked_line, 4U);
  EXPECT_EQ(excerpt.total_lines, 7U);
}

}  // namespace
}  // namespace judge::test
