// Builds a Yaml tree from the events of yaml-cpp's parser. yaml-cpp's own tree would lose duplicate keys and
// the text of `null`, and it shares aliases without any limit on what they expand to.

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <span>
#include <sstream>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/support/yaml.h"

namespace judge {
namespace {

constexpr size_t kMaxDepth = 40;
constexpr size_t kMaxValues = 200'000;
constexpr Size kMaxTextSize = kMaxYamlFileSize * 4;

Location location_of(std::string_view text, size_t offset, const std::string& file) {
  const std::string_view before = text.substr(0, offset);
  return {file, static_cast<int>(std::ranges::count(before, '\n')) + 1,
          static_cast<int>(offset - (before.rfind('\n') + 1)) + 1};
}

int indent_of_next_line(std::string_view text) {
  const std::string_view next = text.substr(text.find('\n') + 1);
  return static_cast<int>(std::min(next.find_first_not_of(' '), next.size()));
}

// Receives yaml-cpp's parser events and assembles the tree, within the limits on depth and size.
class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(std::string_view source, const std::string& file) : source_(source), file_(file) {
    root_.where = {file, 1, 1};
  }

  Yaml take_root() { return std::move(root_); }
  [[nodiscard]] Location at(const YAML::Mark& mark) const { return {file_, mark.line + 1, mark.column + 1}; }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override { ++documents_; }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // yaml-cpp reports both a written null and an absent value here. For an absent value the mark points at
    // whatever comes next, which may be a key such as `null:`.
    const std::string_view rest = source_from(mark);
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t\n,]}"));
    Yaml node{.where = at(mark)};
    const bool is_key = !open_.empty() && open_.back().node.is_mapping() && !open_.back().key;
    const std::string_view bare = is_key ? word.substr(0, word.find(':')) : word;
    if (bare == "~" || lower_case(bare) == "null") {
      node.scalar = bare;
    } else if (!open_.empty() && open_.back().key) {
      node.where = open_.back().key->where;
    } else if (open_.empty() && documents_ > 1 && rest.empty()) {
      // A "---" at the very end of the file does not start a second document.
      return;
    }
    add(std::move(node), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) throw UserError(at(mark), "an alias cannot be used inside its own anchor");
    count_subtree(found->second, open_.size(), at(mark));
    add(Yaml(found->second), YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    reject_tag(mark, tag);
    const std::string_view rest = source_from(mark);
    add({.where = at(mark),
         .scalar = value,
         .quoted = rest.starts_with('"') || rest.starts_with('\''),
         .block_indent = rest.starts_with('|') || rest.starts_with('>') ? indent_of_next_line(rest) : 0},
        anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Yaml::Kind::list, mark, tag, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Yaml::Kind::mapping, mark, tag, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  // A list or mapping whose end has not been reached yet.
  struct OpenCollection {
    Yaml node;
    YAML::anchor_t anchor;
    // The key that is waiting for its value, if any.
    std::optional<Yaml> key;
    // The line of each key so far, for reporting duplicates.
    std::map<std::string, int> key_lines;
  };

  [[nodiscard]] std::string_view source_from(const YAML::Mark& mark) const {
    return source_.substr(std::min(static_cast<size_t>(mark.pos), source_.size()));
  }

  void reject_tag(const YAML::Mark& mark, const std::string& tag) const {
    // yaml-cpp reports "?" for an untagged plain value and "!" for an untagged quoted one.
    if (tag == "?" || tag.empty() || (tag == "!" && !source_from(mark).starts_with('!'))) return;
    throw UserError(at(mark), "YAML tags are not supported; put a value that starts with '!' in quotes");
  }

  // Counts one node towards the limits on depth, number of values and text size. Throws UserError if a limit
  // is exceeded.
  void count_node(const Yaml& node, size_t depth, const Location& where) {
    if (depth > kMaxDepth) throw UserError(where, fmt::format("nested more than {} levels deep", kMaxDepth));
    text_bytes_ += node.scalar.size();
    if (++values_ > kMaxValues || text_bytes_ > kMaxTextSize.bytes) {
      throw UserError(where, fmt::format("with aliases expanded, the file exceeds {} values or {} of text",
                                         kMaxValues, to_text(kMaxTextSize)));
    }
  }

  // Counts a node and all its descendants, before they are copied for an anchor or an alias.
  void count_subtree(const Yaml& node, size_t depth, const Location& where) {
    count_node(node, depth, where);
    for (const Yaml& child : node.children) count_subtree(child, depth + 1, where);
    for (const YamlEntry& entry : node.members) {
      count_subtree(entry.key, depth + 1, where);
      count_subtree(entry.value, depth + 1, where);
    }
  }

  void open(Yaml::Kind kind, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor) {
    if (tag != "!") reject_tag(mark, tag);
    open_.push_back({{.kind = kind, .where = at(mark)}, anchor});
    count_node(open_.back().node, open_.size(), open_.back().node.where);
  }

  // Applies YAML's merge key: `<<: *other` adds the entries of other mappings whose keys this mapping lacks.
  static void apply_merge_key(OpenCollection& mapping) {
    std::vector<YamlEntry>& members = mapping.node.members;
    const auto merge = std::ranges::find_if(
        members, [](const YamlEntry& entry) { return entry.key.scalar == "<<" && !entry.key.quoted; });
    if (merge == members.end()) return;
    const Yaml merged = std::move(merge->value);
    members.erase(merge);
    for (const Yaml& source : merged.is_list() ? std::span(merged.children) : std::span(&merged, 1)) {
      for (const YamlEntry& entry : source.entries()) {
        if (mapping.key_lines.emplace(entry.key.scalar, entry.key.where.line).second)
          members.push_back(entry);
      }
    }
  }

  void close() {
    OpenCollection finished = std::move(open_.back());
    open_.pop_back();
    apply_merge_key(finished);
    add(std::move(finished.node), finished.anchor);
  }

  // Attaches a finished node to the innermost open collection, as an item, a key or a value. With no open
  // collection, the node becomes the root.
  void add(Yaml node, YAML::anchor_t anchor) {
    if (node.is_scalar()) count_node(node, open_.size(), node.where);
    if (anchor != YAML::NullAnchor) {
      count_subtree(node, 0, node.where);
      anchors_[anchor] = node;
    }
    if (open_.empty()) {
      if (documents_ > 1) node.fail("a second YAML document starts here; the file must hold only one");
      root_ = std::move(node);
      return;
    }
    OpenCollection& parent = open_.back();
    if (parent.node.is_list()) {
      parent.node.children.push_back(std::move(node));
    } else if (parent.key) {
      parent.node.members.push_back({std::move(*parent.key), std::move(node)});
      parent.key.reset();
    } else {
      if (!node.is_scalar()) node.fail("a key must be plain text");
      const auto [first, is_new] = parent.key_lines.emplace(node.scalar, node.where.line);
      // A key that ends in ')' is the tail of a value such as `int(1, n)` that was split at its comma. The
      // code that reads that value gives a better message than "duplicate key".
      if (!is_new && !node.scalar.ends_with(')')) {
        node.fail(
            fmt::format("duplicate key {}; it first appears on line {}", quote(node.scalar), first->second));
      }
      parent.key = std::move(node);
    }
  }

  std::string_view source_;
  std::string file_;
  Yaml root_;
  std::vector<OpenCollection> open_;
  std::map<YAML::anchor_t, Yaml> anchors_;
  size_t documents_ = 0;
  size_t values_ = 0;
  size_t text_bytes_ = 0;
};

// Returns yaml-cpp's error message, followed by a hint at the most likely fix.
std::string describe_syntax_error(const YAML::Exception& error, std::string_view text) {
  const std::vector<std::string_view> lines = split(text, '\n');
  const std::string_view line = lines[std::min(static_cast<size_t>(error.mark.line), lines.size() - 1)];
  std::string hint = "check the indentation and brackets, and put a value that holds ': ' or ' #' in quotes";
  if (contains(line.substr(0, line.find_first_not_of(" \t")), "\t")) hint = "indent with spaces, not tabs";
  if (contains(text, "\xC2\xA0")) hint = "the file has non-breaking spaces; replace them with plain ones";
  if (line.starts_with("```")) hint = "remove the Markdown fence";
  return fmt::format("not valid YAML ({}); {}", printable_line(error.msg), hint);
}

// yaml-cpp accepts a quoted value that is still open at the end of the file. To detect that, this comment is
// appended to the text: it becomes part of a value only if the value's quote is never closed.
constexpr std::string_view kSentinel = "#\x7f";

void reject_unclosed_quote(const Yaml& node) {
  if (node.quoted && contains(node.scalar, kSentinel)) node.fail("this quote is never closed");
  if (!node.children.empty()) reject_unclosed_quote(node.children.back());
  if (!node.members.empty()) {
    reject_unclosed_quote(node.members.back().key);
    reject_unclosed_quote(node.members.back().value);
  }
}

}  // namespace

Yaml parse_yaml(std::string_view bytes, const std::string& file) {
  const std::string text = with_final_newline(decode_text(bytes));
  if (const std::optional<size_t> offset = find_invalid_utf8(text)) {
    throw UserError(location_of(text, *offset, file), "this is not UTF-8 text; save the file as UTF-8");
  }
  constexpr std::string_view kForbiddenControls("\0\4", 2);
  if (const size_t offset = text.find_first_of(kForbiddenControls); offset != std::string::npos) {
    throw UserError(location_of(text, offset, file), "a control character is not allowed here");
  }
  std::istringstream stream(text + std::string(kSentinel) + "\n");
  TreeBuilder builder(text, file);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    const bool at_end = static_cast<size_t>(error.mark.pos) >= text.size();
    throw UserError(at_end ? location_of(text, text.size() - 1, file) : builder.at(error.mark),
                    describe_syntax_error(error, text));
  }
  Yaml root = builder.take_root();
  reject_unclosed_quote(root);
  return root;
}

}  // namespace judge
