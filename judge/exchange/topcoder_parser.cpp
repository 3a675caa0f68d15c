// Parses the text of a TopCoder statement. Its parts come in this order: the prose, a "Definition" with
// fields such as "Class:" and "Method:", the lists "Notes" and "Constraints", and "Examples". Each example
// starts with its number, such as "0)", and has the arguments, "Returns:" with the result, and any
// commentary.
//
// Copying from a browser changes the spacing and line breaks in many ways, so the parser finds the parts by
// their headings and labels, and does not rely on the layout.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "judge/core/input/read.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/support/yaml.h"
#include "judge/exchange/topcoder.h"

namespace judge {
namespace {

using Lines = std::vector<std::string_view>;

// Converts a saved page to UTF-8 with ordinary spaces. Such pages are often in Latin-1, and are full of
// no-break and zero-width spaces.
std::string plain_text(std::string_view bytes) {
  std::string text = decode_text(bytes);
  if (find_invalid_utf8(text)) text = from_latin1(text);
  for (const char* space : {"\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x87", "&nbsp;", "&#160;", "\t"})
    text = replace_all(text, space, " ");
  return replace_all(replace_all(text, "\xE2\x80\x8B", ""), kByteOrderMark, "");
}

// Returns the line in lower case, without a final colon or the marks that make it a heading in Markdown.
std::string as_heading(std::string_view line) {
  const size_t start = line.find_first_not_of(" #*=");
  return start == std::string_view::npos
             ? ""
             : lower_case(line.substr(start, line.find_last_not_of(" #*=:") + 1 - start));
}

// Returns whether the line starts the text that follows the last example, such as the copyright notice or the
// authors.
bool starts_trailer(std::string_view line) {
  constexpr std::array<std::string_view, 10> kStarts{"this problem statement is",
                                                     "this problem was used",
                                                     "problem url",
                                                     "problem stats url",
                                                     "problem categories",
                                                     "writer:",
                                                     "testers:",
                                                     "http://",
                                                     "https://",
                                                     "topcoder problem \""};
  const std::string start = lower_case(trim(line).substr(0, 40));
  return std::ranges::any_of(kStarts, [&](std::string_view prefix) { return start.starts_with(prefix); });
}

// Parses a type as TopCoder writes it for any of its languages, such as "int[]", "vector <int>" or "tuple
// (integer)". Returns nullopt unless it is a number, character or string, or a one-dimensional array of
// those.
std::optional<MethodType> type_named(std::string_view name) {
  std::string text = replace_all(lower_case(name), " ", "");
  for (const std::string_view wrapper : {"vector<", "tuple("}) {
    if (text.starts_with(wrapper))
      text = text.substr(wrapper.size(), text.size() - wrapper.size() - 1) + "[]";
  }
  for (const auto& [from, to] : {std::pair("longlong", "long"),
                                 {"longinteger", "long"},
                                 {"integer", "int"},
                                 {"float", "double"},
                                 {"string(char)", "char"}})
    text = replace_all(text, from, to);
  const std::optional<MethodType> type = MethodType::parse(text);
  return type && type->depth <= 1 && type->base <= MethodType::Base::text ? type : std::nullopt;
}

// Parses one statement. Its functions refer to lines by their index in `lines_`, and ranges of lines exclude
// their end.
class StatementParser {
 public:
  StatementParser(std::string_view bytes, std::string file)
      : file_(std::move(file)), text_(plain_text(bytes)), lines_(split(text_, '\n')) {}

  TopCoderProblem parse() {
    const size_t class_line =
        find(0, [&](size_t line) { return starts_with_label(line, "class:") && has_method_after(line); });
    if (class_line == lines_.size())
      throw UserError({file_},
                      "this is not a TopCoder statement: it has no 'Definition' with 'Class:' and 'Method:'");
    size_t definition = class_line;
    while (definition > 0 && trim(lines_[definition - 1]).empty()) --definition;
    if (definition > 0 && is_heading(definition - 1, "definition")) --definition;
    const size_t title = find(0, [&](size_t line) { return is_heading(line, "problem statement"); });
    const size_t examples = find(class_line, [&](size_t line) { return is_heading(line, "examples"); });
    if (examples == lines_.size()) fail(class_line, "there is no heading 'Examples' after this definition");

    TopCoderProblem problem{.statement = prose(title < definition ? title + 1 : 0, definition)};
    if (title < definition) problem.credits = prose(0, title);
    const auto ends_part = [&](size_t line) {
      return line == examples || is_heading(line, "notes") || is_heading(line, "constraints");
    };
    const size_t end = find(class_line, ends_part);
    read_definition(class_line, end, problem);
    for (size_t at = end; at < examples;) {
      const size_t next = find(at + 1, ends_part);
      problem.sections.emplace_back(is_heading(at, "notes") ? "Notes" : "Constraints", list(at + 1, next));
      at = next;
    }
    read_examples(examples, problem);
    return problem;
  }

 private:
  // Returns the first line at or after `from` that satisfies the predicate, or the number of lines if none
  // does.
  size_t find(size_t from, const std::function<bool(size_t)>& predicate) const {
    while (from < lines_.size() && !predicate(from)) ++from;
    return std::min(from, lines_.size());
  }
  [[nodiscard]] bool is_heading(size_t line, std::string_view heading) const {
    return as_heading(lines_[line]) == heading;
  }
  [[nodiscard]] bool starts_with_label(size_t line, std::string_view label) const {
    return lower_case(trim(lines_[line]).substr(0, label.size())) == label;
  }
  [[nodiscard]] bool has_method_after(size_t line) const {
    constexpr size_t kMaxDistance = 8;
    for (size_t next = line + 1; next < std::min(lines_.size(), line + kMaxDistance); ++next) {
      if (starts_with_label(next, "method:")) return true;
    }
    return false;
  }
  [[nodiscard]] Location place_of(size_t line) const { return {file_, static_cast<int>(line) + 1}; }
  [[noreturn]] void fail(size_t line, std::string_view cause) const {
    throw UserError(place_of(line), cause);
  }
  [[nodiscard]] size_t offset_of(size_t line) const {
    return line < lines_.size() ? static_cast<size_t>(lines_[line].data() - text_.data()) : text_.size();
  }

  // Joins lines, without trailing spaces, and with each run of empty lines reduced to one.
  static std::string tidied(const Lines& lines) {
    std::string text;
    for (const std::string_view line : lines) {
      if (trim(line).empty() && (text.empty() || text.ends_with("\n\n"))) continue;
      text.append(text.empty() ? trim(line) : line.substr(0, line.find_last_not_of(' ') + 1)).push_back('\n');
    }
    if (text.ends_with("\n\n")) text.pop_back();
    return text;
  }
  [[nodiscard]] std::string prose(size_t from, size_t to) const {
    return tidied(
        {lines_.begin() + static_cast<ptrdiff_t>(from), lines_.begin() + static_cast<ptrdiff_t>(to)});
  }

  // Converts the lines of "Notes" or "Constraints" to a Markdown list. An item's dash may be on a line of its
  // own.
  [[nodiscard]] std::string list(size_t from, size_t to) const {
    std::string text;
    for (size_t at = from; at < to; ++at) {
      std::string_view line = trim(lines_[at]);
      const bool opens = line.starts_with('-') && !text.ends_with("\n- ");
      if (opens) line = trim(line.substr(1));
      if (opens || (text.empty() && !line.empty())) text += "\n- ";
      if (!line.empty()) text.append(text.ends_with("\n- ") ? "" : "\n  ").append(line);
    }
    return text.empty() ? "" : text.substr(1) + "\n";
  }

  // Returns the text that follows a label such as "class:", on the label's line or the next non-empty one.
  // Returns nullopt if the label is not in this range of lines.
  [[nodiscard]] std::optional<Yaml> field(size_t from, size_t to, std::string_view label) const {
    const size_t line = find(from, [&](size_t at) { return at == to || starts_with_label(at, label); });
    if (line >= to) return std::nullopt;
    std::string_view value = trim(trim(lines_[line]).substr(label.size()));
    const size_t next = find(line + 1, [&](size_t at) { return !trim(lines_[at]).empty(); });
    if (value.empty() && next < to && (label == "method signature:" || !contains(lines_[next], ":")))
      value = trim(lines_[next]);
    return Yaml{.where = place_of(line), .scalar = std::string(value)};
  }

  static MethodType type_in(const Yaml& field, std::string_view name) {
    const std::optional<MethodType> type = type_named(name);
    if (!type)
      field.fail(fmt::format("the type {} is not supported; the supported types are {}", quote(trim(name)),
                             "int, long, double, char, string and an array of each"));
    return *type;
  }

  // Returns the names of the parameters in a method's signature, which may be in any of TopCoder's languages.
  static Strings names_in(const Yaml& signature) {
    const size_t open = signature.scalar.find('(');
    const size_t close = signature.scalar.rfind(')');
    if (open == std::string::npos || close == std::string::npos || close < open)
      signature.fail("expected a signature such as 'int count(String[] words)', found " +
                     quote(signature.scalar));
    Strings names;
    for (std::string_view parameter :
         split(std::string_view(signature.scalar).substr(open + 1, close - open - 1), ',')) {
      parameter = trim(parameter);
      const std::string_view name = parameter.substr(parameter.find_last_of(" >]&") + 1);
      if (parameter.empty() || parameter == "self") continue;
      if (!is_identifier(name) || std::ranges::count(names, name) > 0)
        signature.fail(quote(name) + " cannot be the name of a parameter here");
      names.emplace_back(name);
    }
    return names;
  }

  // Reads the method's signature and the limits from the "Definition" section.
  void read_definition(size_t from, size_t to, TopCoderProblem& problem) const {
    const auto required = [&](std::string_view label) {
      const std::optional<Yaml> value = field(from, to, lower_case(label));
      if (!value) fail(from, fmt::format("this definition has no '{}'", label));
      return *value;
    };
    const auto name = [&](std::string_view label) {
      const Yaml value = required(label);
      if (!is_identifier(value.scalar))
        value.fail(quote(value.scalar) + " is not a name that a program can use");
      return value.scalar;
    };
    const Yaml returns = required("Returns:");
    problem.signature = {name("Class:"), name("Method:"), {}, type_in(returns, returns.scalar)};
    const Yaml parameters = required("Parameters:");
    const Strings names = names_in(required("Method signature:"));
    const Lines types = parameters.scalar.empty() ? Lines() : split(parameters.scalar, ',');
    if (types.size() != names.size())
      parameters.fail(fmt::format("this line lists {}, but the signature has {}",
                                  pluralize(types.size(), "parameter"), names.size()));
    for (size_t i = 0; i < names.size(); ++i)
      problem.signature.parameters.push_back({names[i], type_in(parameters, types[i])});
    if (const auto time = field(from, to, "time limit (s):"))
      problem.limits.time = time->duration(ProblemLimits::kMinTime, ProblemLimits::kMaxTime);
    if (const auto memory = field(from, to, "memory limit (mb):"))
      problem.limits.memory = memory->size(ProblemLimits::kMinMemory, ProblemLimits::kMaxMemory);
  }

  [[nodiscard]] bool starts_example(size_t line, size_t number) const {
    return trim(lines_[line]).starts_with(fmt::format("{})", number));
  }

  // Parses the example that starts at `line`, and moves `line` to the last line of its result. The example's
  // commentary is only the rest of that line.
  TopCoderExample read_example(size_t& line, const Signature& signature) const {
    const size_t start = offset_of(line) + lines_[line].find(')') + 1;
    LiteralReader reader(std::string_view(text_).substr(start));
    TopCoderExample example;
    try {
      for (const Parameter& parameter : signature.parameters) {
        if (!example.arguments.empty()) reader.accept(",");
        example.arguments.push_back(reader.read(parameter.type, parameter.name));
      }
      if (!reader.accept("Returns:")) reader.fail("'Returns:' after the last argument");
      example.result = reader.read_unescaped(signature.return_type, "the result");
    } catch (const input::InvalidInput& invalid) {
      fail(line + static_cast<size_t>(invalid.line) - 1, invalid.what());
    }
    const size_t end = text_.size() - reader.rest().size();
    while (line + 1 < lines_.size() && offset_of(line + 1) <= end) ++line;
    example.commentary = reader.rest().substr(0, reader.rest().find('\n'));
    const bool has_quotes =
        std::ranges::any_of(example.result, [](const std::string& item) { return contains(item, "\""); });
    if (has_quotes ? !trim(example.commentary).empty() : example.commentary.starts_with(','))
      fail(line, "it is not clear where this result ends: put nothing after it on its line");
    return example;
  }

  // Returns whether the example with this number starts at this line. The number alone does not prove that,
  // because commentary may have a numbered list.
  [[nodiscard]] bool is_example(size_t line, size_t number, const Signature& signature) const {
    if (!starts_example(line, number)) return false;
    try {
      std::ignore = read_example(line, signature);
      return true;
    } catch (const UserError&) {
      return false;
    }
  }

  // Throws UserError if an example's commentary contains "Returns:". That means that the next example is
  // malformed and was taken for commentary.
  void check_commentary(size_t from, size_t to, const TopCoderProblem& problem) const {
    const size_t number = problem.examples.size();
    std::optional<size_t> opening;
    for (size_t at = from; at < to; ++at) {
      const std::string_view line = trim(lines_[at]);
      const size_t digits = line.find_first_not_of("0123456789");
      const bool numbered = digits > 0 && digits < line.size() && line[digits] == ')';
      // An example starts with a literal or a line break, while an item of a list in prose starts with a
      // word.
      if (starts_example(at, number) &&
          contains("{\"'-0123456789", trim(line.substr(digits + 1)).substr(0, 1)))
        opening = at;
      if (!starts_with_label(at, "returns:") && !(numbered && contains(line, "Returns:"))) continue;
      // Parsing the malformed example again throws a more precise error.
      if (opening) std::ignore = read_example(*opening, problem.signature);
      fail(at, fmt::format("this result belongs to no example: is the line '{})' missing?", number));
    }
  }

  // Reads the examples that follow the heading, and adds any text after the last one to the credits.
  void read_examples(size_t heading, TopCoderProblem& problem) const {
    size_t line = find(heading + 1, [&](size_t at) { return starts_example(at, 0); });
    if (line == lines_.size()) fail(heading, "no example follows: the first starts with '0)'");
    while (line < lines_.size()) {
      if (problem.examples.size() == kMaxTests)
        fail(line, fmt::format("there are more than {} examples", kMaxTests));
      TopCoderExample& example = problem.examples.emplace_back(read_example(line, problem.signature));
      const size_t next = find(
          line + 1, [&](size_t at) { return is_example(at, problem.examples.size(), problem.signature); });
      const size_t end =
          next < lines_.size() ? next : find(line + 1, [&](size_t at) { return starts_trailer(lines_[at]); });
      check_commentary(line + 1, end, problem);
      Lines commentary(lines_.begin() + static_cast<ptrdiff_t>(line),
                       lines_.begin() + static_cast<ptrdiff_t>(end));
      commentary.front() = example.commentary;
      example.commentary = tidied(commentary);
      if (next == lines_.size()) problem.credits += prose(end, lines_.size());
      line = next;
    }
  }

  std::string file_;
  std::string text_;
  Lines lines_;
};

}  // namespace

TopCoderProblem parse_topcoder(std::string_view bytes, const std::string& file) {
  return StatementParser(bytes, file).parse();
}

}  // namespace judge
