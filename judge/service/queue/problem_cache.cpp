#include "judge/service/queue/problem_cache.h"

#include "judge/service/queue/wire.h"

namespace judge::queue {
namespace {

PreparedProblem fetch_problem(Evaluator& evaluator, const ObjectStore& objects, const Digest& digest) {
  TestStore store(evaluator.cache, evaluator.workspace);
  DecodedProblem decoded = decode_problem(objects.get(digest), evaluator.languages,
                                          [&](const Digest& data) { return store.keep(objects.get(data)); });
  ProblemPrograms& programs = decoded.problem.programs;
  const ProblemLimits& limits = decoded.problem.source->limits;
  evaluator.cores.run_once([&] {
    for (const auto& [file, sources] : decoded.checkers)
      programs.checkers.emplace_back(evaluator.builder, limits, file, ProblemProgram::Kind::checker, sources);
    if (const auto& interactor = decoded.interactor)
      programs.interactor.emplace(evaluator.builder, limits, interactor->first,
                                  ProblemProgram::Kind::interactor, interactor->second);
  });
  return std::move(decoded.problem);
}

}  // namespace

std::shared_ptr<const PreparedProblem> ProblemCache::get(const ObjectStore& objects, const Digest& digest) {
  const std::shared_ptr<Entry> entry = entry_for(digest.hash);
  const std::scoped_lock lock(entry->mutex);
  if (!entry->problem)
    entry->problem = std::make_shared<const PreparedProblem>(fetch_problem(evaluator_, objects, digest));
  return entry->problem;
}

void ProblemCache::clear() {
  const std::scoped_lock lock(mutex_);
  entries_.clear();
}

std::shared_ptr<ProblemCache::Entry> ProblemCache::entry_for(const std::string& hash) {
  constexpr size_t kMaxEntries = 32;
  const std::scoped_lock lock(mutex_);
  for (const std::shared_ptr<Entry>& entry : entries_) {
    if (entry->hash == hash) return entry;
  }
  if (entries_.size() == kMaxEntries) entries_.pop_front();
  entries_.push_back(std::make_shared<Entry>());
  entries_.back()->hash = hash;
  return entries_.back();
}

}  // namespace judge::queue
