#pragma once

#include <fmt/core.h>

#include "tests/helpers/command_test.h"

namespace judge::test {

// A package in the folder p, for a test to fill. Its solutions add two numbers.
class Packaging : public CommandTest {
 protected:
  void put(const std::string& name, std::string_view contents) {
    write("p/" + name, contents);
    files[name] = contents;
  }

  // A C program that runs `first`, and then prints the sum.
  static std::string adding(std::string_view first = "") {
    return c_program(fmt::format(R"({} printf("%ld\n", a + b);)", first));
  }

  Json run(const std::string& name, std::string_view source, Strings more = {}) {
    write(name, source);
    more.insert(more.begin(), {"run", package, name, "--json"});
    const Json document = judge(more).json();
    if (document.contains("error")) throw std::runtime_error(document["error"].get<std::string>());
    return document["results"][0];
  }

  // The verdict, the score and the message.
  std::string outcome(std::string_view source, const std::string& name = "a.c") {
    const Json result = run(name, source);
    return fmt::format("{} {}/{} {}", result["verdict"].get<std::string>(), result["score"].dump(),
                       result["max_score"].dump(), result["message"].get<std::string>());
  }

  // Each solution's status and verdict, by its name. The findings go to `findings`, a line each.
  std::map<std::string, std::string> validate(const std::string& checks = "solutions") {
    const Finished finished = judge({"validate", package, "--json", "--check", checks});
    status = finished.status;
    const Json report = finished.json()["problems"][0];
    findings.clear();
    for (const Json& finding : report["findings"])
      findings += finding["severity"].get<std::string>() + " " + finding["message"].get<std::string>() + "\n";
    std::map<std::string, std::string> solutions;
    for (const Json& solution : report["solutions"])
      solutions[solution["solution"]] =
          solution["status"].get<std::string>() + " " + solution["verdict"].get<std::string>();
    return solutions;
  }

  // What `judge show` refuses the package with.
  std::string refusal() const {
    const Finished finished = judge({"show", package});
    return finished.status == 2 ? finished.err : "no refusal";
  }

  std::string package = "p";
  FileSet files;
  std::string findings;
  int status = 0;
};

// An ICPC package with the tests sample/1, secret/2 and secret/3, whose first numbers are 1, 2 and 3.
class Icpc : public Packaging {
 protected:
  Icpc() {
    put("problem.yaml", "name: Sums\n");
    put(".timelimit", "0.5\n");
    add_test("sample/1", 1);
    add_test("secret/2", 2);
    add_test("secret/3", 3);
  }

  void add_test(const std::string& name, int first) {
    put("data/" + name + ".in", fmt::format("{} 10\n", first));
    put("data/" + name + ".ans", fmt::format("{}\n", first + 10));
  }

  // An output validator in Python: `body` has the input's numbers in a and b, and can call say(FILE, TEXT).
  static std::string validator(std::string_view body) {
    return fmt::format(
        "import sys\na, b = map(int, open(sys.argv[1]).read().split())\n"
        "def say(name, text): open(sys.argv[3] + name, 'a').write(str(text))\n{}\n",
        body);
  }
  static constexpr const char* kRightSum = "sys.exit(42 if sys.stdin.read().split() == [str(a + b)] else 43)";
};

using Statuses = std::map<std::string, std::string>;

}  // namespace judge::test
