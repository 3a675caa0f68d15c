// Reads what a statement says about its values in words rather than in formulas.

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/infer/hints/formulas.h"
#include "judge/infer/hints/sentences.h"

namespace judge::infer {
namespace {

std::string character_range(char first, char last) {
  std::string range;
  for (char c = first; c <= last; ++c) range += c;
  return range;
}

class PhraseReader {
 public:
  PhraseReader(const Sentence& sentence, Hints& hints)
      : sentence_(sentence), words_(sentence.words), hints_(hints) {}

  void read() {
    const bool is_about_sum = has_word(words_, "sum total somme") &&
                              has_word(words_, "cases tests testcases case input queries length lengths");
    for (size_t index = 0; index < words_.size(); ++index) {
      if (is_about_sum) {
        read_sum_limit(index);
      } else {
        read_bounds(index);
      }
      read_property(index);
      read_line_form(index);
      read_listed_numbers(index);
      if (at(index, "decimal decimals") && has_word(words_, "digits places")) read_decimals(index);
    }
    read_alphabets();
    read_string_kind();
    read_graph_flags();
  }

 private:
  [[nodiscard]] bool at(size_t index, std::string_view alternatives) const {
    return index < words_.size() && words_[index].is(alternatives);
  }

  [[nodiscard]] std::vector<size_t> declarations_named(const Word& word) const {
    if (!word.is_variable() || (word.is("a") && !word.is_math && &word != words_.data())) return {};
    return hints_.resolve({Term::Op::name, word.text, word.subscript}, sentence_.position);
  }

  // Returns the values that a phrase at `index` is about. Those are the last names before the phrase, or else
  // the values that were introduced last.
  [[nodiscard]] std::vector<size_t> subjects_of(size_t index) const {
    std::vector<size_t> subjects;
    for (size_t before = index; before-- > 0;) {
      const std::vector<size_t> named = declarations_named(words_[before]);
      const bool is_count = at(before + 1,
                               "lines integers numbers lignes entiers characters space distinct different "
                               "positive non real elements pairwise");
      if (!is_count) subjects.insert(subjects.begin(), named.begin(), named.end());
      if (!subjects.empty() && named.empty() && !at(before, ", and et ...")) break;
    }
    if (!subjects.empty()) return subjects;
    for (size_t each = 0; each < hints_.declarations.size(); ++each) {
      const Declaration& value = hints_.declarations[each];
      if (value.position > sentence_.position || value.is_doubtful) continue;
      if (!subjects.empty() && hints_.declarations[subjects.back()].position < value.position)
        subjects.clear();
      subjects.push_back(each);
    }
    return subjects;
  }

  // Parses a term whose names are all declared.
  std::optional<Term> known_term(size_t& index) const {
    if (at(index, "one") || at(index, "zero")) return Term::number(at(index++, "one") ? 1 : 0);
    std::optional<Term> term = parse_term(words_, index);
    const auto is_unknown = [&](const Term& part) {
      return part.op == Term::Op::name && hints_.resolve(part, sentence_.position).empty();
    };
    return term && !term->any(is_unknown) ? term : std::nullopt;
  }

  // If a phrase such as "at most" or "does not exceed" ends at `index`, returns the term that follows.
  [[nodiscard]] std::optional<Term> upper_limit_at(size_t index) const {
    const bool is_limit = at(index, "exceed exceeds exceeding most") ||
                          (at(index, "to") && at(index - 1, "up equal")) ||
                          (at(index, "than") && at(index - 1, "more greater larger longer less smaller"));
    const bool is_strict = at(index - 1, "less smaller");
    ++index;
    const std::optional<Term> limit = is_limit ? known_term(index) : std::nullopt;
    return limit && is_strict ? limit->plus(-1) : limit;
  }

  void add_bound(size_t phrase, const Term& bound, bool is_upper) {
    const std::vector<size_t> subjects = subjects_of(phrase);
    if (subjects.empty() && is_upper)
      hints_.relations.push_back(
          {{Term::Op::ellipsis}, Relation::Op::less_equal, bound, sentence_.position, true});
    for (const size_t subject : subjects) {
      // The position tells the subject from other values of the same name, and also finds one that has no
      // name.
      const Declaration& value = hints_.declarations[subject];
      Relation relation{Term::of_field(subject), Relation::Op::less_equal, bound, value.position, true};
      if (!is_upper) std::swap(relation.left, relation.right);
      hints_.relations.push_back(std::move(relation));
    }
  }

  void read_bounds(size_t index) {
    size_t next = index + 1;
    if (const std::optional<Term> limit = upper_limit_at(index)) {
      if (!has_word(words_, "sum total decimal")) add_bound(index, *limit, true);
      if (has_word(words_, "absolute")) add_bound(index, {Term::Op::negate, "", "", 0, {*limit}}, false);
    } else if (at(index, "least")) {
      const std::optional<Term> low = known_term(next);
      if (low && has_word(words_, "length long")) add_bound(index, *low, false);
    } else if (at(index, "length") && at(index - 1, "of")) {
      if (const std::optional<Term> length = known_term(next)) {
        add_bound(index, *length, false);
        add_bound(index, *length, true);
      }
    } else if (at(index, "from between entre [") && !at(index - 1, "numbered indexed enumerated labeled")) {
      const std::optional<Term> low = known_term(next);
      if (!low || !at(next++, "to and et through , ;")) return;
      const std::optional<Term> high = known_term(next);
      if (!high || (!low->is_constant() && !at(index, "["))) return;
      add_bound(index, *low, false);
      add_bound(index, *high, true);
    }
  }

  void read_sum_limit(size_t index) {
    if (!at(index, "sum total somme")) return;
    std::optional<Term> limit;
    for (size_t later = index; later < words_.size() && !limit; ++later) limit = upper_limit_at(later);
    const size_t known = hints_.sum_limits.size();
    for (size_t next = index + 1; limit && next < words_.size() && !at(next, "over across in does is for");) {
      const size_t start = next;
      const std::optional<Term> term = known_term(next);
      if (term && !term->is_constant()) hints_.sum_limits.push_back({*term, *limit, sentence_.position});
      next = std::max(next, start + 1);
    }
    if (limit && hints_.sum_limits.size() == known && has_word(words_, "length lengths"))
      hints_.sum_limits.push_back({{Term::Op::ellipsis}, *limit, sentence_.position});
  }

  void read_property(size_t index) {
    using Kind = Property::Kind;
    const bool is_negated =
        at(index - 1, "non not necessarily") || (at(index - 1, "-") && at(index - 2, "non"));
    std::optional<Kind> kind;
    if (at(index, "distinct different unique distincts") && !is_negated &&
        !(at(index - 1, "of") && at(index - 2, "number")))
      kind = Kind::distinct;
    if (at(index, "two") && at(index - 1, "no")) kind = Kind::distinct;
    if (at(index, "permutation")) kind = Kind::permutation;
    if (at(index, "increasing ascending")) kind = is_negated ? Kind::descending : Kind::ascending;
    if (at(index, "decreasing descending")) kind = is_negated ? Kind::ascending : Kind::descending;
    if (at(index, "sorted nondecreasing")) kind = Kind::ascending;
    if (at(index, "even") && at(index - 1, "is an are")) kind = Kind::even;
    if (at(index, "odd") && at(index - 1, "is an are")) kind = Kind::odd;
    if (at(index, "prime")) kind = Kind::prime;
    if (kind) hints_.properties.push_back({*kind, subjects_of(index)});
  }

  // Reads a phrase such as "4 digits after the decimal point", whose word "decimal" is at `index`.
  void read_decimals(size_t index) {
    static const Strings kDigits{"1 one", "2 two",   "3 three", "4 four", "5 five",
                                 "6 six", "7 seven", "8 eight", "9 nine"};
    const WordSpan before = words_.first(index).last(std::min<size_t>(index, 5));
    const auto found =
        std::ranges::find_if(kDigits, [&](const std::string& names) { return has_word(before, names); });
    if (found == kDigits.end()) return;
    for (Declaration& value : hints_.declarations)
      value.decimals = static_cast<int>(found - kDigits.begin()) + 1;
  }

  // Notes a form of a line, such as "add x y", which stands in quotes or at the start of a line.
  void read_line_form(size_t index) {
    const bool is_quoted = words_[index].kind == Word::Kind::quoted;
    if (!is_quoted && !words_[index].starts_line) return;
    const std::vector<Word> inner = is_quoted ? split_words(words_[index].text) : std::vector<Word>();
    WordSpan form = is_quoted ? WordSpan(inner) : words_.subspan(index);
    if (!is_quoted && form.front().is("* -")) form = form.subspan(1);
    if (form.empty()) return;
    const bool is_keyword = is_quoted || form.front().kind == Word::Kind::number;
    std::vector<size_t> values;
    for (size_t next = 1; next < form.size() && form[next].is_variable(); ++next) {
      const std::vector<size_t> named =
          hints_.resolve({Term::Op::name, form[next].text, form[next].subscript}, sentence_.position);
      if (named.empty() && !is_keyword) return;
      values.push_back(named.empty() ? hints_.declarations.size() : named.front());
      if (named.empty() && hints_.declarations.size() < kMaxDeclarations)
        hints_.declarations.push_back({.name = form[next].text,
                                       .base = form[next].text,
                                       .position = sentence_.position,
                                       .is_doubtful = true});
    }
    // A keyword may also stand alone in the sentence that introduces its values, as in "'add', followed by x
    // and y".
    for (size_t each = 0; is_quoted && form.size() == 1 && each < hints_.declarations.size(); ++each) {
      if (hints_.declarations[each].position == sentence_.position) values.push_back(each);
    }
    const auto is_declared = [&](size_t value) { return value < hints_.declarations.size(); };
    if (!values.empty() && std::ranges::all_of(values, is_declared))
      hints_.line_forms.emplace(form.front().text, values);
  }

  // Reads the only values that a number can have, as in "25, 50 or 100" or "one of these numbers: 4, 8, 15".
  void read_listed_numbers(size_t start) {
    const auto is_number = [&](size_t index) {
      return index < words_.size() && words_[index].kind == Word::Kind::number;
    };
    if (at(start - 1, ", or -") || !is_number(start)) return;
    Strings numbers;
    size_t end = start;
    for (bool goes_on = true; goes_on && is_number(end); ++end) {
      numbers.push_back(words_[end].text);
      for (goes_on = false; at(end + 1, ", or"); ++end) goes_on = true;
    }
    const bool is_choice = has_word(words_.subspan(start, end - start), "or") ||
                           (has_word(words_, "one") && at(start - 1, ": {"));
    if (numbers.size() < 2 || !is_choice) return;
    for (const size_t subject : subjects_of(start)) hints_.declarations[subject].options = numbers;
  }

  // Returns the characters of a phrase such as "digits from 1 to 9" or "letters from 'a' to 'h'".
  [[nodiscard]] std::string named_range() const {
    for (size_t index = 0; index + 3 < words_.size(); ++index) {
      const std::string& first = words_[index + 1].text;
      const std::string& last = words_[index + 3].text;
      const bool is_range = at(index, "from between") && at(index + 2, "to and through") &&
                            first.size() == 1 && last.size() == 1;
      if (is_range && has_word(words_, "digit digits letter letters characters"))
        return character_range(first[0], last[0]);
    }
    return "";
  }

  void read_alphabets() {
    std::string listed;
    Strings options;
    for (const Word& word : words_) {
      if (word.kind != Word::Kind::quoted) continue;
      options.push_back(word.text);
      if (word.text.size() == 1) listed += word.text;
    }
    std::string classes;
    const bool has_letters = has_word(words_, "letters letter alphabet alphabets characters lettres");
    const bool is_lower = has_word(words_, "lowercase lower small minuscules");
    const bool is_upper = has_word(words_, "uppercase upper capital majuscules");
    if (has_letters && is_lower) classes += character_range('a', 'z');
    if (has_letters && is_upper) classes += character_range('A', 'Z');
    if (has_word(words_, "digits digit")) classes += character_range('0', '9');
    if (has_word(words_, "binary") || (has_word(words_, "0 zeros zeroes") && has_word(words_, "1 ones")))
      listed += "01";
    // The quoted characters of "lowercase letters 'a'-'z'" are the ends of a range, not the whole alphabet.
    const bool lists_range = contains(listed, "az") || contains(listed, "AZ") || contains(listed, "09");
    if (contains(listed, "az")) classes += character_range('a', 'z');
    if (contains(listed, "AZ")) classes += character_range('A', 'Z');
    const std::vector<size_t> subjects = subjects_of(words_.size());
    const std::string range = named_range();
    for (size_t index = 0; index < hints_.declarations.size(); ++index) {
      Declaration& value = hints_.declarations[index];
      Strings readings;
      if (listed.size() > 1 && !lists_range) readings.push_back(listed);
      if (!classes.empty()) readings.push_back(classes + listed);
      if (range.size() > 1) readings.push_back(range);
      value.alphabets.insert(value.alphabets.end(), readings.begin(), readings.end());
      if (std::ranges::count(subjects, index) > 0 && options.size() > 1) value.options = options;
    }
  }

  // Reads a sentence such as "S is a string of digits", which shows that S is no number.
  void read_string_kind() {
    const size_t name = at(0, "* -") ? 1 : 0;
    if (name >= words_.size() || !has_word(words_, "string digit digits characters") ||
        has_word(words_, "integer integers"))
      return;
    for (const size_t index : declarations_named(words_[name])) {
      Declaration::Kind& kind = hints_.declarations[index].kind;
      if (kind == Declaration::Kind::unknown) kind = Declaration::Kind::string;
    }
  }

  void read_graph_flags() {
    std::set<std::string>& flags = hints_.graph_flags;
    const bool is_allowed =
        has_word(words_, "may can might possibly necessarily possible") && !has_word(words_, "no reach get");
    if (is_allowed) return;
    if (has_word(words_, "loops loop itself simple")) flags.insert("no_loops");
    const bool limits_pairs = has_word(words_, "multiple parallel once simple duplicate twice") ||
                              (has_word(words_, "most more") && has_word(words_, "one"));
    if (limits_pairs && !has_word(words_, "test cases")) flags.insert("simple");
    if (has_word(words_, "reachable reach") ||
        (has_word(words_, "connected connexe") && !has_word(words_, "by with")))
      flags.insert("connected");
    if (has_word(words_, "acyclic") || (has_word(words_, "cycles") && has_word(words_, "no not")))
      flags.insert("acyclic");
    if (has_word(words_, "directed oriented unidirectional")) flags.insert("directed");
  }

  const Sentence& sentence_;
  WordSpan words_;
  Hints& hints_;
};

}  // namespace

void read_phrases(const Sentence& sentence, Hints& hints) { PhraseReader(sentence, hints).read(); }

}  // namespace judge::infer
