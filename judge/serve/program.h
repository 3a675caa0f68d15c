#pragma once

#include "judge/contest/events.h"
#include "judge/grade/assignment.h"

namespace judge::serve {

constexpr Size kLargestProgram = kib(512);
constexpr Size kLargestSubmittedOutputs = mib(16);
constexpr size_t kMostSubmittedFiles = 200;

// What a contestant hands in.
struct SubmittedProgram {
  const Language* language = nullptr;
  std::vector<std::pair<std::string, std::string>> files;  // names and contents; the one to start is first
  std::string entry_point;                                 // as the Contest API gives it; or empty
};

// Whether it is the source that the entry point names: by its file name, by its module in Python, or by the
// qualified name of one of its classes in Java and Kotlin.
bool holds_entry_point(const Language& language, const fs::path& name, std::string_view text,
                       const std::string& entry_point);

// Throws UserError if the store or the language table no longer has it.
SubmittedProgram stored_program(const Store& store, const LanguageTable& languages,
                                const contest::Submission& submission);

// Writes its files into the folder.
Submission stage(const SubmittedProgram& program, const fs::path& folder);

// With all of the tests. Throws UserError if the problem does not take such a program.
JudgeTask task_for(const Workspace& workspace, const Assignment& assignment, const SubmittedProgram& program);

}  // namespace judge::serve
