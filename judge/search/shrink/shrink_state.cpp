#include "judge/search/shrink/shrink_state.h"

#include "judge/core/input/read.h"
#include "judge/core/input/write.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/interrupt.h"

namespace judge::input {
namespace {

// Effort is counted in bytes of input handled, plus a fixed charge for each candidate and each run. The total
// allows some thousands of runs on a small input, or a few hundred on a megabyte.
constexpr int64_t kEffort = 200'000'000;
constexpr int64_t kEffortOfARun = 40'000;
constexpr int64_t kEffortOfACandidate = 500;

bool is_simpler(const InputIndex& a, const InputIndex& b) {
  const size_t size_a = a.leaves.size() + a.containers;
  const size_t size_b = b.leaves.size() + b.containers;
  if (size_a != size_b) return size_a < size_b;
  if (a.leaves.size() != b.leaves.size()) return a.leaves.size() < b.leaves.size();
  return std::lexicographical_compare(
      a.leaves.begin(), a.leaves.end(), b.leaves.begin(), b.leaves.end(), [](const Leaf& x, const Leaf& y) {
        return distance_from_simplest(x.position) < distance_from_simplest(y.position);
      });
}

}  // namespace

Int128 distance_from_simplest(int64_t position) {
  return position > 0 ? Int128{2} * position - 1 : Int128{-2} * position;
}

ShrinkState::ShrinkState(const Description& description, std::string failing, FailureTest test)
    : description_(description),
      test_(std::move(test)),
      text_(std::move(failing)),
      value_(read(description, text_)),
      index_(input::index_input(description, value_)),
      effort_left_(kEffort) {}

bool ShrinkState::try_candidate(std::string text) {
  throw_if_interrupted();
  if (exhausted() || !tried_.insert(hash_of({text})).second) return false;
  Value value;
  try {
    value = read(description_, text);
  } catch (const InvalidInput&) {
    return false;
  }
  InputIndex index = input::index_input(description_, value);
  if (!is_simpler(index, index_)) return false;
  effort_left_ -= kEffortOfARun;
  const CandidateResult result = test_(text);
  if (result == CandidateResult::stop) effort_left_ = 0;
  if (result != CandidateResult::fails) return false;
  text_ = std::move(text);
  value_ = std::move(value);
  index_ = std::move(index);
  return true;
}

bool ShrinkState::try_candidate(const Rebuilt& rebuilt) {
  effort_left_ -= kEffortOfACandidate + std::ssize(text_);
  return rebuilt.value && try_candidate(write(description_.items, *rebuilt.value));
}

bool ShrinkState::try_candidate(const Edit& edit) {
  return !exhausted() && try_candidate(rebuild(description_, value_, edit));
}

bool ShrinkState::try_cut(Edit edit) {
  if (exhausted()) return false;
  edit.cut.base = 1;
  edit.cut.contract = true;
  const Rebuilt first = rebuild(description_, value_, edit);
  if (try_candidate(first)) return true;
  using Variant = std::pair<std::optional<int64_t>, bool>;
  for (const auto& [base, contract] :
       {Variant{std::nullopt, true}, Variant{0, true}, Variant{1, false}, Variant{0, false}}) {
    if ((base != 1 && !first.used_base) || (!contract && !first.used_contract)) continue;
    edit.cut.base = base;
    edit.cut.contract = contract;
    if (try_candidate(edit)) return true;
  }
  return false;
}

}  // namespace judge::input
