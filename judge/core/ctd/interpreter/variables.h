#pragma once

#include <map>
#include <unordered_map>

#include "judge/core/ctd/interpreter/value.h"

namespace judge::ctd {

// The variables of a running program. Each is an array with any number of indices, and a plain variable is
// the element that has no indices. Using a variable that has no value throws ProgramError.
class Variables {
 public:
  using Tuple = std::vector<Value>;

  [[nodiscard]] const Value& get(const std::string& name, const Tuple& indices) const;
  void set(const std::string& name, Tuple indices, Value value);
  void unset(const std::string& name) { arrays_.erase(name); }
  [[nodiscard]] bool holds_value(const std::string& name, const Value& value);
  // Returns whether these arrays have the same indices, and no two indices have the same tuple of values.
  [[nodiscard]] bool are_unique(const std::vector<Expression>& names) const;

 private:
  struct Array {
    std::map<Tuple, Value, TupleLess> elements;
    // How often each value occurs. It is kept only from the first INARRAY on, as most arrays never need it.
    std::optional<std::map<Tuple, size_t, TupleLess>> counts;
  };

  [[nodiscard]] const Array& array_named(const std::string& name) const;

  std::unordered_map<std::string, Array> arrays_;
};

}  // namespace judge::ctd
