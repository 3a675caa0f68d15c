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

void read_limits(const Yaml& root, Problem& problem) {
  const Yaml* time = setting(root, {"time_limit", "timeout"});
  const Yaml* memory = setting(root, {"memory_limit", "memlimit"});
  problem.limits.time = time != nullptr ? time->duration(ProblemLimits::kMinTime, ProblemLimits::kMaxTime)
                                        : std::chrono::minutes(1);
  problem.limits.memory =
      memory != nullptr ? memory->size(ProblemLimits::kMinMemory, ProblemLimits::kMaxMemory) : gib(4);
  problem.limits.output = mib(256);
  // The problem's own programs get at least what task-maker's controller is promised.
  for (const char* key : {"controller_time_limit", "controller_wall_time_limit"}) {
    if (const Yaml* own = setting(root, {key}))
      problem.limits.min_program_time = std::max(
          problem.limits.min_program_time, own->duration(ProblemLimits::kMinTime, ProblemLimits::kMaxTime));
  }
  if (const Yaml* own = setting(root, {"controller_memory_limit"}))
    problem.limits.min_program_memory = own->size({1}, ProblemLimits::kMaxMemory);
  if (problem.is_output_only()) return;
  if (time == nullptr)
    problem.notices.push_back("it states no time limit, so the limit is " + to_text(problem.limits.time));
  if (memory == nullptr)
    problem.notices.push_back("it states no memory limit, so the limit is " + to_text(problem.limits.memory));
}

void read_graders(PackageFiles& files, Problem& problem) {
  const Strings names = files.names("sol");
  for (const fs::path name : names) {
    if ((name.stem() != "grader" && name.stem() != "stub") || !name.has_extension() || is_header(name) ||
        !files.file("sol" / name))
      continue;
    IncludedFiles& included = problem.included[name.extension()] = {{{name, files.top / "sol" / name}}, name};
    for (const std::string& other : names) {
      const bool is_unit = name.extension() == ".pas" && other.ends_with("lib.pas");
      if ((is_header(other) || is_unit) && files.file("sol/" + other))
        included.files[other] = files.top / "sol" / other;
    }
  }
}

void read_task_type(PackageFiles& files, const Yaml& root, bool is_original, Problem& problem) {
  using Channels = task::Communication::Channels;
  const auto count = [&](const char* key, size_t usual) {
    const Yaml* value = setting(root, {key});
    return value != nullptr ? static_cast<size_t>(value->integer(1, task::Communication::kMaxProcesses))
                            : usual;
  };
  const std::optional<ProgramFile> manager = find_program(files, {"check/manager", "cor/manager"});
  const std::optional<ProgramFile> controller = find_program(files, {"check/controller", "cor/controller"});
  if (manager && controller)
    throw UserError({controller->path}, "a task cannot have both a manager and a controller");
  const Yaml* output_only = setting(root, {"output_only"});
  if (output_only != nullptr && output_only->boolean()) problem.type = task::OutputOnly();
  if (controller && !problem.is_output_only()) {
    problem.type = task::Communication{*controller,
                                       count("controller_process_limit", task::Communication::kMaxProcesses),
                                       Channels::on_demand};
    return;
  }
  if (manager && !problem.is_output_only()) {
    const Yaml* io = setting(root, {"user_io"});
    const bool has_fifos = io != nullptr ? io->one_of("user_io", {"std_io", "fifo_io"}) == "fifo_io"
                                         : !is_original && !problem.included.empty();
    problem.type = task::Communication{*manager, count("num_processes", 1),
                                       has_fifos ? Channels::files : Channels::streams};
    return;
  }
  if (std::optional<ProgramFile> checker = find_program(files, {"check/checker", "cor/correttore"}))
    problem.checkers = {std::move(*checker)};
  problem.comparison.mode = Comparison::Mode::lines;
  const Yaml usual_input{.scalar = "input.txt"};
  const Yaml usual_output{.scalar = "output.txt"};
  const auto file = [&](const char* key, const Yaml& usual) {
    return root.find(key) != nullptr || is_original ? setting(root, {key}) : &usual;
  };
  use_named_files(file("infile", usual_input), file("outfile", usual_output), problem);
}

// As far as that goes without running Python: for lines such as MAXN = 2 * 10**5.
void fill_in_constraints(const PackageFiles& files, std::string& latex) {
  size_t filled = 0;
  for (const char* file :
       {"gen/constraints.py", "gen/limiti.py", "gen/constraints.yaml", "gen/limiti.yaml"}) {
    const std::string text = contains(latex, "\\constraints{") ? files.text(file, kib(64)) : "";
    for (const std::string_view line : split_lines(text)) {
      const size_t sign = std::min(line.find_first_of("=:"), line.size());
      const std::string_view value = trim(split(line.substr(std::min(sign + 1, line.size())), '#').front());
      if (value.empty() || is_space(line.front()) || value.size() > 40 ||
          value.find_first_not_of("0123456789_*+- ") != std::string_view::npos || ++filled > 100)
        continue;
      const std::string tex = input::tex_of(replace_all(value, "**", "^"));
      latex = replace_all(latex, fmt::format("\\constraints{{{}}}", trim(line.substr(0, sign))),
                          fmt::format("{{{}}}", tex));
    }
  }
}

void read_statement(PackageFiles& files, const Yaml& root, Problem& problem) {
  if (const Yaml* name = setting(root, {"name", "nome_breve"});
      name != nullptr && is_plain_name(name->text()))
    problem.name = problem.title = name->text();
  if (const Yaml* title = setting(root, {"title", "nome"})) problem.title = trim(title->text());
  std::optional<fs::path> chosen;
  int best = -1;
  for (const fs::path folder : {"statement", "testo"}) {
    for (const fs::path name : files.names(folder)) {
      if (name.extension() != ".md" && name.extension() != ".tex") continue;
      const int rank = has_item({"english", "en"}, name.stem().native())                   ? 2
                       : has_item({"statement", "testo", "italian"}, name.stem().native()) ? 1
                                                                                           : 0;
      if (rank > best) std::tie(best, chosen) = std::pair(rank, folder / name);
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
  for (const char* name : {"limiti.yaml", "constraints.yaml"}) {
    if (const std::optional<fs::path> file = files.file(fs::path("gen") / name)) program.data[name] = *file;
  }
  return program;
}

std::optional<ProgramFile> find_program(PackageFiles& files, const Strings& stems) {
  static const LanguageTable kLanguages = LanguageTable::load();
  // What has been built lies beside its source. Of several sources, one in C++ is likely the fastest.
  const auto rank = [](const fs::path& name) {
    const Language* language = kLanguages.find_for_file(name);
    if (language != nullptr) return language->id == "cpp" ? 4 : 3;
    return name.extension() == ".sh" ? 2 : name.has_extension() ? 0 : 1;
  };
  for (const fs::path stem : stems) {
    fs::path chosen = "none.none";
    for (const fs::path name : files.names(stem.parent_path())) {
      if (name.stem() == stem.filename() && rank(name) > rank(chosen) &&
          files.file(stem.parent_path() / name))
        chosen = name;
    }
    if (rank(chosen) > 0) return program_at(files, stem.parent_path() / chosen);
  }
  return std::nullopt;
}

}  // namespace cms

bool is_cms_task(const fs::path& folder) {
  const auto has = [&](const char* name) { return entry_exists(folder / name); };
  return std::ranges::any_of(std::array{"task.yaml", "task.yaml.orig", "task.toml"}, has);
}

Problem load_cms(PackageFiles& files) {
  // task-maker writes the one from the other.
  const bool is_original = files.file("task.yaml.orig").has_value();
  Problem problem = files.problem(Format::cms, is_original ? "task.yaml.orig" : "task.yaml");
  const Yaml* root = files.yaml(problem.file);
  if (root == nullptr)
    throw UserError({files.top / "task.toml"},
                    "task-maker's task.toml is not supported; have it write a task.yaml and the tests");
  refuse_misspelt_keys(
      *root,
      "time_limit timeout memory_limit memlimit infile outfile output_only n_input score_type "
      "score_type_parameters score_precision total_value num_processes user_io "
      "output_only_testcases output_optional_testcases",
      "name nome nome_breve title version score_mode public_testcases difficulty");
  cms::read_statement(files, *root, problem);
  cms::read_graders(files, problem);
  cms::read_task_type(files, *root, is_original, problem);
  cms::read_limits(*root, problem);
  if ((problem.reference = cms::find_program(files, {"sol/solution", "sol/soluzione"})))
    problem.reference->is_solution = true;
  cms::read_tests(files, *root, is_original, problem);
  cms::read_contest_rules(*root, problem);
  cms::read_solutions(files, problem);
  add_supplement(files, problem);
  return problem;
}

}  // namespace judge
