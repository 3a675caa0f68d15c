#include "judge/grade/judge_here.h"

#include "judge/support/parallel.h"
#include "judge/support/places.h"

namespace judge {
namespace {

// Looks for each language once, since a search that fails is slow.
class LocalToolchains {
 public:
  explicit LocalToolchains(Builder& builder) : builder_(builder) {}

  // Results stand where the language is not installed: nothing says that its toolchain has changed.
  bool is_current(const Language& language, const std::string& key) {
    const std::scoped_lock lock(mutex_);
    const auto [entry, is_new] = keys_.try_emplace(&language);
    try {
      if (is_new) entry->second = builder_.toolchain_key(language);
    } catch (const MissingToolchain&) {
      // Judging says what to install.
    }
    return entry->second.value_or(key) == key;
  }

 private:
  Builder& builder_;
  std::mutex mutex_;
  std::map<const Language*, std::optional<std::string>> keys_;
};

}  // namespace

void judge_here(Engine& engine, Cohort& cohort) {
  engine.progress("reading submissions");
  const std::vector<size_t> left = cohort.plan(
      [toolchains = std::make_shared<LocalToolchains>(engine.builder)](
          const Language& language, const std::string& key) { return toolchains->is_current(language, key); },
      engine.jobs());
  Cores cores;
  const std::string machine = host_name();
  parallel_for(engine.jobs(), left.size(), [&](size_t worker, size_t place) {
    engine.progress("judging", place, left.size());
    const size_t submission = left[place];
    std::optional<Task> task = cohort.task(submission);
    if (!task) return;
    Record record;
    try {
      record = sit(cohort.exam_of(submission).venue(), {cores, worker, machine}, std::move(*task));
    } catch (const std::runtime_error& error) {
      return cohort.give_up(submission, error.what());
    }
    cohort.accept(submission, std::move(record));
  });
}

}  // namespace judge
