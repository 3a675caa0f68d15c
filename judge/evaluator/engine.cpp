#include "judge/evaluator/engine.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/sandbox/inherited_limits.h"
#include "judge/sandbox/probe.h"
#include "judge/support/parallel.h"
#include "judge/support/places.h"
#include "judge/support/text.h"

namespace judge {

Engine::Engine(EngineOptions options)
    : isolation(choose_isolation(options.tier, workspace)),
      builder(languages, isolation, workspace, cache, options.notify),
      options_(std::move(options)) {
  for (const fs::path& folder : {home_folder(), cache.folder(), share_folder()}) hide(folder);
  for (const std::string& warning : lift_inherited_limits()) notify(warning);
  const size_t cores = physical_cores();
  if (options_.jobs > cores) {
    notify(fmt::format("using {}, one for each physical core: more would distort the times",
                       counted(cores, "job")));
  }
  const size_t jobs = options_.jobs == 0 ? cores : std::min(options_.jobs, cores);
  for (size_t worker = 0; worker < jobs; ++worker) runners_.emplace_back(isolation, workspace);
}

Engine::~Engine() {
  if (const std::optional<std::string> failure = cache.write_failure())
    notify("the cache was not updated: " + *failure);
}

void Engine::hide(const fs::path& folder) {
  const fs::path real = real_path(folder);
  if (std::find(isolation.hidden.begin(), isolation.hidden.end(), real) == isolation.hidden.end())
    isolation.hidden.push_back(real);
}

void Engine::hide(const Problem& problem) {
  if (!problem.file.empty()) hide(problem.folder());
  for (const ProgramFile& program : problem.programs()) hide(real_path(program.path).parent_path());
}

}  // namespace judge
