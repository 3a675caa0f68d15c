#pragma once

// A description as it was written, in YAML or on the command line, before its types are parsed.

#include <optional>
#include <utility>
#include <vector>

#include "judge/input/tokens.h"

namespace judge::input {

struct OutlineItem;
using Outline = std::vector<OutlineItem>;

struct OutlineItem {
  enum class Kind { line, repeat, one_of, require };

  Kind kind = Kind::line;
  Location where;
  // Of a line, its names and types. Of a repeat, each total and its cap.
  std::vector<std::pair<Snippet, Snippet>> pairs;
  // A repeat's count, or a require's condition.
  Snippet argument;
  // The one body of a repeat, or the branches of a one_of.
  std::vector<Outline> bodies;
  std::optional<Snippet> index;
  std::optional<Snippet> until;
  std::vector<Snippet> distinct;
};

}  // namespace judge::input
