#include "judge/statement/attachments.h"

#include <fmt/core.h>

#include "judge/core/support/archive.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

constexpr Size kMaxAttachmentSize = mib(256);
constexpr size_t kMaxFilesInFolder = 10'000;

// Returns whether the path is a regular file inside the problem's folder, after following symbolic links.
bool is_file_inside_problem(const Problem& problem, const fs::path& file) {
  std::error_code ignored;
  return fs::is_regular_file(file, ignored) && is_within(real_path(file), problem.folder());
}

// Reads the files below a folder, except hidden ones. Their names start with the folder's own name.
BlobSet files_of_attached_folder(const Problem& problem, const fs::path& folder) {
  BlobSet files;
  Size total;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->path().filename().native().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (is_file_inside_problem(problem, entry->path())) {
      const Blob bytes = read_file(entry->path(), kMaxAttachmentSize);
      total.bytes += bytes.size();
      files[entry->path().lexically_relative(folder.parent_path())] = bytes;
    }
    if (total > kMaxAttachmentSize || files.size() > kMaxFilesInFolder) {
      throw UserError({folder}, fmt::format("an attached folder may have {} files, and {} in all",
                                            kMaxFilesInFolder, to_text(kMaxAttachmentSize)));
    }
  }
  return files;
}

// Finds a PDF statement that is named after its language, such as ICPC's problem.sv.pdf or CMS's swedish.pdf.
// Returns an empty path if there is none.
fs::path translated_statement(const Problem& problem) {
  // Only these names are trusted, because another PDF beside a statement may be a picture or even the
  // solution.
  static const Strings kLanguages{
      "english",   "italian",  "german",    "french",   "spanish",   "portuguese", "russian",
      "ukrainian", "polish",   "czech",     "slovak",   "slovenian", "croatian",   "serbian",
      "hungarian", "romanian", "bulgarian", "greek",    "turkish",   "dutch",      "swedish",
      "norwegian", "danish",   "finnish",   "estonian", "latvian",   "lithuanian", "hebrew",
      "arabic",    "persian",  "chinese",   "japanese", "korean",    "thai",       "vietnamese"};
  for (const char* name : {"statement", "problem_statement", "testo"}) {
    const fs::path folder = problem.folder() / name;
    const Strings files = visible_names(folder);
    for (const std::string& file : files) {
      if (file.starts_with("problem.") && file.ends_with(".pdf")) return folder / file;
    }
    for (const std::string& language : kLanguages) {
      if (has_item(files, language + ".pdf")) return folder / (language + ".pdf");
    }
  }
  return {};
}

}  // namespace

BlobSet attachments_of(Evaluator& evaluator, const Problem& problem) {
  BlobSet attachments;
  TestStore store(evaluator.cache, evaluator.workspace);
  // The first file that is added under a name wins.
  const auto add = [&](const std::string& name, const fs::path& file) {
    if (is_file_inside_problem(problem, file))
      attachments.emplace(name, store.keep(map_file(file, kMaxAttachmentSize)).blob());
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
  for (const auto& [name, file] : problem.attachments) {
    if (is_plain_name(name)) add(name, file);
  }
  if (const fs::path translation = translated_statement(problem); !translation.empty())
    add("statement.pdf", translation);
  return attachments;
}

}  // namespace judge
