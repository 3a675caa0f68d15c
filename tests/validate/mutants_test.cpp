#include "judge/commands/validate/mutations.h"
#include "tests/validate/validating.h"

namespace judge::test {
namespace {

using ::testing::Contains;

Strings mutants_of(const std::string& source, Syntax syntax) {
  Strings mutants;
  for (const Mutation& mutation : find_mutations({{"f", source}}, syntax)) {
    FileSet files{{"f", source}};
    mutate(mutation, files);
    mutants.push_back(files["f"]);
  }
  return mutants;
}

TEST(Mutations, ChangeComparisonsExtremesAndConstants) {
  EXPECT_THAT(mutants_of("x = a < b ? min(a, 2) : b;", Syntax::c),
              ElementsAre("x = a <= b ? min(a, 2) : b;", "x = a < b ? max(a, 2) : b;",
                          "x = a < b ? min(a, 3) : b;", "x = a < b ? min(a, 1) : b;"));
  EXPECT_THAT(mutants_of("for i in range(n): f(a or b)", Syntax::python),
              ElementsAre("for i in range(n)[:-1]: f(a or b)", "for i in range(n)[1:]: f(a or b)",
                          "for i in range(n): f(a and b)"));
}

TEST(Mutations, LeaveProseIncludesAndTemplatesAlone) {
  EXPECT_THAT(mutants_of("#include <a1.h>\nvector<pair<int, int>> v; // 1 < 2\nputs(\"3 > 4\");", Syntax::c),
              IsEmpty());
}

TEST(Mutations, NarrowEveryWideTypeAtOnceWithItsFormats) {
  EXPECT_THAT(mutants_of(R"(long long a; int64_t b; printf("%lld", a);)", Syntax::c),
              Contains(R"(int a; int32_t b; printf("%d", a);)"));
}

TEST(Mutations, NarrowInfinitiesWithTheirTypes) {
  EXPECT_THAT(mutants_of("long a = LLONG_MAX, b = 1LL << 60, c = 4e18;", Syntax::c),
              Contains("int a = 2147483647, b = 1 << 30, c = 2000000000;"));
}

TEST(Mutations, KnowEveryKindOfLiteralAndTheCodeInFStrings) {
  EXPECT_THAT(mutants_of("f(010, 0b11, .5, 0.25f)", Syntax::c),
              AllOf(Contains("f(9, 0b11, .5, 0.25f)"), Contains("f(010, 2, .5, 0.25f)"),
                    Contains("f(010, 0b11, 1, 0.25f)"), Contains("f(010, 0b11, .5, 0.5)")));
  EXPECT_THAT(mutants_of("f(a < b, c > d)", Syntax::c), ElementsAre("f(a <= b, c > d)", "f(a < b, c >= d)"));
  EXPECT_THAT(mutants_of(R"(print("", f"1 {{2}} {min(a, b):>3}", '{4}'))", Syntax::python),
              ElementsAre(R"(print("", f"1 {{2}} {max(a, b):>3}", '{4}'))"));
}

TEST_F(Validating, SmallTestsLeaveAGapFor64BitsThatSaveCloses) {
  write("total.h", "typedef long long total;\n");
  write("sum.cpp", R"(#include <cstdio>
#include "total.h"
int main() {
  int n, x;
  total s{};
  for (scanf("%d", &n); n--; s += x) scanf("%d", &x);
  printf("%.0f\n", s * 1.0);
})");
  write("problem.yaml",
        "input: [{n: 'int(1, 1000)'}, {a: 'list(n, int(1, 10^9))'}]\nreference: sum.cpp\n"
        "tests: [{count: 4, with: {n: 1..5, a: 1..100}}]\n");
  EXPECT_THAT(outcome("mutants"),
              AllOf(StartsWith("error"), HasSubstr("gap at total.h:1:9: changing 'long long' to 'int'")));
  EXPECT_EQ(status, 1);
  EXPECT_THAT(report["findings"][0]["input"], StartsWith("3\n")) << "two values fit in 32 bits";
  EXPECT_FALSE(fs::exists(path() / "tests"));

  EXPECT_THAT(outcome("mutants", {"--save"}), StartsWith("warning"));
  EXPECT_THAT(outcome("mutants"), StartsWith("ok"));
  EXPECT_EQ(report["mutants"]["gaps"], 0);
  EXPECT_EQ(report["mutants"]["killed"], report["mutants"]["total"]);
}

TEST_F(Validating, APythonMutantThatNoInputTellsApartIsUndistinguished) {
  write("most.py", "a, b = map(int, input().split())\nprint(a if a > b else b)\n");
  write("problem.yaml",
        "input: [{a: 'int(1, 3)', b: 'int(1, 3)'}]\nreference: most.py\ntests: [{count: 3}]\n");
  EXPECT_THAT(outcome("mutants"), StartsWith("ok"));
  EXPECT_EQ(report["mutants"]["undistinguished"], 1);
  EXPECT_EQ(report["mutants"]["survivors"][0]["change"], "'>' to '>='");
  EXPECT_EQ(report["mutants"]["survivors"][0]["line"], 2);
}

TEST_F(Validating, MutantsThatDoNotCompileAreNotCountedAndTheBudgetIsKept) {
  write("sum.c", "#include <stdio.h>\n_Static_assert(1, \"\");\nint main() { puts(\"x\"); }");
  write_problem("tests: [{count: 1}]");
  outcome("mutants");
  EXPECT_EQ(report["mutants"]["not_compiled"], 1);
  EXPECT_EQ(report["mutants"]["total"], 1);

  write("sum.c", summing(repeated("s += 0;", 2000)));
  EXPECT_THAT(outcome("mutants", {"--mutate-for", "100ms"}), HasSubstr("the time ran out"));
  EXPECT_GT(report["mutants"]["untried"], 0);
}

}  // namespace
}  // namespace judge::test
