#pragma once

#include <mutex>

#include "judge/commands/serve/serve.h"
#include "judge/commands/serve/served_problem.h"

namespace judge::serve {

// The problems that a server offers, each as it was when it was last loaded. This class is thread-safe.
class ProblemLibrary {
 public:
  // Prepares the package's problems. Throws UserError.
  ProblemLibrary(Evaluator& evaluator, Store& store, const contest::ContestPackage& package,
                 const ServeOptions& options);

  [[nodiscard]] ProblemPointer at(size_t index) const;
  [[nodiscard]] std::vector<ProblemPointer> all() const;
  [[nodiscard]] Strings ids() const;
  void replace(size_t index, ProblemPointer problem);

 private:
  mutable std::mutex mutex_;
  std::vector<ProblemPointer> problems_;
};

}  // namespace judge::serve
