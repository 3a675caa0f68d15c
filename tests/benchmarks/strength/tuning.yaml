# Contest problems with classic wrong or slow solutions, for tuning the test generator.
# The programs and their bugs are model-written; `#define BUG_name` before a source gives that wrong solution.

squares-in-range:
  time: 1s
  wrong:
    double_sqrt: Trusts the square root of a double
    open_left: Leaves out the left end of the range
  input:
    - {t: 'int(1, 1000)'}
    - repeat: t
      each:
        - {a: 'int(1, 10^18)', b: 'int(a, 10^18)'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // How many perfect squares lie in [a, b]?
    ll root(ll x) {
      ll r = sqrt((double)x);
    #ifndef BUG_double_sqrt
      while (r * r > x) r--;
      while ((r + 1) * (r + 1) <= x) r++;
    #endif
      return r;
    }
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int t;
      cin >> t;
      while (t--) {
        ll a, b;
        cin >> a >> b;
    #ifdef BUG_open_left
        a++;
    #endif
        cout << root(b) - root(a - 1) << '\n';
      }
    }

prime-or-not:
  time: 1s
  wrong:
    product_overflow: Modular products are taken in 64 bits
    fermat: Uses Fermat's test, which Carmichael numbers pass
    four_bases: Miller-Rabin with only the bases 2, 3, 5 and 7
  input:
    - {t: 'int(1, 500)'}
    - repeat: t
      each:
        - {n: 'int(1, 10^18)'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // Is n prime?
    ll mul(ll a, ll b, ll m) {
    #ifdef BUG_product_overflow
      return (unsigned long long)a * b % m;
    #else
      return (__int128)a * b % m;
    #endif
    }
    ll power(ll a, ll e, ll m) {
      ll r = 1;
      for (; e; e /= 2, a = mul(a, a, m))
        if (e & 1) r = mul(r, a, m);
      return r;
    }
    bool prime(ll n) {
      if (n < 2) return false;
      vector<ll> bases{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
      for (ll p : bases)
        if (n % p == 0) return n == p;
    #ifdef BUG_four_bases
      bases.resize(4);
    #endif
      int s = __builtin_ctzll(n - 1);
    #ifdef BUG_fermat
      s = 0;
    #endif
      for (ll a : bases) {
        ll x = power(a, (n - 1) >> s, n);
        bool ok = x == 1;
        for (int i = 0; i < s; i++, x = mul(x, x, n)) ok |= x == n - 1;
        if (!ok) return false;
      }
      return true;
    }
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int t;
      cin >> t;
      while (t--) {
        ll n;
        cin >> n;
        cout << (prime(n) ? "YES\n" : "NO\n");
      }
    }

subarrays-with-sum:
  time: 1s
  wrong:
    unordered_map: Keeps the prefix sums in an unordered_map with the default hash
    int_count: The count is held in 32 bits
  input:
    - {n: 'int(1, 2e5)', x: 'int(-10^9, 10^9)'}
    - {a: 'list(n, int(-10^9, 10^9))'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // How many subarrays have the sum x?
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      ll n, x, prefix = 0, count = 0;
      cin >> n >> x;
    #ifdef BUG_unordered_map
      unordered_map<ll, int> seen;
    #else
      map<ll, int> seen;
    #endif
      while (n--) {
        ll a;
        cin >> a;
        seen[prefix]++;
        prefix += a;
        if (auto it = seen.find(prefix - x); it != seen.end()) count += it->second;
      }
    #ifdef BUG_int_count
      count = (int)count;
    #endif
      cout << count << '\n';
    }

most-films:
  time: 1s
  wrong:
    first_pivot: Quicksort with the first element as pivot
    by_start: Takes the film that starts first
    touching: Refuses a film that starts just as the last one ends
  input:
    - {n: 'int(1, 2e5)'}
    - repeat: n
      each:
        - {a: 'int(1, 10^9 - 1)', b: 'int(a + 1, 10^9)'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // The most films [a, b) that one person can watch whole.
    vector<pair<int, int>> films;
    void quicksort(int lo, int hi) {
      if (lo >= hi) return;
      auto pivot = films[lo];
      int i = lo, j = hi;
      while (i <= j) {
        while (films[i] < pivot) i++;
        while (pivot < films[j]) j--;
        if (i <= j) swap(films[i++], films[j--]);
      }
      quicksort(lo, j);
      quicksort(i, hi);
    }
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int n, now = 0, count = 0;
      cin >> n;
      films.resize(n);
      for (auto& [b, a] : films) cin >> a >> b;
    #ifdef BUG_first_pivot
      quicksort(0, n - 1);
    #else
      sort(films.begin(), films.end());
    #endif
    #ifdef BUG_by_start
      sort(films.begin(), films.end(), [](auto p, auto q) { return tie(p.second, p) < tie(q.second, q); });
    #endif
      for (auto [b, a] : films) {
    #ifdef BUG_touching
        if (a == now) continue;
    #endif
        if (a >= now) now = b, count++;
      }
      cout << count << '\n';
    }

count-occurrences:
  time: 1s
  wrong:
    naive: Calls string::find again after each match
    hash_2_64: Compares polynomial hashes modulo 2^64
  input:
    - {text: 'string(int(1, 10^6), "a-z")'}
    - {pattern: 'string(int(1, 10^6), "a-z")'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // At how many positions does the pattern occur in the text?
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      string s, p;
      cin >> s >> p;
      int n = s.size(), m = p.size(), count = 0;
    #if defined(BUG_naive)
      for (size_t i = s.find(p); i != string::npos; i = s.find(p, i + 1)) count++;
    #elif defined(BUG_hash_2_64)
      uint64_t want = 0, have = 0, top = 1;
      for (char c : p) want = want * 131 + c, top *= 131;
      for (int i = 0; i < n; i++) {
        have = have * 131 + s[i] - (i >= m ? top * s[i - m] : 0);
        count += i >= m - 1 && have == want;
      }
    #else
      string all = p + '$' + s;
      vector<int> border(all.size());
      for (int i = 1, k = 0; i <= n + m; i++) {
        while (k && all[i] != all[k]) k = border[k - 1];
        border[i] = k += all[i] == all[k];
        count += k == m;
      }
    #endif
      cout << count << '\n';
    }

subtree-colours:
  time: 1s
  wrong:
    into_parent: Always copies the child's set into the parent's
    into_child: Always takes over the child's set and copies the parent's into it
  input:
    - {n: 'int(1, 10^5)'}
    - {colours: 'list(n, int(1, 10^9))'}
    - {edges: 'tree(n)'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // For each vertex, the number of distinct colours in its subtree. The root is 1.
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int n;
      cin >> n;
      vector<set<int>> below(n + 1);
      vector<vector<int>> adj(n + 1);
      for (int v = 1, c; v <= n; v++) cin >> c, below[v].insert(c);
      for (int i = 1, u, v; i < n; i++) {
        cin >> u >> v;
        adj[u].push_back(v), adj[v].push_back(u);
      }
      vector<int> order{1}, parent(n + 1), answer(n + 1);
      for (int i = 0; i < n; i++)
        for (int v : adj[order[i]])
          if (v != parent[order[i]]) parent[v] = order[i], order.push_back(v);
      for (int v : order | views::reverse) {
        auto &from = below[v], &to = below[parent[v]];
        answer[v] = from.size();
    #if defined(BUG_into_child)
        swap(from, to);
    #elif !defined(BUG_into_parent)
        if (from.size() > to.size()) swap(from, to);
    #endif
        for (int c : from) to.insert(c);
        from.clear();
      }
      for (int v = 1; v <= n; v++) cout << answer[v] << '\n';
    }

shortest-routes:
  time: 1s
  wrong:
    spfa: Bellman-Ford with a queue
    stale_entries: Dijkstra scans a vertex again for each outdated heap entry
    small_infinity: Infinity is 10^13
  input:
    - {n: 'int(2, 10^5)', m: 'int(1, 2e5)'}
    - {flights: 'graph(n, m, directed, weight=int(1, 10^9))'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // The distance from vertex 1 to each vertex, or -1.
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int n, m;
      cin >> n >> m;
      vector<vector<pair<int, int>>> adj(n + 1);
      for (int u, v, w; m--;) cin >> u >> v >> w, adj[u].push_back({v, w});
    #ifdef BUG_small_infinity
      const ll inf = 1e13;
    #else
      const ll inf = 1e18;
    #endif
      vector<ll> dist(n + 1, inf);
      dist[1] = 0;
    #ifdef BUG_spfa
      vector<char> queued(n + 1);
      for (deque<int> todo{1}; !todo.empty(); todo.pop_front()) {
        int u = todo.front();
        queued[u] = false;
        for (auto [v, w] : adj[u])
          if (dist[u] + w < dist[v]) {
            dist[v] = dist[u] + w;
            if (!queued[v]) queued[v] = true, todo.push_back(v);
          }
      }
    #else
      priority_queue<pair<ll, int>> todo;
      for (todo.push({0, 1}); !todo.empty();) {
        auto [d, u] = todo.top();
        todo.pop();
    #ifndef BUG_stale_entries
        if (-d > dist[u]) continue;
    #endif
        for (auto [v, w] : adj[u])
          if (dist[u] + w < dist[v]) dist[v] = dist[u] + w, todo.push({-dist[v], v});
      }
    #endif
      for (int v = 1; v <= n; v++) cout << (dist[v] == inf ? -1 : dist[v]) << '\n';
    }

labyrinth:
  time: 1s
  wrong:
    mark_on_pop: Marks a cell when it leaves the queue, not when it enters
    short_distance: Distances are held in 16 bits
  input:
    - {h: 'int(1, 1000)', w: 'int(1, 1000)'}
    - require: h * w >= 2
    - {cells: 'grid(h, w, shuffle("A", "B", fill=char(".#")))'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // The fewest steps from A to B that avoid the walls, or -1.
    #ifdef BUG_short_distance
    using Steps = short;
    #else
    using Steps = int;
    #endif
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int h, w;
      cin >> h >> w;
      string cells(w + 1, '#');
      for (string row; h--;) cin >> row, cells += row + '#';
      cells += string(w + 1, '#');
      int start = cells.find('A');
      queue<pair<int, Steps>> todo;
      for (todo.push({start, 0}); !todo.empty(); todo.pop()) {
        auto [at, steps] = todo.front();
        cells[at] = '#';
        for (int to : {at - 1, at + 1, at - w - 1, at + w + 1}) {
          if (cells[to] == 'B') return cout << steps + 1 << '\n', 0;
          if (cells[to] == '#') continue;
    #ifndef BUG_mark_on_pop
          cells[to] = '#';
    #endif
          todo.push({to, steps + 1});
        }
      }
      cout << "-1\n";
    }

range-minimum:
  time: 1s
  wrong:
    naive: Scans each range
    few_levels: The sparse table is filled one level short
  input:
    - {n: 'int(1, 2e5)', q: 'int(1, 2e5)'}
    - {a: 'list(n, int(1, 10^9))'}
    - repeat: q
      each:
        - {l: 'int(1, n)', r: 'int(l, n)'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // The minimum of a[l..r] for each query.
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int n, q;
      cin >> n >> q;
    #ifdef BUG_few_levels
      const int levels = 17;
    #else
      const int levels = 18;
    #endif
      vector low(18, vector<int>(n));
      for (int& a : low[0]) cin >> a;
      for (int k = 1; k < levels; k++)
        for (int i = 0; i + (1 << k) <= n; i++) low[k][i] = min(low[k - 1][i], low[k - 1][i + (1 << k) / 2]);
      for (int l, r; q--;) {
        cin >> l >> r;
        l--;
    #ifdef BUG_naive
        cout << *min_element(low[0].begin() + l, low[0].begin() + r) << '\n';
    #else
        int k = __lg(r - l);
        cout << min(low[k][l], low[k][r - (1 << k)]) << '\n';
    #endif
      }
    }

two-teams:
  time: 1s
  wrong:
    memset_per_case: Clears a whole array for each case
    one_component: Searches from vertex 1 only
  input:
    - {t: 'int(1, 10^5)'}
    - repeat: t
      sum: {n: 2e5, m: 2e5}
      each:
        - {n: 'int(1, 2e5)', m: 'int(0, 2e5)'}
        - {rivals: 'graph(n, m)'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // For each case, can the vertices be split in two so that every edge joins the two parts?
    vector<int> adj[200001];
    ll side[200001];
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int t;
      cin >> t;
      while (t--) {
        int n, m;
        cin >> n >> m;
    #ifdef BUG_memset_per_case
        memset(side, 0, sizeof side);
    #endif
        for (int v = 1; v <= n; v++) side[v] = 0, adj[v].clear();
        for (int u, v; m--;) cin >> u >> v, adj[u].push_back(v), adj[v].push_back(u);
        bool ok = true;
    #ifdef BUG_one_component
        n = 1;
    #endif
        for (int s = 1; s <= n; s++) {
          if (side[s]) continue;
          side[s] = 1;
          for (vector<int> todo{s}; !todo.empty();) {
            int u = todo.back();
            todo.pop_back();
            for (int v : adj[u]) {
              if (!side[v]) side[v] = -side[u], todo.push_back(v);
              ok &= side[v] != side[u];
            }
          }
        }
        cout << (ok ? "YES\n" : "NO\n");
      }
    }

hull-corners:
  time: 1s
  wrong:
    keeps_collinear: Counts points in the middle of a side
    double_cross: Cross products are taken in doubles
  input:
    - {n: 'int(3, 10^5)'}
    - repeat: n
      distinct: [x, y]
      each:
        - {x: 'int(-10^9, 10^9)', y: 'int(-10^9, 10^9)'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // The number of corners of the convex hull, which is 2 if all the points are on a line.
    using Point = pair<ll, ll>;
    #ifdef BUG_double_cross
    using Product = double;
    #else
    using Product = ll;
    #endif
    bool drop(Point a, Point b, Point c) {
      Product left = Product(b.first - a.first) * (c.second - a.second);
      Product right = Product(b.second - a.second) * (c.first - a.first);
    #ifdef BUG_keeps_collinear
      return left < right;
    #else
      return left <= right;
    #endif
    }
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int n, corners = 0;
      cin >> n;
      vector<Point> points(n);
      for (auto& [x, y] : points) cin >> x >> y;
      sort(points.begin(), points.end());
      for (int half = 0; half < 2; half++) {
        vector<Point> hull;
        for (Point p : points) {
          while (hull.size() > 1 && drop(hull.end()[-2], hull.back(), p)) hull.pop_back();
          hull.push_back(p);
        }
        corners += hull.size() - 1;
        reverse(points.begin(), points.end());
      }
      cout << corners << '\n';
    }

fewest-coins:
  time: 1s
  wrong:
    greedy: Takes the largest coin that fits
    tight_infinity: Infinity equals the largest possible answer
  input:
    - {n: 'int(1, 100)', x: 'int(1, 10^5)'}
    - {coins: 'list(n, int(1, 10^5), distinct)'}
  source: |
    #include <bits/stdc++.h>
    using namespace std;
    using ll = long long;
    // The fewest coins that add up to x, or -1. Each value may be used any number of times.
    int main() {
      cin.tie(nullptr)->sync_with_stdio(false);
      int n, x;
      cin >> n >> x;
      vector<int> coins(n);
      for (int& c : coins) cin >> c;
    #ifdef BUG_greedy
      int used = 0;
      sort(coins.rbegin(), coins.rend());
      for (int c : coins) used += x / c, x %= c;
      cout << (x ? -1 : used) << '\n';
    #else
    #ifdef BUG_tight_infinity
      const int inf = 1e5;
    #else
      const int inf = 1e9;
    #endif
      vector<int> best(x + 1, inf);
      best[0] = 0;
      for (int c : coins)
        for (int s = c; s <= x; s++) best[s] = min(best[s], best[s - c] + 1);
      cout << (best[x] == inf ? -1 : best[x]) << '\n';
    #endif
    }
