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

class Reader {
 public:
  Reader(const Description& description, std::string_view text, Spacing spacing, const Narrowing& narrowing)
      : description_(description),
        spacing_(spacing),
        cursor_(text, spacing),
        environment_(description.names.size()),
        types_(cursor_, environment_, narrowing),
        last_line_(cursor_.here()) {}

  // Leaves what follows the input in `rest`; if that is null, nothing may follow.
  Value run(std::string_view* rest) {
    try {
      Value value = block(description_.items);
      rest == nullptr ? cursor_.end_input()
                      : rest->remove_prefix(static_cast<size_t>(cursor_.here().data() - rest->data()));
      return value;
    } catch (const InvalidInput& failure) {
      const std::optional<InvalidInput>& other = types_.abandoned();
      if (other && std::tie(other->line, other->column) >= std::tie(failure.line, failure.column))
        throw InvalidInput(*other);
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
        record.push_back(environment_[field->slot] = types_.field(*field));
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

  Value repeat(const Repeat& repeat) {
    std::vector<Value> rounds;
    std::unordered_set<Value, ValueHash> keys;
    std::vector<Int128> totals(repeat.sum_limits.size());
    ItemHistory history(repeat.condition, environment_);
    std::vector<Figure> figures;
    std::vector<std::string_view> places;
    const std::string_view start = cursor_.here();
    std::vector<Value> variables;  // as they were after the last whole round
    const auto keep_variables = [&] {
      variables.clear();
      for (const Slot slot : description_.variables) variables.push_back(environment_[slot]);
    };
    keep_variables();
    const auto read_round = [&](int64_t position) {
      const std::string_view place = cursor_.here();
      if (repeat.index) environment_[*repeat.index] = Value(position);
      Value round = block(repeat.body);
      if (!repeat.distinct.empty()) check_distinct(repeat, keys, place);
      for (size_t i = 0; i < totals.size(); ++i) {
        const auto& [cost, cap] = repeat.sum_limits[i];
        if ((totals[i] += evaluate_number(cost, environment_)) > evaluate_number(cap, environment_)) {
          cursor_.fail_at(place,
                          fmt::format("the sum of {} passes its maximum {} here", cost.source, cap.source));
        }
      }
      if (const Clause* clause = history.first_violated())
        cursor_.fail_at(place, "this breaks 'where: " + clause->condition.source + "'");
      history.advance();
      if (repeat.layout) {
        figures.push_back(figure_of(*repeat.layout, environment_));
        places.push_back(place);
      }
      keep_variables();
      rounds.push_back(std::move(round));
    };
    if (repeat.count) {
      types_.repeatedly(types_.size(*repeat.count), read_round);
    } else {
      while (!accept_end(repeat)) {
        types_.count_values(1);
        read_round(std::ssize(rounds) + 1);
      }
    }
    for (size_t i = 0; i < variables.size(); ++i) environment_[description_.variables[i]] = variables[i];
    if (const std::optional<LayoutViolation> flaw =
            repeat.layout ? find_violation(*repeat.layout, figures) : std::nullopt)
      cursor_.fail_at(places.empty() ? start : places[flaw->iteration],
                      fmt::format("{}, against 'layout: {}'", flaw->cause, repeat.layout->source));
    return Value(std::move(rounds));
  }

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
