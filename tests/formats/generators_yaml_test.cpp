// How BAPCtools' generators.yaml becomes a plan of tests.

#include "judge/core/formats/load.h"
#include "judge/core/support/text.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

class GeneratorsYaml : public ::testing::Test, public Folder {
 protected:
  GeneratorsYaml() {
    write("problem.yaml", "name: Sum\nconstants: {most: 50}\n");
    write("submissions/accepted/a.py", "");
  }

  const Problem& load(std::string_view rules) {
    write("generators/generators.yaml", rules);
    return problem_ = load_problem(path());
  }

  std::string refusal(std::string_view rules) {
    return error_of([&] { load(rules); });
  }

  [[nodiscard]] Strings names() const {
    Strings all;
    for (const PlannedTest& test : problem_.tests) all.push_back(test.name);
    return all;
  }

  [[nodiscard]] const ScriptedTest& scripted(size_t index) const {
    return std::get<ScriptedTest>(problem_.tests.at(index).source);
  }

  void store(const std::string& name, std::string_view input) const {
    write("data/" + name + ".in", input);
    write("data/" + name + ".ans", "stored\n");
  }

 private:
  Problem problem_;
};

TEST_F(GeneratorsYaml, NumbersTestsThroughAllListsAndFoldersWithinEach) {
  load(R"(
data:
  secret:
    data:
      - a: g.py
      - b: {generate: g.py, count: 2}
      - group:
          data:
            - c: {generate: g.py, count: 9..=11}
            - d: {generate: g.py, count: [7, -3]}
  sample:
    data:
      - '': {in: 1 2}
      - '': g.py
)");
  EXPECT_THAT(names(),
              ElementsAre("sample/01", "sample/02", "secret/03-a", "secret/04-b-1", "secret/05-b-2",
                          "secret/1-group/06-c-09", "secret/1-group/07-c-10", "secret/1-group/08-c-11",
                          "secret/1-group/09-d-7", "secret/1-group/10-d--3"));
}

// The numbers are int(sha512(salt + command), 16) % 2**31, worked out with Python's hashlib.
TEST_F(GeneratorsYaml, GivesTheSeedsThatBapctoolsGives) {
  load(R"(
data:
  secret:
    data:
      a: g.py {seed}
      b: {generate: "g.py {seed:7}", random_salt: salt, count: 2, retries: 3}
)");
  EXPECT_EQ(scripted(0).bapctools.value().seed, 522329072U);
  EXPECT_EQ(scripted(1).bapctools.value().seed, 583911657U);
  EXPECT_EQ(scripted(2).bapctools.value().seed, 550092404U);
  EXPECT_EQ(scripted(2).bapctools.value().attempts, 3U);
  EXPECT_THAT(scripted(2).arguments, ElementsAre("{seed}"));
}

TEST_F(GeneratorsYaml, FillsInCommandsButNotWrittenTests) {
  const Problem& problem = load(R"(
data:
  secret:
    data:
      a: &rule
        generate: g.py {{most}} {count} {name}.in "x y" 'q"' a\ b
        count: [4]
      b: {<<: *rule, count: [5], yaml: {args: ["{{most}}"]}}
      c: {in: "{{most}}"}
)");
  EXPECT_THAT(scripted(0).arguments, ElementsAre("50", "4", "testcase.in", "x y", "q\"", "a b"));
  EXPECT_EQ(scripted(1).arguments.at(1), "5");
  EXPECT_THAT(problem.tests[1].settings->solution_arguments, ElementsAre("50"));
  EXPECT_EQ(std::get<WrittenTest>(problem.tests[2].source).input, "{{most}}\n");
}

TEST_F(GeneratorsYaml, IncludesEarlierTestsUnderTheSettingsOfTheIncludingGroup) {
  const Problem& problem = load(R"(
data:
  sample: {data: {one: {in: "1"}}}
  secret:
    data:
      - small:
          include: [sample]
          data: {two: g.py 2}
      - large:
          test_group.yaml: {output_validator_args: [case_sensitive]}
          include: [small, two]
  invalid_input: {include: [bad]}
  invalid_output: {data: {bad: {in: a, ans: b, out: c}}}
)");
  EXPECT_THAT(names(), ElementsAre("sample/one", "secret/1-small/one", "secret/1-small/two",
                                   "secret/2-large/one", "secret/2-large/two"));
  EXPECT_EQ(problem.self_tests.at(0).name, "invalid_input/bad");
  EXPECT_FALSE(problem.tests[1].is_example);
  EXPECT_TRUE(problem.tests[2].settings->comparison.value().ignore_case);
  EXPECT_FALSE(problem.tests[4].settings->comparison.value().ignore_case);
}

TEST_F(GeneratorsYaml, KeepsStoredTestsWhicheverVersionNumberedThem) {
  store("sample/1", "1\n");
  store("secret/1-random", "");
  store("secret/2-random", "");
  store("secret/3-edge", "");
  store("secret/unlisted", "");
  const Problem& problem = load(R"(
data:
  sample: {solution: , data: {'1': }}
  secret:
    data:
      - new: g.py
      - random: g.py 1
      - random: g.py 2
      - edge: g.py 3
      - edge: g.py 4
)");
  EXPECT_THAT(names(), ElementsAre("sample/1", "secret/1-new", "secret/1-random", "secret/2-random",
                                   "secret/3-edge", "secret/4-edge", "secret/5-edge", "secret/unlisted"));
  EXPECT_TRUE(std::holds_alternative<StoredTest>(problem.tests[3].source));
  EXPECT_THAT(scripted(5).arguments, ElementsAre("3"));
}

TEST_F(GeneratorsYaml, AStoredAnswerIsNotUsedForAnInputThatHasChanged) {
  store("secret/same", "1 2\r\n");
  store("secret/stale", "1 2\n");
  const Problem& problem = load("data: {secret: {data: {same: {in: 1 2}, stale: {in: 3 4}}}}");
  EXPECT_TRUE(problem.tests[0].states_answer());
  EXPECT_FALSE(problem.tests[1].states_answer());
  EXPECT_EQ(problem.reference.value().path.filename(), "a.py");
}

TEST_F(GeneratorsYaml, OnlyASolutionForTheWholeProblemIsItsReference) {
  write("submissions/accepted/model.py", "");
  write("submissions/submissions.yaml", "accepted/model.py: {model_solution: true}");
  const Problem& problem =
      load("data: {secret: {data: {a: {in: x, solution: /generators/z.py, comment: y}, b: {in: y}}}}");
  EXPECT_EQ(problem.tests[0].solver->path.filename(), "z.py");
  EXPECT_EQ(problem.tests[1].solver, nullptr);
  EXPECT_EQ(problem.reference.value().path.filename(), "model.py");
  EXPECT_EQ(problem.limits.output, mib(256));
}

TEST_F(GeneratorsYaml, CopiesFilesInBothSpellings) {
  write("generators/manual/x.in", "1\n");
  write("generators/manual/x.ans", "2\n");
  const Problem& problem =
      load("data: {secret: {data: {a: manual/x.in, b: {copy: manual/x}, c: {copy: manual/x, ans: '3'}}}}");
  EXPECT_EQ(std::get<StoredTest>(problem.tests[0].source).answer, path() / "generators/manual/x.ans");
  EXPECT_EQ(std::get<StoredTest>(problem.tests[1].source).input, path() / "generators/manual/x.in");
  EXPECT_EQ(std::get<WrittenTest>(problem.tests[2].source).output, "3\n");
}

TEST_F(GeneratorsYaml, SamplesCanBeShownDifferentlyOrOnlyShown) {
  const Problem& problem = load(R"(
data:
  sample:
    data:
      '1': {in: raw, ans: data, in.statement: shown, in.download: {link: in.statement}, out: right}
      '2': {in.statement: only shown, in.download: x}
  secret: {data: {a: g.py}}
)");
  const ExampleDisplay& display = *problem.tests[0].display;
  EXPECT_EQ(display.input, "shown\n");
  EXPECT_EQ(display.download_input, "shown\n");
  EXPECT_EQ(display.output, "right\n");
  EXPECT_EQ(problem.self_tests.at(0).output.text, "right\n");
  EXPECT_EQ(problem.unjudged_examples.at("sample/2")->input, "only shown\n");
}

TEST_F(GeneratorsYaml, ARuleThatCannotBeFollowedIsNamed) {
  for (const auto& [rule, cause] : std::map<std::string, std::string>{
           {"a: {generate: g.py, cuont: 2}", "did you mean 'count'?"},
           {"a: {generat: g.py}", "did you mean 'generate'?"},
           {"a: {generate: g.py, count: 5..=4}", "expected a whole number from 5"},
           {"a: {copy: missing}", "gives the test a no input"},
           {"a: ", "gives the test a no input"},
           {"a: {in: x, solution: }", "secret/a has no answer"},
           {"a: {in: x, solution: a.py}", "a path from the top of the problem"},
           {"a: g.py 'x", "never closed"},
           {"a: /bin/sh", "a path from the folder generators/"},
           {"../a: g.py", "cannot be the name"},
           {"a: {include: [b]}", "no earlier test or folder is called 'b'"}}) {
    EXPECT_THAT(refusal("data:\n  secret:\n    data:\n      " + rule),
                AllOf(HasSubstr("generators.yaml:4:"), HasSubstr(cause)));
  }
  EXPECT_THAT(refusal("data: {secrets: {data: {a: g.py}}}"), HasSubstr("did you mean 'secret'?"));
  EXPECT_THAT(refusal("data: {secret: {data: {a: {copy: ../../x}}}}"), HasSubstr("out of the package"));
}

}  // namespace
}  // namespace judge::test
