#include "judge/infer/structure.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "judge/core/support/text.h"
#include "judge/core/support/units.h"

namespace judge::infer {
namespace {

class Walker {
 public:
  Walker(const Structure& structure, const Sample& sample, const Visitor& visit)
      : structure_(structure), sample_(sample), visit_(visit) {
    walk_.values.resize(structure.fields.size());
  }

  Walk run() && {
    if (read_steps(0, structure_.steps.size())) walk_.end = Walk::End::out_of_steps;
    return std::move(walk_);
  }

 private:
  // This and the other functions that read return false when the walk cannot go on.
  bool read_steps(size_t first, size_t end) {
    for (size_t index = first; index < end; ++index) {
      const Step& step = structure_.steps[index];
      walk_.step = index;
      if (!(step.kind == Step::Kind::line ? read_line(step) : read_loop(index))) return false;
      if (step.kind == Step::Kind::open) index = step.end;
    }
    return true;
  }

  bool read_line(const Step& step) {
    Words words = sample_.line(walk_.line);
    const LineForm* form = step.forms.data();
    if (step.has_keywords()) {
      if (words.empty()) return false;
      const auto found = std::ranges::find(step.forms, words.front(), &LineForm::keyword);
      if (found == step.forms.end()) return false;
      form = &*found;
      words = words.subspan(1);
    }
    for (const size_t index : form->fields) {
      const Field& field = structure_.fields[index];
      Number count = field.list || field.is_text ? static_cast<Number>(words.size()) : 1;
      if (field.list && field.list->kind == Count::Kind::term)
        count = walk_.value_of(field.list->term).value_or(-1);
      if (count < 0 || count > static_cast<Number>(words.size())) return false;
      const Words taken = words.first(static_cast<size_t>(count));
      if (!field.list && !field.is_text) walk_.values[index] = number_of(taken.front());
      visit_(index, taken);
      words = words.subspan(taken.size());
    }
    if (!words.empty()) return false;
    ++walk_.line;
    return true;
  }

  [[nodiscard]] bool has_more(const Count& count, Number total) const {
    if (count.kind == Count::Kind::term) return static_cast<Number>(walk_.iterations.back()) <= total;
    if (walk_.line >= sample_.size()) return false;
    return count.kind == Count::Kind::to_end || text_of(sample_.line(walk_.line)) != count.last_line;
  }

  bool read_loop(size_t index) {
    const Step& loop = structure_.steps[index];
    const Number total =
        loop.count.kind == Count::Kind::term ? walk_.value_of(loop.count.term).value_or(-1) : 0;
    const size_t lines_left = sample_.size() - std::min(walk_.line, sample_.size());
    if (total < 0 || total > static_cast<Number>(lines_left)) return false;
    const bool is_open = loop.end == 0;
    for (walk_.iterations.push_back(1); has_more(loop.count, total); ++walk_.iterations.back()) {
      const size_t first_line = walk_.line;
      if (!read_steps(index + 1, is_open ? structure_.steps.size() : loop.end)) return false;
      if (is_open) walk_.end = Walk::End::out_of_steps;
      // A body that reads no line would repeat without end.
      if (is_open || walk_.line == first_line) return false;
    }
    walk_.iterations.pop_back();
    if (is_open) walk_.end = Walk::End::skipped;
    if (loop.count.kind == Count::Kind::until && walk_.line++ >= sample_.size()) return false;
    return !is_open;
  }

  const Structure& structure_;
  const Sample& sample_;
  const Visitor& visit_;
  Walk walk_;
};

}  // namespace

void Structure::add_line(const std::vector<Field>& line, std::string keyword) {
  LineForm form{std::move(keyword)};
  for (const Field& field : line) {
    form.fields.push_back(fields.size());
    fields.emplace_back(field).step = steps.size();
  }
  steps.push_back({.forms = {std::move(form)}, .loops = open_loops});
}

void Structure::add_form(size_t step, std::string keyword, size_t values) {
  LineForm& form = steps[step].forms.emplace_back(LineForm{std::move(keyword)});
  for (; values > 0; --values) {
    form.fields.push_back(fields.size());
    fields.push_back({.step = step});
  }
}

void Structure::open(Count count) {
  steps.push_back({.kind = Step::Kind::open, .count = std::move(count), .loops = open_loops});
  open_loops.push_back(steps.size() - 1);
}

void Structure::close() {
  steps[open_loops.back()].end = steps.size();
  open_loops.pop_back();
  steps.push_back({.kind = Step::Kind::close, .loops = open_loops});
}

bool Structure::is_visible(size_t field, size_t user) const {
  const Step& step = steps[fields[field].step];
  if (fields[field].step == fields[user].step) {
    return field < user && std::ranges::any_of(step.forms, [&](const LineForm& form) {
             return std::ranges::count(form.fields, field) + std::ranges::count(form.fields, user) == 2;
           });
  }
  return fields[field].step < fields[user].step && !step.has_keywords() &&
         std::ranges::includes(loops_of(user), step.loops);
}

bool Structure::is_size(size_t field) const {
  const auto uses_field = [&](const Count& count) {
    return count.term.any(
        [&](const Term& part) { return part.op == Term::Op::field && part.field == field; });
  };
  return std::ranges::any_of(steps, uses_field, &Step::count) ||
         std::ranges::any_of(fields,
                             [&](const Field& other) { return other.list && uses_field(*other.list); });
}

Sample::Sample(std::string_view text) {
  size_t nonempty_lines = 0;
  for (const std::string_view line : split_lines(text)) {
    for (const auto* next = std::ranges::find_if_not(line, is_space); next != line.end();) {
      const auto* end = std::find_if(next, line.end(), is_space);
      words_.emplace_back(next, end);
      nonempty_lines = line_ends_.size() + 1;
      next = std::find_if_not(end, line.end(), is_space);
    }
    line_ends_.push_back(words_.size());
  }
  line_ends_.resize(nonempty_lines);
}

Words Sample::line(size_t index) const {
  if (index >= size()) return {};
  const size_t start = index == 0 ? 0 : line_ends_[index - 1];
  return Words(words_).subspan(start, line_ends_[index] - start);
}

std::string_view text_of(Words words) {
  return words.empty() ? std::string_view() : std::string_view(words.front().begin(), words.back().end());
}

std::optional<Number> number_of(std::string_view word) {
  // A long double holds numbers of up to 4,932 digits. A longer one is treated as text.
  constexpr size_t kMaxDigits = 4000;
  const std::string_view digits = word.substr(word.starts_with('-') ? 1 : 0);
  if (digits.empty() || !is_digit(digits[0]) || !is_digit(digits.back()) || word == "-0") return std::nullopt;
  if (digits.size() > kMaxDigits || (digits.size() > 1 && digits[0] == '0' && digits[1] != '.'))
    return std::nullopt;
  int64_t integer = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), integer);
  if (end == word.end() && error == std::errc()) return static_cast<Number>(integer);
  if (digits.find_first_not_of("0123456789.") != std::string_view::npos) return std::nullopt;
  return parse_wide_decimal(word);
}

std::optional<Number> Walk::value_of(const Term& term) const {
  return evaluate(term, [&](const Term& leaf) -> std::optional<Number> {
    if (leaf.op == Term::Op::index && !iterations.empty()) return static_cast<Number>(iterations.back());
    if (leaf.op != Term::Op::field || leaf.field >= values.size()) return std::nullopt;
    const std::optional<Number>& value = values[leaf.field];
    return value && *value == std::floor(*value) ? value : std::nullopt;
  });
}

Walk walk(const Structure& structure, const Sample& sample, const Visitor& visit) {
  return Walker(structure, sample, visit).run();
}

}  // namespace judge::infer
