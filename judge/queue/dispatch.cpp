#include "judge/queue/dispatch.h"

namespace judge::queue {

void judge_on_queue(Evaluator& evaluator, Results& results, const Connection& connection,
                    const std::string& channel, const DispatchOptions& options) {
  Dispatcher dispatcher(evaluator, connection, channel, options);
  ToolchainKeys keys;
  for (const WorkerStatus& worker : dispatcher.workers()) {
    for (const auto& [language, key] : worker.toolchains) keys[language].insert(key);
  }
  for (const size_t submission : results.plan(evaluator, std::move(keys))) {
    dispatcher.add(
        {results.key_of(submission), results.assignment_of(submission),
         [&results, submission] { return results.task(submission); },
         [&results, submission](Judgement fresh) { results.accept(submission, std::move(fresh)); },
         [&results, submission](std::string reason) { results.give_up(submission, std::move(reason)); }});
  }
  dispatcher.run();
}

}  // namespace judge::queue
