# Thirty bugs that show on small inputs, for comparing `judge stress` with a plain generator. The programs and their
# bugs are model-written. A source is the body of main(), and `#define BUG_name` before it gives that wrong solution.
# `plain` is the generator that a contestant would write: pick(low, high) draws uniformly, and sizes stay small.

longest-border:
  wrong:
    single_fallback: The prefix function falls back once instead of in a loop
    restart: The prefix function starts again from nothing after a mismatch
  input: 't: int(1, 10); repeat t { s: string(int(1, 12), "ab") }'
  plain: |
    int t = pick(1, 10);
    cout << t << "\n";
    while (t--) cout << word(pick(1, 12), "ab") << "\n";
  source: |
    int t;
    for (cin >> t; t--;) {
      string s;
      cin >> s;
      vector<int> p(s.size());
      for (size_t i = 1; i < s.size(); i++) {
        int k = p[i - 1];
    #if defined(BUG_single_fallback)
        if (k && s[i] != s[k]) k = p[k - 1];
    #elif defined(BUG_restart)
        if (s[i] != s[k]) k = 0;
    #else
        while (k && s[i] != s[k]) k = p[k - 1];
    #endif
        p[i] = s[i] == s[k] ? k + 1 : 0;
      }
      cout << p.back() << "\n";
    }

best-run:
  wrong:
    empty_run: Allows an empty run
    zero_start: Takes a best sum of zero for no sum yet
  input: 'n: int(1, 2e5); a: list(n, int(-10^9, 10^9))'
  plain: |
    int n = pick(1, 10);
    cout << n << "\n" << draws(n, -10, 10) << "\n";
  source: |
    int n;
    cin >> n;
    ll best = LLONG_MIN, run = 0;
    for (ll x; n-- && cin >> x;) {
      run = max(run + x, x);
    #if defined(BUG_empty_run)
      best = max({best, run, 0LL});
    #elif defined(BUG_zero_start)
      best = best == 0 ? run : max(best, run);
    #else
      best = max(best, run);
    #endif
    }
    cout << best << "\n";

two-sum:
  wrong:
    itself: May use one item twice
    no_twins: Misses a pair of equal items
  input: 'n: int(2, 1e5), k: int(2, 2e9); a: list(n, int(1, 10^9))'
  plain: |
    int n = pick(2, 10), k = pick(2, 200);
    cout << n << " " << k << "\n" << draws(n, 1, 100) << "\n";
  source: |
    ll n, k;
    cin >> n >> k;
    map<ll, int> seen;
    for (ll x; n-- && cin >> x;) seen[x]++;
    bool found = false;
    for (auto [x, copies] : seen) {
    #if defined(BUG_itself)
      found |= seen.count(k - x);
    #elif defined(BUG_no_twins)
      found |= 2 * x != k && seen.count(k - x);
    #else
      found |= 2 * x == k ? copies > 1 : seen.count(k - x);
    #endif
    }
    cout << (found ? "YES" : "NO") << "\n";

coins:
  wrong:
    greedy_count: Takes the largest coin first, if that gets to the sum at all
    two_largest: Tries only the two largest coins that fit
  input: 'n: int(1, 6), s: int(1, 60); c: list(n, int(1, 20), distinct)'
  plain: |
    int n = pick(1, 6), s = pick(1, 60);
    set<int> coins;
    while (int(coins.size()) < n) coins.insert(pick(1, 20));
    cout << n << " " << s << "\n";
    for (int c : coins) cout << c << " ";
    cout << "\n";
  source: |
    int n, s;
    cin >> n >> s;
    vector<int> c(n), best(s + 1, 999);
    for (int& x : c) cin >> x;
    sort(c.rbegin(), c.rend());
    best[0] = 0;
    for (int v = 1; v <= s; v++) {
      int tried = 0;
      for (int x : c) {
        if (x > v || best[v - x] == 999) continue;
    #if defined(BUG_greedy_count)
        if (tried++ == 1) break;
    #elif defined(BUG_two_largest)
        if (tried++ == 2) break;
    #endif
        best[v] = min(best[v], best[v - x] + 1);
      }
    }
    cout << (best[s] == 999 ? -1 : best[s]) << "\n";

covered-length:
  wrong:
    nested: Lets a nested interval move the end back
    same_start: Keeps only one of the intervals that start at the same point
  input: 'n: int(1, 1e5); repeat n { l: int(0, 10^9), r: int(l, 10^9) }'
  plain: |
    int n = pick(1, 6);
    cout << n << "\n";
    while (n--) {
      int l = pick(0, 100);
      cout << l << " " << pick(l, 100) << "\n";
    }
  source: |
    int n;
    cin >> n;
    vector<pair<ll, ll>> all(n);
    for (auto& [l, r] : all) cin >> l >> r;
    sort(all.begin(), all.end());
    ll total = 0, end = 0, start = -1;
    for (auto [l, r] : all) {
    #if defined(BUG_same_start)
      if (exchange(start, l) == l) continue;
    #endif
      total += max(0LL, r - max(l, end));
    #if defined(BUG_nested)
      end = r;
    #else
      end = max(end, r);
    #endif
    }
    cout << total << "\n";

tree-diameter:
  wrong:
    through_root: Considers only paths through vertex 1 or its children
    second_best: Forgets the old deepest child when a deeper one comes
  input: 'n: int(2, 2e5); e: tree(n)'
  plain: |
    int n = pick(2, 10);
    cout << n << "\n";
    for (int v = 2; v <= n; v++) cout << pick(1, v - 1) << " " << v << "\n";
  source: |
    int n, best = 0;
    cin >> n;
    vector<vector<int>> next(n + 1);
    for (int u, v; --n && cin >> u >> v;) next[u].push_back(v), next[v].push_back(u);
    function<int(int, int, int)> height = [&](int v, int parent, int depth) {
      int first = 0, second = 0;
      for (int u : next[v]) {
        if (u == parent) continue;
        int h = height(u, v, depth + 1) + 1;
    #if defined(BUG_second_best)
        if (h > first) first = h; else second = max(second, h);
    #else
        second = max(second, min(first, h)), first = max(first, h);
    #endif
      }
    #if defined(BUG_through_root)
      if (depth <= 1)
    #endif
        best = max(best, first + second);
      return first;
    };
    height(1, 0, 0);
    cout << best << "\n";

shortest-path:
  wrong:
    mark_on_push: Fixes a distance when the vertex is first reached
    last_edge: Keeps only the last of several edges between two vertices
  input: 'n: int(2, 500), m: int(1, 1e4); e: graph(n, m, directed, weight=int(1, 10^9))'
  plain: |
    int n = pick(2, 8), m = pick(1, 12);
    cout << n << " " << m << "\n";
    while (m--) cout << draws(2, 1, n) << " " << pick(1, 10) << "\n";
  source: |
    int n, m;
    cin >> n >> m;
    vector<map<int, ll>> next(n + 1);
    for (ll u, v, w; m-- && cin >> u >> v >> w;) {
    #if !defined(BUG_last_edge)
      if (next[u].count(v)) w = min(w, next[u][v]);
    #endif
      next[u][v] = w;
    }
    vector<ll> far(n + 1, -1);
    set<pair<ll, int>> open{{far[1] = 0, 1}};
    while (!open.empty()) {
      auto [d, u] = open.extract(open.begin()).value();
      for (auto [v, w] : next[u]) {
    #if defined(BUG_mark_on_push)
        if (far[v] < 0) open.insert({far[v] = d + w, v});
    #else
        if (far[v] < 0 || d + w < far[v]) open.insert({far[v] = d + w, v});
    #endif
      }
    }
    cout << far[n] << "\n";

islands:
  wrong:
    never_up: The flood fill never goes up
    wraps: The end of one row counts as next to the start of the next
  input: 'h: int(1, 500), w: int(1, 500); g: grid(h, w, ".#")'
  plain: |
    int h = pick(1, 5), w = pick(1, 5);
    cout << h << " " << w << "\n";
    while (h--) cout << word(w, ".#") << "\n";
  source: |
    int h, w, count = 0;
    cin >> h >> w;
    string g;
    for (string row; cin >> row;) g += row;
    function<void(int)> fill = [&](int at) {
      if (at < 0 || at >= h * w || g[at] != '#') return;
      g[at] = '.';
    #if defined(BUG_wraps)
      fill(at + 1);
    #else
      if (at % w < w - 1) fill(at + 1);
    #endif
      if (at % w > 0) fill(at - 1);
      fill(at + w);
    #if !defined(BUG_never_up)
      fill(at - w);
    #endif
    };
    for (int at = 0; at < h * w; at++) count += g[at] == '#', fill(at);
    cout << count << "\n";

brackets:
  wrong:
    counts_only: Counts each kind of bracket separately, and ignores their nesting
    stale_stack: Keeps the stack of a case that ended with open brackets
  input: 't: int(1, 100); repeat t { s: string(int(1, 1000), "()[]") }'
  plain: |
    int t = pick(1, 5);
    cout << t << "\n";
    while (t--) cout << word(pick(1, 8), "()[]") << "\n";
  source: |
    int t;
    string open;
    for (cin >> t; t--;) {
      string s;
      cin >> s;
      bool good = true;
      for (char c : s) {
        if (c == '(' || c == '[') {
          open += c;
          continue;
        }
        size_t at = open.rfind(c == ')' ? '(' : '[');
        good &= at != string::npos;
    #if !defined(BUG_counts_only)
        good &= at + 1 == open.size();
    #endif
        if (!good) break;
        open.erase(at, 1);
      }
      cout << (good && open.empty() ? "YES" : "NO") << "\n";
    #if defined(BUG_stale_stack)
      if (good) continue;
    #endif
      open.clear();
    }

range-add-max:
  wrong:
    zero_floor: Starts a maximum at zero
    lost_lazy: A second addition to a whole node replaces the pending one
  input: |
    n: int(1, 1e5), q: int(1, 1e5)
    repeat q { one_of { op: const(1), l: int(1, n), r: int(l, n), x: int(-10^6, 10^6) }
                      { op: const(2), l: int(1, n), r: int(l, n) } }
  plain: |
    int n = pick(1, 8), q = pick(1, 8);
    cout << n << " " << q << "\n";
    while (q--) {
      int op = pick(1, 2), l = pick(1, n), r = pick(l, n);
      cout << op << " " << l << " " << r << (op == 1 ? " " + draws(1, -10, 10) : "") << "\n";
    }
  source: |
    int n, q, op, l, r;
    cin >> n >> q;
    vector<ll> top(4 * n), lazy(4 * n);
    function<ll(int, int, int, ll)> visit = [&](int node, int from, int to, ll x) -> ll {
    #if defined(BUG_zero_floor)
      if (r < from || to < l) return 0;
    #else
      if (r < from || to < l) return LLONG_MIN / 2;
    #endif
      if (l <= from && to <= r) {
    #if defined(BUG_lost_lazy)
        if (x != 0) lazy[node] = 0;
    #endif
        return lazy[node] += x, top[node] += x;
      }
      int middle = (from + to) / 2;
      ll best = max(visit(2 * node, from, middle, x), visit(2 * node + 1, middle + 1, to, x));
      top[node] = max(top[2 * node], top[2 * node + 1]) + lazy[node];
      return best + lazy[node];
    };
    for (ll x = 0; q-- && cin >> op >> l >> r;) {
      if (op == 1) cin >> x, visit(1, 1, n, x); else cout << visit(1, 1, n, 0) << "\n";
    }

rising-subsequence:
  wrong:
    not_strict: Lets equal items follow each other
    last_only: Replaces only one of the last two tails
  input: 'n: int(1, 2e5); a: list(n, int(1, 10^9))'
  plain: |
    int n = pick(1, 10);
    cout << n << "\n" << draws(n, 1, 100) << "\n";
  source: |
    int n;
    cin >> n;
    vector<int> tails;
    for (int x; n-- && cin >> x;) {
    #if defined(BUG_not_strict)
      auto at = upper_bound(tails.begin(), tails.end(), x);
    #else
      auto at = lower_bound(tails.begin(), tails.end(), x);
    #endif
    #if defined(BUG_last_only)
      if (tails.end() - at > 2) continue;
    #endif
      if (at == tails.end()) tails.push_back(x); else *at = x;
    }
    cout << tails.size() << "\n";

days-in-month:
  wrong:
    every_fourth: Takes every fourth year for a leap year
    no_400: Takes no century for a leap year
  input: 'y: int(1, 3000), m: int(1, 12)'
  plain: |
    int y = pick(1, 3000);
    cout << y << " " << pick(1, 12) << "\n";
  source: |
    int y, m;
    cin >> y >> m;
    #if defined(BUG_every_fourth)
    bool leap = y % 4 == 0;
    #elif defined(BUG_no_400)
    bool leap = y % 4 == 0 && y % 100 != 0;
    #else
    bool leap = y % 400 == 0 || (y % 4 == 0 && y % 100 != 0);
    #endif
    cout << (m == 2 ? 28 + leap : 30 + (m + m / 8) % 2) << "\n";

segments-meet:
  wrong:
    collinear: Takes any two segments on one line for meeting
    x_only: Compares segments on one line only by their x coordinates
  input: 'repeat 4 { x: int(-1000, 1000), y: int(-1000, 1000) }'
  plain: |
    for (int i = 0; i < 4; i++) cout << draws(2, -5, 5) << "\n";
  source: |
    ll x[4], y[4];
    for (int i = 0; i < 4; i++) cin >> x[i] >> y[i];
    auto side = [&](int a, int b, int c) {
      ll cross = (x[b] - x[a]) * (y[c] - y[a]) - (y[b] - y[a]) * (x[c] - x[a]);
      return (cross > 0) - (cross < 0);
    };
    auto overlap = [](ll* v) { return max(min(v[0], v[1]), min(v[2], v[3])) <= min(max(v[0], v[1]), max(v[2], v[3])); };
    bool meet = side(0, 1, 2) * side(0, 1, 3) <= 0 && side(2, 3, 0) * side(2, 3, 1) <= 0;
    #if defined(BUG_x_only)
    meet &= overlap(x);
    #elif !defined(BUG_collinear)
    meet &= overlap(x) && overlap(y);
    #endif
    cout << (meet ? "YES" : "NO") << "\n";

remove-word:
  wrong:
    one_pass: Does not look again at the letters that a removal brings together
    two_passes: Removes the word in only two passes
  input: 's: string(int(1, 1e5), "a-z")'
  plain: |
    cout << word(pick(1, 20), "abc") << "\n";
  source: |
    string s;
    cin >> s;
    #if defined(BUG_one_pass) || defined(BUG_two_passes)
    #if defined(BUG_one_pass)
    int passes = 1;
    #else
    int passes = 2;
    #endif
    while (passes--) {
      string kept;
      for (size_t i = 0; i < s.size(); i++) {
        if (s.compare(i, 3, "abc") == 0) i += 2; else kept += s[i];
      }
      s = kept;
    }
    cout << s.size() << "\n";
    #else
    string kept;
    for (char c : s) {
      if ((kept += c).ends_with("abc")) kept.resize(kept.size() - 3);
    }
    cout << kept.size() << "\n";
    #endif

permutation-order:
  wrong:
    longest_cycle: Takes the longest cycle for the order
    distinct_product: Multiplies the different cycle lengths
  input: 't: int(1, 20); repeat t { n: int(1, 30); p: perm(n) }'
  plain: |
    int t = pick(1, 3);
    cout << t << "\n";
    while (t--) {
      vector<int> p(pick(1, 8));
      iota(p.begin(), p.end(), 1);
      shuffle(p.begin(), p.end(), rng);
      cout << p.size() << "\n";
      for (int x : p) cout << x << " ";
      cout << "\n";
    }
  source: |
    int t, n;
    for (cin >> t; t-- && cin >> n;) {
      vector<int> p(n + 1);
      for (int i = 1; i <= n; i++) cin >> p[i];
      set<ll> lengths;
      for (int i = 1, length; i <= n; i++) {
        length = 1;
        for (int at = p[i]; at != i; at = p[at]) length++;
        lengths.insert(length);
      }
      ll order = 1;
      for (ll length : lengths) {
    #if defined(BUG_longest_cycle)
        order = length;
    #elif defined(BUG_distinct_product)
        order *= length;
    #else
        order = lcm(order, length);
    #endif
      }
      cout << order << "\n";
    }
