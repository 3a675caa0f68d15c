#include "judge/evaluator/runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "judge/sandbox/inherited_limits.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {
namespace {

using Stop = Usage::Stop;

constexpr size_t kMostWarmMishaps = 3;

// AddressSanitizer's summary line, or else the report's first.
std::string headline(std::string_view report) {
  constexpr std::string_view kSummary = "SUMMARY: ";
  if (const size_t at = report.find(kSummary); at != std::string_view::npos)
    report.remove_prefix(at + kSummary.size());
  return std::string(report.substr(0, report.find('\n')));
}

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
  if (usage.stopped == Stop::tasks)
    return {Verdict::runtime_error, fmt::format("started more than {} threads", limits.tasks)};
  if (usage.succeeded()) return {Verdict::accepted, ""};
  if (program.was_refused_memory(outcome))
    return {Verdict::memory_limit, "ran out of memory; the limit is " + to_text(limits.memory)};
  if (const std::string_view report = program.sanitizer_report(outcome); !report.empty()) {
    if (contains(report, "Shadow memory range interleaves"))
      return {Verdict::memory_limit, "could not start: sanitizers leave room for under 2 GiB of global data"};
    return {Verdict::runtime_error, headline(program.with_users_names(report))};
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

// Empty if they are just the call's.
std::optional<FileSet> all_files(const Call& call) {
  if (call.program->data().empty()) return std::nullopt;
  FileSet files = call.files;
  files.insert(call.program->data().begin(), call.program->data().end());
  return files;
}

}  // namespace

Call with_settings(Call call, const Stimulus& stimulus) {
  const TestSettings* settings = stimulus.settings;
  if (settings == nullptr) return call;
  call.arguments.insert(call.arguments.end(), settings->solution_arguments.begin(),
                        settings->solution_arguments.end());
  for (const auto& [name, file] : settings->files)
    call.files[name] = decode_unless_binary(read_file(file, input::kLargestInput));
  if (!settings->input_file.empty()) call.files[settings->input_file] = stimulus.input;
  call.output_file = settings->output_file;
  return call;
}

std::pair<Sandbox*, Request> Runner::prepare(const Call& call) {
  constexpr size_t kSeats = 8;
  const auto found = std::find_if(seats_.begin(), seats_.end(), [&](const Seat& seat) {
    return seat.program == call.program && seat.may_fork == call.may_fork &&
           seat.request.limits.memory == call.limits.memory;
  });
  if (found != seats_.end()) {
    seats_.splice(seats_.begin(), seats_, found);
  } else {
    if (seats_.size() == kSeats) seats_.pop_back();
    Role role = call.program->role(call.limits);
    role.may_fork = call.may_fork;
    seats_.push_front({call.program, call.may_fork, call.program->request(call.limits),
                       std::make_unique<Sandbox>(*isolation_, *workspace_, role)});
  }
  Request request = seats_.front().request;
  request.limits = call.limits;
  request.arguments.insert(request.arguments.end(), call.arguments.begin(), call.arguments.end());
  return {seats_.front().sandbox.get(), std::move(request)};
}

ForkServer* Runner::server_for(const Call& call) {
  Seat& seat = seats_.front();
  if (seat.warm_mishaps >= kMostWarmMishaps) return nullptr;
  if (!seat.server) {
    const std::optional<Request> request = call.program->server_request(call.limits);
    if (request)
      seat.server =
          std::make_unique<ForkServer>(*isolation_, *workspace_, call.program->role(call.limits), *request);
  }
  return seat.server.get();
}

Execution Runner::execute(const Call& call, std::string_view input) { return run(call, input, false); }

Execution Runner::run(const Call& call, std::string_view input, bool may_start_warm) {
  const auto [sandbox, request] = prepare(call);
  const std::optional<FileSet> files = all_files(call);
  const FileSet& given = files ? *files : call.files;
  ForkServer* server = may_start_warm ? server_for(call) : nullptr;
  Seat& seat = seats_.front();
  const auto run_warm = [&] { return server->run(call.arguments, call.limits, input, given); };
  if (server != nullptr && seat.trusts_server) {
    if (std::optional<Outcome> outcome = run_warm()) {
      ++warm_runs_;
      return conclude(call, server->sandbox(), std::move(*outcome));
    }
  }
  Outcome outcome = sandbox->run(request, input, given);
  // A run that fails, is slow or prints nothing says nothing about the server.
  if (server != nullptr && outcome.usage.succeeded() && outcome.usage.cpu < call.limits.cpu / 4 &&
      (seat.trusts_server || outcome.output.size() > 0)) {
    // It is not believed until it has once written just what a cold start did.
    const std::optional<Outcome> twin = seat.trusts_server ? std::nullopt : run_warm();
    if (!twin) {
      ++seat.warm_mishaps;
    } else if (twin->output.view() == outcome.output.view()) {
      seat.trusts_server = true;
    } else {
      seat.warm_mishaps = kMostWarmMishaps;
    }
  }
  return conclude(call, *sandbox, std::move(outcome));
}

Execution Runner::solve(const Call& call, const Stimulus& stimulus) {
  const std::string& input = call.program->signature() ? stimulus.arguments : stimulus.input;
  if (stimulus.settings == nullptr) return run(call, input, may_start_warm_);
  return run(with_settings(call, stimulus),
             stimulus.settings->input_file.empty() ? std::string_view(input) : "", may_start_warm_);
}

Sandbox& Runner::start(const Call& call, int input, int output) {
  const auto [sandbox, request] = prepare(call);
  const std::optional<FileSet> files = all_files(call);
  sandbox->start(request, std::array{input, output}, files ? *files : call.files);
  return *sandbox;
}

Execution conclude(const Call& call, const Sandbox& sandbox, Outcome outcome) {
  Execution execution{.outcome = std::move(outcome)};
  bool wrote = true;
  if (!call.output_file.empty()) {
    std::optional<std::string> written = sandbox.collect_file(call.output_file, call.limits.output);
    wrote = written.has_value();
    execution.outcome.output = std::move(written).value_or("");
  }
  std::tie(execution.verdict, execution.message) = classify(*call.program, call.limits, execution.outcome);
  if (!wrote && execution.verdict == Verdict::accepted) {
    execution.verdict = Verdict::wrong_answer;
    execution.message = "wrote no file " + quote(call.output_file);
  }
  if (const std::optional<Signature>& signature = call.program->signature())
    take_result(*signature, execution);
  if (!call.files.empty()) execution.feedback = sandbox.collect(kFeedbackFolder);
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
  return solution_limits(
      {std::max(10 * limits.time, limits.own_time), std::max(limits.memory * 4, gib(1)), limits.output});
}

}  // namespace judge
