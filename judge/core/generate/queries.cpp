// The shapes for numbers that come in pairs: the two ends of a query, and the coordinates of a point.

#include <bit>

#include "judge/core/generate/number_shapes.h"
#include "judge/core/input/number_theory.h"

namespace judge::input {
namespace {

using Draw = const NumberDraw&;
// The first number of a query when its second number is being drawn, and empty when the first is being drawn.
using First = const std::optional<int64_t>&;
using Point = std::pair<Int128, Int128>;

// Returns the number that is `inward` above the lower bound for the first end of a range, or `inward` below
// the upper bound for the second end.
Int128 inward_from_bound(const NumberDraw& draw, First first, Int128 inward) {
  return first ? draw.bounds.high - inward : draw.bounds.low + inward;
}

// Draws an offset of up to about 2% of the range.
Int128 small_offset(const NumberDraw& draw) { return draw.random.up_to(draw.bounds.span() / 50 + 1); }

// Draws ranges whose ends jump far from one query to the next. That is the worst case for a solution that
// moves two pointers through the queries in their given order.
Int128 zigzag_query(const NumberDraw& draw, First first) {
  if (first)
    return draw.position % 2 == 0 ? draw.bounds.high - small_offset(draw) : *first + small_offset(draw);
  return draw.position % 4 < 3 ? draw.bounds.low + small_offset(draw) : draw.bounds.high - small_offset(draw);
}

// Draws ranges whose start and length are within 1 of multiples of a power of two. Those are the block
// boundaries of a segment tree, a sparse table or a bitset.
Int128 at_seams(const NumberDraw& draw, First first) {
  const uint64_t step = std::bit_floor(draw.bounds.span() | 1U) >> draw.random.up_to(6);
  const Int128 start = first ? Int128{*first} + step : draw.uniform() / std::max<uint64_t>(1, step) * step;
  return start + draw.random.within({-1, 1});
}

Int128 middle_of(const NumberDraw& draw) { return draw.at(1, 2); }

// Draws a point on the largest circle that fits the bounds, so that very many points are on the convex hull.
// One coordinate is within radius / sqrt(2) of the centre, which covers two opposite quarters of the circle.
// Swapping the coordinates covers the other two.
Point on_circle(const NumberDraw& draw) {
  const Int128 radius = draw.bounds.span() / 2;
  const Int128 across = draw.uniform() - middle_of(draw);
  const Int128 along = square_root(std::max<Int128>(0, radius * radius - across * across / 2));
  const Int128 side = middle_of(draw) + (draw.random.one_in(2) ? along : -along);
  const Int128 other = middle_of(draw) + square_root(across * across / 2) * (across < 0 ? -1 : 1);
  return draw.random.one_in(2) ? Point{side, other} : Point{other, side};
}

// Draws a point on one line for the whole series: either diagonal, or the vertical or horizontal through the
// centre.
Point on_line(const NumberDraw& draw) {
  const Int128 along = draw.uniform();
  return pick_by_salt<Point>(draw.salt, {{along, along},
                                         {along, Int128{draw.bounds.low} + draw.bounds.high - along},
                                         {middle_of(draw), along},
                                         {along, middle_of(draw)}});
}

// Draws a point by rounding onto a line whose slope, between 1/2 and 1, is no simple fraction. Any three such
// points form a long triangle of tiny area, which tests the precision of orientation checks.
Point near_line(const NumberDraw& draw) {
  // The slope is in fixed point, with 60 fraction bits.
  const Int128 slope = (uint64_t{1} << 59U) + draw.salt % (uint64_t{1} << 59U);
  const Int128 along = draw.uniform() - middle_of(draw);
  return {middle_of(draw) + along, middle_of(draw) + (along * slope >> 60U)};
}

// Draws one of nine points of a lattice spanned by two long vectors whose cross product is 1 or -1. A double
// rounds such a cross product to zero, and so takes the points for collinear.
Point in_slivers(const NumberDraw& draw) {
  Random series_random(draw.salt);
  Point shorter{1, 0};
  Point longer{1, 1};
  // Like the convergents of a continued fraction, consecutive vectors keep a cross product of 1 or -1.
  while (longer.first <= draw.bounds.span() / 4) {
    const Int128 times = series_random.within({1, 2});
    const Point next{longer.first * times + shorter.first, longer.second * times + shorter.second};
    shorter = longer;
    longer = next;
  }
  const Int128 a = draw.random.within({-1, 1});
  const Int128 b = draw.random.within({-1, 1});
  // Subtracting a multiple of `shorter` keeps the cross product, and makes the second vector short enough to
  // fit.
  const Int128 quotient = longer.first / shorter.first;
  return {middle_of(draw) + a * shorter.first + b * (longer.first - quotient * shorter.first),
          middle_of(draw) + a * shorter.second + b * (longer.second - quotient * shorter.second)};
}

// Draws a point on the parabola y = x^2, so that every distinct point is a vertex of the convex hull.
Point on_parabola(const NumberDraw& draw) {
  const auto max_x = static_cast<int64_t>(square_root(draw.bounds.span()));
  const Int128 x = draw.random.within({-max_x, max_x});
  return {middle_of(draw) + x, draw.bounds.low + x * x};
}

// Returns the next point of a square grid that spans the bounds, which has many collinear points and equal
// distances.
Point in_lattice(const NumberDraw& draw) {
  const Int128 side = square_root(draw.count) + 1;
  return {draw.at(draw.position / side, side - 1), draw.at(draw.position % side, side - 1)};
}

// Draws a point close to one of a few centres. The salt determines the centres, so the whole series shares
// them.
Point in_cluster(const NumberDraw& draw) {
  Random centre(combine(draw.salt, draw.random.up_to(pick_by_salt<uint64_t>(draw.salt, {1, 2, 3, 30}))));
  const auto near = [&] { return Int128{centre.within(draw.bounds)} + draw.random.within({-20, 20}); };
  return {near(), near()};
}

}  // namespace

const ShapeMenu<QueryShape>& query_shapes() {
  static const ShapeMenu<QueryShape> menu{
      "queries",
      // The ends are uniformly random, except that the middle query of a long series covers the whole range.
      {{"uniform",
        [](Draw draw, First first) {
          return draw.position == draw.count / 2 && draw.count > 8 ? inward_from_bound(draw, first, 0)
                                                                   : draw.uniform();
        }},
       {"numbers", nullptr},
       {"whole", [](Draw draw, First first) { return inward_from_bound(draw, first, 0); }},
       // Each range covers nearly everything.
       {"wide", [](Draw draw, First first) { return inward_from_bound(draw, first, small_offset(draw)); }},
       // Each range lies inside the previous range.
       {"nested",
        [](Draw draw, First first) {
          return inward_from_bound(draw, first,
                                   draw.at(draw.position, Int128{2} * draw.count) - draw.bounds.low);
        }},
       // Each range is at most 3, 10 or 40 long.
       {"short",
        [](Draw draw, First first) {
          return first ? Int128{*first} + draw.random.up_to(pick_by_salt<uint64_t>(draw.salt, {3, 10, 40}))
                       : draw.uniform();
        }},
       // Both ends are equal.
       {"single", [](Draw draw, First first) { return first ? *first : draw.uniform(); }},
       // The start moves steadily through the first half of the range, and the end is halfway from there to
       // the top.
       {"sliding",
        [](Draw draw, First first) {
          return first ? (Int128{*first} + draw.bounds.high) / 2
                       : draw.at(draw.position, Int128{2} * draw.count);
        }},
       {"prefixes", [](Draw draw, First first) { return first ? draw.uniform() : draw.bounds.low; }},
       {"suffixes", [](Draw draw, First first) { return first ? draw.bounds.high : draw.uniform(); }},
       // Both ends are near the upper bound, which is the worst case for a scan from the start.
       {"late", [](Draw draw, First /*first*/) { return draw.bounds.high - small_offset(draw); }},
       // The pairs are (1, 2), (2, 3), and so on. As unions or edges, they build one long chain.
       {"ascending",
        [](Draw draw, First first) {
          return first ? Int128{*first} + 1
                       : draw.bounds.low + draw.position % (Int128{draw.bounds.span()} + 1);
        }},
       // The pairs are (n, n - 1), (n - 1, n - 2), and so on.
       {"descending",
        [](Draw draw, First first) {
          return first ? Int128{*first} - 1
                       : draw.bounds.high - draw.position % (Int128{draw.bounds.span()} + 1);
        }},
       // Each end takes one of three values, so the same few queries recur.
       {"repeated",
        [](Draw draw, First first) {
          return Int128{
              Random(combine(draw.salt, draw.random.up_to(2) + (first ? 3 : 0))).within(draw.bounds)};
        }},
       {"zigzag", zigzag_query},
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
       // Every point lies on the x axis or the y axis, which tests the special cases of sorting by angle.
       {"axes", [](Draw draw) {
          return draw.random.one_in(2) ? Point{0, draw.uniform()} : Point{draw.uniform(), 0};
        }}}};
  return menu;
}

}  // namespace judge::input
