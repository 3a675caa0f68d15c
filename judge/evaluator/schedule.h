#pragma once

#include <map>

#include "judge/evaluator/judgement.h"
#include "judge/support/thread_pool.h"

namespace judge {

// What becomes of a run whose turn has come.
enum class Turn { run, skip, end };

// The loop over tests. It makes runs in parallel and hands over their results in order, so that what comes of
// them does not depend on the number of cores.
//
// A result that is near the time limit and decides something may be due to the runs beside it. That run is
// made again alone.
template <std::derived_from<TestResult> Result>
struct Schedule {
  std::function<Result(size_t number)> run;
  // These three are called one at a time. They know of the results that have been taken.
  std::function<Turn(size_t number)> plan;
  std::function<bool(size_t number)> decides;
  std::function<void(size_t number, Result result)> take;

  Duration time_limit;
  size_t width = SIZE_MAX;  // the most runs at once
  Priority priority = Priority::normal;

  void carry_out(ThreadPool& cores) const {
    std::mutex mutex;
    std::map<size_t, Result> waiting;
    size_t started = 0;
    size_t taken = 0;
    bool ended = false;
    bool in_doubt = false;  // about the first that is waiting
    // Returns whether it has come to a result that is in doubt.
    const auto hand_over = [&] {
      for (; !waiting.empty() && waiting.begin()->first == taken; ++taken) {
        const Result& result = waiting.begin()->second;
        if (!result.rerun && result.is_near(time_limit) && decides(taken)) return true;
        take(taken, std::move(waiting.extract(waiting.begin()).mapped()));
      }
      return false;
    };
    const auto step = [&] {
      std::unique_lock lock(mutex);
      if (ended || in_doubt) return false;
      const Turn turn = plan(started);
      ended = turn == Turn::end;
      if (ended) return false;
      const size_t number = started++;
      lock.unlock();
      Result result = turn == Turn::run ? run(number) : Result();
      lock.lock();
      waiting.emplace(number, std::move(result));
      in_doubt = hand_over();
      return true;
    };
    const auto run_again = [&] {
      for (; in_doubt; in_doubt = hand_over()) {
        Result& result = waiting.begin()->second;
        // Noise only ever adds time, so the faster run is the truer.
        if (Result second = run(taken);
            second.verdict != Verdict::judge_error && second.usage.cpu < result.usage.cpu)
          result = std::move(second);
        result.rerun = true;
      }
    };
    while (true) {
      cores.repeat(width, step, priority);
      if (in_doubt) cores.alone(run_again, priority);
      if (ended) return;
    }
  }
};

}  // namespace judge
