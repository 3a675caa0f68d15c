#include "judge/cohort/program_files.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/cohort/lms_names.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"
#include "judge/toolchain/source_scan.h"
#include "judge/toolchain/sources.h"

namespace judge {
namespace {

fs::path unmarked(const fs::path& name) {
  return name.parent_path() / (without_copy_mark(name.stem().native()) + name.extension().native());
}

// The lines that can bring in another file, in any of the languages that find their files by themselves.
std::string import_lines(std::string_view text) {
  std::string kept;
  for (const std::string_view line : split_lines(text)) {
    const std::string lower = lower_case(line);
    for (const char* word : {"import", "from", "require", "require_relative", "load", "mod", "uses"}) {
      if (!mentions(lower, word)) continue;
      kept.append(line).push_back('\n');
      break;
    }
  }
  return kept;
}

}  // namespace

ContestantFiles::ContestantFiles(std::vector<HandedIn>& files, const LanguageTable& languages)
    : files_(files), languages_(languages), texts_(files.size()), includes_(files.size()) {
  std::vector<size_t> code;
  for (size_t file = 0; file < files.size(); ++file) {
    if (language(file) != nullptr || (files[file].flaw.empty() && is_header(files[file].name)))
      code.push_back(file);
  }
  if (code.size() < 2) return;
  Size total;
  for (const size_t file : code) {
    try {
      if (code.size() > kMostSourceFiles || total > kLargestSourceTotal) {
        throw UserError(fmt::format("the contestant has more than {} source files or {}", kMostSourceFiles,
                                    to_text(kLargestSourceTotal)));
      }
      const std::string source = decode_text(read_file(files[file].path, kLargestSource));
      total.bytes += source.size();
      const Language* own = language(file);
      const Syntax syntax = own != nullptr ? own->syntax : Syntax::c;
      if (syntax == Syntax::c) includes_[file] = quoted_includes(source);
      texts_[file] = syntax == Syntax::other ? source : blank_out_prose(source, syntax);
      if (own != nullptr && !own->links_files() && !own->driver) texts_[file] = import_lines(texts_[file]);
    } catch (const UserError& error) {
      files[file].flaw = replace_all(error.what(), files[file].path.native() + ": ", "");
    }
  }
}

const Language* ContestantFiles::language(size_t file) const {
  return files_[file].flaw.empty() ? languages_.find_for_file(files_[file].name) : nullptr;
}

bool ContestantFiles::can_start(size_t file, const std::optional<Signature>& function) const {
  const Language& own = *language(file);
  if (function && own.driver && implements(text(file), own.syntax, *function)) return true;
  if (!own.links_files()) return files_[file].name.stem() != "__init__";
  if (own.syntax != Syntax::other) return has_main(text(file), own.syntax);
  return contains(text(file), "main(") || contains(text(file), "Main(") || contains(text(file), "Main (");
}

// How `user` calls the file, if it draws on it. Canvas renames a file that was uploaded before.
std::optional<fs::path> ContestantFiles::name_in_use(const ProgramPart& user, const Language& own,
                                                     size_t file) const {
  const fs::path& given = files_[file].name;
  for (const fs::path& name : {given, unmarked(given)}) {
    if (own.syntax == Syntax::c) {
      for (const std::string& include : includes_[user.file]) {
        if ((user.name.parent_path() / include).lexically_normal() == name) return name;
      }
    } else if (language(file) == &own && !own.links_files()) {
      const bool stands_for_folder = lists({"__init__", "mod", "index"}, name.stem().native());
      const std::string word =
          stands_for_folder && name.has_parent_path() ? name.parent_path().filename() : name.stem();
      if (mentions(own.driver ? import_lines(text(user.file)) : text(user.file), word)) return name;
    } else if (language(file) == &own && mentions(text(user.file), name.stem())) {
      if (own.syntax == Syntax::java || !can_start(file, std::nullopt)) return name;
    }
  }
  return std::nullopt;
}

bool ContestantFiles::implements_header(const ProgramPart& header, size_t file) const {
  if (!is_header(header.name) || language(file) == nullptr || language(file)->syntax != Syntax::c)
    return false;
  const auto is_it = [&](const fs::path& include) { return include.filename() == header.name.filename(); };
  return (unmarked(files_[file].name).stem() == unmarked(header.name).stem() ||
          std::any_of(includes_[file].begin(), includes_[file].end(), is_it)) &&
         !can_start(file, std::nullopt);
}

std::vector<ProgramPart> ContestantFiles::program_from(size_t start, const std::vector<size_t>& loose,
                                                       const std::optional<Signature>& function) const {
  const Language& own = *language(start);
  // The driver of a class compiles one source.
  const bool is_class = function && own.driver && implements(text(start), own.syntax, *function);
  std::vector<ProgramPart> parts;
  std::vector<bool> taken(files_.size());
  const auto take = [&](size_t file, const fs::path& name) {
    if (taken[file] ||
        std::any_of(parts.begin(), parts.end(), [&](const auto& part) { return part.name == name; }))
      return;
    taken[file] = true;
    parts.push_back({file, name});
  };
  take(start, files_[start].name);
  for (const size_t file : loose) {
    const Language& other = *language(file);
    const bool fits = &other == &own || (own.id == "cpp" && other.id == "c");
    if (!is_class && own.links_files() && fits && !can_start(file, function)) take(file, files_[file].name);
  }
  for (size_t next = 0; next < parts.size(); ++next) {
    const ProgramPart user = parts[next];
    // A file that has the very name comes before a renamed copy.
    for (const bool renamed : {false, true}) {
      for (size_t file = 0; file < files_.size(); ++file) {
        if (taken[file] || !files_[file].flaw.empty() || (is_class && !is_header(files_[file].name)))
          continue;
        const std::optional<fs::path> name = name_in_use(user, own, file);
        if (name && renamed == (*name != files_[file].name)) take(file, *name);
        if (!name && !renamed && implements_header(user, file) && !can_start(file, function))
          take(file, files_[file].name);
      }
    }
  }
  return parts;
}

}  // namespace judge
