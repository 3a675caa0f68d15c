// Each #include of a local header is replaced with that header's text. Conditions are copied and never
// evaluated, because the judge that gets the bundle defines other macros than this machine does.
//
// So a header that asks to be included once can be left out only where an earlier copy is certain to have
// been compiled: where that copy is in the same branch of an #if, or in a branch around it. Anywhere else it
// is copied again, and its guard makes the compiler skip the second copy. A `#pragma once` means nothing in a
// single file, so such a header gets a guard of ours when it is copied into a branch.

#include "judge/commands/bundle/bundle.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/bundle/directives.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/source_scan.h"

namespace judge::cli {
namespace {

// GCC has the same limit on nested includes.
constexpr size_t kMaxIncludeDepth = 200;
constexpr size_t kMaxConditionDepth = 1000;

class Bundler {
 public:
  Bundler(const fs::path& source, const std::vector<fs::path>& folders)
      : source_(source), main_(real_path(source.parent_path()) / source.filename()) {
    const std::string text = decode_text(read_file(source, kMaxSourceSize));
    found_ = find_local_files(main_, text, Syntax::c,
                              {.allows_any_file = true, .allows_absolute_paths = true, .folders = folders});
    found_.texts[main_] = text;
  }

  Bundle run() && {
    copy_file(file_at(main_));
    return std::move(bundle_);
  }

 private:
  struct File : ScannedFile {
    // The path by which the file was first found, which is its key in LocalFiles.
    fs::path path;
    // The guard that stands for the file's `#pragma once`, if the file has needed one.
    std::string added_guard;
    // For each copy of the file that is being written, the number of branches around it.
    std::vector<size_t> open_copies;
  };

  // Returns the same File for all paths that lead to one file.
  File& file_at(const fs::path& path) {
    const fs::path real = real_path(path);
    if (const auto known = files_.find(real); known != files_.end()) return known->second;
    if (path != main_) bundle_.headers.push_back(real);
    return files_.emplace(real, File{scan_directives(found_.texts.at(path)), path}).first->second;
  }

  void append(std::string_view text) {
    if (bundle_.text.size() + text.size() > kMaxBundleSize.bytes)
      throw UserError({source_}, "with its headers, it is larger than " + to_text(kMaxBundleSize));
    bundle_.text += text;
  }

  void open_branch() {
    if (branches_.size() > kMaxConditionDepth)
      throw UserError({source_},
                      fmt::format("its conditions are nested more than {} deep", kMaxConditionDepth));
    branches_.emplace_back();
  }

  // Returns whether something other than this file defines its guard, so that the compiler may skip its text.
  bool may_be_disabled(const File& file) {
    if (file.guard.empty()) return false;
    return first_definers_.emplace(file.guard, &file).first->second != &file;
  }

  void copy_file(File& file) {
    const size_t outer_branches = branches_.size();
    if (file.has_pragma_once && outer_branches > 1 && file.added_guard.empty())
      file.added_guard = fmt::format("JUDGE_BUNDLE_ONCE_{}", ++added_guards_);
    if (!file.added_guard.empty()) append(fmt::format("#ifndef {0}\n#define {0}\n", file.added_guard));
    if (file.has_pragma_once || !file.guard.empty()) branches_.back().insert(&file);
    if (may_be_disabled(file)) open_branch();
    file.open_copies.push_back(outer_branches);
    copy_text(file);
    file.open_copies.pop_back();
    branches_.resize(outer_branches);
    if (!file.added_guard.empty()) append("#endif\n");
  }

  void copy_text(const File& file) {
    const std::string_view text = file.text;
    const size_t outer_branches = branches_.size();
    size_t copied = 0;
    for (const Directive& directive : file.directives) {
      append(text.substr(copied, directive.begin - copied));
      copied = directive.end;
      const std::string_view line = text.substr(directive.begin, directive.end - directive.begin);
      if (directive.name == "include") {
        const std::map<std::string, fs::path>& headers = found_.includes[file.path];
        if (const auto header = headers.find(directive.argument); header != headers.end()) {
          include(file_at(header->second), directive.argument);
          // A comment that follows the #include may have several lines, so it cannot start inside one of
          // ours.
          if (!text.substr(copied).starts_with('\n')) append("\n");
        } else {
          keep_include(file, directive.argument, line);
        }
        continue;
      }
      const bool is_condition = directive.name == "if" || directive.name == "elif";
      append(is_condition ? with_library_tests_resolved(file, line) : std::string(line));
      const bool ends_branch = directive.name.starts_with("el") || directive.name == "endif";
      if (ends_branch && branches_.size() > outer_branches) branches_.pop_back();
      if (directive.name.starts_with("if") || directive.name.starts_with("el")) open_branch();
      if (directive.name == "define" || directive.name == "undef") track_macro(directive);
    }
    append(text.substr(copied));
    if (!bundle_.text.ends_with('\n')) append("\n");
    // A final backslash would otherwise join the next line to this file's last.
    if (bundle_.text.ends_with("\\\n")) append("\n");
  }

  // Notes a #define or an #undef, which may be of some header's guard.
  void track_macro(const Directive& directive) {
    const std::vector<std::string_view> tokens = tokens_of(directive.argument);
    if (tokens.empty()) return;
    const File* guarded = first_definers_.emplace(tokens.front(), nullptr).first->second;
    if (directive.name != "undef" || guarded == nullptr || guarded->has_pragma_once) return;
    for (std::set<const File*>& branch : branches_) branch.erase(guarded);
  }

  // Replaces `__has_include(<NAME>)` with 1 for the library headers that are copied in. A test for a quoted
  // name stays, because that is how people include a debugging header only on their own machine.
  std::string with_library_tests_resolved(const File& file, std::string_view condition) {
    std::string resolved(condition);
    if (!contains(condition, "__has_include")) return resolved;
    for (const auto& header : found_.includes[file.path]) {
      if (header.first.starts_with('<'))
        resolved = replace_all(resolved, "__has_include(" + header.first + ")", "1");
    }
    return resolved;
  }

  // Writes what replaces the #include of a local header, without a final newline.
  void include(File& header, const std::string& name) {
    if (std::ranges::any_of(branches_, [&](const auto& branch) { return branch.contains(&header); }))
      return append("// " + name + " is above");
    // A header without a guard may come back to itself once, through a header that has one.
    if (header.open_copies.size() > 1) {
      if (header.open_copies.back() == branches_.size())
        throw UserError({shortest_path(header.path)}, "it includes itself without end; add #pragma once");
      // The conditions in between probably end the cycle, and then the compiler never gets here.
      return append("#error judge bundle did not follow this recursive include");
    }
    if (++include_depth_ > kMaxIncludeDepth)
      throw UserError({source_}, fmt::format("its includes are nested more than {} deep", kMaxIncludeDepth));
    append("// begin " + name + "\n");
    copy_file(header);
    append("// end " + name);
    --include_depth_;
  }

  // Copies an #include that names no local header. One inside a condition gets no note, as it is usually a
  // debugging header.
  void keep_include(const File& includer, const std::string& name, std::string_view line) {
    append(line);
    if (name.starts_with('<') || branches_.size() > 1 || contains(line, "__FILE__")) return;
    const std::string note =
        fmt::format("{}: {} stays, because {}", shortest_path(includer.path).native(), line,
                    name.empty() ? "a macro names the file" : "the file was not found");
    if (noted_.insert(note).second) bundle_.notes.push_back(note);
  }

  fs::path source_;
  fs::path main_;
  LocalFiles found_;
  // The files that have been scanned, by their canonical paths.
  std::map<fs::path, File> files_;
  // For the top level and each open branch of an #if, the once-only files that have been copied directly into
  // it.
  std::vector<std::set<const File*>> branches_ = std::vector<std::set<const File*>>(1);
  // For each macro, the file that has it as its guard, or null if an ordinary directive named it first.
  std::map<std::string, const File*> first_definers_;
  std::set<std::string> noted_;
  size_t include_depth_ = 0;
  size_t added_guards_ = 0;
  Bundle bundle_;
};

}  // namespace

Bundle bundle_source(const fs::path& source, const std::vector<fs::path>& folders) {
  return Bundler(source, folders).run();
}

}  // namespace judge::cli
