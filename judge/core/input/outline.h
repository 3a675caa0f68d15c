#pragma once

// A description as it was written, in YAML or on the command line, before its types are parsed.

#include <optional>
#include <utility>
#include <vector>

#include "judge/core/input/tokens.h"

namespace judge::input {

struct OutlineItem;
using Outline = std::vector<OutlineItem>;

struct OutlineItem {
  enum class Kind { line, repeat, one_of, require, let };

  Kind kind = Kind::line;
  Location where;
  // Of a line, its names and types. Of a repeat, each total and its cap.
  std::vector<std::pair<Snippet, Snippet>> pairs;
  // A repeat's count, a require's condition, or a let's `name = value`.
  Snippet argument;
  // The one body of a repeat, or the branches of a one_of.
  std::vector<Outline> bodies;
  std::optional<Snippet> index;
  std::optional<Snippet> until;
  std::optional<Snippet> condition;  // `where`
  std::optional<Snippet> layout;
  std::vector<Snippet> distinct;
};

// Whether this, after `let:`, is an assignment. If not, it is the type of a value that is named let.
bool is_assignment(std::string_view text);

}  // namespace judge::input
