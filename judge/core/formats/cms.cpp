#include "judge/core/formats/cms.h"
#include <fmt/format.h>
#include <algorithm>
#include "judge/core/formats/problem_yaml.h"
#include "judge/core/input/tex.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

namespace cms {
namespace {

// Reads the limits. A task that states none gets a minute and 4 GiB.
void read_limits(const Yaml& root, Problem& problem) {
  const Yaml* time = setting(root, {"time_limit", "timeout"});
  const Yaml* memory = setting(root, {"memory_limit", "memlimit"});
  problem.limits.time = time != nullptr ? time->duration(ProblemLimits::kMinTime, ProblemLimits::kMaxTime)
                                        : std::chrono::minutes(1);
  problem.limits.memory =
      memory != nullptr ? memory->size(ProblemLimits::kMinMemory, ProblemLimits::kMaxMemory) : gib(4);
  problem.limits.output = mib(256);
  // A task can state limits for its controller, which is task-maker's kind of manager. The problem's programs
  // get at least those limits.
  for (const char* key : {"controller_time_limit", "controller_wall_time_limit"}) {
    if (const Yaml* limit = setting(root, {key}))
      problem.limits.min_program_time = std::max(
          problem.limits.min_program_time, limit->duration(ProblemLimits::kMinTime, ProblemLimits::kMaxTime));
  }
  if (const Yaml* limit = setting(root, {"controller_memory_limit"}))
    problem.limits.min_program_memory = limit->size({1}, ProblemLimits::kMaxMemory);
  if (problem.is_output_only()) return;
  if (time == nullptr)
    problem.notices.push_back("the task states no time limit, so the limit is " +
                              to_text(problem.limits.time));
  if (memory == nullptr)
    problem.notices.push_back("the task states no memory limit, so the limit is " +
                              to_text(problem.limits.memory));
}

// Finds the graders. CMS compiles sol/grader.EXT or sol/stub.EXT with each solution in that language,
// together with the headers in sol/ and, for Pascal, the units called *lib.pas.
void read_graders(PackageFiles& files, Problem& problem) {
  const Strings names = files.names("sol");
  for (const fs::path name : names) {
    if ((name.stem() != "grader" && name.stem() != "stub") || !name.has_extension() || is_header(name) ||
        !files.file("sol" / name))
      continue;
    IncludedFiles& included = problem.included[name.extension()];
    included = {.files = {{name, files.top / "sol" / name}}, .grader = name};
    for (const std::string& other : names) {
      const bool is_pascal_unit = name.extension() == ".pas" && other.ends_with("lib.pas");
      if ((is_header(other) || is_pascal_unit) && files.file("sol/" + other))
        included.files[other] = files.top / "sol" / other;
    }
  }
}

// Chooses the task type. In CMS it depends on `output_only`, and on whether the task has a manager or a
// controller. For a task with neither program, this also reads the checker and the names of the input and
// output files.
void read_task_type(PackageFiles& files, const Yaml& root, bool from_orig_file, Problem& problem) {
  using Channels = task::Communication::Channels;
  const auto process_count = [&](const char* key, size_t default_value) {
    const Yaml* value = setting(root, {key});
    return value != nullptr ? static_cast<size_t>(value->integer(1, task::Communication::kMaxProcesses))
                            : default_value;
  };
  const std::optional<ProgramFile> manager = find_program(files, {"check/manager", "cor/manager"});
  const std::optional<ProgramFile> controller = find_program(files, {"check/controller", "cor/controller"});
  if (manager && controller)
    throw UserError({controller->path}, "a task cannot have both a manager and a controller");
  const Yaml* output_only = setting(root, {"output_only"});
  if (output_only != nullptr && output_only->boolean()) problem.type = task::OutputOnly();
  if (controller && !problem.is_output_only()) {
    problem.type = task::Communication{
        *controller, process_count("controller_process_limit", task::Communication::kMaxProcesses),
        Channels::on_demand};
    return;
  }
  if (manager && !problem.is_output_only()) {
    // Without `user_io`, a task with a grader or stub uses FIFOs, except in task.yaml.orig.
    const Yaml* io = setting(root, {"user_io"});
    const bool has_fifos = io != nullptr ? io->one_of("user_io", {"std_io", "fifo_io"}) == "fifo_io"
                                         : !from_orig_file && !problem.included.empty();
    problem.type = task::Communication{*manager, process_count("num_processes", 1),
                                       has_fifos ? Channels::files : Channels::streams};
    return;
  }
  if (std::optional<ProgramFile> checker = find_program(files, {"check/checker", "cor/correttore"}))
    problem.checkers = {std::move(*checker)};
  // CMS's default comparison is by words, line by line.
  problem.comparison.mode = Comparison::Mode::lines;
  // In task.yaml, the files default to input.txt and output.txt, and an empty value means the standard
  // stream. In task.yaml.orig, the standard streams are the default.
  const Yaml default_input{.scalar = "input.txt"};
  const Yaml default_output{.scalar = "output.txt"};
  const auto file = [&](const char* key, const Yaml& default_value) {
    return root.find(key) != nullptr || from_orig_file ? setting(root, {key}) : &default_value;
  };
  use_named_files(file("infile", default_input), file("outfile", default_output), problem);
}

// Replaces each \constraints{NAME} in a statement with the value of NAME in the task's file of constraints.
// That file may be Python, which is not run, so only simple lines such as MAXN = 2 * 10**5 are understood.
void fill_in_constraints(const PackageFiles& files, std::string& latex) {
  constexpr size_t kMaxValueLength = 40;
  constexpr size_t kMaxConstants = 100;
  size_t constants = 0;
  for (const char* file :
       {"gen/constraints.py", "gen/limiti.py", "gen/constraints.yaml", "gen/limiti.yaml"}) {
    const std::string text = contains(latex, "\\constraints{") ? files.text(file, kib(64)) : "";
    for (const std::string_view line : split_lines(text)) {
      const size_t sign = std::min(line.find_first_of("=:"), line.size());
      const std::string_view value = trim(split(line.substr(std::min(sign + 1, line.size())), '#').front());
      if (value.empty() || is_space(line.front()) || value.size() > kMaxValueLength ||
          value.find_first_not_of("0123456789_*+- ") != std::string_view::npos)
        continue;
      ++constants;
      if (constants > kMaxConstants) continue;
      const std::string tex = input::tex_of(replace_all(value, "**", "^"));
      latex = replace_all(latex, fmt::format("\\constraints{{{}}}", trim(line.substr(0, sign))),
                          fmt::format("{{{}}}", tex));
    }
  }
}

// Ranks a statement's file by its stem. English is preferred, and then the usual names of the main statement.
int statement_rank(const std::string& stem) {
  if (has_item({"english", "en"}, stem)) return 2;
  if (has_item({"statement", "testo", "italian"}, stem)) return 1;
  return 0;
}

// Ranks the files that could be one of the task's programs. Zero means that the file is not a program.
int program_rank(const fs::path& name) {
  static const LanguageTable kLanguages = LanguageTable::load();
  // A source is preferred to the compiled program beside it, and one in C++ is likely to be the fastest.
  if (const Language* language = kLanguages.find_for_file(name)) return language->id == "cpp" ? 4 : 3;
  if (name.extension() == ".sh") return 2;
  return name.has_extension() ? 0 : 1;
}

// Reads the task's name, title and statement.
void read_statement(PackageFiles& files, const Yaml& root, Problem& problem) {
  if (const Yaml* name = setting(root, {"name", "nome_breve"});
      name != nullptr && is_plain_name(name->text()))
    problem.name = problem.title = name->text();
  if (const Yaml* title = setting(root, {"title", "nome"})) problem.title = trim(title->text());
  std::optional<fs::path> chosen;
  int best_rank = -1;
  for (const fs::path folder : {"statement", "testo"}) {
    for (const fs::path name : files.names(folder)) {
      if (name.extension() != ".md" && name.extension() != ".tex") continue;
      const int rank = statement_rank(name.stem());
      if (rank <= best_rank) continue;
      best_rank = rank;
      chosen = folder / name;
    }
  }
  if (chosen) problem.statement = files.statement(*chosen);
  fill_in_constraints(files, problem.statement.text);
}

}  // namespace

const Yaml* setting(const Yaml& root, const Strings& spellings) {
  for (const std::string& key : spellings) {
    const Yaml* value = root.find(key);
    if (value != nullptr && (!value->is_scalar() || !has_item({"", "~", "null"}, value->scalar)))
      return value;
  }
  return nullptr;
}

ProgramFile program_at(const PackageFiles& files, const fs::path& path) {
  ProgramFile program = files.program(path, Protocol::cms);
  if (has_item({"", ".sh", ".bash"}, path.extension().native())) program.language = kExecutable;
  if (path.parent_path().filename() != "gen") return program;
  // task-maker lets the programs in gen/ read the file of constraints from their working folder.
  for (const char* name : {"limiti.yaml", "constraints.yaml"}) {
    if (const std::optional<fs::path> file = files.file(fs::path("gen") / name)) program.data[name] = *file;
  }
  return program;
}

std::optional<ProgramFile> find_program(PackageFiles& files, const Strings& stems) {
  for (const fs::path stem : stems) {
    fs::path chosen;
    int best_rank = 0;
    for (const fs::path name : files.names(stem.parent_path())) {
      if (name.stem() != stem.filename()) continue;
      const int rank = program_rank(name);
      if (rank <= best_rank || !files.file(stem.parent_path() / name)) continue;
      best_rank = rank;
      chosen = name;
    }
    if (best_rank > 0) return program_at(files, stem.parent_path() / chosen);
  }
  return std::nullopt;
}

}  // namespace cms

bool is_cms_task(const fs::path& folder) {
  const auto has = [&](const char* name) { return entry_exists(folder / name); };
  return std::ranges::any_of(std::array{"task.yaml", "task.yaml.orig", "task.toml"}, has);
}

Problem load_cms(PackageFiles& files) {
  // task-maker generates task.yaml from task.yaml.orig, so task.yaml.orig is the one to read if it exists.
  const bool from_orig_file = files.file("task.yaml.orig").has_value();
  Problem problem = files.problem(Format::cms, from_orig_file ? "task.yaml.orig" : "task.yaml");
  const Yaml* root = files.yaml(problem.file);
  if (root == nullptr)
    throw UserError(
        {files.top / "task.toml"},
        "task-maker's task.toml is not supported; run task-maker to write a task.yaml and the tests");
  reject_misspelt_keys(
      *root,
      "time_limit timeout memory_limit memlimit infile outfile output_only n_input score_type "
      "score_type_parameters score_precision total_value num_processes user_io "
      "output_only_testcases output_optional_testcases",
      "name nome nome_breve title version score_mode public_testcases difficulty");
  cms::read_statement(files, *root, problem);
  cms::read_graders(files, problem);
  cms::read_task_type(files, *root, from_orig_file, problem);
  cms::read_limits(*root, problem);
  problem.reference = cms::find_program(files, {"sol/solution", "sol/soluzione"});
  if (problem.reference) problem.reference->is_solution = true;
  cms::read_tests(files, *root, from_orig_file, problem);
  cms::read_contest_rules(*root, problem);
  cms::read_solutions(files, problem);
  add_judge_folder(files, problem);
  return problem;
}

}  // namespace judge
