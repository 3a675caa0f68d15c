// The options for numbers that go in pairs: the ends of a query, and the coordinates of a point.

#include <bit>

#include "judge/core/generate/number_shapes.h"
#include "judge/core/input/number_theory.h"

namespace judge::input {
namespace {

using Draw = const NumberDraw&;
using First = std::optional<int64_t>;
using Point = std::pair<Int128, Int128>;

Int128 from_own_end(const NumberDraw& draw, First first, Int128 inward) {
  return first ? draw.bounds.high - inward : draw.bounds.low + inward;
}

Int128 little(const NumberDraw& draw) { return draw.random.up_to(draw.bounds.span() / 50 + 1); }

// Far apart by turns, which is the worst for whatever moves from one query to the next.
Int128 zigzagging(const NumberDraw& draw, First first) {
  if (first) return draw.position % 2 == 0 ? draw.bounds.high - little(draw) : *first + little(draw);
  return draw.position % 4 < 3 ? draw.bounds.low + little(draw) : draw.bounds.high - little(draw);
}

// At the seams of a segment tree, a sparse table or a word of bits.
Int128 at_seams(const NumberDraw& draw, First first) {
  const uint64_t step = std::bit_floor(draw.bounds.span() | 1U) >> draw.random.up_to(6);
  const Int128 start = first ? Int128{*first} + step : draw.any() / std::max<uint64_t>(1, step) * step;
  return start + draw.random.within({-1, 1});
}

Int128 middle_of(const NumberDraw& draw) { return draw.at(1, 2); }

Point on_circle(const NumberDraw& draw) {
  const Int128 radius = draw.bounds.span() / 2;
  const Int128 across = draw.any() - middle_of(draw);
  const Int128 along = square_root(std::max<Int128>(0, radius * radius - across * across / 2));
  const Int128 side = middle_of(draw) + (draw.random.one_in(2) ? along : -along);
  const Int128 other = middle_of(draw) + square_root(across * across / 2) * (across < 0 ? -1 : 1);
  return draw.random.one_in(2) ? Point{side, other} : Point{other, side};
}

Point on_line(const NumberDraw& draw) {
  const Int128 along = draw.any();
  return pick_by_salt<Point>(draw.salt, {{along, along},
                                         {along, Int128{draw.bounds.low} + draw.bounds.high - along},
                                         {middle_of(draw), along},
                                         {along, middle_of(draw)}});
}

// Rounding to a slope of no simple ratio leaves long triangles of tiny area.
Point near_line(const NumberDraw& draw) {
  const Int128 slope = (uint64_t{1} << 59U) + draw.salt % (uint64_t{1} << 59U);
  const Int128 along = draw.any() - middle_of(draw);
  return {middle_of(draw) + along, middle_of(draw) + (along * slope >> 60U)};
}

// A lattice of two long vectors whose cross product is one, which doubles take for zero.
Point in_slivers(const NumberDraw& draw) {
  Random fixed(draw.salt);
  Point shorter{1, 0};
  Point longer{1, 1};
  for (Point next = longer; next.first <= draw.bounds.span() / 4; shorter = std::exchange(longer, next)) {
    const Int128 times = fixed.within({1, 2});
    next = {longer.first * times + shorter.first, longer.second * times + shorter.second};
  }
  const Int128 a = draw.random.within({-1, 1});
  const Int128 b = draw.random.within({-1, 1});
  const Int128 whole = longer.first / shorter.first;
  return {middle_of(draw) + a * shorter.first + b * (longer.first - whole * shorter.first),
          middle_of(draw) + a * shorter.second + b * (longer.second - whole * shorter.second)};
}

Point on_parabola(const NumberDraw& draw) {
  const auto reach = static_cast<int64_t>(square_root(draw.bounds.span()));
  const Int128 x = draw.random.within({-reach, reach});
  return {middle_of(draw) + x, draw.bounds.low + x * x};
}

Point in_lattice(const NumberDraw& draw) {
  const Int128 side = square_root(draw.count) + 1;
  return {draw.at(draw.position / side, side - 1), draw.at(draw.position % side, side - 1)};
}

Point in_cluster(const NumberDraw& draw) {
  Random centre(combine(draw.salt, draw.random.up_to(pick_by_salt<uint64_t>(draw.salt, {1, 2, 3, 30}))));
  const auto near = [&] { return Int128{centre.within(draw.bounds)} + draw.random.within({-20, 20}); };
  return {near(), near()};
}

}  // namespace

const ShapeMenu<QueryShape>& query_shapes() {
  static const ShapeMenu<QueryShape> menu{
      "queries",
      {{"uniform",
        [](Draw draw, First first) {
          return draw.position == draw.count / 2 && draw.count > 8 ? from_own_end(draw, first, 0)
                                                                   : draw.any();
        }},
       {"numbers", nullptr},
       {"whole", [](Draw draw, First first) { return from_own_end(draw, first, 0); }},
       {"wide", [](Draw draw, First first) { return from_own_end(draw, first, little(draw)); }},
       {"nested",
        [](Draw draw, First first) {
          return from_own_end(draw, first, draw.at(draw.position, Int128{2} * draw.count) - draw.bounds.low);
        }},
       {"short",
        [](Draw draw, First first) {
          return first ? Int128{*first} + draw.random.up_to(pick_by_salt<uint64_t>(draw.salt, {3, 10, 40}))
                       : draw.any();
        }},
       {"single", [](Draw draw, First first) { return first ? *first : draw.any(); }},
       {"sliding",
        [](Draw draw, First first) {
          return first ? (Int128{*first} + draw.bounds.high) / 2
                       : draw.at(draw.position, Int128{2} * draw.count);
        }},
       {"prefixes", [](Draw draw, First first) { return first ? draw.any() : draw.bounds.low; }},
       {"suffixes", [](Draw draw, First first) { return first ? draw.bounds.high : draw.any(); }},
       {"late", [](Draw draw, First /*first*/) { return draw.bounds.high - little(draw); }},
       {"ascending",
        [](Draw draw, First first) {
          return first ? Int128{*first} + 1
                       : draw.bounds.low + draw.position % (Int128{draw.bounds.span()} + 1);
        }},
       {"descending",
        [](Draw draw, First first) {
          return first ? Int128{*first} - 1
                       : draw.bounds.high - draw.position % (Int128{draw.bounds.span()} + 1);
        }},
       {"repeated",
        [](Draw draw, First first) {
          return Int128{
              Random(combine(draw.salt, draw.random.up_to(2) + (first ? 3 : 0))).within(draw.bounds)};
        }},
       {"zigzag", zigzagging},
       {"seams", at_seams}}};
  return menu;
}

const ShapeMenu<PointShape>& point_shapes() {
  static const ShapeMenu<PointShape> menu{
      "points",
      {{"numbers", nullptr},
       {"circle", on_circle},
       {"line", on_line},
       {"near-line", near_line},
       {"slivers", in_slivers},
       {"parabola", on_parabola},
       {"lattice", in_lattice},
       {"clusters", in_cluster},
       {"axes", [](Draw draw) {
          return draw.random.one_in(2) ? Point{0, draw.any()} : Point{draw.any(), 0};
        }}}};
  return menu;
}

}  // namespace judge::input
