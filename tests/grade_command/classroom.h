#pragma once

#include <fmt/core.h>

#include "judge/core/support/text.h"
#include "judge/core/toolchain/language.h"
#include "judge/service/store/database.h"
#include "tests/helpers/command_test.h"

namespace judge::test {

// A teacher's folder: the problem sum/, the submissions in class/, and the results in out/.
class Classroom : public CommandTest {
 protected:
  // The first number of each hidden test is 7001 to 7004.
  static constexpr std::string_view kProblem =
      "input: [{a: 'int(0, 10^6)', b: 'int(0, 10^6)'}]\n"
      "reference: reference.c\n"
      "examples: [{input: 1 2, output: 3}]\n"
      "tests:\n"
      "  - {group: easy, points: 40, input: 7001 1}\n"
      "  - {group: easy, input: 7002 1}\n"
      "  - {group: hard, points: 60, scoring: each, input: 7003 500000}\n"
      "  - {group: hard, input: 7004 600000}\n";

  Classroom() {
    write("sum/problem.yaml", kProblem);
    write("sum/reference.c", kSumInC);
  }

  void edit(const std::string& file, std::string_view from, std::string_view to) const {
    ASSERT_THAT(read(file), HasSubstr(std::string(from)));
    write(file, replace_all(read(file), from, to));
  }

  // A sum in C, before which `mischief` runs.
  void hand_in(const std::string& name, std::string_view mischief = "") const {
    write("class/" + name + ".c", c_program(fmt::format("{} printf(\"%ld\\n\", a + b);", mischief)));
  }

  // Submissions that each take a moment, with every kind of score.
  void hand_in_many(int count) const {
    const Strings kinds{"", "if (a == 7004) a++;", "if (a == 7002) abort();", "no C", "a = 0;"};
    for (int number = 0; number < count; ++number)
      hand_in(fmt::format("s{}", number), fmt::format("usleep({}); {}", 30'000 + number,
                                                      kinds[static_cast<size_t>(number) % kinds.size()]));
  }

  static Strings command(const Strings& more = {}, const std::string& out = "out") {
    Strings words{"grade", "sum", "--submissions", "class", "--out", out};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  Json grade_class(Strings more = {}, int status = 0) const {
    more.emplace_back("--json");
    const Finished finished = judge(command(more));
    EXPECT_EQ(finished.status, status) << finished.err << finished.out;
    return finished.json();
  }

  // "NAME VERDICT SCORE" for each submission.
  static Strings scores(const Json& document) {
    Strings lines;
    for (const Json& each : document.at("submissions"))
      lines.push_back(fmt::format("{} {} {}", each["contestant"].get<std::string>(),
                                  each["verdict"].get<std::string>(), each["score"].dump()));
    return lines;
  }

  static std::pair<int, int> judged_and_reused(const Json& document) {
    return {document.at("judged"), document.at("reused")};
  }

  // The gradebook, and the verdict of every test.
  [[nodiscard]] std::string outcome(const std::string& out) const {
    std::string text = read(out + "/gradebook.csv");
    const Json grades = Json::parse(read(out + "/grades.json"));
    for (const Json& submission : grades["submissions"]) {
      text += "\n" + submission["file"].get<std::string>();
      for (const Json& test : submission["tests"]) text += " " + test["verdict"].get<std::string>();
    }
    return text;
  }

  [[nodiscard]] std::vector<Database::Row> query(const std::string& sql,
                                                 const std::string& out = "out") const {
    return Database(path() / out / "results.sqlite", false).query(sql);
  }
};

}  // namespace judge::test
