#pragma once

// An outline is a description as the user wrote it, in YAML or on the command line: the structure of its
// lines and blocks, with types and expressions still as text. compile() turns it into a Description.

#include <optional>
#include <utility>
#include <vector>

#include "judge/core/input/tokens.h"

namespace judge::input {

struct OutlineItem;
using Outline = std::vector<OutlineItem>;

// One line or block of an outline.
struct OutlineItem {
  enum class Kind { line, repeat, one_of, require, let };

  Kind kind = Kind::line;
  Location where;
  // For a line, each name and its type. For a repeat, each term of its `sum:` and that term's limit.
  std::vector<std::pair<Snippet, Snippet>> pairs;
  // The count of a `repeat`, the condition of a `require`, or the `name = value` of a `let`.
  Snippet argument;
  // The single body of a `repeat`, or the branches of a `one_of`.
  std::vector<Outline> bodies;
  // The remaining members are the options of a repeat. `condition` is its `where:`.
  std::optional<Snippet> index;
  std::optional<Snippet> until;
  std::optional<Snippet> condition;
  std::optional<Snippet> layout;
  std::vector<Snippet> distinct;
};

// Returns whether the text after `let:` has the form `name = ...`. If it does not, the text is the type of a
// value whose name is `let`.
bool is_assignment(std::string_view text);

}  // namespace judge::input
