// Stores that releases 1 and 2 wrote; stores/README.md says how.

#include <sqlite3.h>

#include "judge/core/support/hash.h"
#include "judge/service/store/tables.h"
#include "tests/serve/serving.h"

namespace judge::test {
namespace {

class EarlierStore : public ServingIn<Classroom> {
 protected:
  EarlierStore() {
    fs::remove_all(path() / "c/problems/sum");
    fs::copy(stores / "files", path(), fs::copy_options::recursive);
    fs::copy(path() / "sum", path() / "c/problems/sum", fs::copy_options::recursive);
    write("class/cy.py", "print(\n");
  }

  void restore(const std::string& dump, const std::string& folder) const {
    create_folder(path() / folder);
    sqlite3* database = nullptr;
    sqlite3_open((path() / folder / "results.sqlite").c_str(), &database);
    EXPECT_EQ(sqlite3_exec(database, read_file(stores / dump, mib(1)).c_str(), nullptr, nullptr, nullptr),
              SQLITE_OK);
    sqlite3_close(database);
  }

  // A result is used again only under the toolchain that gave it, so the dumps get this machine's.
  void adopt_this_toolchain() const {
    write("probe/s.py", "print(3)");
    judge({"grade", "sum", "--submissions", "probe", "--out", "probed"});
    fs::remove(path() / "sum/problem.seed");
    const std::string key =
        query("SELECT json_extract(record, '$.toolchain_key') FROM judgements", "probed").at(0).at(0);
    Database database(path() / "out/results.sqlite", false);
    const bool is_first = database.query("PRAGMA user_version").at(0).at(0) == "1";
    const std::string table = is_first ? "results" : "judgements";
    for (const Database::Row& row : database.query(
             "SELECT rowid, contestant, problem, json_set(record, '$.toolchain_key', ?) FROM " + table,
             {key}))
      database.query("UPDATE " + table + " SET record = ?, checksum = ? WHERE rowid = ?",
                     {row[3], hash_of({row[1], row[2], row[3]}), row[0]});
  }

  [[nodiscard]] std::vector<Database::Row> columns_of(const std::string& out) const {
    return query(
        "SELECT m.name, c.name FROM sqlite_master m LEFT JOIN pragma_table_info(m.name) c ORDER BY 1, c.cid",
        out);
  }

  const fs::path stores = fs::path(JUDGE_SOURCE_DIR) / "tests/service/stores";
};

class EarlierClass : public EarlierStore, public ::testing::WithParamInterface<std::string> {};
INSTANTIATE_TEST_SUITE_P(Releases, EarlierClass, ::testing::Values("release1", "release2"),
                         [](const auto& test) { return test.param; });

TEST_P(EarlierClass, KeepsItsResultsAndItsTestsUntilNewOnesAreAskedFor) {
  restore(GetParam() + "_class.sql", "out");
  adopt_this_toolchain();
  const Json kept = grade_class();
  EXPECT_THAT(scores(kept), ElementsAre("ann AC 100", "bo WA 0", "cy CE 0"));
  EXPECT_EQ(judged_and_reused(kept), std::pair(0, 3));
  EXPECT_EQ(kept["problems"][0]["tests"], 33);
  EXPECT_EQ(columns_of("out"), columns_of("probed"));
  EXPECT_THAT(judge(command()).err, HasSubstr("keep their tests of generation 1"));

  const Json again =
      judge({"run", "sum", "class/bo.py", "--seed-file", "out/seeds/sum.seed", "--all", "--json"}).json();
  const auto verdicts = [](const Json& result) {
    Strings codes;
    for (const Json& test : result["tests"]) codes.push_back(test["verdict"]);
    return codes;
  };
  EXPECT_EQ(verdicts(again["results"][0]), verdicts(Json::parse(read("out/grades.json"))["submissions"][1]));

  EXPECT_EQ(grade_class({"--new-tests"})["problems"][0]["tests"], 49);
  EXPECT_EQ(judged_and_reused(grade_class()), std::pair(0, 3));
  EXPECT_GE(judge({"history", "out", "--json"}).json()["judgements"].size(), 5U);
}

TEST_F(EarlierStore, ResultsOfGenerationTwoKeepItThoughTheFileNoLongerStatesIt) {
  restore("release2_generation2.sql", "out");
  adopt_this_toolchain();
  const Json kept = grade_class();
  EXPECT_EQ(judged_and_reused(kept), std::pair(0, 3));
  EXPECT_EQ(kept["problems"][0]["tests"], 49);
}

TEST_F(EarlierStore, AGraderThatWasMendedBeforeTheUpgradeIsOfferedForARejudge) {
  restore("release2_grader.sql", "data");
  fs::remove_all(path() / "c/problems/sum");
  fs::copy(path() / "graded", path() / "c/problems/sum");
  serve();
  EXPECT_THAT(as("admin").get("/jury").body, Not(HasSubstr("1 result")));

  site.reset();
  fs::remove_all(path() / "data");
  restore("release2_grader.sql", "data");
  write("c/problems/sum/grader.py", read("graded/grader.py") + "# mended\n");
  serve();
  EXPECT_THAT(as("admin").get("/jury").body, HasSubstr("1 result"));
}

TEST_F(EarlierStore, TheTimeLimitOfReleaseOneIsFoundFromItsResults) {
  // Its package's solution was slower then, and gave a limit of 2 s.
  restore("release1_limit.sql", "out");
  const Finished graded = judge({"grade", "package", "--submissions", "class", "--out", "out", "--json"});
  EXPECT_EQ(graded.json()["problems"][0]["limits"]["time_ms"], 2000) << graded.err;
}

TEST_F(EarlierStore, AServedContestKeepsItsStandingsAndOffersNoRejudge) {
  restore("release2_contest.sql", "data");
  serve();
  WebClient admin = as("admin");
  const Json now = admin.get(kApi + "/scoreboard").json()["rows"];
  EXPECT_EQ(now, Json::parse(read_file(stores / "release2_standings.json", mib(1))));
  EXPECT_THAT(admin.get("/jury").body, Not(HasSubstr("3 results")));
  EXPECT_THAT(as("bob").get("/submissions/2").body,
              AllOf(HasSubstr("wrong answer"), HasSubstr("Example 1"), Not(HasSubstr("has changed since"))));
  EXPECT_EQ(admin.get(kApi + "/runs?judgement_id=1").json().size(), 33U);
  EXPECT_GT(admin.get(kApi + "/judgements/1").json()["max_run_time"], 0);

  edit("c/problems/sum/problem.yaml", "1 2", "2 1");
  admin.post("/jury/problems/sum/reload");
  EXPECT_THAT(admin.get("/jury").body, HasSubstr("3 results"));
  EXPECT_EQ(admin.get(kApi + "/scoreboard").json()["rows"], now);
}

}  // namespace
}  // namespace judge::test
