#pragma once

// Many inputs hold several independent cases, or a series of queries, with one line of the answer for each.

#include "judge/core/input/description.h"

namespace judge::input {

// Returns the slot of the number of cases, if the input is that number followed by cases that have sizes of
// their own.
std::optional<Slot> case_count_slot(const Description& description);

// Returns the text of an input with other items in the repeat or list that ends it, and with their number
// changed to match. Returns nothing if the input ends otherwise, or if the result is not valid.
std::optional<std::string> with_last_items(const Description& description, const Value& input,
                                           std::vector<Value> items);

// Removes iterations from the repeat that ends a valid input, and lowers its count to match. `keeps` says of
// each iteration whether it stays. Returns nothing if there is no such repeat with that many iterations, or
// if the result is not valid.
std::optional<std::string> without_iterations(const Description& description, std::string_view text,
                                              const std::vector<bool>& keeps);

}  // namespace judge::input
