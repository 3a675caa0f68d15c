#include "judge/search/stress/totals.h"

#include <numeric>

#include "judge/core/input/linear.h"
#include "judge/core/input/read.h"
#include "judge/search/stress/mutation.h"

namespace judge {
namespace {

input::Int128 sum_of(const std::vector<const input::Leaf*>& leaves) {
  return std::accumulate(leaves.begin(), leaves.end(), input::Int128{0},
                         [](input::Int128 sum, const input::Leaf* leaf) { return sum + leaf->position; });
}

}  // namespace

Totals::Totals(const input::Description& description, const std::vector<std::string>& tests)
    : description_(description) {
  // For each pair of types, the number of tests in which the one is the sum of the other, and the number of
  // items in those tests.
  std::map<std::pair<const input::Type*, const input::Type*>, std::pair<size_t, size_t>> support;
  for (const std::string& test : tests) {
    const input::Value value = read(description, test);
    const input::InputIndex index = index_input(description, value);
    const std::vector<Series> all = series_in(index);
    for (const Series& total : all) {
      for (const Series& items : all) {
        if (total.size() != 1 || &items <= &total || !items[0]->is_number() ||
            sum_of(items) != total[0]->position)
          continue;
        auto& [test_count, item_count] = support[{total[0]->type, items[0]->type}];
        ++test_count;
        item_count += items.size();
      }
    }
  }
  // One short sample could show a total by chance.
  constexpr size_t kMinItems = 4;
  for (const auto& [types, counts] : support) {
    if (counts.first == tests.size() && counts.second >= std::max(kMinItems, tests.size() + 1))
      total_and_items_ = types;
  }
}

std::optional<std::string> Totals::corrected(std::string_view text) const try {
  if (!total_and_items_) return std::nullopt;
  const input::Value value = read(description_, text);
  const input::InputIndex index = index_input(description_, value);
  const Series totals = leaves_of(index, total_and_items_->first);
  const Series items = leaves_of(index, total_and_items_->second);
  if (totals.size() != 1) return std::nullopt;
  input::Int128 min_sum = 0;
  for (const input::Leaf* item : items) min_sum += item->bounds.low;
  const input::Int128 used = sum_of(items) - min_sum;
  const input::Int128 room = std::min(used, totals[0]->bounds.high - min_sum);
  if (room < 0 || used > INT64_MAX) return std::nullopt;
  input::Edit edit;
  input::Int128 sum = 0;
  for (const input::Leaf* item : items) {
    const input::Int128 above_low = input::Int128{item->position} - item->bounds.low;
    const int64_t scaled = input::clamped(item->bounds.low + (used == 0 ? 0 : above_low * room / used));
    edit.values[item->node] = input::Value(scaled);
    sum += scaled;
  }
  edit.values[totals[0]->node] = input::Value(input::clamped(sum));
  return edited_text(description_, value, std::move(edit));
} catch (const input::InvalidInput&) {
  // One of the problem's generators wrote this input, and the description does not cover it.
  return std::nullopt;
}

}  // namespace judge
