#include "judge/input/coverage.h"

#include <fmt/core.h>

#include <algorithm>

namespace judge::input {

Coverage::Coverage(const Description& description)
    : description_(description), environment_(description.names.size()) {
  declare(description.items);
}

void Coverage::track(const void* key, DeclaredBound bound, int decimals) {
  index_[key] = tracked_.size();
  tracked_.push_back({std::move(bound), decimals});
}

void Coverage::declare(const Count& count, const std::string& subject, const Location& where) {
  if (!count.chosen) return;
  for (const Expression* end : {&count.low, &count.high}) track(end, {where, subject + " = " + end->source});
}

void Coverage::declare(const Type& type, const std::string& subject, const std::string& name) {
  if (const auto* number = type.as<Number>()) {
    track(&number->low, {type.where, subject + " = " + number->low.source, name + ": min"}, number->decimals);
    track(&number->high, {type.where, subject + " = " + number->high.source, name + ": max"},
          number->decimals);
  } else if (const auto* choice = type.as<Choice>()) {
    // Of a set of characters, the two ends are the bounds; of a choice, every option is one.
    for (const Expression& option : choice->options) {
      if (!choice->set.empty() && &option != &choice->options.front() && &option != &choice->options.back())
        continue;
      const std::string text = option.is_constant() ? text_of(evaluate(option, {})) : option.source;
      track(&option, {type.where, fmt::format("{} = {}", subject, text)});
    }
  } else if (const auto* sequence = type.as<Sequence>()) {
    declare(sequence->size, "the length of " + subject, type.where);
    declare(*sequence->element, "an item of " + subject, name);
  } else if (const auto* grid = type.as<Grid>()) {
    declare(grid->rows, "the height of " + subject, type.where);
    declare(grid->columns, "the width of " + subject, type.where);
    declare(*grid->element, "a cell of " + subject, name);
  } else if (const auto* graph = type.as<Graph>()) {
    if (graph->edges) declare(*graph->edges, "the number of edges of " + subject, type.where);
    if (graph->weight) declare(*graph->weight, "a weight of " + subject, name);
  }
}

void Coverage::declare(const Block& block) {
  for (const Item& item : block) {
    if (const auto* field = item.as<Field>()) {
      declare(*field->type, field->name, field->name);
    } else if (const auto* repeat = item.as<Repeat>()) {
      if (repeat->count) declare(*repeat->count, "the number of rounds", item.where);
      for (const Budget& budget : repeat->budgets) {
        track(&budget,
              {item.where, fmt::format("the sum of {} near {}", budget.cost.source, budget.cap.source)});
      }
      declare(repeat->body);
    } else if (const auto* one_of = item.as<OneOf>()) {
      for (const Block& branch : one_of->branches) declare(branch);
    }
  }
}

void Coverage::note(const void* key, int64_t value, Wide distance) {
  const auto found = index_.find(key);
  if (found == index_.end()) return;
  Tracked& tracked = tracked_[found->second];
  if (tracked.distance && *tracked.distance <= distance) return;
  tracked.distance = distance;
  tracked.nearest = value;
}

void Coverage::note_end(const Expression& end, int64_t value) {
  note(&end, value, magnitude(Wide{evaluate_number(end, environment_)} - value));
}

void Coverage::visit(const Count& count, int64_t size) {
  if (!count.chosen) return;
  note_end(count.low, size);
  note_end(count.high, size);
}

void Coverage::visit(const Type& type, const Value& value) {
  if (const auto* number = type.as<Number>()) {
    note_end(number->low, value.number());
    note_end(number->high, value.number());
  } else if (const auto* choice = type.as<Choice>()) {
    const auto compare = [&](const Expression& option) {
      if (evaluate(option, environment_) == value) note(&option, 0, 0);
    };
    if (choice->set.empty()) std::for_each(choice->options.begin(), choice->options.end(), compare);
    compare(choice->options.front());
    compare(choice->options.back());
  } else if (const auto* sequence = type.as<Sequence>()) {
    visit(sequence->size, value.size());
    for (int64_t position = 1; const Value& item : value.items()) {
      if (sequence->index) environment_[*sequence->index] = Value(position++);
      visit(*sequence->element, item);
    }
  } else if (const auto* grid = type.as<Grid>()) {
    visit(grid->rows, value.size());
    for (const Value& row : value.items()) {
      visit(grid->columns, row.size());
      for (const Value& cell : row.items()) visit(*grid->element, cell);
    }
  } else if (const auto* graph = type.as<Graph>()) {
    if (graph->edges) visit(*graph->edges, value.size());
    for (const Value& edge : value.items()) {
      if (graph->weight) visit(*graph->weight, edge[2]);
    }
  }
}

void Coverage::visit(const Repeat& repeat, const Value& rounds) {
  if (repeat.count) visit(*repeat.count, rounds.size());
  std::vector<int64_t> totals(repeat.budgets.size());
  for (int64_t position = 1; const Value& round : rounds.items()) {
    if (repeat.index) environment_[*repeat.index] = Value(position++);
    visit(repeat.body, round);
    for (size_t i = 0; i < totals.size(); ++i) {
      const Budget& budget = repeat.budgets[i];
      totals[i] += evaluate_number(budget.cost, environment_);
      // A sum of products may have no way to meet its cap exactly.
      const Wide cap = evaluate_number(budget.cap, environment_);
      note(&budget, totals[i], std::max<Wide>(0, cap - cap / 20 - totals[i]));
    }
  }
}

void Coverage::visit(const Block& block, const Value& record) {
  for (size_t i = 0; i < block.size(); ++i) {
    if (const auto* field = block[i].as<Field>()) {
      visit(*field->type, record[i]);
      environment_[field->slot] = record[i];
    } else if (const auto* repeat = block[i].as<Repeat>()) {
      visit(*repeat, record[i]);
    } else if (const auto* one_of = block[i].as<OneOf>()) {
      visit(one_of->branches.at(static_cast<size_t>(record[i][0].number())), record[i][1]);
    }
  }
}

void Coverage::add(const Value& input) { visit(description_.items, input); }

std::vector<DeclaredBound> Coverage::bounds() const {
  std::vector<DeclaredBound> all;
  for (const Tracked& tracked : tracked_) {
    DeclaredBound& bound = all.emplace_back(tracked.bound);
    bound.reached = tracked.distance == 0;
    if (tracked.distance > 0) bound.nearest = text_of(Value(tracked.nearest), tracked.decimals);
  }
  return all;
}

}  // namespace judge::input
