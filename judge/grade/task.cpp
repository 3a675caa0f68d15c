#include "judge/grade/task.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/grade/judgement_codec.h"
#include "judge/prepare/codec.h"

namespace judge {

Judgement judge_task(Evaluator& evaluator, const PreparedProblem& problem, JudgeTask task,
                     const std::string& worker, size_t width, const Events& events) {
  if (std::ranges::any_of(task.tests, [&](size_t test) { return test >= problem.tests.size(); }))
    throw JudgeError("a job asks for a test that its problem does not have");
  const std::string toolchain_key = evaluator.builder.toolchain_key(*task.sources.language);
  Policy policy{.tests = task.tests, .all = !task.stops_at_failure, .for_storing = true, .width = width};
  if (task.stops_at_failure)
    policy.stops_after = [](const TestResult& test) { return is_failure(test.verdict); };
  Judgement judgement = evaluator.judge(problem, {.sources = std::move(task.sources)}, policy, events);
  judgement.sources_key = task.judgement.sources_key;
  judgement.toolchain_key = toolchain_key;
  judgement.worker = worker;
  judgement.listing = std::move(task.judgement.listing);
  std::vector<TestResult> results = std::exchange(judgement.tests, {});
  for (size_t turn = 0; turn < task.tests.size() && judgement.verdict != Verdict::compile_error; ++turn) {
    TestResult& result = judgement.tests.emplace_back(std::move(results[task.tests[turn]]));
    result.key = task.judgement.tests[turn].key;
    result.worker = worker;
  }
  return judgement;
}

std::string encode(const JudgeTask& task) {
  std::string bytes;
  nlohmann::json::to_msgpack({{"sources", sources_json(task.sources)},
                              {"tests", task.tests},
                              {"record", encode(task.judgement)},
                              {"stops", task.stops_at_failure}},
                             bytes);
  return bytes;
}

JudgeTask decode_task(std::string_view bytes, const LanguageTable& languages) try {
  const auto json = nlohmann::json::from_msgpack(bytes);
  JudgeTask task{sources_from(json.at("sources"), languages), json.at("tests").get<std::vector<size_t>>(),
                 decode_judgement(json.at("record").get<std::string>()), json.value("stops", false)};
  if (task.tests.size() != task.judgement.tests.size())
    throw JudgeError("a message from the queue contradicts itself");
  return task;
} catch (const nlohmann::json::exception& error) {
  throw JudgeError(std::string("a message from the queue cannot be read: ") + error.what());
}

}  // namespace judge
