#include "judge/grade/similarity.h"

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
    for (const Fingerprint& run : hash_runs(source, language_called("python"))) all.push_back(run.hash);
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

TEST(Similarity, StarterCodeAndWhatMostShareCountForNothing) {
  const auto pairs_among = [](size_t with_starter, bool is_named) {
    SimilarityIndex index;
    if (is_named) index.ignore(kStarterCode, language_called("c"));
    for (size_t number = 0; number < 10; ++number)
      index.add(number < with_starter ? kStarterCode : "", language_called("c"));
    return index.rank(100).size();
  };
  EXPECT_EQ(pairs_among(2, false), 1U);
  EXPECT_EQ(pairs_among(2, true), 0U);
  EXPECT_EQ(pairs_among(6, false), 0U);
}

TEST(Similarity, PassagesFollowFunctionsThatWereMoved) {
  const std::string one = "int f(int a) { while (a > 1) a = a % 2 ? 3 * a + 1 : a / 2; return a; }\n";
  const std::string other = "void g(int* p, int n) { for (int i = 1; i < n; i++) p[i] += p[i - 1]; }\n";
  SimilarityIndex index;
  std::vector<std::vector<Fingerprint>> prints;
  for (const std::string& source : {one + other, other + one}) {
    index.add(source, language_called("c"));
    prints.push_back(winnow(hash_runs(source, language_called("c"))));
  }
  index.rank(1);
  const std::vector<SharedPassage> passages = index.passages(prints[0], prints[1]);
  ASSERT_EQ(passages.size(), 2U);
  EXPECT_EQ(passages[0].second.first, passages[0].first.first + other.size());
  EXPECT_EQ(passages[1].first.first, passages[1].second.first + one.size());
}

}  // namespace
}  // namespace judge::test
