#pragma once

#include "judge/grade/assignment.h"

namespace judge {

// Other machines that judge, for a caller that stays while they come and go. Safe for several threads.
class Workers : boost::noncopyable {
 public:
  struct Worker {
    std::string name;
    size_t cores = 0;
    Words languages;
    std::string error;  // that keeps it from working
  };

  virtual ~Workers() = default;

  // As judge_task(), but it waits for as long as no worker can. No two calls at once may have the same key.
  // Work in the background is sent only while a core is idle.
  virtual Judgement judge(const Store::Key& key, std::shared_ptr<const Assignment> assignment, JudgeTask task,
                          Priority priority) = 0;
  [[nodiscard]] virtual std::vector<Worker> present() const = 0;
};

}  // namespace judge
