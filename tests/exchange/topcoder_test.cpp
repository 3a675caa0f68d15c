#include <fmt/core.h>

#include "judge/core/formats/load.h"
#include "judge/core/support/text.h"
#include "judge/exchange/topcoder.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

constexpr std::string_view kStatement = R"(TopCoder problem "Shelves" used in a practice round
Problem Statement
~~~~
You have shelves. Returns: nothing; the cost is 2*n at $1 each.

Definition
~~~~
Class:Shelves
Method:tidy
Parameters:String[], long, double, char
Returns:String[]
Method signature:String[] tidy(String[] rows, long weight, double tilt, char mark)
(be sure your method is public)
Limits
Time limit (s):1.500
Memory limit (MB):64
Notes
-
Nothing falls.
Constraints
-rows will contain between 0 and 50 elements.
- tilt is
small.
Examples
0)
~~~~
{"a~b", "",
 "say \"hi\" \\"}
-9000000000
1.0E-9
'\''
Returns: 
{"a b",
 "it's "so", \o/" }
First:
1) look, and
2) tidy.
1)
~~~~
{}
0
-0.5
','
Returns: { }

Problem url:http://example.org/shelves
Writer:somebody
)";

std::string statement(std::string_view space = "\xC2\xA0") { return replace_all(kStatement, "~", space); }

TEST(TopCoder, ReadsEveryPartOfAStatement) {
  const TopCoderProblem problem = parse_topcoder(statement(), "s.txt");
  EXPECT_EQ(problem.statement, "You have shelves. Returns: nothing; the cost is 2*n at $1 each.\n");
  EXPECT_EQ(problem.sections.at(0).second, "- Nothing falls.\n");
  EXPECT_EQ(problem.sections.at(1).second,
            "- rows will contain between 0 and 50 elements.\n- tilt is\n  small.\n");
  EXPECT_EQ(problem.limits.time, std::chrono::milliseconds(1500));
  EXPECT_EQ(problem.limits.memory, mib(64));
  EXPECT_EQ(problem.signature.parameters.at(1).name + problem.signature.parameters.at(1).type.name(),
            "weightlong");
  ASSERT_EQ(problem.examples.size(), 2U);
  EXPECT_THAT(problem.examples[0].arguments,
              ElementsAre(Literal{"a b", "", "say \"hi\" \\"}, Literal{"-9000000000"}, Literal{"1.0E-9"},
                          Literal{"'"}));
  EXPECT_THAT(problem.examples[0].result, ElementsAre("a b", "it's \"so\", \\o/"));
  EXPECT_EQ(problem.examples[0].commentary, "First:\n1) look, and\n2) tidy.\n");
  EXPECT_EQ(problem.examples[1].commentary, "");
  EXPECT_THAT(problem.credits, AllOf(StartsWith("TopCoder problem"), HasSubstr("Writer:somebody")));
}

TEST(TopCoder, GivesTheSameProblemHoweverTheTextWasSaved) {
  const Folder folder;
  int number = 0;
  const auto imported = [&](const std::string& text) {
    return folder.read(
        import_topcoder(folder.write("s.txt", text), folder.path() / std::to_string(++number)));
  };
  const std::string usual = imported(statement());
  EXPECT_EQ(imported("\xEF\xBB\xBF" + replace_all(statement(), "\n", "\r\n")), usual);
  EXPECT_EQ(imported(statement("\xA0")), usual);
  EXPECT_EQ(imported(replace_all(replace_all(statement(" "), "Class:", "Class:\t"), "Method:", "Method:\n")),
            usual);
  EXPECT_EQ(
      imported(replace_all(replace_all(statement(), "String[]", "vector <string>"), "long", "long long")),
      usual);

  const Problem problem = load_problem(folder.path() / "1");
  EXPECT_THAT(problem.statement.text, HasSubstr("2\\*n at \\$1 each"));
  EXPECT_EQ(encode_literals(*problem.function(), std::get<WrittenTest>(problem.tests.at(0).source).input),
            "3\n3\na b0\n10\nsay \"hi\" \\-9000000000\n1.0E-9\n1\n'");
  EXPECT_EQ(std::get<WrittenTest>(problem.tests.at(1).source).output, "");
  EXPECT_THAT(error_of([&] { import_topcoder(folder.path() / "s.txt", folder.path() / "1"); }),
              HasSubstr("exists already"));
}

TEST(TopCoder, SaysWhereAStatementIsWrong) {
  const auto error_with = [](std::string_view from, std::string_view to) {
    return error_of([&] { parse_topcoder(replace_all(statement(), from, to), "s.txt"); });
  };
  EXPECT_EQ(error_with("-9000000000", "many"), "s.txt:29: expected a long for weight, found 'many'");
  EXPECT_THAT(error_with("double, char", "boolean, char"),
              StartsWith("s.txt:10: the type 'boolean' is not supported"));
  EXPECT_THAT(error_with(", char mark", ""), HasSubstr("4 parameters, but the signature has 3"));
  EXPECT_THAT(error_with("\n1)\n", "\n"), HasSubstr("is the line '1)' missing?"));
  EXPECT_THAT(error_with("Class:", "Glass:"), HasSubstr("not a TopCoder statement"));
}

TEST(TopCoder, TellsExamplesFromNumberedCommentary) {
  const auto parsed = [](std::string_view type, std::string_view examples) {
    return parse_topcoder(fmt::format("Class:A\nMethod:f\nParameters:int, int\nReturns:{0}\n"
                                      "Method signature:{0} f(int a, int b)\nExamples\n{1}",
                                      type, examples),
                          "s.txt");
  };
  const TopCoderProblem problem =
      parsed("int", "0) 3 4 Returns: 2\n1) 1\n2) 2\n1) 4 5 Returns: 5\n2)\n1\n1\nReturns: 7\n");
  ASSERT_EQ(problem.examples.size(), 3U);
  EXPECT_EQ(problem.examples[0].commentary, "1) 1\n2) 2\n");
  EXPECT_THAT(problem.examples[1].result, ElementsAre("5"));

  const auto error_with = [&](std::string_view type, std::string_view examples) {
    return error_of([&] { parsed(type, examples); });
  };
  EXPECT_THAT(error_with("int", "0) 3 4 Returns: 2\n1) 4 x Returns: 5\n"),
              StartsWith("s.txt:8: expected an int for b"));
  EXPECT_THAT(error_with("int", "0) 3 4 Returns: 2\n2) 4 5 Returns: 5\n"),
              HasSubstr("is the line '1)' missing?"));
  EXPECT_THAT(error_with("int", "0) 3 4 Returns: 1,000\n"), HasSubstr("not clear where this result ends"));
  EXPECT_THAT(error_with("String", "0) 3 4 Returns: \"a\" and \"b\" are fine\n"),
              HasSubstr("not clear where this result ends"));
}

}  // namespace
}  // namespace judge::test
