#pragma once

// Reads tasks in the "Italian" format of CMS and task-maker. CMS is the contest system of the IOI, and
// task-maker is the tool with which such tasks are usually prepared. All functions throw UserError.
//
// A task is a folder with its settings in task.yaml, its tests in input/ and output/ or the commands that
// generate them in gen/, its solutions in sol/, and its checker or manager in check/. Many keys and files
// also have an Italian name. task-maker generates task.yaml from the author's task.yaml.orig, and some
// defaults differ between those two files. The parameter `from_orig_file` says that the settings come from
// task.yaml.orig.

#include "judge/core/formats/package_files.h"

namespace judge {

// Returns whether the folder has a file with a CMS task's settings.
bool is_cms_task(const fs::path& folder);

Problem load_cms(PackageFiles& files);

namespace cms {

// Returns the value of the first of a key's spellings that is present and not null, or null if there is none.
const Yaml* setting(const Yaml& root, const Strings& spellings);

// Returns the program at this path, which is a source, a shell script or an already compiled program.
ProgramFile program_at(const PackageFiles& files, const fs::path& path);
// Returns the program at the first of these paths that exists, with any extension or none.
std::optional<ProgramFile> find_program(PackageFiles& files, const Strings& stems);

// Adds the tests and subtasks from gen/cases.gen, gen/GEN or input/. The task's programs must have been read.
void read_tests(PackageFiles& files, const Yaml& root, bool from_orig_file, Problem& problem);
// Applies `score_type` to the subtasks. If `score_type_parameters` lists subtasks, they replace the problem's
// groups. `settings` has one entry for each test.
void read_score_type(const Yaml& root, bool from_orig_file,
                     const std::vector<std::shared_ptr<TestSettings>>& settings, Problem& problem);
// Marks the tests of a batch task for which a contestant can or must submit an output.
void read_output_tests(const Yaml& root, const std::vector<std::shared_ptr<TestSettings>>& settings,
                       Problem& problem);
// Sets the problem's `unservable_reason` if the task has a contest rule that `judge serve` cannot enforce.
void read_contest_rules(const Yaml& root, Problem& problem);
// Adds the files in sol/ as known solutions, with the results that their @check comments expect.
void read_solutions(PackageFiles& files, Problem& problem);

}  // namespace cms

}  // namespace judge
