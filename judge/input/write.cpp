#include "judge/input/write.h"

#include "judge/support/text.h"

namespace judge::input {
namespace {

class Writer {
 public:
  std::string take() { return std::move(text_); }

  void block(const Block& items, const Value& record) {
    for (size_t i = 0; i < items.size(); ++i) {
      if (const auto* field = items[i].as<Field>()) {
        typed(*field->type, record[i]);
        if (field->ends_line && !field->type->spans_lines()) end_line();
      } else if (const auto* repeat = items[i].as<Repeat>()) {
        for (const Value& round : record[i].items()) block(repeat->body, round);
        if (repeat->until) text_.append(*repeat->until).push_back('\n');
      } else if (const auto* one_of = items[i].as<OneOf>()) {
        block(one_of->branches.at(static_cast<size_t>(record[i][0].number())), record[i][1]);
      }
    }
  }

  void typed(const Type& type, const Value& value) {
    const int decimals = type.shape().decimals;
    if (const auto* grid = type.as<Grid>()) {
      for (const Value& row : value.items()) {
        grid->joined ? word(row, 0) : words(row, decimals);
        end_line();
      }
    } else if (const auto* graph = type.as<Graph>()) {
      const int weight_decimals = graph->weight ? graph->weight->shape().decimals : 0;
      for (const Value& edge : value.items()) {
        word(edge[0], 0);
        word(edge[1], 0);
        if (graph->weight) word(edge[2], weight_decimals);
        end_line();
      }
    } else {
      const auto* sequence = type.as<Sequence>();
      const bool joined = type.is_word() || (sequence != nullptr && sequence->form == Sequence::Form::line);
      joined ? word(value, decimals) : words(value, decimals);
    }
  }

 private:
  // An empty string takes no space.
  void word(const Value& value, int decimals) {
    if (value.is_list() && value.size() == 0) return;
    if (mid_line_) text_ += ' ';
    append_text(value, decimals, text_);
    mid_line_ = true;
  }

  void words(const Value& list, int decimals) {
    for (const Value& item : list.items()) word(item, decimals);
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
  writer.typed(type, value);
  const std::string text = writer.take();
  if (!type.spans_lines()) return {text};
  const std::vector<std::string_view> lines = split_lines(text);
  return {lines.begin(), lines.end()};
}

}  // namespace judge::input
