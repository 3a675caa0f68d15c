#include <fmt/core.h>

#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

// A method `f` of the class Solution, which has to pass in all three languages.
struct Exercise {
  std::string name;
  std::string problem;  // from the parameters on
  std::string cpp;
  std::string java;
  std::string python;
};

const std::vector<Exercise> kExercises{
    {"truths", R"(parameters: {a: "bool[]", b: bool}, returns: bool}
examples: [{input: "a = [true,false], b = true", output: true}, {input: [[false], True], output: False}])",
     "bool f(vector<bool>& a, bool b) { return a[0] && b; }",
     "boolean f(boolean[] a, boolean b) { return a[0] && b; }",
     "def f(self, a: List[bool], b: bool) -> bool: return a[0] is True and b"},
    {"nested", R"(parameters: {a: "int[][]"}, returns: "int[][]"}
examples: [{input: [[1, 2], [], [3]], output: [[3], [], [1, 2]]}, {input: "[]", output: "[]"},
           {input: "{{1}, {2, 3}}", output: "2 3\n1"}])",
     "vector<vector<long>> f(vector<vector<long>> a) { return {a.rbegin(), a.rend()}; }",
     "List<int[]> f(int[][] a) { var r = Arrays.stream(a).collect(Collectors.toList()); "
     "Collections.reverse(r); return r; }",
     "def f(self, a): a.reverse(); return deque(a)"},
    {"words", R"(parameters: {a: "string[][]", c: "char[][]"}, returns: "string[][]"}
examples: [{input: {c: [[x, y]], a: [["a b", ""], []]}, output: '[["a b",""],["y"]]'},
           {input: '[[],["\""]], [["1","2"]]', output: [[], ['"', 2]]}])",
     "auto f(vector<vector<string>>& a, vector<vector<char>>& c) { a[1].push_back({c[0][1]}); return a; }",
     "List<List<String>> f(List<List<String>> a, char[][] c) { a.get(1).add(\"\" + c[0][1]); return a; }",
     "def f(self, a, c): a[1].append(c[0][1]); return a"},
    {"in_place", R"(parameters: {x: "int[]", a: "int[]"}, returns: void, changes: a}
examples: [{input: "[9] [3,1,2]", output: "[1,2,3]"}])",
     "void f(vector<int>& x, vector<int>& a) { sort(a.begin(), a.end()); }",
     "void f(int[] x, int[] a) { Arrays.sort(a); }", "def f(self, x, a: List[int]) -> None: a.sort()"},
    {"lists", R"(parameters: {a: "ListNode[]"}, returns: ListNode}
examples: [{input: [[1, 2], []], output: [0, 1, 2]}, {input: [[]], output: []}])",
     "ListNode* f(vector<ListNode*>& a) { return a[0] ? new ListNode(0, a[0]) : nullptr; }",
     "ListNode f(ListNode[] a) { return a[0] == null ? null : new ListNode(0, a[0]); }",
     "def f(self, a: List[Optional[ListNode]]): return a[0] and ListNode(0, a[0])"},
    {"trees", R"(parameters: {t: TreeNode}, returns: void}
examples: [{input: [1, null, 2, 3], output: [1, 2, null, null, 3, null]}, {input: [], output: []}])",
     "void f(TreeNode* t) { if (t) swap(t->left, t->right), f(t->left), f(t->right); }",
     "void f(TreeNode t) { if (t == null) return; var p = new Pair<>(t.left, t.right); "
     "f(t.left = p.getValue()); f(t.right = p.getKey()); }",
     "def f(self, t):\n    if t: t.left, t.right = t.right, t.left; self.f(t.left); self.f(t.right)"},
    {"described",
     R"(parameters: {g: "char[][]", e: "int[][]", r: "int[][]", l: ListNode, b: bool}, returns: int}
input: [g: 'grid(2, 2, char("ab"))', e: tree(2), b: 'int(0, 1)', l: 'list(2, int(1, 9))',
        {repeat: 2, each: [r: 'list(2, int(1, 9))']}]
examples: [{input: "ab\nba\n1 2\n1\n3 4\n5 6\n7 8", output: 111}])",
     "int f(vector<vector<char>> g, vector<vector<int>> e, vector<vector<int>> r, ListNode* l, bool b) "
     "{ return b * g[1][0] + e[0][1] + r[1][0] + l->next->val; }",
     "int f(char[][] g, int[][] e, int[][] r, ListNode l, boolean b) "
     "{ return (b ? g[1][0] : 0) + e[0][1] + r[1][0] + l.next.val; }",
     "def f(self, g, e, r, l, b): return b * ord(g[1][0]) + e[0][1] + r[1][0] + l.next.val"}};

class LeetCode : public CommandTest {
 protected:
  void set(std::string_view rest, std::string_view name = "Solution") const {
    write("problem.yaml", fmt::format("function: {{class: {}, method: f, {}\n", name, rest));
  }
};

class Exercises : public LeetCode, public ::testing::WithParamInterface<Exercise> {};

TEST_P(Exercises, PassInEveryLanguage) {
  set(GetParam().problem);
  write("s.cpp", "class Solution { public: " + GetParam().cpp + " };");
  write("s.java", "class Solution { public " + GetParam().java + " }");
  write("s.py", "class Solution:\n  " + GetParam().python + "\n");
  const Finished run = judge({"run", "problem.yaml", "s.cpp", "s.java", "s.py"});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(run.out, Not(HasSubstr("warning")));
}

INSTANTIATE_TEST_SUITE_P(With, Exercises, ::testing::ValuesIn(kExercises),
                         [](const auto& each) { return each.param.name; });

TEST_F(LeetCode, TheShapeOfAResultCounts) {
  set("parameters: {}, returns: \"int[][]\"}\nexamples: [{input: '', output: [[1], [2, 3], []]}]");
  for (const std::string value : {"[[1, 2], [3], []]", "[[1], [2, 3]]", "[[], [1], [2, 3]]"})
    EXPECT_EQ(grade("a.py", "class Solution:\n def f(self): return " + value)["verdict"], "WA") << value;
}

TEST_F(LeetCode, ASolutionMayDefineTheNodesAndMustNotReturnACycle) {
  set("parameters: {a: ListNode}, returns: ListNode}\nexamples: [{input: [1, 2], output: [2]}]");
  const std::string node = "struct ListNode { int val; ListNode* next = 0; ListNode(int x) : val(x) {} };\n";
  EXPECT_EQ(verdict("a.cpp", node + "struct Solution { auto f(ListNode* a) { return a->next; } };"), "AC ");
  for (const auto& [name, source] :
       {std::pair("b.cpp", "struct Solution { auto f(ListNode* a) { return a->next->next = a; } };"),
        {"b.java", "class Solution { ListNode f(ListNode a) { return a.next.next = a; } }"},
        {"b.py", "class Solution:\n def f(self, a): a.next.next = a; return a"}})
    EXPECT_THAT(grade(name, source)["tests"][0].dump(), AllOf(HasSubstr("RTE"), HasSubstr("has a cycle")));
}

TEST_F(LeetCode, ASettingChoosesBetweenListsAndTuples) {
  for (const auto& [name, setting, kind] : {std::tuple("Solution", "", "list"),
                                            {"Solution", ", python_arrays: tuples", "tuple"},
                                            {"Other", "", "tuple"},
                                            {"Other", ", python_arrays: lists", "list"}}) {
    set(fmt::format(
            "parameters: {{a: \"int[]\"}}, returns: string{}}}\nexamples: [{{input: [1], output: {}}}]",
            setting, kind),
        name);
    EXPECT_EQ(verdict("a.py", fmt::format("class {}:\n def f(self, a): return type(a).__name__", name)),
              "AC ");
  }
}

TEST_F(LeetCode, MistakesHaveTheirPlace) {
  write("a.py", "");
  for (const auto& [rest, cause] :
       {std::pair("parameters: {a: int}, returns: void}", "needs an array"),
        {"parameters: {a: \"Treenod[]\"}, returns: int}", "did you mean 'TreeNode'"},
        {"parameters: {a: TreeNode}, returns: int}\nexamples: [{input: [1, null, null, 2], output: 1}]",
         "none is left to be their parent"},
        {"parameters: {}, returns: \"int[]\"}\nexamples: [{input: '', output: [x]}]", "of the type int[]"}}) {
    set(rest);
    EXPECT_THAT(judge({"run", "problem.yaml", "a.py"}).err,
                AllOf(StartsWith("problem.yaml:"), HasSubstr(cause)));
  }
}

TEST_F(LeetCode, PastedExamplesHaveThatSitesEscapesAndPrecision) {
  set("parameters: {s: string}, returns: double}\nexamples:\n- input: |\n    s = \"a: \\t\\u0041\"\n  "
      "output: 0.33333");
  EXPECT_EQ(verdict("a.cpp", "struct Solution { double f(string s) { return (s == \"a: \\tA\") / 3.0; } };",
                    {"--std", "c++11"}),
            "AC ");
}

}  // namespace
}  // namespace judge::test
