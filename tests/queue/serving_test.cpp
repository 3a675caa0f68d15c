// A server that judges on workers.

#include "tests/serve/serving.h"

#include "tests/queue/queue_fixture.h"

namespace judge::test {
namespace {

using ServingOnWorkers = ServingIn<QueueFixture>;

TEST_F(ServingOnWorkers, WorkersJoinAndLeaveInMidContest) {
  start_server();
  serve(queued());
  WebClient ann = as("ann");
  WebClient admin = as("admin");
  const std::string early = ann.submit("sum", sum_with());
  EXPECT_TRUE(shows(admin, "/jury", "no worker is connected, so 1 submission waits"));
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

}  // namespace
}  // namespace judge::test
