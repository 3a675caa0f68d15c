// What contestants are shown of the examples, and of a package's LaTeX.

#include "judge/core/support/text.h"
#include "tests/packages/packaging.h"

namespace judge::test {
namespace {

class Shown : public Packaging {
 protected:
  std::string pdf_text(const std::string& problem, const std::string& option = "-layout") {
    const Finished printed = judge({"show", problem, "--pdf", "out.pdf"});
    EXPECT_EQ(printed.status, 0) << printed.err;
    const fs::path own = std::exchange(program, installed({"pdftotext"}));
    const Finished finished = judge({option, "out.pdf", "-"});
    program = own;
    return finished.out;
  }

  // The interactor knows a password that it never says.
  void write_interactive(const std::string& rest) {
    put("talk.py",
        "import sys\nnumber = open(sys.argv[1]).read().split()[1]\nprint('double', number, flush=True)\n"
        "sys.exit(int(input()) != 2 * int(number))\n");
    put("double.py", "print(2 * int(input().split()[1]))");
    put("problem.yaml", "interactor: talk.py\ntests: [{input: SWORDFISH 5}]\n" + rest);
  }

  void write_latex(std::string_view latex) const {
    write("q/problem.yaml", "name: Lines\n");
    write("q/.timelimit", "1");
    for (const std::string number : {"1", "2", "3"}) {
      write("q/data/sample/" + number + ".in", "in" + number);
      write("q/data/sample/" + number + ".ans", "out" + number);
    }
    write("q/problem_statement/dot.svg",
          R"(<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"/>)");
    write("q/problem_statement/problem.en.tex", latex);
  }
};

TEST_F(Shown, TheReferencesConversationIsTheExampleInEveryForm) {
  write_interactive("reference: double.py\nexamples: [{input: SWORDFISH 21, note: Twice.}]\n");
  const Finished json = judge({"show", "p", "--json"});
  EXPECT_EQ(json.json()["examples"][0]["interaction"], "<double 21\n>42\n");
  for (const std::string& text :
       {json.out, judge({"show", "p"}).out, judge({"show", "p", "--html"}).out, pdf_text("p")})
    EXPECT_THAT(text, AllOf(HasSubstr("double 21"), HasSubstr("Twice."), Not(HasSubstr("SWORDFISH"))));
}

TEST_F(Shown, AWrittenConversationIsExportedAsTheFormatAsks) {
  write_interactive("examples:\n  - input: SWORDFISH 3\n    interaction: |\n      < double 3\n\n      > 6\n");
  for (const std::string format : {"icpc-legacy", "icpc-2025-09"}) {
    ASSERT_EQ(judge({"export", "p", "--format", format, "--out", format}).status, 0);
    EXPECT_EQ(read(format + "/data/sample/001.interaction"), "<double 3\n>6\n");
  }
  EXPECT_EQ(read("icpc-2025-09/data/sample/001.in.download"), "double 3\n");
  EXPECT_EQ(read("icpc-2025-09/data/sample/001.ans.download"), "6\n");
}

TEST_F(Shown, AnExampleWithoutAConversationIsWithheldWithANotice) {
  write_interactive("examples: [{input: SWORDFISH 3}]\n");
  const Finished shown = judge({"show", "p"});
  EXPECT_THAT(shown.out, Not(HasSubstr("SWORDFISH")));
  EXPECT_THAT(shown.err, HasSubstr("'interaction'"));
  EXPECT_THAT(judge({"export", "p", "--out", "e"}).err, HasSubstr("become secret tests"));
  EXPECT_FALSE(fs::exists(path() / "e/data/sample"));
}

TEST_F(Shown, ABadConversationIsAnErrorAtItsLine) {
  write_interactive("examples:\n  - input: a 3\n    interaction: |\n      <double 3\n      6\n");
  EXPECT_THAT(judge({"show", "p"}).err, AllOf(HasSubstr("problem.yaml:7"), HasSubstr("found '6'")));
  put("problem.yaml", "examples: [{input: 1, output: 1, interaction: '<1'}]");
  EXPECT_THAT(judge({"show", "p"}).err, HasSubstr("is for a problem with an 'interactor'"));
}

TEST_F(Shown, FeedbackHasTheConversationAndNotTheInteractorsInput) {
  write_interactive("reference: double.py\nexamples: [{input: SWORDFISH 21}]\n");
  write("class/ada/a.py", "input()\nprint(7)");
  judge({"grade", "p", "--submissions", "class/ada", "--out", "one", "--gradescope", "results.json"});
  const Finished graded = judge({"grade", "p", "--submissions", "class", "--out", "graded"});
  for (const char* file : {"graded/feedback/ada.html", "results.json"})
    EXPECT_THAT(read(file), AllOf(HasSubstr("double 21"), Not(HasSubstr("SWORDFISH")))) << graded.err;
}

TEST_F(Shown, EachProcessOfAManagerHasItsConversation) {
  ASSERT_EQ(judge({"new", "c", "--type", "communication"}).status, 0);
  const Finished shown = judge({"show", "c", "--json"});
  EXPECT_EQ(shown.json()["examples"][0]["interaction"], "<5\n>bab\n---\n<bab\n>5\n") << shown.err;
  EXPECT_THAT(shown.out, HasSubstr("Process 1:"));
}

TEST_F(Shown, EachPassHasItsInputAndOutput) {
  put("check.py",
      "import sys\nif open(sys.argv[1]).read() == 'first\\n':\n"
      "    open(sys.argv[3] + '/nextpass.in', 'w').write('second\\n')\nsys.exit(42)\n");
  put("shout.py", "print(input().upper())");
  put("problem.yaml",
      "checker: {source: check.py, protocol: icpc, passes: 2}\nreference: shout.py\nexamples: [{input: "
      "first}]");
  const Finished shown = judge({"show", "p", "--json"});
  EXPECT_EQ(shown.json()["examples"][0]["interaction"], "<first\n>FIRST\n---\n<second\n>SECOND\n")
      << shown.err;
}

TEST_F(Shown, APackagesConversationsNeedNoTest) {
  write_latex("Talk.");
  write("q/problem.yaml", "validation: custom interactive\n");
  write("q/output_validators/v/v.py", "raise SystemExit(42)");
  for (const std::string number : {"1", "1b", "2", "3"})
    write("q/data/sample/" + number + ".interaction", "<ping" + number + "\r\n>pong\r\n");
  const Finished shown = judge({"show", "q"});
  EXPECT_THAT(shown.out,
              AllOf(::testing::ContainsRegex("ping1\n.*ping1b\n.*ping2\n"), Not(HasSubstr("in1"))));
  EXPECT_EQ(shown.err, "");
}

TEST_F(Shown, SamplesStandWhereTheStatementPutsThem) {
  const auto in_order = ::testing::ContainsRegex("One.*in1.*Two.*in2.*in3.*Three");
  write_latex("One \\nextsample{} Two \\remainingsamples Three \\remainingsamples");
  EXPECT_THAT(judge({"show", "q"}).out, AllOf(in_order, Not(HasSubstr("{{"))));
  fs::remove(path() / "q/problem_statement/problem.en.tex");
  write("q/problem_statement/problem.en.md", "One\n\n{{nextsample}}\nTwo {{remainingsamples}} Three");
  EXPECT_THAT(judge({"show", "q", "--html"}).out, in_order);
}

TEST_F(Shown, LatexKeepsItsCodeCaptionsReferencesAndTables) {
  write_latex(R"tex(\illustration{0.3}{dot.svg}{A dot.

Drawn by $n$ hands.}
Say \verb#1#, \verb|%$$$|, \lstinline{a--b} or \texttt{--}, for \$2 or \$3, the $n$\textsuperscript{th} time.
See Figure~\ref{b}, \autoref{t}, \eqref{e} and \ref{nowhere}.
\begin{figure}[h]\includegraphics[height=2.54cm]{dot}\caption{First.}\end{figure}
\begin{figure}\begin{minipage}[t][1cm]{0.5\textwidth}\includegraphics[width=0.5\linewidth]{dot}\end{minipage}
\caption{Second.\label{b}}\end{figure}
\begin{table}\caption{Sizes.}\label{t}\begin{tabularx}{7cm}{|C|L{1cm}|} x & two

paragraphs \\ \end{tabularx}\end{table}
\begin{equation}\label{e} d = \SI{3}{\cm}\end{equation}
\begin{enumerate}\begin{samepage}\item[{[+]}] Adds.\end{samepage}\end{enumerate} And
\begin{enumerate}[resume]\item Goes on.\end{enumerate}
\begin{description}\item[Term] Meaning.\end{description}
\exmp{1  2

3}{4})tex");
  const Finished shown = judge({"show", "q"});
  EXPECT_THAT(shown.err, EndsWith("is shown without the target of \\ref{nowhere}\n"));
  for (const char* part : {"Say `1`, `%$$$`, `a--b` or `--`, for \\$2 or \\$3, the ${n}^{\\text{th}}$ time.",
                           "2, Table 1, (1) and ??.", "Figure 2: Second.", "| two paragraphs |", "+\\] Adds.",
                           "2.  Goes on.", "Term Meaning.", "\\mathrm{cm}\\qquad(1)", "    1  2\n\n    3"})
    EXPECT_THAT(shown.out, HasSubstr(part));
  EXPECT_THAT(judge({"show", "q", "--html"}).out,
              AllOf(HasSubstr(R"(<p class="illustration" style="width:30%"><img)"),
                    HasSubstr(R"(<img style="height:96px")"), HasSubstr(R"(<img style="width:25%")")));
  EXPECT_THAT(pdf_text("q"), AllOf(HasSubstr("See Figure 2"), HasSubstr("A dot. Drawn by")));
}

TEST_F(Shown, LatexNumbersEveryEquationAndKeepsTheTextInBoxes) {
  write_latex(R"tex(\begin{equation} a = 1 \end{equation}
\begin{align} b &= 2 \\ c &= 3 \nonumber \\ d &= 4 \label{d} \end{align}
\begin{equation} e = 5 \tag{X}\label{e} \end{equation}
See \eqref{d} and \eqref{e}, \makebox[2cm][l]{boxed} and \raisebox{1pt}[0pt][0pt]{raised}.

\begin{tabular}{>{\ttfamily}l r} first & second \\ \end{tabular}
\begin{alltt}
two  spaces
\end{alltt})tex");
  const Finished shown = judge({"show", "q"});
  EXPECT_EQ(shown.err, "");
  for (const char* part : {"See (3) and (X), boxed and raised.", "first", "second", "two  spaces"})
    EXPECT_THAT(shown.out, HasSubstr(part));
}

TEST_F(Shown, APictureThatIsAPdfIsDrawnOnThePage) {
  write_latex("Text.");
  pdf_text("q");
  fs::rename(path() / "out.pdf", path() / "q/problem_statement/drawing.pdf");
  write_latex("\\includegraphics[width=0.4\\textwidth]{drawing}");
  const Finished shown = judge({"show", "q", "--html"});
  EXPECT_EQ(shown.err, "");
  EXPECT_THAT(shown.out, HasSubstr(R"(<img style="width:40%" src="data:image/svg+xml)"));
}

}  // namespace
}  // namespace judge::test
