#include "judge/search/shrink/candidates.h"

#include "judge/core/input/read.h"
#include "judge/core/input/write.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/interrupt.h"

namespace judge::input {
namespace {

// In bytes of input handled. This allows some thousands of runs on a small input, or a few hundred on a
// megabyte.
constexpr int64_t kEffort = 200'000'000;
constexpr int64_t kEffortOfARun = 40'000;
constexpr int64_t kEffortOfACandidate = 500;

bool is_simpler(const Survey& a, const Survey& b) {
  const size_t size_a = a.sites.size() + a.containers;
  const size_t size_b = b.sites.size() + b.containers;
  if (size_a != size_b) return size_a < size_b;
  if (a.sites.size() != b.sites.size()) return a.sites.size() < b.sites.size();
  return std::lexicographical_compare(
      a.sites.begin(), a.sites.end(), b.sites.begin(), b.sites.end(),
      [](const Site& x, const Site& y) { return rank_of(x.position) < rank_of(y.position); });
}

}  // namespace

Wide rank_of(int64_t position) { return position > 0 ? Wide{2} * position - 1 : Wide{-2} * position; }

Candidates::Candidates(const Description& description, std::string failing, FailureTest test)
    : description_(description),
      test_(std::move(test)),
      text_(std::move(failing)),
      value_(read(description, text_)),
      survey_(input::survey(description, value_)),
      effort_left_(kEffort) {}

bool Candidates::offer(std::string text) {
  throw_if_interrupted();
  if (exhausted() || !tried_.insert(hash_of({text})).second) return false;
  Value value;
  try {
    value = read(description_, text);
  } catch (const InvalidInput&) {
    return false;
  }
  Survey survey = input::survey(description_, value);
  if (!is_simpler(survey, survey_)) return false;
  effort_left_ -= kEffortOfARun;
  const Finding finding = test_(text);
  if (finding == Finding::stop) effort_left_ = 0;
  if (finding != Finding::fails) return false;
  text_ = std::move(text);
  value_ = std::move(value);
  survey_ = std::move(survey);
  return true;
}

bool Candidates::offer(const Rebuilt& rebuilt) {
  effort_left_ -= kEffortOfACandidate + std::ssize(text_);
  return rebuilt.value && offer(write(description_.items, *rebuilt.value));
}

bool Candidates::offer(const Edit& edit) {
  return !exhausted() && offer(rebuild(description_, value_, edit));
}

bool Candidates::offer_cut(Edit edit) {
  if (exhausted()) return false;
  edit.cut.base = 1;
  edit.cut.contract = true;
  const Rebuilt first = rebuild(description_, value_, edit);
  if (offer(first)) return true;
  using Manner = std::pair<std::optional<int64_t>, bool>;
  for (const auto& [base, contract] :
       {Manner{std::nullopt, true}, Manner{0, true}, Manner{1, false}, Manner{0, false}}) {
    if ((base != 1 && !first.used_base) || (!contract && !first.used_contract)) continue;
    edit.cut.base = base;
    edit.cut.contract = contract;
    if (offer(edit)) return true;
  }
  return false;
}

}  // namespace judge::input
