#pragma once

#include "judge/evaluator/evaluator.h"

namespace judge {

constexpr Size kLargestBoardsFile = mib(16);

// The boards of a match: the different inputs of the problem's tests.
std::vector<std::string> planned_boards(const PreparedProblem& problem);

// Boards one after another, each an input of the problem or in its short `board` form. If the problem
// describes neither, empty lines separate them. Throws UserError.
std::vector<std::string> read_boards(const fs::path& file, const Problem& problem);

}  // namespace judge
