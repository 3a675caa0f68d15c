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
                                         const Outcome& outcome) {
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
  if (program.was_refused_memory(outcome))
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
  } else if (!result.flaw.empty()) {
    execution.verdict = Verdict::wrong_answer;
    execution.message = "in the value returned, " + result.flaw;
  }
}

BlobSet files_of(const Invocation& call) {
  BlobSet files = call.files;
  files.insert(call.program->data().begin(), call.program->data().end());
  return files;
}

Request request_of(const Invocation& call, const ProgramSandbox& place) {
  Request request = place.request;
  request.limits = call.limits;
  request.copies_diagnostics = call.keeps_diagnostics;
  request.environment.insert(request.environment.end(), call.environment.begin(), call.environment.end());
  if (call.opens_fifos) request.fifos = static_cast<int>(call.fifos.size());
  request.may_write_files = call.may_write_files;
  if (call.writes_aside) request.streams = Streams::aside;
  if (call.merges_streams) request.streams = Streams::merged;
  request.arguments.insert(request.arguments.end(), call.arguments.begin(), call.arguments.end());
  return request;
}

// Null if the run is to start cold.
ForkServer* server_for(const Invocation& call, ProgramSandbox& place) {
  if (place.warm_mishaps >= kMaxWarmMishaps) return nullptr;
  if (const auto request = place.server ? std::nullopt : call.program->server_request(call.limits)) {
    const SandboxPool& pool = call.program->sandboxes();
    place.server.emplace(pool.isolation, pool.workspace, call.program->role(call.limits), *request);
  }
  return place.server ? &*place.server : nullptr;
}

// A package's shell script can do little without other programs.
SandboxPool::Lease place_for(const Invocation& call) {
  return call.program->sandboxes().lease(*call.program, call.limits,
                                         call.may_fork || call.program->language().id == kExecutable);
}

Execution handed_in(const Invocation& call, const std::string& name) {
  const auto found = call.program->data().find(name);
  if (name.empty())
    return {Verdict::wrong_answer, "this test takes a program, and only outputs were handed in"};
  if (found == call.program->data().end())
    return {Verdict::wrong_answer, "there is no " + name + " among the outputs"};
  Execution execution{.outcome = {.output = found->second}};
  std::tie(execution.verdict, execution.message) = classify(*call.program, call.limits, execution.outcome);
  return execution;
}

Execution run_program(const Invocation& call, const Blob& input, bool may_start_warm) {
  const SandboxPool::Lease place = place_for(call);
  const BlobSet files = files_of(call);
  ForkServer* server = may_start_warm && call.may_write_files ? server_for(call, *place) : nullptr;
  const auto run_warm = [&] { return server->run(call.arguments, call.limits, input, files); };
  if (server != nullptr && place->trusts_server) {
    if (std::optional<Outcome> outcome = run_warm()) {
      ++*warm_runs;
      return conclude(call, server->sandbox(), std::move(*outcome));
    }
  }
  Outcome outcome = place->sandbox.run(request_of(call, *place), input, files);
  // A run that fails, is slow or prints nothing says nothing about the server.
  if (server != nullptr && outcome.usage.succeeded() && outcome.usage.cpu < call.limits.cpu / 4 &&
      (place->trusts_server || outcome.output.size() > 0)) {
    // It is not believed until it has once written just what a cold start did.
    const std::optional<Outcome> twin = place->trusts_server ? std::nullopt : run_warm();
    if (!twin) {
      ++place->warm_mishaps;
    } else if (twin->output.view() == outcome.output.view()) {
      place->trusts_server = true;
    } else {
      place->warm_mishaps = kMaxWarmMishaps;
    }
  }
  return conclude(call, place->sandbox, std::move(outcome));
}

}  // namespace

Invocation with_settings(Invocation call, const TestInput& input) {
  const TestSettings* settings = input.settings;
  if (settings == nullptr) return call;
  call.arguments.insert(call.arguments.end(), settings->solution_arguments.begin(),
                        settings->solution_arguments.end());
  for (const auto& [name, bytes] : input.files) call.files[name] = decode_unless_binary(bytes.text());
  if (!settings->input_file.empty()) call.files[settings->input_file] = input.text;
  call.output_file = settings->output_file;
  call.may_write_files = settings->may_write_files || call.is_problems_own;
  return call;
}

Execution execute(const Invocation& call, const Blob& input) { return run_program(call, input, false); }

Execution solve(Invocation call, const TestInput& input) {
  if (call.program->language().id == kOutputs)
    return handed_in(call, input.settings != nullptr ? input.settings->handed_in : "output for this input");
  if (const TestSettings* settings = input.settings; settings != nullptr && !call.is_problems_own) {
    if (settings->takes == Takes::output && !call.program->data().contains(settings->handed_in))
      return {Verdict::wrong_answer, "this test takes only a handed-in output: put " + settings->handed_in +
                                         " in a folder with the program"};
    if (call.program->data().contains(settings->handed_in) && settings->takes != Takes::as_the_task_does)
      return handed_in(call, settings->handed_in);
  }
  // A method has no files.
  if (call.program->signature()) call.may_use_streams = true;
  const bool is_in_a_file = input.settings != nullptr && !input.settings->input_file.empty();
  const Blob& given = call.program->signature() ? input.arguments : input.text;
  const Blob on_stream = is_in_a_file && !call.may_use_streams ? Blob() : given;
  return run_program(with_settings(std::move(call), input), on_stream, warm_runs != nullptr);
}

SandboxPool::Lease start_program(const Invocation& call, int input, int output) {
  SandboxPool::Lease place = place_for(call);
  place->sandbox.start(request_of(call, *place), std::array{input, output}, files_of(call), call.fifos);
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

Execution conclude(const Invocation& call, const Sandbox& sandbox, Outcome outcome) {
  Execution execution{.outcome = std::move(outcome)};
  bool wrote = true;
  if (!call.output_file.empty()) {
    std::optional<std::string> written = sandbox.collect_file(call.output_file, call.limits.output);
    wrote = written || (call.may_use_streams && execution.outcome.output.size() > 0);
    if (written || !wrote) execution.outcome.output = std::move(written).value_or("");
  }
  std::tie(execution.verdict, execution.message) = classify(*call.program, call.limits, execution.outcome);
  if (!wrote && execution.verdict == Verdict::accepted) {
    execution.verdict = Verdict::wrong_answer;
    execution.message = "wrote no file " + quote(call.output_file);
  }
  if (const std::optional<Signature>& signature = call.program->signature())
    take_result(*signature, execution);
  if (execution.verdict != Verdict::accepted) execution.message += describe_refusal(execution.outcome.usage);
  for (const std::string& name : call.collected_files) {
    if (std::optional<std::string> bytes = sandbox.collect_file(name, call.limits.output))
      execution.collected_files[name] = std::move(*bytes);
  }
  if (!call.gives_feedback) return execution;
  if (std::optional<FileSet> feedback = sandbox.collect(kFeedbackFolder, call.limits.output)) {
    execution.feedback = std::move(*feedback);
  } else {
    execution.verdict = Verdict::output_limit;
    execution.message = fmt::format("left more than {} of feedback, or some that cannot be read",
                                    to_text(call.limits.output));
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
  return solution_limits({std::max(10 * limits.time, limits.own_time),
                          std::max({limits.memory * 4, gib(1), limits.own_memory}), limits.output});
}

}  // namespace judge
