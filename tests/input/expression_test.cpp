#include "judge/core/input/parsers.h"
#include "tests/helpers/descriptions.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

std::string value_of(const std::string& text) {
  std::vector<input::Name> names;
  std::string result;
  const std::string error = error_of([&] {
    result = std::to_string(evaluate_number(parse_number({text, {"e", 1, 1}}, input::Scope(names)), {}));
  });
  return result.empty() ? error : result;
}

TEST(Expression, FollowsThePrecedenceRules) {
  const std::vector<std::pair<std::string, std::string>> cases{{"2^3^2", "512"},
                                                               {"-2^2", "-4"},
                                                               {"-7 / 2", "-4"},
                                                               {"-7 % 3", "2"},
                                                               {"7 % -3", "-2"},
                                                               {"1 + 2 * 3 - 4", "3"},
                                                               {"2e5", "200000"},
                                                               {"1.5e3", "1500"},
                                                               {"not 1 == 2 and 0 or 1", "1"},
                                                               {"not 0 and 0", "0"},
                                                               {"1 < 3 < 2", "0"},
                                                               {"min(3, 1, 2) + max(1, abs(-5))", "6"},
                                                               {"2^63 - 1", "9223372036854775807"},
                                                               {"-2^63", "-9223372036854775808"},
                                                               {"(-1)^(10^18 + 1)", "-1"},
                                                               {"0.5 < 0.75", "1"}};
  for (const auto& [text, value] : cases) EXPECT_EQ(value_of(text), value) << text;
}

TEST(Expression, IsChecked) {
  EXPECT_EQ(value_of("1 + 2^63"), "e:1:1: 1 + 2^63 does not fit in 64 bits");
  EXPECT_EQ(value_of("1 + 9^9^9"), "e:1:5: 9^9^9 is too large");
  EXPECT_EQ(value_of("1 / (2 - 2)"), "e:1:1: 1 / (2 - 2) divides by zero");
  EXPECT_EQ(value_of("1 + \"a\""), "e:1:5: \"a\" is text, where a number is needed");
  EXPECT_EQ(value_of("1.5"), "e:1:1: 1.5 is not a whole number");
  EXPECT_THAT(value_of(repeated("(", 400) + "1" + repeated(")", 400)), HasSubstr("nested more than"));
  EXPECT_THAT(value_of(repeated("-", 5000) + "1"), HasSubstr("longer than the limit"));
}

TEST(Expression, SeesListsAndStrings) {
  const auto description = description_of(R"(
- a: list(3, int(0, 9))
  s: string(int(1, 5), "a-z")
- require: sum(a) == 6 and a[1] == min(a) and count(s, "a") == len(s) - 1 and s != "ab" and s[1] == "a")");
  EXPECT_EQ(validity(description, "1 2 3 aab\n"), "valid");
  for (const char* text : {"1 2 4 aab\n", "2 1 3 aab\n", "1 2 3 abb\n", "1 2 3 ab\n", "1 2 3 baa\n"}) {
    EXPECT_THAT(validity(description, text), StartsWith("1:1: this breaks 'require: sum(a)")) << text;
  }
}

}  // namespace
}  // namespace judge::test
