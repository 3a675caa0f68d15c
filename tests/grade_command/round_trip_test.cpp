// From a course's download back into its gradebook.

#include <regex>

#include "judge/core/support/archive.h"
#include "tests/grade_command/classroom.h"
#include "tests/helpers/zip.h"

namespace judge::test {
namespace {

class RoundTrip : public Classroom {
 protected:
  static constexpr const char* kRight = "print(sum(map(int, input().split())))\n";
  // It scores 70.
  static constexpr const char* kWrong = "a, b = map(int, input().split())\nprint(a + b + (a == 7004))\n";

  void grade_with(const Strings& more) {
    Strings words{"grade", "sum", "--out", "out", "--roster", "roster.csv", "--policy", "policy.yaml"};
    words.insert(words.end(), more.begin(), more.end());
    last = judge(words);
    ASSERT_EQ(last.status, 0) << last.err;
  }

  // By another reader than the judge's own.
  [[nodiscard]] std::vector<Strings> uploaded() const {
    const Strings command{"/usr/bin/python3", "-c",
                          "import csv, json, sys; print(json.dumps(list(csv.reader(open(sys.argv[1], "
                          "encoding='utf-8-sig', newline=''), strict=True))))",
                          path() / "out/upload.csv"};
    return Started(command, {"HOME=/nonexistent", "PATH=/usr/bin:/bin"}, [] {}).wait().json();
  }

  // What Canvas would set, by the ids of the student and the assignment.
  [[nodiscard]] Variables canvas_import() const {
    const std::vector<Strings> rows = uploaded();
    EXPECT_THAT(Strings(rows.at(0).begin(), rows[0].begin() + 5),
                ElementsAre("Student", "ID", "SIS User ID", "SIS Login ID", "Section"));
    EXPECT_THAT(rows.at(1).at(0), HasSubstr("Points Possible"));
    Variables grades;
    for (size_t column = 5; column < rows[0].size(); ++column) {
      std::smatch title;
      EXPECT_TRUE(std::regex_match(rows[0][column], title, std::regex(R"(.* \((\d+)\))")))
          << "it would be a new assignment";
      grades["points " + title.str(1)] = rows[1].at(column);
      for (size_t row = 2; row < rows.size(); ++row)
        grades[rows[row].at(1) + " " + title.str(1)] = rows[row].at(column);
    }
    return grades;
  }

  // The same for Moodle, with the comments. It passes over a blank grade, and one above the maximum.
  [[nodiscard]] Variables moodle_import() const {
    const std::vector<Strings> rows = uploaded();
    const auto cell = [&](size_t row, const char* title) {
      return rows[row].at(static_cast<size_t>(std::ranges::find(rows[0], title) - rows[0].begin()));
    };
    Variables grades;
    for (size_t row = 1; row < rows.size(); ++row) {
      EXPECT_EQ(rows[row].size(), rows[0].size());
      EXPECT_EQ(cell(row, "Last modified (grade)"), "-");
      if (parse_decimal(cell(row, "Grade")).value_or(11) <= 10)
        grades[cell(row, "Identifier").substr(std::string("Participant ").size())] =
            cell(row, "Grade") + " " + cell(row, "Feedback comments");
    }
    return grades;
  }

  Finished last;
};

TEST_F(RoundTrip, ACanvasClass) {
  write("roster.csv",
        "Student;ID;SIS User ID;SIS Login ID;Section;Quiz (11);Lab 3: Sum (12);Final Score\r\n"
        "    Points Possible;;;;;5,00;20,00;(read only)\r\n"
        "Doe, Jane;1;007;jd;A;4,00;;80\r\nMüller, Zoë;2;;zm;A;;;\r\nRoe, Rick;3;;rr;A;;;\r\nLate, "
        "Lou;4;;ll;A;;;\r\n"
        "=Absent, Al;5;;aa;A;;;\r\nExcused, Eve;6;;ee;A;;EX;\r\nPaper, Pat;7;;pp;A;;12,50;\r\n");
  write("policy.yaml", "deadline: 2021-03-01 23:59 +01:00\nlate: {penalty: 10%}\n");
  write("first.zip", zip_of({{"doejane_1_100_sum.py", kRight},
                             {"mullerzoe_2_101_sum.py", kWrong},
                             {"roerick_3_102_sum.py", kWrong},
                             {"who_99_103_sum.py", kRight}}));
  grade_with({"--submissions", "first.zip"});
  Variables grades{{"points 12", "20"}, {"1 12", "20"}, {"2 12", "14"}, {"3 12", "14"},
                   {"4 12", "0"},       {"5 12", "0"},  {"6 12", "EX"}, {"7 12", "12,50"}};
  EXPECT_EQ(canvas_import(), grades);
  EXPECT_THAT(last.out, HasSubstr("who: the roster has nobody with the id 99"));
  EXPECT_THAT(last.out, HasSubstr("it sets 'Lab 3: Sum (12)'"));
  EXPECT_THAT(read("out/upload.csv"), HasSubstr("\"'=Absent, Al\""));

  fs::remove(path() / "first.zip");
  write("late.zip", zip_of({{"latelou_LATE_4_200_sum.py", kRight},
                            {"mullerzoe_LATE_2_201_sum-1.py", kRight},
                            {"doejane_LATE_1_202_sum-1.py", kRight}}));
  grade_with({"--submissions", "late.zip", "--add"});
  grades["2 12"] = grades["4 12"] = "18";
  EXPECT_EQ(canvas_import(), grades);
  EXPECT_THAT(read("out/feedback/Müller, Zoë.html"), AllOf(HasSubstr("-10<td>Canvas marks it late: 10% off"),
                                                           HasSubstr("Your attempts scored 70, 90 (late)")));

  write("policy.yaml", read("policy.yaml") +
                           "students:\n  ll: {deadline: 2021-03-04 23:59 +01:00}\n  Rick Roe: {scores: {sum: "
                           "80}, note: Regraded on request}\n");
  grade_with({"--add"});
  grades["4 12"] = "20";
  grades["3 12"] = "16";
  EXPECT_EQ(canvas_import(), grades);
  EXPECT_THAT(last.out, HasSubstr(": 0 judged, 7 reused"));
  EXPECT_THAT(read("out/gradebook.csv"),
              HasSubstr("\"Roe, Rick\",3,80,WA,80,,70,\"sum: 70 from the tests; the score is set to 80 by "
                        "hand: Regraded on request (+10)\""));

  // A stale upload file must not be left to be uploaded.
  EXPECT_EQ(judge({"grade", "sum", "--out", "out", "--add", "--replace"}).status, 0);
  EXPECT_FALSE(entry_exists(path() / "out/upload.csv"));
}

TEST_F(RoundTrip, ACanvasGroupIsNeverGivenAZeroForItsOtherMembers) {
  write("roster.csv",
        "Student,ID,SIS User ID,SIS Login ID,Section,Sum (12)\nPoints "
        "Possible,,,,,10\nAnn,1,,,A,\nBo,2,,,A,\nCy,3,,,A,\n");
  write("policy.yaml", "{}");
  write("class/thereds_1_100_sum.py", kWrong);
  grade_with({"--submissions", "class"});
  EXPECT_THAT(last.err, HasSubstr("these hand-ins look like group work"));
  EXPECT_EQ(canvas_import(), (Variables{{"points 12", "10"}, {"1 12", "7"}, {"2 12", ""}, {"3 12", ""}}));
  write("policy.yaml", "groups: {The Reds: [Ann, Bo]}");
  grade_with({"--submissions", "class", "--similarity", "--json"});
  EXPECT_EQ(canvas_import(), (Variables{{"points 12", "10"}, {"1 12", "7"}, {"2 12", "7"}, {"3 12", "0"}}));
  EXPECT_THAT(last.json()["similarity"], IsEmpty());
  EXPECT_EQ(Json::parse(read("out/grades.json"))["submissions"].size(), 2U);
}

TEST_F(RoundTrip, AMoodleClass) {
  const auto write_worksheet = [&](const char* zoes, const char* lous) {
    write(
        "roster.csv",
        fmt::format(
            "\xEF\xBB\xBFIdentifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",\"Grade "
            "can be changed\",\"Last modified (submission)\",\"Last modified (grade)\",\"Feedback "
            "comments\"\n"
            "\"Participant 11\",\"Jane_Q Doe\",jd@example.org,Submitted,,10.00,Yes,\"Monday, 1 March 2021, "
            "11:59 PM\",-,\"Well\ndone\"\n"
            "\"Participant 12\",\"Zoë Müller\",zm@example.org,Submitted,,10.00,Yes,\"{}\",-,\n"
            "\"Participant 13\",\"Lou Late\",ll@example.org,Submitted,,10.00,Yes,\"{}\",-,\"Judge: stale\"\n"
            "\"Participant 14\",\"Lock Ed\",le@example.org,\"No submission\",3.00,10.00,No,-,-,\n",
            zoes, lous));
  };
  write_worksheet("Monday, 1 March 2021, 9:00 AM", "-");
  write("policy.yaml", "deadline: 2021-03-01 23:59 +01:00\nlate: {penalty: 10%, per: 1d, most: 50%}\n");
  write("first.zip", zip_of({{"Jane Q Doe_11_assignsubmission_file/sum.py", kRight},
                             {"Zoë Müller_12_assignsubmission_file/sum.py", kWrong}}));
  grade_with({"--submissions", "first.zip"});
  EXPECT_EQ(moodle_import(), (Variables{{"11", "10 Well\ndone"}, {"12", "7 "}, {"13", "0 "}}));

  write("late.zip", zip_of({{"Lou Late_13_assignsubmission_file/sum.py", kRight},
                            {"Zoë Müller_12_assignsubmission_file/sum.py", kRight}}));
  grade_with({"--submissions", "late.zip", "--add"});
  EXPECT_THAT(last.err, HasSubstr("so their work counts as on time: Lou Late, Zoë Müller"));
  write_worksheet("Friday, 12 March 2021, 9:00 AM", "Wednesday, 3 March 2021, 12:01 AM");
  grade_with({"--add"});
  EXPECT_THAT(
      moodle_import(),
      ElementsAre(Pair("11", "10 Well\ndone"),
                  Pair("12", AllOf(StartsWith("5 Judge: "), HasSubstr("but at most 50%"))),
                  Pair("13", AllOf(StartsWith("8 "), HasSubstr("1 day 2 minutes after the deadline")))));

  write("policy.yaml", read("policy.yaml") +
                           "attempt: best\nstudents:\n  ll@example.org: {deadline: 2021-03-04, note: "
                           "<b>Ill</b>}\n  14: {scores: {sum: 50}}\n");
  grade_with({"--add"});
  EXPECT_EQ(moodle_import(),
            (Variables{{"11", "10 Well\ndone"}, {"12", "7 "}, {"13", "10 Judge: &lt;b&gt;Ill&lt;/b&gt;"}}));
  EXPECT_THAT(last.err, HasSubstr("locked in Moodle: Lock Ed"));

  // Moodle cuts a folder's name at underscores, into a name, a participant and a plug-in.
  Strings owners;
  for (const fs::path& entry : list_zip(path() / "out/feedback.zip")) {
    const std::string folder = entry.parent_path();
    const std::vector<std::string_view> parts = split(folder, '_');
    ASSERT_THAT(parts, ElementsAre(Not(IsEmpty()), Not(IsEmpty()), "assignsubmission", "file"));
    owners.emplace_back(parts[1]);
  }
  EXPECT_THAT(owners, ::testing::UnorderedElementsAre("11", "12", "13", "14"));
}

TEST_F(RoundTrip, APlainListWithWeightsAndForbiddenCode) {
  write("twice/problem.yaml", "examples: [{input: 4, output: 8}]\n");
  write("roster.csv", "Name;Login;Last week\nAnn A;ann;7,5\nBo B;bo;3\nCy C;cy;\n");
  write(
      "policy.yaml",
      "out_of: 10\nforbid: [eval]\nproblems: {twice: {weight: 3, forbid: {tokens: ['*'], penalty: 50%}}}\n");
  write("class/ann/sum.py", std::string("# no eval\n") + kWrong);
  write("class/ann/twice.py", "print(2 * int(input()))");
  write("class/bo/sum.py", "\nprint(eval(input().replace(' ', '+')))");
  grade_with({"twice", "--submissions", "class", "--json"});
  EXPECT_EQ(read("out/upload.csv"), "Name;Login;grade\r\nAnn A;ann;5,5\r\nBo B;bo;0\r\nCy C;cy;0\r\n");
  const Json bos = last.json()["submissions"][2];
  EXPECT_EQ(std::tuple(bos["verdict"], bos["raw_score"], bos["score"]), std::tuple("AC", 100, 0));
  EXPECT_THAT(bos["adjustments"][0]["reason"].get<std::string>(), HasSubstr("eval (sum.py, line 2)"));
  write("policy.yaml", "students:\n  ann: {scores: {sum: 800}}");
  EXPECT_THAT(judge(command({"--policy", "policy.yaml", "--replace"})).err,
              HasSubstr("policy.yaml:2:23: this score is more than the maximum for 'sum', which is 100"));
}

TEST_F(RoundTrip, AFailingInputForStudentsIsFreshSmallAndKept) {
  hand_in("overflow", "if (a > 7002) a++;");
  hand_in("targeted", "if (a == 7004) a++;");
  // What would be the smallest is a hidden test.
  write("sum/problem.yaml", std::string(kProblem) + "  - {group: hard, input: 7003 0}\n");
  grade_class();
  EXPECT_THAT(read("out/feedback/overflow.html"), Not(HasSubstr("A small input")));
  write("policy.yaml", "counterexamples: true");
  grade_class({"--policy", "policy.yaml"});
  const std::string page = read("out/feedback/overflow.html");
  EXPECT_THAT(page,
              AllOf(HasSubstr("A small input"), Not(HasSubstr(">7003 0<")), Not(HasSubstr("7003 500000"))));
  EXPECT_THAT(read("out/feedback/targeted.html"), Not(HasSubstr("7004 600000")));
  grade_class({"--policy", "policy.yaml"});
  EXPECT_EQ(read("out/feedback/overflow.html"), page);
}

TEST_F(RoundTrip, AnAutograderRunsByItselfAndConcealsNoEntry) {
  write("sum/problem.yaml", std::string(kProblem) + "  - {group: easy, count: 1}\n");
  ASSERT_EQ(judge({"export", "sum", "--format", "gradescope", "--out", "a.zip"}).status, 0);
  const std::string seed = read("sum/problem.seed");
  fs::create_directories(path() / "top/source");
  unpack_zip(path() / "a.zip", path() / "top/source");
  fs::remove_all(path() / "sum");
  environment["AUTOGRADER"] = path() / "top";
  program = "/bin/bash";
  // Nothing is to be installed here.
  write("top/source/packages.txt", "bash\n");
  const Finished setup = judge({"top/source/setup.sh"});
  ASSERT_EQ(setup.status, 0) << setup.out << setup.err;
  const auto results = [&] {
    const Finished finished = judge({"top/source/run_autograder"});
    EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
    return Json::parse(read("top/results/results.json"));
  };
  write("top/submission/essay.pdf", "");
  EXPECT_THAT(results().dump(), AllOf(HasSubstr("\"score\":0"), HasSubstr("essay.pdf is not graded"),
                                      Not(HasSubstr("compile error"))));
  write("top/submission/mine.py", kWrong);
  EXPECT_THAT(results().dump(), AllOf(HasSubstr("\"score\":70"), Not(HasSubstr("\"visibility\":\"hidden")),
                                      Not(HasSubstr("7004"))));
  EXPECT_EQ(read("top/source/problem/sum/problem.seed"), seed);
}

TEST_F(RoundTrip, AMoodleGroupGetsOneFeedbackFolderWithItsOwnId) {
  write(
      "roster.csv",
      "Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed,Last modified (submission),"
      "Last modified (grade),Feedback comments\n"
      "Participant 1,Ann Ash,,Salt & Pepper,,10.00,Yes,-,-,\nParticipant 2,Bob Birch,,Blue,,10.00,Yes,-,-,\n"
      "Participant 3,Cy Cedar,,Salt & Pepper,,10.00,Yes,-,-,\nParticipant 4,Di Date,,Idle,,10.00,Yes,-,-,\n");
  write("policy.yaml", "students: {Ann Ash: {scores: {sum: 90}, note: Was ill}}");
  write("class/Salt amp; Pepper_2_assignsubmission_file/sum.py", kWrong);
  write("class/Blue_1_assignsubmission_file/sum.py", kRight);
  grade_with({"--submissions", "class"});
  EXPECT_THAT(moodle_import(),
              ElementsAre(Pair("1", StartsWith("9 ")), Pair("2", "10 "), Pair("3", "7 "), Pair("4", "0 ")));
  fs::create_directory(path() / "zip");
  unpack_zip(path() / "out/feedback.zip", path() / "zip");
  EXPECT_THAT(visible_names(path() / "zip"),
              ElementsAre("Blue_1_assignsubmission_file", "Salt & Pepper_2_assignsubmission_file"));
  EXPECT_THAT(read("zip/Salt & Pepper_2_assignsubmission_file/feedback.html"),
              AllOf(HasSubstr("(a == 7004)"), Not(HasSubstr("Was ill")), Not(HasSubstr("Ann Ash"))));

  // Plain folders give no group's id, and a participant's would send a page to another group.
  write("plain/Blue/sum.py", kRight);
  grade_with({"--submissions", "plain", "--replace"});
  EXPECT_FALSE(entry_exists(path() / "out/feedback.zip"));
}

TEST_F(RoundTrip, AGradescopeExport) {
  write("roster.csv",
        "Name,SID,Email\nAnn Oak,11,a@example.org\nBo Elm,12,b@example.org\nBo Elm,13,c@example.org\n"
        "Di Fir,14,d@example.org\nEd Yew,15,e@example.org\n");
  write("policy.yaml", "deadline: 2021-03-01 23:59 -08:00\nlate: 50%");
  write(
      "export.zip",
      zip_of({{"assignment_7_export/submission_metadata.yml",
               "---\nsubmission_101:\n  :submitters:\n  - :name: Ann Oak\n    :sid: '11'\n    :email: "
               "a@example.org\n"
               "  - :name: Bo Elm\n    :sid: '13'\n  :created_at: 2021-03-02 07:00:00.000000000 Z\n"
               "submission_102:\n  :submitters:\n  - :name: Diana Fir\n    :sid:\n    :email: D@example.org\n"
               "  :created_at: 2021-03-02 08:01:00.000000000 Z\n"
               "submission_103:\n  :submitters:\n  - :name: Ed Yew\n    :sid: '15'\n"},
              {"assignment_7_export/submission_101/sum.py", kWrong},
              {"assignment_7_export/submission_102/sum.py", kRight}}));
  const std::string upload =
      "Name,SID,Email,grade\r\nAnn Oak,11,a@example.org,70\r\nBo Elm,12,b@example.org,0\r\n"
      "Bo Elm,13,c@example.org,70\r\nDi Fir,14,d@example.org,50\r\nEd Yew,15,e@example.org,\r\n";
  grade_with({"--submissions", "export.zip", "--similarity", "--json"});
  EXPECT_EQ(read("out/upload.csv"), upload);
  EXPECT_THAT(last.json()["similarity"].dump(), Not(HasSubstr("Bo Elm")));
  grade_with({"--add"});
  EXPECT_EQ(read("out/upload.csv"), upload);
}

TEST_F(RoundTrip, NoZeroIsUploadedForWorkThatIsNotDueOrMayBeUnmatched) {
  write("roster.csv", "name\nann\nbo\ncy\nDora Dunn\ned\nfay\n");
  write("class/ann.py", kWrong);
  write("class/dora_final.py", kRight);
  write("class/ed.rar", "");
  write("policy.yaml", "deadline: 2999-01-01");
  grade_with({"--submissions", "class"});
  EXPECT_EQ(read("out/upload.csv"), "name,grade\r\nann,70\r\nbo,\r\ncy,\r\nDora Dunn,\r\ned,\r\nfay,\r\n");
  write("policy.yaml", "deadline: 2021-01-01\nstudents: {bo: {deadline: 2999-01-01}}");
  grade_with({"--add"});
  EXPECT_EQ(read("out/upload.csv"), "name,grade\r\nann,70\r\nbo,\r\ncy,0\r\nDora Dunn,\r\ned,\r\nfay,0\r\n");

  // A column that adds up two problems waits for the second.
  write("twice/problem.yaml", "examples: [{input: 4, output: 8}]\n");
  write("policy.yaml", "deadline: 2021-01-01\nproblems: {twice: {deadline: 2999-01-01}}");
  write("both/ann/sum.py", kRight);
  write("both/bo/twice.py", "print(2 * int(input()))");
  grade_with({"twice", "--submissions", "both", "--replace"});
  EXPECT_THAT(read("out/upload.csv"), StartsWith("name,grade\r\nann,\r\nbo,100\r\ncy,\r\n"));
}

}  // namespace
}  // namespace judge::test
