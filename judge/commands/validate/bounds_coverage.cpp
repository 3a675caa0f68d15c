#include "judge/commands/validate/bounds_coverage.h"

#include "judge/core/input/big.h"

#include <fmt/core.h>

#include <algorithm>

namespace judge::input {

namespace {

// Returns the end of a narrowed range as it would be written in a `with:`.
std::string end_text(const NarrowedRange::End& end) {
  if (end.kind == NarrowedRange::End::Kind::value) return end.value.source;
  return end.kind == NarrowedRange::End::Kind::min ? "min" : "max";
}

}  // namespace

BoundsCoverage::BoundsCoverage(const Description& description, Narrowing narrowing)
    : description_(description), narrowing_(std::move(narrowing)), environment_(description.names.size()) {
  if (narrowing_.empty()) declare(description.items);
  for (const auto& [type, range] : narrowing_) {
    const std::string name = range.source.substr(0, range.source.find(':'));
    const int decimals = type->static_type().decimals;
    if (type->as<Number>() == nullptr && type->as<Sequence>() == nullptr) continue;
    for (const auto& [end, word] : {std::pair(&range.low, "lower"), std::pair(&range.high, "upper")}) {
      track(end,
            {range.where, fmt::format("the {} end of '{}'", word, range.source),
             fmt::format("{}: {}", name, end_text(*end))},
            decimals);
    }
  }
  std::ranges::stable_sort(order_, {}, [&](size_t i) {
    return std::pair(tracked_[i].bound.where.line, tracked_[i].bound.where.column);
  });
}

void BoundsCoverage::track(const void* key, DeclaredBound bound, int decimals) {
  index_[key] = tracked_.size();
  order_.push_back(tracked_.size());
  tracked_.push_back({std::move(bound), decimals});
}

void BoundsCoverage::declare(const Count& count, const std::string& subject, const Location& where) {
  if (!count.chosen) return;
  for (const Expression* end : {&count.low, &count.high}) track(end, {where, subject + " = " + end->source});
}

void BoundsCoverage::declare(const Type& type, const std::string& subject, const std::string& name) {
  if (const auto* big = type.as<BigNumber>()) {
    track(&big->low, {type.where, subject + " = " + big->low.source, name + ": min"});
    track(&big->high, {type.where, subject + " = " + big->high.source, name + ": max"});
  } else if (const auto* compound = type.as<Compound>()) {
    for (const auto& part : compound->parts) declare(*part, "a part of " + subject, "");
  } else if (const auto* piecewise = type.as<Number>(); piecewise != nullptr && !piecewise->pieces.empty()) {
    for (const Number& piece : piecewise->pieces) {
      track(&piece.low, {type.where, subject + " = " + piece.low.source});
      if (piece.high.source != piece.low.source)
        track(&piece.high, {type.where, subject + " = " + piece.high.source});
    }
  } else if (const auto* number = type.as<Number>()) {
    for (const auto& [end, word] : {std::pair(&number->low, ": min"), std::pair(&number->high, ": max")})
      track(end, {type.where, subject + " = " + end->source, name.empty() ? "" : name + word},
            number->decimals);
  } else if (const auto* choice = type.as<Choice>()) {
    // For a set of characters, only the first and the last are bounds. For any other choice, every option is
    // a bound.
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
    for (const auto& weight : graph->weights)
      declare(*weight, "a weight of " + subject, weight == graph->weights.front() ? name : "");
  }
}

void BoundsCoverage::declare(const Block& block) {
  for (const Item& item : block) {
    if (const auto* field = item.as<Field>()) {
      declare(*field->type, field->name, field->name);
    } else if (const auto* repeat = item.as<Repeat>()) {
      if (repeat->count) declare(*repeat->count, "the number of iterations", item.where);
      for (const SumLimit& sum_limit : repeat->sum_limits) {
        track(&sum_limit, {item.where, fmt::format("the sum of {} near {}", sum_limit.term.source,
                                                   sum_limit.limit.source)});
      }
      declare(repeat->body);
    } else if (const auto* one_of = item.as<OneOf>()) {
      for (const Block& branch : one_of->branches) declare(branch);
    }
  }
}

void BoundsCoverage::record_distance(const void* key, int64_t value, Int128 distance) {
  const auto found = index_.find(key);
  if (found == index_.end()) return;
  Tracked& tracked = tracked_[found->second];
  if (tracked.distance && *tracked.distance <= distance) return;
  tracked.distance = distance;
  tracked.nearest = value;
}

void BoundsCoverage::record_end(const Expression& end, int64_t value) {
  record_distance(&end, value, magnitude(Int128{evaluate_number(end, environment_)} - value));
}

void BoundsCoverage::visit(const Count& count, int64_t size) {
  if (!count.chosen) return;
  record_end(count.low, size);
  record_end(count.high, size);
}

void BoundsCoverage::visit_narrowed(const Type& type, Bounds declared, int64_t value) {
  const NarrowedRange* range = narrowed_range_of(narrowing_, type);
  if (range == nullptr) return;
  const Bounds bounds = range->apply(declared, environment_);
  record_distance(&range->low, value, magnitude(Int128{bounds.low} - value));
  record_distance(&range->high, value, magnitude(Int128{bounds.high} - value));
}

void BoundsCoverage::visit(const Type& type, const Value& value) {
  if (const auto* big = type.as<BigNumber>()) {
    for (const Expression* end : {&big->low, &big->high}) {
      if (evaluate_exactly(*end, environment_) == value) record_distance(end, 0, 0);
    }
  } else if (const auto* compound = type.as<Compound>()) {
    for (size_t i = 0; i < compound->parts.size(); ++i) visit(*compound->parts[i], value[i]);
  } else if (const auto* number = type.as<Number>()) {
    if (!narrowing_.empty()) return visit_narrowed(type, bounds_of(*number, environment_), value.number());
    for (const Number& piece : number->pieces) {
      record_end(piece.low, value.number());
      record_end(piece.high, value.number());
    }
    record_end(number->low, value.number());
    record_end(number->high, value.number());
  } else if (const auto* choice = type.as<Choice>()) {
    const auto compare = [&](const Expression& option) {
      if (evaluate(option, environment_) == value) record_distance(&option, 0, 0);
    };
    if (choice->set.empty()) std::for_each(choice->options.begin(), choice->options.end(), compare);
    compare(choice->options.front());
    compare(choice->options.back());
  } else if (const auto* sequence = type.as<Sequence>()) {
    visit(sequence->size, value.size());
    visit_narrowed(type, bounds_of(sequence->size, environment_), value.size());
    for (int64_t position = 1; const Value& item : value.items()) {
      if (sequence->index) environment_[*sequence->index] = Value(position++);
      visit(*sequence->element, item);
    }
  } else if (const auto* grid = type.as<Grid>()) {
    visit(grid->rows, value.size());
    for (size_t row = 0; row < value.items().size(); ++row) {
      visit(grid->columns, value[row].size());
      for (size_t column = 0; column < value[row].items().size(); ++column)
        visit(grid->cell(row, column), value[row][column]);
    }
  } else if (const auto* graph = type.as<Graph>()) {
    if (graph->edges) visit(*graph->edges, value.size());
    for (const Value& edge : value.items()) {
      for (size_t i = 0; i < graph->weights.size(); ++i) visit(*graph->weights[i], edge[2 + i]);
    }
  }
}

void BoundsCoverage::visit(const Repeat& repeat, const Value& iterations) {
  if (repeat.count) visit(*repeat.count, iterations.size());
  std::vector<int64_t> totals(repeat.sum_limits.size());
  for (int64_t position = 1; const Value& iteration : iterations.items()) {
    if (repeat.index) environment_[*repeat.index] = Value(position++);
    visit(repeat.body, iteration);
    for (size_t i = 0; i < totals.size(); ++i) {
      const SumLimit& sum_limit = repeat.sum_limits[i];
      totals[i] += evaluate_number(sum_limit.term, environment_);
      // A sum counts as reached within 5% of its limit, since a sum of products may be unable to equal it
      // exactly.
      const Int128 limit = evaluate_number(sum_limit.limit, environment_);
      record_distance(&sum_limit, totals[i], std::max<Int128>(0, limit - limit / 20 - totals[i]));
    }
  }
}

void BoundsCoverage::visit(const Block& block, const Value& record) {
  for (size_t i = 0; i < block.size(); ++i) {
    if (const auto* field = block[i].as<Field>()) {
      visit(*field->type, record[i]);
      environment_[field->slot] = record[i];
    } else if (const auto* repeat = block[i].as<Repeat>()) {
      visit(*repeat, record[i]);
    } else if (const auto* let = block[i].as<Let>()) {
      environment_[let->slot] = evaluate(let->value, environment_);
    } else if (const auto* one_of = block[i].as<OneOf>()) {
      visit(one_of->branches.at(static_cast<size_t>(record[i][0].number())), record[i][1]);
    }
  }
}

void BoundsCoverage::add(const Value& input) { visit(description_.items, input); }

std::vector<DeclaredBound> BoundsCoverage::bounds() const {
  std::vector<DeclaredBound> all;
  for (const size_t index : order_) {
    const Tracked& tracked = tracked_[index];
    DeclaredBound& bound = all.emplace_back(tracked.bound);
    bound.reached = tracked.distance == 0;
    if (tracked.distance > 0) bound.nearest = text_of(Value(tracked.nearest), tracked.decimals);
  }
  return all;
}

}  // namespace judge::input
