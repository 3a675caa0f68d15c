// `judge grade --hack`.

#include "tests/grade_command/classroom.h"

namespace judge::test {
namespace {

class ClassHacks : public Classroom {
 protected:
  ClassHacks() {
    hand_in("ada", "if (a == 31337) a = 0;");
    hand_in("bob", "if (a == 31337) abort();");
    hand_in("cy");
    hand_in("dee", "if (a == 31337 || a == 7004) a = 0;");
  }
};

TEST_F(ClassHacks, ListWhomEachFindBreaksAndChangeNoScore) {
  const Json report = grade_class({"--hack-for", "9s"});
  EXPECT_THAT(scores(report), ElementsAre("ada AC 100", "bob AC 100", "cy AC 100", "dee WA 70"));
  ASSERT_EQ(report["hacks"].size(), 1);
  const Json& hack = report["hacks"][0];
  EXPECT_EQ(
      hack["breaks"],
      Json::parse(R"([{"contestant": "ada", "verdict": "WA"}, {"contestant": "bob", "verdict": "RTE"}])"));
  EXPECT_EQ(read(hack["input"]), "31337 0\n");
  EXPECT_EQ(read(hack["answer"]), "31337\n");
  EXPECT_THAT(read("out/index.html"), HasSubstr("ada (WA), bob (RTE)"));
  EXPECT_THAT(read("out/feedback/ada.html"), Not(HasSubstr("31337 0")));

  EXPECT_EQ(grade_class({"--hack-for", "100ms"})["hacks"], report["hacks"]);

  write("sum/tests/found.in", read(hack["input"]));
  const Json again = grade_class();
  EXPECT_TRUE(again["hacks"].is_null());
  EXPECT_THAT(scores(again),
              ElementsAre(StartsWith("ada WA"), StartsWith("bob RTE"), "cy AC 100", StartsWith("dee WA")));
}

TEST_F(ClassHacks, AProblemWithoutAReferenceIsGradedAndSaidToBeUnsearchable) {
  write("sum/problem.yaml", "examples: [{input: 1 2, output: 3}]");
  const Finished run = judge(command({"--hack"}));
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("the search needs a problem that has a reference"));
}

}  // namespace
}  // namespace judge::test
