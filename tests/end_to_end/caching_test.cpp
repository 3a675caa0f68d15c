#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

class Caching : public CommandTest {
 protected:
  // The reference prints a different answer each time it really runs, and the solution is always wrong.
  Caching() {
    use_own_cache();
    write("problem.yaml", "reference: clock.c\ntests: [{input: 1 2}]");
    write(
        "clock.c",
        c_program(
            R"(struct timespec t; clock_gettime(CLOCK_REALTIME, &t); printf("%ld%ld\n", t.tv_sec, t.tv_nsec);)"));
  }

  std::string answer() { return grade("sum.c", kSumInC)["tests"][0]["excerpts"]["expected"]["lines"][0]; }
  Json shelf(size_t index) { return judge({"cache", "--json"}).json()["contents"][index]; }

  void damage(const std::string& name) {
    for (const auto& entry : fs::directory_iterator(path() / "home/.cache/judge" / name))
      fs::resize_file(entry, entry.file_size() - 2);
  }
};

TEST_F(Caching, AnswersAreKeptUntilTheReferenceChangesOrTheCacheIsCleared) {
  const std::string first = answer();
  EXPECT_EQ(answer(), first);
  write("clock.c", read("clock.c") + "// edited\n");
  const std::string second = answer();
  EXPECT_NE(second, first);
  EXPECT_EQ(shelf(1)["entries"], 2);
  EXPECT_EQ(judge({"cache", "clear"}).status, 0);
  EXPECT_EQ(shelf(1)["entries"], 0);
  EXPECT_NE(answer(), second);
}

TEST_F(Caching, BuildsFollowHeadersAndFlags) {
  write_sum_problem();
  const std::string source = "#include \"lib/op.h\"\n" + c_program(R"(printf("%ld\n", OP);)");
  write("lib/op.h", "#include \"more.h\"\n");
  write("lib/more.h", "#ifndef OP\n#define OP a + b\n#endif\n");
  EXPECT_EQ(verdict("s.c", source), "AC ");
  EXPECT_EQ(verdict("renamed.c", source), "AC ");
  EXPECT_EQ(shelf(0)["entries"], 2);  // the build, and the list of its headers
  write("lib/more.h", "#ifndef OP\n#define OP a - b\n#endif\n");
  EXPECT_THAT(verdict("s.c", source), StartsWith("WA"));
  write("home/.config/judge/languages.yaml", "languages: {c: {flags: [-DOP=b+a]}}");
  EXPECT_EQ(verdict("s.c", source), "AC ");
}

TEST_F(Caching, DamageHealsItself) {
  const std::string first = answer();
  damage("builds");
  damage("answers");
  const std::string second = answer();
  EXPECT_EQ(second.substr(0, 5), first.substr(0, 5));
  EXPECT_NE(second, first);
  EXPECT_EQ(answer(), second);
}

TEST_F(Caching, UnusableCacheOnlyWarns) {
  write_sum_problem();
  write("sum.c", kSumInC);
  environment["XDG_CACHE_HOME"] = path() / "sum.c";
  const Finished run = judge({"run", "problem.yaml", "sum.c"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("the cache was not updated"));
}

TEST_F(Caching, SeveralJudgesShareOneThatIsTooSmall) {
  write("sum.c", kSumInC);
  write("problem.yaml",
        "input: [{a: 'int(1, 9999)', b: 'int(1, 9999)'}]\nreference: sum.c\ntests: [{count: 200}]");
  environment["JUDGE_CACHE_LIMIT"] = "1MiB";
  const Strings command{"run", "problem.yaml", "sum.c"};
  Started first = start(command);
  Started second = start(command);
  Started third = start(command);
  for (Started* started : {&first, &second, &third}) EXPECT_EQ(started->wait().status, 0);
  EXPECT_LE(shelf(0)["bytes"].get<int>() + shelf(1)["bytes"].get<int>(), 1 << 20);
}

TEST_F(Caching, HeaderIsPrecompiledOnceItPaysAndMayBeDamaged) {
  write_sum_problem();
  int edits = 0;
  const auto edit_and_run = [&] {
    write("s.cpp",
          "#include <bits/stdc++.h>\n#include <bits/stdc++.h>\nint main() { int a, b; std::cin >> a >> b; "
          "std::cout << a + b; } //" +
              std::to_string(++edits));
    const Finished run = judge({"run", "problem.yaml", "s.cpp"});
    EXPECT_EQ(run.status, 0) << run.out;
    return run.err;
  };
  for (int i = 0; i < 3; ++i) EXPECT_EQ(edit_and_run(), "");
  EXPECT_THAT(edit_and_run(), HasSubstr("precompiling bits/stdc++.h"));
  EXPECT_GT(shelf(2)["bytes"], 10'000'000);
  // all.h is the source that it was made from.
  EXPECT_THAT(verdict("t.cpp", "#include <bits/stdc++.h>\nint x = std::vector<int>(1, 2, 3, 4);"),
              AllOf(StartsWith("CE"), HasSubstr("all.h")));
  damage("headers");
  EXPECT_EQ(edit_and_run(), "");
}

}  // namespace
}  // namespace judge::test
