// A server that judges on workers.

#include <csignal>

#include "tests/serve/service_checks.h"

#include "judge/service/queue/connection.h"
#include "judge/service/queue/protocol.h"
#include "tests/queue/queue_fixture.h"

namespace judge::test {
namespace {

class ServingOnWorkers : public ServiceChecksIn<QueueFixture> {
 protected:
  void serve_with_a_worker() {
    start_server();
    only_worker = start_worker("only");
    await_complaint(*only_worker, "takes jobs");
    serve(queued());
  }

  [[nodiscard]] queue::Connection connect() const { return {queue::parse_address(url()), "test"}; }

  std::unique_ptr<Started> only_worker;
};

TEST_F(ServingOnWorkers, WorkersJoinAndLeaveInMidContest) {
  start_server();
  serve(queued());
  WebClient ann = as("ann");
  WebClient admin = as("admin");
  const std::string early = ann.submit("sum", sum_with());
  EXPECT_TRUE(shows(admin, "/jury", "no worker is connected, so 1 submission is waiting"));
  std::unique_ptr<Started> worker = start_worker("first");
  EXPECT_EQ(verdict_of(ann, early), "AC");
  EXPECT_TRUE(shows(admin, "/jury", "<bdi>first</bdi>"));
  EXPECT_THAT(admin.get("/submissions/1").body, HasSubstr("judged on first"));

  // One that nobody can judge holds nothing else up.
  const std::string python =
      ann.post("/problems/sum/submit", {{"language", "", "python"}, {"source", "", "print(3)"}})
          .headers.at("location");
  ann.post("/problems/sum/submit", {{"language", "", "python"}, {"source", "", "print(4)"}});
  EXPECT_EQ(judged(ann, sum_with("a++;")), "WA");
  admin.post("/jury/rejudge");
  EXPECT_TRUE(shows(admin, "/jury/rejudge", "2 of 2 judged again"));
  EXPECT_TRUE(shows(admin, "/jury", "no worker has Python 3"));
  worker = start_worker("second", {"--languages", "c", "--languages", "python"});
  EXPECT_TRUE(shows(ann, python, "wrong answer"));
}

TEST_F(ServingOnWorkers, KillsOfTheServerItsWorkersAndTheQueueLoseNothingAndDoubleNothing) {
  write("c/contest.yaml", "submissions_per_minute: 1000");
  start_server();
  serve(queued());
  std::array workers{start_worker("a"), start_worker("b")};
  size_t turn = 0;
  submit_through(9, [&](std::mt19937& random) {
    if (++turn % 3 == 0) {
      serve(queued());
    } else if (turn == 4) {
      start_server();
    } else {
      workers.at(random() % 2) = start_worker(fmt::format("worker{}", turn));
    }
  });
}

TEST_F(ServingOnWorkers, AMendedGraderCountsOnlyAfterAReload) {
  use_a_grader();
  serve_with_a_worker();
  expect_a_mended_grader_to_count_only_after_a_reload();
}

TEST_F(ServingOnWorkers, AQuickSolutionOvertakesSleepers) {
  serve_with_a_worker();
  expect_a_quick_solution_to_overtake_sleepers();
}

TEST_F(ServingOnWorkers, RunsAreJobsToo) {
  serve_with_a_worker();
  expect_runs_to_work();
  WebClient ann = as("ann");
  // The worker has no Python. Runs that fail for this reason must not count as open ones.
  for (int count = 0; count < 2; ++count)
    EXPECT_EQ(ann.post("/problems/sum/run", {{"language", "", "python"}, {"source", "", "print(3)"}}).status,
              503);
  expect_runs_to_work();
  only_worker.reset();
  WebClient admin = as("admin");
  EXPECT_TRUE(eventually([&] { return !contains(admin.get("/jury").body, "<bdi>only</bdi>"); }));
  EXPECT_EQ(ann.post("/problems/sum/run", {{"language", "", "c"}, {"source", "", sum_with()}}).status, 503);
}

TEST_F(ServingOnWorkers, TestsThatHaveExpiredAreSentAgainAndACleanStopRemovesTheStreams) {
  serve_with_a_worker();
  WebClient ann = as("ann");
  EXPECT_EQ(judged(ann, sum_with()), "AC");
  const queue::Connection connection = connect();
  // An empty stream is what a week leaves.
  for (const std::string& stream : connection.streams()) {
    const queue::StreamNames channel{stream.substr(stream.rfind('_') + 1)};
    if (stream != channel.files_stream()) continue;
    connection.remove_stream(stream);
    connection.add_stream(stream, channel.files_subject(">"),
                          queue::Connection::Retention::last_of_each_subject);
  }
  ::kill(only_worker->pid(), SIGTERM);
  only_worker->wait();
  only_worker = start_worker("fresh");
  EXPECT_EQ(judged(ann, sum_with("b += 0;")), "AC");

  ::kill(site->pid(), SIGTERM);
  site->wait();
  EXPECT_THAT(connection.streams(), ::testing::IsEmpty());
}

TEST_F(ServingOnWorkers, AnotherReleaseIsRefusedOnBothSides) {
  serve_with_a_worker();
  const queue::Connection other = connect();
  other.answer(queue::kWorkersSubject,
               R"({"protocol": 1, "name": "old", "instance": "x", "toolchains": {}, "trouble": ""})");
  await_complaint(*site,
                  "the worker 'old' runs another version of the judge (0.1.0), so it is given no jobs");
  other.add_stream("JUDGE1_JOBS_a_b", "judge.a.jobs.b.*", queue::Connection::Retention::until_acknowledged);
  await_complaint(*only_worker, "jobs from another version of the judge");
}

}  // namespace
}  // namespace judge::test
