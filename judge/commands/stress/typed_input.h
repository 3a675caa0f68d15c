#pragma once

// Handles a description that the user types with --input: checks it against the samples, and remembers it.

#include "judge/commands/cli/command.h"

namespace judge::cli {

struct TypedInput {
  // This is null if there is no typed or remembered description.
  std::shared_ptr<const input::Description> description;
  // The description's text.
  std::string text;
  // Says how a sample lies outside the description's bounds or breaks its lines elsewhere, or is empty if
  // none does. That is no error, because a description is often narrowed for a brute force.
  std::string sample_outside;
  bool breaks_lines_elsewhere = false;
};

// Returns the description of --input, or else the one that was last typed for this source and these samples.
// With
// --infer, the remembered one is forgotten. Throws UserError if a sample has more or fewer values than the
// description says.
TypedInput typed_input(Context& context, const Problem& problem, const fs::path& source, Cache& cache);

}  // namespace judge::cli
