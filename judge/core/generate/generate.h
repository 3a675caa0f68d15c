#pragma once

// The generator turns a description of an input (input/description.h), a Style (style.h) and a seed into one
// valid input.
//
// It walks the description from top to bottom and draws each value within the bounds that the earlier values
// give it. Each value is written as soon as it is drawn, and backtracking cuts the text short again. The work
// is divided so that what makes an input valid is separate from what makes it interesting:
// - Generator (generate.cpp) walks the blocks, and backtracks when a constraint fails.
// - TypeGenerator draws the value of one field. It works out the bounds, and builds lists, grids and graphs
//   so that their flags hold by construction.
// - Distribution decides what to draw within given bounds: which size, which number, which order, which
//   edges. There is one implementation for each generation. SecondGeneration draws the shapes in
//   shape_chooser.h, as the style asks.
// - ValueConstraints looks ahead: it steers a number toward the `require` and `where` conditions on it while
//   the number is drawn, so that most conditions never fail.
// - RepeatPlanner coordinates the iterations of a repeat: its sum limits, distinct values and layout.
// - ConstraintSolver looks back: when a constraint fails anyway, it finds an earlier number that can fix it,
//   and the range to redraw that number from.
//
// After a failure, the generator goes back to the number that the solver names. If there is none, it restarts
// the enclosing block with a higher relaxation, which lets the draws stray from the style toward plain random
// values (fallback_draws.h). A block that keeps failing hands the failure to the block around it. So
// constraints take priority over the style.
//
// Generation always terminates, because every value drawn and every failure adds to a work counter, a block
// gives up when that counter exceeds a limit, and an input has at most kMaxValues values. It is
// deterministic, because all randomness comes from the seed through Random, draws are made in integer
// arithmetic, and work is counted rather than timed.
//
// Users rely on a seed giving the same bytes in every release. Any change to which values are drawn, or to
// the order or number of calls to Random, changes their tests and breaks the golden hashes in tests/input.
// Once a generation is released, such a change needs a new generation: raise kLatestGeneration, and keep the
// old behaviour for styles that name the old number, as generation1/ does.
//
// To add a shape, see shape_chooser.h. To add a type, follow the list in input/description.h. In this layer,
// a new type needs a case in TypeGenerator::field(), or in TypeGenerator::word() if it can be an item of a
// list. That case should take its random choices from the Distribution, call count_values(), and report
// failures to the solver.

#include "judge/core/generate/shape_chooser.h"
#include "judge/core/input/narrowing.h"

namespace judge::input {

// The error for a description and style for which no valid input was found.
class GenerationError : public UserError {
 public:
  using UserError::UserError;
};

// The error for an input that would exceed kMaxValues or kMaxInputSize.
class InputTooLarge : public GenerationError {
 public:
  explicit InputTooLarge(const Location& where);
};

// Generates one input, which read() is certain to accept. The same arguments give the same text on every
// machine. If `shapes_used` is not null, it receives the shapes that were chosen. Throws GenerationError,
// naming the constraint, if no input is found within a fixed amount of work, and UserError if the description
// is so ambiguous that its inputs do not read back.
std::string generate(const Description& description, const Narrowing& narrowing, const Style& style,
                     uint64_t seed, std::vector<ShapeChoice>* shapes_used = nullptr);

// Throws InputTooLarge if the bounds alone show that the largest input exceeds a limit. It generates nothing.
void check_fits(const Description& description, const Narrowing& narrowing);

}  // namespace judge::input
