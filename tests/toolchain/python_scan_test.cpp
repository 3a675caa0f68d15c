#include "judge/core/toolchain/python_scan.h"

#include "judge/core/toolchain/source_scan.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

TEST(PythonScan, Imports) {
  EXPECT_THAT(
      python_imports(
          "import a.b as c, d # import e\nif x: from .f import (g,\n h as i); from . import j\n'import k'"),
      ElementsAre("a", "a.b", "d", ".f", ".f.g", ".f.h", ".j"));
}

TEST(PythonScan, Python2) {
  for (const char* source :
       {"print x", "if a: print 'x'", "print >>f, 1", "n = int(raw_input())", "for i in xrange(3): pass",
        "import Queue", "try: pass\nexcept ValueError, e: pass", "x = 3L", "print (a + b) * 2",
        "n = map(int, s)[0]", "m = sys.maxint", "from sys import maxint", "read = raw_input", "a <> b"})
    EXPECT_TRUE(is_python_2(source)) << source;
  for (const char* source :
       {"print (x)", "print = f", "maxint, minint = 9, 0\nprint(maxint)", "maxint: int = 9",
        "def f(imap): return imap(1)", "list(map(int, s))[0]", "print(a), print(b)", "print",
        "# print x\n'xrange'", "xrange = range\nxrange(3)", "from queue import Queue",
        "try: input = raw_input\nexcept NameError: pass", "p = (\n print if a else b)"})
    EXPECT_FALSE(is_python_2(source)) << source;
}

TEST(PythonScan, Recursion) {
  for (const char* source : {"def f(n): return f(n - 1)", "def a():\n  b()\ndef b():\n  a()\n",
                             "f = lambda n: f(n)", "from sys import setrecursionlimit\ndef f(): f()",
                             "class A:\n  def go(self):\n    if x:\n      self.go()"})
    EXPECT_TRUE(may_need_deep_recursion(source)) << source;
  for (const char* source :
       {"def f(): pass\ndef main():\n  f()\nif x:\n  main()", "sys.setrecursionlimit(9)\ndef f(): f()"})
    EXPECT_FALSE(may_need_deep_recursion(source)) << source;
}

TEST(SourceScan, HaskellModulesAndJavaMains) {
  EXPECT_EQ(haskell_module("{-# LANGUAGE X #-}\n-- module A\n{- {- -} module B -}\nmodule C.D(main) where"),
            "C.D");
  EXPECT_EQ(haskell_module("modules = 1"), "");
  EXPECT_EQ(
      outline_java("public class A { void main(int x) {} } class B { static void main(String... s) {} }")
          .main_class,
      "B");
}

}  // namespace
}  // namespace judge::test
