#include "judge/core/toolchain/sandbox_pool.h"

#include <algorithm>

#include "judge/core/toolchain/program.h"

// Ending a sandbox waits for its launcher, so that is never done under the lock.

namespace judge {

SandboxPool::Lease SandboxPool::lease(const Program& program, const Limits& limits, bool may_fork) {
  const auto requeue = [this, exceptions = std::uncaught_exceptions()](ProgramSandbox* used) {
    std::unique_ptr<ProgramSandbox> surplus(used);
    if (std::uncaught_exceptions() > exceptions) return;
    const std::scoped_lock lock(mutex_);
    idle_.push_front(std::move(surplus));
    if (idle_.size() <= max_idle_) return;
    surplus = std::move(idle_.back());
    idle_.pop_back();
  };
  std::unique_lock lock(mutex_);
  const auto found = std::ranges::find_if(idle_, [&](const auto& idle) {
    return idle->program == &program && idle->may_fork == may_fork &&
           idle->request.limits.memory == limits.memory;
  });
  if (found != idle_.end()) {
    Lease again(found->release(), requeue);
    idle_.erase(found);
    return again;
  }
  lock.unlock();
  SandboxProfile role = program.sandbox_profile(limits);
  role.may_fork = may_fork;
  return {new ProgramSandbox{&program, may_fork, program.request(limits), {isolation, workspace, role}},
          requeue};
}

void SandboxPool::forget(const Program& program) {
  std::vector<std::unique_ptr<ProgramSandbox>> ended;
  const std::scoped_lock lock(mutex_);
  for (std::unique_ptr<ProgramSandbox>& idle : idle_) {
    if (idle->program == &program) ended.push_back(std::move(idle));
  }
  idle_.remove(nullptr);
}

}  // namespace judge
