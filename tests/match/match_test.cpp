#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

const std::string kPlayers = JUDGE_SOURCE_DIR "/problems/wire-duel/solutions/";
const std::string kPerfect = kPlayers + "accepted/perfect.cpp";
const std::string kGreedy = kPlayers + "wrong_answer/greedy.py";

using Match = CommandTest;

TEST_F(Match, ThePerfectPlayerComesFirst) {
  const Finished run =
      judge({"match", "wire-duel", kPlayers + "wrong_answer/random_moves.py", kGreedy, kPerfect, "--json"});
  const Json match = run.json();
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(match["standings"][0]["player"], kPerfect);
  int margins = 0;
  for (const Json& row : match["standings"]) {
    EXPECT_EQ(row["wins"].get<size_t>() + row["draws"].get<size_t>() + row["losses"].get<size_t>(),
              match["games"].size() * 2 / 3);
    EXPECT_EQ(row["forfeits"], 0);
    margins += row["margin"].get<int>();
  }
  EXPECT_EQ(margins, 0);
  EXPECT_EQ(match["games"][0]["first"], match["games"][1]["second"]);
  EXPECT_EQ(match["games"][0]["input"], match["games"][1]["input"]);
}

TEST_F(Match, PlaysOnTheUsersBoardsAndReplaysAGame) {
  write("boards", "\xEF\xBB\xBFW W B W B B\r\n\r\n4\r\nW W W W B B B B\r\nfirst\r\nB W");
  const Json games =
      judge({"match", "wire-duel", kPerfect, kPerfect, "--boards", "boards", "--json"}).json()["games"];
  ASSERT_EQ(games.size(), 6U);
  EXPECT_EQ(games[0]["margin"], -3);
  EXPECT_EQ(games[2]["margin"], 4);
  EXPECT_EQ(games[4]["moves"], Json::array({"1 2"}));
  EXPECT_THAT(
      judge({"match", "wire-duel", kGreedy, kPerfect, "--boards", "boards", "--replay", "1"}).out,
      AllOf(HasSubstr(
                "1. greedy.py plays 2 3\n      1  2  3  4  5  6\n      W  W  B  W  B  B\n         +--+\n"),
            HasSubstr("Result: perfect.cpp wins by")));
  write("boards", "W B\nW W X B\n");
  EXPECT_THAT(judge({"match", "wire-duel", kGreedy, kPerfect, "--boards", "boards"}).err,
              StartsWith("boards:2:5: dots has 'X'"));
}

TEST_F(Match, AMishapLosesThatGameOnly) {
  write("boards", "W B\nW B W B\n");
  // Each plays 1 2 when n is 1, and otherwise goes wrong in its own way.
  for (const auto& [mishap, forfeit] :
       std::map<std::string, std::string>{{R"(puts("1 1");)", "WA"},
                                          {"return 0;", "WA"},
                                          {R"(for (int i = 0; i < 3000000; i++) puts("");)", "WA"},
                                          {"abort();", "RTE"},
                                          {"for (volatile long i = 0; i < 100000000000; i++) {}", "TLE"},
                                          {"sleep(60);", "TLE"}}) {
    write("p.c", c_program("if (a > 1) {" + mishap + R"(} else puts("1 2");)"));
    const Finished run =
        judge({"match", "wire-duel", "p.c", kPerfect, "--boards", "boards", "--time-limit", "0.2", "--json"});
    const Json games = run.json()["games"];
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(games[1]["winner"], "p.c") << mishap;
    for (const size_t game : {2U, 3U}) {
      EXPECT_EQ(games[game]["winner"], kPerfect) << mishap;
      EXPECT_EQ(games[game]["forfeit"], forfeit) << mishap;
    }
  }
  write("p.c", "int main( {");
  EXPECT_EQ(judge({"match", "wire-duel", "p.c", kPerfect, "--boards", "boards", "--json"})
                .json()["standings"][1]["forfeits"],
            4);
}

TEST_F(Match, AnOverlongLineIsCutAndNotSplit) {
  write("problem.yaml", "referee: referee.py\nexamples: [{input: x}]");
  write("referee.py",
        "for _ in range(2):\n  print('read 1', flush=True)\n  print('move 1', len(input()))\nprint('result "
        "0')");
  write("p.py", "print('a' * 300000)\nprint('b')");
  const Json match = judge({"match", "problem.yaml", "p.py", "p.py", "--json"}).json();
  EXPECT_EQ(match["games"][0]["moves"], Json::array({"100000", "1"}));
  EXPECT_EQ(match["standings"][0]["draws"], 2);
}

TEST_F(Match, AFaultyRefereeIsAJudgeError) {
  write("problem.yaml", "referee: referee.py\nexamples: [{input: x}]");
  write("p.c", "int main() {}");
  for (const auto& [script, cause] :
       std::map<std::string, std::string>{{"print('dance 1')", "not a command"},
                                          {"pass", "without a result"},
                                          {"1 / 0", "ZeroDivisionError"},
                                          {"print('result much')", "not a whole number"}}) {
    write("referee.py", script);
    const Finished run = judge({"match", "problem.yaml", "p.c", "p.c"});
    EXPECT_EQ(run.status, 3);
    EXPECT_THAT(run.err, AllOf(HasSubstr("the referee (referee.py)"), HasSubstr(cause)));
  }
  EXPECT_EQ(judge({"match", "problem.yaml", "p.c"}).status, 2);
  EXPECT_EQ(judge({"match", "onions", "p.c", "p.c"}).status, 2);
}

}  // namespace
}  // namespace judge::test
