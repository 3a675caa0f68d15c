// Finds the values of an input in the sentences that describe it.
//
// Statements say this in a few set phrases: "n lines" announces a loop, "n integers" a list, and "two
// integers x and y" single values. The reader looks for those phrases and for new names, and understands
// nothing else. It may therefore add a value that is not in the input, or miss one. The search for the
// input's structure allows for both.

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/infer/hints/format_block.h"
#include "judge/infer/hints/formulas.h"
#include "judge/infer/hints/sentences.h"

namespace judge::infer {
namespace {

constexpr std::string_view kLineNouns = "lines rows lignes";
constexpr std::string_view kIntegerNouns = "integer integers entier entiers";
constexpr std::string_view kNumberNouns = "number numbers value values elements nombre nombres";
constexpr std::string_view kStringNouns = "string strings word words name chaine mot mots";
constexpr std::string_view kCharacterNouns = "characters letters symbols digits chars caracteres lettres";
constexpr std::string_view kListNouns = "sequence array list permutation";

bool is_value_noun(const Word& word) {
  return word.is(kIntegerNouns) || word.is(kNumberNouns) || word.is(kStringNouns) || word.is(kCharacterNouns);
}

std::optional<int64_t> number_word(const Word& word) {
  static const Strings kNames{"one single un une",
                              "two deux pair",
                              "three trois",
                              "four quatre",
                              "five cinq",
                              "six",
                              "seven",
                              "eight",
                              "nine",
                              "ten"};
  const auto found = std::ranges::find_if(kNames, [&](const std::string& names) { return word.is(names); });
  return found == kNames.end() ? std::nullopt : std::optional(found - kNames.begin() + 1);
}

class ProseReader {
 public:
  ProseReader(std::span<const Sentence> sentences, Hints& hints) : hints_(hints) {
    for (const Sentence& sentence : sentences) {
      for (const Term& name : names_in(sentence)) compared_.insert({name.text, name.text + name.subscript});
    }
  }

  void read(const Sentence& sentence) {
    sentence_ = &sentence;
    words_ = sentence.words;
    first_new_ = hints_.declarations.size();
    announced_.reset();
    is_explaining_ = false;
    has_loop_phrase_ = false;
    // A loop that a sentence announces also holds for the next one if that says what each line has.
    if (loop_is_used_ || !has_word(words_, "each th every them these they chacune")) line_loop_.reset();
    loop_is_used_ = false;
    for (size_t at = 0; at < words_.size();) at = step(at);
    finish_sentence();
  }

 private:
  // Values that a phrase such as "n integers" has announced, and that may be named next.
  struct Announcement {
    Declaration::Kind kind = Declaration::Kind::unknown;
    std::optional<Term> count;
    // Whether `count` is the length of one string, and not a number of values.
    bool counts_characters = false;
    bool is_list = false;
    size_t named = 0;
  };

  static std::vector<Term> names_in(const Sentence& sentence) {
    std::vector<Term> names;
    const auto collect = [&](const Term& part) {
      if (part.op == Term::Op::name) names.push_back(part);
      return false;
    };
    for (const Relation& relation : sentence.relations)
      std::ignore = relation.left.any(collect) || relation.right.any(collect);
    return names;
  }

  [[nodiscard]] bool at(size_t index, std::string_view alternatives) const {
    return index < words_.size() && words_[index].is(alternatives);
  }

  [[nodiscard]] bool is_declared(const Term& name) const {
    const std::vector<size_t> found = hints_.resolve(name, SIZE_MAX);
    // After m1 and m2, the name mi stands for both.
    if (found.size() > 1 && !is_digit((name.text + name.subscript).back())) return true;
    if (found.size() != 1 || hints_.declarations[found[0]].is_doubtful) return false;
    // After x_1, the name x_2 is another value, although it may stand for x_1 in a formula.
    const Declaration& known = hints_.declarations[found[0]];
    const std::string whole = name.text + name.subscript;
    return known.name == whole || known.layout != Declaration::Layout::single || !known.loops.empty() ||
           (known.name == name.text && !is_digit(whole.back()));
  }

  // Parses a count at `index`: a number, a number in words, or a term of declared names.
  std::optional<Term> count_at(size_t& index) const {
    if (const std::optional<int64_t> number = number_word(words_[index])) {
      ++index;
      return Term::number(*number);
    }
    size_t end = index;
    std::optional<Term> term = parse_term(words_, end);
    const auto is_unknown = [&](const Term& part) {
      return part.op == Term::Op::ellipsis || (part.op == Term::Op::name && !is_declared(part));
    };
    const bool is_article = words_[index].is("a") && !words_[index].is_math && end == index + 1;
    if (!term || term->any(is_unknown) || is_article) return std::nullopt;
    index = end;
    return term;
  }

  // Returns the index of the noun that a count at `index` belongs to, skipping adjectives.
  [[nodiscard]] std::optional<size_t> noun_after(size_t index) const {
    constexpr size_t kMaxAdjectives = 7;
    for (size_t end = index; end < std::min(words_.size(), index + kMaxAdjectives); ++end) {
      if (words_[end].is(kLineNouns) || is_value_noun(words_[end])) return end;
      const bool is_adjective = words_[end].kind == Word::Kind::name || words_[end].is("-");
      if (!is_adjective || words_[end].is_variable() ||
          words_[end].is("line ligne th the and is are in contains denoting with"))
        break;
    }
    return std::nullopt;
  }

  void announce(size_t noun, std::optional<Term> count) {
    const Word& word = words_[noun];
    const bool continues_noun = noun > 0 && is_value_noun(words_[noun - 1]) && announced_;
    if (continues_noun) return;
    // In "a string of n characters", the count belongs to the string that was just announced or named.
    if (word.is(kCharacterNouns) && first_new_ < hints_.declarations.size() &&
        hints_.declarations.back().kind == Declaration::Kind::string) {
      hints_.declarations.back().list_length = count;
      return;
    }
    if (announced_ && announced_->count && announced_->named == 0 && !count) return;
    if (announced_ && announced_->named == 0 && announced_->count && at(noun - 1, "and et"))
      declare_unnamed();
    Announcement next{.count = std::move(count), .counts_characters = word.is(kCharacterNouns)};
    if (word.is(kIntegerNouns) || at(noun + 1, kIntegerNouns)) next.kind = Declaration::Kind::integer;
    if (word.is(kStringNouns) || next.counts_characters) next.kind = Declaration::Kind::string;
    if (at(noun - 1, "real floating point decimal") || at(noun + 1, "reels reel"))
      next.kind = Declaration::Kind::real;
    next.is_list =
        word.is(kListNouns) || (next.count && !next.count->is_constant() && !next.counts_characters);
    announced_ = std::move(next);
  }

  Declaration& declare(std::string name, std::string base) {
    Declaration value{.name = std::move(name), .base = std::move(base), .position = sentence_->position};
    value.layout = Declaration::Layout::single;
    if (cases_) value.loops.push_back(*cases_);
    if (line_loop_) value.loops.push_back(*line_loop_);
    if (announced_) {
      value.kind = announced_->kind;
      if (announced_->is_list) value.layout = Declaration::Layout::list;
      if (announced_->is_list || announced_->counts_characters) value.list_length = announced_->count;
      ++announced_->named;
    }
    if (first_new_ == hints_.declarations.size() && has_word(words_, "line lines ligne lignes"))
      value.starts_line = true;
    loop_is_used_ = true;
    return hints_.declarations.emplace_back(std::move(value));
  }

  void declare_unnamed() {
    constexpr Number kMaxSingleValues = 4;
    const Announcement announced = announced_.value();
    const Number count = evaluate(announced.count.value_or(Term::number(1))).value_or(1);
    if (announced.counts_characters || count > kMaxSingleValues) {
      announced_.value().is_list = !announced.counts_characters;
      declare("", "");
      return;
    }
    for (int done = 0; done < count; ++done) declare("", "").is_doubtful = !announced.count;
  }

  void declare_name(const Word& word, bool is_doubtful) {
    auto [base, subscript] = base_and_subscript(word);
    const bool is_running = subscript.find_first_of("ijk") == 0 &&
                            (line_loop_ || word.subscript.starts_with('i') || word.text.ends_with('i'));
    const bool is_list = announced_ && announced_->is_list && announced_->named == 0;
    if (!is_running && word.subscript.empty() && !is_digit(word.text.back())) base = word.text;
    std::string name = is_running || (is_list && !subscript.empty()) ? base : word.text + word.subscript;
    // A statement may use both r and r_i.
    if (is_running && std::ranges::count(hints_.declarations, name, &Declaration::name) > 0 &&
        !is_declared({Term::Op::name, word.text, word.subscript}))
      name += "i";
    std::erase_if(name, [](char c) { return !is_word_character(c); });
    if (announced_ && announced_->is_list && !is_list) announced_.reset();
    Declaration& value = declare(name, base);
    value.is_doubtful = is_doubtful;
    if (is_running && !line_loop_ && !is_list) value.layout = Declaration::Layout::unknown;
  }

  // Reads a list that is spelled out, such as a_1, a_2, ..., a_n. Returns the index after it, if it is one.
  std::optional<size_t> spelled_list(size_t start) {
    const auto [base, first] = base_and_subscript(words_[start]);
    size_t end = start + 1;
    const auto is_item = [&, &name = base](size_t index) {
      return index < words_.size() && words_[index].kind == Word::Kind::name &&
             base_and_subscript(words_[index]).first == name;
    };
    while (at(end, ",") || is_item(end)) ++end;
    if (first.empty() || !at(end, "...")) return std::nullopt;
    for (++end; at(end, ",");) ++end;
    if (!is_item(end)) return std::nullopt;
    if (is_declared(Term::named(base)) && !(announced_ && announced_->is_list && announced_->named == 0))
      return end + 1;
    const bool is_string =
        announced_ && announced_->kind == Declaration::Kind::string && !announced_->is_list;
    Declaration& list = declare(base, base);
    if (!is_string) list.layout = Declaration::Layout::list;
    if (!list.list_length) list.list_length = count_between(first, base_and_subscript(words_[end]).second);
    return end + 1;
  }

  // Decides whether the name at `index` introduces a value.
  void mention(size_t index) {
    const Word& word = words_[index];
    const bool is_ordinal = at(index + 1, "th") || (at(index + 1, "-") && at(index + 2, "th")) ||
                            at(index - 1, "'") || (!word.is_math && at(index + 1, "'") && word.is("d l"));
    const bool follows_noun =
        index > 0 && (is_value_noun(words_[index - 1]) || words_[index - 1].is(kListNouns));
    const bool is_in_run =
        announced_ && !is_explaining_ &&
        (follows_noun || at(index - 1, ": , and et ---") || (index > 0 && words_[index - 1].is_variable()));
    const bool is_followed_by_word = index + 1 < words_.size() &&
                                     words_[index + 1].kind == Word::Kind::name &&
                                     !words_[index + 1].is_variable() && !at(index + 1, "and et");
    const bool is_article = word.is("a") && !word.is_math && is_followed_by_word && !follows_noun;
    const bool is_compared = compared_.contains(word.text) || compared_.contains(word.text + word.subscript);
    if (is_ordinal || is_article || (word.is("i j") && !(is_in_run && is_compared))) return;
    if (!word.is_variable() && !(is_compared && is_in_run)) return;
    const bool has_room =
        announced_ && announced_->named < evaluate(announced_->count.value_or(Term::number(1))).value_or(1);
    const Term name{Term::Op::name, word.text, word.subscript};
    const bool is_named_again = is_in_run && has_room && announced_->count && is_bounded_here(word);
    if (is_declared(name) && !is_named_again) return;
    if (is_in_run || is_compared)
      declare_name(word, is_explaining_ || (!is_in_run && !is_bounded_here(word)));
  }

  [[nodiscard]] bool is_bounded_here(const Word& word) const {
    return std::ranges::any_of(sentence_->relations, [&](const Relation& relation) {
      const Term& left = relation.left.op == Term::Op::magnitude ? relation.left.operands[0] : relation.left;
      return left.op == Term::Op::name && left.text == word.text;
    });
  }

  // Tells "each of the 3 lines" and "3 lines, each with" from "each case has 3 lines".
  [[nodiscard]] bool speaks_of_each_line(size_t count) const {
    return has_word(words_.subspan(count), "each") || (at(0, "each") && at(1, "of"));
  }

  // Reads whatever starts at `index`, and returns the index after it.
  size_t step(size_t index) {
    const Word& word = words_[index];
    const bool has_named = first_new_ < hints_.declarations.size();
    if (has_named && word.is("--- where denoting representing which describing meaning indicating"))
      is_explaining_ = true;
    if (word.kind == Word::Kind::name) {
      if (const std::optional<size_t> end = spelled_list(index)) return *end;
    }
    size_t after_count = index;
    const std::optional<Term> count = is_explaining_ ? std::nullopt : count_at(after_count);
    if (const std::optional<size_t> noun = count ? noun_after(after_count) : std::nullopt) {
      if (!words_[*noun].is(kLineNouns)) {
        announce(*noun, count);
      } else if (!has_loop_phrase_ && (!count->is_constant() || speaks_of_each_line(index))) {
        line_loop_ = count;
        has_loop_phrase_ = true;
        loop_is_used_ = false;
      }
      return *noun + 1;
    }
    const bool is_description = at(index + 1, "of de") && word.is(kNumberNouns);
    if ((is_value_noun(word) || word.is(kListNouns)) && !is_explaining_ && !is_description &&
        !word.is(kCharacterNouns)) {
      announce(index, std::nullopt);
    } else if (word.kind == Word::Kind::name) {
      mention(index);
    }
    return index + 1;
  }

  void finish_sentence() {
    const bool introduces_values =
        has_word(words_, "line lines ligne lignes contains contain containing follow follows given");
    for (const Term& name : names_in(*sentence_)) {
      const Word word{Word::Kind::name, name.text, name.subscript};
      if (word.is("i j") || !hints_.resolve(name, SIZE_MAX).empty()) continue;
      const bool is_awaited = announced_ && announced_->named == 0;
      if (introduces_values || is_awaited)
        declare_name(word, first_new_ < hints_.declarations.size() && !is_awaited);
    }
    const bool has_unnamed = announced_ && announced_->named == 0 && introduces_values &&
                             (announced_->count || first_new_ == hints_.declarations.size());
    if (has_unnamed && !has_word(words_, "guaranteed")) declare_unnamed();
    const bool counts_cases =
        has_word(words_, "cases testcases tests sets datasets") && hints_.declarations.size() == 1;
    if (counts_cases && first_new_ == 0 && !hints_.declarations[0].name.empty() &&
        has_word(words_, "number nombre amount"))
      cases_ = Term::named(hints_.declarations[0].name);
    if (cases_ && line_loop_ == cases_) {
      for (size_t index = first_new_; index < hints_.declarations.size(); ++index)
        hints_.declarations[index].loops.resize(1);
      line_loop_.reset();
    }
  }

  Hints& hints_;
  // Every name that occurs in a comparison, with and without its subscript.
  std::set<std::string> compared_;
  // The number of test cases, which is a loop around all later values.
  std::optional<Term> cases_;
  // The count of a phrase such as "the next n lines", and whether a value has been declared in that loop.
  std::optional<Term> line_loop_;
  bool loop_is_used_ = false;

  // The remaining members are about the current sentence.
  const Sentence* sentence_ = nullptr;
  WordSpan words_;
  size_t first_new_ = 0;
  std::optional<Announcement> announced_;
  bool has_loop_phrase_ = false;
  // Whether the sentence has gone on to say what its values mean.
  bool is_explaining_ = false;
};

}  // namespace

void read_declarations(std::span<const Sentence> sentences, Hints& hints) {
  ProseReader reader(sentences, hints);
  for (const Sentence& sentence : sentences) {
    if (hints.declarations.size() < kMaxDeclarations) reader.read(sentence);
  }
}

}  // namespace judge::infer
