#pragma once

#include "judge/core/input/parsers.h"

namespace judge::input {

// The recursive-descent parser behind parse_type() and parse_count(). Numbers, choices and tokens are in
// type_parser.cpp. Strings, lists, shuffles, grids and graphs are in collection_parser.cpp.
class TypeParser {
 public:
  // Where a type is written. A shuffle may have `fill=` only as the element of a grid.
  enum class Placement { ordinary, grid_element };

  TypeParser(Tokens& tokens, const Scope& scope) : tokens_(tokens), scope_(scope) {}

  Type type(Placement placement = Placement::ordinary);
  Count count();

 private:
  using Form = decltype(Type::form);
  using Names = std::vector<std::string>;

  [[noreturn]] static void reject(const Type& type, std::string_view why);
  static std::shared_ptr<const Type> shared(Type type) {
    return std::make_shared<const Type>(std::move(type));
  }
  // Checks that the expression can be written as one word of an input: a 64-bit integer, or text without
  // spaces.
  static Expression as_token(Expression expression);
  // Returns whether every value of the type is a single character of text.
  static bool is_characters(const Type& type);
  // Throws UserError if the size is a negative constant.
  static void check_size(const Expression& size);

  // Consumes the symbol, or throws a UserError that shows the usage of the current type.
  void expect(std::string_view symbol);
  Expression expression() { return parse_expression(tokens_, scope_); }
  // Returns whether a simple type such as `int(...)` comes next, where an expression could also stand.
  [[nodiscard]] bool at_type() const;
  int64_t constant_between(int64_t min, int64_t max);
  Value constant_token();
  // Consumes one of `flags`, or one of `options` together with its '=', and returns its name.
  std::string option(const Names& flags, const Names& options);

  // Each method that returns a Form parses what is between the brackets of one type.
  Form integer();
  Form real();
  Form fixed() { return Choice{{as_token(expression())}}; }
  Form choice();
  // Parses a quoted set of characters, such as "a-z0-9", for a word or a line. Only a line may contain
  // spaces.
  Type characters(Sequence::Form form);
  Form character() { return characters(Sequence::Form::word).form; }
  Form compound();

  // Looks ahead for `index=i` among the current type's options and declares the name, because the element
  // type that uses the index is written first.
  std::optional<Slot> declare_index();
  // Parses the condition after `where=`. `size` is the number of items, or null if that is not known.
  WhereCondition where(StaticType item, const Count* size);
  // Parses the list or string after `like=`, which must have items of the same kind as `element`.
  Expression likeness_source(const Type& element);
  void sequence_options(Sequence& sequence, Names flags);
  // Parses the arguments of `string` or `line`.
  Form text(Sequence::Form form);
  Form line() { return text(Sequence::Form::line); }
  Form word();
  Form list();
  void add_part(Shuffle& shuffle);
  void shuffle_option(Shuffle& shuffle);
  Form shuffle();
  Form permutation();
  void grid_option(Grid& grid);
  Form grid();
  std::vector<std::shared_ptr<const Type>> weights();
  // Parses the flags and options of a tree or graph into `result`.
  Form with_graph_options(Graph result);
  Form tree();
  Form graph();

  Tokens& tokens_;
  Scope scope_;
  // The usage of the type being parsed, such as "int(low, high)", for error messages.
  std::string_view usage_;
};

// Checks the size of something with a condition on every pair of items. Throws UserError if the size's
// maximum is known to exceed kMaxPairwiseItems.
void check_pairwise_size(const Count& size, const Scope& scope, const Location& where);

}  // namespace judge::input
