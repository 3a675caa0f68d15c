#include "judge/grading/runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include "judge/sandbox/inherited_limits.h"

namespace judge {
namespace {

using Stop = Usage::Stop;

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
  if (outcome.output.size() > limits.output.bytes) {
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
  if (const std::string_view report = program.sanitizer_report(outcome); !report.empty())
    return {Verdict::runtime_error, headline(program.with_users_names(report))};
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

}  // namespace

Runner::Seat& Runner::seat_for(const std::shared_ptr<const Program>& program, const Limits& limits) {
  constexpr size_t kSeats = 5;
  const auto found = std::find_if(seats_.begin(), seats_.end(), [&](const Seat& seat) {
    return seat.program == program && seat.request.limits.memory == limits.memory;
  });
  if (found != seats_.end()) {
    seats_.splice(seats_.begin(), seats_, found);
  } else {
    if (seats_.size() == kSeats) seats_.pop_back();
    seats_.push_front({program, program->request(limits),
                       std::make_unique<Sandbox>(*isolation_, *workspace_, program->role(limits))});
  }
  seats_.front().request.limits = limits;
  return seats_.front();
}

Execution Runner::execute(const std::shared_ptr<const Program>& program, const Limits& limits,
                          const Stimulus& stimulus, const Words& arguments) {
  const std::optional<Signature>& signature = program->signature();
  Seat& seat = seat_for(program, limits);
  Request request = seat.request;
  request.arguments.insert(request.arguments.end(), arguments.begin(), arguments.end());
  Execution execution{.outcome = seat.sandbox->run(request, signature ? stimulus.arguments : stimulus.input)};
  std::tie(execution.verdict, execution.message) = classify(*program, limits, execution.outcome);
  if (signature) take_result(*signature, execution);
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
  return solution_limits({std::max<Duration>(10 * limits.time, std::chrono::seconds(5)),
                          std::max(limits.memory * 4, gib(1)), limits.output});
}

}  // namespace judge
