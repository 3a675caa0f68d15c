#pragma once

// The parser behind parse_type(). Single words are in type_parser.cpp, and the rest in collection_parser.cpp.

#include "judge/core/input/parsers.h"

namespace judge::input {

class TypeParser {
 public:
  TypeParser(Tokens& tokens, const Scope& scope) : tokens_(tokens), scope_(scope) {}

  Type type(bool fills_grid = false);
  Count count();

 private:
  using Form = decltype(Type::form);
  using Names = std::vector<std::string>;

  [[noreturn]] static void reject(const Type& type, std::string_view why);
  static std::shared_ptr<const Type> shared(Type type) {
    return std::make_shared<const Type>(std::move(type));
  }
  static Expression as_token(Expression expression);
  static bool is_characters(const Type& type);
  static void check_size(const Expression& size);

  void expect(std::string_view symbol);
  Expression expression() { return parse_expression(tokens_, scope_); }
  [[nodiscard]] bool at_type() const;
  int64_t constant_between(int64_t least, int64_t most);
  Value constant_token();
  // The name of the next flag or option, with an option's '=' taken too.
  std::string option(const Names& flags, const Names& options);

  Form integer();
  Form real();
  Form fixed() { return Choice{{as_token(expression())}}; }
  Form choice();
  Type characters(bool may_hold_space);
  Form character() { return characters(false).form; }
  Form compound();

  std::optional<Slot> declare_index();
  WhereCondition where(StaticType item, const Count* size);
  void sequence_options(Sequence& sequence, const Names& flags);
  Form text(Sequence::Form form);
  Form line() { return text(Sequence::Form::line); }
  Form word();
  Form list();
  void add_part(Shuffle& shuffle);
  Form shuffle();
  void grid_option(Grid& grid);
  Form grid();
  std::vector<std::shared_ptr<const Type>> weights();
  Form with_graph_options(Graph result);
  Form tree();
  Form graph();

  Tokens& tokens_;
  Scope scope_;
  std::string_view usage_;
};

// Throws UserError if the size is sure to allow more than kMaxPairwiseItems.
void check_pairs(const Count& size, const Scope& scope, const Location& where);

}  // namespace judge::input
