// The pages in a real browser, with markup in everything that users supply.

#include "tests/grade_command/browser.h"
#include "tests/grade_command/classroom.h"

namespace judge::test {
namespace {

const std::string kName = "<img src=x onerror=alert(1)>'\"&amp;{{body}}#?%";
const std::string kMarkup = "</script></pre><!--<script>alert(2)</script><marquee>";
constexpr const char* kInjected = "all('img, marquee, [onerror]').length";
constexpr const char* kNames = "texts('#scoreboard .name')";

class Pages : public Classroom {
 protected:
  void grade_markup() {
    write("sum/problem.yaml", fmt::format("{}title: '{}'\n", kProblem, kMarkup));
    hand_in(kName, fmt::format(R"(if (a != 7001) puts("{0}"), fputs("{0}", stderr);)", kMarkup));
    hand_in("bo", "\n#error " + kMarkup + "\n");
    hand_in("cy", "if (a == 7004) for (;;);");
    hand_in("di");
    write("class/ed/<marquee>.txt", "");
    grade_class({"--time-limit", "0.2"});
  }

  Browser browser;
};

TEST_F(Pages, TheScoreboardSortsFiltersAndShowsSubmissions) {
  grade_markup();
  browser.open(path() / "out/index.html");
  EXPECT_EQ(browser.evaluate("document.title"), "Grades: " + kMarkup);
  EXPECT_EQ(browser.evaluate(kNames), Json({"di", "cy", kName, "bo", "ed"}));
  browser.evaluate("all('#scoreboard th button').at(-1).click()");
  EXPECT_EQ(browser.evaluate(kNames), Json({kName, "bo", "cy", "di", "ed"}));
  browser.evaluate("all('#scoreboard th button')[0].click(), all('#scoreboard th button')[0].click()");
  EXPECT_EQ(browser.evaluate(kNames), Json({"ed", "di", "cy", "bo", kName}));
  EXPECT_EQ(browser.evaluate("all('.grid tbody tr')[1].querySelectorAll('td.AC').length"), 4);
  EXPECT_EQ(browser.evaluate("texts('.grid td.TLE')"), Json({"T"}));
  // The run that timed out is drawn at the limit, and those that passed below it.
  EXPECT_EQ(browser.evaluate("Math.abs(Math.min(...all('circle').map((dot) => dot.cy.baseVal.value)) - "
                             "all('line.limit')[0].y1.baseVal.value) < 8"),
            true);
  EXPECT_EQ(browser.evaluate("all('circle.passed').every((dot) => dot.cy.baseVal.value > "
                             "all('line.limit')[0].y1.baseVal.value)"),
            true);
  EXPECT_EQ(browser.evaluate("texts('main code')"), Json({"ed/<marquee>.txt"}));

  const auto dialog_after = [&](const std::string& selector) {
    browser.evaluate("all('dialog')[0].close(), all('" + selector + "')[0].click()");
    EXPECT_EQ(browser.evaluate(kInjected), 0);
    return browser.evaluate("all('dialog[open]')[0].innerText").get<std::string>();
  };
  EXPECT_THAT(dialog_after("#scoreboard button.CE"), HasSubstr("error: #error " + kMarkup));
  EXPECT_THAT(dialog_after("#scoreboard button.WA"),
              AllOf(HasSubstr(kName), HasSubstr("puts(\"" + kMarkup), HasSubstr("line 1, token 1")));
  EXPECT_EQ(browser.evaluate("texts('dialog .marked')"), Json({"3", kMarkup}));
  EXPECT_THAT(dialog_after(".grid td.TLE"), HasSubstr("7004 600000"));

  browser.evaluate("all('#find')[0].value = 'CE', all('#find')[0].dispatchEvent(new Event('input'))");
  EXPECT_EQ(browser.evaluate(kNames), Json({"bo"}));
  EXPECT_THAT(browser.incidents, IsEmpty());
}

TEST_F(Pages, FeedbackIsLinkedAndShowsMarkupAsText) {
  grade_markup();
  browser.open(path() / "out/index.html");
  const Json names = browser.evaluate(kNames);
  const Json links = browser.evaluate("all('#scoreboard a').map((link) => link.href)");
  ASSERT_EQ(links.size(), 5U);
  for (size_t index = 0; index < links.size(); ++index) {
    browser.open(links[index].get<std::string>());
    EXPECT_EQ(browser.evaluate("texts('h1 bdi')[0]"), names[index]);
    EXPECT_EQ(browser.evaluate("texts('h2')[0]"), kMarkup);
    EXPECT_EQ(browser.evaluate(std::string(kInjected) + " + all('script').length"), 0);
    if (names[index] != kName) continue;
    EXPECT_EQ(browser.evaluate("texts('.marked')"), Json({"3", kMarkup}));
  }
  EXPECT_THAT(browser.incidents, IsEmpty());
}

TEST_F(Pages, AStatementHasItsMathAndPictures) {
  write("sum/dot.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>)");
  write("sum/problem.yaml", fmt::format("{}statement: |\n  Let $a_i < b^2$ and $$\\frac{{1}}{{2}}$$ "
                                        "$\\nonsense$\n\n  {}\n\n  ![dot](dot.svg)\n",
                                        kProblem, kMarkup));
  browser.open(write("sum.html", judge({"show", "sum", "--html"}).out));
  EXPECT_EQ(browser.evaluate(
                "[all('.katex msub').length, all('.katex-display mfrac').length, all('marquee').length]"),
            Json({1, 1, 0}));
  EXPECT_THAT(browser.evaluate("document.body.innerText").get<std::string>(),
              AllOf(HasSubstr(kMarkup), HasSubstr("\\nonsense"), HasSubstr("Example 1")));
  EXPECT_EQ(browser.evaluate("all('img')[0].naturalWidth"), 7);
  EXPECT_EQ(browser.evaluate("(await document.fonts.load('1em KaTeX_Main')).length"), 1);
  EXPECT_THAT(browser.incidents, IsEmpty());
}

TEST_F(Pages, AStatementTakesNoPictureFromOutsideItsFolderAndRunsNoLink) {
  write("secret.svg", "<svg/>");
  write("sum/problem.yaml",
        std::string(kProblem) + "statement: '![x](../secret.svg) [y](javascript:document.title=1)'\n");
  const std::string page = judge({"show", "sum", "--html"}).out;
  EXPECT_THAT(page, Not(HasSubstr("data:image")));
  browser.open(write("sum.html", page));
  EXPECT_EQ(browser.evaluate(
                "all('a')[0].click(), await new Promise((done) => setTimeout(done, 200)), document.title"),
            "sum");
  EXPECT_EQ(browser.evaluate("all('img')[0].naturalWidth"), 0);
}

}  // namespace
}  // namespace judge::test
