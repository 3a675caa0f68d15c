#pragma once

// Which of a contestant's programs is the solution to a problem. docs/grading.md gives the rules by example.

#include "judge/commands/grade/program_files.h"

namespace judge {

// How surely a file is meant for a problem.
struct FileClaim {
  enum class Strength { none, only_problem, by_folder, by_name };

  Strength strength = Strength::none;
  size_t problem = 0;

  static FileClaim of(const fs::path& name, const ProblemNames& problems);
};

// One contestant's files, each with its claim.
struct ClaimedFiles {
  const std::vector<SubmittedFile>& files;
  const std::vector<FileClaim>& claims;
  const ContestantFiles& code;
};

struct ProgramChoice {
  std::vector<ProgramPart> parts;       // empty if there is no solution, or no clear one
  std::vector<size_t> ambiguous_files;  // the files that it is not clear about
  std::string ambiguity;
};

ProgramChoice choose_program(const ClaimedFiles& holdings, const ProblemNames& problems, size_t problem);

// Such as main.c or Solution.java.
bool is_usual_entry_file(const fs::path& name);

// Such as an archive that is not opened, or the sum.c.txt that an editor made of sum.c.
bool may_contain_code(const SubmittedFile& file);

}  // namespace judge
