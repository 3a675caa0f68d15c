// The time and memory that the sandbox reports, beside what a program says of itself just before it exits.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "judge/core/evaluator/evaluator.h"
#include "tests/benchmarks/measure.h"

namespace judge::benchmarks {
namespace {

constexpr int kAccuracyRounds = 7;

// Reads milliseconds to spin, mebibytes to touch and threads to spin on.
constexpr std::string_view kProgram = R"(#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
double wanted;
double used(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}
void* spin(void* unused) {
  while (used() < wanted)
    for (volatile int i = 0; i < 10000; i++);
  return unused;
}
int main(void) {
  long mebibytes, threads, peak = 0;
  scanf("%lf %ld %ld", &wanted, &mebibytes, &threads);
  volatile char* memory = malloc(mebibytes << 20);
  for (long i = 0; i < mebibytes << 20; i += 4096) memory[i] = 1;
  pthread_t others[8];
  for (int i = 1; i < threads; i++) pthread_create(&others[i], 0, spin, 0);
  spin(0);
  for (int i = 1; i < threads; i++) pthread_join(others[i], 0);
  FILE* status = fopen("/proc/self/status", "r");
  for (char line[200]; fgets(line, sizeof line, status);) sscanf(line, "VmHWM: %ld", &peak);
  printf("%f %f\n", used(), peak / 1024.0);
}
)";

struct Load {
  int milliseconds;
  int mebibytes;
  int threads;
};

double in_milliseconds(Duration time) { return static_cast<double>(time.count()) / 1e3; }

bool is_close(double own, double error) { return std::abs(error) <= std::max(2.0, 0.02 * own); }

bool report_errors(const Invocation& invocation, const Load& load) {
  double own_time = 0;
  double own_memory = 0;
  std::vector<double> time_errors;
  std::vector<double> memory_errors;
  for (int round = 0; round < kAccuracyRounds; ++round) {
    const RunOutcome outcome =
        execute(invocation, fmt::format("{} {} {}\n", load.milliseconds, load.mebibytes, load.threads))
            .outcome;
    if (!(std::istringstream(outcome.output.text()) >> own_time >> own_memory))
      throw JudgeError("the program " + describe_ending(outcome.usage));
    time_errors.push_back(in_milliseconds(outcome.usage.cpu) - own_time);
    memory_errors.push_back(static_cast<double>(outcome.usage.memory.bytes) / 0x1p20 - own_memory);
  }
  fmt::print("  {:7.1f} ms {:+6.2f} ms {:7.1f} MiB {:+6.2f} MiB  on {} of its threads\n", own_time,
             median(time_errors), own_memory, median(memory_errors), load.threads);
  return is_close(own_time, median(time_errors)) && is_close(own_memory, median(memory_errors));
}

bool report_overshoot(Invocation invocation) {
  constexpr double kTarget = 50;
  invocation.limits.cpu = std::chrono::milliseconds(200);
  double worst = 0;
  for (int round = 0; round < kAccuracyRounds; ++round) {
    const Usage usage = execute(invocation, "1e9 0 1\n").outcome.usage;
    worst = std::max(worst, in_milliseconds(usage.cpu - invocation.limits.cpu));
  }
  fmt::print("  An endless loop ran at most {:.1f} ms past its limit\n", worst);
  return report_target(fmt::format("within {} ms", kTarget), worst <= kTarget);
}

}  // namespace

bool accuracy() {
  const Bench bench;
  bool met = true;
  for (const std::string& tier : working_tiers()) {
    Evaluator evaluator({.tier = tier == "landlock" ? Tier::landlock : Tier::namespaces});
    const Build build =
        evaluator.build(sources_from_text(std::string(kProgram), evaluator.languages.named("c")));
    if (!build.program) throw JudgeError(build.message);
    const Invocation invocation{build.program, {}};
    fmt::print("A program's own figures, and the judge's less those, in {} (medians of {} rounds)\n", tier,
               kAccuracyRounds);
    bool close = true;
    for (const Load& load :
         {Load{0, 0, 1}, {50, 8, 1}, {500, 8, 2}, {1000, 64, 1}, {0, 200, 1}, {1000, 200, 1}})
      close = report_errors(invocation, load) && close;
    met = report_target("within 2% or 2 ms, and 2% or 2 MiB", close) && met;
    met = report_overshoot(invocation) && met;
  }
  return met;
}

}  // namespace judge::benchmarks
