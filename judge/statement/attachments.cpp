#include "judge/statement/attachments.h"

#include <fmt/core.h>

#include "judge/support/archive.h"

namespace judge {
namespace {

constexpr Size kMaxAttachment = mib(256);
constexpr size_t kMaxFilesInFolder = 10'000;

// A link may not lead out of the problem's folder.
bool is_own_file(const Problem& problem, const fs::path& file) {
  std::error_code ignored;
  return fs::is_regular_file(file, ignored) && is_within(real_path(file), problem.folder());
}

BlobSet files_of_attached_folder(const Problem& problem, const fs::path& folder) {
  BlobSet files;
  Size total;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->path().filename().native().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (is_own_file(problem, entry->path())) {
      const Blob bytes = read_file(entry->path(), kMaxAttachment);
      total.bytes += bytes.size();
      files[entry->path().lexically_relative(folder.parent_path())] = bytes;
    }
    if (total > kMaxAttachment || files.size() > kMaxFilesInFolder) {
      throw UserError({folder}, fmt::format("an attached folder may have {} files, and {} in all",
                                            kMaxFilesInFolder, to_text(kMaxAttachment)));
    }
  }
  return files;
}

}  // namespace

BlobSet attachments_of(Evaluator& evaluator, const Problem& problem) {
  BlobSet attachments;
  TestStore kept(evaluator.cache, evaluator.workspace);
  const auto add = [&](const std::string& name, const fs::path& file) {
    if (is_own_file(problem, file))
      attachments.emplace(name, kept.keep(map_file(file, kMaxAttachment)).blob());
  };
  for (const char* folder : {"attachments", "att"}) {
    for (const std::string& name : visible_names(problem.folder() / folder)) {
      if (!is_plain_name(name)) continue;
      const fs::path path = problem.folder() / folder / name;
      add(name, path);
      if (std::error_code ignored; !fs::is_directory(fs::symlink_status(path, ignored))) continue;
      if (const BlobSet files = files_of_attached_folder(problem, path); !files.empty()) {
        const auto scratch = evaluator.workspace.new_folder("attachment", Workspace::Access::judge_only);
        attachments.emplace(name + ".zip", zip_of(files, scratch->path()));
      }
    }
  }
  for (const char* file : {"problem.pdf", "problem_statement/problem.pdf", "problem_statement/problem.en.pdf",
                           "statement/problem.en.pdf", "statement/statement.pdf", "testo/testo.pdf"})
    add("statement.pdf", problem.folder() / file);
  return attachments;
}

}  // namespace judge
