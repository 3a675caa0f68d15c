#include "tests/grade_command/classroom.h"

namespace judge::test {
namespace {

TEST_F(Classroom, ARepeatedFlagLosesNoPath) {
  hand_in("ann");
  const Finished twice = judge(command({"--out", "other"}));
  EXPECT_EQ(twice.status, 2);
  EXPECT_THAT(twice.err, HasSubstr("--out: it takes one path, and is given both 'out' and 'other'"));
  const Finished overridden =
      judge(command({"--submissions", "class", "--time-limit", "1", "--time-limit", "3"}));
  EXPECT_EQ(overridden.status, 0);
  EXPECT_THAT(overridden.err, HasSubstr("--time-limit is given more than once, and the last counts"));
}

TEST_F(Classroom, ARejudgeThatFailsInTheJudgeKeepsTheResult) {
  // The checker can be made to crash from outside, by a file that is part of no key.
  write("tool/bin/python3",
        fmt::format("#!/bin/sh\n[ -e {}/tool/lib/broken ] && exit 3\nexit 0\n", path().native()));
  fs::permissions(path() / "tool/bin/python3", fs::perms(0755));
  write("tool/lib/kept", "");
  write("home/.config/judge/languages.yaml",
        fmt::format("languages: {{odd: {{extensions: [.odd], tool: {}/tool/bin/python3, paths: [/bin, "
                    "/usr/bin], run: ['{{tool}}']}}}}",
                    path().native()));
  write("sum/check.odd", "");
  write("sum/problem.yaml", "checker: check.odd\nexamples: [{input: 1 2, output: 3}]\n");
  hand_in("ann");
  EXPECT_THAT(scores(grade_class()), ElementsAre("ann AC 100"));
  write("tool/lib/broken", "");
  EXPECT_THAT(scores(grade_class({"--rejudge"})), ElementsAre("ann AC 100"));
  hand_in("ann", "a += 0;");
  EXPECT_THAT(scores(grade_class({}, 3)), ElementsAre("ann JE null"));
}

TEST_F(Classroom, ASeedMakesTheHiddenTestsUnguessableAndIsNeverShown) {
  const std::string problem =
      "input: [{a: 'int(0, 10^9)', b: 'int(0, 10^9)'}]\nreference: reference.c\ngeneration: 2\n";
  const auto tests_with = [&](const std::string& seed) {
    write("sum/problem.yaml", problem + seed);
    EXPECT_EQ(judge({"gen", "sum", "--out", "made"}).status, 0);
    std::string all;
    for (const std::string& name : visible_names(path() / "made")) all += read("made/" + name);
    return all;
  };
  hand_in("ann", "a++;");
  const std::string unseeded = tests_with("");
  const std::string seeded = tests_with("seed: tulip-1234\n");
  EXPECT_NE(seeded, unseeded);
  EXPECT_NE(seeded, tests_with("seed: 7\n"));
  EXPECT_EQ(seeded, tests_with("seed: tulip-1234\n"));
  EXPECT_THAT(judge(command()).err, Not(HasSubstr("seed")));

  EXPECT_EQ(judge({"export", "sum", "--out", "out/package"}).status, 0);
  EXPECT_THAT(judge({"show", "sum", "--json"}).out, Not(HasSubstr("tulip")));
  for (const auto& entry : fs::recursive_directory_iterator(path() / "out")) {
    EXPECT_FALSE(entry.is_regular_file() && contains(read_file(entry, mib(10)), "tulip")) << entry;
  }
}

TEST_F(Classroom, EachNewProblemHasASeedOfItsOwn) {
  for (const char* folder : {"a/p", "b/p"}) EXPECT_EQ(judge({"new", folder}).status, 0);
  EXPECT_THAT(read("a/p/problem.yaml"),
              AllOf(::testing::ContainsRegex("\nseed: [0-9a-f]{16} "), Not(read("b/p/problem.yaml"))));
}

TEST_F(Classroom, AStudentsHeadersNeedNoExtension) {
  write("class/ann/sum.c", "#include <lib/all>\n");
  write("class/ann/lib/all", "#include \"inner\"\n");
  write("class/ann/lib/inner", kSumInC);
  write("class/ann/lib/README", "Mine.\n");
  EXPECT_THAT(scores(grade_class()), ElementsAre("ann AC 100"));
}

}  // namespace
}  // namespace judge::test
