#pragma once

#include <fmt/core.h>

#include "tests/helpers/command_test.h"

namespace judge::test {

// A sound problem, the sum of a list, for a test to break in one place.
class Validating : public CommandTest {
 protected:
  static constexpr const char* kInput = "input: [{n: 'int(1, 3)'}, {a: 'list(n, int(1, 4))'}]\n";

  Validating() {
    write("sum.c", summing());
    write("brute.py", "input()\nprint(sum(map(int, input().split())))\n");
    write_problem("");
  }

  // `then` runs with the sum in s, the length in a, and the last item in b.
  static std::string summing(std::string_view then = "") {
    return c_program(fmt::format(
        R"(long s = b; for (long i = 1; i < a; ++i) {{ scanf("%ld", &b); s += b; }} {} printf("%ld\n", s);)",
        then));
  }

  void write_problem(std::string_view more, std::string_view input = kInput) const {
    write("problem.yaml", fmt::format("{}reference: sum.c\n{}\n", input, more));
  }

  Json validate(const std::string& check, Strings more = {}) {
    more.insert(more.begin(), {"validate", "problem.yaml", "--json", "--check", check});
    const Finished run = judge(more);
    status = run.status;
    return run.json()["problems"][0];
  }

  // The check's status, its summary and its findings, a line each.
  std::string outcome(const std::string& check, Strings more = {}) {
    report = validate(check, std::move(more));
    std::string text;
    for (const Json& made : report["checks"]) {
      if (made["check"] == check)
        text = made["status"].get<std::string>() + " " + made["summary"].get<std::string>();
    }
    for (const Json& finding : report["findings"]) text += "\n" + finding["message"].get<std::string>();
    return text;
  }

  int status = 0;
  Json report;
};

}  // namespace judge::test
