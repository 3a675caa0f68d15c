#pragma once

// What `judge infer`, `stress` and `hack` share: the statement that the user gives, the saved description
// beside a source, and the report of an inference.

#include "judge/commands/cli/command.h"
#include "judge/infer/problem_evidence.h"

namespace judge::cli {

inline const Argument kStatement{"--statement",
                                 "The statement to work out the input from, or - for standard input", "FILE"};

// Returns the text of --statement. Without that option, it looks for a file such as statement.txt beside
// `source`, unless that is empty or the problem has a statement.
std::optional<std::string> statement_for(Context& context, const Problem& problem, const fs::path& source);

// Returns the file that `judge infer --save` writes for a problem that is only samples. `source` may be
// empty.
fs::path plain_description_file(const Problem& problem, const fs::path& source);
// Gives such a problem the description in that file, if there is one.
void use_saved_description(Context& context, const fs::path& source, Problem& problem);

// Returns a line for each source of facts, such as "From the statement: n >= 1, n <= 100".
Strings fact_lines(const infer::Inference& inference);
// Returns the name of a source of facts in JSON.
std::string_view name_of(infer::Basis basis);

}  // namespace judge::cli
