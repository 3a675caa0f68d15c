#include "judge/core/generate/list_totals.h"

#include <algorithm>

#include "judge/core/generate/constraint_solver.h"

namespace judge::input {
namespace {

using Op = Expression::Op;

}  // namespace

std::optional<ListTotal> total_asked_by(const Expression& condition, const Environment& environment) {
  const Op op = condition.op;
  const bool less = op == Op::less || op == Op::less_equal;
  const bool greater = op == Op::greater || op == Op::greater_equal;
  if (!less && !greater && op != Op::equal) return std::nullopt;
  for (size_t side = 0; side < 2; ++side) {
    const Expression& total = condition.operands[side];
    const Expression& limit = condition.operands[1 - side];
    if ((total.op != Op::sum && total.op != Op::count) || total.operands[0].op != Op::name ||
        !limit.static_type.is_number())
      continue;
    const Slot list = total.operands[0].slot;
    const Int128 exact_limit = evaluate_int128(limit, environment);
    if (slots_of({&limit}).contains(list) || exact_limit <= INT64_MIN || exact_limit >= INT64_MAX) continue;
    const auto value = static_cast<int64_t>(exact_limit);
    const int64_t gap = op == Op::less || op == Op::greater ? 1 : 0;
    ListTotal asked{.list = list, .bounds = {value, value}};
    if (op != Op::equal) {
      const bool is_upper_limit = less == (side == 0);
      asked.bounds = is_upper_limit ? Bounds{INT64_MIN, value - gap} : Bounds{value + gap, INT64_MAX};
    }
    if (total.op == Op::count) asked.counted = evaluate(total.operands[1], environment);
    return asked;
  }
  return std::nullopt;
}

void adjust_sum(std::vector<Value>& items, Bounds range, Bounds wanted) {
  Int128 sum = 0;
  for (const Value& item : items) sum += item.number();
  const int direction = sum > wanted.high ? -1 : 1;
  Int128 missing = direction < 0 ? sum - wanted.high : wanted.low - sum;
  const auto room_of = [&](const Value& item) {
    return direction < 0 ? Int128{item.number()} - range.low : Int128{range.high} - item.number();
  };
  Int128 room = 0;
  for (const Value& item : items) room += room_of(item);
  for (Value& item : items) {
    if (missing <= 0 || room == 0) break;
    const Int128 item_room = room_of(item);
    // Dropping low bits keeps the product within 128 bits.
    const unsigned shift = room > INT64_MAX / 4 ? 30 : 0;
    const Int128 proportional_step = item_room * (std::min(missing, room) >> shift) / (room >> shift);
    // This item must move at least by what the later items have no room for.
    const Int128 min_step = missing - (room - item_room);
    const Int128 step = std::min({item_room, missing, std::max(proportional_step, min_step)});
    item = Value(static_cast<int64_t>(item.number() + direction * step));
    missing -= step;
    room -= item_room;
  }
}

void adjust_count(std::vector<Value>& items, const ListTotal& total,
                  const std::function<std::optional<Value>()>& draw_other, Random& random) {
  const int64_t count = std::ranges::count(items, *total.counted);
  const bool too_many = count > total.bounds.high;
  std::vector<Value*> changeable;
  for (Value& item : items) {
    if ((item == *total.counted) == too_many) changeable.push_back(&item);
  }
  random.shuffle(changeable);
  const Int128 changes = too_many ? Int128{count} - total.bounds.high : Int128{total.bounds.low} - count;
  changeable.resize(static_cast<size_t>(std::clamp<Int128>(changes, 0, changeable.size())));
  for (Value* item : changeable) *item = too_many ? draw_other().value_or(*item) : *total.counted;
}

}  // namespace judge::input
