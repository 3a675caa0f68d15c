#include "judge/core/generate/spelling.h"

#include <algorithm>

#include "judge/core/generate/shape_chooser.h"
#include "judge/core/support/text.h"

namespace judge::input {
namespace {

// Returns the positions of the word's letters. A letter that exists only in the other case takes that case.
std::optional<SortKeys> positions_of(std::string_view word, const Choice& letters) {
  constexpr char kCaseBit = 'a' ^ 'A';
  SortKeys positions;
  for (const char letter : word) {
    auto found = std::ranges::find(letters.options, Value::character(letter), &Expression::text);
    if (found == letters.options.end() && is_letter(letter))
      found = std::ranges::find(letters.options, Value::character(static_cast<char>(letter ^ kCaseBit)),
                                &Expression::text);
    if (found == letters.options.end()) return std::nullopt;
    positions.push_back(found - letters.options.begin());
  }
  return positions;
}

class Speller {
 public:
  Speller(std::vector<SortKeys> words, int64_t letter_count, Random& random)
      : words_(std::move(words)), letter_count_(letter_count), random_(random) {}

  const SortKeys& any_word() { return words_[random_.below(words_.size())]; }

  SortKeys filled(size_t length) {
    enum class Filling { repeated, words, pieces, nested, letters };
    // Inserting moves the rest of the string, so a long string is nested only near its end.
    constexpr size_t kMaxNestingDistance = 64;
    const Filling filling =
        pick_by_salt(random_.next(), {Filling::repeated, Filling::words, Filling::pieces, Filling::pieces,
                                      Filling::nested, Filling::nested, Filling::letters});
    SortKeys text;
    while (text.size() < length) {
      std::span<const int64_t> piece = filling == Filling::repeated ? words_.front() : any_word();
      if (filling == Filling::pieces && random_.one_in(2)) {
        const size_t size = 1 + random_.below(piece.size());
        piece = random_.one_in(2) ? piece.first(size) : piece.last(size);
      }
      if (filling == Filling::letters) piece = piece.subspan(random_.below(piece.size()), 1);
      const size_t distance =
          filling == Filling::nested ? random_.up_to(std::min(text.size(), kMaxNestingDistance)) : 0;
      text.insert(text.end() - static_cast<ptrdiff_t>(distance), piece.begin(), piece.end());
    }
    text.resize(length);
    return text;
  }

  // Replaces, swaps, inserts or removes a letter, as far as the lengths allow.
  void edit(SortKeys& text, Bounds lengths) {
    if (text.empty()) return;
    const auto place = text.begin() + random_.within({0, std::ssize(text) - 1});
    const int64_t letter = random_.one_in(2) ? random_.within({0, letter_count_ - 1}) : any_word().back();
    const uint64_t kind = random_.up_to(3);
    if (kind == 0 && lengths.contains(std::ssize(text) + 1)) {
      text.insert(place + random_.within({0, 1}), letter);
    } else if (kind == 1 && lengths.contains(std::ssize(text) - 1)) {
      text.erase(place);
    } else if (kind == 2 && place != text.begin()) {
      std::iter_swap(place, place - 1);
    } else {
      *place = letter;
    }
  }

 private:
  std::vector<SortKeys> words_;
  int64_t letter_count_;
  Random& random_;
};

}  // namespace

std::optional<SortKeys> spell(const std::vector<std::string>& words, const Choice& letters, Bounds lengths,
                              int64_t preferred_length, Random& random) {
  std::vector<SortKeys> spelled;
  for (const std::string& word : words) {
    std::optional<SortKeys> positions = positions_of(word, letters);
    if (positions && !positions->empty()) spelled.push_back(std::move(*positions));
  }
  if (spelled.empty()) return std::nullopt;
  Speller speller(std::move(spelled), std::ssize(letters.options), random);
  SortKeys text = speller.any_word();
  if (!lengths.contains(std::ssize(text)) || (std::ssize(text) != preferred_length && !random.one_in(3)))
    text = speller.filled(static_cast<size_t>(preferred_length));
  if (random.one_in(2)) speller.edit(text, lengths);
  return text;
}

}  // namespace judge::input
