#pragma once

#include <functional>

#include "judge/core/input/cursor.h"

namespace judge::input {

// Reads the value of one field from a cursor, and checks it against the field's type and the narrowing. It
// throws InvalidInput for a value that does not match.
class TypeReader {
 public:
  TypeReader(Cursor& cursor, Environment& environment, const Narrowing& narrowing)
      : cursor_(cursor), environment_(environment), narrowing_(narrowing) {}

  Value field(const Field& field);

  // Calls `read_one` with the positions 1, 2, and so on, at least count.low and at most count.high times.
  // Past count.low, it stops at the end of the input or at the first failure, and rewinds the cursor to where
  // that failed call started.
  void repeatedly(Bounds count, const std::function<void(int64_t position)>& read_one);

  // Adds to the number of values read, and throws InvalidInput if the total exceeds kMaxValues.
  void count_values(Int128 values);
  // Returns the range that a size allows, without negative numbers. Throws InvalidInput if that range is
  // empty.
  Bounds size(const Count& count);

  // Returns the last failure at which repeatedly() stopped and rewound. If reading fails afterwards, this
  // earlier failure may explain the mistake better.
  [[nodiscard]] const std::optional<InvalidInput>& abandoned() const { return abandoned_; }

 private:
  class ShuffleChecker;
  class ItemChecker;

  // Whether a string of chosen length may be empty. An empty string is only visible at the end of a line.
  enum class EmptyString { rejected, allowed };

  static std::optional<int64_t> parse_integer(std::string_view token);
  // Formats a bound for a message: "10^5" for a constant, and otherwise with its current value, as in "n
  // (7)".
  static std::string describe(const Expression& bound, int64_t value);
  static std::string describe(const Count& count, Bounds bounds);

  Value word(const Type& type, EmptyString empty_string);
  Value scalar(const Type& type, std::string_view token);
  Value number(const Type& type, std::string_view token);
  Value big_number(const Type& type, std::string_view token);
  Value compound(const Type& type, std::string_view token);
  // Returns how many characters at the start of `text` belong to this part of a `token` type. `is_delimited`
  // says that fixed text or the end of the word follows the part, rather than another part.
  size_t length_of(const Type& part, std::string_view text, bool is_delimited);
  // Checks the text of a `string` or `line`, and returns it as a list of characters.
  Value letters(const Type& type, std::string_view text);
  Value list(const Sequence& sequence, size_t words_after);
  // Throws InvalidInput if the sequence has `like=`, and its items differ too much from their source.
  void check_likeness(const Sequence& sequence, std::span<const Value> items, std::string_view place);
  Value shuffle(const Type& type);
  Value grid(const Grid& grid);
  Value graph(const Graph& graph);
  // Throws InvalidInput if the type is narrowed and `value` (a number, a length or an option's position) is
  // outside the narrowed range.
  void check_narrowing(const Type& type, Bounds declared, int64_t value, std::string_view place);

  Cursor& cursor_;
  Environment& environment_;
  const Narrowing& narrowing_;
  // The name of the field being read, for messages.
  std::string_view name_;
  Int128 values_ = 0;
  std::optional<InvalidInput> abandoned_;
};

}  // namespace judge::input
