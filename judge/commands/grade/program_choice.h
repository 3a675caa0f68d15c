#pragma once

// Chooses which of a student's programs is their solution to a problem. Students often hand in more than the
// solution: tests, scratch files, helper modules and old versions. The choice is made from the files' names
// and a scan of their text, without compiling anything. docs/teacher/grading.md gives the rules by example.
//
// Each file has a claim (FileClaim), which says for which problem it is meant, and how strong the evidence
// is. Among the files for one problem, those named after the problem have the strongest claim, then those in
// the problem's folder, and last those that count only because a single problem is being graded. The choice
// has these steps:
//
// 1. If the problem asks for a class, the source that defines that class is chosen. If the problem adds its
//    own files to solutions, such as a grader, the one source that is named after the problem is chosen. In
//    both cases the judge supplies `main`, so any `main` of the student's is only there for testing.
// 2. Otherwise the candidates are the entry points, which are the sources at which a program can start. Only
//    those with the strongest claim are kept.
// 3. Tests, and modules that another candidate imports, are removed from the candidates.
// 4. If one candidate is left, the other files are searched for rivals to it, such as sum_final.c beside
//    sum.c, or an archive that may hold the real work. A main.py that imports a sum.py can also take its
//    place.
// 5. If there is still one candidate, program_files.h collects the headers and sources that it needs.
//
// Grading the wrong file would give a student a wrong grade that nobody notices, whereas an "unclear" in the
// gradebook makes the teacher look. So whenever several candidates remain, none is chosen. A new rule should
// keep to that: it may add a rival on a suspicion, but should remove a candidate only on clear evidence.

#include "judge/commands/grade/program_files.h"

namespace judge {

// The problem that a file is meant for, judging by its path, and the strength of the evidence.
struct FileClaim {
  // The kinds of evidence, from the weakest to the strongest.
  enum class Strength {
    // Nothing connects the file with a problem.
    none,
    // Only one problem is being graded, so the file can be for no other.
    only_problem,
    // The file is in a folder that is named after the problem.
    by_folder,
    // The file itself is named after the problem.
    by_name,
  };

  Strength strength = Strength::none;
  size_t problem = 0;

  // Returns the claim of the file at this path within a hand-in. If the file and its folder are named after
  // different problems, the folder decides.
  static FileClaim of(const fs::path& name, const ProblemNames& problems);
};

// The files of one hand-in, with each file's claim and the scan of their code. All three use the same file
// indices.
struct ClaimedFiles {
  const std::vector<SubmittedFile>& files;
  const std::vector<FileClaim>& claims;
  const ContestantFiles& code;
};

// The outcome of choosing a student's solution to one problem.
struct ProgramChoice {
  // The solution's files, with the entry point first. It is empty if there is no solution, or no clear
  // solution.
  std::vector<ProgramPart> parts;
  // The indices of the files that made the choice unclear.
  std::vector<size_t> ambiguous_files;
  // If nothing was chosen, the explanation to show beside the files that were candidates.
  std::string ambiguity;
};

// Chooses the solution to the problem with this index from the files of one hand-in.
ProgramChoice choose_program(const ClaimedFiles& claimed, const ProblemNames& problems, size_t problem);

// Returns whether a file has a name that usually marks a program's entry point, such as main.c or
// Solution.java.
bool is_usual_entry_file(const fs::path& name);

// Returns whether a file that is no source may still hold a program: an archive, a notebook, or a file such
// as sum.c.txt to which an editor has added an extension.
bool may_contain_code(const SubmittedFile& file);

}  // namespace judge
