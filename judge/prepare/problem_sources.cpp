#include "judge/prepare/problem_sources.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/support/text.h"
#include "judge/support/unicode.h"
#include "judge/toolchain/bundle.h"
#include "judge/toolchain/source_scan.h"

namespace judge {
namespace {

const Language& language_of(const LanguageTable& languages, const ProgramFile& file) {
  std::error_code ignored;
  if (!is_folder(file.path) && !fs::is_regular_file(file.path, ignored))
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

// A lone file keeps its name, unless that hides its language.
std::string name_in_bundle(const ProgramFile& file, const Language& language) {
  const std::string name = file.path.filename();
  return language.takes(name) ? name : name + language.extensions.front();
}

Bundle read_folder(const ProgramFile& file) {
  Bundle bundle(file.path, file.package ? file.package->root : real_path(file.path));
  bundle.add_folder(file.path);
  return bundle;
}

const Language& language_of(const LanguageTable& languages, const ProgramFile& file, const Bundle& folder) {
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
  return !lists({".in", ".ans", ".out", ".a", ".txt"}, file.extension().native());
}

// To a package, PyPy is one way to run Python 3.
bool goes_by(const Language& language, const std::string& name) {
  return language.is_called(name) || (language.id == "pypy" && name == "python3");
}

NamedFiles included_with(const Package* package, const Language& language) {
  if (package == nullptr) return {};
  for (const auto& [name, files] : package->included) {
    if (goes_by(language, name)) return files;
  }
  const auto usual = package->included.find("default");
  return usual != package->included.end() ? usual->second : NamedFiles();
}

void check_rules(const Package& package, const ProgramFile& file, const Sources& sources) {
  const Words& allowed = package.languages;
  const auto is_it = [&](const std::string& name) { return goes_by(*sources.language, name); };
  if (!allowed.empty() && std::ranges::none_of(allowed, is_it))
    throw UserError({file.path}, "the problem allows only these languages: " + join(allowed, ", "));
  Size size;
  for (const auto& each : sources.files)
    size.bytes += sources.origins.contains(each.first) ? each.second.size() : 0;
  if (package.largest_source && size > *package.largest_source)
    throw UserError({file.path},
                    "it is larger than the problem's limit of " + to_text(*package.largest_source));
}

Sources read_own(const LanguageTable& languages, const ProgramFile& file, const Signature* function) {
  if (is_folder(file.path) && file.package) {
    const Bundle bundle = read_folder(file);
    const bool scripted = bundle.has("build") || bundle.has("run");
    return with_constants(
        bundle.sources(scripted ? *languages.find_named("scripts") : language_of(languages, file, bundle),
                       file.entry),
        file.package.get());
  }
  const Language& language = language_of(languages, file);
  if (file.companions.empty()) {
    return with_constants(
        gather_sources(file.path, language, function,
                       {.anywhere = true,
                        .folders = file.setup ? file.setup->folders : std::vector<fs::path>(),
                        .boundary = boundary_of(file)}),
        file.package.get());
  }
  Bundle bundle(file.path, boundary_of(file));
  for (const auto& [name, companion] : file.companions) {
    // Another source would be compiled with it, unless the language only takes what is imported.
    if (language.syntax == Syntax::c
            ? is_header(name)
            : language.takes(name) && (language.interpreted || language.id == "pascal"))
      bundle.add_file(name, companion);
  }
  bundle.add_file(name_in_bundle(file, language), file.path);
  return bundle.sources(language, name_in_bundle(file, language));
}

}  // namespace

std::string without_path(const UserError& error, const ProgramFile& file) {
  return replace_all(error.what(), file.path.native() + ": ", "");
}

Sources own_sources(const LanguageTable& languages, const ProgramFile& file, const Signature* function) {
  const CompileLimits stated = file.package ? file.package->compile_limits : CompileLimits();
  return changed(read_own(languages, file, function), [&](Sources& each) {
    each.flags.insert(each.flags.end(), file.flags.begin(), file.flags.end());
    if (file.setup) apply_setup(*file.setup, file.path, each);
    if (stated.time > each.language->compile_time) each.limits.time = stated.time;
    if (stated.memory > each.language->compile_memory) each.limits.memory = stated.memory;
  });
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
    for (const auto& companion : file.companions) {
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
      for (const auto& origin : own_sources(languages, bare, problem.function()).origins)
        without_setup.insert(origin.second);
    }
    for (const auto& [name, origin] : own_sources(languages, file, problem.function()).origins) {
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
  if (own_files_.contains(folder / file.path.filename()))
    return read_own(languages_, file, problem_.function());
  IncludeRule rule{.forbidden = closed_,
                   .boundary = file.stands_alone ? folder / file.path.filename() : boundary_of(file)};
  if (file.setup && file.setup->reaches_out) {
    rule.reaches_out = true;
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
  if (!problem_.file.empty() && !(rule.reaches_out && problem_.format == Format::plain))
    close(problem_.folder());
  for (const ProgramFile& rival : rivals) {
    close(real_path(rival.path.parent_path()));
    close(real_path(rival.path));
  }
  return gather_sources(file.path, language_of(languages_, file), problem_.function(), rule);
}

Sources ProblemSources::solution(const ProgramFile& given, const std::vector<ProgramFile>& rivals) const {
  const ProgramFile file = as_known(given);
  // To a package, python3 names the language and not the interpreter.
  const bool is_chosen =
      file.language && (!given.package ? given.language.has_value() : file.language != "python3");
  return changed(read(file, rivals), [&](Sources& each) {
    if (!is_chosen)
      each.language = &usual_language(languages_, problem_, *each.language, each.files.at(each.source));
    if (each.language->id == "cpp") each.flags.insert(each.flags.end(), file.flags.begin(), file.flags.end());
    if (file.setup) apply_setup(*file.setup, file.path, each);
    if (!each.language->lifts_recursion.empty()) each.recursion = problem_.recursion;
    if (problem_.package) each.limits = problem_.package->compile_limits;
  });
}

Sources ProblemSources::read(const ProgramFile& file, const std::vector<ProgramFile>& rivals) const {
  const Package* package = problem_.package.get();
  std::optional<Bundle> bundle;
  if (is_folder(file.path)) {
    // Its other files would be the solution's to read.
    if (!problem_.file.empty() && is_within(problem_.folder(), real_path(file.path)))
      throw UserError({file.path}, "this folder holds the problem, so it cannot be a solution");
    bundle = read_folder(file);
  }
  Sources sources =
      bundle ? bundle->sources(language_of(languages_, file, *bundle), file.entry) : alone(file, rivals);
  if (package != nullptr) check_rules(*package, file, sources);

  const Language& language = *sources.language;
  const NamedFiles included = included_with(package, language);
  if (included.empty()) return with_constants(std::move(sources), file.package.get());
  Bundle whole(file.path, "/");
  if (bundle) {
    whole.add_folder(file.path);
  } else {
    whole.add_file(name_in_bundle(file, language), file.path);
  }
  whole.start_by_default(sources.shown_name);
  for (const auto& [name, path] : included) whole.add_file(name, path);
  return with_constants(whole.sources(language, file.entry), package);
}

Sources program_sources(const LanguageTable& languages, const Problem& problem, const ProgramFile& file,
                        const Signature* function) {
  return file.is_solution ? ProblemSources(languages, problem).solution(file)
                          : own_sources(languages, file, function);
}

void sanitize(const Evaluator& evaluator, Sources& sources) {
  sources.sanitize = sources.language->sanitize.has_value();
  if (sources.fallback) sources.fallback->sanitize = sources.sanitize;
  if (!sources.sanitize)
    evaluator.notify(
        fmt::format("{} has no sanitizers, so {} runs as usual", sources.language->name, sources.shown_name));
}

}  // namespace judge
