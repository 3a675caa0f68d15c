// Several downloads, and what the store keeps.

#include "tests/grade_command/classroom.h"
#include "tests/helpers/old_store.h"

namespace judge::test {
namespace {

class ClassHistory : public Classroom {
 protected:
  ClassHistory() {
    hand_in("ann");
    hand_in("bo", "if (a == 7004) a++;");
    write("late/bo.py", "print(sum(map(int, input().split())))");
    write("late/cy.py", "print(3)");
  }

  Json graded(Strings more, int status = 0) const {
    more.insert(more.begin(), {"grade", "sum", "--out", "out", "--json"});
    const Finished finished = judge(more);
    EXPECT_EQ(finished.status, status) << finished.err;
    return finished.json();
  }

  const Strings whole_class{"ann AC 100", "bo AC 100", "cy WA 0"};
};

TEST_F(ClassHistory, SeveralDownloadsAddUpAndTheLatestAttemptCounts) {
  const Json document = graded({"--submissions", "class", "--submissions", "late"});
  EXPECT_EQ(scores(document), whole_class);
  EXPECT_EQ(document["contestants"][1]["grades"][0]["attempts"][0]["score"], 70);
  EXPECT_THAT(scores(graded({"--submissions", "late", "--submissions", "class"})),
              ::testing::Contains("bo WA 70"));
  write("policy.yaml", "attempt: best");
  EXPECT_EQ(scores(graded({"--add", "--policy", "policy.yaml"})), whole_class);
}

TEST_F(ClassHistory, AddNeedsNoEarlierDownloadAndCanBeRepeated) {
  EXPECT_THAT(graded({"--submissions", "late", "--add"}, 2)["error"].get<std::string>(),
              HasSubstr("an earlier run"));
  write("class/di/one.c", kSumInC);
  write("class/di/two.c", std::string(kSumInC) + "\n");
  grade_class();
  fs::rename(path() / "class", path() / "away");
  EXPECT_EQ(judged_and_reused(graded({"--submissions", "late", "--add"})), std::pair(2, 2));
  for (const char* again : {"late", "away"})
    EXPECT_EQ(scores(graded({"--submissions", again, "--add"})), whole_class);
  EXPECT_THAT(read("out/gradebook.csv"), HasSubstr("di,,,unclear"));
  // The files themselves are kept, so a new test can be run.
  write("sum/problem.yaml", std::string(kProblem) + "  - {group: hard, input: 9 9}\n");
  EXPECT_EQ(scores(graded({"--add"})), whole_class);
}

TEST_F(ClassHistory, GoingBackToAnEarlierVersionMakesItTheLatest) {
  write("back/bo.c", read("class/bo.c"));
  const Strings reverted{"ann AC 100", "bo WA 70", "cy WA 0"};
  EXPECT_EQ(scores(graded({"--submissions", "class", "--submissions", "late", "--submissions", "back"})),
            reverted);
  fs::remove_all(path() / "out");
  graded({"--submissions", "class", "--submissions", "late"});
  EXPECT_THAT(judge(command({"--add"})).err, HasSubstr("the later work of these students still counts: bo"));
  EXPECT_EQ(scores(graded({"--add", "--submissions", "back"})), reverted);
  EXPECT_EQ(scores(graded({"--add"})), reverted);
}

TEST_F(ClassHistory, ALoneFolderOfSomeoneInTheClassIsTheirs) {
  grade_class();
  write("again/bo/final.py", read("late/bo.py"));
  write("again/bo/scratch.py", "print(1)");
  EXPECT_EQ(graded({"--add", "--submissions", "again"})["contestants"].size(), 2U);
  EXPECT_THAT(read("out/gradebook.csv"), HasSubstr("bo,,,unclear"));
}

TEST_F(ClassHistory, ARosterThatIsAheadOfTheDownloadChangesNoTime) {
  write("policy.yaml", "deadline: 2021-03-01\nlate: 50%");
  const auto with = [&](const char* time, Strings more) {
    write("roster.csv", fmt::format("name,submitted\nann,{0}\nbo,{0}\ncy,{0}", time));
    more.insert(more.end(), {"--roster", "roster.csv", "--policy", "policy.yaml"});
    return scores(graded(more));
  };
  const Strings in_time = with("2021-03-01 10:00", {"--submissions", "class"});
  EXPECT_THAT(read("out/upload.csv"), HasSubstr("cy,2021-03-01 10:00,\r"));
  EXPECT_EQ(with("2021-03-05 10:00", {"--add"}), in_time);
  EXPECT_THAT(with("2021-03-05 10:00", {"--add", "--submissions", "late"}),
              ElementsAre("ann AC 100", "bo AC 50", "cy WA 0"));
}

TEST_F(ClassHistory, AnEarlierAttemptWithNoTimeIsNamedWhereItMayCount) {
  write("roster.csv", "name,submitted\nann,2021-03-01 10:00\nbo,2021-03-05 10:00\ncy,2021-03-01 10:00");
  const Strings both =
      command({"--submissions", "late", "--roster", "roster.csv", "--policy", "policy.yaml"});
  write("policy.yaml", "deadline: 2021-03-01\nlate: 50%\nattempt: best");
  EXPECT_THAT(judge(both).err, HasSubstr("so their work counts as on time: bo\n"));
  edit("policy.yaml", "best", "latest");
  const Finished latest = judge(both);
  EXPECT_EQ(latest.status, 0) << latest.err;
  EXPECT_THAT(latest.err, Not(HasSubstr("counts as on time")));
}

TEST_F(ClassHistory, ANamesakesHistoryHasAllTheirDownloadsAndNobodyElses) {
  write("first/doejo_1_100_sum.c", kSumInC);
  write("first/doejo_2_101_sum.c", kSumInC);
  write("second/doejo_1_200_sum-1.c", kSumInC);
  graded({"--submissions", "first"});
  graded({"--submissions", "second", "--add"});
  const auto hand_ins_of = [&](const char* name) {
    return judge({"history", "out", name, "--json"}).json().at("hand_ins").size();
  };
  EXPECT_EQ(hand_ins_of("doejo (1)"), 2U);
  EXPECT_EQ(hand_ins_of("doejo (2)"), 1U);
}

TEST_F(ClassHistory, ARunThatWouldDropWorkStops) {
  const auto refusal = [&](const Strings& more) -> std::string {
    const std::string before = outcome("out");
    const std::string error = graded(more, 2).value("error", "");
    EXPECT_EQ(outcome("out"), before);
    return error;
  };
  grade_class();
  EXPECT_THAT(refusal({"--submissions", "late"}), HasSubstr("had work from ann, and this one would drop it"));
  EXPECT_EQ(scores(graded({"--submissions", "late", "--add"})), whole_class);
  // An earlier attempt does not stand in for the one that counts.
  EXPECT_THAT(refusal({"--submissions", "class"}), HasSubstr("had work from bo, cy,"));
  const Strings only_late{"bo AC 100", "cy WA 0"};
  EXPECT_EQ(scores(graded({"--submissions", "late", "--replace"})), only_late);
  EXPECT_EQ(scores(graded({"--submissions", "late", "--add"})), only_late);
  write("report/bo/report.pdf", "");
  write("report/cy.py", "print(3)");
  EXPECT_THAT(refusal({"--submissions", "report"}), HasSubstr("had work from bo,"));
}

TEST_F(ClassHistory, ARunThatOmitsTheRosterThePolicyOrAProblemStops) {
  write("twice/problem.yaml", "examples: [{input: 4, output: 8}]\n");
  write("ann's list.csv", "name\nann\nbo\n");
  write("policy.yaml", "students: {bo: {scores: {sum: 99}}}");
  fs::remove_all(path() / "class");
  write("class/bo/sum.py", "print(3)");
  graded({"twice", "--submissions", "class", "--roster", "ann's list.csv", "--policy", "policy.yaml"});
  const std::string upload = read("out/upload.csv");
  const auto omissions =
      AllOf(HasSubstr(R"(had --roster 'ann'\''s list.csv',)"), HasSubstr("had --policy policy.yaml,"));
  EXPECT_THAT(graded({"--add"}, 2).value("error", ""), AllOf(omissions, HasSubstr("graded twice")));
  make_store_of_version_2(path() / "out");
  EXPECT_THAT(graded({"--add"}, 2).value("error", ""), omissions);
  EXPECT_EQ(read("out/upload.csv"), upload);
  graded({"--add", "--replace"});
  EXPECT_THAT(scores(graded({"--add"})), ElementsAre("bo WA 0"));
}

TEST_F(ClassHistory, AnOmittedOptionStopsARunInWhichAGradeWouldFall) {
  write("class/cy.py", "print(sum(map(int, input().split())) + 0.001)");
  grade_class({"--tolerance", "0.01"});
  EXPECT_THAT(grade_class({}, 2).value("error", ""),
              HasSubstr("--tolerance 0.01, and without that the grades of bo, cy"));
  EXPECT_THAT(read("out/gradebook.csv"), HasSubstr("cy,,100,AC"));
  EXPECT_THAT(scores(grade_class({"--replace"})), ::testing::Contains("cy WA 0"));
}

TEST_F(ClassHistory, ALateReportOrAnotherProblemsFileLeavesAGradeAlone) {
  write("twice/problem.yaml", "examples: [{input: 4, output: 8}]\n");
  for (const std::string name : {"ann", "bo", "cy"}) write("first/" + name + "/sum.py", read("late/bo.py"));
  write("second/ann/report.pdf", "");
  write("second/bo/heapsort.py", "print(*sorted(input().split()))");
  write("second/cy/sum.rar", "");
  graded({"--submissions", "first", "--submissions", "second"});
  EXPECT_THAT(read("out/gradebook.csv"), HasSubstr("ann,,100,AC,100,\r\nbo,,100,AC,100,\r\ncy,,,unclear,,"));
  graded({"twice", "--add"});
  EXPECT_THAT(read("out/gradebook.csv"), HasSubstr("ann,,100,AC,,missing,100,\r\nbo,,100,AC,,unclear,,"));
}

TEST_F(ClassHistory, ATrialIsUndoneWithoutARunAndOneStudentCanBeRegraded) {
  hand_in("hungry", "for (int i = 0; i < 12000; i++) *(volatile char*)malloc(4096) = 1;");
  grade_class();
  const std::string before = read("out/junit.xml");
  EXPECT_THAT(scores(grade_class({"--memory-limit", "20MiB"})), ::testing::Contains("hungry MLE 0"));
  EXPECT_EQ(judged_and_reused(grade_class()), std::pair(0, 3));
  EXPECT_EQ(read("out/junit.xml"), before);
  EXPECT_EQ(judged_and_reused(grade_class({"--regrade", "Bo"})), std::pair(1, 2));
  EXPECT_THAT(grade_class({"--regrade", "zed"}, 2)["error"].get<std::string>(),
              HasSubstr("nobody in the download is called 'zed'"));
  const Json history = judge({"history", "out", "bo", "--json", "--out", "back"}).json();
  EXPECT_EQ(history["judgements"].size(), 3U);
  EXPECT_THAT(history["runs"][1]["command"].get<std::string>(), HasSubstr("--memory-limit 20MiB"));
  EXPECT_EQ(read("back/" + visible_names(path() / "back").at(0) + "/bo.c"), read("class/bo.c"));
}

TEST_F(ClassHistory, ALateBatchCanBeAddedToAStoreOfVersion1) {
  fs::remove_all(path() / "class");
  write("class/ann_LATE_7_100_sum-1.c", kSumInC);
  write("class/di_8_101_sum.c", "/* \x1b */" + std::string(kSumInC));
  write("class/ed_9_102_essay.pdf", "");
  grade_class();
  const std::string rows = read("out/gradebook.csv");
  make_store_of_version_1(path() / "out");
  fs::remove_all(path() / "class");
  EXPECT_THAT(graded({"--submissions", "late"}, 2).value("error", ""),
              HasSubstr("had work from ann, di, ed,"));
  EXPECT_EQ(judged_and_reused(graded({"--add"})), std::pair(0, 2));
  EXPECT_EQ(read("out/gradebook.csv"), rows);
  EXPECT_THAT(scores(graded({"--add", "--submissions", "late"})),
              ElementsAre("ann AC 100", "bo AC 100", "cy WA 0", "di AC 100"));
  // Version 1 kept sources only as they are shown, and one that is not whole is never run.
  EXPECT_THAT(scores(graded({"--add", "--rejudge"}, 3)),
              ElementsAre("ann AC 100", "bo AC 100", "cy WA 0", "di JE null"));
}

}  // namespace
}  // namespace judge::test
