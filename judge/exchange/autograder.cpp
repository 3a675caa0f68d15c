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

// A file, or those below a folder that are not hidden.
void list_files(const fs::path& path, Paths& files, int depth = 0) {
  constexpr int kMaxDepth = 20;
  if (std::error_code ignored; fs::is_regular_file(path, ignored)) files.insert(path.lexically_normal());
  for (const std::string& name : depth < kMaxDepth ? visible_names(path) : Strings())
    list_files(path / name, files, depth + 1);
}

// The folder of a problem file may hold a class's submissions too, so only what the file names is taken.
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

void add_problem(const LanguageTable& languages, const Problem& problem, PackageWriter& package) {
  Paths files = problem_files(languages, problem);
  const fs::path start = problem.format == Format::judge ? problem.folder() / problem.file.filename()
                         : problem.package               ? problem.package->root
                                                         : problem.folder();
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

// The program's shared libraries and its loader, by their paths in the autograder. The loader lists them, as
// for ldd.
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

void add_judge(PackageWriter& package) {
  std::map<fs::path, fs::path> files = libraries_of(installed_program("grade"));
  for (const char* name : {"grade", "gen", "cache", "launcher"})
    files["libexec/judge" / installed_program(name).filename()] = installed_program(name);
  Paths shared;
  for (const char* folder : {"data", "web"}) list_files(share_folder() / folder, shared);
  for (const fs::path& file : shared) files["share/judge" / file.lexically_relative(share_folder())] = file;
  for (const auto& [name, file] : files) package.add("judge" / name, read_file(file, gib(1)));
}

// For the usual languages, and those of the problem's own programs.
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
  // It has the seed of the hidden tests. Not every file system has permissions.
  std::error_code ignored;
  fs::permissions(out, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove, ignored);
  return {.path = out, .tests = prepared.tests.size()};
}

}  // namespace judge
