#include "judge/core/ctd/interpreter/variables.h"

#include <algorithm>

namespace judge::ctd {

const Variables::Array& Variables::array_named(const std::string& name) const {
  const auto found = arrays_.find(name);
  if (found == arrays_.end()) throw ProgramError("the variable " + name + " has no value");
  return found->second;
}

const Value& Variables::get(const std::string& name, const Tuple& indices) const {
  const Array& array = array_named(name);
  const auto found = array.elements.find(indices);
  if (found == array.elements.end())
    throw ProgramError("the variable " + name + " has no value at this index");
  return found->second;
}

void Variables::set(const std::string& name, Tuple indices, Value value) {
  Array& array = arrays_[name];
  if (array.counts) {
    const auto old = array.elements.find(indices);
    if (old != array.elements.end()) --(*array.counts)[{old->second}];
    ++(*array.counts)[{value}];
  }
  // Arrays are mostly filled in ascending order, which the hint makes cheap.
  array.elements.insert_or_assign(array.elements.end(), std::move(indices), std::move(value));
}

bool Variables::holds_value(const std::string& name, const Value& value) {
  if (!array_named(name).counts) {
    auto& counts = arrays_[name].counts.emplace();
    for (const auto& element : arrays_[name].elements) ++counts[{element.second}];
  }
  return arrays_[name].counts.value()[{value}] > 0;
}

bool Variables::are_unique(const std::vector<Expression>& names) const {
  const Array& first = array_named(names.front().text);
  std::vector<Tuple> tuples(first.elements.size());
  for (const Expression& name : names) {
    const Array& array = array_named(name.text);
    const auto same_indices = [](const auto& a, const auto& b) { return a.first == b.first; };
    if (!std::ranges::equal(array.elements, first.elements, same_indices)) return false;
    for (size_t row = 0; const auto& element : array.elements) tuples[row++].push_back(element.second);
  }
  std::ranges::sort(tuples, TupleLess());
  const auto are_equal = [](const Tuple& a, const Tuple& b) { return !TupleLess()(a, b); };
  return std::ranges::adjacent_find(tuples, are_equal) == tuples.end();
}

}  // namespace judge::ctd
