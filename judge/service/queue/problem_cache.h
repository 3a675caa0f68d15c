#pragma once

#include <list>

#include "judge/core/evaluator/evaluator.h"
#include "judge/service/queue/object_store.h"

namespace judge::queue {

// The problems that a worker has fetched and built. Safe for several threads: only those that need a problem
// wait while it is fetched.
class ProblemCache {
 public:
  explicit ProblemCache(Evaluator& evaluator) : evaluator_(evaluator) {}

  // Throws QueueError and JudgeError.
  std::shared_ptr<const PreparedProblem> get(const ObjectStore& objects, const Digest& digest);
  void clear();

 private:
  struct Entry {
    std::string hash;
    std::mutex mutex;
    std::shared_ptr<const PreparedProblem> problem;
  };

  std::shared_ptr<Entry> entry_for(const std::string& hash);

  Evaluator& evaluator_;
  std::mutex mutex_;
  std::list<std::shared_ptr<Entry>> entries_;  // the oldest first
};

}  // namespace judge::queue
