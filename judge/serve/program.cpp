#include "judge/serve/program.h"

#include "judge/support/hash.h"
#include "judge/support/text.h"

namespace judge::serve {

SubmittedProgram stored_program(const Store& store, const LanguageTable& languages,
                                const contest::Submission& submission) {
  SubmittedProgram program{languages.find_named(submission.language)};
  if (program.language == nullptr)
    throw UserError("there is no language " + submission.language + " any more");
  for (const auto& [name, hash] : submission.files)
    program.files.emplace_back(name, store.contents(hash, name));
  return program;
}

Submission stage(const SubmittedProgram& program, const fs::path& folder) {
  Submission submission{.language = program.language};
  for (const auto& [name, bytes] : program.files) {
    const fs::path path = folder / name;
    make_folders(path.parent_path(), 0700);
    write_file(path, bytes, 0600);
    submission.files.push_back(
        {.path = path, .name = name, .shown = name, .size = bytes.size(), .hash = hash_of({bytes})});
  }
  return submission;
}

JudgeTask task_for(const Workspace& workspace, const Assignment& assignment,
                   const SubmittedProgram& program) {
  const auto folder = workspace.new_folder("received", Workspace::Access::judge_only);
  JudgeTask task = assignment.read(stage(program, folder->path()));
  for (const std::string& key : assignment.keys()) {
    task.tests.push_back(task.tests.size());
    task.judgement.tests.push_back({.key = key});
  }
  return task;
}

}  // namespace judge::serve
