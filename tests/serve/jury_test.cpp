// Practice, the jury's work, and a course.

#include "judge/core/support/archive.h"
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
  EXPECT_THAT(ann.get("/submissions/1").body, HasSubstr("Find a small failing input"));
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
  EXPECT_THAT(ann.get("/submissions/1").body, HasSubstr("has changed since this was judged"));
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

TEST_F(Jury, NeitherAnEditOfTheFileNorMoreTimeUndoesAStepOrAFreeze) {
  write("c/contest.yaml", "name: Sprnig\nduration: 1h\npenalty_time: 5");
  serve();
  WebClient admin = as("admin");
  WebClient ann = as("ann");
  for (const char* step : {"start", "freeze"}) admin.post("/jury/step", {{"step", "", step}});
  ASSERT_EQ(judged(ann, sum_with()), "AC");
  const Json state = admin.get(kApi + "/state").json();
  ASSERT_EQ(admin.post("/jury/contest", {{"duration", "", "1:15"}}).status, 303);
  EXPECT_EQ(admin.get(kApi + "/state").json(), state);
  for (const char* duration : {"1h", "2h"}) {
    write("c/contest.yaml", std::string("name: Spring\nduration: ") + duration);
    serve();
    WebClient anyone = as("");
    EXPECT_EQ(anyone.get(kApi + "/state").json(), state);
    EXPECT_EQ(anyone.get(kApi + "/judgements").json().size(), 0U);
    EXPECT_THAT(anyone.get(kApi).body, AllOf(HasSubstr("Spring"), HasSubstr(R"("penalty_time":20)"),
                                             HasSubstr(*duration == '1' ? "1:15:00" : "2:00:00")));
  }
}

TEST_F(Jury, RenamesATeamAndTakesItOffTheScoreboard) {
  write("c/contest.yaml", "registration: true");
  serve();
  const auto register_as = [&](const char* name) {
    return as("")
        .post("/register", {{"username", "", "eve"}, {"password", "", "eve-secret"}, {"name", "", name}})
        .status;
  };
  EXPECT_EQ(register_as("ann"), 409);
  ASSERT_EQ(register_as("Rude"), 303);
  WebClient admin = as("admin");
  WebClient anyone = as("");
  EXPECT_THAT(anyone.get("/scoreboard").body, HasSubstr("Rude"));
  admin.post("/jury/team", {{"login", "", "eve"}, {"team", "", "Polite"}});
  EXPECT_THAT(anyone.get("/scoreboard").body, AllOf(HasSubstr("Polite"), Not(HasSubstr("Rude"))));
  admin.post("/jury/team", {{"login", "", "eve"}, {"team", "", "Polite"}, {"hidden", "", "on"}});
  EXPECT_THAT(anyone.get("/scoreboard").body, Not(HasSubstr("Polite")));
}

TEST_F(Jury, SubtasksThatAreDividedAnewDoNotAddUpWithTheOld) {
  schedule(std::chrono::minutes(10), "scoreboard_type: score");
  serve();
  WebClient ann = as("ann");
  judged(ann, sum_with("a += a == 7001;"));
  edit("c/problems/sum/problem.yaml", "points: 40", "points: 70");
  edit("c/problems/sum/problem.yaml", "points: 60", "points: 30");
  ASSERT_EQ(as("judge").post("/jury/problems/sum/reload").status, 303);
  judged(ann, sum_with("a += a > 7002;"));
  EXPECT_EQ(ann.get(kApi + "/scoreboard").json()["rows"][0]["score"]["score"], 70);
}

TEST_F(Jury, AJudgeErrorStaysPendingAndIsNotBlamedOnTheTeam) {
  write("c/problems/sum/problem.yaml", std::string(kProblem) + "checker: check.py\n");
  write("c/problems/sum/check.py",
        "import sys\nif 'odd' in open(sys.argv[2]).read(): raise Exception('secret of the checker')");
  serve();
  WebClient ann = as("ann");
  ASSERT_EQ(judged(ann, sum_with(R"(puts("odd");)")), "JE");
  EXPECT_THAT(ann.get("/submissions/1").body,
              AllOf(HasSubstr("there is no penalty"), Not(HasSubstr("secret"))));
  EXPECT_THAT(
      ann.post("/problems/sum/run", {{"language", "", "c"}, {"source", "", sum_with(R"(puts("odd");)")}})
          .body,
      AllOf(HasSubstr("judge error"), Not(HasSubstr("secret"))));
  EXPECT_THAT(as("judge").get("/submissions/1").body, HasSubstr("secret of the checker"));
  EXPECT_EQ(ann.get(kApi + "/scoreboard").json()["rows"][0]["problems"][0]["num_pending"], 1);
}

TEST_F(ServedCourse, HasTheDeadlinesAndTheGradebookOfGrade) {
  const auto days_ago = [](int days) {
    return to_text(contest::date_time_of(contest::current_time() - std::chrono::hours(24 * days - 1)));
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
  for (const std::string& page : Strings{"/scoreboard", kApi + "/scoreboard", kApi + "/submissions/1",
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
  EXPECT_THAT(teacher.get("/jury/reports/feedback/First%20Student.html").body,
              HasSubstr("The best attempt counts"));
  // It ran nothing again.
  site.reset();
  EXPECT_EQ(
      Database(path() / "data/results.sqlite", false).query("SELECT count(*) FROM judgements").at(0).at(0),
      "3");
}

TEST_F(ServedCourse, TheGradebookHasTheResultsThatCountOfThoseWhoseTheyAre) {
  write("c/contest.yaml", "registration: true");
  write("c/policy.yaml", "students: {Third Student: {scores: {sum: 55}}}");
  const std::string roster = "name,id,grade\nSame Name,1,\nSame Name,2,\nThird Student,3,\n";
  write("c/roster.csv", roster);
  serve();
  WebClient admin = as("admin");
  const std::string slips = admin.post("/jury/accounts", {{"file", "roster.csv", roster}}).body;
  const std::string_view before = R"(same.name2</code><dt>Password<dd><code class="password">)";
  WebClient second = as("");
  second.sign_in("same.name2", slips.substr(slips.find(before) + before.size(), 14));
  // It passes only until then.
  const auto until =
      std::chrono::ceil<std::chrono::seconds>(contest::current_time()) + std::chrono::seconds(4);
  ASSERT_EQ(judged(second, "#include <time.h>\n" + sum_with(fmt::format("a += time(0) >= {};",
                                                                        until.time_since_epoch().count()))),
            "AC");
  WebClient stranger = as("");
  stranger.post(
      "/register",
      {{"username", "", "student.third"}, {"password", "", "password"}, {"name", "", "Third Student"}});
  EXPECT_THAT(stranger.get("/").body, AllOf(HasSubstr("student.third"), Not(HasSubstr("55/100"))));

  std::this_thread::sleep_until(until + std::chrono::milliseconds(50));
  admin.post("/jury/rejudge");
  ASSERT_TRUE(shows(admin, "/jury/rejudge", "1 result would change"));
  admin.post("/jury/rejudge/1");
  ASSERT_EQ(admin.post("/jury/gradebook").status, 303);
  EXPECT_THAT(admin.get("/jury/reports/upload.csv").body,
              HasSubstr("Same Name,1,0\r\nSame Name,2,100\r\nThird Student,3,55"));
}

}  // namespace
}  // namespace judge::test
