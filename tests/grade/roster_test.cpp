#include "judge/commands/grade/roster.h"

#include <fmt/core.h>

#include "judge/commands/grade/contestants.h"
#include "judge/commands/grade/grade_columns.h"
#include "judge/commands/grade/gradescope_export.h"
#include "judge/core/support/text.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

const std::string kCanvas =
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Lab 3: Sums (12),Final Score\n"
    ",,,,,,Manual Posting,\n"
    "    Points Possible,,,,,5.00,20.00,(read only)\n"
    "\"Müller, Zoë\",1001,007,zm,A,4.00,,80\n"
    "\"Lee, Kim\",1002,008,kl1,A,,,\n"
    "\"Lee, Kim\",1003,009,kl2,B,,,\n";

std::string people_in(std::string_view bytes) {
  Strings people;
  for (const RosterEntry& student : parse_roster(bytes, "r.csv").students)
    people.push_back(student.name + "#" + student.id +
                     (student.hand_in_time ? "@" + to_text(*student.hand_in_time) : ""));
  return join(people, " ");
}

TEST(Moments, AreReadAsPeopleAndMoodleWriteThem) {
  for (const auto& [text, meant] : Variables{{"2027-03-01 23:59 +01:00", "2027-03-01 23:59 +01:00"},
                                             {"2027-03-01T23:59:59.5Z", "2027-03-01 23:59 +00:00"},
                                             {"2027/3/1 9:05 UTC-0530", "2027-03-01 09:05 -05:30"},
                                             {"Monday, 1 March 2027, 12:10 AM", "2027-03-01 00:10"},
                                             {"Monday, March 1, 2027, 12:10 PM", "2027-03-01 12:10"},
                                             {"Montag, 1. März 2027, 23:59", "2027-03-01 23:59"},
                                             {"martes, 2 de febrero de 2027, 08:00", "2027-02-02 08:00"},
                                             {"1.3.27 24:00", "2027-03-02 00:00"},
                                             {"3/25/2027", "2027-03-25 00:00"},
                                             {"01/02/2027 10:00", ""},
                                             {"2027-02-30 10:00", ""},
                                             {"2027-03-01 25:00", ""},
                                             {"2027-03-01 23:59 CET", "2027-03-01 23:59 +01:00"},
                                             {"2027-03-01 23:59 XYZ", ""},
                                             {"2027-03-01 +01:00", ""},
                                             {"1 March 2027 11pm", ""},
                                             {"46447.99", ""}}) {
    const std::optional<DateTime> moment = parse_date_time(text);
    EXPECT_EQ(moment ? to_text(*moment) : "", meant) << text;
  }
  EXPECT_EQ(*parse_date_time("2027-03-01 23:30Z") - *parse_date_time("2027-03-01 23:59 +01:00"), Minutes(31));
  EXPECT_EQ(*parse_date_time("2027-03-01 23:30") - *parse_date_time("2027-03-01 23:59 +01:00"), Minutes(-29));
}

TEST(Rosters, AreTheSameAsASpreadsheetSavesThem) {
  const std::string semicolons =
      replace_all(replace_all(replace_all(kCanvas, ",", ";"), "; ", ", "), ".00", ",00");
  for (const std::string& saved :
       {kCanvas, "\xEF\xBB\xBF" + replace_all(kCanvas, "\n", "\r\n"), semicolons,
        replace_all(semicolons, "\"", ""), "sep=;\n" + semicolons, replace_all(semicolons, ";", "\t"),
        "Grades, spring\n\n" + replace_all(kCanvas, "\n", ",,\n,,,\n"),
        replace_all(kCanvas, "Student,ID", " STUDENT , id"), replace_all(kCanvas, "1001", "\"1,001\""),
        replace_all(kCanvas, "1001", "1001.0"), replace_all(replace_all(kCanvas, "ü", "\xFC"), "ë", "\xEB"),
        kCanvas + "Mean,,,,,4.00,,\n"}) {
    EXPECT_EQ(people_in(saved), "Müller, Zoë#1001 Lee, Kim#1002 Lee, Kim#1003") << saved;
    EXPECT_EQ(parse_roster(saved, "").lms, Lms::canvas) << saved;
  }
}

TEST(Rosters, APlainListMayHaveAnyUsualColumnsOrNone) {
  for (const auto& [text, people] :
       Variables{{"ann\n\nbo\n", "ann# bo#"},
                 {"Doe, Jane\nRoe, Rick", "Doe, Jane# Roe, Rick#"},
                 {"Name\nDoe, Jane", "Doe, Jane#"},
                 {"Name\n-----\nDoe, Jane", "Doe, Jane#"},
                 {"Students\nFirst name;Surname;Student ID\nJane;Doe;007", "Doe, Jane#007"},
                 {"Name;Vorname\nDoe;Jane", "Doe, Jane#"},
                 {"E-mail\njd@example.org", "jd@example.org#"},
                 {"name,submitted\na,01/02/2027 10:00\nb,25/02/2027 10:00",
                  "a#@2027-02-01 10:00 b#@2027-02-25 10:00"}})
    EXPECT_EQ(people_in(text), people) << text;
  EXPECT_THAT(parse_roster("name,submitted\na,01/02/2027 10:00", "r.csv").time_error.value().what(),
              StartsWith("r.csv:2: '01/02/2027 10:00' could have the day or the month first"));
}

TEST(Rosters, AWorksheetIsKnownInAnyLanguage) {
  for (const char* header : {"ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung "
                             "kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)",
                             "Tunniste,Koko nimi,Posti,Tila,Arvosana,Maksimi,Voi muuttaa,Muokattu "
                             "(palautus),Muokattu (arvosana)"}) {
    const std::string text =
        std::string(header) +
        "\nTeilnehmer/in17,Jane Doe,j@example.org,x,,\"10,00\",Ja,1.3.2027 10:00,-\nSumme,,,,0,,,,\n";
    EXPECT_EQ(people_in(text), "Jane Doe#17@2027-03-01 10:00");
    EXPECT_EQ(parse_roster(text, "").columns.at(Heading::grade), 4U);
  }
}

TEST(Rosters, AWorksheetsColumnsAreFoundByTheirOrder) {
  const std::string row =
      "\nTeilnehmer/in17,Jane Doe,Abgegeben - Verlängert bis: 5. März 2027 09:00,,\"20,00\",";
  for (const std::string& text :
       {"ID,Vollständiger Name,Status,Bewertung,Höchstens,Änderbar,Zuletzt geändert (Abgabe),Zuletzt "
        "geändert (Bewertung)" +
            row + "Ja,1.3.2027 10:00,-",
        "序号,全名,状态,成绩,最高成绩,评分流程,可以更改,最后修改（提交）,最后修改（评分）,评语 (教师)" + row +
            "未评分,是,2027年03月1日 星期一 上午 10:00,-,"}) {
    const Roster roster = parse_roster(text, "");
    EXPECT_EQ(people_in(text), "Jane Doe#17@2027-03-01 10:00");
    EXPECT_EQ(std::pair(roster.columns.at(Heading::grade), roster.columns.at(Heading::maximum)),
              std::pair(3UL, 4UL));
    EXPECT_EQ(roster.students.at(0).extension, parse_date_time("2027-03-05 09:00"));
  }
  EXPECT_EQ(parse_date_time("2027년 3월 1일, 오후 11:59"), parse_date_time("2027-03-01 23:59"));
  // A grade that everyone has is not the maximum of a scale.
  EXPECT_THAT(
      error_of([] {
        people_in(
            "Tunniste,Nimi,Tila,Arvosana,Asteikko,Voi muuttaa,Muokattu (palautus),Muokattu (arvosana)\n"
            "Osallistuja 1,Jane Doe,x,3,\"1\n2\n3\",Kyllä,-,-");
      }),
      HasSubstr("no column 'Grade' with a 'Maximum Grade'"));
}

TEST(GradescopeMetadata, IsReadAsRubyWritesIt) {
  const auto submissions = parse_gradescope_metadata(
      "---\nsubmission_1:\n  :submitters:\n  - :name: !binary |-\n      Wm/Dqw==\n    :sid: '1'\n"
      "  :created_at: 2027-03-01 23:59:00.120000000 Z\n  :results:\n    output: |\n      submission_3:\n"
      "  :history:\n  - :submitters:\n    - :name: Earlier\n    :created_at: 2020-01-01 00:00:00 Z\n"
      "...\nsubmission_2:\n  :id: &1 '007'\n  :submitters:\n  - {name: Bo, sid: *1}\n",
      "m.yml");
  ASSERT_THAT(keys_of(submissions), ElementsAre("submission_1", "submission_2"));
  const GradescopeSubmission& first = submissions.at("submission_1");
  ASSERT_EQ(first.submitters.size(), 1U);
  EXPECT_EQ(first.submitters[0].name, "Zoë");
  EXPECT_EQ(first.time, parse_date_time("2027-03-01 23:59Z"));
  EXPECT_EQ(submissions.at("submission_2").submitters.at(0).sid, "007");
  for (const char* text : {"- a", "a: [", "a: {created_at: soon}", "a: {}\na: {}", ","})
    EXPECT_THAT(error_of([&] { parse_gradescope_metadata(text, "m.yml"); }), StartsWith("m.yml")) << text;
}

TEST(CanvasNames, ANumberAtTheEndOfAGroupsNameIsNoId) {
  const auto is_known = [](const std::string& name) { return has_item({"1", "55", "doejo"}, name); };
  EXPECT_EQ(parse_canvas_name("team_1_55_900_sum.py", is_known)->id, "55");
  EXPECT_EQ(parse_canvas_name("team_1_55_text.html", is_known)->id, "55");
  EXPECT_EQ(parse_canvas_name("doejo_1_55_900_sum.py", is_known)->id, "1");
  EXPECT_EQ(parse_canvas_name("team_55_900_1_sum.py", is_known)->id, "55");
}

TEST(Rosters, WhatWouldBeMisreadIsRefusedWithItsLine) {
  for (const auto& [text, message] : Variables{
           {replace_all(kCanvas, "1002", "1001"), "r.csv:5: line 4 has the id '1001' too"},
           {replace_all(kCanvas, "1002", "1.2E+17"), "r.csv:5: a spreadsheet has rounded the id"},
           {replace_all(kCanvas, "\"", ""), "r.csv:4: expected Canvas's number"},
           {"ID,SIS Login ID,Quiz (11)\n1001,zm,", "r.csv:1: Canvas needs the columns 'Student' and 'ID'"},
           {kCanvas + "\"Open,1,2", "r.csv:7: a quote in this row is never closed"},
           {"name,id\nDoe, Jane,1", "r.csv:2: this row has 3 cells"},
           {"name,id\n", "r.csv: it lists no student"},
           {"PK\3\4", "r.csv: this is a workbook"}}) {
    const std::string bytes = text;
    EXPECT_THAT(error_of([&] { people_in(bytes); }), StartsWith(message));
  }
}

class Matching : public ::testing::Test, public Folder {
 protected:
  Matching() {
    problems_[0].name = "sums";
    problems_[1].name = "quiz";
  }

  GradingPolicy policy_of(std::string_view text, size_t problems = 1) {
    return load_grading_policy(write("p.yaml", text), names(problems));
  }
  [[nodiscard]] ProblemNames names(size_t count) const {
    return {count == 1 ? std::vector{problems_.data()} : std::vector{problems_.data(), &problems_[1]}, {}};
  }

  // "NAME: HAND-INS" for those who have any, with ? for a doubt and ! for who is not on the roster.
  std::string match(const std::vector<HandIn>& hand_ins, std::string_view listed,
                    std::string_view rules = "{}") {
    const Roster roster = listed.empty() ? Roster() : parse_roster(listed, "r.csv");
    const GradingPolicy policy = policy_of(rules);
    Strings lines;
    for (const Contestant& contestant :
         match_contestants(hand_ins, listed.empty() ? nullptr : &roster, policy).all) {
      std::string line = contestant.name + (contestant.likely_owns_unmatched      ? "?"
                                            : contestant.unmatched_reason.empty() ? ":"
                                                                                  : "!");
      for (const size_t index : contestant.hand_ins) line += std::to_string(index);
      if (!line.ends_with(':')) lines.push_back(line);
    }
    return join(lines, " ");
  }

  static HandIn folder(const std::string& name, const std::string& download = "") {
    return {.name = name, .student = name, .download = download};
  }
  static HandIn canvas(const std::string& name, const std::string& id, uint64_t serial = 1) {
    return {name, name, Lms::canvas, id, false, serial, {}, {}, "", std::to_string(serial)};
  }

  std::string columns(std::string_view roster, std::string_view rules, size_t problems) {
    std::string found;
    const std::string error = error_of([&] {
      for (const GradeColumn& column :
           find_grade_columns(parse_roster(roster, "r.csv"), names(problems), policy_of(rules, problems),
                              [](const std::string&) {}))
        found += fmt::format("{}/{} x{};", column.title, column.maximum.value_or(0), column.problems.size());
    });
    return found.empty() ? error : found;
  }

 private:
  std::array<Problem, 2> problems_;
};

TEST_F(Matching, CanvasGoesByIdAlone) {
  EXPECT_EQ(match({canvas("leekim", "1003"), canvas("mullerzoe", "9")}, kCanvas),
            "Lee, Kim (1003):0 mullerzoe!1 Müller, Zoë?");
  EXPECT_EQ(match({canvas("leekim", "1003", 20), canvas("leekim", "1003", 10)}, kCanvas),
            "Lee, Kim (1003):10");
}

TEST_F(Matching, AFolderGoesByANameOrLoginThatFitsOnlyOne) {
  for (const char* name : {"zoe_muller", "MüllerZoë", "ZM", "7"})
    EXPECT_EQ(match({folder(name)}, kCanvas), "Müller, Zoë:0") << name;
  EXPECT_EQ(match({folder("zoe")}, kCanvas), "zoe!0");
  EXPECT_EQ(match({folder("Kim Lee")}, kCanvas), "Kim Lee!0 Lee, Kim (1002)? Lee, Kim (1003)?");
  EXPECT_EQ(match({folder("Kim Lee")}, kCanvas, "students: {kl2: {alias: Kim Lee}}"), "Lee, Kim (1003):0");
  EXPECT_EQ(match({folder("zm"), folder("Zoe Muller")}, kCanvas), "Müller, Zoë? zm!0 Zoe Muller!1");
  EXPECT_EQ(match({folder("zm"), folder("Zoe Muller", "later")}, kCanvas), "Müller, Zoë:01");
  // A list's own numbers are not Canvas's.
  EXPECT_EQ(match({canvas("roerick", "1")}, "id,name\n1,Jane Doe\n2,Rick Roe"), "Rick Roe:0");
}

TEST_F(Matching, ANamesakeWithAnotherIdIsSomeoneElse) {
  const std::vector twins{canvas("leekim", "5"), canvas("leekim", "6", 2)};
  EXPECT_EQ(match(twins, "name,id\nKim Lee,5"), "Kim Lee?0 leekim!1");
  EXPECT_EQ(match(twins, "name\nKim Lee"), "Kim Lee? leekim (5)!0 leekim (6)!1");
}

TEST_F(Matching, AnotherMoodleAssignmentGoesByNameIfMostNamesFit) {
  const std::string worksheet =
      "Identifier,Full name,Grade,Grade can be changed\nParticipant 1,Ann,,Yes\nParticipant 2,Bo,,Yes\n";
  const auto moodle = [](const char* name, const char* id) { return HandIn{name, name, Lms::moodle, id}; };
  EXPECT_EQ(match({moodle("Ann", "91"), moodle("Bo", "92")}, worksheet), "Ann:0 Bo:1");
  EXPECT_EQ(match({moodle("Ann", "91"), moodle("Zed", "92")}, worksheet), "Ann (1)? Ann (91)!0 Zed!1");
}

TEST_F(Matching, AMoodleGroupsIdNeverPicksAParticipant) {
  const auto moodle = [](const char* name, const char* id) { return HandIn{name, name, Lms::moodle, id}; };
  const std::string rows =
      "\nParticipant 1,Ann Ash,x,C++ & co,,10,Yes,-,-\nParticipant 2,Bob Birch,x,C & co,,10,Yes,-,-\n";
  const std::string english =
      "Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed,"
      "Last modified (submission),Last modified (grade)" +
      rows;
  const std::string finnish =
      "Tunniste,Nimi,Tila,Ryhmä,Arvosana,Maksimi,Voi muuttaa,Muokattu (palautus),Muokattu (arvosana)" + rows;
  for (const std::string& worksheet : {english, finnish}) {
    EXPECT_EQ(match({moodle("C++ amp; co", "2"), moodle("C amp; co", "1")}, worksheet),
              "Ann Ash:0 Bob Birch:1");
    EXPECT_EQ(match({moodle("Renamed", "2")}, worksheet), "Renamed!0");
    EXPECT_EQ(match({moodle("2", "2")}, worksheet), "2!0 Bob Birch?");
    EXPECT_EQ(match({moodle("C co-Bob Birch", "2")}, worksheet), "Bob Birch:0");
    EXPECT_EQ(match({moodle("Friends of Bob Birch", "2")}, worksheet), "Friends of Bob Birch!0");
  }
  EXPECT_EQ(match({moodle("c co", "2")}, english), "Ann Ash? Bob Birch? c co!0");
  const std::string individual = replace_all(english, "Group", "Other");
  EXPECT_EQ(match({moodle("Participant", "2")}, individual), "Bob Birch:0");
  EXPECT_EQ(match({moodle("Ann Ash", "1"), moodle("Bob Newname", "2")}, individual), "Ann Ash:0 Bob Birch:1");
  EXPECT_EQ(match({moodle("Ann Ash", "1"), moodle("Cy Other", "2")}, individual), "Ann Ash:0 Cy Other!1");
}

TEST_F(Matching, GradescopeGoesByAddressAndIdUnlessTheyDisagree) {
  const auto from = [](const char* name, const char* sid, const char* email) {
    return HandIn{.name = name, .student = name, .lms = Lms::gradescope, .id = sid, .email = email};
  };
  const std::string roster = "Name,SID,Email\nAnn,11,a@x.org\nBo,12,b@x.org\n";
  EXPECT_EQ(match({from("Annie", "011", ""), from("Robert", "99", "B@x.org")}, roster), "Ann:0 Bo:1");
  EXPECT_EQ(match({from("Annie", "12", "a@x.org")}, roster), "Ann? Annie!0 Bo?");
  EXPECT_EQ(match({from("Ann", "99", "other@x.org")}, roster), "Ann (11)? Ann (99)!0");
  // Canvas's own numbers are not student ids.
  EXPECT_EQ(match({from("Someone", "1002", ""), from("Kim Lee", "009", "")}, kCanvas),
            "Lee, Kim (1003):1 Someone!0");
}

TEST_F(Matching, AnAliasMakesNoOneStudentOfTwo) {
  const std::string rules = "students: {ann: {alias: lee}}";
  EXPECT_EQ(match({folder("ann"), folder("lee", "later")}, "", rules), "ann:01");
  for (const std::vector<HandIn>& hand_ins :
       {std::vector{folder("ann"), folder("lee")}, std::vector{canvas("lee", "5"), canvas("lee", "6", 2)}})
    EXPECT_THAT(error_of([&] { match(hand_ins, "", rules); }), HasSubstr("would merge two students"));
  EXPECT_EQ(match({canvas("lee", "5"), canvas("lee", "6", 2)}, "", "students: {ann: {alias: lee (6)}}"),
            "ann:1 lee:0");
  EXPECT_EQ(match({canvas("leekim", "1002")}, kCanvas, "students: {kl2: {alias: leekim}}"),
            "Lee, Kim (1002):0");
}

TEST_F(Matching, AGroupIsToldFromAMemberByMostOfItsName) {
  const Roster roster = parse_roster("Student,ID,SIS Login ID\n\"Li, Bob\",1,\n\"Øst, Åse\",2,", "");
  for (const auto& [name, id] : Variables{{"teamlinux", "1"}, {"libob", "1"}, {"stse", "2"}, {"øståse", "2"}})
    EXPECT_EQ(match_contestants({canvas(name, id)}, &roster, {}).lacks_groups, name == "teamlinux") << name;
}

TEST_F(Matching, WithoutARosterDownloadsAddUpByIdOrName) {
  EXPECT_EQ(match({canvas("lee", "1"), canvas("lee", "2", 2), canvas("leekim", "1", 3)}, ""),
            "lee (1):02 lee (2):1");
  EXPECT_EQ(
      match({folder("Ann"), folder("ann"), folder("bo"), folder("ann", "later"), folder("Bo", "later")}, ""),
      "Ann:0 ann:13 bo:24");
}

TEST_F(Matching, AGroupsWorkCountsForItsMembersAndAMembersOwnDoesNot) {
  const std::string both = "Lee, Kim (1003):0 Müller, Zoë:0";
  write("groups.csv",
        "name,canvas_user_id,user_id,login_id,sections,group_name\nKim Lee,1003,,,,Team 1\nZoë,1001,,,,Team "
        "1\n");
  EXPECT_EQ(match({canvas("team1", "1001")}, kCanvas, "groups: groups.csv"), both);
  EXPECT_EQ(match({canvas("team1", "1001")}, kCanvas, "groups: {Team 1: [zm, kl2]}"), both);
  EXPECT_EQ(match({canvas("mullerzoe", "1001")}, kCanvas, "groups: {Team 1: [zm, kl2]}"), "Müller, Zoë:0");
  EXPECT_EQ(match({folder("red")}, "name,team\nann,Red\nbo,Red\ncy,Blue"), "ann:0 bo:0");
}

TEST_F(Matching, TheColumnIsTheOneThatTheTitleOrThePolicyNames) {
  EXPECT_EQ(columns(kCanvas, "{}", 1), "Lab 3: Sums (12)/20 x1;");
  EXPECT_EQ(columns(kCanvas, "{}", 2), "Lab 3: Sums (12)/20 x1;Quiz (11)/5 x1;");
  EXPECT_EQ(columns(kCanvas, "column: quiz", 2), "Quiz (11)/5 x2;");
  EXPECT_EQ(columns("name,Old\nann,4", "out_of: 10", 2), "grade/10 x2;");
  EXPECT_THAT(columns(replace_all(kCanvas, "Sums", "Trees"), "{}", 1),
              StartsWith("r.csv:1: no column is named after"));
  EXPECT_THAT(columns(replace_all(kCanvas, "Quiz", "Sums again"), "{}", 1), HasSubstr("could go in either"));
  EXPECT_THAT(columns(kCanvas, "column: Final Score", 1),
              HasSubstr("p.yaml:1:9: r.csv has no assignment 'Final Score'"));
  EXPECT_THAT(columns(replace_all(kCanvas, "20.00", "\"1,000\""), "{}", 1),
              StartsWith("r.csv:3: expected the points possible"));
}

TEST_F(Matching, GradesAreNeverPutOnAScaleThatIsUnknown) {
  const std::string canvas = replace_all(kCanvas, "Points Possible", "");
  EXPECT_THAT(columns(canvas, "{}", 1), StartsWith("r.csv:1: the roster has no 'Points Possible'"));
  EXPECT_EQ(columns(canvas, "out_of: 8", 1), "Lab 3: Sums (12)/8 x1;");
  const std::string moodle =
      "Identifier,Full name,Grade,Maximum Grade,Grade can be changed\nParticipant 1,Ann,,,Yes\n";
  EXPECT_THAT(columns(moodle, "{}", 1), StartsWith("r.csv:1: the roster has no 'Maximum Grade'"));
  EXPECT_EQ(columns(moodle + "Participant 2,Bo,,30.00,Yes", "{}", 1), "Grade/30 x1;");
}

TEST_F(Matching, AMistakeInThePolicyHasItsLine) {
  for (const auto& [line, message] :
       Variables{{"dedline: 2027-03-01", "did you mean 'deadline'"},
                 {"deadline: 01/03/2027", "expected a time such as"},
                 {"late: {penalty: 10}", "expected a share"},
                 {"late: {penalty: 110%}", "expected a share"},
                 {"late: {penalty: 10%, per: 1}", "expected a time such as 1d"},
                 {"late: {per: 1d}", "penalty"},
                 {"attempt: first", "latest"},
                 {"forbid: ['#include \"a.h\"']", "strings are not searched"},
                 {"forbid: #include <set>", "starts with #"},
                 {"forbid: sort, qsort", "need brackets"},
                 {"starter: absent.c", "there is no file"},
                 {"problems: {sum: {weight: 2}}", "did you mean 'sums'"},
                 {"problems: {sums: {weight: -1}}", "expected a factor"},
                 {"students: {zm: {scores: {sums: much}}}", "expected a score"},
                 {"students: {nobody: {note: x}}", "nobody on the roster is called 'nobody'"},
                 {"students: {Kim Lee: {note: x}}", "give an id"},
                 {"students: {zm: {}, 1001: {}}", "is about the same student"},
                 {"groups: {a: [zm, zz]}", "'zz'"}}) {
    const std::string text = "missing: zero\n" + line;
    EXPECT_THAT(error_of([&] { match({}, kCanvas, text); }),
                AllOf(HasSubstr("p.yaml:2:"), HasSubstr(message)))
        << line;
  }
}

}  // namespace
}  // namespace judge::test
