// What `grade` finds, and what a second run does again.

#include "tests/grade_command/classroom.h"
#include "tests/helpers/zip.h"

namespace judge::test {
namespace {

using Grade = Classroom;
using std::pair;

TEST_F(Grade, EveryTestRunsAndScoresArePartial) {
  become_ordinary_user();
  hand_in("ann");
  hand_in("bo", "if (a == 7001 || a == 7003) a++;");
  hand_in("cy", "no C");
  hand_in("di", "if (a == 7004) for (;;);");
  write("class/ed.py", "print(sum(map(int, input().split())))");
  write("class/fay/essay.pdf", "");
  const Json document = grade_class({"--time-limit", "0.4"});
  EXPECT_THAT(scores(document), ElementsAre("ann AC 100", "bo WA 30", "cy CE 0", "di TLE 70", "ed AC 100"));
  EXPECT_EQ(document["format"], 1);
  EXPECT_EQ(document["submissions"][0]["file"], "ann.c");
  EXPECT_EQ(document["submissions"][0]["max_score"], 100);
  EXPECT_EQ(document["skipped"][0]["file"], "fay/essay.pdf");
  EXPECT_EQ(read("out/gradebook.csv"),
            "\xEF\xBB\xBF"
            "contestant,id,sum,sum verdict,total,late\r\nann,,100,AC,100,\r\nbo,,30,WA,30,\r\ncy,,0,CE,0,\r\n"
            "di,,70,TLE,70,\r\ned,,100,AC,100,\r\nfay,,,unclear,,\r\n");
  EXPECT_THAT(outcome("out"), HasSubstr("bo.c AC WA AC WA AC"));
  EXPECT_EQ(Json::parse(read("out/grades.json"))["submissions"][3]["tests"][4]["rerun"], true);
  EXPECT_EQ(grade_class({"--time-limit", "1", "--language", "pypy"})["submissions"][4]["language"], "pypy");
}

TEST_F(Grade, ACanvasZipWithSeveralProblemsAndFiles) {
  write("twice/problem.yaml", "examples: [{input: 4, output: 8}]\n");
  write("download.zip",
        zip_of({{"doe_1_10_sum-1.c", "#include \"add.h\"\n" + c_program("printf(\"%ld\", add(a, b));")},
                {"doe_1_11_add-1.h", "long add(long, long);"},
                {"doe_1_12_add-1.c", "long add(long a, long b) { return a + b; }"},
                {"roe_LATE_2_13_twice-3.py", "import two\nprint(two.TWO * int(input()))"},
                {"roe_LATE_2_14_two-1.py", "TWO = 2"}}));
  EXPECT_EQ(judge({"grade", "sum", "twice", "--submissions", "download.zip", "--out", "out"}).status, 0);
  EXPECT_THAT(read("out/gradebook.csv"),
              HasSubstr("\r\ndoe,1,100,AC,,missing,100,\r\nroe,2,,missing,100,AC,100,late\r\n"));
}

TEST_F(Grade, ProjectsAsStudentsHandThemInAllWork) {
  const std::string calls_add = c_program(R"(printf("%ld", add(a, b));)", "long add(long, long);");
  const std::string add = "long add(long a, long b) { return a + b; }";
  const std::string java =
      "public class Main { public static void main(String[] x) { var in = new java.util.Scanner(System.in);"
      "System.out.println(Util.f(in.nextLong(), in.nextLong())); } }";
  const std::string python = "print(add(*map(int, input().split())))";
  write("product/problem.yaml", "examples: [{input: 3 4, output: 12}]\n");
  for (const auto& [name, text] : FileSet{
           {"both-c/sum/main.c", "#include \"util.h\"\n" + calls_add},
           {"both-c/sum/util.h", ""},
           {"both-c/sum/util.c", add},
           {"both-c/product/main.c", "#include \"util.h\"\n" + calls_add},
           {"both-c/product/util.h", ""},
           {"both-c/product/util.c", replace_all(add, "+", "*")},
           {"both-java/sum/Main.java", java},
           {"both-java/sum/Util.java", "class Util { static long f(long a, long b) { return a + b; } }"},
           {"both-java/sum/test/MainTest.java", "import org.junit.Test; class MainTest { Main main; }"},
           {"both-java/product/Main.java", java},
           {"both-java/product/Util.java", "class Util { static long f(long a, long b) { return a * b; } }"},
           {"angle/sum/src/main.c", "#include <add.h>\n" + calls_add},
           {"angle/sum/include/add.h", add},
           {"clion/sum/main.c", std::string(kSumInC)},
           {"clion/sum/cmake-build-debug/CMakeCCompilerId.c", "int main() {}"},
           {"headers/sum/src/main.c", "#include \"add.h\"\n" + calls_add},
           {"headers/sum/include/Add.h", add},
           {"leftover/sum/main.c", std::string(kSumInC)},
           {"leftover/sum/scratch.c", "no C"},
           {"library/main.py", "from sum import (\n  add,\n)\n" + python},
           {"library/sum.py", "def add(a, b): return a + b"},
           {"package/sum.py", "from lib import (\n  maths,\n)\nadd = maths.add\n" + python},
           {"package/lib/maths.py", "def add(a, b): return a + b"},
           {"prototype/sum.c", calls_add},
           {"prototype/helper.c", add},
           {"pycharm/sum/solution.py", "from operator import add\n" + python},
           {"pycharm/sum/test_solution.py", "import solution"},
           {"pycharm/sum/venv/x.py", ""}}) {
    write("class/" + name, text);
  }
  const Json document =
      judge({"grade", "sum", "product", "--submissions", "class", "--out", "out", "--json"}).json();
  EXPECT_THAT(scores(document), AllOf(::testing::SizeIs(12), ::testing::Each(::testing::EndsWith("AC 100"))))
      << document["skipped"];
}

TEST_F(Grade, ACompilerThatTimedOutIsTriedAgain) {
  write("home/.config/judge/languages.yaml",
        "languages: {ruby: {tool: sleep, compile: ['{tool}', 5], compile_time: 0.1s, sample: ''}}\n");
  write("class/ann.rb", "");
  hand_in("bo", "no C");
  EXPECT_THAT(scores(grade_class()), ElementsAre("ann CE 0", "bo CE 0"));
  EXPECT_EQ(judged_and_reused(grade_class()), pair(1, 1));
  EXPECT_EQ(judged_and_reused(grade_class({"--rejudge"})), pair(2, 0));
}

TEST_F(Grade, NobodyIncludesAnothersFiles) {
  hand_in("ann");
  write("class/ann.h", kSumInC);
  write("class/bo.c", "#include \"ann.h\"\n");
  write("class/cy.c", "#include \"ann.c\"\n");
  write("class/di/sum.c", "#include \"../ann.h\"\n");
  write("class/ed.c", fmt::format("#include \"{}/sum/reference.c\"\n", path().native()));
  EXPECT_THAT(scores(grade_class()), ElementsAre("ann AC 100", "bo CE 0", "cy CE 0", "di CE 0", "ed CE 0"));
}

TEST_F(Grade, ASourceThatIsTooLargeIsListed) {
  hand_in("ann");
  write("class/bo.c", std::string(5'000'000, ' '));
  const Json document = grade_class();
  EXPECT_THAT(scores(document), ElementsAre("ann AC 100"));
  EXPECT_EQ(document["skipped"][0]["reason"], "the file is larger than the limit of 4 MiB");
  EXPECT_EQ(document["contestants"][1]["total"], nullptr);
}

TEST_F(Grade, OnlyAChangedSubmissionIsJudgedAgain) {
  hand_in("ann");
  hand_in("bo", "a++;");
  hand_in("cy", "no C");
  EXPECT_EQ(judged_and_reused(grade_class()), pair(3, 0));
  const std::string page = read("out/feedback/ann.html");
  EXPECT_THAT(judge(command()).out, HasSubstr("0 judged, 3 reused. No score changed."));
  hand_in("bo");
  fs::remove(path() / "class/cy.c");
  write("out/feedback/mine.html", "the teacher's own");
  const std::string said = judge(command({"--replace"})).out;
  EXPECT_THAT(said, AllOf(HasSubstr("bo, sum: 0 WA -> 100 AC"), HasSubstr("cy, sum: 0 CE -> missing"),
                          HasSubstr("1 judged, 1 reused")));
  EXPECT_EQ(read("out/feedback/ann.html"), page);
  EXPECT_THAT(visible_names(path() / "out/feedback"), ElementsAre("ann.html", "bo.html", "mine.html"));
  EXPECT_THAT(grade_class()["changes"], IsEmpty());
}

TEST_F(Grade, WordsAndPointsChangeWithoutARun) {
  hand_in("bo", "if (a == 7001) a++;");
  grade_class();
  edit("sum/problem.yaml", "points: 60", "points: 10");
  edit("sum/problem.yaml", "reference:", "title: Other\nreference:");
  write("sum/reference.c", std::string(kSumInC) + "// The same answers.\n");
  const Json document = grade_class();
  EXPECT_EQ(judged_and_reused(document), pair(0, 1));
  EXPECT_EQ(document["changes"][0]["before"]["score"], 60);
  EXPECT_EQ(document["changes"][0]["after"]["score"], 10);
}

TEST_F(Grade, ANewTestIsTheOnlyOneRun) {
  hand_in("bo", "if (a == 9) a++;");
  grade_class();
  const Json before = Json::parse(read("out/grades.json"))["submissions"][0]["tests"];
  write("sum/problem.yaml", std::string(kProblem) + "  - {group: hard, input: 9 9}\n");
  const Json document = grade_class();
  EXPECT_EQ(judged_and_reused(document), pair(1, 0));
  EXPECT_THAT(scores(document), ElementsAre("bo WA 80"));
  Json after = Json::parse(read("out/grades.json"))["submissions"][0]["tests"];
  after.erase(after.size() - 1);
  EXPECT_EQ(after, before);  // to the microsecond
}

TEST_F(Grade, ATimeOutThatComesToCountIsConfirmed) {
  hand_in("bo", "if (a == 7001) a++; if (a == 7002) for (;;);");
  const auto was_rerun = [&] {
    return Json::parse(read("out/grades.json"))["submissions"][0]["tests"][2]["rerun"];
  };
  grade_class({"--time-limit", "0.1"});
  EXPECT_EQ(was_rerun(), false);
  edit("sum/problem.yaml", "points: 40", "points: 40, scoring: each");
  EXPECT_EQ(judged_and_reused(grade_class({"--time-limit", "0.1"})), pair(1, 0));
  EXPECT_EQ(was_rerun(), true);
}

TEST_F(Grade, LimitsCheckerAnswersAndToolchainEachMakeItRunAgain) {
  hand_in("ann");
  write("class/bo.py", "print(sum(map(int, input().split())))");
  grade_class();
  const auto expect_judged = [&](int count) {
    EXPECT_EQ(judged_and_reused(grade_class()), pair(count, 2 - count));
    EXPECT_EQ(judged_and_reused(grade_class()), pair(0, 2));
  };
  for (const char* line :
       {"limits: {time: 3s}", "limits: {memory: 99MiB}", "checker: lines", "checker: check.c"}) {
    write("sum/check.c", "int main() { return 0; }");
    write("sum/problem.yaml", fmt::format("{}{}\n", kProblem, line));
    expect_judged(2);
  }
  write("sum/check.c", "int main() { return 1 - 1; }");
  expect_judged(2);
  write("sum/reference.c", c_program("printf(\"%ld\\n\", a == 7004 ? 0 : a + b);"));
  expect_judged(2);
  write("home/.config/judge/languages.yaml", "languages: {python: {environment: {PYTHONHASHSEED: 1}}}\n");
  expect_judged(1);
}

TEST_F(Grade, AJudgeErrorIsUngradedAndTriedAgain) {
  hand_in("ann");
  write("class/bo.xx", "");
  write("home/.config/judge/languages.yaml",
        "languages: {xx: {like: python, name: Xx, aliases: [], extensions: [.xx], tool: no-such-tool, "
        "package: xx}}\n");
  Json document = grade_class({}, 3);
  EXPECT_THAT(scores(document), ElementsAre("ann AC 100", "bo JE null"));
  EXPECT_THAT(document["submissions"][1]["message"].get<std::string>(), HasSubstr("install the package xx"));
  EXPECT_THAT(read("out/gradebook.csv"), HasSubstr("bo,,,ungraded,,"));
  EXPECT_EQ(judged_and_reused(grade_class({}, 3)), pair(1, 1));
  edit("home/.config/judge/languages.yaml", "no-such-tool", "python3");
  document = grade_class();
  EXPECT_THAT(scores(document), ElementsAre("ann AC 100", "bo WA 0"));
  EXPECT_EQ(document["changes"][0]["before"]["verdict"], "JE");
}

TEST_F(Grade, ACheckerThatCrashesOnOneOutputLeavesOnlyThatUngraded) {
  hand_in("ann");
  hand_in("bo", "if (a == 7004) putchar('!');");
  write("sum/check.c",
        "#include <stdio.h>\nint main(int c, char** v) { return fgetc(fopen(v[2], \"r\")) == '!' ? 3 : 0; }");
  write("sum/problem.yaml", std::string(kProblem) + "checker: check.c\n");
  EXPECT_THAT(scores(grade_class({}, 3)), ElementsAre("ann AC 100", "bo JE null"));
  EXPECT_EQ(judged_and_reused(grade_class({}, 3)), pair(1, 1));
  EXPECT_THAT(read("out/feedback/bo.html"), AllOf(HasSubstr("not a zero"), Not(HasSubstr("check.c"))));
}

TEST_F(Grade, ABrokenReferenceLosesNoResult) {
  hand_in("ann");
  grade_class();
  write("sum/reference.c", "no C");
  EXPECT_THAT(scores(grade_class({}, 3)), ElementsAre("ann JE null"));
  write("sum/reference.c", kSumInC);
  EXPECT_EQ(judged_and_reused(grade_class()), pair(0, 1));
}

TEST_F(Grade, BadUsageIsRefusedBeforeAnythingIsWritten) {
  write("class/readme.txt", "");
  const auto refusal = [&](const Strings& words) {
    const Finished finished = judge(words);
    EXPECT_EQ(finished.status, 2);
    EXPECT_FALSE(entry_exists(path() / "out"));
    return finished.err;
  };
  EXPECT_THAT(refusal(command()),
              HasSubstr("class: there are no submissions here (readme.txt: it is not a source"));
  hand_in("ann");
  EXPECT_THAT(refusal(command({}, "class")), HasSubstr("is also the --submissions folder"));
  EXPECT_THAT(refusal(command({"--wait", "5s"})), HasSubstr("this option needs --queue"));
  EXPECT_THAT(refusal(command({"--queue", "http://x"})),
              HasSubstr(JUDGE_HAS_QUEUE ? "expected nats://HOST" : "built without nats.c"));
  write("site/index.html", "mine");
  EXPECT_THAT(refusal(command({}, "site")), HasSubstr("site/index.html: the judge did not write this"));
  EXPECT_EQ(read("site/index.html"), "mine");
}

}  // namespace
}  // namespace judge::test
