// What does and does not count against the limits.

#include <sys/resource.h>

#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

const std::string kPrintSum = R"(printf("%ld\n", a + b);)";

class Limits : public CommandTest {
 protected:
  Limits() { write_sum_problem("limits: {time: 5s, memory: 64MiB, output: 1MiB}"); }
};

TEST_F(Limits, UntouchedMemoryDoesNotCount) {
  EXPECT_EQ(verdict("reserve.c", c_program("volatile char* p = malloc(1L << 30); p[0] = big[5];" + kPrintSum,
                                           "volatile char big[900 << 20];")),
            "AC ");
}

TEST_F(Limits, GlobalsBeyondTwoGibibytesLinkAndAreJudgedOnUse) {
#ifndef __x86_64__
  GTEST_SKIP() << "only x86-64 has the code model that such arrays need";
#endif
  EXPECT_THAT(verdict("used.c", c_program("for (long i = 0; i < 1L << 28; i += 4096) big[i] = 1;",
                                          "volatile char big[3L << 30];")),
              StartsWith("MLE"));
  EXPECT_THAT(verdict("absurd.c", c_program("for (long i = 0; i < 1L << 28; i += 4096) big[i] = 1;",
                                            "volatile char big[1L << 44];")),
              StartsWith("MLE"));
}

TEST_F(Limits, HugeGlobalsLinkAfterAFloodOfWarningsAndWithSanitizers) {
#ifndef __x86_64__
  GTEST_SKIP() << "only x86-64 has the code model that such arrays need";
#endif
  const std::string body = "first[a] = second[b] = 1;" + kPrintSum;
  const std::string globals = "volatile char first[2100L << 20], second[2100L << 20];\n";
  const std::string warnings = repeated("#warning " + repeated("x", 100) + "\n", 400);
  EXPECT_EQ(verdict("noisy.c", warnings + c_program(body, globals)), "AC ");
  EXPECT_EQ(verdict("checked.c", c_program(body, globals), {"--sanitize", "--memory-limit", "1GiB"}), "AC ");
  // This one links without a fallback, and so where AddressSanitizer wants to be.
  EXPECT_THAT(verdict("edge.c", c_program("big[a] = 1;" + kPrintSum, "volatile char big[2047L << 20];"),
                      {"--sanitize"}),
              AllOf(StartsWith("MLE"), HasSubstr("2 GiB of global data")));
  EXPECT_THAT(verdict("unlinked.c", warnings + c_program("absent();", "void absent(void);")),
              AllOf(StartsWith("CE"), HasSubstr("undefined reference")));
}

TEST_F(Limits, RefusedAllocationIsMemoryLimit) {
  EXPECT_THAT(
      verdict(
          "huge.cpp",
          "#include <vector>\nint main(int c, char**) { std::vector<char> v(1L << 50, 1); return v[c]; }"),
      StartsWith("MLE"));
}

TEST_F(Limits, RecursionMayUseTheMemoryLimitButNoMore) {
  const std::string dive =
      "long dive(long n) { volatile char pad[1000]; pad[0] = 0; return n ? dive(n - 1) + pad[0] : 0; }";
  EXPECT_EQ(verdict("deep.c", c_program("dive(50000);" + kPrintSum, dive)), "AC ");
  EXPECT_THAT(verdict("endless.c", c_program("dive(5000000);", dive)), StartsWith("MLE"));
  const std::string in_thread = dive + "void* go(void* p) { return (void*)dive(50000); }";
  EXPECT_EQ(
      verdict("thread.c",
              c_program("pthread_t t; assert(!pthread_create(&t, 0, go, 0)); pthread_join(t, 0);" + kPrintSum,
                        in_thread)),
      "AC ");
}

TEST_F(Limits, AShellsOwnStackLimitIsNotBlamedOnTheSolution) {
  become_ordinary_user();
  in_child = [] {
    const rlimit low{16 << 20, 16 << 20};
    ::setrlimit(RLIMIT_STACK, &low);
  };
  write(
      "deep.c",
      c_program(
          "dive(50000);",
          "long dive(long n) { volatile char pad[1000]; pad[0] = 0; return n ? dive(n - 1) + pad[0] : 0; }"));
  const Finished run = judge({"run", "problem.yaml", "deep.c"});
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.err, HasSubstr("ulimit -Hs"));
}

TEST_F(Limits, CpuTimeIsSummedOverThreads) {
  const std::string burn = R"(void* burn(void* p) {
    struct timespec t;
    do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); while (t.tv_sec == 0 && t.tv_nsec < 150000000);
    return 0; })";
  const std::string body =
      "pthread_t t[4]; for (int i = 0; i < 4; i++) pthread_create(t + i, 0, burn, 0); for (int i = 0; i < 4; "
      "i++) pthread_join(t[i], 0);";
  EXPECT_THAT(verdict("threads.c", c_program(body + kPrintSum, burn), {"--time-limit", "0.3s"}),
              StartsWith("TLE"));
}

TEST_F(Limits, ResultNearTheLimitIsRunAgainAndMarked) {
  const std::string burn =
      "struct timespec t; do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); while (t.tv_nsec < 905000000);";
  const Json near =
      grade("near.c", c_program(burn + kPrintSum), {"--time-limit", "1", "--test", "examples/001"});
  EXPECT_EQ(near["tests"][0]["rerun"], true);
  EXPECT_EQ(grade("far.c", kSumInC)["tests"][0]["rerun"], false);
}

TEST_F(Limits, StderrAndUnreadInputNeverFail) {
  EXPECT_EQ(
      verdict("noisy.c",
              c_program(R"(static char s[65536]; for (int i = 0; i < 200; i++) write(2, s, sizeof s);)" +
                        kPrintSum)),
      "AC ");
  write("tests/long.in", "5 6\n" + repeated("unread\n", 300000));
  write("tests/long.ans", "11\n");
  EXPECT_EQ(verdict("sum.c", kSumInC), "AC ");
}

TEST_F(Limits, OutputOfExactlyTheLimitIsAllowed) {
  const auto padded = [](const std::string& bytes) {
    return c_program(R"(printf("%-)" + bytes + R"(ld", a + b);)");
  };
  EXPECT_EQ(verdict("full.c", padded("1048576")), "AC ");
  EXPECT_THAT(verdict("over.c", padded("1048577")), StartsWith("OLE"));
}

TEST_F(Limits, CompilesThatHangExplodeOrFloodAreCompileErrors) {
  write("home/.config/judge/languages.yaml",
        "languages:\n  cpp: {compile_time: 3s}\n  c: {compile_memory: 200MiB, flags: []}");
  std::string doubling = "#define A0 x x\n";
  for (int i = 1; i < 28; ++i)
    doubling +=
        "#define A" + std::to_string(i) + " A" + std::to_string(i - 1) + " A" + std::to_string(i - 1) + "\n";
  EXPECT_THAT(verdict("memory.c", doubling + "#define S(x) #x\n#define T(x) S(x)\nchar* s = T(A27);"),
              AllOf(StartsWith("CE"), HasSubstr("of memory")));

  const std::string flood =
      verdict("flood.c", repeated("#error " + repeated("x", 1000) + "\n", 4000) + "#include __FILE__\n");
  EXPECT_THAT(flood, StartsWith("CE"));
  EXPECT_LT(flood.size(), 100'000U);

  const std::string slow = R"(
    template <int N> constexpr long spin() { long s = 0; for (int i = 0; i < 200000; i++) s += i ^ N; return s; }
    template <int N, int D> struct T { static constexpr long v = T<2 * N, D - 1>::v ^ T<2 * N + 1, D - 1>::v; };
    template <int N> struct T<N, 0> { static constexpr long v = spin<N>(); };
    int main() { return T<1, 14>::v; })";
  EXPECT_THAT(verdict("slow.cpp", slow), AllOf(StartsWith("CE"), HasSubstr("did not finish")));
}

TEST_F(Limits, AHugeExecutableIsACompileErrorThatSaysSo) {
  EXPECT_THAT(verdict("large.c", "char a[600 << 20] = {1};\nint main() { return a[9]; }"),
              AllOf(StartsWith("CE"), HasSubstr("would be larger than 512 MiB")));
}

}  // namespace
}  // namespace judge::test
