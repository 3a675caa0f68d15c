#pragma once

#include <functional>

#include "judge/core/input/cursor.h"

namespace judge::input {

// Reads and checks the value of one field.
class TypeReader {
 public:
  TypeReader(Cursor& cursor, Environment& environment, const Narrowing& narrowing)
      : cursor_(cursor), environment_(environment), narrowing_(narrowing) {}

  Value field(const Field& field);

  // Calls `read_one` as often as the count says. A count that is not printed is as many as can be read.
  void repeatedly(Bounds count, const std::function<void(int64_t position)>& read_one);

  // Fails if the input now has too many values.
  void count_values(Int128 values);
  // Fails if the size is negative.
  Bounds size(const Count& count);

  // The failure that ended the latest repetition of unprinted count, which may explain a later one better.
  [[nodiscard]] const std::optional<InvalidInput>& abandoned() const { return abandoned_; }

 private:
  class Unseen;
  class Items;

  static std::optional<int64_t> parse_integer(std::string_view token);
  // "10^5", or "n (7)".
  static std::string shown(const Expression& bound, int64_t value);
  static std::string shown(const Count& count, Bounds bounds);

  Value word(const Type& type, bool may_be_empty);
  Value scalar(const Type& type, std::string_view token);
  Value number(const Type& type, std::string_view token);
  Value big_number(const Type& type, std::string_view token);
  Value compound(const Type& type, std::string_view token);
  // How much of the text is this part of a compound.
  size_t length_of(const Type& part, std::string_view text, bool text_follows);
  Value letters(const Type& type, std::string_view text);
  Value list(const Sequence& sequence);
  Value shuffle(const Type& type);
  Value grid(const Grid& grid);
  Value graph(const Graph& graph);
  void check_narrowing(const Type& type, Bounds declared, int64_t value, std::string_view place);

  Cursor& cursor_;
  Environment& environment_;
  const Narrowing& narrowing_;
  std::string_view name_;
  Int128 values_ = 0;
  std::optional<InvalidInput> abandoned_;
};

}  // namespace judge::input
