#pragma once

#include <cstddef>
#include <functional>

namespace judge {

// The cores that this process may use, counting hyperthreads of one core once and heeding a CPU quota.
size_t physical_cores();

// Calls `work(worker)` for workers 0 to `workers` - 1 at once, and waits for them all.
// Rethrows the exception of the lowest-numbered worker that threw.
void run_workers(size_t workers, const std::function<void(size_t worker)>& work);

// Calls `work(worker, index)` for each index below `count`, started in order. After an exception no more
// are started, and the one from the lowest index is rethrown, so it does not depend on timing.
void parallel_for(size_t workers, size_t count, const std::function<void(size_t worker, size_t index)>& work);

}  // namespace judge
