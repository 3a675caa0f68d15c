#include "judge/core/evaluator/runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "judge/core/problem/problem.h"
#include "judge/core/sandbox/inherited_limits.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

using Stop = Usage::Stop;

constexpr size_t kMaxWarmMishaps = 3;

// Null unless this thread is in try_warm_first().
thread_local size_t* warm_runs = nullptr;

std::pair<Verdict, std::string> classify(const Program& program, const Limits& limits,
                                         const RunOutcome& outcome) {
  const Usage& usage = outcome.usage;
  if (usage.stopped == Stop::output || outcome.output.size() > limits.output.bytes) {
    return {Verdict::output_limit, "wrote more than the output limit of " + to_text(limits.output)};
  }
  if (usage.stopped == Stop::memory || usage.memory > limits.memory) {
    return {Verdict::memory_limit, "used more than the memory limit of " + to_text(limits.memory)};
  }
  if (usage.stopped == Stop::cpu || usage.cpu > limits.cpu) {
    return {Verdict::time_limit, "used more than the time limit of " + to_text(limits.cpu)};
  }
  if (usage.stopped == Stop::wall) {
    return {Verdict::time_limit,
            fmt::format("hit the wall-clock limit of {} with little CPU time: it was sleeping, "
                        "waiting or deadlocked",
                        to_text(limits.wall))};
  }
  if (usage.stopped == Stop::idle) return {Verdict::runtime_error, "was deadlocked"};
  if (usage.stopped == Stop::tasks)
    return {Verdict::runtime_error, fmt::format("started more than {} threads", limits.tasks)};
  if (usage.succeeded()) return {Verdict::accepted, ""};
  if (program.failed_to_allocate(outcome))
    return {Verdict::memory_limit, "ran out of memory; the limit is " + to_text(limits.memory)};
  if (const std::string_view report = program.sanitizer_report(outcome); !report.empty()) {
    if (contains(report, "Shadow memory range interleaves"))
      return {Verdict::memory_limit, "could not start: sanitizers leave room for under 2 GiB of global data"};
    return {Verdict::runtime_error, program.sanitizer_finding(outcome)};
  }
  if (const Size stack = stack_ceiling(); usage.signal == SIGSEGV && usage.memory >= stack) {
    throw JudgeError(
        fmt::format("the program ran out of stack at {}, which is this shell's hard limit (ulimit -Hs) and "
                    "not the problem's",
                    to_text(stack)));
  }
  return {Verdict::runtime_error, describe_ending(usage)};
}

void take_result(const Signature& signature, Execution& execution) {
  MethodResult result = decode_result(signature.returns, execution.outcome.output);
  execution.outcome.output = std::move(result.text);
  if (execution.verdict != Verdict::accepted) return;
  if (!result.returned) {
    execution.verdict = Verdict::runtime_error;
    execution.message = fmt::format("exited before {} returned", signature.method);
  } else if (!result.error.empty()) {
    execution.verdict = Verdict::wrong_answer;
    execution.message = "in the value returned, " + result.error;
  }
}

BlobSet files_of(const Invocation& invocation) {
  BlobSet files = invocation.files;
  files.insert(invocation.program->data().begin(), invocation.program->data().end());
  return files;
}

RunRequest request_of(const Invocation& invocation, const ProgramSandbox& place) {
  RunRequest request = place.request;
  request.limits = invocation.limits;
  request.copies_diagnostics = invocation.keeps_diagnostics;
  request.environment.insert(request.environment.end(), invocation.environment.begin(),
                             invocation.environment.end());
  if (invocation.opens_fifos) request.fifos = static_cast<int>(invocation.fifos.size());
  request.may_write_files = invocation.may_write_files;
  if (invocation.outputs_on_fd3) request.streams = Streams::output_on_fd3;
  if (invocation.merges_streams) request.streams = Streams::merged;
  request.arguments.insert(request.arguments.end(), invocation.arguments.begin(), invocation.arguments.end());
  return request;
}

// Null if the run is to start cold.
ForkServer* server_for(const Invocation& invocation, ProgramSandbox& place) {
  if (place.warm_failures >= kMaxWarmMishaps) return nullptr;
  if (const auto request =
          place.server ? std::nullopt : invocation.program->server_request(invocation.limits)) {
    const SandboxPool& pool = invocation.program->sandboxes();
    place.server.emplace(pool.isolation, pool.workspace,
                         invocation.program->sandbox_profile(invocation.limits), *request);
  }
  return place.server ? &*place.server : nullptr;
}

// A package's shell script can do little without other programs.
SandboxPool::Lease place_for(const Invocation& invocation) {
  return invocation.program->sandboxes().lease(
      *invocation.program, invocation.limits,
      invocation.may_fork || invocation.program->language().id == kExecutable);
}

Execution handed_in(const Invocation& invocation, const std::string& name) {
  const auto found = invocation.program->data().find(name);
  if (name.empty())
    return {Verdict::wrong_answer, "this test takes a program, and only outputs were handed in"};
  if (found == invocation.program->data().end())
    return {Verdict::wrong_answer, "there is no " + name + " among the outputs"};
  Execution execution{.outcome = {.output = found->second}};
  std::tie(execution.verdict, execution.message) =
      classify(*invocation.program, invocation.limits, execution.outcome);
  return execution;
}

Execution run_program(const Invocation& invocation, const Blob& input, bool may_start_warm) {
  const SandboxPool::Lease place = place_for(invocation);
  const BlobSet files = files_of(invocation);
  ForkServer* server =
      may_start_warm && invocation.may_write_files ? server_for(invocation, *place) : nullptr;
  const auto run_warm = [&] { return server->run(invocation.arguments, invocation.limits, input, files); };
  if (server != nullptr && place->trusts_server) {
    if (std::optional<RunOutcome> outcome = run_warm()) {
      ++*warm_runs;
      return judge_execution(invocation, server->sandbox(), std::move(*outcome));
    }
  }
  RunOutcome outcome = place->sandbox.run(request_of(invocation, *place), input, files);
  // A run that fails, is slow or prints nothing says nothing about the server.
  if (server != nullptr && outcome.usage.succeeded() && outcome.usage.cpu < invocation.limits.cpu / 4 &&
      (place->trusts_server || outcome.output.size() > 0)) {
    // It is not believed until it has once written just what a cold start did.
    const std::optional<RunOutcome> twin = place->trusts_server ? std::nullopt : run_warm();
    if (!twin) {
      ++place->warm_failures;
    } else if (twin->output.view() == outcome.output.view()) {
      place->trusts_server = true;
    } else {
      place->warm_failures = kMaxWarmMishaps;
    }
  }
  return judge_execution(invocation, place->sandbox, std::move(outcome));
}

}  // namespace

Invocation with_settings(Invocation invocation, const TestInput& input) {
  const TestSettings* settings = input.settings;
  if (settings == nullptr) return invocation;
  invocation.arguments.insert(invocation.arguments.end(), settings->solution_arguments.begin(),
                              settings->solution_arguments.end());
  for (const auto& [name, bytes] : input.files) invocation.files[name] = decode_unless_binary(bytes.text());
  if (!settings->input_file.empty()) invocation.files[settings->input_file] = input.text;
  invocation.output_file = settings->output_file;
  invocation.may_write_files = settings->may_write_files || invocation.is_problem_program;
  return invocation;
}

Execution execute(const Invocation& invocation, const Blob& input) {
  return run_program(invocation, input, false);
}

Execution solve(Invocation invocation, const TestInput& input) {
  if (invocation.program->language().id == kOutputs)
    return handed_in(invocation,
                     input.settings != nullptr ? input.settings->output_name : "output for this input");
  if (const TestSettings* settings = input.settings; settings != nullptr && !invocation.is_problem_program) {
    if (settings->submission_kind == SubmissionKind::output &&
        !invocation.program->data().contains(settings->output_name))
      return {Verdict::wrong_answer, "this test takes only a handed-in output: put " + settings->output_name +
                                         " in a folder with the program"};
    if (invocation.program->data().contains(settings->output_name) &&
        settings->submission_kind != SubmissionKind::task_default)
      return handed_in(invocation, settings->output_name);
  }
  // A method has no files.
  if (invocation.program->signature()) invocation.may_use_streams = true;
  const bool is_in_a_file = input.settings != nullptr && !input.settings->input_file.empty();
  const Blob& given = invocation.program->signature() ? input.arguments : input.text;
  const Blob on_stream = is_in_a_file && !invocation.may_use_streams ? Blob() : given;
  return run_program(with_settings(std::move(invocation), input), on_stream, warm_runs != nullptr);
}

SandboxPool::Lease start_program(const Invocation& invocation, int input, int output) {
  SandboxPool::Lease place = place_for(invocation);
  place->sandbox.start(request_of(invocation, *place), std::array{input, output}, files_of(invocation),
                       invocation.fifos);
  return place;
}

void try_warm_first(const std::function<bool()>& goes_well) {
  size_t runs = 0;
  try {
    const std::unique_ptr<size_t, void (*)(size_t*)> scope(warm_runs = &runs,
                                                           [](size_t*) { warm_runs = nullptr; });
    if (goes_well() || runs == 0) return;
  } catch (const JudgeError&) {
    if (runs == 0) throw;
  }
  goes_well();
}

Execution judge_execution(const Invocation& invocation, const Sandbox& sandbox, RunOutcome outcome) {
  Execution execution{.outcome = std::move(outcome)};
  bool wrote = true;
  if (!invocation.output_file.empty()) {
    std::optional<std::string> written =
        sandbox.collect_file(invocation.output_file, invocation.limits.output);
    wrote = written || (invocation.may_use_streams && execution.outcome.output.size() > 0);
    if (written || !wrote) execution.outcome.output = std::move(written).value_or("");
  }
  std::tie(execution.verdict, execution.message) =
      classify(*invocation.program, invocation.limits, execution.outcome);
  if (!wrote && execution.verdict == Verdict::accepted) {
    execution.verdict = Verdict::wrong_answer;
    execution.message = "wrote no file " + quote(invocation.output_file);
  }
  if (const std::optional<Signature>& signature = invocation.program->signature())
    take_result(*signature, execution);
  if (execution.verdict != Verdict::accepted) execution.message += describe_refusal(execution.outcome.usage);
  for (const std::string& name : invocation.collected_files) {
    if (std::optional<std::string> bytes = sandbox.collect_file(name, invocation.limits.output))
      execution.collected_files[name] = std::move(*bytes);
  }
  if (!invocation.gives_feedback) return execution;
  if (std::optional<FileSet> feedback = sandbox.collect(kFeedbackFolder, invocation.limits.output)) {
    execution.feedback = std::move(*feedback);
  } else {
    execution.verdict = Verdict::output_limit;
    execution.message = fmt::format("left more than {} of feedback, or some that cannot be read",
                                    to_text(invocation.limits.output));
  }
  return execution;
}

Limits solution_limits(ProblemLimits limits, bool sanitized) {
  if (sanitized) {
    limits.time *= 5;
    limits.memory = limits.memory * 3 + mib(128);
  }
  return {.cpu = limits.time,
          .wall = 2 * limits.time + std::chrono::seconds(1),
          .memory = limits.memory,
          .output = limits.output,
          .file = limits.memory + mib(16)};
}

Limits reference_limits(const ProblemLimits& limits) {
  return solution_limits({std::max(10 * limits.time, limits.min_program_time),
                          std::max({limits.memory * 4, gib(1), limits.min_program_memory}), limits.output});
}

}  // namespace judge
