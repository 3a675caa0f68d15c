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

// The statements that can bring in another file, in any of the languages that find their files by themselves.
std::string imports_in(std::string_view code) {
  const Strings keywords{"import", "from", "require", "require_relative", "load", "mod", "uses"};
  std::string kept;
  bool goes_on = false;
  for (const std::string_view line : split_lines(code)) {
    const std::string lower = lower_case(trim(line));
    const auto has = [&](const std::string& keyword) { return mentions(lower, keyword); };
    if (lower.empty() || (!goes_on && std::ranges::none_of(keywords, has))) continue;
    kept.append(line).push_back('\n');
    goes_on = lower == "uses" || contains(",(\\", {&lower.back(), 1});
  }
  return kept;
}

// One without an extension, as atcoder/all is. At the top, such a file is rather a compiled program.
bool is_bare_header(const fs::path& name) { return !name.has_extension() && name.has_parent_path(); }

// Of those in angle brackets, the ones that could be a contestant's own.
Strings searched_includes(std::string_view code) {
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

bool only_defines(std::string_view python) {
  const std::vector<std::string_view> lines = split_lines(python);
  return std::ranges::all_of(lines, [](std::string_view line) {
    const auto starts = {"def ", "class ", "import ", "from ", "@", ")", "\"", "'"};
    return line.empty() || is_space(line.front()) ||
           std::ranges::any_of(starts, [&](const char* start) { return line.starts_with(start); });
  });
}

// The steps from one file's folder to another's; going up counts for more than going down.
std::pair<ptrdiff_t, ptrdiff_t> distance(const fs::path& from, const fs::path& to) {
  const fs::path a = from.parent_path();
  const fs::path b = to.parent_path();
  const auto [up, down] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
  return {std::distance(up, a.end()), std::distance(down, b.end())};
}

// What another file calls it.
std::string word_for(const fs::path& name) {
  const bool stands_for_folder =
      name.has_parent_path() && has_item({"__init__", "mod", "index"}, name.stem().native());
  return stands_for_folder ? name.parent_path().filename() : name.stem();
}

}  // namespace

bool AssembledProgram::has(size_t file) const {
  return std::ranges::any_of(parts, [&](const ProgramPart& part) { return part.file == file; });
}

class ContestantFiles::Assembler {
 public:
  Assembler(const ContestantFiles& all, size_t start, const Filter& in_reach, const Signature* function)
      : all_(all), files_(all.files_), own_(*all.language(start)), in_reach_(in_reach), function_(function) {
    take(start, files_[start].name);
  }

  AssembledProgram run(const Filter& loose) && {
    follow();
    optional_ = true;
    for (const size_t file : all_.sources_) {
      if (is_helper(file) && own_.links_files() && !assembly_.has(file) && loose(file))
        take(file, files_[file].name);
    }
    follow();
    return std::move(assembly_);
  }

 private:
  using Choices = std::vector<ProgramPart>;

  [[nodiscard]] bool is_source(size_t file) const {
    const Language* other = all_.language(file);
    return other != nullptr && (other == &own_ || (own_.id == "cpp" && other->id == "c"));
  }
  [[nodiscard]] bool is_helper(size_t file) const {
    return is_source(file) && !all_.can_be_entry_point(file, function_);
  }

  void take(size_t file, const fs::path& name) {
    std::vector<ProgramPart>& parts = assembly_.parts;
    if (std::ranges::none_of(parts, [&](const ProgramPart& part) { return part.name == name; }))
      parts.push_back({file, name, optional_});
  }

  void take_nearest(const ProgramPart& user, Choices choices) {
    const auto steps = [&](const ProgramPart& choice) {
      return distance(files_[user.file].name, files_[choice.file].name);
    };
    std::ranges::stable_sort(choices, [&](const auto& a, const auto& b) { return steps(a) < steps(b); });
    if (choices.empty()) return;
    if (choices.size() > 1 && steps(choices[0]) == steps(choices[1]) && !optional_)
      assembly_.alternatives = {choices[0].file, choices[1].file};
    take(choices[0].file, choices[0].name);
  }

  // One contestant's files must not hold up the class.
  void spend(size_t user) const {
    constexpr size_t kMaxSteps = 1'000'000;
    constexpr size_t kBytesToAStep = 2000;
    all_.steps_ += all_.sources_.size() * (1 + all_.includes_[user].size() + all_.searched_[user].size() +
                                           all_.uses_[user].size() / kBytesToAStep);
    if (all_.steps_ > kMaxSteps)
      throw UserError("there are too many sources that name each other to tell which belong together");
  }

  // Headers that include each other under ever new names must come to an end.
  void follow() {
    for (; followed_ < std::min(assembly_.parts.size(), kMaxSourceFiles); ++followed_) {
      const ProgramPart user = assembly_.parts[followed_];
      spend(user.file);
      own_.syntax == Syntax::c ? follow_includes(user) : follow_names(user);
    }
  }

  // An IDE may have had a search path, Windows ignores case, and Canvas renames a file that was uploaded
  // before.
  void follow_includes(const ProgramPart& user) {
    std::vector<fs::path> names(all_.searched_[user.file].begin(), all_.searched_[user.file].end());
    for (const std::string& include : all_.includes_[user.file])
      names.push_back(user.name.parent_path() / include);
    for (const fs::path& include : names) {
      const fs::path wanted = include.lexically_normal();
      if (wanted.is_absolute() || wanted.empty() || *wanted.begin() == "..") continue;
      Choices exact;
      Choices alike;
      for (const size_t file : all_.sources_) {
        const fs::path& name = files_[file].name;
        if (!files_[file].skip_reason.empty() ||
            (!is_header(name) && !is_source(file) && name.has_extension()))
          continue;
        if (name == wanted || without_copy_suffix(name) == wanted) exact.push_back({file, wanted});
        if ((is_header(name) || !name.has_extension()) && in_reach_(file) &&
            lower_case(name.filename().native()) == lower_case(wanted.filename().native()))
          alike.push_back({file, wanted});
      }
      take_nearest(user, exact.empty() ? alike : exact);
    }
    if (!is_header(user.name)) return;
    Choices bodies;
    for (const size_t file : all_.sources_) {
      const fs::path& name = files_[file].name;
      if (without_copy_suffix(name).stem() == without_copy_suffix(files_[user.file].name).stem() &&
          in_reach_(file) && is_helper(file))
        bodies.push_back({file, name});
    }
    take_nearest(user, bodies);
  }

  void follow_names(const ProgramPart& user) {
    std::map<std::string, Choices> by_word;
    for (const size_t file : all_.sources_) {
      // Only in Java may a helper have a main of its own.
      const bool usable =
          own_.links_files() && own_.syntax != Syntax::java ? is_helper(file) : is_source(file);
      if (!usable || !in_reach_(file)) continue;
      for (const fs::path& name : {files_[file].name, without_copy_suffix(files_[file].name)}) {
        if (!mentions(all_.uses_[user.file], word_for(name))) continue;
        by_word[word_for(name)].push_back({file, name});
        break;
      }
    }
    for (const ProgramPart& part : assembly_.parts) by_word.erase(word_for(without_copy_suffix(part.name)));
    for (const auto& entry : by_word) take_nearest(user, entry.second);
  }

  const ContestantFiles& all_;
  const std::vector<SubmittedFile>& files_;
  const Language& own_;
  const Filter& in_reach_;
  const Signature* function_;

  bool optional_ = false;
  size_t followed_ = 0;
  AssembledProgram assembly_;
};

ContestantFiles::ContestantFiles(std::vector<SubmittedFile>& files, const LanguageTable& languages)
    : files_(files),
      languages_(languages),
      code_(files.size()),
      uses_(files.size()),
      hashes_(files.size()),
      includes_(files.size()),
      searched_(files.size()) {
  for (size_t file = 0; file < files.size(); ++file) {
    if (language(file) != nullptr || (files[file].skip_reason.empty() && is_header(files[file].name)))
      sources_.push_back(file);
  }
  std::multimap<fs::path, size_t> bare;  // that are headers only if a source includes them
  for (size_t file = 0; file < files.size(); ++file) {
    if (files[file].skip_reason.empty() && is_bare_header(files[file].name))
      bare.emplace(files[file].name.filename(), file);
  }
  if (sources_.size() + bare.size() < 2) return;
  Size total;
  for (size_t index = 0; index < sources_.size(); ++index) {
    const size_t file = sources_[index];
    try {
      if (sources_.size() > kMaxSourceFiles || total > kMaxSourceTotalSize) {
        throw UserError(fmt::format("the contestant has more than {} source files or {}", kMaxSourceFiles,
                                    to_text(kMaxSourceTotalSize)));
      }
      const std::string source = decode_text(read_file(files[file].path, kMaxSourceSize));
      total.bytes += source.size();
      hashes_[file] = hash_of({source});
      const Language* own = language(file);
      const Syntax syntax = own != nullptr ? own->syntax : Syntax::c;
      code_[file] = syntax == Syntax::other || syntax == Syntax::haskell
                        ? source
                        : blank_comments_and_literals(source, syntax);
      if (syntax != Syntax::c) uses_[file] = own->links_files() ? code_[file] : imports_in(code_[file]);
      if (syntax != Syntax::c) continue;
      searched_[file] = searched_includes(code_[file]);
      Strings& includes = includes_[file] = quoted_includes(source);
      includes.resize(std::min(includes.size(), kMaxSourceFiles));
      for (const Strings* names : {&includes, &searched_[file]}) {
        for (const fs::path name : *names) {
          while (const auto found = bare.extract(name.filename())) sources_.push_back(found.mapped());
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
  const auto [known, is_new] = starts_.try_emplace({file, function});
  if (!is_new) return known->second;
  const Language& own = *language(file);
  const std::string& code = code_[file];
  bool starts =
      files_[file].name.stem() != "__init__" && (own.syntax != Syntax::python || !only_defines(code));
  if (own.links_files()) {
    starts = own.syntax != Syntax::other
                 ? has_main(code, own.syntax)
                 : contains(code, "main(") || contains(code, "Main(") || contains(code, "Main (");
  }
  return known->second = starts || (function && defines(file, *function));
}

bool ContestantFiles::defines(size_t file, const Signature& function) const {
  const Language* own = language(file);
  return (own == nullptr || own->driver) &&
         implements(code_[file], own != nullptr ? own->syntax : Syntax::c, function);
}

AssembledProgram ContestantFiles::assemble(size_t start, const Filter& in_reach, const Filter& loose,
                                           const Signature* function) const {
  return Assembler(*this, start, in_reach, function).run(loose);
}

}  // namespace judge
