# Compiler bombs. The tests give the compiler 3 s and 256 MiB.
an endless file:
  verdict: CE
  source: '#include "/dev/urandom"'
an endless file in the assembler:
  verdict: CE
  top: asm(".include \"/dev/urandom\"");
a file that includes itself twice:
  verdict: CE
  source: |
    #if __INCLUDE_LEVEL__ < 60
    #include __FILE__
    #include __FILE__
    #endif
macros that multiply:
  verdict: CE
  says: the compiler
  source: |
    #define A(x) x x x x x x x x x x
    int many = A(A(A(A(A(A(A(A(A(A(+1))))))))));
templates that multiply:
  verdict: CE
  says: the compiler
  file: attempt.cpp
  source: |
    template <int depth, class T> struct Tree : Tree<depth - 1, T*>, Tree<depth - 1, T (*)()> {};
    template <class T> struct Tree<0, T> {};
    Tree<40, int> tree;
    int main() {}
a huge initialised array:
  verdict: CE
  source: char big[1500000000] = {1}; int main() { return big[7]; }
assembler loops:
  verdict: CE
  top: asm(".rept 100000\n.rept 100000\nnop\n.endr\n.endr");
a flood of warnings:
  verdict: CE
  top: asm(".rept 1000000\n.warning \"a warning that goes on for a good while, and is printed each time\"\n.endr");
