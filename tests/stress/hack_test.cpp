// `judge hack`, and what `stress` and `gen` can do without.

#include "judge/core/support/text.h"
#include "judge/search/hack/string_hashes.h"
#include "judge/search/stress/vocabulary.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

const std::string kNumbers = "n: int(1, 10^5); a: list(n, int(1, 10^18))";

// Reads the numbers into a, and then does this.
std::string on_numbers(const std::string& body) {
  return "#include <stdio.h>\n#include <stdlib.h>\nlong n, a[100000];\nint main() {\n"
         "  if (scanf(\"%ld\", &n) != 1) return 1;\n"
         "  for (int i = 0; i < n; i++) if (scanf(\"%ld\", a + i) != 1) return 1;\n  " +
         body + "\n}\n";
}

class Hack : public CommandTest {
 protected:
  Hack() { write("count.c", on_numbers(R"(printf("%ld\n", n);)")); }

  // The time is only a bound: the search ends at the first failure.
  Json hack(const std::string& solution, const std::string& reference, const std::string& input,
            Strings more = {}) const {
    more.insert(more.begin(), {"hack", solution, "--reference", reference, "--input", input, "--seed", "1",
                               "--for", "100s", "--json"});
    return judge(more).json();
  }
};

TEST_F(Hack, FollowsComparisonsToNumbersThatTheSourceDoesNotSpell) {
  write("s.c", on_numbers(R"(volatile long key = 987654321;
      if (n >= 2 && a[0] == key * key) { key += 5; if (a[1] - a[0] == key * 3) n++; }
      printf("%ld\n", n);)"));
  const Json found = hack("s.c", "count.c", kNumbers)["counterexample"];
  EXPECT_EQ(found["verdict"], "WA");
  EXPECT_EQ(found["input"], "2\n975461057789971041 975461060752934019\n");
}

TEST_F(Hack, GrowsWhatIsSlowToFullSize) {
  // No theme has the order that this needs. It stops itself, so that no verdict rests on a time.
  write("s.c", on_numbers(R"(long steps = 0;
      void sort(long l, long r) {
        while (l < r) {
          long pivot = a[(l + r) / 2], i = l, j = r;
          if ((steps += r - l) > 300000000) abort();
          while (i <= j) {
            while (a[i] < pivot) i++;
            while (a[j] > pivot) j--;
            if (i <= j) { long t = a[i]; a[i++] = a[j]; a[j--] = t; }
          }
          sort(i, r);
          r = j;
        }
      }
      sort(0, n - 1);
      printf("%ld\n", n);)"));
  const Json report = hack("s.c", "count.c", kNumbers, {"--time-limit", "20s"});
  EXPECT_EQ(report["verdict"], "RTE");
}

TEST_F(Hack, BreaksStringHashesByTheConstantsInTheSource) {
  write("equal.py", "s = input(); print(s[:len(s) // 2] == s[len(s) // 2:])");
  write("s.py", R"(def h(s):
    a = b = 0
    for c in s: a, b = (a * 131 + ord(c)) % (10**9 + 7), (b * 137 + ord(c)) % 998244353
    return a, b
s = input()
print(h(s[:len(s) // 2]) == h(s[len(s) // 2:])))");
  const Json found =
      hack("s.py", "equal.py", R"(s: string(int(2, 10^5), "a-z"))").value("counterexample", Json());
  EXPECT_EQ(found["output"], "True\n");
}

TEST(SourceConstants, AreWorkedOut) {
  const Language language{.syntax = Syntax::python};
  const std::string text =
      "h = h * 31 + 7 # 99\nm = 10**9 + 7, (1 << 61) - 1, 1e6 + 3, 0x100, 998_244_353, 0.5";
  EXPECT_THAT(constants_in({.language = &language, .files = {{"a", text}}, .origins = {{"a", "a"}}}),
              ::testing::IsSupersetOf(std::vector<int64_t>{31, 1'000'000'007, (int64_t{1} << 61) - 1,
                                                           1'000'003, 256, 998'244'353}));
}

TEST(StringHashes, CollideForEveryKindOfModulus) {
  input::Random random(1);
  const int64_t mersenne = (int64_t{1} << 61) - 1;
  for (const std::vector<StringHash>& hashes :
       std::vector<std::vector<StringHash>>{{{31, 1'000'000'007}},
                                            {{257, 998'244'353, true}},
                                            {{1'000'003, mersenne}},
                                            {{31, 1'000'000'007}, {37, 1'000'000'009}}}) {
    std::vector<int64_t> difference = collision(hashes, random);
    EXPECT_THAT(difference, ::testing::Contains(::testing::Ne(0)));
    if (hashes.front().reversed) std::ranges::reverse(difference);
    for (const StringHash& hash : hashes) {
      input::Int128 sum = 0;
      for (const int64_t letter : difference) sum = (sum * hash.base + letter) % hash.modulus;
      EXPECT_TRUE(sum == 0) << hash.modulus;
    }
  }
  uint64_t wrapped = 0;
  for (const int64_t letter : collision({}, random)) wrapped = wrapped * 131 + static_cast<uint64_t>(letter);
  EXPECT_EQ(wrapped, 0);
}

TEST_F(Hack, ReportsTheSlowestInputWhenNothingFails) {
  const Strings command{"hack", "count.c", "--input", "n: int(1, 50); a: list(n, int(1, 9))", "--for", "3s"};
  const Finished run = judge(command);
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, AllOf(StartsWith("No failure in "), HasSubstr("The slowest took ")));
  const Json slowest =
      judge({"hack", "count.c", "--input", "n: const(1); a: const(7)", "--for", "10ms", "--json"})
          .json()["slowest"];
  EXPECT_EQ(slowest["input"], "1\n7\n");
  EXPECT_GT(slowest["cpu_ms"], 0);
}

TEST_F(Hack, SavesALargeInputAsARecipeThatMakesItAgain) {
  write("problem.yaml",
        "input: [{n: 'int(1, 10^5)'}, {a: 'list(n, int(1, 10^9))'}]\nreference: count.c\ntests: [{input: "
        "\"1\\n1\"}]");
  write("s.c", on_numbers(R"(if (n == 100000 && a[0] != a[1]) abort(); printf("%ld\n", n);)"));
  const Json found = judge({"hack", "problem.yaml", "s.c", "--save", "--for", "10s", "--seed", "1", "--json"})
                         .json()["counterexample"];
  ASSERT_THAT(found["saved"].get<std::string>(), ::testing::EndsWith(".recipe"));
  EXPECT_EQ(judge({"run", "problem.yaml", "s.c", "--json"}).json()["results"][0]["verdict"], "RTE");

  write("tests/own.recipe", "generation: 2\nchoices: {a.order: ascnding}");
  EXPECT_THAT(judge({"run", "problem.yaml", "s.c"}).err,
              HasSubstr("own.recipe:2:20: unknown shape 'ascnding'; did you mean 'ascending'?"));
}

TEST_F(Hack, StressWithoutAReferenceLooksOnlyForCrashesAndLimits) {
  write("s.c", on_numbers("if (n > 2 && a[2] > 4) abort();"));
  const Strings input{"--input", "n: int(1, 9); a: list(n, int(1, 9))"};
  const Finished passes = judge({"stress", "count.c", input[0], input[1], "--cases", "70"});
  EXPECT_EQ(passes.status, 0);
  EXPECT_THAT(passes.out, HasSubstr("With no --reference, only crashes, time and memory were checked"));
  const Json found =
      judge({"stress", "s.c", input[0], input[1], "--save", "--json"}).json()["counterexample"];
  EXPECT_EQ(found["input"], "3\n1 1 5\n");
  EXPECT_TRUE(found["expected"].is_null());
  EXPECT_EQ(read_file(path() / found["saved"].get<std::string>(), kib(1)), "3\n1 1 5\n");
}

TEST_F(Hack, StressTakesACheckerWithOrWithoutAReference) {
  write("any.c", on_numbers(R"(printf("%ld\n", a[n - 1]);)"));
  write("first.c", on_numbers(R"(printf("%ld\n", a[0]);)"));
  write("any_item.py",
        "import sys\nsys.exit(open(sys.argv[2]).read().strip() not in open(sys.argv[1]).read().split()[1:])");
  const auto verdict_of = [&](Strings words) {
    words.insert(words.begin(), {"stress", "--input", "n: int(1, 9); a: list(n, int(1, 9))", "--cases", "30",
                                 "--seed", "1", "--json"});
    return judge(words).json()["verdict"];
  };
  EXPECT_EQ(verdict_of({"any.c", "--reference", "first.c"}), "WA");
  EXPECT_EQ(verdict_of({"any.c", "--reference", "first.c", "--checker", "any_item.py"}), "AC");
  EXPECT_EQ(verdict_of({"any.c", "--checker", "any_item.py"}), "AC");
  EXPECT_EQ(verdict_of({"count.c", "--checker", "any_item.py"}), "WA");
}

TEST_F(Hack, StressSparesASlowReferenceTheLargeInputs) {
  write("slow.c",
        on_numbers(R"(for (volatile long i = 0; n > 20 && i < 1000000000000; i++) {} printf("%ld\n", n);)"));
  write("s.c", on_numbers(R"(if (n == 100000) abort(); printf("%ld\n", n);)"));
  const Json report = judge({"stress", "count.c", "--reference", "slow.c", "--input", kNumbers, "--cases",
                             "70", "--for", "20s", "--json"})
                          .json();
  EXPECT_EQ(report["verdict"], "AC");
  EXPECT_THAT(report["notes"][0].get<std::string>(),
              StartsWith("The reference is too slow for inputs like "));
  EXPECT_EQ(
      judge({"stress", "s.c", "--reference", "slow.c", "--input", kNumbers, "--json"}).json()["verdict"],
      "RTE");
}

TEST_F(Hack, StressFindsWhichNumbersASlowReferenceCanManage) {
  write("slow.c",
        on_numbers(R"(for (volatile long i = 0; a[0] > 28 && i < 1000000000000; i++) {} puts("1");)"));
  write("s.c", on_numbers(R"(puts(a[0] < 17 ? "1" : "0");)"));
  for (const char* seed : {"1", "2"}) {
    const Json report = judge({"stress", "s.c", "--reference", "slow.c", "--input",
                               "n: const(1); a: int(1, 90)", "--seed", seed, "--for", "20s", "--json"})
                            .json();
    EXPECT_EQ(report["counterexample"]["input"], "1\n17\n") << seed;
  }
}

TEST_F(Hack, StressReachesTheEdgesOfADouble) {
  write("exact.c", on_numbers(R"(printf("%d\n", 63 - __builtin_clzl(a[0]));)"));
  write("s.c", "#include <math.h>\n" + on_numbers(R"(printf("%d\n", (int)log2(a[0]));)"));
  EXPECT_EQ(judge({"stress", "s.c", "--reference", "exact.c", "--input", "n: const(1); a: int(1, 10^18)",
                   "--seed", "1", "--cases", "2000"})
                .status,
            1);
}

TEST_F(Hack, GenWorksFromADescriptionAlone) {
  const std::string input = "n: int(1, 9); a: list(n, int(1, 9))";
  EXPECT_EQ(judge({"gen", "--input", input, "--out", "plain"}).out, "Wrote 10 tests to plain\n");
  EXPECT_FALSE(entry_exists(path() / "plain/fresh-001.ans"));
  EXPECT_EQ(
      judge({"gen", "--input", input, "--reference", "count.c", "--count", "2", "--out", "both"}).status, 0);
  EXPECT_EQ(read_file(path() / "both/fresh-002.ans", kib(1)), "9\n");
  EXPECT_THAT(judge({"gen", "--out", "none"}).err, HasSubstr("either a PROBLEM or --input"));
}

}  // namespace
}  // namespace judge::test
