// A stored result is used again only under the same keys, so those that were released never change.

#include "tests/grade_command/classroom.h"

namespace judge::test {
namespace {

class ReleasedKeys : public Classroom {
 protected:
  static constexpr const char* kAdder = "print(sum(map(int, input().split())))\n";

  // Of each test's result.
  Words keys(const Words& flags = {}) const {
    write("class/student.py", kAdder);
    grade_class(flags);
    const Json stored = Json::parse(query("SELECT record FROM results").at(0).at(0));
    EXPECT_EQ(stored["sources_key"], "36972cf6c49d20a55ffcffcfccd1367b0d0664a609b4b2497ce7699e2281dc4d");
    Words keys;
    for (const Json& test : stored["tests"]) keys.push_back(test[0]);
    return keys;
  }
};

TEST_F(ReleasedKeys, OfAProblemFile) {
  write("sum/reference.py", kAdder);
  write("sum/problem.yaml",
        "input: [{a: 'int(0, 99)', b: 'int(0, 99)'}]\nreference: reference.py\n"
        "examples: [{input: 1 2, output: 3}]\ntests: [{count: 2}, {input: 1 2}]\n");
  write("sum/problem.seed", "seed: none");  // as for results from before there were secret seeds
  EXPECT_THAT(keys(), ElementsAre("8ebaa9c8affc3adbe217ea80", "8d2dd75b898f137936eac149",
                                  "d181f5cfdadffe5f8d6dc907", "8ccafb9796f9c7c575606886"));
}

TEST_F(ReleasedKeys, OfAPackageWhoseTestHasSettingsAndFiles) {
  write("sum/problem.yaml",
        "problem_format_version: 2025-09\nname: Sums\ntype: scoring\nlimits: {time_limit: 1}\n"
        "allow_file_writing: true\n");
  write("sum/data/secret/g/1.in", "1 2\n");
  write("sum/data/secret/g/1.ans", "3\n");
  write("sum/data/secret/g/1.files/extra.txt", "x\r\n");
  write("sum/data/secret/g/test_group.yaml",
        "max_score: 100\nargs: [a]\noutput_validator_args: [float_tolerance, 1e-6]\n");
  // As release 1 ran a package's Python.
  EXPECT_THAT(keys({"--language", "python", "--recursion", "lifted"}),
              ElementsAre("40fd0d5dfcbf693bb13fb797"));
}

}  // namespace
}  // namespace judge::test
