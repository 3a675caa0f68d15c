#include "judge/commands/grade/program_choice.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/grade/lms_names.h"
#include "judge/core/support/text.h"
#include "judge/core/toolchain/sources.h"

namespace judge {
namespace {

using Files = std::vector<size_t>;
using Strength = FileClaim::Strength;

bool is_named_like_a_test(const fs::path& name) {
  const std::string stem = name.stem();
  const Strings endings{"Test", "Tests", "Tester", "_test", "-test", ".test", "_tests", "_tester"};
  return lower_case(stem).starts_with("test") ||
         std::ranges::any_of(endings, [&](const std::string& end) { return stem.ends_with(end); }) ||
         std::ranges::any_of(name, [](const fs::path& part) { return part == "test" || part == "tests"; });
}

class Chooser {
 public:
  Chooser(const ClaimedFiles& holdings, const ProblemNames& problems, size_t problem)
      : files_(holdings.files),
        claims_(holdings.claims),
        code_(holdings.code),
        problems_(problems),
        index_(problem),
        problem_(problems.problem(problem)) {}

  [[nodiscard]] ProgramChoice choose() const {
    // A driver or a package's own files start these, whatever main the contestant tried them with.
    const Files classes = closest([&](size_t file) {
      return problem_.function() != nullptr && is_source(file) && code_.defines(file, *problem_.function());
    });
    if (!classes.empty()) return choose_class(without_copies(classes));
    const Files headers = closest([&](size_t file) {
      return problem_.function() != nullptr && is_header(name(file)) &&
             code_.defines(file, *problem_.function());
    });
    if (!headers.empty()) return {.ambiguous_files = headers, .ambiguity = kOneSource};
    const Files named = without_copies(
        where([&](size_t file) { return claim(file) == Strength::by_name && is_source(file); }));
    if (!problem_.included.empty() && named.size() == 1) return as_included(named.front());

    Files starts = without_copies(closest([&](size_t file) { return can_start(file); }));
    if (starts.empty()) starts = without_copies(closest([&](size_t file) { return is_source(file); }));
    if (starts.size() > 1) starts = without_helpers(std::move(starts));
    if (starts.size() == 1)
      starts = claim(starts.front()) == Strength::by_name ? weigh_named(starts.front())
                                                          : weigh_unnamed(starts.front(), named);
    return starts.size() == 1 ? settle(assemble(starts.front())) : ambiguous(starts);
  }

 private:
  static constexpr const char* kOneSource =
      "a class has to be defined in one source file, and use no other but headers";

  [[nodiscard]] const fs::path& name(size_t file) const { return files_[file].name; }
  [[nodiscard]] fs::path folder(size_t file) const { return name(file).parent_path(); }
  [[nodiscard]] Strength claim(size_t file) const {
    return claims_[file].problem == index_ ? claims_[file].strength : Strength::none;
  }
  [[nodiscard]] bool is_anothers(size_t file) const {
    return claims_[file].strength != Strength::none && claims_[file].problem != index_;
  }
  [[nodiscard]] bool is_source(size_t file) const { return code_.language(file) != nullptr; }
  [[nodiscard]] bool is_linked(size_t file) const { return code_.language(file)->links_files(); }
  [[nodiscard]] bool is_test(size_t file) const {
    return claim(file) != Strength::by_name && is_named_like_a_test(name(file));
  }
  [[nodiscard]] bool can_start(size_t file) const {
    return is_source(file) && code_.can_be_entry_point(file, problem_.function());
  }

  [[nodiscard]] Files where(const ContestantFiles::Filter& holds) const {
    Files found;
    for (size_t file = 0; file < files_.size(); ++file) {
      if (holds(file)) found.push_back(file);
    }
    return found;
  }

  // Those with the strongest claim that any has.
  [[nodiscard]] Files closest(const ContestantFiles::Filter& holds) const {
    Files found;
    for (const Strength strength : {Strength::by_name, Strength::by_folder, Strength::only_problem}) {
      if (found.empty()) found = where([&](size_t file) { return claim(file) == strength && holds(file); });
    }
    return found;
  }

  [[nodiscard]] AssembledProgram assemble(size_t start, bool with_loose = true) const {
    const auto in_reach = [&](size_t file) { return !is_anothers(file) || folder(file) == folder(start); };
    const auto loose = [&](size_t file) {
      return with_loose && !is_anothers(file) && !is_test(file) &&
             (claim(file) != Strength::none || is_within(name(file), folder(start)));
    };
    return code_.assemble(start, in_reach, loose, problem_.function());
  }

  [[nodiscard]] ProgramChoice ambiguous(const Files& rivals) const {
    constexpr size_t kMaxNamed = 5;
    Strings names;
    for (const size_t file : rivals) names.push_back(name(file));
    return {.ambiguous_files = rivals,
            .ambiguity = fmt::format("it is ambiguous which is meant for {}: {}", problem_.name,
                                     abbreviated_list(names, kMaxNamed))};
  }

  [[nodiscard]] ProgramChoice settle(AssembledProgram program) const {
    return program.alternatives.empty() ? ProgramChoice{std::move(program.parts)}
                                        : ambiguous(program.alternatives);
  }

  [[nodiscard]] ProgramChoice choose_class(const Files& classes) const {
    if (classes.size() > 1) return ambiguous(classes);
    const Files rivals = where([&](size_t file) {
      return is_variant(file) && code_.defines(file, *problem_.function()) &&
             !code_.are_copies(file, classes.front());
    });
    if (!rivals.empty()) return ambiguous({classes.front(), rivals.front()});
    AssembledProgram program = assemble(classes.front(), false);
    const auto is_other_source = [&](const ProgramPart& part) { return is_source(part.file); };
    if (std::any_of(program.parts.begin() + 1, program.parts.end(), is_other_source))
      return {.ambiguous_files = classes, .ambiguity = kOneSource};
    return settle(std::move(program));
  }

  // The package's files may import it by its name, which Canvas changes.
  [[nodiscard]] ProgramChoice as_included(size_t named) const {
    AssembledProgram program = assemble(named);
    fs::path& own = program.parts.front().name;
    if (own.stem() != problem_.name) own = without_copy_suffix(own);
    return settle(std::move(program));
  }

  // The same file, as it may also be in a zip.
  [[nodiscard]] bool is_copy(size_t a, size_t b) const {
    return name(a).filename() == name(b).filename() && code_.are_copies(a, b);
  }

  [[nodiscard]] Files without_copies(Files files) const {
    if (files.size() == 2 && is_copy(files[0], files[1]) && assemble(files[0]).parts.size() == 1)
      files.pop_back();
    return files;
  }

  [[nodiscard]] bool is_variant(size_t file) const {
    return !is_anothers(file) && !is_test(file) && can_start(file) &&
           problems_.is_variant(name(file).stem().native(), index_);
  }

  // Leaves out tests, where the solution stands out from them, and files that another start draws on.
  [[nodiscard]] Files without_helpers(Files starts) const {
    constexpr size_t kMaxCompared = 50;
    if (starts.size() > kMaxCompared) return starts;
    const Files all = starts;
    std::erase_if(starts, [&](size_t test) {
      return is_test(test) && std::ranges::any_of(all, [&](size_t other) {
               return !is_test(other) && (is_usual_entry_file(name(other)) || is_linked(other) ||
                                          contains(name(test).stem().native(), name(other).stem().native()));
             });
    });
    for (const size_t start : starts) {
      if (is_test(start) || (is_linked(start) && !is_usual_entry_file(name(start)))) continue;
      const AssembledProgram program = assemble(start);
      const auto gives_way = [&](size_t other) {
        const bool is_program = is_usual_entry_file(name(other)) || code_.has_main_guard(other);
        return other == start ||
               (program.has(other) &&
                (!is_program || (name(start).stem() == "main" && claim(other) != Strength::by_name)));
      };
      if (std::ranges::all_of(starts, gives_way)) return {start};
    }
    return starts;
  }

  // For the one file that is named after the problem: itself, or the main that draws on it, and its rivals.
  [[nodiscard]] Files weigh_named(size_t named) const {
    Files starts{named};
    const bool is_program = can_start(named) && (is_linked(named) || code_.has_main_guard(named));
    const AssembledProgram own = assemble(named);
    for (const size_t other : where([&](size_t file) {
           return !own.has(file) && !is_anothers(file) && !is_test(file) && can_start(file);
         })) {
      if (own.parts.size() == 1 && is_copy(other, named)) continue;
      const AssembledProgram program = is_program && is_linked(named) ? AssembledProgram() : assemble(other);
      const auto is_foreign = [&](const ProgramPart& part) { return is_anothers(part.file); };
      const bool usual = is_usual_entry_file(name(other));
      // Such as src/main.c against backup/sum.c.
      const bool elsewhere = claim(other) != Strength::none && !is_within(folder(other), folder(named)) &&
                             (usual || is_within(folder(named), folder(other)));
      if (program.has(named) && !is_program && usual && std::ranges::none_of(program.parts, is_foreign))
        std::erase(starts, named);
      if ((program.has(named) && (usual || !is_program)) || is_variant(other) || elsewhere)
        starts.push_back(other);
    }
    return starts;
  }

  // For a start that has only its place to speak for it: itself, and what may be the real work.
  [[nodiscard]] Files weigh_unnamed(size_t start, const Files& named) const {
    const AssembledProgram program = assemble(start, is_usual_entry_file(name(start)));
    Files starts = where([&](size_t file) {
      const bool unread = !files_[file].is_junk && !is_source(file) && !is_header(name(file));
      if (claim(file) == Strength::by_name && unread)
        return is_test(start) || may_contain_code(files_[file]) || !files_[file].skip_reason.empty();
      return claim(file) >= claim(start) && may_contain_code(files_[file]) &&
             !is_usual_entry_file(name(start));
    });
    std::copy_if(named.begin(), named.end(), std::back_inserter(starts),
                 [&](size_t file) { return !program.has(file); });
    starts.push_back(start);
    return starts;
  }

  const std::vector<SubmittedFile>& files_;
  const std::vector<FileClaim>& claims_;
  const ContestantFiles& code_;
  const ProblemNames& problems_;
  size_t index_;
  const Problem& problem_;
};

}  // namespace

// A problem's folder may have been copied from another's, or hold a helper that is called like one.
FileClaim FileClaim::of(const fs::path& name, const ProblemNames& problems) {
  const std::string file = name.filename();
  std::optional<size_t> named = problems.find(name.stem().native());
  if (!named) named = problems.find(file.substr(0, file.find('.')));
  for (fs::path folder = name.parent_path(); !folder.empty(); folder = folder.parent_path()) {
    if (const std::optional<size_t> problem = problems.find(folder.filename().native()))
      return {named == problem ? Strength::by_name : Strength::by_folder, *problem};
  }
  if (named) return {Strength::by_name, *named};
  return {problems.size() == 1 ? Strength::only_problem : Strength::none};
}

ProgramChoice choose_program(const ClaimedFiles& holdings, const ProblemNames& problems, size_t problem) try {
  return Chooser(holdings, problems, problem).choose();
} catch (const UserError& error) {
  return {.ambiguity = error.what()};
}

bool is_usual_entry_file(const fs::path& name) {
  return has_item({"main", "__main__", "index", "program", "app", "solution"},
                  lower_case(name.stem().native()));
}

bool may_contain_code(const SubmittedFile& file) {
  const std::string extension = lower_case(file.name.extension().native());
  return !file.is_junk &&
         (has_item({".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".xz", ".ipynb"}, extension) ||
          (extension == ".txt" && file.name.stem().has_extension()));
}

}  // namespace judge
