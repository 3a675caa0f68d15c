#pragma once

#include "judge/core/formats/package_files.h"

namespace judge {

// The "Italian" format of CMS and task-maker. All functions throw UserError.

// Whether the folder has a task's settings.
bool is_cms_task(const fs::path& folder);

Problem load_cms(PackageFiles& files);

namespace cms {

// Null for a key that is not there under any of its spellings, or is set to nothing.
const Yaml* setting(const Yaml& root, const Strings& spellings);

// A source, or else a script or a compiled program.
ProgramFile program_at(const PackageFiles& files, const fs::path& path);
// The first of these that is there, with any extension or none.
std::optional<ProgramFile> find_program(PackageFiles& files, const Strings& stems);

// The tests of gen/cases.gen, gen/GEN or input/, in their subtasks. The task's programs must have been read.
void read_tests(PackageFiles& files, const Yaml& root, bool is_original, Problem& problem);
// Gives the subtasks their rule, and replaces them with those that the settings list.
void read_score_type(const Yaml& root, bool is_original,
                     const std::vector<std::shared_ptr<TestSettings>>& settings, Problem& problem);
// Marks the tests of a batch task for which a contestant can or must hand in an output.
void read_output_tests(const Yaml& root, const std::vector<std::shared_ptr<TestSettings>>& settings,
                       Problem& problem);
// Notes a rule for contests that `serve` would not keep.
void read_contest_rules(const Yaml& root, Problem& problem);
// The files of sol/, with what their @check comments expect.
void read_solutions(PackageFiles& files, Problem& problem);

}  // namespace cms

}  // namespace judge
