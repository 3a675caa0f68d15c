#include "judge/infer/hints/format_block.h"

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/infer/hints/formulas.h"

namespace judge::infer {
namespace {

std::vector<WordSpan> lines_of(WordSpan words) {
  std::vector<WordSpan> lines;
  for (size_t start = 0, end = 1; end <= words.size(); ++end) {
    if (end < words.size() && !words[end].starts_line) continue;
    lines.push_back(words.subspan(start, end - start));
    start = end;
  }
  return lines;
}

bool is_dots(const Word& word) { return word.is("... : ."); }

bool is_format_line(WordSpan line) {
  const auto is_name = [](const Word& word) { return word.kind == Word::Kind::name; };
  const auto is_ordinary_word = [&](const Word& word) { return is_name(word) && !word.is_variable(); };
  if (std::ranges::all_of(line, is_dots)) return true;
  if (line.back().is(": .") ||
      has_word(line, "< <= > >= = != * the is are of input output constraints constraint"))
    return false;
  return std::ranges::any_of(line, is_name) && std::ranges::count_if(line, is_ordinary_word) <= 3 &&
         std::ranges::none_of(line, [](const Word& word) { return word.kind == Word::Kind::quoted; });
}

// The subscripts of a matrix's cell, or the one subscript of another value.
struct Indices {
  std::string row;
  std::string column;
};

// Splits a subscript such as "1,W". Without a comma, "1W" is split only if the line's first cell had two
// digits as its subscript, as "11" has.
Indices split_indices(const std::string& subscript, bool is_matrix) {
  const size_t comma = subscript.rfind(',');
  if (comma != std::string::npos) return {subscript.substr(0, comma), subscript.substr(comma + 1)};
  if (!is_matrix || subscript.size() < 2) return {subscript, subscript};
  return {subscript.substr(0, 1), subscript.substr(1)};
}

// A value on a line of the block, and its number among the lines that are like this one.
struct Entry {
  Declaration declaration;
  std::string row;
};

// Makes one list of the entries that are written as a_1 a_2 ... a_N. `last` is the word after the dots.
void fold_list(std::vector<Entry>& entries, const Word& last) {
  const auto [base, subscript] = base_and_subscript(last);
  const auto first =
      std::ranges::find(entries, base, [](const Entry& entry) { return entry.declaration.base; });
  if (first == entries.end()) return;
  const bool is_matrix = first->row.size() == 2 && is_digit(first->row[1]);
  const Indices from = split_indices(first->row, is_matrix);
  Declaration& list = first->declaration;
  list.name = base;
  // Cells that have no spaces between them are the characters of one string.
  const bool is_joined =
      !last.follows_space && (first + 1 == entries.end() || (first + 1)->declaration.is_doubtful);
  list.kind = is_joined ? Declaration::Kind::string : Declaration::Kind::unknown;
  list.layout = is_joined ? Declaration::Layout::single : Declaration::Layout::list;
  list.list_length = count_between(from.column, split_indices(subscript, is_matrix).column);
  first->row = from.row;
  entries.erase(first + 1, entries.end());
}

std::vector<Entry> entries_of(WordSpan line) {
  std::vector<Entry> entries;
  for (size_t index = 0; index < line.size(); ++index) {
    const Word& word = line[index];
    if (word.is("...")) {
      size_t last = index + 1;
      while (last < line.size() && line[last].kind != Word::Kind::name) ++last;
      if (last == line.size()) break;
      const std::string base = base_and_subscript(line[last]).first;
      while (last + 1 < line.size() && base_and_subscript(line[last + 1]).first == base) ++last;
      fold_list(entries, line[last]);
      index = last;
    } else if (word.kind == Word::Kind::name) {
      const auto [base, subscript] = base_and_subscript(word);
      std::string name = word.text + word.subscript;
      std::erase_if(name, [](char c) { return !is_word_character(c); });
      entries.push_back({{.name = name,
                          .base = word.subscript.empty() && !is_digit(word.text.back()) ? word.text : base,
                          .layout = Declaration::Layout::single,
                          .starts_line = entries.empty(),
                          .is_doubtful = index > 0 && !word.follows_space},
                         subscript});
      if (entries.size() > 1 && entries.front().declaration.base == base)
        entries.back().declaration.base = base;
    }
  }
  return entries;
}

// Collects the values of a block line by line.
class BlockReader {
 public:
  void add(WordSpan line) {
    if (std::ranges::all_of(line, is_dots)) {
      after_dots_ = true;
      return;
    }
    std::vector<Entry> entries = entries_of(line);
    if (entries.empty()) return;
    after_dots_ = after_dots_ && close_loop(entries);
    if (!after_dots_) all_.insert(all_.end(), entries.begin(), entries.end());
  }

  std::vector<Declaration> finish() {
    std::vector<Declaration> declarations;
    declarations.reserve(all_.size());
    for (const Entry& entry : all_) declarations.push_back(entry.declaration);
    return declarations;
  }

 private:
  // If the line after the dots repeats earlier lines, this replaces those by one line in a loop, and returns
  // true.
  bool close_loop(const std::vector<Entry>& last_line) {
    const auto base_of = [](const Entry& entry) {
      const Declaration& value = entry.declaration;
      return value.base == value.name && !entry.row.empty() && !value.list_length
                 ? value.name.substr(0, value.name.size() - std::min(value.name.size() - 1, entry.row.size()))
                 : value.base;
    };
    const auto is_repeated = [&](const Entry& earlier) {
      return !earlier.row.empty() && std::ranges::any_of(last_line, [&](const Entry& entry) {
        return base_of(entry) == earlier.declaration.base;
      });
    };
    const auto first = std::ranges::find_if(all_, is_repeated);
    if (first == all_.end()) return false;
    const std::optional<Term> count =
        count_between(split_indices(first->row, false).row, split_indices(last_line.front().row, false).row);
    const auto place = first - all_.begin();
    std::erase_if(all_, is_repeated);
    std::vector<Entry> body = last_line;
    for (Entry& entry : body) {
      Declaration& value = entry.declaration;
      const std::string base = base_of(entry);
      const auto has_base = [&](const Entry& other) { return base_of(other) == base; };
      // Values such as x_{i,1} and x_{i,2} are told apart by their second subscripts.
      const bool has_namesake = std::ranges::count_if(last_line, has_base) > 1;
      value.name = has_namesake ? base + split_indices(entry.row, true).column : base;
      value.base = base;
      value.loops = {count.value_or(Term{Term::Op::ellipsis})};
    }
    all_.insert(all_.begin() + place, body.begin(), body.end());
    return true;
  }

  std::vector<Entry> all_;
  bool after_dots_ = false;
};

}  // namespace

std::pair<std::string, std::string> base_and_subscript(const Word& word) {
  if (!word.subscript.empty()) return {word.text, word.subscript};
  const size_t digits = word.text.find_first_of("0123456789");
  const size_t split =
      digits == std::string::npos && word.text.size() == 2 ? 1 : std::min(digits, word.text.size());
  return {word.text.substr(0, split), word.text.substr(split)};
}

std::vector<Declaration> read_format_block(WordSpan words) {
  constexpr size_t kMaxLines = 100;
  constexpr size_t kMaxLineWords = 100;
  const std::vector<WordSpan> lines = lines_of(words);
  std::vector<Declaration> values;
  for (size_t start = 0; start < lines.size() && values.size() < kMaxLines; ++start) {
    const bool is_announced = start == 0 || has_word(lines[start - 1], "format formatted form follows");
    if (!is_announced || !is_format_line(lines[start])) continue;
    BlockReader reader;
    for (size_t end = start; end < std::min(lines.size(), start + kMaxLines); ++end) {
      if (lines[end].size() > kMaxLineWords || !is_format_line(lines[end])) break;
      reader.add(lines[end]);
    }
    // A block that ends with case_1 ... case_T is followed by another, which has the values of one case.
    const std::vector<Term> cases = values.empty() ? std::vector<Term>() : values.back().loops;
    if (!values.empty()) values.pop_back();
    for (Declaration& value : reader.finish()) {
      value.loops.insert(value.loops.begin(), cases.begin(), cases.end());
      values.push_back(std::move(value));
    }
    if (values.empty() || !has_item({"case", "test", "testcase"}, lower_case(values.back().base))) break;
  }
  return values;
}

}  // namespace judge::infer
