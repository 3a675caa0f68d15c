#include "judge/core/input/type_reader.h"

#include <fmt/core.h>

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>
#include <algorithm>

#include "judge/core/input/graph_check.h"
#include "judge/core/input/maze.h"
#include "judge/core/input/write.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::input {

// Holds each item of a list, a string or a shuffle to those before it.
class TypeReader::Items {
 public:
  Items(TypeReader& reader, const WhereCondition& where, std::optional<Slot> index,
        const Sequence* sequence = nullptr)
      : reader_(reader),
        where_(where),
        index_(index),
        sequence_(sequence),
        history_(where, reader.environment_) {
    set_index();
  }

  void add(Value item, std::string_view place) {
    const auto quoted = [&](const Value& value) {
      return quote(sequence_ != nullptr ? lines_of(*sequence_->element, value).front() : text_of(value));
    };
    if (sequence_ != nullptr && sequence_->sorted && !values.empty() && item < values.back())
      fail(place, fmt::format("is not sorted: {} follows {}", quoted(item), quoted(values.back())));
    if (sequence_ != nullptr && sequence_->distinct && !seen_.insert(item).second)
      fail(place, fmt::format("is not distinct: {} appears twice", quoted(item)));
    if (!where_.empty()) {
      if (const Clause* clause = history_.first_violated_by(item))
        fail(place, fmt::format("has {} at position {}, which breaks '{}'", quoted(item), values.size() + 1,
                                clause->condition.source));
      history_.advance();
    }
    values.push_back(std::move(item));
    set_index();
  }

  std::vector<Value> values;

 private:
  void set_index() {
    if (index_) reader_.environment_[*index_] = Value(std::ssize(values) + 1);
  }

  [[noreturn]] void fail(std::string_view place, std::string_view what) const {
    reader_.cursor_.fail_at(place, fmt::format("{} {}", reader_.name_, what));
  }

  TypeReader& reader_;
  const WhereCondition& where_;
  std::optional<Slot> index_;
  const Sequence* sequence_;
  ItemHistory history_;
  tsl::robin_set<Value, ValueHash> seen_;
};

// The values of a shuffle that have not been seen yet.
class TypeReader::Unseen {
 public:
  Unseen(TypeReader& reader, const Type& type) : reader_(reader), type_(type), shuffle_(*type.as<Shuffle>()) {
    for (const ShufflePart& part : shuffle_.parts) {
      if (size_of(part, reader.environment_) < 0)
        fail(reader.cursor_.here(), "has a negative count in " + type.source);
      const Value first = evaluate(part.first, reader.environment_);
      if (first.is_token()) tokens_.push_back(first);
    }
    reader.count_values(size_of(shuffle_, reader.environment_));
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
      reader_.count_values(1);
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
  count_values(count.low);
  for (int64_t done = 0; done < count.high; ++done) {
    if (done < count.low) {
      read_one(done + 1);
      continue;
    }
    if (cursor_.at_end_of_input()) return;
    count_values(1);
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

void TypeReader::count_values(Int128 values) {
  if ((values_ += values) > kMaxValues) {
    cursor_.fail_at(cursor_.here(),
                    fmt::format("the input has more than the limit of {} values", kMaxValues));
  }
}

Bounds TypeReader::size(const Count& count) {
  const Bounds bounds = bounds_of(count, environment_);
  const Bounds possible = bounds.intersect({0, INT64_MAX});
  if (possible.empty())
    cursor_.fail_at(cursor_.here(), "there cannot be " + shown(count, bounds) + " of anything");
  return possible;
}

void TypeReader::check_narrowing(const Type& type, Bounds declared, int64_t value, std::string_view place) {
  const NarrowedRange* narrow = narrowed_range_of(narrowing_, type);
  if (narrow != nullptr && !narrow->apply(declared, environment_).contains(value)) {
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
  count_values(1);
  if (type.as<BigNumber>() != nullptr) return big_number(type, cursor_.word(name_));
  return type.as<Compound>() != nullptr ? compound(type, cursor_.word(name_))
                                        : scalar(type, cursor_.word(name_));
}

Value TypeReader::letters(const Type& type, std::string_view text) {
  const Sequence& sequence = *type.as<Sequence>();
  const Bounds length = size(sequence.size);
  const auto found = static_cast<int64_t>(text.size());
  if (!length.contains(found)) {
    cursor_.fail_at(text, fmt::format("{} has {}, not {}", name_, pluralize(text.size(), "character"),
                                      shown(sequence.size, length)));
  }
  check_narrowing(type, length, found, text);
  count_values(found);
  Items items(*this, sequence.condition, sequence.index, &sequence);
  items.values.reserve(text.size());
  for (size_t i = 0; i < text.size(); ++i)
    items.add(scalar(*sequence.element, text.substr(i, 1)), text.substr(i));
  if (sequence.balanced) {
    std::vector<int64_t> brackets = positions_in(*sequence.element->as<Choice>(), items.values);
    const std::vector<int64_t> given = brackets;
    balance(brackets);
    const auto wrong = static_cast<size_t>(std::ranges::mismatch(given, brackets).in1 - given.begin());
    if (found % 2 != 0 || wrong < text.size())
      cursor_.fail_at(
          text.substr(found % 2 != 0 ? 0 : wrong),
          fmt::format("{} is not balanced{}", name_, found % 2 != 0 ? ": its length is odd" : ""));
  }
  return Value::list(items.values);
}

Value TypeReader::list(const Sequence& sequence) {
  const Bounds count = size(sequence.size);
  Items items(*this, sequence.condition, sequence.index, &sequence);
  while (std::ssize(items.values) < count.high && !cursor_.at_end_of_line()) {
    const std::string_view place(cursor_.here().data() + (items.values.empty() ? 0 : 1), 0);
    count_values(sequence.element->is_scalar() ? 0 : 1);
    items.add(word(*sequence.element, false), place);
  }
  if (std::ssize(items.values) < count.low) {
    cursor_.fail_at(cursor_.here(),
                    fmt::format("{} has {}, not {}", name_, pluralize(items.values.size(), "value"),
                                shown(sequence.size, count)));
  }
  return Value::list(items.values);
}

Value TypeReader::shuffle(const Type& type) {
  const Shuffle& shuffle = *type.as<Shuffle>();
  Unseen unseen(*this, type);
  Items items(*this, shuffle.condition, shuffle.index);
  const auto take = [&](std::string_view token) { items.add(unseen.take(token), token); };
  if (!shuffle.joined) {
    while (items.values.size() < unseen.size() && !cursor_.at_end_of_line()) take(cursor_.word(name_));
  } else if (unseen.size() > 0) {
    const std::string_view text = cursor_.word(name_);
    for (size_t i = 0; i < text.size(); ++i) take(text.substr(i, 1));
  }
  unseen.check_empty(cursor_.here());
  return Value::list(items.values);
}

Value TypeReader::grid(const Grid& grid) {
  const std::string_view start = cursor_.here();
  Bounds width = size(grid.columns);
  std::optional<Unseen> unseen;
  if (grid.element->as<Shuffle>() != nullptr) unseen.emplace(*this, *grid.element);
  std::vector<Value> rows;
  repeatedly(size(grid.rows), [&](int64_t /*position*/) {
    std::vector<Value> cells;
    const std::string_view place = cursor_.here();
    if (grid.joined && !cursor_.at_end_of_line()) {
      const std::string_view text = cursor_.word(name_);
      count_values(unseen ? 0 : std::ssize(text));
      for (size_t i = 0; i < text.size(); ++i) {
        cells.push_back(unseen ? unseen->take(text.substr(i, 1))
                               : scalar(grid.cell(rows.size(), i), text.substr(i, 1)));
      }
    }
    while (!grid.joined && std::ssize(cells) < width.high && !cursor_.at_end_of_line()) {
      cells.push_back(unseen ? unseen->take(cursor_.word(name_))
                             : word(grid.cell(rows.size(), cells.size()), false));
    }
    if (!width.contains(std::ssize(cells))) {
      cursor_.fail_at(place, fmt::format("row {} of {} has {}, not {}", rows.size() + 1, name_,
                                         pluralize(cells.size(), "cell"),
                                         rows.empty() || !grid.columns.chosen ? shown(grid.columns, width)
                                                                              : std::to_string(width.low)));
    }
    for (size_t column = 0; grid.symmetric && column < rows.size(); ++column) {
      if (cells[column] != rows[column][rows.size()]) {
        cursor_.fail_at(
            place, fmt::format("{} is not symmetric: row {}, column {} differs from row {}, column {}", name_,
                               rows.size() + 1, column + 1, column + 1, rows.size() + 1));
      }
    }
    cursor_.end_line();
    width = {std::ssize(cells), std::ssize(cells)};
    rows.emplace_back(std::move(cells));
  });
  if (unseen) unseen->check_empty(start);
  if (grid.wall) {
    std::vector<Value> cells;
    for (const Value& row : rows) cells.insert(cells.end(), row.items().begin(), row.items().end());
    if (const std::string flaw = find_missing_path(grid, cells, static_cast<size_t>(width.low));
        !flaw.empty())
      cursor_.fail_at(start, fmt::format("{} {}", name_, flaw));
  }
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
    if (!label || !labels.contains(*label)) {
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
    for (const auto& weight : graph.weights) edge.push_back(scalar(*weight, cursor_.word(name_)));
    cursor_.end_line();
    count_values(std::ssize(edge));
    order = std::max({order, edge[0].number() - graph.base + 1, edge[1].number() - graph.base + 1});
    edges.emplace_back(std::move(edge));
    places.push_back(place);
  });
  if (const std::optional<GraphViolation> flaw = find_violation(graph, order, edges, environment_)) {
    cursor_.fail_at(flaw->edge ? places[*flaw->edge] : start, fmt::format("{} {}", name_, flaw->cause));
  }
  return Value(std::move(edges));
}

}  // namespace judge::input
