#include "judge/core/input/read.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <unordered_set>

#include "judge/core/input/type_reader.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::input {
namespace {

// Walks the blocks of a description while reading an input, and checks the conditions that span several
// values. TypeReader reads the individual fields.
class Reader {
 public:
  Reader(const Description& description, std::string_view text, Spacing spacing, const Narrowing& narrowing)
      : description_(description),
        spacing_(spacing),
        cursor_(text, spacing),
        environment_(description.names.size()),
        types_(cursor_, environment_, narrowing),
        last_line_(cursor_.here()) {}

  // Reads the input. If `rest` is null, nothing may follow the input. Otherwise `rest` must be the whole
  // text, and is left as the part that follows the input.
  Value run(std::string_view* rest) {
    try {
      Value value = block(description_.items);
      if (rest == nullptr) {
        cursor_.end_input();
      } else {
        rest->remove_prefix(static_cast<size_t>(cursor_.here().data() - rest->data()));
      }
      return value;
    } catch (const InvalidInput& failure) {
      // After backtracking, the error that got furthest into the input is the likeliest to be the real
      // mistake.
      const std::optional<InvalidInput>& abandoned = types_.abandoned();
      if (abandoned && std::tie(abandoned->line, abandoned->column) >= std::tie(failure.line, failure.column))
        throw InvalidInput(*abandoned);
      throw;
    } catch (const EvaluationError& error) {
      cursor_.fail_at(cursor_.here(), "with these values, " + error.cause);
    }
  }

 private:
  Value block(const Block& items) {
    std::vector<Value> record;
    record.reserve(items.size());
    bool starts_line = true;
    for (const Item& item : items) {
      if (const auto* field = item.as<Field>()) {
        if (starts_line) last_line_ = cursor_.here();
        environment_[field->slot] = types_.field(*field);
        record.push_back(environment_[field->slot]);
        starts_line = field->ends_line;
        if (field->ends_line && !field->type->spans_lines()) cursor_.end_line();
      } else if (const auto* repeated = item.as<Repeat>()) {
        record.push_back(repeat(*repeated));
      } else if (const auto* branches = item.as<OneOf>()) {
        record.push_back(one_of(*branches));
      } else if (const auto* let = item.as<Let>()) {
        environment_[let->slot] = evaluate(let->value, environment_);
        record.emplace_back();
      } else {
        const Expression& condition = item.as<Require>()->condition;
        if (evaluate_int128(condition, environment_) == 0)
          cursor_.fail_at(last_line_, "this breaks 'require: " + condition.source + "'");
        record.emplace_back();
      }
    }
    return Value(std::move(record));
  }

  // Reads all the iterations of a repeat, and checks its `distinct`, `sum`, `where` and `layout`.
  Value repeat(const Repeat& repeat) {
    std::vector<Value> iterations;
    std::unordered_set<Value, ValueHash> keys;
    std::vector<Int128> totals(repeat.sum_limits.size());
    ItemHistory history(repeat.condition, environment_);
    std::vector<Figure> figures;
    std::vector<std::string_view> places;
    const std::string_view start = cursor_.here();
    // The `let` variables as they were after the last complete iteration. They are restored at the end,
    // because an iteration that was tried and abandoned may have changed them.
    std::vector<Value> variables;
    const auto save_variables = [&] {
      variables.clear();
      for (const Slot slot : description_.variables) variables.push_back(environment_[slot]);
    };
    save_variables();
    const auto read_iteration = [&](int64_t position) {
      const std::string_view place = cursor_.here();
      if (repeat.index) environment_[*repeat.index] = Value(position);
      Value iteration = block(repeat.body);
      if (!repeat.distinct.empty()) check_distinct(repeat, keys, place);
      for (size_t i = 0; i < totals.size(); ++i) {
        const auto& [term, limit] = repeat.sum_limits[i];
        totals[i] += evaluate_number(term, environment_);
        if (totals[i] > evaluate_number(limit, environment_)) {
          cursor_.fail_at(
              place, fmt::format("the sum of {} exceeds its maximum {} here", term.source, limit.source));
        }
      }
      if (const Clause* clause = history.first_violated())
        cursor_.fail_at(place, "this breaks 'where: " + clause->condition.source + "'");
      history.advance();
      if (repeat.layout) {
        figures.push_back(figure_of(*repeat.layout, environment_));
        places.push_back(place);
      }
      save_variables();
      iterations.push_back(std::move(iteration));
    };
    if (repeat.count) {
      types_.repeatedly(types_.size(*repeat.count), read_iteration);
    } else {
      while (!accept_end(repeat)) {
        types_.count_values(1);
        read_iteration(std::ssize(iterations) + 1);
      }
    }
    for (size_t i = 0; i < variables.size(); ++i) environment_[description_.variables[i]] = variables[i];
    if (repeat.layout) {
      if (const std::optional<LayoutViolation> violation = find_violation(*repeat.layout, figures))
        cursor_.fail_at(
            places.empty() ? start : places[violation->iteration],
            fmt::format("{}, which breaks 'layout: {}'", violation->cause, repeat.layout->source));
    }
    return Value(std::move(iterations));
  }

  // Returns whether a `repeat: eof` ends here, and consumes its `until` line if it has one.
  bool accept_end(const Repeat& repeat) {
    if (!repeat.until) return cursor_.at_end_of_input();
    const std::string_view line = cursor_.peek_line();
    if ((spacing_ == Spacing::relaxed ? trim(line) : line) == *repeat.until) {
      cursor_.rest_of_line();
      cursor_.end_line();
      return true;
    }
    if (cursor_.at_end_of_input())
      cursor_.fail_at(line, "the input ends before the line " + quote(*repeat.until));
    return false;
  }

  void check_distinct(const Repeat& repeat, std::unordered_set<Value, ValueHash>& keys,
                      std::string_view place) {
    std::vector<Value> key;
    key.reserve(repeat.distinct.size());
    for (const Slot slot : repeat.distinct) key.push_back(environment_[slot]);
    if (keys.emplace(std::move(key)).second) return;
    std::vector<std::string> names;
    names.reserve(repeat.distinct.size());
    for (const Slot slot : repeat.distinct) names.push_back(description_.names[slot].text);
    cursor_.fail_at(place,
                    fmt::format("this repeats an earlier ({}), which must be distinct", join(names, ", ")));
  }

  Value one_of(const OneOf& one_of) {
    // A copy of the cursor peeks at the keyword, since the branch reads it again as its first field.
    const std::string_view keyword = Cursor(cursor_).word("one of " + join(one_of.keywords, ", "));
    const auto found = std::ranges::find(one_of.keywords, keyword);
    if (found == one_of.keywords.end()) {
      cursor_.fail_at(
          keyword, fmt::format("expected one of {}, found {}", join(one_of.keywords, ", "), quote(keyword)));
    }
    const int64_t branch = found - one_of.keywords.begin();
    return Value({Value(branch), block(one_of.branches[static_cast<size_t>(branch)])});
  }

  const Description& description_;
  Spacing spacing_;
  Cursor cursor_;
  Environment environment_;
  TypeReader types_;
  // The start of the most recent line, which is where a failed `require` is reported.
  std::string_view last_line_;
};

}  // namespace

Value read(const Description& description, std::string_view text, Spacing spacing,
           const Narrowing& narrowing) {
  return Reader(description, text, spacing, narrowing).run(nullptr);
}

Value read_first(const Description& description, std::string_view& text) {
  return Reader(description, text, Spacing::relaxed, {}).run(&text);
}

}  // namespace judge::input
