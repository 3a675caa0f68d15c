// Tasks in the format of CMS and task-maker.

#include "judge/core/support/text.h"
#include "tests/packages/packaging.h"

namespace judge::test {
namespace {

// Its generator prints its arguments, and the tests' first numbers are 1, 2 and 3.
class Cms : public Packaging {
 protected:
  static constexpr const char* kTask =
      "name: sum\ntitle: Sums\ntime_limit: 1\nmemory_limit: 64\ninfile: ''\noutfile: ''\n";

  Cms() {
    put("task.yaml", kTask);
    put("gen/generator.py", "import sys\nprint(*sys.argv[1:])");
    put("gen/GEN", "#ST: 30\n#STNAME: small\n1 10\n\n#ST: 70 # the rest\n#STNAME: large\n2 10\n3 10\n");
    put("sol/solution.c", adding());
  }

  void store_tests(std::string_view keys) {
    fs::remove_all(path() / "p/gen");
    put("task.yaml", fmt::format("{}n_input: 3\n{}", kTask, keys));
    for (int number = 0; number < 3; ++number) {
      put(fmt::format("input/input{}.txt", number), fmt::format("{} 10\n", number + 1));
      put(fmt::format("output/output{}.txt", number), fmt::format("{}\n", number + 11));
    }
  }

  // It gives half the credit for an output that is one too large.
  void add_checker() {
    put("check/checker.py",
        "import sys\nright, given = (int(open(name).read()) for name in sys.argv[2:4])\n"
        "print({0: 1, 1: 0.5}.get(given - right, 0))\nprint('translate:wrong', file=sys.stderr)");
  }
};

TEST_F(Cms, GeneratesItsTestsAndScoresItsSubtasks) {
  EXPECT_EQ(outcome(adding()), "AC 100/100 ");
  EXPECT_THAT(outcome(adding("if (a == 3) a++;")), StartsWith("WA 30/100"));
  EXPECT_THAT(outcome(adding("if (a == 1) a++;")), StartsWith("WA 70/100"));
  put("gen/GEN", replace_all(files["gen/GEN"], "large\n", "large\r\n#STDEP: small\r\n"));
  EXPECT_THAT(outcome(adding("if (a == 1) a++;")), StartsWith("WA 0/100"));
}

TEST_F(Cms, ReadsAndWritesFilesUnlessItSaysOtherwise) {
  store_tests("");
  put("task.yaml", "time_limit: 1\nmemory_limit: 64\n");
  fs::remove_all(path() / "p/sol");
  EXPECT_THAT(
      outcome("print(sum(map(int, open('input.txt').read().split())), file=open('output.txt', 'w'))", "a.py"),
      StartsWith("AC"));
  EXPECT_THAT(outcome(adding()), StartsWith("WA"));
}

TEST_F(Cms, SolutionsAreCompiledWithTheMacrosOfCms) {
  const std::string source = adding("\n#if !defined(EVAL) || defined(ONLINE_JUDGE)\na++;\n#endif\n");
  EXPECT_THAT(outcome(source), StartsWith("AC"));
  EXPECT_THAT(
      outcome("var a, b: longint;\nbegin read(a, b); {$ifdef EVAL} writeln(a + b); {$endif} end.", "a.pas"),
      StartsWith("AC"));
}

TEST_F(Cms, ATestInSeveralSubtasksIsHeldToTheThresholdOfEach) {
  put("check/checker.py", "import sys\nprint(open(sys.argv[3]).read())");
  for (const char* subtasks :
       {"[[40, '00[01]', 12], [60, '00[012]', 5]]", "[[60, '00[012]', 5], [40, '00[01]', 12]]"}) {
    store_tests(fmt::format("score_type: GroupThreshold\nscore_type_parameters: {}", subtasks));
    EXPECT_THAT(outcome(adding()),
                AllOf(StartsWith("WA 40/100"), HasSubstr("11 is over the threshold of 5")));
    EXPECT_THAT(outcome(adding("b = 11;")), StartsWith("WA 0/100"));
    EXPECT_THAT(outcome(adding("b = 0;")), StartsWith("AC 100/100"));
  }
}

TEST_F(Cms, SomeTestsTakeOutputsAndTheOthersAProgram) {
  store_tests("total_value: 30\noutput_only_testcases: '1'\noutput_optional_testcases: '2'");
  EXPECT_THAT(outcome(adding()), AllOf(StartsWith("WA 20/30"), HasSubstr("takes only a handed-in output")));
  const auto score = [&] { return judge({"run", "p", "mine", "--json"}).json()["results"][0]["score"]; };
  write("mine/output_001.txt", "12\n");
  EXPECT_EQ(score(), 10);
  write("mine/a.c", adding());
  EXPECT_EQ(score(), 30);
  write("mine/output_002.txt", "0\n");
  EXPECT_EQ(score(), 20);
  EXPECT_EQ(validate(), (Statuses{{"solution.c", "ok AC"}}));
}

TEST_F(Cms, StoredTestsCountWhereAllAreThereAndSettingsAreNotPassedOver) {
  const std::string wrong = adding("if (a == 9) a++;");
  for (int number = 0; number < 3; ++number) {
    EXPECT_THAT(outcome(wrong), StartsWith("AC"));
    put(fmt::format("input/input{}.txt", number), "9 10\n");
    put(fmt::format("output/output{}.txt", number), "19\n");
  }
  EXPECT_THAT(outcome(wrong), StartsWith("WA 0/100"));
  fs::rename(path() / "p/task.yaml", path() / "p.yaml");
  EXPECT_THAT(refusal(), HasSubstr("p.yaml: the settings of a CMS task are not read from here"));
}

TEST_F(Cms, AScoreIsRoundedToTheStatedPrecision) {
  store_tests("score_precision: 1");
  EXPECT_THAT(outcome(adding("if (a == 3) a++;")), StartsWith("WA 66.7/100"));
  store_tests("score_precison: 1");
  EXPECT_THAT(refusal(), HasSubstr("did you mean 'score_precision'?"));
}

TEST_F(Cms, AManagerThatOpensItsFifosInTheOldOrderIsStoppedWithTheCause) {
  store_tests("user_io: fifo_io");
  put("check/manager.py", "import sys\nto = open(sys.argv[1], 'w')\nback = open(sys.argv[2])");
  EXPECT_THAT(run("a.c", adding(), {"--test", "000"})["message"].get<std::string>(),
              AllOf(HasSubstr("the manager"), HasSubstr("was deadlocked"), HasSubstr("the other order")));
}

TEST_F(Cms, EachScoreTypeCombinesCreditItsOwnWay) {
  add_checker();
  for (const auto& [keys, score] : std::map<std::string, int>{
           {"total_value: 30", 20},
           {"score_type: Sum\nscore_type_parameters: 20", 40},
           {"score_type: GroupMin\nscore_type_parameters: [[20, 1], [80, 2]]", 60},
           {"score_type: GroupMul\nscore_type_parameters: [[20, 1], [80, 2]]", 40},
           {"score_type: GroupMin\nscore_type_parameters: [[20, '000'], [80, '00[0-2]']]", 60},
           {"score_type: GroupThreshold\nscore_type_parameters: [[20, 1, 0.7], [80, 2, 0.7]]", 80}}) {
    store_tests(keys);
    EXPECT_EQ(run("a.c", adding("if (a > 1) a++;"))["score"], score) << keys;
  }
}

TEST_F(Cms, AValidatorIsToldTheSubtask) {
  put("gen/validator.py", "import sys\nassert int(open(sys.argv[1]).read().split()[0]) <= int(sys.argv[2])");
  validate("inputs");
  EXPECT_THAT(findings, AllOf(StartsWith("error"), HasSubstr("large/002"), Not(HasSubstr("large/001"))));
}

TEST_F(Cms, CasesGenNamesItsGeneratorsAndChecksTheirArguments) {
  const std::string start =
      ": GEN default gen/generator.py A B\n: CONSTRAINT 1 <= $A <= $B\n: SUBTASK 100 all\n1 10\n";
  put("gen/cases.gen", start + ": RUN default 2 10\n");
  EXPECT_EQ(run("a.c", adding())["tests"].size(), 2U);
  put("gen/cases.gen", start + "11 10\n");
  EXPECT_THAT(refusal(), AllOf(HasSubstr("cases.gen:5"), HasSubstr("breaks the constraint")));
}

TEST_F(Cms, SolutionsAreHeldToTheirCheckComments) {
  put("sol/right.c", "// @check-accepted: *\n" + adding());
  put("sol/small.c", "// @check-accepted: small\n// @check-wrong-answer: l*\n" + adding("if (a == 3) a++;"));
  put("sol/worse.c", "/* @check-accepted: small */\n" + adding("a++;"));
  put("sol/script.sh", "#!/bin/sh\n# @check-accepted: *\nread a b\necho $((a + b))\n");
  EXPECT_EQ(validate(), (Statuses{{"right.c", "ok AC"},
                                  {"script.sh", "ok AC"},
                                  {"small.c", "ok WA"},
                                  {"solution.c", "ok AC"},
                                  {"worse.c", "mismatch WA"}}));
}

TEST_F(Cms, AStubTalksToTheManagerOverFifos) {
  put("check/manager.py",
      "import sys\na, b = map(int, input().split())\nto_it, from_it = open(sys.argv[2], 'w'), "
      "open(sys.argv[1])\n"
      "print(a, b, file=to_it, flush=True)\nprint(int(from_it.readline().strip() == str(a + b)))");
  put("sol/sum.h", "int sum(int a, int b);");
  put("sol/stub.c",
      "#include <stdio.h>\n#include \"sum.h\"\nint main(int count, char** words) { int a, b;\n"
      R"(FILE *in = fopen(words[1], "r"), *out = fopen(words[2], "w");)"
      R"(fscanf(in, "%d %d", &a, &b); fprintf(out, "%d\n", sum(a, b)); })");
  put("sol/solution.c", "int sum(int a, int b) { return a + b; }");
  EXPECT_EQ(outcome(files["sol/solution.c"]), "AC 100/100 ");
  EXPECT_THAT(outcome("int sum(int a, int b) { return 11; }"), StartsWith("WA 30/100"));
}

TEST_F(Cms, OutputsAreNumberedFromZero) {
  store_tests("output_only: true\ntotal_value: 30");
  write("mine/output_000.txt", "11");
  write("mine/output_002.txt", "13");
  EXPECT_EQ(judge({"run", "p", "mine", "--json"}).json()["results"][0]["score"], 20);
}

TEST_F(Cms, AMalformedTaskIsRefusedWithItsLine) {
  write("secret.txt", "1 10");
  for (const auto& [line, message] :
       std::map<std::string, std::string>{{"#ST: much", "a subtask's points"},
                                          {"#STDEP: absent", "there is no group 'absent'"},
                                          {"#STNAME: late", "before its tests"},
                                          {"#COPY: absent.txt", "there is no file"},
                                          {"#COPY: ../secret.txt", "leads out of the package"}}) {
    put("gen/GEN", "#ST: 100\n1 10\n" + line);
    EXPECT_THAT(refusal(), AllOf(HasSubstr("GEN:3"), HasSubstr(message))) << line;
  }
  store_tests("score_type: GroupMin\nscore_type_parameters: [[100, 4]]");
  EXPECT_THAT(refusal(), HasSubstr("task.yaml:9:"));
}

}  // namespace
}  // namespace judge::test
