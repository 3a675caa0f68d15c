// A statement and a validation in a real browser.

#include "tests/grade_command/browser.h"
#include "tests/grade_command/classroom.h"

namespace judge::test {
namespace {

using SetterPages = Classroom;

TEST_F(SetterPages, AStatementTypesetsItsConstraintsAndCopiesAnExample) {
  Browser browser;
  browser.open(write("sum.html", judge({"show", "sum", "--html"}).out));
  EXPECT_GT(browser.evaluate("all('li .katex').length"), 1);
  EXPECT_EQ(browser.evaluate("texts('tbody td:first-child')"), Json({"easy", "hard"}));
  EXPECT_EQ(browser.evaluate("(navigator.clipboard.writeText = (text) => (window.copied = text)), "
                             "all('.sample button')[0].click(), window.copied"),
            "1 2\n");
  EXPECT_THAT(browser.incidents, IsEmpty());
}

TEST_F(SetterPages, AValidationShowsSubtasksTimesBoundsAndMutants) {
  write("sum/solutions/wrong_answer/<img src=x onerror=alert(1)>.c",
        c_program(R"(a == 7004 ? puts("<marquee>") : printf("%ld\n", a + b);)"));
  ASSERT_EQ(judge({"validate", "sum", "--html", "report.html", "--mutate"}).status, 0);
  Browser browser;
  browser.open(path() / "report.html");
  EXPECT_EQ(browser.evaluate("texts('h2')"), Json({"Solutions and subtasks", "Times", "Bounds", "Mutants"}));
  EXPECT_EQ(browser.evaluate("texts('td b')"), Json({"40", "60", "40", "30"}));
  EXPECT_EQ(browser.evaluate("[all('figure').length, all('circle.failed').length]"), Json({2, 1}));
  EXPECT_EQ(browser.evaluate("all('img, marquee').length"), 0);
  EXPECT_THAT(browser.incidents, IsEmpty());
}

}  // namespace
}  // namespace judge::test
