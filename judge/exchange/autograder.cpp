#include "judge/exchange/autograder.h"

#include <dlfcn.h>
#include <sys/auxv.h>

#include "judge/core/formats/seed_file.h"
#include "judge/core/prepare/prepare.h"
#include "judge/core/prepare/problem_sources.h"
#include "judge/core/sandbox/host_command.h"
#include "judge/core/support/paths.h"
#include "judge/core/support/text.h"
#include "judge/exchange/package_writer.h"

namespace judge {
namespace {

using Paths = std::set<fs::path>;

// Adds a file to `files`, or all the files below a folder that are not hidden.
void list_files(const fs::path& path, Paths& files, int depth = 0) {
  constexpr int kMaxDepth = 20;
  std::error_code ignored;
  if (fs::is_regular_file(path, ignored)) files.insert(path.lexically_normal());
  if (depth >= kMaxDepth) return;
  for (const std::string& name : visible_names(path)) list_files(path / name, files, depth + 1);
}

// Returns the files that the problem needs. A package is taken whole. A problem file's folder may also hold a
// class's submissions, so only the files that the problem uses are taken from it.
Paths problem_files(const LanguageTable& languages, const Problem& problem) {
  Paths files;
  if (problem.package || problem.format != Format::judge) {
    list_files(problem.package ? problem.package->root : problem.folder(), files);
    if (problem.package)
      std::erase_if(files, [&](const fs::path& file) { return !problem.package->contains(file); });
    if (problem.package && !problem.package->library.empty()) list_files(problem.package->library, files);
    return files;
  }
  const auto add = [&](const fs::path& path) {
    list_files(problem.folder() / path.lexically_relative(problem.file.parent_path()), files);
  };
  add(problem.file);
  add(problem.file.parent_path() / "tests");
  for (const ProgramFile& program : problem.programs()) {
    add(program.path);
    for (const auto& origin : read_problem_program(languages, program, nullptr).origins)
      list_files(real_path(origin.second), files);
  }
  for (const KnownSolution& known : problem.solutions) add(known.file.path);
  for (const auto& entry : problem.included) {
    for (const auto& file : entry.second.files) add(file.second);
  }
  return files;
}

// Returns the file or folder that has to be given to the judge to load the problem.
fs::path path_to_load(const Problem& problem) {
  if (problem.format == Format::judge) return problem.folder() / problem.file.filename();
  return problem.package ? problem.package->root : problem.folder();
}

// Copies the problem's files and its seed to problem/, and writes the path to load into problem.txt.
void add_problem(const LanguageTable& languages, const Problem& problem, PackageWriter& package) {
  Paths files = problem_files(languages, problem);
  const fs::path start = path_to_load(problem);
  // The files keep their paths from a folder that holds them all, so that relative paths between them still
  // work.
  fs::path top = problem.folder().parent_path();
  for (const fs::path& file : files) {
    while (!is_within(file, top)) top = top.parent_path();
  }
  if (problem.seed_source == SeedSource::seed_file || problem.seed_source == SeedSource::elsewhere) {
    const fs::path seed_file = problem.folder() / seed_file_of(problem).filename();
    files.erase(seed_file);
    package.add("problem" / seed_file.lexically_relative(top), seed_file_text(problem));
  }
  for (const fs::path& file : files)
    package.add("problem" / file.lexically_relative(top), read_file(file, gib(1)));
  package.add("problem.txt", ("problem" / start.lexically_relative(top)).native() + "\n");
}

// Returns the program's shared libraries and the dynamic loader, keyed by their paths in the autograder. Like
// ldd, this asks the loader to list the libraries.
std::map<fs::path, fs::path> libraries_of(const fs::path& program) {
  Dl_info loader{};
  ::dladdr(reinterpret_cast<void*>(::getauxval(AT_BASE)), &loader);  // NOLINT(performance-no-int-to-ptr)
  const std::optional<std::string> listing = run_on_host(loader.dli_fname, {"--list", program});
  if (!listing) throw JudgeError("cannot list the libraries of " + program.native());
  std::map<fs::path, fs::path> files{{"bin/loader", loader.dli_fname}};
  constexpr std::string_view kArrow = " => ";
  for (const std::string_view line : split_lines(*listing)) {
    const size_t arrow = line.find(kArrow);
    if (arrow == std::string_view::npos) continue;
    const std::string_view rest = line.substr(arrow + kArrow.size());
    files["lib" / fs::path(trim(line.substr(0, arrow))).filename()] = rest.substr(0, rest.rfind(" (0x"));
  }
  return files;
}

// Copies the parts of this installation that grading needs to judge/.
void add_judge(PackageWriter& package) {
  std::map<fs::path, fs::path> files = libraries_of(installed_program("grade"));
  for (const char* name : {"grade", "gen", "cache", "launcher", "checktestdata"})
    files["libexec/judge" / installed_program(name).filename()] = installed_program(name);
  Paths shared;
  for (const char* folder : {"data", "web"}) list_files(share_folder() / folder, shared);
  for (const fs::path& file : shared) files["share/judge" / file.lexically_relative(share_folder())] = file;
  for (const auto& [name, file] : files) package.add("judge" / name, read_file(file, gib(1)));
}

// Returns the Debian packages for setup.sh to install, one on each line. They cover the common languages, and
// the languages of the problem's programs.
std::string packages_for(const LanguageTable& languages, const Problem& problem) {
  std::set<std::string> packages;
  for (const char* id :
       {"cpp", "c", "java", problem.conventions.python_is_pypy ? "pypy" : "python", "python"})
    packages.insert(languages.named(id).package);
  for (const ProgramFile& program : problem.programs()) {
    const Language* language =
        program.language ? languages.find_named(*program.language) : languages.find_for_file(program.path);
    if (language != nullptr && !language->package.empty()) packages.insert(language->package);
  }
  return join({packages.begin(), packages.end()}, "\n") + "\n";
}

}  // namespace

Exported export_autograder(Evaluator& evaluator, const Problem& problem, const fs::path& out) {
  PackageWriter package(out);
  const PreparedProblem prepared = prepare(evaluator, problem, {.purpose = Purpose::writing});
  for (const char* script : {"setup.sh", "run_autograder"})
    package.add(script, read_file(share_folder() / "shipped" / script, kMaxSourceSize));
  package.add("packages.txt", packages_for(evaluator.languages, problem));
  add_problem(evaluator.languages, problem, package);
  add_judge(package);
  package.finish();
  // The autograder holds the seed of the hidden tests, so only its owner may read it. Errors are ignored,
  // because not every file system has permissions.
  std::error_code ignored;
  fs::permissions(out, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove, ignored);
  return {.path = out, .tests = prepared.tests.size()};
}

}  // namespace judge
