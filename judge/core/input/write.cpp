#include "judge/core/input/write.h"

#include <fmt/format.h>

#include "judge/core/support/text.h"

namespace judge::input {
namespace {

// Removes the trailing zeros that the number at the end of `text` can do without.
void drop_optional_zeros(const Number& number, std::string& text) {
  for (int dropped = 0; dropped < number.optional_decimals && text.back() == '0'; ++dropped) text.pop_back();
  if (text.back() == '.') text.pop_back();
}

void append_word(const Type& type, const Value& value, std::string& text) {
  if (const auto* number = type.as<Number>()) {
    const size_t start = text.size() + (value.number() < 0 ? 1 : 0);
    append_text(value, number->decimals, text);
    drop_optional_zeros(*number, text);
    const auto width = static_cast<size_t>(number->width);
    if (text.size() - start < width) text.insert(start, width - (text.size() - start), '0');
  } else if (const auto* compound = type.as<Compound>()) {
    for (size_t i = 0; i < compound->parts.size(); ++i) {
      text += compound->texts[i];
      append_word(*compound->parts[i], value[i], text);
    }
    text += compound->texts.back();
  } else {
    append_text(value, 0, text);
  }
}

}  // namespace

void Writer::block(const Block& items, const Value& record) {
  for (const Value* value = record.items().data(); const Item& item : items) {
    if (const auto* named = item.as<Field>()) {
      field(*named, *value);
    } else if (const auto* repeat = item.as<Repeat>()) {
      reserve(value->items().size());
      for (const Value& iteration : value->items()) block(repeat->body, iteration);
      end_repeat(*repeat);
    } else if (const auto* one_of = item.as<OneOf>()) {
      block(one_of->branches.at(static_cast<size_t>((*value)[0].number())), (*value)[1]);
    }
    ++value;
  }
}

void Writer::end_repeat(const Repeat& repeat) {
  if (repeat.until) text.append(*repeat.until).push_back('\n');
}

void Writer::field_value(const Type& type, const Value& value) {
  if (const auto* cells = type.as<Grid>()) {
    grid(*cells, value);
  } else if (const auto* graph = type.as<Graph>()) {
    reserve(value.items().size());
    for (const Value& edge : value.items()) {
      const std::span<const Value> parts = edge.items();  // The two vertices come before the weights.
      for (size_t i = 0; i < parts.size(); ++i) word(i < 2 ? type : *graph->weights[i - 2], parts[i]);
      end_line();
    }
  } else if (type.as<Sequence>() != nullptr || type.as<Shuffle>() != nullptr) {
    for (size_t index = 0; const Value& each : value.items()) item(type, index++, each);
  } else {
    word(type, value);
  }
}

void Writer::word(const Type& type, const Value& value) {
  if (value.is_list() && value.size() == 0) return;
  separate();
  const auto* number = type.as<Number>();
  if (value.is_number() && (number == nullptr || number->decimals + number->width == 0)) {
    const fmt::format_int digits(value.number());
    text.append(digits.data(), digits.size());
  } else {
    append_word(type, value, text);
  }
}

void Writer::reserve(size_t lines) {
  constexpr size_t kTypicalLineLength = 32;
  const size_t wanted = text.size() + lines * kTypicalLineLength;
  if (wanted > 2 * text.capacity()) text.reserve(std::min<size_t>(2 * wanted, kMaxInputSize.bytes));
}

void Writer::grid(const Grid& grid, const Value& rows) {
  for (size_t row = 0; row < rows.items().size(); ++row) {
    if (grid.joined) append_text(rows[row], 0, text);
    for (size_t column = 0; !grid.joined && column < rows[row].items().size(); ++column)
      word(grid.cell(row, column), rows[row][column]);
    end_line();
  }
}

std::string write(const Block& block, const Value& value) {
  Writer writer;
  writer.block(block, value);
  return std::move(writer.text);
}

std::vector<std::string> lines_of(const Type& type, const Value& value) {
  Writer writer;
  writer.field_value(type, value);
  const std::string& text = writer.text;
  if (!type.spans_lines()) return {text};
  const std::vector<std::string_view> lines = split_lines(text);
  return {lines.begin(), lines.end()};
}

}  // namespace judge::input
