// Practice, the jury's work, and a course.

#include "judge/support/archive.h"
#include "tests/serve/serving.h"

namespace judge::test {
namespace {

using Practice = Serving;
using Jury = Serving;
using ServedCourse = Serving;

TEST_F(Practice, ARejectedSolutionGetsASmallInputThatBreaksIt) {
  serve();
  WebClient ann = as("ann");
  ASSERT_EQ(judged(ann, sum_with("if (b > 2) a++;")), "WA");
  EXPECT_THAT(ann.get("/submissions/1").body, HasSubstr("Find a small input"));
  ASSERT_EQ(ann.post("/submissions/1/counterexample").status, 303);
  EXPECT_THAT(ann.get("/submissions/1").body,
              AllOf(HasSubstr("A small input that your program gets wrong"), HasSubstr(">0 3<")));
  ASSERT_EQ(judged(ann, sum_with("a += a == 7002;")), "WA");
  ann.post("/submissions/2/counterexample");
  EXPECT_THAT(ann.get("/submissions/2").body, HasSubstr("No small input was found"));
}

TEST_F(Practice, AnOutputOnlyTaskHandsOutItsInputsAndTakesOutputs) {
  write("c/problems/sum/problem.yaml", "output_only: true\n" + std::string(kProblem));
  serve();
  WebClient ann = as("ann");
  fs::create_directory(path() / "scratch");
  Form outputs;
  for (const auto& [name, input] :
       files_of_zip(ann.get("/problems/sum/files/inputs.zip").body, path() / "scratch", mib(1)))
    outputs.push_back({"files", replace_all(name, ".in", ".out"),
                       std::to_string(std::stol(input) + std::stol(input.substr(input.find(' '))))});
  ASSERT_EQ(ann.post("/problems/sum/submit", outputs).status, 303);
  EXPECT_EQ(verdict_of(ann, "1"), "AC");
  EXPECT_THAT(ann.post("/problems/sum/submit", {{"files", "notes.doc", "3"}}).body,
              HasSubstr("no file here is named like an output"));
}

TEST_F(Practice, ABurstFromOneTeamDoesNotKeepAnotherWaiting) {
  serve({"-j1"});
  WebClient ann = as("ann");
  WebClient bob = as("bob");
  for (int turn = 0; turn < 8; ++turn) ann.submit("sum", sum_with("usleep(100000);"));
  const std::string id = bob.submit("sum", sum_with());
  const size_t done_before = bob.get(kApi + "/judgements").json().size();
  ASSERT_EQ(verdict_of(bob, id), "AC");
  // Only hers that runs, and her next in turn, come first.
  EXPECT_LE(std::stoul(bob.get(kApi + "/judgements?submission_id=" + id).json()[0]["id"].get<std::string>()),
            done_before + 3);
}

TEST_F(Jury, ARejudgeShowsWhatWouldChangeAndOutlivesARestart) {
  schedule(std::chrono::minutes(10));
  serve();
  WebClient ann = as("ann");
  WebClient jury = as("judge");
  ASSERT_EQ(judged(ann, sum_with("a += a == 7005;")), "AC");
  ASSERT_EQ(judged(ann, sum_with("a++;")), "WA");
  const auto solved = [&] {
    return as("").get(kApi + "/scoreboard").json()["rows"][0]["score"]["num_solved"];
  };

  write("c/problems/sum/problem.yaml", std::string(kProblem) + "tets: 1\n");
  EXPECT_THAT(jury.post("/jury/problems/sum/reload").body, HasSubstr("problem.yaml:9:1"));
  write("c/problems/sum/problem.yaml", std::string(kProblem) + "  - {group: hard, input: 7005 1}\n");
  ASSERT_EQ(jury.post("/jury/problems/sum/reload").status, 303);
  EXPECT_THAT(jury.get("/jury").body, HasSubstr("2 results from before a change"));
  EXPECT_THAT(ann.get("/submissions/1").body, HasSubstr("The problem has changed"));
  ASSERT_EQ(jury.post("/jury/rejudge", {{"verdict", "", "outdated"}}).status, 303);
  ASSERT_TRUE(shows(jury, "/jury/rejudge", "2 of 2 judged again"));
  ASSERT_EQ(jury.post("/jury/rejudge/1").status, 303);
  EXPECT_EQ(solved(), 1);

  jury.post("/jury/rejudge", {{"team", "", "ann"}, {"problem", "", "sum"}});
  serve();
  jury = as("judge");
  ASSERT_TRUE(shows(jury, "/jury/rejudge", "2 of 2 judged again"));
  EXPECT_THAT(jury.get("/jury/rejudge").body, HasSubstr("1 result would change"));
  EXPECT_THAT(jury.get("/submissions/1?rejudged=1").body, HasSubstr("7005 1"));
  EXPECT_EQ(solved(), 1);
  EXPECT_EQ(jury.post("/jury/rejudge/1", {{"apply", "", "yes"}}).status, 409);
  ASSERT_EQ(jury.post("/jury/rejudge/2", {{"apply", "", "yes"}}).status, 303);
  EXPECT_EQ(solved(), 0);
  const Json judgements = jury.get(kApi + "/judgements").json();
  serve();
  EXPECT_EQ(as("judge").get(kApi + "/judgements").json(), judgements);
  EXPECT_EQ(judgements.size(), 4U);
}

TEST_F(Jury, AJudgeErrorStaysPendingAndIsNotBlamedOnTheTeam) {
  write("c/problems/sum/problem.yaml", std::string(kProblem) + "checker: check.py\n");
  write("c/problems/sum/check.py",
        "import sys\nif 'odd' in open(sys.argv[2]).read(): raise Exception('secret of the checker')");
  serve();
  WebClient ann = as("ann");
  ASSERT_EQ(judged(ann, sum_with(R"(puts("odd");)")), "JE");
  EXPECT_THAT(ann.get("/submissions/1").body, AllOf(HasSubstr("costs nothing"), Not(HasSubstr("secret"))));
  EXPECT_THAT(
      ann.post("/problems/sum/run", {{"language", "", "c"}, {"source", "", sum_with(R"(puts("odd");)")}})
          .body,
      AllOf(HasSubstr("judge error"), Not(HasSubstr("secret"))));
  EXPECT_THAT(as("judge").get("/submissions/1").body, HasSubstr("secret of the checker"));
  EXPECT_EQ(ann.get(kApi + "/scoreboard").json()["rows"][0]["problems"][0]["num_pending"], 1);
}

TEST_F(Jury, IsWarnedOfTestsThatCanBeGuessed) {
  write("c/problems/sum/problem.yaml", "input: [{a: 'int(0, 9)', b: 'int(0, 9)'}]\nreference: reference.c\n");
  serve();
  EXPECT_THAT(site->complaints(), HasSubstr("sum: it has no 'seed'"));
  EXPECT_THAT(as("judge").get("/jury").body, HasSubstr("it has no &#39;seed&#39;"));
}

TEST_F(ServedCourse, HasTheDeadlinesAndTheGradebookOfGrade) {
  const auto days_ago = [](int days) {
    return to_text(contest::moment_of(contest::current_time() - std::chrono::hours(24 * days - 1)));
  };
  write("c/policy.yaml", fmt::format("deadline: {}\nlate: {{penalty: 10%, per: 1d}}\nattempt: best\nforbid: "
                                     "{{tokens: [usleep], penalty: 5 points}}\n"
                                     "students:\n  bob: {{deadline: {}}}\n  nobody: {{note: x}}\n",
                                     days_ago(2), days_ago(-2)));
  write("c/roster.csv", "name,login,grade\nFirst Student,ann,\nSecond Student,bob,\nThird Student,cat,\n");
  serve();
  WebClient ann = as("ann");
  WebClient bob = as("bob");
  judged(ann, sum_with());
  judged(ann, sum_with("a += a == 7004;"));
  judged(bob, sum_with("usleep(1);"));
  EXPECT_THAT(ann.get("/submissions/1").body,
              AllOf(HasSubstr("<b>80</b> points"), HasSubstr("2 times 10% off")));
  EXPECT_THAT(ann.get("/").body, HasSubstr("80/100"));
  EXPECT_THAT(bob.get("/").body, AllOf(HasSubstr("95/100"), HasSubstr(days_ago(-2).substr(0, 10))));
  // Grades are private.
  for (const std::string& page : Words{"/scoreboard", kApi + "/scoreboard", kApi + "/submissions/1",
                                       kApi + "/teams/ann", kApi + "/judgements/1"})
    EXPECT_EQ(bob.get(page).status, 404) << page;
  EXPECT_THAT(bob.read_until(kApi + "/event-feed", "\"end_time\":\"").body, Not(HasSubstr("\"ann\"")));
  EXPECT_EQ(as("").get("/problems/sum").status, 303);
  EXPECT_EQ(ann.post("/submissions/2/counterexample").status, 403);

  WebClient teacher = as("judge");
  ASSERT_EQ(teacher.post("/jury/gradebook").status, 303) << site->complaints();
  EXPECT_THAT(teacher.get("/jury").body,
              AllOf(HasSubstr("nobody is called &#39;nobody&#39;"), HasSubstr("similarity.html")));
  EXPECT_THAT(teacher.get("/jury/reports/upload.csv").body,
              HasSubstr("First Student,ann,80\r\nSecond Student,bob,95\r\nThird Student,cat,0"));
  EXPECT_THAT(teacher.get("/jury/reports/feedback/First%20Student.html").body, HasSubstr("The best counts"));
  // It ran nothing again.
  site.reset();
  EXPECT_EQ(
      Database(path() / "data/results.sqlite", false).query("SELECT count(*) FROM judgements").at(0).at(0),
      "3");
}

}  // namespace
}  // namespace judge::test
