#include "judge/search/hack/table_keys.h"

#include <tsl/robin_set.h>

#include <algorithm>

#include "judge/core/generate/number_shapes.h"
#include "judge/core/input/linear.h"
#include "judge/core/input/read.h"
#include "judge/search/stress/mutation.h"

namespace judge {
namespace {

using input::Int128;
using input::Leaf;
using Base = KeyFormula::Base;

Int128 slope_of(const KeyFormula& formula, const input::InputIndex& index) {
  const Series factor = leaves_of(index, formula.factor);
  return Int128{formula.slope} * (factor.empty() ? 1 : factor.front()->position);
}

// Returns the formula's value at each position, without its offset.
std::vector<Int128> values_of(const KeyFormula& formula, const input::InputIndex& index) {
  const Int128 slope = slope_of(formula, index);
  std::vector<Int128> values;
  Int128 base = 0;
  for (const Leaf* leaf : leaves_of(index, formula.items)) {
    if (formula.base == Base::item) base = leaf->position;
    if (formula.base == Base::prefix_sum) base += leaf->position;
    if (formula.base == Base::prefix_xor) base ^= leaf->position;
    values.push_back(base + slope * std::ssize(values));
  }
  return values;
}

// Returns the smallest number that, added to each of the first few `values`, gives one of the `keys` that the
// solution put into a hash table.
std::optional<int64_t> find_offset(std::span<const Int128> values, const tsl::robin_set<int64_t>& keys) {
  std::optional<int64_t> best;
  for (const int64_t key : keys) {
    const int64_t offset = input::clamped(key - values.front());
    const auto occurs = [&](Int128 value) { return keys.contains(input::clamped(value + offset)); };
    if (std::ranges::all_of(values, occurs) && (!best || input::magnitude(offset) < input::magnitude(*best)))
      best = offset;
  }
  return best;
}

// Returns the formulas to try for one list, the simplest first.
std::vector<KeyFormula> formulas_for(const input::Type* items, const std::vector<Series>& all) {
  std::vector<std::pair<int64_t, const input::Type*>> slopes{{0, nullptr}};
  for (const int64_t slope : {-1, 1, -2, 2, -3, 3}) slopes.emplace_back(slope, nullptr);
  for (const Series& series : all) {
    if (series.size() == 1) slopes.insert(slopes.end(), {{-1, series[0]->type}, {1, series[0]->type}});
  }
  std::vector<KeyFormula> formulas;
  for (const auto& [slope, factor] : slopes) {
    for (const Base base : {Base::item, Base::prefix_sum, Base::prefix_xor})
      formulas.push_back({items, base, slope, factor});
  }
  return formulas;
}

input::NumberShape number_shape(std::string_view name) {
  const auto& menu = input::number_shapes();
  return menu.functions.at(static_cast<size_t>(std::ranges::find(menu.shapes, name) - menu.shapes.begin()));
}

}  // namespace

std::optional<KeyFormula> learn_key_formula(const input::Description& description, std::string_view text,
                                            std::span<const int64_t> keys) {
  // A formula has to fit this many items. The list's first item is left out, as it is often a special case.
  constexpr size_t kItemsChecked = 12;
  // Keys from a smaller range cannot collide much, and would fit a formula by chance.
  constexpr uint64_t kMinSpan = 5000;
  const input::Value value = read(description, text);
  const input::InputIndex index = index_input(description, value);
  const std::vector<Series> all = series_in(index);
  std::array<tsl::robin_set<int64_t>, 2> keys_and_negations;
  for (const int64_t key : keys) {
    keys_and_negations[0].insert(key);
    keys_and_negations[1].insert(input::clamped(-Int128{key}));
  }
  for (const Series& leaves : all) {
    if (leaves.size() <= kItemsChecked || leaves.front()->bounds.span() < kMinSpan) continue;
    for (KeyFormula& formula : formulas_for(leaves[0]->type, all)) {
      const std::vector<Int128> values = values_of(formula, index);
      for (const auto& candidates : keys_and_negations) {
        const std::optional<int64_t> offset =
            find_offset(std::span(values).subspan(1, kItemsChecked), candidates);
        if (!offset) continue;
        formula.offset = *offset;
        return formula;
      }
    }
  }
  return std::nullopt;
}

std::optional<std::string> with_colliding_keys(const input::Description& description, std::string_view text,
                                               const KeyFormula& formula, HashTable table) {
  // A larger offset comes from another number of the traced input, so it says nothing about this input.
  constexpr int64_t kMaxFixedOffset = 100;
  const input::Value value = read(description, text);
  const input::InputIndex index = index_input(description, value);
  const Series leaves = leaves_of(index, formula.items);
  if (leaves.empty()) return std::nullopt;
  const Int128 slope = slope_of(formula, index);
  const Int128 offset = input::magnitude(formula.offset) <= kMaxFixedOffset ? formula.offset : 0;
  // If the hash table's keys are prefix sums, the list's items are the differences between keys. Colliding
  // keys that rise in equal steps keep those items small enough for their bounds.
  const bool is_stepped = formula.base == Base::prefix_sum && table == HashTable::libstdcxx;
  const char* colliding = is_stepped ? "bucket-steps" : "buckets";
  const input::NumberShape shape = number_shape(table == HashTable::python ? "probes" : colliding);
  // The keys are drawn from the range that keeps every item within its bounds.
  input::Bounds range = leaves.front()->bounds;
  // The XOR of two numbers is less than twice the larger.
  if (formula.base == Base::prefix_xor) range.high /= 2;
  if (formula.base != Base::prefix_sum)
    range = {input::clamped(range.low + std::max<Int128>(0, slope * leaves.size()) + offset),
             input::clamped(range.high + std::min<Int128>(0, slope * leaves.size()) + offset)};
  if (range.empty()) return std::nullopt;
  input::Random random(0);
  input::Edit edit;
  Int128 key = 0;
  Int128 previous_base = 0;
  for (int64_t position = 0; const Leaf* leaf : leaves) {
    key = (is_stepped ? key : 0) + shape({range, position, std::ssize(leaves), 0, random});
    const Int128 base = key - offset - slope * position++;
    Int128 item = base;
    if (formula.base == Base::prefix_sum) item = base - previous_base;
    if (formula.base == Base::prefix_xor) item = base ^ previous_base;
    previous_base = base;
    edit.values[leaf->node] = input::Value(leaf->bounds.clamp(input::clamped(item)));
  }
  return edited_text(description, value, std::move(edit));
}

}  // namespace judge
