#pragma once

// Solvers that are right unless `bug` is set. Each takes the whole input and returns its answers as one
// number. The tests call them directly, and also have the judge compile them.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <string>
#include <vector>

namespace planted {

using Numbers = std::vector<int64_t>;
using Lists = std::vector<std::vector<size_t>>;

struct In {
  const char* rest;

  int64_t number() { return std::strtoll(rest, const_cast<char**>(&rest), 10); }
  size_t size() { return static_cast<size_t>(number()); }
  Numbers numbers(size_t count) {
    Numbers values(count);
    for (int64_t& value : values) value = number();
    return values;
  }
  std::string word() {
    std::string text;
    while (*rest != 0 && *rest <= ' ') ++rest;
    while (*rest > ' ') text += *rest++;
    return text;
  }
  std::vector<std::string> rows() {
    std::vector<std::string> grid(size());
    number();
    for (std::string& row : grid) row = word();
    return grid;
  }
  Lists edges(size_t n, size_t m, bool both_ways) {
    Lists next(n + 1);
    for (size_t i = 0; i < m; ++i) {
      const size_t from = size();
      const size_t to = size();
      next[from].push_back(to);
      if (both_ways) next[to].push_back(from);
    }
    return next;
  }
};

inline int64_t then(int64_t answers, int64_t answer) { return (answers * 31 + answer + 1) % 1'000'000'007; }

// Distances from `start`, with -1 where it does not reach; and the vertices in the order reached.
inline std::vector<size_t> spread(const Lists& next, size_t start, Numbers& depth) {
  std::vector<size_t> order{start};
  depth[start] = 0;
  for (size_t i = 0; i < order.size(); ++i) {
    for (const size_t to : next[order[i]]) {
      if (depth[to] >= 0) continue;
      depth[to] = depth[order[i]] + 1;
      order.push_back(to);
    }
  }
  return order;
}

inline void flood(std::vector<std::string>& grid, size_t row, size_t column, size_t directions) {
  if (row >= grid.size() || column >= grid[row].size() || grid[row][column] == '#') return;
  grid[row][column] = '#';
  const Numbers down{1, 0, 0, -1, 1, 1, -1, -1};
  const Numbers right{0, 1, -1, 0, 1, -1, 1, -1};
  for (size_t d = 0; d < directions; ++d)
    flood(grid, row + static_cast<size_t>(down[d]), column + static_cast<size_t>(right[d]), directions);
}

inline int64_t best_run_may_be_empty(In in, bool bug) {
  int64_t best = bug ? 0 : INT64_MIN;
  int64_t here = 0;
  for (const int64_t x : in.numbers(in.size())) best = std::max(best, here = std::max(here + x, x));
  return best;
}

inline int64_t sum_in_an_int(In in, bool bug) {
  const Numbers a = in.numbers(in.size());
  const int64_t total = std::accumulate(a.begin(), a.end(), int64_t{0});
  return bug ? static_cast<int32_t>(total) : total;
}

inline int64_t second_largest_with_ties(In in, bool bug) {
  Numbers a = in.numbers(in.size());
  std::sort(a.rbegin(), a.rend());
  if (!bug) a.erase(std::unique(a.begin(), a.end()), a.end());
  return a.size() > 1 ? a[1] : -1;
}

inline int64_t increasing_run_with_upper_bound(In in, bool bug) {
  Numbers tails;
  for (const int64_t x : in.numbers(in.size())) {
    const auto at = std::lower_bound(tails.begin(), tails.end(), bug ? x + 1 : x);
    at == tails.end() ? tails.push_back(x) : void(*at = x);
  }
  return std::ssize(tails);
}

inline int64_t greedy_change(In in, bool bug) {
  const size_t n = in.size();
  int64_t amount = in.number();
  Numbers coins = in.numbers(n);
  coins.push_back(1);
  std::sort(coins.rbegin(), coins.rend());
  Numbers fewest(static_cast<size_t>(amount) + 1, INT32_MAX);
  fewest[0] = 0;
  int64_t greedy = 0;
  for (const int64_t coin : coins) {
    greedy += amount / coin;
    amount %= coin;
    for (auto sum = static_cast<size_t>(coin); sum < fewest.size(); ++sum)
      fewest[sum] = std::min(fewest[sum], fewest[sum - static_cast<size_t>(coin)] + 1);
  }
  return bug ? greedy : fewest.back();
}

inline int64_t pairs_counted_in_an_int(In in, bool bug) {
  const Numbers a = in.numbers(in.size());
  const int64_t ones = std::count(a.begin(), a.end(), 1);
  return (bug ? static_cast<int32_t>(ones * (ones - 1)) : ones * (ones - 1)) / 2;
}

inline int64_t swaps_as_half_the_misplaced(In in, bool bug) {
  Numbers p = in.numbers(in.size());
  int64_t misplaced = 0;
  int64_t swaps = 0;
  for (size_t i = 0; i < p.size(); ++i) misplaced += static_cast<size_t>(p[i]) != i + 1 ? 1 : 0;
  for (size_t i = 0; i < p.size(); ++i) {
    for (; static_cast<size_t>(p[i]) != i + 1; ++swaps) std::swap(p[i], p[static_cast<size_t>(p[i] - 1)]);
  }
  return bug ? (misplaced + 1) / 2 : swaps;
}

inline int64_t brackets_only_counted(In in, bool bug) {
  int64_t open = 0;
  for (const char c : in.word()) {
    if ((open += c == '(' ? 1 : -1) < 0 && !bug) return 0;
  }
  return open == 0 ? 1 : 0;
}

inline int64_t only_odd_palindromes(In in, bool bug) {
  const std::string s = in.word();
  size_t best = 0;
  for (size_t centre = 0; centre < 2 * s.size(); centre += bug ? 2 : 1) {
    for (size_t l = centre / 2, r = (centre + 1) / 2; l < s.size() && r < s.size() && s[l] == s[r]; --l, ++r)
      best = std::max(best, r - l + 1);
  }
  return static_cast<int64_t>(best);
}

inline int64_t search_without_falling_back(In in, bool bug) {
  const std::string text = in.word();
  const std::string pattern = in.word();
  if (!bug) return text.find(pattern) != std::string::npos ? 1 : 0;
  size_t matched = 0;
  for (const char c : text) {
    matched = c == pattern[matched] ? matched + 1 : c == pattern[0] ? 1 : 0;
    if (matched == pattern.size()) return 1;
  }
  return 0;
}

inline int64_t last_run_forgotten(In in, bool bug) {
  const std::string s = in.word();
  int64_t best = 1;
  int64_t run = 1;
  for (size_t i = 1; i < s.size() + (bug ? 0 : 1); ++i) {
    if (s[i] != s[i - 1]) best = std::max(best, run);
    run = s[i] == s[i - 1] ? run + 1 : 1;
  }
  return best;
}

inline int64_t islands_joined_at_corners(In in, bool bug) {
  std::vector<std::string> grid = in.rows();
  int64_t islands = 0;
  for (size_t row = 0; row < grid.size(); ++row) {
    for (size_t column = 0; (column = grid[row].find('.')) != std::string::npos; ++islands)
      flood(grid, row, column, bug ? 8 : 4);
  }
  return islands;
}

inline int64_t maze_never_goes_up(In in, bool bug) {
  std::vector<std::string> grid = in.rows();
  for (size_t row = 0; row < grid.size(); ++row) flood(grid, row, grid[row].find('S'), bug ? 3 : 4);
  return std::count_if(grid.begin(), grid.end(),
                       [](const std::string& row) { return row.find('T') != std::string::npos; });
}

inline int64_t greedy_grid_path(In in, bool bug) {
  const size_t h = in.size();
  const size_t w = in.size();
  Numbers cost = in.numbers(h * w);
  int64_t greedy = cost[0];
  for (size_t at = 0; at + 1 < h * w; greedy += cost[at])
    at += at + w >= h * w || ((at + 1) % w != 0 && cost[at + 1] <= cost[at + w]) ? 1 : w;
  for (size_t at = 1; at < h * w; ++at)
    cost[at] += std::min(at % w != 0 ? cost[at - 1] : INT64_MAX, at >= w ? cost[at - w] : INT64_MAX);
  return bug ? greedy : cost.back();
}

inline int64_t diameter_as_height(In in, bool bug) {
  const size_t n = in.size();
  const Lists next = in.edges(n, n - 1, true);
  Numbers first(n + 1, -1);
  Numbers second(n + 1, -1);
  const size_t far = spread(next, 1, first).back();
  return bug ? first[far] : second[spread(next, far, second).back()];
}

inline int64_t independent_set_by_colouring(In in, bool bug) {
  const size_t n = in.size();
  const Lists next = in.edges(n, n - 1, true);
  Numbers depth(n + 1, -1);
  Numbers taken(n + 1);
  std::vector<size_t> order = spread(next, 1, depth);
  std::reverse(order.begin(), order.end());
  for (const size_t v : order) {
    taken[v] =
        std::none_of(next[v].begin(), next[v].end(), [&](size_t to) { return taken[to] != 0; }) ? 1 : 0;
  }
  const int64_t even = std::count_if(depth.begin() + 1, depth.end(), [](int64_t d) { return d % 2 == 0; });
  return bug ? std::max(even, static_cast<int64_t>(n) - even)
             : std::accumulate(taken.begin(), taken.end(), int64_t{0});
}

inline int64_t diameter_from_two_deepest(In in, bool bug) {
  const size_t n = in.size();
  const Numbers parents = in.numbers(n - 1);
  Numbers depth(n + 1);
  Numbers height(n + 1);
  int64_t diameter = 0;
  for (size_t v = 2; v <= n; ++v) depth[v] = depth[static_cast<size_t>(parents[v - 2])] + 1;
  for (size_t v = n; v >= 2; --v) {
    int64_t& above = height[static_cast<size_t>(parents[v - 2])];
    diameter = std::max(diameter, above + height[v] + 1);
    above = std::max(above, height[v] + 1);
  }
  std::sort(depth.rbegin(), depth.rend());
  return bug ? depth[0] + depth[1] : diameter;
}

inline int64_t bipartite_in_first_component(In in, bool bug) {
  const size_t n = in.size();
  const Lists next = in.edges(n, in.size(), true);
  Numbers depth(n + 1, -1);
  for (size_t start = 1; start <= (bug ? 1 : n); ++start) {
    if (depth[start] >= 0) continue;
    for (const size_t v : spread(next, start, depth)) {
      if (std::any_of(next[v].begin(), next[v].end(), [&](size_t to) { return depth[to] == depth[v]; }))
        return 0;
    }
  }
  return 1;
}

inline int64_t edges_relaxed_only_once(In in, bool bug) {
  const size_t n = in.size();
  const Numbers edges = in.numbers(3 * in.size());
  Numbers distance(n + 1, INT32_MAX);
  distance[1] = 0;
  for (size_t round = 0; round < (bug ? 1 : n); ++round) {
    for (size_t i = 0; i < edges.size(); i += 3) {
      int64_t& to = distance[static_cast<size_t>(edges[i + 1])];
      to = std::min(to, distance[static_cast<size_t>(edges[i])] + edges[i + 2]);
    }
  }
  return distance[n];
}

inline int64_t any_visited_vertex_is_a_cycle(In in, bool bug) {
  const size_t n = in.size();
  const Lists next = in.edges(n, in.size(), false);
  std::string state(n + 1, 'n');
  const auto has_cycle = [&](const auto& self, size_t v) -> bool {
    state[v] = 'o';
    for (const size_t to : next[v]) {
      if (state[to] == 'n' ? self(self, to) : bug || state[to] == 'o') return true;
    }
    state[v] = 'd';
    return false;
  };
  for (size_t v = 1; v <= n; ++v) {
    if (state[v] == 'n' && has_cycle(has_cycle, v)) return 1;
  }
  return 0;
}

inline int64_t sparse_table_with_one_block(In in, bool bug) {
  const size_t n = in.size();
  size_t queries = in.size();
  const Numbers a = in.numbers(n);
  int64_t answers = 0;
  for (; queries > 0; --queries) {
    const int64_t l = in.number() - 1;
    int64_t length = in.number() - l;
    while (bug && (length & (length - 1)) != 0) length &= length - 1;
    answers = then(answers, *std::min_element(a.begin() + l, a.begin() + l + length));
  }
  return answers;
}

inline int64_t union_of_members_not_roots(In in, bool bug) {
  std::vector<size_t> parent(in.size() + 1);
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](size_t v) {
    while (parent[v] != v) v = parent[v];
    return v;
  };
  int64_t answers = 0;
  for (size_t queries = in.size(); queries > 0; --queries) {
    const bool asks = in.word() == "?";
    const size_t a = in.size();
    const size_t b = in.size();
    if (asks) answers = then(answers, root(a) == root(b) ? 1 : 0);
    if (!asks && root(a) != root(b)) parent[bug ? a : root(a)] = root(b);
  }
  return answers;
}

inline int64_t state_kept_between_cases(In in, bool bug) {
  Numbers seen_in(1001);
  int64_t answers = 0;
  for (int64_t test = in.number(); test > 0; --test) {
    int64_t distinct = 0;
    for (const int64_t x : in.numbers(in.size())) {
      int64_t& seen = seen_in[static_cast<size_t>(x)];
      distinct += (bug ? seen == 0 : seen != test) ? 1 : 0;
      seen = test;
    }
    answers = then(answers, distinct);
  }
  return answers;
}

inline int64_t rest_of_a_case_left_unread(In in, bool bug) {
  int64_t answers = 0;
  for (int64_t test = in.number(); test > 0; --test) {
    bool found = false;
    for (int64_t left = in.number(); left > 0 && !(bug && found); --left) found = in.number() == 1 || found;
    answers = then(answers, found ? 1 : 0);
  }
  return answers;
}

// The body of a main function.
inline int serve(int64_t (*solve)(In, bool), bool bug) {
  std::string text;
  for (int c = 0; (c = getchar_unlocked()) != EOF;) text += static_cast<char>(c);
  return std::puts(std::to_string(solve({text.c_str()}, bug)).c_str()) < 0 ? 1 : 0;
}

}  // namespace planted
