// A later hand-in, a slip in an id or a slip in the command costs nobody a grade.

#include "tests/grade_command/classroom.h"

namespace judge::test {
namespace {

class LaterWork : public Classroom {
 protected:
  static constexpr const char* kRight = "print(sum(map(int, input().split())))";
  static constexpr const char* kWrong = "print(0)";

  Finished grade_download(const std::string& folder, Strings more = {}) const {
    more.insert(more.begin(), {"grade", "sum", "--submissions", folder, "--out", "out"});
    return judge(more);
  }

  void export_from_gradescope(const std::string& folder, std::string_view submitter,
                              std::string_view source) const {
    write(folder + "/submission_metadata.yml",
          fmt::format("submission_1:\n  :submitters:\n  - {}\n", submitter));
    write(folder + "/submission_1/sum.py", source);
  }
};

TEST_F(LaterWork, AFileUnderAnotherNameReplacesNothingWithoutAdd) {
  write("first/ann/hw1.py", kRight);
  write("second/ann/hw2.py", kWrong);
  ASSERT_EQ(grade_download("first").status, 0);
  EXPECT_THAT(grade_download("second").err, HasSubstr("the last run had work from ann"));
}

TEST_F(LaterWork, FilesForOtherProblemsLeaveAnEarlierGradeStanding) {
  write("roster.csv", "name\nann\nbob\ncy\n");
  for (const char* name : {"ann", "bob", "cy"}) write(fmt::format("first/{}/sum.py", name), kRight);
  write("second/ann/product.py", "not Python");
  write("second/bob/product.py", kWrong);
  write("second/bob/power.py", kWrong);
  write("second/cy/product.ipynb", "{}");
  grade_download("first", {"--roster", "roster.csv"});
  grade_download("second", {"--roster", "roster.csv", "--add"});
  EXPECT_THAT(read("out/upload.csv"), AllOf(HasSubstr("ann,100"), HasSubstr("bob,100"), HasSubstr("cy,100")));
  write("one/sum.py", kWrong);
  EXPECT_EQ(grade_download("one", {"--gradescope", "results.json"}).status, 2);
}

TEST_F(LaterWork, AMistypedStudentIdGivesNobodyTheWork) {
  write("roster.csv", "name,id\nAnn Ash,1001\nCy Cole,1003\n");
  export_from_gradescope("class", "{':name': Annie Ash, ':sid': '1003', ':email': ann@example.org}", kRight);
  grade_download("class", {"--roster", "roster.csv"});
  EXPECT_THAT(read("out/upload.csv"), AllOf(Not(HasSubstr("1003,100")), Not(HasSubstr("1001,0"))));
}

TEST_F(LaterWork, TwoWhoTypedTheSameIdInTwoExportsStayApart) {
  export_from_gradescope("first", "{':name': Ann, ':sid': '7', ':email': ann@example.org}", kRight);
  export_from_gradescope("second", "{':name': Bob, ':sid': '7', ':email': bob@example.org}", kWrong);
  EXPECT_THAT(scores(grade_download("first", {"--submissions", "second", "--json"}).json()),
              ElementsAre("Ann AC 100", "Bob WA 0"));
}

TEST_F(LaterWork, AGroupsFolderIsNotThatOfTheStudentWithItsNumber) {
  write("roster.csv", "name,id\nAnn Ash,1\nBob Birch,2\n");
  write("class/Ann Ash_1_assignsubmission_file/sum.py", kRight);
  write("class/Red_2_assignsubmission_file/sum.py", kRight);
  grade_download("class", {"--roster", "roster.csv"});
  EXPECT_THAT(read("out/upload.csv"),
              AllOf(HasSubstr("1,100"), Not(HasSubstr("2,100")), Not(HasSubstr("2,0"))));
}

}  // namespace
}  // namespace judge::test
