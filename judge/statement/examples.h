#pragma once

// Decides what contestants may see of a problem's examples. Every statement, download and report uses these
// functions, so that none of them reveals an interactor's input or a checker's data.

#include "judge/core/problem/problem.h"

namespace judge {

constexpr Size kMaxExampleSize = kib(64);

// Consecutive lines from one side of a conversation.
struct ConversationTurn {
  bool is_from_solution = false;
  std::string text;
};

// The conversation of one run of the solution. A problem has several if it is judged in passes, or if several
// processes talk to a manager.
struct ConversationPart {
  // A title such as "Pass 2". It is empty if the conversation has only one part.
  std::string heading;
  std::vector<ConversationTurn> turns;
};

// An example as a statement shows it: either a conversation, or an input and an output.
struct Example {
  // The example's number, counting from 1.
  size_t number = 0;
  std::optional<std::string> input;
  std::optional<std::string> output;
  // The conversation as text, in the notation of ExampleDisplay::interaction.
  std::optional<std::string> interaction;
  // The same conversation as `interaction`, split into parts and turns.
  std::vector<ConversationPart> conversation;
  // An explanation of the example, in Markdown.
  std::string note;
};

// Returns nothing if no part of the test may be shown. A text larger than kMaxExampleSize is left out, and
// the example's note says so.
std::optional<Example> example_of(const Problem& problem, const PlannedTest& test);
std::vector<Example> examples_of(const Problem& problem);

// Returns everything that the solution writes in a conversation if `of_solution` is set, and otherwise
// everything that it reads.
std::string one_side_of(const std::vector<ConversationPart>& conversation, bool of_solution);

// Returns the examples as files for contestants to download: 1.in, 1.ans, 1.interaction and so on.
BlobSet example_downloads(const Problem& problem);

}  // namespace judge
