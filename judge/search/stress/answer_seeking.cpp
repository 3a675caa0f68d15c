#include "judge/search/stress/answer_seeking.h"

#include <algorithm>
#include <numeric>

#include "judge/core/input/read.h"
#include "judge/core/support/text.h"
#include "judge/search/stress/mutation.h"

namespace judge {
namespace {

using input::Leaf;

// Moves one value of an input to where its answer starts to differ.
class BoundarySearch {
 public:
  BoundarySearch(const input::Description& description, const Blob& text, const Answerer& answer_to,
                 std::function<bool(const Blob& answer)> differs)
      : description_(description), text_(text), answer_to_(answer_to), differs_(std::move(differs)) {}

  std::optional<Blob> run(input::Random& random) {
    constexpr int kAttempts = 3;
    // A type is picked first, so that a single parameter is as likely as a whole list.
    const std::vector<Series> by_type = series_in(index_);
    for (int attempt = 0; attempt < kAttempts && !by_type.empty(); ++attempt) {
      const Series& leaves = by_type[random.below(by_type.size())];
      const Leaf& leaf = *leaves[random.below(leaves.size())];
      const int64_t bound = random.one_in(2) ? leaf.bounds.low : leaf.bounds.high;
      if (const std::optional<Probe> far = probe(leaf, bound); far && far->differs)
        return bisect(leaf, *far, random);
    }
    return std::nullopt;
  }

 private:
  struct Probe {
    int64_t position = 0;
    Blob text;
    bool differs = false;
  };

  [[nodiscard]] std::optional<Probe> probe(const Leaf& leaf, int64_t position) const {
    std::optional<std::string> text =
        edited_text(description_, value_, {{{leaf.node, leaf.value_at(position)}}});
    const std::optional<Blob> answer = text ? answer_to_(*text) : std::nullopt;
    if (!answer) return std::nullopt;
    return Probe{position, std::move(*text), differs_(*answer)};
  }

  Blob bisect(const Leaf& leaf, Probe far, input::Random& random) const {
    Probe near{leaf.position, text_};
    // The boundary is usually close to the drawn value, so the steps away from it start small and grow.
    for (input::Int128 step = 1; input::magnitude(input::Int128{far.position} - near.position) > 1;
         step *= 8) {
      const input::Int128 half = input::Int128{std::midpoint(near.position, far.position)} - near.position;
      step = std::min(step, input::magnitude(half));
      const std::optional<Probe> middle =
          probe(leaf, static_cast<int64_t>(near.position + (half < 0 ? -step : step)));
      if (!middle) break;
      (middle->differs ? far : near) = *middle;
    }
    return random.one_in(2) ? near.text : far.text;
  }

  const input::Description& description_;
  const Blob& text_;
  const Answerer& answer_to_;
  std::function<bool(const Blob&)> differs_;
  const input::Value value_ = read(description_, text_);
  const input::InputIndex index_ = index_input(description_, value_);
};

}  // namespace

uint64_t kind_of_answer(std::string_view answer) {
  constexpr size_t kBytesRead = 2000;
  constexpr size_t kMaxWordLength = 12;
  std::set<std::string_view> kinds;
  for (const std::string_view line : split_lines(trim(answer.substr(0, kBytesRead)))) {
    const std::string_view word = trim(line).substr(0, trim(line).find(' '));
    const bool is_word = !word.empty() && is_letter(word.front()) && word.size() <= kMaxWordLength;
    kinds.insert(is_word || word == "-1" || word == "0" ? word : "");
  }
  uint64_t hash = 0;
  for (const std::string_view kind : kinds) hash = input::combine(hash, input::hash_text(kind));
  return hash;
}

Blob seek_answer(const input::Description& description, const std::function<Blob()>& draw,
                 const Answerer& answer_to, input::Random& random) {
  Blob text = draw();
  std::optional<Blob> answer = answer_to(text);
  if (!answer) return text;
  const uint64_t first_kind = kind_of_answer(*answer);
  // An ordinary number suggests a problem whose answers are all of one kind, so that gets only one more draw.
  const bool is_ordinary = first_kind == kind_of_answer("2");
  bool has_changed = false;
  for (int draws = is_ordinary ? 1 : 8; draws > 0 && !has_changed; --draws) {
    text = draw();
    answer = answer_to(text);
    has_changed = answer && kind_of_answer(*answer) != first_kind;
  }
  if (!answer || (has_changed && random.one_in(3))) return text;
  const bool by_value = is_ordinary && !has_changed;
  const auto differs = [&](const Blob& other) {
    return by_value ? other.view() != answer->view() : kind_of_answer(other) != kind_of_answer(*answer);
  };
  return BoundarySearch(description, text, answer_to, differs).run(random).value_or(text);
}

}  // namespace judge
