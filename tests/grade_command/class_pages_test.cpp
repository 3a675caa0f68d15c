// The questions that the pages of a class answer, at a desk and on a phone.

#include "tests/grade_command/browser.h"
#include "tests/grade_command/classroom.h"
#include "tests/helpers/made_up_class.h"

namespace judge::test {
namespace {

class ClassPages : public Classroom {
 protected:
  void find(const std::string& text) {
    browser.evaluate("all('#find')[0].value = '" + text +
                     "', all('#find')[0].dispatchEvent(new Event('input'))");
  }

  // Nothing but a box that scrolls may be wider than the window.
  void expect_to_fit() {
    for (const int width : {1280, 360}) {
      browser.resize(width, 800);
      EXPECT_EQ(browser.evaluate("[document.documentElement, ...all('dialog')].every((box) => "
                                 "box.scrollWidth <= box.clientWidth)"),
                true)
          << width << " " << browser.evaluate("location.href");
    }
    EXPECT_EQ(browser.evaluate("all('img, marquee').length"), 0);
    EXPECT_THAT(browser.incidents, IsEmpty());
  }

  Browser browser;
};

TEST_F(ClassPages, ShowEveryVerdictAndWhatTheClassHasInCommon) {
  write("sum/problem.yaml",
        std::string(kProblem) + "checker: check.py\nlimits: {time: 0.3s, memory: 32MiB, output: 1MiB}\n");
  write("sum/check.py",
        "import sys\ngot, right = (open(name).read().split() for name in sys.argv[2:4])\n"
        "if got == ['half']: print('points 0.5', file=sys.stderr)\n"
        "sys.exit({'half': 7, 'fault': 3}.get(''.join(got), int(got != right)))");
  for (const auto& [name, mischief] :
       Variables{{"right", ""},
                 {"slow", "while (clock() < CLOCKS_PER_SEC / 20);"},
                 {"wrong1", "a++;"},
                 {"wrong2", "b++;"},
                 {"wrong3", "b--;"},
                 {"time", "for (;;);"},
                 {"memory", "for (int i = 0; i < 12000; i++) *(volatile char*)malloc(4096) = 1;"},
                 {"output", "for (;;) puts(\"x\");"},
                 {"crash", "abort();"},
                 {"broken", "no C"},
                 {"half", "return !puts(\"half\");"},
                 {"fault", "return !puts(\"fault\");"}})
    hand_in(name, mischief);
  write("roster.csv", "name\nright\n<marquee>" + repeated("Long", 30) + "\n");
  write("policy.yaml", "students: {right: {scores: {sum: 5}, note: '<img src=x onerror=alert(1)>'}}");
  grade_class({"--roster", "roster.csv", "--policy", "policy.yaml"}, 3);
  browser.open(path() / "out/index.html");
  EXPECT_EQ(
      browser.evaluate(
          "[...new Set(all('#scoreboard .badge').map((badge) => badge.classList[1]))].sort().join(' ')"),
      "AC CE MLE OLE RTE TLE WA missing ungraded");
  EXPECT_EQ(browser.evaluate("texts('.same .name')"), Json({"wrong1", "wrong2"}));
  EXPECT_EQ(browser.evaluate("texts('.slowest .name')[0]"), "slow");
  EXPECT_THAT(browser.evaluate("texts('.failures tbody tr')[1]").get<std::string>(),
              StartsWith("easy/001 (Test 1)9 of 11"));
  EXPECT_EQ(browser.evaluate("texts('.histogram span').join()"), "10,,,,,1,,,,,1");
  expect_to_fit();
  for (const Json& link : browser.evaluate("all('#scoreboard a').map((link) => link.href)")) {
    browser.open(link.get<std::string>());
    expect_to_fit();
  }
  EXPECT_THAT(read("out/feedback/time.html"), AllOf(HasSubstr("Test 1 <b>TLE</b> <span>stopped at 300 ms"),
                                                    HasSubstr("40 points if all its tests pass"),
                                                    HasSubstr("60 points, shared among its tests")));
  EXPECT_THAT(read("out/feedback/half.html"), HasSubstr("Test 3 <b>50%</b>"));
}

TEST_F(ClassPages, TheDialogShowsTheDifferenceAndWorksByKeyboard) {
  const std::string words = repeated("1234567 ", 40);
  write("sum/problem.yaml", fmt::format("tests: [{{input: '{0}the end', output: {0}right}}]", words));
  write("class/ann.py", "print('" + words + "wrong')");
  grade_class();
  browser.open(path() / "out/index.html");
  browser.evaluate("all('#scoreboard button.WA')[0].focus()");
  browser.press("Enter", 13);
  EXPECT_EQ(browser.evaluate("texts('dialog[open] mark')"), Json({"right", "wrong"}));
  EXPECT_EQ(browser.evaluate("texts('.whole')[0]"), words + "the end");
  expect_to_fit();
  EXPECT_EQ(browser.evaluate("all('mark').every((mark) => mark.getBoundingClientRect().right < innerWidth)"),
            true);
  const std::string command = browser.evaluate("texts('.input code')[0]");
  browser.press("Tab", 9);
  browser.press("Enter", 13);
  EXPECT_EQ(browser.evaluate("[all('dialog[open]').length, document.activeElement.className]"),
            Json({0, "badge WA"}));

  browser.resize(1280, 800);
  browser.press("Enter", 13);
  browser.drag(640, 400, 5, 400);
  EXPECT_EQ(browser.evaluate("all('dialog[open]').length"), 1);
  browser.drag(5, 400, 5, 400);
  EXPECT_EQ(browser.evaluate("all('dialog[open]').length"), 0);

  environment["PATH"] += ":" + program.parent_path().native();
  program = "/bin/sh";
  EXPECT_EQ(judge({"-c", command}).status, 0) << command;
  EXPECT_EQ(read("inputs/main-001.in"), words + "the end\n");
}

TEST_F(ClassPages, FindWorksAmongAThousand) {
  // Outputs need no compiler.
  write("sum/problem.yaml", "output_only: true\ntests: [{input: 1, output: 1}]");
  for (int number = 0; number < 999; ++number)
    write(fmt::format("class/s{}/main-001.out", number), std::to_string(number % 7));
  write("class/Zoë Łukasz/main-001.out", "1");
  grade_class();
  browser.open(path() / "out/index.html");
  EXPECT_EQ(browser.evaluate("all('.same tbody tr').length"), 6);
  expect_to_fit();
  find("nobody");
  EXPECT_THAT(browser.evaluate("texts('#found')[0]").get<std::string>(), StartsWith("Nobody matches"));
  find("lukasz zoe");
  browser.open(browser.evaluate("all('#scoreboard a')[0].href").get<std::string>());
  browser.back();
  EXPECT_EQ(browser.evaluate("[all('#find')[0].value, ...texts('#scoreboard .name')]"),
            Json({"lukasz zoe", "Zoë Łukasz"}));
}

TEST_F(ClassPages, ASimilarPairStandsSideBySideAndChangesNoScore) {
  for (size_t number = 5; number < 12; ++number)
    write(fmt::format("class/<marquee>{}.c", number),
          made_up_submission(number) + "// </div><img src=x onerror=alert(1)>\n");
  const Strings plain = scores(grade_class());
  const Json document = grade_class({"--similarity"});
  EXPECT_EQ(scores(document), plain);
  EXPECT_EQ(document["similarity"][0]["second"], "<marquee>9");
  browser.open(path() / "out/similarity.html");
  browser.resize(1280, 800);
  EXPECT_EQ(browser.evaluate("texts('details[open] h3')"), Json({"<marquee>8", "<marquee>9"}));
  EXPECT_EQ(browser.evaluate("new Set(all('details[open] .lines').map((side) => side.offsetTop)).size"), 1);
  EXPECT_EQ(browser.evaluate("all('.pair a').every((link) => document.getElementById(link.hash.slice(1)))"),
            true);
  EXPECT_THAT(browser.evaluate("texts('details[open] .lines span, details[open] .lines a').join()")
                  .get<std::string>(),
              AllOf(HasSubstr("answer"), Not(HasSubstr("getchar"))));
  expect_to_fit();
}

}  // namespace
}  // namespace judge::test
