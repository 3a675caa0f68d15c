#include "judge/commands/grade/program_choice.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/grade/lms_names.h"
#include "judge/core/support/text.h"
#include "judge/core/toolchain/sources.h"

namespace judge {
namespace {

// Indices into the files of one hand-in.
using FileIndices = std::vector<size_t>;
using Strength = FileClaim::Strength;

// Returns whether a file's name or folder marks it as a test, such as test_sum.py, SumTest.java or tests/a.c.
bool is_named_like_a_test(const fs::path& name) {
  const std::string stem = name.stem();
  const Strings endings{"Test", "Tests", "Tester", "_test", "-test", ".test", "_tests", "_tester"};
  return lower_case(stem).starts_with("test") ||
         std::ranges::any_of(endings, [&](const std::string& end) { return stem.ends_with(end); }) ||
         std::ranges::any_of(name, [](const fs::path& part) { return part == "test" || part == "tests"; });
}

// Chooses one student's solution to one problem, in the steps that program_choice.h describes.
class ProgramChooser {
 public:
  ProgramChooser(const ClaimedFiles& claimed, const ProblemNames& problems, size_t problem)
      : files_(claimed.files),
        claims_(claimed.claims),
        code_(claimed.code),
        problems_(problems),
        problem_index_(problem),
        problem_(problems.problem(problem)) {}

  [[nodiscard]] ProgramChoice choose() const {
    // A class is called by the judge's driver, so the class is the solution, whatever `main` the student
    // tested it with.
    const FileIndices classes = strongest_claims([&](size_t file) {
      return problem_.function() != nullptr && is_source(file) && code_.defines(file, *problem_.function());
    });
    if (!classes.empty()) return choose_class(without_copies(classes));
    const FileIndices headers = strongest_claims([&](size_t file) {
      return problem_.function() != nullptr && is_header(name(file)) &&
             code_.defines(file, *problem_.function());
    });
    if (!headers.empty()) return {.ambiguous_files = headers, .ambiguity = kNeedsOneSource};
    // A package that adds its own files starts the student's code itself, so the named file is the solution
    // even without a `main`.
    const FileIndices named = without_copies(
        files_where([&](size_t file) { return claim(file) == Strength::by_name && is_source(file); }));
    if (!problem_.included.empty() && named.size() == 1) return choose_for_package(named.front());

    FileIndices candidates =
        without_copies(strongest_claims([&](size_t file) { return is_entry_point(file); }));
    // A program whose `main` is misspelt is still graded, and gets its compiler's error.
    if (candidates.empty())
      candidates = without_copies(strongest_claims([&](size_t file) { return is_source(file); }));
    if (candidates.size() > 1) candidates = without_tests_and_modules(std::move(candidates));
    if (candidates.size() == 1) {
      const size_t only = candidates.front();
      candidates = claim(only) == Strength::by_name ? candidates_around_named(only)
                                                    : candidates_around_unnamed(only, named);
    }
    return candidates.size() == 1 ? choice_of(assemble(candidates.front())) : ambiguous(candidates);
  }

 private:
  // Whether a program gets the nearby sources that it does not mention, in case it needs them to link.
  enum class UnmentionedSources { add, leave_out };

  static constexpr const char* kNeedsOneSource =
      "the class must be defined in one source file, which may use headers but no other source files";

  [[nodiscard]] const fs::path& name(size_t file) const { return files_[file].name; }
  [[nodiscard]] fs::path folder(size_t file) const { return name(file).parent_path(); }
  // Returns the strength of the evidence that a file is meant for the problem that is being chosen for.
  [[nodiscard]] Strength claim(size_t file) const {
    return claims_[file].problem == problem_index_ ? claims_[file].strength : Strength::none;
  }
  [[nodiscard]] bool is_for_other_problem(size_t file) const {
    return claims_[file].strength != Strength::none && claims_[file].problem != problem_index_;
  }
  [[nodiscard]] bool is_source(size_t file) const { return code_.language(file) != nullptr; }
  // Returns whether a source's language compiles all of a program's files together, as C and Java do.
  [[nodiscard]] bool is_linked_language(size_t file) const { return code_.language(file)->links_files(); }
  // Returns whether a file looks like a test. A file that is named after the problem is never a test.
  [[nodiscard]] bool is_test(size_t file) const {
    return claim(file) != Strength::by_name && is_named_like_a_test(name(file));
  }
  [[nodiscard]] bool is_entry_point(size_t file) const {
    return is_source(file) && code_.can_be_entry_point(file, problem_.function());
  }

  // Returns the indices of the files that satisfy the predicate.
  [[nodiscard]] FileIndices files_where(const ContestantFiles::Filter& predicate) const {
    FileIndices found;
    for (size_t file = 0; file < files_.size(); ++file) {
      if (predicate(file)) found.push_back(file);
    }
    return found;
  }

  // Among the files that are meant for this problem and satisfy the predicate, returns those with the
  // strongest claim.
  [[nodiscard]] FileIndices strongest_claims(const ContestantFiles::Filter& predicate) const {
    FileIndices found;
    for (const Strength strength : {Strength::by_name, Strength::by_folder, Strength::only_problem}) {
      if (found.empty())
        found = files_where([&](size_t file) { return claim(file) == strength && predicate(file); });
    }
    return found;
  }

  // Collects the files of the program that starts at `entry_point`. A file that is meant for another problem
  // can be used only if it is in the same folder, or is included by its path.
  [[nodiscard]] AssembledProgram assemble(size_t entry_point,
                                          UnmentionedSources unmentioned = UnmentionedSources::add) const {
    const auto is_usable = [&](size_t file) {
      return !is_for_other_problem(file) || folder(file) == folder(entry_point);
    };
    const auto may_link = [&](size_t file) {
      return unmentioned == UnmentionedSources::add && !is_for_other_problem(file) && !is_test(file) &&
             (claim(file) != Strength::none || is_within(name(file), folder(entry_point)));
    };
    return code_.assemble(entry_point, is_usable, may_link, problem_.function());
  }

  // Returns the outcome in which nothing is chosen, because any of `rivals` could be the solution.
  [[nodiscard]] ProgramChoice ambiguous(const FileIndices& rivals) const {
    constexpr size_t kMaxNamed = 5;
    Strings names;
    for (const size_t file : rivals) names.push_back(name(file));
    return {.ambiguous_files = rivals,
            .ambiguity = fmt::format("it is not clear which file to grade for {}: {}", problem_.name,
                                     abbreviated_list(names, kMaxNamed))};
  }

  // Returns the outcome in which the program is chosen, unless it needs a file of which there are two
  // versions.
  [[nodiscard]] ProgramChoice choice_of(AssembledProgram program) const {
    return program.alternatives.empty() ? ProgramChoice{std::move(program.parts)}
                                        : ambiguous(program.alternatives);
  }

  // Chooses among the sources that define the class which the problem asks for. There must be exactly one
  // such source, with no other version of it, and it must need no other source.
  [[nodiscard]] ProgramChoice choose_class(const FileIndices& classes) const {
    if (classes.size() > 1) return ambiguous(classes);
    const FileIndices rivals = files_where([&](size_t file) {
      return is_variant(file) && code_.defines(file, *problem_.function()) &&
             !code_.are_copies(file, classes.front());
    });
    if (!rivals.empty()) return ambiguous({classes.front(), rivals.front()});
    AssembledProgram program = assemble(classes.front(), UnmentionedSources::leave_out);
    const auto is_other_source = [&](const ProgramPart& part) { return is_source(part.file); };
    if (std::any_of(program.parts.begin() + 1, program.parts.end(), is_other_source))
      return {.ambiguous_files = classes, .ambiguity = kNeedsOneSource};
    return choice_of(std::move(program));
  }

  // Chooses the named file for a problem whose package adds its own files. Those files may import the
  // student's file by name, so a suffix that Canvas has added to the name is removed.
  [[nodiscard]] ProgramChoice choose_for_package(size_t named) const {
    AssembledProgram program = assemble(named);
    fs::path& main_name = program.parts.front().name;
    if (main_name.stem() != problem_.name) main_name = without_copy_suffix(main_name);
    return choice_of(std::move(program));
  }

  // Returns whether two files have the same name and contents, as when a student hands in a file both loose
  // and in a zip.
  [[nodiscard]] bool is_copy(size_t a, size_t b) const {
    return name(a).filename() == name(b).filename() && code_.are_copies(a, b);
  }

  // If the files are two copies of a program that is a single file, returns only the first. Otherwise returns
  // the files unchanged.
  [[nodiscard]] FileIndices without_copies(FileIndices files) const {
    if (files.size() == 2 && is_copy(files[0], files[1]) && assemble(files[0]).parts.size() == 1)
      files.pop_back();
    return files;
  }

  // Returns whether a file looks like another version of the solution, such as sum_final.c.
  [[nodiscard]] bool is_variant(size_t file) const {
    return !is_for_other_problem(file) && !is_test(file) && is_entry_point(file) &&
           problems_.is_variant(name(file).stem().native(), problem_index_);
  }

  // Narrows down several candidates. First removes the tests, if another candidate is clearly what they test.
  // Then, if one candidate uses all the others as modules, returns only that candidate.
  [[nodiscard]] FileIndices without_tests_and_modules(FileIndices candidates) const {
    constexpr size_t kMaxCompared = 50;
    if (candidates.size() > kMaxCompared) return candidates;
    const FileIndices all = candidates;
    const auto is_tested_by = [&](size_t file, size_t test) {
      return !is_test(file) && (is_usual_entry_file(name(file)) || is_linked_language(file) ||
                                contains(name(test).stem().native(), name(file).stem().native()));
    };
    std::erase_if(candidates, [&](size_t test) {
      return is_test(test) &&
             std::ranges::any_of(all, [&](size_t other) { return is_tested_by(other, test); });
    });
    for (const size_t entry_point : candidates) {
      if (is_test(entry_point) ||
          (is_linked_language(entry_point) && !is_usual_entry_file(name(entry_point))))
        continue;
      const AssembledProgram program = assemble(entry_point);
      // A module that could run by itself yields only to a file called "main", and only if the module is not
      // named after the problem.
      const auto yields_to_entry_point = [&](size_t other) {
        const bool is_program = is_usual_entry_file(name(other)) || code_.has_main_guard(other);
        return other == entry_point ||
               (program.has(other) &&
                (!is_program || (name(entry_point).stem() == "main" && claim(other) != Strength::by_name)));
      };
      if (std::ranges::all_of(candidates, yields_to_entry_point)) return {entry_point};
    }
    return candidates;
  }

  // Returns the candidates for the solution, given that `named` is the one candidate that is named after the
  // problem. Usually that is just `named`. It is replaced by an entry point such as main.py that uses it as a
  // module, and it is joined by any entry point that could be the solution instead.
  [[nodiscard]] FileIndices candidates_around_named(size_t named) const {
    FileIndices candidates{named};
    const bool runs_by_itself =
        is_entry_point(named) && (is_linked_language(named) || code_.has_main_guard(named));
    const AssembledProgram named_program = assemble(named);
    const FileIndices other_entry_points = files_where([&](size_t file) {
      return !named_program.has(file) && !is_for_other_problem(file) && !is_test(file) &&
             is_entry_point(file);
    });
    const auto is_other_problems_part = [&](const ProgramPart& part) {
      return is_for_other_problem(part.file);
    };
    for (const size_t other : other_entry_points) {
      if (named_program.parts.size() == 1 && is_copy(other, named)) continue;
      // In a language that compiles all files together, a file that has a `main` is not treated as a module
      // of another program.
      const AssembledProgram program =
          runs_by_itself && is_linked_language(named) ? AssembledProgram() : assemble(other);
      const bool uses_named = program.has(named);
      const bool has_usual_name = is_usual_entry_file(name(other));
      // The named file may be an old copy in a side folder, as backup/sum.c is beside src/main.c.
      const bool is_rival_elsewhere = claim(other) != Strength::none &&
                                      !is_within(folder(other), folder(named)) &&
                                      (has_usual_name || is_within(folder(named), folder(other)));
      if (uses_named && !runs_by_itself && has_usual_name &&
          std::ranges::none_of(program.parts, is_other_problems_part))
        std::erase(candidates, named);
      if ((uses_named && (has_usual_name || !runs_by_itself)) || is_variant(other) || is_rival_elsewhere)
        candidates.push_back(other);
    }
    return candidates;
  }

  // Returns the candidates for the solution, given that `entry_point` is the one candidate and is not named
  // after the problem. Its rivals are files that may hold the real solution, such as an archive or sum.c.txt,
  // and those of the sources in `named`, which are named after the problem, that its program does not use.
  [[nodiscard]] FileIndices candidates_around_unnamed(size_t entry_point, const FileIndices& named) const {
    const AssembledProgram program =
        assemble(entry_point, is_usual_entry_file(name(entry_point)) ? UnmentionedSources::add
                                                                     : UnmentionedSources::leave_out);
    FileIndices candidates = files_where([&](size_t file) {
      const bool is_not_code = !files_[file].is_junk && !is_source(file) && !is_header(name(file));
      if (claim(file) == Strength::by_name && is_not_code)
        return is_test(entry_point) || may_contain_code(files_[file]) || !files_[file].skip_reason.empty();
      return claim(file) >= claim(entry_point) && may_contain_code(files_[file]) &&
             !is_usual_entry_file(name(entry_point));
    });
    std::copy_if(named.begin(), named.end(), std::back_inserter(candidates),
                 [&](size_t file) { return !program.has(file); });
    candidates.push_back(entry_point);
    return candidates;
  }

  const std::vector<SubmittedFile>& files_;
  const std::vector<FileClaim>& claims_;
  const ContestantFiles& code_;
  const ProblemNames& problems_;
  size_t problem_index_;
  const Problem& problem_;
};

}  // namespace

// The folder takes precedence over the file's name, because a student may have copied one problem's folder to
// start on another, or have a helper that is named like another problem.
FileClaim FileClaim::of(const fs::path& name, const ProblemNames& problems) {
  const std::string file = name.filename();
  std::optional<size_t> named = problems.find(name.stem().native());
  // Also try the name without all its extensions, so that sum.c.txt is recognised.
  if (!named) named = problems.find(file.substr(0, file.find('.')));
  for (fs::path folder = name.parent_path(); !folder.empty(); folder = folder.parent_path()) {
    if (const std::optional<size_t> problem = problems.find(folder.filename().native()))
      return {named == problem ? Strength::by_name : Strength::by_folder, *problem};
  }
  if (named) return {Strength::by_name, *named};
  return {problems.size() == 1 ? Strength::only_problem : Strength::none};
}

ProgramChoice choose_program(const ClaimedFiles& claimed, const ProblemNames& problems, size_t problem) try {
  return ProgramChooser(claimed, problems, problem).choose();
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
