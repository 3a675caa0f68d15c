#include "judge/core/support/yaml.h"

#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

std::string error_in(std::string_view text) {
  return error_of([&] { parse_yaml(text, "f"); });
}

TEST(Yaml, ScalarsStayAsTyped) {
  const Yaml root =
      parse_yaml("a: [no, 010, 1.10, null, ~, Null, 0x1F]\nempty:\nnull: 1\nlast: |+\n  x\n\n", "f");
  EXPECT_THAT(root.at("a").texts(), ElementsAre("no", "010", "1.10", "null", "~", "Null", "0x1F"));
  EXPECT_EQ(root.at("empty").text(), "");
  EXPECT_EQ(root.at("null").text(), "1");
  EXPECT_EQ(root.at("last").text(), "x\n\n");
}

TEST(Yaml, CrlfAndByteOrderMarkChangeNothing) {
  const Yaml root = parse_yaml("\xEF\xBB\xBF---\r\nk: |\r\n  1\r\n  2\r\nz: null\r\n---\r\n", "f");
  EXPECT_EQ(root.at("k").text(), "1\n2\n");
  EXPECT_EQ(root.at("z").text(), "null");
  EXPECT_EQ(root.at("z").where.text(), "f:5:4");
}

TEST(Yaml, ErrorsHaveAPlace) {
  EXPECT_EQ(error_in("a: 1\nb: 2\na: 3"), "f:3:1: duplicate key 'a'; it first appears on line 1");
  EXPECT_THAT(error_in("a: !x 1"), StartsWith("f:1:4: YAML tags"));
  EXPECT_THAT(error_in("a: ! x"), StartsWith("f:1:4: YAML tags"));
  EXPECT_THAT(error_in("a: [1, 2\nb: 3"), AllOf(StartsWith("f:2:"), HasSubstr("not valid YAML")));
  EXPECT_THAT(error_in("a:\xC2\xA0x\nb: 1"), HasSubstr("non-breaking spaces"));
  EXPECT_THAT(error_in("```yaml\na: 1\n```"), HasSubstr("Markdown fence"));
  EXPECT_THAT(error_in("a:\n\t- 1"), HasSubstr("not tabs"));
  EXPECT_EQ(error_in("a: 1\nb: \"x\nc: 2\n"), "f:2:4: this quote is never closed");
  EXPECT_THAT(error_in("a: 1\nb: caf\xE9"), StartsWith("f:2:7: this is not UTF-8"));
  EXPECT_THAT(error_in("a: 1\n---\nb: 2"), StartsWith("f:3:1: a second YAML document"));
}

TEST(Yaml, AliasesWorkButExpansionAndNestingAreBounded) {
  EXPECT_THAT(parse_yaml("a: &x [1, 2]\nb: *x", "f").at("b").texts(), ElementsAre("1", "2"));
  std::string laughs = "k0: &a0 [x, x, x, x]\n";
  for (int i = 1; i < 30; ++i) {
    laughs += "k" + std::to_string(i) + ": &a" + std::to_string(i) + " [" +
              repeated("*a" + std::to_string(i - 1) + ", ", 4) + "x]\n";
  }
  EXPECT_THAT(error_in(laughs), HasSubstr("with aliases expanded"));
  EXPECT_THAT(error_in("a: &x [*x]"), HasSubstr("inside its own anchor"));
  EXPECT_THAT(error_in(repeated("[", 5000) + repeated("]", 5000)), HasSubstr("levels deep"));
}

}  // namespace
}  // namespace judge::test
