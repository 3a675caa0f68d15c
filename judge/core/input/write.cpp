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

// Builds the text of an input by walking a description and its Value together.
class Writer {
 public:
  std::string take() { return std::move(text_); }

  void block(const Block& items, const Value& record) {
    for (const Value* value = record.items().data(); const Item& item : items) {
      if (const auto* field = item.as<Field>()) {
        field_value(*field->type, *value);
        if (field->ends_line && !field->type->spans_lines()) end_line();
      } else if (const auto* repeat = item.as<Repeat>()) {
        reserve_for(*value);
        for (const Value& iteration : value->items()) block(repeat->body, iteration);
        if (repeat->until) text_.append(*repeat->until).push_back('\n');
      } else if (const auto* one_of = item.as<OneOf>()) {
        block(one_of->branches.at(static_cast<size_t>((*value)[0].number())), (*value)[1]);
      }
      ++value;
    }
  }

  void field_value(const Type& type, const Value& value) {
    const auto* sequence = type.as<Sequence>();
    const auto* shuffle = type.as<Shuffle>();
    if (const auto* cells = type.as<Grid>()) {
      grid(*cells, value);
    } else if (const auto* graph = type.as<Graph>()) {
      reserve_for(value);
      for (const Value& edge : value.items()) {
        const std::span<const Value> parts = edge.items();  // The two vertices come before the weights.
        for (size_t i = 0; i < parts.size(); ++i) word(i < 2 ? type : *graph->weights[i - 2], parts[i]);
        end_line();
      }
    } else if (sequence != nullptr && sequence->form == Sequence::Form::list) {
      for (const Value& item : value.items()) word(*sequence->element, item);
    } else if (shuffle != nullptr && !shuffle->joined) {
      for (const Value& item : value.items()) word(type, item);
    } else {
      word(type, value);
    }
  }

 private:
  // Reserves room for this list of lines in one step. Growing the string gradually would touch twice as much
  // memory, while reserved memory that is never touched costs nothing.
  void reserve_for(const Value& lines) {
    constexpr size_t kTypicalLineLength = 32;
    const size_t wanted = text_.size() + lines.items().size() * kTypicalLineLength;
    if (wanted > 2 * text_.capacity()) text_.reserve(2 * wanted);
  }

  void grid(const Grid& grid, const Value& rows) {
    for (size_t row = 0; row < rows.items().size(); ++row) {
      if (grid.joined) append_text(rows[row], 0, text_);
      for (size_t column = 0; !grid.joined && column < rows[row].items().size(); ++column)
        word(grid.cell(row, column), rows[row][column]);
      end_line();
    }
  }

  // Writes one word, after a space unless it starts the line. An empty string is skipped along with its
  // space.
  void word(const Type& type, const Value& value) {
    if (value.is_list() && value.size() == 0) return;
    if (mid_line_) text_ += ' ';
    const auto* number = type.as<Number>();
    if (value.is_number() && (number == nullptr || number->decimals + number->width == 0)) {
      const fmt::format_int digits(value.number());
      text_.append(digits.data(), digits.size());
    } else {
      append_word(type, value, text_);
    }
    mid_line_ = true;
  }

  void end_line() {
    text_ += '\n';
    mid_line_ = false;
  }

  std::string text_;
  bool mid_line_ = false;
};

}  // namespace

std::string write(const Block& block, const Value& value) {
  Writer writer;
  writer.block(block, value);
  return writer.take();
}

std::vector<std::string> lines_of(const Type& type, const Value& value) {
  Writer writer;
  writer.field_value(type, value);
  const std::string text = writer.take();
  if (!type.spans_lines()) return {text};
  const std::vector<std::string_view> lines = split_lines(text);
  return {lines.begin(), lines.end()};
}

}  // namespace judge::input
