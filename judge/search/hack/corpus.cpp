#include "judge/search/hack/corpus.h"

#include <bit>

#include "judge/core/input/read.h"
#include "judge/core/input/write.h"
#include "judge/search/shrink/rebuild.h"

namespace judge {
namespace {

using input::Edit;
using input::Int128;
using input::Leaf;

constexpr size_t kMaxEntries = 2000;

class Mutator {
 public:
  Mutator(const input::InputIndex& survey, input::Random& random) : survey_(survey), random_(random) {}

  // Makes one side of a comparison into the other: where it is in the input, or by moving any number as far.
  void follow(Trace::Comparison comparison) {
    if (random_.one_in(2)) std::swap(comparison.left, comparison.right);
    const Int128 goal = Int128{comparison.right} + (random_.one_in(3) ? random_.within({-1, 1}) : 0);
    std::vector<const Leaf*> holders;
    for (const Leaf& site : survey_.leaves) {
      if (number_at(site) == comparison.left) holders.push_back(&site);
    }
    const Leaf& site = holders.empty() ? any() : *holders[random_.below(holders.size())];
    const Int128 distance = goal - comparison.left;
    set(site, site.position + (holders.empty() && random_.one_in(3) ? -distance : distance));
  }

  void change(std::span<const int64_t> constants) {
    const Leaf& site = any();
    const Leaf& other = any();
    if (site.bounds.span() == 0 || random_.one_in(8)) {
      if (other.type == site.type && !site.is_size)
        edit.values.insert({{site.node, *other.node}, {other.node, *site.node}});
      return;
    }
    const Int128 here = site.position;
    const Int128 step = Int128{1} << random_.below(static_cast<size_t>(std::bit_width(site.bounds.span())));
    const Int128 constant = constants.empty() ? 0 : constants[random_.below(constants.size())];
    const std::array<Int128, 14> wishes{here + 1,        here - 1,
                                        here + step,     here - step,
                                        here * 2,        here / 2,
                                        -here,           other.position,
                                        other.position,  here + other.position,
                                        site.bounds.low, site.bounds.high,
                                        constant,        random_.within(site.bounds)};
    const Int128 wish = wishes.at(random_.below(wishes.size()));
    set(site, wish);
    // Now and then, all that are equal to it, or a run of those after it.
    const uint64_t spread = random_.up_to(9);
    for (size_t left = 1 + random_.below(8); const Leaf& each : survey_.leaves) {
      if (each.type != site.type) continue;
      if (spread == 0 ? each.position == site.position
                      : spread == 1 && &each > &site && left > 0 && left-- > 0)
        set(each, wish);
    }
  }

  void cut() {
    if (survey_.dimensions.empty()) return;
    const input::Dimension& axis = survey_.dimensions[random_.below(survey_.dimensions.size())];
    if (axis.size > axis.min_size) edit.cut = {axis, random_.within({0, axis.size - 1}), 1, 1};
  }

  Edit edit;

 private:
  const Leaf& any() { return survey_.leaves[random_.below(survey_.leaves.size())]; }

  // A program sees a character as its code.
  static int64_t number_at(const Leaf& site) {
    return site.node->is_token() ? site.node->text().front() : site.position;
  }

  void set(const Leaf& site, Int128 wish) {
    if (site.is_size || site.bounds.span() == 0) return;
    edit.values[site.node] =
        site.value_at(static_cast<int64_t>(std::clamp<Int128>(wish, site.bounds.low, site.bounds.high)));
  }

  const input::InputIndex& survey_;
  input::Random& random_;
};

}  // namespace

void Corpus::offer(const std::string& text, const Trace& trace) {
  bool is_new = false;
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& [way, count] : trace.edges) {
      const uint64_t magnitude = std::bit_floor(count);
      is_new |= (std::exchange(magnitudes_[way], magnitudes_[way] | magnitude) & magnitude) == 0;
    }
    for (const auto& [place, left, right] : trace.comparisons) {
      const auto distance =
          static_cast<int>(std::bit_width(static_cast<uint64_t>(input::magnitude(Int128{left} - right))));
      int& least = distances_.try_emplace(place, INT32_MAX).first->second;
      is_new |= std::exchange(least, std::min(least, distance)) > distance;
    }
  }
  if (is_new) add(text, trace);
}

void Corpus::add(const std::string& text, Trace trace) {
  std::erase_if(trace.comparisons, [](const Trace::Comparison& each) { return each.left == each.right; });
  auto entry = std::make_shared<const Entry>(Entry{read(description_, text), std::move(trace.comparisons)});
  const std::scoped_lock lock(mutex_);
  if (entries_.size() == kMaxEntries) entries_.erase(entries_.begin(), entries_.begin() + kMaxEntries / 4);
  entries_.push_back(std::move(entry));
}

std::optional<std::string> Corpus::mutate(input::Random& random) const {
  constexpr int kAttempts = 10;
  std::unique_lock lock(mutex_);
  if (entries_.empty()) return std::nullopt;
  // The latest have got the furthest.
  const size_t among = random.one_in(2) ? std::min<size_t>(entries_.size(), 5) : entries_.size();
  const std::shared_ptr<const Entry> entry = entries_[entries_.size() - 1 - random.below(among)];
  lock.unlock();
  const input::InputIndex survey = input::index_input(description_, entry->value);
  for (int attempt = 0; attempt < kAttempts && !survey.leaves.empty(); ++attempt) {
    Mutator mutator(survey, random);
    if (!entry->comparisons.empty() && random.one_in(2)) {
      mutator.follow(entry->comparisons[random.below(entry->comparisons.size())]);
    } else {
      for (size_t changes = 1 + random.below(random.one_in(3) ? 6 : 2); changes > 0; --changes)
        mutator.change(constants_);
      if (random.one_in(8)) mutator.cut();
    }
    const std::optional<input::Value> value =
        rebuild(description_, entry->value, std::move(mutator.edit)).value;
    if (!value || *value == entry->value) continue;
    try {
      std::string text = write(description_.items, *value);
      read(description_, text);
      return text;
    } catch (const input::InvalidInput&) {
      // Another change may keep to the constraints.
    }
  }
  return std::nullopt;
}

}  // namespace judge
