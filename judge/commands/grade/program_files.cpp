#include "judge/commands/grade/program_files.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/grade/lms_names.h"
#include "judge/core/prepare/problem_sources.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/sources.h"

namespace judge {
namespace {

// Returns the lines of `code` that can import another file. It serves all languages in which a program loads
// its other files by itself, such as Python, Ruby and Rust.
std::string imports_in(std::string_view code) {
  const Strings keywords{"import", "from", "require", "require_relative", "load", "mod", "uses"};
  std::string kept;
  bool is_continued = false;
  for (const std::string_view line : split_lines(code)) {
    const std::string lower = lower_case(trim(line));
    const auto has = [&](const std::string& keyword) { return mentions(lower, keyword); };
    if (lower.empty() || (!is_continued && std::ranges::none_of(keywords, has))) continue;
    kept.append(line).push_back('\n');
    // An import goes on in the next line after a comma, an open parenthesis, a backslash, or Pascal's `uses`
    // by itself.
    is_continued = lower == "uses" || contains(",(\\", {&lower.back(), 1});
  }
  return kept;
}

// Returns whether a file could be a header without an extension, such as atcoder/all. A file without an
// extension in the top folder is more likely a compiled program.
bool is_bare_header(const fs::path& name) { return !name.has_extension() && name.has_parent_path(); }

// Returns the names in `#include <...>` lines that could be a student's own headers. That leaves out names
// such as <vector>.
Strings angled_student_includes(std::string_view code) {
  constexpr size_t kMaxHeaders = 100;
  Strings names;
  for (const std::string_view line : split_lines(code)) {
    const size_t open = line.find('<');
    const size_t close = line.find('>', open);
    if (close == std::string_view::npos || !trim(line).starts_with('#') ||
        !mentions(line.substr(0, open), "include"))
      continue;
    const std::string_view name = line.substr(open + 1, close - open - 1);
    if ((is_header(name) || is_bare_header(name)) && names.size() < kMaxHeaders) names.emplace_back(name);
  }
  return names;
}

// Returns whether Python code has only definitions, imports and docstrings at its top level, and so does
// nothing when it is run.
bool has_only_definitions(std::string_view python) {
  const std::vector<std::string_view> lines = split_lines(python);
  return std::ranges::all_of(lines, [](std::string_view line) {
    const auto prefixes = {"def ", "class ", "import ", "from ", "@", ")", "\"", "'"};
    return line.empty() || is_space(line.front()) ||
           std::ranges::any_of(prefixes, [&](const char* prefix) { return line.starts_with(prefix); });
  });
}

// Returns how many folders one must go up, and then down, to get from one file to another. When such pairs
// are compared, going up counts for more than going down.
std::pair<ptrdiff_t, ptrdiff_t> folder_distance(const fs::path& from, const fs::path& to) {
  const fs::path a = from.parent_path();
  const fs::path b = to.parent_path();
  const auto [up, down] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
  return {std::distance(up, a.end()), std::distance(down, b.end())};
}

// Returns the name by which other files import this file: its stem, or its folder's name for a file such as
// `__init__.py` or `mod.rs`.
std::string module_name_of(const fs::path& name) {
  const bool stands_for_folder =
      name.has_parent_path() && has_item({"__init__", "mod", "index"}, name.stem().native());
  return stands_for_folder ? name.parent_path().filename() : name.stem();
}

}  // namespace

bool AssembledProgram::has(size_t file) const {
  return std::ranges::any_of(parts, [&](const ProgramPart& part) { return part.file == file; });
}

// Collects the files of one program, by a breadth-first search from its entry point along includes and
// imports.
class ContestantFiles::Assembler {
 public:
  Assembler(const ContestantFiles& scan, size_t entry_point, const Filter& is_usable,
            const Signature* function)
      : scan_(scan),
        files_(scan.files_),
        language_(*scan.language(entry_point)),
        is_usable_(is_usable),
        function_(function) {
    add_part(entry_point, files_[entry_point].name);
  }

  // Adds the files that the entry point needs, and then, as optional parts, the sources that satisfy
  // `may_link` and the files that those sources need.
  AssembledProgram run(const Filter& may_link) && {
    follow_references();
    is_optional_ = true;
    for (const size_t file : scan_.code_files_) {
      if (is_helper(file) && language_.links_files() && !program_.has(file) && may_link(file))
        add_part(file, files_[file].name);
    }
    follow_references();
    return std::move(program_);
  }

 private:
  using Candidates = std::vector<ProgramPart>;

  // Returns whether a file is a source that can be built with the entry point: it is in the same language, or
  // is C in a C++ program.
  [[nodiscard]] bool is_source(size_t file) const {
    const Language* other = scan_.language(file);
    return other != nullptr && (other == &language_ || (language_.id == "cpp" && other->id == "c"));
  }
  // Returns whether a file is a source for this program that is not an entry point itself.
  [[nodiscard]] bool is_helper(size_t file) const {
    return is_source(file) && !scan_.can_be_entry_point(file, function_);
  }

  // Adds a file to the program under the given name, unless the program already has a file of that name.
  void add_part(size_t file, const fs::path& name) {
    std::vector<ProgramPart>& parts = program_.parts;
    if (std::ranges::none_of(parts, [&](const ProgramPart& part) { return part.name == name; }))
      parts.push_back({file, name, is_optional_});
  }

  // Adds the candidate whose folder is nearest to the file that refers to it. A tie between two candidates
  // for a required file is recorded as an ambiguity.
  void add_nearest(const ProgramPart& referrer, Candidates candidates) {
    const auto steps = [&](const ProgramPart& candidate) {
      return folder_distance(files_[referrer.file].name, files_[candidate.file].name);
    };
    std::ranges::stable_sort(candidates, [&](const auto& a, const auto& b) { return steps(a) < steps(b); });
    if (candidates.empty()) return;
    if (candidates.size() > 1 && steps(candidates[0]) == steps(candidates[1]) && !is_optional_)
      program_.alternatives = {candidates[0].file, candidates[1].file};
    add_part(candidates[0].file, candidates[0].name);
  }

  // Counts the work of following one file's references, and throws UserError at the limit, so that one
  // student's files cannot hold up the whole class.
  void count_work(size_t referrer) const {
    constexpr size_t kMaxSteps = 1'000'000;
    constexpr size_t kBytesPerStep = 2000;
    scan_.steps_ += scan_.code_files_.size() *
                    (1 + scan_.quoted_includes_[referrer].size() + scan_.angled_includes_[referrer].size() +
                     scan_.import_text_[referrer].size() / kBytesPerStep);
    if (scan_.steps_ > kMaxSteps)
      throw UserError(
          "too many source files include or import each other for the judge to tell which belong together");
  }

  // Follows the references of each part that has not been visited yet. The number of parts is limited,
  // because headers can include each other under endlessly many names.
  void follow_references() {
    for (; followed_ < std::min(program_.parts.size(), kMaxSourceFiles); ++followed_) {
      const ProgramPart referrer = program_.parts[followed_];
      count_work(referrer.file);
      if (language_.syntax == Syntax::c) {
        follow_includes(referrer);
      } else {
        follow_imports(referrer);
      }
    }
  }

  // Adds the files that a C or C++ file includes. If no file has the exact path, a header with the same file
  // name in any folder and any letter case is used, because the student's IDE may have had a search path, and
  // Windows ignores case. A suffix that Canvas has added to a name is ignored.
  void follow_includes(const ProgramPart& referrer) {
    std::vector<fs::path> names(scan_.angled_includes_[referrer.file].begin(),
                                scan_.angled_includes_[referrer.file].end());
    for (const std::string& include : scan_.quoted_includes_[referrer.file])
      names.push_back(referrer.name.parent_path() / include);
    for (const fs::path& include : names) {
      const fs::path wanted = include.lexically_normal();
      if (wanted.is_absolute() || wanted.empty() || *wanted.begin() == "..") continue;
      Candidates exact;
      Candidates similar;
      for (const size_t file : scan_.code_files_) {
        const fs::path& name = files_[file].name;
        if (!files_[file].skip_reason.empty() ||
            (!is_header(name) && !is_source(file) && name.has_extension()))
          continue;
        if (name == wanted || without_copy_suffix(name) == wanted) exact.push_back({file, wanted});
        if ((is_header(name) || !name.has_extension()) && is_usable_(file) &&
            lower_case(name.filename().native()) == lower_case(wanted.filename().native()))
          similar.push_back({file, wanted});
      }
      add_nearest(referrer, exact.empty() ? similar : exact);
    }
    // A header also brings in the source with the same stem, as util.h does util.c.
    if (!is_header(referrer.name)) return;
    Candidates implementations;
    for (const size_t file : scan_.code_files_) {
      const fs::path& name = files_[file].name;
      if (without_copy_suffix(name).stem() == without_copy_suffix(files_[referrer.file].name).stem() &&
          is_usable_(file) && is_helper(file))
        implementations.push_back({file, name});
    }
    add_nearest(referrer, implementations);
  }

  // Adds the sources whose module names occur in a file's imports. This is for all languages but C and C++.
  void follow_imports(const ProgramPart& referrer) {
    std::map<std::string, Candidates> by_module_name;
    for (const size_t file : scan_.code_files_) {
      // If a language compiles all files together, a helper must not have its own `main`, except in Java.
      const bool usable =
          language_.links_files() && language_.syntax != Syntax::java ? is_helper(file) : is_source(file);
      if (!usable || !is_usable_(file)) continue;
      for (const fs::path& name : {files_[file].name, without_copy_suffix(files_[file].name)}) {
        if (!mentions(scan_.import_text_[referrer.file], module_name_of(name))) continue;
        by_module_name[module_name_of(name)].push_back({file, name});
        break;
      }
    }
    // A module that the program already has is not added a second time from another folder.
    for (const ProgramPart& part : program_.parts)
      by_module_name.erase(module_name_of(without_copy_suffix(part.name)));
    for (const auto& entry : by_module_name) add_nearest(referrer, entry.second);
  }

  const ContestantFiles& scan_;
  const std::vector<SubmittedFile>& files_;
  const Language& language_;
  const Filter& is_usable_;
  const Signature* function_;

  // Whether the parts that are being added now are optional.
  bool is_optional_ = false;
  // The number of parts whose references have been followed.
  size_t followed_ = 0;
  AssembledProgram program_;
};

ContestantFiles::ContestantFiles(std::vector<SubmittedFile>& files, const LanguageTable& languages)
    : files_(files),
      languages_(languages),
      code_(files.size()),
      import_text_(files.size()),
      hashes_(files.size()),
      quoted_includes_(files.size()),
      angled_includes_(files.size()) {
  for (size_t file = 0; file < files.size(); ++file) {
    if (language(file) != nullptr || (files[file].skip_reason.empty() && is_header(files[file].name)))
      code_files_.push_back(file);
  }
  // Files without an extension, by their file names. Each counts as a header only once some source includes
  // it.
  std::multimap<fs::path, size_t> bare_headers;
  for (size_t file = 0; file < files.size(); ++file) {
    if (files[file].skip_reason.empty() && is_bare_header(files[file].name))
      bare_headers.emplace(files[file].name.filename(), file);
  }
  if (code_files_.size() + bare_headers.size() < 2) return;
  Size total;
  // The list of code files grows in this loop, as headers without an extension are found.
  for (size_t index = 0; index < code_files_.size(); ++index) {
    const size_t file = code_files_[index];
    try {
      if (code_files_.size() > kMaxSourceFiles || total > kMaxSourceTotalSize) {
        throw UserError(fmt::format("the hand-in exceeds the limit of {} source files or {} in total",
                                    kMaxSourceFiles, to_text(kMaxSourceTotalSize)));
      }
      const std::string source = decode_text(read_file(files[file].path, kMaxSourceSize));
      total.bytes += source.size();
      hashes_[file] = hash_of({source});
      const Language* file_language = language(file);
      const Syntax syntax = file_language != nullptr ? file_language->syntax : Syntax::c;
      code_[file] = syntax == Syntax::other || syntax == Syntax::haskell
                        ? source
                        : blank_comments_and_literals(source, syntax);
      if (syntax != Syntax::c) {
        import_text_[file] = file_language->links_files() ? code_[file] : imports_in(code_[file]);
        continue;
      }
      angled_includes_[file] = angled_student_includes(code_[file]);
      Strings& includes = quoted_includes_[file];
      includes = quoted_includes(source);
      includes.resize(std::min(includes.size(), kMaxSourceFiles));
      for (const Strings* names : {&includes, &angled_includes_[file]}) {
        for (const fs::path name : *names) {
          while (const auto found = bare_headers.extract(name.filename()))
            code_files_.push_back(found.mapped());
        }
      }
    } catch (const UserError& error) {
      files[file].skip_reason = without_path(error, {files[file].path});
    }
  }
}

const Language* ContestantFiles::language(size_t file) const {
  return files_[file].skip_reason.empty() ? languages_.find_for_file(files_[file].name) : nullptr;
}

bool ContestantFiles::can_be_entry_point(size_t file, const Signature* function) const {
  const auto [cached, is_new] = entry_point_cache_.try_emplace({file, function});
  if (!is_new) return cached->second;
  const Language& file_language = *language(file);
  const std::string& code = code_[file];
  bool can_start = files_[file].name.stem() != "__init__" &&
                   (file_language.syntax != Syntax::python || !has_only_definitions(code));
  if (file_language.links_files()) {
    can_start = file_language.syntax != Syntax::other
                    ? has_main(code, file_language.syntax)
                    : contains(code, "main(") || contains(code, "Main(") || contains(code, "Main (");
  }
  cached->second = can_start || (function && defines(file, *function));
  return cached->second;
}

bool ContestantFiles::defines(size_t file, const Signature& function) const {
  const Language* file_language = language(file);
  return (file_language == nullptr || file_language->driver) &&
         implements(code_[file], file_language != nullptr ? file_language->syntax : Syntax::c, function);
}

AssembledProgram ContestantFiles::assemble(size_t entry_point, const Filter& is_usable,
                                           const Filter& may_link, const Signature* function) const {
  return Assembler(*this, entry_point, is_usable, function).run(may_link);
}

}  // namespace judge
