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

void judge_here(Evaluator& evaluator, Gradebook& gradebook) {
  evaluator.progress("reading submissions");
  const std::vector<size_t> left = gradebook.plan(
      [toolchains = std::make_shared<LocalToolchains>(evaluator.builder)](
          const Language& language, const std::string& key) { return toolchains->is_current(language, key); },
      evaluator.cores.count());
  const size_t width = left.size() >= evaluator.cores.count() ? 1 : SIZE_MAX;
  const std::string machine = host_name();
  parallel_for(evaluator.cores.count(), left.size(), [&](size_t place) {
    evaluator.progress("judging", place, left.size());
    const size_t submission = left[place];
    std::optional<JudgeTask> task = gradebook.task(submission);
    if (!task) return;
    Judgement judgement;
    try {
      judgement = judge_task(evaluator, gradebook.assignment_of(submission).prepared(), std::move(*task),
                             machine, width);
    } catch (const std::runtime_error& error) {
      return gradebook.give_up(submission, error.what());
    }
    gradebook.accept(submission, std::move(judgement));
  });
}

}  // namespace judge
