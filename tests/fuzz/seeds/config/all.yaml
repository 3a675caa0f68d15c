include: [~/lib, ..]
define: [LOCAL, N=5]
undefine: ONLINE_JUDGE
std: 17
flags: -Wshadow -fopenmp
language: pypy
languages: {cpp: {tool: clang++}}
ignore_case: true
