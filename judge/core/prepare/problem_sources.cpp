#include "judge/core/prepare/problem_sources.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/ctd/program.h"
#include "judge/core/prepare/outputs.h"
#include "judge/core/support/paths.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/compiler.h"
#include "judge/core/toolchain/python_scan.h"
#include "judge/core/toolchain/source_collector.h"
#include "judge/core/toolchain/source_scan.h"

namespace judge {
namespace {

// Throws UserError if the judge has no language for a package's program.
void require_known_language(const LanguageTable& languages, const ProgramFile& file) {
  const Language* language =
      file.language ? languages.find_named(*file.language) : languages.find_for_file(file.path);
  if (language != nullptr) return;
  std::string what = "for a file without an extension";
  if (file.language) {
    what = quote(*file.language);
  } else if (file.path.has_extension()) {
    what = "for " + quote(file.path.extension().native()) + " files";
  }
  throw UserError({file.path}, "the judge has no language " + what);
}

const Language& language_of(const LanguageTable& languages, const ProgramFile& file) {
  std::error_code ignored;
  if (file.listed_files.empty() && !is_folder(file.path) && !fs::is_regular_file(file.path, ignored))
    read_file(file.path, {});  // This call throws an error that says what is wrong with the file.
  if (file.package && file.where.line == 0) require_known_language(languages, file);
  try {
    return file.language ? languages.named(*file.language) : languages.for_file(file.path);
  } catch (const UserError& error) {
    if (file.where.line == 0) throw;
    throw UserError(file.where, error.what());
  }
}

// Returns the folder that a program's includes may not leave.
fs::path boundary_of(const ProgramFile& file) { return file.package ? file.package->root : fs::path("/"); }

fs::path library_of(const ProgramFile& file) { return file.package ? file.package->library : fs::path(); }

// Returns the name under which a file is compiled. The language's extension is appended if the file lacks
// one.
std::string staged_name(const ProgramFile& file, const Language& language) {
  const std::string name = file.path.filename();
  return language.matches_extension(name) ? name : name + language.extensions.front();
}

SourceCollector read_folder(const ProgramFile& file) {
  SourceCollector collector(file.path, file.package ? file.package->root : real_path(file.path),
                            library_of(file));
  if (file.listed_files.empty()) collector.add_folder(file.path);
  for (const auto& [name, part] : file.listed_files) {
    if (is_folder(part)) {
      collector.add_folder(part, name);
    } else {
      collector.add_file(name, part);
    }
  }
  return collector;
}

const Language& language_of(const LanguageTable& languages, const ProgramFile& file,
                            const SourceCollector& collector) {
  return file.language ? language_of(languages, file) : collector.language(languages, file.entry);
}

// Applies a change to the sources and to their fallback sources.
Sources with_change(Sources sources, const std::function<void(Sources&)>& change) {
  change(sources);
  if (sources.fallback) sources.fallback = std::make_shared<Sources>(with_change(*sources.fallback, change));
  return sources;
}

// Substitutes the package's constants into every file of the sources.
Sources with_constants(Sources sources, const Package* package) {
  if (package == nullptr) return sources;
  return with_change(std::move(sources), [&](Sources& variant) {
    for (FileSet* files : {&variant.files, &variant.data}) {
      for (auto& file : *files) file.second = package->with_constants(file.second);
    }
  });
}

// Returns whether a solution could plausibly include or import the file.
bool could_be_included(const fs::path& file) {
  return !has_item({".in", ".ans", ".out", ".a", ".txt"}, file.extension().native());
}

// Returns whether a package's name or extension for a language refers to this language. Packages treat PyPy
// as one way to run Python 3.
bool matches_language_name(const Language& language, const std::string& name) {
  return language.has_name(name) ||
         (language.id == "pypy" && name.starts_with("python") && name != "python2") ||
         (name.starts_with('.') && language.matches_extension("a" + name));
}

// Returns the file name by which a Python grader imports the solution. It is a conventional name, or else the
// grader's only import that is neither a standard module nor an included file. If that is ambiguous, the
// result is empty for a package, and UserError is thrown for a problem file.
std::string imported_name(const Problem& problem, const IncludedFiles& included, const IncludedTexts& texts) {
  const fs::path& grader = included.files.at(included.grader);
  const std::string& text = texts.at(grader);
  const Strings imports = python_imports(text);
  Strings names{"solution", replace_all(problem.name, "-", "_")};
  for (const auto& [language, other] : problem.included) {
    for (const auto& file : other.files) {
      if (is_header(file.first)) names.push_back(fs::path(file.first).stem());
    }
  }
  if (problem.reference) names.push_back(problem.reference->path.stem());
  std::erase_if(names, [&](const std::string& name) { return included.files.contains(name + ".py"); });
  if (const auto found = std::ranges::find_first_of(names, imports); found != names.end())
    return *found + ".py";
  const std::vector<std::string_view> standard = split(
      "__future__ array bisect collections copy functools heapq io itertools json math operator os random re "
      "signal string struct sys threading time traceback typing",
      ' ');
  std::set<std::string> others;
  for (const std::string& name : imports) {
    const bool is_module = mentions(text, "from " + name) ||
                           (mentions(text, "import " + name) && !contains(text, " import " + name));
    if (is_module && is_identifier(name) && std::ranges::count(standard, name) == 0 &&
        !included.files.contains(name + ".py"))
      others.insert(name);
  }
  if (others.size() != 1 && problem.format == Format::judge)
    throw UserError({grader}, "it is not clear which of its imports is the solution; call that 'solution'");
  return others.size() == 1 ? *others.begin() + ".py" : "";
}

// Reads a package's program that is an ELF binary or a script with a #! line.
Sources read_executable(const LanguageTable& languages, const ProgramFile& file) {
  const std::string name = file.path.filename();
  const std::string bytes = decode_unless_binary(read_file(file.path, kMaxSourceTotalSize));
  const std::string_view line = std::string_view(bytes).substr(0, bytes.find('\n'));
  if (!bytes.starts_with("\177ELF")) {
    if (!line.starts_with("#!"))
      throw UserError({file.path, 1}, "a script has to start with a line such as #!/bin/sh");
    const fs::path interpreter = split(trim(line.substr(2)), ' ').front();
    if (!has_item({"/bin", "/usr/bin"}, interpreter.parent_path().native()) || !entry_exists(interpreter))
      throw UserError({file.path, 1}, fmt::format("its interpreter {} is no program in /bin or /usr/bin",
                                                  quote(interpreter.native())));
  }
  return {.language = languages.find_named(kExecutable),
          .shown_name = name,
          .files = {{name, bytes}},
          .source = name,
          .main = name};
}

// Reads a checktestdata program, and adds the interpreter that runs it. Throws UserError with the place of a
// syntax error.
Sources read_checktestdata(const LanguageTable& languages, const ProgramFile& file) {
  const std::string name = "validator.ctd";
  std::string text = decode_text(read_file(file.path, Size{ctd::kMaxProgramBytes}));
  if (file.package) text = file.package->with_constants(text);
  ctd::parse_program(text, file.path);
  const fs::path interpreter = installed_program(kChecktestdata);
  return {.language = languages.find_named(kChecktestdata),
          .shown_name = file.path.filename(),
          .files = {{name, std::move(text)},
                    {interpreter.filename(), read_file(interpreter, kMaxSourceTotalSize)}},
          .source = name,
          .main = name,
          .origins = {{name, real_path(file.path)}}};
}

// Throws UserError if the package does not allow the solution's language or size.
void check_package_rules(const Package& package, const ProgramFile& file, const Sources& sources) {
  const Strings& allowed = package.languages;
  const auto names_its_language = [&](const std::string& name) {
    return matches_language_name(*sources.language, name);
  };
  if (!allowed.empty() && std::ranges::none_of(allowed, names_its_language))
    throw UserError({file.path}, "the problem allows only these languages: " + join(allowed, ", "));
  Size size;
  for (const auto& entry : sources.files)
    size.bytes += sources.origins.contains(entry.first) ? entry.second.size() : 0;
  if (package.max_source_size && size > *package.max_source_size)
    throw UserError({file.path},
                    "it is larger than the problem's limit of " + to_text(*package.max_source_size));
}

// Reads a program without the restrictions on what a solution may include.
Sources read_unrestricted(const LanguageTable& languages, const ProgramFile& file,
                          const Signature* function) {
  if (file.language == kExecutable && file.package) return read_executable(languages, file);
  if (!file.listed_files.empty() || (is_folder(file.path) && file.package)) {
    const SourceCollector collector = read_folder(file);
    const bool scripted = collector.has("build") || collector.has("run");
    return with_constants(collector.sources(scripted ? *languages.find_named("scripts")
                                                     : language_of(languages, file, collector),
                                            file.entry),
                          file.package.get());
  }
  const Language& language = language_of(languages, file);
  if (file.extra_sources.empty()) {
    IncludeRule rule{.allows_any_file = true, .boundary = boundary_of(file)};
    if (file.setup) rule.folders = file.setup->folders;
    if (file.package) rule.virtual_headers = file.package->virtual_headers;
    if (file.package && !file.package->library.empty()) {
      rule.library = file.package->library;
      rule.folders = {file.package->library};
    }
    return with_constants(gather_sources(file.path, language, function, rule), file.package.get());
  }
  SourceCollector collector(file.path, boundary_of(file), library_of(file));
  for (const auto& [name, extra_source] : file.extra_sources) {
    // Only headers and importable modules are added, because any other source would be compiled into the
    // program.
    if (language.syntax == Syntax::c
            ? is_header(name)
            : language.matches_extension(name) && (language.interpreted || language.id == "pascal"))
      collector.add_file(name, extra_source);
  }
  collector.add_file(staged_name(file, language), file.path);
  return collector.sources(language, staged_name(file, language));
}

}  // namespace

std::string without_path(const UserError& error, const ProgramFile& file) {
  const bool is_about_file = error.file && *error.file == file.path.native() && !error.has_line;
  return std::string(is_about_file ? error.cause() : error.what());
}

Sources read_problem_program(const LanguageTable& languages, const ProgramFile& file,
                             const Signature* function) {
  if (file.is_checktestdata()) return read_checktestdata(languages, file);
  const CompileLimits stated = file.package ? file.package->compile_limits : CompileLimits();
  return with_change(read_unrestricted(languages, file, function), [&](Sources& variant) {
    variant.flags.insert(variant.flags.end(), file.flags.begin(), file.flags.end());
    for (const auto& [name, path] : file.data) variant.data[name] = read_file(path, kMaxSourceSize);
    if (file.setup) apply_setup(*file.setup, file.path, variant);
    if (stated.time > variant.language->compile_time) variant.limits.time = stated.time;
    if (stated.memory > variant.language->compile_memory) variant.limits.memory = stated.memory;
  });
}

const IncludedFiles* included_with(const Problem& problem, const Language& language) {
  for (const auto& [name, included] : problem.included) {
    if (matches_language_name(language, name)) return &included;
  }
  const auto usual = problem.included.find("default");
  return usual != problem.included.end() ? &usual->second : nullptr;
}

const Language& usual_language(const LanguageTable& languages, const Problem& problem,
                               const Language& language, std::string_view text) {
  const Language& pypy = languages.named("pypy");
  const bool needs_cpython = mentions(text, "numpy") || mentions(text, "scipy");
  const bool is_pypy =
      problem.conventions.python_is_pypy && language.id == "python" && !needs_cpython && is_installed(pypy);
  return *(is_pypy ? &pypy : &language);
}

ProblemSources::ProblemSources(const LanguageTable& languages, const Problem& problem)
    : languages_(languages), problem_(problem) {
  for (const auto& [language, included] : problem.included) {
    for (const auto& [name, path] : included.files) {
      reject_broken_link(path);
      included_[path] = decode_unless_binary(read_file(path, kMaxSourceTotalSize));
    }
  }
  const auto forbid = [&](const fs::path& file) {
    if (could_be_included(file)) forbidden_.insert(real_path(file));
  };
  for (const std::vector<PlannedTest>* tests : {&problem.tests, &problem.unanswered}) {
    for (const PlannedTest& test : *tests) {
      if (const auto* stored = std::get_if<StoredTest>(&test.source)) {
        forbid(stored->input);
        forbid(stored->answer.value_or(stored->input));
      }
    }
  }
  // read_single_file() lifts the ban on a folder again for a solution that is inside the folder.
  const auto forbid_with_folder = [&](const fs::path& file) {
    forbid(file);
    forbidden_.insert(real_path(file.parent_path()));
  };
  for (const KnownSolution& known : problem.solutions) forbid_with_folder(known.file.path);
  for (const ProgramFile& file : problem.programs()) {
    problem.conventions.tests_are_final ? forbid_with_folder(file.path) : forbid(file.path);
    for (const auto& extra_source : file.extra_sources) {
      if (extra_source.second.extension() == ".py") forbid(extra_source.second);
    }
  }
  if (problem.conventions.tests_are_final) return;
  for (const ProgramFile& file : problem.programs()) {
    const fs::path main = real_path(file.path);
    // A file that the program can include without the user's include folders belongs to the problem, and is
    // not one of the user's libraries.
    std::set<fs::path> without_setup;
    if (file.setup && file.where.line > 0) {
      ProgramFile bare = file;
      bare.setup = nullptr;
      for (const auto& origin : read_problem_program(languages, bare, problem.function()).origins)
        without_setup.insert(origin.second);
    }
    for (const auto& [name, origin] : read_problem_program(languages, file, problem.function()).origins) {
      program_files_.insert(origin);
      if (file.setup && origin != main && !without_setup.contains(origin)) libraries_.insert(origin);
    }
  }
  forbidden_.insert(program_files_.begin(), program_files_.end());
}

// If the path is one of the package's known solutions, returns the file with the build settings that the
// package gives that solution.
ProgramFile ProblemSources::with_known_settings(const ProgramFile& file) const {
  if (file.package || !problem_.package) return file;
  for (const KnownSolution& known : problem_.solutions) {
    if (real_path(known.file.path) != real_path(file.path)) continue;
    ProgramFile same = known.file;
    same.path = file.path;
    if (file.language) same.language = file.language;
    same.setup = file.setup;
    return same;
  }
  return file;
}

// Reads a solution that is one file, together with the includes that it is allowed.
Sources ProblemSources::read_single_file(const ProgramFile& file,
                                         const std::vector<ProgramFile>& other_solutions) const {
  const fs::path folder = real_path(file.path.parent_path());
  // A setter may try the reference itself as a solution.
  if (program_files_.contains(folder / file.path.filename()) || file.language == kExecutable ||
      (file.package && problem_.conventions.solutions_include_anything))
    return read_unrestricted(languages_, file, problem_.function());
  IncludeRule rule{.forbidden = forbidden_,
                   .boundary = file.ignores_neighbours ? folder / file.path.filename() : boundary_of(file)};
  if (file.setup && file.setup->allows_outside_headers) {
    rule.allows_outside_headers = true;
    rule.folders = file.setup->folders;
    for (const fs::path& library : libraries_) rule.forbidden.erase(library);
    // Even for a solution that lies inside a package, the package's other folders stay forbidden.
    if (problem_.conventions.tests_are_final) {
      for (const std::string& name : visible_names(problem_.folder()))
        rule.forbidden.insert(problem_.folder() / name);
    }
  }
  // The folders that contain the solution itself are not forbidden.
  std::erase_if(rule.forbidden, [&](const fs::path& other) { return is_within(folder, other); });
  const auto forbid = [&](const fs::path& other) {
    if (!is_within(folder, other)) rule.forbidden.insert(other);
  };
  // A plain folder of tests is not forbidden to the user's solution, because it may also contain the user's
  // library.
  if (!problem_.file.empty() && !(rule.allows_outside_headers && problem_.format == Format::plain))
    forbid(problem_.folder());
  for (const ProgramFile& other_solution : other_solutions) {
    forbid(real_path(other_solution.path.parent_path()));
    forbid(real_path(other_solution.path));
  }
  return gather_sources(file.path, language_of(languages_, file), problem_.function(), rule);
}

bool ProblemSources::contains_only_outputs(const ProgramFile& file) const {
  if (!problem_.takes_outputs()) return false;
  if (file.language == kOutputs) return true;
  const auto is_source = [&](const fs::path& path) { return languages_.find_for_file(path) != nullptr; };
  if (!is_folder(file.path)) return file.language != kExecutable && !is_source(file.path);
  return problem_.is_output_only() || std::ranges::none_of(visible_names(file.path), is_source);
}

Sources ProblemSources::solution(const ProgramFile& requested,
                                 const std::vector<ProgramFile>& other_solutions) const {
  const ProgramFile file = with_known_settings(requested);
  if (contains_only_outputs(file)) {
    if (is_folder(file.path) && is_within(problem_.folder(), real_path(file.path)))
      throw UserError({file.path}, "this folder holds the problem, so it cannot be a solution");
    return read_outputs(languages_, problem_, file);
  }
  // In a package, "python3" names the language and leaves the choice of interpreter open.
  const bool is_chosen =
      file.language && (!requested.package ? requested.language.has_value() : file.language != "python3");
  return with_change(read(file, other_solutions), [&](Sources& variant) {
    if (!is_chosen)
      variant.language =
          &usual_language(languages_, problem_, *variant.language, variant.files.at(variant.source));
    if (variant.language->id == "cpp")
      variant.flags.insert(variant.flags.end(), file.flags.begin(), file.flags.end());
    if (problem_.format == Format::cms) change_flags(variant.flags, variant.language->cms_flags);
    if (file.setup) apply_setup(*file.setup, file.path, variant);
    if (!variant.language->lifts_recursion.empty()) variant.recursion = problem_.recursion;
    if (problem_.package) variant.limits = problem_.package->compile_limits;
    variant.limits.program_size = problem_.max_program_size;
  });
}

Sources ProblemSources::read(const ProgramFile& file, const std::vector<ProgramFile>& other_solutions) const {
  std::optional<SourceCollector> collector;
  if (is_folder(file.path)) {
    // A solution may read every file in its folder, so the folder must not contain the problem.
    if (!problem_.file.empty() && is_within(problem_.folder(), real_path(file.path)))
      throw UserError({file.path}, "this folder holds the problem, so it cannot be a solution");
    collector = read_folder(file);
  }
  Sources sources = collector ? collector->sources(language_of(languages_, file, *collector), file.entry)
                              : read_single_file(file, other_solutions);
  if (problem_.package) check_package_rules(*problem_.package, file, sources);
  return with_included(file, std::move(sources));
}

// Adds the problem's grader and other included files to a solution. The solution's file is renamed if the
// grader expects a certain name.
Sources ProblemSources::with_included(const ProgramFile& file, Sources sources) const {
  const Language& language = *sources.language;
  const IncludedFiles* included = included_with(problem_, language);
  if (included == nullptr && problem_.needs_grader) {
    Strings graders;
    for (const auto& entry : problem_.included) graders.push_back(entry.second.grader);
    throw UserError({file.path}, fmt::format("the problem has no grader for {}; its graders are {}",
                                             language.name, join(graders, ", ")));
  }
  if (included == nullptr ||
      (included->is_optional && has_main(sources.files.at(sources.source), language.syntax)))
    return with_constants(std::move(sources), file.package.get());

  SourceCollector collector(file.path, "/");
  const auto unstaged = [](const std::string& name) {
    return name.starts_with("src/") ? name.substr(4) : name;
  };
  fs::path folder;
  if (is_folder(file.path)) {
    collector.add_folder(file.path);
  } else {
    folder = fs::path(unstaged(sources.source)).parent_path();
    std::string solution_name = language.syntax == Syntax::python && !included->grader.empty()
                                    ? imported_name(problem_, *included, included_)
                                    : "";
    // A Pascal unit has to be in a file that is named after the unit.
    if (language.id == "pascal" && !included->grader.empty() && is_identifier(problem_.name))
      solution_name = problem_.name + ".pas";
    if (solution_name.empty()) solution_name = staged_name(file, language);
    if (solution_name == included->grader) solution_name.insert(0, "_");
    for (const auto& [name, origin] : sources.origins) {
      if (name != sources.source) collector.add_text(unstaged(name), sources.files.at(name), origin);
    }
    collector.add_file(folder / solution_name, file.path);
  }
  collector.set_default_entry(folder / sources.shown_name);
  for (const auto& [name, path] : included->files)
    collector.add_text(folder / name, included_.at(path), real_path(path));
  Sources linked = collector.sources(
      language, included->grader.empty() ? file.entry : (folder / included->grader).native());
  if (language.syntax == Syntax::c) linked.flags = std::move(sources.flags);
  if (!included->grader.empty()) {
    // The problem's files are removed from `origins`, so that they are not mutated or exported with the
    // solution.
    for (const auto& entry : included->files) linked.origins.erase("src" / folder / entry.first);
    if (has_main(sources.files.at(sources.source), Syntax::c) && language.syntax == Syntax::c)
      linked.hints = {"the problem's grader has the main function, so a solution must have none"};
  }
  return with_constants(std::move(linked), problem_.package.get());
}

Sources program_sources(const LanguageTable& languages, const Problem& problem, const ProgramFile& file,
                        const Signature* function) {
  return file.is_solution ? ProblemSources(languages, problem).solution(file)
                          : read_problem_program(languages, file, function);
}

Sources generator_sources(const LanguageTable& languages, const Problem& problem, const ProgramFile& file) {
  Sources sources = read_problem_program(languages, file, nullptr);
  // CPython and PyPy iterate over a set in different orders, so many generators print different tests on
  // each.
  if (!sources.source.empty() && !sources.source.ends_with(".cpy")) {
    std::string text;
    for (const auto& entry : sources.files) text += entry.second + "\n";
    sources.language = &usual_language(languages, problem, *sources.language, text);
  }
  return sources;
}

void sanitize(const Evaluator& evaluator, Sources& sources) {
  sources.sanitize = sources.language->sanitize.has_value();
  if (sources.fallback) sources.fallback->sanitize = sources.sanitize;
  if (!sources.sanitize)
    evaluator.notify(
        fmt::format("{} has no sanitizers, so {} runs as usual", sources.language->name, sources.shown_name));
}

}  // namespace judge
