#include "judge/core/input/parsers.h"

#include "judge/statement/describe.h"
#include "tests/helpers/descriptions.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

std::string described(const std::string& text) {
  return describe(input::compile(input::parse_inline({text, {"i", 1, 1}})));
}

TEST(InlineSyntax, SaysWhatYamlSays) {
  EXPECT_EQ(described(R"(t: int(1, 9), k: int(1, t); repeat t, index: i, distinct: [n, s], sum n * 2: 50 {
                           n: int(1, i), s: string(n, ";,{:"); require n != 2 }
                         repeat eof, until: "0 0" { one_of {a: const(1)} {b: const(2); c: int(1, 2)} };)"),
            describe(description_of(R"(
- {t: 'int(1, 9)', k: 'int(1, t)'}
- repeat: t
  index: i
  distinct: [n, s]
  sum: {n * 2: 50}
  each: [{n: 'int(1, i)', s: 'string(n, ";,{:")'}, require: n != 2]
- repeat: eof
  until: 0 0
  each: [one_of: [a: const(1), [b: const(2), c: 'int(1, 2)']]])")));
}

TEST(InlineSyntax, ErrorsHaveAColumn) {
  for (const auto& [text, start] : std::vector<std::pair<std::string, std::string>>{
           {"", "i:1:1: expected a line"},
           {"n int(1, 9)", "i:1:1: expected 'name: type'"},
           {"n: int(1, 9; m: int(1, 9)", "i:1:4: the brackets"},
           {"n: int(1, 9) m: int(1, 9)", "i:1:15: expected ',' between"},
           {"repeat 2 { x: int(1, 2)", "i:1:24: expected '}'"},
           {"x: int(1, 2) }", "i:1:14: this '}'"},
           {repeated("repeat 1 {", 99), "i:1:171: blocks are nested"}}) {
    EXPECT_THAT(error_of([&input = text] { described(input); }), StartsWith(start));
  }
}

}  // namespace
}  // namespace judge::test
