// The Contest API, and Judge0's.

#include "judge/core/support/hash.h"
#include "tests/helpers/zip.h"
#include "tests/serve/serving.h"

namespace judge::test {
namespace {

using ContestApi = Serving;

// By type and id, as the events leave them. Each reference has to lead to an earlier event.
std::map<std::string, std::map<std::string, Json>> objects_after(const std::vector<Json>& events) {
  std::map<std::string, std::map<std::string, Json>> objects;
  for (const Json& event : events) {
    for (const auto& [key, type] : {std::pair("team_id", "teams"),
                                    {"problem_id", "problems"},
                                    {"language_id", "languages"},
                                    {"submission_id", "submissions"},
                                    {"judgement_id", "judgements"},
                                    {"judgement_type_id", "judgement-types"},
                                    {"organization_id", "organizations"},
                                    {"reply_to_id", "clarifications"},
                                    {"from_team_id", "teams"}}) {
      const Json id = event["data"].value(key, Json());
      EXPECT_TRUE(id.is_null() || objects[type].contains(id)) << event;
    }
    objects[event["type"]][event["id"].is_null() ? "" : event["id"]] = event["data"];
  }
  return objects;
}

TEST_F(ContestApi, TheFeedAgreesWithTheEndpointsAndEndsWithTheFinalState) {
  write(
      "c/teams.json",
      R"([{"id": "ann", "name": "A \ud83d\ude00", "organization_id": "north", "group_ids": ["g"]}, {"id": "bob", "name": "B"}])");
  schedule(std::chrono::minutes(100));
  serve();
  WebClient ann = as("ann");
  WebClient admin = as("admin");
  WebAnswer live;
  std::jthread follower([&] { live = as("").get(kApi + "/event-feed"); });
  const auto step = [&](const char* name) { return admin.post("/jury/step", {{"step", "", name}}); };
  EXPECT_EQ(judged(ann, sum_with("a += a == 7002;")), "WA");
  EXPECT_EQ(judged(ann, "no C"), "CE");
  EXPECT_EQ(ann.send("POST", kApi + "/clarifications", R"({"text": "Why?", "problem_id": "sum"})").status,
            201);
  step("freeze");
  EXPECT_EQ(judged(ann, sum_with()), "AC");
  step("end");
  EXPECT_THAT(step("finalize").body, HasSubstr("1 unanswered question"));
  EXPECT_EQ(admin.send("POST", kApi + "/clarifications", R"({"text": "So.", "reply_to_id": "1"})").status,
            201);
  EXPECT_EQ(step("finalize").status, 303);
  EXPECT_EQ(admin.post("/jury/rejudge").status, 409);
  EXPECT_EQ(admin
                .send("PATCH", kApi,
                      Json{{"scoreboard_thaw_time", contest::absolute_text(contest::current_time())}}.dump())
                .status,
            200);
  follower.join();

  WebClient anyone = as("");
  for (const auto& [client, feed] : {std::pair(&anyone, live), {&admin, admin.get(kApi + "/event-feed")}}) {
    const std::vector<Json> events = feed.events();
    ASSERT_EQ(feed.headers.at("content-type"), "application/x-ndjson");
    EXPECT_EQ(events.back()["data"], client->get(kApi + "/state").json());
    EXPECT_EQ(std::ranges::count_if(
                  events,
                  [](const Json& event) { return !event["data"].value("end_of_updates", Json()).is_null(); }),
              1);
    auto objects = objects_after(events);
    for (const std::string type : {"problems", "languages", "groups", "organizations", "teams", "submissions",
                                   "judgements", "runs", "clarifications", "awards"}) {
      std::map<std::string, Json> listed;
      for (const Json& object : client->get(fmt::format("{}/{}", kApi, type)).json()) {
        listed[object["id"]] = object;
        EXPECT_EQ(client->get(fmt::format("{}/{}/{}", kApi, type, object["id"].get<std::string>())).json(),
                  object);
      }
      EXPECT_THAT(listed, AllOf(Not(IsEmpty()), objects[type])) << type;
    }
  }
  const Json board = anyone.get(kApi + "/scoreboard?group_id=g").json();
  EXPECT_EQ(board["rows"],
            Json::parse(
                R"([{"rank": 1, "team_id": "ann", "score": {"num_solved": 1, "total_time": 120, "time": 100},
      "problems": [{"problem_id": "sum", "num_judged": 3, "num_pending": 0, "solved": true, "time": 100}]}])"));
  EXPECT_EQ(anyone.get(kApi + "/teams/ann").json()["name"], "A \U0001F600");
  EXPECT_EQ(anyone.get(kApi + "/runs?judgement_id=1").json().size(), 3U);
  EXPECT_EQ(anyone.get(kApi + "/teams?organization_id=").json()[0]["id"], "bob");
}

TEST_F(ContestApi, AFeedResumesFromATokenEvenAfterARestart) {
  serve();
  WebClient ann = as("ann");
  judged(ann, sum_with("a++;"));
  const std::string token = ann.read_until(kApi + "/event-feed", "first-to-solve").events().back()["token"];
  judged(ann, sum_with());
  const std::string resume = kApi + "/event-feed?since_token=" + token;
  const std::vector<Json> later = ann.read_until(resume, "first-to-solve").events();
  EXPECT_EQ(std::pair(later.front()["type"], later.front()["id"]), std::pair(Json("submissions"), Json("2")));
  serve();
  ann = as("ann");
  EXPECT_EQ(objects_after(ann.read_until(resume, "first-to-solve").events())["judgements"].size(), 2U);
  for (const std::string& query :
       Strings{"since_token=999999", "since_token=x", "since_token=9" + token, "since_id=1"})
    EXPECT_EQ(ann.get(fmt::format("{}/event-feed?{}", kApi, query)).json()["code"], 400) << query;
}

TEST_F(ContestApi, TakesAZipInJsonAndDomjudgesForm) {
  schedule(std::chrono::minutes(10));
  serve();
  WebClient ann = as("ann");
  Json body{
      {"problem_id", "sum"},
      {"language_id", "python3"},
      {"entry_point", "go.py"},
      {"files",
       {{{"data", base64_of(zip_of({{"a.py", "add = sum"},
                                    {"go.py", "import a\nprint(a.add(map(int, input().split())))"}}))}}}}};
  const WebAnswer made = ann.send("POST", kApi + "/submissions", body.dump());
  ASSERT_EQ(made.status, 201) << made.body;
  EXPECT_EQ(ann.get(made.headers.at("location")).json(), made.json());
  EXPECT_EQ(verdict_of(ann, "1"), "AC");
  EXPECT_THAT(as("admin").get("/api/" + made.json()["files"][0]["href"].get<std::string>()).body,
              AllOf(StartsWith("PK"), HasSubstr("go.py")));
  EXPECT_EQ(as("").get(kApi + "/submissions/1").json()["files"], Json::array());
  for (const auto& [key, value] :
       {std::pair("time", "2020-01-01T00:00:00Z"), {"team_id", "bob"}, {"id", "7"}}) {
    Json forged = body;
    forged[key] = value;
    EXPECT_GE(ann.send("POST", kApi + "/submissions", forged.dump()).status, 400) << key;
  }
  body["team_id"] = "bob";
  EXPECT_EQ(as("admin").send("POST", kApi + "/submissions", body.dump()).json()["team_id"], "bob");

  EXPECT_EQ(ann.get("/api/contests").json()[0]["shortname"], "contest");
  EXPECT_FALSE(ann.get("/api/contests?strict=1").json()[0].contains("shortname"));
  const WebAnswer form =
      ann.send("POST", kApi + "/submissions", "",
               {{"problem", "", "sum"},
                {"language", "", "c"},
                {"code[]", "/home/add.h", "#define ADD(a, b) a + b"},
                {"code[]", "x.c", "#include \"add.h\"\n" + c_program(R"(printf("%ld\n", ADD(a, b));)")}});
  EXPECT_EQ(verdict_of(ann, form.json()["id"]), "AC");
  EXPECT_EQ(ann.get("/team/submission/3").headers.at("location"), "/submissions/3");
}

TEST_F(ContestApi, ScoresTakeEachSubtasksBest) {
  schedule(std::chrono::minutes(10), "scoreboard_type: score");
  serve();
  WebClient ann = as("ann");
  judged(ann, sum_with("a += a > 7002;"));
  judged(ann, sum_with("a += a == 7001 || a == 7004;"));
  const Json row = ann.get(kApi + "/scoreboard").json()["rows"][0];
  EXPECT_EQ(row["score"], (Json{{"score", 70}, {"time", 10}}));
  EXPECT_EQ(ann.get(kApi + "/judgements/2").json()["score"], 30);
  EXPECT_FALSE(ann.get(kApi).json().contains("penalty_time"));
  EXPECT_THAT(ann.get("/").body, HasSubstr("70/100"));
}

TEST_F(ContestApi, AStartIsMovedOnlyWellAhead) {
  schedule(std::chrono::minutes(-10));
  serve();
  WebClient admin = as("admin");
  const auto move_to = [&](std::chrono::seconds ahead) {
    return admin.send(
        "PATCH", kApi,
        Json{{"id", "contest"}, {"start_time", contest::absolute_text(contest::current_time() + ahead)}}
            .dump());
  };
  EXPECT_EQ(move_to(std::chrono::seconds(5)).status, 403);
  const Json moved = move_to(std::chrono::hours(2)).json();
  serve();
  EXPECT_EQ(as("").get(kApi).json(), moved);
}

class Judge0 : public Serving {
 protected:
  WebClient with_token() {
    environment["JUDGE0_TOKEN"] = "secret-token";
    serve();
    WebClient client(site_url() + "/judge0");
    client.headers = {"X-Auth-Token: secret-token"};
    return client;
  }
};

TEST_F(Judge0, IsOffUntilATokenIsSet) {
  serve();
  WebClient client = as("admin");
  client.headers = {"X-Auth-Token;"};
  EXPECT_EQ(client.get("/judge0/about").status, 404);
  client = with_token();
  EXPECT_EQ(client.get("/about").json()["version"], "1.13.1");
  EXPECT_EQ(client.get("/config_info").json().size(), 39U);
  EXPECT_EQ(client.get("/statuses").json().size(), 14U);
  EXPECT_EQ(client.get("/languages/71").json()["name"], "Python 3");
  client.headers = {"X-Auth-Token: guess"};
  EXPECT_EQ(client.get("/about").status, 401);
}

TEST_F(Judge0, GivesItsStatuses) {
  WebClient client = with_token();
  const auto run = [&](const std::string& body, Json more = Json::object()) {
    more.update({{"language_id", 50}, {"source_code", c_program(body)}, {"stdin", "1 2"}});
    return client.send("POST", "/submissions/?wait=true&fields=*", more.dump()).json();
  };
  const Json plain = run(R"(printf("%ld \n\n", a + b); fputs("note", stderr);)", {{"expected_output", "3"}});
  EXPECT_EQ(plain["status"], (Json{{"id", 3}, {"description", "Accepted"}}));
  EXPECT_EQ(std::pair(plain["stdout"], plain["stderr"]), std::pair(Json("3 \n\n"), Json("note")));
  EXPECT_THAT(plain["time"].get<std::string>(), ::testing::MatchesRegex("0\\.[0-9]{3}"));
  EXPECT_EQ(run(R"(puts(" 3");)", {{"expected_output", "3"}})["status_id"], 4);
  EXPECT_EQ(run("for (volatile long i = 0; i < 1e11; i++);", {{"cpu_time_limit", "0.1"}})["status_id"], 5);
  EXPECT_THAT(run("no C")["compile_output"].get<std::string>(), HasSubstr("error"));
  EXPECT_EQ(run("*(volatile int *) 0 = 0;")["status_id"], 7);
  EXPECT_EQ(run("for (int i = 0; i < 2e6; i++) putchar('a');")["status_id"], 8);
  EXPECT_EQ(run("abort();")["status_id"], 10);
  EXPECT_EQ(run("return 3;")["exit_code"], 3);
  EXPECT_EQ(run(R"(printf("%d %d", N, fgetc(fopen("x.txt", "r")));)",
                {{"compiler_options", "-DN=4"},
                 {"additional_files", base64_of(zip_of({{"x.txt", "A"}}))}})["stdout"],
            "4 65");
  EXPECT_THAT(run("putchar(255);")["error"].get<std::string>(), HasSubstr("base64_encoded=true"));
  for (const Json& wrong : {Json{{"callback_url", "http://127.0.0.1:1/"}}, Json{{"cpu_time_limit", 100}},
                            Json{{"enable_network", true}}})
    EXPECT_TRUE(run("", wrong).at(wrong.begin().key()).is_array()) << wrong;
  EXPECT_EQ(client.send("POST", "/submissions", R"({"language_id": 1, "source_code": "x"})").status, 422);
}

TEST_F(Judge0, RunsBatchesInBase64) {
  WebClient client = with_token();
  const Json good{{"language_id", 71},
                  {"source_code", base64_of("import sys; print(sys.argv[2])")},
                  {"command_line_arguments", R"(a "b c")"}};
  const WebAnswer made = client.send("POST", "/submissions/batch?base64_encoded=true",
                                     Json{{"submissions", {good, {{"language_id", 71}}}}}.dump());
  EXPECT_EQ(made.status, 201);
  EXPECT_EQ(made.json()[1], (Json{{"source_code", {"can't be blank"}}}));
  const std::string page = "/submissions/batch?base64_encoded=true&fields=stdout,status_id&tokens=" +
                           made.json()[0]["token"].get<std::string>() + ",x";
  ASSERT_TRUE(shows(client, page, "\"status_id\":3"));
  EXPECT_EQ(client.get(page).json()["submissions"],
            (Json{{{"status_id", 3}, {"stdout", base64_of("b c\n")}}, nullptr}));
  EXPECT_EQ(
      client.send("POST", "/submissions/batch", Json{{"submissions", std::vector(21, good)}}.dump()).status,
      400);
}

}  // namespace
}  // namespace judge::test
