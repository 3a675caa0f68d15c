#pragma once

#include "judge/core/generate/shape_chooser.h"
#include "judge/core/input/narrowing.h"

namespace judge::input {

// No input of the style was found.
class GenerationError : public UserError {
 public:
  using UserError::UserError;
};

// The style asks for an input beyond kMaxValues or kMaxInputSize.
class InputTooLarge : public GenerationError {
 public:
  explicit InputTooLarge(const Location& where);
};

// The value of one input. The same arguments give the same value on every machine. Throws Unsatisfied naming
// the constraint if none is found within a fixed amount of work.
Value draw(const Description& description, const Narrowing& narrowing, const Style& style, uint64_t seed,
           std::vector<ShapeChoice>* made = nullptr);

// The text of one input, which is sure to read back. `made` gets the options that generation 2 took.
std::string generate(const Description& description, const Narrowing& narrowing, const Style& style,
                     uint64_t seed, std::vector<ShapeChoice>* made = nullptr);

// Throws InputTooLarge if the bounds alone show that the largest input is.
void check_fits(const Description& description, const Narrowing& narrowing);

}  // namespace judge::input
