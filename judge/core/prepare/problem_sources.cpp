#include "judge/core/prepare/problem_sources.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/prepare/outputs.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/compiler.h"
#include "judge/core/toolchain/python_scan.h"
#include "judge/core/toolchain/source_collector.h"
#include "judge/core/toolchain/source_scan.h"

namespace judge {
namespace {

const Language& language_of(const LanguageTable& languages, const ProgramFile& file) {
  std::error_code ignored;
  if (file.listed_files.empty() && !is_folder(file.path) && !fs::is_regular_file(file.path, ignored))
    read_file(file.path, {});  // Says what is wrong with it.
  if (file.package && file.where.line == 0 &&
      (file.language ? languages.find_named(*file.language) : languages.find_for_file(file.path)) ==
          nullptr) {
    const std::string what = file.language ? quote(*file.language)
                             : file.path.has_extension()
                                 ? "for " + quote(file.path.extension().native()) + " files"
                                 : "for a file without an extension";
    throw UserError({file.path}, "the judge has no language " + what);
  }
  try {
    return file.language ? languages.named(*file.language) : languages.for_file(file.path);
  } catch (const UserError& error) {
    if (file.where.line == 0) throw;
    throw UserError(file.where, error.what());
  }
}

fs::path boundary_of(const ProgramFile& file) { return file.package ? file.package->root : fs::path("/"); }

fs::path library_of(const ProgramFile& file) { return file.package ? file.package->library : fs::path(); }

// A lone file keeps its name, unless that hides its language.
std::string name_in_bundle(const ProgramFile& file, const Language& language) {
  const std::string name = file.path.filename();
  return language.matches_extension(name) ? name : name + language.extensions.front();
}

SourceCollector read_folder(const ProgramFile& file) {
  SourceCollector bundle(file.path, file.package ? file.package->root : real_path(file.path),
                         library_of(file));
  if (file.listed_files.empty()) bundle.add_folder(file.path);
  for (const auto& [name, part] : file.listed_files)
    is_folder(part) ? bundle.add_folder(part, name) : bundle.add_file(name, part);
  return bundle;
}

const Language& language_of(const LanguageTable& languages, const ProgramFile& file,
                            const SourceCollector& folder) {
  return file.language ? language_of(languages, file) : folder.language(languages, file.entry);
}

// Applies a change to the sources, and to those to fall back on.
Sources changed(Sources sources, const std::function<void(Sources&)>& change) {
  change(sources);
  if (sources.fallback) sources.fallback = std::make_shared<Sources>(changed(*sources.fallback, change));
  return sources;
}

Sources with_constants(Sources sources, const Package* package) {
  if (package == nullptr) return sources;
  return changed(std::move(sources), [&](Sources& each) {
    for (FileSet* files : {&each.files, &each.data}) {
      for (auto& file : *files) file.second = package->with_constants(file.second);
    }
  });
}

// Whether a solution's include or import could name it.
bool could_be_included(const fs::path& file) {
  return !has_item({".in", ".ans", ".out", ".a", ".txt"}, file.extension().native());
}

// To a package, PyPy is one way to run Python 3.
bool goes_by(const Language& language, const std::string& name) {
  return language.has_name(name) ||
         (language.id == "pypy" && name.starts_with("python") && name != "python2") ||
         (name.starts_with('.') && language.matches_extension("a" + name));
}

// The name by which a Python grader imports the solution: a usual one, or else its only import that is not
// known as anything else. Empty if a package's does not tell.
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

void check_rules(const Package& package, const ProgramFile& file, const Sources& sources) {
  const Strings& allowed = package.languages;
  const auto is_it = [&](const std::string& name) { return goes_by(*sources.language, name); };
  if (!allowed.empty() && std::ranges::none_of(allowed, is_it))
    throw UserError({file.path}, "the problem allows only these languages: " + join(allowed, ", "));
  Size size;
  for (const auto& each : sources.files)
    size.bytes += sources.origins.contains(each.first) ? each.second.size() : 0;
  if (package.max_source_size && size > *package.max_source_size)
    throw UserError({file.path},
                    "it is larger than the problem's limit of " + to_text(*package.max_source_size));
}

Sources read_own(const LanguageTable& languages, const ProgramFile& file, const Signature* function) {
  if (file.language == kExecutable && file.package) return read_executable(languages, file);
  if (!file.listed_files.empty() || (is_folder(file.path) && file.package)) {
    const SourceCollector bundle = read_folder(file);
    const bool scripted = bundle.has("build") || bundle.has("run");
    return with_constants(
        bundle.sources(scripted ? *languages.find_named("scripts") : language_of(languages, file, bundle),
                       file.entry),
        file.package.get());
  }
  const Language& language = language_of(languages, file);
  if (file.extra_sources.empty()) {
    IncludeRule rule{.allows_any_file = true, .boundary = boundary_of(file)};
    if (file.setup) rule.folders = file.setup->folders;
    if (file.package) rule.virtual_headers = file.package->virtual_headers;
    if (file.package && !file.package->library.empty()) rule.folders = {rule.library = file.package->library};
    return with_constants(gather_sources(file.path, language, function, rule), file.package.get());
  }
  SourceCollector bundle(file.path, boundary_of(file), library_of(file));
  for (const auto& [name, companion] : file.extra_sources) {
    // Another source would be compiled with it, unless the language only takes what is imported.
    if (language.syntax == Syntax::c
            ? is_header(name)
            : language.matches_extension(name) && (language.interpreted || language.id == "pascal"))
      bundle.add_file(name, companion);
  }
  bundle.add_file(name_in_bundle(file, language), file.path);
  return bundle.sources(language, name_in_bundle(file, language));
}

}  // namespace

std::string without_path(const UserError& error, const ProgramFile& file) {
  const bool is_about_it = error.file && *error.file == file.path.native() && !error.has_line;
  return std::string(is_about_it ? error.cause() : error.what());
}

Sources read_problem_program(const LanguageTable& languages, const ProgramFile& file,
                             const Signature* function) {
  const CompileLimits stated = file.package ? file.package->compile_limits : CompileLimits();
  return changed(read_own(languages, file, function), [&](Sources& each) {
    each.flags.insert(each.flags.end(), file.flags.begin(), file.flags.end());
    for (const auto& [name, path] : file.data) each.data[name] = read_file(path, kMaxSourceSize);
    if (file.setup) apply_setup(*file.setup, file.path, each);
    if (stated.time > each.language->compile_time) each.limits.time = stated.time;
    if (stated.memory > each.language->compile_memory) each.limits.memory = stated.memory;
  });
}

const IncludedFiles* included_with(const Problem& problem, const Language& language) {
  for (const auto& [name, included] : problem.included) {
    if (goes_by(language, name)) return &included;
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
      refuse_broken_link(path);
      included_[path] = decode_unless_binary(read_file(path, kMaxSourceTotalSize));
    }
  }
  const auto close = [&](const fs::path& file) {
    if (could_be_included(file)) closed_.insert(real_path(file));
  };
  for (const std::vector<PlannedTest>* tests : {&problem.tests, &problem.unanswered}) {
    for (const PlannedTest& test : *tests) {
      if (const auto* stored = std::get_if<StoredTest>(&test.source)) {
        close(stored->input);
        close(stored->answer.value_or(stored->input));
      }
    }
  }
  // A folder stays open to a solution that is in it.
  const auto close_with_neighbours = [&](const fs::path& file) {
    close(file);
    closed_.insert(real_path(file.parent_path()));
  };
  for (const KnownSolution& known : problem.solutions) close_with_neighbours(known.file.path);
  for (const ProgramFile& file : problem.programs()) {
    problem.conventions.tests_are_final ? close_with_neighbours(file.path) : close(file.path);
    for (const auto& companion : file.extra_sources) {
      if (companion.second.extension() == ".py") close(companion.second);
    }
  }
  if (problem.conventions.tests_are_final) return;
  for (const ProgramFile& file : problem.programs()) {
    const fs::path main = real_path(file.path);
    // What a program of the problem file finds by itself is the problem's.
    std::set<fs::path> without_setup;
    if (file.setup && file.where.line > 0) {
      ProgramFile bare = file;
      bare.setup = nullptr;
      for (const auto& origin : read_problem_program(languages, bare, problem.function()).origins)
        without_setup.insert(origin.second);
    }
    for (const auto& [name, origin] : read_problem_program(languages, file, problem.function()).origins) {
      own_files_.insert(origin);
      if (file.setup && origin != main && !without_setup.contains(origin)) libraries_.insert(origin);
    }
  }
  closed_.insert(own_files_.begin(), own_files_.end());
}

// One of the problem's solutions, given by its path, is built as the problem says.
ProgramFile ProblemSources::as_known(const ProgramFile& file) const {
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

Sources ProblemSources::alone(const ProgramFile& file, const std::vector<ProgramFile>& rivals) const {
  const fs::path folder = real_path(file.path.parent_path());
  // A setter may try the reference itself as a solution.
  if (own_files_.contains(folder / file.path.filename()) || file.language == kExecutable ||
      (file.package && problem_.conventions.solutions_include_anything))
    return read_own(languages_, file, problem_.function());
  IncludeRule rule{.forbidden = closed_,
                   .boundary = file.ignores_neighbours ? folder / file.path.filename() : boundary_of(file)};
  if (file.setup && file.setup->allows_outside_headers) {
    rule.allows_outside_headers = true;
    rule.folders = file.setup->folders;
    for (const fs::path& library : libraries_) rule.forbidden.erase(library);
    // Even from within a package, its other folders stay closed.
    if (problem_.conventions.tests_are_final) {
      for (const std::string& name : visible_names(problem_.folder()))
        rule.forbidden.insert(problem_.folder() / name);
    }
  }
  // A solution that is a folder keeps its own files.
  std::erase_if(rule.forbidden, [&](const fs::path& other) { return is_within(folder, other); });
  const auto close = [&](const fs::path& other) {
    if (!is_within(folder, other)) rule.forbidden.insert(other);
  };
  // A folder of tests may be any folder, with the user's library in it.
  if (!problem_.file.empty() && !(rule.allows_outside_headers && problem_.format == Format::plain))
    close(problem_.folder());
  for (const ProgramFile& rival : rivals) {
    close(real_path(rival.path.parent_path()));
    close(real_path(rival.path));
  }
  return gather_sources(file.path, language_of(languages_, file), problem_.function(), rule);
}

bool ProblemSources::holds_only_outputs(const ProgramFile& file) const {
  if (!problem_.takes_outputs()) return false;
  if (file.language == kOutputs) return true;
  const auto is_source = [&](const fs::path& path) { return languages_.find_for_file(path) != nullptr; };
  if (!is_folder(file.path)) return file.language != kExecutable && !is_source(file.path);
  return problem_.is_output_only() || std::ranges::none_of(visible_names(file.path), is_source);
}

Sources ProblemSources::solution(const ProgramFile& given, const std::vector<ProgramFile>& rivals) const {
  const ProgramFile file = as_known(given);
  if (holds_only_outputs(file)) {
    if (is_folder(file.path) && is_within(problem_.folder(), real_path(file.path)))
      throw UserError({file.path}, "this folder holds the problem, so it cannot be a solution");
    return read_outputs(languages_, problem_, file);
  }
  // To a package, python3 names the language and not the interpreter.
  const bool is_chosen =
      file.language && (!given.package ? given.language.has_value() : file.language != "python3");
  return changed(read(file, rivals), [&](Sources& each) {
    if (!is_chosen)
      each.language = &usual_language(languages_, problem_, *each.language, each.files.at(each.source));
    if (each.language->id == "cpp") each.flags.insert(each.flags.end(), file.flags.begin(), file.flags.end());
    if (problem_.format == Format::cms) change_flags(each.flags, each.language->cms_flags);
    if (file.setup) apply_setup(*file.setup, file.path, each);
    if (!each.language->lifts_recursion.empty()) each.recursion = problem_.recursion;
    if (problem_.package) each.limits = problem_.package->compile_limits;
    each.limits.program_size = problem_.max_program_size;
  });
}

Sources ProblemSources::read(const ProgramFile& file, const std::vector<ProgramFile>& rivals) const {
  std::optional<SourceCollector> bundle;
  if (is_folder(file.path)) {
    // Its other files would be the solution's to read.
    if (!problem_.file.empty() && is_within(problem_.folder(), real_path(file.path)))
      throw UserError({file.path}, "this folder holds the problem, so it cannot be a solution");
    bundle = read_folder(file);
  }
  Sources sources =
      bundle ? bundle->sources(language_of(languages_, file, *bundle), file.entry) : alone(file, rivals);
  if (problem_.package) check_rules(*problem_.package, file, sources);
  return with_included(file, std::move(sources));
}

Sources ProblemSources::with_included(const ProgramFile& file, Sources sources) const {
  const Language& language = *sources.language;
  const IncludedFiles* included = included_with(problem_, language);
  if (included == nullptr && problem_.needs_grader) {
    Strings graders;
    for (const auto& entry : problem_.included) graders.push_back(entry.second.grader);
    throw UserError({file.path}, fmt::format("the problem has no grader for {}, but only {}", language.name,
                                             join(graders, ", ")));
  }
  if (included == nullptr ||
      (included->is_optional && has_main(sources.files.at(sources.source), language.syntax)))
    return with_constants(std::move(sources), file.package.get());

  SourceCollector whole(file.path, "/");
  const auto unstaged = [](const std::string& name) {
    return name.starts_with("src/") ? name.substr(4) : name;
  };
  fs::path folder;
  if (is_folder(file.path)) {
    whole.add_folder(file.path);
  } else {
    folder = fs::path(unstaged(sources.source)).parent_path();
    std::string own = language.syntax == Syntax::python && !included->grader.empty()
                          ? imported_name(problem_, *included, included_)
                          : "";
    // A Pascal unit has to be in a file of its name.
    if (language.id == "pascal" && !included->grader.empty() && is_identifier(problem_.name))
      own = problem_.name + ".pas";
    if (own.empty()) own = name_in_bundle(file, language);
    if (own == included->grader) own.insert(0, "_");
    for (const auto& [name, origin] : sources.origins) {
      if (name != sources.source) whole.add_text(unstaged(name), sources.files.at(name), origin);
    }
    whole.add_file(folder / own, file.path);
  }
  whole.start_by_default(folder / sources.shown_name);
  for (const auto& [name, path] : included->files)
    whole.add_text(folder / name, included_.at(path), real_path(path));
  Sources linked =
      whole.sources(language, included->grader.empty() ? file.entry : (folder / included->grader).native());
  if (language.syntax == Syntax::c) linked.flags = std::move(sources.flags);
  if (!included->grader.empty()) {
    // They are not the solution's to be mutated or exported.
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
  // The order of a set differs between CPython and PyPy, and with it the tests of many generators.
  if (!sources.source.empty() && !sources.source.ends_with(".cpy")) {
    std::string text;
    for (const auto& each : sources.files) text += each.second + "\n";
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
