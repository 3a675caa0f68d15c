#include "judge/commands/grade/similarity.h"

#include "tests/helpers/folder.h"
#include "tests/helpers/made_up_class.h"

namespace judge::test {
namespace {

const Language& language_called(const std::string& name) {
  static const LanguageTable languages = LanguageTable::load();
  return languages.named(name);
}

TEST(Similarity, DisguisedCopiesRankFirst) {
  SimilarityIndex index;
  for (size_t number = 0; number < 200; ++number) index.add(made_up_submission(number), language_called("c"));
  const std::vector<SimilarPair> pairs = index.rank(21);
  ASSERT_GE(pairs.size(), 20U);
  for (size_t place = 0; place < pairs.size(); ++place)
    EXPECT_EQ(are_copies(pairs[place].first, pairs[place].second), place < 20) << place;
}

TEST(Similarity, NamesCommentsStringsAndLayoutChangeNoFingerprint) {
  const auto hashes = [](std::string_view source) {
    std::vector<uint64_t> all;
    for (const KGramHash& run : hash_k_grams(source, language_called("python"))) all.push_back(run.hash);
    return all;
  };
  const auto plain =
      hashes("import sys\ndef f(a, n):\n  for i in range(n): a[i] = a[i - 1] + n\n  print('done')");
  EXPECT_THAT(plain, Not(IsEmpty()));
  EXPECT_EQ(
      hashes(
          "def größe(xs,k): # mine\n    for j in range( k ):\n        xs[j]=xs[j-1]+k\n    print(\"over\")"),
      plain);
  EXPECT_NE(hashes("def f(a, n):\n  for i in range(n): a[i] = a[n - 1] + i\n  print('done')"), plain);
}

// The programs that are in some pair with at least this score.
std::set<size_t> reported(const Strings& sources, double min_score, bool names_starter = false,
                          bool are_accepted = false) {
  SimilarityIndex index;
  if (names_starter) index.ignore(kStarterCode, language_called("c"));
  for (const std::string& source : sources) index.add(source, language_called("c"), are_accepted);
  std::set<size_t> programs;
  for (const SimilarPair& pair : index.rank(100)) {
    if (pair.score >= min_score) programs.insert({pair.first, pair.second});
  }
  return programs;
}

TEST(Similarity, StarterCodeCountsForNothing) {
  const std::string starter(kStarterCode);
  EXPECT_THAT(reported(Strings(9, starter), 0, true), IsEmpty());
  // Without being named, it is known by the many who added their own code to it.
  Strings sources(3, starter);
  for (size_t number = 0; number < 7; ++number) sources.push_back(made_up_submission(number));
  EXPECT_THAT(reported(sources, 0.5), IsEmpty());
  Strings filled_in;
  for (const char* line : {"a + b", "b - -a", "(a) + (b)", "a * 1 + b", "0 + a + b", "add(a, b)", "~-a - ~b"})
    filled_in.push_back(
        fmt::format("{}int f(int a, int b) {{ return {}; }}\n{}", starter, line, made_up_submission(0)));
  EXPECT_THAT(reported(filled_in, 0.7), IsEmpty());
}

TEST(Similarity, ASolutionThatMostHaveCopiedIsReported) {
  for (const size_t copies : {3U, 8U, 300U}) {
    Strings sources(copies, made_up_submission(0));
    EXPECT_EQ(reported(sources, 1).size(), copies);
    sources.push_back(made_up_submission(1));
    for (const bool names_starter : {false, true}) {
      const std::set<size_t> programs = reported(sources, 0.7, names_starter);
      EXPECT_EQ(programs.size(), copies);
      EXPECT_FALSE(programs.contains(copies));
    }
  }
  Strings edited;
  for (size_t number = 0; number < 9; ++number)
    edited.push_back(made_up_submission(0) + fmt::format("int x = {};", number));
  EXPECT_EQ(reported(edited, 0.9).size(), 9U);

  // Where more have built on it than copied it, it is a solution only if it is accepted.
  Strings mixed(3, made_up_submission(0));
  for (size_t number = 1; number < 6; ++number)
    mixed.push_back(made_up_submission(0) + made_up_submission(number));
  EXPECT_THAT(reported(mixed, 1), IsEmpty());
  EXPECT_THAT(reported(mixed, 1, false, true), ElementsAre(0, 1, 2));
}

TEST(Similarity, ACommonSolutionDoesNotCrowdOutARareOneUnlessItIsCopiedVerbatim) {
  for (const bool is_verbatim : {false, true}) {
    SimilarityIndex index;
    for (const size_t number : {8U, 9U}) index.add(made_up_submission(number), language_called("c"));
    for (int copy = 0; copy < 8; ++copy)
      index.add(made_up_submission(0) + fmt::format("// {}", is_verbatim ? 0 : copy), language_called("c"));
    EXPECT_EQ(index.rank(100).at(0).counts_common_code, is_verbatim);
    EXPECT_EQ(index.common_copies().size(), 8U);
  }
}

TEST(Similarity, PassagesFollowFunctionsThatWereMoved) {
  const std::string one = "int f(int a) { while (a > 1) a = a % 2 ? 3 * a + 1 : a / 2; return a; }\n";
  const std::string other = "void g(int* p, int n) { for (int i = 1; i < n; i++) p[i] += p[i - 1]; }\n";
  SimilarityIndex index;
  std::vector<std::vector<KGramHash>> prints;
  for (const std::string& source : {one + other, other + one}) {
    index.add(source, language_called("c"));
    prints.push_back(winnow(hash_k_grams(source, language_called("c"))));
  }
  index.rank(1);
  const std::vector<SharedPassage> passages = index.passages(prints[0], prints[1]);
  ASSERT_EQ(passages.size(), 2U);
  EXPECT_EQ(passages[0].second.first, passages[0].first.first + other.size());
  EXPECT_EQ(passages[1].first.first, passages[1].second.first + one.size());
}

}  // namespace
}  // namespace judge::test
