// The secret behind the hidden tests of a problem that states no seed.

#include "judge/core/formats/load.h"
#include "tests/grade_command/classroom.h"
#include "tests/helpers/old_store.h"
#include "tests/helpers/zip.h"

namespace judge::test {
namespace {

class SecretSeed : public Classroom {
 protected:
  static constexpr const char* kHead =
      "input: [{a: 'int(0, 10^9)', b: 'int(0, 10^9)'}]\nreference: reference.c\n";

  SecretSeed() {
    write("sum/problem.yaml", std::string(kHead) + "tests: [{count: 6}]\n");
    write("class/ann.c", kSumInC);
  }

  [[nodiscard]] std::string generated(Strings more = {"sum"}) const {
    fs::remove_all(path() / "made");
    more.insert(more.begin(), {"gen", "--out", "made"});
    const Finished finished = judge(more);
    EXPECT_EQ(finished.status, 0) << finished.err;
    std::string inputs;
    for (const std::string& name : visible_names(path() / "made")) inputs += read("made/" + name);
    return inputs;
  }

  // The keys of the tests that were last judged, which change with their inputs.
  [[nodiscard]] Strings judged_keys(const std::string& out = "out") const {
    Strings keys;
    const Json record = Json::parse(query("SELECT record FROM results", out).at(0).at(0));
    for (const Json& test : record["tests"]) keys.push_back(test[0]);
    return keys;
  }

  [[nodiscard]] bool is_private(const std::string& file) const {
    return fs::status(path() / file).permissions() == (fs::perms::owner_read | fs::perms::owner_write);
  }
};

TEST_F(SecretSeed, IsSavedBesideTheProblemForEveryCommandAndMachine) {
  const std::string guessed = generated();
  EXPECT_FALSE(entry_exists(path() / "sum/problem.seed"));
  EXPECT_THAT(judge(command()).err, HasSubstr("is saved in sum/problem.seed"));
  const std::string secret = generated();
  EXPECT_NE(secret, guessed);
  for (const char* file : {"sum/problem.seed", "out/results.sqlite", "out/index.html", "out/grades.json"})
    EXPECT_TRUE(is_private(file)) << file;
  EXPECT_THAT(read("out/feedback/ann.html") + read("out/index.html"),
              Not(HasSubstr(query("SELECT seed FROM seeds")[0][0])));
  EXPECT_EQ(judge(command({}, "elsewhere")).err, "");
  EXPECT_EQ(judged_keys("elsewhere"), judged_keys());

  // The store restores a file that was lost.
  fs::remove(path() / "sum/problem.seed");
  EXPECT_EQ(judged_and_reused(grade_class()), std::pair(0, 1));
  EXPECT_EQ(generated(), secret);

  // New tests for one class leave those of another alone.
  EXPECT_EQ(judged_and_reused(grade_class({"--new-tests"})), std::pair(1, 0));
  EXPECT_NE(generated(), secret);
  EXPECT_THAT(judge(command({}, "elsewhere")).out, HasSubstr("0 judged, 1 reused"));
  EXPECT_EQ(generated({"sum", "--seed-file", "elsewhere/seeds/sum.seed"}), secret);
  EXPECT_EQ(judge(command({"--new-tests"}, "elsewhere")).status, 0);
  EXPECT_EQ(judged_keys("elsewhere"), judged_keys());

  write("sum/problem.seed", "");
  EXPECT_THAT(judge(command()).err, HasSubstr("sum/problem.seed:1:1: expected 'seed:'"));
}

TEST_F(SecretSeed, ResultsFromBeforeThereWasOneKeepTheirTests) {
  const std::string guessed = generated();
  write("sum/problem.seed", "seed: none\ngeneration: 1");
  grade_class();
  fs::remove(path() / "sum/problem.seed");
  make_store_of_version_2(path() / "out");
  const Finished kept = judge(command());
  EXPECT_THAT(kept.out, HasSubstr("0 judged, 1 reused"));
  EXPECT_THAT(kept.err, HasSubstr("--new-tests replaces them"));
  EXPECT_EQ(generated(), guessed);
  EXPECT_EQ(judged_and_reused(grade_class({"--new-tests"})), std::pair(1, 0));
  EXPECT_NE(generated(), guessed);
}

TEST_F(SecretSeed, AlsoReachesAGeneratorProgramAndAnExport) {
  write("sum/gen.py", "import sys\nprint(int(sys.argv[1]) % 10**9, 1)");
  write("sum/problem.yaml", std::string(kHead) + "tests: [{generator: gen.py, args: ['{seed}']}]\n");
  const std::string guessed = generated();
  ASSERT_EQ(judge({"export", "sum", "--out", "package"}).status, 0);
  EXPECT_NE(generated(), guessed);
  std::string exported;
  for (const auto& entry : fs::recursive_directory_iterator(path() / "package/data/secret")) {
    if (entry.path().extension() == ".in") exported += read_file(entry, mib(1));
  }
  EXPECT_THAT(generated(), HasSubstr(exported));
  EXPECT_THAT(exported, Not(IsEmpty()));
}

TEST_F(SecretSeed, OfAZipOrABundledProblemIsKeptInTheStore) {
  write("sum.zip",
        zip_of({{"problem.yaml", read("sum/problem.yaml")}, {"reference.c", std::string(kSumInC)}}));
  const Strings zipped{"grade", "sum.zip", "--submissions", "class", "--out", "out"};
  ASSERT_EQ(judge(zipped).status, 0);
  EXPECT_THAT(judge(zipped).out, HasSubstr("0 judged, 1 reused"));
  EXPECT_TRUE(is_private("out/seeds/sum.seed"));
  EXPECT_THAT(read("out/index.html"), HasSubstr("--seed-file"));
  EXPECT_NE(generated({"sum.zip", "--seed-file", "out/seeds/sum.seed"}), generated({"sum.zip"}));

  write("broken/ann.c", "no C");
  ASSERT_EQ(judge({"grade", "heapsort", "--submissions", "broken", "--out", "bundled"}).status, 0);
  EXPECT_TRUE(entry_exists(path() / "bundled/seeds/heapsort.seed"));
  EXPECT_FALSE(entry_exists(bundled_problem_file("heapsort").replace_extension(".seed")));
}

TEST_F(SecretSeed, IsNotNeededWhereContestantsHaveTheInputs) {
  write("sum/problem.yaml", std::string(kHead) + "output_only: true\ntests: [{count: 2}]\n");
  EXPECT_FALSE(load_problem(path() / "sum").needs_secret_seed());
}

}  // namespace
}  // namespace judge::test
