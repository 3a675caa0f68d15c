// Grading through a server and workers, when nothing is killed.

#include "tests/helpers/zip.h"
#include "tests/queue/queue_fixture.h"

namespace judge::test {
namespace {

using Queue = QueueFixture;
using std::pair;

TEST_F(Queue, WorkersNeedNeitherTheProblemsFilesNorItsLanguage) {
  start_server("jetstream {store_dir: server}\nmax_payload: 16KB");
  write("sum/reference.py", "print(sum(map(int, input().split())))");
  edit("sum/problem.yaml", "reference.c", "reference.py");
  hand_in_many(10);
  hand_in("long", "/*" + std::string(100'000, '\xe9') + "*/");
  const auto one = start_worker("one");
  const auto two = start_worker("two");
  for (const Started* worker : {one.get(), two.get()}) await_complaint(*worker, "takes jobs");
  const Json document = grade_class(queued());
  ASSERT_EQ(judge(command({}, "calm")).status, 0);
  EXPECT_EQ(outcome("out"), outcome("calm"));
  EXPECT_THAT(query("SELECT DISTINCT worker FROM results ORDER BY 1"),
              ElementsAre(Strings{"one"}, Strings{"two"}));
  EXPECT_THAT(document["submissions"][0]["worker"].get<std::string>(), ::testing::AnyOf("one", "two"));
  // The same toolchain, so it does not matter who judged.
  EXPECT_EQ(judged_and_reused(grade_class(queued())), pair(0, 11));
  EXPECT_EQ(judged_and_reused(grade_class()), pair(0, 11));
  // Neither tests nor sources stay on the server.
  EXPECT_TRUE(eventually([&] { return visible_names(path() / "server/jetstream/$G/streams").empty(); }));
}

TEST_F(Queue, EveryKindOfProblemGivesWhatItDoesHere) {
  start_server();
  write("set/big/problem.yaml",
        "input: [{a: 'list(300000, int(10^8, 10^9))'}]\nreference: r.py\ntests: [{count: 2}]\nchecker: "
        "{tolerance: 0.5}\n");
  write("set/big/r.py", "print(max(map(int, input().split())))");
  write("class/ann/big.py", "print(max(map(int, input().split())) * 1.1)");
  write("class/bo/big.py", "print(1)");
  write("set/package/problem.yaml",
        "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 2}\n");
  for (const std::string test : {"set/package/data/secret/1", "set/package/data/secret/2"}) {
    write(test + ".in", "\n");
    write(test + ".ans", "file word\n");
    write(test + ".files/extra.txt", "file");
  }
  write("set/package/data/secret/1.yaml", "args: [word]\n");
  write("class/ann/package.py", "import sys\nprint(open('extra.txt').read(), *sys.argv[1:])");
  // No run may come near the limit, where the machine would decide its verdict.
  Strings words{"grade", "set", "--submissions", "class", "--time-limit", "30"};
  for (const std::string name : {"score-difference", "wire-connections", "wire-duel"}) {
    words.insert(words.begin() + 1, name);
    const fs::path accepted = fs::path(JUDGE_SOURCE_DIR) / "problems" / name / "solutions/accepted";
    const fs::path file = accepted / visible_names(accepted).at(0);
    write("class/ann/" + name + file.extension().native(), read_file(file, mib(1)));
    write("class/bo/" + name + ".c", "#include <stdio.h>\nint main() { puts(\"0\"); }");
  }
  const auto worker = start_worker("one", {});
  const auto grade_with = [&](const Strings& more) {
    Strings all = words;
    all.insert(all.end(), more.begin(), more.end());
    const Finished finished = judge(all);
    ASSERT_EQ(finished.status, 0) << finished.out << finished.err;
  };
  grade_with(queued({"--out", "out"}));
  // The store has the secret seeds of the bundled problems.
  write("calm/results.sqlite", read("out/results.sqlite"));
  grade_with({"--out", "calm", "--rejudge"});
  EXPECT_EQ(outcome("out"), outcome("calm"));
  EXPECT_THAT(outcome("out"), HasSubstr("ann,,100,AC,100,AC,100,AC,100,AC,50,WA,450"));
}

TEST_F(Queue, WithNoWorkerItSaysSoAndGoesOnWhenOneComes) {
  start_server();
  hand_in("ann");
  Started run = start(command(queued()));
  await_complaint(run, "no worker is connected, so 1 submission is waiting");
  const auto worker = start_worker("late");
  EXPECT_EQ(run.wait().status, 0);
  EXPECT_THAT(read("out/gradebook.csv"), HasSubstr("ann,,100,AC"));
}

TEST_F(Queue, ALanguageThatNoWorkerHasIsNamedAndLeftUngraded) {
  start_server();
  hand_in("ann");
  write("class/bo.py", "print(3)");
  const auto worker = start_worker("one");
  await_complaint(*worker, "takes jobs");
  const Finished finished = judge(command(queued({"--wait", "3s", "--json"})));
  EXPECT_EQ(finished.status, 3);
  EXPECT_THAT(finished.err, HasSubstr("no worker has Python 3"));
  EXPECT_THAT(scores(finished.json()), ElementsAre("ann AC 100", "bo JE null"));
  const auto other = start_worker("two", {"--languages", "python"});
  EXPECT_EQ(judged_and_reused(grade_class(queued())), pair(1, 1));
}

TEST_F(Queue, AnotherToolchainOnTheWorkersMakesItRunAgain) {
  start_server();
  hand_in("ann");
  grade_class();
  EXPECT_EQ(judged_and_reused(grade_class(queued())), pair(0, 1));
  write("workers/one/.config/judge/languages.yaml", "languages: {c: {flags: [-O1]}}\n");
  const auto worker = start_worker("one");
  await_complaint(*worker, "takes jobs");
  EXPECT_EQ(judged_and_reused(grade_class(queued())), pair(1, 0));
}

TEST_F(Queue, HeartbeatsKeepALongJobWithItsWorker) {
  start_server();
  hand_in("ann", "if (a == 1) prctl(PR_SET_NAME, \"napping\"), sleep(5);");
  const auto one = start_worker("one");
  Started run = start(command(queued({"--time-limit", "5", "--worker-timeout", "2s"})));
  ASSERT_NE(await_process("napping"), 0);
  const auto two = start_worker("two");
  std::set<pid_t> nappers;
  eventually([&] {
    for (const pid_t pid : sandboxed_processes()) {
      if (proc_file(pid, "comm") == "napping\n") nappers.insert(pid);
    }
    return !run.is_running();
  });
  EXPECT_EQ(run.wait().status, 0);
  EXPECT_EQ(nappers.size(), 1U);
}

TEST_F(Queue, TwoClassesShareTheWorkers) {
  start_server();
  hand_in_many(5);
  const auto worker = start_worker("one");
  Started other = start(command(queued(), "other"));
  grade_class(queued());
  EXPECT_EQ(other.wait().status, 0);
  EXPECT_EQ(outcome("other"), outcome("out"));
}

TEST_F(Queue, AWorkerThatCannotDeliverIsNamed) {
  start_server(
      "jetstream {store_dir: server}\nauthorization {users: [{user: teacher, password: x},"
      "{user: worker, password: x, permissions: {publish: {deny: \"judge.*.replies\"}}}]}");
  hand_in("ann");
  const auto worker = start_worker("one", {"--queue", url("nats://worker:x@"), "--languages", "c"});
  await_complaint(*worker, "takes jobs");
  const Json document = grade_class(queued({"--queue", url("nats://teacher:x@"), "--wait", "2s"}), 3);
  EXPECT_THAT(document["submissions"][0]["message"].get<std::string>(),
              AllOf(HasSubstr("the worker 'one' is stuck"), HasSubstr("Permissions Violation")));
}

TEST_F(Queue, AServerThatWillNotDoIsNamed) {
  hand_in("ann");
  Started worker = start({"worker", "--queue", url(), "--languages", "c"});
  EXPECT_THAT(grade_class(queued(), 2)["error"].get<std::string>(),
              HasSubstr(url() + ": no NATS server answers"));
  EXPECT_EQ(worker.wait().status, 2);
  start_server("");
  EXPECT_THAT(grade_class(queued(), 2)["error"].get<std::string>(), HasSubstr("JetStream is off"));
  start_server("jetstream {store_dir: server, max_file_store: 1KB}");
  const Json document = grade_class(queued({"--wait", "1s"}), 3);
  EXPECT_THAT(document["submissions"][0]["message"].get<std::string>(),
              HasSubstr("the queue failed: insufficient resources"));
}

TEST_F(Queue, WorkersTakeGradersManagersAndOutputs) {
  start_server();
  for (const char* type : {"grader", "communication"})
    ASSERT_EQ(judge({"new", std::string("set/") + type, "--type", type}).status, 0);
  const std::string large = repeated("1234567 ", 700'000);
  write("set/outputs/problem.yaml",
        "output_only: true\ntests: [{group: saved, count: 0, points: 100, scoring: each}]");
  for (const std::string test : {"set/outputs/tests/a", "set/outputs/tests/b"}) {
    write(test + ".in", test);
    write(test + ".ans", large);
  }
  write("class/ann/grader.cpp", read("set/grader/reference.cpp"));
  write("class/ann/communication.py", read("set/communication/reference.py"));
  write("class/ann/outputs.zip", zip_of({{"a.out", large}, {"b.out", large}}));
  write("class/bo/grader.py", read("set/grader/solutions/accepted/prefix_sums.py"));
  write("class/bo/communication.py", read("set/communication/solutions/partially_accepted/unary.py"));
  write("class/bo/outputs/b.out", large);
  const auto worker = start_worker("one", {});
  for (Strings words : {queued({"--out", "out"}), Strings{"--out", "calm"}}) {
    words.insert(words.begin(), {"grade", "set", "--submissions", "class"});
    const Finished finished = judge(words);
    ASSERT_EQ(finished.status, 0) << finished.out << finished.err;
  }
  EXPECT_EQ(outcome("out"), outcome("calm"));
  EXPECT_THAT(outcome("out"),
              AllOf(HasSubstr("ann,,100,AC,100,AC,100,AC"), HasSubstr("bo,,30,WA,100,AC,50,WA")));
}

}  // namespace
}  // namespace judge::test
