#include "judge/infer/observation.h"

#include <algorithm>
#include <bitset>

#include "judge/core/support/text.h"

namespace judge::infer {
namespace {

void include_pattern(Observation& seen, std::string_view word) {
  constexpr size_t kMaxLength = 18;
  if (seen.count > 1 && !seen.pattern) return;
  std::string pattern;
  for (size_t at = 0, part = 0; at < word.size() && word.size() <= kMaxLength; ++at) {
    pattern += is_digit(word[at]) ? '0' : word[at];
    if (!is_digit(word[at])) continue;
    const size_t length = std::min(word.find_first_not_of("0123456789", at), word.size()) - at;
    seen.part_values.resize(std::max(seen.part_values.size(), part + 1));
    seen.part_lengths.resize(seen.part_values.size());
    seen.part_values[part].include(static_cast<Number>(std::stoll(std::string(word.substr(at, length)))));
    seen.part_lengths[part++].include(static_cast<Number>(length));
    at += length - 1;
  }
  const bool fits = std::ranges::count(pattern, '0') > 1 && seen.pattern.value_or(pattern) == pattern;
  seen.pattern = fits ? std::optional(pattern) : std::nullopt;
}

void include_word(Observation& seen, std::string_view word) {
  ++seen.count;
  seen.lengths.include(static_cast<Number>(word.size()));
  if (seen.words.size() <= Observation::kMaxWords) seen.words.emplace(word);
  include_pattern(seen, word);
  const std::optional<Number> value = seen.is_numeric ? number_of(word) : std::nullopt;
  seen.is_numeric = value.has_value();
  if (!value) return;
  seen.values.include(*value);
  const size_t point = word.find('.');
  seen.decimals.include(point == std::string_view::npos ? 0 : static_cast<Number>(word.size() - point - 1));
}

}  // namespace

void Range::include(Number value) {
  low = std::min(low, value);
  high = std::max(high, value);
}

std::vector<Observation> observe(const Structure& structure, const std::vector<Sample>& samples) {
  constexpr size_t kBytes = 256;
  std::vector<Observation> observations(structure.fields.size());
  std::vector<std::bitset<kBytes>> characters(observations.size());
  const Visitor visit = [&](size_t field, Words words) {
    const std::string_view line = text_of(words);
    observations[field].sizes.include(static_cast<Number>(words.size()));
    for (const std::string_view word : structure.fields[field].is_text ? Words(&line, 1) : words) {
      include_word(observations[field], word);
      for (const char c : word) characters[field][static_cast<unsigned char>(c)] = true;
    }
  };
  for (const Sample& sample : samples) walk(structure, sample, visit);
  for (size_t field = 0; field < observations.size(); ++field) {
    for (size_t byte = 0; byte < kBytes; ++byte) {
      if (characters[field][byte]) observations[field].characters.insert(static_cast<char>(byte));
    }
  }
  return observations;
}

}  // namespace judge::infer
