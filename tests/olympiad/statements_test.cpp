// Statements as they are handed out and exported.

#include "judge/core/support/text.h"
#include "tests/packages/packaging.h"

namespace judge::test {
namespace {

class Handout : public Packaging {
 protected:
  Handout() {
    put("echo.py", "print(input())");
    put("dot.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="5"/></svg>)");
    put("problem.yaml",
        "title: 'Echo & 100% \\input{x}'\n"
        "statement: \"Repeat $n$, Привет.\\n\\n![A dot](dot.svg)\\n\\n## Output\\n\\nPrint it.\"\n"
        "input: [n: 'int(1, 10^5)']\nexamples: [{input: 777}]\nreference: echo.py\ntests:\n"
        "  - {group: small, points: 30, count: 2, constraints: {n: 1..10}}\n"
        "  - {group: large, points: 70, count: 2, with: {n: 1000..max}, includes: small}\n");
    put("solutions/wrong_answer/small.py", "print(min(10, int(input())))");
  }

  std::string output_of(const std::string& tool, const Strings& arguments) {
    const fs::path own = std::exchange(program, installed({tool}));
    const Finished finished = judge(arguments);
    program = own;
    return finished.out;
  }

  void write_latex_package(std::string_view latex) const {
    write("q/problem.yaml", "name: Lines\n");
    write("q/.timelimit", "1");
    write("q/data/sample/1.in", "1\n");
    write("q/data/sample/1.ans", "1\n");
    write("q/problem_statement/problem.en.tex", latex);
  }
};

TEST_F(Handout, HasInputBeforeOutputTypesetConstraintsAndATableOfSubtasks) {
  const std::string text = judge({"show", "p"}).out;
  EXPECT_LT(text.find("## Input"), text.find("## Output"));
  EXPECT_THAT(text, HasSubstr("$10^5$"));
  EXPECT_THAT(text, ::testing::ContainsRegex("\\| small \\| 30 \\| [^|]*10"));
  EXPECT_THAT(judge({"show", "p", "--html"}).out,
              AllOf(HasSubstr("<table>"), HasSubstr("data:image/svg+xml"), HasSubstr(">Copy</button>")));
}

TEST_F(Handout, ABookletHasACoverAndEveryProblem) {
  write_latex_package("\\problemname{Lines}\nA \\textbf{bold} start.\n\\section*{Input}\nOne $x \\le 5$.");
  const Finished finished = judge({"show", "p", "q", "--pdf", "out/day.pdf", "--title", "Day #1"});
  ASSERT_EQ(finished.status, 0) << finished.err;
  EXPECT_EQ(finished.err, "");
  const std::string text = output_of("pdftotext", {"out/day.pdf", "-"});
  EXPECT_EQ(std::ranges::count(text, '\f'), 3);
  EXPECT_THAT(text, AllOf(HasSubstr("Day #1"), HasSubstr("A. Echo & 100% \\input{x}"), HasSubstr("Привет"),
                          HasSubstr("B. Lines"), HasSubstr("A bold start."), Not(HasSubstr("textbf"))));
  // The example's output comes from the reference.
  EXPECT_NE(text.find("777"), text.rfind("777"));
  EXPECT_THAT(output_of("pdfimages", {"-list", "out/day.pdf"}), HasSubstr("image"));
}

TEST_F(Handout, BarsLongLinesAndMacrosAreKeptOrNamed) {
  put("problem.yaml", fmt::format("statement: \"```\\n{}last\\n```\\n## Scoring\\n## Other\"\n{}",
                                  repeated("parameter, ", 20),
                                  "tests: [{input: 1, output: 1, points: 5, description: '$|a| < 1$'}]"));
  EXPECT_THAT(judge({"show", "p"}).out, ::testing::ContainsRegex(R"(\$.vert..a.vert.. < 1\$. \|.*## Other)"));
  ASSERT_EQ(judge({"show", "p", "--pdf", "p.pdf"}).status, 0);
  EXPECT_THAT(output_of("pdftotext", {"p.pdf", "-"}), HasSubstr("last"));
  write_latex_package(
      "\\exmp{in1}{out1} \\fbox{boxed} \\mine{gone} \\vspace{1cm}\n\\begin{tabular}{ll} a & b \\\\ 1 & $|x| "
      "< 5$ \\end{tabular}");
  const Finished shown = judge({"show", "q"});
  EXPECT_THAT(shown.out, AllOf(HasSubstr("out1"), HasSubstr("boxed"), HasSubstr("\\vert{}x")));
  EXPECT_THAT(shown.err, EndsWith("is shown without the text of \\mine\n"));
}

TEST_F(Handout, ConvertersSeeOnlyTheStatementsFiles) {
  const fs::path secret = write("secret.tex", "SWORDFISH");
  write("q/problem_statement/part.tex", "A second part.");
  write("q/data/secret/1.in", "SWORDFISH");
  write("q/data/secret/1.ans", "");
  write_latex_package(
      fmt::format("\\input{{part}}\n\\input{{{}}}\n\\input{{../data/secret/1.in}}", secret.native()));
  const Finished shown = judge({"show", "q"});
  EXPECT_THAT(shown.out, AllOf(HasSubstr("A second part."), Not(HasSubstr("SWORDFISH"))));
  EXPECT_THAT(shown.err, HasSubstr("is shown without the file"));
  put("problem.yaml",
      fmt::format("statement: $\\input{{{}}}$\nexamples: [{{input: 1, output: 1}}]", secret.native()));
  const Finished printed = judge({"show", "p", "--pdf", "p.pdf"});
  EXPECT_EQ(printed.status, 2);
  EXPECT_THAT(printed.err, AllOf(HasSubstr("p/problem.yaml"), HasSubstr("not found")));
}

TEST_F(Handout, AMissingToolIsNamedWithItsPackage) {
  write_latex_package("A \\textbf{bold} start.");
  write("home/.config/judge/languages.yaml", "languages: {pandoc: {tool: absent}, lualatex: {tool: absent}}");
  const Finished shown = judge({"show", "q"});
  EXPECT_EQ(shown.status, 0);
  EXPECT_THAT(shown.out, HasSubstr("bold"));
  EXPECT_THAT(shown.err, HasSubstr("pandoc"));
  const Finished printed = judge({"show", "q", "--pdf", "q.pdf"});
  EXPECT_EQ(printed.status, 2);
  EXPECT_THAT(printed.err, HasSubstr("texlive-luatex"));
}

TEST_F(Handout, APdfReplacesNoOtherKindOfFile) {
  EXPECT_EQ(judge({"show", "p", "--pdf", "p/problem.yaml"}).status, 2);
  EXPECT_EQ(read("p/problem.yaml"), files["problem.yaml"]);
}

TEST_F(Handout, AnExportKeepsPicturesSubtaskLimitsAndScores) {
  for (const auto& [format, folder] : std::map<std::string, std::string>{{"icpc-legacy", "problem_statement"},
                                                                         {"icpc-2025-09", "statement"}}) {
    const Finished finished = judge({"export", "p", "--format", format, "--out", package = format});
    ASSERT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(read(fs::path(format) / folder / "problem.en.tex"),
                AllOf(HasSubstr("{dot.png}"), HasSubstr("$10^5$"), HasSubstr("small & 30 & ")));
    EXPECT_THAT(read(fs::path(format) / folder / "dot.png"), StartsWith("\x89PNG"));
    const std::string partial = format == "icpc-legacy" ? "partially_accepted" : "wrong_answer";
    EXPECT_EQ(validate("inputs,solutions"),
              (Statuses{{"accepted/reference.py", "ok AC"}, {partial + "/small.py", "ok WA"}}));
    EXPECT_EQ(run("a.py", files["solutions/wrong_answer/small.py"])["score"], 30);
    // The package's own validator knows the subtask's limit.
    fs::remove_all(path() / format / "judge");
    write(fs::path(format) / "data/secret/1-small/001.in", "11\n");
    validate("inputs");
    EXPECT_THAT(findings, AllOf(StartsWith("error"), HasSubstr("1-small/001"))) << format;
  }
}

TEST_F(Handout, WhatAnExportLosesIsAWarning) {
  put("problem.yaml",
      replace_all(files["problem.yaml"], "dot.svg", "absent.png") + "limits: {memory: 100500KiB}\n");
  const Finished finished = judge({"export", "p"});
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.err,
              AllOf(HasSubstr("the picture 'absent.png' is left out"), HasSubstr("becomes 99 MiB")));
}

TEST_F(Handout, AGraderGoesAlongInBothFormats) {
  ASSERT_EQ(judge({"new", "g", "--type", "grader"}).status, 0);
  for (const char* format : {"icpc-legacy", "icpc-2025-09"}) {
    ASSERT_EQ(judge({"export", "g", "--format", format, "--out", package = format}).status, 0);
    EXPECT_EQ(validate().size(), 2U);
    EXPECT_EQ(status, 0) << findings;
  }
}

}  // namespace
}  // namespace judge::test
