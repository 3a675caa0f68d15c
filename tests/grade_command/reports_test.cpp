// The reports that programs read, and what students may see.

#include <pugixml.hpp>

#include "judge/commands/grade/grade_reports.h"
#include "tests/grade_command/classroom.h"

namespace judge::test {
namespace {

// It tries to carry the input out by every way that it has.
constexpr std::string_view kTelltale =
    R"(printf("x%ld", a); fprintf(stderr, "%ld", a); if (a > 7002) return a % 100 + 100;)";

class Reports : public Classroom {
 protected:
  [[nodiscard]] pugi::xml_document xml(const std::string& name) const {
    const Strings check{"/usr/bin/python3", "-c", "import sys, xml.dom.minidom as x; x.parse(sys.argv[1])",
                        path() / name};
    const Finished strict = Started(check, {"HOME=/nonexistent", "PATH=/usr/bin:/bin"}, [] {}).wait();
    EXPECT_EQ(strict.status, 0) << strict.err;
    pugi::xml_document document;
    EXPECT_TRUE(document.load_file((path() / name).c_str()));
    return document;
  }

  static std::string at(const pugi::xml_document& document, const char* xpath) {
    return pugi::xpath_query(xpath).evaluate_string(document);
  }
};

TEST(Csv, TextStaysText) {
  for (const auto& [text, field] :
       std::vector<std::pair<std::string, std::string>>{{"Zoë", "Zoë"},
                                                        {"Doe, \"J\"", R"("Doe, ""J""")"},
                                                        {"=1+1", "'=1+1"},
                                                        {"+a", "'+a"},
                                                        {"-a", "'-a"},
                                                        {"@SUM(A1)", "'@SUM(A1)"},
                                                        {" =a", "' =a"},
                                                        {"\t=a", "\\t=a"},
                                                        {"a\r\n=b", "a\\x0d\\n=b"},
                                                        {"＝a", "'＝a"},
                                                        {"a;=b", "\"a;'=b\""},
                                                        {"-1", "'-1"},
                                                        {"007", "'007"},
                                                        {"1e5", "'1e5"},
                                                        {"3-4", "'3-4"},
                                                        {"12345", "12345"},
                                                        {"1234567890123456", "'1234567890123456"},
                                                        {"Ann-Marie", "Ann-Marie"},
                                                        {"", ""}}) {
    EXPECT_EQ(csv_text(text), field);
  }
}

TEST_F(Reports, GradeWritesJunitWithAnyBytes) {
  hand_in("a<&\"\x01\xff", R"(printf("]]>\x01\xff\xef\xbf\xbe<a>");)");
  hand_in("bo", "no C");
  hand_in("cy");
  fs::create_directory(path() / "class/di");
  grade_class();
  const pugi::xml_document junit = xml("out/junit.xml");
  EXPECT_EQ(at(junit, "//testsuite[1]/@name"), "a<&\"\\x01\\xff/sum");
  EXPECT_EQ(at(junit, "//testsuite[1]/@failures"), "5");
  EXPECT_THAT(at(junit, "//testsuite[1]//failure"), HasSubstr("]]>\\x01"));
  EXPECT_THAT(at(junit, "//testsuite[2]/testcase[@name='compile']/failure"), HasSubstr("bo.c:"));
  EXPECT_EQ(at(junit, "count(//testsuite[3]/testcase[not(*)])"), "5");
  EXPECT_EQ(at(junit, "//testsuite[4]//skipped/@message"), "missing");
}

TEST_F(Reports, AFeedbackPageShowsNoHiddenTestAndNobodyElse) {
  hand_in("ann", kTelltale);
  hand_in("bartholomew", "/* bartholomew's secret */");
  write("class/bartholomew.txt", "");
  write("class/ann.txt", "");
  grade_class();
  const std::string page = read("out/feedback/ann.html");
  EXPECT_THAT(page,
              AllOf(HasSubstr("found &#39;x13&#39;"), HasSubstr("Test 4 <b>RTE</b>"), HasSubstr("ann.txt")));
  for (const char* secret :
       {"7001", "x7002", "7003", "500000", "507003", "status 103", "easy/001", "bartholomew", "reference"})
    EXPECT_THAT(page, Not(HasSubstr(secret)));
  EXPECT_THAT(read("out/index.html"), AllOf(HasSubstr("x7001"), HasSubstr("status 103")));
}

TEST_F(Reports, APackagesMessagesForJudgesStayWithThem) {
  write("package/problem.yaml", "validation: custom\nlimits: {time_limit: 1}\n");
  write("package/output_validators/check.py",
        "import sys\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('for judges')\nsys.exit(43)");
  for (const char* file : {"sample/1.in", "sample/1.ans", "secret/overflow.in", "secret/overflow.ans"})
    write(fmt::format("package/data/{}", file), "1 2\n");
  hand_in("ann");
  EXPECT_EQ(judge({"grade", "package", "--submissions", "class", "--out", "out"}).status, 0);
  EXPECT_THAT(read("out/feedback/ann.html"),
              AllOf(HasSubstr("Example 1"), Not(HasSubstr("for judges")), Not(HasSubstr("secret/overflow"))));
  EXPECT_THAT(read("out/index.html"), HasSubstr("for judges"));
}

TEST_F(Reports, FeedbackFilesDifferOnAnyFileSystem) {
  for (const char* name : {"Ann", "ann", "a:b", "a?b", "CON", "-x"})
    write(fmt::format("class/{}.py", name), "");
  grade_class();
  std::set<std::string> names;
  for (const std::string& name : visible_names(path() / "out/feedback")) {
    EXPECT_THAT(name, ::testing::MatchesRegex("[A-Za-z_][-A-Za-z0-9_+]*\\.html"));
    names.insert(lower_case(name));
  }
  EXPECT_EQ(names.size(), 6U);
  EXPECT_FALSE(names.contains("con.html"));
}

TEST_F(Reports, RunWritesJunit) {
  hand_in("ann");
  hand_in("bo", "if (a == 7001) a++;");
  EXPECT_EQ(judge({"run", "sum", "class/ann.c", "class/bo.c", "--junit", "new/j.xml"}).status, 1);
  const pugi::xml_document junit = xml("new/j.xml");
  EXPECT_EQ(at(junit,
               "concat(//testsuite[1]/@tests, //testsuite[1]/@failures, //testsuite[2]/@failures, "
               "//testsuite[2]/@skipped)"),
            "5011");
  EXPECT_EQ(at(junit, "//failure/@type"), "WA");
  write("sum/reference.c", "no C");
  EXPECT_EQ(judge({"run", "sum", "class/ann.c", "--junit", "new/j.xml"}).status, 3);
  EXPECT_THAT(at(xml("new/j.xml"), "//error"), HasSubstr("does not compile"));
  EXPECT_THAT(judge({"run", "sum", "class/ann.c", "--junit", "class/ann.c"}).err,
              HasSubstr("would replace this file"));
}

TEST_F(Reports, RunWritesGradescopesResults) {
  hand_in("ann", fmt::format("if (a == 7004) {{ {} }}", kTelltale));
  const Strings run{"run", "sum", "class/ann.c", "--gradescope", "results/results.json"};
  EXPECT_EQ(judge(run).status, 1);
  const Json results = Json::parse(read("results/results.json"));
  EXPECT_EQ(results["score"], 70);
  EXPECT_EQ(results["output_format"], "text");
  std::map<std::string, std::string> by_visibility{{"visible", results["output"]}};
  double points = 0;
  for (const Json& test : results["tests"]) {
    by_visibility[test.at("visibility")] += test.dump();
    points += test.value("score", 0.0);
  }
  EXPECT_EQ(points, 70);
  EXPECT_THAT(by_visibility["visible"],
              AllOf(HasSubstr("Test 4"), Not(HasSubstr("7004")), Not(HasSubstr("104"))));
  // One that is concealed would conceal the total.
  EXPECT_EQ(by_visibility.size(), 1U);

  EXPECT_EQ(judge({"run", "sum", "gone.c", "--gradescope", "results/results.json"}).status, 2);
  EXPECT_FALSE(Json::parse(read("results/results.json")).contains("score"));
  write("sum/reference.c", "no C");
  EXPECT_EQ(judge(run).status, 3);
  EXPECT_FALSE(Json::parse(read("results/results.json")).contains("score"));
  EXPECT_THAT(judge({"run", "sum", "class/ann.c", "class/ann.c", "--gradescope", "r.json"}).err,
              HasSubstr("one solution"));
}

}  // namespace
}  // namespace judge::test
