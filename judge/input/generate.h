#pragma once

#include "judge/input/narrowing.h"
#include "judge/input/style.h"

namespace judge::input {

// No input of the style was found.
class Unsatisfied : public UserError {
 public:
  using UserError::UserError;
};

// The style asks for an input beyond kMostValues or kLargestInput.
class TooLarge : public Unsatisfied {
 public:
  explicit TooLarge(const Location& where);
};

// The value of one input. The same arguments give the same value on every machine. Throws Unsatisfied naming
// the constraint if none is found within a fixed amount of work.
Value draw(const Description& description, const Narrowing& narrowing, const Style& style, uint64_t seed);

// The text of one input, which is sure to read back.
std::string generate(const Description& description, const Narrowing& narrowing, const Style& style,
                     uint64_t seed);

}  // namespace judge::input
