#include "judge/core/input/type_reader.h"

#include <fmt/core.h>

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>
#include <algorithm>

#include "judge/core/input/graph_check.h"
#include "judge/core/input/likeness.h"
#include "judge/core/input/maze.h"
#include "judge/core/input/write.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::input {

// Collects the items of a list, string or shuffle as they are read, and checks `sorted`, `distinct` and
// `where=` for each. It also keeps the `index=` slot up to date. `sequence` is null for a shuffle.
class TypeReader::ItemChecker {
 public:
  ItemChecker(TypeReader& reader, const WhereCondition& where, std::optional<Slot> index,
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

// Checks that the input has exactly the values of a shuffle, by counting down the copies of each value that
// have not been read yet.
class TypeReader::ShuffleChecker {
 public:
  ShuffleChecker(TypeReader& reader, const Type& type)
      : reader_(reader), type_(type), shuffle_(*type.as<Shuffle>()) {
    for (const ShufflePart& part : shuffle_.parts) {
      if (size_of(part, reader.environment_) < 0)
        fail(reader.cursor_.here(), "has a negative count in " + type.source);
      const Value first = evaluate(part.first, reader.environment_);
      if (first.is_token()) tokens_.push_back(first);
    }
    reader.count_values(size_of(shuffle_, reader.environment_));
    values_ = values_of(shuffle_, reader.environment_);
    // The numbers of a shuffle are usually consecutive, and an array counts those far faster than a hash
    // table.
    const auto lowest = std::ranges::min_element(values_);
    if (lowest != values_.end() && lowest->is_number()) {
      first_dense_ = lowest->number();
      dense_.resize(values_.size());
    }
    for (const Value& value : values_) ++remaining(value);
  }

  [[nodiscard]] size_t size() const { return values_.size(); }

  // Matches a word of the input with a remaining value of the shuffle, or else with its `fill=` type.
  Value take(std::string_view token) {
    const auto known = std::ranges::find_if(tokens_, [&](const Value& v) { return v.text() == token; });
    const std::optional<int64_t> number = parse_integer(token);
    std::optional<Value> value;
    if (number) value = Value(*number);
    if (known != tokens_.end() && (!value || remaining(*known) > 0)) value = *known;
    if (value && remaining(*value) > 0) {
      --remaining(*value);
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

  // Throws InvalidInput if some value of the shuffle was not read.
  void check_empty(std::string_view place) {
    if (taken_ == values_.size()) return;
    for (const Value& value : values_) {
      if (remaining(value) > 0)
        fail(place, fmt::format("lacks a {} of {}", quote(text_of(value)), type_.source));
    }
  }

 private:
  // Returns the number of copies of this value that remain to be read.
  uint32_t& remaining(const Value& value) {
    const uint64_t offset = value.is_number() ? Bounds{first_dense_, value.number()}.span() : UINT64_MAX;
    return offset < dense_.size() ? dense_[offset] : sparse_[value];
  }

  [[noreturn]] void fail(std::string_view place, std::string_view what) const {
    reader_.cursor_.fail_at(place, fmt::format("{} {}", reader_.name_, what));
  }

  TypeReader& reader_;
  const Type& type_;
  const Shuffle& shuffle_;
  // The values of the shuffle that are text, one for each part.
  std::vector<Value> tokens_;
  std::vector<Value> values_;
  // The counts of the numbers from `first_dense_` upward are in the array `dense_`, and all other counts are
  // in `sparse_`.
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
  if (type.is_word()) return word(type, field.ends_line ? EmptyString::allowed : EmptyString::rejected);
  if (const auto* sequence = type.as<Sequence>()) {
    return sequence->form == Sequence::Form::list ? list(*sequence, field.words_after)
                                                  : letters(type, cursor_.rest_of_line(field.words_after));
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
  values_ += values;
  if (values_ > kMaxValues) {
    cursor_.fail_at(cursor_.here(),
                    fmt::format("the input has more than the limit of {} values", kMaxValues));
  }
}

Bounds TypeReader::size(const Count& count) {
  const Bounds bounds = bounds_of(count, environment_);
  const Bounds possible = bounds.intersect({0, INT64_MAX});
  if (possible.empty())
    cursor_.fail_at(cursor_.here(), fmt::format("a size of {} is not possible", describe(count, bounds)));
  return possible;
}

void TypeReader::check_narrowing(const Type& type, Bounds declared, int64_t value, std::string_view place) {
  const NarrowedRange* narrowed = narrowed_range_of(narrowing_, type);
  if (narrowed != nullptr && !narrowed->apply(declared, environment_).contains(value)) {
    cursor_.fail_at(place, fmt::format("{} is outside '{}'", name_, narrowed->source));
  }
}

Value TypeReader::word(const Type& type, EmptyString empty_string) {
  if (type.as<Shuffle>() != nullptr) return shuffle(type);
  if (const auto* sequence = type.as<Sequence>()) {
    const Bounds length = size(sequence->size);
    const bool empty = length.high == 0 ||
                       (empty_string == EmptyString::allowed && length.low == 0 && cursor_.at_end_of_line());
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
                                      describe(sequence.size, length)));
  }
  check_narrowing(type, length, found, text);
  count_values(found);
  ItemChecker items(*this, sequence.condition, sequence.index, &sequence);
  items.values.reserve(text.size());
  for (size_t i = 0; i < text.size(); ++i)
    items.add(scalar(*sequence.element, text.substr(i, 1)), text.substr(i));
  if (sequence.balanced) {
    if (found % 2 != 0) cursor_.fail_at(text, fmt::format("{} is not balanced: its length is odd", name_));
    // The first bracket that balance() has to change is the first mistake.
    const std::vector<int64_t> actual = positions_in(*sequence.element->as<Choice>(), items.values);
    std::vector<int64_t> balanced = actual;
    balance(balanced);
    const auto wrong = static_cast<size_t>(std::ranges::mismatch(actual, balanced).in1 - actual.begin());
    if (wrong < text.size()) cursor_.fail_at(text.substr(wrong), fmt::format("{} is not balanced", name_));
  }
  check_likeness(sequence, items.values, text);
  return Value::list(items.values);
}

void TypeReader::check_likeness(const Sequence& sequence, std::span<const Value> items,
                                std::string_view place) {
  if (!sequence.like || is_alike(*sequence.like, items, environment_)) return;
  const auto& [source, changes, shuffled] = *sequence.like;
  cursor_.fail_at(place, fmt::format("{} differs from {}{} by more than {} changes", name_, source.source,
                                     shuffled ? ", in any order," : "",
                                     describe(changes, evaluate_number(changes, environment_))));
}

Value TypeReader::list(const Sequence& sequence, size_t words_after) {
  const std::string_view text = words_after > 0 ? cursor_.peek_line(words_after) : cursor_.here();
  const auto has_more = [&] {
    if (words_after == 0) return !cursor_.at_end_of_line();
    return !trim(text.substr(static_cast<size_t>(cursor_.here().data() - text.data()))).empty();
  };
  const Bounds count = size(sequence.size);
  ItemChecker items(*this, sequence.condition, sequence.index, &sequence);
  while (std::ssize(items.values) < count.high && has_more()) {
    // An error is reported at the item itself, after the space that separates it from the previous item.
    const std::string_view place(cursor_.here().data() + (items.values.empty() ? 0 : 1), 0);
    // A string or token also counts as one value itself, on top of what word() counts for its contents.
    count_values(sequence.element->is_scalar() ? 0 : 1);
    items.add(word(*sequence.element, EmptyString::rejected), place);
  }
  if (std::ssize(items.values) < count.low) {
    cursor_.fail_misshapen(fmt::format("{} has {}, not {}", name_, pluralize(items.values.size(), "value"),
                                       describe(sequence.size, count)));
  }
  check_likeness(sequence, items.values, text);
  return Value::list(items.values);
}

Value TypeReader::shuffle(const Type& type) {
  const Shuffle& shuffle = *type.as<Shuffle>();
  ShuffleChecker shuffled(*this, type);
  ItemChecker items(*this, shuffle.condition, shuffle.index);
  const auto take = [&](std::string_view token) { items.add(shuffled.take(token), token); };
  if (!shuffle.joined) {
    while (items.values.size() < shuffled.size() && !cursor_.at_end_of_line()) take(cursor_.word(name_));
  } else if (shuffled.size() > 0) {
    const std::string_view text = cursor_.word(name_);
    for (size_t i = 0; i < text.size(); ++i) take(text.substr(i, 1));
  }
  shuffled.check_empty(cursor_.here());
  return Value::list(items.values);
}

Value TypeReader::grid(const Grid& grid) {
  const std::string_view start = cursor_.here();
  Bounds width = size(grid.columns);
  std::optional<ShuffleChecker> shuffled;
  if (grid.element->as<Shuffle>() != nullptr) shuffled.emplace(*this, *grid.element);
  std::vector<Value> rows;
  repeatedly(size(grid.rows), [&](int64_t /*position*/) {
    std::vector<Value> cells;
    const std::string_view place = cursor_.here();
    if (grid.joined && !cursor_.at_end_of_line()) {
      const std::string_view text = cursor_.word(name_);
      count_values(shuffled ? 0 : std::ssize(text));
      for (size_t i = 0; i < text.size(); ++i) {
        cells.push_back(shuffled ? shuffled->take(text.substr(i, 1))
                                 : scalar(grid.cell(rows.size(), i), text.substr(i, 1)));
      }
    }
    while (!grid.joined && std::ssize(cells) < width.high && !cursor_.at_end_of_line()) {
      cells.push_back(shuffled ? shuffled->take(cursor_.word(name_))
                               : word(grid.cell(rows.size(), cells.size()), EmptyString::rejected));
    }
    if (!width.contains(std::ssize(cells))) {
      cursor_.fail_at(place, fmt::format("row {} of {} has {}, not {}", rows.size() + 1, name_,
                                         pluralize(cells.size(), "cell"),
                                         rows.empty() || !grid.columns.chosen ? describe(grid.columns, width)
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
    // If the number of columns is chosen, the first row fixes it for the other rows.
    width = {std::ssize(cells), std::ssize(cells)};
    rows.emplace_back(std::move(cells));
  });
  if (shuffled) shuffled->check_empty(start);
  if (grid.wall) {
    std::vector<Value> cells;
    for (const Value& row : rows) cells.insert(cells.end(), row.items().begin(), row.items().end());
    const std::string error = find_missing_path(grid, cells, static_cast<size_t>(width.low));
    if (!error.empty()) cursor_.fail_at(start, fmt::format("{} {}", name_, error));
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
  // If the number of vertices is chosen, take the smallest number that includes every vertex on an edge.
  int64_t vertex_count = vertices.low;
  const Bounds tree_edges{std::max<int64_t>(0, vertices.low - 1), vertices.high - 1};
  repeatedly(graph.edges ? size(*graph.edges) : tree_edges, [&](int64_t /*position*/) {
    const std::string_view place = cursor_.here();
    std::vector<Value> edge{vertex(), vertex()};
    for (const auto& weight : graph.weights) edge.push_back(scalar(*weight, cursor_.word(name_)));
    cursor_.end_line();
    count_values(std::ssize(edge));
    vertex_count =
        std::max({vertex_count, edge[0].number() - graph.base + 1, edge[1].number() - graph.base + 1});
    edges.emplace_back(std::move(edge));
    places.push_back(place);
  });
  if (const std::optional<GraphViolation> violation =
          find_violation(graph, vertex_count, edges, environment_)) {
    cursor_.fail_at(violation->edge ? places[*violation->edge] : start,
                    fmt::format("{} {}", name_, violation->cause));
  }
  return Value(std::move(edges));
}

}  // namespace judge::input
