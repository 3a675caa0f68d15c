# Problems of yosupo06/library-checker-problems, with the solutions in each sol/ that its jury expects to fail.
# The descriptions are model-written from the statements' constraints. `checker: testlib` is the folder's checker.cpp.

data_structure/majority_voting:
  time: 5s
  checker: tokens
  wrong: [wa_top2.cpp]
  input:
    - {n: 'int(1, 5e5)', q: 'int(1, 5e5)'}
    - a: list(n, int(0, 10^9))
    - repeat: q
      each:
        - one_of:
            - {op: const(0), p: 'int(0, n - 1)', x: 'int(0, 10^9)'}
            - {op: const(1), l: 'int(0, n - 1)', r: 'int(l + 1, n)'}

geo/furthest_pair:
  time: 5s
  checker: testlib
  wrong: [uso_caliper.cpp]
  input:
    - t: int(1, 10^5)
    - repeat: t
      sum: {n: 5e5}
      each:
        - n: int(2, 5e5)
        - repeat: n
          each:
            - {x: 'int(-10^9, 10^9)', y: 'int(-10^9, 10^9)'}

geo/sort_points_by_argument:
  time: 5s
  checker: testlib
  wrong: [wa.cpp]
  input:
    - n: int(1, 2e5)
    - repeat: n
      each:
        - {x: 'int(-10^9, 10^9)', y: 'int(-10^9, 10^9)'}

graph/chordal_graph_recognition:
  time: 5s
  checker: testlib
  wrong: [mcs_wa1.cpp, mcs_wa2.cpp]
  input:
    - {n: 'int(1, 2e5)', m: 'int(0, 2e5)'}
    - edges: graph(n, m, simple, base=0)

graph/cycle_detection:
  time: 5s
  checker: testlib
  wrong: [source_zero.cpp]
  input:
    - {n: 'int(2, 5e5)', m: 'int(1, 5e5)'}
    - edges: graph(n, m, simple, directed, base=0)

graph/enumerate_triangles:
  time: 5s
  checker: tokens
  wrong: [deg_2.cpp]
  input:
    - {n: 'int(1, 1e5)', m: 'int(1, 1e5)'}
    - x: list(n, int(0, 998244352))
    - edges: graph(n, m, simple, base=0)

graph/k_shortest_walk:
  time: 5s
  checker: tokens
  wrong: [wa1.cpp, wa2.cpp, wa3.cpp]
  input:
    - {n: 'int(1, 3e5)', m: 'int(1, 3e5)', s: 'int(0, n - 1)', t: 'int(0, n - 1)', k: 'int(1, 3e5)'}
    - edges: graph(n, m, directed, base=0, weight=int(0, 10^7))

graph/shortest_path:
  time: 5s
  checker: testlib
  wrong: [wrong_dijkstra_0.cpp, wrong_dijkstra_1.cpp, wrong_dijkstra_2.cpp, wrong_dijkstra_3.cpp, spfa_slf.cpp, spfa_lll.cpp]
  input:
    - {n: 'int(2, 5e5)', m: 'int(1, 5e5)', s: 'int(0, n - 1)', t: 'int(0, n - 1)'}
    - require: s != t
    - edges: graph(n, m, simple, directed, base=0, weight=int(0, 10^9))

number_theory/rational_approximation:
  time: 5s
  checker: tokens
  wrong: [use_floating_point_number.cpp]
  input:
    - t: int(1, 10^5)
    - repeat: t
      each:
        - {n: 'int(1, 10^9)', x: 'int(1, 10^9)', y: 'int(1, 10^9)'}

string/enumerate_palindromes:
  time: 5s
  checker: tokens
  wrong: [naive.cpp]
  input:
    - s: string(int(1, 5e5), "a-z")

string/wildcard_pattern_matching:
  time: 5s
  checker: tokens
  wrong: [mod998244353.cpp]
  input:
    - s: string(int(1, 524288), "a-z*")
    - t: string(int(1, len(s)), "a-z*")

tree/cartesian_tree:
  time: 5s
  checker: tokens
  wrong: [naive.cpp]
  input:
    - n: int(1, 10^6)
    - a: list(n, int(0, 10^9), distinct)

tree/lca:
  time: 5s
  checker: tokens
  wrong: [tle.cpp]
  input:
    - {n: 'int(2, 5e5)', q: 'int(1, 5e5)'}
    - p: list(n - 1, int(0, i - 1), index=i)
    - repeat: q
      each:
        - {u: 'int(0, n - 2)', v: 'int(u + 1, n - 1)'}

tree/jump_on_tree:
  time: 5s
  checker: tokens
  wrong: [tle.cpp]
  input:
    - {n: 'int(2, 5e5)', q: 'int(1, 5e5)'}
    - edges: tree(n, base=0)
    - repeat: q
      each:
        - {s: 'int(0, n - 1)', t: 'int(0, n - 1)', i: 'int(0, n - 1)'}

tree/common_interval_decomposition_tree:
  time: 5s
  checker: testlib
  wrong: [WA1.cpp, WA2.cpp]
  input:
    - n: int(1, 5e5)
    - p: shuffle(0..n - 1)
