// Finds the structure of an input from its samples.
//
// A structure is a small program that reads the input, and the search builds that program one step at a time.
// It runs the steps so far on every sample, looks at the line where each one stops, and proposes the steps
// that could read those lines: single values, a list whose length is some earlier number, or the start or end
// of a loop. Closing a loop runs its other iterations, and that is where most wrong guesses die.
//
// Many structures read a few small samples, so each step has a cost, and the cheapest structure wins. Common
// steps are cheap: a list of n values costs less than one of 2 * n, and far less than one of exactly 7.
// Disagreeing with what a source declares costs too (see alignment.h). Costs never fall as a structure grows,
// so the first complete structure that leaves the priority queue is the cheapest.
//
// To recognise a new kind of length, add it to candidate_counts(). To recognise a new kind of line, propose
// it in expand(), and read it in structure.cpp.

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numeric>
#include <queue>

#include "judge/infer/alignment.h"

namespace judge::infer {
namespace {

constexpr size_t kMaxExpansions = 4000;
constexpr size_t kMaxWordsRead = 6'000'000;
constexpr size_t kMaxFields = 60;
constexpr size_t kMaxNestedLoops = 3;
constexpr size_t kMaxLineWidth = 12;
constexpr size_t kMaxValuesBeforeList = 3;
constexpr size_t kMaxKeywords = 12;
constexpr int64_t kMaxFixedLines = 5;

constexpr double kLineCost = 0.5;
constexpr double kFieldCost = 0.5;
constexpr double kLoopCost = 0.6;
constexpr double kDeclaredCountCost = -0.2;
constexpr double kConstantCountCost = 3;
constexpr double kKeywordsCost = 3;
constexpr double kStatedKeywordsCost = 1;
constexpr double kUntilCost = 2;
constexpr double kTextCost = 5;
constexpr double kToEndCost = 6;
// The cost of a field that has both numbers and other words.
constexpr double kMixedFieldCost = 3;

// The first words of a long list show well enough what it holds.
Words glimpse(Words words) { return words.first(std::min<size_t>(words.size(), 100)); }

// A step that the search proposes.
struct Move {
  enum class Kind { line, keywords, open, close, finish };

  Kind kind = Kind::finish;
  // The fields of a line, and what the samples show of them.
  std::vector<Field> fields;
  std::vector<Appearance> appearances;
  Count count;
};

// A structure that reads the start of every sample.
struct Prefix {
  Structure structure;
  // These two have an entry for each field, except that a line with keywords has just one.
  std::vector<Appearance> appearances;
  std::vector<size_t> appearance_fields;
  // The cost of the steps, without that of the alignments.
  double cost = 0;
  double mixed_cost = 0;
  // The last row of each source's alignment.
  std::vector<Aligner::Row> rows;
};

struct Candidate {
  std::shared_ptr<const Prefix> prefix;
  Move move;
  double step_cost = 0;
};

// Where a sample stands after a prefix.
struct Position {
  const Sample* sample;
  Walk walk;

  [[nodiscard]] Words line() const { return sample->line(walk.line); }
  [[nodiscard]] size_t lines_left() const { return sample->size() - std::min(walk.line, sample->size()); }
};

struct CostedTerm {
  Term term;
  double cost = 0;
};

// Returns the lengths that can be made of these fields, with the cost of each.
std::vector<CostedTerm> candidate_counts(const Structure& structure, const std::vector<size_t>& fields) {
  using enum Term::Op;
  std::vector<CostedTerm> counts;
  const Term two = Term::number(2);
  const Term position{index, ""};
  for (const size_t field : fields) {
    const Term n = Term::of_field(field);
    // If two numbers are equal in every sample, the first list gets the first of them, and the next the
    // second.
    const double base = 0.3 + 0.001 * static_cast<double>(field) + (structure.is_size(field) ? 0.1 : 0);
    const Term power_of_two = Term::binary(power, two, n);
    const Term pairs = Term::binary(divide, Term::binary(multiply, n, n.plus(-1)), two);
    counts.insert(counts.end(), {{n, base},
                                 {n.plus(-1), base + 0.8},
                                 {n.plus(1), base + 1.6},
                                 {Term::binary(multiply, two, n), base + 1.8},
                                 {n.plus(-2), base + 3},
                                 {Term::binary(multiply, two, n).plus(-1), base + 3},
                                 {Term::binary(multiply, Term::number(3), n), base + 3},
                                 {power_of_two, base + 2.6},
                                 {power_of_two.plus(-1), base + 3},
                                 {pairs, base + 3.2}});
    if (!structure.open_loops.empty())
      counts.insert(counts.end(), {{Term::binary(subtract, n, position), base + 2.5},
                                   {Term::binary(subtract, n, position).plus(1), base + 3}});
    for (const size_t other : fields) {
      if (other < field) counts.push_back({Term::binary(add, Term::of_field(other), n), base + 3.2});
      if (other <= field) counts.push_back({Term::binary(multiply, Term::of_field(other), n), base + 3});
    }
  }
  if (!structure.open_loops.empty()) counts.push_back({position, 2.2});
  return counts;
}

class StructureSearch {
 public:
  StructureSearch(const std::vector<Sample>& samples, const std::vector<Hints>& sources) : samples_(samples) {
    for (const Hints& hints : sources) {
      if (!hints.declarations.empty()) aligners_.emplace_back(hints);
      for (const auto& [keyword, values] : hints.line_forms) stated_forms_.emplace(keyword, values.size());
    }
  }

  std::optional<Structure> run() {
    Prefix start;
    for (const Aligner& aligner : aligners_) start.rows.push_back(aligner.first_row());
    expand(std::move(start));
    for (size_t done = 0; !queue_.empty() && done < kMaxExpansions && words_read_ < kMaxWordsRead; ++done) {
      const Candidate next = std::move(candidates_[queue_.top().second]);
      queue_.pop();
      if (next.move.kind == Move::Kind::finish) return next.prefix->structure;
      expand(with_move(next));
    }
    // The work has run out, so the cheapest complete structure that was seen has to do.
    for (; !queue_.empty(); queue_.pop()) {
      const Candidate& next = candidates_[queue_.top().second];
      if (next.move.kind == Move::Kind::finish) return next.prefix->structure;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::vector<Aligner::Row> rows_after(const Prefix& prefix, const Move& move) const {
    std::vector<Aligner::Row> rows = prefix.rows;
    for (size_t source = 0; source < rows.size(); ++source) {
      for (const Appearance& field : move.appearances)
        rows[source] = aligners_[source].next_row(rows[source], field);
    }
    return rows;
  }

  [[nodiscard]] Prefix with_move(const Candidate& candidate) const {
    const Move& move = candidate.move;
    Prefix next = *candidate.prefix;
    next.cost += candidate.step_cost;
    next.rows = rows_after(next, move);
    for (const Appearance& appearance : move.appearances) {
      const auto place = static_cast<size_t>(&appearance - move.appearances.data());
      next.appearance_fields.push_back(next.structure.fields.size() + place);
      next.appearances.push_back(appearance);
    }
    if (move.kind == Move::Kind::line) next.structure.add_line(move.fields);
    if (move.kind == Move::Kind::open || move.kind == Move::Kind::keywords) next.structure.open(move.count);
    // The line starts with a keyword that no word can be. read() adds the real forms as it meets them.
    if (move.kind == Move::Kind::keywords) next.structure.add_line({}, " ");
    if (move.kind == Move::Kind::close || move.kind == Move::Kind::keywords) next.structure.close();
    return next;
  }

  void propose(Move move, double step_cost) {
    double total = prefix_->cost + prefix_->mixed_cost + step_cost;
    for (const Aligner::Row& row : rows_after(*prefix_, move))
      total += move.kind == Move::Kind::finish ? row.back() : std::ranges::min(row);
    queue_.emplace(total, candidates_.size());
    candidates_.push_back({prefix_, std::move(move), step_cost});
  }

  // If a sample stopped at a line with an unknown keyword, adds a form for that line and returns true.
  static bool learn_keyword(Structure& structure, const Position& stop) {
    constexpr size_t kMaxKeywordLength = 20;
    Step& step = structure.steps[stop.walk.step];
    const Words line = stop.line();
    if (!step.has_keywords() || line.empty() || line.size() > kMaxLineWidth ||
        step.forms.size() > kMaxKeywords)
      return false;
    const bool is_large_number = std::abs(number_of(line[0]).value_or(0)) >= 10;
    if (is_large_number || line[0].size() > kMaxKeywordLength ||
        std::ranges::count(step.forms, line[0], &LineForm::keyword) > 0)
      return false;
    if (step.forms[0].keyword == " ") step.forms.clear();
    structure.add_form(stop.walk.step, std::string(line[0]), line.size() - 1);
    return true;
  }

  // Runs the prefix on every sample, and sets `positions_`. Returns false if it does not fit one.
  bool read(Prefix& prefix) {
    constexpr unsigned kNumber = 1;
    constexpr unsigned kOtherWord = 2;
    std::map<size_t, unsigned> kinds;
    const Visitor note_kinds = [&](size_t field, Words words) {
      words_read_ += glimpse(words).size() + 1;
      unsigned& seen = kinds[field];
      for (const std::string_view word : glimpse(words))
        seen |= word.find_first_not_of("-.0123456789") == std::string_view::npos ? kNumber : kOtherWord;
    };
    positions_.clear();
    for (const Sample& sample : samples_) {
      Position position{&sample, walk(prefix.structure, sample, note_kinds)};
      while (position.walk.end == Walk::End::mismatch) {
        if (!learn_keyword(prefix.structure, position)) return false;
        position.walk = walk(prefix.structure, sample, note_kinds);
      }
      if (position.walk.end == Walk::End::out_of_steps) positions_.push_back(std::move(position));
    }
    const auto is_mixed = [&](const auto& entry) { return entry.second == (kNumber | kOtherWord); };
    prefix.mixed_cost = kMixedFieldCost * static_cast<double>(std::ranges::count_if(kinds, is_mixed));
    return !positions_.empty();
  }

  // Returns the last few single numbers that are in scope at the end of the prefix.
  [[nodiscard]] std::vector<size_t> numbers_in_scope() const {
    constexpr size_t kMaxNumbers = 8;
    const Structure& structure = prefix_->structure;
    std::vector<size_t> fields;
    for (size_t field = structure.fields.size(); field-- > 0 && fields.size() < kMaxNumbers;) {
      const auto has_value = [&](const Position& at) {
        return at.walk.value_of(Term::of_field(field)).value_or(-1) >= 0;
      };
      if (std::ranges::includes(structure.open_loops, structure.loops_of(field)) &&
          std::ranges::all_of(positions_, has_value))
        fields.push_back(field);
    }
    return fields;
  }

  // Returns the lengths that the sources declare for their next few values.
  [[nodiscard]] std::vector<CostedTerm> declared_counts(const std::vector<size_t>& in_scope) const {
    constexpr size_t kLookAhead = 3;
    std::vector<CostedTerm> counts;
    const auto is_out_of_scope = [&](const Term& part) {
      return part.op == Term::Op::field && std::ranges::count(in_scope, part.field) == 0;
    };
    for (const Aligner& aligner : aligners_) {
      const Aligner::Alignment alignment = aligner.align(prefix_->appearances, Aligner::Extent::prefix);
      std::vector<std::optional<size_t>> declarations(prefix_->structure.fields.size());
      for (size_t index = 0; index < alignment.declarations.size(); ++index) {
        if (alignment.declarations[index])
          declarations[prefix_->appearance_fields[index]] = alignment.declarations[index];
      }
      const std::vector<Declaration>& all = aligner.hints().declarations;
      for (size_t next = alignment.next; next < std::min(all.size(), alignment.next + kLookAhead); ++next) {
        std::vector<Term> terms = all[next].loops;
        if (const std::optional<Term>& length = all[next].list_length) terms.push_back(*length);
        for (const Term& term : terms) {
          const double cost = kDeclaredCountCost + 0.1 * static_cast<double>(next - alignment.next);
          for (const Term& count : with_fields(term, all[next].position, aligner.hints(), declarations)) {
            if (!count.any(is_out_of_scope)) counts.push_back({count, cost});
          }
        }
      }
    }
    return counts;
  }

  // Returns the cheapest counts whose values `fits` accepts in every sample. Counts that have the same values
  // here rarely differ later, so only a few of them are kept.
  static std::vector<CostedTerm> fitting(std::vector<CostedTerm> counts,
                                         const std::vector<Position>& positions,
                                         const std::function<bool(const Position&, Number)>& fits) {
    constexpr size_t kMaxWithSameValues = 3;
    std::ranges::stable_sort(counts, {}, &CostedTerm::cost);
    std::map<std::vector<Number>, std::vector<Term>> by_values;
    std::vector<CostedTerm> kept;
    for (CostedTerm& count : counts) {
      std::vector<Number> values;
      const auto note_value = [&](const Position& at) {
        return fits(at, values.emplace_back(at.walk.value_of(count.term).value_or(-1)));
      };
      if (!std::ranges::all_of(positions, note_value)) continue;
      std::vector<Term>& alike = by_values[values];
      if (alike.size() == kMaxWithSameValues || std::ranges::count(alike, count.term) > 0) continue;
      alike.push_back(count.term);
      // The samples give no sign of a list or loop that never has more than one item.
      if (std::ranges::max(values) <= 1 && count.cost > 0) count.cost += 1.5;
      kept.push_back(std::move(count));
    }
    return kept;
  }

  // Proposes a line of `singles` single values, and then `last` if that is given.
  void propose_line(size_t singles, const std::optional<Field>& last, double extra_cost) {
    Move move{.kind = Move::Kind::line, .fields = std::vector<Field>(singles)};
    if (last) move.fields.push_back(*last);
    for (size_t place = 0; place < move.fields.size(); ++place) {
      Appearance& field = move.appearances.emplace_back(Appearance{.starts_line = place == 0});
      field.is_list = move.fields[place].list.has_value();
      field.dimensions = prefix_->structure.open_loops.size() + (field.is_list ? 1 : 0);
      for (const Position& at : positions_) {
        const Words words = glimpse(at.line().subspan(place, place < singles ? 1 : std::dynamic_extent));
        words_read_ += words.size();
        include_words(field, words, &at == positions_.data());
      }
    }
    const double cost = kLineCost + kFieldCost * static_cast<double>(move.fields.size()) + extra_cost;
    propose(std::move(move), cost);
  }

  // Proposes the lines that have `singles` single values and then a list. Its length may be one of those
  // values.
  void propose_lists(size_t singles, std::vector<CostedTerm> counts) {
    const size_t first = prefix_->structure.fields.size();
    std::vector<Position> positions = positions_;
    for (Position& at : positions) {
      for (const std::string_view word : at.line().first(singles)) at.walk.values.push_back(number_of(word));
    }
    for (size_t place = 0; place < singles; ++place) counts.push_back({Term::of_field(first + place), 0.3});
    if (singles > 0)
      counts.push_back(
          {Term::binary(Term::Op::multiply, Term::number(2), Term::of_field(first + singles - 1)), 2});
    if (const size_t length = positions[0].line().size(); singles == 0 && length > 2)
      counts.push_back({Term::number(static_cast<int64_t>(length)), kConstantCountCost});
    const auto fills_line = [&](const Position& at, Number count) {
      return count == static_cast<Number>(at.line().size() - singles);
    };
    const double place_cost = singles > 0 ? 0.6 : 0;
    for (const CostedTerm& count : fitting(std::move(counts), positions, fills_line))
      propose_line(singles, Field{.list = Count{.term = count.term}}, count.cost + place_cost);
    if (singles <= 1) propose_line(singles, Field{.list = Count{Count::Kind::to_end}}, kToEndCost);
  }

  void propose_lines(const std::vector<CostedTerm>& counts) {
    const auto width_of = [](const Position& at) { return at.line().size(); };
    const auto [narrowest, widest] = std::ranges::minmax_element(positions_, {}, width_of);
    const size_t width = width_of(*narrowest);
    if (width == width_of(*widest) && width <= kMaxLineWidth) propose_line(width, std::nullopt, 0);
    for (size_t singles = 0; singles <= std::min(width, kMaxValuesBeforeList); ++singles)
      propose_lists(singles, counts);
    const auto has_text = [](const Position& at) {
      return !std::ranges::all_of(glimpse(at.line()), [](auto word) { return number_of(word).has_value(); });
    };
    if (std::ranges::any_of(positions_, has_text)) propose_line(0, Field{.is_text = true}, kTextCost);
  }

  void propose_loops(std::vector<CostedTerm> counts) {
    const Structure& structure = prefix_->structure;
    const bool follows_open = !structure.steps.empty() && structure.steps.back().kind == Step::Kind::open;
    const auto propose_loop = [&](const Count& count, double cost) {
      cost += kLoopCost + (follows_open ? 1.5 : 0);
      propose({.kind = Move::Kind::open, .count = count}, cost);
      if (count.term.op == Term::Op::field || count.kind != Count::Kind::term)
        propose({Move::Kind::keywords, {}, {{.has_keywords = true}}, count},
                cost + (stated_forms_.size() > 1 ? kStatedKeywordsCost : kKeywordsCost));
    };
    const Position& first = positions_[0];
    if (first.lines_left() > 2 && structure.open_loops.empty())
      counts.push_back({Term::number(static_cast<int64_t>(first.lines_left())), kConstantCountCost});
    for (int64_t lines = 2; lines <= kMaxFixedLines; ++lines)
      counts.push_back({Term::number(lines), kConstantCountCost + 0.5});
    const auto has_room = [](const Position& at, Number count) {
      return count >= 0 && count <= static_cast<Number>(at.lines_left());
    };
    for (const CostedTerm& count : fitting(std::move(counts), positions_, has_room))
      propose_loop({.term = count.term}, count.cost);
    if (!structure.open_loops.empty()) return;
    propose_loop({Count::Kind::to_end}, kToEndCost);
    const auto last_line = [](const Position& at) { return text_of(at.sample->line(at.sample->size() - 1)); };
    const std::string last(last_line(first));
    const bool is_end_mark =
        last.find_first_not_of("0 #.*") == std::string::npos || last.starts_with("-1") || last == "END";
    if (is_end_mark &&
        std::ranges::all_of(positions_, [&](const Position& at) { return last_line(at) == last; }))
      propose_loop({Count::Kind::until, {}, last}, kUntilCost);
  }

  void expand(Prefix prefix) {
    if (prefix.structure.fields.size() > kMaxFields || !read(prefix)) return;
    // If all forms have the same number of values, an ordinary line reads them too. They are kept apart only
    // if a source gives each its own values.
    const auto is_stated = [&](const LineForm& form) {
      return stated_forms_.contains({form.keyword, form.fields.size()});
    };
    const auto is_needless = [&](const Step& step) {
      const auto is_like_first = [&](const LineForm& form) {
        return form.fields.size() == step.forms[0].fields.size();
      };
      return step.has_keywords() && std::ranges::all_of(step.forms, is_like_first) &&
             !std::ranges::all_of(step.forms, is_stated);
    };
    if (prefix.structure.open_loops.empty() && std::ranges::any_of(prefix.structure.steps, is_needless))
      return;
    prefix_ = std::make_shared<const Prefix>(std::move(prefix));
    const Structure& structure = prefix_->structure;
    if (!structure.open_loops.empty() && structure.steps.back().kind != Step::Kind::open)
      propose({Move::Kind::close}, 0);
    if (std::ranges::all_of(positions_, [](const Position& at) { return at.lines_left() == 0; })) {
      if (structure.open_loops.empty() && !structure.fields.empty()) propose({Move::Kind::finish}, 0);
      return;
    }
    const std::vector<size_t> numbers = numbers_in_scope();
    std::vector<CostedTerm> counts = declared_counts(numbers);
    std::ranges::move(candidate_counts(structure, numbers), std::back_inserter(counts));
    words_read_ += 10 * counts.size();
    propose_lines(counts);
    if (structure.open_loops.size() < kMaxNestedLoops) propose_loops(std::move(counts));
  }

  const std::vector<Sample>& samples_;
  std::vector<Aligner> aligners_;
  // The keyword and the number of values of each form of a line that a source states.
  std::set<std::pair<std::string, size_t>> stated_forms_;
  std::vector<Candidate> candidates_;
  // The total cost and the index of each candidate that has not been expanded.
  std::priority_queue<std::pair<double, size_t>, std::vector<std::pair<double, size_t>>, std::greater<>>
      queue_;
  size_t words_read_ = 0;
  // The prefix that is being expanded, and where it leaves the samples that get to its end.
  std::shared_ptr<const Prefix> prefix_;
  std::vector<Position> positions_;
};

}  // namespace

std::optional<Structure> search_structure(const std::vector<Sample>& samples,
                                          const std::vector<Hints>& sources) {
  return StructureSearch(samples, sources).run();
}

}  // namespace judge::infer
