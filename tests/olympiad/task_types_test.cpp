// Graders, outputs and managers, from a problem file.

#include "judge/core/support/text.h"
#include "tests/helpers/zip.h"
#include "tests/packages/packaging.h"

namespace judge::test {
namespace {

class Scaffold : public Packaging, public ::testing::WithParamInterface<std::string> {};

TEST_P(Scaffold, PassesValidation) {
  ASSERT_EQ(judge({"new", "p", "--type", GetParam()}).status, 0);
  const Finished finished = judge({"validate", "p", "--for", "1s"});
  EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
  EXPECT_EQ(judge({"show", "p", "--json"}).json()["type"], GetParam());
}

INSTANTIATE_TEST_SUITE_P(Of, Scaffold, ::testing::Values("grader", "output-only", "communication"),
                         [](const auto& type) { return replace_all(type.param, "-", "_"); });

class Grader : public Packaging {
 protected:
  Grader() {
    put("problem.yaml",
        "examples: [{input: 1 2, output: 3}]\n"
        "grader: {cpp: grader.cpp, java: Grader.java, python: grader.py, headers: [sum.h]}\n");
    put("sum.h", "int sum(int a, int b);");
    put("grader.cpp",
        "#include <cstdio>\n#include \"sum.h\"\n"
        R"(int main() { int a, b; scanf("%d %d", &a, &b); printf("%d\n", sum(a, b)); })");
    put("grader.py", "from sum import add\nprint(add(*map(int, input().split())))");
    put("Grader.java",
        "public class Grader { public static void main(String[] words) { java.util.Scanner in = new "
        "java.util.Scanner(System.in); System.out.println(Sum.add(in.nextInt(), in.nextInt())); } }");
  }
};

TEST_F(Grader, IsLinkedWithASolutionInEachOfItsLanguages) {
  EXPECT_EQ(outcome("#include \"sum.h\"\nint sum(int a, int b) { return a + b; }", "a.cpp"), "AC 100/100 ");
  EXPECT_THAT(outcome("int sum(int a, int b) { return a - b; }", "a.cpp"), StartsWith("WA 0/100"));
  EXPECT_EQ(outcome("def add(a, b): return a + b", "any name.py"), "AC 100/100 ");
  EXPECT_EQ(outcome("public class Sum { static int add(int a, int b) { return a + b; } }", "a.java"),
            "AC 100/100 ");
}

TEST_F(Grader, APythonSolutionGetsTheNameThatIsImported) {
  put("grader.py",
      "import sys\nfrom os import path\nimport adder\nprint(adder.add(*map(int, input().split())))");
  EXPECT_EQ(outcome("def add(a, b): return a + b", "a.py"), "AC 100/100 ");
  put("grader.py", "import adder\nimport decimal");
  EXPECT_THAT(error_of([&] { outcome("", "a.py"); }), HasSubstr("which of its imports is the solution"));
}

TEST_F(Grader, CannotBeReplacedOrLeftOut) {
  write("sum.h", "#error the contestant's own");
  EXPECT_EQ(outcome("#include \"sum.h\"\nint sum(int a, int b) { return a + b; }", "a.cpp"), "AC 100/100 ");
  EXPECT_THAT(outcome("#include <cstdio>\nint main() { puts(\"3\"); }", "a.cpp"), StartsWith("CE"));
  EXPECT_THAT(outcome("public class Sum { static int add(int a, int b) { return 0; } public static void "
                      "main(String[] words) { System.out.println(3); } }",
                      "a.java"),
              StartsWith("WA"));
  EXPECT_THAT(error_of([&] { outcome("console.log(3)", "a.js"); }), HasSubstr("grader"));
}

class OutputOnly : public Packaging {
 protected:
  OutputOnly() {
    put("problem.yaml",
        "output_only: true\nexamples: [{input: 1, output: 1}]\ntests:\n"
        "  - {points: 90, scoring: each, input: 2, output: 4}\n"
        "  - {input: 3, output: 9}\n  - {input: 4, output: 16}\n");
  }

  std::string result_of(const std::string& outputs) {
    const Json document = judge({"run", "p", outputs, "--json"}).json();
    if (document.contains("error")) return document["error"];
    const Json& result = document["results"][0];
    return result["verdict"].get<std::string>() + " " + result["score"].dump();
  }
};

TEST_F(OutputOnly, TakesAFolderAZipOrOneFileByAnyUsualName) {
  write("mine/main-001.out", "4\n");
  EXPECT_EQ(result_of("mine"), "WA 30");
  EXPECT_EQ(result_of("mine/main-001.out"), "WA 30");
  write("mine/deep/MAIN-002.OUT.txt", "\xef\xbb\xbf\x39\r\n");
  write("mine/output_002.txt", "16");
  write("mine/notes.md", "");
  EXPECT_EQ(result_of("mine"), "AC 90");
  write("mine.zip",
        zip_of({{"top/main/001.ans", "4"}, {"top/main/002.ans", "8"}, {"top/main/003.ans", "16"}}));
  EXPECT_EQ(result_of("mine.zip"), "WA 60");
}

TEST_F(OutputOnly, RefusesWhatItWouldHaveToGuess) {
  write("mine/answer.txt", "4");
  EXPECT_THAT(result_of("mine"), HasSubstr("the task asks for main-001.out, main-002.out"));
  write("mine/main-001.out", "4");
  write("mine/old/main-001.out", "5");
  EXPECT_THAT(result_of("mine"), HasSubstr("are outputs for main/001"));
  fs::remove_all(path() / "mine/old");
  fs::create_symlink(path() / "p/problem.yaml", path() / "mine/main-002.out");
  EXPECT_THAT(result_of("mine"), HasSubstr("is a link that leads out of it"));
}

TEST_F(OutputOnly, ASetterCanTryAProgramAndStateWhatOutputsScore) {
  EXPECT_EQ(outcome("print(int(input()) ** 2)", "a.py"), "AC 90/90 ");
  put("first/main-001.out", "4");
  put("problem.yaml", read("p/problem.yaml") + "solutions: {first: 30}\n");
  EXPECT_EQ(validate(), (Statuses{{"first", "ok WA"}}));
}

// Process 0 is told a number, and what it says goes to process 1, which has to say the number.
class Manager : public InSetting {
 protected:
  void write_problem(std::string_view keys) const {
    write("problem.yaml", fmt::format("limits: {{time: 1s}}\nexamples: [{{input: 41}}]\n"
                                      "manager: {{source: manager.py, {}}}\n",
                                      keys));
    write("manager.py",
          "import sys\n"
          "def ask(process, line):\n"
          "    to_it = open(sys.argv[2 + 2 * process], 'w')\n"
          "    from_it = open(sys.argv[1 + 2 * process])\n"
          "    print(line, file=to_it, flush=True)\n"
          "    return from_it.readline().strip()\n"
          "number = input()\n"
          "word = ask(0, number)\n"
          "print(0 if ask(1, word) != number else 0.5 if word == number else 1)\n"
          "print('it said', word, file=sys.stderr)\n");
  }

  static std::string relay(std::string_view body) {
    return fmt::format(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n"
        "int main(int count, char** words) {{ int me = atoi(words[count - 1]), x; FILE *in = stdin, *out = "
        "stdout;\nif (count > 2) in = fopen(words[1], \"r\"), out = fopen(words[2], \"w\");\n"
        "fscanf(in, \"%d\", &x); {} fprintf(out, \"%d\\n\", x); }}",
        body);
  }
};

TEST_P(Manager, ScoresProcessesOnStreamsOrFifos) {
  for (const char* keys : {"processes: 2", "processes: 2, io: fifos"}) {
    write_problem(keys);
    EXPECT_EQ(grade("a.c", relay("x += me ? -1 : 1;"))["score"], 100) << keys;
    EXPECT_EQ(grade("a.c", relay(""))["score"], 50) << keys;
    EXPECT_EQ(verdict("a.c", relay("x++;")), "WA examples/001: it said 42") << keys;
    EXPECT_THAT(verdict("a.c", relay("if (me) abort();")), StartsWith("RTE examples/001: in process 1"))
        << keys;
    EXPECT_THAT(verdict("a.c", "int main() {}"), StartsWith("WA")) << keys;
  }
}

TEST_P(Manager, TheProcessesShareNoFile) {
  write_problem("processes: 2");
  const std::string smuggler = relay(R"(
      const char* places[] = {"note", "../note", "/tmp/judge-test-note", "/dev/shm/judge-test-note"};
      int known = x;
      x = 0;
      for (int i = 0; i < 4; i++) {
        FILE* note = fopen(places[i], me ? "r" : "w");
        if (note) me ? fscanf(note, "%d", &x) : fprintf(note, "%d", known), fclose(note);
      })");
  EXPECT_EQ(verdict("a.c", smuggler), "WA examples/001: it said 0");
}

TEST_P(Manager, ProcessesShareTheTimeLimitAndRunsDoNot) {
  const std::string slow = relay("while (clock() < 0.6 * CLOCKS_PER_SEC); x += me ? -1 : 1;");
  write_problem("processes: 2");
  EXPECT_THAT(verdict("a.c", slow), StartsWith("TLE examples/001: its processes together"));
  write_problem("runs: 2");
  EXPECT_THAT(verdict("a.c", slow), StartsWith("AC"));
}

TEST_P(Manager, ItsOwnFailureIsNoVerdictOnTheSolution) {
  write_problem("processes: 2");
  for (const char* manager : {"raise ValueError", "print('much')", "print(1.5)"}) {
    write("manager.py", manager);
    EXPECT_THAT(verdict("a.c", relay("")), AllOf(StartsWith("JE"), HasSubstr("manager"))) << manager;
  }
}

INSTANTIATE_TEST_SUITE_P(In, Manager, ::testing::ValuesIn(all_settings()), setting_name);

using TaskType = Packaging;

TEST_F(TaskType, ACheckerCanAskForAnotherPass) {
  put("problem.yaml",
      "examples: [{input: 1, output: 3}]\nchecker: {source: next.py, protocol: icpc, passes: 2}\n");
  put("next.py",
      "import sys\ngiven, said = int(open(sys.argv[1]).read()), int(input())\n"
      "if said != given + 1: sys.exit(43)\n"
      "if said < 3: open(sys.argv[3] + 'nextpass.in', 'w').write(str(said))\nsys.exit(42)");
  EXPECT_EQ(outcome("print(int(input()) + 1)", "a.py"), "AC 100/100 ");
  EXPECT_THAT(outcome("print(2)", "a.py"), StartsWith("WA"));
}

TEST_F(TaskType, AMistakeHasItsLine) {
  put("a.py", "");
  put("a.js", "");
  for (const auto& [keys, message] : std::map<std::string, std::string>{
           {"grader: a.js", "cannot be linked with a grader"},
           {"grader: {cpp: a.py}", "expected a source in C++"},
           {"grader: {pyhton: a.py}", "python"},
           {"grader: absent.cpp", "absent.cpp"},
           {"manager: {source: a.py, runs: 2, processes: 2}", "give either 'runs'"},
           {"manager: {source: a.py, processes: 201}", "200"},
           {"output_only: true\ngrader: a.py", "'output_only' cannot be used with 'grader'"},
           {"checker: {source: a.py, passes: 2}", "only a program with 'protocol: icpc'"}}) {
    put("problem.yaml", "examples: [{input: 1, output: 1}]\n" + keys);
    EXPECT_THAT(refusal(), AllOf(HasSubstr("problem.yaml:2:"), HasSubstr(message))) << keys;
  }
}

}  // namespace
}  // namespace judge::test
