#include "judge/core/support/text.h"
#include "tests/packages/packaging.h"

namespace judge::test {
namespace {

TEST_F(Icpc, RunsTheTestsInOrderAndWritesNothing) {
  add_test("secret/10/deep", 4);
  put("data/secret/.hidden.in", "junk");
  put("data/secret/-dashed.in", "junk");
  const auto listing = [&] { return std::set<fs::path>(fs::recursive_directory_iterator(path() / "p"), {}); };
  const std::set<fs::path> before = listing();
  Strings names;
  const Json result = run("a.c", adding());
  for (const Json& test : result["tests"]) names.push_back(test["name"]);
  EXPECT_THAT(names, ElementsAre("sample/1", "secret/10/deep", "secret/2", "secret/3"));
  EXPECT_THAT(outcome(adding("a += a == 2;")), StartsWith("WA 0/100 secret/2"));
  EXPECT_EQ(run("a.c", adding(), {"--test", "secret"})["tests"].size(), 3U);
  EXPECT_THAT(judge({"show", "p/problem.yaml"}).out, AllOf(StartsWith("# Sums"), HasSubstr("    1 10\n")));
  EXPECT_EQ(listing(), before);
}

TEST_F(Icpc, TheDefaultValidatorTakesItsFlagsFromProblemAndGroup) {
  for (const char* test : {"sample/1", "secret/2", "secret/3"})
    put(fmt::format("data/{}.ans", test), "Yes 1.0\n");
  const std::string loose = c_program(R"(puts("YES  1.05");)");
  EXPECT_THAT(outcome(c_program(R"(puts("yes\n1.0");)")), StartsWith("AC"));
  EXPECT_THAT(outcome(loose), StartsWith("WA"));
  put("problem.yaml", "validator_flags: float_tolerance 0.1\n");
  EXPECT_THAT(outcome(loose), StartsWith("AC"));
  put("data/secret/testdata.yaml", "output_validator_flags: case_sensitive\n");
  EXPECT_THAT(outcome(loose), StartsWith("WA 0/100 secret/2"));
  put("data/secret/testdata.yaml", "output_validator_flags: case_sensitve\n");
  EXPECT_THAT(refusal(), AllOf(HasSubstr("testdata.yaml:1:"), HasSubstr("did you mean 'case_sensitive'?")));
}

TEST_F(Icpc, EveryOutputValidatorMustAcceptAndZeroIsNoVerdict) {
  put("problem.yaml", "validation: custom\nvalidator_flags: 3\n");
  put("output_validators/right.py", validator(kRightSum));
  put("output_validators/README.md", "notes");
  put("output_validators/picky/main.c",
      "#include <rule.h>\nint main(int n, char** words) { return rule(words); }");
  put("output_validators/picky/rule.h", "int rule(char** words);");
  put("output_validators/picky/rule.c",
      "#include <stdio.h>\nint rule(char** words) { return fgetc(fopen(words[1], \"r\")) == words[4][0] ? 43 "
      ": 42; }");
  EXPECT_THAT(outcome(adding()), StartsWith("WA 0/100 secret/3"));
  EXPECT_THAT(outcome(adding("++a;")), StartsWith("WA 0/100 sample/1"));
  put("output_validators/right.py", "");
  EXPECT_THAT(outcome(adding()), AllOf(StartsWith("JE null"), HasSubstr("status 0, not 42 or 43")));
}

TEST_F(Icpc, AValidatorCanBringBuildAndRunScripts) {
  put("problem.yaml", "problem_format_version: 2025-09\nconstants: {limit: 12}\n");
  put("output_validator/build", "#!/bin/sh\r\nset -e\r\ncc -o check check.c\r\nchmod +x run\r\n");
  put("output_validator/run",
      "#!/bin/sh\n[ -f \"$1\" ] && echo seen > \"$3/judgemessage.txt\" && exec ./check\n");
  put("output_validator/check.c",
      "#include <stdio.h>\nint main() { int x; scanf(\"%d\", &x); return x <= {{limit}} ? 42 : 43; }");
  EXPECT_EQ(outcome(adding()), "WA 0/100 secret/3: seen");
}

TEST_F(Icpc, TestsCanHaveArgumentsAndFiles) {
  put("problem.yaml", "problem_format_version: 2025-09\n");
  put("data/secret/test_group.yaml", "args: [group]\ninput_validator_args: {check: [own]}\n");
  put("data/secret/3.yaml", "args: [test, two words]\n");
  put("data/secret/3.files/dir/extra", "file");
  put("data/sample/1.ans", "");
  put("data/secret/2.ans", "group");
  put("data/secret/3.ans", "test 'two words' file");
  EXPECT_THAT(outcome("import os, shlex, sys\nprint(shlex.join(sys.argv[1:]))\n"
                      "if os.path.exists('dir'): print(open('dir/extra').read())",
                      "a.py"),
              StartsWith("AC"));
  put("input_validators/check.py",
      "import sys\nsys.exit(42 if sys.argv[1:] in ([], ['own', 'group']) else str(sys.argv[1:]))");
  validate();
  EXPECT_THAT(findings, AllOf(HasSubstr("secret/3 is not valid"), HasSubstr("['own', 'test', 'two words']"),
                              Not(HasSubstr("secret/2"))));
}

TEST_F(Icpc, Interactive) {
  put("problem.yaml", "validation: custom interactive\n");
  put("output_validators/talk.py",
      validator("print(b, a, flush=True)\nsys.exit(42 if input() == str(a + b) else 43)"));
  EXPECT_THAT(outcome(adding("assert(a == 10);")), StartsWith("AC"));
  EXPECT_THAT(outcome(adding("a += b == 3;")), StartsWith("WA 0/100 secret/3"));
}

TEST_F(Icpc, ASolutionThatSwampsASlowInteractorIsAtFault) {
  put("problem.yaml", "validation: custom interactive\n");
  put("output_validators/talk.py",
      validator("import time\nprint(a, b, flush=True)\nwhile sys.stdin.buffer.read(4096): time.sleep(0.02)"));
  EXPECT_THAT(outcome(c_program(R"(for (int i = 0; i < 1000000; ++i) puts("question");)")),
              AllOf(StartsWith("TLE"), HasSubstr("faster than the interactor could read")));
}

TEST_F(Icpc, MultiPassKeepsFeedbackAndBoundsThePasses) {
  put("problem.yaml", "problem_format_version: 2025-09\ntype: multi-pass\n");
  put("output_validator/v.py", validator(R"(say('judgemessage.txt', f'{b};')
if int(input()) != a + b: sys.exit(43)
if b < 30: say('nextpass.in', f'{a} {b + 10}')
sys.exit(42))"));
  EXPECT_THAT(outcome(adding()), AllOf(StartsWith("JE"), HasSubstr("asks for pass 3")));
  put("problem.yaml", "problem_format_version: 2025-09\ntype: multi-pass\nlimits: {validation_passes: 3}\n");
  EXPECT_THAT(outcome(adding(R"(assert(access("mark", F_OK) != 0); creat("mark", 0600);)")),
              StartsWith("AC"));
  EXPECT_EQ(outcome(adding("a += b == 30;")), "WA 0/100 sample/1: in pass 3: 10;20;30;");
}

TEST_F(Icpc, ProgramsOfSeveralFilesAndIncludedOnes) {
  put("submissions/accepted/c/sum.c", "long sum(long a, long b) { return a + b; }");
  put("submissions/accepted/c/-x.c", c_program(R"(printf("%ld\n", sum(a, b));)", "long sum(long, long);"));
  put("submissions/accepted/python/start.py",
      "import helper\nprint(helper.total() + int(open('zero.txt').read()))");
  put("submissions/accepted/python/helper.py", "def total(): return sum(map(int, input().split()))");
  put("submissions/accepted/python/zero.txt", "0");
  put("submissions/accepted/java/x.java",
      "package p; public class Sum { public static int of(int a, int b) { return a + b; } }");
  put("submissions/accepted/java/y.java",
      "class Y { public static void main(String[] x) { var s = new java.util.Scanner(System.in); "
      "System.out.println(p.Sum.of(s.nextInt(), s.nextInt())); } }");
  EXPECT_EQ(validate(),
            (Statuses{{"accepted/c", "ok AC"}, {"accepted/java", "ok AC"}, {"accepted/python", "ok AC"}}))
      << findings;
  EXPECT_EQ(judge({"run", "p", "p/submissions/accepted/python/", "accepted/c"}).status, 0);
  EXPECT_THAT(judge({"run", "p", "."}).err, HasSubstr("this folder holds the problem"));

  put("include/c/driver.c", c_program(R"(printf("%ld\n", sum(a, b));)", "long sum(long, long);"));
  put("include/default/__main__.py", "import a\nprint(a.add(*map(int, input().split())))");
  EXPECT_THAT(outcome("long sum(long a, long b) { return a + b; }"), StartsWith("AC"));
  EXPECT_THAT(outcome("def add(a, b): return a + b", "a.py"), StartsWith("AC"));
}

TEST_F(Icpc, TheTimeLimitIsStatedOrDerived) {
  const auto limit = [&] {
    write("a.c", adding());
    return judge({"run", "p", "a.c", "--json"}).json()["limits"]["time_ms"];
  };
  EXPECT_EQ(limit(), 500);
  put("domjudge-problem.ini", "timelimit = '3'\n");
  EXPECT_THAT(refusal(),
              HasSubstr(".timelimit:1: this time limit contradicts the 3 s of p/domjudge-problem.ini:1"));
  fs::remove(path() / "p/.timelimit");
  EXPECT_EQ(limit(), 3000);
  fs::remove(path() / "p/domjudge-problem.ini");
  EXPECT_EQ(limit(), 10000);
  put("submissions/accepted/busy.c", adding("while (a == 3 && clock() < CLOCKS_PER_SEC * 0.41) {}"));
  EXPECT_EQ(limit(), 3000);
  put("problem.yaml", "problem_format_version: 2025-09\nlimits: {time_resolution: 0.7}\n");
  EXPECT_EQ(limit(), 1400);
}

TEST_F(Icpc, FoldersTagsAndWhatIsSkipped) {
  const std::string mixed = adding("a += a == 1; assert(a != 3);");
  put("submissions/accepted/fine.c", adding() + "// @EXPECTED_RESULTS@: TIMELIMIT");
  put("submissions/accepted/old.py", "#!/usr/bin/env python2\nprint 1");
  put("submissions/accepted/exotic.ml", "");
  put("submissions/wrong_answer/crashes_later.c", mixed);
  put("submissions/run_time_error/wrong_first.c", mixed);
  put("submissions/other/tagged.c", mixed + "/* @expected_results@: correct, Wrong-Answer */");
  put("submissions/other/broken.c", "@EXPECTED_RESULTS@: COMPILER-ERROR");
  put("submissions/other/untagged.c", adding());
  put("input_validators/format.viva", "");
  put("input_validators/broken.c", "(");
  EXPECT_EQ(validate(), (Statuses{{"accepted/exotic.ml", "skipped SKIP"},
                                  {"accepted/fine.c", "ok AC"},
                                  {"accepted/old.py", "skipped SKIP"},
                                  {"other/broken.c", "ok CE"},
                                  {"other/tagged.c", "ok WA"},
                                  {"other/untagged.c", "skipped SKIP"},
                                  {"run_time_error/wrong_first.c", "ok WA"},
                                  {"wrong_answer/crashes_later.c", "mismatch WA"}}));
  EXPECT_THAT(findings, AllOf(HasSubstr("warning the validator format.viva is skipped"),
                              HasSubstr("no language 'python2'"), HasSubstr("broken.c) does not compile"),
                              HasSubstr("it gets RTE on secret/3")));
}

TEST_F(Icpc, SubmissionsYaml) {
  put("problem.yaml", "problem_format_version: 2025-09\n");
  put("output_validator/v.py",
      validator(fmt::format("say('judgemessage.txt', f'saw {{a}}')\n{}", kRightSum)));
  const std::string fails_on_3 = adding("a += a == 3;");
  for (const char* name : {"accepted/a.c", "x/a.c", "x/b.c", "x/c.c", "x/d.c"})
    put(fmt::format("submissions/{}", name), fails_on_3);
  put("submissions/x/named/one.txt", "print(sum(map(int, input().split())))");
  put("submissions/x/named/go.py", "exec(open('one.txt').read())");
  put("submissions/x/named/main.py", "");
  put("submissions/submissions.yaml", R"(accepted: {permitted: [AC, WA]}
x: {permitted: [AC, WA]}
x/{a,b}.c: {secret/*3: {required: [WA]}, message: saw 1}
x/b.*: {secret: {permitted: [AC]}}
x/c.c: {sample: {required: [WA]}}
x/d.c: {message: saw 9}
x/named: {entrypoint: go.py, permitted: [AC]}
)");
  EXPECT_EQ(validate(), (Statuses{{"accepted/a.c", "ok WA"},
                                  {"x/a.c", "ok WA"},
                                  {"x/b.c", "mismatch WA"},
                                  {"x/c.c", "mismatch WA"},
                                  {"x/d.c", "mismatch WA"},
                                  {"x/named", "ok AC"}}))
      << findings;
  put("submissions/submissions.yaml", "x: {permited: [AC]}");
  validate();
  EXPECT_THAT(findings, HasSubstr("did you mean 'permitted'?"));
  put("submissions/submissions.yaml", "'" + repeated("{a,b}", 40) + "': {}");
  EXPECT_THAT(refusal(), HasSubstr("braces expand to more than"));
}

TEST_F(Icpc, SelfTestsHoldTheValidatorsToTheirWord) {
  put("problem.yaml", "problem_format_version: 2025-09\n");
  put("input_validators/v.py", "import sys\nsys.exit(42 if len(input().split()) == 2 else 43)");
  put("data/invalid_input/short.in", "1\n");
  put("data/invalid_input/fine.in", "1 2\n");
  for (const char* name : {"invalid_output/right", "valid_output/right"}) {
    add_test(name, 1);
    put(fmt::format("data/{}.out", name), " 11");
  }
  validate("self-tests");
  EXPECT_EQ(findings,
            "error invalid_input/fine should be invalid, but no validator rejects it\n"
            "error invalid_output/right should be rejected, but the checker accepts it\n");
}

TEST_F(Icpc, AMissingValidatorOrAnswerIsNeverPassed) {
  put("problem.yaml", "validation: custom\n");
  put("submissions/accepted/a.c", adding());
  EXPECT_EQ(validate(), (Statuses{{"accepted/a.c", "skipped SKIP"}}));
  EXPECT_EQ(status, 1);
  EXPECT_THAT(error_of([&] { outcome(adding()); }), HasSubstr("needs a custom output validator"));
  put("data/secret/4.in", "");
  EXPECT_THAT(refusal(), HasSubstr("4.in: this test has no .ans file"));
}

TEST_F(Icpc, StressBorrowsAnAcceptedSolutionAndObeysTheValidator) {
  put("submissions/accepted/a.c", adding());
  put("input_validators/v.py", "import sys\nsys.exit(43 if input().startswith('7 ') else 42)");
  write("b.c", adding("a += a >= 7;"));
  const Strings command{"stress", "p", "b.c",   "--input", "a: int(1, 9), b: int(1, 9)",
                        "--seed", "1", "--json"};
  EXPECT_EQ(judge(command).json()["counterexample"]["input"], "8 1\n");
}

}  // namespace
}  // namespace judge::test
