#include "judge/core/toolchain/sandbox_pool.h"

#include <algorithm>

#include "judge/core/toolchain/program.h"

// Destroying a sandbox waits for its launcher to exit, so this file never does that while it holds the lock.

namespace judge {

SandboxPool::Lease SandboxPool::lease(const Program& program, const Limits& limits, bool may_fork) {
  const auto return_to_pool = [this, exceptions = std::uncaught_exceptions()](ProgramSandbox* used) {
    std::unique_ptr<ProgramSandbox> to_destroy(used);
    if (std::uncaught_exceptions() > exceptions) return;
    const std::scoped_lock lock(mutex_);
    idle_.push_front(std::move(to_destroy));
    if (idle_.size() <= max_idle_) return;
    to_destroy = std::move(idle_.back());
    idle_.pop_back();
  };
  std::unique_lock lock(mutex_);
  const auto found = std::ranges::find_if(idle_, [&](const auto& idle) {
    return idle->program == &program && idle->may_fork == may_fork &&
           idle->request.limits.memory == limits.memory;
  });
  if (found != idle_.end()) {
    Lease reused(found->release(), return_to_pool);
    idle_.erase(found);
    return reused;
  }
  lock.unlock();
  SandboxProfile profile = program.sandbox_profile(limits);
  profile.may_fork = may_fork;
  return {new ProgramSandbox{&program, may_fork, program.request(limits), {isolation, workspace, profile}},
          return_to_pool};
}

void SandboxPool::forget(const Program& program) {
  std::vector<std::unique_ptr<ProgramSandbox>> to_destroy;
  const std::scoped_lock lock(mutex_);
  for (std::unique_ptr<ProgramSandbox>& idle : idle_) {
    if (idle->program == &program) to_destroy.push_back(std::move(idle));
  }
  idle_.remove(nullptr);
}

}  // namespace judge
