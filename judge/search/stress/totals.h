#pragma once

#include "judge/core/input/description.h"

namespace judge {

// An input often starts with the total of numbers that come later. An inferred description does not say so,
// and its inputs would hardly ever be valid. This class learns such totals from the problem's tests.
class Totals {
 public:
  // The tests must fit the description, which must outlive this object.
  Totals(const input::Description& description, const std::vector<std::string>& tests);

  // Returns the input with its total corrected, or nothing if it needs no change or allows none. The items
  // are scaled down if their sum is beyond the total's bounds.
  [[nodiscard]] std::optional<std::string> corrected(std::string_view text) const;

 private:
  const input::Description& description_;
  // The type of a single number, and the type of the numbers that it is the sum of in every test.
  std::optional<std::pair<const input::Type*, const input::Type*>> total_and_items_;
};

}  // namespace judge
