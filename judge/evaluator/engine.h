#pragma once

#include <functional>

#include "judge/evaluator/runner.h"
#include "judge/problem/problem.h"
#include "judge/toolchain/builder.h"

namespace judge {

// Called from any thread as work goes on. `total` is zero if there is nothing to count.
using Progress = std::function<void(std::string_view activity, size_t done, size_t total)>;

struct EngineOptions {
  std::optional<Tier> tier;  // the best that works, if empty
  size_t jobs = 0;           // all physical cores, if zero; never more
  Notify notify = [](const std::string&) {};
  Progress progress = [](std::string_view, size_t, size_t) {};
};

// Everything that building and running programs needs, set up once for a command.
class Engine {
 public:
  // Throws UserError if there is no sandbox.
  explicit Engine(EngineOptions options);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  // Keeps a folder out of every sandbox made from now on. Not while workers run.
  void hide(const fs::path& folder);
  void hide(const Problem& problem);

  [[nodiscard]] size_t jobs() const { return runners_.size(); }
  Runner& runner(size_t worker) { return runners_.at(worker); }
  void notify(const std::string& message) const { options_.notify(message); }
  void progress(std::string_view activity, size_t done = 0, size_t total = 0) const {
    options_.progress(activity, done, total);
  }

  // In the order of their dependence on each other.
  Cache cache = Cache::for_user();
  const LanguageTable languages = LanguageTable::load();
  const Workspace workspace;
  Isolation isolation;
  Builder builder;

 private:
  EngineOptions options_;
  std::vector<Runner> runners_;
};

}  // namespace judge
