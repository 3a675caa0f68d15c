#pragma once

#include <list>

#include "judge/core/evaluator/evaluator.h"
#include "judge/service/queue/object_store.h"

namespace judge::queue {

// The problems that a worker has downloaded and built. It is thread-safe, and a download blocks only the
// threads that need that problem.
class ProblemCache {
 public:
  explicit ProblemCache(Evaluator& evaluator) : evaluator_(evaluator) {}

  // Returns the problem, and downloads and builds it on first use. Throws QueueError or JudgeError if that
  // fails.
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
  // The cached problems, with the oldest first.
  std::list<std::shared_ptr<Entry>> entries_;
};

}  // namespace judge::queue
