// Each field and file of a problem is changed in turn.

#include "judge/service/fingerprint/fingerprint.h"
#include "judge/core/formats/load.h"
#include "judge/core/prepare/prepare.h"
#include "judge/core/support/text.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

// One edit of one of a problem's files.
struct FileEdit {
  std::string file;
  std::string from;
  std::string to;
};

class Fingerprints : public CommandTest {
 protected:
  Fingerprints() {
    ::setenv("XDG_CACHE_HOME", (path() / "home/.cache").c_str(), 1);
    ::setenv("TMPDIR", (path() / "tmp").c_str(), 1);
    evaluator.emplace(EvaluatorOptions());
  }

  Fingerprint fingerprint(const Problem& problem) {
    const PreparedProblem prepared = prepare(*evaluator, problem);
    EXPECT_EQ(prepared.fault, std::nullopt);
    return fingerprint_of(prepared, ProblemSources(evaluator->languages, *prepared.source).included_texts());
  }

  Problem load() { return load_problem(path() / "p"); }

  // Each edit is made alone, and then undone.
  void expect_of_edits(bool changes, const std::vector<FileEdit>& edits) {
    const std::string before = fingerprint(load()).whole;
    for (const FileEdit& edit : edits) {
      const std::string text = read("p/" + edit.file);
      ASSERT_THAT(text, HasSubstr(edit.from));
      write("p/" + edit.file, replace_all(text, edit.from, edit.to));
      EXPECT_EQ(fingerprint(load()).whole != before, changes) << edit.file << ": " << edit.to;
      write("p/" + edit.file, text);
    }
  }

  void write_problem_file() const {
    write("p/problem.yaml",
          "title: Sum\nstatement: Add.\nseed: one\nlimits: {time: 1s, memory: 64MiB, output: 1MiB, "
          "recursion: lifted}\n"
          "input: [{a: 'int(0, 99)', b: 'int(0, 99)'}]\nreference: reference.py\ngrader: [grader.py, "
          "helper.py]\nvalidator: validator.py\n"
          "checker: checker.py\nexamples: [{input: 1 2, output: 3, note: Easy.}]\n"
          "tests:\n  - {group: low, points: 40, input: 5 6}\n  - {group: high, points: 60, scoring: each, "
          "needs: [low], count: 6}\n");
    write("p/reference.py", "def add(a, b): return a + b  # right\n");
    write("p/grader.py",
          "import os, solution\nline = open('a.in').read() if os.path.exists('a.in') else input()\n"
          "print(solution.add(*map(int, line.split())))  # calls it\n");
    write("p/helper.py", "data\n");
    write("p/validator.py", "pass  # takes all\n");
    write("p/checker.py", "import sys\nsys.exit(0)  # takes all\n");
  }

  std::optional<Evaluator> evaluator;
};

TEST_F(Fingerprints, ChangeWithEachKeyAndFileOfAProblemFileThatMattersAndWithNoOther) {
  write_problem_file();
  const char* yaml = "problem.yaml";
  expect_of_edits(true, {{yaml, "seed: one", "seed: two"},
                         {yaml, "seed: one", "seed: one\ngeneration: 1"},
                         {yaml, "time: 1s", "time: 2s"},
                         {yaml, "64MiB", "65MiB"},
                         {yaml, "output: 1MiB", "output: 2MiB"},
                         {yaml, "lifted", "stock"},
                         {yaml, "a: 'int(0, 99)'", "a: 'int(0, 98)'"},
                         {yaml, "checker.py", "{tolerance: 1e-6}"},
                         {yaml, "1 2, output: 3", "2 1, output: 3"},
                         {yaml, "5 6", "6 5"},
                         {yaml, "points: 40", "points: 41"},
                         {yaml, "scoring: each, ", ""},
                         {yaml, "needs: [low], ", ""},
                         {yaml, "count: 6", "count: 7"},
                         {yaml, "group: high", "group: upper"},
                         {yaml, "title:", "files: {input: a.in}\ntitle:"},
                         {"grader.py", "calls it", "is mended"},
                         {"helper.py", "data", "other"},
                         {"checker.py", "takes all", "is mended"},
                         {"reference.py", "a + b", "a + b + (a > 4)"}});
  expect_of_edits(false, {{yaml, "title: Sum", "title: Sums"},
                          {yaml, "Add.", "Add them."},
                          {yaml, "Easy.", "Hard."},
                          {"validator.py", "takes all", "is tidy"},
                          {"reference.py", "right", "tidy"}});
}

TEST_F(Fingerprints, ChangeWithEachKeyAndFileOfAPackageThatMattersAndWithNoOther) {
  write("p/problem.yaml",
        "name: Sum\ntype: scoring\nlimits: {code: 100, compilation_time: 50}\nvalidator_flags: "
        "case_sensitive\nlanguages: all\n");
  write("p/.timelimit", "1\n");
  write("p/data/testdata.yaml", "on_reject: continue\nrange: 0 100\ngrading: custom\ngrader_flags: sum\n");
  write(
      "p/data/secret/testdata.yaml",
      "accept_score: 10\nreject_score: 0\ngrading: default\noutput_validator_flags: float_tolerance 1e-6\n");
  write("p/data/secret/1.in", "1 2\n");
  write("p/data/secret/1.ans", "3\n");
  write("p/graders/grader.py", "print('AC 10')  # fixed\n");
  write("p/include/python3/library.py", "ONE = 1\n");
  write("p/submissions/accepted/a.py", "print(3)\n");
  write("p/problem_statement/problem.md", "Add.\n");
  expect_of_edits(true, {{"problem.yaml", "code: 100", "code: 101"},
                         {"problem.yaml", "time: 50", "time: 51"},
                         {"problem.yaml", "case_sensitive", "space_change_sensitive"},
                         {"problem.yaml", "languages: all", "languages: python3"},
                         {".timelimit", "1", "2"},
                         {"data/testdata.yaml", "continue", "break"},
                         {"data/testdata.yaml", "flags: sum", "flags: min"},
                         {"data/secret/testdata.yaml", "score: 10", "score: 9"},
                         {"data/secret/testdata.yaml", "reject_score: 0", "reject_score: 1"},
                         {"data/secret/testdata.yaml", "1e-6", "1e-7"},
                         {"data/secret/1.in", "2", "02"},
                         {"data/secret/1.ans", "3", "4"},
                         {"graders/grader.py", "fixed", "mended"},
                         {"include/python3/library.py", "1", "2"}});
  expect_of_edits(false, {{"problem.yaml", "Sum", "Sums"},
                          {"data/testdata.yaml", "0 100", "0 90"},
                          {"submissions/accepted/a.py", "3", "1 + 2"},
                          {"problem_statement/problem.md", "Add", "Sum"}});
}

// These have no key in a problem file.
TEST_F(Fingerprints, ChangeWithEachMemberOfTheModelThatOnlyPackagesSet) {
  write_problem_file();
  const auto in_settings = [](const std::function<void(TestSettings&)>& change) {
    return [change](Problem& problem) {
      TestSettings settings;
      change(settings);
      problem.tests.back().settings = std::make_shared<const TestSettings>(settings);
    };
  };
  const std::vector<std::function<void(Problem&)>> changes{
      [](Problem&) {},
      [](Problem& problem) { problem.groups.back().multiplies_credits = true; },
      [](Problem& problem) { problem.groups.back().threshold = 1; },
      [](Problem& problem) { problem.tests.back().also_in = {1}; },
      [](Problem& problem) { problem.score_decimals = 1; },
      [](Problem& problem) { problem.limits.min_program_time *= 2; },
      [](Problem& problem) { problem.limits.min_program_memory = gib(3); },
      [](Problem& problem) { problem.max_program_size = mib(1); },
      [](Problem& problem) { problem.needs_grader = !problem.needs_grader; },
      [](Problem& problem) { problem.included.begin()->second.is_optional = true; },
      [](Problem& problem) { problem.checkers.front().arguments = {"strict"}; },
      [](Problem& problem) { problem.checkers.front().out_of = 2; },
      [](Problem& problem) { problem.type = task::MultiPass{2}; },
      [](Problem& problem) { problem.conventions.python_is_pypy = true; },
      [](Problem& problem) { problem.format = Format::cms; },
      in_settings([](TestSettings&) {}),
      in_settings([](TestSettings& settings) { settings.checker_arguments = {"a"}; }),
      in_settings([](TestSettings& settings) { settings.solution_arguments = {"a"}; }),
      in_settings([](TestSettings& settings) { settings.may_write_files = false; }),
      in_settings([](TestSettings& settings) { settings.points = {5}; }),
      in_settings([](TestSettings& settings) { settings.submission_kind = SubmissionKind::program; }),
      in_settings([&](TestSettings& settings) { settings.files["extra"] = path() / "p/helper.py"; })};
  std::set<std::string> seen;
  for (const auto& change : changes) {
    Problem problem = load();
    change(problem);
    EXPECT_TRUE(seen.insert(fingerprint(problem).whole).second) << "change " << &change - changes.data();
  }
}

// Stores keep these, so a release that changes them needs a migration.
TEST_F(Fingerprints, AreTheSameOnEveryMachineAndInEveryRelease) {
  write("p/problem.yaml", "examples: [{input: 1 2, output: 3}]\n");
  const Fingerprint found = fingerprint(load());
  EXPECT_EQ(found.whole, "b0ec1604911d4071cfc8313b");
  EXPECT_THAT(found.tests, ElementsAre("319a4bb0cdda28ea77b2ed53"));
  EXPECT_EQ(fingerprint_of(sources_from_text("print(3)\n", evaluator->languages.named("python"))),
            "1e18688ac0d0ff2d6c0639804fe98f0765f09603336d721ff14ebbb3bc98145a");
}

}  // namespace
}  // namespace judge::test
