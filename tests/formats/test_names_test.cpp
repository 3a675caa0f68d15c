#include "judge/core/formats/test_names.h"

#include <fmt/core.h>

#include "judge/core/support/text.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

std::string paired(const Strings& paths) {
  const TestFiles found = pair_test_files(paths);
  Strings parts;
  for (const TestFiles::Pair& pair : found.pairs)
    parts.push_back(fmt::format("{}={}+{}", pair.name, pair.input, pair.answer));
  for (const std::string& input : found.without_answer) parts.push_back(input + "+?");
  for (const std::string& answer : found.without_input) parts.push_back("?+" + answer);
  for (const std::string& input : found.ambiguous) parts.push_back(input + "?");
  return join(parts, " ");
}

TEST(TestNames, TheLayoutsThatPeopleHave) {
  const std::vector<Strings> layouts{{"1", "1.in", "1.out"},
                                     {"1", "1.IN", "1.Ans"},
                                     {"3", "3.in.txt", "3.out.txt"},
                                     {"1", "input1.txt", "output1.txt"},
                                     {"1", "in1", "ans1"},
                                     {"01", "01", "01.a"},
                                     {"1", "I.1", "O.1"},
                                     {"00", "input/input00.txt", "output/output00.txt"},
                                     {"1", "in/1.txt", "out/1.txt"},
                                     {"1", "in/1.in", "out/1.out"},
                                     {"kino.1a", "kino.in.1a", "kino.out.1a"},
                                     {"case_1", "case_1_input.txt", "case_1_expected_output.txt"},
                                     {"1", "1.dat", "1.ans"},
                                     {"a", "a.in", "a.out"},
                                     {"no_output", "no_output.in", "no_output.ok"},
                                     {"Big", "Big.in", "big.out"},
                                     {"sub 1/-x", "sub 1/-x.in", "sub 1/-x.out"},
                                     {"testInput2.txt", "testInput2.txt", "testOutput2.txt"},
                                     {"inputA.txt", "inputA.txt", "outputA.txt"},
                                     {"input_files/1.txt", "input_files/1.txt", "output_files/1.txt"},
                                     {"sum.in2", "sum.in2", "sum.ou2"},
                                     {"2.txt", "2.txt", "2_result.txt"},
                                     {"big_input/01", "big_input/01", "big_input/01.a"},
                                     {"input.txt", "input.txt", "output.txt"}};
  for (const Strings& layout : layouts)
    EXPECT_EQ(paired({layout[1], layout[2]}), fmt::format("{}={}+{}", layout[0], layout[1], layout[2]));
}

TEST(TestNames, NothingIsLostAndNothingElseIsTaken) {
  EXPECT_EQ(paired({"10.in", "10.out", "2.in", "2.out", "2.ans", "2"}), "2=2.in+2.ans 10=10.in+10.out");
  EXPECT_EQ(paired({"A.in", "A.out", "a.in", "a.out"}), "A=A.in+A.out a=a.in+a.out");
  EXPECT_EQ(paired({"1.in", "1.out", "in1", "out1"}), "1=1.in+1.out in1=in1+out1");
  EXPECT_EQ(paired({"in7.txt", "8.ans"}), "in7.txt+? ?+8.ans");
  EXPECT_EQ(paired({"2.in.gz", "2.out.gz", "3.i", "3.o", "input4.csv", "output4.csv", "input.h", "output.h"}),
            "2.in.gz? 3.i? input4.csv?");
  EXPECT_EQ(paired({"a", "a.out", "input.py", "in1.cpp", "Makefile.in", "config.h.in", "notes.txt", "b2"}),
            "");
}

class PlainFolder : public CommandTest {
 protected:
  PlainFolder() { write("sum.c", kSumInC); }

  void add(const std::string& input, const std::string& answer) {
    write("p/" + input, "1 2\n");
    write("p/" + answer, "3\n");
  }

  Strings names() {
    const Finished finished = judge({"run", "p", "sum.c", "--json"});
    said = finished.err;
    Strings all;
    const Json tests = finished.json()["results"][0]["tests"];
    for (const Json& test : tests) all.push_back(test["name"]);
    return all;
  }

  std::string said;
};

TEST_F(PlainFolder, EveryTestIsRunOrNamed) {
  add("1.in", "1.out");
  add("2.IN", "2.OUT");
  add("big/4.in", "big/4.out");
  add("tests/5.in", "tests/5.out");
  add("input.txt", "output.txt");
  add("more/in6", "7.ans");
  add("8.in.gz", "8.out.gz");
  fs::create_symlink("gone", path() / "p/others");
  EXPECT_THAT(names(), ElementsAre("tests/1", "tests/2", "tests/big/4", "tests/tests/5"));
  EXPECT_THAT(said, AllOf(HasSubstr("input.txt is not run"), HasSubstr("are not judged: more/in6"),
                          HasSubstr("no input: 7.ans"), HasSubstr("1.out: 8.in.gz"),
                          HasSubstr("others: it is a broken link")));
  EXPECT_EQ(judge({"validate", "p", "--json"}).json()["problems"].size(), 1);
}

TEST_F(PlainFolder, FoldersAloneAreTheGroupsOfOneProblem) {
  add("small/1.in", "small/1.out");
  add("large/1.in", "large/1.out");
  EXPECT_THAT(names(), ElementsAre("tests/large/1", "tests/small/1"));
  EXPECT_THAT(said, HasSubstr("the tests in large, small are all treated as tests of one problem"));
}

TEST_F(PlainFolder, WhatIsWrongIsNamed) {
  write("p/input1.txt", "1 2\n");
  EXPECT_THAT(judge({"gen", "p", "--out", "o"}).err,
              HasSubstr("have no answer and are not judged: input1.txt"));
  fs::create_symlink("gone", path() / "p/output1.txt");
  EXPECT_THAT(judge({"run", "p", "sum.c"}).err,
              HasSubstr("output1.txt: this link is broken: it leads to 'gone'"));
}

TEST_F(PlainFolder, AProblemFileNamesWhatItDoesNotRead) {
  write("p/problem.yaml", "tests: [{group: 'n ≤ 5, a/b', input: 1 2, output: 3}]\n");
  add("tests/1.in", "tests/1.ans");
  add("tests/input2.txt", "tests/output2.txt");
  EXPECT_THAT(names(), ElementsAre("saved/001", "n ≤ 5, a/b/001"));
  EXPECT_THAT(said, EndsWith("so these files are ignored: input2.txt\n"));
}

}  // namespace
}  // namespace judge::test
