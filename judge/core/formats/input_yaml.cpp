// Converts the YAML of an input description into an input::Outline, which the input language then compiles.

#include "judge/core/formats/problem_yaml.h"

#include "judge/core/input/parsers.h"

namespace judge {
namespace {

using input::Outline;
using input::OutlineItem;
using input::Snippet;

Snippet snippet(const Yaml& node) { return {node.text(), node.text_start(), node.block_indent}; }

// Returns a mapping's keys and values as snippets of the input language.
std::vector<std::pair<Snippet, Snippet>> pairs_of(const Yaml& mapping) {
  std::vector<std::pair<Snippet, Snippet>> pairs;
  for (const auto& [key, value] : mapping.entries()) {
    pairs.emplace_back(snippet(key), snippet(value));
    // In a flow mapping, YAML splits an unquoted int(1, 5) at its comma. Tokenising the value reports that
    // mistake clearly, before the rest of the value is taken for a key.
    std::ignore = input::Tokens(pairs.back().second);
  }
  return pairs;
}

Outline read_outline(const Yaml& node);

void allow_repeat_keys(const Yaml& node) {
  node.allow_keys({"repeat", "each", "index", "distinct", "sum", "until", "where", "layout"});
}

OutlineItem read_repeat(const Yaml& node) {
  OutlineItem item{
      .kind = OutlineItem::Kind::repeat, .where = node.where, .argument = snippet(node.at("repeat"))};
  // Tokenising the count reports a value that YAML split at a comma, before its rest is rejected as an
  // unknown key.
  std::ignore = input::Tokens(item.argument);
  allow_repeat_keys(node);
  item.bodies.push_back(read_outline(node.at("each")));
  if (const Yaml* index = node.find("index")) item.index = snippet(*index);
  if (const Yaml* until = node.find("until")) item.until = snippet(*until);
  if (const Yaml* condition = node.find("where")) item.condition = snippet(*condition);
  if (const Yaml* layout = node.find("layout")) item.layout = snippet(*layout);
  if (const Yaml* sum = node.find("sum")) item.pairs = pairs_of(*sum);
  if (const Yaml* distinct = node.find("distinct")) {
    if (distinct->is_scalar()) item.distinct.push_back(snippet(*distinct));
    for (const Yaml& name : distinct->children) item.distinct.push_back(snippet(name));
  }
  return item;
}

// Reads one item of the description: a line of values, or a repeat, one_of, require or let.
OutlineItem read_item(const Yaml& node) {
  if (!node.is_mapping()) {
    node.fail("expected 'name: type' (with a space after the colon), or a repeat, one_of or require block");
  }
  if (node.find("repeat") != nullptr) return read_repeat(node);
  // An item with `each` but no `repeat` probably has that key misspelt, and this check suggests the right
  // spelling.
  if (node.find("each") != nullptr) allow_repeat_keys(node);
  OutlineItem item{.where = node.where};
  if (const Yaml* branches = node.find("one_of")) {
    node.allow_keys({"one_of"});
    item.kind = OutlineItem::Kind::one_of;
    for (const Yaml& branch : branches->items()) item.bodies.push_back(read_outline(branch));
  } else if (const Yaml* condition = node.find("require")) {
    if (node.members.size() > 1) {
      pairs_of(node);
      condition->fail("'require' must be an item of its own, starting with '- '");
    }
    item.kind = OutlineItem::Kind::require;
    item.argument = snippet(*condition);
  } else if (const Yaml* let = node.find("let"); let != nullptr && input::is_assignment(let->text())) {
    pairs_of(node);
    if (node.members.size() > 1) let->fail("'let' must be an item of its own, starting with '- '");
    item.kind = OutlineItem::Kind::let;
    item.argument = snippet(*let);
  } else {
    item.pairs = pairs_of(node);
  }
  return item;
}

// Reads a list of items. A single item may stand without the list.
Outline read_outline(const Yaml& node) {
  if (node.is_mapping()) return {read_item(node)};
  Outline outline;
  for (const Yaml& item : node.items()) outline.push_back(read_item(item));
  return outline;
}

}  // namespace

input::Description read_description(const Yaml& node) {
  if (node.is_scalar() && !node.text().empty()) return input::compile(input::parse_inline(snippet(node)));
  if (node.items().empty()) node.fail("the input needs at least one line, such as '- n: int(1, 100)'");
  return input::compile(read_outline(node));
}

input::Narrowing read_narrowing(const Yaml& node, const input::Description* description) {
  if (description == nullptr) node.fail("a range needs the problem to describe its 'input'");
  return input::narrow(*description, pairs_of(node));
}

}  // namespace judge
