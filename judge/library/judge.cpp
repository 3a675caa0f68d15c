#include "judge/judge.h"

#include <fmt/core.h>

#include "judge/core/formats/load.h"
#include "judge/core/prepare/problem_sources.h"
#include "judge/search/stress/stress.h"
#include "judge/service/local_service.h"

namespace judge {
namespace {

// A solution's source on disk. A source that was given as text is written to a temporary folder, which is
// removed when this object is destroyed.
struct StagedSource {
  StagedSource(const Workspace& workspace, const Source& source) : file{source.path} {
    if (source.text) {
      if (!is_plain_name(source.path.filename()))
        throw UserError("a source that is given as text needs a file name, such as main.cpp");
      folder = workspace.new_folder("source", Workspace::Access::judge_only);
      file.path = folder->path() / source.path.filename();
      write_file(file.path, *source.text);
    }
    if (!source.language.empty()) file.language = source.language;
    UserSetup setup{.flags = source.flags};
    for (const fs::path& include : source.include_folders) {
      if (!fs::is_directory(include)) throw UserError({include}, "there is no such folder to include");
      setup.folders.push_back(real_path(include));
    }
    file.setup = std::make_shared<const UserSetup>(std::move(setup));
  }

  std::unique_ptr<TemporaryFolder> folder;
  ProgramFile file;
};

template <typename Value>
void require_within(const char* name, const std::optional<Value>& value, Value min, Value max) {
  if (value && (*value < min || *value > max))
    throw UserError(fmt::format("{} has to be from {} to {}", name, to_text(min), to_text(max)));
}

EvaluatorOptions evaluator_options(JudgeOptions options) {
  EvaluatorOptions evaluation{.jobs = options.jobs};
  if (options.on_notice) evaluation.notify = std::move(options.on_notice);
  return evaluation;
}

}  // namespace

struct LoadedProblem::Parts {
  Parts(std::shared_ptr<Evaluator> shared_evaluator, Problem loaded, PrepareOptions prepare_options)
      : evaluator(std::move(shared_evaluator)),
        problem(std::move(loaded)),
        options(std::move(prepare_options)),
        prepared(prepare(*evaluator, problem, options)),
        reader(evaluator->languages, *prepared.source) {}

  // The problem's programs belong to the evaluator, so the problem keeps it alive.
  std::shared_ptr<Evaluator> evaluator;
  Problem problem;
  PrepareOptions options;
  PreparedProblem prepared;
  ProblemSources reader;
};

const std::string& LoadedProblem::title() const { return parts_->problem.title; }
Duration LoadedProblem::time_limit() const { return parts_->prepared.limits.time; }
Size LoadedProblem::memory_limit() const { return parts_->prepared.limits.memory; }

std::vector<std::string> LoadedProblem::test_names() const {
  Strings names;
  for (const TestCase& test : parts_->prepared.tests) names.push_back(test.name);
  return names;
}

struct Judge::Parts {
  explicit Parts(JudgeOptions options)
      : evaluator(std::make_shared<Evaluator>(evaluator_options(std::move(options)))), service(*evaluator) {}

  void require_same_evaluator(const std::shared_ptr<Evaluator>& problem_evaluator) const {
    if (problem_evaluator != evaluator) throw UserError("this problem was loaded by another Judge");
  }

  std::shared_ptr<Evaluator> evaluator;
  LocalService service;
};

Judge::Judge(JudgeOptions options) : parts_(std::make_unique<Parts>(std::move(options))) {}
Judge::~Judge() = default;

LoadedProblem Judge::load(const std::string& problem, const LoadOptions& options) {
  require_within("time_limit", options.time_limit, ProblemLimits::kMinTime, ProblemLimits::kMaxTime);
  require_within("memory_limit", options.memory_limit, ProblemLimits::kMinMemory, ProblemLimits::kMaxMemory);
  const auto loaded = std::make_shared<const LoadedProblem::Parts>(
      parts_->evaluator, load_problem(problem),
      PrepareOptions{.time_limit = options.time_limit, .memory_limit = options.memory_limit});
  if (loaded->prepared.fault) throw JudgeError(*loaded->prepared.fault);
  return LoadedProblem(loaded);
}

JobHandle Judge::submit(const LoadedProblem& problem, const Source& source, Events events) {
  const LoadedProblem::Parts& loaded = *problem.parts_;
  parts_->require_same_evaluator(loaded.evaluator);
  const Solution solution{source.path,
                          loaded.reader.solution(StagedSource(loaded.evaluator->workspace, source).file)};
  return parts_->service.submit(
      {{problem.parts_, &loaded.prepared}, [solution] { return Solution(solution); }}, std::move(events));
}

Judgement Judge::judge(const LoadedProblem& problem, const Source& source, Events events) {
  return submit(problem, source, std::move(events)).result();
}

std::optional<FailingInput> Judge::stress(const LoadedProblem& problem, const Source& source,
                                          const StressSearch& search) {
  const LoadedProblem::Parts& loaded = *problem.parts_;
  parts_->require_same_evaluator(loaded.evaluator);
  if (!loaded.problem.input)
    throw UserError({loaded.problem.file}, "a stress search needs a problem that describes its 'input'");
  const StagedSource staged(loaded.evaluator->workspace, source);
  PrepareOptions preparation = loaded.options;
  if (search.reference) preparation.reference = {.path = *search.reference, .setup = staged.file.setup};
  const StressResult result = ::judge::stress(*loaded.evaluator, loaded.problem, preparation,
                                              {.solution = staged.file,
                                               .seed = search.seed,
                                               .max_cases = search.max_cases,
                                               .max_time = search.max_time});
  if (result.judge_error) throw JudgeError(*result.judge_error);
  if (result.compile_error) throw UserError({source.path}, "it does not compile:\n" + *result.compile_error);
  return result.counterexample;
}

}  // namespace judge
