#pragma once

#include <string>

#include "judge/core/input/description.h"

namespace judge::input {

// Builds the text of an input, with one space between values and a newline after every line.
class Writer {
 public:
  void block(const Block& items, const Value& record);
  // Writes a field's value, and then a newline if the field ends its line.
  void field(const Field& field, const Value& value) {
    if (value.is_number()) {
      word(*field.type, value);
    } else {
      field_value(*field.type, value);
    }
    if (field.ends_line && !field.type->spans_lines()) end_line();
  }
  void field_value(const Type& type, const Value& value);
  // Writes the item at `index` of a list, string or shuffle of this type.
  void item(const Type& type, size_t index, const Value& value) {
    const auto* sequence = type.as<Sequence>();
    const bool is_joined =
        sequence != nullptr ? sequence->form != Sequence::Form::list : type.as<Shuffle>()->joined;
    if (!is_joined) return word(sequence != nullptr ? *sequence->element : type, value);
    if (index == 0) separate();
    if (value.is_token() && value.text().size() == 1) {
      text += value.text().front();
    } else {
      append_text(value, 0, text);
    }
  }

  // Writes one word, after a space unless it starts the line. An empty string is skipped along with its
  // space.
  void word(const Type& type, const Value& value);
  void end_line() { text += '\n'; }
  // Writes the line that ends a repeat, if it has one.
  void end_repeat(const Repeat& repeat);
  // Reserves room for this many more lines or words in one step. Growing the string gradually would touch
  // twice as much memory, while reserved memory that is never touched costs nothing.
  void reserve(size_t lines);

  std::string text;

 private:
  void separate() {
    if (!text.empty() && text.back() != '\n') text += ' ';
  }
  void grid(const Grid& grid, const Value& rows);
};

// Returns the text of a block's Value.
std::string write(const Block& block, const Value& value);

// Returns the text of a single field's Value as lines, without their newlines.
std::vector<std::string> lines_of(const Type& type, const Value& value);

}  // namespace judge::input
