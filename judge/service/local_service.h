#pragma once

#include "judge/core/evaluator/evaluator.h"
#include "judge/core/support/paths.h"
#include "judge/service/service.h"

namespace judge {

// A service that judges on this machine's cores, which the scheduler shares among the owners of the jobs one
// test at a time.
class LocalService final : public Service {
 public:
  // The evaluator must outlive the service. Stored results record `name` as the machine that judged them.
  explicit LocalService(Evaluator& evaluator, std::string name = host_name())
      : evaluator_(evaluator), name_(std::move(name)) {}
  ~LocalService() override { cancel_all(); }

  [[nodiscard]] std::vector<WorkerInfo> workers() const override;
  [[nodiscard]] ToolchainKeys toolchain_keys(const std::set<const Language*>& languages) const override;

 private:
  void start(Job job, std::shared_ptr<JobState> state) override;

  Evaluator& evaluator_;
  std::string name_;
};

}  // namespace judge
