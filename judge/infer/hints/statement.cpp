// Splits a statement into its sections and sentences, and has each reader look at the parts that concern it.

#include <algorithm>

#include "judge/infer/hints/format_block.h"
#include "judge/infer/hints/formulas.h"
#include "judge/infer/hints/plain_text.h"
#include "judge/infer/hints/sentences.h"

namespace judge::infer {
namespace {

// These limits are far above any real input section, and keep the readers' work small.
constexpr size_t kMaxSectionWords = 5000;
constexpr size_t kMaxSentenceWords = 300;

struct Sections {
  std::vector<Word> story;
  std::vector<Word> input;
  std::vector<Word> constraints;
};

// Returns the number of words of the heading at the start of `words`, or zero if there is no heading.
size_t heading_length(WordSpan words) {
  size_t length = 0;
  while (length < words.size() && words[length].is("# -- ---")) ++length;
  const std::string_view titles =
      "input entree constraints constraint contraintes limits output sortie example examples "
      "exemple sample note notes scoring subtasks interaction";
  if (!words.front().starts_line || length == words.size() || !words[length++].is(titles)) return 0;
  for (; length < words.size() && !words[length].starts_line; ++length) {
    if (words[length].kind != Word::Kind::number &&
        !words[length].is("format specification input output description data : # ---"))
      return 0;
  }
  return length;
}

Sections split_sections(WordSpan words) {
  Sections sections;
  std::vector<Word> ignored;
  std::vector<Word>* current = &sections.story;
  bool has_output = false;
  while (!words.empty()) {
    const size_t length = heading_length(words);
    const WordSpan heading = words.first(length);
    // AtCoder's input section is also recognised by its first sentence, "Input is given from Standard Input".
    const bool starts_input =
        words.size() > 2 && words[0].starts_line && words[0].is("input") && words[2].is("given");
    if (length > 0) current = &ignored;
    // The heading "Input" comes again above each example.
    const bool is_input = has_word(heading, "input entree") && !has_word(heading, "sample example");
    if ((is_input || starts_input) && !(has_output && !sections.input.empty())) current = &sections.input;
    if (has_word(heading, "constraints constraint contraintes limits")) current = &sections.constraints;
    has_output |= has_word(heading, "output sortie") && !sections.input.empty();
    if (length == 0 && current->size() < kMaxSectionWords) current->push_back(words.front());
    words = words.subspan(std::max<size_t>(length, 1));
  }
  if (!sections.input.empty()) return sections;
  // Without a heading, the input section is taken to start at the first line that speaks of the input.
  auto start = std::ranges::find_if(sections.story, [](const Word& word) { return word.is("line input"); });
  if (start == sections.story.end()) start = sections.story.begin();
  while (start != sections.story.begin() && !start->starts_line) --start;
  sections.input.assign(start, sections.story.end());
  sections.story.erase(start, sections.story.end());
  return sections;
}

// Treats the members of a set such as "in {L, R}" as quoted, so that they are not taken for names.
void quote_set_members(std::vector<Word>& words) {
  for (size_t start = 2; start < words.size(); ++start) {
    if (!words[start - 1].is("{") || !words[start - 2].is("in set")) continue;
    size_t last = start;
    while (last + 2 < words.size() && words[last + 1].is(",") && !words[last + 2].is("...")) last += 2;
    if (last + 1 == words.size() || !words[last + 1].is("}")) continue;
    for (; start <= last; start += 2) words[start].kind = Word::Kind::quoted;
  }
}

bool starts_sentence(const Word& word, const Word& previous) {
  const bool is_capitalised = word.kind == Word::Kind::name && word.text.front() <= 'Z';
  if (previous.is("."))
    return word.starts_line || is_capitalised || (word.follows_space && word.is_variable());
  // A line that starts with an ordinary word in lower case continues the sentence of the line before.
  return word.starts_line && (word.kind != Word::Kind::name || is_capitalised || word.is_variable());
}

// Appends the sentences of a section, with their comparisons parsed.
void add_sentences(WordSpan words, std::vector<Sentence>& sentences) {
  for (size_t index = 0; index < words.size();) {
    if (index == 0 || starts_sentence(words[index], words[index - 1]) ||
        sentences.back().words.size() == kMaxSentenceWords)
      sentences.push_back({.position = sentences.size()});
    Sentence& sentence = sentences.back();
    const size_t start = index;
    std::vector<Relation> relations = parse_comparisons(words, index);
    if (relations.empty()) {
      sentence.words.push_back(words[start]);
      index = start + 1;
    }
    // "sum n <= 10^5" limits the total over all test cases.
    const bool is_sum = start > 0 && words[start - 1].is("sum");
    for (Relation& relation : relations) {
      relation.position = sentence.position;
      relation.is_fallback = is_sum;
      sentence.relations.push_back(std::move(relation));
    }
  }
}

}  // namespace

Hints statement_hints(std::string_view statement) {
  std::vector<Word> words = split_words(to_plain_text(statement));
  quote_set_members(words);
  const Sections sections = split_sections(words);
  std::vector<Sentence> sentences;
  add_sentences(sections.input, sentences);
  const size_t input_end = sentences.size();
  add_sentences(sections.constraints, sentences);
  const size_t constraints_end = sentences.size();
  add_sentences(sections.story, sentences);

  Hints hints{.basis = Basis::statement, .declarations = read_format_block(sections.input)};
  if (hints.declarations.empty()) read_declarations(std::span(sentences).first(input_end), hints);
  for (const Sentence& sentence : sentences) {
    const bool is_story = sentence.position >= constraints_end;
    for (Relation relation : sentence.relations) {
      if (relation.is_fallback && !is_story)
        hints.sum_limits.push_back({relation.left, relation.right, relation.position});
      // A comparison in the story is mostly part of the task, so only a constant bound is taken from there.
      relation.is_fallback |= is_story;
      if (!is_story || relation.left.is_constant() || relation.right.is_constant())
        hints.relations.push_back(relation);
    }
    if (!is_story) read_phrases(sentence, hints);
  }
  for (Relation& relation : hints.relations) {
    relation.left = with_restored_powers(std::move(relation.left));
    relation.right = with_restored_powers(std::move(relation.right));
  }
  for (SumLimit& sum : hints.sum_limits) sum.limit = with_restored_powers(std::move(sum.limit));
  return hints;
}

}  // namespace judge::infer
