#pragma once

// What contestants may see of a problem's examples. Every statement, download and report goes by this, so
// that none of them shows an interactor's input or a checker's data.

#include "judge/core/problem/problem.h"

namespace judge {

constexpr Size kMaxExampleSize = kib(64);

// Consecutive lines from one side of a conversation.
struct ConversationTurn {
  bool is_from_solution = false;
  std::string text;
};

// One run of the solution: a pass, or one of the processes that talk to a manager.
struct ConversationPart {
  std::string heading;  // empty if it is the only one
  std::vector<ConversationTurn> turns;
};

// As a statement shows it: either a conversation, or an input and an output.
struct Example {
  size_t number = 0;  // from 1
  std::optional<std::string> input;
  std::optional<std::string> output;
  std::optional<std::string> interaction;      // in the notation of ExampleDisplay
  std::vector<ConversationPart> conversation;  // `interaction`, taken apart
  std::string note;                            // in Markdown
};

// Empty if nothing of the test may be shown. A text above kMaxExampleSize is left out, and the note says so.
std::optional<Example> example_of(const Problem& problem, const PlannedTest& test);
std::vector<Example> examples_of(const Problem& problem);

// All that the solution writes in a conversation, or all that it reads.
std::string one_side_of(const std::vector<ConversationPart>& conversation, bool of_solution);

// The examples as files for contestants: 1.in, 1.ans, 1.interaction and so on.
BlobSet example_downloads(const Problem& problem);

}  // namespace judge
