// Whatever is killed and when, the gradebook is that of an undisturbed run.

#include <algorithm>
#include <csignal>
#include <random>
#include <thread>

#include "judge/service/queue/worker.h"
#include "tests/queue/queue_fixture.h"

namespace judge::test {
namespace {

class RandomKills : public QueueFixture, public ::testing::WithParamInterface<unsigned> {};

TEST_P(RandomKills, LoseNothingAndDoubleNothing) {
  constexpr int kCount = 50;
  enum class Victim { grading, worker, nats };
  hand_in_many(kCount);
  ASSERT_EQ(judge(command({}, "calm")).status, 0);
  start_server();
  std::array<std::unique_ptr<Started>, 2> workers{start_worker("w0"), start_worker("w1")};
  const auto start_grade = [&] { return std::make_unique<Started>(start(command(queued()))); };
  std::unique_ptr<Started> run = start_grade();
  std::mt19937 random(GetParam());
  const auto pause = [&](unsigned most) {
    std::this_thread::sleep_for(std::chrono::milliseconds(random() % most));
  };
  size_t kills = 0;
  // Fewer kills of workers than would make a job JE.
  for (uint64_t round = 1; round < queue::kMaxDeliveries; ++round) {
    std::array victims{Victim::grading, Victim::worker, Victim::nats};
    std::shuffle(victims.begin(), victims.end(), random);
    for (const Victim victim : victims) {
      pause(1200);
      if (!run->is_running()) break;
      ++kills;
      if (victim == Victim::grading) {
        run.reset();
        pause(300);
        run = start_grade();
      } else if (victim == Victim::worker) {
        const size_t which = random() % 2;
        workers.at(which).reset();
        workers.at(which) = start_worker(fmt::format("w{}", which));
      } else {
        server.reset();
        pause(500);
        if (random() % 3 == 0) fs::remove_all(path() / "server");
        start_server();
      }
    }
  }
  const Finished finished = run->wait();
  ASSERT_EQ(finished.status, 0) << finished.out << finished.err;
  EXPECT_GE(kills, 3U);
  EXPECT_EQ(outcome("out"), outcome("calm"));
  EXPECT_EQ(query("SELECT 1 FROM results WHERE worker IN ('w0', 'w1')").size(), size_t{kCount});
  for (const auto& worker : workers) EXPECT_TRUE(worker->is_running()) << worker->complaints();
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomKills, ::testing::Values(1, 2, 3));

class Kills : public QueueFixture {
 protected:
  Kills() {
    start_server();
    hand_in("ann", "prctl(PR_SET_NAME, \"napping\"); if (a == 1) sleep(2);");
  }
};

TEST_F(Kills, AJobThatKeepsKillingWorkersEndsAsJudgeError) {
  hand_in("bo");
  Started run = start(command(queued({"--json"})));
  for (uint64_t death = 0; death < queue::kMaxDeliveries; ++death) {
    std::unique_ptr<Started> doomed = start_worker("doomed");
    const pid_t napping = await_process("napping");
    ASSERT_NE(napping, 0);
    doomed.reset();
    ASSERT_TRUE(eventually([&] {
      const std::vector<pid_t> left = sandboxed_processes();
      return std::count(left.begin(), left.end(), napping) == 0;
    }));
  }
  const auto survivor = start_worker("survivor");
  const Finished finished = run.wait();
  EXPECT_EQ(finished.status, 3);
  EXPECT_THAT(scores(finished.json()), ElementsAre("ann JE null", "bo AC 100"));
  EXPECT_THAT(finished.json()["submissions"][0]["message"].get<std::string>(),
              HasSubstr("5 workers in a row died"));
  EXPECT_THAT(scores(grade_class(queued())), ElementsAre("ann AC 100", "bo AC 100"));
}

TEST_F(Kills, TheLateReplyOfAFrozenWorkerChangesNothing) {
  const auto frozen = start_worker("frozen");
  write("class/bo.py", "print(3)");  // It keeps the run going.
  Started run = start(command(queued()));
  ASSERT_NE(await_process("napping"), 0);
  ::kill(frozen->pid(), SIGSTOP);
  const auto other = start_worker("other");
  ASSERT_TRUE(eventually([&] {
    return entry_exists(path() / "out/results.sqlite-wal") &&
           contains(read("out/results.sqlite-wal"), "other");
  }));
  ::kill(frozen->pid(), SIGCONT);
  std::this_thread::sleep_for(std::chrono::seconds(1));
  const auto last = start_worker("last", {"--languages", "python"});
  EXPECT_EQ(run.wait().status, 0);
  EXPECT_THAT(query("SELECT contestant, worker FROM results ORDER BY 1"),
              ElementsAre(Strings{"ann", "other"}, Strings{"bo", "last"}));
}

TEST_F(Kills, AWorkerThatIsStoppedGivesItsJobBack) {
  const auto leaving = start_worker("leaving");
  Started run = start(command(queued({"--worker-timeout", "1h"})));
  ASSERT_NE(await_process("napping"), 0);
  ::kill(leaving->pid(), SIGTERM);
  EXPECT_EQ(leaving->wait().status, 128 + SIGTERM);
  const auto other = start_worker("other");
  ASSERT_TRUE(eventually([&] { return !run.is_running(); }));
  EXPECT_EQ(run.wait().status, 0);
}

TEST_F(Kills, WhatWorkersFinishWhileGradeIsDeadCounts) {
  std::unique_ptr<Started> worker = start_worker("one");
  {
    const Started run = start(command(queued()));
    ASSERT_NE(await_process("napping"), 0);
  }
  const auto has_reply = [&] {
    const fs::path streams = path() / "server/jetstream/$G/streams";
    const Strings names = visible_names(streams);
    return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
      const fs::path block = streams / name / "msgs/1.blk";
      return contains(name, "RESULTS") && entry_exists(block) && fs::file_size(block) > 0;
    });
  };
  ASSERT_TRUE(eventually(has_reply));
  worker.reset();
  EXPECT_THAT(scores(grade_class(queued({"--wait", "2s"}))), ElementsAre("ann AC 100"));
}

TEST_F(Kills, AServerThatStaysAwayLeavesTheRestUngraded) {
  const auto worker = start_worker("one");
  Started run = start(command(queued({"--wait", "2s"})));
  ASSERT_NE(await_process("napping"), 0);
  server.reset();
  const Finished finished = run.wait();
  EXPECT_EQ(finished.status, 3);
  EXPECT_THAT(finished.err, HasSubstr("the connection is lost; trying again for 2 s"));
  EXPECT_THAT(read("out/gradebook.csv"), HasSubstr("ann,,,ungraded"));
}

}  // namespace
}  // namespace judge::test
