#include "judge/commands/grade/adjustments.h"

#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

// What is left of 80 points out of 100, for a hand-in at a time, or with Canvas's mark if that is "LATE".
double after_lateness(const std::string& rules, const std::string& time) {
  const Folder folder;
  Problem problem;
  problem.name = "sum";
  const GradingPolicy policy = load_grading_policy(folder.write("p.yaml", rules), {{&problem}, {}});
  const Contestant contestant{.policy = policy.students.empty() ? nullptr : policy.students.data()};
  const Lateness lateness =
      lateness_of({.late = time == "LATE", .time = parse_date_time(time)}, contestant, 0, policy);
  return 80 + late_adjustment(lateness, policy, 80, 100).value_or(Adjustment()).points;
}

TEST(LatePenalty, GrowsWithEachPeriodThatHasBegun) {
  const std::string rules = "deadline: 2027-03-01 23:59 +01:00\nlate: {penalty: 10%, per: 1d, most: 50%}\n";
  for (const auto& [time, left] : std::map<std::string, double>{{"2027-03-01 23:59:59", 80},
                                                                {"2027-03-01 23:00Z", 72},
                                                                {"2027-03-02 23:59", 72},
                                                                {"2027-03-03 00:00", 64},
                                                                {"2027-04-01 00:00", 40},
                                                                {"LATE", 72},
                                                                {"", 80}})
    EXPECT_EQ(after_lateness(rules, time), left) << time;
}

TEST(LatePenalty, HasOtherForms) {
  for (const auto& [rule, left] : std::map<std::string, double>{{"25%", 60},
                                                                {"{penalty: 10%, per: day, of: maximum}", 50},
                                                                {"{penalty: 5 points, per: 1h}", 0},
                                                                {"{penalty: 10%, grace: 3d}", 80}})
    EXPECT_EQ(after_lateness("deadline: 2027-03-01\nlate: " + rule, "2027-03-04 12:00"), left) << rule;
}

TEST(LatePenalty, TheLaterOfAnExtensionAndAProblemsDeadlineHolds) {
  const std::string rules = "deadline: 2027-03-01\nlate: 50%\n";
  const std::string extension = "students: {a: {deadline: 2027-03-04}}\n";
  EXPECT_EQ(after_lateness(rules + extension, "2027-03-04 23:00"), 80);
  EXPECT_EQ(after_lateness(rules + extension, "2027-03-05 01:00"), 40);
  EXPECT_EQ(after_lateness(rules + extension + "problems: {sum: {deadline: 2027-03-08}}", "2027-03-05 01:00"),
            80);
  EXPECT_EQ(after_lateness(rules + extension, "LATE"), 80);
  EXPECT_EQ(after_lateness("late: 50%", "LATE"), 40);
}

TEST(Forbid, FindsCodeInAnySpellingAndNothingElse) {
  const LanguageTable languages = LanguageTable::load();
  const std::string opened = "#include <algorithm>\nusing namespace std;\n";
  for (const auto& [language, pattern, source, line] :
       std::vector<std::tuple<std::string, std::string, std::string, size_t>>{
           {"cpp", "std::sort", "\nstd :: /* hidden */\n sort(a, b);", 2},
           {"cpp", "std::sort",
            "// std::sort\nputs(\"std::sort\"); R\"(std::sort)\"; std::sorted(); mystd::sort();", 0},
           {"cpp", "std::sort", opened + "int main() { if (x) sort(a, b); }", 3},
           {"cpp", "std::sort", opened + "void sort(int* a) {}\nint main() { sort(a); }", 0},
           {"cpp", "std::sort", opened + "int main() { list.sort(); p->sort(); Heap::sort(a); }", 0},
           {"cpp", "std::max", opened + "int n, max;\nbool f() { return max < n; }", 0},
           {"cpp", "std::sort", "int main() { sort(a); }", 0},
           {"cpp", "std::sort", opened + "int main() { unsigned sort(0); }", 0},
           {"cpp", "std::sort", opened + "int main() { ::sort(a, b); }", 3},
           {"cpp", "std::sort", opened + "#define A a\nvoid f() {\n#undef A\n sort(a, b); }", 6},
           {"java", "java.util.Arrays.sort", "import java.util.*;\nArrays.sort(a);", 2},
           {"java", "java.util.Arrays.sort", "import java.util.Arrays;\nArrays.sort(a);", 2},
           {"java", "java.util.Arrays.sort", "import java.util.Arrays;\nArrays.fill(a); sort(a);", 0},
           {"java", "java.util.PriorityQueue",
            "import java.util.*;\nPriorityQueue[] q = new PriorityQueue[2];", 2},
           {"python", "os.path.join", "from os import path\npath.split(a)\npath.join(a)", 3},
           {"python", "import heapq", "import os.path as p, \\\n heapq as h", 2},
           {"cpp", "std::set", "#include <set>\nusing namespace std;\n\nset<int> s;", 4},
           {"c", "#include <stdlib.h>", "\n#  include<stdlib.h>", 2},
           {"python", "import heapq",
            "# import heapq\n\"\"\"\nimport heapq\n\"\"\"\nimport heapq2\nf(a, heapq)", 0},
           {"python", "import heapq", "import sys\nx = 1, heapq", 0},
           {"python", "import heapq", "\nimport os.path as p, heapq as h", 2},
           {"python", "import heapq", "\n\nfrom heapq import *", 3},
           {"python", "heapq.heappush", "from heapq import (heappop,\n heappush)", 2},
           {"python", "sorted", "print(f'{sorted(a)}')", 1},
           {"java", "java.util.PriorityQueue", "import java.util.*;\nvar q = new PriorityQueue<>();", 2},
           {"javascript", "sort", "`\nsort` + 'sort'", 0},
           {"rust", "sort", "fn f<'a>(v: &mut Vec<char>) { let q = '\"'; v.sort(); }", 1},
           {"haskell", "sort", "-- sort\n{- sort -}\nf x' = sort x'", 3},
           {"ruby", "sort", "# sort\na.sort", 2},
           {"pascal", "sort", "{ sort } (* sort *) writeln('sort');", 0}}) {
    const std::vector<ForbiddenUse> found =
        find_forbidden_uses({{"a", source}}, languages.named(language), {pattern});
    EXPECT_EQ(found.empty() ? 0 : found.front().line, line) << source;
  }
}

}  // namespace
}  // namespace judge::test
