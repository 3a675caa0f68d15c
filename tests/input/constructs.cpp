#include "tests/input/constructs.h"

#include "judge/core/generate/second_generation.h"
#include "judge/core/input/parsers.h"
#include "judge/core/support/text.h"

namespace judge::test {

std::vector<std::string> constructs(int size) {
  // NOLINTBEGIN(bugprone-suspicious-missing-comma)
  std::vector<std::string> all{
      "n: int(1, $); a: list(n, int(2, 10^9), where=prime(it))",
      "n: int(1, $); a: list(n, int(2, 10^9), distinct, sorted, where=prime(it))",
      "n: int(1, $); repeat n { a: int(1, 10^9), b: int(1, 10^9); require gcd(a, b) == 1 }",
      "n: int(1, $); repeat n { a: int(1, 10^9), k: int(1, a); require a % k == 0 }",
      "n: int(1, $); repeat n { a: int(1, 10^12); require sqrt(a)^2 == a }",
      "n: int(1, $); repeat n { p: int(2, 10^9), x: int(1, p - 1); require prime(p) }",
      "n: int(2, $); a: list(n, int(1, 10^9)); require gcd(a) == 1",
      "n: int(1, $); a: list(n, int(0, 2^64 - 1))",
      "n: int(1, $); a: list(n, real(-2, 20, 0..2))",
      "n: int(1, $); repeat n { x: real(0, 1, 1..3), y: real(x, 1000, 0..3) }",
      R"~(n: int(1, $); repeat n { token(real(-1, 1, 0..2), ",", real(0, 9, 1..2), "%") })~",
      R"~(n: int(1, $); perm(n); grid(n, 3, ".#"))~",
      "n: int(1, $); a: list(n, int(-10^30, 10^30), distinct, sorted)",
      "n: int(1, $); a: list(n, choice(-1, 1..n))",
      "n: int(1, $); a: list(n, choice(-n..-1, 1..n), distinct)",
      "n: int(1, $); p: list(n, choice(-1, 1..i - 1), index=i)",
      "n: int(1, $); repeat n, distinct: [x] { x: choice(-n..-1, 1..n) }",
      R"~(n: int(1, $); repeat n { t: token(int(0, 23, width=2), ":", int(0, 59, width=2)) })~",
      R"~(n: int(1, $); a: list(n, token(char("A-Z"), int(1, 10^6)), distinct))~",
      R"~(n: int(1, $); repeat n, where: t > prev(t) { t: token(int(1000, 9999), "-", int(1, 12, )~"
      R"~(width=2), "-", int(1, 28, width=2)) })~",
      R"~(n: int(2, $); s: string(n, "()[]", balanced))~",
      R"~(n: int(1, $); s: string(n, "RGB", where=it != prev(it)))~",
      R"~(n: int(1, $); s: string(n, "01", where=it == "0" or prev(it) == "0"))~",
      "n: int(2, $); f: list(n, int(1, n), index=i, where=it != i)",
      "n: int(2, $); p: shuffle(1..n, index=i, where=it != i)",
      "n: int(4, $); p: shuffle(1..n, where=abs(it - prev(it)) > 1)",
      "n: int(1, $); a: list(n, int(1, 10^9), where=it > prev(it))",
      "n: int(1, $); a: list(n, int(1, n), where=it < prev(it))",
      "n: int(1, $); a: list(n, int(0, 10^9), where=abs(it - prev(it)) <= 1)",
      "n: int(1, $); a: list(n, int(1, 10^9), where=it % 2 == 1)",
      "n: int(1, $); a: list(n, int(-10^9, 10^9), where=it != 0)",
      "n: int(1, $); a: list(n, int(1, 10^9), sorted, where=it - prev(it) >= 2)",
      R"~(n: int(1, $); a: list(n, string(int(1, 8), "a-z"), where=it != prev(it)))~",
      "n: int(1, $); repeat n, where: l > prev(r) { l: int(1, 10^9), r: int(l, 10^9) }",
      "n: int(1, $); repeat n, where: l >= prev(r) { l: int(0, 10^6), r: int(l + 1, 10^6) }",
      "n: int(1, $); repeat n, where: t > prev(t) { t: int(1, 10^9), x: int(1, 100) }",
      "n: int(1, $); repeat n, where: x == prev(x) or y == prev(y) { x: int(1, 10^9), y: int(1, "
      "10^9) }",
      "n: int(1, $); repeat n, where: abs(x - prev(x)) + abs(y - prev(y)) == 1 { x: int(1, 1000), "
      "y: int(1, 1000) }",
      "n: int(1, $); repeat n, where: x != other(x) and y != other(y) { x: int(1, n), y: int(1, n) "
      "}",
      "n: int(3, $); repeat n, layout: convex_polygon(x, y, counterclockwise) { x: int(-10^9, "
      "10^9), y: int(-10^9, 10^9) }",
      "n: int(3, $); repeat n, layout: convex_polygon(x, y, collinear) { x: int(0, 10^5), y: int(0, "
      "10^5) }",
      "n: int(3, $); repeat n, layout: simple_polygon(x, y) { x: int(-10^9, 10^9), y: int(-10^9, "
      "10^9) }",
      "n: int(1, $); repeat n, layout: no_three_collinear(x, y) { x: int(0, 10^4), y: int(0, 10^4) "
      "}",
      "n: int(1, $); repeat n, layout: disjoint_intervals(l, r) { l: int(1, 10^9), r: int(1, 10^9); "
      "require l < r }",
      "n: int(1, $); repeat n, layout: disjoint_circles(x, y, r, touching) { x: int(-10^6, 10^6), "
      "y: int(-10^6, 10^6), r: int(1, 10^6) }",
      "n: int(1, $); repeat n, layout: disjoint_rectangles(a, b, c, d) { a: int(0, 10^9), c: int(a "
      "+ 1, 10^9), b: int(0, 10^9), d: int(b + 1, 10^9) }",
      R"~(q: int(1, $); let size = 0; repeat q { one_of { op: const("push"); let size = size + 1 } { )~"
      R"~(op: const("pop"); require size > 0; let size = size - 1 } })~",
      R"~(q: int(1, $); let s = bag(); repeat q { one_of { op: const("+"), x: int(1, 10^9); require )~"
      R"~(not has(s, x); let s = add(s, x) } { op: const("-"), x: int(1, 10^9); require has(s, x); let )~"
      R"~(s = remove(s, x) } { op: const("?"), k: int(1, len(s)) } })~",
      "q: int(1, $); let s = bag(); repeat q { one_of { op: const(1), x: int(1, 10^9); let s = "
      "add(s, x) } { op: const(2), x: int(min(s), max(s)) } }",
      "n: int(2, $), q: int(1, $); let s = bag(); repeat q { one_of { op: const(1), u: int(1, n - "
      "1), v: int(u + 1, n); require not has(s, u, v); let s = add(s, u, v) } { op: const(2), u: "
      "int(1, n), v: int(1, n); require has(s, u, v); let s = remove(s, u, v) } }",
      R"~(q: int(1, $); let s = bag(); repeat q { one_of { op: const("add"), w: string(int(1, 8), )~"
      R"~("a-z"); let s = add(s, w) } { op: const("del"), w: string(int(1, 8), "a-z"); require has(s, )~"
      "w); let s = remove(s, w) } }",
      "n: int(1, $); a: list(n, int(1, 10^9)); let s = bag(a); repeat n { x: int(1, 10^9); require "
      "has(s, x); let s = remove(s, x) }",
      "n: int(1, $); a: list(n, int(1, 10^9)); b: list(n, int(1, 10^9), like=a, changes=2)",
      "n: int(1, $), k: int(0, 3); a: perm(n); b: list(n, int(1, n), like=a, shuffled, changes=k)",
      R"~(n: int(1, $), m: int(1, n); s: string(n, "a-z"); t: string(m, "a-z", like=s, changes=n - m))~",
      R"~(n: int(1, $); s: string(n, "ab"); repeat 3 { string(int(1, 999), "ab", like=s, changes=1) })~",
      "n: int(1, $); repeat n { a: list(int(0, 9), int(1, 9)), const(0) }",
      R"~(n: int(1, $); repeat n { x: int(1, 9), name: line(int(1, 9), "ab"), age: int(0, 99), char("xy") })~",
      "n: int(2, $), m: int(1, $); g: graph(n, m); s: int(1, n), t: int(1, n); require s != t and path(g, s, "
      "t)",
      "n: int(2, $), m: int(1, $); g: graph(n, m, directed); repeat 9 { u: int(1, n), v: int(1, n); require "
      "path(g, u, v) }",
      "n: int(2, $), m: int(1, $); g: graph(n, m, simple); repeat n { u: int(1, n), v: int(1, n); require "
      "edge(g, u, v) }",
      "n: int(3, $); g: tree(n); u: int(1, n), v: int(1, n); require u != v and not edge(g, u, v)",
      "n: int(2, $), m: int(1, $); g: graph(n, m, simple, directed); require path(g, 1, n)",
      "n: int(2, $), m: int(1, $); g: graph(n, m, connected); require path(g, n, 1)",
      "n: int(2, $), m: int(1, $), s: int(1, n), t: int(1, n); g: graph(n, m); require s != t and path(g, s, "
      "t)",
      "n: int(1, $), m: int(1, $), k: int(0, $); a: list(n, int(1, 10^9)); list(m, int(1, 10^9), like=a, "
      "changes=k)",
      "n: int(2, $); g: tree(n); leaf: int(1, n); require degree(g, leaf) == 1",
      "n: int(1, $); repeat n, layout: disjoint_intervals(x - r, x + r) { x: int(0, 10^6), y: int(0, 9), r: "
      "int(1, 10^6) }",
      "n: int(1, $); repeat n, layout: disjoint_intervals(x - r, x + r, touching) { r: int(1, 10^4), x: "
      "int(r, 10^4 - r) }",
      "n: int(1, $), d: int(1, 9); repeat n, layout: disjoint_intervals(x, x + d, touching) { x: int(1, "
      "10^4) }",
      "n: int(1, $); repeat n, layout: disjoint_intervals(x, x + w - 1) { x: real(0, 1000, 1), w: int(1, 50) "
      "}",
      "n: int(1, $); let m = 2 * n; a: list(m, int(1, 9))",
      "q: int(1, $); let total = 0; repeat q { x: int(-10^9, 10^9); require total + x >= 0; let "
      "total = total + x }",
      "n: int(1, min($, 60)); d: grid(n, n, int(1, 10^9), symmetric, diagonal=0)",
      R"~(n: int(1, min($, 60)); d: grid(n, n, char("01"), symmetric, diagonal="0"))~",
      R"~(h: int(1, min($, 60)), w: int(2, min($, 60)); g: grid(h, w, shuffle("S", "T", )~"
      R"~(fill=char(".#")), wall="#", from="S", to="T"))~",
      R"~(h: int(1, min($, 60)), w: int(1, min($, 60)); g: grid(h, w, char("#.o"), wall="#", )~"
      "connected)",
      "h: int(1, min($, 60)), w: int(1, min($, 60)); g: grid(h, w, int(-1, 100), wall=0)",
      "h: int(1, min($, 60)), w: int(1, min($, 60)); g: grid(h, w, choice(-1, 1..100), wall=-1)",
      "n: int(2, $), m: int(1, $); g: graph(n, m, strong, simple, weight=[int(1, 10^9), int(0, 9)])",
      "n: int(2, $), m: int(1, $); g: graph(n, m, directed, from=1, to=n, no_loops)",
      "n: int(2, $), m: int(1, $), s: int(1, n), t: int(1, n); require s != t; g: graph(n, m, "
      "directed, ordered, simple, from=s, to=t)",
      "n: int(2, $), m: int(1, $); g: graph(n, m, bipartite, simple, connected)",
      "n: int(2, $), m: int(1, $), r: int(1, n); g: graph(n, m, directed, acyclic, to=r)",
      R"~(n: int(1, $); s: string(n, "0-9", index=i, where=i > 1 or it != "0"))~",
      R"~(n: int(1, $); repeat n, where: s > prev(s) { s: string(int(1, 10), "a-z") })~",
      R"~(n: int(1, $); repeat n, where: s != other(s) { s: string(int(1, 10), "a-z") })~",
      "n: int(1, $); repeat n, where: abs(x - prev(x)) * abs(y - prev(y)) == 2 { x: int(1, 100), y: "
      "int(1, 100) }",
      "n: int(1, $); repeat n, where: l > prev(l) and r > prev(r) { l: int(1, 10^9), r: int(l, "
      "10^9) }",
      "n: int(1, $); repeat n, where: a > prev(a) or a == prev(a) and b > prev(b) { a: int(1, n), "
      "b: int(1, n) }",
      "n: int(1, $); repeat n, layout: disjoint_circles(x, y, r) { r: int(1, 10^5), x: int(r, 10^5 "
      "- r), y: int(r, 10^5 - r) }",
      "n: int(1, $); repeat n, layout: disjoint_intervals(l, r, touching), where: l > prev(l) { l: "
      "int(0, 10^9), r: int(l + 1, 10^9) }",
      "n: int(1, $); a: list(n, int(1, 10^9), where=gcd(it, prev(it)) > 1)",
      "n: int(1, $); p: list(n, int(0, n), index=i, where=it <= prev(it) + 1 and it < i)",
      "n: int(1, $); p: shuffle(1..n, index=i, where=it % 2 == i % 2)",
      "q: int(1, $); let size = 0; repeat q { one_of { op: const(1), k: int(1, 10^9); let size = "
      "size + k } { op: const(2), k: int(1, size); let size = size - k } }",
      "n: int(1, $); let s = bag(); repeat n { u: int(1, n), v: int(1, n); require not has(s, "
      "min(u, v), max(u, v)); let s = add(s, min(u, v), max(u, v)) }",
      "n: int(1, $); repeat n { p: int(2, 10^18); require prime(p) }",
      "n: int(1, $); repeat n { a: int(1, 10^18), b: int(1, 10^18); require a * b <= 10^18 and "
      "gcd(a, b) > 1 }",
      R"~(n: int(1, $); repeat n { f: token(int(-99, 99), "/", int(1, 99)); require gcd(f[1], f[2]) == )~"
      "1 }",
      "n: int(1, $); repeat n { a: int(1, 10^100), b: int(1, 10^100); require a >= b }",
      "n: int(1, $); repeat n { a: int(1, 10^100); require a % 7 == 0 }",
      "n: int(1, $); repeat n { u: choice(0, 5..n), v: int(1, n); require u != v }",
      R"~(n: int(1, $); s: string(2 * n, "()", balanced); repeat n { l: int(1, 2 * n), r: int(l, 2 * )~"
      "n) }",
      R"~(n: int(1, min($, 52)); hand: list(n, token(char("2-9TJQKA"), char("CDHS")), distinct))~",
      R"~(n: int(1, $); a: list(n, token(int(0, 99, width=2), int(-9, 9, width=2), "_", real(0, 9, 1), )~"
      R"~(string(int(1, 3), "ab"))))~",
      "n: int(1, min($, 200)); a: list(n, int(1, 10^9), where=abs(it - other(it)) > 5)",
      R"~(n: int(1, $); a: list(n, choice("?", 1..5)))~",
      R"~(n: int(1, $); g: tree(n, ordered, weight=[char("RB"), choice(-1, 1..9)]))~",
      "n: int(1, $); l: int(1, 10^200); r: int(l, 10^200); a: list(n, int(0, 1))"};
  // NOLINTEND(bugprone-suspicious-missing-comma)
  for (std::string& text : all) text = replace_all(text, "$", std::to_string(size));
  return all;
}

std::vector<std::string> graph_flags() {
  std::vector<std::string> all{""};
  for (const char* flag : {", connected", ", simple", ", directed", ", acyclic", ", no_loops", ", ordered",
                           ", bipartite", ", strong", ", from=s", ", to=t"}) {
    for (const std::string& without : std::vector(all)) all.push_back(without + flag);
  }
  std::erase_if(all, [](const std::string& flags) {
    const auto has = [&](const char* flag) { return contains(flags, flag); };
    return (has("strong") && (has("directed") || has("acyclic") || has("ordered") || has("bipartite"))) ||
           (has("bipartite") && has("directed")) ||
           (has("no_loops") && (has("simple") || has("ordered") || has("bipartite")));
  });
  return all;
}

input::Description inline_description(const std::string& text) {
  return compile(input::parse_inline({text}));
}

input::Style with_random_options(input::Random& random) {
  input::Style style{.sizes = input::Style::Sizes::largest, .generation = 2};
  for (const input::ShapeCategory* topic : input::all_shape_categories())
    style.choices.emplace(topic->name, topic->shapes[random.below(topic->shapes.size())]);
  return style;
}

}  // namespace judge::test
