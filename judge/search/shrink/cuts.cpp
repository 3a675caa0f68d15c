#include "judge/search/shrink/cuts.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <unordered_set>
#include <utility>

namespace judge::input {
namespace {

std::vector<int64_t> distinct_numbers(const std::vector<Value>& values) {
  std::vector<int64_t> numbers;
  for (const Value& value : values) {
    if (value.is_number()) numbers.push_back(value.number());
  }
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  return numbers;
}

std::map<Value, int64_t> count_tokens(const std::vector<Value>& values) {
  std::map<Value, int64_t> counts;
  for (const Value& value : values) {
    if (value.is_token()) ++counts[value];
  }
  return counts;
}

}  // namespace

std::vector<Value> cut_shuffle(std::vector<Value> items, const std::vector<Value>& required, int64_t from,
                               bool by_position) {
  if (items.size() <= required.size()) return items;
  const std::vector<int64_t> numbers = distinct_numbers(items);
  const size_t spare_numbers = numbers.size() - std::min(numbers.size(), distinct_numbers(required).size());
  std::map<Value, int64_t> old_counts = count_tokens(items);
  std::map<Value, int64_t> new_counts = count_tokens(required);

  std::unordered_set<int64_t> dropped_numbers;
  const size_t first_dropped = std::min(static_cast<size_t>(from), numbers.size() - spare_numbers);
  for (size_t i = 0; !by_position && i < spare_numbers; ++i)
    dropped_numbers.insert(numbers[first_dropped + i]);
  std::vector<bool> dropped(items.size());
  std::map<Value, int64_t> seen;
  for (size_t step = 0; step < items.size(); ++step) {
    const size_t at = (step + (by_position ? static_cast<size_t>(from) : 0)) % items.size();
    const Value& item = items[at];
    if (item.is_token()) {
      const int64_t first_occurrence = by_position ? 0 : std::min(from, new_counts[item]);
      const IndexRange occurrences{first_occurrence, old_counts[item] - new_counts[item]};
      dropped[at] = occurrences.contains(seen[item]++);
    } else if (dropped_numbers.size() < spare_numbers) {
      dropped_numbers.insert(item.number());
    }
  }
  std::vector<Value> result;
  for (size_t at = 0; at < items.size(); ++at) {
    if (items[at].is_token() ? !dropped[at] : !dropped_numbers.contains(items[at].number()))
      result.push_back(items[at]);
  }
  renumber(result, required);
  return result;
}

void renumber(std::vector<Value>& items, const std::vector<Value>& required) {
  const std::vector<int64_t> old_numbers = distinct_numbers(items);
  const std::vector<int64_t> new_numbers = distinct_numbers(required);
  if (old_numbers.size() != new_numbers.size()) return;
  for (Value& item : items) {
    if (!item.is_number()) continue;
    const auto rank =
        std::lower_bound(old_numbers.begin(), old_numbers.end(), item.number()) - old_numbers.begin();
    item = Value(new_numbers[static_cast<size_t>(rank)]);
  }
}

void restore_missing(std::vector<Value>& items, const std::vector<Value>& required) {
  std::multiset<Value> missing(required.begin(), required.end());
  std::vector<Value*> spare;
  for (Value& item : items) {
    if (const auto found = missing.find(item); found != missing.end()) {
      missing.erase(found);
    } else {
      spare.push_back(&item);
    }
  }
  for (size_t next = 0; const Value& value : missing) *spare.at(next++) = value;
}

void make_distinct(std::vector<Value>& items, int64_t max_value) {
  std::vector<size_t> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](size_t a, size_t b) { return items[a] > items[b]; });
  for (const size_t at : order) {
    max_value = std::min(max_value, items[at].number());
    items[at] = Value(max_value);
    if (max_value > INT64_MIN) --max_value;
  }
}

VertexMerge merge_vertices(const Graph& graph, std::span<const Value> edges, IndexRange removed) {
  VertexMerge merge{.contracted = std::vector<bool>(edges.size())};
  std::unordered_map<int64_t, int64_t>& parent = merge.survivor;
  const auto find_root = [&](int64_t vertex) {
    int64_t top = vertex;
    for (auto up = parent.find(top); up != parent.end(); up = parent.find(top)) top = up->second;
    while (vertex != top) vertex = std::exchange(parent[vertex], top);
    return top;
  };
  for (size_t i = 0; i < edges.size(); ++i) {
    const int64_t from = find_root(edges[i][0].number() - graph.base);
    const int64_t to = find_root(edges[i][1].number() - graph.base);
    if (from == to || (!removed.contains(from) && !removed.contains(to))) continue;
    if (removed.contains(to)) {
      parent[to] = from;
    } else {
      parent[from] = to;
    }
    merge.contracted[i] = true;
  }
  for (const auto& entry : parent) find_root(entry.first);
  std::erase_if(parent, [&](const auto& entry) { return removed.contains(entry.second); });
  return merge;
}

}  // namespace judge::input
