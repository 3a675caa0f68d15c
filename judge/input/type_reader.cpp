#include "judge/input/type_reader.h"

#include <fmt/core.h>

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>
#include <algorithm>

#include "judge/input/graphs.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge::input {
namespace {

// A number as write() would put it, in units of its last decimal. Very long ones saturate.
std::optional<Wide> parse_number(std::string_view token, int decimals) {
  const bool negative = token.starts_with('-');
  if (negative) token.remove_prefix(1);
  const size_t fraction = decimals == 0 ? 0 : static_cast<size_t>(decimals) + 1;
  if (token.size() <= fraction) return std::nullopt;
  const size_t point = token.size() - fraction;
  if (point > 1 && token.front() == '0') return std::nullopt;
  Wide value = 0;
  for (size_t i = 0; i < token.size(); ++i) {
    if (i == point ? token[i] != '.' : !is_digit(token[i])) return std::nullopt;
    if (i != point && value < Wide{1} << 100U) value = value * 10 + (token[i] - '0');
  }
  if (negative && value == 0) return std::nullopt;
  return negative ? -value : value;
}

std::optional<int64_t> parse_integer(std::string_view token) {
  const std::optional<Wide> value = parse_number(token, 0);
  if (!value || *value < INT64_MIN || *value > INT64_MAX) return std::nullopt;
  return static_cast<int64_t>(*value);
}

// "10^5", or "n (7)".
std::string shown(const Expression& bound, int64_t value) {
  if (bound.is_constant()) return bound.source;
  return fmt::format("{} ({})", bound.source, text_of(Value(value), bound.shape.decimals));
}

std::string shown(const Count& count, Bounds bounds) {
  if (!count.chosen) return shown(count.low, bounds.low);
  return fmt::format("{} to {}", shown(count.low, bounds.low), shown(count.high, bounds.high));
}

}  // namespace

// The values of a shuffle that have not been seen yet.
class TypeReader::Bag {
 public:
  Bag(TypeReader& reader, const Type& type) : reader_(reader), type_(type), shuffle_(*type.as<Shuffle>()) {
    for (const Part& part : shuffle_.parts) {
      if (size_of(part, reader.environment_) < 0)
        fail(reader.cursor_.here(), "has a negative count in " + type.source);
      const Value first = evaluate(part.first, reader.environment_);
      if (first.is_token()) tokens_.push_back(first);
    }
    reader.charge(size_of(shuffle_, reader.environment_));
    values_ = values_of(shuffle_, reader.environment_);
    // The numbers of a shuffle are usually a range, which an array counts far faster than a table.
    const auto lowest = std::ranges::min_element(values_);
    if (lowest != values_.end() && lowest->is_number()) {
      first_dense_ = lowest->number();
      dense_.resize(values_.size());
    }
    for (const Value& value : values_) ++left(value);
  }

  [[nodiscard]] size_t size() const { return values_.size(); }

  Value take(std::string_view token) {
    const auto known = std::ranges::find_if(tokens_, [&](const Value& v) { return v.text() == token; });
    const std::optional<int64_t> number = parse_integer(token);
    std::optional<Value> value;
    if (number) value = Value(*number);
    if (known != tokens_.end() && (!value || left(*known) > 0)) value = *known;
    if (value && left(*value) > 0) {
      --left(*value);
      ++taken_;
      return *value;
    }
    if (shuffle_.fill) {
      reader_.charge(1);
      return reader_.scalar(*shuffle_.fill, token);
    }
    const bool belongs = value && std::ranges::find(values_, *value) != values_.end();
    fail(token, fmt::format("holds {}{} {}", quote(token), belongs ? " more often than" : ", which is not in",
                            type_.source));
  }

  void check_empty(std::string_view place) {
    if (taken_ == values_.size()) return;
    for (const Value& value : values_) {
      if (left(value) > 0) fail(place, fmt::format("lacks a {} of {}", quote(text_of(value)), type_.source));
    }
  }

 private:
  uint32_t& left(const Value& value) {
    const uint64_t offset = value.is_number() ? Bounds{first_dense_, value.number()}.span() : UINT64_MAX;
    return offset < dense_.size() ? dense_[offset] : sparse_[value];
  }

  [[noreturn]] void fail(std::string_view place, std::string_view what) const {
    reader_.cursor_.fail_at(place, fmt::format("{} {}", reader_.name_, what));
  }

  TypeReader& reader_;
  const Type& type_;
  const Shuffle& shuffle_;
  std::vector<Value> tokens_;
  std::vector<Value> values_;
  int64_t first_dense_ = 0;
  std::vector<uint32_t> dense_;
  tsl::robin_map<Value, uint32_t, ValueHash> sparse_;
  size_t taken_ = 0;
};

Value TypeReader::field(const Field& field) {
  name_ = field.name;
  const Type& type = *field.type;
  if (const auto* cells = type.as<Grid>()) return grid(*cells);
  if (const auto* edges = type.as<Graph>()) return graph(*edges);
  if (type.is_word()) return word(type, field.ends_line);
  if (const auto* sequence = type.as<Sequence>()) {
    return sequence->form == Sequence::Form::list ? list(*sequence) : letters(type, cursor_.rest_of_line());
  }
  return shuffle(type);
}

void TypeReader::repeatedly(Bounds count, const std::function<void(int64_t)>& read_one) {
  charge(count.low);
  for (int64_t done = 0; done < count.high; ++done) {
    if (done < count.low) {
      read_one(done + 1);
      continue;
    }
    if (cursor_.at_end_of_input()) return;
    charge(1);
    const Cursor before = cursor_;
    try {
      read_one(done + 1);
    } catch (const InvalidInput& failure) {
      abandoned_ = failure;
      cursor_ = before;
      return;
    }
  }
}

void TypeReader::charge(Wide values) {
  if ((values_ += values) > kMostValues) {
    cursor_.fail_at(cursor_.here(),
                    fmt::format("the input has more than the limit of {} values", kMostValues));
  }
}

Bounds TypeReader::size(const Count& count) {
  const Bounds bounds = bounds_of(count, environment_);
  const Bounds possible = bounds.within({0, INT64_MAX});
  if (possible.empty())
    cursor_.fail_at(cursor_.here(), "there cannot be " + shown(count, bounds) + " of anything");
  return possible;
}

void TypeReader::check_narrowing(const Type& type, Bounds declared, int64_t value, std::string_view place) {
  const Narrow* narrow = narrow_of(narrowing_, type);
  if (narrow != nullptr && !narrow->apply(declared, environment_).holds(value)) {
    cursor_.fail_at(place, fmt::format("{} is outside '{}'", name_, narrow->source));
  }
}

Value TypeReader::word(const Type& type, bool may_be_empty) {
  if (type.as<Shuffle>() != nullptr) return shuffle(type);
  if (const auto* sequence = type.as<Sequence>()) {
    const Bounds length = size(sequence->size);
    const bool empty = length.high == 0 || (may_be_empty && length.low == 0 && cursor_.at_end_of_line());
    return letters(type, empty ? cursor_.here() : cursor_.word(name_));
  }
  charge(1);
  return scalar(type, cursor_.word(name_));
}

Value TypeReader::scalar(const Type& type, std::string_view token) {
  const auto* choice = type.as<Choice>();
  if (choice == nullptr) return number(type, token);
  const auto last = static_cast<int64_t>(choice->options.size()) - 1;
  for (int64_t position = 0; const Expression& option : choice->options) {
    Value value = evaluate(option, environment_);
    if (value.is_token() ? value.text() == token : parse_integer(token) == value.number()) {
      check_narrowing(type, {0, last}, position, token);
      return value;
    }
    ++position;
  }
  cursor_.fail_at(token, fmt::format("{} has {}, which is not in {}", name_, quote(token), type.source));
}

Value TypeReader::number(const Type& type, std::string_view token) {
  const Number& number = *type.as<Number>();
  const std::optional<Wide> value = parse_number(token, number.decimals);
  if (!value) {
    const std::string kind =
        number.decimals == 0 ? "an integer"
                             : "a number with " + counted(static_cast<size_t>(number.decimals), "decimal");
    cursor_.fail_at(
        token, fmt::format("{} should be {}{}, not {}", name_, kind,
                           parse_decimal(token) ? " with no '+', leading zero or '-0'" : "", quote(token)));
  }
  const Bounds bounds = bounds_of(number, environment_);
  if (*value < bounds.low || *value > bounds.high) {
    const bool below = *value < bounds.low;
    cursor_.fail_at(token,
                    fmt::format("{} has the value {}, {} {}", name_, shortened(token, 30),
                                below ? "below its minimum" : "above its maximum",
                                below ? shown(number.low, bounds.low) : shown(number.high, bounds.high)));
  }
  check_narrowing(type, bounds, static_cast<int64_t>(*value), token);
  return Value(static_cast<int64_t>(*value));
}

Value TypeReader::letters(const Type& type, std::string_view text) {
  const Sequence& sequence = *type.as<Sequence>();
  const Bounds length = size(sequence.size);
  const auto found = static_cast<int64_t>(text.size());
  if (!length.holds(found)) {
    cursor_.fail_at(text, fmt::format("{} has {}, not {}", name_, counted(text.size(), "character"),
                                      shown(sequence.size, length)));
  }
  check_narrowing(type, length, found, text);
  charge(found);
  std::vector<Value> items;
  items.reserve(text.size());
  for (size_t i = 0; i < text.size(); ++i) items.push_back(scalar(*sequence.element, text.substr(i, 1)));
  return Value(std::move(items));
}

Value TypeReader::list(const Sequence& sequence) {
  const Bounds count = size(sequence.size);
  const int decimals = sequence.element->shape().decimals;
  std::vector<Value> items;
  tsl::robin_set<Value, ValueHash> seen;
  for (int64_t position = 1; position <= count.high && !cursor_.at_end_of_line(); ++position) {
    if (sequence.index) environment_[*sequence.index] = Value(position);
    const std::string_view place(cursor_.here().data() + (position > 1 ? 1 : 0), 0);
    charge(sequence.element->is_scalar() ? 0 : 1);
    Value item = word(*sequence.element, false);
    if (sequence.sorted && !items.empty() && item < items.back()) {
      cursor_.fail_at(place,
                      fmt::format("{} is not sorted: {} follows {}", name_, quote(text_of(item, decimals)),
                                  quote(text_of(items.back(), decimals))));
    }
    if (sequence.distinct && !seen.insert(item).second) {
      cursor_.fail_at(
          place, fmt::format("{} is not distinct: {} appears twice", name_, quote(text_of(item, decimals))));
    }
    items.push_back(std::move(item));
  }
  if (std::ssize(items) < count.low) {
    cursor_.fail_at(cursor_.here(), fmt::format("{} has {}, not {}", name_, counted(items.size(), "value"),
                                                shown(sequence.size, count)));
  }
  return Value(std::move(items));
}

Value TypeReader::shuffle(const Type& type) {
  Bag bag(*this, type);
  std::vector<Value> items;
  if (!type.as<Shuffle>()->joined) {
    while (items.size() < bag.size() && !cursor_.at_end_of_line())
      items.push_back(bag.take(cursor_.word(name_)));
  } else if (bag.size() > 0) {
    const std::string_view text = cursor_.word(name_);
    for (size_t i = 0; i < text.size(); ++i) items.push_back(bag.take(text.substr(i, 1)));
  }
  bag.check_empty(cursor_.here());
  return Value(std::move(items));
}

Value TypeReader::grid(const Grid& grid) {
  const std::string_view start = cursor_.here();
  Bounds width = size(grid.columns);
  std::optional<Bag> bag;
  if (grid.element->as<Shuffle>() != nullptr) bag.emplace(*this, *grid.element);
  std::vector<Value> rows;
  repeatedly(size(grid.rows), [&](int64_t /*position*/) {
    std::vector<Value> cells;
    const std::string_view place = cursor_.here();
    if (grid.joined && !cursor_.at_end_of_line()) {
      const std::string_view text = cursor_.word(name_);
      charge(bag ? 0 : std::ssize(text));
      for (size_t i = 0; i < text.size(); ++i) {
        cells.push_back(bag ? bag->take(text.substr(i, 1)) : scalar(*grid.element, text.substr(i, 1)));
      }
    }
    while (!grid.joined && std::ssize(cells) < width.high && !cursor_.at_end_of_line()) {
      cells.push_back(bag ? bag->take(cursor_.word(name_)) : word(*grid.element, false));
    }
    if (!width.holds(std::ssize(cells))) {
      cursor_.fail_at(place, fmt::format("row {} of {} has {}, not {}", rows.size() + 1, name_,
                                         counted(cells.size(), "cell"),
                                         rows.empty() || !grid.columns.chosen ? shown(grid.columns, width)
                                                                              : std::to_string(width.low)));
    }
    cursor_.end_line();
    width = {std::ssize(cells), std::ssize(cells)};
    rows.emplace_back(std::move(cells));
  });
  if (bag) bag->check_empty(start);
  return Value(std::move(rows));
}

Value TypeReader::graph(const Graph& graph) {
  const std::string_view start = cursor_.here();
  const Bounds vertices = size(graph.vertices);
  if (!graph.edges && vertices.high == 0) cursor_.fail_at(start, "a tree needs at least one vertex");
  const Bounds labels{graph.base, vertices.high - 1 + graph.base};
  const auto vertex = [&] {
    const std::string_view token = cursor_.word(name_);
    const std::optional<int64_t> label = parse_integer(token);
    if (!label || !labels.holds(*label)) {
      cursor_.fail_at(token, fmt::format("{} has the vertex {}, not one from {} to {}", name_, quote(token),
                                         labels.low, labels.high));
    }
    return Value(*label);
  };

  std::vector<Value> edges;
  std::vector<std::string_view> places;
  int64_t order = vertices.low;
  const Bounds tree_edges{std::max<int64_t>(0, vertices.low - 1), vertices.high - 1};
  repeatedly(graph.edges ? size(*graph.edges) : tree_edges, [&](int64_t /*position*/) {
    const std::string_view place = cursor_.here();
    std::vector<Value> edge{vertex(), vertex()};
    if (graph.weight) edge.push_back(scalar(*graph.weight, cursor_.word(name_)));
    cursor_.end_line();
    charge(std::ssize(edge));
    order = std::max({order, edge[0].number() - graph.base + 1, edge[1].number() - graph.base + 1});
    edges.emplace_back(std::move(edge));
    places.push_back(place);
  });
  if (const std::optional<GraphFlaw> flaw = find_flaw(graph, order, edges)) {
    cursor_.fail_at(flaw->edge ? places[*flaw->edge] : start, fmt::format("{} {}", name_, flaw->cause));
  }
  return Value(std::move(edges));
}

}  // namespace judge::input
