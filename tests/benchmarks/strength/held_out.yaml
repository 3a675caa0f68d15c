# Contest problems with classic wrong or slow solutions, held out from tuning the test generator.
# The programs and their bugs are model-written; `#define BUG_name` before a source gives that wrong solution.

digits-in-base:
  time: 1s
  wrong:
    float_log: Divides floating logarithms and adds an epsilon
    power_overflow: Multiplies up a power that wraps around 64 bits
  input:
    - {t: 'int(1, 1000)'}
    - repeat: t
      each:
        - {n: 'int(1, 10^18)', b: 'int(2, 10^9)'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // How many digits has n in base b?
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int t;
      cin >> t;
      while (t--) {
        ll n, b;
        cin >> n >> b;
        int digits = 0;
    #if defined(BUG_float_log)
        digits = int(log(n) / log(b) + 1e-12) + 1;
    #elif defined(BUG_power_overflow)
        for (uint64_t p = 1; p && p <= uint64_t(n); p *= b) digits++;
    #else
        for (; n; n /= b) digits++;
    #endif
        cout << digits << '\n';
      }
    }

ordered-factorisations:
  time: 1s
  wrong:
    no_memo: Recurses over the divisors without remembering results
    no_root_bound: Trial division goes on past the square root
    strict_root: Trial division stops just before the square root
  input:
    - {n: 'int(2, 10^12)'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // In how many ways is n an ordered product of integers above 1? Modulo 10^9 + 7.
    const ll mod = 1e9 + 7;
    ll choose[100][100];
    ll search(ll n) {
      vector<ll> divisors;
      for (ll d = 1; d * d <= n; d++) {
        if (n % d == 0) divisors.push_back(d);
        if (n % d == 0 && d * d < n) divisors.push_back(n / d);
      }
      sort(divisors.begin(), divisors.end());
      function<ll(ll)> count = [&](ll x) {
        ll ways = x == 1;
        for (ll d : divisors) {
          if (d >= x) break;
          if (x % d == 0) ways = (ways + count(d)) % mod;
        }
        return ways;
      };
      return count(n);
    }
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      ll n, total = 0;
      cin >> n;
    #ifdef BUG_no_memo
      return cout << search(n) << '\n', 0;
    #endif
      vector<int> exponents;
      for (ll p = 2; p <= n; p++) {
    #if defined(BUG_strict_root)
        if (p * p >= n) break;
    #elif !defined(BUG_no_root_bound)
        if (p * p > n) break;
    #endif
        if (n % p == 0) exponents.push_back(0);
        while (n % p == 0) n /= p, exponents.back()++;
      }
      if (n > 1) exponents.push_back(1);
      for (int i = 0; i < 100; i++)
        for (int j = 0; j <= i; j++) choose[i][j] = j ? (choose[i - 1][j - 1] + choose[i - 1][j]) % mod : 1;
      vector<ll> ways(41, 1);
      for (int k = 1; k <= 40; k++) {
        for (int e : exponents) ways[k] = ways[k] * choose[e + k - 1][e] % mod;
        for (int j = 1; j < k; j++) ways[k] = (ways[k] + (mod - choose[k][j]) * ways[j]) % mod;
        total += ways[k];
      }
      cout << total % mod << '\n';
    }

equal-sticks:
  time: 1s
  wrong:
    equal_keys: Quickselect with a random pivot sends all equal keys to one side
    mean: Aims at the mean instead of the median
  input:
    - {n: 'int(1, 2e5)'}
    - {lengths: 'list(n, int(1, 10^9))'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // The least total change that makes all the lengths equal.
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int n;
      cin >> n;
      vector<ll> a(n);
      for (ll& x : a) cin >> x;
    #ifdef BUG_equal_keys
      mt19937 rng(1);
      for (int lo = 0, hi = n - 1; lo < hi;) {
        swap(a[lo + rng() % (hi - lo + 1)], a[hi]);
        int at = lo;
        for (int i = lo; i < hi; i++)
          if (a[i] <= a[hi]) swap(a[i], a[at++]);
        swap(a[at], a[hi]);
        if (at <= n / 2) lo = at + 1;
        if (at >= n / 2) hi = at - 1;
      }
    #else
      sort(a.begin(), a.end());
    #endif
      ll target = a[n / 2], cost = 0;
    #ifdef BUG_mean
      target = (accumulate(a.begin(), a.end(), 0LL) + n / 2) / n;
    #endif
      for (ll x : a) cost += abs(x - target);
      cout << cost << '\n';
    }

distinct-windows:
  time: 1s
  wrong:
    small_modulus: Counts distinct hashes modulo 10^9 + 7
    hash_2_64: Counts distinct hashes modulo 2^64
  input:
    - {n: 'int(1, 2e5)', k: 'int(1, n)'}
    - {s: 'string(n, "a-z")'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // The number of distinct substrings of length k.
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int n, k;
      string s;
      cin >> n >> k >> s;
    #if defined(BUG_small_modulus) || defined(BUG_hash_2_64)
    #ifdef BUG_small_modulus
      const __int128 mod = 1000000007;
    #else
      const __int128 mod = (__int128)1 << 64;
    #endif
      __int128 hash = 0, top = 1;
      for (int i = 0; i < k; i++) top = top * 257 % mod;
      set<uint64_t> seen;
      for (int i = 0; i < n; i++) {
        hash = (hash * 257 + s[i] + (i >= k ? (mod - top) * s[i - k] : 0)) % mod;
        if (i >= k - 1) seen.insert(hash);
      }
      cout << seen.size() << '\n';
    #else
      // A suffix automaton: each state stands for one substring of each length in its range.
      vector<array<int, 26>> next(2 * n + 1);
      vector<int> link(2 * n + 1, -1), len(2 * n + 1);
      int last = 0, states = 1, count = 0;
      for (char letter : s) {
        int c = letter - 'a', p = last;
        last = states++;
        len[last] = len[p] + 1;
        for (; p >= 0 && !next[p][c]; p = link[p]) next[p][c] = last;
        int q = link[last] = p < 0 ? 0 : next[p][c];
        if (p < 0 || len[q] == len[p] + 1) continue;
        int copy = states++;
        next[copy] = next[q], link[copy] = link[q], len[copy] = len[p] + 1;
        for (; p >= 0 && next[p][c] == q; p = link[p]) next[p][c] = copy;
        link[q] = link[last] = copy;
      }
      for (int v = 1; v < states; v++) count += len[link[v]] < k && k <= len[v];
      cout << count << '\n';
    #endif
    }

tree-distances:
  time: 1s
  wrong:
    climb: Climbs to the common ancestor an edge at a time
    sizes_not_summed: Heavy paths follow the first child, as subtree sizes are never added up
  input:
    - {n: 'int(1, 10^5)', q: 'int(1, 2e5)'}
    - {edges: 'tree(n)'}
    - repeat: q
      each:
        - {a: 'int(1, n)', b: 'int(1, n)'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // The number of edges between a and b, for each query.
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int n, q;
      cin >> n >> q;
      vector<vector<int>> adj(n + 1);
      for (int i = 1, u, v; i < n; i++) cin >> u >> v, adj[u].push_back(v), adj[v].push_back(u);
      vector<int> order{1}, parent(n + 1), depth(n + 1), size(n + 1), heavy(n + 1), top(n + 1);
      for (int i = 0; i < n; i++) {
        int u = order[i];
        for (int v : adj[u])
          if (v != parent[u]) parent[v] = u, depth[v] = depth[u] + 1, order.push_back(v);
      }
      for (int i = n - 1; i > 0; i--) {
        int v = order[i], p = parent[v];
        size[v]++;
    #ifndef BUG_sizes_not_summed
        size[p] += size[v];
    #endif
        if (size[v] >= size[heavy[p]]) heavy[p] = v;
      }
    #ifdef BUG_climb
      ranges::fill(heavy, 0);
    #endif
      for (int v : order) top[v] = heavy[parent[v]] == v ? top[parent[v]] : v;
      for (int a, b; q--;) {
        cin >> a >> b;
        int both = depth[a] + depth[b];
        for (; top[a] != top[b]; a = parent[top[a]])
          if (depth[top[a]] < depth[top[b]]) swap(a, b);
        cout << both - 2 * min(depth[a], depth[b]) << '\n';
      }
    }

road-repair:
  time: 1s
  wrong:
    unbalanced_union: Union-find with neither sizes nor path compression
    int_cost: The total is held in 32 bits
    isolated_only: Takes n - 1 roads and no isolated city to mean connected
  input:
    - {n: 'int(1, 10^5)', m: 'int(0, 2e5)'}
    - {roads: 'graph(n, m, weight=int(1, 10^9))'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // The weight of a minimum spanning tree, or IMPOSSIBLE.
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int n, m;
      cin >> n >> m;
      vector<array<int, 3>> roads(m);
      for (auto& [w, u, v] : roads) cin >> u >> v >> w;
      sort(roads.begin(), roads.end());
      vector<int> up(n + 1, -1);
      ll cost = 0;
      int pieces = n;
      for (auto [w, u, v] : roads) {
        while (up[u] > 0) u = up[u];
        while (up[v] > 0) v = up[v];
        if (u == v) continue;
    #ifndef BUG_unbalanced_union
        if (up[u] < up[v]) swap(u, v);
    #endif
        up[v] += up[u], up[u] = v;
        cost += w, pieces--;
      }
    #ifdef BUG_int_cost
      cost = (int)cost;
    #endif
    #ifdef BUG_isolated_only
      vector<char> touched(n + 1);
      for (auto [w, u, v] : roads)
        if (u != v) touched[u] = touched[v] = true;
      if (m >= n - 1 && ranges::count(touched, true) == n) pieces = 1;
    #endif
      cout << (pieces > 1 ? "IMPOSSIBLE" : to_string(cost)) << '\n';
    }

flooded-cells:
  time: 1s
  wrong:
    few_sweeps: Spreads the water by 100 sweeps over the grid
    square_border: Walks the top and bottom rows up to h instead of w
  input:
    - {h: 'int(1, 1000)', w: 'int(1, 1000)'}
    - {cells: 'grid(h, w, char(".#"))'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // Water enters from all round the grid and spreads by sides. How many open cells stay dry?
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int h, w;
      cin >> h >> w;
      vector<string> g(h);
      for (auto& row : g) cin >> row;
      auto wet = [&](int r, int c) { return r < 0 || c < 0 || r >= h || c >= w || g[r][c] == '~'; };
    #ifdef BUG_few_sweeps
      for (int round = 0; round < 100; round++)
        for (int i = 0; i < h; i++)
          for (int j = 0; j < w; j++) {
            int r = round & 1 ? h - 1 - i : i, c = round & 2 ? w - 1 - j : j;
            if (g[r][c] == '.' && (wet(r - 1, c) || wet(r + 1, c) || wet(r, c - 1) || wet(r, c + 1)))
              g[r][c] = '~';
          }
    #else
      vector<pair<int, int>> todo;
      auto flood = [&](int r, int c) {
        if (!wet(r, c) && g[r][c] == '.') g[r][c] = '~', todo.push_back({r, c});
      };
      for (int r = 0; r < h; r++) flood(r, 0), flood(r, w - 1);
    #ifdef BUG_square_border
      for (int c = 0; c < h; c++) flood(0, c), flood(h - 1, c);
    #else
      for (int c = 0; c < w; c++) flood(0, c), flood(h - 1, c);
    #endif
      while (!todo.empty()) {
        auto [r, c] = todo.back();
        todo.pop_back();
        flood(r - 1, c), flood(r + 1, c), flood(r, c - 1), flood(r, c + 1);
      }
    #endif
      int dry = 0;
      for (auto& row : g) dry += ranges::count(row, '.');
      cout << dry << '\n';
    }

add-and-sum:
  time: 1s
  wrong:
    naive: Walks each range
    short_tree: The Fenwick tree stops one short of the largest n
  input:
    - {n: 'int(1, 2e5)', q: 'int(1, 2e5)'}
    - {a: 'list(n, int(1, 10^6))'}
    - repeat: q
      each:
        - one_of:
            - {op: 'const("add")', l: 'int(1, n)', r: 'int(l, n)', x: 'int(1, 10^6)'}
            - {op: 'const("sum")', l: 'int(1, n)', r: 'int(l, n)'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // Add x to a[l..r], or print the sum of a[l..r].
    #ifdef BUG_short_tree
    const int limit = 200000;
    #else
    const int limit = 200001;
    #endif
    ll a[200001], slope[200001], offset[200001];
    void add_from(int at, ll x) {
      for (int i = at; i < limit; i += i & -i) slope[i] += x, offset[i] += x * (at - 1);
    }
    ll prefix(int at) {
      ll sum = 0;
      for (int i = at; i; i -= i & -i) sum += slope[i] * at - offset[i];
      return sum;
    }
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int n, q;
      cin >> n >> q;
      for (int i = 1; i <= n; i++) cin >> a[i], add_from(i, a[i] - a[i - 1]);
      while (q--) {
        string op;
        int l, r, x;
        cin >> op >> l >> r;
        if (op == "add") cin >> x;
    #ifdef BUG_naive
        if (op == "add") for (int i = l; i <= r; i++) a[i] += x;
        else cout << accumulate(a + l, a + r + 1, 0LL) << '\n';
    #else
        if (op == "add") add_from(l, x), add_from(r + 1, -x);
        else cout << prefix(r) - prefix(l - 1) << '\n';
    #endif
      }
    }

longest-unique-run:
  time: 1s
  wrong:
    memset_per_case: Clears the whole table for each case
    partial_reset: Clears the table only up to n between cases
    window_moves_back: The left end of the window can move back
  input:
    - {t: 'int(1, 10^5)'}
    - repeat: t
      sum: {n: 2e5}
      each:
        - {n: 'int(1, 2e5)'}
        - {songs: 'list(n, int(1, 10^6))'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // For each case, the length of the longest subarray without a repeated value.
    int last[1000001];
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int t;
      cin >> t;
      while (t--) {
        int n, from = 0, best = 0;
        cin >> n;
        vector<int> a(n);
        for (int i = 0; i < n; i++) {
          cin >> a[i];
    #ifdef BUG_window_moves_back
          if (last[a[i]]) from = last[a[i]];
    #else
          from = max(from, last[a[i]]);
    #endif
          last[a[i]] = i + 1;
          best = max(best, i + 1 - from);
        }
        cout << best << '\n';
    #if defined(BUG_memset_per_case)
        memset(last, 0, sizeof last);
    #elif defined(BUG_partial_reset)
        fill(last, last + n + 1, 0);
    #else
        for (int x : a) last[x] = 0;
    #endif
      }
    }

segments-meet:
  time: 1s
  wrong:
    collinear_apart: Says that any two segments on one line meet
    double_cross: Cross products are taken in doubles
  input:
    - {t: 'int(1, 10^4)'}
    - repeat: t
      each:
        - x1: int(-10^9, 10^9)
          y1: int(-10^9, 10^9)
          x2: int(-10^9, 10^9)
          y2: int(-10^9, 10^9)
          x3: int(-10^9, 10^9)
          y3: int(-10^9, 10^9)
          x4: int(-10^9, 10^9)
          y4: int(-10^9, 10^9)
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // Have two closed segments a common point? A segment may be a single point.
    using Point = pair<ll, ll>;
    int turn(Point a, Point b, Point c) {
    #ifdef BUG_double_cross
      using Product = double;
    #else
      using Product = ll;
    #endif
      Product left = Product(b.first - a.first) * (c.second - a.second);
      Product right = Product(b.second - a.second) * (c.first - a.first);
      return (left > right) - (left < right);
    }
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int t;
      cin >> t;
      while (t--) {
        Point a, b, c, d;
        for (Point* p : {&a, &b, &c, &d}) cin >> p->first >> p->second;
        bool meet = turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0;
    #ifndef BUG_collinear_apart
        meet &= max(min(a, b), min(c, d)) <= min(max(a, b), max(c, d));
    #endif
        cout << (meet ? "YES\n" : "NO\n");
      }
    }

knapsack:
  time: 1s
  wrong:
    best_ratio: Takes items greedily by value per weight
    top_half: Considers only the 50 items with the best value per weight
  input:
    - {n: 'int(1, 100)', capacity: 'int(1, 10^5)'}
    - repeat: n
      each:
        - {weight: 'int(1, capacity)', value: 'int(1, 10^9)'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // The greatest total value of items whose weights fit the capacity.
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int n, capacity;
      cin >> n >> capacity;
      vector<pair<ll, ll>> items(n);
      for (auto& [w, v] : items) cin >> w >> v;
      ranges::stable_sort(items, [](auto a, auto b) { return a.second * b.first > b.second * a.first; });
    #ifdef BUG_best_ratio
      ll total = 0;
      for (auto [w, v] : items)
        if (w <= capacity) capacity -= w, total += v;
      cout << total << '\n';
    #else
    #ifdef BUG_top_half
      items.resize(min(n, 50));
    #endif
      vector<ll> best(capacity + 1);
      for (auto [w, v] : items)
        for (int c = capacity; c >= w; c--) best[c] = max(best[c], best[c - w] + v);
      cout << best[capacity] << '\n';
    #endif
    }

count-fastest-routes:
  time: 1s
  wrong:
    merges_parallel: Keeps one of each set of parallel roads
    late_modulus: Takes the modulus only at the end
  input:
    - {n: 'int(2, 10^5)', m: 'int(0, 2e5)'}
    - {roads: 'graph(n, m)'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // The number of shortest routes from 1 to n, modulo 10^9 + 7. Parallel roads make different routes.
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int n, m;
      cin >> n >> m;
      vector<vector<int>> adj(n + 1);
      for (int u, v; m--;) cin >> u >> v, adj[u].push_back(v), adj[v].push_back(u);
    #ifdef BUG_merges_parallel
      for (auto& to : adj) sort(to.begin(), to.end()), to.erase(unique(to.begin(), to.end()), to.end());
    #endif
      const uint64_t mod = 1e9 + 7;
      vector<int> dist(n + 1, -1);
      vector<uint64_t> ways(n + 1);
      dist[1] = 0, ways[1] = 1;
      for (deque<int> todo{1}; !todo.empty(); todo.pop_front()) {
        int u = todo.front();
    #ifndef BUG_late_modulus
        ways[u] %= mod;
    #endif
        for (int v : adj[u]) {
          if (dist[v] < 0) dist[v] = dist[u] + 1, todo.push_back(v);
          if (dist[v] == dist[u] + 1) ways[v] += ways[u];
        }
      }
      cout << ways[n] % mod << '\n';
    }
