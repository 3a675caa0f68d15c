#include "judge/service/local_service.h"

#include "judge/core/evaluator/test_run.h"
#include "judge/core/support/unicode.h"
#include "judge/service/recursion.h"

namespace judge {
namespace {

// One job on its way through the scheduler. It is a state machine whose phases compile the solution, run the
// tests, check for deep recursion, run the custom inputs and finalise the judgement.
class RunningJob : boost::noncopyable {
 public:
  RunningJob(Evaluator& evaluator, Job job, const Events& events, std::string machine, Judgement& judgement)
      : evaluator_(evaluator),
        job_(std::move(job)),
        problem_(*job_.problem),
        events_(events),
        machine_(std::move(machine)),
        judgement_(judgement) {}

  std::optional<Stage> next_stage() {
    while (true) {
      if (std::optional<Stage> stage = loop_ ? loop_->next_stage() : std::nullopt) return stage;
      if (phase_ == nullptr) return std::nullopt;
      const Phase phase = std::exchange(phase_, nullptr);
      if (std::optional<Stage> stage = (this->*phase)()) return stage;
    }
  }

 private:
  // One phase of the job. A phase sets `phase_` to its successor, unless it is the last. It may return one
  // stage for the scheduler, or start a loop over tests in `loop_`.
  using Phase = std::optional<Stage> (RunningJob::*)();

  std::optional<Stage> compile() {
    phase_ = &RunningJob::run_tests;
    return Stage::once([this] { read_and_build(); }, Stage::Kind::long_running);
  }

  void read_and_build() {
    solution_ = job_.solution();
    const Sources& sources = solution_.sources;
    judgement_ = blank_judgement(problem_, solution_.name, sources.language->id);
    judgement_.as_class = judgement_.looks_like_class = sources.signature.has_value();
    judgement_.sources_key = solution_.key;
    judgement_.listing = std::move(solution_.listing);
    judgement_.worker = machine_;
    if (problem_.fault) return;
    evaluator_.workspace.require_usable();
    problem_.programs.restore_if_removed();
    if (job_.policy.for_storing)
      judgement_.toolchain_key = evaluator_.builder.toolchain_key(*sources.language);
    const Caching caching = job_.policy.for_storing ? Caching::if_slow : Caching::on;
    if (!solution_.build) solution_.build = evaluator_.builder.build(sources, caching, job_.requester.owner);
  }

  std::optional<Stage> run_tests() {
    if (problem_.fault) {
      judgement_.message = *problem_.fault;
      summarize(problem_, judgement_);
      return std::nullopt;
    }
    const Build& build = solution_.build.value();
    if (!build.program) {
      judgement_.verdict = Verdict::compile_error;
      judgement_.message = build.message;
      judgement_.compiler_was_stopped = build.was_stopped;
      return finalize();
    }
    judgement_.as_class = build.program->signature().has_value();
    judgement_.hints = build.notes;
    judgement_.warnings = build.warnings;
    if (events_.on_start) events_.on_start(judgement_);
    invocation_ = {.program = build.program,
                   .limits = solution_limits(problem_.limits, solution_.sources.sanitize),
                   .keeps_diagnostics = job_.policy.keeps_diagnostics};
    const auto progress = [this](std::string_view activity, size_t done, size_t total) {
      evaluator_.progress(activity, done, total);
    };
    loop_.emplace(problem_, invocation_, job_.policy,
                  TestLoop::Callbacks{.on_test = events_.on_test, .progress = progress});
    phase_ = &RunningJob::compile_with_stock_recursion;
    return std::nullopt;
  }

  // If the solution may depend on Python's lifted recursion limit, builds it again with the stock limit. The
  // next phase then reruns a few tests, so that the user can be warned.
  std::optional<Stage> compile_with_stock_recursion() {
    judgement_.tests = take_results();
    phase_ = &RunningJob::run_custom_inputs;
    if (job_.policy.has_follow_up || !may_rely_on_lifted_recursion(solution_.sources)) return std::nullopt;
    deep_tests_ = likely_deepest_tests(problem_, judgement_.tests);
    if (deep_tests_.empty()) return std::nullopt;
    phase_ = &RunningJob::run_with_stock_recursion;
    solution_.sources.recursion = Recursion::stock;
    return Stage::once(
        [this] {
          solution_.build =
              evaluator_.builder.build(solution_.sources, Caching::if_slow, job_.requester.owner);
        },
        Stage::Kind::long_running);
  }

  std::optional<Stage> run_with_stock_recursion() {
    phase_ = &RunningJob::run_custom_inputs;
    if (const std::shared_ptr<const Program>& program = solution_.build.value().program) {
      loop_.emplace(problem_, Invocation{program, solution_limits(problem_.limits)},
                    TestPolicy{.tests = deep_tests_,
                               .stops_at = kFailedTestVerdicts,
                               .reruns = false,
                               .max_parallel = job_.policy.max_parallel},
                    TestLoop::Callbacks());
    }
    return std::nullopt;
  }

  std::optional<Stage> run_custom_inputs() {
    if (loop_) judgement_.too_deep_on = find_too_deep(take_results());
    phase_ = &RunningJob::finalize;
    if (job_.custom_runs.inputs.empty()) return std::nullopt;
    return Stage{[this] { return run_next_custom_input(); }};
  }

  // Carries out one custom run, and returns whether another follows.
  bool run_next_custom_input() {
    const CustomRuns& runs = job_.custom_runs;
    const CustomInput& custom = runs.inputs[judgement_.unjudged.size() / runs.repeats];
    Invocation invocation = invocation_;
    invocation.limits = runs.limits.value_or(invocation.limits);
    invocation.merges_streams = runs.merges_streams;
    const TestInput input{
        custom.text, custom.arguments, &custom.settings, {custom.files.begin(), custom.files.end()}};
    TestResult& result =
        judgement_.unjudged.emplace_back(unchecked_result(invocation, input, solve(invocation, input)));
    result.name = custom.name;
    std::string& output = result.output.value();
    if (output.size() > runs.max_kept_output) output = truncated(output, runs.max_kept_output);
    if (runs.merges_streams) output = invocation.program->with_user_file_names(output);
    return judgement_.unjudged.size() < runs.inputs.size() * runs.repeats &&
           !(runs.repeats > 1 && is_failure(result.verdict));
  }

  std::optional<Stage> finalize() {
    finalize_judgement(problem_, judgement_);
    // On a full disk a compiler or a solution can fail in any way, and such a failure must not become the
    // verdict.
    if (is_failure(judgement_.verdict)) evaluator_.workspace.require_usable();
    return std::nullopt;
  }

  std::vector<TestResult> take_results() {
    std::vector<TestResult> results = loop_.value().take_results();
    loop_.reset();
    return results;
  }

  Evaluator& evaluator_;
  const Job job_;
  const PreparedProblem& problem_;
  const Events& events_;
  const std::string machine_;
  Judgement& judgement_;

  Phase phase_ = &RunningJob::compile;
  Solution solution_;
  Invocation invocation_;
  std::optional<TestLoop> loop_;
  std::vector<size_t> deep_tests_;
};

// Returns a ShortageError in place of `failure` if the machine is short of resources. The sandbox's launcher
// reports its failures only as text, so the workspace has to be checked to find that out.
std::exception_ptr with_shortage_recognised(const Workspace& workspace,
                                            const std::exception_ptr& failure) try {
  try {
    if (failure) std::rethrow_exception(failure);
  } catch (const std::runtime_error&) {
    workspace.require_usable();
  }
  return failure;
} catch (...) {
  return std::current_exception();
}

}  // namespace

void LocalService::start(Job job, std::shared_ptr<JobState> state) {
  const Requester requester = job.requester;
  const auto judgement = std::make_shared<Judgement>();
  auto running = std::make_shared<RunningJob>(evaluator_, std::move(job), state->events, name_, *judgement);
  StageSource stages = [running = std::move(running)] { return running->next_stage(); };
  evaluator_.cores.start(
      requester, std::move(stages), state->stop.get_token(),
      [this, state, judgement](const std::exception_ptr& failure) {
        finish(state, {std::move(*judgement), with_shortage_recognised(evaluator_.workspace, failure)});
      });
}

std::vector<WorkerInfo> LocalService::workers() const {
  WorkerInfo machine{name_, evaluator_.cores.thread_count()};
  for (const Language& language : evaluator_.languages.languages) {
    if (is_installed(language)) machine.languages.push_back(language.id);
  }
  return {machine};
}

ToolchainKeys LocalService::toolchain_keys(const std::set<const Language*>& languages) const {
  ToolchainKeys keys;
  for (const Language* language : languages) {
    try {
      keys[language->id] = evaluator_.builder.toolchain_keys(*language);
    } catch (const MissingToolchain&) {
      // The language is left out. A job in this language tells the user what to install.
    }
  }
  return keys;
}

}  // namespace judge
