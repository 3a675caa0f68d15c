#include "judge/stress/search.h"

#include <fmt/core.h>

#include <map>
#include <mutex>

#include "judge/input/read.h"
#include "judge/support/interrupt.h"
#include "judge/support/parallel.h"
#include "judge/support/stopwatch.h"

namespace judge {
namespace {

constexpr size_t kCasesAfterAFailure = 500;

class Search {
 public:
  Search(const Contest& contest, const CaseSource& source, const StressOptions& options, StressResult& result)
      : contest_(contest), source_(source), options_(options), result_(result), end_(options.most_cases) {}

  void run() {
    while (next_ < end_ && elapsed() < options_.budget) {
      try {
        run_workers(contest_.trial.kit.engine.jobs(), [&](size_t worker) { work(worker); });
      } catch (const Interrupted&) {
        std::erase_if(events_, [](const auto& event) {
          return !event.second.failure || event.second.failure->result.verdict == Verdict::time_limit;
        });
        settle_events();
        throw;
      }
      settle_events();
    }
  }

 private:
  // A case that did not simply pass.
  struct Event {
    std::optional<Counterexample> failure;
    std::exception_ptr error;
  };

  [[nodiscard]] Duration elapsed() const { return watch_.elapsed(); }
  [[nodiscard]] bool improves(const std::string& input) const {
    return !result_.counterexample || input.size() < result_.counterexample->input.size();
  }

  Event attempt(size_t worker, size_t number, size_t& size) const {
    try {
      std::string input = source_.input(worker, number);
      size = input.size();

      return {improves(input) ? contest_.try_input(worker, std::move(input)) : std::nullopt};
    } catch (const input::InvalidInput& invalid) {
      return {.error = std::make_exception_ptr(UserError(
                  fmt::format("--input allows an input that the problem does not: {}", invalid.what())))};
    } catch (const std::runtime_error&) {
      return {.error = std::current_exception()};
    }
  }

  // Workers stop at the first event, but finish the cases they have: one of those may come earlier.
  void work(size_t worker) {
    std::unique_lock lock(mutex_);
    while (events_.empty() && next_ < end_ && elapsed() < options_.budget) {
      const size_t number = next_++;
      lock.unlock();
      contest_.trial.kit.engine.progress(
          result_.counterexample ? "looking for a shorter failure" : "cases tried", number);
      size_t size = 0;
      Event event = attempt(worker, number, size);
      lock.lock();
      if (event.failure || event.error) events_[number] = std::move(event);
      if (result_.counterexample) continue;
      ++result_.cases;
      result_.largest_input = std::max(result_.largest_input, size);
      result_.searched = elapsed();
    }
  }

  void settle_events() {
    for (auto& [number, event] : std::exchange(events_, {})) {
      if (number >= end_) break;
      if (event.error && !result_.counterexample) {
        result_.cases = number;
        std::rethrow_exception(event.error);
      }
      // A time-out counts only if it happens again with nothing running beside it.
      if (event.failure && improves(event.failure->input) &&
          contest_.trial.is_near_limit(event.failure->result)) {
        event.failure = contest_.try_input(0, event.failure->input);
      }
      if (!event.failure || !improves(event.failure->input)) continue;
      if (!result_.counterexample) {
        result_.cases = number + 1;
        end_ = std::min(end_, number + 1 + (source_.description() == nullptr ? kCasesAfterAFailure : 0));
      } else {
        event.failure->found_size = result_.counterexample->found_size;
      }
      result_.counterexample = std::move(event.failure);
    }
  }

  const Contest& contest_;
  const CaseSource& source_;
  const StressOptions& options_;
  StressResult& result_;
  Stopwatch watch_;
  std::mutex mutex_;
  size_t next_ = 0;
  size_t end_;
  std::map<size_t, Event> events_;
};

}  // namespace

void search(const Contest& contest, const CaseSource& source, const StressOptions& options,
            StressResult& result) {
  Search(contest, source, options, result).run();
}

}  // namespace judge
